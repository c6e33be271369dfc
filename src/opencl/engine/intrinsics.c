#include "opencl/engine/intrinsics.h"

#include "base/log.h"
#include "base/text.h"
#include "model/types.h"
#include "opencl/driver/source.h"

#include <stdlib.h>
#include <string.h>

/* A check is a kernel for one work-group, whose only argument is a zeroed buffer of this size. */
enum { RESULT_BYTES = 131072 };
enum { UNCHECKED, SOUND, FAULTY };

static const char *const check_files[] = {
    [PM_MATRIX_UNITS] = "checks/matrix_units", [PM_TF32_UNITS] = "checks/matrix_units", [PM_LANES] = "checks/lanes"};

void pm_define_instructions(pm_kernel_spec *spec, const pm_device *device, int64_t lanes)
{
    static const char *const names[] = {[PM_PTX] = "PTX_TARGET",
                                        [PM_AMD_BUILTINS] = "AMD_BUILTINS",
                                        [PM_INTEL_SUB_GROUPS] = "INTEL_SUB_GROUPS",
                                        [PM_KHR_SUB_GROUPS] = "KHR_SUB_GROUPS"};
    if (device->instructions == PM_KHR_SUB_GROUPS)
        pm_append(spec->options, sizeof spec->options, " -cl-std=CL%d.0", (int)device->language);
    pm_define(spec, "LANES", lanes);
    if (device->instructions != PM_PLAIN_C)
        pm_define(spec, names[device->instructions], device->instructions == PM_PTX ? device->ptx_target : 1);
}

/* Intel's GPUs with XMX can give a thread twice the registers, and then run half as many threads. */
void pm_ask_for_many_registers(pm_kernel_spec *spec, const pm_device *device)
{
    if (device->instructions == PM_INTEL_SUB_GROUPS && device->units == PM_INTEL_XMX &&
        spec->group <= 32 * device->lanes)
        pm_append(spec->options, sizeof spec->options, " -cl-intel-256-GRF-per-thread");
}

void pm_define_units(pm_kernel_spec *spec, const pm_device *device, pm_intrinsics_kind kind)
{
    pm_ask_for_many_registers(spec, device);
    pm_define_instructions(spec, device, device->lanes);
    pm_define(spec, "UNITS", device->units);
    if (kind == PM_TF32_UNITS)
        pm_define(spec, "TF32", 1);
    if (device->units_flush_halves && spec->type == PORTMATH_F16)
        pm_define(spec, "FLUSHES_HALVES", 1);
}

/* The lanes' check uses two sub-groups, to show that neither reads the other's lanes. */
static pm_kernel_spec check_spec(const pm_device *device, pm_intrinsics_kind kind, portmath_type type)
{
    const int64_t group = device->lanes * (kind == PM_LANES && device->max_group >= 2 * device->lanes ? 2 : 1);
    pm_kernel_spec spec = pm_kernel_spec_for(device, check_files[kind], type, group);
    if (kind == PM_LANES)
        pm_define_instructions(&spec, device, device->lanes);
    else
        pm_define_units(&spec, device, kind);
    return spec;
}

/* Uses a separate queue, since the stream's may be waiting for one of the caller's events. */
static portmath_status launch_and_read(pm_runtime *runtime, pm_kernel *kernel, const pm_memory *memory,
                                       unsigned char *results)
{
    pm_queue queue;
    PM_TRY(pm_memory_set_argument(memory, kernel, 0));
    PM_TRY(pm_queue_open(&queue, runtime, NULL));
    portmath_status status = pm_queue_launch(&queue, kernel, 1);
    if (status == PORTMATH_OK)
        status = pm_queue_transfer(&queue, memory, (pm_runs){0, RESULT_BYTES, RESULT_BYTES, 1}, NULL, results);
    pm_queue_close(&queue);
    return status;
}

static portmath_status run_check(pm_runtime *runtime, const pm_kernel_spec *spec, unsigned char *results)
{
    pm_kernel *const kernel = pm_kernel_create(spec);
    if (!kernel)
        return pm_no_memory();
    pm_kernel_build(kernel, runtime->context, &runtime->device);
    pm_memory memory;
    const portmath_status failure = kernel->failure != PORTMATH_OK ? kernel->failure : PORTMATH_DEVICE_ERROR;
    portmath_status status = kernel->handle
                                 ? pm_memory_allocate(runtime, PM_MEMORY_COPIED, RESULT_BYTES, results, &memory)
                                 : pm_fail(failure, "%s", kernel->refusal);
    if (status == PORTMATH_OK) {
        status = launch_and_read(runtime, kernel, &memory, results);
        pm_memory_release(&memory);
    }
    pm_kernel_destroy(kernel);
    return status;
}

