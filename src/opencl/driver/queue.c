#include "opencl/driver/queue.h"

#include "base/loader.h"
#include "opencl/driver/saver.h"

#include <stdlib.h>
#include <string.h>

/* Finished commands are looked for once this many are pending. */
enum { PENDING_BEFORE_REAPING = 16 };

portmath_status pm_queue_open(pm_queue *queue, pm_runtime *runtime, cl_command_queue adopted)
{
    *queue = (pm_queue){
        .runtime = runtime, .handle = adopted, .waits_on_caller = adopted != NULL, .lock = PTHREAD_MUTEX_INITIALIZER};
    if (!adopted) {
        cl_int error = CL_SUCCESS;
        queue->handle = clCreateCommandQueue(runtime->context, runtime->device.native, 0, &error);
        return pm_cl_check("clCreateCommandQueue", error);
    }
    cl_command_queue_properties properties = 0;
    PM_TRY(PM_CL(clGetCommandQueueInfo, adopted, CL_QUEUE_PROPERTIES, sizeof properties, &properties, NULL));
    queue->out_of_order = properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
    return PM_CL(clRetainCommandQueue, adopted);
}

void pm_queue_close(pm_queue *queue)
{
    /* A driver that is still compiling or running when the process exits can crash it, so wait where that is safe. */
    if (queue->pending.count > 0 && !queue->waits_on_caller && !pm_queue_waits_for_loader(queue))
        clFinish(queue->handle);
    for (size_t i = 0; i < queue->pending.count; i++)
        clReleaseEvent(queue->pending.items[i]);
    free(queue->pending.items);
    clReleaseCommandQueue(queue->handle);
    pthread_mutex_destroy(&queue->lock);
}

cl_command_queue pm_queue_lend(pm_queue *queue)
{
    queue->is_lent = true;
    pm_saver_start(queue->runtime);
    return queue->handle;
}

bool pm_queue_waits_for_loader(pm_queue *queue)
{
    queue->needs_loader = queue->needs_loader && queue->pending.count > 0;
    return queue->needs_loader && pm_loader_is_held();
}

/* Takes the lock, unless it fails. */
static portmath_status lock_for_waiting(pm_queue *queue)
{
    pthread_mutex_lock(&queue->lock);
    if (!pm_queue_waits_for_loader(queue))
        return PORTMATH_OK;
    pthread_mutex_unlock(&queue->lock);
    return pm_fail(PORTMATH_UNSUPPORTED,
                   "this driver cannot run a new kernel while dlopen runs a library's constructors; "
                   "wait for the result after that");
}

portmath_status pm_queue_status(const pm_queue *queue)
{
    const cl_int failure = queue->failure;
    if (failure == CL_SUCCESS)
        return PORTMATH_OK;
    return pm_fail(PORTMATH_DEVICE_ERROR,
                   "a command failed on %s with %s (%d); results are undefined, and this context is of no more use",
                   queue->runtime->device.name, pm_cl_error_name(failure), (int)failure);
}

static void note_failure(pm_queue *queue, cl_int failure)
{
    int none = CL_SUCCESS;
    atomic_compare_exchange_strong(&queue->failure, &none, failure);
}

portmath_status pm_queue_reap(pm_queue *queue, cl_int *state)
{
    cl_event *const events = queue->pending.items;
    portmath_status status = PORTMATH_OK;
    size_t done = 0;
    for (; done < queue->pending.count; done++) {
        status = PM_CL(clGetEventInfo, events[done], CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof *state, state, NULL);
        if (status != PORTMATH_OK || *state > CL_COMPLETE)
            break;
        if (*state < CL_COMPLETE)
            note_failure(queue, *state);
        queue->oldest_since = 0;
        clReleaseEvent(events[done]);
    }
    queue->pending.count -= done;
    if (done > 0)
        memmove(events, events + done, queue->pending.count * sizeof(cl_event));
    return status;
}

/* The next command's wait list, and the slot for its event. On an out-of-order queue it waits for the last command. */
typedef struct {
    cl_uint count;
    const cl_event *after;
    cl_event *event;
} link;

static portmath_status next_link(pm_queue *queue, link *next)
{
    if (queue->pending.count > 0 && queue->pending.count % PENDING_BEFORE_REAPING == 0)
        PM_TRY(pm_queue_reap(queue, &(cl_int){0}));
    PM_TRY(PM_ARRAY_RESERVE(&queue->pending));
    cl_event *const end = queue->pending.items + queue->pending.count;
    const bool chained = queue->out_of_order && queue->pending.count > 0;
    *next = (link){chained, chained ? end - 1 : NULL, end};
    return PORTMATH_OK;
}

static portmath_status keep_link(pm_queue *queue, portmath_status enqueued)
{
    queue->pending.count += enqueued == PORTMATH_OK;
    return enqueued;
}

portmath_status pm_queue_launch(pm_queue *queue, pm_kernel *kernel, int64_t groups)
{
    const size_t group = (size_t)kernel->spec.group, items = (size_t)groups * group;
    link next;
    PM_TRY(next_link(queue, &next));
    PM_TRY(keep_link(queue, PM_CL(clEnqueueNDRangeKernel, queue->handle, kernel->handle, 1, NULL, &items, &group,
                                  next.count, next.after, next.event)));
    pm_kernel_note_launch(kernel, groups);
    return PORTMATH_OK;
}

portmath_status pm_queue_flush(pm_queue *queue) { return PM_CL(clFlush, queue->handle); }

