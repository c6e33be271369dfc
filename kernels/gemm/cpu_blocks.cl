/* The product of a cache block of A, packed, with columns of B.
 *   CHUNK_TILES  tiles' worth of B's columns that are gathered at a time, unless B is read in place
 */
#ifndef CPU_BLOCKS_CL
#define CPU_BLOCKS_CL

#define PACED 1

#include "gemm/cpu_pack.cl"
#include "gemm/product.cl"

#define CHUNK_N (CHUNK_TILES * TILE_N)

/* Completes the gathering that `begun` started, and then gathers the columns beyond its tiles. */
NOINLINE void finish_gathering(upcoming begun, global element *chunk, factor b, int first_col, int cols, int first_k,
                               int depth)
{
    while (begun.pieces > 0)
        prepare_piece(&begun);
    for (int col = begun.tiles * TILE_N; col < cols; col++)
        for (int k = 0; k < depth; k++)
            chunk[(col / TILE_N * depth + k) * TILE_N + col % TILE_N] =
                load_stored(factor_at(b, first_col + col, first_k + k));
}

INLINE upcoming begin_gathering(global element *chunk, factor b, int first_col, int cols, int first_k, int depth)
{
    const int tiles = b.line_stride == 1 ? clamp(cols / TILE_N, 0, CHUNK_TILES) : 0;
    return rows_to_gather(chunk, factor_at(b, first_col, first_k), b.k_stride, tiles, depth);
}

typedef struct {
    int row, rows, col, cols, k, depth;
} extent;

INLINE void pack_block(global element *panels, factor a, extent e)
{
    pack_panels(panels, factor_at(a, e.row, e.k), a.line_stride, a.k_stride, e.rows, e.depth);
}

/* Points `in` at the block's columns from j, and returns the width of the next tile. Calls must go from left to right.
 * `chunks` is a double buffer. */
INLINE int next_columns(tile_inputs *in, factor b, extent e, int j, global element *chunks)
{
    const int col = e.col + j, left = e.cols - j;
    if (!IS_CONVERTED(TYPE) && b.k_stride == 1) {
        const int cols = tile_columns(left);
        in->b = (global const element *)factor_at(b, col, e.k);
        in->b_step = 1;
        in->b_column = b.line_stride;
        *in->later =
            columns_to_prefetch(factor_at(b, col + cols, e.k), b.line_stride, min(TILE_N, left - cols), e.depth);
        return cols;
    }
    const int size = CHUNK_N * e.depth, turn = j / CHUNK_N % 2;
    global element *const chunk = chunks + turn * size;
    if (j == 0)
        *in->later = begin_gathering(chunk, b, col, left, e.k, e.depth);
    if (j % CHUNK_N == 0) {
        finish_gathering(*in->later, chunk, b, col, min(CHUNK_N, left), e.k, e.depth);
        *in->later = begin_gathering(chunks + (1 - turn) * size, b, col + CHUNK_N, left - CHUNK_N, e.k, e.depth);
    }
    in->b = chunk + j % CHUNK_N * e.depth;
    in->b_step = TILE_N;
    in->b_column = 1;
    return min(TILE_N, left);
}

INLINE void multiply_block(factor b, output c, extent e, global const element *panels, global element *chunks,
                           const tile_scale *scale)
{
    upcoming later;
    tile_inputs in = {panels, 0, TILE_M, 0, 0, e.depth, 0, &later};
    tile_output out = {0, c.col_stride, e.rows, 0, c.beta, scale};
    for (int j = 0; j < e.cols; j += out.cols) {
        out.cols = next_columns(&in, b, e, j, chunks);
        out.c = output_at(c, e.row, e.col + j);
        tile_sweep(&in, &out, e.depth);
    }
}

/* Returns a size, rounded up to a multiple of `unit`, that splits `count` evenly into pieces of at most `most`. */
INLINE int even_piece(int count, int most, int unit)
{
    return ceil_div(ceil_div(count, ceil_div(count, most)), unit) * unit;
}

#endif
