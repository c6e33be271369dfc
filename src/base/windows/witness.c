#include "base/witness.h"

#include "base/error.h"
#include "base/windows/win32.h"

#include <stdlib.h>
#include <string.h>
#include <wchar.h>

/* An environment block is a sequence of strings that ends with an empty one. */
static const wchar_t *next(const wchar_t *entry) { return entry + wcslen(entry) + 1; }

static void report_variables(const wchar_t *before, FILE *changes)
{
    wchar_t *const now = GetEnvironmentStringsW();
    for (const wchar_t *entry = now; entry && *entry; entry = next(entry)) {
        const wchar_t *old = before;
        while (*old && wcscmp(old, entry) != 0)
            old = next(old);
        char *const text = *old ? NULL : pm_narrow_copy(entry);
        if (text)
            fprintf(changes, "sets the variable %.*s\n", (int)strcspn(text, "="), text);
        free(text);
    }
    if (now)
        FreeEnvironmentStringsW(now);
}

portmath_status pm_witness(pm_task *task, void *data, FILE *changes)
{
    wchar_t *const variables = GetEnvironmentStringsW();
    if (!variables)
        return pm_no_memory();
    const LPTOP_LEVEL_EXCEPTION_FILTER filter = SetUnhandledExceptionFilter(NULL);
    SetUnhandledExceptionFilter(filter);

    const portmath_status status = task(data);

    if (SetUnhandledExceptionFilter(filter) != filter)
        fputs("replaces the program's filter for unhandled exceptions\n", changes);
    report_variables(variables, changes);
    FreeEnvironmentStringsW(variables);
    return status;
}
