/* symm, syrk and trmm, checked in quadratic time: C x against A (B x), for a vector x of random signs. What must not be
 * read is poison. Some awkward trials have no product: alpha is 0, or so is syrk's k. */
#include "bench/trials/kinds.h"

#include <stdlib.h>
#include <string.h>

static bool is_hermitian(const pm_problem *p) { return p->hermitian && pm_type_is_complex(p->type); }
static bool is_within(bool upper, int64_t row, int64_t col) { return upper ? row <= col : row >= col; }
static bool is_stored(const pm_problem *p, int64_t row, int64_t col)
{
    return is_within(p->triangle == PORTMATH_UPPER, row, col);
}
static pm_operand_name result_of(const pm_problem *p) { return p->operation == PM_TRMM ? PM_B : PM_C; }

static bool has_product(const pm_trial *trial)
{
    return !pm_scalar_is_zero(trial->alpha) && trial->data[PM_A].view.rows > 0 && trial->data[PM_A].view.cols > 0;
}

static void choose_scalars(pm_trial *trial)
{
    const pm_problem *const p = &trial->problem;
    trial->alpha = pm_trial_scalar(trial, 1);
    trial->beta = p->operation == PM_TRMM ? (portmath_scalar){0, 0} : pm_trial_scalar(trial, 0);
    if (trial->setup.awkward && pm_one_in(&trial->random, 12))
        trial->alpha = (portmath_scalar){0, 0};
    if (trial->setup.awkward && p->operation != PM_TRMM && pm_one_in(&trial->random, 6))
        trial->beta = (portmath_scalar){1, 0};
    if (p->operation == PM_SYRK && is_hermitian(p)) {
        trial->beta.im = 0;
        trial->alpha.im = p->form > 0 ? trial->alpha.im : 0;
    }
    trial->repeatable = p->operation != PM_TRMM && pm_scalar_is_zero(trial->beta);
}

/* In an awkward trial, an input's layout may differ from the result's. */
static portmath_status add_input(pm_trial *trial, pm_operand_name which, int64_t rows, int64_t cols)
{
    const bool other_layout = trial->setup.awkward && pm_one_in(&trial->random, 4);
    const portmath_layout layout =
        (trial->problem.layout == PORTMATH_ROW_MAJOR) != other_layout ? PORTMATH_ROW_MAJOR : PORTMATH_COL_MAJOR;
    PM_TRY(pm_trial_add_matrix(trial, which, which == PM_A ? "a" : "b",
                               (pm_matrix_request){trial->problem.type, layout, rows, cols, .may_repeat = true}));
    if (!pm_scalar_is_zero(trial->alpha))
        pm_data_fill(&trial->data[which], &trial->random, 1);
    return PORTMATH_OK;
}

static portmath_status add_result(pm_trial *trial, bool is_read)
{
    const pm_problem *const p = &trial->problem;
    const pm_operand_name which = result_of(p);
    PM_TRY(pm_trial_add_matrix(trial, which, which == PM_B ? "b" : "c",
                               (pm_matrix_request){p->type, p->layout, p->m, p->n, .output = true}));
    if (is_read)
        pm_data_fill(&trial->data[which], &trial->random, 1);
    return PORTMATH_OK;
}

static void poison_imaginary_diagonal(const pm_host_matrix *m)
{
    for (int64_t i = 0; i < m->view.rows; i++)
        pm_host_set(m, i, i, (pm_number){pm_host_get(m, i, i).re, NAN});
}

static portmath_status prepare_sided(pm_trial *trial)
{
    const pm_problem *const p = &trial->problem;
    const int64_t order = p->side == PORTMATH_LEFT ? p->m : p->n;
    choose_scalars(trial);
    PM_TRY(add_input(trial, PM_A, order, order));
    for (int64_t index = 0; index < p->batch; index++) {
        const pm_host_matrix a = pm_matrix_before(trial, PM_A, index, PORTMATH_NO_TRANS);
        PM_FOR_ELEMENTS (&a, row, col)
            if (!is_stored(p, row, col) || (row == col && p->diagonal == PORTMATH_UNIT))
                pm_host_set(&a, row, col, (pm_number){NAN, NAN});
        if (is_hermitian(p))
            poison_imaginary_diagonal(&a);
    }
    if (p->operation == PM_SYMM)
        PM_TRY(add_input(trial, PM_B, p->m, p->n));
    return add_result(trial, !pm_scalar_is_zero(p->operation == PM_SYMM ? trial->beta : trial->alpha));
}

