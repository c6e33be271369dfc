#include "model/operations/reduction.h"

#include "base/error.h"
#include "model/matrix_form.h"

#include <inttypes.h>

static pm_problem problem_of(const void *arguments)
{
    const pm_reduction *const r = arguments;
    return (pm_problem){.operation = r->operation,
                        .type = r->x.type,
                        .result_type = r->x.type,
                        .m = r->x.rows,
                        .n = r->x.cols,
                        .batch = r->x.batch,
                        .layout = r->operation == PM_INDEX ? PORTMATH_COL_MAJOR : pm_view_layout(&r->x),
                        .form = r->operation == PM_DOT ? r->x.conjugate : r->form};
}

static pm_cost cost(const pm_problem *p)
{
    const double elements = (double)p->m * (double)p->n;
    if (p->operation == PM_DOT)
        return pm_cost_of(p->type, 2 * elements, 2 * elements);
    return (pm_cost){elements * pm_type_parts(p->type), elements * (double)pm_type_size(p->type)};
}

static portmath_status prepare_dot(const pm_problem *options, void *arguments)
{
    if (options->op_a != PORTMATH_TRANS && options->op_a != PORTMATH_CONJ_TRANS)
        return pm_invalid("op is %d; it must be PORTMATH_TRANS or PORTMATH_CONJ_TRANS", (int)options->op_a);
    ((pm_reduction *)arguments)->x.conjugate = options->op_a == PORTMATH_CONJ_TRANS;
    return PORTMATH_OK;
}

static portmath_status prepare_index(const pm_problem *options, void *arguments)
{
    const pm_reduction *const r = arguments;
    if (r->first != 0 && r->first != 1)
        return pm_invalid("first is %" PRId64 "; it must be 0 or 1", r->first);
    if (pm_type_is_complex(r->x.type) && (options->form == PORTMATH_LARGEST || options->form == PORTMATH_SMALLEST))
        return pm_invalid("x.type is %s; complex numbers can only be compared by magnitude", pm_type_name(r->x.type));
    return PORTMATH_OK;
}

/* Complex numbers have no order and this hook cannot fail, so of=max and of=min become maxabs and minabs for them. */
static void complete_index(pm_problem *p)
{
    p->n = 1;
    if (pm_type_is_complex(p->type))
        p->form %= PORTMATH_LARGEST;
}

static pm_type_set sum_types(portmath_type first) { return PM_ONLY(first) | PM_ONLY(pm_type_computed(first)); }
static pm_type_set norm_types(portmath_type first) { return sum_types(pm_types[first].real); }

static const pm_key conjugate = {"conjugate", PM_KEY_WORD, PM_MEMBER(form), .words = PM_WORDS("no", "yes")};
static const pm_key norm = PM_ENUM_KEY("kind", form, PM_WORDS("two", "one", "max"), "kind", portmath_norm_kind);
static const pm_key extreme =
    PM_ENUM_KEY("of", form, PM_WORDS("maxabs", "minabs", "max", "min"), "extreme", portmath_extreme);

#define INPUT(member) #member, offsetof(pm_reduction, member), PM_READ, PM_DIM_M, PM_DIM_N, .fit = PM_EITHER_WAY
#define RESULT(name, of) name, offsetof(pm_reduction, result), PM_WRITTEN, PM_DIM_ONE, PM_DIM_ONE, .types = of
#define COMMON \
    .form = &pm_matrix_form, .types = PM_FLOAT_TYPES, .problem = problem_of, .cost = cost, .classify = pm_stream_class

const pm_descriptor pm_dot_descriptor = {
    .name = "dot",
    COMMON,
    .keys = {&pm_key_type, &pm_key_m, &pm_key_n_or_1, &pm_key_batch, &conjugate, &pm_key_layout},
    .operands = {{INPUT(x)}, {INPUT(y)}, {RESULT("result", sum_types)}},
    .prepare = prepare_dot,
};

const pm_descriptor pm_sum_descriptor = {
    .name = "sum",
    COMMON,
    .keys = {&pm_key_type, &pm_key_m, &pm_key_n_or_1, &pm_key_batch, &pm_key_layout},
    .operands = {{INPUT(x)}, {RESULT("result", sum_types)}},
};

const pm_descriptor pm_norm_descriptor = {
    .name = "norm",
    COMMON,
    .keys = {&pm_key_type, &pm_key_m, &pm_key_n_or_1, &pm_key_batch, &norm, &pm_key_layout},
    .operands = {{INPUT(x)}, {RESULT("result", norm_types)}},
};

const pm_descriptor pm_index_descriptor = {
    .name = "index",
    COMMON,
    .keys = {&pm_key_type, &pm_key_m, &pm_key_batch, &extreme},
    .operands = {{"x", offsetof(pm_reduction, x), PM_READ, PM_DIM_M, PM_DIM_ONE, .fit = PM_VECTOR},
                 {RESULT("index", pm_integer_types)}},
    .prepare = prepare_index,
    .complete = complete_index,
};
