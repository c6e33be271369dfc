/* Decides who computes a call: the device, or the next BLAS. */
#ifndef PM_COMPAT_BLAS_DISPATCH_H
#define PM_COMPAT_BLAS_DISPATCH_H

#include "compat/blas/device.h"

/* Gives the whole call to one of them. Any outcome but PM_DROPIN_DONE is the device's, and sets `reason`. */
pm_dropin_outcome pm_dropin_dispatch(const pm_dropin_call *call, pm_dropin_reason *reason);

/* Passes a call that failed on the device to the next BLAS. If it cannot, it prints why and aborts. */
void pm_dropin_give_up(const pm_dropin_call *call, pm_dropin_outcome outcome, const pm_dropin_reason *reason);

#endif