/* If C is read, its other triangle holds numbers: a stray update of NaN poison could leave the same bits. */
static portmath_status prepare_syrk(pm_trial *trial)
{
    const pm_problem *const p = &trial->problem;
    const bool plain = p->op_a == PORTMATH_NO_TRANS;
    choose_scalars(trial);
    const bool is_empty = trial->setup.awkward && pm_one_in(&trial->random, 12);
    for (pm_operand_name which = PM_A; which <= (p->form > 0 ? PM_B : PM_A); which++) {
        portmath_matrix *const view = &trial->data[which].view;
        PM_TRY(add_input(trial, which, plain ? p->n : p->k, plain ? p->k : p->n));
        if (is_empty)
            *(plain ? &view->cols : &view->rows) = 0;
    }
    PM_TRY(add_result(trial, !pm_scalar_is_zero(trial->beta)));
    for (int64_t index = 0; index < p->batch; index++) {
        const pm_host_matrix c = pm_matrix_before(trial, PM_C, index, PORTMATH_NO_TRANS);
        PM_FOR_ELEMENTS (&c, row, col)
            trial->data[PM_C].writable[pm_host_index(&c, row, col)] = is_stored(p, row, col);
        if (is_hermitian(p))
            poison_imaginary_diagonal(&c);
    }
    return PORTMATH_OK;
}

static portmath_status run_symm(pm_trial *t)
{
    const pm_problem *const p = &t->problem;
    return (p->hermitian ? portmath_hemm : portmath_symm)(t->context, p->side, p->triangle, t->alpha,
                                                          &t->data[PM_A].view, &t->data[PM_B].view, t->beta,
                                                          &t->data[PM_C].view);
}

static portmath_status run_syrk(pm_trial *t)
{
    const pm_problem *const p = &t->problem;
    const portmath_matrix *const a = &t->data[PM_A].view, *const b = &t->data[PM_B].view,
                                 *const c = &t->data[PM_C].view;
    if (p->form > 0)
        return p->hermitian ? portmath_her2k(t->context, p->triangle, p->op_a, t->alpha, a, b, t->beta.re, c)
                            : portmath_syr2k(t->context, p->triangle, p->op_a, t->alpha, a, b, t->beta, c);
    return p->hermitian ? portmath_herk(t->context, p->triangle, p->op_a, t->alpha.re, a, t->beta.re, c)
                        : portmath_syrk(t->context, p->triangle, p->op_a, t->alpha, a, t->beta, c);
}

static portmath_status run_trmm(pm_trial *t)
{
    const pm_problem *const p = &t->problem;
    return portmath_trmm(t->context, p->side, p->triangle, p->op_a, p->diagonal, t->alpha, &t->data[PM_A].view,
                         &t->data[PM_B].view);
}

/* A stored matrix and its structure. A product from the right is transposed into one from the left. */
typedef struct {
    pm_host_matrix stored;
    enum { GENERAL, MIRRORED, TRIANGULAR } shape;
    bool upper, hermitian, unit;
} structured_matrix;

static structured_matrix structured_operand(const pm_trial *trial, pm_operand_name which, int64_t index)
{
    const pm_problem *const p = &trial->problem;
    const portmath_op op = which == result_of(p) ? PORTMATH_NO_TRANS : p->op_a;
    const bool right = p->side == PORTMATH_RIGHT;
    structured_matrix m = {pm_matrix_before(trial, which, index, op), GENERAL,
                           ((p->triangle == PORTMATH_UPPER) == (op == PORTMATH_NO_TRANS)) != right, is_hermitian(p),
                           p->diagonal == PORTMATH_UNIT};
    if (which == (p->operation == PM_SYRK ? PM_C : PM_A))
        m.shape = p->operation == PM_TRMM ? TRIANGULAR : MIRRORED;
    if (right)
        m.stored.view = pm_view_transposed(m.stored.view);
    return m;
}

