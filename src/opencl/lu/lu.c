/* The back end's LU entry points, and the calls that are made of others. */
#include "opencl/lu/lu.h"

#include "model/operations/bandwidths.h"
#include "opencl/engine/choose.h"
#include "opencl/engine/stream.h"
#include "opencl/gemm/gemm.h"
#include "opencl/getrf/factoring.h"
#include "opencl/lu/solving.h"

const pm_variant *const pm_getrf_variants[] = {
    &pm_getrf_cpu_lanes,     &pm_getrf_cpu_cached,    &pm_getrf_cpu_lookahead, &pm_getrf_cpu_recursive,
    &pm_getrf_gpu_registers, &pm_getrf_gpu_right,     &pm_getrf_gpu_rows,      &pm_getrf_gpu_lookahead,
    &pm_getrf_gpu_group,     &pm_getrf_gpu_recursive, &pm_getrf_basic,         NULL};
const pm_variant *const pm_getrs_variants[] = {&pm_getrs_cpu_lanes,   &pm_getrs_cpu_columns,   &pm_getrs_cpu_blocked,
                                               &pm_getrs_gpu_items,   &pm_getrs_gpu_columns,   &pm_getrs_gpu_blocked,
                                               &pm_getrs_basic_items, &pm_getrs_basic_blocked, NULL};
const pm_variant *const pm_trsm_variants[] = {&pm_trsm_cpu_columns,   &pm_trsm_cpu_recursive, &pm_trsm_gpu_rows,
                                              &pm_trsm_gpu_recursive, &pm_trsm_basic,         NULL};

static void record(pm_job *job, pm_operation operation, const pm_lu *lu)
{
    const pm_problem problem = pm_problem_of_lu(operation, lu);
    pm_job_choose(job, &problem, lu);
}

void pm_cl_trsm(pm_job *job, const pm_call *call)
{
    const pm_trsm *const trsm = call->arguments;
    pm_scale_record(job, trsm->alpha, &trsm->b);
    if (!pm_scalar_is_zero(trsm->alpha))
        pm_trsm_record(job, trsm);
}

void pm_cl_getrf(pm_job *job, const pm_call *call)
{
    const pm_lu *const lu = call->arguments;
    if (pm_view_is_empty(&lu->a))
        pm_clear_info_record(job, lu);
    else
        record(job, PM_GETRF, lu);
}

static void solve_staged(pm_job *job, const void *call, int64_t first, const pm_view *b)
{
    pm_lu part = pm_lu_matrices(call, first, b->batch);
    part.b = *b;
    record(job, PM_GETRS, &part);
}

void pm_cl_gesv(pm_job *job, const pm_call *call)
{
    const pm_lu *const lu = call->arguments;
    record(job, PM_GETRF, lu);
    pm_solve_where_regular(job, &lu->b, &lu->info, solve_staged, lu);
}

/* Solving X A = I rather than A X = I makes the left residual small, which is the one that LAPACK's getri promises. */
void pm_cl_getri(pm_job *job, const pm_call *call)
{
    const pm_lu *const lu = call->arguments;
    pm_lu transposed = *lu;
    transposed.op = PORTMATH_TRANS;
    transposed.b = pm_view_transposed(lu->b);
    transposed.b_is_identity = true;
    record(job, PM_GETRS, &transposed);
}

PM_DECLARE_LAUNCH(lu_bandwidths, LU_BANDWIDTHS_ARGUMENTS)

static void measure_bandwidths(pm_job *job, const void *data)
{
    const pm_lu_bandwidths_arguments *const whole = data;
    const pm_view *const a = &whole->a;
    pm_kernel *const kernel = pm_job_helper(job, "lu/bandwidths", a->type);
    const int64_t step = kernel ? pm_tasks_per_launch(job->device, a->batch, 0, a->cols * kernel->spec.group) : 0;
    for (int64_t first = 0; kernel && first < a->batch; first += step) {
        const pm_view part = pm_view_matrices(*a, first, step);
        pm_launch_lu_bandwidths(
            job, kernel, part.cols * part.batch,
            &(pm_lu_bandwidths_arguments){.a = part, .widths = whole->widths, .rows = part.rows, .cols = part.cols});
    }
}

portmath_status pm_cl_bandwidths(pm_stream *stream, const pm_call *call)
{
    pm_bandwidths *const found = call->arguments;
    const pm_view *const a = &found->a;
    /* This has its own buffer, since another thread could reuse the workspace between the launch and the read. */
    cl_int widths[2] = {0};
    pm_memory memory;
    PM_TRY(pm_memory_allocate(stream->queue.runtime, PM_MEMORY_COPIED, sizeof widths, widths, &memory));
    const bool transposed = a->row_stride != 1;
    const pm_view by_columns = transposed ? pm_view_transposed(*a) : *a;
    portmath_status status = pm_job_run(&stream->job, (const pm_view *[]){&by_columns, NULL}, measure_bandwidths,
                                        &(pm_lu_bandwidths_arguments){.a = by_columns, .widths = &memory});
    if (status == PORTMATH_OK)
        status = pm_stream_read(stream, &memory, 0, sizeof widths, widths);
    pm_memory_release(&memory);
    found->lower = widths[transposed];
    found->upper = widths[!transposed];
    return status;
}
