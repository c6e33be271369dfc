/* cpu.columns, of getrs and of trsm: one right-hand side at a time. */
#include "opencl/gemm/cpu_tile.h"
#include "opencl/lu/solving.h"

enum { VECTOR_BYTES, LINES };

#define SOLVE_PARAMETERS PM_PARAMETER(VECTOR_BYTES, 16, 32, 64), PM_PARAMETER(LINES, 2, 4, 8)

static bool trsm_suits(const pm_device *device, const pm_problem *problem)
{
    (void)device;
    return problem->n <= 2;
}

static void defaults(const pm_device *device, const pm_problem *problem, int64_t *values)
{
    values[VECTOR_BYTES] = device->vector_bytes;
    values[LINES] = pm_problem_is_trivial(problem) ? 2 : 4;
}

PM_DECLARE_LAUNCH(lu_cpu_columns, LU_CPU_COLUMNS_ARGUMENTS)

static void launch(pm_job *job, const pm_solving_arguments *s, const int64_t *values)
{
    const int64_t scratch = s->b.row_stride == 1 ? 1 : s->b.rows * pm_type_size(s->b.type);
    const int64_t workers = pm_workers(job->device, s->b.cols * s->b.batch, scratch);
    /* A small matrix is solved before a prefetch within it could arrive, so the next matrix is prefetched. */
    const bool looks_ahead = !s->t.batch_offsets && s->t.batch_stride > 0 &&
                             s->t.batch_stride * pm_type_size(s->t.type) <= job->device->l2_bytes / 4;
    pm_kernel_spec spec = pm_vector_spec(job->device, "lu/cpu_columns", s->t.type, values[VECTOR_BYTES]);
    pm_define_if_trivial(job, &spec);
    pm_define(&spec, "LINES", values[LINES]);
    const pm_memory *const memory = pm_job_workspace(job, PM_SLOT_SCRATCH, workers * scratch);
    pm_launch_lu_cpu_columns(
        job, pm_job_kernel(job, &spec), workers,
        &(pm_lu_cpu_columns_arguments){*s, .tickets = pm_job_tickets(job, workers), .tasks = s->b.cols * s->b.batch,
                                       .next = looks_ahead ? s->t.batch_stride : 0, .scratch = memory});
}

static void record_getrs(pm_job *job, const void *call, const int64_t *values)
{
    const pm_solving_arguments s = pm_substitution_of_lu(call);
    pm_identity_record(job, call);
    pm_substitute(job, &s, 1, launch, values);
}

static void record_trsm(pm_job *job, const void *call, const int64_t *values)
{
    const pm_solving_arguments s = pm_substitution_of_trsm(call);
    pm_substitute(job, &s, 1, launch, values);
}

const pm_variant pm_getrs_cpu_columns = {
    .name = "cpu.columns",
    .family = PM_FAMILY_CPU,
    .parameters = {SOLVE_PARAMETERS},
    .suits = pm_getrs_wants_columns,
    .defaults = defaults,
    .record = record_getrs,
};

const pm_variant pm_trsm_cpu_columns = {
    .name = "cpu.columns",
    .family = PM_FAMILY_CPU,
    .parameters = {SOLVE_PARAMETERS},
    .suits = trsm_suits,
    .defaults = defaults,
    .record = record_trsm,
};
