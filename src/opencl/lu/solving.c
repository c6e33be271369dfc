#include "opencl/lu/solving.h"

#include "opencl/engine/choose.h"
#include "opencl/gemm/gemm.h"
#include "opencl/level3/level3.h"

enum { CPU_SWAP_RUN = 256 };

PM_DECLARE_LAUNCH(swapping, SWAPPING_ARGUMENTS)

static void launch_swaps(pm_job *job, const pm_swaps *swaps)
{
    const bool permute = pm_job_family(job) == PM_FAMILY_GPU && job->device->max_group >= 16;
    pm_kernel *const kernel = pm_job_helper(job, permute ? "lu/gpu_swap" : "lu/basic_swap", swaps->b.type);
    if (!kernel)
        return;
    const int64_t cols = pm_min(swaps->b.cols, PM_COLUMNS_PER_LAUNCH), group = kernel->spec.group;
    const int64_t matrices = pm_tasks_per_launch(job->device, swaps->b.batch, 0, cols * group);
    const int64_t run = pm_device_is_cpu(job->device) && pm_has_runs_in_rows(&swaps->b) ? CPU_SWAP_RUN : 1;
    for (int64_t first = 0; first < swaps->b.batch; first += matrices)
        for (int64_t col = 0; col < swaps->b.cols; col += cols) {
            const pm_view b = pm_view_columns(pm_view_matrices(swaps->b, first, matrices), col, cols);
            const int64_t groups = permute ? pm_ceil_div(b.cols, GPU_SWAP_COLUMNS) * b.batch
                                           : pm_ceil_div(pm_ceil_div(b.cols, run) * b.batch, group);
            pm_launch_swapping(job, kernel, groups,
                               &(pm_swapping_arguments){.b = b,
                                                        .pivots = pm_view_matrices(swaps->pivots, first, matrices),
                                                        .rows = b.rows,
                                                        .cols = b.cols,
                                                        .batch = b.batch,
                                                        .first = swaps->steps.first,
                                                        .end = swaps->steps.end,

                                                        .run = run,
                                                        .backward = swaps->backward});
        }
}

enum { CPU_COPY_ELEMENTS = 4096 };

PM_DECLARE_LAUNCH(lu_copy, LU_COPY_ARGUMENTS)

/* A NULL source writes the identity. */
void pm_copy_regular_record(pm_job *job, const pm_view *source, const pm_view *target, const pm_view *info)
{
    pm_kernel *const kernel = pm_job_helper(job, "lu/copy", target->type);
    const int64_t step =
        kernel ? pm_tasks_per_launch(job->device, target->batch, 0, target->cols * kernel->spec.group) : 0;
    const int64_t run = kernel && kernel->spec.group == 1 ? pm_ceil_div(CPU_COPY_ELEMENTS, target->rows) : 1;
    for (int64_t first = 0; kernel && first < target->batch; first += step) {
        const pm_lu_copy_arguments part = {.target = pm_view_matrices(*target, first, step),
                                           .source = source ? pm_view_matrices(*source, first, step) : (pm_view){0},
                                           .info = info ? pm_view_matrices(*info, first, step) : (pm_view){0},
                                           .rows = target->rows,
                                           .cols = target->cols,
                                           .batch = pm_min(step, target->batch - first),
                                           .run = run,
                                           .identity = !source};
        pm_launch_lu_copy(job, kernel, pm_ceil_div(part.cols * part.batch, run), &part);
    }
}

void pm_solve_where_regular(pm_job *job, const pm_view *b, const pm_view *info, pm_staged_solver *solve,
                            const void *call)
{
    const int64_t room = pm_workspace_limit(job->device) / (b->rows * pm_type_size(b->type));
    const int64_t cols = pm_clamp(room, 1, pm_min(b->cols, PM_COLUMNS_PER_LAUNCH)), matrices = pm_max(1, room / cols);
    for (int64_t first = 0; first < b->batch; first += matrices)
        for (int64_t col = 0; col < b->cols; col += cols) {
            const pm_view part = pm_view_columns(pm_view_matrices(*b, first, matrices), col, cols),
                          own_info = pm_view_matrices(*info, first, matrices);
            pm_view staged = pm_view_dense(NULL, b->type, part.rows, part.cols, part.batch);
            staged.memory =
                pm_job_workspace(job, PM_SLOT_STAGING, staged.batch_stride * staged.batch * pm_type_size(b->type));
            pm_copy_regular_record(job, &part, &staged, NULL);
            solve(job, call, first, &staged);
            pm_copy_regular_record(job, &staged, &part, &own_info);
        }
}

void pm_identity_record(pm_job *job, const pm_lu *lu)
{
    const pm_view by_columns = lu->b.row_stride == 1 ? lu->b : pm_view_transposed(lu->b);
    if (lu->b_is_identity)
        pm_copy_regular_record(job, NULL, &by_columns, NULL);
}

