/* gels. Write M for op(A). A least-squares residual must be orthogonal to M's columns, and a solution of least norm
 * must solve the system and lie in the span of M's rows. The rows of B that are not inputs start as poison. */
#include "bench/trials/qr.h"

#include <inttypes.h>

static int64_t equations(const pm_problem *p) { return p->op_a == PORTMATH_NO_TRANS ? p->m : p->n; }

static portmath_status prepare(pm_trial *trial)
{
    const pm_problem *const p = &trial->problem;
    const portmath_type integer = trial->setup.awkward && pm_one_in(&trial->random, 2) ? PORTMATH_I64 : PORTMATH_I32;
    PM_TRY(pm_qr_add_matrix(trial));
    PM_TRY(pm_trial_add_matrix(
        trial, PM_B, "b",
        (pm_matrix_request){p->type, pm_qr_other_layout(trial), pm_max(p->m, p->n), p->k, .output = true}));
    const long double scale = ldexpl(1, trial->setup.exponent);
    for (int64_t index = 0; index < p->batch; index++) {
        pm_host_matrix b = pm_matrix_before(trial, PM_B, index, PORTMATH_NO_TRANS);
        b.view.rows = equations(p);
        PM_FOR_ELEMENTS (&b, row, col)
            pm_host_set(&b, row, col, pm_scaled(pm_random_number(&trial->random, pm_type_is_complex(p->type)), scale));
    }
    return pm_trial_add_matrix(trial, PM_INFO, "info",
                               (pm_matrix_request){integer, PORTMATH_COL_MAJOR, 1, 1, .output = true});
}

static portmath_status run(pm_trial *trial)
{
    const pm_data *const d = trial->data;
    return portmath_gels(trial->context, trial->problem.op_a, &d[PM_A].view, &d[PM_B].view, &d[PM_INFO].view);
}

static pm_region adjoint_of(pm_region r)
{
    r.matrix.view = pm_view_transposed(r.matrix.view);
    r.matrix.view.conjugate = !r.matrix.view.conjugate;
    return (pm_region){r.matrix, .lower_only = r.upper_only, .upper_only = r.lower_only};
}

static pm_region rows_of(pm_host_matrix matrix, int64_t first, int64_t count)
{
    return (pm_region){.matrix = {matrix.elements, pm_view_rows(matrix.view, first, count)}};
}

static long double length_of(const pm_number *x, int64_t n)
{
    long double squares = 0;
    for (int64_t i = 0; i < n; i++)
        squares += pm_square(x[i]);
    return sqrtl(squares);
}

static long double frobenius_norm(const pm_region *r)
{
    long double squares = 0;
    PM_FOR_ELEMENTS (&r->matrix, row, col)
        squares += pm_square(pm_host_get(&r->matrix, row, col));
    return sqrtl(squares);
}

/* The 2-norm of a - b, which replaces a. */
static long double subtract(pm_number *a, const pm_number *b, int64_t n)
{
    for (int64_t i = 0; i < n; i++)
        a[i] = pm_minus(a[i], b[i]);
    return length_of(a, n);
}

static void solve_triangle(const pm_region *t, pm_number *x)
{
    const int64_t n = t->matrix.view.cols;
    for (int64_t step = 0; step < n; step++) {
        const int64_t j = t->upper_only ? n - 1 - step : step;
        const pm_number diagonal = pm_host_get(&t->matrix, j, j);
        x[j] = pm_scaled(pm_times(x[j], pm_conjugate(diagonal)), 1 / pm_square(diagonal));
        for (int64_t i = t->upper_only ? 0 : j + 1; i < (t->upper_only ? j : n); i++)
            x[i] = pm_minus(x[i], pm_times(pm_host_get(&t->matrix, i, j), x[j]));
    }
}

/* F is whichever of M and M^H is tall, and R is its triangular factor. Each vector fits any dimension. */
typedef struct {
    pm_region f, r, b, x, rest;
    long double norm; /* of F */
    pm_number *probe, *u, *v, *w;
} answer;

/* F^H F = R^H R */
static long double factor_error(const pm_trial *trial, const answer *s)
{
    const pm_region f_adjoint = adjoint_of(s->f), r_adjoint = adjoint_of(s->r);
    const int64_t rank = s->f.matrix.view.cols;
    pm_probe(trial, rank, rank - 1, s->probe);
    pm_region_times(&s->f, s->probe, s->w);
    pm_region_times(&f_adjoint, s->w, s->u);
    pm_region_times(&s->r, s->probe, s->w);
    pm_region_times(&r_adjoint, s->w, s->v);
    const long double difference = subtract(s->u, s->v, rank);
    return difference == 0 ? 0 : difference / s->norm / s->norm;
}

