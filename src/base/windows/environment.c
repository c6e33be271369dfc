/* The Win32 environment is used, since each C runtime in the process keeps a private copy of the variables. */
#include "base/environment.h"

#include "base/windows/win32.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_NAME = 128, LONGEST_VALUE = 32768 };

typedef struct kept {
    struct kept *next;
    char *text;
} kept;

/* Takes ownership of `text`. Each distinct value is stored once and never freed, so callers free nothing. */
static const char *keep(char *text)
{
    static SRWLOCK lock = SRWLOCK_INIT;
    static kept *values;
    AcquireSRWLockExclusive(&lock);
    kept *value = values;
    while (value && strcmp(value->text, text) != 0)
        value = value->next;
    if (!value && (value = malloc(sizeof *value))) {
        *value = (kept){values, text};
        values = value;
    } else {
        free(text);
    }
    ReleaseSRWLockExclusive(&lock);
    return value ? value->text : NULL;
}

const char *pm_variable(const char *name)
{
    wchar_t wide_name[LONGEST_NAME];
    const DWORD size = pm_widen(name, wide_name, LONGEST_NAME) ? GetEnvironmentVariableW(wide_name, NULL, 0) : 0;
    wchar_t *const value = size > 1 ? malloc(size * sizeof *value) : NULL;
    const DWORD length = value ? GetEnvironmentVariableW(wide_name, value, size) : 0;
    char *const text = length > 0 && length < size ? pm_narrow_copy(value) : NULL;
    free(value);
    return text ? keep(text) : NULL;
}

/* Windows has no setuid programs. */
const char *pm_trusted_variable(const char *name) { return pm_variable(name); }

void pm_variable_set(const char *name, const char *value)
{
    wchar_t wide_name[LONGEST_NAME], wide_value[LONGEST_VALUE];
    if (pm_widen(name, wide_name, LONGEST_NAME) && (!value || pm_widen(value, wide_value, LONGEST_VALUE)))
        SetEnvironmentVariableW(wide_name, value ? wide_value : NULL);
}