static portmath_status compare(pm_runtime *runtime, const pm_kernel_spec *native, const pm_kernel_spec *emulation)
{
    unsigned char *const results = calloc(2, RESULT_BYTES);
    portmath_status status = results ? run_check(runtime, native, results) : pm_no_memory();
    if (status == PORTMATH_OK)
        status = run_check(runtime, emulation, results + RESULT_BYTES);
    if (status == PORTMATH_OK && memcmp(results, results + RESULT_BYTES, RESULT_BYTES) != 0)
        status = pm_fail(PORTMATH_DEVICE_ERROR, "%s: the instructions and their emulations differ", native->file);
    free(results);
    return status;
}

/* The cache holds "" for a pass, or the reason for a failure. Running out of memory is not cached. */
static int find_verdict(pm_runtime *runtime, pm_intrinsics_kind kind, portmath_type type)
{
    const pm_device *const device = &runtime->device;
    pm_device plain = *device;
    plain.instructions = PM_PLAIN_C;
    const pm_kernel_spec native = check_spec(device, kind, type), emulation = check_spec(&plain, kind, type);
    char *source = NULL;
    if (pm_cl_source(native.file, &source) != PORTMATH_OK)
        return UNCHECKED;
    pm_binary_key key;
    pm_binary_key_make(&key, device, "verdict", native.options, source);
    free(source);

    size_t size = 0;
    char *const saved = (char *)pm_binary_cache_load(&key, &size);
    portmath_status status = PORTMATH_OK;
    if (!saved)
        status = compare(runtime, &native, &emulation);
    else if (*saved)
        status = pm_fail(PORTMATH_DEVICE_ERROR, "%.*s", (int)size, saved);
    const char *const reason = status == PORTMATH_OK ? "" : pm_error_message();
    if (status != PORTMATH_OK)
        pm_log(PORTMATH_LOG_WARN, "%s runs plain kernels instead of its own instructions: %s", device->name, reason);
    char entry[PM_MESSAGE_SIZE];
    const int length = snprintf(entry, sizeof entry, "%s", reason);
    if (!saved && status != PORTMATH_OUT_OF_MEMORY && pm_binary_cache_writable())
        pm_binary_cache_save(&key, (const unsigned char *)entry, (size_t)length + 1);
    free(saved);
    pm_error_set("%s", entry);
    return status == PORTMATH_OK ? SOUND : status == PORTMATH_OUT_OF_MEMORY ? UNCHECKED : FAULTY;
}

bool pm_intrinsics_work(pm_job *job, pm_intrinsics_kind kind, portmath_type type)
{
    if (job->status != PORTMATH_OK)
        return false;
    if (job->device->instructions == PM_PLAIN_C)
        return true;
    pm_runtime *const runtime = job->runtime;
    atomic_int *const verdict = &runtime->verdicts[kind][type];
    if (*verdict == UNCHECKED)
        *verdict = find_verdict(runtime, kind, type);
    else if (*verdict == FAULTY)
        pm_error_set("%s failed for %s; 'portmath cache clear' repeats it", check_files[kind], pm_type_name(type));
    if (*verdict != SOUND)
        pm_job_note_step_down(job, PM_STEP_DOWN_FAILURE, pm_error_message());
    return *verdict == SOUND;
}

/* On AMD, half of a 64-lane wave can shuffle as a group of 32 lanes. */
int64_t pm_lane_width(const pm_device *device, int64_t group)
{
    const int64_t width = device->lanes > 32 && group % device->lanes != 0 ? 32 : device->lanes;
    return width > 0 && group % width == 0 && device->lanes <= device->max_group ? width : 0;
}

int64_t pm_lane_bytes(const pm_device *device, int64_t group)
{
    return 16 * (device->instructions == PM_PLAIN_C || device->instructions == PM_KHR_SUB_GROUPS ? group : 1);
}

int64_t pm_define_lanes(pm_job *job, pm_kernel_spec *spec)
{
    const int64_t width = pm_lane_width(job->device, spec->group);
    if (width == 0 || !pm_intrinsics_work(job, PM_LANES, pm_type_is_double(spec->type) ? PORTMATH_F64 : PORTMATH_F32))
        return 0;
    pm_define_instructions(spec, job->device, width);
    return width;
}
