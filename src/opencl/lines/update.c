/* Updates of rank 1 and 2. */
#include "opencl/engine/choose.h"
#include "opencl/lines/lines.h"

PM_DECLARE_LAUNCH(update, UPDATE_ARGUMENTS)

void pm_cl_update(pm_job *job, const pm_call *call)
{
    const pm_level2 *const update = call->arguments;
    if (!pm_scalar_is_zero(update->alpha))
        pm_job_choose(job, &call->problem, update);
}

static pm_update_arguments arguments_of(const pm_level2 *call)
{
    const pm_problem *const p = &call->options;
    const bool hermitian = p->shape == PORTMATH_HERMITIAN, conjugate = hermitian || p->op_a == PORTMATH_CONJ_TRANS,
               are_rows = pm_lines_of(call).are_rows;
    const pm_view y = call->y.memory ? call->y : call->x;
    return (pm_update_arguments){.lines = pm_lines_arguments_of(call),
                                 .u = are_rows ? y : call->x,
                                 .v = are_rows ? call->x : y,
                                 .alpha = call->alpha,
                                 .beta = {call->alpha.re, hermitian ? -call->alpha.im : call->alpha.im},
                                 .two_terms = p->form,
                                 .real_diagonal = hermitian,
                                 .conjugate_along = conjugate && are_rows,
                                 .conjugate_across = conjugate && !are_rows};
}

static void record(pm_job *job, const pm_level2 *call, const pm_kernel_spec *spec, int64_t block, int64_t chunk,
                   bool has_workers)
{
    const pm_lines_arguments lines = pm_lines_arguments_of(call);
    const pm_strips_arguments all = pm_strips_of(&lines, block, chunk);
    const int64_t most = pm_strips_per_launch(job->device, &all, spec->group, 0),
                  matrices = pm_max(1, most / all.blocks);
    pm_kernel *const kernel = pm_job_kernel(job, spec);
    for (int64_t first = 0; first < lines.batch; first += matrices)
        for (int64_t first_block = 0; first_block < all.blocks; first_block += most) {
            const pm_level2 part = pm_level2_part(call, first, matrices);
            pm_update_arguments a = arguments_of(&part);
            a.strips = all;
            a.strips.first_block = first_block;
            a.strips.blocks = pm_min(most, all.blocks - first_block);
            a.strips.tasks = a.lines.batch * a.strips.blocks * all.chunks;
            pm_launch_update(job, kernel,
                             has_workers ? pm_strips_hire(job, &a.strips, 2 * all.chunk * pm_sum_bytes(spec->type))
                                         : a.strips.tasks,
                             &a);
        }
}

enum { VECTOR_BYTES, LINES, CHUNK_KIB };

static void cpu_defaults(const pm_device *device, const pm_problem *problem, int64_t *values)
{
    (void)problem;
    values[VECTOR_BYTES] = device->vector_bytes;
    values[LINES] = 256;
    values[CHUNK_KIB] = 64;
}

static void record_cpu(pm_job *job, const void *data, const int64_t *values)
{
    const pm_level2 *const call = data;
    pm_kernel_spec spec = pm_vector_spec(job->device, "lines/update_cpu_strips", call->a.type, values[VECTOR_BYTES]);
    record(job, call, &spec, values[LINES], values[CHUNK_KIB] * PM_KIB / pm_sum_bytes(call->a.type), true);
}

enum { GROUP, ITEMS };

static void basic_defaults(const pm_device *device, const pm_problem *problem, int64_t *values)
{
    (void)problem;
    values[GROUP] = pm_plain_group(device);
    values[ITEMS] = 16;
}

/* Each task rereads its part of the vectors, so tasks are as large as they can be while still filling the device. */
static void gpu_defaults(const pm_device *device, const pm_problem *problem, int64_t *values)
{
    enum { ITEMS_FOR_A_UNIT = 2048 };
    values[GROUP] = pm_min(128, device->max_group);
    const int64_t elements = pm_size_mul(problem->m * problem->n, problem->batch);
    values[ITEMS] = pm_clamp(elements / (device->compute_units * ITEMS_FOR_A_UNIT), 16, 64);
}

static const char *check(const pm_device *device, const pm_problem *problem, const int64_t *values)
{
    (void)problem;
    return pm_group_fault(device, values[GROUP], 0);
}

/* A work-item has ITEMS elements, unless the lines are so short that local memory could not hold their factors. */
static void record_plain(pm_job *job, const pm_level2 *call, const int64_t *values, int64_t held)
{
    pm_kernel_spec spec = pm_kernel_spec_for(job->device, "lines/update_plain", call->a.type, values[GROUP]);
    pm_define(&spec, "HELD", held);
    const int64_t abreast = pm_min(values[GROUP], pm_ceil_pow2(pm_lines_of(call).length)),
                  block = values[ITEMS] * values[GROUP] / abreast;
    record(job, call, &spec, held > 0 ? pm_min(block, held) : block, pm_max(abreast, values[GROUP] == 1 ? 64 : 1),
           false);
}

static void record_basic(pm_job *job, const void *call, const int64_t *values) { record_plain(job, call, values, 0); }

static void record_gpu(pm_job *job, const void *data, const int64_t *values)
{
    enum { HELD = 256 };
    const pm_level2 *const call = data;
    const bool fits = 2 * pm_sum_bytes(call->a.type) * HELD <= job->device->local_bytes;
    record_plain(job, call, values, pm_stages_in_local(job->device) && fits ? HELD : 0);
}

#define PLAIN                                                                                               \
    .parameters = {PM_PARAMETER(GROUP, 1, 4, 16, 32, 64, 128, 256), PM_PARAMETER(ITEMS, 4, 8, 16, 32, 64)}, \
    .check = check

static const pm_variant cpu_strips = {
    .name = "cpu.strips",
    .family = PM_FAMILY_CPU,
    .parameters = {PM_PARAMETER(VECTOR_BYTES, 16, 32, 64), PM_PARAMETER(LINES, 64, 128, 256, 512),
                   PM_PARAMETER(CHUNK_KIB, 4, 8, 16, 32, 64, 128)},
    .defaults = cpu_defaults,
    .record = record_cpu,
};
static const pm_variant gpu_plain = {
    .name = "gpu.plain", .family = PM_FAMILY_GPU, .defaults = gpu_defaults, PLAIN, .record = record_gpu};
static const pm_variant basic_plain = {
    .name = "basic.plain", .family = PM_FAMILY_BASIC, .defaults = basic_defaults, PLAIN, .record = record_basic};

const pm_variant *const pm_update_variants[] = {&cpu_strips, &gpu_plain, &basic_plain, NULL};
