/* The launches that measure a device's peak arithmetic and bandwidth. */
#include "kernels/limits/arguments.h"
#include "opencl/engine/arguments.h"
#include "opencl/engine/choose.h"
#include "opencl/engine/stream.h"
#include "opencl/gemm/cpu_tile.h"
#include "opencl/opencl.h"

PM_DECLARE_LAUNCH(arithmetic, LIMITS_ARITHMETIC_ARGUMENTS)
PM_DECLARE_LAUNCH(bandwidth, LIMITS_BANDWIDTH_ARGUMENTS)

/* Uses the plain work-group size, or the largest that the kernel allows. A forced family must not change the size. */
static pm_kernel *probe_kernel(pm_job *job, const char *file, portmath_type type, int64_t width, int64_t *group)
{
    const pm_job_mark start = pm_job_tell(job);
    for (*group = pm_plain_group(job->device);;) {
        pm_kernel_spec spec = pm_kernel_spec_for(job->device, file, type, *group);
        pm_define(&spec, "WIDTH", width);
        pm_kernel *const kernel = pm_job_kernel(job, &spec);
        if (job->group_limit == 0 || *group == 1)
            return kernel;
        *group = pm_floor_pow2(job->group_limit);
        pm_job_rewind(job, &start);
    }
}

typedef struct {
    const pm_memory *memory;
    portmath_type precision;
    int64_t size; /* in rounds or bytes */
    double *work;
} probe;

static void record_arithmetic(pm_job *job, const void *data)
{
    const probe *const p = data;
    const pm_device *const device = job->device;
    const bool cpu = pm_device_is_cpu(device);
    const int64_t width = cpu ? pm_vector_elements(device->vector_bytes, p->precision) : 1,
                  groups = device->compute_units * (cpu ? 4 : 64);
    int64_t group = 0;
    pm_launch_arithmetic(job, probe_kernel(job, "limits/arithmetic", p->precision, width, &group), groups,
                         &(pm_arithmetic_arguments){.results = p->memory, .factor = {0.5, 0}, .rounds = p->size});
    *p->work = 2.0 * CHAINS * (double)(width * groups * group) * (double)p->size;
}

static void record_bandwidth(pm_job *job, const void *data)
{
    const probe *const p = data;
    int64_t group = 0;
    pm_kernel *const kernel = probe_kernel(job, "limits/bandwidth", p->precision, 1, &group);
    const int64_t run = group == 1 ? 4096 : 4 * group, groups = p->size / 16 / run;
    pm_launch_bandwidth(job, kernel, groups, &(pm_bandwidth_arguments){.memory = p->memory, .run = run});
    *p->work = 32.0 * (double)(groups * run);
}

portmath_status pm_opencl_probe_arithmetic(pm_stream *stream, portmath_type precision, const pm_memory *memory,
                                           int64_t rounds, double *flops)
{
    return pm_job_run(&stream->job, NULL, record_arithmetic, &(probe){memory, precision, rounds, flops});
}

portmath_status pm_opencl_probe_bandwidth(pm_stream *stream, const pm_memory *memory, int64_t bytes, double *moved)
{
    return pm_job_run(&stream->job, NULL, record_bandwidth, &(probe){memory, PORTMATH_F32, bytes, moved});
}
