/* gpu.tiled: work-group, warp and register tiles, through local memory. */
#include "opencl/engine/intrinsics.h"
#include "opencl/gemm/gpu_packs.h"
#include "opencl/gemm/waves.h"

enum { TILE_M, TILE_N, TILE_K, ITEM_M, ITEM_N, LANES_M, BUFFERS, FILL };

static int64_t items_down(const int64_t *values) { return values[TILE_M] / values[ITEM_M]; }
static int64_t items_across(const int64_t *values) { return values[TILE_N] / values[ITEM_N]; }
static int64_t group_of(const int64_t *values) { return items_down(values) * items_across(values); }

static int64_t local_bytes(portmath_type type, const int64_t *values)
{
    return values[BUFFERS] * values[TILE_K] * (values[TILE_M] + values[TILE_N] + 8) * pm_computed_size(type);
}

static pm_tiling tiling_of(const int64_t *values)
{
    return (pm_tiling){values[TILE_M], values[TILE_N], values[FILL], .speed = 1, .loads = 16};
}

static bool suits(const pm_device *device, const pm_problem *problem)
{
    return pm_stages_in_local(device) && pm_max(problem->m, problem->n) > 16;
}

static void defaults(const pm_device *device, const pm_problem *problem, int64_t *values)
{
    /* Only a device with large groups and ample local memory can be trusted to give 64 registers to the sums. */
    const int64_t size = pm_computed_size(problem->type), pack = pm_pack_elements(problem->type);
    const int64_t m = pm_kernel_m(problem), n = pm_kernel_n(problem);
    const bool roomy =
        device->max_group >= 256 && device->local_bytes >= 32 * PM_KIB && device->kind == PORTMATH_DEVICE_DISCRETE_GPU;
    values[ITEM_M] = size == 16 ? (roomy ? 4 : 2) : (roomy ? 8 : 4);
    values[ITEM_N] = size == 4 ? values[ITEM_M] : (roomy ? 4 : 2);
    values[TILE_M] = pm_clamp(pm_ceil_pow2(m), 16, 16 * values[ITEM_M]);
    values[TILE_N] = pm_clamp(pm_ceil_pow2(n), 16, 16 * values[ITEM_N]);
    values[TILE_K] = size == 16 && device->instructions == PM_INTEL_SUB_GROUPS ? 4 : 8; /* 8 spills on Intel */
    values[LANES_M] = 8;
    values[BUFFERS] = 2;
    values[FILL] = 0;
    const pm_tiling best = pm_best_tiling(device, problem, tiling_of(values));
    values[TILE_M] = best.m;
    values[TILE_N] = best.n;
    values[FILL] = best.fill;
    while (2 * group_of(values) <= pm_min(128, device->max_group))
        if (!pm_halve_larger(&values[ITEM_M], pm_max(pack, 2)))
            break;
    if (local_bytes(problem->type, values) > device->local_bytes)
        values[BUFFERS] = 1;
    while (pm_group_fault(device, group_of(values), local_bytes(problem->type, values)))
        if (!pm_halve_larger(&values[TILE_M], 16))
            break;
}

static const char *check(const pm_device *device, const pm_problem *problem, const int64_t *values)
{
    const char *const fault = pm_item_fault(problem->type, values[ITEM_M], values[ITEM_N]);
    if (fault)
        return fault;
    if ((values[TILE_M] + values[TILE_N]) * values[TILE_K] > 16 * pm_pack_elements(problem->type) * group_of(values))
        return "each work-item would hold more than 16 packs in flight";
    return pm_group_fault(device, group_of(values), local_bytes(problem->type, values));
}

static void launch(pm_job *job, const pm_product *product, const int64_t *values)
{
    const pm_view *const c = &product->gemm.c;
    const int64_t warp = job->device->warp;
    const int64_t lanes_m = pm_min(items_down(values), pm_max(values[LANES_M], warp / items_across(values)));
    pm_kernel_spec spec =
        pm_packs_spec(job->device, "gemm/gpu_tiled", &product->gemm, group_of(values), values[ITEM_M], values[ITEM_N]);
    pm_define(&spec, "TILE_M", values[TILE_M]);
    pm_define(&spec, "TILE_N", values[TILE_N]);
    pm_define(&spec, "TILE_K", values[TILE_K]);
    pm_define(&spec, "LANES_M", lanes_m);
    pm_define(&spec, "LANES_N", pm_clamp(warp / lanes_m, 1, items_across(values)));
    pm_define(&spec, "BUFFERS", values[BUFFERS]);
    /* The registers hold the sums, and a row and a column of operands. */
    if ((values[ITEM_M] + 1) * (values[ITEM_N] + 1) * pm_computed_size(product->gemm.a.type) >= 240)
        pm_ask_for_many_registers(&spec, job->device);
    pm_product_launch(job, &spec, pm_count_tiles(c, values[TILE_M], values[TILE_N]), product);
}

static void record(pm_job *job, const void *call, const int64_t *values)
{
    const pm_tiling tiling = tiling_of(values);
    pm_record_waves(job, call, &tiling, launch, values);
}

const pm_variant pm_gemm_gpu_tiled = {
    .name = "gpu.tiled",
    .family = PM_FAMILY_GPU,
    .parameters =
        {
            PM_PARAMETER(TILE_M, 16, 32, 64, 128, 256),
            PM_PARAMETER(TILE_N, 16, 32, 64, 128, 256),
            PM_PARAMETER(TILE_K, 4, 8, 16, 32),
            PM_PARAMETER(ITEM_M, 2, 4, 8, 16),
            PM_PARAMETER(ITEM_N, 2, 4, 8, 16),
            PM_PARAMETER(LANES_M, 2, 4, 8, 16),
            PM_PARAMETER(BUFFERS, 1, 2),
            PM_PARAMETER(FILL, 0, 1, 2, 4, 8, 16),
        },
    .suits = suits,
    .defaults = defaults,
    .check = check,
    .record = record,
};
