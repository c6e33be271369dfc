/* clfftEnqueueTransform. Every argument is checked before anything is enqueued. */
#include "compat/clfft/bake.h"

#include <inttypes.h>

/* Indices of a transform's buffers. The IM ones are NULL unless that side is planar. */
enum { IN_RE, IN_IM, OUT_RE, OUT_IM, TEMPORARY, LOAD_DATA, STORE_DATA, PARTS };

static const char *const part_names[PARTS] = {"inputs[0]",
                                              "inputs[1]",
                                              "outputs[0]",
                                              "outputs[1]",
                                              "temporary",
                                              "the precallback's buffer",
                                              "the postcallback's buffer"};

typedef struct {
    bool backward, in_place;
    pm_clfft_waits waits;
    cl_event *done;
    cl_mem memory[PARTS];
    portmath_buffer *buffers[PARTS]; /* these wrap `memory`; in place, the input's are also the output's */
    const pm_clfft_recipe *recipe;
    size_t stage_bytes;
} request;

static clfftStatus read_direction(const pm_clfft_shape *shape, clfftDirection direction, request *r)
{
    if (pm_clfft_is_real(shape))
        direction = shape->layouts[PM_CLFFT_IN] == CLFFT_REAL ? CLFFT_FORWARD : CLFFT_BACKWARD;
    r->backward = direction == CLFFT_BACKWARD;
    return pm_clfft_direction_check(direction);
}

static clfftStatus read_side(clfftLayout layout, const cl_mem *given, int first, request *r)
{
    for (int i = 0; i <= pm_clfft_is_planar(layout); i++) {
        if (!given || !given[i])
            return pm_clfft_fail(CLFFT_INVALID_MEM_OBJECT, "%s is NULL", part_names[first + i]);
        r->memory[first + i] = given[i];
    }
    return CLFFT_SUCCESS;
}

/* An out-of-place plan whose input and output are the same buffer runs in place, if its strides allow that. */
static clfftStatus read_buffers(const pm_clfft_shape *shape, const cl_mem *inputs, const cl_mem *outputs, request *r)
{
    PM_CLFFT_TRY(read_side(shape->layouts[PM_CLFFT_IN], inputs, IN_RE, r));
    PM_CLFFT_TRY(
        read_side(shape->layouts[PM_CLFFT_OUT], shape->location == CLFFT_INPLACE ? inputs : outputs, OUT_RE, r));
    r->in_place = r->memory[IN_RE] == r->memory[OUT_RE] && r->memory[IN_IM] == r->memory[OUT_IM];
    r->stage_bytes = pm_clfft_stage_bytes(shape, r->in_place);
    if (r->stage_bytes == 0)
        r->memory[TEMPORARY] = NULL;
    for (int written = OUT_RE; written <= TEMPORARY; written++)
        for (int other = r->in_place ? OUT_RE : IN_RE; other < written; other++)
            if (r->memory[written] && r->memory[written] == r->memory[other])
                return pm_clfft_fail(CLFFT_INVALID_MEM_OBJECT, "%s and %s are the same buffer", part_names[other],
                                     part_names[written]);
    return CLFFT_SUCCESS;
}

/* With a callback, only the callback knows how large the buffer must be. */
static uint64_t bytes_needed(const pm_clfft_plan *plan, int side)
{
    return plan->callbacks[side].name ? 0 : pm_clfft_side_bytes(&plan->settings.shape, side);
}

static clfftStatus wrap_buffers(portmath_context *context, const pm_clfft_plan *plan, request *r)
{
    const uint64_t in = bytes_needed(plan, PM_CLFFT_IN), out = bytes_needed(plan, PM_CLFFT_OUT);
    r->memory[LOAD_DATA] = plan->callbacks[PM_CLFFT_IN].data;
    r->memory[STORE_DATA] = plan->callbacks[PM_CLFFT_OUT].data;
    const uint64_t needed[PARTS] = {in, in, out, out, r->stage_bytes};
    for (int part = 0; part < PARTS; part++) {
        if (!r->memory[part])
            continue;
        size_t held = 0;
        PM_CLFFT_TRY(PM_CLFFT_CL(clGetMemObjectInfo, r->memory[part], CL_MEM_SIZE, sizeof held, &held, NULL));
        if (held < needed[part])
            return pm_clfft_fail(CLFFT_INVALID_BUFFER_SIZE, "%s holds %zu bytes, and the plan needs %" PRIu64,
                                 part_names[part], held, needed[part]);
        if (!r->in_place || part < OUT_RE || part >= TEMPORARY)
            PM_CLFFT_TRY(pm_clfft_status(portmath_opencl_wrap_buffer(context, r->memory[part], &r->buffers[part]),
                                         CLFFT_INVALID_MEM_OBJECT));
    }
    return CLFFT_SUCCESS;
}

