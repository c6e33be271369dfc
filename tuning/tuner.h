/* The autotuner. */
#ifndef PM_TUNING_TUNER_H
#define PM_TUNING_TUNER_H

#include "base/error.h"
#include "bench/workload.h"
#include "model/variant.h"

enum { PM_MOST_JOBS = 64 };

typedef enum { PM_NOT_REACHED, PM_SEARCHING, PM_EXHAUSTED, PM_BROKEN } pm_task_state;

/* How one problem fared. A figure that is not known is 0. */
typedef struct {
    pm_problem problem;
    pm_task_state state;
    pm_choice first, incumbent;           /* what the library ran at the start, and what it runs now */
    double before, after, vendor_seconds; /* seconds per call */
    int64_t percent_before, percent;      /* of the vendor's speed */
    bool busy;                            /* other programs disturbed the last comparison */
    int tried, rejected;
    char failure[PM_MESSAGE_SIZE]; /* why it is PM_BROKEN */
} pm_tune_result;

typedef struct {
    double budget;        /* seconds in all */
    double time_limit;    /* seconds for one candidate, beside what its size needs; 0 chooses from the budget */
    pm_family family;     /* or PM_FAMILY_ANY */
    int jobs;             /* worker processes; 0 chooses from the cores and the memory. A CPU always has one */
    bool fresh;           /* do not resume */
    bool evenly;          /* the problems are the standard list, so each matters equally, whatever its size */
    bool always_time_all; /* the first timing of every problem may outlast the budget */
    bool even_if_busy;    /* store comparisons that other programs disturbed */

    pm_tune_result *results;       /* NULL, or one for each problem, which is kept up to date */
    void (*on_change)(void *user); /* NULL, or called after a problem is timed or improves; by one thread at a time */
    void *user;
} pm_tune_options;

/* Times every problem, beside the vendor's library too, then tunes them, saves the winners and prints the table. Ctrl-C
 * ends it early and cleanly. Fails at once if it could not save, and at the end if a problem failed with the parameters
 * in use. */
portmath_status pm_tune(const pm_device *device, const pm_workload *tasks, const pm_tune_options *options);

#endif
