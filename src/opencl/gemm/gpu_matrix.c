/* gpu.matrix: warp tiles on the matrix units, fed through several stages of local memory. gpu.tf32 is the same kernel
 * with its factors rounded. It is in no list of variants, so that neither the tuner nor a tuning file can choose it. */
#include "opencl/engine/intrinsics.h"
#include "opencl/gemm/waves.h"

enum { TILE_M, TILE_N, TILE_K, WARP_M, WARP_N, STAGES, FILL };

/* The properties of the matrix units in kernels/common/units_*.cl that the launcher needs. */
typedef struct {
    int64_t depth;            /* UNIT_K */
    int64_t least_side;       /* of a warp's tile: two fragments */
    int64_t team;             /* TEAM */
    int64_t operand_bytes;    /* of an element in a fragment */
    int64_t sum_words;        /* of an element of C */
    int64_t tile[2], warp[2]; /* the largest default rows and columns of a work-group, and of a warp */
    double speed;             /* roughly, relative to plain multiply-adds */
} unit_shape;

static unit_shape shape_of(const pm_device *device, portmath_type type, pm_intrinsics_kind kind)
{
    const bool half = type == PORTMATH_F16, tf32 = kind == PM_TF32_UNITS;
    const int64_t size = pm_type_size(type), parts = pm_type_parts(type), words = pm_computed_size(type) / 4;
    const int64_t lanes = device->lanes, rows = parts == 2 ? 64 : 128, cols = words == 4 ? 64 : 128;
    if (device->units == PM_AMD_MFMA)
        return (unit_shape){64 / size, 32, 64, size, words, {128, cols}, {64, cols / 2}, half ? 8 : tf32 ? 4 : 2};
    if (device->units == PM_AMD_WMMA)
        return (unit_shape){16, 32, 16, size, words, {128, 128}, {64, 32}, 4};
    if (device->units == PM_INTEL_XMX)
        return (unit_shape){16, 2 * lanes, lanes, size, words, {128, 128}, {32, 2 * lanes}, 4};
    if (half)
        return (unit_shape){16, 16, 32, size, words, {128, 128}, {64, 64}, 14};
    if (tf32)
        return (unit_shape){8, 16, 32, size, words, {rows, 64}, {rows / 2, 32}, 4};
    return (unit_shape){4, 16, 32, 8 * parts, 2 * parts, {rows, 64}, {rows / 2, 32}, pm_type_is_double(type) ? 2 : 1};
}

static int64_t group_of(const pm_device *device, const int64_t *values)
{
    return device->lanes * (values[TILE_M] / values[WARP_M]) * (values[TILE_N] / values[WARP_N]);
}

static pm_tiling tiling_of(const unit_shape *shape, portmath_type type, const int64_t *values)
{
    return (pm_tiling){values[TILE_M], values[TILE_N], values[FILL], shape->speed, type == PORTMATH_F16 ? 48 : 16};
}

/* Includes the memory through which emulated instructions exchange values. */
static int64_t local_bytes(const pm_device *device, portmath_type type, const unit_shape *shape, const int64_t *values)
{
    const int64_t stage = values[TILE_K] * (values[TILE_M] + values[TILE_N]) * pm_type_size(type);
    const int64_t lines = (values[WARP_M] + values[WARP_N]) * (group_of(device, values) / shape->team);
    return values[STAGES] * stage + (device->emulates_intrinsics ? lines * shape->depth : 1) * shape->operand_bytes +
           (device->units == PM_NVIDIA_MMA ? 256 : 0);
}

static const char *units_fault(const pm_device *device, portmath_type type, pm_intrinsics_kind kind)
{
    if (device->units == PM_NO_UNITS)
        return "the device has no matrix units in use";
    if (kind == PM_TF32_UNITS)
        return device->has_tf32_units && type != PORTMATH_F16 && !pm_type_is_double(type) ? NULL : "there is no TF32";
    if (type == PORTMATH_F16)
        return NULL;
    if (device->units == PM_AMD_WMMA || device->units == PM_INTEL_XMX)
        return "the matrix units take only f16";
    return device->has_f64 ? NULL : "the device has no f64";
}

