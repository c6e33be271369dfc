/* geqrf, checked by Q R = A and by the form of each reflector. Together those leave only LAPACK's answer. */
#include "bench/trials/qr.h"

#include <inttypes.h>

static portmath_status prepare(pm_trial *trial)
{
    PM_TRY(pm_qr_add_matrix(trial));
    return pm_qr_add_tau(trial, pm_min(trial->problem.m, trial->problem.n), true);
}

static portmath_status run(pm_trial *trial)
{
    return portmath_geqrf(trial->context, &trial->data[PM_A].view, &trial->data[PM_TAU].view);
}

/* A reflector is unitary if |tau|^2 |v|^2 = 2 Re tau. LAPACK's is the identity, or has 1 <= Re tau <= 2. */
static portmath_status check_reflectors(const pm_host_matrix *qr, const pm_host_matrix *tau, int64_t index,
                                        long double *residual)
{
    for (int64_t j = 0; j < tau->view.rows; j++) {
        const pm_number factor = pm_host_get(tau, j, 0);
        long double squares = 1;
        for (int64_t i = j + 1; i < qr->view.rows; i++)
            squares += pm_square(pm_host_get(qr, i, j));
        const bool is_identity = pm_square(factor) == 0 && squares == 1;
        if (pm_host_get(qr, j, j).im != 0 || !(is_identity || factor.re > 0.999))
            return pm_fail(PORTMATH_DEVICE_ERROR,
                           "wrong answer: reflector %" PRId64 " of matrix %" PRId64
                           " has tau %Lg and leaves %Lg%+Lgi, which is not LAPACK's form",
                           j + 1, index, factor.re, pm_host_get(qr, j, j).re, pm_host_get(qr, j, j).im);
        *residual = pm_worse(*residual, fabsl(pm_square(factor) * squares - 2 * factor.re) / 4);
    }
    return PORTMATH_OK;
}

/* A thorough trial judges each column by its own size. */
static portmath_status residual_of(const pm_trial *trial, int64_t index, pm_number *x, long double *residual)
{
    const pm_problem *const p = &trial->problem;
    const pm_region a = {.matrix = pm_matrix_before(trial, PM_A, index, PORTMATH_NO_TRANS)};
    const pm_region r = {pm_matrix_after(trial, PM_A, index, PORTMATH_NO_TRANS), .upper_only = true};
    const pm_host_matrix tau = pm_matrix_after(trial, PM_TAU, index, PORTMATH_NO_TRANS);
    PM_TRY(check_reflectors(&r.matrix, &tau, index, residual));
    pm_number *const wanted = x + p->n, *const reached = wanted + p->m;
    for (int64_t number = 0; number < pm_probe_count(trial, p->n); number++) {
        pm_probe(trial, p->n, number, x);
        pm_region_times(&a, x, wanted);
        pm_region_times(&r, x, reached);
        pm_qr_reflect(&r.matrix, &tau, false, reached);
        const long double size = trial->setup.thorough ? pm_vector_norm(wanted, p->m) : pm_region_norm(&a);
        *residual = pm_worse(*residual, pm_qr_distance(wanted, reached, p->m, size));
    }
    return PORTMATH_OK;
}

static portmath_status verify(pm_trial *trial, double *error)
{
    const pm_problem *const p = &trial->problem;
    PM_TRY(pm_worst_of_batch(trial, residual_of, 2 * p->m + p->n, p->m * p->n, error));
    return pm_trial_judge("the factors' residual", *error, pm_qr_limit(p->type, p->m));
}

static void draw(pm_dice *d, pm_drawn *drawn)
{
    pm_qr_draw_matrix(d, drawn);
    drawn->problem.k = 0;
}

static portmath_status plant(pm_experiment *e)
{
    pm_choose_element(e, PM_A, PORTMATH_NO_TRANS);
    PM_TRY(pm_run_planted(e));
    const pm_reached in_tau = pm_excuse_part(e, PM_TAU, e->matrix, PM_EVERY, PM_EVERY),
                     in_a = pm_excuse_part(e, PM_A, e->matrix, PM_EVERY, PM_EVERY);
    return pm_demand((pm_reached){in_a.all + in_tau.all, in_a.nonfinite + in_tau.nonfinite}, 1, "the factors");
}

