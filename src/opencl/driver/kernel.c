#include "opencl/driver/kernel.h"

#include "base/children.h"
#include "base/foreign.h"
#include "base/log.h"
#include "base/text.h"
#include "opencl/driver/compiler.h"
#include "opencl/driver/source.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_PROGRAM_DEVICES = 64 };

static pm_kernel_watcher current_watcher;
static unsigned current_watch;

void pm_kernel_watch(pm_kernel_watcher watcher)
{
    current_watcher = watcher;
    current_watch++;
}

bool pm_kernels_are_watched(void) { return current_watcher != NULL; }

static void announce(const pm_kernel *kernel, pm_kernel_event event, const char *account)
{
    if (current_watcher)
        current_watcher(event, kernel->spec.file, kernel->spec.options, account);
}

portmath_status pm_kernel_set_argument(const pm_kernel *kernel, size_t index, const void *value, size_t size)
{
    return PM_CL(clSetKernelArg, kernel->handle, (cl_uint)index, size, value);
}

void pm_kernel_announce_launch(pm_kernel *kernel)
{
    if (kernel->watch != current_watch)
        announce(kernel, PM_KERNEL_LAUNCHING, "");
    kernel->watch = current_watch;
}

/* PoCL compiles a second version of a kernel for launches of LARGE_LAUNCH_ITEMS or more. Binaries seldom include it. */
enum { SMALL_LAUNCH = 1, LARGE_LAUNCH = 2, LARGE_LAUNCH_ITEMS = 65535 };

static unsigned class_of_launch(const pm_kernel *kernel, int64_t groups)
{
    return groups * kernel->spec.group < LARGE_LAUNCH_ITEMS ? SMALL_LAUNCH : LARGE_LAUNCH;
}

pm_novelty pm_kernel_novelty(const pm_kernel *kernel, int64_t groups)
{
    const unsigned kind = class_of_launch(kernel, groups);
    if (kernel->launched & kind)
        return PM_NOTHING_NEW;
    return kernel->loaded && kind == SMALL_LAUNCH ? PM_NEW_BINARY : PM_NEW_CODE;
}

void pm_kernel_note_launch(pm_kernel *kernel, int64_t groups) { kernel->launched |= class_of_launch(kernel, groups); }

static void release_program(pm_kernel *kernel)
{
    if (kernel->handle)
        clReleaseKernel(kernel->handle);
    if (kernel->program)
        clReleaseProgram(kernel->program);
    kernel->handle = NULL;
    kernel->program = NULL;
}

static void explain_build_failure(pm_kernel *kernel, cl_device_id id)
{
    size_t size = 0;
    char *log = NULL;
    if (clGetProgramBuildInfo(kernel->program, id, CL_PROGRAM_BUILD_LOG, 0, NULL, &size) == CL_SUCCESS)
        log = calloc(size + 1, 1);
    if (log && clGetProgramBuildInfo(kernel->program, id, CL_PROGRAM_BUILD_LOG, size, log, NULL) != CL_SUCCESS)
        *log = '\0';
    const char *const text = log ? pm_trim(log) : "";
    pm_error_set("%s: %s", pm_error_message(),
                 *text ? text : "the log is empty, so the driver's compiler may be missing; run 'portmath doctor'");
    kernel->log = log;
}

static portmath_status finish_program(pm_kernel *kernel, cl_device_id id)
{
    const portmath_status built = PM_CL(clBuildProgram, kernel->program, 1, &id, kernel->spec.options, NULL, NULL);
    if (built != PORTMATH_OK) {
        explain_build_failure(kernel, id);
        return built;
    }
    char name[64];
    snprintf(name, sizeof name, "%s", kernel->spec.file);
    name[strcspn(name, "/")] = '_';
    cl_int error = CL_SUCCESS;
    kernel->handle = clCreateKernel(kernel->program, name, &error);
    return pm_cl_check("clCreateKernel", error);
}

