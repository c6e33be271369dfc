/* Right-looking LU of a batch on GPUs, a matrix to a work-group, with one barrier for each column and few besides.
 *   BLOCK     columns of a panel, of which each work-item holds a row; a multiple of 4, from 8
 *   CHUNK     columns of U beside the panel that local memory holds; at most GROUP_SIZE
 *   DEPTH     columns that a work-item updates together
 *   UNROLLED  unroll four steps at a time, which keeps the panel in registers
 *
 * The columns to the right of a panel need no separate pass of swaps, since their update reads each row from its old
 * position. The columns to the left are swapped once, at the end.
 */
#define ROWS 1

/* Sample options: BLOCK=8 CHUNK=16 DEPTH=2 UNROLLED=0|1 LANES=0|32 */
#include "getrf/factoring.cl"
#include "getrf/gpu_search.cl"
#include "lu/gpu_block.cl"

/* Before each search, every row offers what the others will need if it is the pivot row: its elements in the step's
 * column and in the columns on either side. */
typedef struct {
    element here[GROUP_SIZE], before[GROUP_SIZE], after[GROUP_SIZE];
} offers;

/* The stride between columns of U is an odd multiple of 16 bytes, so that neighbours write to different banks. */
#define PITCH ((BLOCK * sizeof(element) / 16 | 1) * 16 / sizeof(element))

typedef struct __attribute__((aligned(16))) {
    element at[PITCH];
} solved_column;

/* Row numbers count from the panel's first row, except in `pivots`. */
typedef struct {
    block_row pivot_rows[2];
    /* Two sets of offers, or CHUNK solved columns. Oclgrind would check a union against the bounds of one member. */
    element staged[CHUNK * PITCH > 6 * GROUP_SIZE ? CHUNK *PITCH : 6 * GROUP_SIZE];
    element corner[BLOCK * (BLOCK - 1) / 2]; /* the multipliers of the top rows, packed by rows */
    pivot_search search;
    ushort origins[GROUP_SIZE], pivots[GROUP_SIZE];
    /* The row that each work-item updates. It is reread for each chunk, since otherwise a compiler would keep the
     * addresses of all the row's multipliers in registers. */
    ushort taken[GROUP_SIZE];
    int singular;
} shared_state;

/* RUN steps are unrolled. A row's registers are then rotated by RUN, so that the next steps can run the same code. */
enum { RUN = SEARCH_TURNS };

INLINE void rotate_row(block_row *x)
{
    const block_row held = *x;
    FOR_COLUMNS(col)
    x->at[col] = held.at[(col + RUN) % BLOCK];
}

/* Applies the delayed update of the previous step, `done` + j - 1, to the columns after j. */
INLINE void catch_up(block_row *x, int done, const int j, local const block_row *pivot_row)
{
    const element negated = -x->at[(j + BLOCK - 1) % BLOCK];
    const int turned = j == 0 ? RUN : 0;
    UNROLL
    for (int run = 0; run < BLOCK - turned; run += RUN)
        if (run < BLOCK - done) {
            UNROLL
            for (int col = run; col < run + RUN; col++)
                if (col > j)
                    x->at[col] = multiply_add(negated, pivot_row->at[col + turned], x->at[col]);
        }
}

INLINE void publish_pivot_row(const block_row *x, int done, const int j, local block_row *pivot_row)
{
    UNROLL
    for (int run = 0; run < BLOCK; run += RUN)
        if (run < BLOCK - done) {
            UNROLL
            for (int col = run; col < run + RUN; col++)
                if (col > j + 1)
                    pivot_row->at[col] = x->at[col];
        }
}

/* Runs step `done` + j on row `x`, whose registers are rotated by `done`. The row stays with its work-item: `place` is
 * its position after the swaps so far, and its new position is returned.
 *
 * The pivot row is chosen only after the barrier, so the other work-items see all of it only after the next barrier.
 * Until then they update just the next column, from its offer. So on entry the columns after j are one step behind. */
INLINE int eliminate(block_row *x, int place, int first, int done, const int j, bool present, bool pivoting,
                     local shared_state *shared)
{
    local offers *const offered = (local offers *)shared->staged + j % 2;
    local const block_row *const last_row = &shared->pivot_rows[1 - j % 2];
    const int step = done + j;
    if (present) {
        offered->here[place] = x->at[j];
        offered->before[place] = x->at[(j + BLOCK - 1) % BLOCK];
        offered->after[place] = x->at[j + 1];
    }
    const int best = search_pivot(&shared->search, j, x->at[j], place, present, offered->here);
    if (!present)
        return place;
    const int pivot = pivoting ? best : step;
    if (step > 0)
        catch_up(x, done, j, last_row);
    if (place == pivot) {
        publish_pivot_row(x, done, j, &shared->pivot_rows[j % 2]);
        shared->pivots[first + step] = (ushort)(first + pivot);
        if (is_zero(x->at[j]) && shared->singular == 0)
            shared->singular = first + step + 1;
        return step;
    }
    x->at[j] = divide(x->at[j], pivot_divisor(offered->here[pivot]));
    if (step + 1 < BLOCK) {
        element known = offered->after[pivot];
        if (step > 0)
            known = multiply_add(-offered->before[pivot], last_row->at[j == 0 ? RUN + 1 : j + 1], known);
        x->at[j + 1] = multiply_add(-x->at[j], known, x->at[j + 1]);
    }
    return place == step ? pivot : place;
}

