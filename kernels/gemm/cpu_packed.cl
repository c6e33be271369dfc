/* GEMM for CPUs, in one launch with no work shared between work-items.
 *
 * A task is a whole block of C, with a multiple of unit_m rows. Its worker packs block_m x block_k of A into its
 * scratch, which stays in the L2 cache, and multiplies it by TILE_N columns of B at a time. B is read in place if its
 * columns are contiguous; otherwise they are gathered, CHUNK_TILES tiles at a time. C's columns are contiguous.
 */
/* Sample options: WIDTH=8 TILE_VECTORS=2 TILE_N=3 CHUNK_TILES=8 */
/* Sample options: TYPE=f16 RESULT_TYPE=f32 WIDTH=8 TILE_VECTORS=2 TILE_N=3 CHUNK_TILES=8 */
#include "common/workers.cl"
#include "gemm/cpu_blocks.cl"

WORKERS_WITH(gemm_cpu_packed, GEMM_CPU_PACKED_ARGUMENTS)
{
    const int block_m = args.block_m, block_k = args.block_k;
    global element *const panels = scratch + (index_t)worker * (block_m + 2 * CHUNK_N) * block_k;
    const tile_scale scale = make_tile_scale(alpha, args.conjugate_a, args.conjugate_b);
    const int units = ceil_div(args.m, args.unit_m), tiles = ceil_div(args.n, TILE_N);

    for (int task = first_task; task < end_task; task++) {
        const int index = task / args.parts_down / args.parts_across;
        const int down = task % args.parts_down, across = task / args.parts_down % args.parts_across;
        OPEN_PRODUCT(p, index);
        const output c = OUTPUT_OF(index);
        const int first_row = share_start(units, args.parts_down, down) * args.unit_m;
        const int end_row = min(p.m, share_start(units, args.parts_down, down + 1) * args.unit_m);
        const int step_m = even_piece(end_row - first_row, block_m, TILE_M), step_k = even_piece(p.k, block_k, 8);
        extent e;
        e.col = share_start(tiles, args.parts_across, across) * TILE_N;
        e.cols = min(p.n, share_start(tiles, args.parts_across, across + 1) * TILE_N) - e.col;
        for (e.row = first_row; e.row < end_row; e.row += step_m)
            for (e.k = 0; e.k < p.k; e.k += step_k) {
                e.rows = min(step_m, end_row - e.row);
                e.depth = min(step_k, p.k - e.k);
                pack_block(panels, p.a, e);
                multiply_block(p.b, continued_if(c, e.k > 0), e, panels, panels + block_m * block_k, &scale);
            }
    }
}