/* Returns the transpose, or for a Hermitian result the conjugate transpose. */
static structured_matrix mirror_of(structured_matrix m)
{
    m.stored.view = pm_view_transposed(m.stored.view);
    m.stored.view.conjugate ^= m.hermitian;
    return m;
}

/* A sum, and the sum of the squares of its terms, which tells how large it typically is. */
typedef struct {
    pm_number sum;
    double squares;
} tally;

static void add_term(pm_number weight, const tally *x, tally *y)
{
    y->sum = pm_plus(y->sum, pm_times(weight, x->sum));
    y->squares += (double)pm_square(weight) * x->squares;
}

/* y += factor M x */
static void add_product(structured_matrix m, pm_number factor, const tally *x, tally *y)
{
    PM_FOR_ELEMENTS (&m.stored, row, col) {
        if (m.shape != GENERAL && !is_within(m.upper, row, col))
            continue;
        pm_number value = pm_host_get(&m.stored, row, col);
        if (m.shape != GENERAL && row == col)
            value = m.unit ? pm_real(1) : m.hermitian ? pm_real(value.re) : value;
        add_term(pm_times(factor, value), &x[col], &y[row]);
        if (m.shape == MIRRORED && row != col)
            add_term(pm_times(factor, m.hermitian ? pm_conjugate(value) : value), &x[row], &y[col]);
    }
}

/* y += factor A (B x) */
static void add_products(structured_matrix a, structured_matrix b, pm_number factor, const tally *x, tally *inner,
                         tally *y)
{
    memset(inner, 0, (size_t)b.stored.view.rows * sizeof *inner);
    add_product(b, factor, x, inner);
    add_product(a, pm_real(1), inner, y);
}

static void add_expected(const pm_trial *trial, int64_t index, const tally *x, tally *inner, tally *y)
{
    const pm_problem *const p = &trial->problem;
    const pm_number alpha = pm_number_of(trial->alpha);
    if (!pm_scalar_is_zero(trial->beta))
        add_product(structured_operand(trial, PM_C, index), pm_number_of(trial->beta), x, y);
    if (!has_product(trial))
        return;
    const structured_matrix a = structured_operand(trial, PM_A, index),
                            b = p->operation == PM_SYRK && p->form == 0 ? a : structured_operand(trial, PM_B, index);
    add_products(a, p->operation == PM_SYRK ? mirror_of(b) : b, alpha, x, inner, y);
    if (p->form > 0)
        add_products(b, mirror_of(a), is_hermitian(p) ? pm_conjugate(alpha) : alpha, x, inner, y);
}

/* As in the BLAS, a call that has nothing to do may leave the diagonal as it is. */
static portmath_status check_real_diagonal(const pm_trial *trial, const structured_matrix *c)
{
    if (c->shape != MIRRORED || !c->hermitian || (!has_product(trial) && trial->beta.re == 1))
        return PORTMATH_OK;
    for (int64_t i = 0; i < c->stored.view.rows; i++)
        PM_TRY(pm_trial_judge("an imaginary part on the diagonal", fabsl(pm_host_get(&c->stored, i, i).im), 0));
    return PORTMATH_OK;
}

static int64_t longest_side(const pm_problem *p) { return pm_max(pm_max(p->m, p->n), p->k); }

/* `x` has room for three vectors. */
static portmath_status check_matrix(const pm_trial *trial, int64_t index, tally *x, long double *worst)
{
    const pm_problem *const p = &trial->problem;
    const int64_t length = longest_side(p);
    tally *const difference = x + length;
    uint64_t random = pm_random_after(trial->setup.seed + 1, index * length);
    for (int64_t i = 0; i < length; i++) {
        x[i] = (tally){pm_real(pm_random(&random) & 1 ? 1 : -1), 1};
        difference[i] = (tally){{0, 0}, 0};
    }
    structured_matrix c = structured_operand(trial, result_of(p), index);
    c.stored.elements = trial->data[result_of(p)].after;
    add_expected(trial, index, x, difference + length, difference);
    add_product(c, pm_real(-1), x, difference);
    /* Below its smallest normal number, a result loses digits. */
    const double smallest = pm_types[p->type].smallest, floor = fmax(smallest * smallest * (double)length, 1e-300);
    for (int64_t row = 0; row < c.stored.view.rows; row++)
        *worst = pm_worse(*worst, sqrtl(pm_square(difference[row].sum) / (difference[row].squares + floor)));
    return check_real_diagonal(trial, &c);
}

