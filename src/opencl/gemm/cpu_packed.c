/* cpu.packed: cache blocks, for large, skinny, long-k and rank-k products. */
#include "opencl/gemm/cpu_packed.h"

enum { VECTOR_BYTES, TILE_VECTORS, TILE_N, BLOCK_KIB, BLOCK_K, CHUNK_TILES };

/* The costs of packing a row of A and of rereading a column of B, relative to computing one element of C. */
enum { ROW_COST = 32, COLUMN_COST = 8 };

static void defaults(const pm_device *device, const pm_problem *problem, int64_t *values)
{
    pm_cpu_tile_defaults(device, problem, values);
    values[BLOCK_KIB] = device->l2_bytes / 2 / PM_KIB;
    /* A tile's columns of B take at most half of L1. A complex tile has half the rows, so BLOCK_K is halved too, and B
     * is read no more often. */
    values[BLOCK_K] = pm_min(512 / pm_type_parts(problem->type),
                             device->l1_bytes / 2 / (values[TILE_N] * pm_computed_size(problem->type)));
    values[CHUNK_TILES] = 8;
    /* With few columns, packing A is half the work, and it goes fastest in long runs down A's columns. */
    if (pm_kernel_n(problem) <= 64 && pm_problem_class(problem) == PM_CLASS_SKINNY)
        values[BLOCK_K] = 64;
}

static const char *check(const pm_device *device, const pm_problem *problem, const int64_t *values)
{
    (void)device;
    return pm_cpu_tile_fault(pm_cpu_tile_of(values), problem->type);
}

typedef struct {
    int64_t down, across;
    int64_t unit; /* a part's rows are a multiple of this */
} division;

/* Finds the fastest division of each C among the workers. */
static division divide(const pm_view *c, int64_t elements, int64_t columns, int64_t workers)
{
    const int64_t vectors = pm_ceil_div(c->rows, elements), tiles = pm_ceil_div(c->cols, columns);
    division best = {1, 1, elements};
    int64_t best_cost = INT64_MAX;
    for (int64_t down = 1; down <= pm_min(workers, vectors); down++)
        for (int64_t across = 1; across <= pm_min(workers / down, tiles); across++) {
            const int64_t rows = pm_ceil_div(vectors, down) * elements, cols = pm_ceil_div(tiles, across) * columns;
            const int64_t cost =
                pm_ceil_div(c->batch * down * across, workers) * (rows * cols + ROW_COST * rows + COLUMN_COST * cols);
            if (cost < best_cost) {
                best_cost = cost;
                best = (division){down, across, elements};
            }
        }
    return best;
}

/* A worker computes its part one block of rows at a time, so making each block a task balances the load for free. With
 * only a few blocks, whole tiles would divide too unevenly. */
static division in_blocks(division parts, int64_t rows, int64_t block_m, int64_t tile_m)
{
    const int64_t blocks = pm_ceil_div(pm_ceil_div(pm_ceil_div(rows, tile_m), parts.down) * tile_m, block_m);
    return blocks < 3 ? parts
                      : (division){pm_min(parts.down * blocks, pm_ceil_div(rows, tile_m)), parts.across, tile_m};
}

pm_packed_plan pm_packed_plan_of(const pm_device *device, const pm_product *product, const int64_t *values,
                                 const char *file, bool for_triangle)
{
    const pm_view *const c = &product->gemm.c;
    const portmath_type type = product->gemm.a.type;
    const pm_cpu_tile tile = pm_cpu_tile_of(values);
    const int64_t size = pm_computed_size(type), tile_m = pm_cpu_tile_rows(tile, type);
    const int64_t block_k =
        pm_max(for_triangle ? tile_m : 1,
               pm_min(values[BLOCK_K], pm_round_up(pm_min(product->slice_k, product->gemm.a.cols), 16)));
    const int64_t block_bytes =
        pm_min(values[BLOCK_KIB] * PM_KIB, pm_workspace_limit(device) / 2 / device->compute_units);
    const int64_t block_m = tile_m * pm_clamp(block_bytes / (block_k * size * tile_m), 1, pm_ceil_div(c->rows, tile_m));
    const int64_t spare = for_triangle ? tile_m * tile.columns : 0;
    const int64_t scratch = ((block_m + 2 * values[CHUNK_TILES] * tile.columns) * block_k + spare) * size;
    const int64_t workers = pm_workers(device, PM_MAX_EXTENT, scratch);
    const division parts = in_blocks(divide(c, tile_m / tile.vectors, tile.columns, workers), c->rows, block_m, tile_m);
    pm_packed_plan plan = {pm_cpu_tile_spec(device, file, type, tile),
                           workers,
                           scratch,
                           pm_arguments_of(product),
                           {.unit_m = parts.unit,
                            .parts_down = parts.down,
                            .parts_across = parts.across,
                            .block_m = block_m,
                            .block_k = block_k}};
    pm_define(&plan.spec, "CHUNK_TILES", values[CHUNK_TILES]);
    return plan;
}

int64_t pm_packed_reserve(pm_job *job, pm_packed_plan *plan)
{
    pm_blocks_arguments *const a = &plan->blocks;
    if (plan->scratch_bytes > job->device->max_buffer_bytes)
        pm_job_refuse(job, "a block of gemm/cpu_packed is larger than the largest buffer");
    a->tasks = plan->product.products * a->parts_down * a->parts_across;
    const int64_t groups = pm_min(plan->workers, a->tasks);
    a->scratch = pm_job_workspace(job, PM_SLOT_SCRATCH, plan->workers * plan->scratch_bytes);
    a->tickets = pm_job_tickets(job, groups);
    return groups;
}

PM_DECLARE_LAUNCH(gemm_cpu_packed, GEMM_CPU_PACKED_ARGUMENTS)

static void launch(pm_job *job, const pm_product *product, const int64_t *values)
{
    pm_packed_plan plan = pm_packed_plan_of(job->device, product, values, "gemm/cpu_packed", false);
    const int64_t groups = pm_packed_reserve(job, &plan);
    pm_launch_gemm_cpu_packed(job, pm_product_kernel(job, &plan.spec, product), groups,
                              &(pm_gemm_cpu_packed_arguments){plan.product, plan.blocks});
}

static void record(pm_job *job, const void *call, const int64_t *values)
{
    /* Where C is small, dividing it would have every worker read most of A or B; dividing k does not. */
    const pm_gemm *const gemm = call;
    const int64_t worthwhile_parts = pm_ceil_div(gemm->c.rows, 256) * pm_ceil_div(gemm->c.cols, 256) * gemm->c.batch;
    const bool long_k = gemm->a.cols >= 4 * pm_max(gemm->c.rows, gemm->c.cols);
    pm_product_record_blocks(job, gemm, long_k ? pm_product_slices(job->device, gemm, worthwhile_parts, 1) : 1, launch,
                             values);
}

const pm_variant pm_gemm_cpu_packed = {
    .name = "cpu.packed",
    .family = PM_FAMILY_CPU,
    .parameters =
        {
            PM_CPU_TILE_PARAMETERS,
            PM_PARAMETER(BLOCK_KIB, 16, 32, 64, 96, 128, 192, 256, 384, 512, 640, 768, 1024, 2048),
            PM_PARAMETER(BLOCK_K, 16, 32, 64, 96, 128, 192, 256, 384, 512, 768),
            PM_PARAMETER(CHUNK_TILES, 8, 16, 32),
        },
    .defaults = defaults,
    .check = check,
    .record = record,
};
