/* Copies, checked element by element: each part must be the nearest number that B's type has. */
#include "bench/trials/kinds.h"

/* A transposed matrix in the other layout is the same bytes, so this changes the call but not the problem. It is also
 * the way to conjugate without transposing. */
static portmath_layout vary_form_of_a(pm_trial *trial)
{
    const pm_problem *const p = &trial->problem;
    if (!trial->setup.awkward || p->op_a == PORTMATH_CONJ_TRANS || pm_one_in(&trial->random, 2))
        return p->layout;
    trial->op_a = p->op_a == PORTMATH_TRANS ? PORTMATH_NO_TRANS : PORTMATH_CONJ_TRANS;
    return p->layout == PORTMATH_COL_MAJOR ? PORTMATH_ROW_MAJOR : PORTMATH_COL_MAJOR;
}

static portmath_status prepare(pm_trial *trial)
{
    const pm_problem *const p = &trial->problem;
    const portmath_layout layout = vary_form_of_a(trial);
    const bool plain = trial->op_a == PORTMATH_NO_TRANS;
    trial->repeatable = true;
    PM_TRY(pm_trial_add_matrix(
        trial, PM_A, "a",
        (pm_matrix_request){p->type, layout, plain ? p->m : p->n, plain ? p->n : p->m, .may_repeat = true}));
    /* Half of the 64-bit integers are past the range of 32 bits. */
    pm_data_fill(&trial->data[PM_A], &trial->random,
                 pm_type_is_integer(p->type) ? 0x1p29 * (double)pm_type_size(p->type) : 1);
    return pm_trial_add_matrix(trial, PM_B, "b",
                               (pm_matrix_request){p->result_type, p->layout, p->m, p->n, .output = true});
}

static portmath_status run(pm_trial *trial)
{
    return portmath_copy(trial->context, trial->op_a, &trial->data[PM_A].view, &trial->data[PM_B].view);
}

/* Returns the error in units of the last place. */
static long double distance(portmath_type type, long double got, long double wanted)
{
    if (type == PORTMATH_I32)
        wanted = fmaxl(INT32_MIN, fminl(wanted, INT32_MAX));
    if (got == wanted || pm_type_is_integer(type))
        return fabsl(got - wanted);
    return fabsl(got - wanted) /
           ldexpl(2 * pm_types[type].epsilon, ilogbl(fmaxl(fabsl(wanted), pm_types[type].smallest)));
}

static portmath_status verify(pm_trial *trial, double *error)
{
    const portmath_type type = trial->problem.result_type;
    long double worst = 0;
    for (int64_t index = 0; index < trial->problem.batch; index++) {
        const pm_host_matrix a = pm_matrix_before(trial, PM_A, index, trial->op_a),
                             b = pm_matrix_after(trial, PM_B, index, PORTMATH_NO_TRANS);
        PM_FOR_ELEMENTS (&b, row, col) {
            const pm_number got = pm_host_get(&b, row, col), wanted = pm_host_get(&a, row, col);
            worst = pm_worse(worst, pm_worse(distance(type, got.re, wanted.re), distance(type, got.im, wanted.im)));
        }
    }
    *error = (double)worst * 2 * pm_types[type].epsilon;
    return pm_trial_judge("the error in units of the last place", worst, 0.5);
}

static void draw(pm_dice *d, pm_drawn *drawn)
{
    pm_problem *const p = &drawn->problem;
    p->result_type = pm_draw_type(d, pm_operation_of(PM_COPY)->operands[PM_B].types(p->type));
    p->op_a = pm_draw_op(d);
    p->m = pm_draw_length(&d->own, d->elements);
    p->n = pm_draw_length(&d->own, d->elements / p->m);
    p->batch = pm_draw_batch(d, d->elements / (p->m * p->n));
}

static portmath_status plant(pm_experiment *e)
{
    if (pm_type_is_integer(e->trial->problem.type)) /* they have neither Inf nor NaN */
        return PORTMATH_OK;
    pm_choose_element(e, PM_A, e->trial->op_a);
    PM_TRY(pm_run_planted(e));
    for (int64_t matrix = 0; matrix < e->trial->problem.batch; matrix++)
        if (pm_is_planted_in(e, matrix))
            PM_TRY(pm_demand(pm_excuse_part(e, PM_B, matrix, e->row, e->col), 1, "its copy"));
    return PORTMATH_OK;
}

#define SHAPES "m=1/1/7/131/300/3 n=1/50/9/70/1/700 batch=1/3/40/2/2/1"

static const pm_trial_case cases[] = {
    {"copy type=cf32 " SHAPES " trans={n,t,c} layout={col,row}", .layouts = 4},
    {"copy type={f64 btype=f16 trans=t,f16 btype=cf64,i64 btype=i32} m=131 n=270", .layouts = 1},
    {"copy type={f32,f64,f16} btype={f32,f64,f16,cf32,cf64} " SHAPES " trans={n,t}", .layouts = 2, .slow = true},
    {"copy type={cf32,cf64} btype={cf32,cf64} " SHAPES " trans={n,c}", .layouts = 2, .slow = true},
    {"copy type={i32,i64} btype={i32,i64} " SHAPES " trans={n,t}", .layouts = 2, .slow = true},
    /* These are too large for one launch, in each of the three dimensions. */
    {"copy type=f16 m=67200000/8200/4100 n=1/8200/4100 batch=1/1/4 trans=t", .slow = true},
    {0},
};

static const char *const samples[] = {"copy type=cf32 m=7 n=9 batch=3", NULL};

static const char *const selftest[] = {
    "copy type=cf32 m=37 n=41 trans=c",
    "copy type=f16 btype=f32 m=7 n=9 batch=5",
    NULL,
};

static const char *const forced[] = {"copy type=cf32 m=70 n=41 batch=2 trans=c", NULL};

static const char *const edges[] = {
    "copy m=1 n=1", "copy m=131 n=67 batch=3 trans=c", "copy m=517 n=259 trans=t layout=row", "copy m=3 n=1031 batch=2",
    NULL,
};

const pm_trial_kind pm_copy_trial = {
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
