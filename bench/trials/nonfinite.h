/* Checks that an Inf or NaN in an input reaches the outputs that depend on it, and no others. */
#ifndef PM_BENCH_TRIALS_NONFINITE_H
#define PM_BENCH_TRIALS_NONFINITE_H

#include "bench/trials/trial.h"

/* Takes a trial that has just been run and checked, and runs it again with one element of an input made Inf or NaN.
 * The outputs that depend on that element must show it, and every other byte must be as in the first run.
 * If that element makes a vendor decline the call, our kernels round differently, so both runs are repeated on them.
 * The trial is then of no more use. */
portmath_status pm_trial_check_nonfinite(pm_trial *trial, uint64_t *random);

#endif
