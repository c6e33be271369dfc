/* One column of a panel that is too tall for a work-group's registers. Each work-group takes a slab of its rows.
 *
 * Launch `turn` eliminates column `turn` - 1 and searches column `turn`. No work-group reads another's rows: each
 * leaves a copy of its best row for the next launch, and the first work-group also copies the diagonal's row.
 */
#define SEARCH_FENCE (CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)

/* Sample options: LANES=0|32 */
#include "common/lanes.cl"
#include "getrf/factoring.cl"

/* Elements of a row that are loaded before any is stored. */
enum { RUN = 8 };

/* What a launch passes to the next for one matrix: each slab's best row and its number, then the diagonal's row. */
typedef struct {
    global element *copies;
    global int *rows;
} offers;

INLINE offers offers_of(global element *copies, global int *rows, int set, int slabs)
{
    const offers made = {copies + (index_t)set * (slabs + 1) * GPU_TALL_COLUMNS, rows + (index_t)set * slabs};
    return made;
}

INLINE global element *copy_of(offers o, int slab) { return o.copies + slab * GPU_TALL_COLUMNS; }

INLINE void eliminate(matrix row, int step, int cols, divisor pivot, local const element *pivot_row)
{
    const element multiplier = *at(row, 0, step) = divide(*at(row, 0, step), pivot);
    for (int first = step + 1; first < cols; first += RUN) {
        element x[RUN];
        UNROLL
        for (int i = 0; i < RUN; i++)
            x[i] = first + i < cols ? *at(row, 0, first + i) : 0;
        UNROLL
        for (int i = 0; i < RUN; i++)
            if (first + i < cols)
                *at(row, 0, first + i) = multiply_add(-multiplier, pivot_row[first + i], x[i]);
    }
}

KERNEL_WITH(getrf_gpu_tall, GETRF_GPU_TALL_ARGUMENTS)
{
    local search_state search;
    local element pivot_row[GPU_TALL_COLUMNS];
    const int id = (int)get_local_id(0), turn = args.turn, step = turn - 1, n = args.n;
    const int slabs = ceil_div(args.m, args.slab_rows), slab = (int)get_group_id(0) % slabs,
              index = (int)get_group_id(0) / slabs;
    const int top = slab * args.slab_rows, end = top + min(args.slab_rows, args.m - top);
    const bool pivoting = args.pivots_words != 0;
    const matrix a = MATRIX_OF(a, index);
    const offers given = offers_of(copies, rows, 2 * index + turn % 2, slabs),
                 made = offers_of(copies, rows, 2 * index + 1 - turn % 2, slabs);

    /* Slabs are in row order, so breaking a tie by slab number picks the first row. */
    candidate best = {-1, slabs};
    if (turn > 0 && pivoting && id < slabs)
        best = make_candidate(magnitude(copy_of(given, id)[step]), id);
    const int winner = best_of_group(best, &search).row, pivot = winner < slabs ? given.rows[winner] : step;
    if (turn > 0 && id < n) {
        pivot_row[id] = copy_of(given, winner)[id];
        if (pivot != step && pivot >= top && pivot < end)
            *at(a, pivot, id) = copy_of(given, slabs)[id];
        if (slab == 0)
            *at(a, step, id) = pivot_row[id];
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    if (turn > 0 && slab == 0 && id == 0) {
        record_pivot(INTEGERS_OF(pivots, index), args.first, step, pivot);
        record_info(INTEGERS_OF(info, index), args.first + step, is_zero(pivot_row[step]));
    }

    best = make_candidate(-1, end - 1);
    for (int row = top + id; row < end; row += GROUP_SIZE) {
        if (turn > 0 && row >= turn)
            eliminate(block(a, row, 0), step, n, pivot_divisor(pivot_row[step]), pivot_row);
        if (turn < n && row >= turn)
            best = better(best, make_candidate(magnitude(*at(a, row, turn)), row));
    }
    const int offered = best_of_group(best, &search).row;
    if (id < n) {
        copy_of(made, slab)[id] = *at(a, offered, id);
        if (slab == 0)
            copy_of(made, slabs)[id] = *at(a, turn, id);
    }
    if (id == 0)
        made.rows[slab] = offered;
}
