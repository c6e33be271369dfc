/* The level 2 operations, where x is PM_B and y is PM_C. Elements that the structure omits stay poison. */
#include "bench/trials/formula.h"

#include <string.h>

static bool is_transposed(const pm_problem *p) { return p->operation != PM_UPDATE && p->op_a != PORTMATH_NO_TRANS; }
static int64_t rows_of(const pm_problem *p) { return is_transposed(p) ? p->n : p->m; }
static int64_t cols_of(const pm_problem *p) { return is_transposed(p) ? p->m : p->n; }

/* How far from the diagonal a stored element may be, on one side. */
static int64_t reach(const pm_problem *p, portmath_triangle side)
{
    if (p->storage == PORTMATH_BANDED)
        return side == PORTMATH_LOWER ? p->lower : p->upper;
    return p->shape == PORTMATH_GENERAL || p->triangle == side ? pm_max(p->m, p->n) : 0;
}

/* Returns the index of A(i, j) in the buffer, as portmath.h defines it, or -1 if it is not stored. */
static int64_t place_of(const pm_problem *p, const pm_host_matrix *a, int64_t i, int64_t j)
{
    const bool by_columns = p->layout == PORTMATH_COL_MAJOR;
    if (i - j > reach(p, PORTMATH_LOWER) || j - i > reach(p, PORTMATH_UPPER) ||
        (i == j && p->diagonal == PORTMATH_UNIT))
        return -1;
    if (p->storage == PORTMATH_FULL)
        return pm_host_index(a, i, j);
    if (p->storage == PORTMATH_BANDED)
        return by_columns ? pm_host_index(a, p->upper + i - j, j) : pm_host_index(a, i, p->lower + j - i);
    const int64_t line = by_columns ? j : i, within = by_columns ? i : j;
    const bool lines_grow = by_columns == (p->triangle == PORTMATH_UPPER);
    return a->view.offset +
           (lines_grow ? line * (line + 1) / 2 + within : line * p->n - line * (line - 1) / 2 + within - line);
}

/* Returns an element of op(A). `col` must lie within range_in_row. */
static pm_number element_of(const pm_problem *p, const pm_host_matrix *a, int64_t row, int64_t col)
{
    const int64_t i = is_transposed(p) ? col : row, j = is_transposed(p) ? row : col, place = place_of(p, a, i, j);
    if (i == j && place < 0)
        return pm_real(1);
    pm_number value = pm_element(a->elements, p->type, place < 0 ? place_of(p, a, j, i) : place);
    if (p->shape == PORTMATH_HERMITIAN && (i == j || place < 0))
        value.im = i == j ? 0 : -value.im;
    return is_transposed(p) && p->op_a == PORTMATH_CONJ_TRANS ? pm_conjugate(value) : value;
}

typedef struct {
    int64_t first, end;
} range;

static range range_in_row(const pm_problem *p, int64_t row)
{
    const int64_t below = reach(p, PORTMATH_LOWER), above = reach(p, PORTMATH_UPPER);
    const int64_t mirrored = p->shape == PORTMATH_SYMMETRIC || p->shape == PORTMATH_HERMITIAN ? below + above : 0;
    return (range){pm_max(0, row - pm_max(mirrored, is_transposed(p) ? above : below)),
                   pm_min(p->n, row + 1 + pm_max(mirrored, is_transposed(p) ? below : above))};
}

/* A triangle to solve with is kept well conditioned. */
static void fill_structure(pm_trial *trial, const pm_host_matrix *a)
{
    const pm_problem *const p = &trial->problem;
    const int64_t below = reach(p, PORTMATH_LOWER), above = reach(p, PORTMATH_UPPER);
    const bool solves = p->operation == PM_TRSV;
    const long double scale = solves ? 0.5L / sqrtl((long double)(below + above + 1)) : 1;
    for (int64_t j = 0; j < cols_of(p); j++)
        for (int64_t i = pm_max(0, j - above); i < pm_min(rows_of(p), j + below + 1); i++) {
            const int64_t place = place_of(p, a, i, j);
            if (place < 0)
                continue;
            pm_number value = pm_random_number(&trial->random, pm_type_is_complex(p->type));
            value = i == j ? pm_plus(value, pm_real(2 * solves)) : pm_scaled(value, scale);
            if (i == j && p->shape == PORTMATH_HERMITIAN)
                value.im = NAN;
            pm_element_set(a->elements, p->type, place, value);
            if (trial->data[PM_A].writable)
                trial->data[PM_A].writable[place] = true;
        }
}

