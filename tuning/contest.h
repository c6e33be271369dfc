/* Helpers for the tuner's steps: they ask a worker to check or time a choice, and record the result. */
#ifndef PM_TUNING_CONTEST_H
#define PM_TUNING_CONTEST_H

#include "tuning/session.h"

/* A winner must win 10 of 11 rounds, which an equal candidate does once in 170 tries. */
enum { PM_QUICK_ROUNDS = 3, PM_FINAL_ROUNDS = 11, PM_WINS_NEEDED = 10 };

typedef struct {
    pm_reply reply;
    double ratio; /* the candidate's time divided by the holder's */
    long wins;
} pm_duel;

/* Times `candidate` against the baseline `holder` in alternating rounds, on the task's problem or a nearby one. A NULL
 * holder is the library's own choice. */
pm_duel pm_task_duel(pm_worker *worker, const pm_task *task, const pm_problem *problem, const pm_choice *holder,
                     const pm_choice *candidate, int rounds);

/* A candidate is promising if it gained 2% or more, and has won if it also took PM_WINS_NEEDED rounds. */
bool pm_duel_is_promising(const pm_duel *duel);
bool pm_duel_is_won(const pm_duel *duel);

/* Runs the choice, or with NULL the library's own, and checks its answer. */
pm_reply pm_task_check(pm_worker *worker, const pm_task *task, const pm_choice *choice);

/* The request "time" of worker.h. */
pm_reply pm_task_time_library(pm_worker *worker, const pm_task *task);

/* Times what the library runs now beside the vendor's library, and saves that for "auto". */
portmath_status pm_task_compare(pm_worker *worker, pm_task *task);

/* These record a choice's time, or its failure, in the search and in the journal. */
portmath_status pm_task_note(pm_session *session, pm_task *task, const pm_choice *choice, double seconds);
portmath_status pm_task_reject(pm_worker *worker, pm_task *task, const pm_choice *choice, const pm_reply *reply);

/* Tells the user, once, that the machine is busy. */
void pm_session_note_busy(pm_session *session);

#endif
