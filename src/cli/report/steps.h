/* The steps of a report, and their shares of its time. */
#ifndef PM_CLI_REPORT_STEPS_H
#define PM_CLI_REPORT_STEPS_H

#include "cli/report/state.h"

/* Must end by `deadline`, on pm_now's clock. It writes the record's summary, and its outcome unless that is
 * PM_STEP_PASSED. After a failure, the error message becomes the summary. */
typedef portmath_status (*pm_step_function)(pm_report *report, double deadline, pm_step_record *record);

typedef struct {
    const char *name; /* of its output file, and in the JSON */
    const char *title;
    pm_step_function run;
} pm_step;

extern const pm_step pm_steps[PM_STEP_COUNT];

/* In the order of pm_step_outcome. */
extern const char *const pm_step_outcome_names[];

static inline bool pm_step_failed(const pm_step_record *record) { return record->outcome >= PM_STEP_INTERRUPTED; }

/* The seconds that the step gets if it starts now. */
double pm_step_seconds(const pm_report *report, pm_step_id id);

#endif
