/* The search for a pivot with a single barrier, among elements that work-items put in local memory.
 *
 * Without lane exchange, local atomics find the largest key: the leading bits of a magnitude, followed by the row
 * number. A second key has the row number inverted, so the two give the last and the first row with those leading bits.
 * Usually they are the same row. Otherwise the rows between them are compared in full, so the choice is always exact.
 */
#ifndef GPU_SEARCH_CL
#define GPU_SEARCH_CL

#define SEARCH_FENCE (CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)

#include "common/integers.cl"
#include "common/lanes.cl"

/* Searches are numbered modulo this, in the order that they are made. */
enum { SEARCH_TURNS = 4 };

#if LANES
typedef struct {
    search_state turns[2];
} pivot_search;

INLINE void start_searches(local pivot_search *search) { (void)search; }

INLINE int search_pivot(local pivot_search *search, int turn, element own, int row, bool present,
                        local const element *column)
{
    const candidate none = {-1, INT_MAX};
    (void)column;
    return best_of_group(present ? make_candidate(magnitude(own), row) : none, &search->turns[turn % 2]).row;
}
#else
#define ROW_MASK (GROUP_SIZE <= 256 ? 255u : 1023u)

/* Neighbouring work-items use different words, since atomics on the same word are serialised. */
enum { KEY_WORDS = 8 };

typedef union {
    uint words[2 * KEY_WORDS];
    uint4 vectors[KEY_WORDS / 2];
} largest_keys;

typedef struct {
    largest_keys turns[SEARCH_TURNS];
} pivot_search;

INLINE void clear_keys(local largest_keys *keys)
{
    if (get_local_id(0) < 2 * KEY_WORDS)
        keys->words[get_local_id(0)] = 0;
}

/* A barrier must follow. */
INLINE void start_searches(local pivot_search *search)
{
    clear_keys(&search->turns[0]);
    clear_keys(&search->turns[1]);
}

INLINE uint leading_bits(real size)
{
#if DOUBLE
    const uint word = HIGH_WORD ? as_uint2(size).y : as_uint2(size).x;
#else
    const uint word = as_uint(size);
#endif
    return isnan(size) ? 0 : word << 1 & ~ROW_MASK;
}

INLINE int row_of_largest(local const uint4 *keys)
{
    const uint4 four = max(keys[0], keys[1]);
    return (int)(max(max(four.x, four.y), max(four.z, four.w)) & ROW_MASK);
}

/* The whole group must call this. Work-items with a row `present` get the first row of largest magnitude. They must
 * have stored `own` in `column[row]`, and their rows must be consecutive and less than GROUP_SIZE. */
INLINE int search_pivot(local pivot_search *search, int turn, element own, int row, bool present,
                        local const element *column)
{
    local largest_keys *const keys = &search->turns[turn];
    if (present) {
        const uint key = leading_bits(magnitude(own)) | (uint)row, word = (uint)get_local_id(0) % KEY_WORDS;
        atomic_max(&keys->words[word], key ^ ROW_MASK);
        atomic_max(&keys->words[KEY_WORDS + word], key);
    }
    barrier(SEARCH_FENCE);
    clear_keys(&search->turns[(turn + 2) % SEARCH_TURNS]);
    if (!present)
        return 0;
    candidate best = {-1, row_of_largest(keys->vectors) ^ ROW_MASK};
    const int first = best.row, last = row_of_largest(keys->vectors + KEY_WORDS / 4);
    if (first != last) {
        NO_UNROLL
        for (int i = first; i <= last; i++)
            best = better(best, make_candidate(magnitude(column[i]), i));
    }
    return best.row;
}
#endif

#endif
