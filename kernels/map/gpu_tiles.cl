/* A sum with a transposed term. A work-group reads a square tile of that term along its rows, and transposes the tile
 * in local memory, so that every access is coalesced. A column of padding keeps local memory free of bank conflicts.
 *   TILE                the tile's side, which divides GROUP_SIZE
 *   A_ACROSS, B_ACROSS  that term is contiguous the other way from C
 */
/* Sample options: TYPE=f32|cf64|f16 KIND=1 A_REAL=0 B_REAL=0 TILE=32 A_ACROSS=0|1 B_ACROSS=1 */
#include "map/scalars.cl"

#define LINES (GROUP_SIZE / TILE)
#define ITEMS (TILE / LINES)

/* A work-item has row `along` of the tile, in every LINES-th column from `line`. */
typedef struct {
    int rows, cols, along, line;
} share;

/* Loads the work-item's elements of a term whose tile starts at `start`, transposing through `held` if `across`. */
INLINE void fetch_term(global const STORED *start, view term, const bool across, share s, local value (*held)[TILE + 1],
                       value *values)
{
    UNROLL
    for (int i = 0; i < ITEMS; i++) {
        const int line = s.line + i * LINES, row = across ? line : s.along, col = across ? s.along : line;
        values[i] =
            row < s.rows && col < s.cols ? load_stored(start + row * term.row_stride + col * term.col_stride) : 0;
    }
    if (!across)
        return;
    UNROLL
    for (int i = 0; i < ITEMS; i++)
        held[s.line + i * LINES][s.along] = values[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    UNROLL
    for (int i = 0; i < ITEMS; i++)
        values[i] = held[s.along][s.line + i * LINES];
}

KERNEL_WITH(map_gpu_tiles, MAP_ARGUMENTS)
{
    local value held[TILE][TILE + 1];
    const int down = ceil_div(args.m, TILE), across = ceil_div(args.n, TILE), tile = (int)get_group_id(0);
    const int index = tile / down / across, row = tile % down * TILE, col = tile / down % across * TILE;
    const share s = {args.m - row, args.n - col, (int)get_local_id(0) % TILE, (int)get_local_id(0) / TILE};
    share of_b = s;
    of_b.rows = READS_B ? s.rows : 0;

    value a[ITEMS], b[ITEMS];
    fetch_term(a_data + PLACE(a), args.a, A_ACROSS, s, held, a);
    if (A_ACROSS && B_ACROSS)
        barrier(CLK_LOCAL_MEM_FENCE);
    fetch_term(b_data + PLACE(b), args.b, B_ACROSS, of_b, held, b);
    global STORED *const c = c_data + PLACE(c) + s.along * args.c.row_stride;
    UNROLL
    for (int i = 0; i < ITEMS; i++) {
        const int line = s.line + i * LINES;
        b[i] = conjugate_if(b[i], args.conjugate_b);
        if (s.along < s.rows && line < s.cols)
            store_result(map(conjugate_if(a[i], args.conjugate_a), &b[i], 0, alpha, beta, args.has_beta),
                         c + line * args.c.col_stride);
    }
}
