/* cpu.thin: products with up to four rows or columns, which run at the speed of memory. */
#include "opencl/gemm/cpu_tile.h"
#include "opencl/gemm/product.h"

enum { VECTOR_BYTES, STREAMS, SPAN_KIB };

static void defaults(const pm_device *device, const pm_problem *problem, int64_t *values)
{
    const int64_t sums = pm_min(problem->m, problem->n) * pm_type_parts(problem->type);
    values[VECTOR_BYTES] = device->vector_bytes;
    values[STREAMS] = device->vector_bytes / 4 / sums;
    values[SPAN_KIB] = 2 * device->l1_bytes / PM_KIB;
}

static const char *check(const pm_device *device, const pm_problem *problem, const int64_t *values)
{
    (void)device, (void)values;
    return pm_thin_fault(problem);
}

static bool uses_dots(const pm_gemm *gemm) { return gemm->a.col_stride == 1; }

/* How many work-items the rows can use. Each needs enough rows to repay copying B, or for long contiguous reads. */
static int64_t row_parts(const pm_gemm *gemm)
{
    return pm_max(1, uses_dots(gemm) ? gemm->c.rows / 64 : gemm->c.rows * pm_type_size(gemm->a.type) / 4096);
}

PM_DECLARE_LAUNCH(gemm_cpu_thin, GEMM_CPU_THIN_ARGUMENTS)

static void launch(pm_job *job, const pm_product *product, const int64_t *values)
{
    const pm_gemm *const g = &product->gemm;
    const int64_t parts = pm_min(row_parts(g), pm_ceil_div(job->device->compute_units, g->c.batch));
    pm_kernel_spec spec = pm_vector_spec(job->device, "gemm/cpu_thin", g->a.type, values[VECTOR_BYTES]);
    pm_define(&spec, "COLUMNS", g->c.cols);
    pm_define(&spec, "STREAMS", values[STREAMS]);
    pm_define(&spec, "DOTS", uses_dots(g));
    pm_define(&spec, "SPAN", values[SPAN_KIB] * PM_KIB / values[VECTOR_BYTES] / g->c.cols);
    pm_launch_gemm_cpu_thin(job, pm_product_kernel(job, &spec, product), g->c.batch * parts,
                            &(pm_gemm_cpu_thin_arguments){.product = pm_arguments_of(product), .parts = parts});
}

static void record(pm_job *job, const void *call, const int64_t *values)
{
    const pm_gemm thin = pm_thin_form(call);
    const bool repays_second_launch = thin.a.rows * thin.a.cols >= 131072;
    pm_product_record_blocks(
        job, &thin,
        repays_second_launch ? pm_product_slices(job->device, &thin, row_parts(&thin) * thin.c.batch, 1) : 1, launch,
        values);
}

const pm_variant pm_gemm_cpu_thin = {
    .name = "cpu.thin",
    .family = PM_FAMILY_CPU,
    .parameters =
        {
            PM_PARAMETER(VECTOR_BYTES, 16, 32, 64),
            PM_PARAMETER(STREAMS, 1, 2, 4, 8),
            PM_PARAMETER(SPAN_KIB, 8, 16, 32, 64),
        },
    .suits = pm_thin_suits,
    .defaults = defaults,
    .check = check,
    .record = record,
};
