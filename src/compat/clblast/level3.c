/* The routines on matrices alone. */
#include "compat/clblast/call.h"

void pm_clblast_gemm(pm_clblast_call *call)
{
    const portmath_matrix a = pm_clblast_factor(call, PM_A, call->op_a, call->m, call->k),
                          b = pm_clblast_factor(call, PM_B, call->op_b, call->k, call->n),
                          c = pm_clblast_matrix(call, PM_C, call->m, call->n);
    PM_CLBLAST_DO(call, portmath_gemm, call->op_a, call->op_b, call->given->alpha, &a, &b, call->given->beta, &c);
}

/* No temporary buffer is used, but a program may allocate one of this size, and OpenCL refuses a size of 0. */
void pm_clblast_temporary_size(pm_clblast_call *call)
{
    if (call->given->temp_buffer_size)
        *call->given->temp_buffer_size = pm_clblast_bytes(call->given->type);
    else
        PM_CLBLAST_FAIL(call, CLBlastInvalidValue, "temp_buffer_size is NULL");
}

static portmath_matrix square_factor(pm_clblast_call *call)
{
    const int64_t order = call->side == PORTMATH_LEFT ? call->m : call->n;
    return pm_clblast_matrix(call, PM_A, order, order);
}

static void mirrored_product(pm_clblast_call *call, bool hermitian)
{
    const portmath_matrix a = square_factor(call), b = pm_clblast_matrix(call, PM_B, call->m, call->n),
                          c = pm_clblast_matrix(call, PM_C, call->m, call->n);
    PM_CLBLAST_DO(call, (hermitian ? portmath_hemm : portmath_symm), call->side, call->triangle, call->given->alpha, &a,
                  &b, call->given->beta, &c);
}

void pm_clblast_symm(pm_clblast_call *call) { mirrored_product(call, false); }
void pm_clblast_hemm(pm_clblast_call *call) { mirrored_product(call, true); }

/* CLBlast treats both kinds of transpose as the one that suits the routine. */
static void update(pm_clblast_call *call, bool hermitian, bool two_factors)
{
    const portmath_op transposed = hermitian ? PORTMATH_CONJ_TRANS : PORTMATH_TRANS,
                      op = call->op_a == PORTMATH_NO_TRANS ? PORTMATH_NO_TRANS : transposed;
    const portmath_scalar alpha = call->given->alpha, beta = call->given->beta;
    const portmath_matrix a = pm_clblast_factor(call, PM_A, op, call->n, call->k),
                          b = two_factors ? pm_clblast_factor(call, PM_B, op, call->n, call->k) : a,
                          c = pm_clblast_matrix(call, PM_C, call->n, call->n);
    if (two_factors && hermitian)
        PM_CLBLAST_DO(call, portmath_her2k, call->triangle, op, alpha, &a, &b, beta.re, &c);
    else if (two_factors)
        PM_CLBLAST_DO(call, portmath_syr2k, call->triangle, op, alpha, &a, &b, beta, &c);
    else if (hermitian)
        PM_CLBLAST_DO(call, portmath_herk, call->triangle, op, alpha.re, &a, beta.re, &c);
    else
        PM_CLBLAST_DO(call, portmath_syrk, call->triangle, op, alpha, &a, beta, &c);
}

void pm_clblast_syrk(pm_clblast_call *call) { update(call, false, false); }
void pm_clblast_herk(pm_clblast_call *call) { update(call, true, false); }
void pm_clblast_syr2k(pm_clblast_call *call) { update(call, false, true); }
void pm_clblast_her2k(pm_clblast_call *call) { update(call, true, true); }

static void triangular(pm_clblast_call *call, bool solve)
{
    const portmath_matrix a = square_factor(call), b = pm_clblast_matrix(call, PM_B, call->m, call->n);
    PM_CLBLAST_DO(call, (solve ? portmath_trsm : portmath_trmm), call->side, call->triangle, call->op_a, call->diagonal,
                  call->given->alpha, &a, &b);
}

void pm_clblast_trmm(pm_clblast_call *call) { triangular(call, false); }
void pm_clblast_trsm(pm_clblast_call *call) { triangular(call, true); }

void pm_clblast_omatcopy(pm_clblast_call *call)
{
    const portmath_scalar alpha = call->given->alpha;
    const portmath_matrix a = pm_clblast_matrix(call, PM_A, call->m, call->n),
                          b = pm_clblast_factor(call, PM_B, call->op_a, call->m, call->n);
    if (alpha.re == 1 && alpha.im == 0 && call->given->a.buffer != call->given->b.buffer)
        PM_CLBLAST_DO(call, portmath_copy, call->op_a, &a, &b);
    else
        PM_CLBLAST_DO(call, portmath_add, call->op_a, PORTMATH_NO_TRANS, alpha, &a, pm_clblast_zero, NULL, &b);
}
