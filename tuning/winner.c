/* Checks a task's fastest candidate, and saves it in the tuning file. */
#include "api/tools.h"
#include "tuning/contest.h"
#include "tuning/neighbours.h"
#include "tuning/saving.h"
#include "tuning/steps.h"

#include <stdlib.h>

/* Whether the run is forced to a family other than the one that programs get for this problem. Their usual kernels may
 * be far faster than this run's winner. */
static bool forces_other_family(const pm_session *session, const pm_tuning_store *stored, const pm_problem *problem)
{
    const pm_family family = session->options.family;
    pm_choice choice;
    if (family == PM_FAMILY_ANY)
        return false;
    return family != (pm_device_is_cpu(session->device) ? PM_FAMILY_CPU : PM_FAMILY_GPU) ||
           (pm_tuning_store_find(stored, session->device, problem, PM_FAMILY_ANY, &choice) != PM_SOURCE_DEFAULT &&
            choice.variant->family != family);
}

/* Other problems of the run within the winner's range get entries that keep their current parameters, since they are
 * tuned separately. */
static portmath_status store(pm_session *session, const pm_task *winner, pm_reach reach)
{
    const pm_schedule *const s = &session->schedule;
    pm_tuning_entry *const entries = calloc(s->count, sizeof *entries);
    if (!entries)
        return pm_no_memory();
    pm_tuning_store stored;
    pm_tuning_store_load(&stored, session->device, pm_variants);
    size_t count = 0;
    for (pm_task *task = s->tasks; task < s->tasks + s->count; task++) {
        const pm_tune_result *const r = &task->result;
        if (task == winner ||
            (!task->stored && r->incumbent.variant && pm_reach_serves(&reach, &winner->result.problem, &r->problem))) {
            entries[count] = (pm_tuning_entry){
                .problem = r->problem, .choice = r->incumbent, .reach = task == winner ? reach : PM_REACH_ITSELF};
            entries[count++].reach.forced = forces_other_family(session, &stored, &r->problem);
            task->stored = true;
        }
    }
    pm_tuning_store_free(&stored);
    const portmath_status status = pm_tuning_save(PM_SOURCE_USER, session->device, entries, count);
    free(entries);
    return status;
}

portmath_status pm_task_save(pm_worker *worker, pm_task *task)
{
    pm_session *const session = worker->session;
    pm_tune_result *const r = &task->result;
    const pm_problem_text problem = pm_problem_format(&r->problem);
    const pm_choice choice = task->leader;
    /* A chain of lucky wins would multiply into a false gain, so the gain is measured against the first choice. */
    pm_duel overall = {.reply.answer = PM_ANSWERED, .ratio = task->leader_ratio, .wins = PM_WINS_NEEDED};
    if (task->leader_ratio == 0)
        overall = pm_task_duel(worker, task, &r->problem, &r->first, &choice, PM_FINAL_ROUNDS);
    /* The edge shapes need several kernels of their own. */
    const double limit = 4 * session->options.time_limit;
    const pm_reply reply = pm_duel_is_won(&overall) ? pm_worker_do(worker, limit, limit, "prove %s " PM_ARROW " %s",
                                                                   problem.text, pm_choice_format(&choice).text)
                                                    : overall.reply;
    if (reply.answer == PM_ABANDONED)
        return PORTMATH_OK;
    if (reply.answer != PM_ANSWERED || !pm_duel_is_won(&overall)) {
        if (pm_choice_equal(&task->leader, &choice))
            task->leader = r->incumbent;
        const double standard = pm_search_find(&task->search, &r->incumbent)->seconds;
        return reply.answer == PM_ANSWERED ? pm_task_note(session, task, &choice, standard * (1 + 1e-4))
                                           : pm_task_reject(worker, task, &choice, &reply);
    }
    r->incumbent = choice;
    r->after = r->before * overall.ratio;
    task->needs_follow_up = true;
    PM_TRY(store(session, task, PM_REACH_ITSELF));
    pm_progress_say(&session->progress, "saved %s for '%s': %.2fx so far", pm_choice_format(&choice).text, problem.text,
                    r->before / r->after);
    return PORTMATH_OK;
}

typedef struct {
    pm_worker *worker;
    pm_task *task;
} checker;

/* Times the saved choice against what the library now runs on the nearby problem. A choice that is invalid there, or
 * fails, does not pass. */
static bool is_no_slower(const pm_problem *neighbour, void *user)
{
    const checker *const c = user;
    const pm_duel duel = pm_task_duel(c->worker, c->task, neighbour, NULL, &c->task->result.incumbent, PM_QUICK_ROUNDS);
    if (duel.reply.answer == PM_REFUSED && duel.reply.status == PORTMATH_DEVICE_ERROR)
        pm_worker_stop(c->worker);
    return duel.reply.answer == PM_ANSWERED && duel.ratio <= 1;
}

portmath_status pm_task_follow_up(pm_worker *worker, pm_task *task)
{
    pm_session *const session = worker->session;
    const pm_tune_result *const r = &task->result;
    task->needs_follow_up = false;
    pm_worker_stop(worker); /* the next one reads the new tuning, which LU's GEMMs use too */
    PM_TRY(pm_task_compare(worker, task));
    const pm_reach reach =
        pm_reach_by_checks(session->device, &r->problem, &r->incumbent, is_no_slower, &(checker){worker, task});
    if (pm_reach_covers(&PM_REACH_ITSELF, &reach))
        return PORTMATH_OK;
    return store(session, task, reach);
}
