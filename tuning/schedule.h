/* What the tuner does next, and so how its time is shared. */
#ifndef PM_TUNING_SCHEDULE_H
#define PM_TUNING_SCHEDULE_H

#include "bench/limits.h"
#include "tuning/search.h"
#include "tuning/tuner.h"

typedef enum {
    PM_TO_TIME,      /* the first timing, of the vendor's library too */
    PM_TO_SEARCH,    /* one candidate */
    PM_TO_SAVE,      /* check the leader's answers, and store it for its own problem */
    PM_TO_FOLLOW_UP, /* compare what was saved with the vendor, and check it on neighbouring sizes */
    PM_STEP_KINDS
} pm_step_kind;

typedef struct {
    pm_tune_result result;
    pm_search search;
    int64_t calls;
    pm_choice leader;      /* the fastest correct choice so far; saving makes it the incumbent */
    double leader_ratio;   /* its time divided by result.first's, if they were compared; else 0 */
    double earlier, spent; /* seconds of search in earlier runs (estimated), and in this one */
    double spent_at_save;
    double setup_seconds;       /* the length of the first timing, which included making operands */
    int workers[PM_STEP_KINDS]; /* how many are at each kind of step */
    bool stored;                /* this run has written an entry for it */
    bool needs_follow_up;
} pm_task;

typedef struct {
    pm_task *tasks;
    size_t count;
    int workers;
    bool evenly;
    pm_limits limits;
    struct {
        double seconds;
        int count;
    } done[PM_STEP_KINDS];
} pm_schedule;

/* A NULL task means that there is nothing to do until a running step ends. */
typedef struct {
    pm_step_kind kind;
    pm_task *task;
} pm_tuning_step;

/* A worker searches one task for several seconds at a time, since changing tasks means making new operands. */
typedef struct {
    pm_task *task;
    double seconds_left;
} pm_turn;

/* Chooses a worker's next step, given the seconds left in the budget, and marks it as running. */
pm_tuning_step pm_schedule_begin(pm_schedule *schedule, pm_turn *turn, double seconds_left);
void pm_schedule_end(pm_schedule *schedule, pm_turn *turn, pm_tuning_step step, double seconds);

/* Whether the task's fastest choice has not been saved yet. */
bool pm_task_is_unsaved(const pm_task *task);

bool pm_schedule_has_timed_all(const pm_schedule *schedule);
bool pm_schedule_is_idle(const pm_schedule *schedule);

#endif
