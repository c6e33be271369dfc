#include "api/call.h"

#include "api/operand.h"
#include "api/route.h"
#include "model/matrix_form.h"

#include <inttypes.h>
#include <string.h>

/* Where a size came from, for messages. */
typedef struct {
    const char *operand, *field;
    int64_t value;
} given_size;

typedef struct {
    const portmath_context *context;
    const pm_descriptor *descriptor;
    const pm_problem *options;
    pm_named_view given[PM_MOST_OPERANDS]; /* as passed, before any op; empty if absent */
    given_size sizes[PM_DIM_K + 1];
} checker;

static portmath_status check_first_type(const checker *c)
{
    const pm_named_view *const first = c->given;
    const portmath_type type = first->view.type;
    if (c->descriptor->types & PM_ONLY(type))
        return PORTMATH_OK;
    if (pm_type_is_integer(type))
        return pm_invalid("%s.type is %s; it must be a floating-point type", first->name, pm_type_name(type));
    return pm_fail(PORTMATH_UNSUPPORTED, "%s.type is %s; portmath_%s takes %s", first->name, pm_type_name(type),
                   c->descriptor->name, pm_type_set_format(c->descriptor->types).text);
}

static portmath_status check_like_first(const checker *c, int index)
{
    const pm_operand *const operand = &c->descriptor->operands[index];
    const pm_view *const view = &c->given[index].view, *const first = &c->given->view;
    const pm_type_set allowed = operand->types ? operand->types(first->type) : PM_ONLY(first->type);
    if (!(allowed & PM_ONLY(view->type)))
        return pm_invalid("%s.type is %s; with %s in %s it must be %s", operand->name, pm_type_name(view->type),
                          pm_type_name(first->type), c->given->name, pm_type_set_format(allowed).text);
    if (view->batch != first->batch)
        return pm_invalid("%s.batch is %" PRId64 "; it must equal %s.batch, which is %" PRId64, operand->name,
                          view->batch, c->given->name, first->batch);
    return PORTMATH_OK;
}

static portmath_op op_of(const checker *c, const pm_operand *operand)
{
    return operand->op ? (portmath_op)pm_key_get(operand->op, c->options) : PORTMATH_NO_TRANS;
}

static portmath_status check_size(checker *c, const pm_named_view *given, pm_dim dim, bool rows)
{
    const given_size size = {given->name, rows ? "rows" : "cols", rows ? given->view.rows : given->view.cols};
    given_size *const known = &c->sizes[dim];
    if (!known->operand)
        *known = size;
    if (size.value == known->value)
        return PORTMATH_OK;
    if (known->operand == given->name)
        return pm_invalid("%s is %" PRId64 " x %" PRId64 "; it must be square", given->name, given->view.rows,
                          given->view.cols);
    return pm_invalid("%s.%s is %" PRId64 "; it must equal %s.%s, which is %" PRId64, size.operand, size.field,
                      size.value, known->operand, known->field, known->value);
}

static portmath_status check_length(checker *c, const pm_named_view *vector, pm_dim dim)
{
    given_size *const known = &c->sizes[dim];
    if (!known->operand)
        *known = (given_size){vector->name, "length", vector->view.rows};
    if (vector->view.rows == known->value)
        return PORTMATH_OK;
    return pm_invalid("%s has %" PRId64 " elements; that must equal %s.%s, which is %" PRId64, vector->name,
                      vector->view.rows, known->operand, known->field, known->value);
}

static bool is_vector(const pm_view *view) { return view->rows == 1 || view->cols == 1; }

/* Transposes or broadcasts the view as its operand allows, to match the shape of the first operand. */
static portmath_status fit(checker *c, int index)
{
    const pm_fit rule = c->descriptor->operands[index].fit;
    pm_view *const view = &c->given[index].view;
    if (rule == PM_VECTOR && !is_vector(view))
        return pm_invalid("%s is %" PRId64 " x %" PRId64 "; it must be one column or one row", c->given[index].name,
                          view->rows, view->cols);
    if (rule == PM_VECTOR && view->cols != 1)
        *view = pm_view_transposed(*view);
    if ((rule != PM_EITHER_WAY && rule != PM_REPEATED) || index == 0)
        return PORTMATH_OK;
    const pm_view wanted = pm_view_apply(c->given->view, op_of(c, &c->descriptor->operands[index]));
    if (is_vector(&wanted) && view->rows == wanted.cols && view->cols == wanted.rows)
        *view = pm_view_transposed(*view);
    if (rule == PM_REPEATED && view->rows == 1 && wanted.rows != 1) {
        view->rows = wanted.rows;
        view->row_stride = 0;
    }
    if (rule == PM_REPEATED && view->cols == 1 && wanted.cols != 1) {
        view->cols = wanted.cols;
        view->col_stride = 0;
    }
    return PORTMATH_OK;
}

