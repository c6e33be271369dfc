#include "compat/blas/device.h"

#include "base/threads.h"
#include "compat/blas/operands.h"

/* LAPACK leaves A unchanged if the refinement converges, and otherwise stores its double-precision factors there. */
static portmath_status solve_mixed(portmath_context *context, const pm_dropin_call *call, pm_dropin_operand *slots)
{
    const portmath_matrix *const a = &slots[PM_DROPIN_A].view, *const pivots = &slots[PM_DROPIN_PIVOTS].view;
    portmath_matrix info = slots[PM_DROPIN_INFO].view;
    info.cols = 1;
    portmath_matrix iterations = info;
    iterations.offset++;
    const size_t size = (size_t)pm_dropin_size(info.type);
    union {
        int32_t narrow;
        int64_t wide;
    } count = {.wide = 0};
    PM_TRY(portmath_gesv_mixed(context, a, pivots, &slots[PM_DROPIN_B].view, &slots[PM_DROPIN_C].view, &iterations,
                               &info));
    PM_TRY(portmath_buffer_read(info.buffer, (size_t)iterations.offset * size, size, &count));
    slots[PM_DROPIN_A].is_output = pm_dropin_integer(call->naming, &count, 0) < 0;
    return slots[PM_DROPIN_A].is_output ? portmath_getrf(context, a, pivots, &info) : PORTMATH_OK;
}

static portmath_status enqueue(portmath_context *context, const pm_dropin_call *call, pm_dropin_operands *operands)
{
    const pm_dropin_operand *const slots = operands->slots;
    const portmath_matrix *const a = &slots[PM_DROPIN_A].view, *const b = &slots[PM_DROPIN_B].view;
    const portmath_matrix *const c = &slots[PM_DROPIN_C].view, *const pivots = &slots[PM_DROPIN_PIVOTS].view;
    switch (call->routine) {
    case PM_DROPIN_GEMM:
        return portmath_gemm(context, call->op_a, call->op_b, call->alpha, a, b, call->beta, c);
    case PM_DROPIN_TRSM:
        return portmath_trsm(context, call->side, call->triangle, call->op_a, call->diagonal, call->alpha, a, b);
    case PM_DROPIN_TRMM:
        return portmath_trmm(context, call->side, call->triangle, call->op_a, call->diagonal, call->alpha, a, b);
    case PM_DROPIN_SYMM:
        return portmath_symm(context, call->side, call->triangle, call->alpha, a, b, call->beta, c);
    case PM_DROPIN_HEMM:
        return portmath_hemm(context, call->side, call->triangle, call->alpha, a, b, call->beta, c);
    case PM_DROPIN_SYRK:
        return portmath_syrk(context, call->triangle, call->op_a, call->alpha, a, call->beta, c);
    case PM_DROPIN_HERK:
        return portmath_herk(context, call->triangle, call->op_a, call->alpha.re, a, call->beta.re, c);
    case PM_DROPIN_SYR2K:
        return portmath_syr2k(context, call->triangle, call->op_a, call->alpha, a, b, call->beta, c);
    case PM_DROPIN_HER2K:
        return portmath_her2k(context, call->triangle, call->op_a, call->alpha, a, b, call->beta.re, c);
    case PM_DROPIN_GETRF:
        return portmath_getrf(context, a, pivots, &slots[PM_DROPIN_INFO].view);
    case PM_DROPIN_GETRS:
        return portmath_getrs(context, call->op_a, a, pivots, b);
    case PM_DROPIN_GETRI:
        return portmath_getri(context, a, pivots, c);
    case PM_DROPIN_GEQRF:
        return portmath_geqrf(context, a, c);
    case PM_DROPIN_GELS:
        return portmath_gels(context, call->op_a, a, b, &slots[PM_DROPIN_INFO].view);
    case PM_DROPIN_MIXED:
        return solve_mixed(context, call, operands->slots);
    case PM_DROPIN_POTRF:
        return portmath_potrf(context, call->triangle, a, &slots[PM_DROPIN_INFO].view);
    case PM_DROPIN_POTRS:
        return portmath_potrs(context, call->triangle, a, b);
    case PM_DROPIN_POSV:
        return portmath_posv(context, call->triangle, a, b, &slots[PM_DROPIN_INFO].view);
    default:
        return portmath_gesv(context, a, pivots, b, &slots[PM_DROPIN_INFO].view);
    }
}

