#include "cli/report/steps.h"

#include "base/text.h"
#include "bench/timing.h"
#include "cli/doctor.h"
#include "cli/report/plan.h"
#include "cli/report/timing.h"

#include <stdlib.h>

const char *const pm_step_outcome_names[] = {"not run",     "running", "passed",  "cut short", "skipped",
                                             "interrupted", "failed",  "crashed", "hung"};

/* The trial calls run in sequence, and a hang in the first must leave time to report it. */
static portmath_status run_doctor(pm_report *report, double deadline, pm_step_record *record)
{
    PM_TRY(pm_doctor_run(report->selector, fmin(report->time_limit, 0.8 * (deadline - pm_now()))));
    pm_append(record->summary, sizeof record->summary, "found no problem");
    return PORTMATH_OK;
}

static portmath_status run_selftest(pm_report *report, double deadline, pm_step_record *record)
{
    const pm_selftest_options options = {
        .family = report->family, .thorough = true, .seed = 1, .time_limit = report->time_limit, .deadline = deadline};
    pm_selection selection;
    PM_TRY(pm_select_device(report->selector, &selection));
    selection.backend_was_named = false; /* both back ends are timed, so both are tested */
    if (report->family != PM_FAMILY_ANY)
        PM_TRY(pm_generic_device(selection.device, &selection.device));
    PM_TRY(pm_selftest(&selection, &options, &report->selftest));
    pm_append(record->summary, sizeof record->summary, "%s", pm_selftest_summarise(&report->selftest).text);
    if (report->selftest.cases[PM_CASE_NOT_REACHED] > 0)
        record->outcome = PM_STEP_CUT_SHORT;
    return PORTMATH_OK;
}

static portmath_status run_before(pm_report *report, double deadline, pm_step_record *record)
{
    PM_TRY(pm_report_need_generic(report));
    const pm_timing_job job = {&report->generic, "before tuning", report->problem_count, deadline};
    return pm_report_time(report, &job, &report->before, record);
}

static portmath_status run_vendor(pm_report *report, double deadline, pm_step_record *record)
{
    PM_TRY(pm_report_find_hardware(report));
    if (!report->vendor.device.backend) {
        record->outcome = PM_STEP_SKIPPED;
        pm_append(record->summary, sizeof record->summary, "%s", report->vendor.why);
        return PORTMATH_OK;
    }
    const pm_timing_job job = {&report->vendor, "", pm_report_problems_reached(report), deadline};
    return pm_report_time(report, &job, &report->beside, record);
}

static portmath_status run_after(pm_report *report, double deadline, pm_step_record *record)
{
    PM_TRY(pm_report_need_generic(report));
    const pm_timing_job job = {&report->generic, "after tuning", pm_report_problems_reached(report), deadline};
    return pm_report_time(report, &job, &report->after, record);
}

static void note_change(void *report) { ((pm_report *)report)->changes++; }

static portmath_status summarise_tuning(const pm_report *report, pm_step_record *record)
{
    int reached = 0, faster = 0, tried = 0, busy = 0;
    for (const pm_tune_result *result = report->tuned; result < report->tuned + report->task_count; result++) {
        reached += result->state != PM_NOT_REACHED;
        faster += result->after < result->before;
        tried += result->tried;
        busy += result->busy;
    }
    if (reached == 0)
        return pm_fail(PORTMATH_DEVICE_ERROR, "no problem was timed before the step's time ended");
    pm_append(record->summary, sizeof record->summary, "%d of %d problems got faster, from %d candidates", faster,
              report->task_count, tried);
    if (reached < report->task_count)
        pm_append(record->summary, sizeof record->summary, "; %d not reached", report->task_count - reached);
    if (busy > 0)
        pm_append(record->summary, sizeof record->summary, "; other programs disturbed the timings");
    if (reached < report->task_count || tried == 0)
        record->outcome = PM_STEP_CUT_SHORT;
    return PORTMATH_OK;
}

static portmath_status run_tuner(pm_report *report, double deadline, pm_step_record *record)
{
    pm_selection selection;
    PM_TRY(pm_report_need_generic(report));
    PM_TRY(pm_select_device(report->generic.device.selector, &selection));
    pm_workload tasks = {0};
    portmath_status status = pm_report_tasks(report, deadline - pm_now(), &tasks);
    if (status == PORTMATH_OK && tasks.count == 0)
        status = pm_fail(PORTMATH_DEVICE_ERROR, "every problem hung in the first bench, so there is none to tune");
    if (status == PORTMATH_OK) {
        report->task_count = (int)tasks.count;
        const pm_tune_options options = {.budget = deadline - pm_now(),
                                         .time_limit = report->time_limit,
                                         .family = report->family,
                                         .evenly = true,
                                         .results = report->tuned,
                                         .on_change = note_change,
                                         .user = report};
        status = pm_tune(selection.device, &tasks, &options);
    }
    free(tasks.items);
    PM_TRY(status);
    return summarise_tuning(report, record);
}

const pm_step pm_steps[PM_STEP_COUNT] = {
    [PM_STEP_DOCTOR] = {"doctor", "Doctor", run_doctor},
    [PM_STEP_SELFTEST] = {"selftest", "Self-test", run_selftest},
    [PM_STEP_BEFORE] = {"before", "Bench before tuning", run_before},
    [PM_STEP_VENDOR] = {"vendor", "The vendor's library", run_vendor},
    [PM_STEP_TUNE] = {"tune", "Tuning", run_tuner},
    [PM_STEP_AFTER] = {"after", "Bench after tuning", run_after},
};

/* A step gets a share of the budget. Compiling does not shrink with the budget, so the share may be up to doubled to
 * reach `wanted` seconds. Unused time goes to tuning. */
static double most_seconds(const pm_report *report, pm_step_id id)
{
    static const struct {
        double share, wanted;
    } limits[PM_STEP_TUNE] = {[PM_STEP_DOCTOR] = {0.1, 15},
                              [PM_STEP_SELFTEST] = {0.25, 0},
                              [PM_STEP_BEFORE] = {0.15, 25},
                              [PM_STEP_VENDOR] = {0.15, 15}};
    const double share = limits[id].share * report->budget;
    return fmax(share, fmin(2 * share, limits[id].wanted));
}

/* The second bench repeats the first but compiles less, since most drivers have cached the kernels by then. */
static double seconds_for_after(const pm_report *report)
{
    if (pm_step_failed(&report->steps[PM_STEP_BEFORE]))
        return 0.1 * report->budget;
    double compiling = 0;
    for (int i = 0; i < report->before.count; i++)
        compiling += fmax(0, report->before.results[i].first_call_seconds - report->before.results[i].seconds);
    return report->steps[PM_STEP_BEFORE].seconds - compiling + fmin(compiling, 0.02 * report->budget);
}

/* The last step may overrun the budget a little, since the time kept for it was an estimate. */
double pm_step_seconds(const pm_report *report, pm_step_id id)
{
    const double left = report->start + report->budget - pm_now();
    return fmax(0, id == PM_STEP_AFTER  ? left + 0.06 * report->budget
                   : id == PM_STEP_TUNE ? left - seconds_for_after(report)
                                        : fmin(left, most_seconds(report, id)));
}
