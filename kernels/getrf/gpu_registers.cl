/* LU of tiny matrices on GPUs: a row to a work-item, in registers, and several matrices to a work-group.
 *   SIZE      at least m and n
 *   UNROLLED  unroll the steps, which keeps the rows in registers
 *   LANES     if not 0, each matrix has 32 lanes, which search for the pivot together
 *
 * Rows never move. Each work-item keeps the number that swaps have given its row, and writes it there at the end.
 */
/* Sample options: SIZE=6|8 UNROLLED=0|1 LANES=0|32 */
#include "common/lanes.cl"
#include "getrf/factoring.cl"

#if LANES
#define TEAM 32
typedef lane_state team_search;
#else
#define TEAM SIZE
/* The odd stride keeps the matrices of a warp in different banks. */
typedef struct {
    real sizes[GROUP_SIZE / TEAM][SIZE | 1];
} team_search;
#endif

#define MATRICES (GROUP_SIZE / TEAM)

/* Returns the first row from j on with the largest size. `place` is this work-item's row after the swaps so far. A
 * missing row has size -1, and a work-item with no matrix has `slot` MATRICES. All must call this: it has a barrier. */
INLINE int find_pivot(real size, int place, const int j, int slot, bool wanted, local team_search *search)
{
#if LANES
    const candidate none = {-1, INT_MAX};
    barrier(CLK_LOCAL_MEM_FENCE);
    const int best = best_of_lanes(place >= j ? make_candidate(size, place) : none, TEAM, search).row;
    return wanted ? best : j;
#else
    if (slot < MATRICES)
        search->sizes[slot][place] = size;
    barrier(CLK_LOCAL_MEM_FENCE);
    int best = j;
    if (wanted) {
        local const real *const sizes = search->sizes[slot];
        real largest = sizes[j];
        UNROLL_STEPS
        for (int i = j + 1; i < SIZE; i++) {
            best = sizes[i] > largest ? i : best;
            largest = sizes[i] > largest ? sizes[i] : largest;
        }
    }
    return best;
#endif
}

KERNEL_WITH(getrf_gpu_registers, FACTORING_ARGUMENTS)
{
    local team_search search;
    local element all_pivot_rows[MATRICES][SIZE | 1];
    const int m = args.m, n = args.n, own = (int)(get_local_id(0) % TEAM), slot = (int)(get_local_id(0) / TEAM);
    const int index = min((int)get_group_id(0) * MATRICES + slot, args.batch - 1);
    const bool spare = slot >= MATRICES,
               active = !spare && own < m && (int)get_group_id(0) * MATRICES + slot < args.batch;
    local element *const pivot_row = all_pivot_rows[spare ? 0 : slot];
    const matrix a = MATRIX_OF(a, index);

    element row[SIZE];
    global element *next = at(a, own, 0);
    UNROLL
    for (int col = 0; col < SIZE; col++, next += a.col_stride)
        row[col] = active && col < n ? *next : 0;
    int place = own, own_pivot = own, singular = 0;

    UNROLL_STEPS
    for (int j = 0; j < SIZE; j++) {
        const bool stepping = j < min(m, n) && !spare;
        const int best =
            find_pivot(own < m ? magnitude(row[j]) : -1, place, j, slot, args.pivots_words && stepping, &search);
        own_pivot = own == j ? best : own_pivot;
        place = place == best ? j : place == j ? best : place;
        if (place == j && !spare) {
            UNROLL_STEPS
            for (int col = j; col < SIZE; col++)
                pivot_row[col] = row[col];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        if (stepping && singular == 0 && is_zero(pivot_row[j]))
            singular = j + 1;
        if (stepping && place > j) {
            row[j] = divide(row[j], pivot_divisor(pivot_row[j]));
            UNROLL_STEPS
            for (int col = j + 1; col < SIZE; col++)
                row[col] = multiply_add(-row[j], pivot_row[col], row[col]);
        }
    }
    barrier(CLK_GLOBAL_MEM_FENCE);

    next = at(a, place, 0);
    UNROLL
    for (int col = 0; col < SIZE; col++, next += a.col_stride)
        if (active && col < n)
            *next = row[col];
    if (active && own < n)
        record_pivot(INTEGERS_OF(pivots, index), args.first, own, own_pivot);
    if (active && own == 0)
        record_info(INTEGERS_OF(info, index), args.first, singular);
}
