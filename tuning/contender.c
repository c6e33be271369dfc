#include "tuning/contender.h"

#include "api/tools.h"
#include "bench/timing.h"
#include "model/types.h"
#include "opencl/driver/cl.h"

#include <portmath/opencl.h>

static size_t bytes_of(const pm_data *data) { return (size_t)(data->count * pm_type_size(data->type)); }

portmath_status pm_spares_create(const pm_trial *trial, pm_spares *spares)
{
    const pm_device *const device = pm_context_device(trial->context);
    *spares = (pm_spares){0};
    if (trial->repeatable || device->kind == PORTMATH_DEVICE_CPU ||
        4 * pm_problem_traffic(&trial->problem) > (double)device->memory_bytes)
        return PORTMATH_OK;
    for (int i = 0; i < PM_OPERANDS; i++) {
        const pm_data *const data = &trial->data[i];
        if (!data->writable)
            continue;
        PM_TRY(portmath_buffer_create(trial->context, bytes_of(data), &spares->buffers[i]));
        PM_TRY(portmath_buffer_write(spares->buffers[i], 0, bytes_of(data), data->before));
    }
    spares->made = true;
    return PORTMATH_OK;
}

void pm_spares_destroy(pm_spares *spares)
{
    for (int i = 0; i < PM_OPERANDS; i++)
        portmath_buffer_destroy(spares->buffers[i]);
    *spares = (pm_spares){0};
}

static portmath_status restore(void *self)
{
    const pm_contender *const c = self;
    if (!c->spares || !c->spares->made)
        return pm_trial_restore(c->trial);
    cl_command_queue queue = NULL;
    PM_TRY(portmath_opencl_get_queue(c->context, &queue));
    for (int i = 0; i < PM_OPERANDS; i++) {
        cl_mem from = NULL, to = NULL;
        if (!c->spares->buffers[i])
            continue;
        PM_TRY(portmath_opencl_get_memory(c->spares->buffers[i], &from));
        PM_TRY(portmath_opencl_get_memory(c->trial->data[i].buffer, &to));
        PM_TRY(PM_CL(clEnqueueCopyBuffer, queue, from, to, 0, 0, bytes_of(&c->trial->data[i]), 0, NULL, NULL));
    }
    return PM_CL(clFinish, queue);
}

static portmath_status enqueue(void *self)
{
    pm_contender *const c = self;
    pm_trial *const trial = c->trial;
    pm_force_choice(c->context, trial->problem.operation, c->choice.variant ? &c->choice : NULL);
    trial->context = c->context;
    trial->plan = c->plan;
    const portmath_status status = pm_trial_run(trial);
    c->plan = trial->plan;
    trial->plan = NULL;
    pm_force_choice(c->context, trial->problem.operation, NULL);
    return status;
}

static portmath_status wait_for(void *self) { return portmath_synchronize(((const pm_contender *)self)->context); }

static portmath_status time_calls(pm_contender *c, int64_t calls, double *seconds)
{
    const pm_timed timed = {
        .self = c, .repeatable = c->trial->repeatable, .restore = restore, .run = enqueue, .wait = wait_for};
    return pm_time_calls(&timed, calls, seconds);
}

portmath_status pm_contender_build(pm_contender *contender)
{
    pm_build_only(contender->context, true);
    const portmath_status status = enqueue(contender);
    pm_build_only(contender->context, false);
    return status;
}

portmath_status pm_contender_run(pm_contender *contender)
{
    PM_TRY(enqueue(contender));
    return wait_for(contender);
}

portmath_status pm_contender_warm_up(pm_contender *contender)
{
    double seconds = 0;
    return time_calls(contender, 1, &seconds);
}

portmath_status pm_contender_sample(pm_contender *contender, double *seconds)
{
    /* A GPU gets shorter samples: its timings are steadier, and other workers are waiting for it. */
    const double length = pm_context_device(contender->context)->kind == PORTMATH_DEVICE_CPU ? 0.01 : 0.002;
    const double start = pm_now();
    PM_TRY(time_calls(contender, 1, seconds));
    /* Restoring the operands can take far longer than the call, so the total time is limited too. */
    const int64_t calls = pm_min(pm_calls_in(length, *seconds), pm_calls_in(4 * length, pm_now() - start));
    return calls > 1 ? time_calls(contender, calls, seconds) : PORTMATH_OK;
}

void pm_contender_forget_plan(pm_contender *contender)
{
    portmath_fft_plan_destroy(contender->plan);
    contender->plan = NULL;
}
