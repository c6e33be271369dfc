#include "opencl/reduce/reduce.h"

#include "kernels/reduce/arguments.h"
#include "model/operations/reduction.h"
#include "opencl/engine/arguments.h"
#include "opencl/engine/choose.h"

#include <math.h>

PM_DECLARE_LAUNCH(reduce, REDUCE_ARGUMENTS)

/* The most elements that one work-item sums. More would lose accuracy, and exceed some drivers' loop limits. */
enum { LONGEST_SUM = 4096 };

static int64_t tally_bytes(portmath_type type)
{
    return TALLY_REALS * pm_type_size(pm_types[pm_type_computed(type)].real);
}

static pm_kernel_spec with_kind(pm_kernel_spec spec, const pm_reduction *r)
{
    const int norms[] = {
        [PORTMATH_NORM_TWO] = REDUCE_TWO, [PORTMATH_NORM_ONE] = REDUCE_ONE, [PORTMATH_NORM_MAX] = REDUCE_MAX};
    pm_define(&spec, "KIND",
              r->operation == PM_DOT    ? REDUCE_DOT
              : r->operation == PM_SUM  ? REDUCE_SUM
              : r->operation == PM_NORM ? norms[r->form]
                                        : REDUCE_INDEX);
    if (r->operation != PM_INDEX)
        pm_define_type(&spec, "RESULT_TYPE", r->result.type);
    return spec;
}

/* A team has at least four elements for each member. */
static void launch(pm_job *job, pm_kernel *kernel, pm_reduce_arguments *arguments, bool in_teams)
{
    arguments->team = in_teams ? pm_clamp(pm_ceil_pow2(pm_ceil_div(arguments->span, 4)), 1, kernel->spec.group) : 1;
    pm_launch_reduce(job, kernel,
                     pm_ceil_div(arguments->batch * arguments->parts, kernel->spec.group / arguments->team), arguments);
}

/* `span` is the elements in a task. */
static void record(pm_job *job, const pm_reduction *given, const pm_kernel_spec *spec, int64_t span, bool in_teams)
{
    pm_reduction r = *given;
    pm_kernel *const kernel = pm_job_kernel(job, spec);
    const int64_t count = r.x.rows * r.x.cols, tally = tally_bytes(r.x.type),
                  room = pm_workspace_limit(job->device) / tally;
    if (count > 0)
        pm_views_lengthen((pm_view *[]){&r.x, &r.y}, 2, false);
    span = pm_max(1, pm_min(count, pm_max(span, pm_ceil_div(count, room))));
    const int64_t parts = pm_max(1, pm_ceil_div(count, span));
    const int64_t step =
        pm_min(pm_tasks_per_launch(job->device, r.result.batch, 64 * (double)count, parts * spec->group),
               parts > 1 ? room / parts : INT64_MAX);
    const bool is_smallest = r.form == PORTMATH_SMALLEST || r.form == PORTMATH_SMALLEST_MAGNITUDE,
               is_index = r.operation == PM_INDEX;
    for (int64_t first = 0; kernel && first < r.result.batch; first += step) {
        pm_reduce_arguments arguments = {
            .result = pm_view_matrices(r.result, first, step),
            .x = pm_view_matrices(r.x, first, step),
            .y = pm_view_matrices(r.y, first, step),
            .tallies = parts > 1 ? pm_job_workspace(job, PM_SLOT_FIRST, step * parts * tally) : NULL,
            .m = r.x.rows,
            .count = count,
            .span = span,
            .parts = parts,
            .batch = pm_min(step, r.result.batch - first),
            .conjugate = r.x.conjugate,
            .sign = is_index && is_smallest ? -1 : 1,
            .is_signed = is_index && r.form >= PORTMATH_LARGEST,
            .first = r.first};
        launch(job, kernel, &arguments, in_teams);
        if (parts == 1)
            continue;
        arguments.count = arguments.span = parts;
        arguments.parts = arguments.merging = 1;
        launch(job, kernel, &arguments, in_teams);
    }
}

/* cpu.vectors: a task to a core. */
enum { VECTOR_BYTES, STREAMS, SPAN_KIB };

static void cpu_defaults(const pm_device *device, const pm_problem *problem, int64_t *values)
{
    (void)problem;
    values[VECTOR_BYTES] = device->vector_bytes;
    values[STREAMS] = 4;
    values[SPAN_KIB] = 256;
}

