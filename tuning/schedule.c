#include "tuning/schedule.h"

#include <math.h>

static const double longest_turn = 10, least_headroom = 0.3;

/* Saving compiles many kernels, and a leader may yet be overtaken. So saving waits until the gain is this large, the
 * search has taken several times as long as saving will, or the budget is about to run out. */
static const double gain_to_save_at_once = 1.5, searches_per_save = 4, closing_margin = 1.25, least_guess = 8;
static const double gain_before_follow_up = 1.1;

bool pm_schedule_has_timed_all(const pm_schedule *s) { return (size_t)s->done[PM_TO_TIME].count == s->count; }

bool pm_schedule_is_idle(const pm_schedule *s)
{
    for (const pm_task *task = s->tasks; task < s->tasks + s->count; task++)
        for (int kind = 0; kind < PM_STEP_KINDS; kind++)
            if (task->workers[kind] > 0)
                return false;
    return true;
}

/* A user's problem is weighted by the time that the program spends in it. A standard problem is weighted by the
 * fraction of its time that could be saved, judging by the roofline bound or the vendor's time. */
static double weight(const pm_schedule *s, const pm_task *task)
{
    const pm_tune_result *const r = &task->result;
    if (!s->evenly)
        return (double)task->calls * r->after;
    const double bound = pm_limits_bound(&s->limits, &r->problem).seconds;
    return fmax(least_headroom, 1 - (r->vendor_seconds > 0 ? fmin(bound, r->vendor_seconds) : bound) / r->after);
}

/* The leader's speed over the incumbent's. */
static double unsaved_gain(const pm_task *task)
{
    return pm_search_find(&task->search, &task->result.incumbent)->seconds /
           pm_search_find(&task->search, &task->leader)->seconds;
}

bool pm_task_is_unsaved(const pm_task *task)
{
    return task->leader.variant && !pm_choice_equal(&task->leader, &task->result.incumbent);
}

static double expected_seconds(const pm_schedule *s, pm_step_kind kind)
{
    const double guess = fmax(least_guess, 2 * s->done[PM_TO_TIME].seconds / (double)s->count);
    return (guess + s->done[kind].seconds) / (1 + s->done[kind].count);
}

static bool is_closing(const pm_schedule *s, double seconds_left)
{
    const double follow_up = expected_seconds(s, PM_TO_FOLLOW_UP), both = expected_seconds(s, PM_TO_SAVE) + follow_up;
    double work = 0;
    for (const pm_task *task = s->tasks; task < s->tasks + s->count; task++)
        work += pm_task_is_unsaved(task) ? both : task->needs_follow_up ? follow_up : 0;
    /* One task's steps cannot be shared among workers. */
    return seconds_left < closing_margin * both * ceil(work / both / s->workers);
}

static bool is_due(const pm_schedule *s, const pm_task *task, bool closing)
{
    if (closing) /* repeated small gains must not delay the last winner's follow-up */
        return !task->needs_follow_up || unsaved_gain(task) >= gain_before_follow_up;
    return task->result.state == PM_EXHAUSTED || unsaved_gain(task) >= gain_to_save_at_once ||
           task->spent - task->spent_at_save >=
               searches_per_save * (expected_seconds(s, PM_TO_SAVE) + expected_seconds(s, PM_TO_FOLLOW_UP));
}

/* Returns the task's priority for this kind of step, or 0 if it is not eligible. */
static double urgency(const pm_schedule *s, const pm_task *task, pm_step_kind kind, bool closing)
{
    const pm_tune_result *const r = &task->result;
    const bool storing = task->workers[PM_TO_SAVE] + task->workers[PM_TO_FOLLOW_UP] > 0;
    /* Problems that earlier runs searched least go first, then in list order or by a program's total flops. */
    if (kind == PM_TO_TIME)
        return r->state != PM_NOT_REACHED || task->workers[kind] > 0
                   ? 0
                   : 1 / (1 + task->earlier) * (s->evenly ? 1 : (double)task->calls * pm_problem_flops(&r->problem));
    if (kind == PM_TO_SAVE)
        return pm_task_is_unsaved(task) && !storing && is_due(s, task, closing)
                   ? weight(s, task) * fmax(1 - 1 / unsaved_gain(task), 0.01)
                   : 0;
    if (kind == PM_TO_FOLLOW_UP)
        return task->needs_follow_up && !storing ? weight(s, task) : 0;
    /* Picking the task with the least time per unit of weight keeps the times proportional to the weights. */
    const double had = task->earlier + task->spent + longest_turn * task->workers[kind];
    return r->state == PM_SEARCHING ? weight(s, task) / (had + (s->evenly ? 1e-6 : 1)) : 0;
}

static pm_tuning_step most_urgent(const pm_schedule *s, pm_step_kind kind, bool closing)
{
    pm_tuning_step step = {kind, NULL};
    double most = 0;
    for (pm_task *task = s->tasks; task < s->tasks + s->count; task++) {
        const double priority = urgency(s, task, kind, closing);
        step.task = priority > most ? task : step.task;
        most = fmax(most, priority);
    }
    return step;
}

static pm_tuning_step choose(const pm_schedule *s, pm_turn *turn, double seconds_left)
{
    if (!pm_schedule_has_timed_all(s))
        return most_urgent(s, PM_TO_TIME, false);
    const bool closing = is_closing(s, seconds_left);
    pm_tuning_step step = most_urgent(s, closing ? PM_TO_SAVE : PM_TO_FOLLOW_UP, closing);
    if (!step.task)
        step = most_urgent(s, closing ? PM_TO_FOLLOW_UP : PM_TO_SAVE, closing);
    if (step.task)
        return step;
    /* Turns are short enough for each task to have two. */
    if (!turn->task || turn->seconds_left <= 0 || turn->task->result.state != PM_SEARCHING)
        *turn = (pm_turn){most_urgent(s, PM_TO_SEARCH, closing).task,
                          fmin(longest_turn, seconds_left * s->workers / (2 * (double)s->count))};
    return (pm_tuning_step){PM_TO_SEARCH, turn->task};
}

pm_tuning_step pm_schedule_begin(pm_schedule *s, pm_turn *turn, double seconds_left)
{
    const pm_tuning_step step = choose(s, turn, seconds_left);
    if (step.task)
        step.task->workers[step.kind]++;
    return step;
}

void pm_schedule_end(pm_schedule *s, pm_turn *turn, pm_tuning_step step, double seconds)
{
    step.task->workers[step.kind]--;
    s->done[step.kind].seconds += seconds;
    s->done[step.kind].count++;
    if (step.kind == PM_TO_TIME)
        step.task->setup_seconds = seconds;
    if (step.kind == PM_TO_SAVE)
        step.task->spent_at_save = step.task->spent;
    if (step.kind == PM_TO_SEARCH) {
        step.task->spent += seconds;
        turn->seconds_left -= seconds;
    }
}
