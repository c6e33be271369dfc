#include "opencl/fft/register_group.h"

#include "opencl/engine/intrinsics.h"

#include <math.h>

/* A work-item's points take at most this much, unless that would cost a line another pass. */
enum { USUAL_ITEM_BYTES = 256 };

/* Short lines share a group of USUAL_GROUP. The largest group's points take half of a compute unit's registers. */
enum { USUAL_GROUP = 128, MOST_GROUP_BYTES = 128 * 1024 };

/* The largest group in which a work-item may have all the registers that it can address. */
enum { ROOMY_GROUP = 256 };

/* Global memory moves whole sectors. A contiguous access of up to SHORT_RUN_BYTES uses little of its cache line, and
 * one above LONG_RUN_BYTES wastes little at its ends. */
enum { SECTOR_BYTES = 32, SHORT_RUN_BYTES = 32, LONG_RUN_BYTES = 256, WARP = 32 };

int64_t pm_register_bytes(const int64_t *values, bool alone)
{
    return pm_min(values[GROUP] * pm_min(values[ITEM_BYTES], alone ? INT64_MAX : USUAL_ITEM_BYTES), MOST_GROUP_BYTES);
}

/* The smallest team in which each work-item holds at most `points`, or one butterfly if that is larger. */
static int64_t team_for(const pm_line *line, int64_t points)
{
    int64_t team = 1;
    for (int i = 0; i < line->stage_count; i++)
        team = pm_max(team, pm_ceil_div(pm_line_stage(line, i).butterflies, pm_max(1, points / line->radices[i])));
    return team;
}

int64_t pm_points_held(const pm_line *line, int64_t team)
{
    int64_t points = 1;
    for (int i = 0; i < line->stage_count; i++)
        points = pm_max(points, pm_ceil_div(pm_line_stage(line, i).butterflies, team) * line->radices[i]);
    return points;
}

typedef struct {
    const pm_line *line;
    const pm_pass *pass;
    pm_neighbours beside;
    int64_t point_bytes, local_bytes, most_items;
    bool exchanges_are_costly;
} task;

static task task_of(const pm_planner *planner, const pm_line *line, const pm_pass *pass)
{
    return (task){.line = line,
                  .pass = pass,
                  .beside = pm_neighbours_of(pass),
                  .point_bytes = pm_type_size(pm_planner_type(planner)),
                  .local_bytes = planner->values[LOCAL_KIB] * PM_KIB,
                  .most_items = pm_min(planner->values[GROUP],
                                       line->radices[0] > PM_LARGEST_USUAL_RADIX ? ROOMY_GROUP : INT64_MAX),
                  .exchanges_are_costly = pm_exchanges_are_costly(planner->job->device)};
}

/* Leaves some room for padding. A line alone in its group never stages its real side, so it needs less if folded. */
static bool fits_local(const task *t, int64_t lanes, int64_t rounds)
{
    const pm_register_stage second = pm_line_stage(t->line, 1);
    const int64_t points = lanes > 1 ? t->line->size : second.radix * second.butterflies;
    return lanes * (points + points / 16 + 1) * t->point_bytes <= rounds * t->local_bytes;
}

/* Takes enough lines to fill the group, and on a strided axis whole cache lines. If they do not fit, work-items hold
 * more points before the lines' width drops below ROW_BYTES. */
static pm_register_group usual_group(const pm_planner *planner, const task *t)
{
    const int64_t *const values = planner->values;
    const bool along = t->beside.reads_along && t->beside.writes_along;
    const int64_t fewest_lanes = along ? 1 : values[ROW_BYTES] / t->point_bytes;
    const int64_t most_points = pm_register_bytes(values, false) / values[GROUP] / t->point_bytes;
    int64_t points =
        t->line->radices[0] > PM_LARGEST_USUAL_RADIX ? pm_max(values[POINTS], t->line->radices[0]) : values[POINTS];
    pm_register_group g = {.team = team_for(t->line, points),
                           .convolved = t->line->core == PM_BLUESTEIN || t->pass->bluestein.step == PM_CONVOLVE ||
                                        t->pass->out.io_ops & PM_IO_ROUND_TRIP};
    g.lanes = pm_floor_pow2(pm_max(pm_min(t->most_items, USUAL_GROUP) / g.team, along ? 1 : planner->rules.lanes));
    g.lanes = pm_min(g.lanes, pm_ceil_pow2(t->beside.count));
    for (;;) {
        const bool fits = fits_local(t, g.lanes, 2);
        g.rounds = fits_local(t, g.lanes, 1) ? 1 : fits || !pm_line_takes_four_rounds(t->line) ? 2 : 4;
        g.slot_bytes = g.rounds > 1 ? t->point_bytes / 2 : t->point_bytes;
        if (g.lanes * g.team <= t->most_items && (fits || g.lanes == 1))
            return g;
        if (g.lanes > 1 && (!fits || g.lanes > fewest_lanes || points >= most_points))
            g.lanes /= 2;
        else
            g.team = team_for(t->line, points = pm_clamp(most_points, points + 1, 2 * points));
    }
}

