/* One step of the LU of a large matrix with contiguous columns, on CPUs.
 *
 * The last launch factored a panel and left it packed. This one applies that panel to all later columns: swaps, solve
 * and update in one pass. The first worker starts with the next panel's columns and factors them at once, while the
 * others go on updating; then all draw chunks of columns from a counter. No worker waits for another, and no result
 * depends on who took a chunk.
 *
 * columns is (start of the last panel, start of the next, end of the next, which half of the workspace is next).
 * blocks is (columns in a chunk, rows of the panel that stay in the L2 cache).
 */
#include "lu/cpu_panel.cl"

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

KERNEL lu_cpu_lookahead(FACTORING_ARGUMENTS, const int4 columns, const int4 blocks, global char *workspace,
                        const index_t bytes_each, volatile global int *counters)
{
    const int m = size.x, n = size.y, last = columns.x, next = columns.y, end = columns.z, side = columns.w;
    const matrix rows = block(MATRIX(a, 0), last, 0);
    const panel done = open_panel(workspace + (1 - side) * bytes_each, m - last, next - last);
    if (get_group_id(0) == 0) {
        counters[1 - side] = 0;
        if (next > 0)
            apply_panel(&done, &rows, next, end, blocks.y);
        if (end > next)
            factor_panel(open_panel(workspace + side * bytes_each, m - next, end - next),
                         block(MATRIX(a, 0), next, next), INTEGERS(pivots, 0), INTEGERS(info, 0), next);
    }
    while (next > 0) {
        const int chunk = atomic_inc(counters + side);
        if (chunk >= ceil_div(n - end, blocks.x))
            break;
        apply_panel(&done, &rows, end + chunk * blocks.x, end + min(n - end, (chunk + 1) * blocks.x), blocks.y);
    }
}
