#include "opencl/driver/pacing.h"

#include "base/children.h"
#include "base/clock.h"
#include "base/loader.h"
#include "base/threads.h"
#include "opencl/driver/compiler.h"
#include "opencl/driver/saver.h"

#include <math.h>

enum { MOST_PENDING = 4096 };

/* Seconds that the oldest command may stay in `state` before we assume that it waits for the caller. A marker does no
 * work, but a submitted command may still be compiling. */
static double stall_timeout(const pm_queue *queue, cl_event oldest, cl_int state)
{
    cl_command_type type = CL_COMMAND_MARKER;
    if (!queue->waits_on_caller && !queue->is_lent)
        return INFINITY;
    clGetEventInfo(oldest, CL_EVENT_COMMAND_TYPE, sizeof type, &type, NULL);
    return type == CL_COMMAND_MARKER || state == CL_QUEUED ? 0.05 : state == CL_SUBMITTED ? 10 : INFINITY;
}

/* False if more than `most` commands are left. It polls, since a wait in the driver cannot time out. */
static bool drain(pm_queue *queue, size_t most)
{
    for (const double start = pm_now();; pm_sleep(fmin((pm_now() - start) / 8, 1e-3))) {
        cl_int state = CL_QUEUED;
        if (pm_queue_reap(queue, &state) != PORTMATH_OK)
            return false;
        if (queue->pending.count <= most)
            return true;
        if (queue->oldest_since == 0 || queue->oldest_state != state) {
            queue->oldest_since = pm_now();
            queue->oldest_state = state;
        }
        if (pm_now() - queue->oldest_since > stall_timeout(queue, *queue->pending.items, state))
            return false;
    }
}

void pm_queue_limit_backlog(pm_queue *queue)
{
    if (queue->pending.count >= MOST_PENDING && !pm_queue_waits_for_loader(queue))
        drain(queue, MOST_PENDING / 2);
}

static portmath_status enqueue_blocking_signals(pm_task *enqueue, void *data)
{
    const pm_signal_mask mask = pm_signals_block(); /* a driver may start its threads now */
    const portmath_status status = enqueue(data);
    pm_signals_restore(&mask);
    return status;
}

static void follow(const pm_queue *queue, size_t launches)
{
    const size_t count = launches < queue->pending.count ? launches : queue->pending.count;
    pm_saver_follow(queue->runtime, queue->pending.items + queue->pending.count - count, count);
}

/* The saver may start a linker too. It then runs in the background only if the program does not use child processes. */
static void save_soon(const pm_queue *queue)
{
    if (queue->runtime->device.runs_linker && pm_children_matter())
        pm_saver_finish(queue->runtime);
    else if (queue->waits_on_caller || queue->is_lent)
        pm_saver_start(queue->runtime);
}

portmath_status pm_queue_launch_first(pm_queue *queue, pm_novelty novelty, size_t count, pm_task *enqueue, void *data)
{
    const pm_device *const device = &queue->runtime->device;
    if (device->kind != PORTMATH_DEVICE_CPU && !device->runs_linker) {
        const portmath_status status = enqueue_blocking_signals(enqueue, data);
        if (novelty == PM_NEW_CODE && (queue->waits_on_caller || queue->is_lent))
            follow(queue, count);
        return status;
    }
    PM_TRY(novelty == PM_NEW_CODE ? pm_compiler_check(device) : pm_compiler_check_alive());
    if (device->runs_linker)
        pm_children_hold(PM_HOLD_BRIEF);
    const portmath_status status = enqueue_blocking_signals(enqueue, data);
    char message[PM_MESSAGE_SIZE];
    snprintf(message, sizeof message, "%s", pm_error_message());
    queue->needs_loader = device->runs_linker && pm_loader_is_held();
    if (!queue->needs_loader && pm_queue_flush(queue) == PORTMATH_OK && drain(queue, 0))
        save_soon(queue);
    else
        follow(queue, count);
    if (device->runs_linker)
        pm_children_release(PM_HOLD_BRIEF);
    pm_saver_watch_exit();
    return status == PORTMATH_OK ? status : pm_fail(status, "%s", message);
}