pm_solving_arguments pm_substitution_of_lu(const pm_lu *lu)
{
    const bool transposed = lu->op != PORTMATH_NO_TRANS;
    return (pm_solving_arguments){.t = pm_view_apply(lu->a, lu->op),
                                  .pivots = lu->pivots,
                                  .b = lu->b,
                                  .below = transposed ? lu->upper : lu->lower,
                                  .above = transposed ? lu->lower : lu->upper,
                                  .lower = transposed ? STORED_DIAGONAL : UNIT_DIAGONAL,
                                  .upper = transposed ? UNIT_DIAGONAL : STORED_DIAGONAL,
                                  .transposed = transposed};
}

pm_solving_arguments pm_substitution_of_trsm(const pm_trsm *trsm)
{
    const int kind = trsm->unit ? UNIT_DIAGONAL : STORED_DIAGONAL;
    return (pm_solving_arguments){.t = trsm->a,
                                  .b = trsm->b,
                                  .below = trsm->a.rows - 1,
                                  .above = trsm->a.rows - 1,
                                  .lower = trsm->upper ? SKIPPED : kind,
                                  .upper = trsm->upper ? kind : SKIPPED};
}

void pm_substitute(pm_job *job, const pm_solving_arguments *s, int64_t items_each, pm_solving_launcher *launch,
                   const int64_t *values)
{
    /* Substitution is bound by memory, so an element read counts for many operations. */
    const double cost = 32 * (double)s->t.rows * (double)(s->below + s->above + 1);
    const int64_t room = pm_tasks_per_launch(job->device, s->b.cols * s->b.batch, cost, items_each);
    const int64_t cols = pm_min(s->b.cols, room), matrices = room / cols;
    for (int64_t first = 0; first < s->b.batch; first += matrices)
        for (int64_t col = 0; col < s->b.cols; col += cols) {
            pm_solving_arguments part = *s;
            part.t = pm_view_matrices(s->t, first, matrices);
            part.b = pm_view_columns(pm_view_matrices(s->b, first, matrices), col, cols);
            if (s->pivots.memory)
                part.pivots = pm_view_matrices(s->pivots, first, matrices);
            part.n = part.t.rows;
            part.first_col = col;
            part.cols = part.b.cols;
            part.batch = part.b.batch;
            part.conjugate = part.t.conjugate;
            launch(job, &part, values);
        }
}

void pm_trsm_record(pm_job *job, const pm_trsm *trsm)
{
    const pm_problem problem = pm_problem_of_trsm(trsm);
    pm_job_choose(job, &problem, trsm);
}

static portmath_status record_gemm(void *job, const pm_gemm *gemm)
{
    pm_gemm_record(job, gemm);
    return ((pm_job *)job)->status;
}

static portmath_status record_trsm(void *job, const pm_trsm *trsm)
{
    pm_trsm_record(job, trsm);
    return ((pm_job *)job)->status;
}

static portmath_status record_swaps(void *job, const pm_swaps *swaps)
{
    launch_swaps(job, swaps);
    return ((pm_job *)job)->status;
}

static portmath_status record_level3(void *job, const pm_level3 *call)
{
    pm_level3 arguments = *call;
    pm_cl_level3(job, &(pm_call){pm_problem_of_level3(call), &arguments, false});
    return ((pm_job *)job)->status;
}

pm_routines pm_job_routines(pm_job *job)
{
    return (pm_routines){job, record_gemm, record_trsm, record_swaps, record_level3};
}

typedef struct {
    int64_t rows;
    pm_solving_launcher *launch;
    const int64_t *values;
} leaves;

static int64_t cut(const pm_steps *steps, pm_span rows)
{
    return pm_cut_in_half(rows, ((const leaves *)steps->state)->rows);
}

static portmath_status solve_leaf(const pm_steps *steps, pm_span rows)
{
    pm_job *const job = steps->routines.context;
    const leaves *const l = steps->state;
    const pm_trsm leaf = pm_trsm_block(steps->call, rows);
    const pm_solving_arguments s = pm_substitution_of_trsm(&leaf);
    pm_substitute(job, &s, 512, l->launch, l->values);
    return job->status;
}

void pm_solve_by_halves(pm_job *job, const pm_trsm *trsm, int64_t leaf, pm_solving_launcher *launch,
                        const int64_t *values)
{
    pm_steps steps = {pm_job_routines(job), .state = &(leaves){leaf, launch, values}, .cut = cut, .block = solve_leaf};
    pm_by_halves(pm_trsm_steps(&steps, trsm), trsm->a.rows);
}

/* Staging gains nothing on a CPU, which does it only to test the kernels. */
bool pm_stage(const pm_device *device, bool wanted, int64_t tile_bytes, int64_t *local_bytes)
{
    const bool staged = wanted && pm_stages_in_local(device) && *local_bytes + tile_bytes <= device->local_bytes;
    *local_bytes += staged ? tile_bytes : 0;
    return staged;
}

bool pm_getrs_wants_columns(const pm_device *device, const pm_problem *problem)
{
    (void)device;
    const int64_t band = problem->lower + problem->upper + 1;
    return problem->k <= 2 || problem->n * problem->k <= 64 || 8 * band <= problem->n;
}
