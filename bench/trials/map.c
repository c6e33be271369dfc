/* The element-wise operations. In an awkward trial, an input may repeat a row or a column, or be C itself. */
#include "bench/trials/formula.h"

#include "model/operations/map.h"

/* X and Y of a swap or a rotation are C and B, as are a and b of rotg. */
static const pm_operand_name sine = PM_A, cosine = PM_INFO;

static portmath_status add_whole(pm_trial *trial, pm_operand_name which, const char *name, pm_use use)
{
    const pm_problem *const p = &trial->problem;
    return pm_trial_add_operand(trial, which, name, use, (pm_matrix_request){p->type, p->layout, p->m, .cols = p->n});
}

static bool has_b(const pm_problem *p) { return p->operation != PM_ADD || p->form == PM_TWO_TERMS; }

/* An input that is C itself has no data of its own. */
static portmath_status add_input(pm_trial *trial, pm_operand_name which, portmath_op op, bool is_real)
{
    const pm_problem *const p = &trial->problem;
    const bool plain = op == PORTMATH_NO_TRANS, is_divisor = which == PM_B && p->operation == PM_DIVIDE;
    const int64_t style = trial->setup.awkward && plain ? pm_random_between(&trial->random, 0, 9) : 0;
    if (p->operation == PM_ADD && (which == PM_B || !has_b(p)) ? p->in_place : style > 7 && !is_real && !is_divisor)
        return PORTMATH_OK;
    const int64_t rows = style == 5 || style == 7 ? 1 : p->m, cols = style == 6 || style == 7 ? 1 : p->n;
    PM_TRY(pm_trial_add_operand(trial, which, which == PM_A ? "a" : "b", PM_INPUT,
                                (pm_matrix_request){is_real ? pm_types[p->type].real : p->type, p->layout,
                                                    plain ? rows : cols, .cols = plain ? cols : rows}));
    for (int64_t index = 0; is_divisor && index < p->batch; index++) {
        const pm_host_matrix b = pm_matrix_before(trial, PM_B, index, PORTMATH_NO_TRANS);
        PM_FOR_ELEMENTS (&b, row, col)
            if (pm_magnitude(pm_host_get(&b, row, col)) < 0.25)
                pm_host_set(&b, row, col, pm_plus(pm_host_get(&b, row, col), pm_real(2)));
    }
    return PORTMATH_OK;
}

static portmath_status prepare_arithmetic(pm_trial *trial)
{
    const pm_problem *const p = &trial->problem;
    const bool is_sum = p->operation == PM_ADD;
    const bool drops_a = trial->setup.awkward && pm_one_in(&trial->random, 8);
    trial->alpha = drops_a ? (portmath_scalar){0, 0} : pm_trial_scalar(trial, 1);
    trial->beta = has_b(p) ? pm_trial_scalar(trial, is_sum) : (portmath_scalar){0, 0};
    /* If the call left C unchanged, the check could not tell whether it ran. */
    if (drops_a && !pm_scalar_is_zero(trial->beta))
        trial->beta.re = 2;
    PM_TRY(add_input(trial, PM_A, p->op_a, !is_sum && p->form & PM_REAL_A));
    if (has_b(p))
        PM_TRY(add_input(trial, PM_B, p->op_b, !is_sum && p->form & PM_REAL_B));
    if (!has_b(p) && !trial->data[PM_A].buffer && !drops_a)
        trial->alpha.re = 2;
    trial->repeatable = trial->data[PM_A].buffer && (trial->data[PM_B].buffer || !has_b(p)) &&
                        (is_sum || pm_scalar_is_zero(trial->beta));
    return add_whole(trial, PM_C, "c", trial->repeatable ? PM_OUTPUT : PM_INPUT_AND_OUTPUT);
}

static portmath_status prepare(pm_trial *trial)
{
    const pm_problem *const p = &trial->problem;
    if (p->operation == PM_FILL) {
        trial->alpha = pm_trial_scalar(trial, 1);
        trial->repeatable = true;
        return add_whole(trial, PM_C, "a", PM_OUTPUT);
    }
    if (p->operation <= PM_DIVIDE)
        return prepare_arithmetic(trial);
    const bool finds = p->operation == PM_ROTG;
    PM_TRY(add_whole(trial, PM_C, finds ? "a" : "x", PM_INPUT_AND_OUTPUT));
    PM_TRY(add_whole(trial, PM_B, finds ? "b" : "y", finds ? PM_INPUT : PM_INPUT_AND_OUTPUT));
    if (p->operation == PM_SWAP)
        return PORTMATH_OK;
    if (finds && p->batch > 2) {
        const pm_host_matrix a = pm_matrix_before(trial, PM_C, 0, PORTMATH_NO_TRANS);
        pm_host_set(&a, 0, 0, pm_real(0));
    }
    const pm_use use = finds ? PM_OUTPUT : PM_INPUT;
    PM_TRY(pm_trial_add_operand(trial, sine, "sine", use, (pm_matrix_request){p->type, .rows = 1, .cols = 1}));
    return pm_trial_add_operand(trial, cosine, "cosine", use,
                                (pm_matrix_request){pm_types[p->type].real, .rows = 1, .cols = 1});
}

