/* Contexts for making portmath plans. They use the library's own queues, so that a plan retains none of the caller's.
 * One stays open for each of the last few devices, so that compiled kernels outlive their plans. */
#ifndef PM_COMPAT_CLFFT_PLANNERS_H
#define PM_COMPAT_CLFFT_PLANNERS_H

#include "compat/clfft/status.h"

/* The caller destroys `planner`. */
clfftStatus pm_clfft_planner_open(cl_context context, cl_device_id device, portmath_context **planner);

/* Closes the contexts that were kept open. */
void pm_clfft_planners_close(void);

#endif
