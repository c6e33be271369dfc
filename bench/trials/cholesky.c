/* The trials of potrf, potrs, posv and potri, which are checked by the residuals of LAPACK's test suite. PM_A is the
 * original matrix, with poison in the other triangle and in the diagonal's imaginary parts. A call that takes a factor
 * reads it from PM_FACTORS. PM_SINGULAR means that every other matrix is not positive definite. */
#include "bench/trials/lu.h"

#include <inttypes.h>
#include <stdlib.h>

static bool factors(const pm_problem *p) { return p->operation == PM_POTRF || p->operation == PM_POSV; }

/* The op that makes the named triangle the lower one. */
static portmath_op to_lower(const pm_problem *p)
{
    return p->triangle == PORTMATH_UPPER ? PORTMATH_CONJ_TRANS : PORTMATH_NO_TRANS;
}

/* The order of the first minor that is not positive, or 0. */
static int64_t expected_info(const pm_trial *trial, int64_t index)
{
    uint64_t random = trial->setup.seed + (uint64_t)index;
    return trial->setup.kind == PM_SINGULAR && index % 2 == 0 ? 1 + pm_draw_index(&random, trial->problem.n) : 0;
}

/* A random Hermitian matrix has eigenvalues within about 2 sqrt(n) of 0, so `shift` makes it positive definite. An
 * ill-conditioned one is scaled down and added to all ones. A badly scaled one has rows and columns scaled alike. */
static void fill_triangle(pm_trial *trial, int64_t index)
{
    const pm_problem *const p = &trial->problem;
    const pm_matrix_kind kind = trial->setup.kind;
    const pm_host_matrix a = pm_matrix_before(trial, PM_A, index, to_lower(p));
    const long double shift = 2 + 3 * sqrtl((long double)p->n), small = sqrtl(pm_roundoff(p->type));
    const int64_t failing = expected_info(trial, index) - 1;
    PM_FOR_ELEMENTS (&a, row, col) {
        if (trial->data[PM_A].writable)
            trial->data[PM_A].writable[pm_host_index(&a, row, col)] = row >= col;
        if (row < col)
            continue;
        pm_number value = pm_random_number(&trial->random, pm_type_is_complex(p->type));
        if (row == col)
            value = (pm_number){row == failing ? -value.re * value.re * (index % 4 == 0) : value.re + shift, NAN};
        if (kind == PM_ILL_CONDITIONED)
            value = pm_plus(pm_real(1), pm_scaled(value, small));
        const int exponent =
            trial->setup.exponent + (kind == PM_BADLY_SCALED ? (int)(row * 7 % 21 + col * 7 % 21) - 20 : 0);
        pm_host_set(&a, row, col, exponent == 0 ? value : pm_scaled(value, ldexpl(1, exponent)));
    }
}

static portmath_status factor_beforehand(pm_trial *trial)
{
    const pm_problem *const p = &trial->problem;
    pm_data *const factor = &trial->data[PM_FACTORS], *const info = &trial->data[PM_INFO];
    PM_TRY(pm_trial_add_matrix(trial, PM_FACTORS, "factor",
                               (pm_matrix_request){p->type, p->layout, p->n, p->n, .output = false}));
    pm_data_copy(factor, &trial->data[PM_A]);
    PM_TRY(pm_data_upload(factor));
    PM_TRY(pm_data_upload(info));
    PM_TRY(portmath_potrf(trial->context, p->triangle, &factor->view, &info->view));
    PM_TRY(portmath_buffer_read(info->buffer, 0, pm_data_bytes(info), info->before));
    return portmath_buffer_read(factor->buffer, 0, pm_data_bytes(factor), factor->before);
}

static portmath_status prepare(pm_trial *trial)
{
    const pm_problem *const p = &trial->problem;
    trial->repeatable = p->operation == PM_POTRI;
    PM_TRY(pm_trial_add_matrix(trial, PM_A, "a",
                               (pm_matrix_request){p->type, p->layout, p->n, p->n, .output = factors(p)}));
    for (int64_t index = 0; index < p->batch; index++)
        fill_triangle(trial, index);
    PM_TRY(pm_lu_add_integers(trial, PM_INFO, "info", 1, factors(p)));
    if (p->operation != PM_POTRF)
        PM_TRY(pm_lu_add_solutions(trial, p->operation != PM_POTRI));
    return factors(p) ? PORTMATH_OK : factor_beforehand(trial);
}

