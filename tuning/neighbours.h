/* Finds the range of nearby problems that a winning choice may be used for. */
#ifndef PM_TUNING_NEIGHBOURS_H
#define PM_TUNING_NEIGHBOURS_H

#include "model/variant.h"
#include "store/tuning_reach.h"

typedef bool (*pm_neighbour_check)(const pm_problem *neighbour, void *user);

/* Checks one problem in each direction: smaller and larger sizes, a smaller and a larger batch, and transposed. Returns
 * the range that the passing problems span. */
pm_reach pm_reach_by_checks(const pm_device *device, const pm_problem *problem, const pm_choice *choice,
                            pm_neighbour_check passes, void *user);

#endif
