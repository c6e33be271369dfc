#include "opencl/map/map.h"

#include "kernels/map/arguments.h"
#include "opencl/elementwise.h"
#include "opencl/engine/arguments.h"
#include "opencl/engine/choose.h"

PM_DECLARE_LAUNCH(map, MAP_ARGUMENTS)
PM_DECLARE_LAUNCH(map_rotg, MAP_ROTG_ARGUMENTS)

/* No kernel reads a term whose factor is 0. */
static pm_map without_zero_terms(pm_map map)
{
    if (map.operation > PM_DIVIDE || map.operation == PM_FILL || !pm_scalar_is_zero(map.alpha))
        return map;
    return (pm_map){pm_scalar_is_zero(map.beta) ? PM_FILL : PM_ADD, .alpha = map.beta, .c = map.c,
                    .a = map.operation == PM_ADD ? map.b : map.c};
}

void pm_cl_map(pm_job *job, const pm_call *call)
{
    const pm_map map = without_zero_terms(*(const pm_map *)call->arguments);
    pm_job_choose(job, &call->problem, &map);
}

void pm_cl_rotg(pm_job *job, const pm_call *call)
{
    const pm_map *const map = call->arguments;
    pm_kernel *const kernel = pm_job_helper(job, "map/rotg", map->c.type);
    if (!kernel)
        return;
    PM_FOR_PIECES (&map->c, piece) {
        const pm_view a = pm_piece_of(map->c, piece);
        pm_launch_map_rotg(job, kernel, pm_ceil_div(a.batch, kernel->spec.group),
                           &(pm_map_rotg_arguments){a, pm_piece_of(map->b, piece), pm_piece_of(map->cosine, piece),
                                                    pm_piece_of(map->sine, piece), a.batch});
    }
}

static pm_kernel_spec with_kind(pm_kernel_spec spec, const pm_map *map)
{
    const int form = map->operation == PM_ADD ? 0 : pm_problem_of_map(map).form;
    pm_define(&spec, "KIND", MAP_FILL + (int)map->operation - PM_FILL);
    pm_define(&spec, "A_REAL", (form & PM_REAL_A) != 0);
    pm_define(&spec, "B_REAL", (form & PM_REAL_B) != 0);
    return spec;
}

_Static_assert(PM_ROT - PM_FILL == MAP_ROT - MAP_FILL, "the kernels number the operations in the same order");

/* Whether an input's layout is the transpose of C's. */
static bool runs_across(const pm_map_arguments *piece)
{
    return piece->n > 1 && ((piece->a.row_stride > 1 && piece->a.col_stride == 1) ||
                            (piece->b.row_stride > 1 && piece->b.col_stride == 1));
}

typedef void launcher(pm_job *job, pm_kernel *kernel, pm_map_arguments *piece, const int64_t *values);

static void in_pieces(pm_job *job, const pm_map *given, const pm_kernel_spec *spec, launcher *launch,
                      const int64_t *values)
{
    pm_map map = *given;
    const bool is_rot = map.operation == PM_ROT;
    pm_views_lengthen((pm_view *[]){&map.c, &map.a, &map.b}, 3, !is_rot);
    pm_kernel *const kernel = pm_job_kernel(job, spec);
    const bool streams = pm_scalar_is_zero(map.beta) &&
                         map.c.rows * map.c.cols * map.c.batch * pm_type_size(map.c.type) >
                             job->device->l3_bytes * job->device->compute_units &&
                         map.operation < PM_SWAP && map.a.memory != map.c.memory && map.b.memory != map.c.memory;
    PM_FOR_PIECES (&map.c, piece) {
        const pm_view c = pm_piece_of(map.c, piece);
        launch(job, kernel,
               &(pm_map_arguments){.c = c,
                                   .a = is_rot ? pm_view_matrices(map.sine, piece.matrix, piece.matrices)
                                               : pm_piece_of(map.a, piece),
                                   .b = pm_piece_of(map.b, piece),
                                   .cosine = pm_view_matrices(map.cosine, piece.matrix, piece.matrices),
                                   .alpha = map.alpha,
                                   .beta = map.beta,
                                   .has_beta = !pm_scalar_is_zero(map.beta),
                                   .m = c.rows,
                                   .n = c.cols,
                                   .batch = c.batch,
                                   .streams = streams,
                                   .conjugate_a = map.a.conjugate,
                                   .conjugate_b = map.b.conjugate},
               values);
    }
}

