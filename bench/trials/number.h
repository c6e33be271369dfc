/* Complex numbers in the host's best precision, and seeded random numbers, for making and checking problems. */
#ifndef PM_BENCH_TRIALS_NUMBER_H
#define PM_BENCH_TRIALS_NUMBER_H

#include "model/types.h"
#include "model/variant.h"

#include <math.h>

/* Not _Complex, whose multiplication is a slow library call. */
typedef struct {
    long double re, im;
} pm_number;

static inline pm_number pm_real(long double x) { return (pm_number){x, 0}; }
static inline pm_number pm_number_of(portmath_scalar x) { return (pm_number){x.re, x.im}; }
static inline pm_number pm_plus(pm_number a, pm_number b) { return (pm_number){a.re + b.re, a.im + b.im}; }
static inline pm_number pm_minus(pm_number a, pm_number b) { return (pm_number){a.re - b.re, a.im - b.im}; }
static inline pm_number pm_times(pm_number a, pm_number b)
{
    return (pm_number){a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}
static inline pm_number pm_scaled(pm_number a, long double x) { return (pm_number){a.re * x, a.im * x}; }
static inline pm_number pm_conjugate(pm_number a) { return (pm_number){a.re, -a.im}; }
static inline long double pm_square(pm_number a) { return a.re * a.re + a.im * a.im; }

/* |re| + |im|, as LAPACK compares pivots. */
static inline long double pm_magnitude(pm_number a) { return fabsl(a.re) + fabsl(a.im); }

/* The larger, where NaN is the largest of all. */
static inline long double pm_worse(long double a, long double b) { return isnan(a) || a > b ? a : b; }

static inline double pm_roundoff(portmath_type type) { return pm_types[type].epsilon; }

/* Skips `numbers` values ahead, so that threads can each generate a part of one sequence. */
static inline uint64_t pm_random_after(uint64_t state, int64_t numbers)
{
    return state + (uint64_t)numbers * UINT64_C(0x9e3779b97f4a7c15);
}

/* SplitMix64 */
static inline uint64_t pm_random(uint64_t *state)
{
    uint64_t z = *state = pm_random_after(*state, 1);
    z = (z ^ (z >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    z = (z ^ (z >> 27)) * UINT64_C(0x94d049bb133111eb);
    return z ^ (z >> 31);
}

/* From `low` to `high`, inclusive. */
static inline int64_t pm_random_between(uint64_t *state, int64_t low, int64_t high)
{
    return low + (int64_t)(pm_random(state) % (uint64_t)(high - low + 1));
}

/* Any values from the variant's table, valid together or not. */
static inline pm_choice pm_random_choice(const pm_variant *variant, uint64_t *state)
{
    pm_choice choice = {.variant = variant};
    for (int p = 0; p < pm_variant_parameter_count(variant); p++)
        choice.values[p] = variant->parameters[p].values[pm_random_between(state, 0, variant->parameters[p].count - 1)];
    return choice;
}

/* Both parts from -1 to 1. */
static inline pm_number pm_random_number(uint64_t *state, bool complex_valued)
{
    const double re = (double)(int64_t)pm_random(state) * 0x1p-63;
    return (pm_number){re, complex_valued ? (double)(int64_t)pm_random(state) * 0x1p-63 : 0};
}

#endif