/* The rows of B below the solution must have the same 2-norm as the residual. */
static long double least_squares_error(const answer *s)
{
    const pm_region f_adjoint = adjoint_of(s->f);
    const int64_t rows = s->f.matrix.view.rows, rank = s->f.matrix.view.cols;
    const long double size = s->norm * frobenius_norm(&s->x) + frobenius_norm(&s->b);
    pm_region_times(&s->x, s->probe, s->w);
    pm_region_times(&s->f, s->w, s->u);
    pm_region_times(&s->b, s->probe, s->v);
    const long double residual = subtract(s->u, s->v, rows);
    pm_region_times(&f_adjoint, s->u, s->v);
    pm_region_times(&s->rest, s->probe, s->w);
    return pm_worse(length_of(s->v, rank) / s->norm, fabsl(residual - length_of(s->w, rows - rank))) / size;
}

/* A solution of least norm satisfies x = F z, where R^H R z = F^H x. */
static long double least_norm_error(const answer *s)
{
    const pm_region f_adjoint = adjoint_of(s->f), r_adjoint = adjoint_of(s->r);
    const int64_t rows = s->f.matrix.view.rows, rank = s->f.matrix.view.cols;
    const long double size = frobenius_norm(&s->x);
    pm_region_times(&s->x, s->probe, s->w);
    pm_region_times(&f_adjoint, s->w, s->u);
    pm_region_times(&s->b, s->probe, s->v);
    const long double residual = subtract(s->u, s->v, rank) / (s->norm * size);
    solve_triangle(&r_adjoint, s->v);
    solve_triangle(&s->r, s->v);
    pm_region_times(&s->f, s->v, s->u);
    return pm_worse(residual, subtract(s->u, s->w, rows) / (s->norm * length_of(s->v, rank) + size));
}

static int64_t info_of(const pm_trial *trial, int64_t index)
{
    const pm_host_matrix info = pm_matrix_after(trial, PM_INFO, index, PORTMATH_NO_TRANS);
    return (int64_t)pm_host_get(&info, 0, 0).re;
}

static portmath_status check_info(const pm_trial *trial, const pm_host_matrix *r, int64_t index)
{
    int64_t first_zero = 0;
    for (int64_t j = r->view.cols - 1; j >= 0; j--)
        first_zero = pm_square(pm_host_get(r, j, j)) == 0 ? j + 1 : first_zero;
    const int64_t info = info_of(trial, index);
    if (info == first_zero && (trial->setup.kind != PM_SINGULAR || (info != 0) == (index % 2 == 0)))
        return PORTMATH_OK;
    return pm_fail(PORTMATH_DEVICE_ERROR,
                   "wrong answer: info of matrix %" PRId64 " is %" PRId64
                   ", and the first zero on its diagonal %" PRId64,
                   index, info, first_zero);
}

static portmath_status error_of(const pm_trial *trial, int64_t index, pm_number *vectors, long double *error)
{
    const pm_problem *const p = &trial->problem;
    const int64_t rank = pm_min(p->m, p->n), tall = pm_max(p->m, p->n);
    const bool least_squares = (p->op_a == PORTMATH_NO_TRANS) == (p->m >= p->n);
    const pm_region m = {.matrix = pm_matrix_before(trial, PM_A, index, p->op_a)};
    const pm_host_matrix given = pm_matrix_before(trial, PM_B, index, PORTMATH_NO_TRANS),
                         solved = pm_matrix_after(trial, PM_B, index, PORTMATH_NO_TRANS);
    answer s = {.f = least_squares ? m : adjoint_of(m),
                .b = rows_of(given, 0, m.matrix.view.rows),
                .x = rows_of(solved, 0, m.matrix.view.cols),
                .rest = rows_of(solved, rank, tall),
                .norm = frobenius_norm(&m),
                .u = vectors,
                .v = vectors + tall,
                .w = vectors + 2 * tall,
                .probe = vectors + 3 * tall};
    s.r = (pm_region){{trial->data[PM_A].after, pm_view_rows(s.f.matrix.view, 0, rank)}, .upper_only = true};
    PM_TRY(check_info(trial, &s.r.matrix, index));
    *error = pm_worse(*error, factor_error(trial, &s));
    for (int64_t number = 0; number < pm_probe_count(trial, p->k) && info_of(trial, index) == 0; number++) {
        pm_probe(trial, p->k, number, s.probe);
        *error = pm_worse(*error, least_squares ? least_squares_error(&s) : least_norm_error(&s));
    }
    return PORTMATH_OK;
}

