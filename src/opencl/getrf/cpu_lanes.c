/* getrf's cpu.lanes: a tiny matrix to each lane of a vector. */
#include "opencl/gemm/cpu_tile.h"
#include "opencl/getrf/factoring.h"

enum { VECTOR_BYTES };

enum { LARGEST = 96 };

static int64_t lanes_of(portmath_type type, int64_t bytes) { return bytes / (pm_type_is_double(type) ? 8 : 4); }

/* The transpose moves whole square blocks, so it may overrun the end by one block. */
static int64_t scratch_bytes(portmath_type type, int64_t m, int64_t n, int64_t bytes)
{
    return (m * n * pm_type_parts(type) + lanes_of(type, bytes)) * bytes;
}

static bool suits(const pm_device *device, const pm_problem *problem)
{
    const int64_t lanes = lanes_of(problem->type, device->vector_bytes);
    const int64_t size = pm_max(problem->m, problem->n);
    /* The larger the matrix, the more an idle lane or core costs relative to the other variants. */
    return size <= LARGEST && problem->batch >= (size <= 24 ? lanes / 2 : lanes * device->compute_units) &&
           scratch_bytes(problem->type, problem->m, problem->n, device->vector_bytes) <= device->l2_bytes * 5 / 8;
}

static void defaults(const pm_device *device, const pm_problem *problem, int64_t *values)
{
    (void)problem;
    values[VECTOR_BYTES] = device->vector_bytes;
}

static const char *check(const pm_device *device, const pm_problem *problem, const int64_t *values)
{
    if (pm_max(problem->m, problem->n) > LARGEST)
        return "a side is above 96";
    return scratch_bytes(problem->type, problem->m, problem->n, values[VECTOR_BYTES]) > pm_workspace_limit(device)
               ? "the workspace is too small"
               : NULL;
}

PM_DECLARE_LAUNCH(getrf_cpu_lanes, GETRF_CPU_LANES_ARGUMENTS)

static void launch(pm_job *job, const pm_factoring_arguments *lu, const int64_t *values)
{
    const pm_view *const a = &lu->a;
    const int64_t scratch = scratch_bytes(a->type, a->rows, a->cols, values[VECTOR_BYTES]);
    const int64_t tasks = pm_ceil_div(a->batch, lanes_of(a->type, values[VECTOR_BYTES])),
                  workers = pm_workers(job->device, tasks, scratch);
    const pm_kernel_spec spec = pm_vector_spec(job->device, "getrf/cpu_lanes", a->type, values[VECTOR_BYTES]);
    const pm_memory *const memory = pm_job_workspace(job, PM_SLOT_SCRATCH, workers * scratch);
    pm_launch_getrf_cpu_lanes(job, pm_job_kernel(job, &spec), workers,
                              &(pm_getrf_cpu_lanes_arguments){*lu, .tickets = pm_job_tickets(job, workers),
                                                              .tasks = tasks, .scratch = memory});
}

static void record(pm_job *job, const void *call, const int64_t *values)
{
    pm_factor_whole(job, call, 1, launch, values);
}

const pm_variant pm_getrf_cpu_lanes = {
    .name = "cpu.lanes",
    .family = PM_FAMILY_CPU,
    .parameters = {PM_PARAMETER(VECTOR_BYTES, 16, 32, 64)},
    .suits = suits,
    .defaults = defaults,
    .check = check,
    .record = record,
};
