/* A request is "limits", "transfer" or a problem. The worker is the same executable, so it replies with raw structs. */
#include "cli/report/timing.h"

#include "base/text.h"
#include "bench/measure.h"
#include "bench/report/report.h"
#include "bench/timing.h"

#include <string.h>

static portmath_status handle(portmath_context *context, char *request, char *reply, void *entrant)
{
    *reply = '\0';
    if (strcmp(pm_trim(request), "limits") == 0) {
        const pm_limits limits = pm_limits_measure(context);
        pm_subprocess_attach(&limits, sizeof limits);
        return PORTMATH_OK;
    }
    if (strcmp(request, "transfer") == 0) {
        const pm_transfer transfer = pm_transfer_measure(context);
        pm_subprocess_attach(&transfer, sizeof transfer);
        return PORTMATH_OK;
    }
    pm_problem problem;
    pm_result result;
    PM_TRY(pm_problem_parse(request, &problem));
    pm_measure_problem(entrant, 1, &problem, false, &result);
    pm_subprocess_attach(&result, sizeof result);
    return result.outcome == PM_FAILED ? pm_fail(PORTMATH_DEVICE_ERROR, "%s", result.note) : PORTMATH_OK;
}

portmath_status pm_bench_serve(const char *selector)
{
    pm_entrant entrant = {selector, NULL};
    const portmath_status status = pm_subprocess_serve(selector, handle, &entrant);
    portmath_context_destroy(entrant.context);
    return status;
}

typedef struct {
    pm_report *report;
    double deadline;
    pm_subprocess worker;
    char first_failure[PM_MESSAGE_SIZE];
    int failures;
    int order[PM_MOST_REPORT_PROBLEMS];
} bench;

static bool has_time(void *user) { return pm_now() < ((const bench *)user)->deadline; }

static void note_failure(bench *b, const char *subject, const char *account)
{
    printf("FAIL %s: %s\n", subject, account);
    if (b->failures++ == 0)
        pm_append(b->first_failure, sizeof b->first_failure, "'%s': %.*s", subject, (int)strcspn(account, "\n"),
                  account);
}

/* Leaves `answer` alone unless the worker sent one. */
static pm_reply ask(bench *b, const char *request, void *answer, size_t size)
{
    const double start = pm_now();
    const pm_reply reply = pm_subprocess_ask(&b->worker, b->report->time_limit, "%s", request);
    if (b->worker.attachment_size == size)
        memcpy(answer, b->worker.attachment, size);
    if (reply.answer == PM_ABANDONED)
        printf("late %s: no answer in the %.0f s that were left\n", request, pm_now() - start);
    else if (reply.answer != PM_ANSWERED)
        note_failure(b, request, reply.text);
    if (reply.answer != PM_ANSWERED) /* the worker's context may be unusable */
        pm_subprocess_stop(&b->worker);
    return reply;
}

static pm_answer time_problem(bench *b, const pm_problem *problem, pm_result *result)
{
    const pm_problem_text line = pm_problem_format(problem);
    *result = (pm_result){.problem = *problem, .outcome = PM_FAILED};
    const pm_reply reply = ask(b, line.text, result, sizeof *result);
    if (!*result->note)
        pm_append(result->note, sizeof result->note, "%s", reply.text);
    if (result->outcome == PM_SKIPPED_HERE)
        printf("skip %s: %s\n", line.text, result->note);
    else if (result->outcome == PM_MEASURED && result->step_down == PM_STEP_DOWN_FAILURE)
        note_failure(b, line.text, result->step_down_reason);
    else if (result->outcome == PM_MEASURED)
        printf("ok   %s: %s, %s\n", line.text, pm_duration_label(result->seconds).text, result->note);
    return reply.answer;
}

static portmath_status summarise(const bench *b, const pm_timing_job *job, const pm_timing_record *timing,
                                 pm_step_record *record)
{
    int measured = 0, stepped_down = 0;
    for (int i = 0; i < timing->count; i++) {
        measured += timing->results[i].outcome == PM_MEASURED;
        stepped_down += timing->results[i].step_down != PM_STEP_DOWN_NONE;
    }
    char text[PM_MESSAGE_SIZE] = "";
    pm_append(text, sizeof text, "timed %d of %d problems on %s", measured, job->problem_count,
              job->found->device.selector);
    if (stepped_down > 0)
        pm_append(text, sizeof text, "; %d stepped down", stepped_down);
    if (timing->count < job->problem_count) {
        record->outcome = PM_STEP_CUT_SHORT;
        pm_append(text, sizeof text, "; the time ended at '%s'",
                  pm_problem_format(&b->report->problems[b->order[timing->count]]).text);
    }
    if (b->failures > 0)
        pm_append(text, sizeof text, "; %d failed, first %s", b->failures, b->first_failure);
    pm_append(record->summary, sizeof record->summary, "%s", text);
    return b->failures == 0 && measured > 0 ? PORTMATH_OK : pm_fail(PORTMATH_DEVICE_ERROR, "%s", text);
}

/* Problems that have hung before come last. */
static void order_problems(bench *b, const pm_timing_job *job)
{
    int count = 0;
    for (int hung = 0; hung < 2; hung++)
        for (int i = 0; i < job->problem_count; i++)
            if (job->found->hung[i] == hung)
                b->order[count++] = i;
}

static void measure_device(bench *b, pm_found_device *found)
{
    if (b->report->limits.f32_flops == 0)
        ask(b, "limits", &b->report->limits, sizeof b->report->limits);
    if (has_time(b) && found->transfer.to_device == 0)
        ask(b, "transfer", &found->transfer, sizeof found->transfer);
}

portmath_status pm_report_time(pm_report *report, const pm_timing_job *job, pm_timing_record *timing,
                               pm_step_record *record)
{
    enum { PROBLEMS_BEFORE_LIMITS = 3 }; /* one result for each operation matters more than the limits */
    bench b = {report, job->deadline,
               .worker = {PM_BENCH_ROLE, job->found->device.selector, .keep_waiting = has_time, .user = &b}};
    order_problems(&b, job);
    pm_column_describe(&job->found->device, pm_report_device(report), &timing->column);
    pm_append(timing->column.stage, sizeof timing->column.stage, "%s", job->stage);
    for (int i = 0; i < job->problem_count && has_time(&b); i++) {
        const pm_answer answer = time_problem(&b, &report->problems[b.order[i]], &timing->results[i]);
        job->found->hung[b.order[i]] |= answer == PM_HUNG;
        if (answer == PM_ABANDONED)
            break;
        timing->count++;
        report->changes++;
        if (timing->count == pm_min(PROBLEMS_BEFORE_LIMITS, job->problem_count))
            measure_device(&b, job->found);
    }
    pm_subprocess_stop(&b.worker);
    return summarise(&b, job, timing, record);
}