static portmath_status check_matrices(const void *job, pm_share *share)
{
    const pm_trial *const trial = job;
    tally *const vectors = calloc(3 * (size_t)longest_side(&trial->problem), sizeof *vectors);
    portmath_status status = vectors ? PORTMATH_OK : pm_no_memory();
    for (int64_t index = share->first; vectors && index < share->end && status == PORTMATH_OK; index++)
        status = check_matrix(trial, index, vectors, &share->totals.worst);
    free(vectors);
    return status;
}

static portmath_status verify(pm_trial *trial, double *error)
{
    const pm_problem *const p = &trial->problem;
    const int64_t terms = p->operation == PM_SYRK ? (1 + p->form) * p->k : trial->data[PM_A].view.rows;
    pm_totals totals = {0};
    PM_TRY(pm_parallel(trial, check_matrices, p->batch, p->m * p->n + (p->m + p->n) * terms, &totals));
    *error = (double)totals.worst;
    return pm_trial_judge("the relative error", totals.worst,
                          4 * (2 + sqrt((double)terms)) * pm_roundoff(pm_type_computed(p->type)) +
                              3 * (1 + p->form) * pm_roundoff(p->type));
}

static void draw(pm_dice *d, pm_drawn *drawn)
{
    pm_problem *const p = &drawn->problem;
    int64_t order = 0, other = 0;
    pm_draw_pair(d, false, &order, &other, &p->batch);
    p->triangle = (portmath_triangle)pm_one_in(&d->own, 2);
    if (p->operation != PM_SYMM)
        p->op_a = pm_draw_op(d);
    if (p->operation == PM_TRMM)
        p->diagonal = (portmath_diagonal)pm_one_in(&d->own, 2);
    else
        p->hermitian = pm_one_in(&d->own, 2);
    if (p->operation == PM_SYRK) {
        p->form = pm_one_in(&d->own, 2);
        p->n = order;
        p->k = other;
        return;
    }
    p->side = (portmath_side)pm_one_in(&d->shared, 2);
    p->m = p->side == PORTMATH_LEFT ? order : other;
    p->n = p->side == PORTMATH_LEFT ? other : order;
}

/* Whether this element of the result depends on the planted one. Rows and columns refer to `structured_matrix`. */
static bool depends(const pm_experiment *e, const structured_matrix *a, int64_t row, int64_t col)
{
    const pm_operation operation = e->trial->problem.operation;
    if (e->operand == PM_C)
        return row == e->row && col == e->col;
    if (!has_product(e->trial))
        return false;
    if (operation == PM_SYRK)
        return row == e->row || col == e->row;
    if (e->operand == PM_B)
        return col == e->col && (operation == PM_SYMM || is_within(a->upper, row, e->row));
    if (operation == PM_SYMM)
        return row == e->row || row == e->col;
    return row == e->row && !(a->unit && e->row == e->col);
}

static void choose_place(pm_experiment *e)
{
    const pm_trial *const t = e->trial;
    e->operand = (pm_operand_name)pm_random_between(e->random, PM_A, pm_scalar_is_zero(t->beta) ? PM_B : PM_C);
    if (!t->data[e->operand].buffer)
        e->operand = PM_A;
    e->matrix = pm_draw_index(e->random, t->problem.batch);
    const structured_matrix m = structured_operand(t, e->operand, e->matrix);
    const int64_t row = pm_draw_index(e->random, m.stored.view.rows),
                  col = pm_draw_index(e->random, pm_max(1, m.stored.view.cols));
    const bool mirrors = m.shape != GENERAL && !is_within(m.upper, row, col);
    e->row = mirrors ? col : row;
    e->col = mirrors ? row : col;
    e->index = pm_host_index(&m.stored, e->row, e->col);
}

