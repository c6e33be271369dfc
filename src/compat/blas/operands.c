#include "compat/blas/operands.h"

#include <string.h>

enum { WRAP_ALIGNMENT = 16 };

typedef struct {
    char *start, *end;
} byte_range;

/* Offsets count whole elements, so a complex array that is aligned only to its real type cannot be wrapped. */
static pm_dropin_operand operand_of(pm_dropin_array array, bool is_input, bool is_output, bool may_wrap)
{
    if (pm_dropin_bytes(&array) == 0)
        return (pm_dropin_operand){.array = array};
    const bool aligned = (uintptr_t)array.data % (uintptr_t)pm_dropin_size(array.type) == 0;
    return (pm_dropin_operand){
        .array = array, .is_input = is_input, .is_output = is_output, .may_wrap = may_wrap && aligned};
}

pm_dropin_operands pm_dropin_operands_of(const pm_dropin_call *call, bool may_wrap)
{
    const bool cholesky = call->routine == PM_DROPIN_POTRF || call->routine == PM_DROPIN_POSV;
    const bool factors = cholesky || call->routine == PM_DROPIN_GETRF || call->routine == PM_DROPIN_GESV ||
                         call->routine == PM_DROPIN_GELS || call->routine == PM_DROPIN_MIXED;
    const pm_dropin_array info = {(char *)call->info, pm_dropin_integers(call->naming), factors,
                                  1 + (call->routine == PM_DROPIN_MIXED), 1};
    pm_dropin_operands operands = {{
        [PM_DROPIN_A] = operand_of(call->a, true, factors, may_wrap && call->routine != PM_DROPIN_GETRI),
        [PM_DROPIN_B] = operand_of(call->b, true, call->c.rows == 0, may_wrap),
        [PM_DROPIN_C] = operand_of(call->c, !pm_dropin_equals(call->beta, 0), true, may_wrap),
        [PM_DROPIN_PIVOTS] = operand_of(call->pivots, !factors, factors, may_wrap),
        [PM_DROPIN_INFO] = operand_of(info, false, true, may_wrap),
    }};
    operands.slots[PM_DROPIN_A].is_output |= call->routine == PM_DROPIN_GEQRF;
    if (cholesky || pm_dropin_is_rank_k(call->routine)) {
        pm_dropin_operand *const triangle = &operands.slots[cholesky ? PM_DROPIN_A : PM_DROPIN_C];
        triangle->lower_only = call->triangle == PORTMATH_LOWER;
        triangle->upper_only = call->triangle == PORTMATH_UPPER;
    }
    return operands;
}

static byte_range range_of(const pm_dropin_array *array)
{
    return (byte_range){array->data - (uintptr_t)array->data % WRAP_ALIGNMENT,
                        pm_dropin_at(array, array->rows, array->cols - 1)};
}

static bool is_below(const char *a, const char *b) { return (uintptr_t)a < (uintptr_t)b; }

/* Overlapping host buffers are undefined in OpenCL, so overlapping operands share one. Returns their joint range. */
static byte_range joint_range(const pm_dropin_operands *operands, pm_dropin_slot slot)
{
    byte_range joint = range_of(&operands->slots[slot].array);
    for (int round = 1; round < PM_DROPIN_SLOT_COUNT; round++)
        for (pm_dropin_slot i = 0; i < PM_DROPIN_SLOT_COUNT; i++) {
            const byte_range other = operands->slots[i].may_wrap ? range_of(&operands->slots[i].array) : joint;
            if (is_below(other.start, joint.end) && is_below(joint.start, other.end))
                joint = (byte_range){is_below(other.start, joint.start) ? other.start : joint.start,
                                     is_below(joint.end, other.end) ? other.end : joint.end};
        }
    return joint;
}

/* An operand that cannot be wrapped, as when its range exceeds the largest buffer, is copied later. */
static void wrap_all(portmath_context *context, pm_dropin_operands *operands)
{
    byte_range joints[PM_DROPIN_SLOT_COUNT] = {{0}};
    for (pm_dropin_slot slot = 0; slot < PM_DROPIN_SLOT_COUNT; slot++) {
        pm_dropin_operand *const operand = &operands->slots[slot];
        if (!operand->may_wrap)
            continue;
        const byte_range joint = joints[slot] = joint_range(operands, slot);
        pm_dropin_slot first = 0;
        while (first < slot && joints[first].start != joint.start)
            first++;
        if (first == slot)
            portmath_buffer_wrap_host(context, joint.start, (size_t)(joint.end - joint.start), &operand->wrapping);
        if (!operands->slots[first].wrapping)
            continue;
        operand->is_wrapped = true;
        operand->view.buffer = operands->slots[first].wrapping;
        operand->view.ld = operand->array.ld;
        operand->view.offset = (operand->array.data - joint.start) / pm_dropin_size(operand->array.type);
    }
}

