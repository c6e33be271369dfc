/* trsm's gpu.rows: triangles with a row in each work-item, between GEMMs. */
#include "opencl/lu/gpu_block.h"
#include "opencl/lu/solving.h"

enum { LEAF, BLOCK, DEPTH };

static int64_t order_of(const pm_problem *problem) { return problem->side == PORTMATH_LEFT ? problem->m : problem->n; }

/* Many right-hand sides run better with one to a work-item, if the triangle is small or they fill the device. For
 * complex types that variant has smaller leaves, and would take twice the passes. */
static bool suits(const pm_device *device, const pm_problem *problem)
{
    const int64_t columns = pm_trsm_columns(problem);
    const bool fills =
        !pm_type_is_complex(problem->type) && columns >= 32 && columns * problem->batch >= 256 * device->compute_units;
    return pm_block_suits(device) && (order_of(problem) > 32 ? !fills : columns < 16);
}

static void defaults(const pm_device *device, const pm_problem *problem, int64_t *values)
{
    const int64_t columns = pm_trsm_columns(problem), fill = columns * problem->batch / device->compute_units;
    values[BLOCK] = columns <= 2 || fill <= 2                                          ? 1
                    : pm_type_size(problem->type) == 16 || pm_min(columns, fill) <= 16 ? 4
                                                                                       : 8;
    /* With few right-hand sides, launches cost most, so leaves are large. With many, idle work-items cost most. */
    values[LEAF] = pm_min(values[BLOCK] == 1 ? 256 : 128, device->max_group);
    values[DEPTH] = values[BLOCK] == 1 ? 8 : 4;
}

static const char *check(const pm_device *device, const pm_problem *problem, const int64_t *values)
{
    if ((values[BLOCK] + 3 * values[DEPTH]) * pm_type_size(problem->type) > 640)
        return "the block needs more than 160 registers";
    return pm_group_fault(device, values[LEAF], pm_substitution_bytes(problem->type, values[BLOCK], values[DEPTH]));
}

static void launch(pm_job *job, const pm_solving_arguments *s, const int64_t *values)
{
    const int64_t group = pm_min(values[LEAF], pm_block_group(job->device, s->t.rows));
    pm_kernel_spec spec = pm_block_spec(job->device, "trsm/gpu_rows", s->t.type, group, values[BLOCK], values[DEPTH]);
    const int64_t column = group * pm_type_size(s->t.type);
    int64_t bytes = pm_substitution_bytes(s->t.type, values[BLOCK], values[DEPTH]);
    pm_define(&spec, "STAGED_T",
              pm_stage(job->device, pm_has_runs_in_rows(&s->t), column * (values[DEPTH] + 1), &bytes));
    pm_define(
        &spec, "STAGED_B",
        pm_stage(job->device, pm_has_runs_in_rows(&s->b) && values[BLOCK] > 1, column * (values[BLOCK] + 1), &bytes));
    pm_launch_solving(job, pm_job_kernel(job, &spec), pm_ceil_div(s->b.cols, values[BLOCK]) * s->b.batch, s);
}

static void record(pm_job *job, const void *call, const int64_t *values)
{
    pm_solve_by_halves(job, call, values[LEAF], launch, values);
}

const pm_variant pm_trsm_gpu_rows = {
    .name = "gpu.rows",
    .family = PM_FAMILY_GPU,
    .parameters = {PM_PARAMETER(LEAF, 32, 64, 128, 256, 512), PM_PARAMETER(BLOCK, 1, 2, 4, 8, 16),
                   PM_PARAMETER(DEPTH, 2, 4, 8, 16)},
    .suits = suits,
    .defaults = defaults,
    .check = check,
    .record = record,
};
