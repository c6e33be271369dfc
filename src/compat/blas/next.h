/* Finds the next BLAS: the first library loaded after this one that has the routine, with integers of our width, and is
 * no drop-in. Unlike RTLD_NEXT, this sees past a library that does not qualify, and into those opened with RTLD_LOCAL.
 */
#ifndef PM_COMPAT_BLAS_NEXT_H
#define PM_COMPAT_BLAS_NEXT_H

#include "compat/blas/call.h"

typedef void (*pm_dropin_function)(void);

/* Returns the Fortran routine with that naming, or NULL. A library that is found stays loaded. */
pm_dropin_function pm_dropin_next(pm_dropin_naming naming, pm_dropin_routine routine, portmath_type type);

#endif
