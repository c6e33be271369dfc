/* The C interface of clFFT 2.12, as libportmath_clfft offers it. Names, values and signatures are clFFT's.
 *
 * Any thread may call any function. A handle that names no plan gives CLFFT_INVALID_PLAN, and NULL in place of a
 * result or an array gives CLFFT_INVALID_HOST_PTR. With PORTMATH_LOG=warn, each failure is explained on standard error.
 */
#ifndef CLFFT_H
#define CLFFT_H

#include "clFFT.version.h"

#ifdef __APPLE__
#include <OpenCL/cl.h>
#else
#include <CL/cl.h>
#endif

#if defined(__GNUC__)
#define CLFFTAPI __attribute__((visibility("default")))
#else
#define CLFFTAPI
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* OpenCL's codes, and then the library's own. */
typedef enum clfftStatus_ {
    CLFFT_SUCCESS = CL_SUCCESS,
    CLFFT_DEVICE_NOT_FOUND = CL_DEVICE_NOT_FOUND,
    CLFFT_DEVICE_NOT_AVAILABLE = CL_DEVICE_NOT_AVAILABLE,
    CLFFT_COMPILER_NOT_AVAILABLE = CL_COMPILER_NOT_AVAILABLE,
    CLFFT_MEM_OBJECT_ALLOCATION_FAILURE = CL_MEM_OBJECT_ALLOCATION_FAILURE,
    CLFFT_OUT_OF_RESOURCES = CL_OUT_OF_RESOURCES,
    CLFFT_OUT_OF_HOST_MEMORY = CL_OUT_OF_HOST_MEMORY,
    CLFFT_PROFILING_INFO_NOT_AVAILABLE = CL_PROFILING_INFO_NOT_AVAILABLE,
    CLFFT_MEM_COPY_OVERLAP = CL_MEM_COPY_OVERLAP,
    CLFFT_IMAGE_FORMAT_MISMATCH = CL_IMAGE_FORMAT_MISMATCH,
    CLFFT_IMAGE_FORMAT_NOT_SUPPORTED = CL_IMAGE_FORMAT_NOT_SUPPORTED,
    CLFFT_BUILD_PROGRAM_FAILURE = CL_BUILD_PROGRAM_FAILURE,
    CLFFT_MAP_FAILURE = CL_MAP_FAILURE,
    CLFFT_INVALID_VALUE = CL_INVALID_VALUE,
    CLFFT_INVALID_DEVICE_TYPE = CL_INVALID_DEVICE_TYPE,
    CLFFT_INVALID_PLATFORM = CL_INVALID_PLATFORM,
    CLFFT_INVALID_DEVICE = CL_INVALID_DEVICE,
    CLFFT_INVALID_CONTEXT = CL_INVALID_CONTEXT,
    CLFFT_INVALID_QUEUE_PROPERTIES = CL_INVALID_QUEUE_PROPERTIES,
    CLFFT_INVALID_COMMAND_QUEUE = CL_INVALID_COMMAND_QUEUE,
    CLFFT_INVALID_HOST_PTR = CL_INVALID_HOST_PTR,
    CLFFT_INVALID_MEM_OBJECT = CL_INVALID_MEM_OBJECT,
    CLFFT_INVALID_IMAGE_FORMAT_DESCRIPTOR = CL_INVALID_IMAGE_FORMAT_DESCRIPTOR,
    CLFFT_INVALID_IMAGE_SIZE = CL_INVALID_IMAGE_SIZE,
    CLFFT_INVALID_SAMPLER = CL_INVALID_SAMPLER,
    CLFFT_INVALID_BINARY = CL_INVALID_BINARY,
    CLFFT_INVALID_BUILD_OPTIONS = CL_INVALID_BUILD_OPTIONS,
    CLFFT_INVALID_PROGRAM = CL_INVALID_PROGRAM,
    CLFFT_INVALID_PROGRAM_EXECUTABLE = CL_INVALID_PROGRAM_EXECUTABLE,
    CLFFT_INVALID_KERNEL_NAME = CL_INVALID_KERNEL_NAME,
    CLFFT_INVALID_KERNEL_DEFINITION = CL_INVALID_KERNEL_DEFINITION,
    CLFFT_INVALID_KERNEL = CL_INVALID_KERNEL,
    CLFFT_INVALID_ARG_INDEX = CL_INVALID_ARG_INDEX,
    CLFFT_INVALID_ARG_VALUE = CL_INVALID_ARG_VALUE,
    CLFFT_INVALID_ARG_SIZE = CL_INVALID_ARG_SIZE,
    CLFFT_INVALID_KERNEL_ARGS = CL_INVALID_KERNEL_ARGS,
    CLFFT_INVALID_WORK_DIMENSION = CL_INVALID_WORK_DIMENSION,
    CLFFT_INVALID_WORK_GROUP_SIZE = CL_INVALID_WORK_GROUP_SIZE,
    CLFFT_INVALID_WORK_ITEM_SIZE = CL_INVALID_WORK_ITEM_SIZE,
    CLFFT_INVALID_GLOBAL_OFFSET = CL_INVALID_GLOBAL_OFFSET,
    CLFFT_INVALID_EVENT_WAIT_LIST = CL_INVALID_EVENT_WAIT_LIST,
    CLFFT_INVALID_EVENT = CL_INVALID_EVENT,
    CLFFT_INVALID_OPERATION = CL_INVALID_OPERATION,
    CLFFT_INVALID_GL_OBJECT = CL_INVALID_GL_OBJECT,
    CLFFT_INVALID_BUFFER_SIZE = CL_INVALID_BUFFER_SIZE,
    CLFFT_INVALID_MIP_LEVEL = CL_INVALID_MIP_LEVEL,
    CLFFT_INVALID_GLOBAL_WORK_SIZE = CL_INVALID_GLOBAL_WORK_SIZE,

    CLFFT_BUGCHECK = 4096,
    CLFFT_NOTIMPLEMENTED,
    CLFFT_TRANSPOSED_NOTIMPLEMENTED,
    CLFFT_FILE_NOT_FOUND,
    CLFFT_FILE_CREATE_FAILURE,
    CLFFT_VERSION_MISMATCH,
    CLFFT_INVALID_PLAN,
    CLFFT_DEVICE_NO_DOUBLE,
    CLFFT_DEVICE_MISMATCH,
    CLFFT_ENDSTATUS
} clfftStatus;

