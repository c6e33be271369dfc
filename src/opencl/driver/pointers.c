#include "opencl/driver/pointers.h"

#include "base/loader.h"

/* From OpenCL 2.0 and cl_intel_unified_shared_memory. */
enum {
    DEVICE_SVM_CAPABILITIES = 0x1053,
    SVM_FINE_GRAIN_SYSTEM = 1 << 2,
    MEM_USES_SVM_POINTER = 0x1109,
    DEVICE_HOST_MEM_CAPABILITIES = 0x4190,
    DEVICE_DEVICE_MEM_CAPABILITIES = 0x4191,
    DEVICE_SHARED_MEM_CAPABILITIES = 0x4192,
    MEM_TYPE_UNKNOWN = 0x4196,
    MEM_TYPE_DEVICE = 0x4198,
    MEM_ALLOC_TYPE = 0x419A,
    MEM_ALLOC_BASE_PTR = 0x419B,
    MEM_ALLOC_SIZE = 0x419C,
    MEM_ALLOC_DEVICE = 0x419D
};

typedef void *(CL_API_CALL *svm_allocator)(cl_context context, cl_bitfield flags, size_t bytes, cl_uint alignment);
typedef void(CL_API_CALL *svm_releaser)(cl_context context, void *address);
typedef cl_int(CL_API_CALL *usm_query)(cl_context context, const void *address, cl_uint what, size_t size, void *value,
                                       size_t *needed);

/* 0 if the device does not know the query. */
static cl_bitfield capabilities(const pm_runtime *runtime, cl_device_info what)
{
    cl_bitfield bits = 0;
    return clGetDeviceInfo(runtime->device.native, what, sizeof bits, &bits, NULL) == CL_SUCCESS ? bits : 0;
}

static portmath_status check_span(const pm_runtime *runtime, const void *address, size_t bytes)
{
    if (bytes > PTRDIFF_MAX || bytes > UINTPTR_MAX - (uintptr_t)address)
        return pm_invalid("bytes is %zu, which reaches past the end of memory", bytes);
    return pm_memory_check_indexable(runtime, bytes);
}

/* Allocations are aligned, so an address that is rounded down stays in its allocation. */
static pm_memory memory_at(pm_pointer pointer)
{
    const size_t skew = (uintptr_t)pointer.address % PM_MEMORY_ALIGNMENT;
    pointer.address -= skew;
    return (pm_memory){.pointer = pointer, .skew = skew};
}

typedef enum { IS_SVM, IS_NOT_SVM, IS_TOO_LONG, IS_UNKNOWN } svm_verdict;

/* OpenCL cannot query an SVM pointer, but a buffer created over one may report that it uses SVM. */
static svm_verdict ask_buffer(const pm_runtime *runtime, void *address, size_t bytes)
{
    cl_int error = CL_SUCCESS;
    cl_mem buffer = clCreateBuffer(runtime->context, CL_MEM_USE_HOST_PTR, bytes, address, &error);
    if (error != CL_SUCCESS)
        return error == CL_INVALID_BUFFER_SIZE ? IS_TOO_LONG : IS_UNKNOWN;
    cl_bool is_svm = CL_FALSE;
    error = clGetMemObjectInfo(buffer, MEM_USES_SVM_POINTER, sizeof is_svm, &is_svm, NULL);
    clReleaseMemObject(buffer);
    return error != CL_SUCCESS ? IS_UNKNOWN : is_svm ? IS_SVM : IS_NOT_SVM;
}

/* A driver need not recognise a pointer into the middle of an allocation. Its "not SVM" is trusted only if it
 * recognises such a pointer of ours. */
static bool recognises_svm(const pm_runtime *runtime)
{
    const svm_allocator allocate = (svm_allocator)pm_loader_symbol(NULL, "clSVMAlloc");
    const svm_releaser release = (svm_releaser)pm_loader_symbol(NULL, "clSVMFree");
    const size_t step = PM_MEMORY_ALIGNMENT;
    char *const sample = allocate && release ? allocate(runtime->context, CL_MEM_READ_WRITE, 4 * step, 0) : NULL;
    if (!sample)
        return false;
    const bool recognised = ask_buffer(runtime, sample + step, step) == IS_SVM;
    release(runtime->context, sample);
    return recognised;
}

static portmath_status check_svm(const pm_runtime *runtime, const pm_memory *memory, size_t bytes)
{
    const size_t step = PM_MEMORY_ALIGNMENT;
    char *const start = memory->pointer.address;
    if (bytes == 0 || !recognises_svm(runtime))
        return PORTMATH_OK;
    if (ask_buffer(runtime, start, 1) == IS_NOT_SVM)
        return pm_invalid("pointer is %p, which is in no SVM allocation of the context's cl_context",
                          (void *)(start + memory->skew));
    const size_t last = (memory->skew + bytes - 1) / step * step;
    const svm_verdict end = ask_buffer(runtime, start + last, memory->skew + bytes - last);
    if (end == IS_NOT_SVM || end == IS_TOO_LONG)
        return pm_invalid("bytes is %zu, which reaches past the end of pointer's SVM allocation", bytes);
    return PORTMATH_OK;
}

