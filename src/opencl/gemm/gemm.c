#include "opencl/gemm/gemm.h"

#include "opencl/engine/choose.h"
#include "opencl/engine/stream.h"
#include "opencl/gemm/product.h"

const pm_variant *const pm_gemm_variants[] = {&pm_gemm_cpu_thin,   &pm_gemm_cpu_direct,  &pm_gemm_cpu_packed,
                                              &pm_gemm_gpu_thin,   &pm_gemm_gpu_matrix,  &pm_gemm_gpu_tiled,
                                              &pm_gemm_gpu_direct, &pm_gemm_basic_plain, NULL};

/* `preferred` may be NULL. */
static void record(pm_job *job, const pm_gemm *gemm, const pm_variant *preferred)
{
    if (gemm->a.cols == 0 || pm_scalar_is_zero(gemm->alpha)) {
        pm_scale_record(job, gemm->beta, &gemm->c);
        return;
    }
    const pm_problem problem = pm_problem_of_gemm(gemm);
    const pm_gemm by_columns = gemm->c.row_stride == 1 ? *gemm : pm_gemm_transposed(gemm);
    pm_job_choose_preferring(job, &problem, &by_columns, preferred);
}

void pm_gemm_record(pm_job *job, const pm_gemm *gemm) { record(job, gemm, NULL); }

/* Only the caller's own GEMMs may use TF32; those inside other operations keep full accuracy. */
void pm_cl_gemm(pm_job *job, const pm_call *call)
{
    record(job, call->arguments, call->allows_tf32 ? &pm_gemm_gpu_tf32 : NULL);
}
