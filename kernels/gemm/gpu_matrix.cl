/* GEMM on a GPU's matrix units. The other options are those of common/matrix_units.cl.
 *   TILE_M, TILE_N, TILE_K  a work-group's part of C, and the depth that it takes at a time; powers of two
 *   WARP_M, WARP_N          a warp's part of C: an even number of fragments each way
 *   STAGES                  tiles of each factor in local memory: one in use, and the others on their way. Without
 *                           asynchronous copies it is 2
 *   A_ALONG_K, B_ALONG_K    the factor is contiguous along k, rather than across its lines
 */
/* Sample options: TYPE=f32|f64|cf32|cf64|f16 TILE_M=32 TILE_N=32 TILE_K=16 WARP_M=32 WARP_N=16 STAGES=2 A_ALONG_K=0
 * B_ALONG_K=1 UNITS=1 LANES=32 */
/* Sample options: TYPE=f32|cf64|f16 TILE_M=32 TILE_N=32 TILE_K=32 WARP_M=32 WARP_N=32 STAGES=2 A_ALONG_K=0
 * B_ALONG_K=1 UNITS=2 LANES=64 */
#include "common/tiles.cl"

#define DOWN (WARP_M / A_LINES)
#define ACROSS (WARP_N / B_LINES)
#define A_INTERLEAVE INTERLEAVE(A_INTERLEAVES, DOWN)
#define RUNS (DOWN / A_INTERLEAVE)
#define RUN_LENGTH (SUM_ROWS * A_INTERLEAVE)

#include "gemm/gpu_order.cl"
#include "gemm/gpu_strips.cl"

#define A_SIZE (TILE_M * TILE_K)
#define STAGE_SIZE ((TILE_M + TILE_N) * TILE_K)

INLINE tile_layout a_layout(void)
{
    const tile_layout t = {false, A_ALONG_K, A_ALONG_K ? TILE_K : TILE_M, A_INTERLEAVE};
    return t;
}

INLINE tile_layout b_layout(void)
{
    const tile_layout t = {true, B_ALONG_K, B_ALONG_K ? TILE_K : TILE_N, INTERLEAVE(B_INTERLEAVES, ACROSS)};
    return t;
}

/* `warp` is the warp's first row and column within the tile. */
INLINE void load_step(fragment *a, fragment *b, const product *p, local stored_bits *stage, int2 warp, int k)
{
    load_fragments(b, ACROSS, stage + A_SIZE, b_layout(), warp.y, k, p->b.conjugate);
    load_fragments(a, DOWN, stage, a_layout(), warp.x, k, p->a.conjugate);
}

#if ASYNC_COPIES
INLINE void copy_stage(strip *a, strip *b, local stored_bits *stage, int depth)
{
    if (ARE_INSIDE(a, b, depth)) {
        copy_tile(a, stage, depth, a_layout(), true);
        copy_tile(b, stage + A_SIZE, depth, b_layout(), true);
    } else if (depth > 0) {
        copy_tile(a, stage, depth, a_layout(), false);
        copy_tile(b, stage + A_SIZE, depth, b_layout(), false);
    }
    CLOSE_COPIES();
}

/* Each step's fragments are loaded one step ahead of their multiplication. So the arithmetic of a tile's last step
 * overlaps the barrier and the copy that refills its stage. */
INLINE void multiply_strips(sum_block *sums, const product *p, strip *a, strip *b, int2 warp, local stored_bits *stages,
                            local operand *exchange)
{
    NO_UNROLL
    for (int stage = 0; stage < STAGES; stage++)
        copy_stage(a, b, stages + stage * STAGE_SIZE, p->k - stage * TILE_K);
    AWAIT_COPIES(STAGES - 1);
    barrier(CLK_LOCAL_MEM_FENCE);

    fragment a_now[DOWN], b_now[ACROSS], a_next[DOWN], b_next[ACROSS];
    local stored_bits *stage = stages;
    load_step(a_next, b_next, p, stage, warp, 0);
    NO_UNROLL
    for (int depth = p->k; depth > 0; depth -= TILE_K) {
        UNROLL_UNLESS_EMULATED
        for (int k = UNIT_K; k <= TILE_K; k += UNIT_K) {
            UNROLL
            for (int i = 0; i < DOWN + ACROSS; i++)
                if (i < DOWN)
                    a_now[i] = a_next[i];
                else
                    b_now[i - DOWN] = b_next[i - DOWN];
            local stored_bits *const spent = stage;
            if (k == TILE_K) {
                stage = stage == stages + (STAGES - 1) * STAGE_SIZE ? stages : stage + STAGE_SIZE;
                AWAIT_COPIES(STAGES - 2);
            }
#if !EMULATED_LANES
            if (k == TILE_K) /* the emulations' loop is not unrolled, and its barriers must not be conditional */
#endif
                barrier(CLK_LOCAL_MEM_FENCE);
            if (k == TILE_K)
                copy_stage(a, b, spent, depth - STAGES * TILE_K);
            load_step(a_next, b_next, p, stage, warp, k % TILE_K);
            multiply_fragments(sums, a_now, DOWN, b_now, ACROSS, exchange);
        }
    }
}
#else
INLINE void fetch_stage(strip *a, strip *b, uint4 *a_packs, uint4 *b_packs, int depth)
{
    if (ARE_INSIDE(a, b, depth)) {
        fetch_tile(a, a_packs, depth, a_layout(), true);
        fetch_tile(b, b_packs, depth, b_layout(), true);
    } else if (depth > 0) {
        fetch_tile(a, a_packs, depth, a_layout(), false);
        fetch_tile(b, b_packs, depth, b_layout(), false);
    }
}

