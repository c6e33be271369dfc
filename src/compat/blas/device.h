/* Computes a call on the device, and waits for it. */
#ifndef PM_COMPAT_BLAS_DEVICE_H
#define PM_COMPAT_BLAS_DEVICE_H

#include "compat/blas/call.h"
#include "compat/blas/session.h"

typedef enum {
    PM_DROPIN_DONE,
    PM_DROPIN_DECLINED,  /* the caller's arrays are as they were */
    PM_DROPIN_TOO_LARGE, /* the same, but pieces of the call may fit */
    PM_DROPIN_SPOILED    /* the output may hold part of an answer */
} pm_dropin_outcome;

/* Sets `reason` unless it returns PM_DROPIN_DONE. It declines a CPU device with more than `most_threads` threads. */
pm_dropin_outcome pm_dropin_compute(const pm_dropin_call *call, int64_t most_threads, pm_dropin_reason *reason);

#endif
