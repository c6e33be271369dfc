/* portmath report */
#include "bench/report/report.h"

#include "base/environment.h"
#include "base/process.h"
#include "bench/timing.h"
#include "cli/command.h"
#include "cli/report/files.h"
#include "cli/report/run.h"
#include "cli/report/steps.h"

#include <stdlib.h>

#define DEFAULT_FOLDER "portmath-report"

static portmath_status take_problems(const pm_arguments *arguments, pm_report *report)
{
    pm_workload given = {0};
    portmath_status status = pm_argument_problems(arguments, &given);
    if (status == PORTMATH_OK && given.count > PM_MOST_REPORT_PROBLEMS)
        status = pm_invalid("there are %zu problems, and a report takes up to %d; 'tune' and 'bench' take more",
                            given.count, PM_MOST_REPORT_PROBLEMS);
    for (size_t i = 0; i < given.count && status == PORTMATH_OK; i++)
        report->problems[report->problem_count++] = given.items[i];
    report->problems_were_given = given.count > 0;
    free(given.items);
    return status;
}

/* An earlier report is never overwritten. */
static portmath_status choose_folder(const char *named, char *folder)
{
    if (named && !*named)
        return pm_invalid("--out is empty; it must name a folder");
    PM_TRY(pm_path(folder, "%s", named ? named : DEFAULT_FOLDER));
    for (int number = 2; !named && pm_folder_holds_report(folder); number++)
        PM_TRY(pm_path(folder, DEFAULT_FOLDER "-%d", number));
    if (pm_folder_holds_report(folder))
        return pm_invalid("%s holds a report already; name another folder, or remove that one", folder);
    return PORTMATH_OK;
}

static portmath_status prepare(const pm_arguments *arguments, pm_report *report)
{
    const char *const named = pm_argument(arguments, PM_OPTION_DEVICE), *const variable =
                                                                            pm_variable("PORTMATH_DEVICE");
    report->start = pm_now();
    snprintf(report->selector, sizeof report->selector, "%s", named ? named : variable ? variable : "auto");
    report->budget = 480;
    PM_TRY(pm_argument_number(arguments, PM_OPTION_BUDGET, "--budget", 1, 604800, &report->budget));
    report->time_limit = fmax(20, fmin(120, report->budget / 10));
    PM_TRY(pm_argument_number(arguments, PM_OPTION_LIMIT, "--limit", 1, 86400, &report->time_limit));
    PM_TRY(pm_family_from_environment(&report->family));
    PM_TRY(take_problems(arguments, report));
    PM_TRY(choose_folder(pm_argument(arguments, PM_OPTION_OUT), report->folder));
    /* A machine with no device still gets a report, with the doctor's findings. A bad selector is an error. */
    const portmath_status found = pm_report_look(report);
    if (found == PORTMATH_INVALID_ARGUMENT || (found != PORTMATH_OK && named))
        return found;
    char steps[PM_PATH_SIZE];
    PM_TRY(pm_path(steps, "%s/" PM_STEPS_FOLDER, report->folder));
    PM_TRY(pm_make_writable_folder(report->folder));
    return pm_make_folders(steps);
}

static portmath_status print_summary(const pm_report_view *view)
{
    const pm_report *const report = view->report;
    if (view->results.columns.count > 0) {
        PM_TRY(pm_write_table(stdout, &view->results));
        putchar('\n');
    }
    for (pm_step_id id = 0; id < PM_STEP_COUNT; id++)
        printf("%-21s %-11s %4.0f s  %s\n", pm_steps[id].title, pm_step_outcome_names[report->steps[id].outcome],
               report->steps[id].seconds, report->steps[id].summary);
    printf("\nThe report took %.0f s. To share it, or to report a bug, attach the whole folder.\n", view->seconds);
    printf("  page:    %s/" PM_REPORT_PAGE "\n  figures: %s/" PM_REPORT_JSON "\n", report->folder, report->folder);
    if (*view->profile)
        printf("  tuning:  %s/%s\n", report->folder, view->profile);
    if (view->failed_kernels.count > 0)
        printf("  kernels that failed: %zu, in %s/" PM_FAILED_KERNELS "\n", view->failed_kernels.count, report->folder);
    return PORTMATH_OK;
}

static portmath_status make_report(const pm_arguments *arguments, pm_report *report)
{
    PM_TRY(prepare(arguments, report));
    fprintf(stderr, "a report on %s, in %s, within %.0f s; leave the machine idle\n",
            report->has_hardware ? pm_report_device(report)->name : "this machine", report->folder, report->budget);
    const portmath_status written = pm_report_run(report);
    pm_report_view view;
    portmath_status status = pm_report_view_make(report, &view);
    if (status == PORTMATH_OK)
        status = print_summary(&view);
    pm_report_view_free(&view);
    PM_TRY(pm_as_failure(written == PORTMATH_OK ? status : written));
    for (pm_step_id id = 0; id < PM_STEP_COUNT; id++)
        if (pm_step_failed(&report->steps[id]) || report->steps[id].outcome == PM_STEP_NOT_RUN)
            return pm_fail(PORTMATH_DEVICE_ERROR, "not every step passed; the report holds all that was found");
    return PORTMATH_OK;
}

static portmath_status run(const pm_arguments *arguments)
{
    pm_report *const report = pm_shared_create(sizeof *report);
    if (!report)
        return pm_no_memory();
    const portmath_status status = make_report(arguments, report);
    pm_shared_destroy(report, sizeof *report);
    return status;
}

const pm_command pm_report_command = {
    .name = "report",
    .operands = "[PROBLEM]...",
    .summary = "Check, time and tune a new device, and write one page about it",
    .details =
        "It runs the doctor, the self-test, a benchmark against the vendor's library, the tuner, and a second\n"
        "benchmark. A crash or a hang ends only its own step, and finished results are on disk. The tuning is also\n"
        "saved for every program. If no problem is given, it chooses some that suit the device and the budget.\n",
    .examples = "  portmath report\n  portmath report --device opencl:1 --budget 120 --out my-gpu\n",
    .options = {PM_DEVICE_OPTION,
                {PM_OPTION_BUDGET, "--budget", "SECONDS", "the time to spend in all; the default is 480", false},
                {PM_OPTION_OUT, "--out", "FOLDER", "where to write; the default is " DEFAULT_FOLDER, false},
                PM_WORKLOAD_OPTION,
                {PM_OPTION_LIMIT, "--limit", "SECONDS", "the time limit for one call; 20 to 120 by default", false}},
    .most_operands = PM_ANY_NUMBER,
    .run = run,
};
