#include "bench/trials/lu.h"

#include <inttypes.h>
#include <stdlib.h>

static long double scale_of_entry(const pm_trial *trial, int64_t row, int64_t col)
{
    /* Row scales differ by up to 2^20 and column scales by up to 2^12, in no order. */
    const int spread = trial->setup.kind == PM_BADLY_SCALED ? (int)(row * 7 % 21 + col * 5 % 13) - 16 : 0;
    return trial->setup.exponent + spread == 0 ? 1 : ldexpl(1, trial->setup.exponent + spread);
}

static void fill_matrix(pm_trial *trial, const pm_host_matrix *a, int64_t index)
{
    const pm_problem *const p = &trial->problem;
    const bool banded = pm_problem_is_banded(p), dominant = banded || p->no_pivoting;
    const int64_t zero_col = trial->setup.kind == PM_SINGULAR && index % 2 == 0
                                 ? pm_random_between(&trial->random, 0, pm_min(p->m, p->n) - 1)
                                 : -1;
    PM_FOR_ELEMENTS (a, row, col) {
        pm_number value = pm_random_number(&trial->random, pm_type_is_complex(p->type));
        if (dominant && row == col)
            value.re += 2 * (long double)pm_max(p->m, p->n);
        if (col == zero_col || (banded && (row - col > p->lower || col - row > p->upper)))
            value = pm_real(0);
        /* Every column is nearly the first, so the condition number is about n / sqrt(roundoff). */
        if (trial->setup.kind == PM_ILL_CONDITIONED && col > 0)
            pm_host_set(a, row, col, pm_plus(pm_host_get(a, row, 0), pm_scaled(value, sqrtl(pm_roundoff(p->type)))));
        else
            pm_host_set(a, row, col, pm_scaled(value, scale_of_entry(trial, row, col)));
    }
}

portmath_status pm_lu_add_integers(pm_trial *trial, pm_operand_name which, const char *name, int64_t rows, bool output)
{
    const portmath_type type = trial->setup.awkward && pm_random(&trial->random) & 1 ? PORTMATH_I64 : PORTMATH_I32;
    const portmath_layout layout =
        trial->setup.awkward && pm_random(&trial->random) & 1 ? PORTMATH_ROW_MAJOR : PORTMATH_COL_MAJOR;
    return pm_trial_add_matrix(trial, which, name, (pm_matrix_request){type, layout, rows, 1, .output = output});
}

portmath_status pm_lu_add_original(pm_trial *trial, bool output)
{
    const pm_problem *const p = &trial->problem;
    PM_TRY(
        pm_trial_add_matrix(trial, PM_A, "a", (pm_matrix_request){p->type, p->layout, p->m, p->n, .output = output}));
    const bool plain = trial->setup.kind == PM_RANDOM_MATRIX && !pm_problem_is_banded(p) && !p->no_pivoting;
    if (plain)
        pm_data_fill(&trial->data[PM_A], &trial->random, ldexpl(1, trial->setup.exponent));
    for (int64_t index = 0; index < p->batch && !plain; index++) {
        const pm_host_matrix a = pm_matrix_before(trial, PM_A, index, PORTMATH_NO_TRANS);
        fill_matrix(trial, &a, index);
    }
    return PORTMATH_OK;
}

portmath_status pm_lu_add_matrix(pm_trial *trial, bool outputs)
{
    const pm_problem *const p = &trial->problem;
    PM_TRY(pm_lu_add_original(trial, outputs));
    if (!p->no_pivoting)
        PM_TRY(pm_lu_add_integers(trial, PM_PIVOTS, "pivots", pm_min(p->m, p->n), outputs));
    return pm_lu_add_integers(trial, PM_INFO, "info", 1, outputs);
}

portmath_status pm_lu_add_solutions(pm_trial *trial, bool filled)
{
    const pm_problem *const p = &trial->problem;
    const portmath_layout layout = trial->setup.awkward ? (portmath_layout)(pm_random(&trial->random) & 1) : p->layout;
    PM_TRY(pm_trial_add_matrix(trial, PM_B, "b", (pm_matrix_request){p->type, layout, p->n, p->k, .output = true}));
    if (filled)
        pm_data_fill(&trial->data[PM_B], &trial->random, ldexpl(1, trial->setup.exponent));
    return PORTMATH_OK;
}

portmath_status pm_lu_factor_beforehand(pm_trial *trial)
{
    const pm_problem *const p = &trial->problem;
    pm_data *const d = trial->data;
    PM_TRY(pm_trial_add_matrix(trial, PM_FACTORS, "lu",
                               (pm_matrix_request){p->type, p->layout, p->n, p->n, .output = false}));
    pm_data_copy(&d[PM_FACTORS], &d[PM_A]);
    for (int i = PM_PIVOTS; i <= PM_FACTORS; i++)
        PM_TRY(pm_data_upload(&d[i]));
    PM_TRY(portmath_getrf(trial->context, &d[PM_FACTORS].view, pm_lu_pivots(trial), &d[PM_INFO].view));
    for (int i = PM_PIVOTS; i <= PM_FACTORS; i++)
        if (d[i].buffer)
            PM_TRY(portmath_buffer_read(d[i].buffer, 0, pm_data_bytes(&d[i]), d[i].before));
    return PORTMATH_OK;
}