static bool suits_kind(const pm_device *device, const pm_problem *problem, pm_intrinsics_kind kind)
{
    const bool gains = problem->type == PORTMATH_F16 || kind == PM_TF32_UNITS || device->emulates_intrinsics ||
                       (pm_type_is_double(problem->type) ? device->has_fast_f64_units : device->has_fast_f32_units);
    return gains && !units_fault(device, problem->type, kind) && pm_min(problem->m, problem->n) > 16;
}

/* A warp takes a quarter of the tile, within the shape's bounds. */
static void divide_tile(const unit_shape *shape, int64_t *values)
{
    values[WARP_M] = pm_clamp(values[TILE_M] / 2, shape->least_side, shape->warp[0]);
    values[WARP_N] = pm_clamp(values[TILE_N] / 2, shape->least_side, shape->warp[1]);
}

static void defaults_of_kind(const pm_device *device, const pm_problem *problem, int64_t *values,
                             pm_intrinsics_kind kind)
{
    const portmath_type type = problem->type;
    const unit_shape shape = shape_of(device, type, kind);
    const int64_t largest = device->emulates_intrinsics ? 64 : 128; /* emulation needs local memory too */
    values[TILE_M] = pm_clamp(pm_ceil_pow2(pm_kernel_m(problem)), 32, pm_min(largest, shape.tile[0]));
    values[TILE_N] = pm_clamp(pm_ceil_pow2(pm_kernel_n(problem)), 32, pm_min(largest, shape.tile[1]));
    values[FILL] = 0;
    const pm_tiling best = pm_best_tiling(device, problem, tiling_of(&shape, type, values));
    values[TILE_M] = best.m;
    values[TILE_N] = best.n;
    values[FILL] = best.fill;
    divide_tile(&shape, values);
    while (group_of(device, values) > device->max_group && pm_halve_larger(values + TILE_M, 32))
        divide_tile(&shape, values);
    if (group_of(device, values) > device->max_group)
        values[WARP_M] = values[WARP_N] = 32;
    values[TILE_K] = (device->extra_local_bytes > 0 ? 128 : 64) / pm_type_size(type);
    /* Where local memory is ample, two work-groups should share it. */
    const int64_t room = pm_max(device->local_bytes, pm_local_limit(device) / 2);
    values[STAGES] = device->units == PM_NVIDIA_MMA ? 4 : 2;
    while (values[STAGES] > 2 && local_bytes(device, type, &shape, values) > room)
        values[STAGES]--;
}

static const char *check_kind(const pm_device *device, const pm_problem *problem, const int64_t *values,
                              pm_intrinsics_kind kind)
{
    const portmath_type type = problem->type;
    if (units_fault(device, type, kind))
        return units_fault(device, type, kind);
    const unit_shape shape = shape_of(device, type, kind);
    const int64_t group = group_of(device, values);
    const int64_t registers = values[WARP_M] * values[WARP_N] / device->lanes * shape.sum_words;
    if (values[WARP_M] > values[TILE_M] || values[WARP_N] > values[TILE_N])
        return "a warp's tile is larger than the work-group's";
    if (pm_min(values[WARP_M], values[WARP_N]) < shape.least_side)
        return "a warp's tile is less than two fragments wide";
    if (values[TILE_K] < shape.depth)
        return "TILE_K is below the instruction's depth";
    if (registers > 128 || registers * group > 32768)
        return "the sums need more than half of the registers";
    if (device->units != PM_NVIDIA_MMA && values[STAGES] > 2)
        return "more than two stages need asynchronous copies";
    if (device->units != PM_NVIDIA_MMA &&
        values[TILE_K] * (values[TILE_M] + values[TILE_N]) * pm_type_size(type) > 256 * group)
        return "a tile on its way needs more than 64 registers";
    const char *const fault = pm_loop_fault(device, INT64_MAX);
    return fault ? fault : pm_group_fault(device, group, local_bytes(device, type, &shape, values));
}

