/* A plan's callbacks, which have the signatures of portmath's. */
#ifndef PM_COMPAT_CLFFT_CALLBACKS_H
#define PM_COMPAT_CLFFT_CALLBACKS_H

#include "compat/clfft/status.h"

/* The struct owns all three fields. `name` is NULL if there is no callback. */
typedef struct {
    char *name, *source;
    cl_mem data;
} pm_clfft_callback;

/* A failure leaves the callback as it was. `data` may be NULL. */
clfftStatus pm_clfft_callback_set(pm_clfft_callback *callback, const char *name, const char *source, cl_mem data);
void pm_clfft_callback_clear(pm_clfft_callback *callback);

/* Joins the two sources, or takes one if they are equal. The caller frees the result; NULL means out of memory. */
char *pm_clfft_callbacks_source(const pm_clfft_callback *load, const pm_clfft_callback *store);

#endif
