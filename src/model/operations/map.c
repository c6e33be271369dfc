#include "model/operations/map.h"

#include "model/matrix_form.h"

static int form_of(const pm_map *map)
{
    if (map->operation == PM_ADD)
        return map->b.memory ? PM_TWO_TERMS : PM_ONE_TERM;
    if (map->operation != PM_MULTIPLY && map->operation != PM_DIVIDE)
        return 0;
    return (map->a.type != map->c.type ? PM_REAL_A : 0) | (map->b.type != map->c.type ? PM_REAL_B : 0);
}

/* A vector or a broadcast input can be read in either order, so it counts as not transposed. */
static portmath_op op_of(const pm_view *view, portmath_layout layout)
{
    return pm_min(view->rows, view->cols) > 1 && view->row_stride > 0 && view->col_stride > 0 ? pm_view_op(view, layout)
                                                                                              : PORTMATH_NO_TRANS;
}

static bool is_c(const pm_map *map, const pm_view *input)
{
    return input->memory == map->c.memory && input->offset == map->c.offset &&
           input->batch_offsets == map->c.batch_offsets;
}

pm_problem pm_problem_of_map(const pm_map *map)
{
    const portmath_layout layout = pm_view_layout(&map->c);
    const bool has_ops = map->operation == PM_ADD;
    return (pm_problem){.operation = map->operation,
                        .type = map->c.type,
                        .result_type = map->c.type,
                        .m = map->c.rows,
                        .n = map->c.cols,
                        .batch = map->c.batch,
                        .op_a = has_ops ? op_of(&map->a, layout) : PORTMATH_NO_TRANS,
                        .op_b = has_ops ? op_of(&map->b, layout) : PORTMATH_NO_TRANS,
                        .layout = layout,
                        .in_place = has_ops && is_c(map, map->b.memory ? &map->b : &map->a),
                        .form = form_of(map)};
}

static pm_problem problem_of(const void *arguments) { return pm_problem_of_map(arguments); }

static pm_cost cost(const pm_problem *p)
{
    const double elements = (double)p->m * (double)p->n, halves = (p->form & PM_REAL_A) + (p->form & PM_REAL_B) / 2.0;
    switch (p->operation) {
    case PM_FILL:
        return (pm_cost){elements, elements * (double)pm_type_size(p->type)};
    case PM_ADD:
        return pm_cost_of(p->type, (p->form == PM_ONE_TERM ? 1 : 3) * elements, (3 - p->form) * elements);
    case PM_MULTIPLY:
    case PM_DIVIDE:
        return pm_cost_of(p->type, elements, (3 - (pm_type_is_complex(p->type) ? halves / 2 : 0)) * elements);
    default:
        return pm_cost_of(p->type, (p->operation == PM_SWAP ? 1 : 6) * elements, 4 * elements);
    }
}

static portmath_status drop_absent_term(const pm_problem *options, void *arguments)
{
    (void)options;
    pm_map *const map = arguments;
    if (!map->b.memory)
        map->beta = (portmath_scalar){0, 0};
    return PORTMATH_OK;
}

/* A term that is absent, or is C, has no op. */
static void clear_unused_ops(pm_problem *p)
{
    p->op_a = p->form == PM_ONE_TERM && p->in_place ? PORTMATH_NO_TRANS : p->op_a;
    p->op_b = p->form == PM_ONE_TERM || p->in_place ? PORTMATH_NO_TRANS : p->op_b;
}

static void clear_form_unless_complex(pm_problem *p) { p->form = pm_type_is_complex(p->type) ? p->form : 0; }
static void one_element(pm_problem *p) { p->m = p->n = 1; }

static pm_type_set itself_or_real(portmath_type first) { return PM_ONLY(first) | PM_ONLY(pm_types[first].real); }
static pm_type_set real_type(portmath_type first) { return PM_ONLY(pm_types[first].real); }

