/* Products of a structured matrix and a vector. */
#include "model/problem_class.h"
#include "opencl/engine/choose.h"
#include "opencl/engine/intrinsics.h"
#include "opencl/gemm/gemm.h"
#include "opencl/lines/lines.h"

PM_DECLARE_LAUNCH(matvec, MATVEC_ARGUMENTS)

void pm_cl_matvec(pm_job *job, const pm_call *call)
{
    const pm_level2 *const product = call->arguments;
    if (product->x.rows == 0 || pm_scalar_is_zero(product->alpha))
        pm_scale_record(job, product->beta, &product->y);
    else
        pm_job_choose(job, &call->problem, product);
}

static pm_matvec_arguments arguments_of(const pm_level2 *call)
{
    const pm_problem *const p = &call->options;
    const bool hermitian = p->shape == PORTMATH_HERMITIAN, mirrored = hermitian || p->shape == PORTMATH_SYMMETRIC,
               are_rows = pm_lines_of(call).are_rows, conjugate = p->op_a == PORTMATH_CONJ_TRANS;
    return (pm_matvec_arguments){.lines = pm_lines_arguments_of(call),
                                 .x = call->x,
                                 .y = call->y,
                                 .alpha = call->alpha,
                                 .beta = call->beta,
                                 .m = p->m,
                                 .dots = are_rows || mirrored,
                                 .sweeps = !are_rows || mirrored,
                                 .conjugate_dots = conjugate != (hermitian && !are_rows),
                                 .conjugate_sweeps = conjugate != (hermitian && are_rows)};
}

/* A core takes many rows at a time. */
static void launch_rows(pm_job *job, pm_matvec_arguments *arguments, int64_t group, bool from_strips)
{
    pm_kernel_spec spec = pm_kernel_spec_for(job->device, "lines/matvec_rows", arguments->y.type, group);
    pm_define(&spec, "FROM_STRIPS", from_strips);
    arguments->rows_each = group == 1 && job->device->loop_limit == 0 ? 512 : 1;
    pm_launch_matvec(job, pm_job_kernel(job, &spec),
                     pm_ceil_div(pm_ceil_div(arguments->m, arguments->rows_each) * arguments->lines.batch, group),
                     arguments);
}

/* *.rows: a work-item to each element of y. It reads a symmetric matrix twice, and a wide one with poor locality. */
enum { GROUP };

static int64_t longest_row(const pm_problem *p)
{
    return p->storage == PORTMATH_BANDED ? pm_min(p->n, 2 * (p->lower + p->upper) + 1) : p->n;
}

static bool rows_suit(const pm_device *device, const pm_problem *problem)
{
    return longest_row(problem) <= (pm_device_is_cpu(device) ? 16 : 64);
}

static void rows_defaults(const pm_device *device, const pm_problem *problem, int64_t *values)
{
    (void)problem;
    values[GROUP] = pm_plain_group(device);
}

static void gpu_rows_defaults(const pm_device *device, const pm_problem *problem, int64_t *values)
{
    (void)problem;
    values[GROUP] = pm_min(128, device->max_group);
}

static const char *rows_check(const pm_device *device, const pm_problem *problem, const int64_t *values)
{
    const char *const fault = pm_group_fault(device, values[GROUP], 0);
    return fault ? fault : pm_loop_fault(device, longest_row(problem) + 4);
}

static void record_rows(pm_job *job, const void *data, const int64_t *values)
{
    const pm_level2 *const call = data;
    const pm_problem *const p = &call->options;
    const int64_t step = pm_tasks_per_launch(job->device, p->batch, 64 * (double)p->m * (double)longest_row(p), p->m);
    for (int64_t first = 0; first < p->batch; first += step) {
        const pm_level2 part = pm_level2_part(call, first, step);
        pm_matvec_arguments arguments = arguments_of(&part);
        launch_rows(job, &arguments, values[GROUP], false);
    }
}

/* *.strips: one launch writes partial sums for each block of lines, and a second adds them up. If the sums do not fit
 * the workspace, there are several such pairs of launches. */
