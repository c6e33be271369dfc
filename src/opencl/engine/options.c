#include "opencl/engine/options.h"

#include "base/text.h"
#include "model/types.h"

#include <inttypes.h>

pm_kernel_spec pm_kernel_spec_for(const pm_device *device, const char *file, portmath_type type, int64_t group)
{
    pm_kernel_spec spec = {.file = file, .type = type, .group = group};
    /* -w: some drivers print a count of warnings to standard error. */
    pm_append(spec.options, sizeof spec.options, "-w -DTYPE=%s -DWIDE_INDICES=%d -DGROUP_SIZE=%" PRId64,
              pm_type_name(type), device->wide_indices, group);
    /* Where the narrowest sub-groups have 16 lanes, Intel's compiler would choose 32 and spill registers. */
    if (device->instructions == PM_INTEL_SUB_GROUPS && device->lanes == 16)
        pm_define(&spec, "INTEL_WIDTH", device->lanes);
    if (group > 1 && device->misoptimises_groups)
        pm_append(spec.options, sizeof spec.options, " -cl-opt-disable");
    return spec;
}

void pm_define(pm_kernel_spec *spec, const char *name, int64_t value)
{
    pm_append(spec->options, sizeof spec->options, " -D%s=%" PRId64, name, value);
}

void pm_define_type(pm_kernel_spec *spec, const char *name, portmath_type type)
{
    pm_append(spec->options, sizeof spec->options, " -D%s=%s", name, pm_type_name(type));
}

pm_kernel_spec pm_vector_spec(const pm_device *device, const char *file, portmath_type type, int64_t bytes)
{
    pm_kernel_spec spec = pm_kernel_spec_for(device, file, type, 1);
    pm_define(&spec, "WIDTH", bytes / (pm_type_is_double(type) ? 8 : 4));
    return spec;
}
