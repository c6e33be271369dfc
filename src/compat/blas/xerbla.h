/* Illegal arguments go to the program's handler, else to another BLAS's, else to standard error. */
#ifndef PM_COMPAT_BLAS_XERBLA_H
#define PM_COMPAT_BLAS_XERBLA_H

#include "compat/blas/call.h"

typedef void pm_xerbla(const char *name, const pm_dropin_int *position, size_t name_length);
typedef void pm_cblas_xerbla(pm_dropin_int position, const char *name, const char *format, ...);

/* A weak symbol is NULL if undefined. Referring to it also makes the linker export a program's own definition. */
#define PM_DROPIN_IF_DEFINED extern __attribute__((weak, visibility("default")))

PM_DROPIN_IF_DEFINED pm_xerbla xerbla_, xerbla_64_, xerbla_64;
PM_DROPIN_IF_DEFINED pm_cblas_xerbla cblas_xerbla, cblas_xerbla_64, cblas_xerbla64_;

/* Every entry point ends with one of these, and passes the handler that has its own suffix. A position of 0 means no
 * error. `info` may be NULL. */
void pm_dropin_report(pm_dropin_naming naming, pm_xerbla *handler, pm_dropin_routine routine, portmath_type type,
                      int position, void *info);
void pm_dropin_report_cblas(pm_cblas_xerbla *handler, pm_dropin_routine routine, portmath_type type, int position);

#endif
