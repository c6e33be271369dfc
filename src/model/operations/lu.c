/* A is m x n; a solve has m = n, and k right-hand sides. */
#include "model/operations/lu.h"

#include "base/error.h"
#include "model/matrix_form.h"

#include <inttypes.h>
#include <math.h>

static int64_t dense_width(const pm_problem *p) { return p->n - 1; }

static const pm_key lower = {"lower", PM_KEY_NUMBER, PM_MEMBER(lower), .fallback = dense_width},
                    upper = {"upper", PM_KEY_NUMBER, PM_MEMBER(upper), .fallback = dense_width};

/* The operands that several of the calls have. */
#define MATRIX(name, member, role, rows, cols)                      \
    {                                                               \
        name, offsetof(pm_lu, member), role, rows, cols, .op = NULL \
    }
#define FACTORS MATRIX("lu", a, PM_READ, PM_DIM_N, PM_DIM_N)
#define SOLUTIONS MATRIX("b", b, PM_WRITTEN, PM_DIM_N, PM_DIM_K)
#define PIVOTS(role, rows)                                                                                     \
    {                                                                                                          \
        "pivots", offsetof(pm_lu, pivots), role, rows, PM_DIM_ONE, .optional = true, .types = pm_integer_types \
    }
#define INFO                                                                                         \
    {                                                                                                \
        "info", offsetof(pm_lu, info), PM_WRITTEN, PM_DIM_ONE, PM_DIM_ONE, .types = pm_integer_types \
    }

static void make_dense(pm_problem *p) { p->lower = p->upper = dense_width(p); }

pm_problem pm_problem_of_lu(pm_operation operation, const pm_lu *lu)
{
    const bool solves = operation != PM_GETRF;
    return (pm_problem){.operation = operation,
                        .type = lu->a.type,
                        .result_type = lu->a.type,
                        .m = lu->a.rows,
                        .n = lu->a.cols,
                        .k = solves ? lu->b.cols : 0,
                        .batch = lu->a.batch,
                        .op_a = lu->op,
                        .layout = pm_view_layout(&lu->a),
                        .no_pivoting = !lu->pivots.memory,
                        .lower = solves ? lu->lower : lu->a.cols - 1,
                        .upper = solves ? lu->upper : lu->a.cols - 1};
}

/* For dense factors the caller passes the largest possible bandwidths, which are clamped here to n - 1. */
static portmath_status prepare(const pm_problem *options, void *arguments)
{
    pm_lu *const lu = arguments;
    if (lu->lower < 0 || lu->upper < 0)
        return pm_invalid("lower is %" PRId64 " and upper is %" PRId64 "; they must not be negative", lu->lower,
                          lu->upper);
    lu->op = options->op_a;
    lu->lower = pm_min(lu->lower, lu->a.cols - 1);
    lu->upper = pm_min(lu->upper, lu->a.cols - 1);
    return PORTMATH_OK;
}

static pm_outline outline(const pm_problem *p)
{
    const bool banded = pm_problem_is_banded(p);
    return (pm_outline){.sizes = {p->m, p->n, p->k, banded ? p->lower : 0, banded ? p->upper : 0},
                        .options = {pm_is_by_rows(p->layout == PORTMATH_ROW_MAJOR, p->m, p->n),
                                    p->op_a != PORTMATH_NO_TRANS, p->no_pivoting, banded}};
}

static pm_problem getrf_problem(const void *arguments) { return pm_problem_of_lu(PM_GETRF, arguments); }

static double factoring_flops(const pm_problem *p)
{
    const double m = (double)p->m, n = (double)p->n, steps = fmin(m, n);
    return 2 * m * n * steps - (m + n) * steps * steps + 2 * steps * steps * steps / 3;
}

static pm_cost getrf_cost(const pm_problem *p)
{
    return pm_cost_of(p->type, factoring_flops(p), 2 * (double)p->m * (double)p->n);
}

const pm_descriptor pm_getrf_descriptor = {
    .name = "getrf",
    .form = &pm_matrix_form,
    .types = PM_LAPACK_TYPES,
    .keys = {&pm_key_type, &pm_key_m_or_n, &pm_key_n, &pm_key_batch, &pm_key_layout, &pm_key_pivot},
    .operands = {MATRIX("a", a, PM_WRITTEN, PM_DIM_M, PM_DIM_N), PIVOTS(PM_WRITTEN, PM_DIM_MIN_M_N), INFO},
    .problem = getrf_problem,
    .cost = getrf_cost,
    .classify = pm_factoring_class,
    .prepare = prepare,
    .complete = make_dense,
    .outline = outline,
};

