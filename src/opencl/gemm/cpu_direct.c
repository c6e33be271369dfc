/* cpu.direct: no packing, for small products and batches of tiny ones. */
#include "base/text.h"
#include "opencl/gemm/cpu_tile.h"
#include "opencl/gemm/product.h"

#include <inttypes.h>

enum { VECTOR_BYTES, TILE_VECTORS, TILE_N };

enum {
    LONGEST_K = 512,
    FITTED_BATCH = 64,  /* from this size, compiling a kernel fitted to the rows pays off */
    FIXED_BATCH = 1024, /* from this size, so does one for the whole shape */
};

/* Packing gains nothing while the unpacked A and B fit in the L2 cache. */
static bool suits(const pm_device *device, const pm_problem *problem)
{
    const int64_t longest = pm_max(pm_max(problem->m, problem->n), problem->k);
    return longest <= 32 ||
           (longest <= LONGEST_K &&
            (problem->m + problem->n) * problem->k * pm_type_size(problem->type) <= device->l2_bytes / 2);
}

static const char *check(const pm_device *device, const pm_problem *problem, const int64_t *values)
{
    (void)device;
    if (problem->type != pm_type_computed(problem->type))
        return "the factors must be converted, which packing does";
    return problem->k > LONGEST_K ? "k is too long to go unblocked"
                                  : pm_cpu_tile_fault(pm_cpu_tile_of(values), problem->type);
}

/* Shrinks the tile to C's rows, and spends the freed registers on columns. Their number divides the usual sizes, or is
 * fitted to C's if the shape is fixed. */
static pm_cpu_tile fitted(pm_cpu_tile tile, const pm_view *c, bool fixed)
{
    const int64_t column_bytes = c->rows * pm_type_size(c->type), sums = tile.vectors * tile.columns;
    tile.bytes = pm_clamp(pm_ceil_pow2(column_bytes), 16, tile.bytes);
    tile.vectors = pm_min(tile.vectors, pm_ceil_div(column_bytes, tile.bytes));
    tile.columns = fixed ? pm_ceil_div(c->cols, pm_ceil_div(c->cols, pm_min(16, sums / tile.vectors)))
                         : pm_min(pm_min(8, pm_ceil_pow2(c->cols)), pm_floor_pow2(sums / tile.vectors));
    return tile;
}

/* Prefetches in a batch that exceeds the L2 caches. For the tiniest matrices, hardware prefetching is enough. */
static bool looks_ahead(const pm_device *device, const pm_gemm *g)
{
    const int64_t bytes = (g->c.rows * g->c.cols + (g->c.rows + g->c.cols) * g->a.cols) * pm_type_size(g->c.type);
    return bytes > 1536 && bytes <= device->l2_bytes / 4 &&
           bytes * g->c.batch > device->compute_units * device->l2_bytes;
}

/* A GEMM inside another operation never has its shape compiled in, since there are many shapes. */
static bool repays_fixing(const pm_job *job, const pm_gemm *g)
{
    return g->c.batch >= FIXED_BATCH && pm_max(pm_max(g->c.rows, g->c.cols), g->a.cols) <= 32 && job->depth == 1 &&
           !g->a.batch_offsets && !g->b.batch_offsets && !g->c.batch_offsets;
}

static void fix_shape(pm_kernel_spec *spec, const pm_gemm *g)
{
    const int64_t sizes[] = {g->c.rows,       g->c.cols,       g->a.cols,       g->a.row_stride,
                             g->a.col_stride, g->b.col_stride, g->b.row_stride, g->c.col_stride};
    for (int i = 0; i < PM_COUNT(sizes); i++)
        pm_append(spec->options, PM_OPTIONS_SIZE, "%s%" PRId64, i == 0 ? " -DFIXED=" : ",", sizes[i]);
}

PM_DECLARE_LAUNCH(gemm_cpu_direct, GEMM_CPU_DIRECT_ARGUMENTS)

static void launch(pm_job *job, const pm_product *product, const int64_t *values)
{
    const pm_gemm *const g = &product->gemm;
    const bool fit = g->c.batch >= FITTED_BATCH && g->c.rows <= 32, fix = repays_fixing(job, g),
               transpose_a = g->a.row_stride != 1;
    const pm_cpu_tile tile = fit ? fitted(pm_cpu_tile_of(values), &g->c, fix) : pm_cpu_tile_of(values);
    const int64_t tile_m = pm_cpu_tile_rows(tile, g->c.type), units = job->device->compute_units;
    const int64_t scratch = transpose_a ? tile_m * g->a.cols * pm_type_size(g->c.type) : 1;
    /* Several tasks per worker let others cover for one that starts late, but each task would transpose A again. */
    const int64_t wanted = transpose_a || units == 1 ? units : 4 * units;
    const int64_t parts = fix ? 1 : pm_clamp(wanted / g->c.batch, 1, pm_ceil_div(g->c.cols, 2 * tile.columns));
    const int64_t workers = pm_workers(job->device, g->c.batch * parts, scratch);
    const int64_t steps = pm_ceil_div(g->c.rows, tile_m) * pm_ceil_div(g->c.cols, tile.columns) * g->a.cols;

    pm_kernel_spec spec = pm_cpu_tile_spec(job->device, fix ? "gemm/cpu_fixed" : "gemm/cpu_direct", g->c.type, tile);
    pm_define(&spec, "LOOKS_AHEAD", looks_ahead(job->device, g));
    if (fix) {
        fix_shape(&spec, g);
    } else {
        pm_define_if_trivial(job, &spec);
        pm_define(&spec, "TRANSPOSE_A", transpose_a);
        pm_define(&spec, "ONE_PANEL", fit && g->c.rows == tile_m && g->c.cols % tile.columns == 0);
    }
    pm_launch_gemm_cpu_direct(
        job, pm_product_kernel(job, &spec, product), workers,
        &(pm_gemm_cpu_direct_arguments){.product = pm_arguments_of(product),
                                        .tickets = pm_job_tickets(job, workers),
                                        .tasks = g->c.batch * parts,
                                        .scratch = pm_job_workspace(job, PM_SLOT_SCRATCH, workers * scratch),
                                        .a_ahead = pm_bytes_ahead(&g->a, steps),
                                        .b_ahead = pm_bytes_ahead(&g->b, steps),
                                        .c_ahead = pm_bytes_ahead(&g->c, steps),
                                        .parts = parts});
}

static void record(pm_job *job, const void *call, const int64_t *values)
{
    pm_product_record(job, call, 1, launch, values);
}

const pm_variant pm_gemm_cpu_direct = {
    .name = "cpu.direct",
    .family = PM_FAMILY_CPU,
    .parameters =
        {
            PM_CPU_TILE_PARAMETERS,
        },
    .suits = suits,
    .defaults = pm_cpu_small_tile_defaults,
    .check = check,
    .record = record,
};
