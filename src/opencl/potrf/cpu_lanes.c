/* potrf's cpu.lanes: a tiny matrix to each lane of a vector. */
#include "opencl/gemm/cpu_tile.h"
#include "opencl/potrf/factoring.h"

enum { VECTOR_BYTES };

enum { LARGEST = 96 };

static int64_t lanes_of(portmath_type type, int64_t bytes) { return bytes / (pm_type_is_double(type) ? 8 : 4); }

/* Room for the matrices, a block that the transpose may overrun, and the kernel's `move` list (two vectors each). */
static int64_t scratch_bytes(portmath_type type, int64_t n, int64_t bytes)
{
    const int64_t lanes = lanes_of(type, bytes), line = n * pm_type_parts(type);
    return ((n + 1) * line + lanes + 2 * n * pm_ceil_div(line, lanes)) * bytes;
}

static bool suits(const pm_device *device, const pm_problem *problem)
{
    const int64_t lanes = lanes_of(problem->type, device->vector_bytes);
    return problem->n * pm_type_parts(problem->type) <= LARGEST &&
           problem->batch >= (problem->n <= 24 ? lanes / 2 : lanes * device->compute_units) &&
           scratch_bytes(problem->type, problem->n, device->vector_bytes) <= device->l2_bytes;
}

static void defaults(const pm_device *device, const pm_problem *problem, int64_t *values)
{
    (void)problem;
    values[VECTOR_BYTES] = device->vector_bytes;
}

static const char *check(const pm_device *device, const pm_problem *problem, const int64_t *values)
{
    if (problem->n > LARGEST)
        return "the order is above 96";
    return scratch_bytes(problem->type, problem->n, values[VECTOR_BYTES]) > pm_workspace_limit(device)
               ? "the workspace is too small"
               : NULL;
}

static void launch(pm_job *job, const pm_factoring_arguments *block, const int64_t *values)
{
    const portmath_type type = block->a.type;
    const int64_t bytes = scratch_bytes(type, block->n, values[VECTOR_BYTES]);
    const int64_t tasks = pm_ceil_div(block->batch, lanes_of(type, values[VECTOR_BYTES])),
                  workers = pm_workers(job->device, tasks, bytes);
    const pm_kernel_spec spec = pm_vector_spec(job->device, "potrf/cpu_lanes", type, values[VECTOR_BYTES]);
    const pm_memory *const memory = pm_job_workspace(job, PM_SLOT_SCRATCH, workers * bytes);
    pm_launch_potrf_cpu(job, pm_job_kernel(job, &spec), workers,
                        &(pm_potrf_cpu_arguments){*block, .tickets = pm_job_tickets(job, workers), .tasks = tasks,
                                                  .workspace = memory, .bytes_each = bytes});
}

static void record(pm_job *job, const void *call, const int64_t *values)
{
    pm_cholesky_by_halves(job, call, LARGEST, 1, launch, values);
}

const pm_variant pm_potrf_cpu_lanes = {
    .name = "cpu.lanes",
    .family = PM_FAMILY_CPU,
    .parameters = {PM_PARAMETER(VECTOR_BYTES, 16, 32, 64)},
    .suits = suits,
    .defaults = defaults,
    .check = check,
    .record = record,
};
