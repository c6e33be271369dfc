/* The reductions, checked against the same sum in higher precision. */
#include "bench/trials/formula.h"

static portmath_type result_type(pm_trial *trial)
{
    const pm_problem *const p = &trial->problem;
    if (p->operation == PM_INDEX)
        return trial->setup.awkward && pm_one_in(&trial->random, 2) ? PORTMATH_I64 : PORTMATH_I32;
    /* A long sum could overflow f16. */
    const portmath_type type = p->m * p->n > 100 ? pm_type_computed(p->type) : p->type;
    return p->operation == PM_NORM ? pm_types[type].real : type;
}

static portmath_status add_input(pm_trial *trial, pm_operand_name which, const char *name)
{
    const pm_problem *const p = &trial->problem;
    if (p->operation == PM_INDEX)
        return pm_trial_add_vector(trial, which, name, PM_INPUT, p->m);
    const bool row_major = which == PM_B && trial->setup.awkward && pm_one_in(&trial->random, 3);
    return pm_trial_add_operand(
        trial, which, name, PM_INPUT,
        (pm_matrix_request){p->type, row_major ? PORTMATH_ROW_MAJOR : p->layout, p->m, .cols = p->n});
}

static portmath_status prepare(pm_trial *trial)
{
    trial->repeatable = true;
    PM_TRY(add_input(trial, PM_A, "x"));
    if (trial->problem.operation == PM_DOT)
        PM_TRY(add_input(trial, PM_B, "y"));
    return pm_trial_add_operand(trial, PM_C, "result", PM_OUTPUT,
                                (pm_matrix_request){result_type(trial), .rows = 1, .cols = 1});
}

static int first_index(const pm_trial *trial) { return trial->setup.awkward && trial->setup.seed % 2; }

static portmath_status run(pm_trial *trial)
{
    const portmath_matrix *const x = &trial->data[PM_A].view, *const result = &trial->data[PM_C].view;
    const int form = trial->problem.form;
    switch (trial->problem.operation) {
    case PM_DOT:
        return portmath_dot(trial->context, form ? PORTMATH_CONJ_TRANS : PORTMATH_TRANS, x, &trial->data[PM_B].view,
                            result);
    case PM_SUM:
        return portmath_sum(trial->context, x, result);
    case PM_NORM:
        return portmath_norm(trial->context, (portmath_norm_kind)form, x, result);
    default:
        return portmath_index(trial->context, (portmath_extreme)form, first_index(trial), x, result);
    }
}

static pm_terms sum_of(const pm_problem *p, const pm_host_matrix *before)
{
    pm_terms terms = {{0, 0}, 0};
    PM_FOR_ELEMENTS (&before[PM_A], row, col) {
        const pm_number x = pm_host_get(&before[PM_A], row, col);
        terms = pm_with_term(
            terms,
            p->operation == PM_SUM ? x : pm_times(p->form ? pm_conjugate(x) : x, pm_host_get(&before[PM_B], row, col)));
    }
    return terms;
}

static long double norm_of(portmath_norm_kind kind, const pm_host_matrix *x)
{
    long double norm = 0;
    PM_FOR_ELEMENTS (x, row, col) {
        const pm_number value = pm_host_get(x, row, col);
        if (kind == PORTMATH_NORM_MAX)
            norm = pm_worse(norm, pm_magnitude(value));
        else
            norm += kind == PORTMATH_NORM_ONE ? pm_magnitude(value) : pm_square(value);
    }
    return kind == PORTMATH_NORM_TWO ? sqrtl(norm) : norm;
}

/* Magnitudes that round to the same number are a tie. */
static long double rank_of(const pm_problem *p, pm_number x)
{
    const long double magnitude =
        pm_type_is_double(p->type) ? fabs((double)x.re) + fabs((double)x.im) : fabsf((float)x.re) + fabsf((float)x.im);
    const long double value = p->form >= PORTMATH_LARGEST ? x.re : magnitude;
    return p->form == PORTMATH_SMALLEST || p->form == PORTMATH_SMALLEST_MAGNITUDE ? -value : value;
}

static int64_t index_of(const pm_problem *p, const pm_host_matrix *x)
{
    int64_t index = 0;
    long double best = rank_of(p, pm_nth(x, 0));
    for (int64_t i = 1; i < p->m && !isnan(best); i++) {
        const long double rank = rank_of(p, pm_nth(x, i));
        if (!(rank <= best))
            best = rank, index = i;
    }
    return index;
}

static pm_wanted wanted(const pm_trial *trial, const pm_host_matrix *before, int64_t output)
{
    const pm_problem *const p = &trial->problem;
    const pm_terms terms = p->operation == PM_NORM
                               ? pm_one_term(pm_real(norm_of((portmath_norm_kind)p->form, &before[PM_A])))
                           : p->operation == PM_INDEX
                               ? pm_one_term(pm_real((long double)(index_of(p, &before[PM_A]) + first_index(trial))))
                               : sum_of(p, before);
    return (pm_wanted){PM_C, pm_nth_index(&before[PM_C], output), terms};
}

