/* geqrf's cpu.lanes: a tiny matrix to each lane of a vector. */
#include "opencl/geqrf/factoring.h"

enum { VECTOR_BYTES };

enum { LARGEST = 64 };

static int64_t lanes_of(portmath_type type, int64_t bytes) { return bytes / pm_type_size(pm_types[type].real); }

/* Room for the matrix and tau. The transpose moves whole square blocks, so it may overrun each by one block. */
static int64_t scratch_vectors(portmath_type type, int64_t m, int64_t n, int64_t bytes)
{
    return (m + 1) * n * pm_type_parts(type) + 2 * lanes_of(type, bytes);
}

static bool suits(const pm_device *device, const pm_problem *problem)
{
    const int64_t bytes = device->vector_bytes;
    return problem->batch >= lanes_of(problem->type, bytes) / 2 &&
           scratch_vectors(problem->type, problem->m, problem->n, bytes) * bytes <= 2 * device->l1_bytes;
}

static void defaults(const pm_device *device, const pm_problem *problem, int64_t *values)
{
    (void)problem;
    values[VECTOR_BYTES] = device->vector_bytes;
}

static const char *check(const pm_device *device, const pm_problem *problem, const int64_t *values)
{
    if (pm_max(problem->m, problem->n) > LARGEST)
        return "a side is above 64";
    if (scratch_vectors(problem->type, problem->m, problem->n, values[VECTOR_BYTES]) * values[VECTOR_BYTES] >
        pm_workspace_limit(device))
        return "the workspace is too small";
    return pm_loop_fault(device, 2 * problem->m * problem->n * problem->n * problem->batch);
}

static void launch(pm_job *job, const pm_geqrf_arguments *qr, const int64_t *values)
{
    const portmath_type type = qr->a.type;
    const int64_t bytes = values[VECTOR_BYTES];
    const pm_kernel_spec spec = pm_vector_spec(job->device, "geqrf/cpu_lanes", type, bytes);
    const pm_qr_workers workers = pm_qr_workers_for(job, pm_ceil_div(qr->batch, lanes_of(type, bytes)),
                                                    scratch_vectors(type, qr->m, qr->n, bytes), bytes);
    pm_launch_geqrf_cpu(job, pm_job_kernel(job, &spec), workers.count,
                        &(pm_geqrf_cpu_arguments){*qr, workers.arguments});
}

static void record(pm_job *job, const void *call, const int64_t *values)
{
    pm_geqrf_whole(job, call, 1, launch, values);
}

const pm_variant pm_geqrf_cpu_lanes = {
    .name = "cpu.lanes",
    .family = PM_FAMILY_CPU,
    .parameters = {PM_PARAMETER(VECTOR_BYTES, 16, 32, 64)},
    .suits = suits,
    .defaults = defaults,
    .check = check,
    .record = record,
};
