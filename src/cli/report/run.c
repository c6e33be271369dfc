#include "cli/report/run.h"

#include "base/environment.h"
#include "base/log.h"
#include "base/process.h"
#include "base/terminal.h"
#include "base/text.h"
#include "bench/timing.h"
#include "cli/report/files.h"
#include "cli/report/plan.h"
#include "cli/report/steps.h"

#include <errno.h>
#include <string.h>

static const double tick_seconds = 0.02;

/* How long a step may overrun, as a share of the budget, before it is killed. */
static const double grace_share = 0.02, least_grace = 0.3, most_grace = 5;

/* A failure only warns: a full disk may be temporary, and the final write reports it if not. */
static void save_if_changed(const pm_report *report)
{
    static unsigned saved;
    const unsigned changes = report->changes;
    if (changes != saved && pm_report_write_files(report) != PORTMATH_OK)
        pm_log(PORTMATH_LOG_WARN, "%s", pm_error_message());
    saved = changes;
}

/* Returns whether the process ended by the deadline. */
static bool await_end(const pm_report *report, pm_child *child, double deadline, bool heeds_interrupts)
{
    while (!pm_child_has_ended(child, false)) {
        if (pm_now() > deadline || (heeds_interrupts && pm_interrupted()))
            return false;
        save_if_changed(report);
        pm_sleep(tick_seconds);
    }
    return true;
}

/* A process stuck in a driver may survive being killed, so every wait has a deadline. */
static bool supervise(const pm_report *report, pm_child *child, double deadline)
{
    const double grace = fmin(most_grace, fmax(least_grace, grace_share * report->budget));
    if (await_end(report, child, deadline + grace, true))
        return true;
    pm_child_kill(child);
    await_end(report, child, pm_now() + least_grace, false);
    return false;
}

static void find_hardware_in_child(void *shared)
{
    pm_report *const report = shared;
    report->look_status = pm_report_find_hardware(report);
    snprintf(report->look_message, sizeof report->look_message, "%s", pm_error_message());
}

portmath_status pm_report_look(pm_report *report)
{
    static const double share = 0.08;
    pm_child child;
    if (!pm_child_call(&child, find_hardware_in_child, report))
        return pm_fail(PORTMATH_DEVICE_ERROR, "cannot start a process: %s", strerror(errno));
    supervise(report, &child, pm_now() + share * report->budget);
    return report->look_status == PORTMATH_OK ? PORTMATH_OK : pm_fail(report->look_status, "%s", report->look_message);
}

static portmath_status redirect_output(const pm_report *report, pm_step_id id)
{
    char path[PM_PATH_SIZE];
    PM_TRY(pm_path(path, "%s/" PM_STEPS_FOLDER "/%s" PM_STEP_SUFFIX, report->folder, pm_steps[id].name));
    return pm_output_redirect(path);
}

static void run_step_in_child(void *shared)
{
    static char kernels[PM_PATH_SIZE];
    pm_report *const report = shared;
    const pm_step_id id = report->step;
    pm_step_record record = {.outcome = PM_STEP_PASSED};
    portmath_status status = pm_path(kernels, "%s/" PM_FAILED_KERNELS, report->folder);
    pm_save_failed_kernels_in(kernels);
    if (status == PORTMATH_OK)
        status = redirect_output(report, id);
    if (status == PORTMATH_OK)
        status = pm_steps[id].run(report, report->step_deadline, &record);
    if (status != PORTMATH_OK) {
        record.outcome = PM_STEP_FAILED;
        snprintf(record.summary, sizeof record.summary, "%s", pm_error_message());
    }
    pm_make_printable(record.summary);
    report->steps[id] = record;
}

/* Fills in the record of a step that was interrupted, or whose process left no result. */
static void explain_end(pm_step_record *record, bool in_time, const pm_child *child)
{
    const bool interrupted = pm_interrupted();
    record->outcome = interrupted ? PM_STEP_INTERRUPTED : in_time ? PM_STEP_CRASHED : PM_STEP_HUNG;
    char *const text = record->summary;
    if (interrupted)
        snprintf(text, sizeof record->summary, "stopped after %.0f s", record->seconds);
    else if (in_time)
        snprintf(text, sizeof record->summary, "its process crashed (%s)", pm_child_fate(child));
    else
        snprintf(text, sizeof record->summary, "its process had not ended after %.0f s, and was killed",
                 record->seconds);
}

static void run_step(pm_report *report, pm_step_id id)
{
    pm_step_record *const record = &report->steps[id];
    const double start = pm_now(), seconds = pm_step_seconds(report, id);
    fprintf(stderr, "[%d/%d] %s, for up to %.0f s\n", id + 1, PM_STEP_COUNT, pm_steps[id].title, seconds);
    record->outcome = PM_STEP_RUNNING;
    report->changes++;
    save_if_changed(report);
    report->step = id;
    report->step_deadline = start + seconds;
    pm_child child;
    if (!pm_child_call(&child, run_step_in_child, report)) {
        record->outcome = PM_STEP_FAILED;
        snprintf(record->summary, sizeof record->summary, "cannot start a process: %s", strerror(errno));
    }
    const bool in_time = supervise(report, &child, start + seconds);
    record->seconds = pm_now() - start;
    if (record->outcome == PM_STEP_RUNNING || pm_interrupted())
        explain_end(record, in_time, &child);
    fprintf(stderr, "      %s: %s\n", pm_step_outcome_names[record->outcome], record->summary);
}

/* The last bench needs the tuning stored, so an unusable cache folder is replaced. The doctor has reported it. */
static void ensure_writable_cache(const pm_report *report)
{
    char path[PM_PATH_SIZE];
    if ((pm_cache_path(path, "") == PORTMATH_OK && pm_make_writable_folder(path) == PORTMATH_OK) ||
        pm_path(path, "%s/" PM_STEPS_FOLDER "/cache", report->folder) != PORTMATH_OK)
        return;
    fprintf(stderr, "      There is no cache folder to write to, so this run keeps its tuning in %s\n", path);
    pm_variable_set("PORTMATH_CACHE_DIR", path);
}

portmath_status pm_report_run(pm_report *report)
{
    pm_interrupts_catch(false);
    for (pm_step_id id = 0; id < PM_STEP_COUNT && !pm_interrupted(); id++) {
        run_step(report, id);
        if (id == PM_STEP_DOCTOR)
            ensure_writable_cache(report);
    }
    report->finished = true;
    return pm_report_write_files(report);
}
