/* What earlier steps of an LU do to a strip of up to TILE_N later columns: swaps, a solve with L and an update.
 *
 * The factored columns are a panel, packed for GEMM's register tile as [tile of rows][column][TILE_M rows].
 */
#ifndef CPU_STRIP_CL
#define CPU_STRIP_CL

#include "common/matrix.cl"
#include "gemm/cpu_tile.cl"

typedef struct {
    global element *data;
    global int *pivots; /* rows of the panel, from 0 */
    int rows, width;
} panel;

/* A few contiguous columns. Their rows are numbered from the panel's first row. */
typedef struct {
    global element *data;
    index_t col_stride;
    int cols;

    /* The next strip, which is prefetched a little at a time during this strip's latency-bound work. */
    global const element *next;
    index_t next_stride;
    bool next_is_scattered; /* the next strip will be swapped in place, so prefetch its pivot rows too */
} strip;

INLINE global element *panel_at(panel p, int row, int col)
{
    return p.data + ((index_t)((uint)row / TILE_M) * p.width + col) * TILE_M + (uint)row % TILE_M;
}

/* The swaps of steps `first` to `end` - 1. */
INLINE void swap_strip(strip s, global const int *pivots, int first, int end)
{
    for (int step = first; step < end; step++) {
        /* All loads come first, since a load stalls behind a store to the same offset in another page. */
        const int row = pivots[step];
        element top[TILE_N], other[TILE_N];
        UNROLL
        for (int j = 0; j < TILE_N; j++) {
            top[j] = s.data[min(j, s.cols - 1) * s.col_stride + step];
            other[j] = s.data[min(j, s.cols - 1) * s.col_stride + row];
        }
        UNROLL
        for (int j = 0; j < TILE_N; j++) {
            s.data[min(j, s.cols - 1) * s.col_stride + step] = other[j];
            s.data[min(j, s.cols - 1) * s.col_stride + row] = top[j];
        }
    }
}

/* Subtracts L U from rows `row` to `end` - 1 of the strip, using the first `depth` columns of L and rows of the
 * strip. */
INLINE void update_strip(panel p, strip s, int row, int end, int depth)
{
    if (depth == 0 || row >= end)
        return;
    const tile_scale minus = make_tile_scale(from_real(-1), false, false);
    const tile_inputs in = {panel_at(p, row, 0), s.data, TILE_M, 1, s.col_stride, depth, 0, 0};
    const tile_output out = {s.data + row, s.col_stride, end - row, s.cols, from_real(1), &minus};
    tile_sweep(&in, &out, p.width);
}

INLINE void prefetch_next(const strip *s, int row)
{
    UNROLL
    for (int j = 0; j < TILE_N; j++)
        PREFETCH_FAR(s->next + j * s->next_stride + row);
}

/* `steps` steps of substitution inside the tile at `row`, in registers. */
NOINLINE void solve_tile(const panel *p, const strip *s, int row, int steps)
{
    const int reals = (p->rows - row) * PARTS;
    global const real *l = (global const real *)panel_at(*p, row, row);
    global real *columns[TILE_N];
    vector x[TILE_N][TILE_VECTORS];
    UNROLL
    for (int i = 0; i < TILE_N * TILE_VECTORS; i++) {
        const int j = i / TILE_VECTORS, v = i % TILE_VECTORS;
        columns[j] = (global real *)(s->data + min(j, s->cols - 1) * s->col_stride + row);
        x[j][v] = load_up_to(columns[j] + v * WIDTH, reals - v * WIDTH);
    }
    UNROLL
    for (int v = 0; v < TILE_VECTORS; v++) {
        prefetch_next(s, row + v * ELEMENTS);
        NO_UNROLL
        for (int e = 0; e < min(ELEMENTS, steps - v * ELEMENTS); e++, l += TILE_M * PARTS) {
            if (s->next_is_scattered)
                prefetch_next(s, p->pivots[row + v * ELEMENTS + e]);
            UNROLL
            for (int j = 0; j < TILE_N; j++) {
                const vector_parts solved = {x[j][v]};
                const element weight = -solved.elements[e];
                x[j][v] =
                    ELEMENT_NUMBERS > e ? vector_multiply_add(load_vector(l + v * WIDTH), weight, x[j][v]) : x[j][v];
                UNROLL
                for (int below = v + 1; below < TILE_VECTORS; below++)
                    x[j][below] = vector_multiply_add(load_vector(l + below * WIDTH), weight, x[j][below]);
            }
        }
    }
    UNROLL
    for (int i = 0; i < TILE_N * TILE_VECTORS; i++)
        store_up_to(x[i / TILE_VECTORS][i % TILE_VECTORS], columns[i / TILE_VECTORS] + i % TILE_VECTORS * WIDTH,
                    reals - i % TILE_VECTORS * WIDTH);
}

/* Solves with the first `steps` columns of L, in the tiles that hold the first `steps` rows. Returns the first row
 * after those tiles. */
INLINE int solve_strip(panel p, strip s, int steps)
{
    int row = 0;
    for (; row < steps; row += TILE_M) {
        update_strip(p, s, row, min(row + TILE_M, p.rows), row);
        solve_tile(&p, &s, row, steps - row);
    }
    return row;
}

#endif
