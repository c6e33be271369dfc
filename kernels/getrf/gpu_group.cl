/* Blocked LU on GPUs, one matrix to a work-group. It serves batches, and the panels of a large matrix.
 *   BLOCK       columns that are factored together before the rest is updated
 *   LOCAL_ROWS  rows of those columns that local memory holds, at least m; or 0 to work on them in place
 *   ITEM        a work-item updates ITEM x ITEM elements at a time
 */
/* Sample options: BLOCK=8 ITEM=2 LOCAL_ROWS=0|64 */
#include "getrf/factoring.cl"

#if LOCAL_ROWS
#define PANEL local
#define PANEL_FENCE CLK_LOCAL_MEM_FENCE
typedef int panel_index;
#else
#define PANEL global
#define PANEL_FENCE (CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
typedef index_t panel_index;
#endif

#define SEARCH_FENCE PANEL_FENCE

#include "common/lanes.cl"

/* The current columns, from their diagonal down. */
typedef struct {
    PANEL element *data;
    panel_index row_stride, col_stride;
    int rows, cols;
} panel;

typedef struct {
    element pivot_row[BLOCK];
    search_state search;
    int pivots[BLOCK];
} shared_state;

INLINE PANEL element *panel_at(panel p, int row, int col) { return p.data + row * p.row_stride + col * p.col_stride; }
INLINE int item_id(void) { return (int)get_local_id(0); }

/* A work-item reads only the rows that it has itself updated. */
INLINE int find_pivot(panel p, int j, bool pivoting, local shared_state *shared)
{
    candidate best = {-1, j};
    for (int row = item_id(); row < p.rows && pivoting; row += GROUP_SIZE)
        if (row >= j)
            best = better(best, make_candidate(magnitude(*panel_at(p, row, j)), row));
    return best_of_group(best, &shared->search).row;
}

/* Returns whether the pivot is zero. */
INLINE bool eliminate(panel p, int j, int pivot_row, local shared_state *shared)
{
    for (int col = item_id(); col < p.cols; col += GROUP_SIZE) {
        const element held = shared->pivot_row[col] = *panel_at(p, pivot_row, col);
        *panel_at(p, pivot_row, col) = *panel_at(p, j, col);
        *panel_at(p, j, col) = held;
    }
    if (item_id() == 0)
        shared->pivots[j] = pivot_row;
    barrier(PANEL_FENCE);
    const divisor pivot = pivot_divisor(shared->pivot_row[j]);
    for (int row = item_id(); row < p.rows; row += GROUP_SIZE)
        if (row > j) {
            const element multiplier = *panel_at(p, row, j) = divide(*panel_at(p, row, j), pivot);
            for (int col = j + 1; col < p.cols; col++)
                *panel_at(p, row, col) = multiply_add(-multiplier, shared->pivot_row[col], *panel_at(p, row, col));
        }
    return is_zero(shared->pivot_row[j]);
}

/* Swaps one column outside the panel; one to its right is also solved with L. */
INLINE void finish_column(panel p, matrix column, int steps, bool solve, local const shared_state *shared)
{
    for (int j = 0; j < steps; j++) {
        const element held = *at(column, shared->pivots[j], 0);
        *at(column, shared->pivots[j], 0) = *at(column, j, 0);
        *at(column, j, 0) = held;
    }
    /* The unknowns shift through a window of registers. If the k loop were unrolled instead, the compiler would hold
     * all of L in registers too. */
    element x[BLOCK];
    UNROLL
    for (int i = 0; i < BLOCK; i++)
        x[i] = solve ? *at(column, min(i, steps - 1), 0) : 0;
    NO_UNROLL
    for (int k = 0; k < steps && solve; k++) {
        const element known = *at(column, k, 0) = x[0];
        UNROLL
        for (int i = 1; i < BLOCK; i++)
            x[i - 1] = multiply_add(-*panel_at(p, min(k + i, steps - 1), k), known, x[i]);
    }
}

/* `rest` starts at the panel's first row, and at the column after it. A work-item's rows are spread out, so that
 * neighbours touch neighbouring rows. */
INLINE void update_rest(panel p, matrix rest, int cols)
{
    const int down = ceil_div(p.rows - BLOCK, ITEM), across = ceil_div(cols, ITEM);
    for (int task = item_id(); task < down * across; task += GROUP_SIZE) {
        const int row = BLOCK + task % down, col = task / down * ITEM;
        element sums[ITEM][ITEM];
        UNROLL
        for (int i = 0; i < ITEM * ITEM; i++)
            sums[i / ITEM][i % ITEM] = 0;
        _Pragma("unroll 2")
        for (int k = 0; k < BLOCK; k++) {
            element l[ITEM], u[ITEM];
            UNROLL
            for (int i = 0; i < ITEM; i++) {
                l[i] = *panel_at(p, min(row + i * down, p.rows - 1), k);
                u[i] = *at(rest, k, min(col + i, cols - 1));
            }
            UNROLL
            for (int i = 0; i < ITEM * ITEM; i++)
                sums[i / ITEM][i % ITEM] = multiply_add(l[i % ITEM], u[i / ITEM], sums[i / ITEM][i % ITEM]);
        }
        UNROLL
        for (int i = 0; i < ITEM * ITEM; i++)
            if (row + i % ITEM * down < p.rows && col + i / ITEM < cols)
                *at(rest, row + i % ITEM * down, col + i / ITEM) -= sums[i / ITEM][i % ITEM];
    }
}

INLINE void copy_panel(panel p, matrix a, const bool inward)
{
    for (int row = item_id(); row < (LOCAL_ROWS ? p.rows : 0); row += GROUP_SIZE)
        for (int col = 0; col < p.cols; col++)
            if (inward)
                *panel_at(p, row, col) = *at(a, row, col);
            else
                *at(a, row, col) = *panel_at(p, row, col);
}

KERNEL_WITH(getrf_gpu_group, FACTORING_ARGUMENTS)
{
    local shared_state shared;
#if LOCAL_ROWS
    local element columns[BLOCK * LOCAL_ROWS];
#endif
    const int index = (int)get_group_id(0), m = args.m, n = args.n;
    const matrix a = MATRIX_OF(a, index);
    const integers pivots = INTEGERS_OF(pivots, index);
    int singular = 0;
    for (int first = 0; first < min(m, n); first += BLOCK) {
#if LOCAL_ROWS
        const panel p = {columns, 1, LOCAL_ROWS, m - first, min(BLOCK, n - first)};
#else
        const panel p = {at(a, first, first), a.row_stride, a.col_stride, m - first, min(BLOCK, n - first)};
#endif
        const int steps = min(p.rows, p.cols);
        copy_panel(p, block(a, first, first), true);
        for (int j = 0; j < steps; j++) {
            const bool zero = eliminate(p, j, find_pivot(p, j, pivots.words != 0, &shared), &shared);
            singular = singular == 0 && zero ? first + j + 1 : singular;
        }
        barrier(PANEL_FENCE);
        copy_panel(p, block(a, first, first), false);
        for (int j = item_id(); j < steps; j += GROUP_SIZE)
            record_pivot(pivots, args.first, first + j, first + shared.pivots[j]);
        for (int i = item_id(); i < n - p.cols; i += GROUP_SIZE)
            finish_column(p, block(a, first, i < first ? i : i + p.cols), steps, i >= first, &shared);
        barrier(CLK_GLOBAL_MEM_FENCE);
        if (p.rows > BLOCK)
            update_rest(p, block(a, first, first + p.cols), n - first - p.cols);
        barrier(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE);
    }
    if (item_id() == 0)
        record_info(INTEGERS_OF(info, index), args.first, singular);
}