static portmath_status plant(pm_experiment *e)
{
    const pm_trial *const t = e->trial;
    const pm_operand_name result = result_of(&t->problem);
    portmath_device_info device;
    PM_TRY(portmath_context_device(t->context, &device));
    choose_place(e);
    PM_TRY(pm_run_planted(e));
    /* A vendor's trmm may pad the triangle with zeros, which spread Inf and NaN over a column of B. */
    const bool spreads = e->operand == PM_B && result == PM_B && strcmp(device.backend, "opencl") != 0;
    for (int64_t matrix = 0; matrix < t->problem.batch; matrix++) {
        if (!pm_is_planted_in(e, matrix))
            continue;
        const structured_matrix a = structured_operand(t, PM_A, matrix), c = structured_operand(t, result, matrix);
        pm_reached reached = {0};
        PM_FOR_ELEMENTS (&c.stored, row, col)
            if ((c.shape == GENERAL || is_within(c.upper, row, col)) && depends(e, &a, row, col)) {
                reached.all++;
                reached.nonfinite += pm_excuse(e, result, pm_host_index(&c.stored, row, col));
            } else if (spreads && col == e->col) {
                pm_excuse(e, result, pm_host_index(&c.stored, row, col));
            }
        PM_TRY(pm_demand(reached, reached.all, "the part of the result that depends on it"));
    }
    return PORTMATH_OK;
}

#define TRIANGLES " triangle={lower,upper}"
#define SIDES " side={left,right}" TRIANGLES
#define LAYOUTS " layout={col,row}"
#define EVERY_TYPE " type={f32,f64,f16,cf32,cf64,cf32 hermitian=yes,cf64 hermitian=yes}"
#define SIDED_SIZES " m=1/7/150/601/3 n=1/9/131/70/530 batch=3/70/2/1/1"
#define SYRK_SIZES " n=1/7/150/601/40 k=1/9/67/530/3000 batch=3/70/2/1/1"

static const pm_trial_case symm_cases[] = {
    {"symm type={f32,cf32 hermitian=yes} m=70 n=69 batch=2" SIDES, .layouts = 2},
    {"symm" EVERY_TYPE SIDED_SIZES SIDES LAYOUTS, .layouts = 2, .slow = true},
    {0},
};

static const pm_trial_case syrk_cases[] = {
    {"syrk type={f32 n=150,cf32 n=70 hermitian=yes} k=35 batch=2 factors={1,2} trans={n,t}" TRIANGLES, .layouts = 2},
    {"syrk" EVERY_TYPE SYRK_SIZES " factors={1,2} trans={n,t}" TRIANGLES LAYOUTS, .layouts = 2, .slow = true},
    {0},
};

static const pm_trial_case trmm_cases[] = {
    {"trmm type={f32 m=70 n=69,cf32 m=29 n=31 trans=c} batch=2 diagonal={nonunit,unit}" SIDES, .layouts = 2},
    {"trmm type={f32,f64,f16,cf32,cf64}" SIDED_SIZES " trans={n,t,c} diagonal={nonunit,unit}" SIDES LAYOUTS,
     .layouts = 1, .slow = true},
    {0},
};

#define LINES(...) \
    (const char *const[]) { __VA_ARGS__, NULL }

const pm_trial_kind pm_symm_trial = {
    .prepare = prepare_sided,
    .run = run_symm,
    .verify = verify,
    .cases = symm_cases,
    .samples = LINES("symm type=f32 m=37 n=9 batch=2 side={left,right}"),
    .selftest = LINES("symm type=f32 m=13 n=21 triangle=upper"),
    .draw = draw,
    .plant = plant,
};

const pm_trial_kind pm_syrk_trial = {
    .prepare = prepare_syrk,
    .run = run_syrk,
    .verify = verify,
    .cases = syrk_cases,
    .samples = LINES("syrk type=f32 n=37 k=9 batch=2 factors={1,2}"),
    .selftest = LINES("syrk type=f32 n=21 k=13 factors=2"),
    .draw = draw,
    .plant = plant,
};

const pm_trial_kind pm_trmm_trial = {
    .prepare = prepare_sided,
    .run = run_trmm,
    .verify = verify,
    .cases = trmm_cases,
    .samples = LINES("trmm type=f32 m=37 n=9 batch=2 side={left,right}"),
    .selftest = LINES("trmm type=f32 m=35 n=7 diagonal=unit"),
    .draw = draw,
    .plant = plant,
};
