/* GEMM's register tile where the diagonal of a triangle crosses it. */
#ifndef LEVEL3_CPU_TILES_CL
#define LEVEL3_CPU_TILES_CL

#include "gemm/cpu_tile.cl"

typedef struct {
    bool upper, hermitian, unit;
} triangle;

INLINE element real_part(element a) { return from_real(parts_of(a).x); }

INLINE tile_inputs part_of_depth(tile_inputs in, int first, int end)
{
    in.a += first * in.a_step;
    in.b += first * in.b_step;
    in.depth = end - first;
    return in;
}

/* Adds step k to the tile's vectors `first` to `end` - 1. Vector `crossed`, on the diagonal, changes only in the lanes
 * of `keep`: multiplying by zeros for the other triangle would turn an Inf in B into a stray NaN. */
INLINE void add_masked_rows(tile *t, tile_inputs in, int cols, int k, const int first, const int end, const int crossed,
                            lane_mask keep)
{
    UNROLL
    for (int j = 0; j < PARTS * TILE_N; j++) {
        const real weight =
            ((global const real *)(in.b + k * in.b_step + min(j / PARTS, cols - 1) * in.b_column))[j % PARTS];
        UNROLL
        for (int v = first; v < end; v++) {
            const vector old = t->sums[j / PARTS][v][j % PARTS];
            const vector sum = load_vector((global const real *)(in.a + k * TILE_M) + v * WIDTH) * weight + old;
            t->sums[j / PARTS][v][j % PARTS] = v != crossed ? sum : keep ? sum : old;
        }
    }
}

INLINE void store_any_tile(const tile *t, tile_output out)
{
    UNROLL
    for (int j = 0; j < TILE_N; j++)
        if (j < out.cols) {
            UNROLL
            for (int v = 0; v < TILE_VECTORS; v++)
                update_vector((global real *)(out.c + j * out.c_column) + v * WIDTH, out.rows * PARTS - v * WIDTH,
                              t->sums[j][v], out.scale, out.beta, false);
        }
}

/* Overwrites a tile whose panel of A is triangular, with its first row's diagonal at step `diagonal`. All of B is read
 * before C is written, so they may be one matrix. */
NOINLINE void tile_of_triangular_a(const tile_inputs *inputs, const tile_output *output, int diagonal, bool upper)
{
    const tile_inputs in = *inputs;
    const tile_output out = *output;
    const int end = diagonal + out.rows;
    tile t;
    tile_multiply(&t, part_of_depth(in, upper ? end : 0, upper ? in.depth : diagonal), out, TILE_VECTORS, TILE_N, true);
    UNROLL
    for (int v = 0; v < TILE_VECTORS; v++) {
        const int first = diagonal + v * ELEMENTS, steps = min(ELEMENTS, end - first);
        NO_UNROLL
        for (int i = 0; i < (upper ? steps : 0); i++)
            add_masked_rows(&t, in, out.cols, first + i, 0, v + 1, v, ELEMENT_NUMBERS <= (lane_int)i);
        NO_UNROLL
        for (int i = 0; i < (upper ? 0 : steps); i++)
            add_masked_rows(&t, in, out.cols, first + i, v, TILE_VECTORS, v, ELEMENT_NUMBERS >= (lane_int)i);
    }
    store_any_tile(&t, out);
}

/* Overwrites a tile whose columns of B are triangular, with the first column's diagonal at step `diagonal`. */
NOINLINE void tile_of_triangular_b(const tile_inputs *inputs, const tile_output *output, int diagonal, triangle shape)
{
    const tile_inputs in = *inputs;
    const tile_output out = *output;
    const int end = diagonal + out.cols;
    tile t;
    tile_multiply(&t, part_of_depth(in, shape.upper ? 0 : end, shape.upper ? diagonal : in.depth), out, TILE_VECTORS,
                  TILE_N, true);
    UNROLL
    for (int j = 0; j < TILE_N; j++) {
        const int last = j >= out.cols ? 0 : shape.upper ? diagonal + j + 1 : end;
        NO_UNROLL
        for (int k = shape.upper ? diagonal : diagonal + j; k < last; k++) {
            const real2 weight =
                parts_of(shape.unit && k == diagonal + j ? from_real(1) : in.b[k * in.b_step + j * in.b_column]);
            UNROLL
            for (int i = 0; i < PARTS * TILE_VECTORS; i++)
                t.sums[j][i / PARTS][i % PARTS] +=
                    load_vector((global const real *)(in.a + k * TILE_M) + i / PARTS * WIDTH) *
                    (i % PARTS ? weight.y : weight.x);
        }
    }
    store_any_tile(&t, out);
}

/* Updates one triangle of a tile of C, whose first column has its diagonal in row `diagonal`. `spare` holds a tile. */
NOINLINE void tile_of_triangular_c(const tile_inputs *in, const tile_output *out, int diagonal, triangle shape,
                                   global element *spare)
{
    const tile_output whole = {spare, TILE_M, out->rows, out->cols, 0, out->scale};
    tile_sweep(in, &whole, 0);
    for (int j = 0; j < out->cols; j++, diagonal++) {
        global element *const c = out->c + j * out->c_column;
        const int end = shape.upper ? min(diagonal + 1, out->rows) : out->rows;
        NO_UNROLL
        for (int row = shape.upper ? 0 : max(diagonal, 0); row < end; row += ELEMENTS) {
            const int reals = (end - row) * PARTS;
            vector value = load_up_to((global const real *)(spare + j * TILE_M + row), reals);
            if (!is_zero(out->beta))
                value += vector_scaled(load_up_to((global const real *)(c + row), reals), out->beta);
            store_up_to(value, (global real *)(c + row), reals);
        }
        if (COMPLEX && shape.hermitian && diagonal >= 0 && diagonal < out->rows)
            c[diagonal] = real_part(c[diagonal]);
    }
}

#endif
