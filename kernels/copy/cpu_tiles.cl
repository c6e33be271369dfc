/* A copy in which each core takes a tile that fits its cache. A transposing copy goes through square blocks in
 * registers, so that both loads and stores move whole vectors.
 *   BLOCK  the side of a block; 0 unless A is contiguous along its rows and B along its columns
 */
/* Sample options: TYPE=f32|cf64|f16 RESULT_TYPE=cf32 SOURCE_WORDS=0 TARGET_WORDS=0 BLOCK=0|4 */
#include "copy/copying.cl"

INLINE void copy_column(global const SOURCE *a, index_t a_stride, global TARGET *b, index_t b_stride, int rows,
                        bool conjugate)
{
    for (int row = 0; row < rows; row++)
        deliver(fetch(a + row * a_stride, conjugate), b + row * b_stride);
}

#if BLOCK
INLINE void transpose_block(global const SOURCE *a, index_t a_stride, global TARGET *b, index_t b_stride,
                            bool conjugate)
{
    value held[BLOCK * BLOCK];
    UNROLL
    for (int i = 0; i < BLOCK * BLOCK; i++)
        held[i] = fetch(a + i / BLOCK * a_stride + i % BLOCK, conjugate);
    UNROLL
    for (int i = 0; i < BLOCK * BLOCK; i++)
        deliver(held[i % BLOCK * BLOCK + i / BLOCK], b + i / BLOCK * b_stride + i % BLOCK);
}
#endif

KERNEL_WITH(copy_cpu_tiles, COPY_ARGUMENTS)
{
    OPEN_TILE();
    const index_t a_rows = args.a.row_stride, b_cols = args.b.col_stride;
#if BLOCK
    const int whole_rows = rows / BLOCK * BLOCK, whole_cols = cols / BLOCK * BLOCK;
    for (int col = 0; col < whole_cols; col += BLOCK)
        for (int row = 0; row < whole_rows; row += BLOCK)
            transpose_block(a + row * a_rows + col, a_rows, b + row + col * b_cols, b_cols, args.conjugate);
    for (int col = 0; col < cols; col++) {
        const int row = col < whole_cols ? whole_rows : 0;
        copy_column(a + row * a_rows + col, a_rows, b + row + col * b_cols, 1, rows - row, args.conjugate);
    }
#else
    const index_t a_cols = args.a.col_stride, b_rows = args.b.row_stride;
    for (int col = 0; col < cols; col++)
        if (a_rows == 1 && b_rows == 1)
            copy_column(a + col * a_cols, 1, b + col * b_cols, 1, rows, args.conjugate);
        else
            copy_column(a + col * a_cols, a_rows, b + col * b_cols, b_rows, rows, args.conjugate);
#endif
}
