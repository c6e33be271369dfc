/* getrs's gpu.columns: one right-hand side to a work-group. */
#include "opencl/lu/solving.h"

/* A block has up to BLOCK unknowns, limited so that a work-item's registers hold three rows of the block. */
enum { GROUP, BLOCK };

static int64_t capacity(int64_t n) { return n <= 64 ? 64 : pm_max(256, pm_ceil_pow2(n)); }

static int64_t local_bytes(portmath_type type, int64_t n, const int64_t *values)
{
    return (capacity(n) + values[BLOCK] * (values[BLOCK] + 2) + 2) * pm_type_size(type);
}

static bool suits(const pm_device *device, const pm_problem *problem)
{
    /* One large dense system is better spread over the device. */
    const bool fills_device = problem->batch * problem->k * 4 >= device->compute_units;
    return pm_getrs_wants_columns(device, problem) &&
           (fills_device || problem->n <= 1024 || pm_problem_is_banded(problem));
}

static void defaults(const pm_device *device, const pm_problem *problem, int64_t *values)
{
    values[BLOCK] = device->kind == PORTMATH_DEVICE_DISCRETE_GPU || pm_device_is_cpu(device) ? 8 : 4;
    /* There is a work-item for each row that a block's columns reach. A CPU compiles slowly, so it has one size. */
    const int64_t rows = pm_min(problem->n, pm_max(problem->lower, problem->upper) + values[BLOCK]);
    values[GROUP] = pm_min(device->max_group, pm_clamp(pm_ceil_pow2(rows), 32, pm_device_is_cpu(device) ? 32 : 128));
}

static const char *check(const pm_device *device, const pm_problem *problem, const int64_t *values)
{
    if (values[BLOCK] > values[GROUP])
        return "BLOCK is above GROUP";
    const char *const fault =
        pm_loop_fault(device, problem->n * (8 + values[BLOCK] + (problem->lower + problem->upper) / values[GROUP]));
    return fault ? fault : pm_group_fault(device, values[GROUP], local_bytes(problem->type, problem->n, values));
}

static void launch(pm_job *job, const pm_solving_arguments *s, const int64_t *values)
{
    const int64_t block = pm_min(values[BLOCK], pm_type_size(s->t.type) == 16 ? 8 : 16);
    pm_kernel_spec spec = pm_kernel_spec_for(job->device, "getrs/gpu_columns", s->t.type, values[GROUP]);
    pm_define(&spec, "CAPACITY", capacity(s->t.rows));
    pm_define(&spec, "BLOCK", block);
    const int64_t tile_bytes = values[GROUP] * (block + 1) * pm_type_size(s->t.type);
    int64_t bytes = local_bytes(s->t.type, s->t.rows, values);
    pm_define(&spec, "STAGED_T", pm_stage(job->device, pm_has_runs_in_rows(&s->t), tile_bytes, &bytes));
    pm_launch_solving(job, pm_job_kernel(job, &spec), s->b.cols * s->b.batch, s);
}

static void record(pm_job *job, const void *call, const int64_t *values)
{
    const pm_solving_arguments s = pm_substitution_of_lu(call);
    pm_identity_record(job, call);
    pm_substitute(job, &s, values[GROUP], launch, values);
}

const pm_variant pm_getrs_gpu_columns = {
    .name = "gpu.columns",
    .family = PM_FAMILY_GPU,
    .parameters = {PM_PARAMETER(GROUP, 16, 32, 64, 128, 256, 512), PM_PARAMETER(BLOCK, 4, 8, 16, 32)},
    .suits = suits,
    .defaults = defaults,
    .check = check,
    .record = record,
};
