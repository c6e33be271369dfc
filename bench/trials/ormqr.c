/* ormqr and orgqr, on random reflectors that the host makes. The triangle where R would be holds poison. */
#include "bench/trials/qr.h"

static bool forms_q(const pm_problem *p) { return p->operation == PM_ORGQR; }
static int64_t order_of_q(const pm_problem *p) { return p->side == PORTMATH_LEFT ? p->m : p->n; }

/* A reflector is unitary if tau |v|^2 lies on the circle of radius 1 around 1. Some are the identity. */
static void fill_reflectors(pm_trial *trial, const pm_host_matrix *v, const pm_host_matrix *tau)
{
    const bool is_complex = pm_type_is_complex(v->view.type);
    for (int64_t j = 0; j < tau->view.rows; j++) {
        const long double size = 1 / sqrtl((long double)(v->view.rows - j));
        long double squares = 1;
        for (int64_t i = j + 1; i < v->view.rows; i++) {
            pm_host_set(v, i, j, pm_scaled(pm_random_number(&trial->random, is_complex), size));
            squares += pm_square(pm_host_get(v, i, j));
        }
        const long double angle = is_complex ? pm_random_number(&trial->random, false).re : 0;
        const bool is_identity = trial->setup.awkward && j % 7 == 5;
        pm_host_set(tau, j, 0, pm_scaled((pm_number){1 + cosl(angle), sinl(angle)}, is_identity ? 0 : 1 / squares));
    }
}

static portmath_status prepare(pm_trial *trial)
{
    const pm_problem *const p = &trial->problem;
    const int64_t order = order_of_q(p);
    PM_TRY(pm_trial_add_matrix(trial, PM_A, "qr",
                               (pm_matrix_request){p->type, pm_qr_other_layout(trial), order, p->k, .output = false}));
    PM_TRY(pm_qr_add_tau(trial, pm_min(order, p->k), false));
    PM_TRY(pm_trial_add_matrix(trial, PM_B, forms_q(p) ? "q" : "c",
                               (pm_matrix_request){p->type, p->layout, p->m, p->n, .output = true}));
    for (int64_t index = 0; index < p->batch; index++) {
        const pm_host_matrix v = pm_matrix_before(trial, PM_A, index, PORTMATH_NO_TRANS),
                             tau = pm_matrix_before(trial, PM_TAU, index, PORTMATH_NO_TRANS);
        fill_reflectors(trial, &v, &tau);
    }
    if (!forms_q(p))
        pm_data_fill(&trial->data[PM_B], &trial->random, 1);
    trial->repeatable = forms_q(p);
    return PORTMATH_OK;
}

static portmath_status run(pm_trial *trial)
{
    const pm_problem *const p = &trial->problem;
    const portmath_matrix *const qr = &trial->data[PM_A].view, *const tau = &trial->data[PM_TAU].view,
                                 *const result = &trial->data[PM_B].view;
    return forms_q(p) ? portmath_orgqr(trial->context, qr, tau, result)
                      : portmath_ormqr(trial->context, p->side, p->op_a, qr, tau, result);
}

/* A product from the right is checked through its conjugate transpose, op(Q)^H C^H. */
static portmath_status error_of(const pm_trial *trial, int64_t index, pm_number *x, long double *error)
{
    const pm_problem *const p = &trial->problem;
    const bool right = p->side == PORTMATH_RIGHT;
    const portmath_op turned = right ? PORTMATH_CONJ_TRANS : PORTMATH_NO_TRANS;
    const pm_region given = {.matrix = pm_matrix_before(trial, PM_B, index, turned)},
                    result = {.matrix = pm_matrix_after(trial, PM_B, index, turned)};
    pm_host_matrix v = pm_matrix_before(trial, PM_A, index, PORTMATH_NO_TRANS),
                   tau = pm_matrix_before(trial, PM_TAU, index, PORTMATH_NO_TRANS);
    v.view.conjugate = tau.view.conjugate = p->op_a == PORTMATH_TRANS;
    const int64_t rows = result.matrix.view.rows, cols = result.matrix.view.cols;
    pm_number *const wanted = x + cols, *const reached = wanted + rows;
    for (int64_t number = 0; number < pm_probe_count(trial, cols); number++) {
        pm_probe(trial, cols, number, x);
        for (int64_t i = 0; i < rows; i++)
            wanted[i] = i < cols ? x[i] : pm_real(0);
        if (!forms_q(p))
            pm_region_times(&given, x, wanted);
        pm_qr_reflect(&v, &tau, (p->op_a != PORTMATH_NO_TRANS) != right, wanted);
        pm_region_times(&result, x, reached);
        const long double size = fmaxl(pm_vector_norm(wanted, rows), forms_q(p) ? 1 : pm_region_norm(&given));
        *error = pm_worse(*error, pm_qr_distance(wanted, reached, rows, size));
    }
    return PORTMATH_OK;
}

