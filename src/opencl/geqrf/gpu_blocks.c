/* geqrf's variants on the blocks of kernels/geqrf/gpu_block.cl. gpu.registers holds several tiny matrices in a
 * work-group, and gpu.group one matrix, which it takes a block at a time. gpu.lookahead has a work-group for each block
 * of a large matrix, and gpu.tall one for each slab of rows. */
#include "opencl/engine/intrinsics.h"
#include "opencl/geqrf/slabs.h"

enum { GROUP, REGISTERS, SLAB_ROWS };

enum {
    RUN = 4,        /* as in the kernel */
    MOST_ROWS = 64, /* in a work-item, whose loops over them are unrolled */
    MOST_CHUNK = 8,
    MOST_EXACT_SPLIT = 8, /* larger ones are powers of two, so that a large matrix's panels share their kernels */
    SECTOR_BYTES = 32,
    WIDEST_SLAB = 64,
    NARROWEST_BLOCK = 4
};

/* REGISTERS counts the 32-bit ones that hold the block. */
#define BLOCK_PARAMETERS PM_PARAMETER(GROUP, 16, 32, 64, 128, 256, 512), PM_PARAMETER(REGISTERS, 16, 32, 64, 128)

typedef struct {
    int64_t columns, split, rows, teams, chunk;
} block_shape;

static int64_t rows_in_registers(portmath_type type, const int64_t *values)
{
    return pm_min(MOST_ROWS, values[REGISTERS] * 4 / pm_type_size(type));
}

/* Divides m rows among at least `least_split` work-items per column, so that together they read whole sectors of
 * memory. A CPU compiles slowly, so there the shapes are rounded to a few. */
static block_shape shape_of(const pm_device *device, portmath_type type, int64_t m, int64_t least_split,
                            const int64_t *values)
{
    const int64_t most = rows_in_registers(type, values);
    const int64_t needed = pm_ceil_div(m, most);
    const bool is_exact = needed <= MOST_EXACT_SPLIT && !pm_device_is_cpu(device);
    const int64_t split = pm_max(is_exact ? needed : pm_ceil_pow2(needed), least_split);
    const int64_t rows = pm_device_is_cpu(device) ? most : pm_round_up(pm_ceil_div(m, split), RUN);
    return (block_shape){values[GROUP] / split, split, rows, .teams = 1, .chunk = 1};
}

static int64_t state_bytes(block_shape s, portmath_type type)
{
    const int64_t pitch = s.split | 1, overlaps = (s.chunk * (s.chunk - 1) / 2 + 1) * s.split;
    const int64_t each =
        s.chunk * (2 * (s.split * s.rows + 2) + s.columns * pitch) + 1 + s.columns + pitch + 2 * s.split;
    return (s.teams * each + overlaps) * pm_type_size(type);
}

/* A wider chunk saves barriers. Its sums must stay few beside the rows, and its local memory small beside the
 * registers, so that as many work-groups fit a compute unit. */
static block_shape with_chunks(const pm_device *device, block_shape s, portmath_type type, const int64_t *values)
{
    const int64_t room = pm_min(device->local_bytes, values[GROUP] * values[REGISTERS] * 3 / 2);
    s.chunk = pm_min(MOST_CHUNK, 1 + s.rows / pm_max(RUN, s.split));
    while (s.chunk > 1 && (s.chunk * (s.chunk - 1) / 2 > s.columns || state_bytes(s, type) > room))
        s.chunk--;
    return s;
}

/* One team, whose block is no wider than the matrix needs. Filling the sectors of f32 would make it too narrow. */
static block_shape group_shape(const pm_device *device, portmath_type type, int64_t m, int64_t n, const int64_t *values)
{
    const int64_t for_width = values[GROUP] / pm_ceil_pow2(pm_max(n, NARROWEST_BLOCK));
    const int64_t for_sectors = pm_min(SECTOR_BYTES / pm_type_size(type), 4);
    const block_shape s = shape_of(device, type, m, pm_max(for_width, for_sectors), values);
    return n > s.columns ? with_chunks(device, s, type, values) : s;
}

/* `steps` is the number of reflectors that one work-group applies. */
static const char *shape_fault(const pm_device *device, block_shape s, portmath_type type, int64_t steps,
                               const int64_t *values)
{
    if (s.columns < NARROWEST_BLOCK || s.teams < 1)
        return "the columns do not fit the work-group's registers";
    const char *const fault = pm_loop_fault(device, pm_size_mul(steps, 9 * s.rows + 3 * s.split + 8));
    return fault ? fault : pm_group_fault(device, values[GROUP], state_bytes(s, type));
}

static pm_kernel_spec block_spec(const pm_device *device, const char *file, portmath_type type, block_shape s)
{
    pm_kernel_spec spec = pm_kernel_spec_for(device, file, type, s.teams * s.columns * s.split);
    pm_define(&spec, "COLUMNS", s.columns);
    pm_define(&spec, "SPLIT", s.split);
    pm_define(&spec, "ROWS", s.rows);
    pm_define(&spec, "CHUNK", s.chunk);
    if (s.rows * pm_type_size(type) >= 128 || s.chunk > 1)
        pm_ask_for_many_registers(&spec, device);
    return spec;
}

