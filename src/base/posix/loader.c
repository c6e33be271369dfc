#include "base/loader.h"

#include <dlfcn.h>
#include <stddef.h>
#include <stdint.h>
#ifdef __GLIBC__
#include <execinfo.h>
#endif

/* All isolated libraries share one namespace, so only one extra copy of the C library is loaded. */
static void *open_apart(const char *name)
{
#ifdef __GLIBC__
    static _Atomic Lmid_t shared = LM_ID_NEWLM;
    Lmid_t used = shared;
    void *const library = dlmopen(used, name, RTLD_NOW | RTLD_LOCAL);
    if (library && dlinfo(library, RTLD_DI_LMID, &used) == 0)
        shared = used;
    return library;
#else
    (void)name;
    return NULL;
#endif
}

void *pm_loader_open(const char *name, pm_load_mode mode)
{
    static const int flags[] = {
        [PM_LOAD_WHOLE] = RTLD_NOW, [PM_LOAD_LAZILY] = RTLD_LAZY, [PM_LOAD_NOTHING] = RTLD_LAZY | RTLD_NOLOAD};
    return mode == PM_LOAD_APART ? open_apart(name) : dlopen(name, flags[mode] | RTLD_LOCAL);
}

void pm_loader_close(void *library) { dlclose(library); }

void *pm_loader_symbol(void *library, const char *name) { return dlsym(library ? library : RTLD_DEFAULT, name); }

const char *pm_loader_path_of(const void *address)
{
    Dl_info place;
    return address && dladdr(address, &place) ? place.dli_fname : NULL;
}

void pm_loader_keep(const void *address)
{
    const char *const path = pm_loader_path_of(address);
    if (path)
        dlopen(path, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
}

/* The only way to know is to find dlopen in a backtrace. dladdr is slow, so it is called only for return addresses just
 * past the start of dlopen. */
bool pm_loader_is_held(void)
{
#ifdef __GLIBC__
    void *callers[128];
    for (int i = backtrace(callers, sizeof callers / sizeof *callers); i-- > 0;) {
        Dl_info place;
        if ((uintptr_t)callers[i] - (uintptr_t)dlopen < 4096 && dladdr(callers[i], &place) &&
            place.dli_saddr == (void *)dlopen)
            return true;
    }
#endif
    return false;
}

const char *pm_loader_error(void)
{
    const char *const reason = dlerror();
    return reason ? reason : "no reason given";
}
