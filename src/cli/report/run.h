/* Running a report's steps, each in a process that is killed when its time is up. */
#ifndef PM_CLI_REPORT_RUN_H
#define PM_CLI_REPORT_RUN_H

#include "cli/report/state.h"

/* Looks for the hardware, and fails if that fails. A crash or a hang is left for the steps to meet and to tell of. */
portmath_status pm_report_look(pm_report *report);

/* Runs the steps, and writes the files whenever there is more to tell. SIGINT or SIGTERM ends it early and cleanly.
 * It fails only if the last writing does. */
portmath_status pm_report_run(pm_report *report);

#endif
