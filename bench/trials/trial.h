/* A trial: a problem with random data on a device, which can be run through the public API and checked against an
 * independent reference in higher precision. The bench, the tuner, the self-test and the tests all use it. */
#ifndef PM_BENCH_TRIALS_TRIAL_H
#define PM_BENCH_TRIALS_TRIAL_H

#include "bench/trials/data.h"
#include "model/operations/fft.h"
#include "model/operations/lu.h"
#include "model/problem.h"

typedef enum { PM_RANDOM_MATRIX, PM_ILL_CONDITIONED, PM_BADLY_SCALED, PM_SINGULAR } pm_matrix_kind;

typedef struct {
    uint64_t seed;
    bool awkward;  /* random scalars, offsets, strides, layouts and pivot widths; else dense, with alpha 1 and beta 0 */
    bool thorough; /* LU residuals of every column, at cubic cost, rather than of a random combination */
    pm_matrix_kind kind; /* of the matrix that is factored */
    int exponent;        /* its entries, and the right-hand sides, are scaled by 2 to this power */
} pm_trial_setup;

/* A transform's input is A and its output B, or A again in place. Their imaginary parts, if split, are the next two. */
typedef enum {
    PM_A,
    PM_B,
    PM_A_IM,
    PM_B_IM,
    PM_C = PM_A_IM,
    PM_PIVOTS = PM_B_IM,
    PM_INFO,
    PM_KERNEL = PM_INFO,
    PM_FACTORS,
    PM_OPERANDS
} pm_operand_name;

typedef struct pm_trial_kind pm_trial_kind;

typedef struct {
    const pm_trial_kind *kind;
    portmath_context *context;
    pm_problem problem;
    pm_trial_setup setup;
    uint64_t random;
    pm_data data[PM_OPERANDS];
    portmath_op op_a, op_b; /* of the views as they are stored */
    portmath_scalar alpha, beta;
    int64_t returned[2]; /* by a call that blocks */
    bool repeatable;     /* the call leaves its inputs as they were */
    portmath_fft_plan *plan;
    portmath_buffer *spectrum;
    bool has_spectrum;
    int64_t fft_offsets[2];
    pm_number *expected; /* a transform's output, dense */
} pm_trial;

/* Call pm_trial_destroy whatever this returns. A problem too large for the device or the host is refused at once. */
portmath_status pm_trial_create(portmath_context *context, const pm_problem *problem, const pm_trial_setup *setup,
                                pm_trial *trial);
void pm_trial_destroy(pm_trial *trial);

static inline bool pm_needs_f64(const pm_problem *problem)
{
    return pm_type_is_double(problem->type) || pm_type_is_double(problem->result_type);
}

/* Fails, with the reason, if the device cannot hold and run `count` trials at once. Allocates nothing. */
portmath_status pm_trials_fit(const portmath_device_info *device, const pm_problem *problem, int count);
static inline portmath_status pm_trial_fits(const portmath_device_info *device, const pm_problem *problem)
{
    return pm_trials_fit(device, problem, 1);
}

/* Puts the outputs back as they were before the first run. */
portmath_status pm_trial_restore(pm_trial *trial);

/* Enqueues the call. A transform is planned on its first run. */
portmath_status pm_trial_run(pm_trial *trial);

/* Judges the operands' `after`. A wrong answer is a PORTMATH_DEVICE_ERROR whose message starts "wrong answer".
 * *error is the relative error, or for the solvers the relative residual. */
portmath_status pm_trial_verify(pm_trial *trial, double *error);

/* Downloads the operands and verifies them. */
portmath_status pm_trial_check(pm_trial *trial, double *error);

/* Creates, runs, checks and destroys a trial. */
portmath_status pm_trial_once(portmath_context *context, const pm_problem *problem, const pm_trial_setup *setup,
                              double *error);

typedef struct {
    pm_problem problem;
    pm_trial_setup setup;
} pm_drawn;

/* Draws a random problem, determined by the arguments alone. An operand has up to `elements` elements, not counting
 * padding. Problems of one `run` share their type, and mostly their kernels. */
portmath_status pm_trial_draw(pm_operation operation, uint64_t run, uint64_t seed, int64_t elements, pm_drawn *drawn);

#endif