static portmath_status run(pm_trial *trial)
{
    const pm_problem *const p = &trial->problem;
    const pm_data *const d = trial->data;
    if (p->operation == PM_POTRF)
        return portmath_potrf(trial->context, p->triangle, &d[PM_A].view, &d[PM_INFO].view);
    if (p->operation == PM_POSV)
        return portmath_posv(trial->context, p->triangle, &d[PM_A].view, &d[PM_B].view, &d[PM_INFO].view);
    return (p->operation == PM_POTRS ? portmath_potrs : portmath_potri)(trial->context, p->triangle,
                                                                        &d[PM_FACTORS].view, &d[PM_B].view);
}

static pm_region original(const pm_trial *trial, int64_t index)
{
    return (pm_region){pm_matrix_before(trial, PM_A, index, to_lower(&trial->problem)), .hermitian = true};
}

static portmath_status check_info(const pm_trial *trial, int64_t index)
{
    const pm_host_matrix info = pm_matrix_after(trial, PM_INFO, index, PORTMATH_NO_TRANS);
    const int64_t found = (int64_t)pm_host_get(&info, 0, 0).re, wanted = expected_info(trial, index);
    if (found != wanted)
        return pm_fail(PORTMATH_DEVICE_ERROR, "wrong answer: info of matrix %" PRId64 " is %" PRId64 ", not %" PRId64,
                       index, found, wanted);
    return PORTMATH_OK;
}

/* |A - L L^H| / (n |A|), in the rows and columns before a failure. */
static portmath_status factor_residual(const pm_trial *trial, int64_t index, pm_number *x, long double *residual)
{
    PM_TRY(check_info(trial, index));
    const int64_t n = expected_info(trial, index) > 0 ? expected_info(trial, index) - 1 : trial->problem.n;
    pm_region a = original(trial, index);
    a.matrix.view = pm_view_block(a.matrix.view, 0, 0, n, n);
    const pm_region l = {{trial->data[PM_A].after, a.matrix.view}, .lower_only = true},
                    adjoint = {{l.matrix.elements, pm_view_adjoint(l.matrix.view)}, .upper_only = true};
    for (int64_t j = 0; j < n; j++)
        if (!(pm_host_get(&l.matrix, j, j).re > 0) || pm_host_get(&l.matrix, j, j).im != 0)
            return pm_fail(PORTMATH_DEVICE_ERROR, "wrong answer: the diagonal of factor %" PRId64 " is not positive",
                           index);
    pm_number *const wanted = x + n, *const reached = wanted + n, *const middle = reached + n;
    const long double norm = n > 0 ? pm_region_norm(&a) : 0;
    for (int64_t number = 0; n > 0 && number < pm_probe_count(trial, n); number++) {
        pm_probe(trial, n, number, x);
        pm_region_times(&a, x, wanted);
        pm_region_times(&adjoint, x, middle);
        pm_region_times(&l, middle, reached);
        for (int64_t i = 0; i < n; i++)
            reached[i] = pm_minus(reached[i], wanted[i]);
        *residual = pm_worse(*residual, pm_vector_norm(reached, n) / norm / (long double)n);
    }
    return PORTMATH_OK;
}

static portmath_status solve_residual(const pm_trial *trial, int64_t index, pm_number *vectors, long double *residual)
{
    (void)vectors;
    const pm_region a = original(trial, index);
    return pm_lu_solve_residual(trial, index, &a, residual);
}

static portmath_status inverse_residual(const pm_trial *trial, int64_t index, pm_number *x, long double *residual)
{
    const pm_region a = original(trial, index);
    const pm_host_matrix inverse = pm_matrix_after(trial, PM_B, index, PORTMATH_NO_TRANS);
    PM_FOR_ELEMENTS (&inverse, row, col)
        if (pm_magnitude(pm_minus(pm_host_get(&inverse, row, col), pm_conjugate(pm_host_get(&inverse, col, row)))) != 0)
            return pm_fail(PORTMATH_DEVICE_ERROR, "wrong answer: inverse %" PRId64 " is not Hermitian", index);
    pm_lu_inverse_residual(trial, index, &a, x, residual);
    return PORTMATH_OK;
}

