#include "tuning/summary.h"

#include "model/problem_class.h"
#include "tuning/saving.h"

#include <inttypes.h>
#include <string.h>

/* Uses enough decimals for two significant digits, so that a tiny problem's speed does not print as 0.0. */
static int decimals(double speed)
{
    int count = 1;
    for (; speed < 1 && count < 7; count++)
        speed *= 10;
    return count;
}

static void print_task(const pm_session *session, const pm_task *task, int width)
{
    const pm_tune_result *const r = &task->result;
    const double gigaflop = pm_problem_flops(&r->problem) / 1e9;
    const double before = gigaflop / r->before, after = gigaflop / r->after;
    char versus[32] = "-";
    if (r->busy && !session->options.even_if_busy)
        snprintf(versus, sizeof versus, "busy");
    else if (r->percent > 0)
        snprintf(versus, sizeof versus, "%" PRId64 "%%", r->percent);
    printf("%-*s %-7s", width, pm_problem_format(&r->problem).text, pm_class_name(pm_problem_class(&r->problem)));
    if (r->state == PM_BROKEN)
        puts(" FAILED before any tuning");
    else
        printf(" %9.*f %9.*f %6.2fx %9s %5d %7d  %s\n", decimals(before), before, decimals(after), after,
               r->before / r->after, versus, r->tried, r->rejected, r->incumbent.variant->name);
}

static void print_table(const pm_session *session)
{
    const pm_task *const tasks = session->schedule.tasks, *const end = tasks + session->schedule.count;
    static const char heading[] = "problem (speeds in GFLOP/s)";
    int width = (int)strlen(heading);
    for (const pm_task *task = tasks; task < end; task++)
        width = (int)pm_max(width, (int64_t)strlen(pm_problem_format(&task->result.problem).text));
    printf("%-*s %-7s %9s %9s %7s %9s %5s %7s  %s\n", width, heading, "class", "before", "after", "gain", "of vendor",
           "tried", "skipped", "variant");
    for (const pm_task *task = tasks; task < end; task++)
        if (task->result.state != PM_NOT_REACHED)
            print_task(session, task, width);
}

static void print_effort(const pm_session *session)
{
    const pm_schedule *const s = &session->schedule;
    printf("Seconds of work: %.0f on first timings, %.0f searching, %.0f checking winners", s->done[PM_TO_TIME].seconds,
           s->done[PM_TO_SEARCH].seconds, s->done[PM_TO_SAVE].seconds + s->done[PM_TO_FOLLOW_UP].seconds);
    if (s->workers > 1)
        printf(", by %d workers that had the device for %.0f", s->workers, session->device_seconds);
    puts(".");
}

static void print_vendor(const pm_session *session, int disturbed)
{
    const pm_device *const vendor = session->vendor;
    if (vendor && vendor->kind == PORTMATH_DEVICE_CPU)
        printf("The vendor is %s (%s); 'auto' follows this comparison.\n", vendor->selector, vendor->platform);
    else if (vendor)
        printf("The vendor is %s (%s); 'auto' uses it unless the kernels win overall, and lose at none of GEMM, LU "
               "and FFT.\n",
               vendor->selector, vendor->platform);
    if (disturbed > 0 && !session->options.even_if_busy)
        printf("The machine was busy, so %d of the comparisons were not stored; run it again when it is idle.\n",
               disturbed);
    else if (session->was_busy)
        puts("The machine was busy at times, so some speeds may be too low.");
}

portmath_status pm_session_summarise(const pm_session *session, bool interrupted)
{
    const pm_schedule *const s = &session->schedule;
    int states[PM_BROKEN + 1] = {0}, improved = 0, disturbed = 0, unsaved = 0;
    for (const pm_task *task = s->tasks; task < s->tasks + s->count; task++) {
        states[task->result.state]++;
        improved += task->result.after < task->result.before;
        disturbed += task->result.busy;
        unsaved += pm_task_is_unsaved(task);
    }
    char path[PM_PATH_SIZE];
    PM_TRY(pm_tuning_path(PM_SOURCE_USER, session->device, path));
    print_table(session);
    printf("\n%s after %.0f s. ", interrupted ? "Interrupted" : "Finished",
           session->options.budget - pm_session_seconds_left(session));
    if (improved > 0)
        printf("%d of %zu problems got faster; the tuning is in %s\n", improved, s->count, path);
    else
        puts(unsaved > 0 ? "No new parameters were saved." : "Nothing beat the parameters in use.");
    print_effort(session);
    print_vendor(session, disturbed);
    if (states[PM_NOT_REACHED] > 0)
        printf("%d of the problems were not reached, so none was searched: use a larger budget or fewer problems. ",
               states[PM_NOT_REACHED]);
    if (unsaved > 0)
        printf("%d of the problems have faster parameters that there was no time to check. ", unsaved);
    puts(states[PM_NOT_REACHED] + states[PM_SEARCHING] + unsaved > 0 ? "Another run resumes from here."
                                                                     : "The search is complete.");
    if (states[PM_BROKEN] > 0)
        return pm_fail(PORTMATH_DEVICE_ERROR,
                       "%d of the problems failed with the parameters in use; 'portmath selftest' makes a report",
                       states[PM_BROKEN]);
    return PORTMATH_OK;
}
