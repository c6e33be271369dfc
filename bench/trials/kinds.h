/* What each operation adds to a trial: how to make, run and check its problems, and which problems test it. */
#ifndef PM_BENCH_TRIALS_KINDS_H
#define PM_BENCH_TRIALS_KINDS_H

#include "base/error.h"
#include "bench/trials/draw.h"
#include "bench/trials/parallel.h"
#include "bench/trials/planting.h"

/* Each problem of the line runs with dense operands, and then in `layouts` awkward (random) layouts. */
typedef struct {
    const char *line;
    pm_trial_setup setup; /* except its seed and `awkward` */
    int layouts;
    bool slow; /* left out of the quick tests */
} pm_trial_case;

/* What a trial needs beyond the operands of its call. */
typedef struct {
    int64_t device, host;
} pm_extra_bytes;

/* Each list ends with an empty entry. Its lines may hold sweeps and alternatives, as for pm_workload_add_pattern. */
struct pm_trial_kind {
    portmath_status (*prepare)(pm_trial *trial); /* creates the operands and fills their `before` */
    portmath_status (*run)(pm_trial *trial);
    portmath_status (*verify)(pm_trial *trial, double *error);
    pm_extra_bytes (*extra_bytes)(const pm_problem *problem); /* NULL means none */

    /* The conformance suite runs these on every back end and family. */
    const pm_trial_case *cases;

    /* A few small problems, for the tests that need one call of every operation. Those test the fallback, pointers, Inf
     * and NaN, and that `verify` detects a wrong answer. */
    const char *const *samples;

    /* The self-test's problems. Compiling is nearly all its time, so each type takes a different shape, and together
     * they reach most variants. The sizes are small enough for a simulator. */
    const char *const *selftest;

    /* `selftest --thorough` forces each variant on the first of these that it can run, and the test of random
     * parameters on all of them. NULL if the operation has no variants. */
    const char *const *forced;

    /* The tuner saves a winner only if it is right on each of these that it can run; every variant can run at least
     * one. Each line is one problem with no type. The sizes are just off the usual tiles, below one tile, and several
     * tiles long. NULL if the operation has no variants. */
    const char *const *edges;

    /* Completes a random problem, whose operation, type and layout are set. It may choose the kind of matrix too. */
    void (*draw)(pm_dice *dice, pm_drawn *drawn);
    int extra_turns; /* extra draws in each round of all operations, beyond the usual one */

    /* Plants Inf or NaN in an input, runs the call, and calls pm_excuse for the outputs that depend on that element. */
    portmath_status (*plant)(pm_experiment *experiment);
};

/* Fails if the operation has no trial, or an incomplete one. */
portmath_status pm_trial_kind_of(pm_operation operation, const pm_trial_kind **kind);

/* A matrix operand for the trial's batch, laid out as its setup asks. */
portmath_status pm_trial_add_matrix(pm_trial *trial, pm_operand_name which, const char *name,
                                    pm_matrix_request request);

/* Matrix number `index` of an operand. */
static inline pm_host_matrix pm_matrix_before(const pm_trial *trial, pm_operand_name which, int64_t index,
                                              portmath_op op)
{
    return pm_data_matrix(&trial->data[which], trial->data[which].before, index, op);
}

static inline pm_host_matrix pm_matrix_after(const pm_trial *trial, pm_operand_name which, int64_t index,
                                             portmath_op op)
{
    return pm_data_matrix(&trial->data[which], trial->data[which].after, index, op);
}

/* Returns `plain`, or in an awkward trial usually a random scalar. */
portmath_scalar pm_trial_scalar(pm_trial *trial, double plain);

/* Fails if `error` is above `limit`, or NaN. */
portmath_status pm_trial_judge(const char *what, long double error, long double limit);

#endif
