/* The autotuner. */
#ifndef PM_TUNING_TUNER_H
#define PM_TUNING_TUNER_H

#include "bench/workload.h"
#include "core/variant.h"

typedef struct {
    double budget;     /* seconds in all */
    double time_limit; /* seconds for one candidate, beside what its size needs; 0 chooses from the budget */
    pm_family family;  /* or PM_FAMILY_ANY */
    bool fresh;        /* do not resume */
} pm_tune_options;

/* Tunes the tasks, saves each winner as it is found, and prints the table. Ctrl-C ends it early and cleanly.
 * Fails at once if it could not save, and at the end if a task failed with the parameters in use. */
portmath_status pm_tune(const pm_device *device, const pm_workload *tasks, const pm_tune_options *options);

#endif
