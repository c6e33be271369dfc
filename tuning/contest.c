#include "tuning/contest.h"

#include "base/log.h"
#include "tuning/saving.h"

#include <math.h>
#include <stdlib.h>

static const double least_gain = 0.98, slowest_flops_per_unit = 1e8, slowest_host_bytes = 1e7;

/* The limit lets a candidate be several times slower than the incumbent without counting as hung. Before the first
 * timing it comes from the problem's size, and allows for compiling many kernels. */
static double time_limit(const pm_session *session, const pm_task *task, int calls)
{
    if (task->result.before > 0)
        return session->options.time_limit + 8 * calls * task->result.before;
    return 3 * session->options.time_limit +
           pm_problem_flops(&task->result.problem) / (slowest_flops_per_unit * (double)session->device->compute_units);
}

static double host_limit(const pm_session *session, const pm_task *task)
{
    return task->setup_seconds > 0
               ? session->options.time_limit + 4 * task->setup_seconds
               : 3 * session->options.time_limit + pm_problem_traffic(&task->result.problem) / slowest_host_bytes;
}

static pm_choice_text text_of(const pm_choice *choice)
{
    return choice ? pm_choice_format(choice) : (pm_choice_text){""};
}

pm_duel pm_task_duel(pm_worker *worker, const pm_task *task, const pm_problem *problem, const pm_choice *holder,
                     const pm_choice *candidate, int rounds)
{
    const pm_session *const session = worker->session;
    pm_duel duel = {.reply =
                        pm_worker_do(worker, host_limit(session, task), time_limit(session, task, 4 * rounds + 1),
                                     "duel %d %s " PM_ARROW " %s " PM_ARROW " %s", rounds,
                                     pm_problem_format(problem).text, text_of(holder).text, text_of(candidate).text)};
    char *rest = NULL;
    duel.ratio = strtod(duel.reply.text, &rest);
    duel.wins = strtol(rest, NULL, 10);
    return duel;
}

bool pm_duel_is_promising(const pm_duel *duel) { return duel->reply.answer == PM_ANSWERED && duel->ratio < least_gain; }
bool pm_duel_is_won(const pm_duel *duel) { return pm_duel_is_promising(duel) && duel->wins >= PM_WINS_NEEDED; }

pm_reply pm_task_check(pm_worker *worker, const pm_task *task, const pm_choice *choice)
{
    const pm_session *const session = worker->session;
    const pm_problem_text problem = pm_problem_format(&task->result.problem);
    const pm_reply reply = pm_worker_do(worker, host_limit(session, task), time_limit(session, task, 1),
                                        "run %s " PM_ARROW " %s", problem.text, text_of(choice).text);
    char request[PM_REPLY_SIZE];
    snprintf(request, sizeof request, "verify %s", problem.text);
    return reply.answer == PM_ANSWERED ? pm_worker_ask(worker, host_limit(session, task), request) : reply;
}

pm_reply pm_task_time_library(pm_worker *worker, const pm_task *task)
{
    return pm_worker_do(worker, host_limit(worker->session, task), 2 * time_limit(worker->session, task, 7), "time %s",
                        pm_problem_format(&task->result.problem).text);
}

void pm_session_note_busy(pm_session *session)
{
    if (!session->was_busy)
        pm_progress_say(&session->progress, "the machine is busy: other programs are disturbing the timings on %s",
                        session->device->selector);
    session->was_busy = true;
}

portmath_status pm_task_compare(pm_worker *worker, pm_task *task)
{
    pm_session *const session = worker->session;
    pm_tune_result *const r = &task->result;
    const pm_problem_text problem = pm_problem_format(&r->problem);
    if (!session->vendor)
        return PORTMATH_OK;
    /* A disturbed comparison is tried twice, unless the previous one was still disturbed after its last try. */
    for (int tries = session->gave_up_retrying || session->options.even_if_busy ? 1 : 2; tries > 0; tries--) {
        pm_reply reply = pm_worker_do(worker, 2 * host_limit(session, task), 2 * time_limit(session, task, 20),
                                      "versus %s", problem.text);
        if (reply.answer != PM_ANSWERED && reply.answer != PM_ABANDONED && reply.status != PORTMATH_UNSUPPORTED)
            pm_progress_say(&session->progress, "cannot compare '%s' with %s: %s", problem.text,
                            session->vendor->selector, reply.text);
        if (reply.answer != PM_ANSWERED)
            return PORTMATH_OK;
        char *cursor = reply.text;
        r->busy = strtol(cursor, &cursor, 10) != 0;
        r->percent = strtoll(cursor, &cursor, 10);
        r->vendor_seconds = strtod(cursor, NULL);
        tries = r->busy ? tries : 0;
    }
    session->gave_up_retrying = r->busy;
    if (r->busy)
        pm_session_note_busy(session);
    if (r->busy && !session->options.even_if_busy) {
        pm_log(PORTMATH_LOG_INFO, "the comparison of '%s' was disturbed, and is not stored", problem.text);
        return PORTMATH_OK;
    }
    const pm_tuning_entry entry = pm_tuning_comparison(&r->problem, session->vendor, r->percent);
    return pm_tuning_save(PM_SOURCE_USER, session->device, &entry, 1);
}

static portmath_status record(pm_session *session, pm_task *task, const pm_choice *choice, double seconds,
                              const char *text)
{
    /* The search may have been exhausted while this choice was being timed, and can now continue from it. */
    task->result.state = PM_SEARCHING;
    PM_TRY(pm_search_note(&task->search, choice, seconds));
    return pm_journal_append(&session->journal, &task->result.problem, choice, text);
}

portmath_status pm_task_note(pm_session *session, pm_task *task, const pm_choice *choice, double seconds)
{
    char text[32];
    snprintf(text, sizeof text, "%g", seconds);
    return record(session, task, choice, seconds, text);
}

static const char *name_of_failure(const pm_reply *reply)
{
    if (reply->answer == PM_REFUSED)
        return reply->status == PORTMATH_DEVICE_ERROR ? "failed" : "refused";
    return reply->answer == PM_HUNG ? "hung" : "crashed";
}

portmath_status pm_task_reject(pm_worker *worker, pm_task *task, const pm_choice *choice, const pm_reply *reply)
{
    char failure[PM_REPLY_SIZE + 16];
    snprintf(failure, sizeof failure, "%s: %s", name_of_failure(reply), reply->text);
    task->result.rejected++;
    PM_TRY(record(worker->session, task, choice, INFINITY, failure));
    if (reply->answer != PM_REFUSED || reply->status == PORTMATH_DEVICE_ERROR) {
        pm_progress_say(&worker->session->progress, "skipping %s on '%s', which %s", pm_choice_format(choice).text,
                        pm_problem_format(&task->result.problem).text, failure);
        pm_worker_stop(worker); /* a wrong kernel may have spoilt the worker's memory */
    }
    return PORTMATH_OK;
}
