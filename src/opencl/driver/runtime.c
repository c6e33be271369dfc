#include "opencl/driver/runtime.h"

#include "base/loader.h"
#include "base/machine.h"
#include "base/room.h"
#include "base/threads.h"
#include "opencl/driver/compiler.h"
#include "opencl/driver/saver.h"

#include <stdlib.h>
#include <string.h>

/* Each compilation takes a few hundred megabytes. */
enum { MOST_BUILDERS = 4 };

static pthread_mutex_t registry_lock = PTHREAD_MUTEX_INITIALIZER;
static pm_runtime *registry;

static portmath_status open_context(cl_device_id id, cl_context *context)
{
    if (*context)
        return PM_CL(clRetainContext, *context);
    cl_platform_id platform = NULL;
    PM_TRY(PM_CL(clGetDeviceInfo, id, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, NULL));
    const cl_context_properties properties[] = {CL_CONTEXT_PLATFORM, (cl_context_properties)platform, 0};
    cl_int error = CL_SUCCESS;
    *context = clCreateContext(properties, 1, &id, NULL, NULL, &error);
    return pm_cl_check("clCreateContext", error);
}

static portmath_status create(cl_context context, const pm_device *device, pm_variant_catalog catalog,
                              pm_runtime **created)
{
    pm_runtime *const runtime = malloc(sizeof *runtime);
    if (!runtime)
        return pm_no_memory();
    *runtime = (pm_runtime){.next = registry,
                            .adopted = context != NULL,
                            .context = context,
                            .device = *device,
                            .kernels_lock = PTHREAD_MUTEX_INITIALIZER,
                            .kernel_built = PTHREAD_COND_INITIALIZER,
                            .launch_lock = PTHREAD_MUTEX_INITIALIZER};
    const portmath_status status = open_context(device->native, &runtime->context);
    if (status != PORTMATH_OK) {
        free(runtime);
        return status;
    }
    pm_tuning_store_load(&runtime->tuning, device, catalog);
    *created = registry = runtime;
    return PORTMATH_OK;
}

portmath_status pm_runtime_acquire(cl_context context, const pm_device *device, pm_variant_catalog catalog,
                                   pm_runtime **runtime)
{
    pthread_mutex_lock(&registry_lock);
    pm_runtime *match = registry;
    while (match &&
           !(match->device.native == device->native && (context ? match->context == context : !match->adopted)))
        match = match->next;
    const portmath_status status = match ? PORTMATH_OK : create(context, device, catalog, &match);
    if (status == PORTMATH_OK) {
        match->users++;
        *runtime = match;
    }
    pthread_mutex_unlock(&registry_lock);
    return status;
}

static void destroy(pm_runtime *runtime)
{
    pm_saver_forget(runtime);
    while (runtime->kernels) {
        pm_kernel *const kernel = runtime->kernels;
        runtime->kernels = kernel->next;
        pm_kernel_destroy(kernel);
    }
    pm_tuning_store_free(&runtime->tuning);
    clReleaseContext(runtime->context);
    pthread_mutex_destroy(&runtime->kernels_lock);
    pthread_cond_destroy(&runtime->kernel_built);
    pthread_mutex_destroy(&runtime->launch_lock);
    free(runtime);
}

void pm_runtime_release(pm_runtime *runtime)
{
    pthread_mutex_lock(&registry_lock);
    const bool last = --runtime->users == 0 && !pm_compiler_is_retired(); /* releasing a program needs the compiler */
    for (pm_runtime **link = &registry; last && *link; link = &(*link)->next)
        if (*link == runtime) {
            *link = runtime->next;
            break;
        }
    pthread_mutex_unlock(&registry_lock);
    if (last)
        destroy(runtime);
}

/* Another thread may still be reading the refusal, so the kernel is not freed. Without a name, `find` skips it. */
static void forget(pm_kernel *kernel) { kernel->spec.file = ""; }

/* Unlinks a match, so that the caller can put it at the front, where the next search is likely to want it. */
static pm_kernel *find(pm_runtime *runtime, const pm_kernel_spec *spec)
{
    for (pm_kernel **link = &runtime->kernels; *link; link = &(*link)->next) {
        pm_kernel *const kernel = *link;
        if (strcmp(kernel->spec.file, spec->file) == 0 && strcmp(kernel->spec.options, spec->options) == 0 &&
            (!spec->callers_source || strcmp(kernel->spec.callers_source, spec->callers_source) == 0)) {
            *link = kernel->next;
            return kernel;
        }
    }
    return NULL;
}

portmath_status pm_runtime_kernel(pm_runtime *runtime, const pm_kernel_spec *spec, pm_kernel **kernel)
{
    pthread_mutex_lock(&runtime->kernels_lock);
    *kernel = find(runtime, spec);
    if (!*kernel)
        *kernel = pm_kernel_create(spec);
    if (*kernel) {
        (*kernel)->next = runtime->kernels;
        runtime->kernels = *kernel;
    }
    pthread_mutex_unlock(&runtime->kernels_lock);
    return *kernel ? PORTMATH_OK : pm_no_memory();
}

typedef struct {
    pm_runtime *runtime;
    pm_kernel *const *kernels;
    size_t count;
    pm_build_counts *counts;
} builds;

/* Each thread takes the next kernel that nobody has. */
static void build_unclaimed(void *data, int share, int shares)
{
    (void)share, (void)shares;
    const builds *const b = data;
    pm_runtime *const runtime = b->runtime;
    for (size_t i = 0; i < b->count; i++) {
        pm_kernel *const kernel = b->kernels[i];
        pm_kernel_state expected = PM_UNBUILT;
        if (!atomic_compare_exchange_strong(&kernel->state, &expected, PM_BUILDING))
            continue;
        pm_kernel_build(kernel, runtime->context, &runtime->device);
        pthread_mutex_lock(&runtime->kernels_lock);
        if (kernel->failure != PORTMATH_OK)
            forget(kernel);
        else
            ++*(kernel->loaded ? &b->counts->loaded : &b->counts->compiled);
        runtime->unsaved_kernels += kernel->unsaved && kernel->handle;
        kernel->state = PM_BUILT;
        pthread_cond_broadcast(&runtime->kernel_built);
        pthread_mutex_unlock(&runtime->kernels_lock);
    }
}

void pm_runtime_build(pm_runtime *runtime, pm_kernel *const *kernels, size_t count, pm_build_counts *counts)
{
    const bool alone = runtime->device.compiles_serially || pm_kernels_are_watched() || pm_memory_is_limited() ||
                       (count > 1 && pm_loader_is_held());
    const int64_t threads = alone ? 1 : pm_min(pm_min((int64_t)count, pm_usable_cores()), MOST_BUILDERS);
    pm_run_shares((int)threads, build_unclaimed, &(builds){runtime, kernels, count, counts});
    pm_saver_watch_exit();
    pthread_mutex_lock(&runtime->kernels_lock);
    for (size_t i = 0; i < count; i++)
        while (kernels[i]->state != PM_BUILT)
            pthread_cond_wait(&runtime->kernel_built, &runtime->kernels_lock);
    pthread_mutex_unlock(&runtime->kernels_lock);
}

void pm_runtime_forget_refusals(pm_runtime *runtime)
{
    pthread_mutex_lock(&runtime->kernels_lock);
    for (pm_kernel *kernel = runtime->kernels; kernel; kernel = kernel->next)
        if (kernel->state == PM_BUILT && !kernel->handle)
            forget(kernel);
    pthread_mutex_unlock(&runtime->kernels_lock);
}
