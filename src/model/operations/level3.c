#include "model/operations/level3.h"

#include "base/error.h"
#include "model/matrix_form.h"

static portmath_status prepare(const pm_problem *options, void *arguments)
{
    pm_level3 *const call = arguments;
    const bool flipped = options->operation == PM_TRMM && options->op_a != PORTMATH_NO_TRANS;
    call->operation = options->operation;
    call->hermitian = options->hermitian && pm_type_is_complex(call->c.type);
    call->unit = options->diagonal == PORTMATH_UNIT;
    call->has_b = options->form > 0;
    call->upper = (options->triangle == PORTMATH_UPPER) != flipped;
    if (options->side == PORTMATH_RIGHT) {
        call->a = pm_view_transposed(call->a);
        call->b = pm_view_transposed(call->b);
        call->c = pm_view_transposed(call->c);
        call->upper = !call->upper;
    }
    return PORTMATH_OK;
}

static portmath_status prepare_syrk(const pm_problem *options, void *arguments)
{
    const pm_level3 *const call = arguments;
    PM_TRY(prepare(options, arguments));
    if (pm_type_is_complex(call->c.type) && options->op_a == (call->hermitian ? PORTMATH_TRANS : PORTMATH_CONJ_TRANS))
        return pm_invalid("op is %s; for a %s result it must be PORTMATH_NO_TRANS or %s",
                          call->hermitian ? "PORTMATH_TRANS" : "PORTMATH_CONJ_TRANS",
                          call->hermitian ? "Hermitian" : "symmetric",
                          call->hermitian ? "PORTMATH_CONJ_TRANS" : "PORTMATH_TRANS");
    return PORTMATH_OK;
}

/* In a problem line for syrk, trans=t and trans=c both mean whichever of the two is valid. */
static void complete(pm_problem *p)
{
    p->hermitian = p->hermitian && pm_type_is_complex(p->type);
    if (p->operation != PM_SYRK)
        return;
    p->m = p->n;
    if (p->op_a != PORTMATH_NO_TRANS)
        p->op_a = p->hermitian ? PORTMATH_CONJ_TRANS : PORTMATH_TRANS;
}

pm_problem pm_problem_of_level3(const pm_level3 *call)
{
    const portmath_layout layout = pm_view_layout(&call->c);
    const portmath_op op = pm_view_op(&call->a, layout);
    const bool is_syrk = call->operation == PM_SYRK;
    pm_problem problem = {.operation = call->operation,
                          .type = call->c.type,
                          .result_type = call->c.type,
                          .m = call->c.rows,
                          .n = call->c.cols,
                          .k = is_syrk ? call->a.cols : 0,
                          .batch = call->c.batch,
                          .op_a = call->operation == PM_SYMM ? PORTMATH_NO_TRANS : op,
                          .layout = layout,
                          .triangle =
                              call->upper == (is_syrk || op == PORTMATH_NO_TRANS) ? PORTMATH_UPPER : PORTMATH_LOWER,
                          .diagonal = call->unit ? PORTMATH_UNIT : PORTMATH_NON_UNIT,
                          .hermitian = call->hermitian,
                          .form = call->has_b};
    complete(&problem);
    return problem;
}

static pm_problem problem_of(const void *arguments) { return pm_problem_of_level3(arguments); }

static int64_t order_of(const pm_problem *p) { return p->side == PORTMATH_LEFT ? p->m : p->n; }

static pm_cost cost(const pm_problem *p)
{
    const double order = (double)order_of(p), triangle = order * (order + 1) / 2, whole = (double)p->m * (double)p->n,
                 factors = (1 + p->form) * (double)p->k;
    if (p->operation == PM_SYRK)
        return pm_cost_of(p->type, 2 * triangle * factors, triangle + order * factors);
    return pm_cost_of(p->type, (p->operation == PM_SYMM ? 2 : 1) * whole * order, triangle + 2 * whole);
}

