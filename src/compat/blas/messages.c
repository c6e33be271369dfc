#include "compat/blas/messages.h"

#include "base/linux/program.h"
#include "base/threads.h"
#include "compat/blas/call.h"

#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

void pm_dropin_say(const char *format, ...)
{
    char line[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    fprintf(stderr, PM_DROPIN_LIBRARY ": %s\n", line);
}

/* Exported so that the 32-bit and 64-bit libraries share one flag when a process has both. */
PORTMATH_API atomic_bool portmath_blas_was_called;

void pm_dropin_note_call(void)
{
    if (!portmath_blas_was_called)
        portmath_blas_was_called = true;
}

/* A forked child may have no reason to call BLAS, so it does not warn. */
__attribute__((constructor)) static void watch_for_fork(void) { pm_on_fork(NULL, NULL, pm_dropin_note_call); }

/* A driver may start a linker, which inherits LD_PRELOAD and must not warn. */
static bool is_linker(const char *program)
{
    const char *const dash = strrchr(program, '-'), *const name = dash ? dash + 1 : program;
    return strcmp(name, "ld") == 0 || strncmp(name, "ld.", 3) == 0;
}

__attribute__((destructor)) static void warn_if_unused(void)
{
    if (!pm_compat_logs(PORTMATH_LOG_WARN) || is_linker(pm_program_name()) ||
        atomic_exchange(&portmath_blas_was_called, true))
        return;
    pm_dropin_say(
        "no call of %s reached this library; it may have made none, or have a BLAS that is linked statically, "
        "comes first, or has other names",
        pm_program_name());
}