typedef enum clfftDim_ { CLFFT_1D = 1, CLFFT_2D, CLFFT_3D, ENDDIMENSION } clfftDim;

/* Planar data is two buffers, of real and of imaginary parts. Hermitian data holds n/2 + 1 of the first axis. */
typedef enum clfftLayout_ {
    CLFFT_COMPLEX_INTERLEAVED = 1,
    CLFFT_COMPLEX_PLANAR,
    CLFFT_HERMITIAN_INTERLEAVED,
    CLFFT_HERMITIAN_PLANAR,
    CLFFT_REAL,
    ENDLAYOUT
} clfftLayout;

/* The FAST precisions behave exactly as the plain ones. */
typedef enum clfftPrecision_ {
    CLFFT_SINGLE = 1,
    CLFFT_DOUBLE,
    CLFFT_SINGLE_FAST,
    CLFFT_DOUBLE_FAST,
    ENDPRECISION
} clfftPrecision;

/* The sign of the exponent. */
typedef enum clfftDirection_ {
    CLFFT_FORWARD = -1,
    CLFFT_BACKWARD = 1,
    CLFFT_MINUS = -1,
    CLFFT_PLUS = 1,
    ENDDIRECTION
} clfftDirection;

typedef enum clfftResultLocation_ { CLFFT_INPLACE = 1, CLFFT_OUTOFPLACE, ENDPLACE } clfftResultLocation;
typedef enum clfftResultTransposed_ { CLFFT_NOTRANSPOSE = 1, CLFFT_TRANSPOSED, ENDTRANSPOSED } clfftResultTransposed;
typedef enum clfftCallbackType_ { PRECALLBACK, POSTCALLBACK } clfftCallbackType;

/* ---- The library ---- */

/* Accepted in debugFlags, and ignored. */
#define CLFFT_DUMP_PROGRAMS 0x1

