/* Helpers for drawing random problems. */
#ifndef PM_BENCH_TRIALS_DRAW_H
#define PM_BENCH_TRIALS_DRAW_H

#include "bench/trials/trial.h"

enum { PM_LONGEST_DRAW = 100000 };

/* Compiling takes longer than checking, so problems come in runs that share their kernels. Whatever selects a kernel is
 * drawn from `shared`, and the rest from `own`. */
typedef struct {
    uint64_t shared, own; /* random states */
    int64_t elements;     /* the most in one operand, without its padding */
    int64_t products;     /* the most multiplications in the call */
} pm_dice;

static inline bool pm_one_in(uint64_t *random, uint64_t odds) { return pm_random(random) % odds == 0; }

/* Draws from 1 to min(most, PM_LONGEST_DRAW): log-uniformly, near the top, or next to a multiple of a tile size. */
int64_t pm_draw_length(uint64_t *random, int64_t most);
int64_t pm_draw_batch(pm_dice *d, int64_t most);

/* From 0 to before `count`, and often the first or the last. */
int64_t pm_draw_index(uint64_t *random, int64_t count);

/* Draws the sizes of an order x order matrix and an order x `other` matrix, and their batch. */
void pm_draw_pair(pm_dice *d, bool square, int64_t *order, int64_t *other, int64_t *batch);

static inline portmath_op pm_draw_op(pm_dice *d) { return (portmath_op)pm_random_between(&d->shared, 0, 2); }

portmath_type pm_draw_type(pm_dice *d, pm_type_set types);

pm_problem pm_draw_fft(pm_dice *d, portmath_type precision);

/* The first draws options and flags for a shape whose lengths are set. The second may negate its input strides. */
void pm_draw_fft_options(pm_fft_shape *shape, uint64_t *random);
void pm_draw_reversals(pm_fft_shape *shape, uint64_t *random);

#endif