/* Each transfer waits for the device, so short columns are packed into the staging buffer and sent together. */
static portmath_status transfer(const pm_dropin_session *session, const pm_dropin_operand *operand, bool to_device)
{
    const pm_dropin_array *const array = &operand->array;
    const int64_t column_bytes = array->rows * pm_dropin_size(array->type);
    const int64_t step = array->ld == array->rows ? array->cols : pm_max(1, PM_DROPIN_STAGE_BYTES / column_bytes);
    for (int64_t col = 0; col < array->cols; col += step) {
        const pm_dropin_array part = pm_dropin_block(*array, 0, col, array->rows, step);
        const bool staged = part.ld != part.rows && part.cols > 1;
        const pm_dropin_array packed = pm_dropin_packed(part, staged ? session->stage : part.data);
        const size_t offset = (size_t)(col * column_bytes), bytes = (size_t)pm_dropin_bytes(&part);
        if (staged && to_device)
            pm_dropin_copy(&part, &packed);
        PM_TRY(to_device ? portmath_buffer_write(operand->view.buffer, offset, bytes, packed.data)
                         : portmath_buffer_read(operand->view.buffer, offset, bytes, packed.data));
        if (staged && !to_device)
            pm_dropin_copy(&packed, &part);
    }
    return PORTMATH_OK;
}

static portmath_status fetch_triangle(const pm_dropin_session *session, const pm_dropin_operand *operand)
{
    const pm_dropin_array *const array = &operand->array;
    const int64_t size = pm_dropin_size(array->type), step = PM_DROPIN_STAGE_BYTES / (array->rows * size);
    const pm_dropin_array stage = pm_dropin_packed(*array, session->stage);
    for (int64_t col = 0; col < array->cols; col++) {
        const int64_t first = operand->lower_only ? col : 0, end = operand->upper_only ? col + 1 : array->rows;
        char *const target = pm_dropin_at(array, first, col);
        const size_t offset = (size_t)((col * array->rows + first) * size), bytes = (size_t)((end - first) * size);
        if (step == 0) {
            PM_TRY(portmath_buffer_read(operand->view.buffer, offset, bytes, target));
            continue;
        }
        if (col % step == 0)
            PM_TRY(portmath_buffer_read(operand->view.buffer, (size_t)(col * array->rows * size),
                                        (size_t)(pm_min(step, array->cols - col) * array->rows * size), stage.data));
        memcpy(target, pm_dropin_at(&stage, first, col % step), bytes);
    }
    return PORTMATH_OK;
}

portmath_status pm_dropin_operands_open(pm_dropin_session *session, pm_dropin_operands *operands)
{
    for (pm_dropin_slot slot = 0; slot < PM_DROPIN_SLOT_COUNT; slot++) {
        const pm_dropin_array *const array = &operands->slots[slot].array;
        operands->slots[slot].view = portmath_matrix_dense(NULL, array->type, array->rows, array->cols, 1);
    }
    wrap_all(session->context, operands);
    for (pm_dropin_slot slot = 0; slot < PM_DROPIN_SLOT_COUNT; slot++) {
        pm_dropin_operand *const operand = &operands->slots[slot];
        if (operand->is_wrapped)
            continue;
        PM_TRY(pm_dropin_session_buffer(session, slot, pm_dropin_bytes(&operand->array), &operand->view.buffer));
        if (operand->is_input)
            PM_TRY(transfer(session, operand, true));
    }
    return PORTMATH_OK;
}

bool pm_dropin_operands_wrap_output(const pm_dropin_operands *operands)
{
    for (pm_dropin_slot slot = 0; slot < PM_DROPIN_SLOT_COUNT; slot++)
        if (operands->slots[slot].is_output && operands->slots[slot].is_wrapped)
            return true;
    return false;
}

/* The driver may have worked on a copy of wrapped memory. If it has not, this moves nothing. */
static portmath_status fetch_wrapped(const pm_dropin_operand *operand)
{
    const pm_dropin_array *const array = &operand->array;
    const size_t size = (size_t)pm_dropin_size(array->type), offset = (size_t)operand->view.offset * size;
    return portmath_buffer_read_strided(operand->view.buffer, offset, (size_t)array->rows * size,
                                        (size_t)array->ld * size, (size_t)array->cols, array->data - offset);
}

portmath_status pm_dropin_operands_fetch(const pm_dropin_session *session, const pm_dropin_operands *operands)
{
    for (const pm_dropin_operand *operand = operands->slots; operand < operands->slots + PM_DROPIN_SLOT_COUNT;
         operand++)
        if (operand->is_output)
            PM_TRY(operand->is_wrapped                          ? fetch_wrapped(operand)
                   : operand->lower_only || operand->upper_only ? fetch_triangle(session, operand)
                                                                : transfer(session, operand, false));
    return PORTMATH_OK;
}

void pm_dropin_operands_close(pm_dropin_operands *operands)
{
    for (pm_dropin_slot slot = 0; slot < PM_DROPIN_SLOT_COUNT; slot++)
        portmath_buffer_destroy(operands->slots[slot].wrapping);
}
