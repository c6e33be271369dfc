/* getrf's gpu.right: right-looking LU, with a matrix of a batch to each work-group. */
#include "opencl/getrf/factoring.h"
#include "opencl/lu/gpu_block.h"

enum { BLOCK, DEPTH, LOCAL_KIB };

/* The size of the kernel's shared_state, without its `staged` member. */
static int64_t fixed_bytes(const pm_device *device, portmath_type type, int64_t group, const int64_t *values)
{
    const int64_t lanes = pm_lane_width(device, group);
    const int64_t search = lanes ? 2 * (pm_lane_bytes(device, group) + 16 * group / lanes) : 0;
    return values[BLOCK] * (values[BLOCK] + 3) / 2 * pm_type_size(type) + pm_max(search, 256) + 6 * group + 32;
}

static int64_t column_bytes(portmath_type type, const int64_t *values)
{
    return (values[BLOCK] * pm_type_size(type) / 16 | 1) * 16;
}

/* The columns of U in local memory: a multiple of DEPTH, and no more than a square matrix needs. */
static int64_t chunk_of(const pm_device *device, portmath_type type, int64_t group, const int64_t *values)
{
    const int64_t room = values[LOCAL_KIB] * PM_KIB - fixed_bytes(device, type, group, values);
    const int64_t most = pm_min(room / column_bytes(type, values), pm_max(group - values[BLOCK], 16));
    return most / values[DEPTH] * values[DEPTH];
}

/* The kernel needs much local memory. With wide warps, a compute unit has only as much as one work-group may take. */
static bool suits(const pm_device *device, const pm_problem *problem)
{
    return pm_block_suits_batch(device, problem) && (device->warp <= 32 || pm_device_is_cpu(device));
}

static void defaults(const pm_device *device, const pm_problem *problem, int64_t *values)
{
    const int64_t size = pm_type_size(problem->type);
    const bool few_registers = device->instructions == PM_INTEL_SUB_GROUPS && size > 4;
    /* The widest blocks take every register, and would spill a few on these devices. */
    const bool tight = device->instructions == PM_AMD_BUILTINS || (device->ptx_target > 0 && device->ptx_target < 90);
    values[BLOCK] = problem->m <= 96 || few_registers ? 16 : (size < 16 ? 32 : 28) - (tight ? 4 : 0);
    values[DEPTH] = size < 16 ? 4 : 2;
    values[LOCAL_KIB] = pm_min(48, device->local_bytes / PM_KIB);
}

static const char *check(const pm_device *device, const pm_problem *problem, const int64_t *values)
{
    const int64_t group = pm_block_group(device, problem->m), size = pm_type_size(problem->type);
    if (problem->n > 1024 || group > 1024)
        return "a side is above 1024";
    if ((values[BLOCK] + 2 * values[DEPTH]) * size > 640)
        return "the block needs more than 160 registers";
    if (fixed_bytes(device, problem->type, group, values) + 6 * group * size > values[LOCAL_KIB] * PM_KIB ||
        chunk_of(device, problem->type, group, values) < 8)
        return "LOCAL_KIB is too little for the rows and the block";
    const char *const fault =
        pm_loop_fault(device, problem->n * (problem->m + 8 * values[BLOCK]) + problem->m * problem->n / values[DEPTH]);
    return fault ? fault : pm_group_fault(device, group, values[LOCAL_KIB] * PM_KIB);
}

static void launch(pm_job *job, const pm_factoring_arguments *lu, const int64_t *values)
{
    const int64_t group = pm_block_group(job->device, lu->a.rows);
    pm_kernel_spec spec =
        pm_block_spec(job->device, "getrf/gpu_right", lu->a.type, group, values[BLOCK], values[DEPTH]);
    pm_define(&spec, "CHUNK", chunk_of(job->device, lu->a.type, group, values));
    pm_define_panel(job, &spec);
    pm_ask_for_many_registers(&spec, job->device);
    pm_launch_factoring(job, pm_job_kernel(job, &spec), lu->a.batch, lu);
}

static void record(pm_job *job, const void *call, const int64_t *values)
{
    const pm_lu *const lu = call;
    pm_factor_whole(job, lu, pm_block_group(job->device, lu->a.rows), launch, values);
}

const pm_variant pm_getrf_gpu_right = {
    .name = "gpu.right",
    .family = PM_FAMILY_GPU,
    .parameters = {PM_PARAMETER(BLOCK, 8, 12, 16, 20, 24, 28, 32), PM_PARAMETER(DEPTH, 1, 2, 4, 8),
                   PM_PARAMETER(LOCAL_KIB, 16, 24, 32, 48, 64)},
    .suits = suits,
    .defaults = defaults,
    .check = check,
    .record = record,
};