/* cpu.vectors: a tile to a core. */
enum { VECTOR_BYTES, TILE_KIB };

static void cpu_defaults(const pm_device *device, const pm_problem *problem, int64_t *values)
{
    (void)problem;
    values[VECTOR_BYTES] = device->vector_bytes;
    values[TILE_KIB] = 64;
}

static void launch_tiles(pm_job *job, pm_kernel *kernel, pm_map_arguments *piece, const int64_t *values)
{
    const int64_t area = values[TILE_KIB] * PM_KIB / pm_type_size(piece->c.type);
    piece->tile_m = pm_min(piece->m, runs_across(piece) ? 64 : area);
    piece->tile_n = area / piece->tile_m;
    piece->streams = piece->streams && piece->tile_m == area;
    pm_launch_map(job, kernel,
                  pm_ceil_div(piece->m, piece->tile_m) * pm_ceil_div(piece->n, piece->tile_n) * piece->batch, piece);
}

static void record_tiles(pm_job *job, const void *call, const int64_t *values)
{
    const pm_map *const map = call;
    const pm_kernel_spec spec =
        with_kind(pm_vector_spec(job->device, "map/cpu_vectors", map->c.type, values[VECTOR_BYTES]), map);
    in_pieces(job, call, &spec, launch_tiles, values);
}

/* gpu.plain and basic.plain: a few elements to each work-item. */
static void launch_items(pm_job *job, pm_kernel *kernel, pm_map_arguments *piece, const int64_t *values)
{
    const int64_t sector = 32 / pm_type_size(piece->c.type);
    piece->tile_m = runs_across(piece) ? pm_min(piece->m, pm_max(sector, 4)) : piece->m;
    pm_launch_map(
        job, kernel,
        pm_ceil_div(pm_round_up(piece->m, piece->tile_m) * piece->n * piece->batch, values[GROUP] * values[ITEMS]),
        piece);
}

static void record_items(pm_job *job, const void *call, const int64_t *values)
{
    const pm_map *const map = call;
    pm_kernel_spec spec = with_kind(pm_kernel_spec_for(job->device, "map/plain", map->c.type, values[GROUP]), map);
    pm_define(&spec, "ITEMS", values[ITEMS]);
    in_pieces(job, call, &spec, launch_items, values);
}

/* gpu.tiles: a sum whose transposed terms go through local memory. */
static void launch_squares(pm_job *job, pm_kernel *kernel, pm_map_arguments *piece, const int64_t *values)
{
    pm_launch_map(job, kernel, pm_tiles_groups(job, &piece->c, values), piece);
}

static void record_squares(pm_job *job, const void *call, const int64_t *values)
{
    const pm_map *const map = call;
    const pm_problem left = pm_problem_of_map(map);
    const bool a_across = left.op_a != PORTMATH_NO_TRANS,
               b_across = left.op_b != PORTMATH_NO_TRANS && !pm_scalar_is_zero(map->beta);
    /* The transposed term had a factor of 0. */
    if (!a_across && !b_across) {
        record_items(job, call, (const int64_t[]){[GROUP] = values[GROUP], [ITEMS] = 2});
        return;
    }
    pm_kernel_spec spec = with_kind(pm_kernel_spec_for(job->device, "map/gpu_tiles", map->c.type, values[GROUP]), map);
    pm_define(&spec, "TILE", values[TILE]);
    pm_define(&spec, "A_ACROSS", a_across);
    pm_define(&spec, "B_ACROSS", b_across);
    in_pieces(job, call, &spec, launch_squares, values);
}

static const pm_variant cpu_vectors = {
    .name = "cpu.vectors",
    .family = PM_FAMILY_CPU,
    .parameters = {PM_PARAMETER(VECTOR_BYTES, 16, 32, 64), PM_PARAMETER(TILE_KIB, 16, 64, 256, 1024)},
    .defaults = cpu_defaults,
    .record = record_tiles,
};
static const pm_variant gpu_tiles = {PM_GPU_TILES, .record = record_squares};
static const pm_variant gpu_plain = {PM_GPU_PLAIN, .record = record_items};
static const pm_variant basic_plain = {PM_BASIC_PLAIN, .record = record_items};

const pm_variant *const pm_map_variants[] = {&cpu_vectors, &gpu_plain, &basic_plain, NULL};
const pm_variant *const pm_add_variants[] = {&cpu_vectors, &gpu_tiles, &gpu_plain, &basic_plain, NULL};