#define EVERY_TYPE "geqrf type={f32,f64,cf32,cf64} "
#define SMALL "m=7/33/30 n=5/40/30 batch=19/2/1"
#define EVERY_SHAPE \
    "m=1/1/4/16/33/64/21/200/300/90/4100 n=1/9/3/16/33/21/64/200/270/900/20 batch=35/35/35/35/9/2/2/3/1/1/2"
#define KINDS "m=6/40/280/9000 n=6/37/270/9 batch=19/3/1/1"

/* The sizes lie on both sides of where the variants change. */
static const pm_trial_case cases[] = {
    {"geqrf type=f32 " SMALL " layout={col,row}", .layouts = 1, .setup = {.thorough = true}},
    {"geqrf type=f32 " SMALL, .setup = {.thorough = true, .kind = PM_SINGULAR}},
    {"geqrf type=f32 " SMALL, .setup = {.thorough = true, .exponent = 120}},
    {"geqrf type=f32 " SMALL, .setup = {.thorough = true, .exponent = -105}},
    {"geqrf type=cf64 m=4/200/4100 n=4/181/9 batch=9/1/1", .layouts = 1},
    {EVERY_TYPE EVERY_SHAPE " layout={col,row}", .layouts = 1, .slow = true},
    {EVERY_TYPE "m=700/2100/40000 n=700/140/50", .layouts = 1, .slow = true},
    {"geqrf type={cf32,cf64} m=288/600/1000 n=2/1/7", .layouts = 1, .slow = true},
    {"geqrf type={f32,cf64} " KINDS, .layouts = 1, .setup = {.thorough = true, .kind = PM_ILL_CONDITIONED},
     .slow = true},
    {"geqrf type={f32,cf64} " KINDS, .layouts = 1, .setup = {.thorough = true, .kind = PM_BADLY_SCALED}, .slow = true},
    {"geqrf type={f32,cf64} " KINDS, .layouts = 1, .setup = {.thorough = true, .kind = PM_SINGULAR}, .slow = true},
    {"geqrf type={f32,cf32} " KINDS, .setup = {.exponent = 118}, .slow = true},
    {"geqrf type={f32,cf32} " KINDS, .setup = {.exponent = -105}, .slow = true},
    {"geqrf type={f64,cf64} " KINDS, .setup = {.exponent = 1005}, .slow = true},
    {"geqrf type={f64,cf64} " KINDS, .setup = {.exponent = -990}, .slow = true},
    {0},
};

static const char *const samples[] = {
    "geqrf type=f32 m=7/33 n=5/40 batch=19/2",
    NULL,
};

static const char *const selftest[] = {
    "geqrf type=f32 m=50 n=37",
    "geqrf type=f64 n=7 batch=11",
    "geqrf type=cf32 m=9 n=21 layout=row",
    "geqrf type=cf64 m=4 n=3 batch=5",
    NULL,
};

static const char *const forced[] = {
    "geqrf type=f32 m=75 n=69",         "geqrf type=f32 n=13 batch=5",
    "geqrf type=f32 m=700 n=7 batch=2", "geqrf type=cf64 m=13/35/150 n=16/40/200 batch=3",
    "geqrf type=cf64 m=2100 n=21",      NULL,
};

static const char *const edges[] = {
    "geqrf n=1 batch=3",
    "geqrf n=13 batch=37",
    "geqrf m=3 n=7 batch=5 layout=row",
    "geqrf m=67 n=45 batch=3",
    "geqrf m=131 n=277",
    "geqrf m=3001 n=19",
    "geqrf n=401",
    NULL,
};

const pm_trial_kind pm_geqrf_trial = {
    .prepare = prepare,
    .run = run,
    .verify = verify,
    .cases = cases,
    .samples = samples,
    .selftest = selftest,
    .forced = forced,
    .edges = edges,
    .draw = draw,
    .plant = plant,
};
