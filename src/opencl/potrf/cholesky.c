#include "opencl/potrf/cholesky.h"

#include "opencl/engine/choose.h"
#include "opencl/gemm/gemm.h"
#include "opencl/potrf/factoring.h"

const pm_variant *const pm_potrf_variants[] = {
    &pm_potrf_cpu_lanes, &pm_potrf_cpu_cached,    &pm_potrf_cpu_lookahead, &pm_potrf_gpu_registers,
    &pm_potrf_gpu_rows,  &pm_potrf_gpu_recursive, &pm_potrf_basic,         NULL};

void pm_cl_potrf(pm_job *job, const pm_call *call)
{
    const pm_cholesky *const c = call->arguments;
    const pm_problem problem = pm_problem_of_cholesky(PM_POTRF, c);
    if (pm_view_is_empty(&c->a))
        pm_clear_info_record(job, &(pm_lu){.a = c->a, .info = c->info});
    else
        pm_job_choose(job, &problem, c);
}

static void solve_staged(pm_job *job, const void *call, int64_t first, const pm_view *b)
{
    const pm_cholesky part = {pm_view_matrices(((const pm_cholesky *)call)->a, first, b->batch), .b = *b};
    pm_potrs_by_triangles(pm_job_routines(job), &part);
}

void pm_cl_potrs(pm_job *job, const pm_call *call) { pm_potrs_by_triangles(pm_job_routines(job), call->arguments); }

void pm_cl_posv(pm_job *job, const pm_call *call)
{
    const pm_cholesky *const c = call->arguments;
    pm_cl_potrf(job, call);
    pm_solve_where_regular(job, &c->b, &c->info, solve_staged, c);
}

enum { INVERSE_ROWS = 128, CPU_SPREAD_RUN = 256 };

PM_DECLARE_LAUNCH(potrf_spread, POTRF_SPREAD_ARGUMENTS)

/* Replaces the lower triangular X by X^H X. Each block of rows depends only on X's rows from that block down. */
static void multiply_by_adjoint(pm_job *job, const pm_view *x, int64_t block)
{
    pm_kernel *const kernel = pm_job_helper(job, "potrf/spread", x->type);
    for (int64_t first = 0; kernel && first < x->rows; first += block) {
        const pm_view rest = pm_view_block(*x, first, 0, x->rows, first + block),
                      own = pm_view_columns(rest, first, block);
        pm_view rows = pm_view_dense(NULL, x->type, own.cols, rest.cols, x->batch);
        rows.memory = pm_job_workspace(job, PM_SLOT_STAGING, rows.batch_stride * rows.batch * pm_type_size(x->type));
        pm_gemm_record(job, &(pm_gemm){{1, 0}, {0, 0}, pm_view_adjoint(own), rest, rows});
        const int64_t run = kernel->spec.group == 1 ? CPU_SPREAD_RUN : 1;
        pm_launch_potrf_spread(job, kernel, pm_ceil_div(rows.cols * rows.batch, run),
                               &(pm_potrf_spread_arguments){*x, rows, first, rows.rows, rows.batch, run});
    }
}

/* If X is the inverse of L, the inverse of A is X^H X. */
void pm_cl_potri(pm_job *job, const pm_call *call)
{
    const pm_cholesky *const c = call->arguments;
    pm_identity_record(job, &(pm_lu){.b = c->b, .b_is_identity = true});
    pm_solve_for_identity(pm_job_routines(job), c->a, c->b);
    const int64_t n = c->a.rows, room = pm_workspace_limit(job->device) / (n * pm_type_size(c->a.type));
    const int64_t block = pm_clamp(room, 1, pm_min(n, INVERSE_ROWS)),
                  matrices = pm_max(1, pm_min(room / block, PM_COLUMNS_PER_LAUNCH / n));
    for (int64_t first = 0; first < c->b.batch; first += matrices) {
        const pm_view x = pm_view_matrices(c->b, first, matrices);
        multiply_by_adjoint(job, &x, block);
    }
}
