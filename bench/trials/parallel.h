/* Divides the host's work on a large trial among threads, since a fast device would otherwise mostly wait. */
#ifndef PM_BENCH_TRIALS_PARALLEL_H
#define PM_BENCH_TRIALS_PARALLEL_H

#include "base/base.h"

/* The combined results of a job's parts. */
typedef struct {
    long double worst; /* the largest, where NaN is the largest of all */
    long double sums[2];
} pm_totals;

/* One thread's part: the items in [first, end). The totals start at 0. */
typedef struct {
    int64_t first, end;
    pm_totals totals;
} pm_share;

typedef portmath_status (*pm_share_worker)(const void *job, pm_share *share);

/* Processes `count` items, each of which touches about `cost` elements. A small or nested job runs on the caller's
 * thread. Adds to *totals unless it is NULL, and returns the status of the first part that failed. */
portmath_status pm_parallel(const void *job, pm_share_worker work, int64_t count, int64_t cost, pm_totals *totals);

#endif