typedef struct clfftSetupData_ {
    cl_uint major, minor, patch;
    cl_ulong debugFlags;
} clfftSetupData;

CLFFTAPI clfftStatus clfftInitSetupData(clfftSetupData *data);
CLFFTAPI clfftStatus clfftGetVersion(cl_uint *major, cl_uint *minor, cl_uint *patch);

/* Optional; `data` may be NULL. */
CLFFTAPI clfftStatus clfftSetup(const clfftSetupData *data);

/* Destroys every plan, and releases every OpenCL object that the library holds. The library stays usable. */
CLFFTAPI clfftStatus clfftTeardown(void);

/* ---- Plans ---- */

typedef size_t clfftPlanHandle;

/* `lengths` lists the fastest axis first. The plan is for one packed array of interleaved complex numbers in single
 * precision, in place, with a forward scale of 1 and a backward scale of 1 / points. It retains `context`.
 * Returns CLFFT_INVALID_ARG_VALUE for a length of 0, and CLFFT_NOTIMPLEMENTED for another `dim`. */
CLFFTAPI clfftStatus clfftCreateDefaultPlan(clfftPlanHandle *handle, cl_context context, clfftDim dim,
                                            const size_t *lengths);

/* The copy has the same settings, and is not baked. */
CLFFTAPI clfftStatus clfftCopyPlan(clfftPlanHandle *copy, cl_context context, clfftPlanHandle handle);

/* Enqueued transforms may still be pending. Sets the handle to 0. */
CLFFTAPI clfftStatus clfftDestroyPlan(clfftPlanHandle *handle);

/* The context is not retained for the caller. */
CLFFTAPI clfftStatus clfftGetPlanContext(clfftPlanHandle handle, cl_context *context);

/* The least local memory among the context's devices, up to 32 KiB. */
CLFFTAPI clfftStatus clfftLocalMemSize(clfftPlanHandle handle, cl_ulong *bytes);

/* ---- Settings ----
 * Each setter changes nothing but what it names, so new lengths or layouts need new strides, distances and scales.
 * It leaves the plan unbaked. A value outside its enum gives CLFFT_INVALID_ARG_VALUE. */

CLFFTAPI clfftStatus clfftGetPlanPrecision(clfftPlanHandle handle, clfftPrecision *precision);
CLFFTAPI clfftStatus clfftSetPlanPrecision(clfftPlanHandle handle, clfftPrecision precision);
CLFFTAPI clfftStatus clfftGetPlanScale(clfftPlanHandle handle, clfftDirection direction, cl_float *scale);
CLFFTAPI clfftStatus clfftSetPlanScale(clfftPlanHandle handle, clfftDirection direction, cl_float scale);
CLFFTAPI clfftStatus clfftGetPlanBatchSize(clfftPlanHandle handle, size_t *batch);
CLFFTAPI clfftStatus clfftSetPlanBatchSize(clfftPlanHandle handle, size_t batch);
CLFFTAPI clfftStatus clfftGetResultLocation(clfftPlanHandle handle, clfftResultLocation *location);
CLFFTAPI clfftStatus clfftSetResultLocation(clfftPlanHandle handle, clfftResultLocation location);

/* `dim` is the length of the array. A getter returns CLFFT_INVALID_ARG_INDEX when asked for more than the plan has.
 * Setting the lengths also sets the plan's dimension. Axes that clfftSetPlanDim adds have lengths and strides of 0. */
CLFFTAPI clfftStatus clfftGetPlanDim(clfftPlanHandle handle, clfftDim *dim, cl_uint *count);
CLFFTAPI clfftStatus clfftSetPlanDim(clfftPlanHandle handle, clfftDim dim);
CLFFTAPI clfftStatus clfftGetPlanLength(clfftPlanHandle handle, clfftDim dim, size_t *lengths);
CLFFTAPI clfftStatus clfftSetPlanLength(clfftPlanHandle handle, clfftDim dim, const size_t *lengths);