static void launch_kind(pm_job *job, const pm_product *product, const int64_t *values, pm_intrinsics_kind kind)
{
    const pm_gemm *const gemm = &product->gemm;
    pm_kernel_spec spec =
        pm_kernel_spec_for(job->device, "gemm/gpu_matrix", gemm->a.type, group_of(job->device, values));
    pm_define_directions(&spec, gemm);
    for (int i = TILE_M; i <= STAGES; i++)
        pm_define(&spec, pm_gemm_gpu_matrix.parameters[i].name, values[i]);
    pm_define_units(&spec, job->device, kind);
    pm_product_launch(job, &spec, pm_count_tiles(&gemm->c, values[TILE_M], values[TILE_N]), product);
}

static void record_kind(pm_job *job, const pm_gemm *gemm, const int64_t *values, pm_intrinsics_kind kind,
                        pm_product_launcher launch)
{
    if (!pm_intrinsics_work(job, kind, gemm->a.type)) {
        pm_job_refuse(job, "the matrix instructions failed their check");
        return;
    }
    const unit_shape shape = shape_of(job->device, gemm->a.type, kind);
    const pm_tiling tiling = tiling_of(&shape, gemm->a.type, values);
    pm_record_waves(job, gemm, &tiling, launch, values);
}

#define DEFINE_VARIANT(word, kind)                                                                             \
    static bool suits_##word(const pm_device *device, const pm_problem *problem)                               \
    {                                                                                                          \
        return suits_kind(device, problem, kind);                                                              \
    }                                                                                                          \
    static void defaults_##word(const pm_device *device, const pm_problem *problem, int64_t *values)           \
    {                                                                                                          \
        defaults_of_kind(device, problem, values, kind);                                                       \
    }                                                                                                          \
    static const char *check_##word(const pm_device *device, const pm_problem *problem, const int64_t *values) \
    {                                                                                                          \
        return check_kind(device, problem, values, kind);                                                      \
    }                                                                                                          \
    static void launch_##word(pm_job *job, const pm_product *product, const int64_t *values)                   \
    {                                                                                                          \
        launch_kind(job, product, values, kind);                                                               \
    }                                                                                                          \
    static void record_##word(pm_job *job, const void *call, const int64_t *values)                            \
    {                                                                                                          \
        record_kind(job, call, values, kind, launch_##word);                                                   \
    }                                                                                                          \
    const pm_variant pm_gemm_gpu_##word = {                                                                    \
        .name = "gpu." #word,                                                                                  \
        .family = PM_FAMILY_GPU,                                                                               \
        .parameters =                                                                                          \
            {                                                                                                  \
                PM_PARAMETER(TILE_M, 32, 64, 128, 256),                                                        \
                PM_PARAMETER(TILE_N, 32, 64, 128, 256),                                                        \
                PM_PARAMETER(TILE_K, 4, 8, 16, 32, 64, 128),                                                   \
                PM_PARAMETER(WARP_M, 16, 32, 64),                                                              \
                PM_PARAMETER(WARP_N, 16, 32, 64),                                                              \
                PM_PARAMETER(STAGES, 2, 3, 4, 5),                                                              \
                PM_PARAMETER(FILL, 0, 1, 2, 4, 8),                                                             \
            },                                                                                                 \
        .suits = suits_##word,                                                                                 \
        .defaults = defaults_##word,                                                                           \
        .check = check_##word,                                                                                 \
        .record = record_##word,                                                                               \
    }

DEFINE_VARIANT(matrix, PM_MATRIX_UNITS);
DEFINE_VARIANT(tf32, PM_TF32_UNITS);
