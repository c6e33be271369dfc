/* A report's benches. Each problem is a request to a worker, so one that crashes or hangs costs one figure. */
#ifndef PM_CLI_REPORT_TIMING_H
#define PM_CLI_REPORT_TIMING_H

#include "cli/report/state.h"

#define PM_BENCH_ROLE "bench-worker"

typedef struct {
    pm_found_device *found;
    const char *stage;
    int problem_count; /* the first so many of the report's */
    double deadline;
} pm_timing_job;

/* Does the work of a pm_step_function. It fails if a result did, if a kernel did, or if there is no figure. */
portmath_status pm_report_time(pm_report *report, const pm_timing_job *job, pm_timing_record *timing,
                               pm_step_record *record);

portmath_status pm_bench_serve(const char *selector);

#endif
