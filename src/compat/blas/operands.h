/* Brings a call's arrays to the device, wrapped or as packed copies, and the results back. */
#ifndef PM_COMPAT_BLAS_OPERANDS_H
#define PM_COMPAT_BLAS_OPERANDS_H

#include "compat/blas/call.h"
#include "compat/blas/session.h"

typedef struct {
    pm_dropin_array array;
    bool is_input, is_output, may_wrap, is_wrapped;
    bool lower_only, upper_only; /* the output's other triangle must not be written */
    portmath_matrix view;
    portmath_buffer *wrapping; /* owned; overlapping operands use the first one's */
} pm_dropin_operand;

typedef struct {
    pm_dropin_operand slots[PM_DROPIN_SLOT_COUNT];
} pm_dropin_operands;

pm_dropin_operands pm_dropin_operands_of(const pm_dropin_call *call, bool may_wrap);

/* Fills in the views. Close the operands whatever this returns. */
portmath_status pm_dropin_operands_open(pm_dropin_session *session, pm_dropin_operands *operands);

/* Whether kernels may write straight to the caller's memory. */
bool pm_dropin_operands_wrap_output(const pm_dropin_operands *operands);

/* Brings the outputs to the caller's arrays. */
portmath_status pm_dropin_operands_fetch(const pm_dropin_session *session, const pm_dropin_operands *operands);
void pm_dropin_operands_close(pm_dropin_operands *operands);

#endif