static portmath_status verify(pm_trial *trial, double *error)
{
    const pm_problem *const p = &trial->problem;
    const int64_t tall = pm_max(p->m, p->n);
    PM_TRY(pm_worst_of_batch(trial, error_of, 4 * tall + p->k, p->m * p->n + tall * p->k, error));
    return pm_trial_judge("the residual", *error, pm_qr_limit(p->type, tall));
}

static void draw(pm_dice *d, pm_drawn *drawn)
{
    drawn->problem.op_a = pm_draw_op(d);
    pm_qr_draw_matrix(d, drawn);
}

/* NaN in A must show in info. */
static portmath_status plant(pm_experiment *e)
{
    const pm_operand_name operand = pm_one_in(e->random, 2) ? PM_A : PM_B;
    pm_choose_element(e, operand, PORTMATH_NO_TRANS);
    if (operand == PM_B) {
        const pm_host_matrix b = pm_matrix_after(e->trial, PM_B, e->matrix, PORTMATH_NO_TRANS);
        e->index = pm_host_index(&b, e->row % equations(&e->trial->problem), e->col);
        PM_TRY(pm_run_planted(e));
        const bool is_singular = info_of(e->trial, e->matrix) != 0;
        return pm_demand(pm_excuse_part(e, PM_B, e->matrix, PM_EVERY, e->col), !is_singular, "its solution");
    }
    e->value = NAN;
    PM_TRY(pm_run_planted(e));
    pm_excuse_part(e, PM_B, e->matrix, PM_EVERY, PM_EVERY);
    pm_excuse_part(e, PM_INFO, e->matrix, PM_EVERY, PM_EVERY);
    if (info_of(e->trial, e->matrix) <= 0)
        return pm_fail(PORTMATH_DEVICE_ERROR, "info is %" PRId64, info_of(e->trial, e->matrix));
    return pm_demand(pm_excuse_part(e, PM_A, e->matrix, PM_EVERY, PM_EVERY), 1, "the factors");
}

#define SMALL "gels type=f32 m=7/5/40 n=5/7/33 nrhs=2/1/3 batch=19/19/2 trans={n,t}"
#define EVERY_WAY "m=1/9/6/70/40/300/260/5000 n=1/6/9/40/70/260/300/20 nrhs=1/2/3/50/1/9/70/1 batch=3 trans={n,t,c}"

static const pm_trial_case cases[] = {
    {SMALL, .layouts = 1, .setup = {.thorough = true}},
    {SMALL, .layouts = 1, .setup = {.thorough = true, .kind = PM_SINGULAR}},
    {SMALL, .setup = {.thorough = true, .kind = PM_ILL_CONDITIONED}},
    {SMALL, .setup = {.thorough = true, .exponent = 105}},
    {SMALL, .setup = {.thorough = true, .exponent = -105}},
    {"gels type=cf64 m=4/3/4 n=3/4/4 nrhs=2 batch=9 trans={n,t,c}", .layouts = 1, .setup = {.thorough = true}},
    {"gels type={f32,f64,cf32,cf64} " EVERY_WAY, .layouts = 1, .slow = true},
    {"gels type={f32,cf64} " EVERY_WAY, .setup = {.kind = PM_SINGULAR}, .slow = true},
    {"gels type=cf64 " EVERY_WAY, .setup = {.exponent = 970}, .slow = true},
    {"gels type=cf64 " EVERY_WAY, .setup = {.exponent = -970}, .slow = true},
    {0},
};

/* Square, since the reflectors that are left in A cannot be checked without their tau. */
static const char *const samples[] = {
    "gels type=f32 n=7 nrhs=2 batch=19 trans={n,t}",
    NULL,
};

static const char *const selftest[] = {
    "gels type=f32 m=50 n=37 nrhs=2",
    "gels type=f64 m=7 n=5 batch=11 trans=t",
    "gels type=cf32 m=9 n=21 nrhs=3",
    "gels type=cf64 m=3 n=4 batch=5 trans=c",
    NULL,
};

const pm_trial_kind pm_gels_trial = {
    .prepare = prepare,
    .run = run,
    .verify = verify,
    .cases = cases,
    .samples = samples,
    .selftest = selftest,
    .draw = draw,
    .plant = plant,
};
