/* What a report has found so far. Each step runs in a child process, and writes here, into shared memory; the parent
 * keeps the time and writes the files. The parent never loads a driver, so it can neither crash nor hang in one. */
#ifndef PM_CLI_REPORT_STATE_H
#define PM_CLI_REPORT_STATE_H

#include "base/files.h"
#include "bench/results.h"
#include "bench/selftest.h"
#include "tuning/tuner.h"

#include <stdatomic.h>

typedef enum {
    PM_STEP_DOCTOR,
    PM_STEP_SELFTEST,
    PM_STEP_BEFORE,
    PM_STEP_VENDOR,
    PM_STEP_TUNE,
    PM_STEP_AFTER,
    PM_STEP_COUNT
} pm_step_id;

/* The last four are failures. */
typedef enum {
    PM_STEP_NOT_RUN,
    PM_STEP_RUNNING,
    PM_STEP_PASSED,
    PM_STEP_CUT_SHORT, /* its time ended, and nothing had failed */
    PM_STEP_SKIPPED,
    PM_STEP_INTERRUPTED,
    PM_STEP_FAILED,
    PM_STEP_CRASHED,
    PM_STEP_HUNG
} pm_step_outcome;

typedef struct {
    pm_step_outcome outcome;
    double seconds;
    char summary[PM_MESSAGE_SIZE];
} pm_step_record;

enum { PM_MOST_REPORT_PROBLEMS = 100, PM_MOST_REPORT_TASKS = PM_MOST_PARTS * PM_MOST_REPORT_PROBLEMS };

/* One timing of the report's problems. */
typedef struct {
    pm_column column; /* holds no results; valid once `count` is above 0 */
    pm_result results[PM_MOST_REPORT_PROBLEMS];
    atomic_int count;
} pm_timing_record;

/* `device` is a copy, whose native handle is invalid. If none was found, its back end is NULL and `why` says why. */
typedef struct {
    pm_device device;
    char why[PM_MESSAGE_SIZE];
    pm_transfer transfer;
    bool hung[PM_MOST_REPORT_PROBLEMS]; /* by problem; one that hung must not use up the others' time */
} pm_found_device;

typedef struct {
    /* What was asked for. */
    char selector[PM_PATH_SIZE], folder[PM_PATH_SIZE];
    double budget, start;
    double time_limit; /* seconds after which a call counts as hung */
    pm_family family;
    bool problems_were_given;

    portmath_status look_status; /* the result of pm_report_look */
    char look_message[PM_MESSAGE_SIZE];
    atomic_bool has_hardware; /* once set, the next four fields are valid */
    pm_found_device generic, vendor;
    pm_problem problems[PM_MOST_REPORT_PROBLEMS];
    int problem_count;

    pm_step_id step; /* the one that is running */
    double step_deadline;
    pm_step_record steps[PM_STEP_COUNT];
    pm_selftest_counts selftest;
    pm_timing_record before, beside, after; /* `beside` is the vendor's */
    pm_limits limits;
    pm_tune_result tuned[PM_MOST_REPORT_TASKS];
    int task_count;

    atomic_uint changes; /* a step increments this when it has new results */
    bool finished;
} pm_report;

/* The device that gives the hardware its name. Valid once has_hardware is set. */
static inline const pm_device *pm_report_device(const pm_report *report)
{
    return report->vendor.device.backend ? &report->vendor.device : &report->generic.device;
}

#endif
