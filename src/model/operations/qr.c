/* In geqrf and gels A is m x n, and gels has k right-hand sides. In ormqr and orgqr the result is m x n, and the
 * factors have k columns. */
#include "model/operations/qr.h"

#include "base/error.h"
#include "model/matrix_form.h"

#include <inttypes.h>
#include <math.h>

#define MATRIX(name, member, role, rows, cols)                      \
    {                                                               \
        name, offsetof(pm_qr, member), role, rows, cols, .op = NULL \
    }
#define WITH_OWN_RULE(name, member, role, rule)                                  \
    {                                                                            \
        name, offsetof(pm_qr, member), role, .fit = PM_OWN_RULE, .shape = (rule) \
    }

static pm_problem problem_on(pm_operation operation, const pm_view *matrix, int64_t k)
{
    return (pm_problem){.operation = operation,
                        .type = matrix->type,
                        .result_type = matrix->type,
                        .m = matrix->rows,
                        .n = matrix->cols,
                        .k = k,
                        .batch = matrix->batch,
                        .layout = pm_view_layout(matrix)};
}

pm_problem pm_problem_of_geqrf(const pm_view *a) { return problem_on(PM_GEQRF, a, 0); }

static pm_problem geqrf_problem(const void *arguments) { return pm_problem_of_geqrf(&((const pm_qr *)arguments)->a); }

/* The flops to apply the reflectors to a matrix, when each acts on one row and one column fewer than the last. */
static double shrinking_flops(int64_t rows, int64_t cols, int64_t reflectors)
{
    const double m = (double)rows, n = (double)cols, k = (double)reflectors;
    return 4 * m * n * k - 2 * (m + n) * k * k + 4 * k * k * k / 3;
}

static pm_cost geqrf_cost(const pm_problem *p)
{
    return pm_cost_of(p->type, shrinking_flops(p->m, p->n, pm_min(p->m, p->n)), 2 * (double)p->m * (double)p->n);
}

static pm_class geqrf_class(const pm_problem *p)
{
    const pm_class by_size = pm_factoring_class(p);
    return by_size == PM_CLASS_LARGE && p->m >= 16 * p->n ? PM_CLASS_SKINNY : by_size;
}

const pm_descriptor pm_geqrf_descriptor = {
    .name = "geqrf",
    .form = &pm_matrix_form,
    .types = PM_LAPACK_TYPES,
    .keys = {&pm_key_type, &pm_key_m_or_n, &pm_key_n, &pm_key_batch, &pm_key_layout},
    .operands = {MATRIX("a", a, PM_WRITTEN, PM_DIM_M, PM_DIM_N),
                 MATRIX("tau", tau, PM_WRITTEN, PM_DIM_MIN_M_N, PM_DIM_ONE)},
    .problem = geqrf_problem,
    .cost = geqrf_cost,
    .classify = geqrf_class,
};

static int64_t order_of_q(const pm_problem *p) { return p->side == PORTMATH_LEFT ? p->m : p->n; }
static int64_t vectors_of(const pm_problem *p) { return p->side == PORTMATH_LEFT ? p->n : p->m; }
static int64_t reflectors_of(const pm_problem *p) { return pm_min(order_of_q(p), p->k); }
static pm_shape tau_shape(const pm_problem *p) { return (pm_shape){reflectors_of(p), 1}; }

static portmath_status prepare_ormqr(const pm_problem *options, void *arguments)
{
    pm_qr *const qr = arguments;
    const int64_t reflectors = pm_min(qr->a.rows, qr->a.cols);
    if (qr->tau.rows != reflectors || qr->tau.cols != 1)
        return pm_invalid("tau is %" PRId64 " x %" PRId64 "; it must be %" PRId64 " x 1", qr->tau.rows, qr->tau.cols,
                          reflectors);
    qr->side = options->side;
    qr->op = options->op_a;
    return PORTMATH_OK;
}

static pm_problem ormqr_problem(const void *arguments)
{
    const pm_qr *const qr = arguments;
    pm_problem problem = problem_on(PM_ORMQR, &qr->b, qr->a.cols);
    problem.side = qr->side;
    problem.op_a = qr->op;
    return problem;
}

static double reflector_entries(const pm_problem *p)
{
    return (double)reflectors_of(p) * ((double)order_of_q(p) - (double)reflectors_of(p) / 2);
}

static pm_cost ormqr_cost(const pm_problem *p)
{
    return pm_cost_of(p->type, 4 * (double)vectors_of(p) * reflector_entries(p),
                      reflector_entries(p) + 2 * (double)p->m * (double)p->n);
}

static pm_class product_class(const pm_problem *p) { return pm_solve_class(order_of_q(p), vectors_of(p)); }

static pm_outline ormqr_outline(const pm_problem *p)
{
    const bool right = p->side == PORTMATH_RIGHT;
    return (pm_outline){.sizes = {order_of_q(p), vectors_of(p), reflectors_of(p)},
                        .options = {pm_is_by_rows((p->layout == PORTMATH_ROW_MAJOR) != right, p->m, p->n),
                                    (p->op_a != PORTMATH_NO_TRANS) != right}};
}

