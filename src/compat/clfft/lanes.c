#include "compat/clfft/lanes.h"

#include <string.h>

/* A plan may always keep two lanes, and more only while their total workspace fits in this. */
#define WORKSPACE_BUDGET ((size_t)256 << 20)

static void set_gate(pm_clfft_lane *lane, cl_event gate)
{
    if (lane->gate)
        clReleaseEvent(lane->gate);
    lane->gate = gate;
}

void pm_clfft_lane_drop(pm_clfft_lanes *lanes, pm_clfft_lane *lane)
{
    set_gate(lane, NULL);
    portmath_buffer_destroy(lane->stage);
    portmath_context_destroy(lane->context);
    lanes->count--;
    memmove(lane, lane + 1, (size_t)(lanes->items + lanes->count - lane) * sizeof *lane);
}

void pm_clfft_lanes_clear(pm_clfft_lanes *lanes)
{
    while (lanes->count > 0)
        pm_clfft_lane_drop(lanes, &lanes->items[lanes->count - 1]);
}

/* A failed event in a wait list ruins the context that waited, so its lane is dropped to keep the plan usable. */
static void review_gates(pm_clfft_lanes *lanes)
{
    for (int i = lanes->count - 1; i >= 0; i--) {
        pm_clfft_lane *const lane = &lanes->items[i];
        cl_int state = CL_QUEUED;
        if (lane->gate)
            clGetEventInfo(lane->gate, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, NULL);
        if (state == CL_COMPLETE)
            set_gate(lane, NULL);
        else if (state < CL_COMPLETE)
            pm_clfft_lane_drop(lanes, lane);
    }
}

/* On an out-of-order queue, a transform must not wait for events that only an earlier transform was given. */
static bool would_hold_back(const pm_clfft_lane *lane, pm_clfft_waits waits)
{
    for (cl_uint i = 0; i < waits.count; i++)
        if (waits.events[i] == lane->gate)
            return false;
    return lane->out_of_order && lane->gate;
}

/* If there is no room for another lane, the queue's oldest is used even though it delays the transform. */
static pm_clfft_lane *find(pm_clfft_lanes *lanes, cl_command_queue queue, pm_clfft_waits waits, int most)
{
    pm_clfft_lane *oldest = NULL;
    int held_back = 0;
    for (pm_clfft_lane *lane = lanes->items; lane < lanes->items + lanes->count; lane++) {
        if (lane->queue != queue)
            continue;
        if (!would_hold_back(lane, waits))
            return lane;
        oldest = lane;
        held_back++;
    }
    return held_back >= most ? oldest : NULL;
}

static clfftStatus add(pm_clfft_lanes *lanes, cl_command_queue queue, int most, pm_clfft_lane **lane)
{
    cl_command_queue_properties properties = 0;
    PM_CLFFT_TRY(PM_CLFFT_CL(clGetCommandQueueInfo, queue, CL_QUEUE_PROPERTIES, sizeof properties, &properties, NULL));
    pm_clfft_lane fresh = {.queue = queue, .out_of_order = properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE};
    PM_CLFFT_TRY(pm_clfft_status(portmath_opencl_adopt_queue(queue, &fresh.context), CLFFT_INVALID_COMMAND_QUEUE));
    while (lanes->count >= most)
        pm_clfft_lane_drop(lanes, &lanes->items[lanes->count - 1]);
    *lane = &lanes->items[lanes->count++];
    **lane = fresh;
    return CLFFT_SUCCESS;
}

clfftStatus pm_clfft_lane_take(pm_clfft_lanes *lanes, cl_command_queue queue, pm_clfft_waits waits,
                               size_t workspace_bytes, pm_clfft_lane **lane)
{
    int most = PM_CLFFT_MOST_LANES;
    while (most > 2 && workspace_bytes > WORKSPACE_BUDGET / (size_t)most)
        most--;
    review_gates(lanes);
    pm_clfft_lane *found = find(lanes, queue, waits, most);
    if (!found)
        PM_CLFFT_TRY(add(lanes, queue, most, &found));
    const pm_clfft_lane latest = *found;
    memmove(lanes->items + 1, lanes->items, (size_t)(found - lanes->items) * sizeof latest);
    lanes->items[0] = latest;
    *lane = lanes->items;
    return CLFFT_SUCCESS;
}

clfftStatus pm_clfft_lane_reserve_stage(pm_clfft_lane *lane, size_t bytes)
{
    if (bytes <= lane->stage_bytes)
        return CLFFT_SUCCESS;
    portmath_buffer_destroy(lane->stage);
    lane->stage = NULL;
    lane->stage_bytes = 0;
    PM_CLFFT_TRY(pm_clfft_status(portmath_buffer_create(lane->context, bytes, &lane->stage), CLFFT_BUGCHECK));
    lane->stage_bytes = bytes;
    return CLFFT_SUCCESS;
}

clfftStatus pm_clfft_lane_finish(pm_clfft_lane *lane, pm_clfft_waits waits, cl_event *done)
{
    if (waits.count == 0 && !done)
        return CLFFT_SUCCESS;
    cl_event end = NULL;
    PM_CLFFT_TRY(pm_clfft_status(portmath_opencl_record_event(lane->context, &end), CLFFT_BUGCHECK));
    if (waits.count > 0)
        set_gate(lane, end);
    if (waits.count > 0 && done)
        PM_CLFFT_TRY(PM_CLFFT_CL(clRetainEvent, end));
    if (done)
        *done = end;
    return CLFFT_SUCCESS;
}