static portmath_status check_shape(checker *c, int index)
{
    const pm_operand *const operand = &c->descriptor->operands[index];
    const pm_named_view *const given = &c->given[index];
    PM_TRY(fit(c, index));
    if (operand->fit == PM_VECTOR || operand->fit == PM_OWN_RULE)
        return operand->fit == PM_VECTOR ? check_length(c, given, operand->rows) : PORTMATH_OK;
    const bool plain = op_of(c, operand) == PORTMATH_NO_TRANS;
    const pm_dim rows = pm_dim_on_side(plain ? operand->rows : operand->cols, c->options->side),
                 cols = pm_dim_on_side(plain ? operand->cols : operand->rows, c->options->side);
    if (rows <= PM_DIM_K && cols <= PM_DIM_K) {
        PM_TRY(check_size(c, given, rows, true));
        return check_size(c, given, cols, false);
    }
    /* Vector and scalar operands come after the matrices, so m, n and k are known by now. */
    const pm_problem known = {
        .m = c->sizes[PM_DIM_M].value, .n = c->sizes[PM_DIM_N].value, .k = c->sizes[PM_DIM_K].value};
    if (given->view.rows != pm_dim_size(rows, &known) || given->view.cols != pm_dim_size(cols, &known))
        return pm_invalid("%s is %" PRId64 " x %" PRId64 "; it must be %" PRId64 " x %" PRId64, given->name,
                          given->view.rows, given->view.cols, pm_dim_size(rows, &known), pm_dim_size(cols, &known));
    return PORTMATH_OK;
}

static portmath_status check_operand(checker *c, int index, const portmath_matrix *matrix)
{
    const pm_operand *const operand = &c->descriptor->operands[index];
    pm_named_view *const given = &c->given[index];
    *given = (pm_named_view){.name = operand->name};
    if (!matrix && operand->optional)
        return PORTMATH_OK;
    PM_TRY(pm_matrix_check(c->context, operand->name, matrix, &given->view));
    PM_TRY(index == 0 ? check_first_type(c) : check_like_first(c, index));
    PM_TRY(pm_device_check_precision(pm_context_device(c->context), given->view.type));
    return check_shape(c, index);
}

static portmath_status check_scalars(const checker *c, const void *arguments)
{
    const portmath_type type = c->given->view.type;
    for (int i = 0; i < PM_MOST_SCALARS && c->descriptor->scalars[i].name; i++) {
        const pm_scalar *const scalar = &c->descriptor->scalars[i];
        const double im = ((const portmath_scalar *)((const char *)arguments + scalar->offset))->im;
        if (im != 0 && !pm_type_is_complex(type))
            return pm_invalid("%s.im is %g; it must be 0 with the real type %s", scalar->name, im, pm_type_name(type));
    }
    return PORTMATH_OK;
}

/* Whether the input, after its op, is exactly the output's elements. Unused strides are ignored. */
static bool is_the_output(const checker *c, int input, int output)
{
    const pm_operand *const operand = &c->descriptor->operands[input];
    const pm_view a = pm_view_apply(c->given[input].view, op_of(c, operand)), *const b = &c->given[output].view;
    const size_t table_bytes = (size_t)b->batch * sizeof *b->batch_offsets;
    return operand->fit == PM_REPEATED && a.memory == b->memory && a.type == b->type && a.offset == b->offset &&
           (b->rows <= 1 || a.row_stride == b->row_stride) && (b->cols <= 1 || a.col_stride == b->col_stride) &&
           a.batch_stride == b->batch_stride &&
           (a.batch_offsets == b->batch_offsets ||
            (a.batch_offsets && b->batch_offsets && memcmp(a.batch_offsets, b->batch_offsets, table_bytes) == 0));
}

static portmath_status check_output(const checker *c, int index)
{
    PM_FOR_OPERANDS (c->descriptor, other)
        if ((other > index || c->descriptor->operands[other].role == PM_READ) && !is_the_output(c, other, index))
            PM_TRY(pm_output_check_apart(&c->given[index], &c->given[other]));
    return pm_output_check_itself(&c->given[index]);
}

/* A call has work if an output is not empty. If it has no output operand, its first operand decides. */
static bool has_work(const checker *c)
{
    bool writes = false, writes_elements = false;
    PM_FOR_OPERANDS (c->descriptor, i) {
        const bool written = c->descriptor->operands[i].role == PM_WRITTEN;
        writes |= written;
        writes_elements |= written && !pm_view_is_empty(&c->given[i].view);
    }
    return writes ? writes_elements : !pm_view_is_empty(&c->given->view);
}

portmath_status pm_check_matrices(const portmath_context *context, const pm_problem *options,
                                  const portmath_matrix *const *matrices, void *arguments, bool *any_work)
{
    const pm_descriptor *const d = pm_operation_of(options->operation);
    checker c = {.context = context, .descriptor = d, .options = options};
    PM_TRY(pm_context_check(context));
    PM_FOR_KEYS (d, i)
        if (d->keys[i]->argument)
            PM_TRY(pm_key_check_argument(d->keys[i], options));
    PM_FOR_OPERANDS (d, i) {
        PM_TRY(check_operand(&c, i, matrices[i]));
        *pm_operand_view(&d->operands[i], arguments) = pm_view_apply(c.given[i].view, op_of(&c, &d->operands[i]));
    }
    PM_TRY(check_scalars(&c, arguments));
    PM_FOR_OPERANDS (d, i)
        if (d->operands[i].role == PM_WRITTEN)
            PM_TRY(check_output(&c, i));
    if (d->prepare)
        PM_TRY(d->prepare(options, arguments));
    *any_work = has_work(&c);
    return PORTMATH_OK;
}

portmath_status pm_call_on_matrices(portmath_context *context, const pm_problem *options,
                                    const portmath_matrix *const *matrices, void *arguments)
{
    PM_GUARD;
    bool any_work = false;
    PM_TRY(pm_check_matrices(context, options, matrices, arguments, &any_work));
    if (!any_work)
        return PORTMATH_OK;
    return pm_route_call(
        context, &(pm_call){pm_operation_of(options->operation)->problem(arguments), arguments, context->allows_tf32});
}
