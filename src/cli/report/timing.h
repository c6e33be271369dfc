/* A report's benchmarks. Each problem runs in a worker process, so a crash or a hang loses only one result. */
#ifndef PM_CLI_REPORT_TIMING_H
#define PM_CLI_REPORT_TIMING_H

#include "cli/report/state.h"

#define PM_BENCH_ROLE "bench-worker"

typedef struct {
    pm_found_device *found;
    const char *stage;
    int problem_count; /* how many of the report's problems to time */
    double deadline;
} pm_timing_job;

/* Does the work of a pm_step_function. It fails if any result or kernel failed, or if nothing was measured. */
portmath_status pm_report_time(pm_report *report, const pm_timing_job *job, pm_timing_record *timing,
                               pm_step_record *record);

portmath_status pm_bench_serve(const char *selector);

#endif
