/* Substitution on CPUs, one right-hand side at a time. It reads the factors once, along their contiguous direction.
 *   LINES  columns, or rows, of T that are read side by side
 */
/* Sample options: WIDTH=2 LINES=4 */
#include "common/vector.cl"
#include "common/workers.cl"
#include "lu/solving.cl"

/* The rows `first` to `first` + `count` - 1 of a block, which is solved top down in a lower triangle and bottom up in
 * an upper one. */
typedef struct {
    int first, count;
} rows;

/* `x` holds the block's right-hand side less the terms from outside the block. */
INLINE void solve_block(triangle t, rows r, element *x, const bool upper)
{
    UNROLL
    for (int step = 0; step < LINES; step++) {
        const int i = upper ? LINES - 1 - step : step;
        if (i >= r.count)
            continue;
        UNROLL
        for (int k = 0; k < LINES; k++)
            if (upper ? k > i && k < r.count : k < i)
                x[i] = multiply_add(-entry(t, r.first + i, r.first + k), x[k], x[i]);
        x[i] = over_diagonal(t, r.first + i, x[i]);
    }
}

/* Returns the range of the band before or after the diagonal block. by_columns updates the side that is not yet solved,
 * and by_rows reads the side that is. */
INLINE int2 outside(triangle t, rows r, bool before)
{
    const int end = r.first + r.count;
    return before ? (int2)(max(0, r.first - t.band), r.first) : (int2)(end, end + min(t.band, t.n - end));
}

INLINE void by_columns(triangle t, rows r, global element *x, int next, const bool upper)
{
    element block_x[LINES];
    UNROLL
    for (int i = 0; i < LINES; i++)
        block_x[i] = i < r.count ? x[r.first + i] : 0;
    solve_block(t, r, block_x, upper);
    UNROLL
    for (int i = 0; i < LINES; i++)
        if (i < r.count)
            x[r.first + i] = block_x[i];

    /* Only the block that is solved last can be short, and it has nothing left to update. */
    const int2 range = outside(t, r, upper);
    const index_t ahead = next ? next : (upper ? -LINES : LINES) * (t.t.col_stride + (t.band < t.n - 1));
    for (int row = range.x; row < range.y; row += ELEMENTS) {
        const int reals = (range.y - row) * PARTS;
        vector sum = 0;
        UNROLL
        for (int i = 0; i < LINES; i++) {
            global const element *const column = t.t.data + (r.first + i) * t.t.col_stride + row;
            PREFETCH(column + ahead);
            sum = vector_multiply_add(load_up_to((global const real *)column, reals),
                                      conjugate_if(block_x[i], t.conjugate), sum);
        }
        store_up_to(load_up_to((global const real *)(x + row), reals) - vector_conjugate_if(sum, t.conjugate),
                    (global real *)(x + row), reals);
    }
    UNROLL
    for (int i = 0; i < LINES; i++)
        PREFETCH(at(t.t, r.first + i, r.first + i) + (next ? next : (upper ? -LINES : LINES) * (t.t.col_stride + 1)));
}

INLINE void by_rows(triangle t, rows r, global element *x, int next, const bool upper)
{
    const int2 range = outside(t, r, !upper);
    const index_t ahead = next ? next : (upper ? -LINES : LINES) * (t.t.row_stride + (t.band < t.n - 1));
    dot_sum sums[LINES];
    UNROLL
    for (int i = 0; i < LINES; i++)
        sums[i] = dot_zero();
    for (int col = range.x; col < range.y; col += ELEMENTS) {
        const int reals = (range.y - col) * PARTS;
        const vector known = load_up_to((global const real *)(x + col), reals);
        UNROLL
        for (int i = 0; i < LINES; i++) {
            global const element *const row = t.t.data + (r.first + min(i, r.count - 1)) * t.t.row_stride + col;
            PREFETCH(row + ahead);
            dot_add(&sums[i], load_up_to((global const real *)row, reals), known);
        }
    }
    element block_x[LINES];
    UNROLL
    for (int i = 0; i < LINES; i++)
        block_x[i] = i < r.count ? x[r.first + i] - dot_total(sums[i], t.conjugate) : 0;
    solve_block(t, r, block_x, upper);
    UNROLL
    for (int i = 0; i < LINES; i++)
        if (i < r.count)
            x[r.first + i] = block_x[i];
}

INLINE void substitute(triangle t, global element *x, int next, const bool upper)
{
    for (int done = 0; done < t.n && t.kind != SKIPPED; done += LINES) {
        const int count = min(LINES, t.n - done);
        const rows r = {upper ? t.n - done - count : done, count};
        if (t.t.row_stride == 1)
            by_columns(t, r, x, next, upper);
        else
            by_rows(t, r, x, next, upper);
    }
}

/* A right-hand side that is not contiguous is solved in the worker's n elements of scratch. */
WORKERS_WITH(lu_cpu_columns, LU_CPU_COLUMNS_ARGUMENTS)
{
    const int n = args.n;
    for (int task = first_task; task < end_task; task++) {
        const int index = args.cols == 1 ? task : task / args.cols;
        const matrix b = block(MATRIX_OF(b, index), 0, task - index * args.cols);
        const int copied = b.row_stride == 1 ? 0 : n;
        global element *const x = copied ? scratch + (index_t)worker * n : b.data;
        NO_UNROLL
        for (int i = 0; i < copied; i++)
            x[i] = *at(b, i, 0);
        if (args.pivots_words && !args.transposed)
            swap_column(x, 1, n, INTEGERS_OF(pivots, index), 0, n, false);
        substitute(LOWER_TRIANGLE(index), x, args.next, false);
        substitute(UPPER_TRIANGLE(index), x, args.next, true);
        if (args.pivots_words && args.transposed)
            swap_column(x, 1, n, INTEGERS_OF(pivots, index), 0, n, true);
        NO_UNROLL
        for (int i = 0; i < copied; i++)
            *at(b, i, 0) = x[i];
    }
}
