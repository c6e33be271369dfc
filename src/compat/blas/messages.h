/* Lines on standard error. BLAS returns no status, so a drop-in has no other way to tell of a failure. */
#ifndef PM_COMPAT_BLAS_MESSAGES_H
#define PM_COMPAT_BLAS_MESSAGES_H

#include "compat/common/messages.h"

void pm_dropin_say(const char *format, ...) PM_PRINTF(1, 2);

/* Records that BLAS was called. A process that never calls it warns at exit. */
void pm_dropin_note_call(void);

#endif
