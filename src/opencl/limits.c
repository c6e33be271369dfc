/* Launches whose time tells what a device can do at best. */
#include "opencl/gemm/cpu_tile.h"
#include "opencl/opencl.h"
#include "opencl/runtime/arguments.h"
#include "opencl/runtime/choose.h"

enum { CHAINS = 12 }; /* as in kernels/limits/arithmetic.cl */

portmath_status pm_opencl_probe_arithmetic(pm_stream *stream, portmath_type precision, const pm_memory *memory,
                                           int64_t rounds, double *flops)
{
    pm_job *const job = pm_job_begin(stream, NULL);
    const pm_device *const device = job->device;
    const bool cpu = pm_device_is_cpu(device);
    const int64_t width = cpu ? pm_vector_elements(device->vector_bytes, precision) : 1,
                  groups = device->compute_units * (cpu ? 4 : 64);
    pm_kernel_spec spec = pm_kernel_spec_for(device, "limits/arithmetic", precision, pm_plain_group(device));
    pm_define(&spec, "WIDTH", width);
    pm_job_launch(job, pm_job_kernel(job, &spec), groups);
    pm_pass_memory(job, memory);
    pm_pass_scalar(job, precision, (portmath_scalar){0.5, 0});
    pm_pass_int(job, rounds);
    *flops = 2.0 * CHAINS * (double)(width * groups * spec.group) * (double)rounds;
    return pm_job_submit(job);
}

portmath_status pm_opencl_probe_bandwidth(pm_stream *stream, const pm_memory *memory, int64_t bytes, double *moved)
{
    pm_job *const job = pm_job_begin(stream, NULL);
    const pm_kernel_spec spec =
        pm_kernel_spec_for(job->device, "limits/bandwidth", PORTMATH_F32, pm_plain_group(job->device));
    const int64_t run = spec.group == 1 ? 4096 : 4 * spec.group, groups = bytes / 16 / run;
    pm_job_launch(job, pm_job_kernel(job, &spec), groups);
    pm_pass_memory(job, memory);
    pm_pass_int(job, run);
    *moved = 32.0 * (double)(groups * run);
    return pm_job_submit(job);
}
