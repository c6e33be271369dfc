#include "bench/timing.h"

#include "api/tools.h"

#include <stdlib.h>
#include <time.h>

static portmath_status restore_trial(void *self) { return pm_trial_restore(self); }
static portmath_status run_trial(void *self) { return pm_trial_run(self); }
static portmath_status wait_for_trial(void *self) { return portmath_synchronize(((pm_trial *)self)->context); }

pm_timed pm_trial_timed(pm_trial *trial)
{
    return (pm_timed){trial, trial->repeatable, restore_trial, run_trial, wait_for_trial};
}

portmath_status pm_time_calls(const pm_timed *timed, int64_t calls, double *seconds)
{
    const int64_t together = timed->repeatable ? calls : 1;
    double total = 0;
    pm_wait_for_saving();
    for (int64_t done = 0; done < calls; done += together) {
        if (!timed->repeatable)
            PM_TRY(timed->restore(timed->self));
        const double start = pm_now();
        for (int64_t i = 0; i < together; i++)
            PM_TRY(timed->run(timed->self));
        PM_TRY(timed->wait(timed->self));
        total += pm_now() - start;
    }
    *seconds = total / (double)calls;
    return PORTMATH_OK;
}

int64_t pm_calls_in(double seconds, double seconds_each)
{
    return (int64_t)fmax(1, fmin(seconds / fmax(seconds_each, 1e-9), 200));
}

portmath_status pm_trial_sample(pm_trial *trial, double *seconds)
{
    const pm_timed timed = pm_trial_timed(trial);
    PM_TRY(pm_time_calls(&timed, 1, seconds));
    return pm_time_calls(&timed, pm_calls_in(0.01, *seconds), seconds);
}

/* OpenBLAS's threads spin for about 0.1 s, and MKL's for 0.2 s. The wait is capped, in case the process never idles. */
void pm_let_threads_rest(void)
{
    static const double step = 0.02, longest = 0.4;
    const double start = pm_now();
    clock_t before = 0;
    do {
        before = clock();
        pm_sleep(step);
    } while ((double)(clock() - before) / CLOCKS_PER_SEC > step / 10 && pm_now() - start < longest);
}

static int rising(const void *a, const void *b)
{
    const double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

double pm_quantile(double *samples, int count, double share)
{
    qsort(samples, (size_t)count, sizeof *samples, rising);
    const double place = share * (count - 1), below = floor(place);
    return samples[(int)below] + (place - below) * (samples[(int)ceil(place)] - samples[(int)below]);
}