static portmath_status verify(pm_trial *trial, double *error)
{
    const pm_problem *const p = &trial->problem;
    PM_TRY(pm_worst_of_batch(trial, error_of, 2 * (p->m + p->n), p->m * p->n + order_of_q(p) * p->k, error));
    return pm_trial_judge("the error", *error, pm_qr_limit(p->type, order_of_q(p)));
}

static void draw_ormqr(pm_dice *d, pm_drawn *drawn)
{
    pm_problem *const p = &drawn->problem;
    p->side = (portmath_side)pm_one_in(&d->shared, 2);
    p->op_a = pm_draw_op(d);
    pm_draw_pair(d, false, &p->k, p->side == PORTMATH_LEFT ? &p->m : &p->n, &p->batch);
    *(p->side == PORTMATH_LEFT ? &p->n : &p->m) = pm_draw_length(&d->own, p->k);
}

static void draw_orgqr(pm_dice *d, pm_drawn *drawn)
{
    pm_problem *const p = &drawn->problem;
    pm_draw_pair(d, false, &p->k, &p->m, &p->batch);
    p->n = pm_draw_length(&d->own, pm_min(p->m, 2 * p->k));
}

static portmath_status plant_in_c(pm_experiment *e)
{
    return pm_plant_in_right_hand_side(e, e->trial->problem.side == PORTMATH_RIGHT);
}

/* The first reflector reaches every column. */
static portmath_status plant_in_tau(pm_experiment *e)
{
    pm_choose_element(e, PM_TAU, PORTMATH_NO_TRANS);
    const pm_host_matrix tau = pm_matrix_after(e->trial, PM_TAU, e->matrix, PORTMATH_NO_TRANS);
    e->index = pm_host_index(&tau, 0, 0);
    PM_TRY(pm_run_planted(e));
    return pm_demand(pm_excuse_part(e, PM_B, e->matrix, PM_EVERY, PM_EVERY), 1, "Q");
}

#define WAYS " side={left,right} trans={n,t,c}"

static const pm_trial_case ormqr_cases[] = {
    {"ormqr type=cf32 m=1/9/6 n=1/6/9 k=1/5/12 batch=3" WAYS, .layouts = 1, .setup = {.thorough = true}},
    {"ormqr type=cf32 m=45 n=41 k=39 batch=2" WAYS, .layouts = 1},
    {"ormqr type={f32,f64,cf64} m=9/70/300/3/1100 n=6/90/1/300/1100 k=5/100/130/70/150 batch=35/3/1/1/1" WAYS,
     .layouts = 1, .slow = true},
    {0},
};

static const pm_trial_case orgqr_cases[] = {
    {"orgqr type=cf32 m=1/9/9/6/45 n=1/9/3/6/41 k=1/5/7/8/39 batch=2", .layouts = 1, .setup = {.thorough = true}},
    {"orgqr type={f32,f64,cf64} m=9/300/300/2000 n=7/300/70/40 k=7/130/200/40 batch=35/2/1/1 layout={col,row}",
     .layouts = 1, .slow = true},
    {0},
};

const pm_trial_kind pm_ormqr_trial = {
    .prepare = prepare,
    .run = run,
    .verify = verify,
    .cases = ormqr_cases,
    .samples = (const char *const[]){"ormqr type=cf32 m=9/45 n=6/41 k=5/39 batch=2 trans=c", NULL},
    .selftest = (const char *const[]){"ormqr type=f32 m=41 n=9 k=33 trans=t", "ormqr type=f64 m=5 n=9 k=7 side=right",
                                      "ormqr type=cf32 m=9 n=4 k=6 batch=3 trans=c",
                                      "ormqr type=cf64 m=3 n=6 k=6 side=right trans=c layout=row", NULL},
    .forced = (const char *const[]){"ormqr type=f32 m=41 n=9 k=33 trans=t",
                                    "ormqr type=cf64 m=7 n=70 k=45 batch=2 side=right", NULL},
    .edges = (const char *const[]){"ormqr m=1 n=1 k=1", "ormqr m=13 n=5 k=11 batch=7 trans=c",
                                   "ormqr m=67 n=277 k=261 side=right", NULL},
    .draw = draw_ormqr,
    .plant = plant_in_c,
};

const pm_trial_kind pm_orgqr_trial = {
    .prepare = prepare,
    .run = run,
    .verify = verify,
    .cases = orgqr_cases,
    .samples = (const char *const[]){"orgqr type=cf32 m=9 n=7 k=5 batch=2", NULL},
    .selftest = (const char *const[]){"orgqr type=f32 m=11 n=9", "orgqr type=f64 n=7 k=4 batch=3",
                                      "orgqr type=cf32 m=9 n=5 layout=row", "orgqr type=cf64 n=4 batch=2", NULL},
    .draw = draw_orgqr,
    .plant = plant_in_tau,
};