static pm_problem getrs_problem(const void *arguments) { return pm_problem_of_lu(PM_GETRS, arguments); }

static void complete_getrs(pm_problem *p)
{
    p->m = p->n;
    p->lower = pm_min(p->lower, dense_width(p));
    p->upper = pm_min(p->upper, dense_width(p));
}

/* Entries within `width` places on one side of the diagonal. */
static double band_entries(double n, int64_t width) { return (double)width * (n - ((double)width + 1) / 2); }

static pm_cost getrs_cost(const pm_problem *p)
{
    const double n = (double)p->n, k = (double)p->k,
                 entries = n + band_entries(n, p->lower) + band_entries(n, p->upper);
    return pm_cost_of(p->type, 2 * k * entries, entries + 2 * n * k);
}

static pm_class solve_class(const pm_problem *p) { return pm_solve_class(p->n, p->k); }

const pm_descriptor pm_getrs_descriptor = {
    .name = "getrs",
    .form = &pm_matrix_form,
    .types = PM_LAPACK_TYPES,
    .keys = {&pm_key_type, &pm_key_n, &pm_key_nrhs, &pm_key_batch, &pm_key_trans, &pm_key_layout, &pm_key_pivot, &lower,
             &upper},
    .operands = {FACTORS, PIVOTS(PM_READ, PM_DIM_N), SOLUTIONS},
    .problem = getrs_problem,
    .cost = getrs_cost,
    .classify = solve_class,
    .prepare = prepare,
    .complete = complete_getrs,
    .outline = outline,
};

/* A gesv with no right-hand sides is a getrf. */
static pm_problem gesv_problem(const void *arguments)
{
    const pm_lu *const lu = arguments;
    return pm_problem_of_lu(pm_view_is_empty(&lu->b) ? PM_GETRF : PM_GESV, lu);
}

static void complete_gesv(pm_problem *p)
{
    p->m = p->n;
    make_dense(p);
}

static pm_cost gesv_cost(const pm_problem *p)
{
    const double n = (double)p->n, k = (double)p->k;
    return pm_cost_of(p->type, factoring_flops(p) + 2 * n * n * k, 2 * n * (n + k));
}

static int gesv_parts(const pm_problem *p, pm_problem *parts)
{
    parts[0] = parts[1] = *p;
    parts[0].operation = PM_GETRF;
    parts[0].k = 0;
    parts[1].operation = PM_GETRS;
    return 2;
}

const pm_descriptor pm_gesv_descriptor = {
    .name = "gesv",
    .form = &pm_matrix_form,
    .types = PM_LAPACK_TYPES,
    .keys = {&pm_key_type, &pm_key_n, &pm_key_nrhs, &pm_key_batch, &pm_key_layout, &pm_key_pivot},
    .operands = {MATRIX("a", a, PM_WRITTEN, PM_DIM_N, PM_DIM_N), PIVOTS(PM_WRITTEN, PM_DIM_N), SOLUTIONS, INFO},
    .problem = gesv_problem,
    .cost = gesv_cost,
    .classify = solve_class,
    .prepare = prepare,
    .complete = complete_gesv,
    .parts = gesv_parts,
};

static pm_problem getri_problem(const void *arguments) { return pm_problem_of_lu(PM_GETRI, arguments); }

static void complete_getri(pm_problem *p)
{
    p->m = p->k = p->n;
    make_dense(p);
}

static pm_cost getri_cost(const pm_problem *p)
{
    return pm_cost_of(p->type, 2 * factoring_flops(p), 2 * (double)p->n * (double)p->n);
}

static int getri_parts(const pm_problem *p, pm_problem *parts)
{
    parts[0] = *p;
    parts[0].operation = PM_GETRS;
    parts[0].op_a = PORTMATH_TRANS;
    return 1;
}

const pm_descriptor pm_getri_descriptor = {
    .name = "getri",
    .form = &pm_matrix_form,
    .types = PM_LAPACK_TYPES,
    .keys = {&pm_key_type, &pm_key_n, &pm_key_batch, &pm_key_layout, &pm_key_pivot},
    .operands = {FACTORS, PIVOTS(PM_READ, PM_DIM_N), MATRIX("inverse", b, PM_WRITTEN, PM_DIM_N, PM_DIM_N)},
    .problem = getri_problem,
    .cost = getri_cost,
    .classify = solve_class,
    .prepare = prepare,
    .complete = complete_getri,
    .parts = getri_parts,
};
