/* Makes a plan's recipes for a device. The caller of either function holds the plan's lock. */
#ifndef PM_COMPAT_CLFFT_BAKE_H
#define PM_COMPAT_CLFFT_BAKE_H

#include "compat/clfft/plans.h"

/* Checks the settings and the queue, and discards what was made for another shape or device. */
clfftStatus pm_clfft_prepare(pm_clfft_plan *plan, cl_command_queue queue);

/* Returns a prepared plan's recipe, making it if needed, and marks the plan baked. The plan owns the recipe. */
clfftStatus pm_clfft_bake_recipe(pm_clfft_plan *plan, bool backward, bool in_place, const pm_clfft_recipe **recipe);

#endif
