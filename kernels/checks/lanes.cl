/* Checks the lane instructions against their emulations: shuffles, sums that depend on their order, and searches among
 * sizes that tie, differ only in their last bits, or are absent. Every input is exact, so no compiler can round it in
 * its own way. */
/* Sample options: TYPE=f32|f64 LANES=8|32 */
#include "common/lanes.cl"

#define TURNS 8

INLINE real2 as_pair(candidate c) { return (real2)(c.size, (real)c.row); }

/* Writes two rows of the results, from a shuffle, a sum and a search over `width` lanes. */
INLINE void try_parts(global real2 *results, candidate own, int turn, const uint width, local lane_state *lanes)
{
    const uint id = (uint)get_local_id(0);
    const real term = (real)((int)(id * 37 + turn) % 101 - 50) * (id % 3 == 0 ? (DOUBLE ? 0x1p50f : 0x1p21f) : 0.125f);
    const real shuffled = shuffle_real(own.size, (id * (turn + 2) + turn) % width, width, lanes);
    results[0] = (real2)(shuffled, parts_of(sum_of_lanes(from_real(term), width, lanes)).x);
    results[GROUP_SIZE] = as_pair(best_of_lanes(own, width, lanes));
}

KERNEL checks_lanes(global real2 *restrict results)
{
    local search_state state;
    const int id = (int)get_local_id(0);
    /* Fails the check if the instructions were asked for, but the shuffles fall back to the emulation. */
    results[id] = (real)(shuffles_are_emulated() != EMULATED_LANES);
    NO_UNROLL
    for (int turn = 0; turn < TURNS; turn++) {
        global real2 *const row = results + (1 + 5 * turn) * GROUP_SIZE + id;
        const int scattered = (id * 13 + turn * 5) % GROUP_SIZE;
        const real last_bits = (real)(scattered % 5) * (DOUBLE ? 0x1p-22f : 0x1p-20f);
        const candidate own = {scattered < turn || turn == 7 ? -1 : scattered % (turn + 1) + last_bits,
                               (id * 7 + turn) % GROUP_SIZE};
        row[0] = as_pair(best_of_group(own, &state));
        try_parts(row + GROUP_SIZE, own, turn, LANES, &state.lanes);
        try_parts(row + 3 * GROUP_SIZE, own, turn, LANES / 2, &state.lanes);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}
