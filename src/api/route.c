#include "api/route.h"

#include "api/fallback.h"
#include "api/trace.h"
#include "base/forks.h"
#include "base/log.h"
#include "opencl/opencl.h"

#include <inttypes.h>

/* A call to run, or a plan to make if `call` is NULL. */
typedef struct {
    portmath_context *context;
    const pm_problem *problem;
    const pm_call *call;
    portmath_fft_plan *plan; /* NULL except for an FFT */
} request;

/* Points an FFT call at the plan for the back end that will run it. */
static const pm_call *call_with_steps(const request *r, bool generic)
{
    if (r->plan)
        ((pm_transform *)r->call->arguments)->plan = generic ? r->plan->generic_steps : r->plan->steps;
    return r->call;
}

/* A plan's kernels belong to the context that made it, which need not be the one that runs it. */
static portmath_status prepare_generic_locked(portmath_context *context, portmath_fft_plan *plan)
{
    PM_TRY(pm_backend_check(&pm_opencl_backend));
    if (!context->generic) {
        const pm_device *device = NULL;
        pm_stream *stream = NULL;
        PM_TRY(pm_generic_device(pm_context_device(context), &device));
        PM_TRY(pm_device_open(device, &stream));
        context->generic = stream;
    }
    if (plan && !plan->generic_steps) {
        pm_plan *steps = NULL;
        PM_TRY(pm_opencl_backend.plan_create(context->generic, &plan->shape, &steps));
        plan->generic_steps = steps;
    }
    return PORTMATH_OK;
}

static portmath_status prepare_generic(portmath_context *context, portmath_fft_plan *plan)
{
    pthread_mutex_lock(&context->generic_lock);
    const portmath_status status = prepare_generic_locked(context, plan);
    pthread_mutex_unlock(&context->generic_lock);
    return status;
}

static portmath_status on_generic(const request *r, const char *reason)
{
    portmath_context *const context = r->context;
    const bool staged = pm_fallback_is_staged(context->backend);
    if (staged && context->staging_is_forbidden)
        return pm_fail(PORTMATH_UNSUPPORTED, "this context forbids staging");
    PM_TRY(prepare_generic(context, NULL));
    const pm_device *const device = pm_opencl_backend.stream_device(context->generic);
    PM_TRY(pm_device_check_precision(device, r->problem->type));
    PM_TRY(pm_device_check_precision(device, r->problem->result_type));
    if (!r->call && pm_problem_largest_operand(r->problem) > device->max_buffer_bytes)
        return pm_fail(PORTMATH_UNSUPPORTED, "the transform is past the largest buffer on %s", device->selector);
    const portmath_log_level level = staged && !context->has_staged ? PORTMATH_LOG_WARN : PORTMATH_LOG_INFO;
    if (pm_log_enabled(level))
        pm_log(level, "%s: goes from %s to %s%s: %s", pm_problem_format(r->problem).text,
               pm_context_device(context)->selector, device->selector, staged ? ", staged through the host" : "",
               reason);
    context->has_staged = staged;
    context->went_generic = true;
    if (r->plan)
        PM_TRY(prepare_generic(r->plan->context, r->plan));
    if (!r->call)
        return PORTMATH_OK;
    return pm_fallback_run(context->backend, context->stream, context->generic, call_with_steps(r, true));
}

static portmath_status on_own_backend(const request *r)
{
    const portmath_context *const context = r->context;
    return r->call ? context->backend->run(context->stream, call_with_steps(r, false))
                   : context->backend->plan_create(context->stream, &r->plan->shape, &r->plan->steps);
}

/* A vendor's routine that fails may have written anything, so only declining leaves the outputs untouched. */
static portmath_status on_vendor(const request *r)
{
    portmath_context *const context = r->context;
    context->went_generic = false;
    const portmath_status status = on_own_backend(r);
    if (r->call && status != PORTMATH_UNSUPPORTED)
        pm_outputs_touch();
    PM_TRY(status);
    if (pm_log_enabled(PORTMATH_LOG_INFO))
        pm_log(PORTMATH_LOG_INFO, "%s: went to %s (%s)", pm_problem_format(r->problem).text,
               pm_context_device(context)->selector, pm_context_device(context)->platform);
    return PORTMATH_OK;
}

