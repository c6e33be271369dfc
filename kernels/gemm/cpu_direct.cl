/* GEMM for small matrices on CPUs: the register tile reads A and B where they lie.
 *   TRANSPOSE_A  A's rows are contiguous, so each panel of it is first turned in the worker's scratch
 *   ONE_PANEL    every matrix has exactly TILE_M rows, and a multiple of TILE_N columns
 *
 * A task is one of `parts` ranges of columns in one product. C's columns are contiguous.
 */
#include "gemm/cpu_pack.cl"
#include "gemm/product.cl"

INLINE void multiply_columns(const product *p, int first_col, int end_col, global element *panel,
                             const tile_scale *scale)
{
    const int m = ONE_PANEL ? TILE_M : p->m;
    for (int row = 0; row < m; row += TILE_M) {
        tile_inputs in = {factor_at(p->a, row, 0), 0, p->a.k_stride, p->b.k_stride, p->b.line_stride, p->k};
        tile_output out = {0, p->c.col_stride, min(TILE_M, m - row), TILE_N, p->beta, scale};
        if (TRANSPOSE_A) {
            pack_transposing(panel, in.a, p->a.line_stride, out.rows, p->k);
            in.a = panel;
            in.a_step = TILE_M;
        }
        for (int col = first_col; col < end_col; col += out.cols) {
            in.b = factor_at(p->b, col, 0);
            out.c = p->c.data + row + col * out.c_column;
            out.cols = ONE_PANEL ? TILE_N : tile_columns(end_col - col);
            tile_update(in, out, false);
        }
    }
}

KERNEL gemm_cpu_direct(PRODUCT_ARGUMENTS, const int parts, global element *scratch)
{
    const int worker = (int)get_group_id(0), workers = (int)get_num_groups(0);
    const int tasks = size.w * parts, end = share_start(tasks, workers, worker + 1), tiles = ceil_div(size.y, TILE_N);
    const tile_scale scale = make_tile_scale(alpha, split.z, split.w);
    global element *const panel = scratch + (TRANSPOSE_A ? (index_t)worker * TILE_M * size.z : 0);
    for (int task = share_start(tasks, workers, worker); task < end; task++) {
        int index = task, first_col = 0, end_col = size.y;
        if (parts > 1) {
            index = task / parts;
            first_col = share_start(tiles, parts, task % parts) * TILE_N;
            end_col = min(size.y, share_start(tiles, parts, task % parts + 1) * TILE_N);
        }
        OPEN_PRODUCT(p, index);
        multiply_columns(&p, first_col, end_col, panel, &scale);
    }
}