static portmath_status add_structure(pm_trial *trial)
{
    const pm_problem *const p = &trial->problem;
    const pm_operand *const operand = &pm_operation_of(p->operation)->operands[0];
    const pm_shape shape = operand->shape ? operand->shape(p) : (pm_shape){rows_of(p), cols_of(p)};
    const bool output = p->operation == PM_UPDATE;
    pm_data *const data = &trial->data[PM_A];
    PM_TRY(pm_trial_add_matrix(
        trial, PM_A, "a",
        (pm_matrix_request){p->type, p->layout, shape.rows, shape.cols, .output = output, .may_repeat = !output}));
    if (output)
        memset(data->writable, false, (size_t)data->count);
    for (int64_t index = 0; index < p->batch; index++) {
        const pm_host_matrix a = pm_matrix_before(trial, PM_A, index, PORTMATH_NO_TRANS);
        fill_structure(trial, &a);
    }
    return PORTMATH_OK;
}

static portmath_status prepare(pm_trial *trial)
{
    const pm_problem *const p = &trial->problem;
    PM_TRY(add_structure(trial));
    if (p->operation == PM_TRSV)
        return pm_trial_add_vector(trial, PM_B, "x", PM_INPUT_AND_OUTPUT, p->n);
    trial->alpha = pm_trial_scalar(trial, 1);
    if (p->operation == PM_UPDATE) {
        const bool has_y = p->shape == PORTMATH_GENERAL || p->form > 0;
        trial->alpha.im = p->shape == PORTMATH_HERMITIAN && !has_y ? 0 : trial->alpha.im;
        PM_TRY(pm_trial_add_vector(trial, PM_B, "x", PM_INPUT, p->m));
        return has_y ? pm_trial_add_vector(trial, PM_C, "y", PM_INPUT, p->n) : PORTMATH_OK;
    }
    trial->beta = pm_trial_scalar(trial, 0);
    trial->repeatable = pm_scalar_is_zero(trial->beta);
    PM_TRY(pm_trial_add_vector(trial, PM_B, "x", PM_INPUT, p->n));
    return pm_trial_add_vector(trial, PM_C, "y", trial->repeatable ? PM_OUTPUT : PM_INPUT_AND_OUTPUT, p->m);
}

static portmath_status run(pm_trial *trial)
{
    const pm_problem *const p = &trial->problem;
    const portmath_structure structure = {p->shape, p->storage, p->triangle, p->diagonal, p->lower, p->upper};
    const portmath_matrix *const a = &trial->data[PM_A].view, *const x = &trial->data[PM_B].view,
                                 *const y = trial->data[PM_C].buffer ? &trial->data[PM_C].view : NULL;
    if (p->operation == PM_GEMV)
        return portmath_gemv(trial->context, p->op_a, trial->alpha, a, x, trial->beta, y);
    if (p->operation == PM_MATVEC)
        return portmath_matvec(trial->context, &structure, p->op_a, trial->alpha, a, x, trial->beta, y);
    if (p->operation == PM_TRSV)
        return portmath_trsv(trial->context, &structure, p->op_a, a, x);
    if (p->form > 0)
        return portmath_rank2(trial->context, &structure, trial->alpha, x, y, a);
    return portmath_rank1(trial->context, &structure, p->op_a == PORTMATH_CONJ_TRANS ? p->op_a : PORTMATH_TRANS,
                          trial->alpha, x, y, a);
}

static pm_wanted wanted_of_product(const pm_trial *trial, const pm_host_matrix *before, int64_t row)
{
    const pm_problem *const p = &trial->problem;
    const range columns = range_in_row(p, row);
    pm_terms terms = {{0, 0}, 0};
    for (int64_t col = columns.first; col < columns.end; col++)
        terms = pm_with_term(terms, pm_times(element_of(p, &before[PM_A], row, col), pm_nth(&before[PM_B], col)));
    const pm_number alpha = pm_number_of(trial->alpha);
    terms = (pm_terms){pm_times(alpha, terms.value), pm_magnitude(alpha) * terms.size};
    if (!pm_scalar_is_zero(trial->beta))
        terms = pm_with_term(terms, pm_times(pm_number_of(trial->beta), pm_nth(&before[PM_C], row)));
    return (pm_wanted){PM_C, pm_nth_index(&before[PM_C], row), terms};
}

/* Solves this row's equation for its own unknown, using the call's results for the others. */
static pm_wanted wanted_of_solve(const pm_trial *trial, const pm_host_matrix *before, int64_t row)
{
    const pm_problem *const p = &trial->problem;
    const pm_host_matrix solved = {trial->data[PM_B].after, before[PM_B].view};
    const range columns = range_in_row(p, row);
    pm_terms terms = pm_one_term(pm_nth(&before[PM_B], row));
    for (int64_t col = columns.first; col < columns.end; col++)
        if (col != row)
            terms = pm_with_term(terms,
                                 pm_scaled(pm_times(element_of(p, &before[PM_A], row, col), pm_nth(&solved, col)), -1));
    const pm_number pivot = element_of(p, &before[PM_A], row, row),
                    inverse = pm_scaled(pm_conjugate(pivot), 1 / pm_square(pivot));
    return (pm_wanted){
        PM_B, pm_nth_index(&solved, row), {pm_times(inverse, terms.value), pm_magnitude(inverse) * terms.size}};
}

