/* The problems to tune. */
#ifndef PM_TUNING_TASKS_H
#define PM_TUNING_TASKS_H

#include "bench/workload.h"
#include "model/device.h"

/* A problem for each operation, type and class of shape, at sizes that suit the device; the commonest first. */
portmath_status pm_standard_tasks(const pm_device *device, pm_workload *tasks);

/* Lists the user's problems, with composite calls such as gesv and getri split into their parts. A problem that the
 * device cannot run is refused here, before any time is spent. */
portmath_status pm_tasks_of(const pm_device *device, const pm_workload *workload, pm_workload *tasks);

/* Fails, with the reason, if the problem cannot be run and checked on the device. */
portmath_status pm_task_fits(const pm_device *device, const pm_problem *problem);

/* How many worker processes the cores and the memories allow. A CPU gets one, so that nothing compiles while it times.
 */
int pm_workers_for(const pm_device *device, const pm_workload *tasks, int cores, int64_t host_bytes);

#endif
