/* The hardware and the problems of a report. */
#ifndef PM_CLI_REPORT_PLAN_H
#define PM_CLI_REPORT_PLAN_H

#include "cli/report/state.h"

/* Finds the devices, and chooses problems that suit them and the budget, unless already done. It loads drivers. */
portmath_status pm_report_find_hardware(pm_report *report);

/* Like pm_report_find_hardware, but also fails if the hardware has no OpenCL device. */
portmath_status pm_report_need_generic(pm_report *report);

/* How many problems the later steps use: those that the first bench had time for. */
int pm_report_problems_reached(const pm_report *report);

/* Lists what to tune in `seconds`: the problems reached, except any that hung, and then as much of the tuner's standard
 * list as fits. The caller frees tasks->items. */
portmath_status pm_report_tasks(const pm_report *report, double seconds, pm_workload *tasks);

#endif
