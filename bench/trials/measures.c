/* The trials of norms, condition numbers and determinants. PM_A is the matrix or its factors, which are random but for
 * a diagonal that keeps them nonsingular. PM_B is the result, and PM_C the sign, or the norm that is given. */
#include "bench/trials/lu.h"

#include <inttypes.h>

static bool is_norm(const pm_problem *p) { return p->operation == PM_LANGE || p->operation == PM_LANHE; }
static bool is_condition(const pm_problem *p) { return p->operation == PM_GECON || p->operation == PM_POCON; }
static bool is_cholesky(const pm_problem *p) { return p->operation == PM_POCON || p->operation == PM_PODET; }
static bool is_triangle(const pm_problem *p) { return is_cholesky(p) || p->operation == PM_LANHE; }
static long double modulus(pm_number x) { return hypotl(x.re, x.im); }

static bool is_singular(const pm_trial *trial, int64_t index)
{
    return trial->setup.kind == PM_SINGULAR && index % 2 == 0;
}

/* Returns A with lange's op applied, or transposed so that its stored triangle is the lower one. */
static pm_host_matrix matrix_of(const pm_trial *trial, int64_t index)
{
    const pm_problem *const p = &trial->problem;
    return pm_matrix_before(trial, PM_A, index,
                            p->operation == PM_LANGE        ? p->op_a
                            : p->triangle == PORTMATH_UPPER ? PORTMATH_TRANS
                                                            : PORTMATH_NO_TRANS);
}

/* Of LU's factors, only U is scaled. One diagonal element is small, and its column decides the norm of the inverse. */
static void fill_matrix(pm_trial *trial, int64_t index)
{
    const pm_problem *const p = &trial->problem;
    const pm_host_matrix a = matrix_of(trial, index);
    const long double scale = ldexpl(1, trial->setup.exponent / (is_cholesky(p) ? 2 : 1));
    const int64_t small = pm_draw_index(&trial->random, p->n);
    PM_FOR_ELEMENTS (&a, row, col) {
        pm_number value = pm_random_number(&trial->random, pm_type_is_complex(p->type));
        if (!is_norm(p) && row != col)
            value = pm_scaled(value, 1 / (2 * sqrtl((long double)p->n)));
        else if (!is_norm(p))
            value =
                pm_scaled(is_cholesky(p) ? pm_real(1.5 + value.re / 2) : pm_plus(value, pm_real(value.re < 0 ? -1 : 1)),
                          row != small                ? 1
                          : is_singular(trial, index) ? 0
                                                      : 1.0 / 16);
        else if (row == col && is_triangle(p))
            value.im = NAN;
        if (row >= col || !is_triangle(p))
            pm_host_set(&a, row, col, pm_scaled(value, is_norm(p) || is_cholesky(p) || row <= col ? scale : 1));
    }
}

static portmath_status add_number(pm_trial *trial, pm_operand_name which, const char *name, portmath_type type,
                                  bool output)
{
    return pm_trial_add_matrix(trial, which, name,
                               (pm_matrix_request){type, PORTMATH_COL_MAJOR, 1, 1, .output = output});
}

static portmath_status prepare(pm_trial *trial)
{
    const pm_problem *const p = &trial->problem;
    const portmath_type real = pm_types[p->type].real;
    const bool is_transposed = p->operation == PM_LANGE && p->op_a != PORTMATH_NO_TRANS,
               has_pivots = p->operation == PM_GEDET && !p->no_pivoting;
    trial->repeatable = true;
    PM_TRY(pm_trial_add_matrix(trial, PM_A, "a",
                               (pm_matrix_request){p->type, p->layout, is_transposed ? p->n : p->m,
                                                   is_transposed ? p->m : p->n, .output = false}));
    PM_TRY(add_number(trial, PM_B, "the result", real, true));
    if (p->operation == PM_GEDET || is_condition(p))
        PM_TRY(add_number(trial, PM_C, is_condition(p) ? "norm" : "sign", is_condition(p) ? real : p->type,
                          !is_condition(p)));
    if (has_pivots)
        PM_TRY(pm_lu_add_integers(trial, PM_PIVOTS, "pivots", p->n, false));
    for (int64_t index = 0; index < p->batch; index++) {
        fill_matrix(trial, index);
        const pm_host_matrix given = pm_matrix_before(trial,
                                                      has_pivots        ? PM_PIVOTS
                                                      : is_condition(p) ? PM_C
                                                                        : PM_B,
                                                      index, PORTMATH_NO_TRANS);
        for (int64_t j = 0; j < p->n && has_pivots; j++)
            pm_host_set(&given, j, 0,
                        pm_real((long double)pm_random_between(&trial->random, j + 1, pm_min(j + 2, p->n))));
        if (is_condition(p))
            pm_host_set(&given, 0, 0, pm_real(ldexpl(3 + (long double)(index % 5), trial->setup.exponent)));
    }
    return PORTMATH_OK;
}

