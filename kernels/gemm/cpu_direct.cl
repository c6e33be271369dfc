/* GEMM for small matrices on CPUs: the register tile reads A and B in place, without packing.
 *   TRANSPOSE_A  A's rows are contiguous, so each panel of it is first transposed in the worker's scratch
 *   ONE_PANEL    every matrix has exactly TILE_M rows, and a multiple of TILE_N columns
 *
 * A task is one of `parts` ranges of columns in one product. C's columns are contiguous.
 */
/* Sample options: WIDTH=8 TILE_VECTORS=2 TILE_N=3 TRANSPOSE_A=1 ONE_PANEL=0 LOOKS_AHEAD=0|1 */
#include "common/workers.cl"
#include "gemm/cpu_pack.cl"
#include "gemm/product.cl"

INLINE void multiply_columns(const product *p, output c, int first_col, int end_col, global element *panel,
                             const tile_scale *scale, lookahead *ahead)
{
    const int m = ONE_PANEL ? TILE_M : p->m;
    for (int row = 0; row < m; row += TILE_M) {
        tile_inputs in = {factor_at(p->a, row, 0), 0, p->a.k_stride, p->b.k_stride, p->b.line_stride, p->k, ahead, 0};
        tile_output out = {0, c.col_stride, min(TILE_M, m - row), TILE_N, c.beta, scale};
        if (TRANSPOSE_A) {
            pack_transposing(panel, in.a, p->a.line_stride, out.rows, p->k);
            in.a = panel;
            in.a_step = TILE_M;
        }
        for (int col = first_col; col < end_col; col += out.cols) {
            in.b = factor_at(p->b, col, 0);
            out.c = c.data + row + col * out.c_column;
            out.cols = ONE_PANEL ? TILE_N : tile_columns(end_col - col);
            tile_update(in, out, false);
        }
    }
}

WORKERS_WITH(gemm_cpu_direct, GEMM_CPU_DIRECT_ARGUMENTS)
{
    const int parts = args.parts, tiles = ceil_div(args.n, TILE_N);
    const tile_scale scale = make_tile_scale(alpha, args.conjugate_a, args.conjugate_b);
    global element *const panel = scratch + (TRANSPOSE_A ? (index_t)worker * TILE_M * args.k : 0);
    for (int task = first_task; task < end_task; task++) {
        int index = task, first_col = 0, end_col = args.n;
        if (parts > 1) {
            index = task / parts;
            first_col = share_start(tiles, parts, task % parts) * TILE_N;
            end_col = min(args.n, share_start(tiles, parts, task % parts + 1) * TILE_N);
        }
        OPEN_PRODUCT(p, index);
        const int next = min(index + 1, args.products - 1);
        lookahead ahead = {{(global const char *)DATA_OF(a, next), (global const char *)DATA_OF(b, next),
                            (global const char *)DATA_OF(c, next)},
                           {args.a_ahead, args.b_ahead, args.c_ahead}};
        multiply_columns(&p, OUTPUT_OF(index), first_col, end_col, panel, &scale, &ahead);
    }
}
