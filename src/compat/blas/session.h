/* A pool of contexts, which keep their kernels and workspace between calls. Each call has one to itself, so that its
 * failure affects no other thread. */
#ifndef PM_COMPAT_BLAS_SESSION_H
#define PM_COMPAT_BLAS_SESSION_H

#include "base/base.h"

typedef enum {
    PM_DROPIN_A,
    PM_DROPIN_B,
    PM_DROPIN_C,
    PM_DROPIN_PIVOTS,
    PM_DROPIN_INFO,
    PM_DROPIN_SLOT_COUNT
} pm_dropin_slot;

enum { PM_DROPIN_STAGE_BYTES = 4 << 20 };

typedef struct pm_dropin_session {
    portmath_context *context;
    portmath_device_info device;
    bool works_in_place; /* on wrapped host memory */
    char *stage;         /* PM_DROPIN_STAGE_BYTES of host memory, in which columns are packed */
    struct {
        portmath_buffer *buffer;
        int64_t bytes;
    } copies[PM_DROPIN_SLOT_COUNT];
    struct pm_dropin_session *next_idle;
} pm_dropin_session;

typedef struct {
    char text[1024];
} pm_dropin_reason;

void pm_dropin_explain(pm_dropin_reason *reason, const char *text);

/* Waits while too many sessions are in use. On failure it returns NULL and sets `reason`. */
pm_dropin_session *pm_dropin_session_take(pm_dropin_reason *reason);
void pm_dropin_session_return(pm_dropin_session *session);

/* A device buffer of at least this size, which belongs to the session. */
portmath_status pm_dropin_session_buffer(pm_dropin_session *session, pm_dropin_slot slot, int64_t bytes,
                                         portmath_buffer **buffer);

/* True in a forked child and once the process is exiting, where a driver may hang or be gone. */
bool pm_dropin_driver_is_suspect(void);

#endif