/* The caller holds the lock, and this releases it. Other threads may enqueue during the wait. */
static portmath_status wait_and_unlock(pm_queue *queue)
{
    portmath_status status = PORTMATH_OK;
    if (queue->pending.count > 0) {
        cl_event last = queue->pending.items[queue->pending.count - 1];
        const bool held = clRetainEvent(last) == CL_SUCCESS;
        if (held)
            pthread_mutex_unlock(&queue->lock);
        status = PM_CL(clWaitForEvents, 1, &last);
        if (status != PORTMATH_OK) /* a transfer must not outlive the caller's memory */
            clFinish(queue->handle);
        if (held) {
            clReleaseEvent(last);
            pthread_mutex_lock(&queue->lock);
        }
        const portmath_status reaped = pm_queue_reap(queue, &(cl_int){0});
        status = status == PORTMATH_OK ? reaped : status;
    }
    pthread_mutex_unlock(&queue->lock);
    PM_TRY(pm_queue_status(queue));
    PM_TRY(status);
    pm_saver_start(queue->runtime);
    return PORTMATH_OK;
}

portmath_status pm_queue_synchronize(pm_queue *queue)
{
    PM_TRY(lock_for_waiting(queue));
    return wait_and_unlock(queue);
}

static portmath_status enqueue_transfer(cl_command_queue queue, const link *next, const pm_memory *memory, pm_runs runs,
                                        const void *source, void *destination)
{
    const size_t offset = runs.offset + memory->skew, bytes = runs.bytes;
    if (runs.count > 1) {
        /* OpenCL defines such a read into wrapped memory only where the two origins are the same. */
        const size_t origin[] = {offset % runs.pitch, offset / runs.pitch, 0}, region[] = {bytes, runs.count, 1};
        return PM_CL(clEnqueueReadBufferRect, queue, memory->handle, CL_FALSE, origin, origin, region, runs.pitch, 0,
                     runs.pitch, 0, (char *)destination - memory->skew, next->count, next->after, next->event);
    }
    const pm_pointer *const pointer = &memory->pointer;
    if (pointer->address) {
        char *const place = pointer->address + offset;
        if (place == (source ? source : destination)) /* already there, and a copy onto itself is an error */
            return PM_CL(clEnqueueMarkerWithWaitList, queue, next->count, next->after, next->event);
        return pm_cl_check("copying SVM or USM",
                           pointer->copy(queue, CL_FALSE, source ? place : destination, source ? source : place, bytes,
                                         next->count, next->after, next->event));
    }
    if (source)
        return PM_CL(clEnqueueWriteBuffer, queue, memory->handle, CL_FALSE, offset, bytes, source, next->count,
                     next->after, next->event);
    return PM_CL(clEnqueueReadBuffer, queue, memory->handle, CL_FALSE, offset, bytes, destination, next->count,
                 next->after, next->event);
}

portmath_status pm_queue_transfer(pm_queue *queue, const pm_memory *memory, pm_runs runs, const void *source,
                                  void *destination)
{
    link next;
    PM_TRY(lock_for_waiting(queue));
    portmath_status status = next_link(queue, &next);
    if (status == PORTMATH_OK)
        status = enqueue_transfer(queue->handle, &next, memory, runs, source, destination);
    if (keep_link(queue, status) == PORTMATH_OK)
        return wait_and_unlock(queue);
    pthread_mutex_unlock(&queue->lock);
    return status;
}

/* Enqueues a marker that waits for the queue's work and for `event`, if any. On an out-of-order queue, an empty wait
 * list also waits for all the caller's commands, which is harmless. */
static portmath_status add_marker(pm_queue *queue, cl_event event)
{
    link next;
    PM_TRY(next_link(queue, &next));
    cl_event after[2] = {0};
    cl_uint count = 0;
    if (next.after)
        after[count++] = *next.after;
    if (event)
        after[count++] = event;
    return keep_link(queue, PM_CL(clEnqueueMarkerWithWaitList, queue->handle, count, count ? after : NULL, next.event));
}

portmath_status pm_queue_wait_events(pm_queue *queue, cl_uint count, const cl_event *events)
{
    for (cl_uint i = 0; i < count; i++) {
        cl_context context = NULL;
        if (!events[i] ||
            clGetEventInfo(events[i], CL_EVENT_CONTEXT, sizeof(cl_context), &context, NULL) != CL_SUCCESS ||
            context != queue->runtime->context)
            return pm_invalid("events[%u] is not an event of this context's cl_context", i);
    }
    portmath_status status = PORTMATH_OK;
    pthread_mutex_lock(&queue->lock);
    queue->waits_on_caller = true;
    for (cl_uint i = 0; i < count && status == PORTMATH_OK; i++)
        status = add_marker(queue, events[i]);
    pthread_mutex_unlock(&queue->lock);
    return status;
}

static portmath_status record_locked(pm_queue *queue, cl_event *event)
{
    if (queue->pending.count == 0) /* otherwise the last command covers those before it */
        PM_TRY(add_marker(queue, NULL));
    PM_TRY(pm_queue_flush(queue));
    cl_event last = queue->pending.items[queue->pending.count - 1];
    PM_TRY(PM_CL(clRetainEvent, last));
    *event = last;
    return PORTMATH_OK;
}

portmath_status pm_queue_record_event(pm_queue *queue, cl_event *event)
{
    pthread_mutex_lock(&queue->lock);
    const portmath_status status = record_locked(queue, event);
    pthread_mutex_unlock(&queue->lock);
    pm_saver_start(queue->runtime); /* the caller may wait for that event alone */
    return status;
}