/* Factors the panel at the start of `a`, and fills in `corner`, `origins` and `taken` for the update. */
INLINE void factor_panel(matrix a, int rows, int cols, int first, bool pivoting, local shared_state *shared)
{
    const int id = own_row(0), steps = min(min(rows, cols), BLOCK);
    block_row x;
    load_row(&x, a, id, cols, id < rows);
    int place = id, done = 0;
    do {
        UNROLL_STEPS
        for (int j = 0; j < RUN; j++) {
            const bool present = done + j < steps && place >= done + j && id < rows;
            place = eliminate(&x, place, first, done, j, present, pivoting, shared);
        }
        rotate_row(&x);
        done += RUN;
    } while (done < steps);
    NO_UNROLL
    for (; done < BLOCK; done += RUN)
        rotate_row(&x);
    store_row(&x, a, place, cols, id < rows);
    shared->origins[place] = (ushort)min(id, rows - 1);
    /* The top rows come last, so that the others fill whole warps. */
    shared->taken[id] = (ushort)(id + steps < rows ? id + steps : id + steps - rows);
    FOR_COLUMNS(col)
    if (col < place && place < steps && cols > BLOCK)
        shared->corner[place * (place - 1) / 2 + col] = x.at[col];
}

/* Solves for one column of U, and leaves it in local memory. */
INLINE void solve_column(matrix column, int steps, local solved_column *solved, local const shared_state *shared)
{
    block_row x;
    FOR_COLUMNS(k)
    x.at[k] = *at(column, shared->origins[k], 0);
    FOR_COLUMNS(k)
    if (k < steps) {
        FOR_COLUMNS(i)
        if (i < k)
            x.at[k] = multiply_add(-shared->corner[k * (k - 1) / 2 + i], x.at[i], x.at[k]);
        solved->at[k] = x.at[k];
    }
}

INLINE void load_columns(element *x, global const element *from, index_t stride, int cols)
{
    UNROLL
    for (int d = 0; d < DEPTH; d++, from += stride)
        x[d] = d < cols ? *from : 0;
}

/* Updates one row in `cols` columns to the right of the panel `l`. A work-item whose row came from the top BLOCK rows
 * also writes U's row there. */
INLINE void update_row(matrix l, matrix rest, int row, int cols, local const shared_state *shared)
{
    const int origin = shared->origins[row];
    const bool below = row >= BLOCK;
    block_row multipliers;
    load_row(&multipliers, l, row, BLOCK, below);
    global element *from = at(rest, origin, 0);
    const index_t stride = rest.col_stride, move = (row - origin) * rest.row_stride;
    element next[DEPTH];
    load_columns(next, from, stride, below ? cols : 0);
    NO_UNROLL
    for (int first = 0; first < cols; first += DEPTH) {
        local const solved_column *const solved = (local const solved_column *)shared->staged + first;
        element sums[DEPTH];
        UNROLL
        for (int d = 0; d < DEPTH; d++)
            sums[d] = next[d];
        load_columns(next, from + DEPTH * stride, stride, below ? cols - first - DEPTH : 0);
        if (below) {
            FOR_COLUMNS(k)
            {
                UNROLL
                for (int d = 0; d < DEPTH; d++)
                    sums[d] = multiply_add(-multipliers.at[k], solved[d].at[k], sums[d]);
            }
        }
        UNROLL
        for (int d = 0; d < DEPTH; d++, from += stride) {
            if (below && first + d < cols)
                from[move] = sums[d];
            if (origin < BLOCK && first + d < cols)
                *from = solved[d].at[origin];
        }
    }
}

/* `a` starts at the panel. */
INLINE void update_rest(matrix a, int rows, int cols, local shared_state *shared)
{
    const int id = own_row(0), steps = min(rows, BLOCK);
    int first = BLOCK;
    do {
        const int count = min(cols - first, CHUNK);
        if (id < count)
            solve_column(block(a, 0, first + id), steps, (local solved_column *)shared->staged + id, shared);
        barrier(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE);
        if (id < rows && count > 0)
            update_row(a, block(a, 0, first), shared->taken[id], count, shared);
        barrier(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE);
        first += CHUNK;
    } while (first < cols);
}

/* Applies to each panel the swaps of all later panels, going from right to left. */
INLINE void swap_left(matrix a, int steps, local const shared_state *shared)
{
    const int id = own_row(0);
    int source = id, first = (steps - 1) / BLOCK * BLOCK;
    do {
        for (int j = min(first + BLOCK, steps) - 1; j >= first && first > 0 && id >= first; j--)
            source = swapped(source, j, shared->pivots[j]);
        first -= BLOCK;
        const matrix panel = block(a, 0, max(first, 0));
        block_row x;
        load_row(&x, panel, source, BLOCK, source != id);
        barrier(CLK_GLOBAL_MEM_FENCE);
        store_row(&x, panel, id, BLOCK, source != id);
    } while (first > 0);
}

KERNEL_WITH(getrf_gpu_right, FACTORING_ARGUMENTS)
{
    local shared_state shared;
    const int index = (int)get_group_id(0), m = args.m, n = args.n, id = own_row(0);
    const matrix a = MATRIX_OF(a, index);
    start_searches(&shared.search);
    if (id == 0)
        shared.singular = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    int first = 0;
    do {
        factor_panel(block(a, first, first), m - first, n - first, first, args.pivots_words != 0, &shared);
        barrier(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE);
        update_rest(block(a, first, first), m - first, n - first, &shared);
        first += BLOCK;
    } while (first < min(m, n));
    swap_left(a, min(m, n), &shared);
    if (id < min(m, n))
        record_pivot(INTEGERS_OF(pivots, index), args.first, id, shared.pivots[id]);
    if (id == 0)
        record_info(INTEGERS_OF(info, index), args.first, shared.singular);
}
