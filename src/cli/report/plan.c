#include "cli/report/plan.h"

#include "base/text.h"
#include "bench/trials/trial.h"
#include "tuning/tasks.h"

#include <stdlib.h>

/* A short budget takes only the first rows, so the rows cycle through GEMM, LU and FFT. The large sizes, for a discrete
 * GPU, fill the device and exceed its cache, yet the host can fill and check each in a few seconds. */
static const struct {
    const char *modest, *large;
} problems[] = {
    {"gemm type=f32 m=1024 n=1024 k=1024", "gemm type=f32 m=4096 n=4096 k=4096"},
    {"getrf type=cf64 n=140 batch=64", "getrf type=cf64 n=140 batch=384"},
    {"fft type=f32 n=1024 batch=1024", "fft type=f32 n=1024 batch=8192"},
    {"gemm type=f64 m=1024 n=1024 k=1024", "gemm type=f64 m=4096 n=4096 k=4096"},
    {"getrf type=f32 n=1024", "getrf type=f32 n=4096"},
    {"fft type=f32 kind=r2c n=96x96x96", "fft type=f32 kind=r2c n=96x96x96 batch=8"},
    {"gemm type=f16 m=1024 n=1024 k=1024", "gemm type=f16 m=4096 n=4096 k=4096"},
    {"getrf type=f32 n=16 batch=4096", "getrf type=f32 n=16 batch=65536"},
    {"fft type=f64 n=1024 batch=512", "fft type=f64 n=1024 batch=4096"},
    {"gemm type=f32 m=16 n=16 k=16 batch=4096", "gemm type=f32 m=16 n=16 k=16 batch=65536"},
    {"getrs type=cf64 n=140 batch=64", "getrs type=cf64 n=140 batch=384"},
    {"fft type=f32 n=1048576", "fft type=f32 n=1048576 batch=8"},
    {"gemm type=cf64 m=512 n=512 k=512", "gemm type=cf64 m=2048 n=2048 k=2048"},
    {"getrf type=f64 n=1024", "getrf type=f64 n=4096"},
    {"fft type=f32 n=64 batch=16384", "fft type=f32 n=64 batch=131072"},
    {"trsm type=f32 m=512 n=512", "trsm type=f32 m=2048 n=2048"},
};

/* These replace the first three rows on a device too small for them. */
static const char *const tiny[] = {"gemm type=f32 m=256 n=256 k=256", "getrf type=f32 n=140 batch=8",
                                   "fft type=f32 n=1024 batch=64"};

static bool is_large(const pm_device *device) { return device->kind == PORTMATH_DEVICE_DISCRETE_GPU; }

/* The least tuning time from which a problem gains. A GPU needs less, since its candidates compile on idle cores. */
static double seconds_to_tune_one(const pm_device *device) { return is_large(device) ? 10 : 20; }

static bool add_if_it_fits(pm_report *report, const pm_device *device, const char *line)
{
    pm_problem *const problem = &report->problems[report->problem_count];
    const bool fits = pm_problem_parse(line, problem) == PORTMATH_OK && pm_task_fits(device, problem) == PORTMATH_OK;
    report->problem_count += fits;
    return fits;
}

/* About half of the budget goes to tuning. */
static void choose_problems(pm_report *report, const pm_device *device)
{
    const int wanted = (int)fmax(PM_COUNT(tiny), report->budget / 2 / seconds_to_tune_one(device));
    report->problem_count = 0;
    for (int i = 0; i < PM_COUNT(problems) && report->problem_count < wanted; i++)
        if (!(is_large(device) && add_if_it_fits(report, device, problems[i].large)) &&
            !add_if_it_fits(report, device, problems[i].modest) && i < PM_COUNT(tiny))
            add_if_it_fits(report, device, tiny[i]);
}

static void find(portmath_status (*counterpart)(const pm_device *, const pm_device **), const pm_device *selected,
                 pm_found_device *found)
{
    const pm_device *device = NULL;
    if (counterpart(selected, &device) == PORTMATH_OK)
        found->device = *device;
    else
        snprintf(found->why, sizeof found->why, "%s", pm_error_message());
}

portmath_status pm_report_find_hardware(pm_report *report)
{
    if (report->has_hardware)
        return PORTMATH_OK;
    pm_selection selection;
    PM_TRY(pm_select_device(report->selector, &selection));
    find(pm_generic_device, selection.device, &report->generic);
    find(pm_vendor_device, selection.device, &report->vendor);
    const pm_device *const device = report->generic.device.backend ? &report->generic.device : selection.device;
    if (!report->problems_were_given)
        choose_problems(report, device);
    for (const pm_problem *problem = report->problems; problem < report->problems + report->problem_count; problem++)
        if (pm_task_fits(device, problem) != PORTMATH_OK)
            return pm_invalid("cannot run '%s': %s", pm_problem_format(problem).text, pm_error_message());
    report->has_hardware = true;
    return PORTMATH_OK;
}

portmath_status pm_report_need_generic(pm_report *report)
{
    PM_TRY(pm_report_find_hardware(report));
    return report->generic.device.backend ? PORTMATH_OK : pm_fail(PORTMATH_NO_DEVICE, "%s", report->generic.why);
}

int pm_report_problems_reached(const pm_report *report)
{
    const bool was_short = report->steps[PM_STEP_BEFORE].outcome == PM_STEP_CUT_SHORT;
    return was_short ? (int)pm_clamp(PM_COUNT(tiny), report->before.count, report->problem_count)
                     : report->problem_count;
}

portmath_status pm_report_tasks(const pm_report *report, double seconds, pm_workload *tasks)
{
    const pm_device *const device = &report->generic.device;
    pm_workload timed = {0}, standard = {0};
    portmath_status status = PORTMATH_OK;
    bool any_hung = false;
    for (int i = 0; i < pm_report_problems_reached(report) && status == PORTMATH_OK; i++) {
        any_hung |= report->generic.hung[i];
        if (!report->generic.hung[i])
            status = pm_workload_add_problem(&timed, &report->problems[i]);
    }
    if (status == PORTMATH_OK)
        status = pm_tasks_of(device, &timed, tasks);
    if (status == PORTMATH_OK && !report->problems_were_given && !any_hung) /* similar problems would hang too */
        status = pm_standard_tasks(device, &standard);
    const size_t room = (size_t)fmin(PM_MOST_REPORT_TASKS, fmax(0, seconds) / seconds_to_tune_one(device));
    for (size_t i = 0; i < standard.count && tasks->count < room && status == PORTMATH_OK; i++)
        status = pm_workload_add_problem(tasks, &standard.items[i]);
    free(timed.items);
    free(standard.items);
    return status;
}
