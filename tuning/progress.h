/* Progress on standard error: a bar on a terminal, and otherwise a plain line now and then. */
#ifndef PM_TUNING_PROGRESS_H
#define PM_TUNING_PROGRESS_H

#include "model/problem.h"

typedef struct {
    double start, budget, last_line;
    bool terminal;
    pm_problem_text doing;
} pm_progress;

pm_progress pm_progress_start(double budget);
void pm_progress_tick(pm_progress *progress);

/* Shows progress as a count of items, for work that has no time budget. */
void pm_progress_count(pm_progress *progress, size_t done, size_t total);

/* Prints a line that the bar does not overwrite. */
void pm_progress_say(pm_progress *progress, const char *format, ...) PM_PRINTF(2, 3);
void pm_progress_end(const pm_progress *progress);

#endif
