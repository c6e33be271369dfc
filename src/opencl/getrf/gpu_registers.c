/* getrf's gpu.registers: a row of a tiny matrix to each work-item. */
#include "opencl/engine/intrinsics.h"
#include "opencl/getrf/factoring.h"

enum { GROUP };

/* Three of the largest matrices fill four warps. */
enum { MOST_SIDE = 42, MOST_ROW_BYTES = 576 };

/* A CPU compiles slowly, so its sizes are rounded up to share kernels. */
static int64_t size_of(const pm_device *device, int64_t m, int64_t n)
{
    const int64_t side = pm_max(2, pm_max(m, n));
    return pm_device_is_cpu(device) ? pm_min(pm_ceil_pow2(pm_max(4, side)), pm_round_up(side, 12)) : side;
}

static int64_t row_bytes(const pm_problem *problem)
{
    return pm_max(problem->m, problem->n) * pm_type_size(problem->type);
}

static bool fits(const pm_problem *problem)
{
    return pm_max(problem->m, problem->n) <= MOST_SIDE && row_bytes(problem) <= MOST_ROW_BYTES;
}

static bool suits(const pm_device *device, const pm_problem *problem)
{
    /* With 16 lanes, Intel's compiler keeps a longer row in memory instead of registers. */
    if (device->instructions == PM_INTEL_SUB_GROUPS && device->lanes == 16 && row_bytes(problem) > 192)
        return false;
    return device->kind == PORTMATH_DEVICE_DISCRETE_GPU ? fits(problem) : row_bytes(problem) <= 128;
}

/* Takes 128 work-items instead of 64 where that leaves a smaller share of them idle. */
static void defaults(const pm_device *device, const pm_problem *problem, int64_t *values)
{
    const int64_t size = size_of(device, problem->m, problem->n), spare = 64 % size;
    values[GROUP] = pm_min(spare > 8 && 2 * spare >= size ? 128 : 64, device->max_group);
}

static const char *check(const pm_device *device, const pm_problem *problem, const int64_t *values)
{
    const int64_t size = size_of(device, problem->m, problem->n);
    const int64_t entry_bytes = pm_type_size(problem->type) + (pm_type_is_double(problem->type) ? 8 : 4);
    if (!fits(problem))
        return "a side is above 42, or a row needs more than 144 registers";
    if (size > values[GROUP])
        return "a side is above GROUP";
    return pm_group_fault(device, values[GROUP], values[GROUP] / size * (size | 1) * entry_bytes + 16);
}

static void launch(pm_job *job, const pm_factoring_arguments *lu, const int64_t *values)
{
    const int64_t size = size_of(job->device, lu->a.rows, lu->a.cols);
    pm_kernel_spec spec = pm_kernel_spec_for(job->device, "getrf/gpu_registers", lu->a.type, values[GROUP]);
    pm_define(&spec, "SIZE", size);
    /* A CPU's compiler turns the code between each two barriers into a loop, and takes minutes for 64 of them. */
    pm_define(&spec, "UNROLLED", !pm_device_is_cpu(job->device));
    if (size > 16 || size * pm_type_size(lu->a.type) >= 128)
        pm_ask_for_many_registers(&spec, job->device);
    /* Where a warp holds one matrix in any case, its lanes search for the pivot together. */
    if (size <= 32 && values[GROUP] / size == values[GROUP] / 32 && pm_lane_width(job->device, values[GROUP]) >= 32)
        pm_define_lanes(job, &spec);
    pm_launch_factoring(job, pm_job_kernel(job, &spec), pm_ceil_div(lu->a.batch, values[GROUP] / size), lu);
}

static void record(pm_job *job, const void *call, const int64_t *values)
{
    pm_factor_whole(job, call, 32, launch, values);
}

const pm_variant pm_getrf_gpu_registers = {
    .name = "gpu.registers",
    .family = PM_FAMILY_GPU,
    .parameters = {PM_PARAMETER(GROUP, 16, 32, 64, 128, 256)},
    .suits = suits,
    .defaults = defaults,
    .check = check,
    .record = record,
};
