/* GEMM, checked in quadratic time: C x against A (B x), for a vector x of random signs. */
#include "bench/trials/kinds.h"

#include <stdlib.h>

/* A transposed matrix in the other layout is the same bytes, so this changes the call but not the problem. */
static portmath_status add_factor(pm_trial *trial, pm_operand_name which, portmath_op *op, int64_t rows, int64_t cols)
{
    portmath_layout layout = trial->problem.layout;
    if (trial->setup.awkward && *op != PORTMATH_CONJ_TRANS && pm_random(&trial->random) & 1) {
        *op = *op == PORTMATH_TRANS ? PORTMATH_NO_TRANS : PORTMATH_TRANS;
        layout = layout == PORTMATH_COL_MAJOR ? PORTMATH_ROW_MAJOR : PORTMATH_COL_MAJOR;
    }
    const bool plain = *op == PORTMATH_NO_TRANS;
    const pm_matrix_request request = {trial->problem.type, layout, plain ? rows : cols, plain ? cols : rows,
                                       .may_repeat = true};
    PM_TRY(pm_trial_add_matrix(trial, which, which == PM_A ? "a" : "b", request));
    pm_data_fill(&trial->data[which], &trial->random, 1);
    return PORTMATH_OK;
}

static bool reads_c(const pm_trial *trial) { return trial->beta.re != 0 || trial->beta.im != 0; }

static portmath_status prepare(pm_trial *trial)
{
    const pm_problem *const p = &trial->problem;
    trial->alpha = pm_trial_scalar(trial, 1);
    trial->beta = pm_trial_scalar(trial, 0);
    trial->repeatable = !reads_c(trial);
    PM_TRY(add_factor(trial, PM_A, &trial->op_a, p->m, p->k));
    PM_TRY(add_factor(trial, PM_B, &trial->op_b, p->k, p->n));
    PM_TRY(pm_trial_add_matrix(trial, PM_C, "c",
                               (pm_matrix_request){p->result_type, p->layout, p->m, p->n, .output = true}));
    if (reads_c(trial))
        pm_data_fill(&trial->data[PM_C], &trial->random, 1);
    return PORTMATH_OK;
}

static portmath_status run(pm_trial *trial)
{
    const pm_data *const d = trial->data;
    return portmath_gemm(trial->context, trial->op_a, trial->op_b, trial->alpha, &d[PM_A].view, &d[PM_B].view,
                         trial->beta, &d[PM_C].view);
}

/* A sum, and the sum of the squares of its terms, which tells how large it typically is. */
typedef struct {
    pm_number sum;
    double squares;
} tally;

typedef struct {
    const pm_host_matrix *matrix;
    pm_number factor;
    const tally *x;
    tally *y;
} product;

static portmath_status add_rows(const void *job, pm_share *share)
{
    const product *const p = job;
    const pm_host_matrix m = {p->matrix->elements,
                              pm_view_rows(p->matrix->view, share->first, share->end - share->first)};
    const double factor_square = (double)pm_square(p->factor);
    tally *const y = p->y + share->first;
    PM_FOR_ELEMENTS (&m, row, col) {
        const pm_number value = pm_host_get(&m, row, col);
        y[row].sum = pm_plus(y[row].sum, pm_times(pm_times(p->factor, value), p->x[col].sum));
        y[row].squares += factor_square * (double)pm_square(value) * p->x[col].squares;
    }
    return PORTMATH_OK;
}

static void add_product(const pm_host_matrix *m, pm_number factor, const tally *x, tally *y)
{
    pm_parallel(&(product){m, factor, x, y}, add_rows, m->view.rows, m->view.cols, NULL);
}

static long double matrix_error(const pm_trial *trial, int64_t index, uint64_t *random, tally *x)
{
    const pm_problem *const p = &trial->problem;
    tally *const inner = x + p->n, *const difference = inner + p->k;
    for (int64_t i = 0; i < p->n + p->k + p->m; i++)
        x[i] = i < p->n ? (tally){pm_real(pm_random(random) & 1 ? 1 : -1), 1} : (tally){{0, 0}, 0};
    const pm_host_matrix a = pm_matrix_before(trial, PM_A, index, trial->op_a),
                         b = pm_matrix_before(trial, PM_B, index, trial->op_b);
    const pm_host_matrix old = pm_matrix_before(trial, PM_C, index, PORTMATH_NO_TRANS),
                         c = {trial->data[PM_C].after, old.view};
    add_product(&b, pm_number_of(trial->alpha), x, inner);
    add_product(&a, pm_real(1), inner, difference);
    if (reads_c(trial))
        add_product(&old, pm_number_of(trial->beta), x, difference);
    add_product(&c, pm_real(-1), x, difference);
    /* Below its smallest normal number, a result loses digits. */
    const double smallest = pm_types[p->result_type].smallest, floor = fmax(smallest * smallest * (double)p->n, 1e-300);
    long double worst = 0;
    for (int64_t row = 0; row < p->m; row++)
        worst = pm_worse(worst, sqrtl(pm_square(difference[row].sum) / (difference[row].squares + floor)));
    return worst;
}

