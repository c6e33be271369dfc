#include "base/loader.h"

#include "base/disk.h"
#include "base/environment.h"
#include "base/windows/win32.h"

#include <psapi.h>
#include <string.h>

enum { MOST_MODULES = 1024 };

static _Thread_local char reason[1024];

static void *fail(const char *name)
{
    const DWORD code = GetLastError();
    wchar_t wide[256] = L"";
    char words[3 * PM_COUNT(wide)] = "";
    FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK, NULL,
                   code, 0, wide, PM_COUNT(wide), NULL);
    pm_narrow(wide, words, sizeof words);
    snprintf(reason, sizeof reason, "%.200s: %s(error %lu)", name, words, code);
    return NULL;
}

/* The DLL's dependencies are looked for in its own folder first. */
static HMODULE load_file(const char *path)
{
    pm_wide_path wide;
    return pm_widen_path(path, &wide) ? LoadLibraryExW(wide.text, NULL, LOAD_WITH_ALTERED_SEARCH_PATH) : NULL;
}

/* Searches as Windows does, but skips the current folder: what is loaded must not depend on where a program starts. */
static HMODULE load_by_name(const char *name, const wchar_t *wide)
{
    HMODULE library = LoadLibraryExW(wide, NULL, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    DWORD cause = GetLastError();
    for (const char *folder = library ? NULL : pm_variable("PATH"); !library && folder && *folder;) {
        const size_t length = strcspn(folder, PM_FOLDER_SEPARATOR);
        char path[PM_PATH_SIZE];
        if (pm_path_is_absolute(folder) &&
            snprintf(path, sizeof path, "%.*s/%s", (int)length, folder, name) < PM_PATH_SIZE &&
            pm_disk_look(path, true, &(pm_disk_facts){0})) {
            library = load_file(path);
            cause = GetLastError();
        }
        folder += length + (folder[length] != '\0');
    }
    SetLastError(cause);
    return library;
}

void *pm_loader_open(const char *name, pm_load_mode mode)
{
    const bool is_path = strpbrk(name, PM_SLASHES) != NULL;
    pm_wide_path wide;
    HMODULE library = NULL;
    if (!(is_path ? pm_widen_path(name, &wide) : pm_widen(name, wide.text, PM_PATH_SIZE)))
        return fail(name);
    if (mode == PM_LOAD_NOTHING)
        return GetModuleHandleExW(0, wide.text, &library) ? library : fail(name);
    if (mode == PM_LOAD_APART) {
        SetLastError(ERROR_NOT_SUPPORTED);
        return fail(name);
    }
    DWORD errors = 0; /* a damaged file would otherwise open a dialog */
    SetThreadErrorMode(GetThreadErrorMode() | SEM_FAILCRITICALERRORS, &errors);
    library = is_path ? load_file(name) : load_by_name(name, wide.text);
    if (!library)
        fail(name);
    SetThreadErrorMode(errors, NULL);
    return library;
}

void pm_loader_close(void *library) { FreeLibrary(library); }

/* In the order of loading. Returns how many there are. */
static int list_modules(HMODULE *modules)
{
    DWORD bytes = 0;
    if (!K32EnumProcessModules(GetCurrentProcess(), modules, MOST_MODULES * sizeof(HMODULE), &bytes))
        return 0;
    return (int)pm_min(MOST_MODULES, bytes / (int64_t)sizeof(HMODULE));
}

void *pm_loader_symbol(void *library, const char *name)
{
    HMODULE modules[MOST_MODULES];
    modules[0] = library;
    const int count = library ? 1 : list_modules(modules);
    for (int i = 0; i < count; i++) {
        const FARPROC address = GetProcAddress(modules[i], name);
        if (address)
            return (void *)address;
    }
    return fail(name);
}

static bool name_module(HMODULE module, char *path)
{
    pm_wide_path wide;
    const DWORD length = GetModuleFileNameW(module, wide.text, PM_PATH_SIZE);
    return length > 0 && length < PM_PATH_SIZE && pm_narrow_path(wide.text, path, PM_PATH_SIZE);
}

static HMODULE module_at(const void *address, DWORD flags)
{
    HMODULE module = NULL;
    return address && GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | flags, address, &module) ? module
                                                                                                           : NULL;
}

const char *pm_loader_path_of(const void *address)
{
    static _Thread_local char path[PM_PATH_SIZE];
    HMODULE module = module_at(address, GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT);
    return module && name_module(module, path) ? path : NULL;
}

void pm_loader_keep(const void *address) { module_at(address, GET_MODULE_HANDLE_EX_FLAG_PIN); }

/* Windows forbids DllMain to load libraries or wait for threads, and so to call this library. */
bool pm_loader_is_held(void) { return false; }

const char *pm_loader_error(void) { return *reason ? reason : "no reason given"; }

bool pm_loader_file(int index, pm_loaded_file *file)
{
    HMODULE modules[MOST_MODULES];
    if (index >= list_modules(modules))
        return false;
    file->loads = 0;
    if (!name_module(modules[index], file->path))
        *file->path = '\0';
    return true;
}