/* Whether a work-group's registers hold the narrowest block of the matrix's whole columns. */
static bool holds_columns(const pm_device *device, const pm_problem *problem, const int64_t *values)
{
    return shape_of(device, problem->type, problem->m, 1, values).columns >= NARROWEST_BLOCK;
}

static void block_defaults(const pm_device *device, const pm_problem *problem, int64_t *values)
{
    const bool has_many = device->kind == PORTMATH_DEVICE_DISCRETE_GPU && device->instructions != PM_INTEL_SUB_GROUPS;
    values[REGISTERS] = has_many ? 128 : 32;
    values[GROUP] = pm_min(64, device->max_group);
    if (problem->m * problem->n > 1024 || !holds_columns(device, problem, values))
        values[GROUP] = pm_min(256, device->max_group);
}

static block_shape tiny_shape(const pm_device *device, portmath_type type, int64_t m, int64_t n, const int64_t *values)
{
    const int64_t split = pm_min(SECTOR_BYTES / pm_type_size(type), pm_floor_pow2(pm_max(1, m / RUN)));
    block_shape s = shape_of(device, type, m, split, values);
    s.columns = pm_ceil_pow2(pm_max(n, NARROWEST_BLOCK));
    s.teams = values[GROUP] / (s.columns * s.split);
    return s;
}

static bool registers_suits(const pm_device *device, const pm_problem *problem)
{
    (void)device;
    return pm_max(problem->m, problem->n) <= 32;
}

static const char *registers_check(const pm_device *device, const pm_problem *problem, const int64_t *values)
{
    return shape_fault(device, tiny_shape(device, problem->type, problem->m, problem->n, values), problem->type,
                       problem->n, values);
}

static void launch_teams(pm_job *job, const pm_geqrf_arguments *qr, block_shape s)
{
    const pm_kernel_spec spec = block_spec(job->device, "geqrf/gpu_group", qr->a.type, s);
    pm_launch_geqrf(job, pm_job_kernel(job, &spec), pm_ceil_div(qr->batch, s.teams), qr);
}

static void registers_launch(pm_job *job, const pm_geqrf_arguments *qr, const int64_t *values)
{
    launch_teams(job, qr, tiny_shape(job->device, qr->a.type, qr->m, qr->n, values));
}

static void registers_record(pm_job *job, const void *call, const int64_t *values)
{
    pm_geqrf_whole(job, call, values[GROUP], registers_launch, values);
}

const pm_variant pm_geqrf_gpu_registers = {
    .name = "gpu.registers",
    .family = PM_FAMILY_GPU,
    .parameters = {BLOCK_PARAMETERS},
    .suits = registers_suits,
    .defaults = block_defaults,
    .check = registers_check,
    .record = registers_record,
};

/* Left-looking, each block meets all the reflectors before it. */
static int64_t left_looking_steps(block_shape s, int64_t n) { return n * (n / pm_max(1, s.columns) + 2) / 2; }

static bool group_suits(const pm_device *device, const pm_problem *problem)
{
    const int64_t size = pm_max(problem->m, problem->n);
    return (problem->m <= 256 && problem->n <= 64) || (size <= 512 && 2 * problem->batch >= device->compute_units);
}

static const char *group_check(const pm_device *device, const pm_problem *problem, const int64_t *values)
{
    const block_shape s = group_shape(device, problem->type, problem->m, problem->n, values);
    return problem->n > 1024 ? "there are more than 1024 columns"
                             : shape_fault(device, s, problem->type, left_looking_steps(s, problem->n), values);
}

static void group_launch(pm_job *job, const pm_geqrf_arguments *qr, const int64_t *values)
{
    launch_teams(job, qr, group_shape(job->device, qr->a.type, qr->m, qr->n, values));
}

static void group_record(pm_job *job, const void *call, const int64_t *values)
{
    pm_geqrf_whole(job, call, values[GROUP], group_launch, values);
}

const pm_variant pm_geqrf_gpu_group = {
    .name = "gpu.group",
    .family = PM_FAMILY_GPU,
    .parameters = {BLOCK_PARAMETERS},
    .suits = group_suits,
    .defaults = block_defaults,
    .check = group_check,
    .record = group_record,
};

/* Narrow blocks spread the update over more compute units. */
static block_shape lookahead_shape(const pm_device *device, portmath_type type, int64_t m, const int64_t *values)
{
    return shape_of(device, type, m, pm_max(1, values[GROUP] / 16), values);
}

/* This variant updates the trailing columns without GEMM, so it loses once they are more than fill the device. */
static bool lookahead_suits(const pm_device *device, const pm_problem *problem)
{
    return problem->n <= 128 || problem->n * problem->batch <= 16 * pm_max(16, device->compute_units);
}