static portmath_status check_matrices(const void *job, pm_share *share)
{
    const pm_trial *const trial = job;
    const pm_problem *const p = &trial->problem;
    tally *const vectors = calloc((size_t)(p->m + p->n + p->k), sizeof *vectors);
    if (!vectors)
        return pm_no_memory();
    uint64_t random = pm_random_after(trial->setup.seed + 1, share->first * p->n);
    for (int64_t index = share->first; index < share->end; index++)
        share->totals.worst = pm_worse(share->totals.worst, matrix_error(trial, index, &random, vectors));
    free(vectors);
    return PORTMATH_OK;
}

static portmath_status verify(pm_trial *trial, double *error)
{
    const pm_problem *const p = &trial->problem;
    pm_totals totals = {0};
    PM_TRY(pm_parallel(trial, check_matrices, p->batch, p->m * p->n + (p->m + p->n) * p->k, &totals));
    *error = (double)totals.worst;
    /* Matrix units may truncate sums of f16 products instead of rounding them, and such errors do not cancel. */
    const portmath_type sums = pm_type_computed(p->type);
    const double roundings = 4 * (2 + sqrt((double)p->k)) + (p->result_type == p->type ? 0 : (double)p->k / 4);
    return pm_trial_judge("the relative error", totals.worst,
                          roundings * pm_roundoff(sums) + 3 * pm_roundoff(p->result_type));
}

static void draw(pm_dice *d, pm_drawn *drawn)
{
    pm_problem *const p = &drawn->problem;
    p->result_type = pm_one_in(&d->shared, 2) ? p->type : pm_type_computed(p->type);
    int64_t *const sizes[] = {&p->m, &p->n, &p->k};
    const int first = (int)pm_random_between(&d->own, 0, 2);
    const int64_t most = pm_one_in(&d->own, 2) ? d->elements : (int64_t)(2 * cbrt((double)d->products));
    const int64_t x = pm_draw_length(&d->own, most), y = pm_draw_length(&d->own, pm_min(most, d->elements / x));
    const int64_t z = pm_draw_length(&d->own, pm_min(pm_min(most, d->elements / pm_max(x, y)), d->products / (x * y)));
    *sizes[first] = x, *sizes[(first + 1) % 3] = y, *sizes[(first + 2) % 3] = z;
    p->batch = pm_draw_batch(d, pm_min(d->elements / pm_max(x * y, pm_max(x, y) * z), d->products / (x * y * z)));
    p->op_a = pm_draw_op(d);
    p->op_b = pm_draw_op(d);
}

/* In a real product, the planted term decides the sum: Inf with that term's sign, or NaN. */
static portmath_status check_real_product(const pm_experiment *e, int64_t matrix, int64_t row, int64_t col)
{
    const pm_trial *const t = e->trial;
    const pm_host_matrix a = pm_matrix_after(t, PM_A, matrix, t->op_a), b = pm_matrix_after(t, PM_B, matrix, t->op_b);
    const int64_t inner = e->operand == PM_A ? e->col : e->row;
    pm_host_matrix c = pm_matrix_after(t, PM_C, matrix, PORTMATH_NO_TRANS);
    c.view = pm_part_of(c.view, row, col);
    PM_FOR_ELEMENTS (&c, i, j) {
        const long double got = pm_host_get(&c, i, j).re;
        const long double wanted = e->operand == PM_C
                                       ? t->beta.re * e->value
                                       : t->alpha.re * pm_host_get(&a, row == PM_EVERY ? i : row, inner).re *
                                             pm_host_get(&b, inner, col == PM_EVERY ? j : col).re;
        if (isnan(wanted) ? !isnan(got) : got != wanted)
            return pm_fail(PORTMATH_DEVICE_ERROR, "an element of c is %Lg, and should be %Lg", got, wanted);
    }
    return PORTMATH_OK;
}

