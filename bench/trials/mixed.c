/* The trial of gesv_mixed. PM_C is X, and PM_FACTORS the iterations. */
#include "bench/trials/lu.h"

#include <inttypes.h>

static portmath_status prepare(pm_trial *trial)
{
    const pm_problem *const p = &trial->problem;
    trial->repeatable = true;
    PM_TRY(pm_lu_add_original(trial, false));
    for (pm_operand_name which = PM_B; which <= PM_C; which++) {
        const portmath_layout layout =
            trial->setup.awkward ? (portmath_layout)(pm_random(&trial->random) & 1) : p->layout;
        PM_TRY(pm_trial_add_matrix(trial, which, which == PM_B ? "b" : "x",
                                   (pm_matrix_request){p->type, layout, p->n, p->k, .output = which == PM_C}));
    }
    pm_data_fill(&trial->data[PM_B], &trial->random, ldexpl(1, trial->setup.exponent));
    if (!trial->setup.awkward || pm_one_in(&trial->random, 2))
        PM_TRY(pm_lu_add_integers(trial, PM_PIVOTS, "pivots", p->n, true));
    /* No reference gives a random matrix's exact iteration count, so awkward trials of one pass NULL for it. */
    if (!trial->setup.awkward || trial->setup.kind != PM_RANDOM_MATRIX)
        PM_TRY(pm_lu_add_integers(trial, PM_FACTORS, "iterations", 1, true));
    return pm_lu_add_integers(trial, PM_INFO, "info", 1, true);
}

static portmath_status run(pm_trial *trial)
{
    const pm_data *const d = trial->data;
    return portmath_gesv_mixed(trial->context, &d[PM_A].view, d[PM_PIVOTS].buffer ? &d[PM_PIVOTS].view : NULL,
                               &d[PM_B].view, &d[PM_C].view, d[PM_FACTORS].buffer ? &d[PM_FACTORS].view : NULL,
                               &d[PM_INFO].view);
}

static int64_t integer_after(const pm_trial *trial, pm_operand_name which, int64_t index, int64_t row)
{
    const pm_host_matrix list = pm_matrix_after(trial, which, index, PORTMATH_NO_TRANS);
    return (int64_t)pm_host_get(&list, row, 0).re;
}

/* A random matrix may be too ill-conditioned for single precision, so only the first must converge. */
static bool iterations_are_right(const pm_trial *trial, int64_t index, int64_t iterations)
{
    const pm_trial_setup *const setup = &trial->setup;
    if (setup->kind == PM_SINGULAR && index % 2 == 0)
        return iterations == -3;
    if (setup->exponent != 0)
        return iterations == (setup->exponent > 0 ? -2 : -3);
    if (setup->kind == PM_RANDOM_MATRIX && index == 0)
        return iterations >= 0 && iterations <= 10;
    return (iterations >= 0 && iterations <= 30) || iterations == -2 || iterations == -3 || iterations == -31;
}

static portmath_status residual_of(const pm_trial *trial, int64_t index, pm_number *vectors, long double *residual)
{
    (void)vectors;
    const int64_t n = trial->problem.n, info = integer_after(trial, PM_INFO, index, 0),
                  iterations = trial->data[PM_FACTORS].buffer ? integer_after(trial, PM_FACTORS, index, 0) : 0;
    if ((info != 0) != (trial->setup.kind == PM_SINGULAR && index % 2 == 0) ||
        !iterations_are_right(trial, index, iterations))
        return pm_fail(PORTMATH_DEVICE_ERROR,
                       "wrong answer: matrix %" PRId64 " has info %" PRId64 " and iterations %" PRId64, index, info,
                       iterations);
    for (int64_t j = 0; j < n && trial->data[PM_PIVOTS].buffer; j++)
        if (integer_after(trial, PM_PIVOTS, index, j) <= j || integer_after(trial, PM_PIVOTS, index, j) > n)
            return pm_fail(PORTMATH_DEVICE_ERROR, "wrong answer: a pivot of matrix %" PRId64 " is out of range", index);
    const pm_region a = {.matrix = pm_matrix_before(trial, PM_A, index, PORTMATH_NO_TRANS)};
    const pm_host_matrix b = pm_matrix_before(trial, PM_B, index, PORTMATH_NO_TRANS),
                         x = pm_matrix_after(trial, PM_C, index, PORTMATH_NO_TRANS);
    return info == 0 ? pm_solve_residual(trial, &a, &x, &b, pm_real(1), residual) : PORTMATH_OK;
}

/* The refinement's stopping rule allows sqrt(n) roundoffs in the largest element of each column. */
static portmath_status verify(pm_trial *trial, double *error)
{
    const pm_problem *const p = &trial->problem;
    PM_TRY(pm_worst_of_batch(trial, residual_of, 0, p->n * (p->n + p->k), error));
    return pm_trial_judge("the solution's residual", *error,
                          pm_solve_limit(p->type, p->n) + 4 * sqrtl((long double)p->n) * pm_roundoff(p->type));
}

static void draw(pm_dice *d, pm_drawn *drawn)
{
    pm_problem *const p = &drawn->problem;
    pm_draw_pair(d, false, &p->n, &p->k, &p->batch);
    pm_lu_draw_kind(d, drawn);
}

/* A matrix with a NaN must be solved again in double precision, without affecting the others. */
static portmath_status plant(pm_experiment *e)
{
    pm_choose_element(e, PM_A, PORTMATH_NO_TRANS);
    e->value = NAN;
    PM_TRY(pm_run_planted(e));
    for (pm_operand_name which = PM_PIVOTS; which <= PM_FACTORS; which++)
        if (e->trial->data[which].buffer)
            pm_excuse_part(e, which, e->matrix, PM_EVERY, PM_EVERY);
    if (e->trial->data[PM_FACTORS].buffer && integer_after(e->trial, PM_FACTORS, e->matrix, 0) != -2)
        return pm_fail(PORTMATH_DEVICE_ERROR, "iterations does not tell of the NaN");
    return pm_demand(pm_excuse_part(e, PM_C, e->matrix, PM_EVERY, PM_EVERY),
                     integer_after(e->trial, PM_INFO, e->matrix, 0) == 0, "the solution");
}

#define SYSTEMS "gesv_mixed type={f64 n=4/61 nrhs=2/1 batch=35/3,cf64 n=32 batch=9}"

static const pm_trial_case cases[] = {
    {SYSTEMS, .layouts = 2, .setup = {.thorough = true}},
    {SYSTEMS, .layouts = 1, .setup = {.thorough = true, .kind = PM_ILL_CONDITIONED}},
    {SYSTEMS, .layouts = 1, .setup = {.thorough = true, .kind = PM_SINGULAR}},
    {SYSTEMS, .setup = {.exponent = 200}},
    {SYSTEMS, .setup = {.exponent = -200}},
    {"gesv_mixed type={f64,cf64} n=500 nrhs=1/40", .layouts = 1, .slow = true},
    {0},
};

const pm_trial_kind pm_gesv_mixed_trial = {
    .prepare = prepare,
    .run = run,
    .verify = verify,
    .cases = cases,
    .samples = (const char *const[]){"gesv_mixed type=f64 n=30 nrhs=2 batch=2", NULL},
    .selftest = (const char *const[]){"gesv_mixed type=f64 n=35 batch=2", "gesv_mixed type=cf64 n=4 batch=7", NULL},
    .draw = draw,
    .plant = plant,
};
