/* A is n x n, and a solve has k right-hand sides. */
#include "model/operations/cholesky.h"

#include "model/matrix_form.h"

#define MATRIX(name, member, role, cols)                                      \
    {                                                                         \
        name, offsetof(pm_cholesky, member), role, PM_DIM_N, cols, .op = NULL \
    }
#define FACTOR MATRIX("factor", a, PM_READ, PM_DIM_N)
#define SOLUTIONS MATRIX("b", b, PM_WRITTEN, PM_DIM_K)
#define INFO                                                                                               \
    {                                                                                                      \
        "info", offsetof(pm_cholesky, info), PM_WRITTEN, PM_DIM_ONE, PM_DIM_ONE, .types = pm_integer_types \
    }

pm_cholesky pm_cholesky_matrices(const pm_cholesky *call, int64_t first, int64_t count)
{
    pm_cholesky part = *call;
    pm_views_narrow((pm_view *const[]){&part.a, &part.info, &part.b, NULL}, first, count);
    return part;
}

pm_problem pm_problem_of_cholesky(pm_operation operation, const pm_cholesky *call)
{
    const pm_view given = call->a.conjugate ? pm_view_transposed(call->a) : call->a;
    return (pm_problem){.operation = operation,
                        .type = given.type,
                        .result_type = given.type,
                        .m = given.rows,
                        .n = given.rows,
                        .k = operation == PM_POTRF ? 0 : call->b.cols,
                        .batch = given.batch,
                        .layout = pm_view_layout(&given),
                        .triangle = call->a.conjugate ? PORTMATH_UPPER : PORTMATH_LOWER};
}

static portmath_status prepare(const pm_problem *options, void *arguments)
{
    pm_cholesky *const call = arguments;
    if (options->triangle == PORTMATH_UPPER)
        call->a = pm_view_adjoint(call->a);
    return PORTMATH_OK;
}

static void complete(pm_problem *p)
{
    p->m = p->n;
    if (p->operation == PM_POTRI)
        p->k = p->n;
}

/* Factoring takes n^3 / 3 flops and a second pass over the triangle. Each right-hand side takes 2 n^2 flops. */
static pm_cost cost(const pm_problem *p)
{
    const double n = (double)p->n, k = (double)p->k, triangle = n * (n + 1) / 2;
    if (p->operation == PM_POTRI)
        return pm_cost_of(p->type, 2 * n * n * n / 3, triangle + n * n);
    const bool factors = p->operation != PM_POTRS;
    return pm_cost_of(p->type, factors * n * n * n / 3 + 2 * n * n * k, (1 + factors) * triangle + 2 * n * k);
}

static pm_class classify(const pm_problem *p)
{
    return p->operation == PM_POTRF ? pm_factoring_class(p) : pm_solve_class(p->n, p->k);
}

static pm_outline outline(const pm_problem *p)
{
    const bool by_rows = (p->layout == PORTMATH_ROW_MAJOR) != (p->triangle == PORTMATH_UPPER);
    return (pm_outline){.sizes = {p->n, p->k}, .options = {pm_is_by_rows(by_rows, p->n, p->n)}};
}

static int parts(const pm_problem *p, pm_problem *list)
{
    int count = 0;
    if (p->operation == PM_POSV) {
        list[count] = *p;
        list[count].operation = PM_POTRF;
        list[count++].k = 0;
    }
    for (int half = 0; half < (p->operation == PM_POTRI ? 1 : 2); half++)
        list[count++] =
            (pm_problem){.operation = PM_TRSM,
                         .type = p->type,
                         .result_type = p->type,
                         .m = p->n,
                         .n = p->k,
                         .batch = p->batch,
                         .op_a = half == (p->triangle == PORTMATH_UPPER) ? PORTMATH_NO_TRANS : PORTMATH_CONJ_TRANS,
                         .layout = p->layout,
                         .triangle = p->triangle};
    return count;
}

static pm_problem potrf_problem(const void *arguments) { return pm_problem_of_cholesky(PM_POTRF, arguments); }
static pm_problem potrs_problem(const void *arguments) { return pm_problem_of_cholesky(PM_POTRS, arguments); }
static pm_problem potri_problem(const void *arguments) { return pm_problem_of_cholesky(PM_POTRI, arguments); }

/* A posv with no right-hand sides is a potrf. */
static pm_problem posv_problem(const void *arguments)
{
    const pm_cholesky *const call = arguments;
    return pm_problem_of_cholesky(pm_view_is_empty(&call->b) ? PM_POTRF : PM_POSV, call);
}

#define COMMON                                                                                                 \
    .form = &pm_matrix_form, .types = PM_LAPACK_TYPES, .cost = cost, .classify = classify, .prepare = prepare, \
    .complete = complete, .outline = outline

const pm_descriptor pm_potrf_descriptor = {
    .name = "potrf",
    COMMON,
    .keys = {&pm_key_type, &pm_key_n, &pm_key_batch, &pm_key_triangle, &pm_key_layout},
    .operands = {MATRIX("a", a, PM_WRITTEN, PM_DIM_N), INFO},
    .problem = potrf_problem,
};

const pm_descriptor pm_potrs_descriptor = {
    .name = "potrs",
    COMMON,
    .keys = {&pm_key_type, &pm_key_n, &pm_key_nrhs, &pm_key_batch, &pm_key_triangle, &pm_key_layout},
    .operands = {FACTOR, SOLUTIONS},
    .problem = potrs_problem,
    .parts = parts,
};

const pm_descriptor pm_posv_descriptor = {
    .name = "posv",
    COMMON,
    .keys = {&pm_key_type, &pm_key_n, &pm_key_nrhs, &pm_key_batch, &pm_key_triangle, &pm_key_layout},
    .operands = {MATRIX("a", a, PM_WRITTEN, PM_DIM_N), SOLUTIONS, INFO},
    .problem = posv_problem,
    .parts = parts,
};

const pm_descriptor pm_potri_descriptor = {
    .name = "potri",
    COMMON,
    .keys = {&pm_key_type, &pm_key_n, &pm_key_batch, &pm_key_triangle, &pm_key_layout},
    .operands = {FACTOR, MATRIX("inverse", b, PM_WRITTEN, PM_DIM_N)},
    .problem = potri_problem,
    .parts = parts,
};
