/* getrf's cpu.cached: whole matrices in one core's cache, for batches. */
#include "opencl/getrf/cpu_cached.h"

enum { VECTOR_BYTES, TILE_VECTORS, TILE_N };

/* The layout is that of the kernel's open_panel: the packed columns, a strip and the pivots. */
int64_t pm_cpu_panel_bytes(portmath_type type, int64_t rows, int64_t cols, const int64_t *values)
{
    const int64_t elements =
        pm_size_mul(pm_round_up(rows, pm_cpu_tile_rows(pm_cpu_tile_of(values), type)), cols + values[TILE_N]);
    return pm_size_add(pm_size_mul(elements, pm_type_size(type)), pm_round_up(4 * cols, 128));
}

const char *pm_cpu_panel_fault(const pm_device *device, const pm_problem *problem, int64_t cols, int64_t copies,
                               const int64_t *values)
{
    if (pm_cpu_panel_bytes(problem->type, problem->m, cols, values) > pm_workspace_limit(device) / copies)
        return "the packed columns are larger than the workspace";
    return pm_cpu_tile_fault(pm_cpu_tile_of(values), problem->type);
}

static bool suits(const pm_device *device, const pm_problem *problem)
{
    const int64_t bytes = pm_size_mul(problem->m * problem->n, pm_type_size(problem->type));
    return bytes <= device->l2_bytes / 2 || (problem->batch >= device->compute_units && bytes <= 4 * device->l2_bytes);
}

static const char *check(const pm_device *device, const pm_problem *problem, const int64_t *values)
{
    return pm_cpu_panel_fault(device, problem, problem->n, 1, values);
}

PM_DECLARE_LAUNCH(getrf_cpu_cached, GETRF_CPU_CACHED_ARGUMENTS)

void pm_cpu_cached_launch(pm_job *job, const pm_factoring_arguments *block, const int64_t *values)
{
    const pm_view *const a = &block->a;
    const int64_t bytes = pm_cpu_panel_bytes(a->type, a->rows, a->cols, values),
                  workers = pm_workers(job->device, a->batch, bytes);
    pm_kernel_spec spec = pm_cpu_tile_spec(job->device, "getrf/cpu_cached", a->type, pm_cpu_tile_of(values));
    pm_define_if_trivial(job, &spec);
    const pm_memory *const memory = pm_job_workspace(job, PM_SLOT_SCRATCH, workers * bytes);
    pm_launch_getrf_cpu_cached(job, pm_job_kernel(job, &spec), workers,
                               &(pm_getrf_cpu_cached_arguments){*block, .tickets = pm_job_tickets(job, workers),
                                                                .tasks = a->batch, .workspace = memory,
                                                                .bytes_each = bytes});
}

static void record(pm_job *job, const void *call, const int64_t *values)
{
    pm_factor_whole(job, call, 1, pm_cpu_cached_launch, values);
}

const pm_variant pm_getrf_cpu_cached = {
    .name = "cpu.cached",
    .family = PM_FAMILY_CPU,
    .parameters = {PM_CPU_TILE_PARAMETERS},
    .suits = suits,
    .defaults = pm_cpu_small_tile_defaults,
    .check = check,
    .record = record,
};
