/* Whether other programs disturbed a timing. */
#ifndef PM_TUNING_LOAD_H
#define PM_TUNING_LOAD_H

#include "base/machine.h"
#include "model/device.h"

/* A CPU is busy if other processes used it between `start` and `end`. Any other device is judged only by
 * `unsteadiness`, which is its median timing divided by its fastest. */
bool pm_was_busy(const pm_device *device, const pm_load *start, const pm_load *end, double unsteadiness);

/* Returns the current load. For a CPU, it first waits until the interval since `start` is long enough to judge. */
pm_load pm_load_to_judge(const pm_device *device, const pm_load *start);

#endif