static portmath_status execute(const pm_clfft_lane *lane, const request *r, double scale)
{
    portmath_buffer *const stage = r->buffers[TEMPORARY] ? r->buffers[TEMPORARY] : lane->stage,
                           *const *const out = &r->buffers[r->in_place ? IN_RE : OUT_RE];
    portmath_fft_operands o = {r->buffers[IN_RE], .in_im = r->buffers[IN_IM], .load_data = r->buffers[LOAD_DATA]};
    if (r->recipe->to_stage) {
        o.out = stage;
        const portmath_status status = portmath_fft_execute_with(lane->context, r->recipe->to_stage, 1, &o);
        if (status != PORTMATH_OK)
            return status;
        o = (portmath_fft_operands){.in = stage};
    }
    o.out = out[0];
    o.out_im = out[1];
    o.store_data = r->buffers[STORE_DATA];
    return portmath_fft_execute_with(lane->context, r->recipe->to_output, scale, &o);
}

static clfftStatus enqueue(const pm_clfft_plan *plan, pm_clfft_lane *lane, request *r)
{
    PM_CLFFT_TRY(wrap_buffers(lane->context, plan, r));
    if (!r->buffers[TEMPORARY])
        PM_CLFFT_TRY(pm_clfft_lane_reserve_stage(lane, r->stage_bytes));
    PM_CLFFT_TRY(pm_clfft_status(portmath_opencl_wait_events(lane->context, r->waits.count, r->waits.events),
                                 CLFFT_INVALID_EVENT_WAIT_LIST));
    PM_CLFFT_TRY(pm_clfft_status(execute(lane, r, plan->settings.scales[r->backward]), CLFFT_INVALID_MEM_OBJECT));
    return pm_clfft_lane_finish(lane, r->waits, r->done);
}

static clfftStatus run(pm_clfft_plan *plan, cl_command_queue queue, request *r)
{
    PM_CLFFT_TRY(pm_clfft_bake_recipe(plan, r->backward, r->in_place, &r->recipe));
    const size_t workspace = portmath_fft_plan_workspace(r->recipe->to_output) + r->stage_bytes;
    pm_clfft_lane *lane = NULL;
    PM_CLFFT_TRY(pm_clfft_lane_take(&plan->made.lanes, queue, r->waits, workspace, &lane));
    const clfftStatus status = enqueue(plan, lane, r);
    for (int part = 0; part < PARTS; part++)
        portmath_buffer_destroy(r->buffers[part]);
    /* A portmath context that has seen a kernel fail refuses all later work. */
    if (status != CLFFT_SUCCESS)
        pm_clfft_lane_drop(&plan->made.lanes, lane);
    return status;
}

clfftStatus clfftEnqueueTransform(clfftPlanHandle handle, clfftDirection direction, cl_uint queue_count,
                                  cl_command_queue *queues, cl_uint wait_count, const cl_event *waits, cl_event *done,
                                  cl_mem *inputs, cl_mem *outputs, cl_mem temporary)
{
    if (queue_count > 1)
        return pm_clfft_fail(CLFFT_NOTIMPLEMENTED, "%u queues are given; a transform runs on one", queue_count);
    request r = {.waits = {wait_count, waits}, .done = done, .memory[TEMPORARY] = temporary};
    if (wait_count > 0 && !waits)
        return pm_clfft_fail(CLFFT_INVALID_EVENT_WAIT_LIST, "wait_count is %u, but waits is NULL", wait_count);
    cl_command_queue queue = queue_count > 0 && queues ? *queues : NULL;
    pm_clfft_plan *plan = NULL;
    PM_CLFFT_TRY(pm_clfft_plan_lock(handle, &plan));
    clfftStatus status = pm_clfft_prepare(plan, queue);
    if (status == CLFFT_SUCCESS)
        status = read_direction(&plan->settings.shape, direction, &r);
    if (status == CLFFT_SUCCESS)
        status = read_buffers(&plan->settings.shape, inputs, outputs, &r);
    if (status == CLFFT_SUCCESS)
        status = run(plan, queue, &r);
    pm_clfft_plan_unlock(plan);
    return status;
}
