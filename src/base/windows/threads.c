/* Windows has no fork and no external signals, and only a program's own pthreads can be cancelled. */
#include "base/threads.h"

#include "base/arithmetic.h"
#include "base/children.h"
#include "base/windows/win32.h"

#include <stdlib.h>

/* From ntdll.dll. No header declares it. */
BOOLEAN NTAPI RtlDllShutdownInProgress(void);

void pm_on_fork(void (*before)(void), void (*in_parent)(void), void (*in_child)(void))
{
    (void)before, (void)in_parent, (void)in_child;
}

int pm_cancellation_hold(void) { return 0; }
void pm_cancellation_restore(int state) { (void)state; }

pm_signal_mask pm_signals_block(void) { return 0; }
void pm_signals_restore(const pm_signal_mask *mask) { (void)mask; }

bool pm_children_matter(void) { return false; }
void pm_children_hold(pm_hold kind) { (void)kind; }
void pm_children_release(pm_hold kind) { (void)kind; }

void pm_on_thread_exit(void (*function)(void *unused)) { (void)function; }

bool pm_threads_are_gone(void) { return RtlDllShutdownInProgress(); }

pm_stack pm_own_stack(void)
{
    ULONG_PTR bottom = 0, top = 0;
    GetCurrentThreadStackLimits(&bottom, &top);
    return (pm_stack){bottom, top - bottom};
}

typedef struct {
    void *(*run)(void *data);
    void *data;
} thread_start;

/* A thread does not inherit its floating-point modes here. */
static void *begin(void *data)
{
    const thread_start e = *(const thread_start *)data;
    free(data);
    pm_arithmetic_reset();
    return e.run(e.data);
}

bool pm_thread_start(pthread_t *thread, void *(*run)(void *data), void *data)
{
    pthread_attr_t attributes;
    thread_start *const e = malloc(sizeof *e);
    bool started = false;
    if (e && pthread_attr_init(&attributes) == 0) {
        *e = (thread_start){run, data};
        pthread_attr_setstacksize(&attributes, PM_STACK_BYTES);
        started = pthread_create(thread, &attributes, begin, e) == 0;
        pthread_attr_destroy(&attributes);
    }
    if (!started)
        free(e);
    return started;
}
