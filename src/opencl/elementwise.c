#include "opencl/elementwise.h"

#include "model/problem_class.h"
#include "opencl/engine/choose.h"

/* Keeps a launch short enough for a display watchdog, even with a work-item for each element. */
#define MOST_ELEMENTS (INT64_C(1) << 26)

pm_piece pm_piece_first(const pm_view *view)
{
    const int64_t rows = pm_min(view->rows, MOST_ELEMENTS), cols = pm_min(view->cols, MOST_ELEMENTS / rows);
    return (pm_piece){.matrices = MOST_ELEMENTS / rows / cols, .rows = rows, .cols = cols};
}

pm_piece pm_piece_next(const pm_view *view, pm_piece piece)
{
    piece.row += piece.rows;
    if (piece.row >= view->rows) {
        piece.row = 0;
        piece.col += piece.cols;
    }
    if (piece.col >= view->cols) {
        piece.col = 0;
        piece.matrix += piece.matrices;
    }
    return piece;
}

void pm_plain_basic_defaults(const pm_device *device, const pm_problem *problem, int64_t *values)
{
    (void)problem;
    values[GROUP] = pm_plain_group(device);
    values[ITEMS] = 1;
}

/* Each work-item loads enough bytes at once to hide memory latency. */
void pm_plain_gpu_defaults(const pm_device *device, const pm_problem *problem, int64_t *values)
{
    values[GROUP] = pm_min(256, device->max_group);
    values[ITEMS] = pm_min(4, 16 / pm_type_size(problem->type));
}

const char *pm_plain_check(const pm_device *device, const pm_problem *problem, const int64_t *values)
{
    (void)problem;
    return pm_group_fault(device, values[GROUP], 0);
}

static int64_t tile_bytes(portmath_type type, const int64_t *values)
{
    return values[TILE] * (values[TILE] + 1) * (pm_type_is_integer(type) ? 8 : pm_type_size(pm_type_computed(type)));
}

static bool transposes(const pm_problem *problem)
{
    return (problem->op_a != PORTMATH_NO_TRANS || problem->op_b != PORTMATH_NO_TRANS) &&
           pm_min(problem->m, problem->n) > 1;
}

/* A thinner matrix would leave most of each tile empty. */
bool pm_tiles_suit(const pm_device *device, const pm_problem *problem)
{
    return pm_stages_in_local(device) && transposes(problem) && pm_problem_class(problem) != PM_CLASS_TINY &&
           pm_min(problem->m, problem->n) >= 16;
}

void pm_tiles_defaults(const pm_device *device, const pm_problem *problem, int64_t *values)
{
    values[GROUP] = pm_min(256, device->max_group);
    values[TILE] = 32;
    if (values[GROUP] < 32 || tile_bytes(problem->type, values) > device->local_bytes)
        values[TILE] = 16;
}

const char *pm_tiles_check(const pm_device *device, const pm_problem *problem, const int64_t *values)
{
    if (!transposes(problem))
        return "nothing is transposed";
    if (values[GROUP] < values[TILE] || values[GROUP] > values[TILE] * values[TILE])
        return "the work-group does not cover whole lines of a tile";
    return pm_group_fault(device, values[GROUP], tile_bytes(problem->type, values));
}

/* A matrix far smaller than its tile still takes a whole work-group. */
int64_t pm_tiles_groups(pm_job *job, const pm_view *piece, const int64_t *values)
{
    const int64_t groups =
        pm_ceil_div(piece->rows, values[TILE]) * pm_ceil_div(piece->cols, values[TILE]) * piece->batch;
    if (groups * values[GROUP] > PM_LAUNCH_ITEMS_LIMIT)
        pm_job_refuse(job, "the tiles are too many for one launch");
    return groups;
}
