/* Two steps of the tuner: timing a problem for the first time, and trying one candidate. */
#include "api/tools.h"
#include "model/problem_class.h"
#include "tuning/contest.h"
#include "tuning/steps.h"

#include <math.h>
#include <stdlib.h>

portmath_status pm_task_time(pm_worker *worker, pm_task *task)
{
    pm_session *const session = worker->session;
    pm_tune_result *const r = &task->result;
    pm_reply reply = pm_task_check(worker, task, NULL);
    if (reply.answer == PM_ANSWERED)
        reply = pm_task_time_library(worker, task);
    if (reply.answer == PM_ABANDONED)
        return PORTMATH_OK;
    if (reply.answer != PM_ANSWERED) {
        r->state = PM_BROKEN;
        snprintf(r->failure, sizeof r->failure, "%.*s", (int)sizeof r->failure - 1, reply.text);
        pm_progress_say(&session->progress, "cannot tune '%s': %s", pm_problem_format(&r->problem).text, reply.text);
        pm_worker_stop(worker);
        return PORTMATH_OK;
    }
    char *cursor = reply.text;
    if (strtol(cursor, &cursor, 10) != 0)
        pm_session_note_busy(session);
    r->before = r->after = strtod(cursor, &cursor);
    PM_TRY(pm_choice_parse(cursor, pm_variants(r->problem.operation), &r->first));
    task->leader = r->incumbent = r->first;
    r->state = PM_SEARCHING;
    /* The search's times are all scaled from the incumbent's, which keeps them comparable from run to run. */
    const pm_point *const known = pm_search_find(&task->search, &r->first);
    if (!known || !isfinite(known->seconds))
        PM_TRY(pm_task_note(session, task, &r->first, r->before));
    PM_TRY(pm_task_compare(worker, task));
    r->percent_before = r->percent;
    return PORTMATH_OK;
}

/* The best choice for a problem of the same operation and class, in any type, is a good guess. */
static bool borrow_leader(const pm_schedule *schedule, const pm_task *task, pm_choice *candidate)
{
    /* At most this many of every 10 points are borrowed, so that borrowing does not crowd out the search. */
    enum { MOST_BORROWED = 2 };
    const pm_problem *const own = &task->result.problem;
    if (task->search.points.count % 10 < 10 - MOST_BORROWED)
        return false;
    for (const pm_task *other = schedule->tasks; other < schedule->tasks + schedule->count; other++)
        if (other->leader.variant && !pm_choice_equal(&other->leader, &other->result.first) &&
            other->result.problem.operation == own->operation &&
            pm_problem_class(&other->result.problem) == pm_problem_class(own) &&
            pm_search_is_fresh(&task->search, &other->leader)) {
            *candidate = other->leader;
            return true;
        }
    return false;
}

/* A point with a better time than the leader's goes first. The two have not been compared: the point is from an earlier
 * run, or beat an earlier leader. */
static bool next_candidate(const pm_schedule *schedule, pm_task *task, pm_choice *candidate)
{
    const pm_point *const best = pm_search_best(&task->search);
    if (best->seconds < 0.999 * pm_search_find(&task->search, &task->leader)->seconds &&
        (task->search.family == PM_FAMILY_ANY || best->choice.variant->family == task->search.family)) {
        *candidate = best->choice;
        return true;
    }
    return borrow_leader(schedule, task, candidate) || pm_search_next(&task->search, candidate);
}

portmath_status pm_task_search(pm_worker *worker, pm_task *task)
{
    const pm_problem *const problem = &task->result.problem;
    const pm_choice holder = task->leader;
    const double standard = pm_search_find(&task->search, &holder)->seconds;
    pm_choice candidate;
    if (!next_candidate(&worker->session->schedule, task, &candidate)) {
        task->result.state = PM_EXHAUSTED;
        return PORTMATH_OK;
    }
    PM_TRY(pm_search_note(&task->search, &candidate, INFINITY)); /* so that no other worker takes it */
    pm_duel duel = pm_task_duel(worker, task, problem, &holder, &candidate, PM_QUICK_ROUNDS);
    if (pm_duel_is_promising(&duel))
        duel = pm_task_duel(worker, task, problem, &holder, &candidate, PM_FINAL_ROUNDS);
    /* Checking can take far longer than timing, so only a winner's answer is checked. */
    const bool won = pm_duel_is_won(&duel);
    const pm_reply reply = won ? pm_task_check(worker, task, &candidate) : duel.reply;
    /* A candidate cut off by the end of the run is left out of the journal, so the next run tries it again. */
    if (reply.answer == PM_ABANDONED)
        return PORTMATH_OK;
    task->result.tried++;
    if (reply.answer != PM_ANSWERED)
        return pm_task_reject(worker, task, &candidate, &reply);
    if (won && pm_choice_equal(&task->leader, &holder)) {
        task->leader = candidate;
        task->leader_ratio = pm_choice_equal(&holder, &task->result.first) ? duel.ratio : 0;
    }
    return pm_task_note(worker->session, task, &candidate, standard * (won ? duel.ratio : fmax(duel.ratio, 1 + 1e-4)));
}