static portmath_status run(pm_trial *trial)
{
    const pm_data *const d = trial->data;
    const portmath_matrix *const c = &d[PM_C].view, *const a = d[PM_A].buffer ? &d[PM_A].view : c,
                                 *const b = d[PM_B].buffer ? &d[PM_B].view : c;
    switch (trial->problem.operation) {
    case PM_FILL:
        return portmath_fill(trial->context, trial->alpha, c);
    case PM_ADD:
        return portmath_add(trial->context, trial->op_a, trial->op_b, trial->alpha, a, trial->beta,
                            has_b(&trial->problem) ? b : NULL, c);
    case PM_MULTIPLY:
        return portmath_multiply(trial->context, trial->alpha, a, b, trial->beta, c);
    case PM_DIVIDE:
        return portmath_divide(trial->context, trial->alpha, a, b, trial->beta, c);
    case PM_SWAP:
        return portmath_swap(trial->context, c, b);
    case PM_ROT:
        return portmath_rot(trial->context, &d[cosine].view, &d[sine].view, c, b);
    default:
        return portmath_rotg(trial->context, c, b, &d[cosine].view, &d[sine].view);
    }
}

static pm_number input(const pm_host_matrix *before, pm_operand_name which, portmath_op op, int64_t row, int64_t col)
{
    const pm_host_matrix *const stored = &before[before[which].elements ? which : PM_C];
    const pm_host_matrix m = {stored->elements, pm_view_apply(stored->view, op)};
    return pm_host_get(&m, m.view.rows > 1 ? row : 0, m.view.cols > 1 ? col : 0);
}

static pm_wanted wanted_of_arithmetic(const pm_trial *trial, const pm_host_matrix *before, int64_t output)
{
    const pm_problem *const p = &trial->problem;
    const int64_t row = output % p->m, col = output / p->m;
    pm_wanted wanted = {PM_C, .index = pm_host_index(&before[PM_C], row, col)};
    const pm_number b = input(before, PM_B, trial->op_b, row, col);
    pm_number term = pm_number_of(trial->alpha);
    if (p->operation != PM_FILL)
        term = pm_times(term, input(before, PM_A, trial->op_a, row, col));
    if (p->operation > PM_ADD)
        term = pm_times(term, p->operation == PM_DIVIDE ? pm_scaled(pm_conjugate(b), 1 / pm_square(b)) : b);
    if (!pm_scalar_is_zero(trial->alpha))
        wanted.terms = pm_one_term(term);
    if (!pm_scalar_is_zero(trial->beta))
        wanted.terms =
            pm_with_term(wanted.terms, pm_times(pm_number_of(trial->beta),
                                                p->operation == PM_ADD ? b : pm_host_get(&before[PM_C], row, col)));
    return wanted;
}

static pm_wanted wanted_of_pair(const pm_trial *trial, const pm_host_matrix *before, int64_t output)
{
    const pm_operand_name own = output % 2 ? PM_B : PM_C, other = output % 2 ? PM_C : PM_B;
    const pm_number theirs = pm_nth(&before[other], output / 2);
    pm_wanted wanted = {own, pm_nth_index(&before[own], output / 2), {theirs, 0}};
    if (trial->problem.operation == PM_ROT) {
        const pm_number s = pm_nth(&before[sine], 0);
        wanted.terms =
            pm_with_term(pm_one_term(pm_scaled(pm_nth(&before[own], output / 2), pm_nth(&before[cosine], 0).re)),
                         pm_times(own == PM_C ? s : pm_scaled(pm_conjugate(s), -1), theirs));
    }
    return wanted;
}

static pm_wanted wanted_of_rotg(const pm_trial *trial, const pm_host_matrix *before, int64_t output)
{
    (void)trial;
    const pm_number a = pm_nth(&before[PM_C], 0), b = pm_nth(&before[PM_B], 0);
    const long double size = hypotl(a.re, a.im), length = hypotl(size, hypotl(b.re, b.im));
    const pm_number phase = size == 0 ? pm_real(1) : pm_scaled(a, 1 / size);
    const pm_number values[] = {pm_scaled(phase, length), pm_real(size / length),
                                pm_times(phase, pm_scaled(pm_conjugate(b), 1 / length))};
    const pm_operand_name operand = output == 0 ? PM_C : output == 1 ? cosine : sine;
    return (pm_wanted){operand, pm_nth_index(&before[operand], 0), pm_one_term(values[output])};
}

static pm_formula formula_of(const pm_problem *p)
{
    if (p->operation == PM_ROTG)
        return (pm_formula){wanted_of_rotg, .outputs = 3, .terms = 8, .roundings = 24};
    const bool is_pair = p->operation >= PM_SWAP;
    return (pm_formula){is_pair ? wanted_of_pair : wanted_of_arithmetic, (1 + is_pair) * p->m * p->n, .terms = 4,
                        .roundings = p->operation == PM_DIVIDE ? 24 : 10};
}

static portmath_status verify(pm_trial *trial, double *error)
{
    const pm_formula formula = formula_of(&trial->problem);
    return pm_formula_verify(trial, &formula, error);
}