static const pm_key terms = {"terms", PM_KEY_WORD, PM_MEMBER(form), .words = PM_WORDS("2", "1")};
static const pm_key inplace = {"inplace", PM_KEY_WORD, PM_MEMBER(in_place), .words = PM_WORDS("no", "yes")};
static const pm_key real = {"real", PM_KEY_WORD, PM_MEMBER(form), .words = PM_WORDS("no", "a", "b", "both")};

#define SHAPE_KEYS &pm_key_type, &pm_key_m, &pm_key_n_or_1, &pm_key_batch
#define OUTPUT(name, member) name, offsetof(pm_map, member), PM_WRITTEN, PM_DIM_M, PM_DIM_N, .fit = PM_EITHER_WAY
#define INPUT(member) #member, offsetof(pm_map, member), PM_READ, PM_DIM_M, PM_DIM_N, .fit = PM_REPEATED
#define NUMBER(name, member, role) name, offsetof(pm_map, member), role, PM_DIM_ONE, .cols = PM_DIM_ONE
#define ALPHA_AND_BETA                                                         \
    {                                                                          \
        {"alpha", offsetof(pm_map, alpha)}, { "beta", offsetof(pm_map, beta) } \
    }
#define COMMON .form = &pm_matrix_form, .problem = problem_of, .cost = cost, .classify = pm_stream_class

const pm_descriptor pm_fill_descriptor = {
    .name = "fill",
    COMMON,
    .types = PM_FLOAT_TYPES,
    .keys = {SHAPE_KEYS, &pm_key_layout},
    .operands = {{OUTPUT("a", c)}},
    .scalars = {{"value", offsetof(pm_map, alpha)}},
};

const pm_descriptor pm_add_descriptor = {
    .name = "add",
    COMMON,
    .types = PM_FLOAT_TYPES,
    .keys = {SHAPE_KEYS, &terms, &inplace, &pm_key_transa, &pm_key_transb, &pm_key_layout},
    .operands = {{OUTPUT("c", c)},
                 {INPUT(a), .op = &pm_key_transa},
                 {INPUT(b), .op = &pm_key_transb, .optional = true}},
    .scalars = ALPHA_AND_BETA,
    .prepare = drop_absent_term,
    .complete = clear_unused_ops,
};

#define PRODUCT                                                                                                       \
    COMMON, .types = PM_FLOAT_TYPES, .keys = {SHAPE_KEYS, &real, &pm_key_layout},                                     \
            .operands = {{OUTPUT("c", c)}, {INPUT(a), .types = itself_or_real}, {INPUT(b), .types = itself_or_real}}, \
            .scalars = ALPHA_AND_BETA, .complete = clear_form_unless_complex

const pm_descriptor pm_multiply_descriptor = {.name = "multiply", PRODUCT};
const pm_descriptor pm_divide_descriptor = {.name = "divide", PRODUCT};

const pm_descriptor pm_swap_descriptor = {
    .name = "swap",
    COMMON,
    .types = PM_FLOAT_TYPES,
    .keys = {SHAPE_KEYS, &pm_key_layout},
    .operands = {{OUTPUT("x", c)}, {OUTPUT("y", b)}},
};

const pm_descriptor pm_rot_descriptor = {
    .name = "rot",
    COMMON,
    .types = PM_FLOAT_TYPES,
    .keys = {SHAPE_KEYS, &pm_key_layout},
    .operands = {{OUTPUT("x", c)},
                 {OUTPUT("y", b)},
                 {NUMBER("cosine", cosine, PM_READ), .types = real_type},
                 {NUMBER("sine", sine, PM_READ)}},
};

const pm_descriptor pm_rotg_descriptor = {
    .name = "rotg",
    COMMON,
    .types = PM_LAPACK_TYPES,
    .keys = {&pm_key_type, &pm_key_batch},
    .operands = {{NUMBER("a", c, PM_WRITTEN)},
                 {NUMBER("b", b, PM_READ)},
                 {NUMBER("cosine", cosine, PM_WRITTEN), .types = real_type},
                 {NUMBER("sine", sine, PM_WRITTEN)}},
    .complete = one_element,
};