static void record_strips(pm_job *job, const pm_level2 *call, pm_kernel_spec *spec, int64_t block, int64_t chunk)
{
    const pm_matvec_arguments whole = arguments_of(call);
    const pm_strips_arguments all = pm_strips_of(&whole.lines, block, chunk);
    const int64_t size = pm_sum_bytes(spec->type), swept = whole.sweeps * all.width * size,
                  dotted = whole.dots * all.chunks * block * size;
    const int64_t most = pm_strips_per_launch(job->device, &all, spec->group, pm_max(swept, dotted)),
                  blocks = pm_min(most, all.blocks);
    const int64_t matrices = pm_clamp(pm_min(most / all.blocks, PM_LAUNCH_ITEMS_LIMIT / whole.m), 1, whole.lines.batch);
    pm_define(spec, "DOTS", whole.dots);
    pm_define(spec, "SWEEPS", whole.sweeps);
    pm_kernel *const kernel = pm_job_kernel(job, spec);
    for (int64_t first = 0; first < whole.lines.batch; first += matrices)
        for (int64_t first_block = 0; first_block < all.blocks; first_block += blocks) {
            const pm_level2 part = pm_level2_part(call, first, matrices);
            pm_matvec_arguments a = arguments_of(&part);
            a.strips = all;
            a.strips.first_block = first_block;
            a.strips.blocks = pm_min(blocks, all.blocks - first_block);
            a.strips.tasks = a.lines.batch * a.strips.blocks * all.chunks;
            a.swept = pm_job_workspace(job, PM_SLOT_FIRST, matrices * blocks * swept);
            a.dotted = pm_job_workspace(job, PM_SLOT_PANELS, matrices * blocks * dotted);
            a.beta = first_block == 0 ? a.beta : (portmath_scalar){1, 0};
            pm_launch_matvec(job, kernel,
                             spec->group == 1 ? pm_strips_hire(job, &a.strips, all.chunk * size) : a.strips.tasks, &a);
            launch_rows(job, &a, pm_min(spec->group, 64), true);
        }
}

enum { VECTOR_BYTES, STREAMS, LINES, CHUNK_KIB };

static void cpu_defaults(const pm_device *device, const pm_problem *problem, int64_t *values)
{
    values[VECTOR_BYTES] = device->vector_bytes;
    values[STREAMS] = pm_lines_streams(device, problem->type);
    values[LINES] = 256;
    values[CHUNK_KIB] = 64;
}

static void record_cpu_strips(pm_job *job, const void *data, const int64_t *values)
{
    const pm_level2 *const call = data;
    pm_kernel_spec spec = pm_vector_spec(job->device, "lines/matvec_cpu_strips", call->a.type, values[VECTOR_BYTES]);
    pm_define(&spec, "STREAMS", values[STREAMS]);
    record_strips(job, call, &spec, values[LINES], values[CHUNK_KIB] * PM_KIB / pm_sum_bytes(call->a.type));
}

/* cpu.bands: a core finishes ROWS elements of y at a time, so no sums are left for a second launch. */
enum { ROWS = STREAMS + 1, FEW_DIAGONALS = 8, WIDEST_CPU_BAND = 1024 };

static int64_t band_of(const pm_problem *p) { return p->lower + p->upper + 1; }

static bool cpu_bands_suit(const pm_device *device, const pm_problem *problem)
{
    (void)device;
    return problem->storage == PORTMATH_BANDED && band_of(problem) <= WIDEST_CPU_BAND &&
           pm_problem_class(problem) != PM_CLASS_TINY;
}

/* A task's part of the band fits the L2 cache, unless most of its lines would then be cut short. */
static void cpu_bands_defaults(const pm_device *device, const pm_problem *problem, int64_t *values)
{
    values[VECTOR_BYTES] = device->vector_bytes;
    values[STREAMS] = 4;
    const int64_t band = band_of(problem), fitting = device->l2_bytes / 2 / (band * pm_type_size(problem->type));
    values[ROWS] = pm_min(pm_max(fitting, 4 * band), problem->m * problem->batch / device->compute_units);
}

static const char *cpu_bands_check(const pm_device *device, const pm_problem *problem, const int64_t *values)
{
    const int64_t reach = pm_min(problem->n, values[ROWS] + band_of(problem));
    return problem->storage != PORTMATH_BANDED ? "the matrix is not a band"
           : (values[ROWS] + reach) * pm_sum_bytes(problem->type) > pm_workspace_limit(device)
               ? "the band is too wide for the workspace"
               : NULL;
}