const pm_descriptor pm_ormqr_descriptor = {
    .name = "ormqr",
    .form = &pm_matrix_form,
    .types = PM_LAPACK_TYPES,
    .keys = {&pm_key_type, &pm_key_m, &pm_key_n, &pm_key_k, &pm_key_batch, &pm_key_side, &pm_key_trans, &pm_key_layout},
    .operands = {MATRIX("qr", a, PM_READ, PM_DIM_M_OR_N_BY_SIDE, PM_DIM_K),
                 WITH_OWN_RULE("tau", tau, PM_READ, tau_shape), MATRIX("c", b, PM_WRITTEN, PM_DIM_M, PM_DIM_N)},
    .problem = ormqr_problem,
    .cost = ormqr_cost,
    .classify = product_class,
    .prepare = prepare_ormqr,
    .outline = ormqr_outline,
};

static int64_t same_as_n(const pm_problem *p) { return p->n; }

static const pm_key k_or_n = {"k", PM_KEY_SIZE, PM_MEMBER(k), .least = 1, .fallback = same_as_n};

static portmath_status prepare_orgqr(const pm_problem *options, void *arguments)
{
    const pm_view *const q = &((const pm_qr *)arguments)->b;
    if (q->cols > q->rows)
        return pm_invalid("q is %" PRId64 " x %" PRId64 "; it must not have more columns than rows", q->rows, q->cols);
    return prepare_ormqr(options, arguments);
}

static pm_problem orgqr_problem(const void *arguments)
{
    const pm_qr *const qr = arguments;
    return problem_on(PM_ORGQR, &qr->b, qr->a.cols);
}

static pm_cost orgqr_cost(const pm_problem *p)
{
    return pm_cost_of(p->type, shrinking_flops(p->m, p->n, pm_min(reflectors_of(p), p->n)),
                      reflector_entries(p) + (double)p->m * (double)p->n);
}

static int orgqr_parts(const pm_problem *p, pm_problem *parts)
{
    parts[0] = *p;
    parts[0].operation = PM_ORMQR;
    parts[0].k = pm_min(reflectors_of(p), p->n);
    return 1;
}

const pm_descriptor pm_orgqr_descriptor = {
    .name = "orgqr",
    .form = &pm_matrix_form,
    .types = PM_LAPACK_TYPES,
    .keys = {&pm_key_type, &pm_key_m_or_n, &pm_key_n, &k_or_n, &pm_key_batch, &pm_key_layout},
    .operands = {MATRIX("qr", a, PM_READ, PM_DIM_M, PM_DIM_K), WITH_OWN_RULE("tau", tau, PM_READ, tau_shape),
                 MATRIX("q", b, PM_WRITTEN, PM_DIM_M, PM_DIM_N)},
    .problem = orgqr_problem,
    .cost = orgqr_cost,
    .classify = product_class,
    .prepare = prepare_orgqr,
    .parts = orgqr_parts,
};

static pm_shape solutions_shape(const pm_problem *p) { return (pm_shape){pm_max(p->m, p->n), p->k}; }

static portmath_status prepare_gels(const pm_problem *options, void *arguments)
{
    pm_qr *const qr = arguments;
    const int64_t rows = pm_max(qr->a.rows, qr->a.cols);
    if (qr->b.rows != rows)
        return pm_invalid("b.rows is %" PRId64 "; it must equal the larger of a.rows and a.cols, which is %" PRId64,
                          qr->b.rows, rows);
    qr->op = options->op_a;
    return PORTMATH_OK;
}

static pm_problem gels_problem(const void *arguments)
{
    const pm_qr *const qr = arguments;
    pm_problem problem = problem_on(PM_GELS, &qr->a, qr->b.cols);
    problem.op_a = qr->op;
    return problem;
}

static pm_cost gels_cost(const pm_problem *p)
{
    const int64_t rank = pm_min(p->m, p->n);
    const double tall = fmax((double)p->m, (double)p->n), n = (double)rank, k = (double)p->k;
    return pm_cost_of(p->type, shrinking_flops(p->m, p->n, rank) + k * n * (4 * tall - n), 2 * tall * (n + k));
}

/* A wide matrix is factored as its transpose. */
static int gels_parts(const pm_problem *p, pm_problem *parts)
{
    const bool by_rows = (p->layout == PORTMATH_ROW_MAJOR) != (p->m < p->n);
    parts[0] = (pm_problem){PM_GEQRF,
                            p->type,
                            p->type,
                            .m = pm_max(p->m, p->n),
                            .n = pm_min(p->m, p->n),
                            .batch = p->batch,
                            .layout = by_rows ? PORTMATH_ROW_MAJOR : PORTMATH_COL_MAJOR};
    parts[1] = parts[0];
    parts[1].operation = PM_ORMQR;
    parts[1].n = p->k;
    parts[1].k = parts[0].n;
    parts[1].layout = p->layout;
    parts[1].op_a = (p->m < p->n) == (p->op_a != PORTMATH_NO_TRANS) ? PORTMATH_CONJ_TRANS : PORTMATH_NO_TRANS;
    return 2;
}

const pm_descriptor pm_gels_descriptor = {
    .name = "gels",
    .form = &pm_matrix_form,
    .types = PM_LAPACK_TYPES,
    .keys = {&pm_key_type, &pm_key_m_or_n, &pm_key_n, &pm_key_nrhs, &pm_key_batch, &pm_key_trans, &pm_key_layout},
    .operands = {MATRIX("a", a, PM_WRITTEN, PM_DIM_M, PM_DIM_N),
                 WITH_OWN_RULE("b", b, PM_WRITTEN, solutions_shape),
                 {"info", offsetof(pm_qr, info), PM_WRITTEN, PM_DIM_ONE, PM_DIM_ONE, .types = pm_integer_types}},
    .problem = gels_problem,
    .cost = gels_cost,
    .classify = geqrf_class,
    .prepare = prepare_gels,
    .parts = gels_parts,
};