static portmath_status run(pm_trial *trial)
{
    const pm_problem *const p = &trial->problem;
    portmath_context *const context = trial->context;
    const portmath_matrix *const a = &trial->data[PM_A].view, *const result = &trial->data[PM_B].view,
                                 *const other = &trial->data[PM_C].view;
    if (is_norm(p))
        return is_triangle(p) ? portmath_lanhe(context, p->triangle, a, result)
                              : portmath_lange(context, p->op_a, a, result);
    if (is_condition(p))
        return is_triangle(p) ? portmath_pocon(context, p->triangle, a, other, result)
                              : portmath_gecon(context, p->op_a, a, other, result);
    return is_triangle(p) ? portmath_podet(context, a, result)
                          : portmath_gedet(context, a, pm_lu_pivots(trial), other, result);
}

static pm_number number_after(const pm_trial *trial, pm_operand_name which, int64_t index)
{
    const pm_host_matrix number = pm_matrix_after(trial, which, index, PORTMATH_NO_TRANS);
    return pm_host_get(&number, 0, 0);
}

static long double norm_error(const pm_trial *trial, int64_t index)
{
    const pm_host_matrix a = matrix_of(trial, index);
    const bool mirrored = is_triangle(&trial->problem);
    long double norm = 0;
    for (int64_t col = 0; col < a.view.cols; col++) {
        long double sum = 0;
        for (int64_t row = 0; row < a.view.rows; row++)
            sum += mirrored && row == col
                       ? fabsl(pm_host_get(&a, row, col).re)
                       : modulus(mirrored && row < col ? pm_host_get(&a, col, row) : pm_host_get(&a, row, col));
        norm = pm_worse(norm, sum);
    }
    return fabsl(number_after(trial, PM_B, index).re / norm - 1);
}

static long double determinant_error(const pm_trial *trial, int64_t index)
{
    const pm_problem *const p = &trial->problem;
    const pm_host_matrix a = matrix_of(trial, index);
    const long double found = number_after(trial, PM_B, index).re;
    long double logarithm = 0;
    pm_number sign = pm_real(1);
    for (int64_t j = 0; j < p->n; j++) {
        const pm_number d = pm_host_get(&a, j, j);
        const bool has_pivots = trial->data[PM_PIVOTS].buffer;
        const pm_host_matrix pivots = has_pivots ? pm_matrix_before(trial, PM_PIVOTS, index, PORTMATH_NO_TRANS) : a;
        const bool swapped = has_pivots && pm_host_get(&pivots, j, 0).re != (long double)(j + 1);
        logarithm += logl(modulus(d)) * (is_cholesky(p) ? 2 : 1);
        sign = pm_times(sign, modulus(d) == 0 ? d : pm_scaled(d, (swapped ? -1 : 1) / modulus(d)));
    }
    const long double of_size =
        found == logarithm ? 0 : fabsl(found - logarithm) / fmaxl(1, fabsl(logarithm) / (long double)p->n);
    return pm_worse(of_size, is_cholesky(p) ? 0 : modulus(pm_minus(number_after(trial, PM_C, index), sign)));
}

/* Solves with the lower or the upper triangle of T. */
static void substitute(const pm_host_matrix *t, bool upper, bool unit, pm_number *x)
{
    const int64_t n = t->view.rows;
    for (int64_t step = 0; step < n; step++) {
        const int64_t i = upper ? n - 1 - step : step;
        for (int64_t k = upper ? i + 1 : 0; k < (upper ? n : i); k++)
            x[i] = pm_minus(x[i], pm_times(pm_host_get(t, i, k), x[k]));
        const pm_number d = unit ? pm_real(1) : pm_host_get(t, i, i);
        x[i] = pm_scaled(pm_times(x[i], pm_conjugate(d)), 1 / pm_square(d));
    }
}

/* The estimate of the inverse's norm must not be too large but, as in LAPACK's tests, may be too small. Above order 200
 * the reference uses only the columns with small diagonal elements, so the estimate may be up to twice that. */
static long double condition_error(const pm_trial *trial, int64_t index, pm_number *x)
{
    const pm_problem *const p = &trial->problem;
    const long double found = number_after(trial, PM_B, index).re;
    if (is_singular(trial, index))
        return found == 0 ? 0 : INFINITY;
    const bool transposed = p->op_a != PORTMATH_NO_TRANS, sampled = p->n > 200;
    pm_host_matrix first = matrix_of(trial, index);
    first.view = pm_view_apply(first.view, p->op_a);
    const pm_host_matrix second = {first.elements, is_cholesky(p) ? pm_view_adjoint(first.view) : first.view};
    const long double typical = ldexpl(0.5, trial->setup.exponent / (is_cholesky(p) ? 2 : 1));
    long double inverse = 0;
    for (int64_t col = 0; col < p->n; col++) {
        if (sampled && modulus(pm_host_get(&first, col, col)) > typical)
            continue;
        for (int64_t i = 0; i < p->n; i++)
            x[i] = pm_real(i == col);
        substitute(&first, false, !is_cholesky(p) && !transposed, x);
        substitute(&second, true, transposed, x);
        long double sum = 0;
        for (int64_t i = 0; i < p->n; i++)
            sum += modulus(x[i]);
        inverse = pm_worse(inverse, sum);
    }
    const long double share = 1 / (found * number_after(trial, PM_C, index).re * inverse);
    return share >= 0.5 ? fmaxl(0, share - (sampled ? 2 : 1)) / 64 : INFINITY;
}

