/* gpu.direct: register tiles with no local memory, for GPUs that have none worth using and for tiny matrices. */
#include "model/operations/copy.h"
#include "opencl/engine/choose.h"
#include "opencl/gemm/gpu_packs.h"

enum { GROUP, ITEM_M, ITEM_N, LANES_M, FILL, IMAGES };

/* The bits of IMAGES. Such a factor is first copied to an image, which some GPUs cache better than a buffer. */
enum { A_IS_IMAGE = 1, B_IS_IMAGE = 2 };

static void defaults(const pm_device *device, const pm_problem *problem, int64_t *values)
{
    values[GROUP] = pm_min(64, device->max_group);
    values[ITEM_M] = pm_computed_size(problem->type) == 16 ? 2 : 4;
    values[ITEM_N] = pm_max(2, pm_pack_elements(problem->type));
    values[LANES_M] = 8;
    values[FILL] = 4;
    values[IMAGES] = 0;
}

static const char *check(const pm_device *device, const pm_problem *problem, const int64_t *values)
{
    const char *const fault = pm_item_fault(problem->type, values[ITEM_M], values[ITEM_N]);
    return fault ? fault : pm_group_fault(device, values[GROUP], 0);
}

static int64_t lanes_of(const pm_view *c, const int64_t *values)
{
    return pm_min(values[LANES_M], pm_ceil_div(c->rows, values[ITEM_M]));
}

static int64_t groups_of(const pm_view *c, const int64_t *values)
{
    const int64_t lanes = lanes_of(c, values);
    const int64_t items = lanes * pm_ceil_div(c->rows, lanes * values[ITEM_M]) * pm_ceil_div(c->cols, values[ITEM_N]);
    return pm_ceil_div(items * c->batch, values[GROUP]);
}

PM_DECLARE_LAUNCH(gemm_gpu_direct, GEMM_GPU_DIRECT_ARGUMENTS)

/* The requested IMAGES, or 0 if they do not fit the device's image. Each is padded to whole register tiles. */
static int64_t images_of(const pm_device *device, const pm_gemm *gemm, const int64_t *values)
{
    const int64_t lines = (values[IMAGES] & A_IS_IMAGE ? pm_round_up(gemm->a.rows, values[ITEM_M]) : 0) +
                          (values[IMAGES] & B_IS_IMAGE ? pm_round_up(gemm->b.cols, values[ITEM_N]) : 0);
    const int64_t elements = pm_size_mul(lines * gemm->a.cols, gemm->a.batch);
    return elements <= pm_image_limit(device) / pm_computed_size(gemm->a.type) ? values[IMAGES] : 0;
}

/* Copies A, or the transpose of B, to the image, starting at element *used. */
static pm_view copied_to_image(pm_job *job, pm_view factor, int64_t item, int64_t *used)
{
    pm_view copy =
        pm_view_dense(NULL, pm_type_computed(factor.type), pm_round_up(factor.rows, item), factor.cols, factor.batch);
    copy.rows = factor.rows;
    copy.offset = *used;
    *used += copy.batch_stride * copy.batch;
    copy.memory = pm_job_workspace(job, PM_SLOT_IMAGE, *used * pm_type_size(copy.type));
    const pm_copy call = {factor, copy};
    const pm_problem problem = pm_copy_descriptor.problem(&call);
    pm_job_choose(job, &problem, &call);
    return copy;
}

static void launch(pm_job *job, const pm_product *product, const int64_t *values)
{
    pm_product read = *product;
    pm_gemm *const gemm = &read.gemm;
    const int64_t images = images_of(job->device, gemm, values);
    int64_t used = 0;
    if (images & A_IS_IMAGE)
        gemm->a = copied_to_image(job, gemm->a, values[ITEM_M], &used);
    if (images & B_IS_IMAGE)
        gemm->b = pm_view_transposed(copied_to_image(job, pm_view_transposed(gemm->b), values[ITEM_N], &used));
    gemm->a.type = product->gemm.a.type;
    pm_kernel_spec spec =
        pm_packs_spec(job->device, "gemm/gpu_direct", gemm, values[GROUP], values[ITEM_M], values[ITEM_N]);
    pm_define(&spec, "A_IS_IMAGE", (images & A_IS_IMAGE) != 0);
    pm_define(&spec, "B_IS_IMAGE", (images & B_IS_IMAGE) != 0);
    /* In a small matrix most warps touch an edge, and would run both the inner loop and the edge loop. */
    pm_define(&spec, "INNER_LOOP", pm_min(gemm->c.rows, gemm->c.cols) > 32);
    pm_launch_gemm_gpu_direct(job, pm_product_kernel(job, &spec, product), groups_of(&gemm->c, values),
                              &(pm_gemm_gpu_direct_arguments){.product = pm_arguments_of(&read),
                                                              .image = images ? &job->workspace.image : NULL,
                                                              .lanes = lanes_of(&gemm->c, values)});
}

static void record(pm_job *job, const void *call, const int64_t *values)
{
    const pm_gemm *const gemm = call;
    pm_product_record(job, gemm, pm_product_slices(job->device, gemm, groups_of(&gemm->c, values), values[FILL]),
                      launch, values);
}

const pm_variant pm_gemm_gpu_direct = {
    .name = "gpu.direct",
    .family = PM_FAMILY_GPU,
    .parameters =
        {
            PM_PARAMETER(GROUP, 1, 4, 16, 32, 64, 128, 256),
            PM_PARAMETER(ITEM_M, 1, 2, 4, 8),
            PM_PARAMETER(ITEM_N, 1, 2, 4, 8),
            PM_PARAMETER(LANES_M, 1, 2, 4, 8, 16, 32),
            PM_PARAMETER(FILL, 0, 1, 2, 4, 8, 16, 32),
            PM_PARAMETER(IMAGES, 0, 1, 2, 3),
        },
    .defaults = defaults,
    .check = check,
    .record = record,
};
