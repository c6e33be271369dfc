/* geqrf's cpu.tall is TSQR, with the cores sharing out slabs of rows. cpu.gram first tries each slab by Cholesky QR. */
#include "opencl/gemm/cpu_tile.h"
#include "opencl/geqrf/cpu_strips.h"
#include "opencl/geqrf/slabs.h"

enum { SLAB_KIB = STRIP_PARAMETER_COUNT, TILE_VECTORS, TILE_N, CHUNK_KIB };

#define SLAB_PARAMETERS STRIP_PARAMETERS, PM_PARAMETER(SLAB_KIB, 16, 32, 64, 128, 256, 384, 512, 768, 1024, 2048)

/* TSQR takes twice the arithmetic. It pays if the columns exceed the cache, or are too few to share among cores. */
static bool tall_suits(const pm_device *device, const pm_problem *problem)
{
    const bool long_columns = problem->m * CHUNK_STRIPS * device->vector_bytes > 2 * device->l2_bytes;
    const bool few_columns =
        problem->n * pm_type_size(problem->type) <= 2 * device->vector_bytes * device->compute_units;
    return !pm_geqrf_cached_suits(device, problem) && problem->m >= 16 * problem->n && (long_columns || few_columns);
}

static void tall_defaults(const pm_device *device, const pm_problem *problem, int64_t *values)
{
    pm_strip_defaults(device, problem, values);
    /* A strip stays in L1 while it is factored, unless the stack of R factors would then have over 1/8 of the rows. */
    const int64_t rows = pm_max(device->l1_bytes * 2 / 3 / values[VECTOR_BYTES], 8 * problem->n);
    const int64_t strips = pm_ceil_div(problem->n, strip_columns(problem->type, values));
    values[SLAB_KIB] = pm_min(pm_ceil_pow2(rows) * strips * values[VECTOR_BYTES], device->l2_bytes / 2) / PM_KIB;
}

PM_DECLARE_LAUNCH(geqrf_cpu_tall, GEQRF_CPU_TALL_ARGUMENTS)

static int64_t slab_rows(portmath_type type, int64_t n, const int64_t *values)
{
    return values[SLAB_KIB] * PM_KIB / values[VECTOR_BYTES] / pm_ceil_div(n, strip_columns(type, values));
}

/* Expanding a slab needs scratch for one more strip. */
static void reflect_slabs(pm_job *job, const pm_geqrf_slabs_arguments *slabs, bool expanding, int64_t taken_at,
                          const int64_t *values)
{
    const portmath_type type = slabs->a.type;
    const int64_t rows = pm_min(slabs->m, slab_rows(type, slabs->n, values));
    pm_kernel_spec spec = pm_strip_spec(job, "geqrf/cpu_tall", type, values);
    pm_define(&spec, "EXPANDING", expanding);
    const pm_qr_workers workers = pm_qr_workers_for(
        job, slabs->slabs * slabs->a.batch, packed_vectors(type, rows, slabs->n + strip_columns(type, values), values),
        values[VECTOR_BYTES]);
    pm_launch_geqrf_cpu_tall(job, pm_job_kernel(job, &spec), workers.count,
                             &(pm_geqrf_cpu_tall_arguments){*slabs, workers.arguments, .taken_at = taken_at});
}

static void tall_step(pm_job *job, const pm_geqrf_slabs_arguments *slabs, bool expanding, const int64_t *values)
{
    reflect_slabs(job, slabs, expanding, 0, values);
}

static pm_slab_plan tall_plan(portmath_type type, int64_t n, const int64_t *values)
{
    const int64_t columns = strip_columns(type, values);
    return (pm_slab_plan){slab_rows(type, n, values), pm_round_up(n, columns) * columns, 1, tall_step,
                          pm_geqrf_cached_launch};
}

static const char *plan_fault(const pm_device *device, const pm_problem *problem, pm_slab_plan plan,
                              const int64_t *values)
{
    const char *const fault = pm_strip_fault(device, problem->type, pm_min(problem->m, plan.most_rows),
                                             problem->n + strip_columns(problem->type, values), values);
    return fault ? fault : pm_slabs_fault(device, problem, &plan);
}

static const char *tall_check(const pm_device *device, const pm_problem *problem, const int64_t *values)
{
    return plan_fault(device, problem, tall_plan(problem->type, problem->n, values), values);
}

static void tall_record(pm_job *job, const void *call, const int64_t *values)
{
    const pm_qr *const qr = call;
    const pm_slab_plan plan = tall_plan(qr->a.type, qr->a.cols, values);
    pm_factor_by_slabs(job, qr, &plan, values);
}

const pm_variant pm_geqrf_cpu_tall = {
    .name = "cpu.tall",
    .family = PM_FAMILY_CPU,
    .parameters = {SLAB_PARAMETERS},
    .suits = tall_suits,
    .defaults = tall_defaults,
    .check = tall_check,
    .record = tall_record,
};

