#include "bench/trials/qr.h"

/* `a` must have at least as many rows as columns. */
static void apply_matrix_kind(pm_trial *trial, const pm_host_matrix *a, int64_t index)
{
    const pm_matrix_kind kind = trial->setup.kind;
    const int64_t zero_col =
        kind == PM_SINGULAR && index % 2 == 0 ? pm_random_between(&trial->random, 0, a->view.cols - 1) : -1;
    const long double nearness = sqrtl(pm_roundoff(a->view.type));
    PM_FOR_ELEMENTS (a, row, col) {
        pm_number value = col == zero_col ? pm_real(0) : pm_host_get(a, row, col);
        if (kind == PM_ILL_CONDITIONED && col > 0)
            value = pm_plus(pm_host_get(a, row, 0), pm_scaled(value, nearness));
        if (kind == PM_BADLY_SCALED)
            value = pm_scaled(value, ldexpl(1, (int)(row * 7 % 21 + col * 5 % 13) - 16));
        pm_host_set(a, row, col, value);
    }
}

portmath_status pm_qr_add_matrix(pm_trial *trial)
{
    const pm_problem *const p = &trial->problem;
    PM_TRY(pm_trial_add_matrix(trial, PM_A, "a", (pm_matrix_request){p->type, p->layout, p->m, p->n, .output = true}));
    pm_data_fill(&trial->data[PM_A], &trial->random, ldexpl(1, trial->setup.exponent));
    for (int64_t index = 0; index < p->batch && trial->setup.kind != PM_RANDOM_MATRIX; index++) {
        const pm_host_matrix a = pm_matrix_before(trial, PM_A, index, p->m < p->n ? PORTMATH_TRANS : PORTMATH_NO_TRANS);
        apply_matrix_kind(trial, &a, index);
    }
    return PORTMATH_OK;
}

portmath_layout pm_qr_other_layout(pm_trial *trial)
{
    return trial->setup.awkward ? (portmath_layout)(pm_random(&trial->random) & 1) : trial->problem.layout;
}

portmath_status pm_qr_add_tau(pm_trial *trial, int64_t rows, bool output)
{
    return pm_trial_add_matrix(
        trial, PM_TAU, "tau",
        (pm_matrix_request){trial->problem.type, pm_qr_other_layout(trial), rows, 1, .output = output});
}

void pm_qr_reflect(const pm_host_matrix *v, const pm_host_matrix *tau, bool adjoint, pm_number *x)
{
    for (int64_t step = 0; step < tau->view.rows; step++) {
        const int64_t j = adjoint ? step : tau->view.rows - 1 - step;
        const pm_number factor = pm_host_get(tau, j, 0);
        pm_number sum = x[j];
        for (int64_t i = j + 1; i < v->view.rows; i++)
            sum = pm_plus(sum, pm_times(pm_conjugate(pm_host_get(v, i, j)), x[i]));
        sum = pm_times(sum, adjoint ? pm_conjugate(factor) : factor);
        x[j] = pm_minus(x[j], sum);
        for (int64_t i = j + 1; i < v->view.rows; i++)
            x[i] = pm_minus(x[i], pm_times(pm_host_get(v, i, j), sum));
    }
}

long double pm_qr_distance(const pm_number *a, const pm_number *b, int64_t n, long double size)
{
    long double sum = 0;
    for (int64_t i = 0; i < n; i++)
        sum += pm_magnitude(pm_minus(a[i], b[i]));
    return sum == 0 ? 0 : sum / size;
}

/* LAPACK's tolerance grows linearly with the length, and would let a wrong element of a long column pass. */
long double pm_qr_limit(portmath_type type, int64_t length)
{
    return PM_RATIO_LIMIT * pm_roundoff(type) * fmax(1, sqrt((double)length) / 4);
}

void pm_qr_draw_matrix(pm_dice *d, pm_drawn *drawn)
{
    pm_problem *const p = &drawn->problem;
    const bool wide = pm_one_in(&d->own, 3);
    pm_draw_pair(d, pm_one_in(&d->own, 4), wide ? &p->m : &p->n, wide ? &p->n : &p->m, &p->batch);
    p->k = pm_draw_length(&d->own, pm_min(p->m, p->n));
    if (pm_one_in(&d->own, 4))
        drawn->setup.kind = pm_one_in(&d->own, 2) ? PM_SINGULAR : PM_BADLY_SCALED;
}
