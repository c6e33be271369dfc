/* A copy of this program that answers one line for each line it is sent. Kernels that may crash or hang run there.
 * It is a new process, not a fork, since OpenCL does not survive one. */
#ifndef PM_BENCH_SUBPROCESS_H
#define PM_BENCH_SUBPROCESS_H

#include "base/process.h"
#include "bench/failed_kernels.h"

enum { PM_REPLY_SIZE = 2048 };

typedef struct {
    const char *role, *selector;      /* it is started as "portmath ROLE SELECTOR" */
    bool (*keep_waiting)(void *user); /* called several times a second; may be NULL */
    void *user;
    pm_child child;
    pm_kernel_notes kernels; /* of the current request */

    /* The last reply's attachment, NUL-terminated, or NULL. Valid until the next request or pm_subprocess_stop. */
    char *attachment;
    size_t attachment_size;
} pm_subprocess;

typedef enum { PM_ANSWERED, PM_REFUSED, PM_CRASHED, PM_HUNG, PM_ABANDONED } pm_answer;

typedef struct {
    pm_answer answer;
    portmath_status status; /* of a refusal */
    char text[PM_REPLY_SIZE];
} pm_reply;

/* Starts the process if none is running. A crash, a hang or an abandoned wait stops it. Kernels that failed during the
 * request are saved, as bench/failed_kernels.h describes. */
pm_reply pm_subprocess_ask(pm_subprocess *process, double time_limit, const char *format, ...) PM_PRINTF(3, 4);
void pm_subprocess_stop(pm_subprocess *process);

/* The worker's side opens the device, and answers until the parent exits. The handler may write PM_REPLY_SIZE bytes. */
typedef portmath_status (*pm_request_handler)(portmath_context *context, char *request, char *reply, void *state);
portmath_status pm_subprocess_serve(const char *selector, pm_request_handler handle, void *state);

/* For a handler: sends bytes of any length with its reply, whether or not it then fails. */
void pm_subprocess_attach(const void *data, size_t size);

#endif
