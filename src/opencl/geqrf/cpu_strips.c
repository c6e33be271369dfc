/* geqrf's cpu.cached, in which each core factors whole matrices, and cpu.lookahead, in which all cores share one. */
#include "opencl/geqrf/cpu_strips.h"

#include "model/problem_class.h"

enum { PANEL_CHUNKS = STRIP_PARAMETER_COUNT };

/* The sums take three quarters of the registers. A CPU with 64-byte vectors has 32, and most others 16. */
void pm_strip_defaults(const pm_device *device, const pm_problem *problem, int64_t *values)
{
    values[VECTOR_BYTES] = device->vector_bytes;
    values[DEPTH] =
        pm_min(device->vector_bytes == 64 ? 8 : 4, strip_columns(problem->type, values) * pm_type_parts(problem->type));
    if (pm_problem_is_trivial(problem))
        values[DEPTH] = 2;
}

const char *pm_strip_fault(const pm_device *device, portmath_type type, int64_t m, int64_t n, const int64_t *values)
{
    if (values[DEPTH] > strip_columns(type, values) * pm_type_parts(type))
        return "DEPTH is more than a vector holds";
    if (packed_vectors(type, m, n, values) > pm_workspace_limit(device) / values[VECTOR_BYTES])
        return "the packed columns are larger than the workspace";
    return pm_loop_fault(device, pm_size_mul(4 * m * n, n));
}

static const char *check(const pm_device *device, const pm_problem *problem, const int64_t *values)
{
    return pm_strip_fault(device, problem->type, problem->m, problem->n, values);
}

pm_kernel_spec pm_strip_spec(const pm_job *job, const char *file, portmath_type type, const int64_t *values)
{
    pm_kernel_spec spec = pm_vector_spec(job->device, file, type, values[VECTOR_BYTES]);
    pm_define(&spec, "DEPTH", values[DEPTH]);
    pm_define_if_trivial(job, &spec);
    return spec;
}

static int64_t bytes_of(const pm_problem *problem)
{
    return pm_size_mul(problem->m * problem->n, pm_type_size(problem->type));
}

bool pm_geqrf_cached_suits(const pm_device *device, const pm_problem *problem)
{
    const int64_t bytes = bytes_of(problem);
    return bytes <= device->l2_bytes / 2 || (problem->batch >= device->compute_units && bytes <= 4 * device->l2_bytes);
}

void pm_geqrf_cached_launch(pm_job *job, const pm_geqrf_arguments *qr, const int64_t *values)
{
    const pm_kernel_spec spec = pm_strip_spec(job, "geqrf/cpu_cached", qr->a.type, values);
    const pm_qr_workers workers =
        pm_qr_workers_for(job, qr->batch, packed_vectors(qr->a.type, qr->m, qr->n, values), values[VECTOR_BYTES]);
    pm_launch_geqrf_cpu(job, pm_job_kernel(job, &spec), workers.count,
                        &(pm_geqrf_cpu_arguments){*qr, workers.arguments});
}

static void cached_record(pm_job *job, const void *call, const int64_t *values)
{
    pm_geqrf_whole(job, call, 1, pm_geqrf_cached_launch, values);
}

const pm_variant pm_geqrf_cpu_cached = {
    .name = "cpu.cached",
    .family = PM_FAMILY_CPU,
    .parameters = {STRIP_PARAMETERS},
    .suits = pm_geqrf_cached_suits,
    .defaults = pm_strip_defaults,
    .check = check,
    .record = cached_record,
};

/* A wider panel loads each chunk from memory less often, but one core factors the panel alone. */
static void lookahead_defaults(const pm_device *device, const pm_problem *problem, int64_t *values)
{
    pm_strip_defaults(device, problem, values);
    const int64_t chunks = pm_min(problem->m, problem->n) / (CHUNK_STRIPS * strip_columns(problem->type, values));
    values[PANEL_CHUNKS] = pm_clamp(chunks / 8 / device->compute_units, 1, 8);
}

PM_DECLARE_LAUNCH(geqrf_cpu_lookahead, GEQRF_CPU_LOOKAHEAD_ARGUMENTS)

static void lookahead_launch(pm_job *job, const pm_geqrf_arguments *qr, const int64_t *values)
{
    const portmath_type type = qr->a.type;
    const int64_t chunk = CHUNK_STRIPS * strip_columns(type, values);
    const pm_kernel_spec spec = pm_strip_spec(job, "geqrf/cpu_lookahead", type, values);
    pm_geqrf_cpu_lookahead_arguments arguments = {
        *qr,
        .workspace =
            pm_job_workspace(job, PM_SLOT_PANELS, packed_vectors(type, qr->m, qr->n, values) * values[VECTOR_BYTES]),
        .counters = pm_job_workspace(job, PM_SLOT_COUNTERS, 2 * sizeof(int32_t))};
    for (pm_turn turn = {0}; pm_geqrf_next_turn(&turn, qr, values[PANEL_CHUNKS] * chunk, &arguments.qr_turn);) {
        const int64_t tasks = 1 + pm_ceil_div(qr->n - turn.factored.end, chunk);
        arguments.turn = turn.number;
        pm_launch_geqrf_cpu_lookahead(job, pm_job_kernel(job, &spec), pm_min(job->device->compute_units, tasks),
                                      &arguments);
    }
}

static void lookahead_record(pm_job *job, const void *call, const int64_t *values)
{
    /* Each matrix claims a whole launch's work-items, so lookahead_launch gets one at a time. */
    pm_geqrf_whole(job, call, PM_LAUNCH_ITEMS_LIMIT, lookahead_launch, values);
}

const pm_variant pm_geqrf_cpu_lookahead = {
    .name = "cpu.lookahead",
    .family = PM_FAMILY_CPU,
    .parameters = {STRIP_PARAMETERS, PM_PARAMETER(PANEL_CHUNKS, 1, 2, 3, 4, 6, 8, 12, 16)},
    .defaults = lookahead_defaults,
    .check = check,
    .record = lookahead_record,
};
