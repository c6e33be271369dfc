/* The last step of a large LU on CPUs: applies to each column of L the row swaps of all later panels. A core takes
 * `run` columns of one panel, a few at a time. The swaps access rows at random, so the next few columns are prefetched
 * sequentially meanwhile. */
/* Sample options: WIDTH=8 */
#include "common/vector.cl"
#include "lu/swapping.cl"

#define TOGETHER 4

KERNEL_WITH(lu_cpu_stair, SWAPPING_ARGUMENTS)
{
    const int runs = ceil_div(args.stair, args.run), panel = (int)get_group_id(0) / runs;
    const int start = panel * args.stair + (int)get_group_id(0) % runs * args.run, first = (panel + 1) * args.stair;
    const int end = min(start + args.run, first);
    const matrix b = MATRIX_OF(b, 0);
    const integers pivots = INTEGERS_OF(pivots, 0);
    NO_UNROLL
    for (int col = start; col < end; col += TOGETHER) {
        global element *const columns = at(b, 0, col);
        NO_UNROLL
        for (int step = first; step < args.end; step++) {
            const int row = get_integer(pivots, step) - 1;
            PREFETCH_FAR(columns + (TOGETHER + step % TOGETHER) * b.col_stride + step);
            UNROLL
            for (int j = 0; j < TOGETHER; j++) {
                if (col + j >= end)
                    continue;
                const element held = columns[j * b.col_stride + row];
                columns[j * b.col_stride + row] = columns[j * b.col_stride + step];
                columns[j * b.col_stride + step] = held;
            }
        }
    }
}
