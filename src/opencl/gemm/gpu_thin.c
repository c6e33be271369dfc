/* gpu.thin: products with up to four rows or columns, which run at the speed of memory. */
#include "opencl/engine/intrinsics.h"
#include "opencl/gemm/product.h"

enum { GROUP, LANES, FILL, ROWS };

/* Limits that keep a work-item's sums in registers. */
enum { MOST_ITEM_ROWS = 8, MOST_SUM_BYTES = 64 };

static int64_t local_bytes(const pm_problem *problem, int64_t group)
{
    return pm_min(problem->m, problem->n) * group * pm_computed_size(problem->type);
}

/* Also suits small products, which would leave a tile mostly empty, if k is long enough to repay the reduction. */
static bool suits(const pm_device *device, const pm_problem *problem)
{
    const int64_t columns = pm_min(problem->m, problem->n), rows = pm_max(problem->m, problem->n);
    return pm_thin_suits(device, problem) ||
           (!pm_thin_fault(problem) && pm_max(rows, problem->k / 2) > 16 && problem->k >= 8 * columns);
}

static void defaults(const pm_device *device, const pm_problem *problem, int64_t *values)
{
    values[GROUP] = pm_min(pm_min(256, device->max_group), device->local_bytes / local_bytes(problem, 1));
    const int64_t width = pm_lane_width(device, values[GROUP]);
    values[LANES] = width >= 16 ? width : device->warp;
    values[FILL] = 8;
    /* With more ROWS the thin factor is read less often, but filling the device takes more slices of k, whose partial
     * sums go through memory. This balances the two costs. */
    const int64_t length = pm_max(problem->m, problem->n);
    const double each =
        (double)length * (double)problem->k * (double)problem->batch / (double)(device->compute_units * values[FILL]);
    values[ROWS] = 256;
    while (values[ROWS] > 1 && (values[ROWS] > length || (double)(2 * values[ROWS] * values[ROWS]) > each))
        values[ROWS] /= 2;
}

static const char *check(const pm_device *device, const pm_problem *problem, const int64_t *values)
{
    const char *const fault = pm_thin_fault(problem);
    return fault ? fault : pm_group_fault(device, values[GROUP], local_bytes(problem, values[GROUP]));
}

static bool along_k(const pm_gemm *gemm) { return gemm->a.col_stride == 1; }
static int64_t lanes_of(const int64_t *values) { return pm_min(values[LANES], values[GROUP]); }

static int64_t teams_of(const pm_gemm *gemm, const int64_t *values)
{
    return along_k(gemm) ? values[GROUP] / lanes_of(values) : lanes_of(values);
}

/* A work-item's rows: as many as bring the work-group to ROWS, if registers and local memory allow. */
static int64_t item_rows(const pm_device *device, const pm_gemm *gemm, const int64_t *values)
{
    const int64_t bytes = pm_min(MOST_SUM_BYTES, device->local_bytes / values[GROUP]);
    const int64_t most = pm_min(MOST_ITEM_ROWS, bytes / gemm->c.cols / pm_computed_size(gemm->a.type));
    return pm_floor_pow2(pm_min(values[ROWS] / teams_of(gemm, values), most));
}

static int64_t groups_of(const pm_device *device, const pm_gemm *gemm, const int64_t *values)
{
    return pm_ceil_div(gemm->c.rows, teams_of(gemm, values) * item_rows(device, gemm, values)) * gemm->c.batch;
}

static void launch(pm_job *job, const pm_product *product, const int64_t *values)
{
    const pm_gemm *const g = &product->gemm;
    const pm_device *const device = job->device;
    const int64_t lanes = lanes_of(values), rows = item_rows(device, g, values);
    const int64_t staged_bytes = g->c.cols * values[GROUP] * pm_computed_size(g->a.type);
    pm_kernel_spec spec = pm_kernel_spec_for(device, "gemm/gpu_thin", g->a.type, values[GROUP]);
    pm_define(&spec, "COLUMNS", g->c.cols);
    pm_define(&spec, "A_ALONG_K", along_k(g));
    pm_define(&spec, "ABREAST", lanes);
    pm_define(&spec, "ITEM_ROWS", rows);
    pm_define(&spec, "STAGED", pm_stages_in_local(device));
    if (along_k(g) && lanes <= pm_lane_width(device, values[GROUP]) && rows * g->c.cols <= lanes &&
        pm_lane_bytes(device, values[GROUP]) + staged_bytes <= device->local_bytes)
        pm_define_lanes(job, &spec);
    pm_product_launch(job, &spec, groups_of(device, g, values), product);
}

static void record(pm_job *job, const void *call, const int64_t *values)
{
    const pm_gemm thin = pm_thin_form(call);
    const int64_t groups = groups_of(job->device, &thin, values);
    pm_product_record(job, &thin, pm_product_slices(job->device, &thin, groups, values[FILL]), launch, values);
}

const pm_variant pm_gemm_gpu_thin = {
    .name = "gpu.thin",
    .family = PM_FAMILY_GPU,
    .parameters =
        {
            PM_PARAMETER(GROUP, 16, 32, 64, 128, 256, 512),
            PM_PARAMETER(LANES, 8, 16, 32, 64),
            PM_PARAMETER(FILL, 0, 1, 2, 4, 8, 16, 32),
            PM_PARAMETER(ROWS, 1, 16, 32, 64, 128, 256),
        },
    .suits = suits,
    .defaults = defaults,
    .check = check,
    .record = record,
};
