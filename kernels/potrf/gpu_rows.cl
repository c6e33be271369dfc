/* Left-looking Cholesky on GPUs, with a row to each work-item.
 *   TEAM      work-items for one matrix, at least n and a multiple of BLOCK. A work-group takes as many as fit
 *   BLOCK     columns of a panel, which each work-item keeps in registers
 *   DEPTH     earlier columns of the panel's top rows that pass through local memory at a time; 0 if n <= BLOCK
 *   UNROLLED  unroll the steps, which keeps the panel in registers
 *   PARKING   rows are contiguous in memory, and DEPTH is not 0
 *
 * A step takes one barrier: the panel's top rows publish their part of the column before it is scaled, and every
 * work-item computes the square root for itself.
 *
 * With contiguous rows, neighbouring work-items' reads would not coalesce, and would be repeated for every later panel.
 * So the tiles below a panel's top rows are "parked": stored in place, but transposed. A tile is last read when its
 * rows are a panel's top rows, and is then written back from local memory in its proper layout.
 */
/* Sample options: TEAM=8 BLOCK=4|8 DEPTH=0|16 UNROLLED=0|1 PARKING=0 */
/* Sample options: TEAM=16 BLOCK=4|16 DEPTH=8 UNROLLED=0|1 PARKING=1 */
#include "potrf/diagonal.cl"

#define MATRICES (GROUP_SIZE / TEAM)

/* Whether to skip the steps past the last column. That puts barriers under a condition, which a CPU's compiler cannot
 * be trusted with, whatever device the driver presents. */
#if DEPTH && UNROLLED && !defined(__x86_64__) && !defined(__aarch64__)
#define SKIPS_IDLE_STEPS 1
#else
#define SKIPS_IDLE_STEPS 0
#endif

/* The columns of a tile, which has BLOCK rows unless the matrix ends first. */
#define TILE (PARKING && DEPTH < BLOCK ? DEPTH : BLOCK)

/* Returns the address of an element below its panel's top rows, while its tile is parked. */
INLINE global element *parked(matrix a, int n, int row, int col)
{
    const uint top = (uint)row / BLOCK * BLOCK, left = (uint)col / TILE * TILE;
    const uint place = (col - left) * min((uint)BLOCK, n - top) + row - top;
    return PARKING ? at(a, (int)(top + place / TILE), (int)(left + place % TILE)) : at(a, row, col);
}

INLINE void unpark(matrix a, int rows, int depth, int own, local const element *tops)
{
    for (int i = own; i < depth * BLOCK; i += TEAM) {
        const int row = i / TILE % BLOCK, k = i / (TILE * BLOCK) * TILE + i % TILE;
        if (row < rows)
            *at(a, row, k) = tops[k * BLOCK + row];
    }
}

/* Brings the panel at `col` up to date. The loop runs at least once, since some compilers for CPUs need that. */
INLINE void subtract_earlier_columns(element *panel, matrix a, int n, int col, int own, bool present, bool active,
                                     local element *tops)
{
    int first = 0;
    do {
        const int depth = min(DEPTH, col - first);
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        for (int i = own; i < depth * BLOCK && present; i += TEAM)
            tops[i] = *parked(a, n, min(col + i % BLOCK, n - 1), first + i / BLOCK);
#if PARKING
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        unpark(block(a, col, first), n - col, present ? depth : 0, own, tops);
#else
        barrier(CLK_LOCAL_MEM_FENCE);
#endif
        for (int k = 0; k < depth && active; k++) {
            const element l =
                PARKING && own < col + BLOCK ? tops[k * BLOCK + own - col] : *parked(a, n, own, first + k);
            UNROLL
            for (int j = 0; j < BLOCK; j++)
                panel[j] = subtract_conjugate_product(panel[j], l, tops[k * BLOCK + j]);
        }
        first += DEPTH;
    } while (first < col);
}

KERNEL_WITH(potrf_gpu_rows, FACTORING_ARGUMENTS)
{
    /* `columns` is double-buffered between steps. Its odd stride keeps the matrices of a warp in different banks. */
    local element columns[MATRICES][2 * BLOCK + 1];
#if DEPTH
    local element tops[MATRICES][DEPTH * BLOCK];
#endif
    const int n = args.n, own = (int)(get_local_id(0) % TEAM), place = (int)(get_local_id(0) / TEAM);
    const int slot = min(place, MATRICES - 1), index = (int)get_group_id(0) * MATRICES + slot;
    const bool present = place < MATRICES && index < args.batch;
    const matrix a = MATRIX_OF(a, min(index, args.batch - 1));
    int failed = 0, col = 0;
    do {
        const int below = own - col;
        const bool active = present && below >= 0 && own < n;
        element panel[BLOCK];
        UNROLL
        for (int j = 0; j < BLOCK; j++)
            panel[j] = active && j <= below ? *at(a, own, col + j) : 0;
#if DEPTH
        subtract_earlier_columns(panel, a, n, col, own, present, active, tops[slot]);
#endif
        UNROLL_STEPS
        for (int j = 0; j < BLOCK; j++) {
            if (SKIPS_IDLE_STEPS && col + j >= n)
                continue;
            local element *const column = columns[slot] + j % 2 * BLOCK;
            if (place < MATRICES && below >= j && below < BLOCK)
                column[below] = panel[j];
            barrier(CLK_LOCAL_MEM_FENCE);
            if (active && below >= j) {
                const real root = diagonal_root(column[j], col + j, &failed), inverse = 1 / root;
                const element l = panel[j] * inverse, weight = l * inverse;
                panel[j] = below == j ? from_real(root) : l;
                UNROLL_STEPS
                for (int later = j + 1; later < BLOCK; later++)
                    panel[later] = subtract_conjugate_product(panel[later], weight, column[later]);
            }
        }
        UNROLL
        for (int j = 0; j < BLOCK; j++)
            if (active && j <= below)
                *(below < BLOCK ? at(a, own, col + j) : parked(a, n, own, col + j)) = panel[j];
        col += BLOCK;
    } while (DEPTH && col < n);
    if (present && own == n - 1)
        record_info(INTEGERS_OF(info, index), args.first, failed);
}
