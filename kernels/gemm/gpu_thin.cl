/* GEMM with a few columns on GPUs: A is read once, coalesced.
 *   COLUMNS    columns of B and C
 *   A_ALONG_K  A's rows are contiguous
 *   ABREAST    neighbouring work-items, which read along A's contiguous direction
 *   ITEM_ROWS  rows of a work-item
 *   STAGED     B goes through local memory, so that the work-group reads it once
 *
 * A work-group takes ROWS rows. A team of SHARES work-items splits each row's sum, and adds the parts in a fixed order:
 * by shuffles if LANES is set, and otherwise through local memory. C may have any strides.
 */
/* Sample options: TYPE=f32|f64|cf32|cf64|f16 COLUMNS=2 A_ALONG_K=1 ABREAST=32 ITEM_ROWS=2 STAGED=1 LANES=0|32 */
/* Sample options: TYPE=f32 COLUMNS=1 A_ALONG_K=0 ABREAST=32 ITEM_ROWS=4 STAGED=0|1 LANES=0 */
#include "common/lanes.cl"
#include "gemm/product.cl"

#define SHARES (A_ALONG_K ? ABREAST : GROUP_SIZE / ABREAST)
#define TEAMS (GROUP_SIZE / SHARES)
#define ROWS (TEAMS * ITEM_ROWS)
#define SUMS (ITEM_ROWS * COLUMNS)

/* Returns a team's row i, counted from the work-group's first. */
INLINE int row_of(int team, int i) { return A_ALONG_K ? team * ITEM_ROWS + i : team + i * TEAMS; }

/* Returns a partial sum's index in local memory. The layout avoids bank conflicts, both when a team writes and when
 * neighbouring rows are read. */
INLINE int part_at(int row, int col, int share)
{
    return col * ROWS * SHARES + (A_ALONG_K ? row * SHARES + (share + row) % SHARES : share * ROWS + row);
}

KERNEL_WITH(gemm_gpu_thin, PRODUCT_ARGUMENTS)
{
    local element shared[(LANES ? COLUMNS : SUMS) * GROUP_SIZE];
#if LANES
    local lane_state lanes;
#endif
    const int id = (int)get_local_id(0), groups = ceil_div(args.m, ROWS);
    const int share = A_ALONG_K ? id % SHARES : id / TEAMS, team = A_ALONG_K ? id / SHARES : id % TEAMS;
    const int first_row = (int)get_group_id(0) % groups * ROWS, index = (int)get_group_id(0) / groups;
    OPEN_PRODUCT(p, index);

    element sums[SUMS] = {0};
    for (int first = 0, count = 0; first < p.k; first += count) {
        count = STAGED ? min(GROUP_SIZE, p.k - first) : p.k;
#if STAGED
        UNROLL
        for (int j = 0; j < COLUMNS; j++)
            if (id < count)
                shared[j * GROUP_SIZE + id] = factor_element(p.b, j, first + id);
        barrier(CLK_LOCAL_MEM_FENCE);
#endif
#if ITEM_ROWS < 4
        _Pragma("unroll 4")
#else
        NO_UNROLL
#endif
        for (int k = share; k < count; k += SHARES) {
            element b[COLUMNS];
            UNROLL
            for (int j = 0; j < COLUMNS; j++)
                b[j] = STAGED ? shared[j * GROUP_SIZE + k] : factor_element(p.b, j, k);
            UNROLL
            for (int i = 0; i < ITEM_ROWS; i++) {
                const element a = factor_element(p.a, min(first_row + row_of(team, i), p.m - 1), first + k);
                UNROLL
                for (int j = 0; j < COLUMNS; j++)
                    sums[j * ITEM_ROWS + i] = multiply_add(a, b[j], sums[j * ITEM_ROWS + i]);
            }
        }
#if STAGED
        barrier(CLK_LOCAL_MEM_FENCE);
#endif
    }
#if LANES
    /* Each sum goes to a lane of its own, so that neighbouring rows are stored together. */
    element own = 0;
    UNROLL_UNLESS_EMULATED
    for (int s = 0; s < SUMS; s++) {
        const element sum = sum_of_lanes(sums[s], SHARES, &lanes);
        own = share == s ? sum : own;
    }
    const int row = first_row + row_of(team, share % ITEM_ROWS);
    if (share < SUMS && row < p.m)
        update_element(OUTPUT_OF(index), row, share / ITEM_ROWS, own);
#else
    UNROLL
    for (int s = 0; s < SUMS; s++)
        shared[part_at(row_of(team, s % ITEM_ROWS), s / ITEM_ROWS, share)] = sums[s];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int result = id; result < ROWS * COLUMNS; result += GROUP_SIZE) {
        const int row = result % ROWS, col = result / ROWS;
        element sum = 0;
        for (int s = 0; s < SHARES; s++)
            sum += shared[part_at(row, col, s)];
        if (first_row + row < p.m)
            update_element(OUTPUT_OF(index), first_row + row, col, sum);
    }
#endif
}