static pm_cpu_tile tile_of(const int64_t *values)
{
    return (pm_cpu_tile){values[VECTOR_BYTES], values[TILE_VECTORS], values[TILE_N]};
}

/* The rows of a chunk: as many whole tiles as fit in CHUNK_KIB, and at least one. */
static int64_t chunk_rows(portmath_type type, int64_t n, const int64_t *values)
{
    const int64_t tile = pm_cpu_tile_rows(tile_of(values), type);
    return pm_max(1, values[CHUNK_KIB] * PM_KIB / pm_type_size(type) / pm_round_up(n, strip_columns(type, values)) /
                         tile) *
           tile;
}

/* The layout is that of open_bench in kernels/geqrf/cpu_gram.cl. */
static int64_t scratch_vectors(portmath_type type, int64_t n, const int64_t *values)
{
    const int64_t tile = pm_cpu_tile_rows(tile_of(values), type), border = pm_round_up(n, tile);
    const int64_t elements =
        (border + tile) * (border + 2 * tile) / 2 + border * (1 + chunk_rows(type, n, values) + 3 * n);
    return pm_ceil_div(elements, strip_columns(type, values)) + 1;
}

static void gram_step(pm_job *job, const pm_geqrf_slabs_arguments *slabs, bool expanding, const int64_t *values);

static pm_slab_plan gram_plan(portmath_type type, int64_t n, const int64_t *values)
{
    pm_slab_plan plan = tall_plan(type, n, values);
    plan.notes = pm_max(plan.notes, n * n) + 1;
    plan.step = gram_step;
    return plan;
}

static void gram_step(pm_job *job, const pm_geqrf_slabs_arguments *slabs, bool expanding, const int64_t *values)
{
    const portmath_type type = slabs->a.type;
    const int64_t taken_at = gram_plan(type, slabs->n, values).notes - 1;
    pm_kernel_spec spec = pm_cpu_tile_spec(job->device, "geqrf/cpu_gram", type, tile_of(values));
    pm_define(&spec, "EXPANDING", expanding);
    const pm_qr_workers workers = pm_qr_workers_for(job, slabs->slabs * slabs->a.batch,
                                                    scratch_vectors(type, slabs->n, values), values[VECTOR_BYTES]);
    pm_launch_geqrf_cpu_tall(
        job, pm_job_kernel(job, &spec), workers.count,
        &(pm_geqrf_cpu_tall_arguments){*slabs, workers.arguments, taken_at, chunk_rows(type, slabs->n, values)});
    reflect_slabs(job, slabs, expanding, taken_at, values);
}

/* n is limited because even the largest slab would have too few rows for each column. */
static bool gram_suits(const pm_device *device, const pm_problem *problem)
{
    const bool is_tall =
        tall_suits(device, problem) || (!pm_geqrf_cached_suits(device, problem) && problem->m >= 128 * problem->n);
    return is_tall && problem->n * problem->n <= 128 * PM_KIB / pm_type_size(problem->type) &&
           !pm_problem_is_trivial(problem);
}

static void gram_defaults(const pm_device *device, const pm_problem *problem, int64_t *values)
{
    int64_t tile[3];
    pm_strip_defaults(device, problem, values);
    pm_cpu_tile_defaults(device, problem, tile);
    /* A slab is large enough that the n x n triangles take under a tenth of its work. */
    values[SLAB_KIB] =
        pm_max(device->l2_bytes / 2, pm_size_mul(problem->n * problem->n, 64 * pm_type_size(problem->type))) / PM_KIB;
    values[TILE_VECTORS] = tile[1];
    values[TILE_N] = tile[2];
    values[CHUNK_KIB] = device->l1_bytes * 2 / 3 / PM_KIB;
}

static const char *gram_check(const pm_device *device, const pm_problem *problem, const int64_t *values)
{
    const char *fault = plan_fault(device, problem, gram_plan(problem->type, problem->n, values), values);
    if (!fault &&
        scratch_vectors(problem->type, problem->n, values) > pm_workspace_limit(device) / values[VECTOR_BYTES])
        fault = "the triangles are larger than the workspace";
    return fault ? fault : pm_cpu_tile_fault(tile_of(values), problem->type);
}

static void gram_record(pm_job *job, const void *call, const int64_t *values)
{
    const pm_qr *const qr = call;
    const pm_slab_plan plan = gram_plan(qr->a.type, qr->a.cols, values);
    pm_factor_by_slabs(job, qr, &plan, values);
}

const pm_variant pm_geqrf_cpu_gram = {
    .name = "cpu.gram",
    .family = PM_FAMILY_CPU,
    .parameters = {SLAB_PARAMETERS, PM_PARAMETER(TILE_VECTORS, 1, 2, 3, 4), PM_PARAMETER(TILE_N, 2, 3, 4, 6, 8),
                   PM_PARAMETER(CHUNK_KIB, 8, 16, 32, 64, 128)},
    .suits = gram_suits,
    .defaults = gram_defaults,
    .check = gram_check,
    .record = gram_record,
};
