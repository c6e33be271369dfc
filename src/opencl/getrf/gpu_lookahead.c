/* getrf's gpu.lookahead: wide panels between GEMMs. Each launch factors a block of the panel's columns in one
 * work-group's registers, while other work-groups update the rest of the panel. If the registers cannot hold even one
 * column, each column takes a launch, and all the work-groups share the rows. */
#include "opencl/getrf/factoring.h"
#include "opencl/lu/gpu_block.h"

/* A block has up to BLOCK columns and BLOCK_KIB in all, and a panel up to BLOCKS blocks. The work-group size gives each
 * work-item ROWS rows, within the range from USUAL_GROUP to GROUP. */
enum { GROUP, ROWS, BLOCK, BLOCK_KIB, BLOCKS, DEPTH };

enum { USUAL_GROUP = 256, MOST_ROWS = 32, MOST_ITEM_BYTES = 512, TALL_PANEL = 256 };

typedef struct {
    int64_t group;
    int64_t rows, cols; /* in one work-item */
} block_shape;

static block_shape shape_for(portmath_type type, int64_t rows, const int64_t *values)
{
    const int64_t group = pm_min(values[GROUP], pm_max(USUAL_GROUP, pm_ceil_pow2(rows) / values[ROWS]));
    const int64_t each = pm_max(pm_min(2, values[ROWS]), pm_ceil_pow2(pm_ceil_div(rows, group)));
    const int64_t bytes = pm_min(MOST_ITEM_BYTES, values[BLOCK_KIB] * PM_KIB / group);
    return (block_shape){group, each, pm_min(values[BLOCK], bytes / pm_type_size(type) / each)};
}

static bool fits(block_shape shape) { return shape.rows <= MOST_ROWS && shape.cols >= 1; }

static bool suits(const pm_device *device, const pm_problem *problem)
{
    (void)problem;
    return pm_block_suits(device);
}

static void defaults(const pm_device *device, const pm_problem *problem, int64_t *values)
{
    values[GROUP] = pm_min(device->takes_any_group ? 1024 : USUAL_GROUP, device->max_group);
    values[ROWS] = 4;
    values[DEPTH] = 2;
    values[BLOCK_KIB] = 128;
    const bool few_registers = device->instructions == PM_INTEL_SUB_GROUPS && pm_type_is_double(problem->type);
    values[BLOCK] = pm_type_size(problem->type) == 16 || few_registers ? 8 : 16;
    values[BLOCKS] = pm_max(device->compute_units / problem->batch, 8);
}

static const char *check(const pm_device *device, const pm_problem *problem, const int64_t *values)
{
    const char *const fault = pm_loop_fault(device, 4 * problem->m);
    return fault ? fault
                 : pm_group_fault(device, values[GROUP],
                                  pm_panel_state_bytes(problem->type, values[GROUP], values[BLOCK], values[DEPTH]));
}

PM_DECLARE_LAUNCH(getrf_gpu_lookahead, GETRF_GPU_LOOKAHEAD_ARGUMENTS)

static void launch_turns(pm_job *job, const pm_factoring_arguments *panel, const int64_t *values)
{
    const pm_view *const a = &panel->a;
    const block_shape shape = shape_for(a->type, a->rows, values);
    const int64_t blocks = pm_ceil_div(a->cols, shape.cols);
    pm_kernel_spec spec = pm_block_spec(job->device, "getrf/gpu_lookahead", a->type, shape.group, shape.cols,
                                        pm_clamp(shape.cols / 2, 1, values[DEPTH]));
    pm_define(&spec, "ROWS", shape.rows);
    pm_define(&spec, "CONTIGUOUS", a->row_stride == 1);
    pm_define_panel(job, &spec);
    pm_ask_for_many_registers(&spec, job->device);
    /* The last launch only swaps rows. */
    for (pm_turn turn = {0}; pm_next_turn(&turn, a->cols, shape.cols, blocks > 1 && panel->pivots.memory);) {
        const pm_getrf_gpu_lookahead_arguments arguments = {*panel, .turn = turn.number, .applied = turn.applied.first,
                                                            .factored = turn.factored.first};
        pm_launch_getrf_gpu_lookahead(job, pm_job_kernel(job, &spec), (turn.number == 0 ? 1 : blocks - 1) * a->batch,
                                      &arguments);
    }
}

PM_DECLARE_LAUNCH(getrf_gpu_tall, GETRF_GPU_TALL_ARGUMENTS)

static void launch_columns(pm_job *job, const pm_factoring_arguments *panel, const int64_t *values)
{
    const pm_view *const a = &panel->a;
    const int64_t group = pm_min(values[GROUP], USUAL_GROUP), slab_rows = pm_ceil_div(a->rows, group * group) * group;
    const int64_t slabs = pm_ceil_div(a->rows, slab_rows), copies = 2 * a->batch * (slabs + 1);
    pm_kernel_spec spec = pm_kernel_spec_for(job->device, "getrf/gpu_tall", a->type, group);
    pm_define_lanes(job, &spec);
    pm_getrf_gpu_tall_arguments arguments = {
        *panel, .copies = pm_job_workspace(job, PM_SLOT_PANELS, copies * GPU_TALL_COLUMNS * pm_type_size(a->type)),
        .rows = pm_job_workspace(job, PM_SLOT_COUNTERS, copies * 4), .slab_rows = slab_rows};
    for (; arguments.turn <= a->cols; arguments.turn++)
        pm_launch_getrf_gpu_tall(job, pm_job_kernel(job, &spec), slabs * a->batch, &arguments);
}

static void launch(pm_job *job, const pm_factoring_arguments *panel, const int64_t *values)
{
    (fits(shape_for(panel->a.type, panel->a.rows, values)) ? launch_turns : launch_columns)(job, panel, values);
}

/* A tall panel is wide for the sake of the GEMM that follows it, and is itself factored by halves. */
static int64_t panel_width(portmath_type type, int64_t rows, int64_t cols, const int64_t *values)
{
    const block_shape shape = shape_for(type, rows, values);
    if (fits(shape))
        return shape.cols * values[BLOCKS];
    return cols > TALL_PANEL ? TALL_PANEL : pm_cut_in_half((pm_span){0, cols}, GPU_TALL_COLUMNS);
}

static void record(pm_job *job, const void *call, const int64_t *values)
{
    const pm_lu *const lu = call;
    pm_factor_by_panels(job, lu, panel_width, pm_max(values[GROUP] * values[BLOCKS], 2 * lu->a.rows), launch, values);
}

const pm_variant pm_getrf_gpu_lookahead = {
    .name = "gpu.lookahead",
    .family = PM_FAMILY_GPU,
    .parameters = {PM_PARAMETER(GROUP, 64, 128, 256, 512, 1024), PM_PARAMETER(ROWS, 1, 2, 4, 8, 16),
                   PM_PARAMETER(BLOCK, 4, 8, 16, 32), PM_PARAMETER(BLOCK_KIB, 16, 32, 64, 128),
                   PM_PARAMETER(BLOCKS, 2, 4, 8, 16, 32, 64, 128), PM_PARAMETER(DEPTH, 1, 2, 4)},
    .suits = suits,
    .defaults = defaults,
    .check = check,
    .record = record,
};
