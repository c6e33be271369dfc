#include "opencl/driver/quirks.h"

#include "base/environment.h"
#include "base/files.h"
#include "base/loader.h"
#include "base/log.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

static void single_item_groups(pm_device *device)
{
    if (pm_device_is_cpu(device))
        device->max_group = 1;
}

static void own_vectors(pm_device *device) { device->emulates_gpu = false; }

static void slow_local_memory(pm_device *device) { device->local_is_fast = false; }

static void short_loops(pm_device *device) { device->loop_limit = 65535; }

static void serial_compiler(pm_device *device) { device->compiles_serially = true; }

static void plain_groups(pm_device *device) { device->misoptimises_groups = pm_device_is_cpu(device); }

static void plain_groups_from_7(pm_device *device)
{
    if (strtol(device->driver, NULL, 10) >= 7)
        plain_groups(device);
}

static void own_linker(pm_device *device) { device->runs_linker = true; }

static void large_groups(pm_device *device) { device->takes_any_group = device->ptx_target > 0; }

static void large_local_arrays(pm_device *device)
{
    if (device->ptx_target == 90 && strtol(device->driver, NULL, 10) >= 580)
        device->extra_local_bytes = pm_max(0, 227 * PM_KIB - device->local_bytes);
}

static const struct {
    const char *platform, *name; /* substrings to match; "" matches any */
    void (*correct)(pm_device *device);
    const char *reason;
} quirks[] = {
    {"Apple", "", single_item_groups, "on the CPU, a kernel with a barrier runs only in work-groups of one item"},
    {"", "llvmpipe", short_loops, "a work-item's loops end silently after 65535 turns in all"},
    {"Oclgrind", "", serial_compiler, "the programs of a context share LLVM's state"},
    {"Portable", "", own_vectors, "on 64-bit ARM it reports no vectors, and compiles them to NEON's"},
    {"Portable", "", plain_groups_from_7, "from version 7, values that it recomputes after a barrier can be wrong"},
    {"Portable", "", own_linker, "it links each kernel at its first launch, and aborts if that fails"},
    {"Intel", "", plain_groups, "on the CPU, vectorising across a group's work-items gives wrong answers and crashes"},
    {"", "Mali", slow_local_memory, "local memory is global memory, whatever the driver reports"},
    {"NVIDIA", "", large_groups, "every kernel reports a limit of 256 work-items, and runs in larger groups"},
    {"NVIDIA", "", large_local_arrays,
     "from driver 580, compute capability 9.0 takes local arrays of 227 KiB, though it reports 48"},
};

int64_t pm_cl_amd_chip(const pm_device *device)
{
    return strncmp(device->name, "gfx", 3) == 0 ? strtol(device->name + 3, NULL, 16) : 0;
}

bool pm_cl_linker_folder(char *path)
{
    const char *const chosen = pm_variable("POCL_CACHE_DIR");
    return (chosen ? pm_path(path, "%s", chosen) : pm_user_cache_path(path, "pocl", "kcache")) == PORTMATH_OK;
}

/* A binary's header names the folder that it is unpacked to. */
bool pm_cl_binary_is_unpacked(const unsigned char *binary, size_t size)
{
    enum { NAME_OFFSET = 36, NAME_LENGTH = 40 };
    char name[NAME_LENGTH + 1] = "", folder[PM_PATH_SIZE], path[PM_PATH_SIZE];
    if (size < NAME_OFFSET + NAME_LENGTH || !pm_cl_linker_folder(folder))
        return false;
    memcpy(name, binary + NAME_OFFSET, NAME_LENGTH);
    return strspn(name, "ABCDEFGHIJKLMNOP/") == NAME_LENGTH &&
           pm_path(path, "%s/%s/program.bc", folder, name) == PORTMATH_OK && pm_path_exists(path);
}

/* Some PoCL builds ship a linker in their own prefix, and from version 7 it may be built in. An OpenCL handle starts
 * with the address of the driver's dispatch table, which locates the driver's file. */
bool pm_cl_linker_is_missing(const pm_device *device)
{
    const char *const driver = pm_loader_path_of(*(void *const *)device->native), *const name =
                                                                                      driver ? strrchr(driver, '/')
                                                                                             : NULL;
    if (!name || strtol(device->driver, NULL, 10) >= 7 ||
        pm_folder_search(driver, (size_t)(name - driver), "/../bin/*ld" PM_PROGRAM_SUFFIX, NULL, NULL))
        return false;
    for (const char *folder = pm_variable("PATH"); folder && *folder;) {
        const size_t length = strcspn(folder, PM_FOLDER_SEPARATOR);
        if (pm_folder_search(folder, length, "/ld" PM_PROGRAM_SUFFIX, NULL, NULL))
            return false;
        folder += length + (folder[length] != '\0');
    }
    return true;
}

/* PoCL loads a library for each kind of device as it starts its threads. */
bool pm_cl_driver_is_running(void)
{
    pm_loaded_file file;
    for (int index = 1; pm_loader_file(index, &file); index++)
        if (strstr(file.path, "libpocl-devices-"))
            return true;
    return false;
}

/* PoCL 3 starts a thread for each compute unit as its devices are listed. They wake while the caller still runs, so two
 * often land on one core and stay there for milliseconds. */
bool pm_cl_wants_bound_threads(const pm_device *device)
{
    return pm_contains_word(device->platform, "Portable") && strtol(device->driver, NULL, 10) == 3 &&
           pm_device_is_cpu(device) && device->compute_units > 1 && !pm_variable("POCL_AFFINITY");
}

void pm_cl_quirks_apply(pm_device *device)
{
    for (int i = 0; i < PM_COUNT(quirks); i++)
        if (pm_contains_word(device->platform, quirks[i].platform) && pm_contains_word(device->name, quirks[i].name)) {
            pm_log(PORTMATH_LOG_DEBUG, "quirk for %s: %s", device->name, quirks[i].reason);
            quirks[i].correct(device);
        }
}
