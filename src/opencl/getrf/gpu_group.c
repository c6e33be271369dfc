/* getrf's gpu.group: a matrix of a batch to each work-group. */
#include "opencl/getrf/gpu_group.h"

/* The size of the kernel's shared_state. */
static int64_t state_bytes(portmath_type type, const int64_t *values)
{
    return values[BLOCK] * (pm_type_size(type) + 4) + (values[GROUP] + 8) * (pm_type_is_double(type) ? 16 : 8) + 32;
}

static bool suits(const pm_device *device, const pm_problem *problem)
{
    const int64_t size = pm_max(problem->m, problem->n);
    return size <= 64 || (size <= 256 && 2 * problem->batch >= device->compute_units);
}

void pm_gpu_group_defaults(const pm_device *device, const pm_problem *problem, int64_t *values)
{
    const int64_t size = pm_type_size(problem->type);
    values[GROUP] = pm_min(pm_min(problem->m <= 64 ? 64 : 256, device->max_group), device->local_bytes / 32);
    values[LOCAL_KIB] = pm_stages_in_local(device) ? pm_min(48, device->local_bytes / PM_KIB) : 0;
    values[BLOCK] = problem->m <= 512 && (problem->m + 64) * 16 * size <= values[LOCAL_KIB] * PM_KIB ? 16 : 8;
    values[ITEM] = size == 16 || device->kind != PORTMATH_DEVICE_DISCRETE_GPU ? 2 : 4;
}

const char *pm_gpu_group_fault(const pm_device *device, const pm_problem *problem, int64_t cols, const int64_t *values)
{
    const int64_t iterations_per_step =
        (problem->m / values[GROUP] + 1) * (values[BLOCK] + cols) + values[GROUP] / 8 + 4 * values[BLOCK];
    const char *const fault = pm_loop_fault(device, pm_max(cols * iterations_per_step, 4 * problem->m));
    return fault ? fault
                 : pm_group_fault(device, values[GROUP],
                                  pm_max(state_bytes(problem->type, values), values[LOCAL_KIB] * PM_KIB));
}

static const char *check(const pm_device *device, const pm_problem *problem, const int64_t *values)
{
    return pm_max(problem->m, problem->n) > 1024 ? "a side is above 1024"
                                                 : pm_gpu_group_fault(device, problem, problem->n, values);
}

/* The rows held in local memory, or 0 if they do not fit. There are only three sizes, so few kernels are compiled. */
static int64_t local_rows(const pm_view *a, const int64_t *values)
{
    const int64_t room =
        (values[LOCAL_KIB] * PM_KIB - state_bytes(a->type, values)) / (values[BLOCK] * pm_type_size(a->type));
    return a->rows > room ? 0 : pm_min(room, a->rows <= 64 ? 64 : a->rows <= 256 ? 256 : room);
}

void pm_gpu_group_launch(pm_job *job, const pm_factoring_arguments *block, const int64_t *values)
{
    pm_view whole = block->a;
    whole.rows += block->first; /* so that all of a matrix's panels that fit share one kernel */
    const int64_t rows = local_rows(&whole, values);
    pm_kernel_spec spec = pm_kernel_spec_for(job->device, "getrf/gpu_group", block->a.type, values[GROUP]);
    pm_define(&spec, "BLOCK", values[BLOCK]);
    pm_define(&spec, "ITEM", values[ITEM]);
    pm_define(&spec, "LOCAL_ROWS", rows > 0 ? rows : local_rows(&block->a, values));
    pm_launch_factoring(job, pm_job_kernel(job, &spec), block->a.batch, block);
}

static void record(pm_job *job, const void *call, const int64_t *values)
{
    pm_factor_whole(job, call, values[GROUP], pm_gpu_group_launch, values);
}

const pm_variant pm_getrf_gpu_group = {
    .name = "gpu.group",
    .family = PM_FAMILY_GPU,
    .parameters = {PM_GPU_GROUP_PARAMETERS},
    .suits = suits,
    .defaults = pm_gpu_group_defaults,
    .check = check,
    .record = record,
};
