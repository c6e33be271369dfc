/* A lane is a plan's portmath context on a caller's queue. clFFT takes a queue with each call, and is never told when
 * one is released. So a lane retains its queue, to stop reuse of its address, and only recent lanes are kept. */
#ifndef PM_COMPAT_CLFFT_LANES_H
#define PM_COMPAT_CLFFT_LANES_H

#include "compat/clfft/status.h"

#include <stdbool.h>

enum { PM_CLFFT_MOST_LANES = 8 };

/* A lane's transforms run in sequence, since they share its workspace and staging buffer. */
typedef struct {
    cl_command_queue queue;
    bool out_of_order;
    portmath_context *context;
    cl_event gate; /* completes with the last transform that had a wait list; NULL once seen complete */
    portmath_buffer *stage;
    size_t stage_bytes;
} pm_clfft_lane;

typedef struct {
    pm_clfft_lane items[PM_CLFFT_MOST_LANES]; /* most recently used first */
    int count;
} pm_clfft_lanes;

typedef struct {
    cl_uint count;
    const cl_event *events;
} pm_clfft_waits;

/* The lane is valid until the next call with `lanes`. Fewer lanes are kept when `workspace_bytes` is large. */
clfftStatus pm_clfft_lane_take(pm_clfft_lanes *lanes, cl_command_queue queue, pm_clfft_waits waits,
                               size_t workspace_bytes, pm_clfft_lane **lane);

/* Grows the lane's staging buffer to at least `bytes`. */
clfftStatus pm_clfft_lane_reserve_stage(pm_clfft_lane *lane, size_t bytes);

/* Call this after each transform. `done` is NULL, or gets an event that the caller releases. */
clfftStatus pm_clfft_lane_finish(pm_clfft_lane *lane, pm_clfft_waits waits, cl_event *done);

void pm_clfft_lane_drop(pm_clfft_lanes *lanes, pm_clfft_lane *lane);
void pm_clfft_lanes_clear(pm_clfft_lanes *lanes);

#endif
