/* CLBlast, with the parameters that it ships. */
#include "bench/peers/peer.h"
#include "model/operations/map.h"

#include <clblast_c.h>

static bool runs(const pm_problem *p)
{
    if (p->layout != PORTMATH_COL_MAJOR)
        return false;
    if (p->operation == PM_GEMM)
        return PM_LAPACK_TYPES & PM_ONLY(p->type);
    /* Apart from GEMM, only one routine of each kind is compared, in single precision. */
    const bool is_full = p->storage == PORTMATH_FULL;
    const bool has[PM_OPERATION_COUNT] = {[PM_ADD] = p->in_place && p->form == PM_TWO_TERMS && p->n == 1,
                                          [PM_SWAP] = p->n == 1,
                                          [PM_DOT] = p->n == 1,
                                          [PM_NORM] = p->n == 1 && p->form == PORTMATH_NORM_TWO,
                                          [PM_GEMV] = p->op_a == PORTMATH_NO_TRANS || p->m == p->n,
                                          [PM_MATVEC] = is_full && p->shape == PORTMATH_SYMMETRIC,
                                          [PM_UPDATE] = p->shape == PORTMATH_GENERAL};
    return has[p->operation] && p->type == PORTMATH_F32 && p->batch == 1;
}

#define OPERAND(which) run->memory[which], 0, (size_t)d[which].view.ld
#define BATCH_OPERAND(which) OPERAND(which), (size_t)d[which].view.batch_stride
#define SHAPE CLBlastLayoutColMajor, ops[p->op_a], ops[p->op_b], (size_t)p->m, (size_t)p->n, (size_t)p->k

/* The types differ only in their letter and their scalars. */
#define GEMM(letter, one, zero)                                                                                    \
    (p->batch == 1                                                                                                 \
         ? CLBlast##letter##gemm(SHAPE, one, OPERAND(PM_A), OPERAND(PM_B), zero, OPERAND(PM_C), &run->queue, NULL) \
         : CLBlast##letter##gemmStridedBatched(SHAPE, one, BATCH_OPERAND(PM_A), BATCH_OPERAND(PM_B), zero,         \
                                               BATCH_OPERAND(PM_C), (size_t)p->batch, &run->queue, NULL))

#define VECTOR(which) run->memory[which], 0, 1
#define QUEUE &run->queue, NULL

static const CLBlastTranspose ops[] = {CLBlastTransposeNo, CLBlastTransposeYes, CLBlastTransposeConjugate};

static CLBlastStatusCode on_vectors(pm_peer_run *run)
{
    const pm_problem *const p = &run->trial->problem;
    const pm_data *const d = run->trial->data;
    const size_t m = (size_t)p->m, n = (size_t)p->n;
    switch (p->operation) {
    case PM_ADD:
        return CLBlastSaxpy(m, 1, VECTOR(PM_A), VECTOR(PM_C), QUEUE);
    case PM_SWAP:
        return CLBlastSswap(m, VECTOR(PM_C), VECTOR(PM_B), QUEUE);
    case PM_DOT:
        return CLBlastSdot(m, run->memory[PM_C], 0, VECTOR(PM_A), VECTOR(PM_B), QUEUE);
    case PM_NORM:
        return CLBlastSnrm2(m, run->memory[PM_C], 0, VECTOR(PM_A), QUEUE);
    case PM_GEMV:
        return CLBlastSgemv(CLBlastLayoutColMajor, ops[p->op_a], m, n, 1, OPERAND(PM_A), VECTOR(PM_B), 0, VECTOR(PM_C),
                            QUEUE);
    case PM_MATVEC:
        return CLBlastSsymv(CLBlastLayoutColMajor,
                            p->triangle == PORTMATH_LOWER ? CLBlastTriangleLower : CLBlastTriangleUpper, n, 1,
                            OPERAND(PM_A), VECTOR(PM_B), 0, VECTOR(PM_C), QUEUE);
    default:
        return CLBlastSger(CLBlastLayoutColMajor, m, n, 1, VECTOR(PM_B), VECTOR(PM_C), OPERAND(PM_A), QUEUE);
    }
}

static portmath_status run_peer(pm_peer_run *run)
{
    const pm_problem *const p = &run->trial->problem;
    const pm_data *const d = run->trial->data;
    const cl_float2 single[] = {{{1, 0}}, {{0, 0}}};
    const cl_double2 wide[] = {{{1, 0}}, {{0, 0}}};
    const CLBlastStatusCode code = p->operation != PM_GEMM    ? on_vectors(run)
                                   : p->type == PORTMATH_F32  ? GEMM(S, 1, 0)
                                   : p->type == PORTMATH_F64  ? GEMM(D, 1, 0)
                                   : p->type == PORTMATH_CF32 ? GEMM(C, single[0], single[1])
                                                              : GEMM(Z, wide[0], wide[1]);
    return code == CLBlastSuccess ? PORTMATH_OK : pm_fail(PORTMATH_UNSUPPORTED, "CLBlast returned %d", (int)code);
}

const pm_peer pm_clblast = {"CLBlast", false, runs, NULL, run_peer, NULL, NULL};