static portmath_status error_of(const pm_trial *trial, int64_t index, pm_number *x, long double *error)
{
    const pm_problem *const p = &trial->problem;
    *error = pm_worse(*error, is_norm(p)        ? norm_error(trial, index)
                              : is_condition(p) ? condition_error(trial, index, x)
                                                : determinant_error(trial, index));
    return PORTMATH_OK;
}

static portmath_status verify(pm_trial *trial, double *error)
{
    const pm_problem *const p = &trial->problem;
    PM_TRY(pm_worst_of_batch(trial, error_of, p->n, p->m * p->n, error));
    return pm_trial_judge("the error", *error, 4 * (long double)(p->m + 2) * pm_roundoff(p->type));
}

static void draw(pm_dice *d, pm_drawn *drawn)
{
    pm_problem *const p = &drawn->problem;
    pm_draw_pair(d, p->operation != PM_LANGE, &p->m, &p->n, &p->batch);
    if (p->operation == PM_LANGE || p->operation == PM_GECON)
        p->op_a = pm_draw_op(d);
    else if (p->operation == PM_GEDET)
        p->no_pivoting = pm_one_in(&d->shared, 4);
    else if (p->operation != PM_PODET)
        p->triangle = pm_one_in(&d->shared, 2) ? PORTMATH_UPPER : PORTMATH_LOWER;
}

/* A NaN on the diagonal makes a norm or a determinant NaN, and rcond 0. */
static portmath_status plant(pm_experiment *e)
{
    const pm_problem *const p = &e->trial->problem;
    pm_choose_element(e, PM_A, PORTMATH_NO_TRANS);
    const pm_host_matrix a = pm_matrix_after(e->trial, PM_A, e->matrix, PORTMATH_NO_TRANS);
    e->index = pm_host_index(&a, pm_min(e->row, e->col), pm_min(e->row, e->col));
    e->value = NAN;
    PM_TRY(pm_run_planted(e));
    if (is_condition(p) && number_after(e->trial, PM_B, e->matrix).re != 0)
        return pm_fail(PORTMATH_DEVICE_ERROR, "rcond of matrix %" PRId64 " is not 0", e->matrix);
    if (p->operation == PM_GEDET)
        PM_TRY(pm_demand(pm_excuse_part(e, PM_C, e->matrix, PM_EVERY, PM_EVERY), 1, "the sign"));
    return pm_demand(pm_excuse_part(e, PM_B, e->matrix, PM_EVERY, PM_EVERY), !is_condition(p), "the result");
}

/* `forms` are the alternatives of the operation's own keys. */
#define TRIAL_OF(name, forms)                                                                                          \
    const pm_trial_kind pm_##name##_trial = {                                                                          \
        .prepare = prepare,                                                                                            \
        .run = run,                                                                                                    \
        .verify = verify,                                                                                              \
        .cases =                                                                                                       \
            (const pm_trial_case[]){{#name " type={f32,cf64} n=1/7/70 batch=35/35/2 " forms, .layouts = 1},            \
                                    {#name " type=f32 n=7 batch=35", .setup = {.kind = PM_SINGULAR}},                  \
                                    {#name " type=cf64 n=7 batch=35", .setup = {.exponent = 970}},                     \
                                    {#name " type=cf64 n=7 batch=35", .setup = {.exponent = -970}},                    \
                                    {#name " type={f64,cf32} n=33/600 batch=9/1 " forms, .layouts = 1, .slow = true},  \
                                    {0}},                                                                              \
        .samples = (const char *const[]){#name " type=f32 n=30 batch=2", NULL},                                        \
        .selftest = (const char *const[]){#name " type={f32 n=35,f64 n=7 batch=11,cf32 n=9,cf64 n=3 batch=5}", NULL},  \
        .forced = (const char *const[]){#name " type={f32,cf64} n=131 batch=3 layout={col,row}", NULL},                \
        .edges = (const char *const[]){#name " n=1 batch=3", #name " n=37 batch=19 layout=row", #name " n=531", NULL}, \
        .draw = draw,                                                                                                  \
        .plant = plant,                                                                                                \
    }

#define TRIANGLES "triangle={lower,upper}"

TRIAL_OF(lange, "{m=5,trans=c,m=600 layout=row,m=1901}");
TRIAL_OF(lanhe, TRIANGLES);
TRIAL_OF(gecon, "trans={n,t}");
TRIAL_OF(pocon, TRIANGLES);
TRIAL_OF(gedet, "{layout=row,pivot=no}");
TRIAL_OF(podet, "layout={col,row}");
