#include "opencl/gemm/waves.h"

#include <math.h>

/* Costs are the multiply-adds in f32 that one compute unit would do in the same time. These are rough figures for a
 * large discrete GPU. */
static const double launch_cost = 1e6, partial_byte_cost = 20;
static const double least_step_cost = 4096; /* for one step of k that waits for memory */

enum { SMALLEST_TILE = 1024, PARTIAL_BYTES_PER_UNIT = 65536, MOST_FILL = 4 };

typedef struct {
    int64_t strips, whole_strips; /* a strip is one matrix, or a row or column of tiles (see pm_gemm_part) */
    int64_t strip_width;
    int64_t slices; /* of k, in the strips after the whole ones */
    double uncut_cost, cut_cost;
} wave_plan;

int64_t pm_count_tiles(const pm_view *c, int64_t tile_m, int64_t tile_n)
{
    return pm_ceil_div(c->rows, tile_m) * pm_ceil_div(c->cols, tile_n) * c->batch;
}

/* The busiest compute unit's work in one launch. */
static double launch_work(const pm_device *device, portmath_type type, const pm_tiling *t, int64_t tasks, int64_t k)
{
    const double step = ((double)(t->m * t->n) + t->loads * (double)(t->m + t->n)) / t->speed *
                        (pm_type_is_complex(type) ? 4 : 1) * (pm_type_is_double(type) ? 2 : 1);
    return (double)k * fmax((double)pm_ceil_div(tasks, device->compute_units) * step, least_step_cost / t->speed);
}

static wave_plan plan_waves(const pm_device *device, const pm_gemm *gemm, const pm_tiling *t)
{
    const pm_view *const c = &gemm->c;
    const int64_t units = device->compute_units, tiles = pm_count_tiles(c, t->m, t->n), k = gemm->a.cols;
    wave_plan plan = {.strip_width = c->batch > 1 ? 1 : c->rows > c->cols ? t->m : t->n};
    plan.strips = pm_ceil_div(pm_gemm_length(gemm), plan.strip_width);
    plan.whole_strips = tiles / units * units / (tiles / plan.strips);
    const int64_t whole = plan.whole_strips * (tiles / plan.strips), rest = tiles - whole;
    /* If an f16 C fills a wave, k is not split, so that one launch both sums and stores C. */
    const bool may_cut = rest > 0 && (tiles < units || c->type == pm_type_computed(c->type));
    plan.slices = may_cut ? pm_product_slices(device, gemm, rest, t->fill) : 1;
    plan.uncut_cost = plan.cut_cost = launch_work(device, c->type, t, tiles, k);
    if (plan.slices > 1)
        plan.cut_cost =
            (whole > 0 ? launch_work(device, c->type, t, whole, k) + launch_cost : 0) +
            launch_work(device, c->type, t, rest * plan.slices, pm_ceil_div(k, plan.slices)) + launch_cost +
            partial_byte_cost * (double)(rest * plan.slices * t->m * t->n * pm_computed_size(c->type)) / (double)units;
    return plan;
}

pm_tiling pm_best_tiling(const pm_device *device, const pm_problem *problem, pm_tiling largest)
{
    const pm_gemm gemm = {
        .a.cols = problem->k,
        .c = pm_view_dense(NULL, problem->result_type, pm_kernel_m(problem), pm_kernel_n(problem), problem->batch)};
    pm_tiling best = largest, t = largest;
    double least = INFINITY;
    for (;; *(t.m > t.n ? &t.m : &t.n) /= 2) {
        t.fill = pm_clamp(PARTIAL_BYTES_PER_UNIT / (t.m * t.n * pm_computed_size(problem->type)), 1, MOST_FILL);
        const wave_plan plan = plan_waves(device, &gemm, &t);
        if (fmin(plan.cut_cost, plan.uncut_cost) <= least) {
            least = fmin(plan.cut_cost, plan.uncut_cost);
            best = t;
            best.fill = plan.whole_strips == 0 && plan.cut_cost > plan.uncut_cost ? 0 : t.fill;
        }
        if (t.m * t.n <= SMALLEST_TILE)
            return best;
    }
}

void pm_record_waves(pm_job *job, const pm_gemm *gemm, const pm_tiling *tiling, pm_product_launcher launch,
                     const int64_t *values)
{
    const wave_plan plan = plan_waves(job->device, gemm, tiling);
    if (plan.whole_strips == 0 || plan.cut_cost >= plan.uncut_cost) {
        pm_product_record(job, gemm, plan.whole_strips == 0 ? plan.slices : 1, launch, values);
        return;
    }
    const int64_t border = plan.whole_strips * plan.strip_width;
    const pm_gemm whole = pm_gemm_part(gemm, 0, border), rest = pm_gemm_part(gemm, border, PM_MAX_EXTENT);
    pm_product_record(job, &whole, 1, launch, values);
    pm_product_record(job, &rest, plan.slices, launch, values);
}
