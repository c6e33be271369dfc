/* Maximum searches and sums across lanes. The functions that take a `width` need LANES, and follow the rules in
 * shuffle.cl; best_of_group also works without LANES. The includer may define SEARCH_FENCE, the flags of that
 * function's first barrier.
 */
#ifndef LANES_CL
#define LANES_CL

#include "common/shuffle.cl"

#ifndef SEARCH_FENCE
#define SEARCH_FENCE CLK_LOCAL_MEM_FENCE
#endif

/* A row and its magnitude, in a search for the largest. A size of -1 means no candidate. */
typedef struct {
    real size;
    int row;
} candidate;

/* A NaN must never win. That needs an explicit test, because NVIDIA's assembler folds |x| > -1 to true. */
INLINE candidate make_candidate(real size, int row)
{
    const candidate made = {isnan(size) ? -1 : size, row};
    return made;
}

/* Of equal sizes the first row wins. */
INLINE candidate better(candidate a, candidate b)
{
    return b.size > a.size || (b.size == a.size && b.row < a.row) ? b : a;
}

#if PTX_TARGET
#define OVER_WARP(operation, result, own) \
    __asm__ volatile("redux.sync." operation " %0, %1, -1;" : "=r"(result) : "r"(own))

/* Sizes order like their bit patterns, so integer reductions find the largest: for a double, the high word first. */
INLINE candidate best_of_warp(candidate own)
{
    candidate best;
#if DOUBLE
    const int2 words = as_int2(own.size);
    int high, low;
    OVER_WARP("max.s32", high, words.y);
    OVER_WARP("max.u32", low, words.y == high ? words.x : 0);
    const bool leads = words.y == high && words.x == low;
    best.size = as_double((int2)(low, high));
#else
    int bits;
    OVER_WARP("max.s32", bits, as_int(own.size));
    const bool leads = as_int(own.size) == bits;
    best.size = as_float(bits);
#endif
    OVER_WARP("min.s32", best.row, leads ? own.row : INT_MAX);
    return best;
}
#endif

#if LANES
/* Sums over `width` lanes, adding halves first and neighbours last. A compiler may fuse the first addition with the
 * caller's multiplication, so the lanes' sums can differ; all of them therefore return the first lane's. */
INLINE element sum_of_lanes(element own, const uint width, local lane_state *state)
{
    UNROLL_UNLESS_EMULATED
    for (uint step = width / 2; step > 0; step /= 2)
        own += shuffle_element(own, (lane_id() ^ step) % width, width, state);
    return shuffle_element(own, 0, width, state);
}

INLINE candidate shuffle_candidate(candidate x, uint lane, const uint width, local lane_state *state)
{
    const uint4 own = (uint4)(x.row, bits_of(x.size).xyz);
    const uint4 bits = shuffle_bits(own, 1 + REAL_BYTES / 4, lane, width, state);
    const candidate taken = {reals_of(bits.yzyz).x, (int)bits.x};
    return taken;
}

/* No candidate's size may be NaN. */
INLINE candidate best_of_lanes(candidate own, const uint width, local lane_state *state)
{
#if PTX_TARGET
    if (width == LANES)
        return best_of_warp(own);
#endif
    UNROLL_UNLESS_EMULATED
    for (uint step = width / 2; step > 0; step /= 2)
        own = better(own, shuffle_candidate(own, (lane_id() ^ step) % width, width, state));
    return own;
}

#define FINALISTS (GROUP_SIZE / LANES)

typedef struct {
    candidate finalists[FINALISTS];
    lane_state lanes;
} search_state;

/* This has the same contract as best_of_group below. A few finalists are quicker to read from local memory than to
 * reduce by shuffles, but NVIDIA's redux instruction is quicker still. */
INLINE candidate best_of_group(candidate own, local search_state *state)
{
    const uint width = FINALISTS > (PTX_TARGET ? 1 : 8) ? LANES : 1, first = lane_id() % width;
    candidate best = best_of_lanes(own, LANES, &state->lanes);
    if (FINALISTS > 1 && lane_id() == 0)
        state->finalists[(uint)get_local_id(0) / LANES] = best;
    barrier(SEARCH_FENCE);
    if (FINALISTS == 1)
        return best;
    best = state->finalists[min(first, FINALISTS - 1u)];
    UNROLL
    for (uint i = width; i < FINALISTS; i += width)
        best = better(best, state->finalists[min(first + i, FINALISTS - 1u)]);
    return best_of_lanes(best, width, &state->lanes);
}
#else
/* The search narrows to this many candidates, which every work-item then compares. */
#define FINALISTS (GROUP_SIZE < 16 ? 1 : 8)

typedef struct {
    candidate candidates[GROUP_SIZE], finalists[FINALISTS];
} search_state;

/* No size may be NaN. The whole work-group must call this, and must pass another barrier before the next call. */
INLINE candidate best_of_group(candidate best, local search_state *state)
{
    const int id = (int)get_local_id(0);
    state->candidates[id] = best;
    barrier(SEARCH_FENCE);
    if (id < FINALISTS) {
        for (int i = id + FINALISTS; i < GROUP_SIZE; i += FINALISTS)
            best = better(best, state->candidates[i]);
        state->finalists[id] = best;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    UNROLL
    for (int i = 0; i < FINALISTS; i++)
        best = better(best, state->finalists[i]);
    return best;
}
#endif

#endif
