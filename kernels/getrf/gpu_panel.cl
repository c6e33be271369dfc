/* Factoring a block of columns that is in registers. Swaps move the rows between work-items.
 *   UNROLLED  unroll the steps, which keeps the block in registers
 */
#ifndef GPU_PANEL_CL
#define GPU_PANEL_CL

#include "common/lanes.cl"
#include "getrf/factoring.cl"
#include "lu/gpu_block.cl"

typedef struct {
    substitution_state substitution;
    block_row top_row, pivot_row;
    search_state search;
    int pivots[BLOCK];
} panel_state;

/* A work-item with many rows searches them as several independent runs, so that the comparisons overlap. */
#define RUNS (ROWS >= 8 ? 4 : 1)

INLINE candidate own_candidate(const block_row *x, int col, int top, bool pivoting)
{
    candidate runs[RUNS];
    FOR_ROWS(i)
    {
        const candidate none = {-1, top}, here = {magnitude(x[i].at[col]), own_row(i)};
        candidate *const best = &runs[i / (ROWS / RUNS)];
        if (i % (ROWS / RUNS) == 0)
            *best = i > 0 || here.row >= top ? make_candidate(here.size, here.row) : none;
        else if (here.size > best->size)
            *best = here;
    }
    UNROLL
    for (int run = 1; run < RUNS; run++)
        runs[0] = runs[run].size > runs[0].size ? runs[run] : runs[0];
    runs[0].row = pivoting ? runs[0].row : top;
    return runs[0];
}

/* Brings the column's pivot to row `top`, and leaves that row in the state too. */
INLINE void swap_in_pivot(block_row *x, int col, int top, bool pivoting, local panel_state *state)
{
    const int id = own_row(0);
    if (id == top)
        publish(&state->top_row, &x[0]);
    const uint pivot = best_of_group(own_candidate(x, col, top, pivoting), &state->search).row;
    if (id == (int)(ROWS == 1 ? pivot : pivot % GROUP_SIZE)) {
        state->pivots[col] = pivot;
        FOR_ROWS(i)
        if (own_row(i) == (int)pivot) {
            publish(&state->pivot_row, &x[i]);
            fetch(&x[i], &state->top_row);
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id == top)
        fetch(&x[0], &state->pivot_row);
}

/* Factors `steps` columns whose diagonal starts at row `first`; first + steps is at most GROUP_SIZE. The pivots are
 * left in the state. Returns 1 + the first step with a zero pivot, or 0. */
INLINE int factor_block(block_row *x, int first, int steps, bool pivoting, local panel_state *state)
{
    int singular = 0;
    UNROLL_STEPS
    for (int j = 0; j < BLOCK; j++) {
        const bool stepping = j < steps;
        if (UNROLLED != 0 && !stepping)
            continue;
        swap_in_pivot(x, j, first + j, pivoting && stepping, state);
        singular = singular == 0 && stepping && is_zero(state->pivot_row.at[j]) ? j + 1 : singular;
        const divisor pivot = pivot_divisor(state->pivot_row.at[j]);
        FOR_ROWS(i)
        if (stepping && (i > 0 || own_row(0) > first + j)) {
            const element multiplier = x[i].at[j] = divide(x[i].at[j], pivot);
            FOR_COLUMNS(col)
            if (col > j)
                x[i].at[col] = multiply_add(-multiplier, state->pivot_row.at[col], x[i].at[col]);
        }
    }
    return singular;
}

/* Returns the row that the state's swaps move to `row`. The first of those swaps is at row `first`. */
INLINE int source_row(int row, int first, int steps, local const panel_state *state)
{
    UNROLL
    for (int j = BLOCK - 1; j >= 0; j--)
        row = j < steps ? swapped(row, first + j, state->pivots[j]) : row;
    return row;
}

#endif