/* The next tile is loaded into registers while this one is multiplied. It is then stored in the other stage, which
 * every work-item finished reading before the last barrier. */
INLINE void multiply_strips(sum_block *sums, const product *p, strip *a, strip *b, int2 warp, local stored_bits *stages,
                            local operand *exchange)
{
    uint4 a_packs[TURNS(TILE_M)], b_packs[TURNS(TILE_N)];
    fetch_stage(a, b, a_packs, b_packs, p->k);
    uint offset = 0;
    NO_UNROLL
    for (int depth = p->k; depth > 0; depth -= TILE_K, offset = STAGE_SIZE - offset) {
        deposit_tile(stages + offset, a_packs, a_layout());
        deposit_tile(stages + offset + A_SIZE, b_packs, b_layout());
        barrier(CLK_LOCAL_MEM_FENCE);
        fetch_stage(a, b, a_packs, b_packs, depth - TILE_K);
        UNROLL_UNLESS_EMULATED
        for (int k = 0; k < TILE_K; k += UNIT_K) {
            fragment a_now[DOWN], b_now[ACROSS];
            load_step(a_now, b_now, p, stages + offset, warp, k);
            multiply_fragments(sums, a_now, DOWN, b_now, ACROSS, exchange);
        }
    }
}
#endif

/* Stores the column of blocks that belongs to B's fragment j. A run is a lane's rows in a set of interleaved blocks.
 * `first` is the lane's first element of C, and `left` counts the rows and columns from there to C's edges. */
INLINE void store_blocks(output c, global RESULT *first, int2 left, const sum_block *sums, int j, const bool whole)
{
    UNROLL
    for (int top = 0; top < SUMS; top += SUM_ROWS) {
        const int col = line_of(b_layout(), j, sum_shift(top).y);
        run runs[RUNS];
        UNROLL
        for (int i = 0; i < DOWN * SUM_ROWS; i++) {
            const int r = i / RUN_LENGTH, e = i % RUN_LENGTH;
            runs[r].elements[e] = sum_element(&sums[r * A_INTERLEAVE + e % A_INTERLEAVE], top + e / A_INTERLEAVE);
        }
        update_runs(c, first + col * c.col_stride, runs, A_LINES * A_INTERLEAVE, col < left.y ? left.x : 0, whole);
    }
}

/* `corner` is the warp's first row and column in C. The loop for edges is too long for some compilers to unroll, so it
 * shifts `sums` after each column: constant indices keep the array in registers. */
INLINE void store_sums(const product *p, output c, sum_block *sums, int2 corner)
{
    const int2 lane = sum_place(lane_id());
    const int2 own = corner + (int2)(line_of(a_layout(), 0, lane.x), line_of(b_layout(), 0, lane.y));
    const int2 left = (int2)(p->m, p->n) - own;
    global RESULT *const first = c.data + (own.x + own.y * c.col_stride);
    if (runs_are_aligned(c) && corner.x <= p->m - WARP_M && corner.y <= p->n - WARP_N) {
        UNROLL
        for (int j = 0; j < ACROSS; j++)
            store_blocks(c, first, left, sums + j * DOWN, j, true);
        return;
    }
    NO_UNROLL
    for (int j = 0; j < ACROSS; j++) {
        store_blocks(c, first, left, sums, j, false);
        UNROLL
        for (int i = DOWN; i < ACROSS * DOWN; i++)
            sums[i - DOWN] = sums[i];
    }
}

KERNEL_WITH(gemm_gpu_matrix, PRODUCT_ARGUMENTS)
{
    local uint4 storage[STAGES * STAGE_SIZE / PACK] __attribute__((aligned(128)));
    local operand exchange[EXCHANGE_SIZE(DOWN, ACROSS)];
    const tile_task task = find_tile(args.m, args.n);
    const uint number = (uint)get_local_id(0) / LANES;
    const int2 warp = (int2)(number % (TILE_M / WARP_M) * WARP_M, number / (TILE_M / WARP_M) * WARP_N);
    OPEN_PRODUCT(p, task.index);
    strip a = open_strip(p.a, task.corner.x, p.m, a_layout()), b = open_strip(p.b, task.corner.y, p.n, b_layout());
    sum_block sums[ACROSS * DOWN] = {0};
    multiply_strips(sums, &p, &a, &b, warp, (local stored_bits *)storage, exchange);
    store_sums(&p, OUTPUT_OF(task.index), sums, task.corner + warp);
}
