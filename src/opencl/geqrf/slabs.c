#include "opencl/geqrf/slabs.h"

enum {
    LEAST_SQUARES = 4, /* n x n blocks in a slab, so its R has at most a quarter of its rows */
    ALIGNMENT = 16     /* elements, so that `notes` can be accessed as vectors */
};

/* One level of TSQR on m x n. Each matrix takes `elements` of workspace: the slabs' notes, then the stack. */
typedef struct {
    int64_t slabs, stack_rows, notes, elements;
} level;

/* Makes a slab for each compute unit, unless the slabs would be too short to gain much. */
static level level_of(const pm_device *device, int64_t m, int64_t n, const pm_slab_plan *plan)
{
    const int64_t top = n + m % n, squares = (m - top) / n;
    const int64_t each = pm_clamp(pm_ceil_div(squares, device->compute_units),
                                  pm_max(LEAST_SQUARES, plan->most_rows / n / 2), plan->most_rows / n);
    level l = {.slabs = pm_ceil_div(squares, each), .notes = pm_round_up(plan->notes, ALIGNMENT)};
    l.stack_rows = top + l.slabs * n;
    l.elements = l.slabs * l.notes + pm_round_up(l.stack_rows * n, ALIGNMENT);
    return l;
}

static int64_t workspace_elements(const pm_device *device, int64_t m, int64_t n, const pm_slab_plan *plan)
{
    const level l = level_of(device, m, n, plan);
    return l.elements + (l.stack_rows > plan->most_rows ? workspace_elements(device, l.stack_rows, n, plan) : 0);
}

const char *pm_slabs_fault(const pm_device *device, const pm_problem *problem, const pm_slab_plan *plan)
{
    if (pm_min(problem->m, plan->most_rows) < LEAST_SQUARES * problem->n)
        return "the matrix, or a slab, has fewer than four rows for each column";
    return workspace_elements(device, problem->m, problem->n, plan) >
                   pm_workspace_limit(device) / pm_type_size(problem->type)
               ? "the stacks are larger than the workspace"
               : NULL;
}

/* `room` is the workspace that is still free, as one column for each matrix. */
static void factor(pm_job *job, const pm_qr *qr, pm_view room, const pm_slab_plan *plan, const int64_t *values)
{
    const int64_t m = qr->a.rows, n = qr->a.cols;
    const level l = level_of(job->device, m, n, plan);
    pm_geqrf_slabs_arguments slabs = {qr->a, .stack = room, .notes = room, .m = m, .n = n, .slabs = l.slabs};
    slabs.notes.col_stride = l.notes;
    slabs.stack.offset += l.slabs * l.notes;
    slabs.stack.rows = slabs.stack.col_stride = l.stack_rows;
    slabs.stack.cols = n;
    const pm_qr stack = {.a = slabs.stack, .tau = qr->tau};
    plan->step(job, &slabs, false, values);
    if (l.stack_rows > plan->most_rows)
        factor(job, &stack, pm_view_rows(room, l.elements, room.rows), plan, values);
    else
        pm_geqrf_whole(job, &stack, plan->items, plan->factor_stack, values);
    plan->step(job, &slabs, true, values);
}

void pm_factor_by_slabs(pm_job *job, const pm_qr *qr, const pm_slab_plan *plan, const int64_t *values)
{
    const pm_view *const a = &qr->a;
    const int64_t elements = workspace_elements(job->device, a->rows, a->cols, plan),
                  bytes = elements * pm_type_size(a->type);
    const double flops = 8 * (double)a->rows * (double)a->cols * (double)a->cols;
    const int64_t items = level_of(job->device, a->rows, a->cols, plan).slabs * plan->items;
    const int64_t step =
        pm_clamp(pm_workspace_limit(job->device) / bytes, 1, pm_tasks_per_launch(job->device, a->batch, flops, items));
    const pm_memory *const memory = pm_job_workspace(job, PM_SLOT_PANELS, step * bytes);
    for (int64_t first = 0; first < a->batch; first += step) {
        const pm_qr part = pm_qr_matrices(qr, first, step);
        factor(job, &part, pm_view_dense(memory, a->type, elements, 1, part.a.batch), plan, values);
    }
}