/* Whether a side is contiguous, but a team's accesses to it would coalesce badly. */
static bool needs_staging(const task *t, const pm_register_group *g, bool input)
{
    const pm_line *const line = t->line;
    const pm_line_side *const side = input ? &t->pass->in : &t->pass->out;
    if (side->stride != pm_side_unit(side) || !(input ? t->beside.reads_along : t->beside.writes_along) ||
        g->rounds > 1)
        return false;
    const int64_t real_bytes = t->point_bytes / 2, bytes = side->stride * real_bytes;
    const int64_t step = pm_line_stage(line, input ? pm_in_stage(line) : pm_out_stage(line, g)).butterflies * bytes;
    const int64_t next_line = (input ? t->pass->dims[0].in_stride : t->pass->dims[0].out_stride) * real_bytes;
    const int64_t run = pm_min(g->team * bytes, step);
    if (t->exchanges_are_costly)
        return g->lanes > 1 && 2 * run < SECTOR_BYTES;
    if (pm_line_is_folded(line) && (input ? line->in_points : line->out_points) < line->length)
        return true;
    const bool aligned = (g->team * bytes | step | next_line) % SECTOR_BYTES == 0;
    return g->lanes > 1 && (run <= SHORT_RUN_BYTES || (!aligned && run <= LONG_RUN_BYTES));
}

/* Work-items access global memory in address order, including a round trip's spectrum. A side that is staged in local
 * memory can take any weave. */
static void choose_weaves(const task *t, pm_register_group *g, int64_t weave)
{
    g->stages_in = needs_staging(t, g, true);
    g->stages_out = needs_staging(t, g, false);
    g->weave = t->pass->out.io_ops & PM_IO_ROUND_TRIP && t->pass->dims[0].twist == 1 ? g->lanes : weave;
    g->in_weave = g->stages_in ? weave : t->beside.reads_along ? 1 : g->lanes;
    g->out_weave = g->stages_out ? weave : t->beside.writes_along ? 1 : g->lanes;
}

typedef struct {
    pm_register_shape shape;
    double cost;
} rated_shape;

/* The cost is the warps that a line takes, with a heavy charge for conflicts and a light one for staging. */
static void try_group(const task *t, pm_register_group g, rated_shape *best)
{
    const double warps = (double)pm_ceil_div(g.lanes * g.team, WARP) / (double)g.lanes;
    const int64_t data = g.lanes * t->line->size, room = pm_min(t->local_bytes / g.slot_bytes, data + data / 2 + 64);
    for (int64_t weave = 1; weave <= g.lanes && warps < best->cost; weave *= 2) {
        choose_weaves(t, &g, weave);
        const pm_local_layout local = pm_local_layout_of(t->line, &g, room);
        const double cost = warps * (1 + 4 * local.conflicts + 0.1 * (g.stages_in + g.stages_out));
        if (cost < best->cost)
            *best = (rated_shape){{g, local}, cost};
    }
}

/* A single team occupies its last warp anyway, and whole warps start each access on a sector boundary. */
static pm_register_group in_whole_warps(const task *t, pm_register_group g)
{
    const bool takes_turns = pm_line_stage(t->line, t->line->stage_count - 1).butterflies > g.team;
    if (g.lanes == 1 && g.team > WARP && takes_turns && pm_round_up(g.team, WARP) <= t->most_items)
        g.team = pm_round_up(g.team, WARP);
    return g;
}

/* If the usual group has conflicts or is staged, tries rounder team sizes and other numbers of lines. */
pm_register_shape pm_register_shape_of(const pm_planner *planner, const pm_line *line, const pm_pass *pass)
{
    const task t = task_of(planner, line, pass);
    const pm_register_group usual = usual_group(planner, &t);
    rated_shape best = {.cost = INFINITY};
    try_group(&t, in_whole_warps(&t, usual), &best);
    const bool staged = best.shape.group.stages_in || best.shape.group.stages_out;
    if ((best.shape.local.conflicts == 0 && !staged) || line->stage_count == 1)
        return best.shape;
    const int64_t most_items = pm_max(usual.lanes * usual.team, pm_min(t.most_items, ROOMY_GROUP));
    const bool may_be_alone = t.beside.reads_along && t.beside.writes_along && usual.team >= WARP && !staged;
    const int64_t lanes[] = {usual.lanes, 2 * usual.lanes, may_be_alone && usual.lanes > 1 ? 1 : 0};
    pm_register_group g = usual;
    for (int i = 0; i < PM_COUNT(lanes); i++) {
        g.lanes = lanes[i];
        if (i > 0 && (g.lanes == 0 || g.lanes > pm_ceil_pow2(t.beside.count) || !fits_local(&t, g.lanes, g.rounds)))
            continue;
        /* Each team is a multiple of a larger power of two than the one before. */
        for (g.team = usual.team + (i == 0) * (usual.team & -usual.team); g.team < 2 * usual.team;
             g.team += g.team & -g.team)
            if (g.lanes * g.team <= (g.lanes > usual.lanes ? most_items : t.most_items))
                try_group(&t, g, &best);
    }
    return best.shape;
}

bool pm_shuffling_shape_of(const pm_planner *planner, const pm_line *line, const pm_pass *pass,
                           pm_register_shape *shape)
{
    const task t = task_of(planner, line, pass);
    const pm_device *const device = planner->job->device;
    pm_register_group g = usual_group(planner, &t);
    if (line->stage_count != 2 || line->form != PM_COMPLEX_LINE || g.convolved || pass->bluestein.step ||
        !t.beside.reads_along || !t.beside.writes_along || g.team == 1 || g.team != pm_floor_pow2(g.team) ||
        line->radices[0] % g.team != 0 || line->radices[1] % g.team != 0)
        return false;
    const int64_t items = pm_max(g.lanes * g.team, pm_min(t.most_items, USUAL_GROUP));
    g = (pm_register_group){
        .lanes = items / g.team, .team = g.team, .in_weave = 1, .weave = 1, .out_weave = 1, .rounds = 1};
    *shape = (pm_register_shape){g, {.slots = pm_ceil_div(pm_lane_bytes(device, items), t.point_bytes)}};
    return g.team <= pm_lane_width(device, items) && pm_lane_bytes(device, items) <= t.local_bytes;
}