/* Strides, and the distances between the arrays of a batch, count each side's own elements, real or complex. */
CLFFTAPI clfftStatus clfftGetPlanInStride(clfftPlanHandle handle, clfftDim dim, size_t *strides);
CLFFTAPI clfftStatus clfftSetPlanInStride(clfftPlanHandle handle, clfftDim dim, size_t *strides);
CLFFTAPI clfftStatus clfftGetPlanOutStride(clfftPlanHandle handle, clfftDim dim, size_t *strides);
CLFFTAPI clfftStatus clfftSetPlanOutStride(clfftPlanHandle handle, clfftDim dim, size_t *strides);
CLFFTAPI clfftStatus clfftGetPlanDistance(clfftPlanHandle handle, size_t *in, size_t *out);
CLFFTAPI clfftStatus clfftSetPlanDistance(clfftPlanHandle handle, size_t in, size_t out);

/* Complex goes with complex, and real with Hermitian. Any other pair gives CLFFT_NOTIMPLEMENTED. */
CLFFTAPI clfftStatus clfftGetLayout(clfftPlanHandle handle, clfftLayout *in, clfftLayout *out);
CLFFTAPI clfftStatus clfftSetLayout(clfftPlanHandle handle, clfftLayout in, clfftLayout out);

/* A transposed result has point (x, y) at x * lengths[1] + y. Only a complex 2-D plan whose output strides are {1,
 * lengths[0]} gives one; baking any other returns CLFFT_TRANSPOSED_NOTIMPLEMENTED. */
CLFFTAPI clfftStatus clfftGetPlanTransposeResult(clfftPlanHandle handle, clfftResultTransposed *transposed);
CLFFTAPI clfftStatus clfftSetPlanTransposeResult(clfftPlanHandle handle, clfftResultTransposed transposed);

/* `name` is a function in the OpenCL C of `source`, which takes the place of each load of the input or each store of
 * the output. With T as the side's element, such as float2:
 *     T    pre(__global void *input, uint offset, __global void *data)
 *     void post(__global void *output, uint offset, __global void *data, T value)
 * A planar side has a pointer for each part, and its `post` a value for each. The plan copies the texts and retains the
 * buffer. Local memory, or more than one buffer, gives CLFFT_NOTIMPLEMENTED. Source that does not compile makes baking
 * return CLFFT_BUILD_PROGRAM_FAILURE. */
CLFFTAPI clfftStatus clfftSetPlanCallback(clfftPlanHandle handle, const char *name, const char *source, int local_bytes,
                                          clfftCallbackType type, cl_mem *buffers, int buffer_count);

/* ---- Transforms ---- */

/* Checks the settings, and compiles for the queue's device; with no queue, the first transform compiles.
 * Returns CLFFT_INVALID_PLAN for settings that describe no transform, CLFFT_DEVICE_NO_DOUBLE, and CLFFT_NOTIMPLEMENTED
 * for several queues, a `notify` or a `user`. */
CLFFTAPI clfftStatus clfftBakePlan(clfftPlanHandle handle, cl_uint queue_count, cl_command_queue *queues,
                                   void(CL_CALLBACK *notify)(clfftPlanHandle handle, void *user), void *user);

/* The size of the temporary buffer that a transform can use. Returns CLFFT_INVALID_OPERATION for an unbaked plan. */
CLFFTAPI clfftStatus clfftGetTmpBufSize(clfftPlanHandle handle, size_t *bytes);

/* Bakes the plan if need be, enqueues its work on one queue after `waits`, and returns. A real plan ignores
 * `direction`, and a plan in place ignores `outputs`. `done` and `temporary` may be NULL; the caller releases `done`.
 * Returns what clfftBakePlan does, CLFFT_DEVICE_MISMATCH for a queue of another device than the plan was baked for,
 * CLFFT_INVALID_BUFFER_SIZE for a buffer that is too small, and OpenCL's codes for a bad queue, event or buffer. */
CLFFTAPI clfftStatus clfftEnqueueTransform(clfftPlanHandle handle, clfftDirection direction, cl_uint queue_count,
                                           cl_command_queue *queues, cl_uint wait_count, const cl_event *waits,
                                           cl_event *done, cl_mem *inputs, cl_mem *outputs, cl_mem temporary);

#ifdef __cplusplus
}
#endif

#endif
