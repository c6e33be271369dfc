/* Timing whole calls, and summarising samples. */
#ifndef PM_BENCH_TIMING_H
#define PM_BENCH_TIMING_H

#include "base/clock.h"
#include "bench/trials/trial.h"

/* Something to time. Only `run` and `wait` are on the clock. */
typedef struct {
    void *self;
    bool repeatable; /* runs may follow each other with no `restore` between */
    portmath_status (*restore)(void *self);
    portmath_status (*run)(void *self);
    portmath_status (*wait)(void *self);
} pm_timed;

pm_timed pm_trial_timed(pm_trial *trial);

/* Measures the mean seconds per call. Repeatable calls are enqueued together with one wait, as in a program. */
portmath_status pm_time_calls(const pm_timed *timed, int64_t calls, double *seconds);

/* Returns how many calls of `seconds_each` make a sample of about `seconds`. */
int64_t pm_calls_in(double seconds, double seconds_each);

/* Measures the seconds per call over about 10 ms, after a first call that plans, compiles and wakes the device. */
portmath_status pm_trial_sample(pm_trial *trial, double *seconds);

/* Waits until a host library's idle threads have stopped spinning, so that they do not slow the other side. */
void pm_let_threads_rest(void);

/* Returns the quantile at `share`, from 0 to 1. Sorts the samples in place. */
double pm_quantile(double *samples, int count, double share);

#endif
