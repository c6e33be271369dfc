/* A small triangle with many right-hand sides on GPUs: the triangle in local memory, and a right-hand side in each
 * work-item's registers.
 *   SIZE      at least n
 *   STAGED_B  the right-hand sides are contiguous, and go through local memory in two halves
 *
 * It takes the arguments of a substitution with one triangle.
 */
/* Sample options: SIZE=8 STAGED_B=0|1 */
#include "lu/gpu_staging.cl"
#include "lu/solving.cl"

#define HALF (SIZE / 2)

/* These give the row and column of B of the i-th element that a work-item loads and stores. */
INLINE int loaded_row(int i) { return STAGED_B ? i / HALF * HALF + staged_place(HALF) : i; }
INLINE int loaded_col(int i) { return STAGED_B ? staged_owner(i % HALF, HALF) : (int)get_local_id(0); }

KERNEL_WITH(trsm_gpu_recursive, SOLVING_ARGUMENTS)
{
    local element negated[SIZE][SIZE + 1];
    local divisor pivots[SIZE];
    const int id = (int)get_local_id(0), n = args.n, groups = ceil_div(args.cols, GROUP_SIZE);
    const int index = (int)get_group_id(0) / groups, first = (int)get_group_id(0) % groups * GROUP_SIZE;
    const int cols = args.cols - first;
    const bool upper = args.lower == SKIPPED, by_rows = args.t.col_stride == 1;
    const triangle t = upper ? mirrored(UPPER_TRIANGLE(index)) : LOWER_TRIANGLE(index);
    for (int i = id; i < SIZE * SIZE; i += GROUP_SIZE) {
        const int row = by_rows ? i / SIZE : i % SIZE, col = by_rows ? i % SIZE : i / SIZE;
        negated[col][row] = row < n && col < row ? -entry(t, row, col) : 0;
    }
    for (int i = id; i < SIZE; i += GROUP_SIZE)
        pivots[i] = make_divisor(i < n && t.kind != UNIT_DIAGONAL ? entry(t, i, i) : from_real(1));

    matrix b = block(MATRIX_OF(b, index), upper ? n - 1 : 0, first);
    b.row_stride = upper ? -b.row_stride : b.row_stride;
    element x[SIZE];
    UNROLL
    for (int i = 0; i < SIZE; i++)
        x[i] = loaded_row(i) < n && loaded_col(i) < cols ? *at(b, loaded_row(i), loaded_col(i)) : 0;
#if STAGED_B
    local element tile[GROUP_SIZE * (HALF + 1)];
    exchange_runs(x, tile, HALF, true);
    exchange_runs(x + HALF, tile, HALF, true);
#else
    barrier(CLK_LOCAL_MEM_FENCE);
#endif
    UNROLL
    for (int k = 0; k < SIZE; k++) {
        if (k >= n || id >= cols)
            continue;
        x[k] = t.kind == UNIT_DIAGONAL ? x[k] : divide(x[k], pivots[k]);
        UNROLL
        for (int i = 0; i < SIZE; i++)
            if (i > k)
                x[i] = multiply_add(negated[k][i], x[k], x[i]);
    }
#if STAGED_B
    exchange_runs(x, tile, HALF, false);
    exchange_runs(x + HALF, tile, HALF, false);
#endif
    UNROLL
    for (int i = 0; i < SIZE; i++)
        if (loaded_row(i) < n && loaded_col(i) < cols)
            *at(b, loaded_row(i), loaded_col(i)) = x[i];
}
