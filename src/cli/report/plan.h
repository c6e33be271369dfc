/* The hardware and the problems of a report. */
#ifndef PM_CLI_REPORT_PLAN_H
#define PM_CLI_REPORT_PLAN_H

#include "cli/report/state.h"

/* Finds the devices, and chooses problems that suit them and the budget, unless that has been done. It loads drivers.
 */
portmath_status pm_report_find_hardware(pm_report *report);

/* Also fails if OpenCL does not reach the hardware. */
portmath_status pm_report_need_generic(pm_report *report);

/* How many of the problems the steps after the first bench take: those that it had time for. */
int pm_report_problems_reached(const pm_report *report);

/* What to tune in that time: those problems but any that hung, and then as much of the tuner's own list as there is
 * time for. The caller frees tasks->items. */
portmath_status pm_report_tasks(const pm_report *report, double seconds, pm_workload *tasks);

#endif
