/* Checks the matrix instructions with one warp's products of small integers, on which they and their emulations must
 * agree bit for bit. For f16, the second round's A is subnormal. For TF32, A needs rounding, and includes ties.
 * `results` starts as zeros. The factors are stored at its end, and their last few elements test the copies' zero
 * fill. */
/* Sample options: TYPE=f32|f64|cf32|cf64|f16 UNITS=1|2 LANES=64 */
/* Sample options: TYPE=f32|cf32 UNITS=1|2 LANES=64 TF32=1 */
/* Sample options: TYPE=f16 UNITS=3|4 LANES=16 */
#include "common/tiles.cl"

#define LINES (2 * B_LINES)
#define COUNT (LINES * UNIT_K)
#define BLOCKS 4

/* Factor 0 is B, and the others are each turn's A. */
INLINE element factor_value(int which, int i)
{
    element x = from_real((real)((i + 5 * which) * (i + which) % 23 - 11));
#if COMPLEX
    x.y = (real)((i + which) % 13 - 6);
#endif
    if (TF32 && which > 0)
        return x * (real)(601 + i % 7);
    return HALF_UNITS && which == 2 ? x * 0x1p-24f : x;
}

KERNEL checks_matrix_units(global element *results)
{
    local union {
        uint4 alignment;
        stored_bits elements[COUNT];
    } tiles[3];
    local operand exchange[EXCHANGE_SIZE(2, 2)];
    const int id = (int)get_local_id(0);
    global STORED *const factors = (global STORED *)(results + 2 * BLOCKS * SUMS * LANES);
    for (int i = id; i < 3 * COUNT; i += LANES)
        store_result(factor_value(i / COUNT, i % COUNT), factors + i);
    barrier(CLK_GLOBAL_MEM_FENCE);

    global const stored_bits *const source = (global const stored_bits *)factors;
    for (int i = id; i < COUNT; i += LANES)
        copy_element(tiles[0].elements + i, source + i, i < COUNT - 3);
    for (int i = id * PACK; i < 2 * COUNT; i += LANES * PACK)
        copy_pack(tiles[1 + i / COUNT].elements + i % COUNT, source + COUNT + i, min(PACK, COUNT - 1 - i % COUNT));
    CLOSE_COPIES();
    AWAIT_COPIES(0);
    barrier(CLK_LOCAL_MEM_FENCE);

    UNROLL
    for (int turn = 0; turn < 2; turn++) {
        const tile_layout of_a = {false, turn == 0, turn == 0 ? UNIT_K : LINES, INTERLEAVE(A_INTERLEAVES, 2)},
                          of_b = {true, turn == 1, turn == 1 ? UNIT_K : LINES, INTERLEAVE(B_INTERLEAVES, 2)};
        fragment a[2], b[2];
        sum_block sums[BLOCKS] = {0};
        UNROLL
        for (int again = 0; again < 2; again++) { /* the second pass adds to sums that are not zero */
            load_fragments(a, 2, tiles[1 + turn].elements, of_a, 0, 0, turn == 0);
            load_fragments(b, 2, tiles[0].elements, of_b, 0, 0, false);
            multiply_fragments(sums, a, 2, b, 2, exchange);
        }
        UNROLL
        for (int i = 0; i < BLOCKS * SUMS; i++) /* adding 0 makes a negative zero positive */
            results[(turn * BLOCKS * SUMS + i) * LANES + id] = sum_element(&sums[i / SUMS], i % SUMS) + 0;
    }
}
