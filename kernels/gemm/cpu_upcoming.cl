/* Prefetches or gathers the columns of B that will be multiplied next. The work is done in small pieces during a tile's
 * arithmetic, which leaves the load and store units mostly idle. */
#ifndef CPU_UPCOMING_CL
#define CPU_UPCOMING_CL

#include "common/matrix.cl"
#include "common/vector.cl"

/* A hardware prefetcher does not follow a jump to the next row. */
#define ROWS_AHEAD 4

/* The work that remains. Each piece prefetches `lines` cache lines from `source + ahead`. If `tiles` is not 0, a piece
 * is a row of B, and is also copied to `target` in the layout [tile][k][TILE_N columns]. */
typedef struct {
    global const STORED *source;
    global element *target;
    index_t ahead, line_stride, piece_stride;
    int pieces, lines, tiles, tile_stride;
} upcoming;

#define LINE_ELEMENTS (LINE_BYTES / (int)sizeof(STORED))

/* Contiguous columns will be read in place, so they are only prefetched. */
INLINE upcoming columns_to_prefetch(global const STORED *source, index_t col_stride, int cols, int depth)
{
    const upcoming u = {source, 0, 0, col_stride, LINE_ELEMENTS, ceil_div(depth, LINE_ELEMENTS) + 1, cols, 0, 0};
    return u;
}

INLINE upcoming rows_to_gather(global element *target, global const STORED *source, index_t row_stride, int tiles,
                               int depth)
{
    const int lines = ceil_div(tiles * TILE_N, LINE_ELEMENTS) + 1;
    const upcoming u = {source, target, ROWS_AHEAD * row_stride, LINE_ELEMENTS, row_stride, tiles > 0 ? depth : 0,
                        lines,  tiles,  depth * TILE_N};
    return u;
}

INLINE void prepare_piece(upcoming *u)
{
    if (u->pieces == 0)
        return;
    NO_UNROLL
    for (int i = 0; i < u->lines; i++)
        PREFETCH_FAR(u->source + u->ahead + i * u->line_stride);
    NO_UNROLL
    for (int i = 0; i < u->tiles; i++) {
        element values[TILE_N];
        UNROLL
        for (int j = 0; j < TILE_N; j++)
            values[j] = load_stored(u->source + i * TILE_N + j);
        UNROLL
        for (int j = 0; j < TILE_N; j++)
            u->target[i * u->tile_stride + j] = values[j];
    }
    u->source += u->piece_stride;
    u->target += TILE_N;
    u->pieces--;
}

#endif