/* Dividing by Inf gives a finite result, so the operations that divide get NaN. */
static portmath_status plant(pm_experiment *e)
{
    const pm_operation operation = e->trial->problem.operation;
    const pm_formula formula = formula_of(&e->trial->problem);
    if (operation == PM_DIVIDE || operation == PM_ROTG)
        e->value = NAN;
    return pm_formula_plant(e, &formula, operation == PM_ROTG ? PM_B : PM_A, PM_C);
}

static void draw(pm_dice *d, pm_drawn *drawn)
{
    pm_problem *const p = &drawn->problem;
    p->m = p->operation == PM_ROTG ? 1 : pm_draw_length(&d->own, d->elements);
    p->n = p->operation == PM_ROTG || pm_one_in(&d->own, 3) ? 1 : pm_draw_length(&d->own, d->elements / p->m);
    p->batch = pm_draw_batch(d, d->elements / (p->m * p->n));
    if (p->operation == PM_ADD) {
        p->form = pm_one_in(&d->own, 3) ? PM_ONE_TERM : PM_TWO_TERMS;
        p->in_place = pm_one_in(&d->own, 3);
        p->op_a = pm_draw_op(d);
        p->op_b = pm_draw_op(d);
    }
    if (p->operation == PM_MULTIPLY || p->operation == PM_DIVIDE)
        p->form = (int)pm_random_between(&d->shared, 0, PM_REAL_A | PM_REAL_B);
    if (p->operation == PM_ROTG)
        p->layout = PORTMATH_COL_MAJOR;
}

#define SHAPES " m=1/1/7/131/20011/3 n=1/50/9/70/1/700 batch=1/3/40/2/2/1 layout={col,row}"
#define EVERY_TYPE " type={f32,f64,cf32,cf64,f16}"
#define FUNCTIONS .prepare = prepare, .run = run, .verify = verify, .draw = draw, .plant = plant

/* `call` is the operation in the one type that the quick tests compile. */
#define SAMPLES(call) \
    FUNCTIONS, .samples = PM_LINES(call " m=7 n=9 batch=3"), .selftest = PM_LINES(call " m=37 n=5 batch=2")
#define EDGES(name) name " m=1", name " m=131 n=67 batch=3", name " m=70001", name " m=3 n=1031 layout=row"
#define LISTS(name, call) SAMPLES(call), .forced = PM_LINES(call " m=70 n=41 batch=2"), .edges = PM_LINES(EDGES(name))
#define PLAIN(name, call) \
    LISTS(name, call), PM_CASES({call SHAPES, .layouts = 3}, {name EVERY_TYPE SHAPES, .layouts = 4, .slow = true})

const pm_trial_kind pm_fill_trial = {PLAIN("fill", "fill type=cf32")};
const pm_trial_kind pm_swap_trial = {PLAIN("swap", "swap type=f32")};
const pm_trial_kind pm_rot_trial = {PLAIN("rot", "rot type=cf32")};

const pm_trial_kind pm_add_trial = {
    SAMPLES("add type=cf32"),
    .forced = PM_LINES("add type=cf32 m=70 n=41 batch=2 transa=c"),
    .edges = PM_LINES(EDGES("add"), "add m=131 n=67 batch=3 transa=c", "add m=3 n=1031 transa=t transb=c layout=row"),
    PM_CASES(
        {"add type=cf32" SHAPES " {terms=1,terms=1 inplace=yes,inplace=yes,transa=n,transa=c,transb=t}", .layouts = 3},
        {"add" EVERY_TYPE SHAPES " terms={1,2} transa={n,t,c} {inplace=yes,transb=n,transb=c}", .layouts = 2,
         .slow = true},
        /* These are too large for one launch, and for the caches. */
        {"add type=f16 m=67200000/8200/4100 n=1/8200/4100 batch=1/1/4", .slow = true}),
};

const pm_trial_kind pm_multiply_trial = {
    LISTS("multiply", "multiply type=cf32 real=a"),
    PM_CASES({"multiply type=cf32 real=a" SHAPES, .layouts = 4},
             {"multiply" EVERY_TYPE SHAPES " real={no,a,b,both}", .layouts = 4, .slow = true}),
};

const pm_trial_kind pm_divide_trial = {
    LISTS("divide", "divide type=f16"),
    PM_CASES({"divide type=f16" SHAPES, .layouts = 4},
             {"divide" EVERY_TYPE SHAPES " real={no,a,b,both}", .layouts = 4, .slow = true}),
};

const pm_trial_kind pm_rotg_trial = {
    FUNCTIONS,
    PM_CASES({"rotg type=cf32 batch=1/300", .layouts = 3}, {"rotg type=cf32 batch=30", .setup.exponent = 100},
             {"rotg type=cf32 batch=30", .setup.exponent = -100},
             {"rotg type={f32,f64,cf64} batch=1/300", .layouts = 3, .slow = true}),
    .samples = PM_LINES("rotg type=cf32 batch=3"),
    .selftest = PM_LINES("rotg type=cf32 batch=5"),
};