static pm_wanted wanted_of_update(const pm_trial *trial, const pm_host_matrix *before, int64_t output)
{
    const pm_problem *const p = &trial->problem;
    const int64_t i = output % p->m, j = output / p->m;
    pm_wanted wanted = {PM_A, .index = place_of(p, &before[PM_A], i, j)};
    if (wanted.index < 0)
        return wanted;
    const bool hermitian = p->shape == PORTMATH_HERMITIAN, conjugates = hermitian || p->op_a == PORTMATH_CONJ_TRANS;
    const pm_host_matrix *const vectors[] = {&before[PM_B], &before[before[PM_C].elements ? PM_C : PM_B]};
    pm_number alpha = pm_number_of(trial->alpha);
    wanted.terms = pm_one_term(element_of(p, &before[PM_A], i, j));
    for (int term = 0; term <= (p->form > 0); term++, alpha.im *= hermitian ? -1 : 1) {
        const pm_number right = pm_nth(vectors[1 - term], j);
        wanted.terms = pm_with_term(wanted.terms, pm_times(pm_times(alpha, pm_nth(vectors[term], i)),
                                                           conjugates ? pm_conjugate(right) : right));
    }
    return wanted;
}

static pm_formula formula_of(const pm_problem *p)
{
    if (p->operation == PM_UPDATE)
        return (pm_formula){wanted_of_update, p->m * p->n, .terms = 4, .roundings = 12};
    const int64_t terms = pm_min(p->n, reach(p, PORTMATH_LOWER) + reach(p, PORTMATH_UPPER) + 1);
    if (p->operation == PM_TRSV)
        return (pm_formula){wanted_of_solve, p->n, terms, .roundings = 32};
    return (pm_formula){wanted_of_product, p->m, terms, .roundings = 12};
}

static portmath_status verify(pm_trial *trial, double *error)
{
    const pm_formula formula = formula_of(&trial->problem);
    return pm_formula_verify(trial, &formula, error);
}

static portmath_status plant(pm_experiment *e)
{
    const pm_problem *const p = &e->trial->problem;
    const pm_formula formula = formula_of(p);
    if (p->operation == PM_TRSV)
        return pm_plant_in_right_hand_side(e, e->trial->data[PM_B].view.rows == 1);
    return pm_formula_plant(e, &formula, p->operation == PM_UPDATE ? PM_B : PM_A, PM_C);
}

static void draw(pm_dice *d, pm_drawn *drawn)
{
    pm_problem *const p = &drawn->problem;
    p->op_a = pm_draw_op(d);
    if (p->operation != PM_GEMV) {
        p->shape = p->operation == PM_TRSV ? PORTMATH_TRIANGULAR
                                           : (portmath_shape)pm_random_between(&d->shared, 0, PORTMATH_TRIANGULAR);
        p->storage = (portmath_storage)pm_random_between(
            &d->own, 0, p->shape == PORTMATH_GENERAL ? PORTMATH_BANDED : PORTMATH_PACKED);
        p->triangle = (portmath_triangle)pm_one_in(&d->own, 2);
        p->diagonal = (portmath_diagonal)pm_one_in(&d->own, 2);
        p->form = p->operation == PM_UPDATE && p->shape != PORTMATH_GENERAL && pm_one_in(&d->own, 2);
    }
    const bool general = p->shape == PORTMATH_GENERAL;
    p->n = pm_draw_length(&d->own, general ? d->elements : (int64_t)sqrt((double)d->elements));
    p->m = general ? pm_draw_length(&d->own, d->elements / p->n) : p->n;
    p->batch = pm_draw_batch(d, d->elements / (p->m * p->n));
    if (p->storage == PORTMATH_BANDED) {
        p->lower = pm_draw_length(&d->own, pm_min(p->m, p->n) / 2 + 2) - 1;
        p->upper = pm_draw_length(&d->own, pm_min(p->m, p->n) / 2 + 2) - 1;
    }
}

