/* Times the OpenCL kernels against the vendor's library on the same hardware, so that "auto" can choose. */
#ifndef PM_TUNING_VERSUS_H
#define PM_TUNING_VERSUS_H

#include "tuning/contender.h"

/* Initialise this to zero. The contexts are kept from one problem to the next. */
typedef struct {
    portmath_context *contexts[2];
    pm_trial trial;
    pm_contender vendor, generic;
} pm_versus;

typedef struct {
    int64_t percent; /* the speed of the kernels over the vendor's; above 100 only for a clear win */
    double vendor_seconds;
    bool busy; /* other programs disturbed it */
} pm_verdict;

/* Makes the vendor's operands for the problem of `generic`, and has the vendor load its code. PORTMATH_UNSUPPORTED if
 * it does not run the problem. */
portmath_status pm_versus_prepare(pm_versus *versus, pm_trial *generic);
portmath_status pm_versus_measure(pm_versus *versus, pm_verdict *verdict);

/* The first frees the operands, and the second the contexts too. */
void pm_versus_clear(pm_versus *versus);
void pm_versus_destroy(pm_versus *versus);

#endif