static portmath_status plant(pm_experiment *e)
{
    const pm_trial *const t = e->trial;
    const pm_operand_name operand = (pm_operand_name)pm_random_between(e->random, PM_A, t->repeatable ? PM_B : PM_C);
    pm_choose_element(e, operand, operand == PM_A ? t->op_a : operand == PM_B ? t->op_b : PORTMATH_NO_TRANS);
    PM_TRY(pm_run_planted(e));
    const int64_t row = operand == PM_B ? PM_EVERY : e->row, col = operand == PM_A ? PM_EVERY : e->col;
    for (int64_t matrix = 0; matrix < t->problem.batch; matrix++) {
        if (!pm_is_planted_in(e, matrix))
            continue;
        const pm_reached reached = pm_excuse_part(e, PM_C, matrix, row, col);
        PM_TRY(pm_demand(reached, reached.all, "the part of c that depends on it"));
        if (!pm_type_is_complex(t->problem.type))
            PM_TRY(check_real_product(e, matrix, row, col));
    }
    return PORTMATH_OK;
}

#define SMALL "m=1/7/130 n=1/9/131 k=1/5/67 batch=3/3/2"
#define LARGE "m=533/40/1031/3 n=70/41/3/517 k=601/3000/131/4099"
#define EVERY_FORM "type={f32,f64,cf32,cf64,f16,f16 ctype=f32} transa={n,t,c} transb={n,t,c}"

static const pm_trial_case cases[] = {
    {"gemm type={f32,cf32 transa=c transb=t,cf64,f16} " SMALL, .layouts = 3},
    {"gemm type=f32 " LARGE, .layouts = 3},
    {"gemm type=f16 ctype=f32 m=7/130/40 n=9/131/41 k=5/67/3000 batch=3/2/1", .layouts = 3},
    {"gemm type=cf32 m=70 n=69 k=35/535 transa={n,t,c} transb={n,t,c} layout={col,row}", .layouts = 1},
    {"gemm type=f32 m=4/3/16/31 n=4/5/16/9 k=4/2/16/32 batch=70", .layouts = 4},
    {"gemm type={f32 m=23 n=23 k=5,cf64 m=19 n=7 k=6 transa=c transb=t} batch=1025", .layouts = 1},
    {"gemm type={f32,f64,cf32,cf64} m=1/5/32 n=5/30/17 k=9/1/32 batch=1100 transa={n,c}", .layouts = 4, .slow = true},
    {.line = "gemm type=f32 m=1 n=1029 k=12544"},
    {"gemm type=cf64 m=8 n=8 k=8 batch=65 transa=c", .layouts = 4, .slow = true},
    {"gemm " EVERY_FORM " " SMALL, .layouts = 3, .slow = true},
    {"gemm " EVERY_FORM " " LARGE, .layouts = 3, .slow = true},
    {0},
};

static const char *const samples[] = {
    "gemm type={f32,f16} m=7 n=9 k=5 batch=3",
    "gemm type=f32 m=70 n=69 k=535",
    NULL,
};

static const char *const selftest[] = {
    "gemm type=f32 m=131 n=19 k=21 batch=2",
    "gemm type=f32 m=133 n=2 k=150",
    "gemm type=f64 m=21 n=130 k=13 transa=t layout=row",
    "gemm type=cf32 m=7 n=64 k=7 transb=c layout=row",
    "gemm type=cf64 m=5 n=6 k=7 batch=9 transa=c",
    "gemm type=f16 m=19 n=18 k=35 transb=t",
    "gemm type=f16 ctype=f32 m=19 n=18 k=35",
    NULL,
};

static const char *const forced[] = {
    "gemm type=f32 m=35 n=3 k=41 transa=t",   "gemm type=f16 m=72 n=40 k=48",           "gemm type=f64 m=72 n=40 k=48",
    "gemm type=f16 ctype=f32 m=72 n=40 k=48", "gemm type=cf32 m=7 n=64 k=7 layout=row", NULL,
};

static const char *const edges[] = {
    "gemm m=7 n=64 k=7 layout=row",
    "gemm m=131 n=67 k=37 batch=3",
    "gemm m=257 n=33 k=401 transa=c transb=t",
    "gemm m=1 n=1 k=1",
    "gemm m=3 n=259 k=1031",
    "gemm m=517 n=2 k=65 batch=2",
    "gemm m=5 n=9 k=3 batch=67",
    NULL,
};

const pm_trial_kind pm_gemm_trial = {
    .prepare = prepare,
    .run = run,
    .verify = verify,
    .cases = cases,
    .samples = samples,
    .selftest = selftest,
    .forced = forced,
    .edges = edges,
    .draw = draw,
    .extra_turns = 1,
    .plant = plant,
};