pm_extra_bytes pm_lu_bytes_of_original(const pm_problem *problem)
{
    return (pm_extra_bytes){.device =
                                pm_size_mul(problem->n * problem->n, problem->batch * pm_type_size(problem->type))};
}

static int64_t integer_after(const pm_data *data, int64_t index, int64_t row)
{
    const pm_host_matrix list = pm_data_matrix(data, data->after, index, PORTMATH_NO_TRANS);
    return (int64_t)pm_host_get(&list, row, 0).re;
}

static portmath_status find_largest_multiplier(const void *job, pm_share *share)
{
    const pm_host_matrix *const lu = job;
    for (int64_t j = share->first; j < share->end; j++)
        for (int64_t i = j + 1; i < lu->view.rows; i++)
            share->totals.worst = pm_worse(share->totals.worst, pm_magnitude(pm_host_get(lu, i, j)));
    return PORTMATH_OK;
}

/* Pivots are in range and were the largest, and info names the first zero on the diagonal. */
static portmath_status check_structure(const pm_trial *trial, const pm_host_matrix *lu, int64_t index)
{
    const pm_problem *const p = &trial->problem;
    const long double largest = (pm_type_is_complex(p->type) ? 2 : 1) * (1 + 16 * pm_roundoff(p->type));
    int64_t first_zero = 0;
    for (int64_t j = 0; j < pm_min(p->m, p->n); j++) {
        first_zero = first_zero == 0 && pm_magnitude(pm_host_get(lu, j, j)) == 0 ? j + 1 : first_zero;
        if (p->no_pivoting)
            continue;
        const int64_t pivot = integer_after(&trial->data[PM_PIVOTS], index, j);
        if (pivot <= j || pivot > p->m)
            return pm_fail(PORTMATH_DEVICE_ERROR, "wrong answer: pivot %" PRId64 " of matrix %" PRId64 " is %" PRId64,
                           j + 1, index, pivot);
    }
    pm_totals multipliers = {0};
    pm_parallel(lu, find_largest_multiplier, p->no_pivoting ? 0 : pm_min(p->m, p->n), p->m, &multipliers);
    PM_TRY(pm_trial_judge("a multiplier", multipliers.worst, largest));
    const int64_t info = integer_after(&trial->data[PM_INFO], index, 0);
    if (info != first_zero || (trial->setup.kind == PM_SINGULAR && (info != 0) != (index % 2 == 0)))
        return pm_fail(PORTMATH_DEVICE_ERROR,
                       "wrong answer: info of matrix %" PRId64 " is %" PRId64 ", and its first zero pivot %" PRId64,
                       index, info, first_zero);
    return PORTMATH_OK;
}

/* |P A - L U| / (n |A|) */
static portmath_status factor_residual(const pm_trial *trial, int64_t index, pm_number *x, long double *residual)
{
    const pm_problem *const p = &trial->problem;
    const pm_data *const data = &trial->data[PM_A];
    const int64_t steps = pm_min(p->m, p->n);
    const pm_region a = {.matrix = pm_data_matrix(data, data->before, index, PORTMATH_NO_TRANS)};
    const pm_host_matrix lu = {data->after, a.matrix.view};
    const pm_region l = {{lu.elements, pm_view_columns(lu.view, 0, steps)}, .lower_only = true, .unit = true};
    const pm_region u = {{lu.elements, pm_view_rows(lu.view, 0, steps)}, .upper_only = true};
    PM_TRY(check_structure(trial, &lu, index));
    pm_number *const wanted = x + p->n, *const reached = wanted + p->m, *const middle = reached + p->m;
    const long double norm = pm_region_norm(&a);
    for (int64_t number = 0; number < pm_probe_count(trial, p->n); number++) {
        pm_probe(trial, p->n, number, x);
        pm_region_times(&a, x, wanted);
        pm_region_times(&u, x, middle);
        pm_region_times(&l, middle, reached);
        for (int64_t j = 0; j < p->m; j++) {
            const int64_t row = p->no_pivoting || j >= steps ? j : integer_after(&trial->data[PM_PIVOTS], index, j) - 1;
            reached[j] = pm_minus(reached[j], wanted[row]);
            wanted[row] = wanted[j];
        }
        const long double size = pm_vector_norm(reached, p->m);
        *residual = pm_worse(*residual, size == 0 ? 0 : size / norm / (long double)p->n);
    }
    return PORTMATH_OK;
}

