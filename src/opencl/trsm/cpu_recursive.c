/* trsm's cpu.recursive: small triangles with a right-hand side to each lane, between GEMMs.
 * getrs's cpu.lanes: both triangles and the swaps of a small matrix in one launch of the same kernel. */
#include "opencl/gemm/cpu_tile.h"
#include "opencl/lu/solving.h"

enum { VECTOR_BYTES, VECTORS, LEAF };

/* A worker's unknowns and prepared triangles. */
static int64_t scratch_bytes(portmath_type type, int64_t order, const int64_t *values)
{
    const int64_t rows = order + pm_vector_elements(values[VECTOR_BYTES], type);
    return pm_round_up(rows * values[VECTORS] * values[VECTOR_BYTES] + order * (order + 3) * pm_type_size(type), 128);
}

static void defaults(const pm_device *device, const pm_problem *problem, int64_t *values)
{
    values[VECTOR_BYTES] = device->vector_bytes;
    values[VECTORS] = 4;
    values[LEAF] = 128;
    while (values[LEAF] > 16 && scratch_bytes(problem->type, values[LEAF], values) > pm_workspace_limit(device))
        values[LEAF] /= 2;
}

enum { LARGE_BATCH = 64, LANES_LARGEST_ORDER = 512 };

/* A large batch repays compiling the kernel that leaves the fewest vectors idle. */
static void getrs_defaults(const pm_device *device, const pm_problem *problem, int64_t *values)
{
    const int64_t vectors = pm_ceil_div(problem->k, pm_vector_elements(device->vector_bytes, problem->type));
    int64_t best = problem->batch < LARGE_BATCH ? 4 : pm_min(4, vectors);
    for (int64_t other = 3; other <= 5 && problem->batch >= LARGE_BATCH; other += 2)
        if (pm_round_up(vectors, other) < pm_round_up(vectors, best))
            best = other;
    values[VECTOR_BYTES] = device->vector_bytes;
    values[VECTORS] = best;
}

/* Each worker first copies the factors. If they exceed its cache, only many right-hand sides repay that copy. */
static bool getrs_suits(const pm_device *device, const pm_problem *problem)
{
    const int64_t bytes = problem->n * problem->n * pm_type_size(problem->type);
    int64_t values[VECTORS + 1];
    getrs_defaults(device, problem, values);
    return problem->n <= LANES_LARGEST_ORDER &&
           scratch_bytes(problem->type, problem->n, values) <= pm_workspace_limit(device) &&
           (problem->k < problem->n ? 2 * bytes <= device->l2_bytes : bytes < 2 * device->l2_bytes) &&
           (!pm_getrs_wants_columns(device, problem) ||
            (problem->k > 2 && problem->n <= 64 && problem->batch >= LARGE_BATCH));
}

static const char *getrs_check(const pm_device *device, const pm_problem *problem, const int64_t *values)
{
    (void)device;
    (void)values;
    return problem->n > LANES_LARGEST_ORDER ? "the order is above 512" : NULL;
}

PM_DECLARE_LAUNCH(trsm_cpu_recursive, TRSM_CPU_RECURSIVE_ARGUMENTS)

/* The kernel's steps on one matrix, of four rows each, in which it prefetches the next; 0 unless both fit in L2. */
static int64_t steps_to_look_ahead(const pm_device *device, const pm_solving_arguments *s, int64_t chunks,
                                   bool identity)
{
    const int64_t bytes = s->n * (s->n + s->cols) * pm_type_size(s->b.type),
                  triangles = s->lower != SKIPPED && s->upper != SKIPPED && !identity ? 2 : 1;
    return s->batch > device->compute_units && 2 * bytes <= device->l2_bytes
               ? triangles * chunks * s->n * (s->n - 4) / 8
               : 0;
}

static void launch_with(pm_job *job, const pm_solving_arguments *s, const int64_t *values, bool identity)
{
    const int64_t chunks =
        pm_ceil_div(s->b.cols, values[VECTORS] * pm_vector_elements(values[VECTOR_BYTES], s->b.type));
    const int64_t parts = pm_min(chunks, pm_ceil_div(job->device->compute_units, s->b.batch));
    const int64_t bytes_each = scratch_bytes(s->b.type, s->n, values);
    const int64_t tasks = parts * s->b.batch, workers = pm_workers(job->device, tasks, bytes_each);
    const int64_t steps = steps_to_look_ahead(job->device, s, chunks, identity);
    pm_kernel_spec spec = pm_vector_spec(job->device, "trsm/cpu_recursive", s->t.type, values[VECTOR_BYTES]);
    pm_define(&spec, "VECTORS", values[VECTORS]);
    pm_launch_trsm_cpu_recursive(
        job, pm_job_kernel(job, &spec), workers,
        &(pm_trsm_cpu_recursive_arguments){
            *s, .tickets = pm_job_tickets(job, workers),
            .scratch = pm_job_workspace(job, PM_SLOT_SCRATCH, workers * bytes_each), .bytes_each = bytes_each,
            .identity = identity, .t_ahead = steps > 0 ? pm_bytes_ahead(&s->t, steps) : 0,
            .b_ahead = steps > 0 ? pm_bytes_ahead(&s->b, steps) : 0, .tasks = tasks, .parts = parts});
}

static void launch(pm_job *job, const pm_solving_arguments *s, const int64_t *values)
{
    launch_with(job, s, values, false);
}

static void launch_inverse(pm_job *job, const pm_solving_arguments *s, const int64_t *values)
{
    launch_with(job, s, values, true);
}

static void record(pm_job *job, const void *call, const int64_t *values)
{
    pm_solve_by_halves(job, call, values[LEAF], launch, values);
}

static void record_getrs(pm_job *job, const void *call, const int64_t *values)
{
    const pm_lu *const lu = call;
    const pm_solving_arguments s = pm_substitution_of_lu(lu);
    pm_substitute(job, &s, 1, lu->b_is_identity ? launch_inverse : launch, values);
}

const pm_variant pm_trsm_cpu_recursive = {
    .name = "cpu.recursive",
    .family = PM_FAMILY_CPU,
    .parameters = {PM_PARAMETER(VECTOR_BYTES, 16, 32, 64), PM_PARAMETER(VECTORS, 1, 2, 4, 8),
                   PM_PARAMETER(LEAF, 16, 32, 48, 64, 128)},
    .defaults = defaults,
    .record = record,
};

const pm_variant pm_getrs_cpu_lanes = {
    .name = "cpu.lanes",
    .family = PM_FAMILY_CPU,
    .parameters = {PM_PARAMETER(VECTOR_BYTES, 16, 32, 64), PM_PARAMETER(VECTORS, 1, 2, 3, 4, 5)},
    .suits = getrs_suits,
    .defaults = getrs_defaults,
    .check = getrs_check,
    .record = record_getrs,
};