/* An FFT's back end is chosen when it is planned, so executions are not compared. */
static bool generic_is_faster(const request *r, char *reason)
{
    if (r->call && r->plan)
        return false;
    const portmath_context *const context = r->context;
    const int64_t percent = pm_tuning_store_versus(&context->measured, pm_context_device(context), r->problem);
    if (percent > 100)
        snprintf(reason, PM_MESSAGE_SIZE, "tuning measured %" PRId64 "%% of the vendor's speed there", percent);
    else if (context->always_generic)
        snprintf(reason, PM_MESSAGE_SIZE, "the tuner is measuring it there");
    return percent > 100 || context->always_generic;
}

static portmath_status route_locked(const request *r)
{
    char reason[PM_MESSAGE_SIZE];
    portmath_status status = generic_is_faster(r, reason) ? on_generic(r, reason) : PORTMATH_UNSUPPORTED;
    if (status != PORTMATH_UNSUPPORTED || pm_outputs_are_touched())
        return status;
    status = r->call && r->plan && !r->plan->steps
                 ? pm_fail(PORTMATH_UNSUPPORTED, "it was planned for the generic kernels")
                 : on_vendor(r);
    if (status != PORTMATH_UNSUPPORTED)
        return status;
    snprintf(reason, sizeof reason, "%s", pm_error_message());
    status = on_generic(r, reason);
    if (status == PORTMATH_UNSUPPORTED)
        pm_error_set("%s cannot run '%.200s': %.400s; nor can the generic kernels: %s", r->context->backend->name,
                     pm_problem_format(r->problem).text, reason, pm_error_message());
    return status;
}

/* In a forked child, the locks may be held by a thread that exists only in the parent. */
static void renew_locks(portmath_context *context)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    if (context->fork_count != pm_fork_count()) {
        pthread_mutex_init(&context->call_lock, NULL);
        pthread_mutex_init(&context->generic_lock, NULL);
        context->fork_count = pm_fork_count();
    }
    pthread_mutex_unlock(&lock);
}

static portmath_status on_opencl(const request *r)
{
    if (!r->call || !pm_fallback_is_needed_on_opencl(r->call))
        return on_own_backend(r);
    return pm_fallback_run(&pm_opencl_backend, r->context->stream, r->context->stream, call_with_steps(r, false));
}

/* A fallback takes several steps, and the lock keeps other threads' calls from running between them. */
static portmath_status under_lock(const request *r, portmath_status (*run)(const request *))
{
    if (r->context->fork_count != pm_fork_count())
        renew_locks(r->context);
    pthread_mutex_lock(&r->context->call_lock);
    const portmath_status status = run(r);
    pthread_mutex_unlock(&r->context->call_lock);
    return status;
}

static portmath_status route(const request *r)
{
    pm_outputs_watch();
    return pm_outputs_judge(r->context->backend == &pm_opencl_backend ? on_opencl(r) : under_lock(r, route_locked));
}

portmath_status pm_route_offer(portmath_context *context, const pm_call *call)
{
    if (context->backend == &pm_opencl_backend)
        return PORTMATH_UNSUPPORTED;
    pm_outputs_watch();
    return pm_outputs_judge(under_lock(&(request){context, &call->problem, call, NULL}, on_vendor));
}

portmath_status pm_route_call(portmath_context *context, const pm_call *call)
{
    pm_trace(&call->problem, 1);
    return route(&(request){context, &call->problem, call, NULL});
}

portmath_status pm_route_plan(portmath_fft_plan *plan)
{
    portmath_context *const context = plan->context;
    const pm_problem problem = pm_problem_of_fft(&plan->shape);
    pm_trace(&problem, 0);
    return route(&(request){context, &problem, NULL, plan});
}

portmath_status pm_route_transform(portmath_context *context, const portmath_fft_plan *plan, pm_transform *transform)
{
    const pm_call call = {.problem = pm_problem_of_fft(&plan->shape), .arguments = transform};
    pm_trace(&call.problem, 1);
    /* const is cast away: if the vendor declines this execution, the plan gains generic steps, under a lock. */
    return route(&(request){context, &call.problem, &call, (portmath_fft_plan *)plan});
}
