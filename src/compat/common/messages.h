/* The APIs that the drop-ins imitate return only codes, so causes go to standard error when PORTMATH_LOG asks. */
#ifndef PM_COMPAT_COMMON_MESSAGES_H
#define PM_COMPAT_COMMON_MESSAGES_H

#include "base/base.h"

#include <stdarg.h>

bool pm_compat_logs(portmath_log_level level);

/* Prints a warning about `subject`, if warnings are logged. */
PM_PRINTF(2, 0) void pm_compat_warn(const char *subject, const char *format, va_list arguments);

#endif