static void record_cpu_bands(pm_job *job, const void *data, const int64_t *values)
{
    const pm_level2 *const call = data;
    const pm_problem *const p = &call->options;
    pm_kernel_spec spec = pm_vector_spec(job->device, "lines/matvec_cpu_bands", p->type, values[VECTOR_BYTES]);
    pm_define(&spec, "STREAMS", values[STREAMS]);
    const pm_matvec_arguments whole = arguments_of(call);
    const int64_t diagonals = whole.lines.high - whole.lines.low + 1;
    pm_define(&spec, "DOTS", whole.dots);
    pm_define(&spec, "SWEEPS", whole.sweeps);
    pm_define(&spec, "DIAGONALS", diagonals <= FEW_DIAGONALS ? diagonals : 0);
    pm_kernel *const kernel = pm_job_kernel(job, &spec);
    const int64_t rows = values[ROWS], chunks = pm_ceil_div(p->m, rows);
    const int64_t step = pm_tasks_per_launch(job->device, p->batch, 64 * (double)p->m * (double)band_of(p), chunks);
    for (int64_t first = 0; first < p->batch; first += step) {
        const pm_level2 part = pm_level2_part(call, first, step);
        pm_matvec_arguments a = arguments_of(&part);
        const int64_t reach = pm_round_up(pm_min(a.lines.length, rows + diagonals), LINES_ALIGNMENT);
        a.strips =
            (pm_strips_arguments){.chunk = rows, .chunks = chunks, .width = reach, .tasks = a.lines.batch * chunks};
        pm_launch_matvec(job, kernel, pm_strips_hire(job, &a.strips, (rows + reach) * pm_sum_bytes(p->type)), &a);
    }
}

enum { BLOCK = GROUP + 1, ITEMS };

static int64_t local_bytes(const pm_problem *problem, const int64_t *values)
{
    return pm_max(8 * (values[GROUP] + 8) + 9 * values[BLOCK], values[BLOCK] * values[ITEMS]) *
           pm_sum_bytes(problem->type);
}

static void gpu_defaults(const pm_device *device, const pm_problem *problem, int64_t *values)
{
    values[GROUP] = pm_floor_pow2(pm_min(128, device->max_group));
    values[BLOCK] = pm_min(values[GROUP], pm_sum_bytes(problem->type) > 8 ? 16 : 32);
    values[ITEMS] = 8;
    while (local_bytes(problem, values) > device->local_bytes && values[GROUP] > 8)
        values[BLOCK] = pm_min(values[BLOCK], values[GROUP] /= 2);
}

static const char *gpu_check(const pm_device *device, const pm_problem *problem, const int64_t *values)
{
    if (values[BLOCK] > values[GROUP])
        return "a block has more lines than the work-group has items";
    return pm_group_fault(device, values[GROUP], local_bytes(problem, values));
}

/* A task has ITEMS tiles of GROUP x BLOCK elements, laid in the direction of the sum to leave fewer partial sums. */
static void record_gpu_strips(pm_job *job, const void *data, const int64_t *values)
{
    const pm_level2 *const call = data;
    pm_kernel_spec spec = pm_kernel_spec_for(job->device, "lines/matvec_gpu_strips", call->a.type, values[GROUP]);
    const int64_t stack = arguments_of(call).dots ? 1 : values[ITEMS];
    pm_define(&spec, "BLOCK", values[BLOCK]);
    pm_define(&spec, "STACK", stack);
    if (arguments_of(call).dots && values[BLOCK] * pm_sum_bytes(spec.type) > 128)
        pm_ask_for_many_registers(&spec, job->device);
    record_strips(job, call, &spec, values[BLOCK] * stack, values[GROUP] * values[ITEMS] / stack);
}

/* gpu.bands: a work-group holds a part of a narrow band in local memory. */
enum { LOCAL_KIB = GROUP + 1, WIDEST_BAND = 64 };

static int64_t held_elements(const pm_problem *p, const int64_t *values)
{
    return values[LOCAL_KIB] * PM_KIB / pm_sum_bytes(p->type);
}

/* How many elements of y a work-group can take: their lines, their part of x and a halo must fit in local memory. */
static int64_t rows_held(const pm_problem *p, const int64_t *values)
{
    const int64_t band = pm_min(band_of(p), WIDEST_BAND), pitch = band | 1;
    const int64_t rows = (held_elements(p, values) - (band - 1) * (pitch + 2)) / (pitch + 1);
    const int64_t multiple = rows >= values[GROUP] ? values[GROUP] : 16;
    return rows / multiple * multiple;
}

static bool bands_suit(const pm_device *device, const pm_problem *problem)
{
    return pm_stages_in_local(device) && problem->storage == PORTMATH_BANDED && band_of(problem) <= WIDEST_BAND &&
           pm_problem_class(problem) != PM_CLASS_TINY;
}

static void bands_defaults(const pm_device *device, const pm_problem *problem, int64_t *values)
{
    values[GROUP] = pm_floor_pow2(pm_min(128, device->max_group));
    values[LOCAL_KIB] = pm_min(16, device->local_bytes / PM_KIB);
    if (rows_held(problem, values) < 2 * band_of(problem))
        values[LOCAL_KIB] = pm_min(32, device->local_bytes / PM_KIB);
}

static const char *bands_check(const pm_device *device, const pm_problem *problem, const int64_t *values)
{
    if (problem->storage != PORTMATH_BANDED || band_of(problem) > WIDEST_BAND || rows_held(problem, values) <= 0)
        return "the matrix is not a band that is narrow enough for local memory";
    return pm_group_fault(device, values[GROUP], values[LOCAL_KIB] * PM_KIB);
}

