/* A lane is a portmath context on a caller's queue. CLBlast takes a queue with each call, and is never told when one is
 * released. So a lane retains its queue, to stop reuse of its address, and only recent lanes are kept. */
#ifndef PM_COMPAT_CLBLAST_LANES_H
#define PM_COMPAT_CLBLAST_LANES_H

#include <portmath/opencl.h>
#include <stdbool.h>

typedef struct pm_clblast_lane pm_clblast_lane;

/* Waits until no other thread is using the queue's lane. */
portmath_status pm_clblast_lane_take(cl_command_queue queue, pm_clblast_lane **lane);

/* A portmath context that has seen a failure in execution refuses all later work, so a `spoilt` lane is dropped. */
void pm_clblast_lane_give_back(pm_clblast_lane *lane, bool spoilt);

portmath_context *pm_clblast_lane_context(const pm_clblast_lane *lane);

/* Lends a buffer of at least `bytes`, until the lane is given back or asked again. */
portmath_status pm_clblast_lane_scratch(pm_clblast_lane *lane, size_t bytes, portmath_buffer **scratch);

/* Ends a call. Unless `event` is NULL, it gets an event that follows the call's work and, on an in-order queue, all
 * earlier commands. */
portmath_status pm_clblast_lane_finish(pm_clblast_lane *lane, cl_event *event);

/* Drops every lane. One that is in use lasts until it is given back. */
void pm_clblast_lanes_clear(void);

#endif
