#include "opencl/driver/instructions.h"

#include "model/variant.h"
#include "opencl/driver/cl.h"
#include "opencl/driver/quirks.h"

#include <stdlib.h>
#include <string.h>

/* From cl_nv_device_attribute_query and cl_intel_required_subgroup_size. */
enum {
    DEVICE_CAPABILITY_MAJOR_NV = 0x4000,
    DEVICE_CAPABILITY_MINOR_NV = 0x4001,
    DEVICE_SUB_GROUP_SIZES_INTEL = 0x4108
};

/* The size of Khronos sub-groups cannot be queried until a kernel is built. Few GPUs have fewer lanes than this. */
enum { KHR_LANES = 16 };

static bool has_extension(const char *extensions, const char *name)
{
    const size_t length = strlen(name);
    for (const char *at = strstr(extensions, name); at; at = strstr(at + length, name))
        if (at[length] == ' ' || at[length] == '\0')
            return true;
    return false;
}

/* 0 if the driver refuses. */
static int64_t ask_uint(const pm_device *device, cl_device_info what)
{
    cl_uint value = 0;
    return clGetDeviceInfo(device->native, what, sizeof value, &value, NULL) == CL_SUCCESS ? value : 0;
}

/* The f64 matrix instructions pay off only on compute capabilities 8.0 and 9.0. On 9.0 they also speed up f32. */
static void describe_nvidia(pm_device *device)
{
    const int64_t target =
        10 * ask_uint(device, DEVICE_CAPABILITY_MAJOR_NV) + ask_uint(device, DEVICE_CAPABILITY_MINOR_NV);
    if (target < 80 || !device->wide_indices || device->warp != 32)
        return;
    device->instructions = PM_PTX;
    device->lanes = 32;
    device->ptx_target = target;
    device->units = PM_NVIDIA_MMA;
    device->has_fast_f64_units = target == 80 || target == 90;
    device->has_fast_f32_units = target == 90;
    device->has_tf32_units = true;
}

/* From gfx10, a shuffle stays within 32 lanes even in a wave of 64. */
static void describe_amd(pm_device *device)
{
    const int64_t chip = pm_cl_amd_chip(device);
    if (chip < 0x900)
        return;
    device->instructions = PM_AMD_BUILTINS;
    device->lanes = chip < 0x1000 ? 64 : 32;
    if (chip == 0x90a || (chip >= 0x940 && chip <= 0x950)) {
        device->units = PM_AMD_MFMA;
        device->has_fast_f64_units = chip < 0x950;
        device->has_fast_f32_units = true;
        device->has_tf32_units = chip >= 0x940 && chip < 0x950;
        device->units_flush_halves = chip == 0x90a;
    } else if (chip >= 0x1100 && chip < 0x1200 && device->warp == 32) {
        device->units = PM_AMD_WMMA;
    }
}

/* The narrowest sub-groups leave a work-item the most registers, and are the only ones that XMX takes. */
static void describe_intel(const char *extensions, pm_device *device)
{
    size_t sizes[16] = {0};
    if (clGetDeviceInfo(device->native, DEVICE_SUB_GROUP_SIZES_INTEL, sizeof sizes, sizes, NULL) != CL_SUCCESS)
        return;
    for (int i = 0; i < PM_COUNT(sizes); i++)
        if (sizes[i] == 8 || (sizes[i] == 16 && device->lanes == 0)) {
            device->instructions = PM_INTEL_SUB_GROUPS;
            device->lanes = (int64_t)sizes[i];
        }
    if (device->lanes > 0 && has_extension(extensions, "cl_intel_subgroup_matrix_multiply_accumulate"))
        device->units = PM_INTEL_XMX;
}

/* `versions` starts with the device's version, such as "OpenCL 3.0". */
static void describe_khronos(pm_device *device)
{
    const int64_t major = strtol(device->versions + strcspn(device->versions, " "), NULL, 10);
    if (major < 2)
        return;
    device->instructions = PM_KHR_SUB_GROUPS;
    device->lanes = KHR_LANES;
    device->language = pm_min(major, 3);
}

static void describe_gpu(const char *extensions, pm_device *device)
{
    if (has_extension(extensions, "cl_nv_device_attribute_query"))
        describe_nvidia(device);
    else if (has_extension(extensions, "cl_amd_device_attribute_query"))
        describe_amd(device);
    else if (has_extension(extensions, "cl_intel_subgroups") &&
             has_extension(extensions, "cl_intel_required_subgroup_size"))
        describe_intel(extensions, device);
    else if (has_extension(extensions, "cl_khr_subgroup_shuffle"))
        describe_khronos(device);
}

/* The emulations take the shapes of the device's own instructions, or if it has none, NVIDIA's. */
static void emulate(pm_device *device)
{
    device->emulates_intrinsics = true;
    device->instructions = PM_PLAIN_C;
    device->ptx_target = 0;
    device->has_fast_f64_units = false;
    if (device->lanes == 0) {
        device->lanes = 32;
        device->units = PM_NVIDIA_MMA;
        device->has_tf32_units = true;
    }
}

void pm_cl_describe_instructions(const char *extensions, pm_device *device)
{
    pm_intrinsics_setting setting = PM_INTRINSICS_OFF;
    /* An invalid setting is reported when a context is created. */
    if (pm_intrinsics_from_environment(&setting) != PORTMATH_OK || setting == PM_INTRINSICS_OFF)
        return;
    if (device->kind != PORTMATH_DEVICE_CPU)
        describe_gpu(extensions, device);
    if (setting == PM_INTRINSICS_EMULATE)
        emulate(device);
}
