/* One step of the QR of large matrices on GPUs. Each work-group applies the last launch's reflectors to a block of
 * later columns, and each matrix's first work-group then factors its block. */
/* Sample options: COLUMNS=4 SPLIT=2 ROWS=8 CHUNK=1|3 */
#include "geqrf/gpu_block.cl"

KERNEL_WITH(geqrf_gpu_lookahead, GEQRF_GPU_LOOKAHEAD_ARGUMENTS)
{
    local block_state state;
    const int blocks = (int)get_num_groups(0) / args.batch;
    const int index = (int)get_group_id(0) / blocks, number = (int)get_group_id(0) % blocks;
    const int m = args.m - args.applied, done = args.factored - args.applied, first = done + number * COLUMNS;
    const int cols = min(COLUMNS, args.n - args.applied - first);
    const matrix a = block(MATRIX_OF(a, index), args.applied, args.applied),
                 tau = block(MATRIX_OF(tau, index), args.applied, 0);
    element x[ROWS];
    load_block(x, block(a, 0, first), m, cols);
    apply_reflectors(x, a, tau, min(done, m), m, cols, false, &state);
    factor_block(x, tau, done, number == 0 ? min(cols, m - done) : 0, m, cols, &state);
    store_block(x, block(a, 0, first), m, cols);
}