static const char *lookahead_check(const pm_device *device, const pm_problem *problem, const int64_t *values)
{
    const block_shape s = lookahead_shape(device, problem->type, problem->m, values);
    return problem->n > 1 << 16 ? "there are more than 65536 columns"
                                : shape_fault(device, s, problem->type, 2 * s.columns, values);
}

PM_DECLARE_LAUNCH(geqrf_gpu_lookahead, GEQRF_GPU_LOOKAHEAD_ARGUMENTS)

static void lookahead_launch(pm_job *job, const pm_geqrf_arguments *qr, const int64_t *values)
{
    const block_shape s = lookahead_shape(job->device, qr->a.type, qr->m, values);
    const pm_kernel_spec spec = block_spec(job->device, "geqrf/gpu_lookahead", qr->a.type, s);
    pm_geqrf_gpu_lookahead_arguments arguments = {.geqrf = *qr};
    for (pm_turn turn = {0}; pm_geqrf_next_turn(&turn, qr, s.columns, &arguments.qr_turn);) {
        const int64_t blocks = turn.number == 0 ? 1 : pm_ceil_div(qr->n - turn.factored.first, s.columns);
        pm_launch_geqrf_gpu_lookahead(job, pm_job_kernel(job, &spec), blocks * qr->batch, &arguments);
    }
}

static void lookahead_record(pm_job *job, const void *call, const int64_t *values)
{
    const pm_qr *const qr = call;
    pm_geqrf_whole(job, qr, values[GROUP] * pm_ceil_div(qr->a.cols, NARROWEST_BLOCK), lookahead_launch, values);
}

const pm_variant pm_geqrf_gpu_lookahead = {
    .name = "gpu.lookahead",
    .family = PM_FAMILY_GPU,
    .parameters = {BLOCK_PARAMETERS},
    .suits = lookahead_suits,
    .defaults = block_defaults,
    .check = lookahead_check,
    .record = lookahead_record,
};

/* Very tall matrices, and narrow panels whose columns are too long for one work-group. */
static bool tall_suits(const pm_device *device, const pm_problem *problem)
{
    int64_t values[PM_MAX_PARAMETERS];
    block_defaults(device, problem, values);
    return (problem->n <= WIDEST_SLAB && problem->m > pm_max(1024, 32 * problem->n)) ||
           (problem->n <= PM_GEQRF_NARROWEST_PANEL && lookahead_check(device, problem, values) != NULL);
}

/* As many rows as leave the slab one block, but enough for the stack to be much shorter than the matrix. */
static void tall_defaults(const pm_device *device, const pm_problem *problem, int64_t *values)
{
    block_defaults(device, problem, values);
    const int64_t split = values[GROUP] / pm_ceil_pow2(pm_max(problem->n, 16));
    values[SLAB_ROWS] = pm_max(split * rows_in_registers(problem->type, values), pm_ceil_pow2(8 * problem->n));
}

static void tall_step(pm_job *job, const pm_geqrf_slabs_arguments *slabs, bool expanding, const int64_t *values)
{
    const block_shape s = group_shape(job->device, slabs->a.type, values[SLAB_ROWS], slabs->n, values);
    pm_kernel_spec spec = block_spec(job->device, "geqrf/gpu_tall", slabs->a.type, s);
    pm_define(&spec, "EXPANDING", expanding);
    pm_launch_geqrf_slabs(job, pm_job_kernel(job, &spec), slabs->slabs * slabs->a.batch, slabs);
}

static void stack_launch(pm_job *job, const pm_geqrf_arguments *qr, const int64_t *values)
{
    launch_teams(job, qr, group_shape(job->device, qr->a.type, values[SLAB_ROWS], qr->n, values));
}

static pm_slab_plan tall_plan(int64_t n, const int64_t *values)
{
    return (pm_slab_plan){values[SLAB_ROWS], n, values[GROUP], tall_step, stack_launch};
}

static const char *tall_check(const pm_device *device, const pm_problem *problem, const int64_t *values)
{
    const pm_slab_plan plan = tall_plan(problem->n, values);
    const block_shape s = group_shape(device, problem->type, values[SLAB_ROWS], problem->n, values);
    const char *const fault = pm_slabs_fault(device, problem, &plan);
    return fault ? fault : shape_fault(device, s, problem->type, left_looking_steps(s, problem->n), values);
}

static void tall_record(pm_job *job, const void *call, const int64_t *values)
{
    const pm_slab_plan plan = tall_plan(((const pm_qr *)call)->a.cols, values);
    pm_factor_by_slabs(job, call, &plan, values);
}

const pm_variant pm_geqrf_gpu_tall = {
    .name = "gpu.tall",
    .family = PM_FAMILY_GPU,
    .parameters = {BLOCK_PARAMETERS, PM_PARAMETER(SLAB_ROWS, 32, 64, 128, 256, 512, 1024, 2048)},
    .suits = tall_suits,
    .defaults = tall_defaults,
    .check = tall_check,
    .record = tall_record,
};