static portmath_status verify(pm_trial *trial, double *error)
{
    const pm_problem *const p = &trial->problem;
    double of_solution = 0;
    *error = 0;
    if (p->operation != PM_POTRS)
        PM_TRY(pm_worst_of_batch(trial, factors(p) ? factor_residual : inverse_residual, 4 * p->n, p->n * p->n, error));
    PM_TRY(pm_trial_judge("the residual", *error, PM_RATIO_LIMIT * pm_roundoff(p->type)));
    if (p->operation == PM_POTRS || p->operation == PM_POSV)
        PM_TRY(pm_worst_of_batch(trial, solve_residual, 0, p->n * (p->n + p->k), &of_solution));
    *error = fmax(*error, of_solution);
    return pm_trial_judge("the solution's residual", of_solution, pm_solve_limit(p->type, p->n));
}

static void draw(pm_dice *d, pm_drawn *drawn)
{
    pm_problem *const p = &drawn->problem;
    p->triangle = pm_one_in(&d->shared, 2) ? PORTMATH_UPPER : PORTMATH_LOWER;
    pm_draw_pair(d, p->operation == PM_POTRF || p->operation == PM_POTRI, &p->n, &p->k, &p->batch);
    p->k = p->operation == PM_POTRF ? 0 : p->k;
    if (factors(p) && pm_one_in(&d->own, 4))
        drawn->setup.kind = pm_one_in(&d->own, 2) ? PM_SINGULAR : PM_BADLY_SCALED;
}

/* A NaN in the triangle must fail the leading minor that ends at its row, and affect no other matrix. */
static portmath_status plant_in_matrix(pm_experiment *e)
{
    const pm_problem *const p = &e->trial->problem;
    pm_choose_element(e, PM_A, to_lower(p));
    const int64_t row = pm_max(e->row, e->col), before = expected_info(e->trial, e->matrix);
    const pm_host_matrix a = pm_matrix_after(e->trial, PM_A, e->matrix, to_lower(p));
    e->index = pm_host_index(&a, row, pm_min(e->row, e->col));
    e->value = NAN;
    PM_TRY(pm_run_planted(e));
    const pm_host_matrix info = pm_matrix_after(e->trial, PM_INFO, e->matrix, PORTMATH_NO_TRANS);
    const int64_t found = (int64_t)pm_host_get(&info, 0, 0).re, wanted = before > 0 ? pm_min(before, row + 1) : row + 1;
    if (found != wanted)
        return pm_fail(PORTMATH_DEVICE_ERROR, "info is %" PRId64 ", not %" PRId64, found, wanted);
    pm_excuse_part(e, PM_A, e->matrix, PM_EVERY, PM_EVERY);
    pm_excuse_part(e, PM_INFO, e->matrix, PM_EVERY, PM_EVERY);
    if (p->operation == PM_POSV)
        pm_excuse_part(e, PM_B, e->matrix, PM_EVERY, PM_EVERY);
    return PORTMATH_OK;
}

static portmath_status plant(pm_experiment *e)
{
    const pm_problem *const p = &e->trial->problem;
    if (p->k > 0 && p->operation != PM_POTRI && pm_one_in(e->random, 2))
        return pm_plant_in_right_hand_side(e, false);
    return factors(p) ? plant_in_matrix(e) : pm_plant_on_diagonal(e, PM_FACTORS);
}

#define LINES(...) \
    (const char *const[]) { __VA_ARGS__, NULL }
#define COMMON .prepare = prepare, .run = run, .verify = verify, .draw = draw, .plant = plant
#define SHAPES "n=1/7/33/70 batch=35/35/35/2"
#define BOTH "triangle={lower,upper} "

/* The sizes lie on both sides of where the variants change. */
static const pm_trial_case potrf_cases[] = {
    {"potrf type={f32,cf64} " BOTH SHAPES, .layouts = 1},
    {"potrf type=f32 " BOTH "n=300", .layouts = 1},
    {"potrf type=f32 n=7/70/300 batch=35/9/1", .setup = {.kind = PM_SINGULAR}},
    {"potrf type={f64,cf32} " BOTH SHAPES, .layouts = 2, .slow = true},
    {"potrf type={f32,f64,cf32,cf64} " BOTH "n=16/32/64/65/129/257/700 batch=35/35/35/35/5/3/1", .layouts = 1,
     .slow = true},
    {"potrf type={f64,cf32} " BOTH "n=7/70/700 batch=35/9/1", .layouts = 1, .setup = {.kind = PM_SINGULAR},
     .slow = true},
    {0},
};

