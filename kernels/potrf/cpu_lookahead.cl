/* One step of the Cholesky factorisation of a large matrix on CPUs.
 *
 * The last launch factored a block on the diagonal, and this one finishes the columns under it. The first task takes
 * the next block of rows, and goes on to factor the next block on the diagonal. Each other task takes a tile of rows.
 * Tasks in the block after next also update its diagonal block, which shortens the next launch's first task.
 */
/* Sample options: WIDTH=8 TILE_VECTORS=2 TILE_N=3 */
#include "common/workers.cl"
#include "potrf/cpu_packed.cl"

WORKERS_WITH(potrf_cpu_lookahead, POTRF_CPU_ARGUMENTS)
{
    const int n = args.n, width = args.width;
    const span cols = span_of(args.applied, args.factored, n), next = span_of(cols.end, cols.end + width, n),
               after = span_of(next.end, next.end + width, n);
    triangle t = open_triangle(MATRIX_OF(a, 0), workspace, n, args.depth);
    (void)worker;
    if (first_task == 0) {
        if (cols.end == 0)
            load_block(&t, next, next);
        else
            make_block(&t, next, cols);
        update_block(&t, next, next, span_of(max(0, cols.first - width), cols.end, n));
        finish_block(&t, next, next);
        record_info(INTEGERS_OF(info, 0), args.first + next.first, t.failed ? t.failed - next.first : 0);
    }
    const span rows = span_of(next.end + max(0, first_task - 1) * TILE_M, next.end + (end_task - 1) * TILE_M, n);
    for (int row = rows.first; row < rows.end && cols.end > 0; row += 2 * width)
        make_block(&t, span_of(row, row + 2 * width, rows.end), cols);
    const span ahead = span_of(rows.first, rows.end, after.end);
    load_block(&t, ahead, after);
    update_block(&t, ahead, after, span_of(0, cols.first, n));
}
