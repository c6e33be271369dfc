#include "compat/blas/dispatch.h"

#include "base/arithmetic.h"
#include "base/environment.h"
#include "base/linux/program.h"
#include "base/loader.h"
#include "base/threads.h"
#include "compat/blas/forward.h"
#include "compat/blas/messages.h"
#include "compat/blas/next.h"

#include <errno.h>
#include <fenv.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

/* In flops. docs/performance.md has the measurement behind it. */
#define DEFAULT_THRESHOLD 1e8

static pthread_once_t once = PTHREAD_ONCE_INIT;
static double threshold = DEFAULT_THRESHOLD;

/* What this thread is already calling, so that a nested BLAS call is detected. */
static _Thread_local enum { NOBODY, NEXT_BLAS, DEVICE } callee;

static void read_threshold(void)
{
    const char *const text = pm_variable("PORTMATH_BLAS_THRESHOLD");
    if (!text)
        return;
    char *end = NULL;
    const double value = pm_plain_strtod(text, &end);
    if (end > text && !end[strspn(end, " \t\r\n")] && value >= 0)
        threshold = value;
    else
        pm_dropin_say("PORTMATH_BLAS_THRESHOLD is '%.100s'; it must be a number of flops, such as 0 or 2e7; using %.0e",
                      text, DEFAULT_THRESHOLD);
}

static bool pass_on(const pm_dropin_call *call)
{
    const __typeof__(callee) outer = callee;
    callee = outer == NOBODY ? NEXT_BLAS : outer;
    const bool passed = pm_dropin_forward(call);
    callee = outer;
    return passed;
}

/* The thread limit for a CPU device. There is none if the threshold is 0, or if no next BLAS could take the call. */
static int64_t threads_allowed(const pm_dropin_call *call)
{
    const char *const text = pm_variable("OMP_NUM_THREADS");
    const int64_t asked = text ? strtol(text, NULL, 10) : 0;
    return asked > 0 && threshold > 0 && pm_dropin_next(call->naming, call->routine, call->a.type) ? asked : INT64_MAX;
}

static pm_dropin_outcome try_device(const pm_dropin_call *call, pm_dropin_reason *reason)
{
    const __typeof__(callee) outer = callee;
    if (outer == DEVICE) {
        pm_dropin_explain(reason, "it was called from within a call on the device");
        return PM_DROPIN_DECLINED;
    }
    const int error_number = errno;
    callee = DEVICE;
    const pm_dropin_outcome outcome = pm_dropin_compute(call, threads_allowed(call), reason);
    errno = error_number;
    callee = outer;
    return outcome;
}

static void warn_of_passing_on(const pm_dropin_call *call, const char *why)
{
    if (pm_compat_logs(PORTMATH_LOG_WARN))
        pm_dropin_say("%s went to the next BLAS: %s", pm_dropin_name_of(call->routine, call->a.type).text, why);
}

void pm_dropin_give_up(const pm_dropin_call *call, pm_dropin_outcome outcome, const pm_dropin_reason *reason)
{
    const pm_dropin_name name = pm_dropin_name_of(call->routine, call->a.type);
    if (outcome == PM_DROPIN_SPOILED) {
        pm_dropin_say("%s failed after it began to write its result: %s", name.text, reason->text);
        abort();
    }
    if (!pass_on(call)) {
        pm_dropin_say("%s cannot run, and no BLAS with %d-bit integers follows to take it: %s", name.text,
                      pm_dropin_bits(call->naming), reason->text);
        abort();
    }
    warn_of_passing_on(call, reason->text);
}

/* Returns a reason to prefer the next BLAS, from caller state that a device cannot honour; or NULL. */
static const char *reason_to_pass_on(void)
{
    if (fegetround() != FE_TONEAREST)
        return "the caller does not round to nearest";
    if (threshold > 0 && pm_arithmetic_traps())
        return "the caller traps floating-point exceptions";
    return pm_loader_is_held() ? "it was called from a constructor, while dlopen holds a lock that a driver may need"
                               : NULL;
}

pm_dropin_outcome pm_dropin_dispatch(const pm_dropin_call *call, pm_dropin_reason *reason)
{
    pthread_once(&once, read_threshold);
    if ((pm_dropin_flops(call) < threshold || callee != NOBODY || pm_dropin_driver_is_suspect()) && pass_on(call))
        return PM_DROPIN_DONE;
    const char *const why = reason_to_pass_on();
    if (!why || !pass_on(call))
        return try_device(call, reason);
    warn_of_passing_on(call, why);
    return PM_DROPIN_DONE;
}
