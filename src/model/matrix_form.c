#include "model/matrix_form.h"

#include "base/error.h"

pm_type_set pm_integer_types(portmath_type first)
{
    (void)first;
    return PM_INTEGER_TYPES;
}

pm_class pm_stream_class(const pm_problem *p)
{
    const int64_t elements = p->m * p->n;
    return elements <= 1024 ? PM_CLASS_TINY : elements <= 1 << 18 ? PM_CLASS_MEDIUM : PM_CLASS_LARGE;
}

static portmath_status read_line(const pm_descriptor *d, char *const *values, pm_problem *problem)
{
    PM_FOR_KEYS (d, i)
        PM_TRY(pm_key_read(d->keys[i], values[i], problem));
    PM_FOR_KEYS (d, i)
        if (!values[i] && d->keys[i]->fallback)
            pm_key_set(d->keys[i], problem, d->keys[i]->fallback(problem));
    PM_FOR_OPERANDS (d, i) {
        const pm_key *const key = d->operands[i].type_key;
        const pm_type_set allowed = key ? d->operands[i].types(problem->type) : 0;
        if (key && !(allowed & PM_ONLY(pm_key_get(key, problem))))
            return pm_invalid("%s is '%s'; with type=%s it must be %s", key->name,
                              pm_types[pm_key_get(key, problem)].name, pm_type_name(problem->type),
                              pm_type_set_format(allowed).text);
    }
    return PORTMATH_OK;
}

static void write_line(const pm_descriptor *d, const pm_problem *problem, pm_problem_text *line)
{
    PM_FOR_KEYS (d, i)
        pm_key_write(d->keys[i], problem, line);
}

static pm_sizes sizes(const pm_descriptor *d, const pm_problem *problem)
{
    pm_sizes s = {0};
    PM_FOR_KEYS (d, i)
        if (d->keys[i]->kind == PM_KEY_SIZE) {
            s.names[s.count] = d->keys[i]->name;
            s.values[s.count++] = pm_key_get(d->keys[i], problem);
        }
    return s;
}

/* An operand with no type key takes the first operand's type if that is allowed, and otherwise the narrowest. */
static portmath_type type_of(const pm_operand *operand, const pm_problem *problem)
{
    if (operand->type_key)
        return (portmath_type)pm_key_get(operand->type_key, problem);
    const pm_type_set allowed = operand->types ? operand->types(problem->type) : PM_ONLY(problem->type);
    return allowed & PM_ONLY(problem->type) ? problem->type : (portmath_type)__builtin_ctz(allowed);
}

static int operand_bytes(const pm_descriptor *d, const pm_problem *problem, int64_t *bytes)
{
    int count = 0;
    PM_FOR_OPERANDS (d, i) {
        const pm_operand *const operand = &d->operands[i];
        const pm_shape shape =
            operand->shape ? operand->shape(problem)
                           : (pm_shape){pm_dim_size(operand->rows, problem), pm_dim_size(operand->cols, problem)};
        const int64_t elements = pm_size_mul(shape.rows, shape.cols);
        bytes[count++] = pm_size_mul(pm_size_mul(elements, problem->batch), pm_type_size(type_of(operand, problem)));
    }
    return count;
}

static int extents(const pm_descriptor *d, const pm_call *call, pm_extent *found)
{
    int count = 0;
    PM_FOR_OPERANDS (d, i) {
        pm_view *const view = pm_operand_view(&d->operands[i], call->arguments);
        if (pm_view_is_empty(view))
            view->memory = NULL;
        else
            found[count++] = (pm_extent){.memory = &view->memory,
                                         .offset = &view->offset,
                                         .footprint = pm_view_footprint(view),
                                         .batch_offsets = view->batch_offsets,
                                         .copies = view->batch_offsets ? view->batch : 1,
                                         .written = d->operands[i].role == PM_WRITTEN};
    }
    return count;
}

/* Sizes that shrink are made odd, so that no tile divides them. Keys at their default follow the new sizes. */
static void scale(const pm_descriptor *d, pm_problem *problem, int64_t sizes_percent, int64_t batch_percent)
{
    const pm_problem before = *problem;
    PM_FOR_KEYS (d, i) {
        const pm_key *const key = d->keys[i];
        const int64_t size = pm_key_get(key, &before), scaled = pm_percent_of(size, sizes_percent);
        if (key->kind == PM_KEY_SIZE || key->kind == PM_KEY_NUMBER)
            pm_key_set(key, problem, sizes_percent < 100 ? pm_min(size, scaled | 1) : scaled);
    }
    PM_FOR_KEYS (d, i)
        if (d->keys[i]->fallback && pm_key_is_default(d->keys[i], &before))
            pm_key_set(d->keys[i], problem, d->keys[i]->fallback(problem));
    problem->batch = pm_percent_of(before.batch, batch_percent);
}

/* Toggles op_a, or the layout if the operation has no op_a. */
static bool transpose(const pm_descriptor *d, pm_problem *problem)
{
    const pm_key *key = &pm_key_layout;
    PM_FOR_KEYS (d, i)
        key = d->keys[i]->offset == offsetof(pm_problem, op_a) ? d->keys[i] : key;
    pm_key_set(key, problem, !pm_key_get(key, problem));
    return true;
}

const pm_form pm_matrix_form = {read_line, write_line, sizes, operand_bytes, extents, scale, transpose};
