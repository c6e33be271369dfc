/* Device memory. */
#ifndef PM_OPENCL_RUNTIME_MEMORY_H
#define PM_OPENCL_RUNTIME_MEMORY_H

#include "opencl/runtime/runtime.h"

/* Kernels make accesses of up to this many bytes where the offsets allow, so memory starts on such a boundary. */
enum { PM_MEMORY_ALIGNMENT = 16 };

struct pm_memory {
    cl_mem handle;
};

/* `host` goes with CL_MEM_USE_HOST_PTR or CL_MEM_COPY_HOST_PTR in `flags`. */
portmath_status pm_memory_allocate(const pm_runtime *runtime, cl_mem_flags flags, int64_t bytes, void *host,
                                   pm_memory *memory);

/* Retains the caller's buffer, if it belongs to the runtime's context. */
portmath_status pm_memory_wrap(const pm_runtime *runtime, cl_mem handle, pm_memory *memory, size_t *bytes);

/* Commands that use the memory keep it alive until they finish. */
void pm_memory_release(pm_memory *memory);

#endif