static void record_vectors(pm_job *job, const void *call, const int64_t *values)
{
    const pm_reduction *const r = call;
    pm_kernel_spec spec =
        with_kind(pm_vector_spec(job->device, "reduce/cpu_vectors", r->x.type, values[VECTOR_BYTES]), r);
    pm_define(&spec, "STREAMS", values[STREAMS]);
    record(job, r, &spec, values[SPAN_KIB] * PM_KIB / pm_type_size(r->x.type), false);
}

/* gpu.teams: FILL work-groups for each compute unit, if each work-item then has ITEMS elements. */
enum { GROUP, FILL, ITEMS };

static void gpu_defaults(const pm_device *device, const pm_problem *problem, int64_t *values)
{
    values[GROUP] = pm_min(pm_min(256, device->max_group), device->local_bytes / tally_bytes(problem->type));
    values[FILL] = 8;
    values[ITEMS] = 8;
}

static const char *gpu_check(const pm_device *device, const pm_problem *problem, const int64_t *values)
{
    return pm_group_fault(device, values[GROUP], values[GROUP] * tally_bytes(problem->type));
}

static void record_teams(pm_job *job, const void *call, const int64_t *values)
{
    const pm_reduction *const r = call;
    const int64_t parts = pm_ceil_div(values[FILL] * job->device->compute_units, r->result.batch);
    const int64_t each =
        pm_clamp(pm_ceil_div(r->x.rows * r->x.cols, parts * values[GROUP]), values[ITEMS], LONGEST_SUM);
    pm_kernel_spec spec = with_kind(pm_kernel_spec_for(job->device, "reduce/teams", r->x.type, values[GROUP]), r);
    pm_define(&spec, "TEAMS", 1);
    record(job, r, &spec, each * values[GROUP], true);
}

/* basic.items: a task to a work-item. Tasks of sqrt(count) elements give both launches equally long sums. */
static void basic_defaults(const pm_device *device, const pm_problem *problem, int64_t *values)
{
    (void)problem;
    values[GROUP] = pm_plain_group(device);
}

static const char *basic_check(const pm_device *device, const pm_problem *problem, const int64_t *values)
{
    const char *const fault = pm_group_fault(device, values[GROUP], 0);
    return fault ? fault : pm_loop_fault(device, (int64_t)sqrt((double)(problem->m * problem->n)) + 1);
}

static void record_items(pm_job *job, const void *call, const int64_t *values)
{
    const pm_reduction *const r = call;
    pm_kernel_spec spec = with_kind(pm_kernel_spec_for(job->device, "reduce/teams", r->x.type, values[GROUP]), r);
    pm_define(&spec, "TEAMS", 0);
    record(job, r, &spec, pm_max(256, (int64_t)sqrt((double)(r->x.rows * r->x.cols)) + 1), false);
}

static const pm_variant cpu_vectors = {
    .name = "cpu.vectors",
    .family = PM_FAMILY_CPU,
    .parameters = {PM_PARAMETER(VECTOR_BYTES, 16, 32, 64), PM_PARAMETER(STREAMS, 1, 2, 4, 8),
                   PM_PARAMETER(SPAN_KIB, 16, 64, 256, 1024)},
    .defaults = cpu_defaults,
    .record = record_vectors,
};

static const pm_variant gpu_teams = {
    .name = "gpu.teams",
    .family = PM_FAMILY_GPU,
    .parameters = {PM_PARAMETER(GROUP, 16, 32, 64, 128, 256, 512), PM_PARAMETER(FILL, 1, 2, 4, 8, 16, 32),
                   PM_PARAMETER(ITEMS, 4, 8, 16, 32)},
    .defaults = gpu_defaults,
    .check = gpu_check,
    .record = record_teams,
};

static const pm_variant basic_items = {
    .name = "basic.items",
    .family = PM_FAMILY_BASIC,
    .parameters = {PM_PARAMETER(GROUP, 1, 4, 16, 32, 64)},
    .defaults = basic_defaults,
    .check = basic_check,
    .record = record_items,
};

const pm_variant *const pm_reduce_variants[] = {&cpu_vectors, &gpu_teams, &basic_items, NULL};
