/* potrf's cpu.cached, in which each core factors whole matrices, and cpu.lookahead, in which all share one. Both work
 * in a packed copy of the triangle. A triangle too large for the workspace is halved first. */
#include "opencl/gemm/cpu_tile.h"
#include "opencl/potrf/factoring.h"

enum { VECTOR_BYTES, TILE_VECTORS, TILE_N, PANEL, DEPTH };

#define PARAMETERS                                                                   \
    {                                                                                \
        PM_CPU_TILE_PARAMETERS, PM_PARAMETER(PANEL, 32, 64, 96, 128, 192, 256, 384), \
            PM_PARAMETER(DEPTH, 32, 64, 96, 128, 192, 256, 384)                      \
    }

static int64_t tile_rows(portmath_type type, const int64_t *values)
{
    return pm_cpu_tile_rows(pm_cpu_tile_of(values), type);
}

/* The layout is that of the kernel's open_triangle, with room at the end for a vector read past the last tile. */
static int64_t triangle_bytes(portmath_type type, int64_t n, const int64_t *values)
{
    const int64_t rows = pm_round_up(n, tile_rows(type, values));
    return pm_size_add(pm_size_mul(rows * (rows + tile_rows(type, values)) / 2, pm_type_size(type)),
                       pm_round_up(8 * n, 128));
}

/* The largest order that the workspace holds, among n and its halves. */
static int64_t leaf_of(const pm_device *device, portmath_type type, int64_t n, const int64_t *values)
{
    while (n > 1 && triangle_bytes(type, n, values) > pm_workspace_limit(device))
        n = pm_ceil_div(n, 2);
    return n;
}

static bool cached_suits(const pm_device *device, const pm_problem *problem)
{
    return problem->batch >= device->compute_units ? problem->n <= 256 * problem->batch
                                                   : pm_problem_flops(problem) < 1 << 22;
}

static void cached_defaults(const pm_device *device, const pm_problem *problem, int64_t *values)
{
    pm_cpu_small_tile_defaults(device, problem, values);
    values[DEPTH] = device->l1_bytes * 3 / 4 / (values[VECTOR_BYTES] * values[TILE_VECTORS]);
    values[PANEL] = 256;
}

/* A wider panel reads the earlier columns less often, but keeps fewer cores busy in the last launches. */
static void lookahead_defaults(const pm_device *device, const pm_problem *problem, int64_t *values)
{
    cached_defaults(device, problem, values);
    values[PANEL] = pm_clamp(problem->n / 8 / device->compute_units, 96, 128);
}

static const char *check(const pm_device *device, const pm_problem *problem, const int64_t *values)
{
    if (triangle_bytes(problem->type, 1, values) > pm_workspace_limit(device))
        return "the workspace is too small";
    return pm_cpu_tile_fault(pm_cpu_tile_of(values), problem->type);
}

static pm_potrf_cpu_arguments arguments_of(pm_job *job, const pm_factoring_arguments *block, const int64_t *values,
                                           int64_t copies)
{
    const int64_t bytes = triangle_bytes(block->a.type, block->n, values);
    return (pm_potrf_cpu_arguments){
        *block, .workspace = pm_job_workspace(job, PM_SLOT_PANELS, copies * bytes), .bytes_each = bytes,
        .width = pm_round_up(values[PANEL], tile_rows(block->a.type, values)), .depth = values[DEPTH]};
}

static void launch_cached(pm_job *job, const pm_factoring_arguments *block, const int64_t *values)
{
    const int64_t workers = pm_workers(job->device, block->batch, triangle_bytes(block->a.type, block->n, values));
    pm_kernel_spec spec = pm_cpu_tile_spec(job->device, "potrf/cpu_cached", block->a.type, pm_cpu_tile_of(values));
    pm_define_if_trivial(job, &spec);
    pm_potrf_cpu_arguments arguments = arguments_of(job, block, values, workers);
    arguments.tickets = pm_job_tickets(job, workers);
    arguments.tasks = block->batch;
    pm_launch_potrf_cpu(job, pm_job_kernel(job, &spec), workers, &arguments);
}

static void launch_turns(pm_job *job, const pm_factoring_arguments *block, const int64_t *values)
{
    const pm_kernel_spec spec =
        pm_cpu_tile_spec(job->device, "potrf/cpu_lookahead", block->a.type, pm_cpu_tile_of(values));
    pm_potrf_cpu_arguments arguments = arguments_of(job, block, values, 1);
    for (pm_turn turn = {0}; pm_next_turn(&turn, block->n, arguments.width, false);) {
        const int64_t rest = block->n - turn.factored.end;
        arguments.tasks =
            1 + pm_ceil_div(turn.number == 0 ? pm_min(rest, arguments.width) : rest, tile_rows(block->a.type, values));
        const int64_t workers = pm_workers(job->device, arguments.tasks, 1);
        arguments.tickets = pm_job_tickets(job, workers);
        arguments.applied = turn.applied.first;
        arguments.factored = turn.factored.first;
        pm_launch_potrf_cpu(job, pm_job_kernel(job, &spec), workers, &arguments);
    }
}

static void record_cached(pm_job *job, const void *call, const int64_t *values)
{
    const pm_view *const a = &((const pm_cholesky *)call)->a;
    pm_cholesky_by_halves(job, call, leaf_of(job->device, a->type, a->rows, values), 1, launch_cached, values);
}

/* Each matrix claims a whole launch's work-items, so launch_turns gets one at a time. */
static void record_lookahead(pm_job *job, const void *call, const int64_t *values)
{
    const pm_view *const a = &((const pm_cholesky *)call)->a;
    pm_cholesky_by_halves(job, call, leaf_of(job->device, a->type, a->rows, values), PM_LAUNCH_ITEMS_LIMIT,
                          launch_turns, values);
}

const pm_variant pm_potrf_cpu_cached = {
    .name = "cpu.cached",
    .family = PM_FAMILY_CPU,
    .parameters = PARAMETERS,
    .suits = cached_suits,
    .defaults = cached_defaults,
    .check = check,
    .record = record_cached,
};

const pm_variant pm_potrf_cpu_lookahead = {
    .name = "cpu.lookahead",
    .family = PM_FAMILY_CPU,
    .parameters = PARAMETERS,
    .defaults = lookahead_defaults,
    .check = check,
    .record = record_lookahead,
};