static bool load_binary(pm_kernel *kernel, cl_context context, cl_device_id id, const unsigned char *binary,
                        size_t size)
{
    const unsigned char *binaries[] = {binary};
    cl_int error = CL_SUCCESS;
    kernel->program = clCreateProgramWithBinary(context, 1, &id, &size, binaries, NULL, &error);
    const bool loaded =
        pm_cl_check("clCreateProgramWithBinary", error) == PORTMATH_OK && finish_program(kernel, id) == PORTMATH_OK;
    if (!loaded) {
        pm_log(PORTMATH_LOG_WARN, "the driver refused the saved binary of %s: %s", kernel->spec.file,
               pm_error_message());
        release_program(kernel);
        free(kernel->log);
        kernel->log = NULL;
    }
    return loaded;
}

static portmath_status load_saved(pm_kernel *kernel, cl_context context, const pm_device *device,
                                  const pm_binary_key *key)
{
    size_t size = 0;
    unsigned char *const binary = pm_binary_cache_load(key, &size);
    const portmath_status status = binary ? pm_compiler_check_binary(device, binary, size) : PORTMATH_OK;
    kernel->loaded = binary && status == PORTMATH_OK && load_binary(kernel, context, device->native, binary, size);
    free(binary);
    return status;
}

/* The current error message becomes the reason. */
static void refuse(pm_kernel *kernel, pm_step_down cause)
{
    kernel->cause = cause;
    pm_append(kernel->refusal, sizeof kernel->refusal, "%s: %s", kernel->spec.file, pm_error_message());
    pm_log(PORTMATH_LOG_WARN, "the device refuses %s", kernel->refusal);
    if (cause == PM_STEP_DOWN_FAILURE)
        announce(kernel, PM_KERNEL_FAILED, kernel->log && *kernel->log ? kernel->log : kernel->refusal);
    release_program(kernel);
}

static portmath_status check_limits(pm_kernel *kernel, const pm_device *device)
{
    size_t group = 0;
    cl_ulong local = 0;
    PM_TRY(PM_CL(clGetKernelWorkGroupInfo, kernel->handle, device->native, CL_KERNEL_WORK_GROUP_SIZE, sizeof group,
                 &group, NULL));
    PM_TRY(PM_CL(clGetKernelWorkGroupInfo, kernel->handle, device->native, CL_KERNEL_LOCAL_MEM_SIZE, sizeof local,
                 &local, NULL));
    if ((int64_t)group < kernel->spec.group && !device->takes_any_group) {
        kernel->group_limit = pm_max(1, (int64_t)group);
        pm_error_set("it runs in work-groups of at most %zu items, not %" PRId64, group, kernel->spec.group);
        refuse(kernel, PM_STEP_DOWN_LIMIT);
    } else if (local > (cl_ulong)pm_local_limit(device)) {
        pm_error_set("it needs %" PRIu64 " bytes of local memory, of %" PRId64, (uint64_t)local,
                     pm_local_limit(device));
        refuse(kernel, PM_STEP_DOWN_LIMIT);
    }
    return PORTMATH_OK;
}

typedef struct {
    pm_kernel *kernel;
    cl_context context;
    const pm_device *device;
    const char *source;
} build_request;

static portmath_status build(void *data)
{
    const build_request *const o = data;
    pm_kernel *const kernel = o->kernel;
    const pm_device *const device = o->device;
    pm_binary_key key;
    pm_binary_key_make(&key, device, kernel->spec.file, kernel->spec.options, o->source);
    PM_TRY(load_saved(kernel, o->context, device, &key));
    pm_log(PORTMATH_LOG_DEBUG, "%s %s %s", kernel->loaded ? "loaded" : "compiling", kernel->spec.file,
           kernel->spec.options);
    if (kernel->loaded)
        return check_limits(kernel, device);

    PM_TRY(pm_compiler_check(device));
    cl_int error = CL_SUCCESS;
    kernel->program = clCreateProgramWithSource(o->context, 1, (const char *[]){o->source}, NULL, &error);
    PM_TRY(pm_cl_check("clCreateProgramWithSource", error));
    const portmath_status status = finish_program(kernel, device->native);
    if (status == PORTMATH_DEVICE_ERROR) {
        refuse(kernel, PM_STEP_DOWN_FAILURE);
        return PORTMATH_OK;
    }
    PM_TRY(status);
    kernel->unsaved = malloc(sizeof key);
    if (kernel->unsaved)
        *kernel->unsaved = key;
    return check_limits(kernel, device);
}

