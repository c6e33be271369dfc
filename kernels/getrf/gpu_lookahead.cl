/* One step of a tall panel on GPUs. The other options are gpu_block.cl's.
 *   CONTIGUOUS  A's columns are contiguous
 *
 * The panel is cut into blocks of BLOCK columns, and the launch before this one factored block `turn` - 1. Each
 * work-group takes one of the other blocks and swaps its rows; to the right, it also updates them. The first work-group
 * goes on to factor block `turn`. So only that step, with its pivot searches, is left to one work-group, and none waits
 * for another.
 */
/* Sample options: BLOCK=4 DEPTH=2 UNROLLED=1 LANES=0|32 ROWS=8 CONTIGUOUS=1 */
#include "getrf/gpu_panel.cl"

KERNEL_WITH(getrf_gpu_lookahead, GETRF_GPU_LOOKAHEAD_ARGUMENTS)
{
    local panel_state state;
    const int id = own_row(0), turn = args.turn, blocks = ceil_div(args.n, BLOCK),
              index = (int)get_group_id(0) % args.batch;
    const int own = (turn + (int)get_group_id(0) / args.batch) % blocks, cols = min(BLOCK, args.n - own * BLOCK);

    /* Rows count from the corner of the last block that was factored. */
    const int corner = args.applied, done = args.factored - corner, m = args.m - corner;
    matrix a = MATRIX_OF(a, index);
    a.row_stride = CONTIGUOUS ? 1 : a.row_stride;
    const matrix columns = block(a, corner, own * BLOCK);
    const int swaps = args.pivots_words != 0 ? done : 0;
    if (id < swaps)
        state.pivots[id] = get_integer(INTEGERS_OF(pivots, index), args.first + corner + id) - 1 - args.first - corner;
    barrier(CLK_LOCAL_MEM_FENCE);

    block_row x[ROWS];
    uint held = 0;
    FOR_ROWS(i)
    {
        const int source = source_row(own_row(i), 0, swaps, &state);
        const bool wanted = own_row(i) < m && (own >= turn || source != own_row(i));
        held |= (uint)wanted << i;
        load_row(&x[i], columns, source, cols, wanted);
    }
    substitute(x, make_triangle(block(a, corner, corner), m, m, UNIT_DIAGONAL, 0), own >= turn ? done : 0,
               &state.substitution);
    barrier(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE);
    const int steps = own == turn ? cols : 0, singular = factor_block(x, done, steps, args.pivots_words != 0, &state);
    FOR_ROWS(i)
    store_row(&x[i], columns, own_row(i), cols, held >> i & 1);
    if (id < steps)
        record_pivot(INTEGERS_OF(pivots, index), args.first, corner + done + id, corner + state.pivots[id]);
    if (id == 0 && steps > 0)
        record_info(INTEGERS_OF(info, index), args.first + corner + done, singular);
}
