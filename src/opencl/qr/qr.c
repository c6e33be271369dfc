/* The back end's QR entry points, and the calls that are made of others. */
#include "opencl/qr/qr.h"

#include "opencl/engine/choose.h"
#include "opencl/gemm/gemm.h"
#include "opencl/geqrf/factoring.h"
#include "opencl/lu/solving.h"

const pm_variant *const pm_geqrf_variants[] = {&pm_geqrf_cpu_lanes,
                                               &pm_geqrf_cpu_gram,
                                               &pm_geqrf_cpu_tall,
                                               &pm_geqrf_cpu_cached,
                                               &pm_geqrf_cpu_lookahead,
                                               &pm_geqrf_cpu_blocked,
                                               &pm_geqrf_gpu_registers,
                                               &pm_geqrf_gpu_group,
                                               &pm_geqrf_gpu_tall,
                                               &pm_geqrf_gpu_lookahead,
                                               &pm_geqrf_gpu_blocked,
                                               &pm_geqrf_basic,
                                               NULL};

void pm_cl_ormqr(pm_job *job, const pm_call *call)
{
    const pm_reflection reflection = pm_reflection_of(call->arguments);
    pm_reflection_record(job, &reflection);
}

/* Q's first columns are Q times the identity's first columns, which the later reflectors leave unchanged. */
void pm_cl_orgqr(pm_job *job, const pm_call *call)
{
    const pm_qr *const qr = call->arguments;
    const int64_t count = pm_min(qr->tau.rows, qr->b.cols);
    pm_identity_record(job, &(pm_lu){.b = qr->b, .b_is_identity = true});
    pm_reflection_record(job, &(pm_reflection){pm_view_columns(qr->a, 0, count), pm_view_rows(qr->tau, 0, count), qr->b,
                                               .c_is_upper = true});
}

PM_DECLARE_LAUNCH(qr_rank, QR_RANK_ARGUMENTS)

static void record_info(pm_job *job, const pm_qr *qr)
{
    pm_kernel *const kernel = pm_job_helper(job, "qr/rank", qr->a.type);
    if (kernel)
        pm_launch_qr_rank(job, kernel, pm_ceil_div(qr->a.batch, kernel->spec.group),
                          &(pm_qr_rank_arguments){.info = qr->info,
                                                  .r = pm_view_is_empty(&qr->a) ? (pm_view){0} : qr->a,
                                                  .n = qr->tau.rows,
                                                  .batch = qr->a.batch});
}

static void solve(pm_job *job, const pm_qr *qr)
{
    const pm_gels_steps steps = pm_gels_steps_of(qr);
    if (steps.least_squares)
        pm_reflection_record(job, &steps.reflection);
    if (!pm_view_is_empty(&steps.solve.b))
        pm_trsm_record(job, &steps.solve);
    /* As in LAPACK, an empty A leaves zeros in all of B. */
    if ((!steps.least_squares || pm_view_is_empty(&qr->a)) && !pm_view_is_empty(&steps.rest))
        pm_scale_record(job, (portmath_scalar){0, 0}, &steps.rest);
    if (!steps.least_squares)
        pm_reflection_record(job, &steps.reflection);
}

void pm_cl_gels(pm_job *job, const pm_call *call)
{
    const pm_qr *const qr = call->arguments;
    const int64_t rank = pm_min(qr->a.rows, qr->a.cols), tau_bytes = rank * pm_type_size(qr->a.type);
    const int64_t step = pm_max(1, pm_workspace_limit(job->device) / pm_max(1, tau_bytes));
    for (int64_t first = 0; first < qr->a.batch; first += step) {
        pm_qr part = pm_qr_matrices(qr, first, step);
        part.tau = pm_view_dense(NULL, qr->a.type, rank, 1, part.a.batch);
        if (rank > 0) {
            part.tau.memory = pm_job_workspace(job, PM_SLOT_HELD, tau_bytes * part.a.batch);
            pm_geqrf_record(job, &(pm_qr){.a = pm_gels_factored(&part.a), .tau = part.tau});
        }
        record_info(job, &part);
        solve(job, &part);
    }
}
