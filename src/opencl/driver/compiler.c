#include "opencl/driver/compiler.h"

#include "base/error.h"
#include "base/machine.h"
#include "base/room.h"
#include "base/system.h"
#include "opencl/driver/quirks.h"

#include <stdatomic.h>

/* Each figure is at least twice what PoCL needs for our largest kernels. */
#define COMPILING_BYTES (320 * PM_MIB)
#define LOADING_BYTES (32 * PM_MIB)
#define THREAD_BYTES (96 * PM_MIB)
#define DISK_BYTES (8 * PM_MIB)
enum { OPEN_FILES = 32 };

static const char user[] = "the driver's compiler";
static atomic_bool is_retired;

void pm_compiler_retire(void) { is_retired = true; }
bool pm_compiler_is_retired(void) { return is_retired; }

portmath_status pm_compiler_check_alive(void)
{
    if (is_retired)
        return pm_fail(PORTMATH_UNSUPPORTED,
                       "the process is exiting, and the driver's compiler may be gone; in an exit "
                       "handler, only kernels that have run before can run");
    return PORTMATH_OK;
}

portmath_status pm_compiler_check_start(void)
{
    if (pm_cl_driver_is_running())
        return PORTMATH_OK;
    if (pm_memory_is_limited())
        PM_TRY(pm_room_in_memory(COMPILING_BYTES + pm_usable_cores() * THREAD_BYTES, "an OpenCL driver"));
    return pm_room_for_threads(pm_usable_cores(), "an OpenCL driver");
}

static portmath_status check(const pm_device *device, int64_t memory_bytes, bool writes)
{
    PM_TRY(pm_compiler_check_alive());
    PM_TRY(pm_room_in_memory(memory_bytes, user));
    if (!device->runs_linker)
        return PORTMATH_OK;
    PM_TRY(pm_room_for_open_files(OPEN_FILES, user));
    char folder[PM_PATH_SIZE];
    if (writes && pm_cl_linker_folder(folder) && pm_room_on_disk(folder, DISK_BYTES, user) != PORTMATH_OK)
        return pm_fail(PORTMATH_DEVICE_ERROR, "%s; POCL_CACHE_DIR names another folder", pm_error_message());
    return PORTMATH_OK;
}

portmath_status pm_compiler_check(const pm_device *device)
{
    PM_TRY(check(device, COMPILING_BYTES, true));
    if (!device->runs_linker)
        return PORTMATH_OK;
    if (pm_cl_linker_is_missing(device))
        return pm_fail(PORTMATH_DEVICE_ERROR, "the driver runs 'ld' to link a kernel, and PATH does not lead to it");
    return pm_room_for_threads(1, user);
}

portmath_status pm_compiler_check_binary(const pm_device *device, const unsigned char *binary, size_t size)
{
    return check(device, LOADING_BYTES, device->runs_linker && !pm_cl_binary_is_unpacked(binary, size));
}
