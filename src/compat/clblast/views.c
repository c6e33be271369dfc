/* A call's operands as portmath's views, checked as CLBlast checks them. */
#include "compat/clblast/call.h"

#include <inttypes.h>
#include <stdlib.h>

/* CLBlast has no error codes for z, and uses those of y. */
static const struct {
    const char *name;
    size_t place;
    CLBlastStatusCode invalid, bad_step, too_small;
} roles[] = {
#define ROLE(field, ...)                                           \
    {                                                              \
#field, offsetof(pm_clblast_arguments, field), __VA_ARGS__ \
    }
    [PM_A] = ROLE(a, CLBlastInvalidMatrixA, CLBlastInvalidLeadDimA, CLBlastInsufficientMemoryA),
    [PM_B] = ROLE(b, CLBlastInvalidMatrixB, CLBlastInvalidLeadDimB, CLBlastInsufficientMemoryB),
    [PM_C] = ROLE(c, CLBlastInvalidMatrixC, CLBlastInvalidLeadDimC, CLBlastInsufficientMemoryC),
    [PM_X] = ROLE(x, CLBlastInvalidVectorX, CLBlastInvalidIncrementX, CLBlastInsufficientMemoryX),
    [PM_Y] = ROLE(y, CLBlastInvalidVectorY, CLBlastInvalidIncrementY, CLBlastInsufficientMemoryY),
    [PM_Z] = ROLE(z, CLBlastInvalidVectorY, CLBlastInvalidIncrementY, CLBlastInsufficientMemoryY),
    [PM_RESULT] = ROLE(result, CLBlastInvalidVectorScalar, CLBlastInvalidValue, CLBlastInsufficientMemoryScalar),
};

static const pm_clblast_operand *operand_of(const pm_clblast_call *call, pm_clblast_role role)
{
    return (const pm_clblast_operand *)(const void *)((const char *)call->given + roles[role].place);
}

/* Saturates, so that an impossible size stays impossible. */
static int64_t as_size(uint64_t size) { return size > INT64_MAX ? INT64_MAX : (int64_t)size; }

int64_t *pm_clblast_list(pm_clblast_call *call, int64_t count)
{
    if (!pm_clblast_goes_on(call))
        return NULL;
    int64_t *const list = (uint64_t)count > SIZE_MAX ? NULL : calloc((size_t)count, sizeof *list);
    if (list)
        call->lists[call->list_count++] = list;
    else
        PM_CLBLAST_FAIL(call, CLBlastOpenCLOutOfHostMemory, "there is no room for %" PRId64 " offsets", count);
    return list;
}

/* Operands in one cl_mem share a portmath buffer, so that portmath can detect overlaps. */
static portmath_buffer *wrap(pm_clblast_call *call, cl_mem memory, CLBlastStatusCode refused)
{
    for (int i = 0; i < call->buffer_count; i++)
        if (call->memories[i] == memory)
            return call->buffers[i];
    portmath_buffer *buffer = NULL;
    if (pm_clblast_goes_on(call))
        pm_clblast_note(call, portmath_opencl_wrap_buffer(call->context, memory, &buffer), refused);
    if (buffer) {
        call->memories[call->buffer_count] = memory;
        call->buffers[call->buffer_count++] = buffer;
    }
    return buffer;
}

/* Sets the view's offsets, and returns the start of its furthest member. */
static int64_t place_members(pm_clblast_call *call, const pm_clblast_operand *operand, portmath_matrix *view)
{
    view->offset = as_size(operand->offset);
    view->batch_stride = view->batch > 1 ? as_size(operand->stride) : 0;
    int64_t furthest = pm_size_add(view->offset, pm_size_mul(view->batch - 1, view->batch_stride));
    int64_t *const offsets = operand->offsets ? pm_clblast_list(call, view->batch) : NULL;
    bool evenly_spaced = true;
    for (int64_t i = 0; offsets && i < view->batch; i++) {
        offsets[i] = as_size(operand->offsets[i]);
        furthest = pm_max(furthest, offsets[i]);
        evenly_spaced &= i == 0 || (offsets[1] >= offsets[0] && offsets[i] - offsets[i - 1] == offsets[1] - offsets[0]);
    }
    if (offsets && evenly_spaced) {
        view->offset = offsets[0];
        view->batch_stride = view->batch > 1 ? offsets[1] - offsets[0] : 0;
    } else {
        view->batch_offsets = offsets;
    }
    return furthest;
}