static pm_class classify(const pm_problem *p)
{
    const int64_t other = p->operation == PM_SYRK ? p->k : p->side == PORTMATH_LEFT ? p->n : p->m;
    return pm_max(order_of(p), other) <= 128  ? PM_CLASS_SMALL
           : pm_min(order_of(p), other) <= 64 ? PM_CLASS_SKINNY
                                              : PM_CLASS_LARGE;
}

static int parts(const pm_problem *p, pm_problem *gemms)
{
    const bool is_syrk = p->operation == PM_SYRK, plain = p->op_a == PORTMATH_NO_TRANS;
    gemms[0] = (pm_problem){PM_GEMM,           p->type,
                            p->type,           .m = p->m,
                            .n = p->n,         .k = is_syrk ? p->k : order_of(p),
                            .batch = p->batch, .layout = p->layout};
    *(p->side == PORTMATH_LEFT ? &gemms->op_a : &gemms->op_b) = p->op_a;
    if (is_syrk && plain)
        gemms->op_b = p->hermitian ? PORTMATH_CONJ_TRANS : PORTMATH_TRANS;
    return 1;
}

static const pm_key hermitian = {"hermitian", PM_KEY_WORD, PM_MEMBER(hermitian), .words = PM_WORDS("no", "yes")};
static const pm_key factors = {"factors", PM_KEY_WORD, PM_MEMBER(form), .words = PM_WORDS("1", "2")};

#define AT(member) #member, offsetof(pm_level3, member)
#define ALPHA                               \
    {                                       \
        "alpha", offsetof(pm_level3, alpha) \
    }
#define BETA                              \
    {                                     \
        "beta", offsetof(pm_level3, beta) \
    }
#define COMMON                                                                                                   \
    .form = &pm_matrix_form, .types = PM_FLOAT_TYPES, .problem = problem_of, .cost = cost, .classify = classify, \
    .complete = complete, .parts = parts

const pm_descriptor pm_symm_descriptor = {
    .name = "symm",
    COMMON,
    .keys = {&pm_key_type, &pm_key_m, &pm_key_n, &pm_key_batch, &hermitian, &pm_key_side, &pm_key_triangle,
             &pm_key_layout},
    .operands = {{AT(a), PM_READ, PM_DIM_M_OR_N_BY_SIDE, PM_DIM_M_OR_N_BY_SIDE, .op = NULL},
                 {AT(b), PM_READ, PM_DIM_M, PM_DIM_N, .op = NULL},
                 {AT(c), PM_WRITTEN, PM_DIM_M, PM_DIM_N, .op = NULL}},
    .scalars = {ALPHA, BETA},
    .prepare = prepare,
};

const pm_descriptor pm_syrk_descriptor = {
    .name = "syrk",
    COMMON,
    .keys = {&pm_key_type, &pm_key_n, &pm_key_k, &pm_key_batch, &factors, &hermitian, &pm_key_triangle, &pm_key_trans,
             &pm_key_layout},
    .operands = {{AT(a), PM_READ, PM_DIM_N, PM_DIM_K, .op = &pm_key_trans},
                 {AT(b), PM_READ, PM_DIM_N, PM_DIM_K, .op = &pm_key_trans, .optional = true},
                 {AT(c), PM_WRITTEN, PM_DIM_N, PM_DIM_N, .op = NULL}},
    .scalars = {ALPHA, BETA},
    .prepare = prepare_syrk,
};

const pm_descriptor pm_trmm_descriptor = {
    .name = "trmm",
    COMMON,
    .keys = {&pm_key_type, &pm_key_m, &pm_key_n, &pm_key_batch, &pm_key_side, &pm_key_triangle, &pm_key_trans,
             &pm_key_diagonal, &pm_key_layout},
    .operands = {{AT(a), PM_READ, PM_DIM_M_OR_N_BY_SIDE, PM_DIM_M_OR_N_BY_SIDE, .op = &pm_key_trans},
                 {"b", offsetof(pm_level3, c), PM_WRITTEN, PM_DIM_M, PM_DIM_N, .op = NULL}},
    .scalars = {ALPHA},
    .prepare = prepare,
};
