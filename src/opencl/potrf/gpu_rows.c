/* potrf's gpu.registers, gpu.rows and gpu.recursive all give each work-item a row. In gpu.registers a matrix is one
 * panel, and a work-group has several. gpu.recursive cuts a large matrix into blocks for gpu.rows's kernel. */
#include "opencl/engine/intrinsics.h"
#include "opencl/potrf/factoring.h"

enum { GROUP, BLOCK, DEPTH };

enum { MOST_ROW_BYTES = 512 };

#define PANEL_PARAMETERS                                                                   \
    {                                                                                      \
        PM_PARAMETER(GROUP, 16, 32, 64, 128, 256, 512), PM_PARAMETER(BLOCK, 4, 8, 16, 32), \
            PM_PARAMETER(DEPTH, 8, 16, 32, 64, 96)                                         \
    }

typedef struct {
    int64_t group, team, block, depth;
} shape;

static int64_t local_bytes(portmath_type type, shape s)
{
    return s.group / s.team * (2 * s.block + 1 + s.depth * s.block) * pm_type_size(type);
}

static void launch_shape(pm_job *job, const pm_factoring_arguments *block, shape s)
{
    const bool parking = s.depth > 0 && block->a.col_stride < block->a.row_stride;
    pm_kernel_spec spec = pm_kernel_spec_for(job->device, "potrf/gpu_rows", block->a.type, s.group);
    pm_define(&spec, "TEAM", s.team);
    pm_define(&spec, "BLOCK", s.block);
    pm_define(&spec, "DEPTH", s.depth);
    pm_define(&spec, "UNROLLED", !pm_device_is_cpu(job->device));
    pm_define(&spec, "PARKING", parking);
    if (s.block * pm_type_size(block->a.type) >= 128 || (parking && s.block >= 16))
        pm_ask_for_many_registers(&spec, job->device);
    pm_launch_factoring(job, pm_job_kernel(job, &spec), pm_ceil_div(block->batch, s.group / s.team), block);
}

/* The bytes of a row that the device's registers hold. */
static int64_t row_bytes(const pm_device *device)
{
    const bool narrow = device->instructions == PM_INTEL_SUB_GROUPS && device->lanes == 16;
    return device->kind == PORTMATH_DEVICE_DISCRETE_GPU && !narrow ? MOST_ROW_BYTES : 64;
}

/* A CPU compiles slowly, so its sizes are rounded up to share kernels. */
static shape whole_rows(const pm_device *device, int64_t n, const int64_t *values)
{
    const int64_t size = pm_device_is_cpu(device) ? pm_ceil_pow2(pm_max(4, n)) : pm_max(2, n);
    return (shape){values[GROUP], size, size, 0};
}

static bool registers_suit(const pm_device *device, const pm_problem *problem)
{
    return problem->n <= 32 && problem->n * pm_type_size(problem->type) <= row_bytes(device);
}

static void registers_defaults(const pm_device *device, const pm_problem *problem, int64_t *values)
{
    values[GROUP] = pm_min(64 % problem->n > 8 ? 128 : 64, device->max_group);
}

static const char *registers_check(const pm_device *device, const pm_problem *problem, const int64_t *values)
{
    if (problem->n > 32)
        return "the order is above 32";
    const shape s = whole_rows(device, problem->n, values);
    return s.team > s.group ? "the order is above GROUP"
                            : pm_group_fault(device, s.group, local_bytes(problem->type, s));
}

static void launch_registers(pm_job *job, const pm_factoring_arguments *block, const int64_t *values)
{
    launch_shape(job, block, whole_rows(job->device, block->n, values));
}

static void record_registers(pm_job *job, const void *call, const int64_t *values)
{
    pm_cholesky_by_halves(job, call, 32, 64, launch_registers, values);
}

/* A matrix takes whole warps, up to GROUP. A CPU has one size. */
static shape panels(const pm_device *device, int64_t n, const int64_t *values)
{
    const int64_t team =
        pm_device_is_cpu(device) ? values[GROUP] : pm_min(values[GROUP], pm_round_up(n, pm_max(32, device->warp)));
    return (shape){team, team, values[BLOCK], values[DEPTH]};
}

static bool rows_suit(const pm_device *device, const pm_problem *problem)
{
    return problem->n <= pm_min(256, device->max_group) && 2 * problem->batch >= device->compute_units &&
           device->loop_limit == 0;
}

static void panel_defaults(const pm_device *device, const pm_problem *problem, int64_t group, int64_t *values)
{
    const int64_t size = pm_type_size(problem->type);
    values[GROUP] = pm_min(group, device->max_group);
    values[BLOCK] = pm_min(16, row_bytes(device) / size);
    values[DEPTH] = device->local_bytes / 2 / (values[BLOCK] * size);
}

static void rows_defaults(const pm_device *device, const pm_problem *problem, int64_t *values)
{
    panel_defaults(device, problem, 256, values);
}

static void recursive_defaults(const pm_device *device, const pm_problem *problem, int64_t *values)
{
    panel_defaults(device, problem, 128, values);
}

static const char *recursive_check(const pm_device *device, const pm_problem *problem, const int64_t *values)
{
    const shape s = panels(device, problem->n, values);
    const int64_t n = pm_min(problem->n, s.team);
    if (s.team % s.block != 0)
        return "BLOCK does not divide the group";
    const char *const fault = pm_loop_fault(device, n * (n + 2 * s.block + 8));
    return fault ? fault : pm_group_fault(device, s.group, local_bytes(problem->type, s));
}

static const char *rows_check(const pm_device *device, const pm_problem *problem, const int64_t *values)
{
    return problem->n > values[GROUP] ? "the order is above GROUP" : recursive_check(device, problem, values);
}

/* The shape counts the rows before the block too, so that all of a matrix's blocks share one kernel. */
static void launch_panels(pm_job *job, const pm_factoring_arguments *block, const int64_t *values)
{
    launch_shape(job, block, panels(job->device, block->first + block->n, values));
}

static void record_panels(pm_job *job, const void *call, const int64_t *values)
{
    pm_cholesky_by_halves(job, call, values[GROUP], values[GROUP], launch_panels, values);
}

const pm_variant pm_potrf_gpu_registers = {
    .name = "gpu.registers",
    .family = PM_FAMILY_GPU,
    .parameters = {PM_PARAMETER(GROUP, 16, 32, 64, 128, 256)},
    .suits = registers_suit,
    .defaults = registers_defaults,
    .check = registers_check,
    .record = record_registers,
};

const pm_variant pm_potrf_gpu_rows = {
    .name = "gpu.rows",
    .family = PM_FAMILY_GPU,
    .parameters = PANEL_PARAMETERS,
    .suits = rows_suit,
    .defaults = rows_defaults,
    .check = rows_check,
    .record = record_panels,
};

const pm_variant pm_potrf_gpu_recursive = {
    .name = "gpu.recursive",
    .family = PM_FAMILY_GPU,
    .parameters = PANEL_PARAMETERS,
    .defaults = recursive_defaults,
    .check = recursive_check,
    .record = record_panels,
};