const pm_trial_kind pm_potrf_trial = {
    COMMON,
    .cases = potrf_cases,
    .samples = LINES("potrf type=f32 n=30 batch=2 triangle={lower,upper}"),
    .selftest = LINES("potrf type=f32 n=70", "potrf type=f64 n=7 batch=11", "potrf type=cf32 n=37 triangle=upper",
                      "potrf type=cf64 n=3 batch=5"),
    .forced = LINES("potrf type=f32 n=75", "potrf type=f32 n=13 batch=5",
                    "potrf type=cf64 n=13/35/200 batch=3 triangle=upper", "potrf type=f64 n=530"),
    .edges = LINES("potrf n=1 batch=3", "potrf n=13 batch=37", "potrf n=7 batch=5 triangle=upper", "potrf n=67 batch=3",
                   "potrf n=131 triangle=upper", "potrf n=1201"),
};

const pm_trial_kind pm_potrs_trial = {
    COMMON,
    .extra_bytes = pm_lu_bytes_of_original,
    .cases = (const pm_trial_case[]){{"potrs type={f32,cf64} " BOTH "n=7/70 nrhs=1/9 batch=35/2", .layouts = 1},
                                     {"potrs type={f64,cf32} " BOTH "n=7/300 nrhs=2/70 batch=35/1", .layouts = 2,
                                      .slow = true},
                                     {0}},
    .samples = LINES("potrs type=f32 n=30 nrhs=2 batch=2"),
    .selftest = LINES("potrs type=f32 n=70", "potrs type=f64 n=7 nrhs=2 batch=11",
                      "potrs type=cf32 n=37 triangle=upper", "potrs type=cf64 n=3 batch=5"),
};

#define SYSTEMS "posv type={f32 n=7/70 nrhs=2/1 batch=35/3,cf64 n=33 batch=9 triangle=upper}"

static const pm_trial_case posv_cases[] = {
    {SYSTEMS, .layouts = 1, .setup = {.thorough = true, .kind = PM_ILL_CONDITIONED}},
    {SYSTEMS, .layouts = 1, .setup = {.thorough = true, .kind = PM_BADLY_SCALED}},
    {SYSTEMS, .layouts = 1, .setup = {.thorough = true, .kind = PM_SINGULAR}},
    {"posv type=cf64 n=7/70 batch=35/2", .setup = {.thorough = true, .exponent = 970}},
    {"posv type=cf64 n=7/70 batch=35/2", .setup = {.thorough = true, .exponent = -970}},
    {0},
};

const pm_trial_kind pm_posv_trial = {
    COMMON,
    .cases = posv_cases,
    .samples = LINES("posv type=f32 n=30 nrhs=2 batch=2"),
    .selftest = LINES("posv type=f32 n=70 triangle=upper", "posv type=f64 n=7 nrhs=2 batch=11", "posv type=cf32 n=37",
                      "posv type=cf64 n=3 batch=5"),
};

static const pm_trial_case potri_cases[] = {
    {"potri type=f32 " BOTH "n=7/300 batch=35/1", .layouts = 1},
    {"potri type=f32 n=70 batch=2", .layouts = 1, .setup = {.thorough = true, .kind = PM_ILL_CONDITIONED}},
    {"potri type=cf64 " BOTH "n=33 batch=3", .layouts = 1, .setup = {.thorough = true}},
    {"potri type={f64,cf32,cf64} " BOTH "n=129/517", .layouts = 2, .slow = true},
    {0},
};

const pm_trial_kind pm_potri_trial = {
    COMMON,
    .extra_bytes = pm_lu_bytes_of_original,
    .cases = potri_cases,
    .samples = LINES("potri type=f32 n=30 batch=2"),
    .selftest = LINES("potri type=f32 n=12", "potri type=f64 n=5 batch=9", "potri type=cf32 n=9 triangle=upper",
                      "potri type=cf64 n=2 batch=6"),
};