static void record_bands(pm_job *job, const void *data, const int64_t *values)
{
    enum { GROUPS_FOR_A_UNIT = 8 };
    const pm_level2 *const call = data;
    const pm_problem *const p = &call->options;
    pm_kernel_spec spec = pm_kernel_spec_for(job->device, "lines/matvec_gpu_bands", p->type, values[GROUP]);
    pm_define(&spec, "HELD", held_elements(p, values));
    pm_define(&spec, "DOTS", arguments_of(call).dots);
    pm_define(&spec, "SWEEPS", arguments_of(call).sweeps);
    pm_kernel *const kernel = pm_job_kernel(job, &spec);
    const int64_t share = pm_ceil_div(p->m * p->batch, job->device->compute_units * GROUPS_FOR_A_UNIT);
    const int64_t rows = pm_min(rows_held(p, values), pm_round_up(share, values[GROUP])),
                  groups = pm_ceil_div(p->m, rows);
    if (groups * values[GROUP] > PM_LAUNCH_ITEMS_LIMIT)
        pm_job_refuse(job, "the band is too long for one launch");
    const int64_t step =
        pm_tasks_per_launch(job->device, p->batch, 64 * (double)p->m * (double)band_of(p), groups * values[GROUP]);
    for (int64_t first = 0; first < p->batch; first += step) {
        const pm_level2 part = pm_level2_part(call, first, step);
        pm_matvec_arguments arguments = arguments_of(&part);
        arguments.rows_each = rows;
        pm_launch_matvec(job, kernel, groups * arguments.lines.batch, &arguments);
    }
}

#define BY_ROWS \
    .parameters = {PM_PARAMETER(GROUP, 1, 4, 16, 32, 64, 128, 256)}, .check = rows_check, .record = record_rows

static const pm_variant cpu_rows = {
    .name = "cpu.rows", .family = PM_FAMILY_CPU, .suits = rows_suit, .defaults = rows_defaults, BY_ROWS};
static const pm_variant gpu_rows = {
    .name = "gpu.rows", .family = PM_FAMILY_GPU, .suits = rows_suit, .defaults = gpu_rows_defaults, BY_ROWS};
static const pm_variant basic_rows = {
    .name = "basic.rows", .family = PM_FAMILY_BASIC, .defaults = rows_defaults, BY_ROWS};

static const pm_variant cpu_strips = {
    .name = "cpu.strips",
    .family = PM_FAMILY_CPU,
    .parameters = {PM_PARAMETER(VECTOR_BYTES, 16, 32, 64), PM_PARAMETER(STREAMS, 1, 2, 4, 8),
                   PM_PARAMETER(LINES, 64, 128, 256, 512), PM_PARAMETER(CHUNK_KIB, 4, 8, 16, 32, 64, 128)},
    .defaults = cpu_defaults,
    .record = record_cpu_strips,
};

static const pm_variant cpu_bands = {
    .name = "cpu.bands",
    .family = PM_FAMILY_CPU,
    .parameters = {PM_PARAMETER(VECTOR_BYTES, 16, 32, 64), PM_PARAMETER(STREAMS, 1, 2, 4, 8),
                   PM_PARAMETER(ROWS, 64, 256, 512, 1024, 2048, 4096)},
    .suits = cpu_bands_suit,
    .defaults = cpu_bands_defaults,
    .check = cpu_bands_check,
    .record = record_cpu_bands,
};

static const pm_variant gpu_strips = {
    .name = "gpu.strips",
    .family = PM_FAMILY_GPU,
    .parameters = {PM_PARAMETER(GROUP, 8, 16, 32, 64, 128, 256), PM_PARAMETER(BLOCK, 8, 16, 32, 64),
                   PM_PARAMETER(ITEMS, 1, 2, 4, 8, 16)},
    .defaults = gpu_defaults,
    .check = gpu_check,
    .record = record_gpu_strips,
};

static const pm_variant gpu_bands = {
    .name = "gpu.bands",
    .family = PM_FAMILY_GPU,
    .parameters = {PM_PARAMETER(GROUP, 16, 32, 64, 128, 256), PM_PARAMETER(LOCAL_KIB, 4, 8, 16, 32)},
    .suits = bands_suit,
    .defaults = bands_defaults,
    .check = bands_check,
    .record = record_bands,
};

const pm_variant *const pm_matvec_variants[] = {&cpu_bands, &cpu_rows,   &cpu_strips, &gpu_bands,
                                                &gpu_rows,  &gpu_strips, &basic_rows, NULL};
