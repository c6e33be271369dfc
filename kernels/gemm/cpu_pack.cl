/* Copies a block of a factor into panels that the register tile reads in order: [panel][k][TILE_M rows], with zeros
 * up to the end of the last vector. */
#ifndef CPU_PACK_CL
#define CPU_PACK_CL

#include "common/elements.cl"
#include "gemm/cpu_tile.cl"

/* The prefetch distance, in columns. A hardware prefetcher does not follow a jump to the next column. */
#define PACK_AHEAD 4

INLINE global real *packed_at(global element *panels, int depth, int row, int k)
{
    return (global real *)(panels + ((index_t)(row / TILE_M) * depth + k) * TILE_M + row % TILE_M);
}

INLINE void pack_along_rows(global element *panels, global const STORED *source, index_t k_stride, int rows, int depth)
{
    const int whole = rows / TILE_M * TILE_M;
    for (int k = 0; k < depth; k++, source += k_stride) {
        global real *target = (global real *)(panels + k * TILE_M);
        for (int row = 0; row < whole; row += TILE_M, target += depth * TILE_M * PARTS) {
            UNROLL
            for (int v = 0; v < TILE_VECTORS; v++) {
                PREFETCH(source + PACK_AHEAD * k_stride + row + v * ELEMENTS);
                store_vector(load_elements(source + row + v * ELEMENTS, ELEMENTS), target + v * WIDTH);
            }
        }
        NO_UNROLL
        for (int row = whole; row < rows; row += ELEMENTS, target += WIDTH) {
            PREFETCH(source + PACK_AHEAD * k_stride + row);
            store_vector(load_elements(source + row, rows - row), target);
        }
    }
}

/* Rows beyond the edge are filled with copies of the last row; their products are never stored. */
INLINE void pack_transposing(global element *panels, global const STORED *source, index_t row_stride, int rows,
                             int depth)
{
    for (int row = 0; row < rows; row += ELEMENTS)
        for (int k = 0; k < depth; k += ELEMENTS) {
            vector square[WIDTH];
            global real *const target = packed_at(panels, depth, row, k);
            UNROLL
            for (int i = 0; i < ELEMENTS; i++) {
                global const STORED *const line = source + min(row + i, rows - 1) * row_stride + k;
                PREFETCH_FAR(line + ELEMENTS * row_stride);
                square[i] = load_elements(line, depth - k);
            }
            transpose(square, COMPLEX);
            UNROLL
            for (int i = 0; i < ELEMENTS; i++)
                if (k + i < depth)
                    store_vector(square[i], target + i * TILE_M * PARTS);
        }
}

/* One of the strides is 1. */
NOINLINE void pack_panels(global element *panels, global const STORED *source, index_t row_stride, index_t k_stride,
                          int rows, int depth)
{
    if (row_stride == 1)
        pack_along_rows(panels, source, k_stride, rows, depth);
    else
        pack_transposing(panels, source, row_stride, rows, depth);
}

#endif