/* If the caller's arrays are still untouched, this waits before fetching, so that a failed kernel cannot spoil them. */
static portmath_status run(pm_dropin_session *session, const pm_dropin_call *call, pm_dropin_operands *operands,
                           bool *touched)
{
    PM_TRY(pm_dropin_operands_open(session, operands));
    const portmath_status status = enqueue(session->context, call, operands);
    *touched = pm_dropin_operands_wrap_output(operands) && !portmath_outputs_are_intact(status);
    PM_TRY(status);
    if (!*touched)
        PM_TRY(portmath_synchronize(session->context));
    *touched = true;
    return pm_dropin_operands_fetch(session, operands);
}

static pm_dropin_outcome attempt(pm_dropin_session *session, const pm_dropin_call *call, bool may_wrap,
                                 pm_dropin_reason *reason)
{
    pm_dropin_operands operands = pm_dropin_operands_of(call, may_wrap);
    bool touched = false;
    const portmath_status status = run(session, call, &operands, &touched);
    if (status != PORTMATH_OK)
        pm_dropin_explain(reason, portmath_last_error());
    pm_dropin_operands_close(&operands);
    /* The API refuses an output that overlaps an input, even the triangle that trsm ignores, so retry on copies. */
    if (status == PORTMATH_INVALID_ARGUMENT && may_wrap)
        return attempt(session, call, false, reason);
    return status == PORTMATH_OK ? PM_DROPIN_DONE : touched ? PM_DROPIN_SPOILED : PM_DROPIN_DECLINED;
}

/* Copies may take half of the device's memory. The rest is for the library's workspace and other users. */
static bool fits(const pm_dropin_session *session, const pm_dropin_call *call)
{
    const pm_dropin_array *const arrays[] = {&call->a, &call->b, &call->c};
    int64_t total = 0;
    for (int i = 0; i < PM_COUNT(arrays); i++) {
        if (pm_max(arrays[i]->rows, arrays[i]->cols) > PM_MAX_EXTENT ||
            pm_dropin_bytes(arrays[i]) > session->device.max_buffer_bytes)
            return false;
        total += pm_dropin_bytes(arrays[i]);
    }
    return session->works_in_place || total <= session->device.memory_bytes / 2;
}

static pm_dropin_outcome compute_in_session(const pm_dropin_call *call, int64_t most_threads, pm_dropin_reason *reason)
{
    pm_dropin_session *const session = pm_dropin_session_take(reason);
    if (!session)
        return PM_DROPIN_DECLINED;
    pm_dropin_outcome outcome = PM_DROPIN_DECLINED;
    if (pm_dropin_is_double(call->a.type) && !session->device.has_f64) {
        pm_dropin_explain(reason, "the device has no double precision");
    } else if (session->device.kind == PORTMATH_DEVICE_CPU && session->device.compute_units > most_threads) {
        pm_dropin_explain(reason, "the device is this CPU, and would use more threads than OMP_NUM_THREADS allows");
    } else if (!fits(session, call)) {
        pm_dropin_explain(reason, "the arrays are too large for the device");
        outcome = PM_DROPIN_TOO_LARGE;
    } else {
        outcome = attempt(session, call, session->works_in_place, reason);
    }
    pm_dropin_session_return(session);
    return outcome;
}

/* Cancellation is disabled: a cancelled thread would leak its session, and leave the result half written. */
pm_dropin_outcome pm_dropin_compute(const pm_dropin_call *call, int64_t most_threads, pm_dropin_reason *reason)
{
    const int cancel_state = pm_cancellation_hold();
    const pm_dropin_outcome outcome = compute_in_session(call, most_threads, reason);
    pm_cancellation_restore(cancel_state);
    return outcome;
}
