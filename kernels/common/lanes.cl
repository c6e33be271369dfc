/* The largest of a work-group's numbers, and where it lies.
 *   PTX_TARGET  as in matrix_units.cl: a warp's lanes compare their numbers directly. The group is then whole warps.
 * The includer may define SEARCH_FENCE, for the search's first barrier.
 */
#ifndef LANES_CL
#define LANES_CL

#include "common/element.cl"

#ifndef SEARCH_FENCE
#define SEARCH_FENCE CLK_LOCAL_MEM_FENCE
#endif

/* A size of -1 stands for none. */
typedef struct {
    real size;
    int row;
} candidate;

/* A NaN is no candidate. Comparing it with -1 would not show that: NVIDIA's assembler takes |x| > -1 for true. */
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
typedef struct {
    candidate finalists[GROUP_SIZE / 32];
} search_state;

#define OVER_WARP(operation, result, own) \
    __asm__ volatile("redux.sync." operation " %0, %1, -1;" : "=r"(result) : "r"(own))

/* Sizes are in the order of their bits, so the words are compared in turn. */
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

INLINE candidate best_of_group(candidate own, local search_state *state)
{
    const uint id = (uint)get_local_id(0);
    const candidate best = best_of_warp(own);
    if (GROUP_SIZE > 32 && id % 32 == 0)
        state->finalists[id / 32] = best;
    barrier(SEARCH_FENCE);
    return GROUP_SIZE > 32 ? best_of_warp(state->finalists[min(id % 32, GROUP_SIZE / 32 - 1u)]) : best;
}
#else
/* The search narrows to this many candidates, which every work-item then compares. */
#define FINALISTS (GROUP_SIZE < 16 ? 1 : 8)

typedef struct {
    candidate candidates[GROUP_SIZE], finalists[FINALISTS];
} search_state;

/* No size is NaN. The whole group calls it, and passes a barrier of its own before it does so again. */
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