pm_kernel *pm_kernel_create(const pm_kernel_spec *spec)
{
    const size_t source_bytes = spec->callers_source ? strlen(spec->callers_source) + 1 : 0;
    pm_kernel *const kernel = calloc(1, sizeof *kernel + source_bytes);
    if (kernel)
        kernel->spec = *spec;
    if (kernel && spec->callers_source)
        kernel->spec.callers_source = memcpy(kernel + 1, spec->callers_source, source_bytes);
    return kernel;
}

void pm_kernel_build(pm_kernel *kernel, cl_context context, const pm_device *device)
{
    static pthread_mutex_t serial_lock = PTHREAD_MUTEX_INITIALIZER;
    char *source = NULL;
    kernel->failure = pm_cl_source(kernel->spec.file, &source);
    if (kernel->failure == PORTMATH_OK && kernel->spec.callers_source)
        kernel->failure = pm_cl_append_callers_source(kernel->spec.options, kernel->spec.callers_source, &source);
    if (device->compiles_serially)
        pthread_mutex_lock(&serial_lock);
    announce(kernel, PM_KERNEL_BUILDING, "");
    if (kernel->failure == PORTMATH_OK)
        kernel->failure = pm_foreign_run(build, &(build_request){kernel, context, device, source});
    announce(kernel, PM_KERNEL_BUILT, "");
    if (device->compiles_serially)
        pthread_mutex_unlock(&serial_lock);
    free(source);
    if (kernel->failure != PORTMATH_OK) {
        snprintf(kernel->refusal, sizeof kernel->refusal, "%s", pm_error_message());
        release_program(kernel);
    }
}

typedef struct {
    const pm_kernel *kernel;
    const pm_device *device;
    const pm_binary_key *key;
} saving;

/* A program lists a binary for every device of its context. PoCL lists only those it was built for: our one device. */
static portmath_status save(void *data)
{
    const saving *const s = data;
    const pm_kernel *const kernel = s->kernel;
    cl_device_id devices[MOST_PROGRAM_DEVICES];
    size_t sizes[MOST_PROGRAM_DEVICES] = {0}, list_bytes = 0;
    unsigned char *binaries[MOST_PROGRAM_DEVICES] = {0};
    PM_TRY(PM_CL(clGetProgramInfo, kernel->program, CL_PROGRAM_DEVICES, sizeof devices, devices, NULL));
    bool ready =
        clGetProgramInfo(kernel->program, CL_PROGRAM_BINARY_SIZES, sizeof sizes, sizes, &list_bytes) == CL_SUCCESS;
    const size_t count = ready ? list_bytes / sizeof *sizes : 0;
    for (size_t i = 0; i < count && ready; i++) { /* not all drivers skip a NULL slot */
        binaries[i] = malloc(sizes[i] + 1);
        ready = binaries[i];
    }
    ready = ready && clGetProgramInfo(kernel->program, CL_PROGRAM_BINARIES, count * sizeof *binaries, binaries, NULL) ==
                         CL_SUCCESS;
    for (size_t i = 0; i < count; i++) {
        if (ready && (count == 1 || devices[i] == s->device->native) && sizes[i] > 0)
            pm_binary_cache_save(s->key, binaries[i], sizes[i]);
        free(binaries[i]);
    }
    return PORTMATH_OK;
}

void pm_kernel_save(const pm_kernel *kernel, const pm_device *device, const pm_binary_key *key)
{
    if (pm_compiler_check(device) != PORTMATH_OK)
        return;
    if (device->runs_linker)
        pm_children_hold(PM_HOLD_BRIEF);
    pm_foreign_run(save, &(saving){kernel, device, key});
    if (device->runs_linker)
        pm_children_release(PM_HOLD_BRIEF);
}

void pm_kernel_destroy(pm_kernel *kernel)
{
    release_program(kernel);
    free(kernel->log);
    free(kernel->unsaved);
    free(kernel);
}