#define FUNCTIONS .prepare = prepare, .run = run, .verify = verify, .draw = draw, .plant = plant
#define RECTANGLES " m=1/7/131/600/3 n=1/9/70/3/600 batch=1/9/2/1/2 layout={col,row}"
#define SQUARES " n=1/7/70/300 batch=1/9/2/1 layout={col,row} triangle={lower,upper}"
#define STORAGES " storage={full,packed,banded lower=2 upper=3,banded lower=90 upper=80}"
#define EVERY_TYPE " type={f32,f64,cf32,cf64,f16}"

const pm_trial_kind pm_gemv_trial = {
    FUNCTIONS,
    PM_CASES({"gemv type=f32 trans={n,t}" RECTANGLES, .layouts = 2},
             {"gemv" EVERY_TYPE " trans={n,t,c}" RECTANGLES, .layouts = 3, .slow = true}),
    .samples = PM_LINES("gemv type=f32 m=70 n=69 batch=3"),
    .selftest = PM_LINES("gemv type=f32 m=133 n=150"),
};

const pm_trial_kind pm_matvec_trial = {
    FUNCTIONS,
    PM_CASES({"matvec type=cf32 shape={hermitian,triangular diagonal=unit} trans={n,c}" STORAGES SQUARES, .layouts = 1},
             {"matvec type=cf32 storage=banded lower={70,2} upper=3 trans={n,c}" RECTANGLES, .layouts = 1},
             {"matvec" EVERY_TYPE " shape={symmetric,hermitian,triangular} trans={n,t,c}" STORAGES SQUARES,
              .layouts = 2, .slow = true},
             {"matvec" EVERY_TYPE
              " storage={full,banded lower=0 upper=1,banded lower=40 upper=700} trans={n,t,c}" RECTANGLES,
              .layouts = 2, .slow = true},
             {"matvec type=f32 shape={symmetric,triangular} storage={full,packed} n=17001 triangle={lower,upper}",
              .slow = true}),
    .samples = PM_LINES("matvec type=cf32 shape=hermitian n=7/70 batch=3",
                        "matvec type=cf32 storage=banded lower=20/2 upper=50/1 m=90 n=100"),
    .selftest = PM_LINES("matvec type=cf32 shape=hermitian n=70"),
    .forced = PM_LINES("matvec type=cf32 shape=hermitian n=150 batch=2",
                       "matvec type=cf32 shape=hermitian storage=banded lower=3 n=700 batch=2"),
    .edges = PM_LINES("matvec n=1", "matvec m=131 n=67 trans=c batch=3", "matvec shape=hermitian n=517 triangle=upper",
                      "matvec shape=triangular storage=packed n=259", "matvec storage=banded lower=3 upper=40 n=1031",
                      "matvec storage=banded lower=3 upper=2 m=1031 n=990 trans=c"),
};

const pm_trial_kind pm_update_trial = {
    FUNCTIONS,
    PM_CASES({"update type=cf32 shape={symmetric,hermitian} rank={1,2} storage={full,packed}" SQUARES, .layouts = 1},
             {"update type=cf32 trans={t,c}" RECTANGLES, .layouts = 2},
             {"update" EVERY_TYPE " shape={symmetric,hermitian} rank={1,2} storage={full,packed}" SQUARES, .layouts = 2,
              .slow = true},
             {"update" EVERY_TYPE " trans={t,c}" RECTANGLES, .layouts = 2, .slow = true}),
    .samples = PM_LINES("update type=cf32 shape=hermitian rank=2 n=37 batch=3"),
    .selftest = PM_LINES("update type=cf32 shape=hermitian rank=2 storage=packed n=37"),
    .forced = PM_LINES("update type=cf32 shape=hermitian rank=2 n=150 batch=2"),
    .edges = PM_LINES("update n=1", "update m=131 n=67 trans=c batch=3",
                      "update shape=hermitian rank=2 storage=packed n=517"),
};

const pm_trial_kind pm_trsv_trial = {
    FUNCTIONS,
    PM_CASES(
        {"trsv type=cf32 {trans=n,trans=c diagonal=unit}" STORAGES SQUARES, .layouts = 1},
        {"trsv type=cf64 trans={n,c} storage={full,packed,banded lower=600 upper=520} n=1100 triangle={lower,upper}",
         .layouts = 0},
        {"trsv type={f32,f64,cf32} trans={n,t} storage={full,packed} n=2049/2600 batch=1/2 triangle={lower,upper}",
         .layouts = 2, .slow = true},
        {"trsv type={f32,f64,cf32,cf64} trans={n,t,c} diagonal={nonunit,unit}" STORAGES SQUARES, .layouts = 2,
         .slow = true}),
    .samples =
        PM_LINES("trsv type=cf32 storage={full,packed} n=37 batch=2", "trsv type=cf32 storage=packed trans=t n=37"),
    .selftest = PM_LINES("trsv type=cf32 storage=banded lower=3 n=21"),
};