portmath_status pm_memory_wrap_svm(const pm_runtime *runtime, void *address, size_t bytes, pm_memory *memory)
{
    const cl_bitfield svm = capabilities(runtime, DEVICE_SVM_CAPABILITIES);
    if (svm == 0)
        return pm_fail(PORTMATH_UNSUPPORTED, "%s has no shared virtual memory (SVM)", runtime->device.name);
    const pm_pointer pointer = {address, (pm_pointer_setter)pm_loader_symbol(NULL, "clSetKernelArgSVMPointer"),
                                (pm_pointer_copier)pm_loader_symbol(NULL, "clEnqueueSVMMemcpy")};
    if (!pointer.set_argument || !pointer.copy)
        return pm_fail(PORTMATH_UNSUPPORTED, "the OpenCL loader is older than 2.0, and has no calls for SVM");
    PM_TRY(check_span(runtime, address, bytes));
    *memory = memory_at(pointer);
    /* With fine-grained system SVM, all host memory is SVM. */
    return svm & SVM_FINE_GRAIN_SYSTEM ? PORTMATH_OK : check_svm(runtime, memory, bytes);
}

/* A device's memory also serves its sub-devices. */
static bool is_part_of(cl_device_id device, cl_device_id whole)
{
    while (device && device != whole)
        if (clGetDeviceInfo(device, CL_DEVICE_PARENT_DEVICE, sizeof(cl_device_id), &device, NULL) != CL_SUCCESS)
            return false;
    return device != NULL;
}

static portmath_status check_usm(const pm_runtime *runtime, usm_query query, const void *address, size_t bytes)
{
    const char *const action = "clGetMemAllocInfoINTEL";
    cl_uint type = MEM_TYPE_UNKNOWN;
    void *base = NULL;
    size_t size = 0;
    cl_device_id owner = NULL;
    PM_TRY(pm_cl_check(action, query(runtime->context, address, MEM_ALLOC_TYPE, sizeof type, &type, NULL)));
    if (type == MEM_TYPE_UNKNOWN)
        return pm_invalid("pointer is %p, which is in no USM allocation of the context's cl_context", address);
    PM_TRY(pm_cl_check(action, query(runtime->context, address, MEM_ALLOC_BASE_PTR, sizeof base, &base, NULL)));
    PM_TRY(pm_cl_check(action, query(runtime->context, address, MEM_ALLOC_SIZE, sizeof size, &size, NULL)));
    PM_TRY(pm_cl_check(action, query(runtime->context, address, MEM_ALLOC_DEVICE, sizeof(cl_device_id), &owner, NULL)));
    const size_t room = size - (size_t)((uintptr_t)address - (uintptr_t)base);
    if (bytes > room)
        return pm_invalid("bytes is %zu, which reaches past the end of pointer's USM allocation, %zu bytes on", bytes,
                          room);
    if (type == MEM_TYPE_DEVICE && owner && !is_part_of(runtime->device.native, owner))
        return pm_invalid("pointer is %p, which is in the memory of another device than the context's", address);
    return PORTMATH_OK;
}

portmath_status pm_memory_wrap_usm(const pm_runtime *runtime, void *address, size_t bytes, pm_memory *memory)
{
    cl_platform_id platform = NULL;
    PM_TRY(PM_CL(clGetDeviceInfo, runtime->device.native, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, NULL));
    const usm_query query = (usm_query)clGetExtensionFunctionAddressForPlatform(platform, "clGetMemAllocInfoINTEL");
    const pm_pointer pointer = {
        address, (pm_pointer_setter)clGetExtensionFunctionAddressForPlatform(platform, "clSetKernelArgMemPointerINTEL"),
        (pm_pointer_copier)clGetExtensionFunctionAddressForPlatform(platform, "clEnqueueMemcpyINTEL")};
    if (!query || !pointer.set_argument || !pointer.copy ||
        !(capabilities(runtime, DEVICE_HOST_MEM_CAPABILITIES) | capabilities(runtime, DEVICE_DEVICE_MEM_CAPABILITIES) |
          capabilities(runtime, DEVICE_SHARED_MEM_CAPABILITIES)))
        return pm_fail(PORTMATH_UNSUPPORTED, "%s has no unified shared memory (cl_intel_unified_shared_memory)",
                       runtime->device.name);
    PM_TRY(check_span(runtime, address, bytes));
    PM_TRY(check_usm(runtime, query, address, bytes));
    *memory = memory_at(pointer);
    return PORTMATH_OK;
}
