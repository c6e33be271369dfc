#include "base/guard.h"

#include "base/error.h"
#include "base/loader.h"
#include "base/threads.h"

#include <errno.h>
#include <stdio.h>

/* OpenBLAS's threaded LU takes over half a megabyte for each level of its recursion. */
enum { DEEP_STACK_BYTES = 3 << 20 };

pm_guard pm_guard_begin(void)
{
    pm_guard guard = {.cancellation = pm_cancellation_hold(), .error_number = errno};
    guard.arithmetic = pm_arithmetic_reset();
    return guard;
}

void pm_guard_end(const pm_guard *guard)
{
    pm_arithmetic_restore(&guard->arithmetic);
    errno = guard->error_number;
    pm_cancellation_restore(guard->cancellation);
}

/* A coroutine runs outside the thread's stack, on one of unknown size, which counts as shallow. */
static bool stack_is_deep(void)
{
    static _Thread_local pm_stack stack;
    if (!stack.bottom)
        stack = pm_own_stack();
    const uintptr_t left = (uintptr_t)__builtin_frame_address(0) - stack.bottom;
    return left >= DEEP_STACK_BYTES && left <= stack.bytes;
}

typedef struct {
    pm_task *task;
    void *data;
    portmath_status status;
    char message[PM_MESSAGE_SIZE];
} thread_task;

static void *run_thread_task(void *data)
{
    thread_task *const e = data;
    e->status = e->task(e->data);
    snprintf(e->message, sizeof e->message, "%s", pm_error_message());
    return NULL;
}

portmath_status pm_with_deep_stack(pm_task *task, void *data)
{
    if (stack_is_deep() || pm_loader_is_held())
        return task(data);
    thread_task e = {.task = task, .data = data};
    pthread_t thread;
    if (!pm_thread_start(&thread, run_thread_task, &e))
        return pm_fail(PORTMATH_OUT_OF_MEMORY, "this thread's stack is small, and no thread with a larger one starts");
    pthread_join(thread, NULL);
    return e.status == PORTMATH_OK ? PORTMATH_OK : pm_fail(e.status, "%s", e.message);
}
