/* Running a report's steps, each in a process that is killed when its time is up. */
#ifndef PM_CLI_REPORT_RUN_H
#define PM_CLI_REPORT_RUN_H

#include "cli/report/state.h"

/* Finds the hardware in a child, and returns its status. A crash or a hang is left for the steps to report. */
portmath_status pm_report_look(pm_report *report);

/* Runs the steps, and rewrites the files after each new result. SIGINT or SIGTERM ends it early and cleanly. It fails
 * only if the final write does. */
portmath_status pm_report_run(pm_report *report);

#endif
