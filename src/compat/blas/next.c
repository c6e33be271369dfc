/* No lock is held here, because a constructor may call BLAS while it holds the dynamic loader's lock. Threads that race
 * find the same function. */
#include "compat/blas/next.h"

#include "base/loader.h"
#include "compat/blas/messages.h"

#include <stdatomic.h>
#include <stdio.h>

enum { TYPE_COUNT = PORTMATH_CF64 + 1 };

typedef struct {
    pm_dropin_naming naming;
    const char *prefix, *suffix;
} spelling;

static const spelling spellings[] = {
#ifdef PM_DROPIN_WIDE
    {PM_DROPIN_USUAL, "", "_64_"},
    {PM_DROPIN_USUAL, "", "_64"},
#endif
    {PM_DROPIN_USUAL, "", "_"},
    {PM_DROPIN_SCIPY, "scipy_", "_"},
    {PM_DROPIN_SCIPY_64, "scipy_", "_64_"}};

static _Atomic(pm_dropin_function) found[PM_DROPIN_NAMING_COUNT][PM_DROPIN_ROUTINE_COUNT][TYPE_COUNT];
static atomic_ulong loads_searched;

typedef struct {
    char text[32];
} symbol_name;

static symbol_name spell(const spelling *s, const char *routine)
{
    symbol_name name;
    snprintf(name.text, sizeof name.text, "%s%s%s", s->prefix, routine, s->suffix);
    return name;
}

/* Returns the library's integer width in bits, or 0 if unknown. Both probes are safe at either width. */
static int integer_width(void *library, const spelling *s)
{
    void (*const ilaver)(int64_t *, int64_t *, int64_t *) = pm_loader_symbol(library, spell(s, "ilaver").text);
    int (*const isamax)(const int64_t *, const float *, const int64_t *) =
        pm_loader_symbol(library, spell(s, "isamax").text);
    if (ilaver) {
        int64_t version[3] = {-1, -1, -1};
        ilaver(&version[0], &version[1], &version[2]);
        return version[0] >= 0 && version[0] <= INT32_MAX ? 64 : 32;
    }
    if (!isamax)
        return 0;
    /* The length reads as 1 at one width. At the other it is not positive, and isamax returns 0. */
    const bool little_endian = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__;
    const int64_t length = little_endian ? INT64_MIN + 1 : 1, stride = 1;
    return (isamax(&length, &(float){1}, &stride) == 1) == little_endian ? 32 : 64;
}

static bool qualifies(void *library, const char *path, const spelling *s)
{
    const int width = integer_width(library, s), ours = pm_dropin_bits(s->naming);
    if (width == ours && pm_compat_logs(PORTMATH_LOG_INFO))
        pm_dropin_say("%s follows, and takes the calls that are passed on", path);
    if (width != ours && pm_compat_logs(PORTMATH_LOG_WARN))
        pm_dropin_say("%s gets no calls to names that end in %s: its integers %s", path, s->suffix,
                      width == 0    ? "have an unknown width"
                      : width == 32 ? "have 32 bits"
                                    : "have 64 bits");
    return width == ours;
}

/* Returns whether the library supplied any routine that was still missing. */
static bool take_routines(void *library, const char *path, const spelling *s)
{
    bool taken = false;
    for (pm_dropin_routine routine = 0; routine < PM_DROPIN_ROUTINE_COUNT; routine++)
        for (int type = 0; type < TYPE_COUNT; type++) {
            const symbol_name name = spell(s, pm_dropin_name_of(routine, (portmath_type)type).text);
            void *const address = found[s->naming][routine][type] ? NULL : pm_loader_symbol(library, name.text);
            if (!address || !pm_loader_defines(path, name.text))
                continue;
            if (!taken && !qualifies(library, path, s))
                return false;
            found[s->naming][routine][type] = (pm_dropin_function)address;
            taken = true;
        }
    return taken;
}

static void search_library(const char *path)
{
    void *const library = pm_loader_open(path, PM_LOAD_NOTHING);
    if (!library)
        return;
    const bool drop_in = pm_loader_defines(path, "portmath_blas_drop_in");
    bool taken = false;
    for (int i = 0; i < PM_COUNT(spellings) && !drop_in; i++)
        taken |= take_routines(library, path, &spellings[i]);
    if (!taken)
        pm_loader_close(library);
}

/* Libraries loaded before this one are skipped, since one may be a wrapper that called us. */
static void search_if_more_is_loaded(void)
{
    pm_loaded_file file;
    if (!pm_loader_file(0, &file) || file.loads == loads_searched)
        return;
    const unsigned long loads = file.loads;
    for (int index = pm_loader_order(spellings) + 1; pm_loader_file(index, &file); index++)
        search_library(file.path);
    pm_loader_error();
    loads_searched = loads;
}

pm_dropin_function pm_dropin_next(pm_dropin_naming naming, pm_dropin_routine routine, portmath_type type)
{
    if (!found[naming][routine][type])
        search_if_more_is_loaded();
    return found[naming][routine][type];
}
