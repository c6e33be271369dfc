/* One step of the LU of a large matrix with contiguous columns, on CPUs.
 *
 * The last launch factored a panel and left it packed. This one applies that panel to all later columns: swaps, solve
 * and update in one pass. The first worker starts with the next panel's columns and factors them at once, while the
 * others go on updating; then all draw chunks of columns from a counter. No worker waits for another, and no result
 * depends on who took a chunk.
 */
/* Sample options: WIDTH=8 TILE_VECTORS=2 TILE_N=3 */
#include "getrf/cpu_panel.cl"

NOINLINE void apply_panel(const panel *done, const matrix *a, int first_col, int end_col, int block_rows)
{
    const panel p = *done;
    strip s = {0, a->col_stride, 0, 0, a->col_stride, true};
    for (int col = first_col; col < end_col; col += s.cols) {
        s.data = at(*a, 0, col);
        s.cols = tile_columns(end_col - col);
        s.next = at(*a, 0, col + s.cols);
        swap_strip(s, p.pivots, 0, p.width);
        solve_strip(p, s, p.width);
    }
    for (int row = padded_rows(p.width); row < p.rows; row += block_rows)
        for (int col = first_col; col < end_col; col += s.cols) {
            s.data = at(*a, 0, col);
            s.cols = tile_columns(end_col - col);
            update_strip(p, s, row, min(row + block_rows, p.rows), p.width);
        }
}

typedef struct {
    matrix whole, rows; /* `rows` starts at the previous panel's first row */
    panel done, next;
    integers pivots, info;
    int start, end, n, chunk, block_rows;
    volatile global int *counter;
} step_state;

/* The kernel's own body must have no loop: with these two functions inlined, PoCL 7.1 runs the first one twice. */
NOINLINE void look_ahead(const step_state *s)
{
    if (s->start > 0)
        apply_panel(&s->done, &s->rows, s->start, s->end, s->block_rows);
    if (s->end > s->start)
        factor_panel(s->next, block(s->whole, s->start, s->start), s->pivots, s->info, s->start);
}

NOINLINE void draw_chunks(const step_state *s)
{
    const int left = s->n - s->end, chunks = ceil_div(left, s->chunk);
    for (int i = atomic_inc(s->counter); i < chunks; i = atomic_inc(s->counter))
        apply_panel(&s->done, &s->rows, s->end + i * s->chunk, s->end + min(left, (i + 1) * s->chunk), s->block_rows);
}

KERNEL_WITH(getrf_cpu_lookahead, GETRF_CPU_LOOKAHEAD_ARGUMENTS)
{
    const int m = args.m, last = args.applied, next = args.factored, end = args.end, side = args.turn % 2;
    const step_state s = {MATRIX_OF(a, 0),
                          block(MATRIX_OF(a, 0), last, 0),
                          open_panel(workspace + (1 - side) * args.bytes_each, m - last, next - last),
                          open_panel(workspace + side * args.bytes_each, m - next, end - next),
                          INTEGERS_OF(pivots, 0),
                          INTEGERS_OF(info, 0),
                          next,
                          end,
                          args.n,
                          args.chunk_cols,
                          args.block_rows,
                          counters + side};
    if (get_group_id(0) == 0) {
        counters[1 - side] = 0;
        look_ahead(&s);
    }
    if (next > 0)
        draw_chunks(&s);
}
