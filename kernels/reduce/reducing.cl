/* What the reducing kernels share: a `tally`, the partial result that elements and other tallies are merged into.
 *   KIND         the reduction, from arguments.h
 *   RESULT_TYPE  the result's type, unless that is an index
 */
#ifndef REDUCING_CL
#define REDUCING_CL

#include "common/integers.cl"
#include "reduce/arguments.h"

#define IS_SUM (KIND == REDUCE_DOT || KIND == REDUCE_SUM)
#define IS_EXTREME (KIND == REDUCE_MAX || KIND == REDUCE_INDEX)

/* Blue's method: the 2-norm keeps three sums of squares, for numbers below TINY, above VAST and in between. The first
 * two are scaled, so that no square overflows or underflows. */
#if DOUBLE
#define TINY 0x1p-400
#define VAST 0x1p400
#define TINY_SCALE 0x1p600
#define VAST_SCALE 0x1p-560
#else
#define TINY 0x1p-40f
#define VAST 0x1p40f
#define TINY_SCALE 0x1p88f
#define VAST_SCALE 0x1p-90f
#endif

/* A sum keeps its real and imaginary parts in `first` and `second`. The 2-norm keeps its mid-range, tiny and vast sums
 * of squares, in that order. A search keeps its best key in `first`, and that element's index in `place`. */
typedef struct {
    real first, second, third;
    int place;
} tally;

INLINE tally empty_tally(void)
{
    const tally t = {IS_EXTREME ? -INFINITY : 0, 0, 0, INT_MAX};
    return t;
}

INLINE void add_square(tally *t, real x)
{
    const real size = fabs(x), tiny = size < TINY ? size * TINY_SCALE : 0, vast = size > VAST ? size * VAST_SCALE : 0;
    const real middling = size < TINY || size > VAST ? 0 : size;
    t->first += middling * middling;
    t->second += tiny * tiny;
    t->third += vast * vast;
}

/* NaN counts as the largest key. Among equal keys, the lowest index wins. */
INLINE void take_if_better(tally *t, real key, int place)
{
    const bool ties = key == t->first || (isnan(key) && isnan(t->first));
    if (ties ? place < t->place : key > t->first || isnan(key)) {
        t->first = key;
        t->place = place;
    }
}

INLINE void merge(tally *t, tally other)
{
    if (IS_EXTREME) {
        take_if_better(t, other.first, other.place);
        return;
    }
    t->first += other.first;
    t->second += other.second;
    t->third += other.third;
}

INLINE void add_sum(tally *t, element x)
{
    t->first += parts_of(x).x;
    if (COMPLEX)
        t->second += parts_of(x).y;
}

typedef struct {
    bool conjugate, is_signed;
    real sign;
} rules;

#define RULES                                     \
    {                                             \
        args.conjugate, args.is_signed, args.sign \
    }

INLINE void add_element(tally *t, rules r, global const STORED *x, global const STORED *y, int place)
{
    const element value = load_stored(x);
    if (IS_SUM)
        add_sum(t, KIND == REDUCE_SUM ? value : multiply(conjugate_if(value, r.conjugate), load_stored(y)));
    if (KIND == REDUCE_ONE)
        t->first += magnitude(value);
    if (KIND == REDUCE_TWO)
        add_square(t, parts_of(value).x);
    if (KIND == REDUCE_TWO && COMPLEX)
        add_square(t, parts_of(value).y);
    if (IS_EXTREME)
        take_if_better(t, r.sign * (r.is_signed ? parts_of(value).x : magnitude(value)), place);
}

INLINE real two_norm(tally t)
{
    if (t.third > 0)
        return sqrt(t.third + t.first * VAST_SCALE * VAST_SCALE) * (1 / VAST_SCALE);
    return t.first != 0 ? sqrt(t.first + t.second * (1 / TINY_SCALE) * (1 / TINY_SCALE))
                        : sqrt(t.second) * (1 / TINY_SCALE);
}

INLINE void store_number(tally t, global RESULT *result)
{
    const real first = KIND == REDUCE_TWO ? two_norm(t) : KIND == REDUCE_MAX && t.place == INT_MAX ? 0 : t.first;
    STORE(RESULT_TYPE, first, t.second, result);
}

/* Stores the outcome of a task: its tally if matrix `index` has several parts, and otherwise the final result. */
#define DELIVER(t, task, index)                                                                    \
    if (args.parts > 1)                                                                            \
        tallies[task] = t;                                                                         \
    else if (KIND == REDUCE_INDEX)                                                                 \
        set_integer(INTEGERS_OF(result, index), 0, t.place == INT_MAX ? 0 : t.place + args.first); \
    else                                                                                           \
        store_number(t, (global RESULT *)result_data + OFFSET_OF(result, index))

#endif