portmath_status pm_lu_verify_factors(pm_trial *trial, double *error)
{
    const pm_problem *const p = &trial->problem;
    PM_TRY(pm_worst_of_batch(trial, factor_residual, 3 * p->m + p->n, p->m * p->n, error));
    return pm_trial_judge("the factors' residual", *error, PM_RATIO_LIMIT * pm_roundoff(p->type));
}

portmath_status pm_lu_solve_residual(const pm_trial *trial, int64_t index, const pm_region *a, long double *residual)
{
    const pm_host_matrix given = pm_matrix_before(trial, PM_B, index, PORTMATH_NO_TRANS),
                         solved = {trial->data[PM_B].after, given.view};
    if (integer_after(&trial->data[PM_INFO], index, 0) == 0)
        return pm_solve_residual(trial, a, &solved, &given, pm_real(1), residual);
    if (!trial->data[PM_INFO].writable) /* only a call that factors knows that A is singular */
        return PORTMATH_OK;
    PM_FOR_ELEMENTS (&given, row, col)
        if (pm_magnitude(pm_minus(pm_host_get(&given, row, col), pm_host_get(&solved, row, col))) != 0)
            return pm_fail(PORTMATH_DEVICE_ERROR, "wrong answer: b of the singular matrix %" PRId64 " was changed",
                           index);
    return PORTMATH_OK;
}

void pm_lu_inverse_residual(const pm_trial *trial, int64_t index, const pm_region *a, pm_number *x,
                            long double *residual)
{
    const int64_t n = trial->problem.n;
    const pm_region inverse = {.matrix = pm_matrix_after(trial, PM_B, index, PORTMATH_NO_TRANS)};
    const long double norms = pm_region_norm(a) * pm_region_norm(&inverse);
    pm_number *const middle = x + n, *const reached = middle + n;
    for (int64_t number = 0; number < pm_probe_count(trial, n); number++) {
        pm_probe(trial, n, number, x);
        pm_region_times(a, x, middle);
        pm_region_times(&inverse, middle, reached);
        for (int64_t i = 0; i < n; i++)
            reached[i] = pm_minus(reached[i], x[i]);
        *residual = pm_worse(*residual, pm_vector_norm(reached, n) / norms / (long double)n);
    }
}

static portmath_status solve_residual(const pm_trial *trial, int64_t index, pm_number *vectors, long double *residual)
{
    (void)vectors;
    const pm_region a = {.matrix = pm_matrix_before(trial, PM_A, index, trial->problem.op_a)};
    return pm_lu_solve_residual(trial, index, &a, residual);
}

portmath_status pm_lu_verify_solutions(pm_trial *trial, double *error)
{
    const pm_problem *const p = &trial->problem;
    PM_TRY(pm_worst_of_batch(trial, solve_residual, 0, p->n * (p->n + p->k), error));
    return pm_trial_judge("the solution's residual", *error, pm_solve_limit(p->type, p->n));
}

void pm_lu_draw_system(pm_dice *d, bool square, pm_problem *p)
{
    p->no_pivoting = pm_one_in(&d->shared, 6);
    pm_draw_pair(d, square, &p->n, &p->k, &p->batch);
    p->m = p->n;
    p->lower = p->upper = p->n - 1;
}

void pm_lu_draw_kind(pm_dice *d, pm_drawn *drawn)
{
    if (!drawn->problem.no_pivoting && pm_one_in(&d->own, 4))
        drawn->setup.kind = pm_one_in(&d->own, 2) ? PM_SINGULAR : PM_BADLY_SCALED;
}

static portmath_status excuse_integers(const pm_experiment *e, pm_operand_name operand, int64_t least, int64_t most)
{
    const pm_host_matrix list = pm_matrix_after(e->trial, operand, e->matrix, PORTMATH_NO_TRANS);
    pm_excuse_part(e, operand, e->matrix, PM_EVERY, PM_EVERY);
    for (int64_t row = 0; row < list.view.rows; row++) {
        const int64_t value = (int64_t)pm_host_get(&list, row, 0).re;
        if (value < least || value > most)
            return pm_fail(PORTMATH_DEVICE_ERROR, "%s holds %" PRId64 ", which is out of range",
                           e->trial->data[operand].name, value);
    }
    return PORTMATH_OK;
}

/* Libraries pivot differently around Inf and NaN, so the pivots and info need only be in range. */
portmath_status pm_lu_plant_in_matrix(pm_experiment *e)
{
    const pm_problem *const p = &e->trial->problem;
    pm_choose_element(e, PM_A, PORTMATH_NO_TRANS);
    PM_TRY(pm_run_planted(e));
    if (!p->no_pivoting)
        PM_TRY(excuse_integers(e, PM_PIVOTS, 1, p->m));
    PM_TRY(excuse_integers(e, PM_INFO, 0, pm_min(p->m, p->n)));
    return pm_demand(pm_excuse_part(e, PM_A, e->matrix, PM_EVERY, PM_EVERY), 1, "the factors");
}