/* A norm's terms do not cancel, so the rounding errors grow with the running sum. */
static pm_formula formula_of(const pm_problem *p)
{
    const bool grows = p->operation == PM_NORM && p->form != PORTMATH_NORM_MAX;
    return (pm_formula){wanted, .outputs = 1, .terms = p->m * p->n,
                        .roundings = 6 + (grows ? sqrt((double)(p->m * p->n)) : 0)};
}

static portmath_status verify(pm_trial *trial, double *error)
{
    const pm_formula formula = formula_of(&trial->problem);
    return pm_formula_verify(trial, &formula, error);
}

static portmath_status plant(pm_experiment *e)
{
    const pm_formula formula = formula_of(&e->trial->problem);
    PM_TRY(pm_formula_plant(e, &formula, PM_A, PM_B));
    if (e->trial->problem.operation != PM_INDEX)
        return PORTMATH_OK;
    for (int64_t matrix = 0; matrix < e->trial->problem.batch; matrix++)
        pm_excuse_part(e, PM_C, matrix, 0, 0);
    return verify(e->trial, &(double){0});
}

static void draw(pm_dice *d, pm_drawn *drawn)
{
    static const int last_form[] = {1, 0, PORTMATH_NORM_MAX, PORTMATH_SMALLEST};
    pm_problem *const p = &drawn->problem;
    p->form = (int)pm_random_between(&d->shared, 0, last_form[p->operation - PM_DOT]);
    p->m = pm_draw_length(&d->own, d->elements);
    p->n = p->operation == PM_INDEX || pm_one_in(&d->own, 2) ? 1 : pm_draw_length(&d->own, d->elements / p->m);
    p->batch = pm_draw_batch(d, d->elements / (p->m * p->n));
    if (p->operation == PM_INDEX)
        p->layout = PORTMATH_COL_MAJOR;
}

#define VECTORS " m=1/7/131/70001 batch=1/40/3/2"
#define SHAPES " m=1/1/7/131/70001/3 n=1/50/9/70/1/700 batch=1/3/40/2/2/1 layout={col,row}"
#define EVERY_TYPE " type={f32,f64,cf32,cf64,f16}"

/* `call` is the operation in the one form that the quick tests compile. */
#define LISTS(name, call)                                                                   \
    .prepare = prepare, .run = run, .verify = verify, .draw = draw, .plant = plant,         \
    .samples = PM_LINES(call " m=67 batch=3"), .selftest = PM_LINES(call " m=531 batch=2"), \
    .forced = PM_LINES(call " m=9001 batch=2"),                                             \
    .edges = PM_LINES(name " m=1", name " m=131 batch=67", name " m=300007")

const pm_trial_kind pm_dot_trial = {
    LISTS("dot", "dot type=cf32 conjugate=yes"),
    PM_CASES({"dot type=cf32 conjugate={no,yes}" SHAPES, .layouts = 3},
             {"dot" EVERY_TYPE " conjugate={no,yes}" SHAPES, .layouts = 4, .slow = true},
             {"dot type=f32 m=20000003", .slow = true}),
};

const pm_trial_kind pm_sum_trial = {
    LISTS("sum", "sum type=f32"),
    PM_CASES({"sum type=f32" SHAPES, .layouts = 3}, {"sum" EVERY_TYPE SHAPES, .layouts = 4, .slow = true}),
};

#define SCALED(line, power, is_slow)                                        \
    {                                                                       \
        line SHAPES, {.exponent = (power)}, .layouts = 1, .slow = (is_slow) \
    }

const pm_trial_kind pm_norm_trial = {
    LISTS("norm", "norm type=f32"),
    PM_CASES({"norm type=f32" SHAPES, .layouts = 3}, SCALED("norm type=f32", 115, false),
             SCALED("norm type=f32", -100, false), SCALED("norm type=f32", 52, false),
             SCALED("norm type=f32", -62, false),
             {"norm" EVERY_TYPE " kind={two,one,max}" SHAPES, .layouts = 4, .slow = true},
             SCALED("norm type={f64,cf64}", 1000, true), SCALED("norm type={f64,cf64}", -900, true)),
};

const pm_trial_kind pm_index_trial = {
    LISTS("index", "index type=f16"),
    PM_CASES({"index type=f16 of={maxabs,minabs,max,min}" VECTORS, .layouts = 3},
             {"index" EVERY_TYPE " of={maxabs,minabs,max,min}" VECTORS, .layouts = 4, .slow = true}),
};
