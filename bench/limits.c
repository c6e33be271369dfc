#include "bench/limits.h"

#include "api/tools.h"
#include "base/error.h"
#include "base/log.h"
#include "bench/timing.h"

#include <stdlib.h>
#include <string.h>

enum { SAMPLES = 12, COPIES = 5 };

static const double sample_seconds = 0.02;

/* A NULL precision measures bandwidth. The best sample is kept, since noise only ever slows a launch. */
static portmath_status best_rate(portmath_context *context, portmath_buffer *buffer, const portmath_type *precision,
                                 double *rate)
{
    int64_t rounds = 16;
    for (int samples = 0; samples < SAMPLES;) {
        double work = 0;
        const double start = pm_now();
        PM_TRY(precision ? pm_probe_arithmetic(buffer, *precision, rounds, &work) : pm_probe_bandwidth(buffer, &work));
        PM_TRY(portmath_synchronize(context));
        const double seconds = pm_now() - start;
        *rate = fmax(*rate, work / seconds);
        if (precision && seconds < sample_seconds && rounds < PM_MAX_EXTENT / 4)
            rounds *= 4;
        else
            samples++;
    }
    return PORTMATH_OK;
}

static portmath_status measure(portmath_context *context, portmath_buffer *buffer, pm_limits *limits)
{
    static const char zeros[4096];
    PM_TRY(portmath_buffer_write(buffer, 0, sizeof zeros, zeros));
    PM_TRY(best_rate(context, buffer, &(portmath_type){PORTMATH_F32}, &limits->f32_flops));
    if (pm_context_device(context)->has_f64)
        PM_TRY(best_rate(context, buffer, &(portmath_type){PORTMATH_F64}, &limits->f64_flops));
    return best_rate(context, buffer, NULL, &limits->bytes);
}

static pm_limits measure_generic(portmath_context *context)
{
    const pm_device *const device = pm_context_device(context);
    const int64_t bytes = pm_clamp(pm_min(device->max_buffer_bytes, device->memory_bytes / 8), 64 * PM_KIB,
                                   (pm_device_is_cpu(device) ? 256 : 1024) * PM_MIB);
    pm_limits limits = {0};
    portmath_buffer *buffer = NULL;
    if (portmath_buffer_create(context, (size_t)bytes, &buffer) != PORTMATH_OK ||
        measure(context, buffer, &limits) != PORTMATH_OK)
        pm_log(PORTMATH_LOG_WARN, "cannot measure the limits of %s: %s", device->name, portmath_last_error());
    portmath_buffer_destroy(buffer);
    return limits;
}

pm_limits pm_limits_measure(portmath_context *context)
{
    const pm_device *generic = NULL;
    portmath_context *other = NULL;
    if (pm_is_generic(pm_context_device(context)))
        return measure_generic(context);
    if (pm_generic_device(pm_context_device(context), &generic) != PORTMATH_OK ||
        portmath_context_create(generic->selector, &other) != PORTMATH_OK)
        return (pm_limits){0};
    pm_let_threads_rest();
    const pm_limits limits = measure_generic(other);
    portmath_context_destroy(other);
    return limits;
}

/* Taking the median discounts the first copy, which maps the pages. */
static portmath_status copy_rate(portmath_context *context, portmath_buffer *buffer, void *memory, size_t bytes,
                                 bool to_device, double *rate)
{
    double seconds[COPIES];
    for (int i = 0; i < COPIES; i++) {
        const double start = pm_now();
        PM_TRY(to_device ? portmath_buffer_write(buffer, 0, bytes, memory)
                         : portmath_buffer_read(buffer, 0, bytes, memory));
        PM_TRY(portmath_synchronize(context));
        seconds[i] = pm_now() - start;
    }
    *rate = (double)bytes / fmax(pm_quantile(seconds, COPIES, 0.5), 1e-9);
    return PORTMATH_OK;
}

pm_transfer pm_transfer_measure(portmath_context *context)
{
    const pm_device *const device = pm_context_device(context);
    const size_t bytes =
        (size_t)pm_clamp(pm_min(device->max_buffer_bytes, device->memory_bytes / 8), 64 * PM_KIB, 64 * PM_MIB);
    pm_transfer transfer = {0};
    portmath_buffer *buffer = NULL;
    void *const memory = malloc(bytes);
    if ((memory ? portmath_buffer_create(context, bytes, &buffer) : pm_no_memory()) != PORTMATH_OK ||
        copy_rate(context, buffer, memset(memory, 1, bytes), bytes, true, &transfer.to_device) != PORTMATH_OK ||
        copy_rate(context, buffer, memory, bytes, false, &transfer.from_device) != PORTMATH_OK)
        pm_log(PORTMATH_LOG_WARN, "cannot measure transfers to %s: %s", device->name, portmath_last_error());
    portmath_buffer_destroy(buffer);
    free(memory);
    return transfer;
}

pm_bound pm_limits_bound(const pm_limits *limits, const pm_problem *problem)
{
    const double flops = pm_type_is_double(problem->type) ? limits->f64_flops : limits->f32_flops;
    if (flops <= 0 || limits->bytes <= 0)
        return (pm_bound){0};
    const double computing = pm_problem_flops(problem) / flops, moving = pm_problem_traffic(problem) / limits->bytes;
    return (pm_bound){fmax(computing, moving), moving > computing};
}
