#include "compat/clblast/lanes.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { MOST_KEPT = 8 };

struct pm_clblast_lane {
    cl_command_queue queue;
    portmath_context *context;
    portmath_buffer *scratch;
    size_t scratch_bytes;
    cl_event last; /* completes with the latest call that enqueued anything */
    pthread_mutex_t turn;
    atomic_int holders; /* a reference count: the list, and each thread using or awaiting the lane */
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pm_clblast_lane *kept[MOST_KEPT]; /* most recently used first; any slot may be NULL */

static void release(pm_clblast_lane *lane)
{
    if (!lane || --lane->holders > 0)
        return;
    if (lane->last)
        clReleaseEvent(lane->last);
    portmath_buffer_destroy(lane->scratch);
    portmath_context_destroy(lane->context);
    pthread_mutex_destroy(&lane->turn);
    free(lane);
}

static portmath_status open_lane(cl_command_queue queue, pm_clblast_lane **lane)
{
    portmath_context *context = NULL;
    const portmath_status status = portmath_opencl_adopt_queue(queue, &context);
    if (status != PORTMATH_OK)
        return status;
    *lane = malloc(sizeof **lane);
    if (!*lane) {
        portmath_context_destroy(context);
        portmath_set_last_error("the host is out of memory");
        return PORTMATH_OUT_OF_MEMORY;
    }
    **lane = (pm_clblast_lane){.queue = queue, .context = context, .holders = 1};
    pthread_mutex_init(&(*lane)->turn, NULL);
    return PORTMATH_OK;
}

/* The slot of the queue's lane, else an empty slot, else that of the least recently used lane. */
static int place_of(cl_command_queue queue)
{
    int place = MOST_KEPT - 1;
    for (int i = 0; i < MOST_KEPT; i++)
        if (!kept[i])
            place = i;
        else if (kept[i]->queue == queue)
            return i;
    return place;
}

portmath_status pm_clblast_lane_take(cl_command_queue queue, pm_clblast_lane **lane)
{
    pthread_mutex_lock(&lock);
    const int place = place_of(queue);
    pm_clblast_lane *const former = kept[place];
    *lane = former;
    const portmath_status status = former && former->queue == queue ? PORTMATH_OK : open_lane(queue, lane);
    if (status == PORTMATH_OK) {
        for (int i = place; i > 0; i--)
            kept[i] = kept[i - 1];
        kept[0] = *lane;
        (*lane)->holders++;
    }
    pthread_mutex_unlock(&lock);
    if (status != PORTMATH_OK)
        return status;
    if (former != *lane)
        release(former);
    pthread_mutex_lock(&(*lane)->turn);
    return PORTMATH_OK;
}

/* Takes `lane` off the list, or every lane if it is NULL. */
static void drop(const pm_clblast_lane *lane)
{
    pm_clblast_lane *dropped[MOST_KEPT] = {0};
    pthread_mutex_lock(&lock);
    for (int i = 0; i < MOST_KEPT; i++)
        if (!lane || kept[i] == lane) {
            dropped[i] = kept[i];
            kept[i] = NULL;
        }
    pthread_mutex_unlock(&lock);
    for (int i = 0; i < MOST_KEPT; i++)
        release(dropped[i]);
}

void pm_clblast_lane_give_back(pm_clblast_lane *lane, bool spoilt)
{
    if (spoilt)
        drop(lane);
    pthread_mutex_unlock(&lane->turn);
    release(lane);
}

portmath_context *pm_clblast_lane_context(const pm_clblast_lane *lane) { return lane->context; }

portmath_status pm_clblast_lane_scratch(pm_clblast_lane *lane, size_t bytes, portmath_buffer **scratch)
{
    portmath_status status = PORTMATH_OK;
    if (bytes > lane->scratch_bytes) {
        portmath_buffer_destroy(lane->scratch);
        lane->scratch = NULL;
        status = portmath_buffer_create(lane->context, bytes, &lane->scratch);
        lane->scratch_bytes = status == PORTMATH_OK ? bytes : 0;
    }
    *scratch = lane->scratch;
    return status;
}

/* If the call enqueued nothing, portmath's event predates the caller's latest commands, so a marker is enqueued. */
portmath_status pm_clblast_lane_finish(pm_clblast_lane *lane, cl_event *event)
{
    cl_event end = NULL;
    const portmath_status status = portmath_opencl_record_event(lane->context, &end);
    if (status != PORTMATH_OK)
        return status;
    const bool was_idle = end == lane->last;
    if (lane->last)
        clReleaseEvent(lane->last);
    lane->last = end;
    if (!event)
        return PORTMATH_OK;
    if ((was_idle ? clEnqueueMarkerWithWaitList(lane->queue, 0, NULL, &end) : clRetainEvent(end)) != CL_SUCCESS) {
        portmath_set_last_error("OpenCL could not make the call's event");
        return PORTMATH_DEVICE_ERROR;
    }
    *event = end;
    return PORTMATH_OK;
}

void pm_clblast_lanes_clear(void) { drop(NULL); }