/* Completes a view that has its type, layout and sizes. */
static portmath_matrix locate(pm_clblast_call *call, pm_clblast_role role, portmath_matrix view)
{
    const pm_clblast_operand *const operand = operand_of(call, role);
    const bool by_rows = view.layout == PORTMATH_ROW_MAJOR;
    const int64_t length = by_rows ? view.cols : view.rows, lines = by_rows ? view.rows : view.cols;
    if (view.ld < length)
        PM_CLBLAST_FAIL(call, roles[role].bad_step, "%s_%s is %" PRId64 "; it must be at least %" PRId64,
                        roles[role].name, role < PM_X ? "ld" : "inc", view.ld, length);
    view.buffer = wrap(call, operand->buffer, roles[role].invalid);
    if (lines == 1)
        view.ld = length;
    const int64_t start = place_members(call, operand, &view);
    const int64_t end = pm_size_add(start, pm_size_add(pm_size_mul(lines - 1, view.ld), length));
    const int64_t needed = pm_size_mul(end, (int64_t)pm_clblast_bytes(view.type));
    size_t held = 0;
    if (view.buffer && clGetMemObjectInfo(operand->buffer, CL_MEM_SIZE, sizeof held, &held, NULL) != CL_SUCCESS)
        PM_CLBLAST_FAIL(call, roles[role].invalid, "OpenCL gives no size for the buffer of %s", roles[role].name);
    if (held < (uint64_t)needed)
        PM_CLBLAST_FAIL(call, roles[role].too_small, "the buffer of %s holds %zu bytes, and %" PRId64 " are needed",
                        roles[role].name, held, needed);
    return pm_clblast_goes_on(call) ? view : (portmath_matrix){0};
}

portmath_matrix pm_clblast_matrix(pm_clblast_call *call, pm_clblast_role role, int64_t rows, int64_t cols)
{
    return locate(call, role,
                  (portmath_matrix){.type = call->given->type,
                                    .layout = call->layout,
                                    .rows = rows,
                                    .cols = cols,
                                    .ld = as_size(operand_of(call, role)->step),
                                    .batch = call->batch});
}

portmath_matrix pm_clblast_factor(pm_clblast_call *call, pm_clblast_role role, portmath_op op, int64_t rows,
                                  int64_t cols)
{
    const bool plain = op == PORTMATH_NO_TRANS;
    return pm_clblast_matrix(call, role, plain ? rows : cols, plain ? cols : rows);
}

/* A vector is viewed as a row-major column, whose leading dimension is the increment. */
portmath_matrix pm_clblast_vector(pm_clblast_call *call, pm_clblast_role role, int64_t n)
{
    return locate(call, role,
                  (portmath_matrix){.type = call->given->type,
                                    .layout = PORTMATH_ROW_MAJOR,
                                    .rows = n,
                                    .cols = 1,
                                    .ld = as_size(operand_of(call, role)->step),
                                    .batch = call->batch});
}

portmath_matrix pm_clblast_array(pm_clblast_call *call, pm_clblast_role role, portmath_type type, int64_t count)
{
    return locate(call, role, (portmath_matrix){.type = type, .rows = count, .cols = 1, .ld = count, .batch = 1});
}

portmath_matrix pm_clblast_scratch(pm_clblast_call *call, int64_t rows, int64_t cols, int64_t batch)
{
    const portmath_type type = call->given->type;
    const uint64_t bytes =
        (uint64_t)pm_size_mul(pm_size_mul(rows, cols), pm_size_mul(batch, (int64_t)pm_clblast_bytes(type)));
    portmath_buffer *scratch = NULL;
    if (pm_clblast_goes_on(call))
        pm_clblast_note(call,
                        pm_clblast_lane_scratch(call->lane, bytes > SIZE_MAX ? SIZE_MAX : (size_t)bytes, &scratch),
                        CLBlastTempBufferAllocFailure);
    return scratch ? portmath_matrix_dense(scratch, type, rows, cols, batch) : (portmath_matrix){0};
}

portmath_matrix pm_clblast_upload(pm_clblast_call *call, const void *numbers)
{
    if (!pm_clblast_goes_on(call))
        return (portmath_matrix){0};
    cl_context context = NULL;
    cl_mem memory = NULL;
    cl_int error = clGetCommandQueueInfo(*call->given->queue, CL_QUEUE_CONTEXT, sizeof(cl_context), &context, NULL);
    if (error == CL_SUCCESS)
        memory =
            clCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR,
                           call->given->batch_count * pm_clblast_bytes(call->given->type), (void *)numbers, &error);
    if (error != CL_SUCCESS)
        PM_CLBLAST_FAIL(call, CLBlastTempBufferAllocFailure, "OpenCL gave error %d for a buffer of factors", error);
    portmath_buffer *const buffer = wrap(call, memory, CLBlastTempBufferAllocFailure);
    if (memory)
        clReleaseMemObject(memory);
    return portmath_matrix_dense(buffer, call->given->type, 1, 1, call->batch);
}

portmath_matrix pm_clblast_members(portmath_matrix batch, int64_t first, int64_t count)
{
    if (batch.batch_offsets)
        batch.batch_offsets += first;
    else
        batch.offset += first * batch.batch_stride;
    batch.batch = count;
    return batch;
}
