/* getrf's cpu.lookahead: one large matrix with contiguous columns at a time, on all cores. */
#include "opencl/getrf/cpu_cached.h"

enum { VECTOR_BYTES, TILE_VECTORS, TILE_N, PANEL, CHUNK_TILES, BLOCK_KIB };

/* A wider panel makes the update faster, but takes longer to factor, which one core does alone. */
static void defaults(const pm_device *device, const pm_problem *problem, int64_t *values)
{
    pm_cpu_tile_defaults(device, problem, values);
    values[PANEL] = pm_clamp(pm_min(problem->m, problem->n) / 4 / device->compute_units, 64,
                             pm_min(192, 2048 / pm_type_size(problem->type)));
    values[CHUNK_TILES] = pm_clamp(problem->n / 4 / device->compute_units / values[TILE_N], 4, 16);
    values[BLOCK_KIB] = device->l2_bytes / 4 / PM_KIB;
}

static int64_t panel_width(portmath_type type, const int64_t *values)
{
    return pm_round_up(values[PANEL], pm_cpu_tile_rows(pm_cpu_tile_of(values), type));
}

static const char *check(const pm_device *device, const pm_problem *problem, const int64_t *values)
{
    if (problem->layout != PORTMATH_COL_MAJOR)
        return "the columns are not contiguous";
    return pm_cpu_panel_fault(device, problem, pm_min(problem->n, panel_width(problem->type, values)), 2, values);
}

PM_DECLARE_LAUNCH(getrf_cpu_lookahead, GETRF_CPU_LOOKAHEAD_ARGUMENTS)
PM_DECLARE_LAUNCH(swapping, SWAPPING_ARGUMENTS)

enum { SWAP_RUN = 32 };

static void swap_in_l(pm_job *job, const pm_swapping_arguments *swaps, const int64_t *values)
{
    const pm_kernel_spec spec = pm_vector_spec(job->device, "lu/cpu_stair", swaps->b.type, values[VECTOR_BYTES]);
    pm_launch_swapping(job, pm_job_kernel(job, &spec),
                       swaps->b.cols / swaps->stair * pm_ceil_div(swaps->stair, swaps->run), swaps);
}

static void factor_matrix(pm_job *job, const pm_factoring_arguments *lu, const int64_t *values)
{
    const pm_view *const a = &lu->a;
    const int64_t steps = pm_min(a->rows, a->cols), width = panel_width(a->type, values),
                  chunk = values[CHUNK_TILES] * values[TILE_N];
    const int64_t bytes = pm_cpu_panel_bytes(a->type, a->rows, pm_min(a->cols, width), values),
                  tile_m = pm_cpu_tile_rows(pm_cpu_tile_of(values), a->type);
    const int64_t block_rows =
        tile_m * pm_max(1, values[BLOCK_KIB] * PM_KIB / (width * tile_m * pm_type_size(a->type)));
    const pm_kernel_spec spec = pm_cpu_tile_spec(job->device, "getrf/cpu_lookahead", a->type, pm_cpu_tile_of(values));
    for (pm_turn turn = {0}; pm_next_turn(&turn, steps, width, steps < a->cols);) {
        const int64_t chunks = turn.number == 0 ? 0 : pm_ceil_div(a->cols - turn.factored.end, chunk);
        const pm_getrf_cpu_lookahead_arguments arguments = {
            *lu,
            .workspace = pm_job_workspace(job, PM_SLOT_PANELS, 2 * bytes),
            .counters = pm_job_workspace(job, PM_SLOT_COUNTERS, 2 * sizeof(int32_t)),
            .bytes_each = bytes,
            .turn = turn.number,
            .applied = turn.applied.first,
            .factored = turn.factored.first,
            .end = turn.factored.end,
            .chunk_cols = chunk,
            .block_rows = block_rows};
        pm_launch_getrf_cpu_lookahead(job, pm_job_kernel(job, &spec), pm_min(job->device->compute_units, 1 + chunks),
                                      &arguments);
    }
    const pm_view l = pm_view_columns(*a, 0, (steps - 1) / width * width);
    if (l.cols > 0 && lu->pivots.memory)
        swap_in_l(job,
                  &(pm_swapping_arguments){.b = l, .pivots = lu->pivots, .end = steps, .stair = width, .run = SWAP_RUN},
                  values);
}

static void record(pm_job *job, const void *call, const int64_t *values)
{
    /* Each matrix claims a whole launch's work-items, so factor_matrix gets one at a time. */
    pm_factor_whole(job, call, PM_LAUNCH_ITEMS_LIMIT, factor_matrix, values);
}

const pm_variant pm_getrf_cpu_lookahead = {
    .name = "cpu.lookahead",
    .family = PM_FAMILY_CPU,
    .parameters =
        {
            PM_CPU_TILE_PARAMETERS,
            PM_PARAMETER(PANEL, 32, 64, 96, 128, 192, 256, 384),
            PM_PARAMETER(CHUNK_TILES, 2, 4, 8, 16, 32),
            PM_PARAMETER(BLOCK_KIB, 32, 64, 128, 256, 384, 512, 1024),
        },
    .defaults = defaults,
    .check = check,
    .record = record,
};
