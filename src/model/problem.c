#include "model/problem.h"

#include "base/error.h"
#include "base/lines.h"
#include "base/text.h"
#include "model/keys.h"

#include <stdio.h>
#include <string.h>

static const pm_descriptor *descriptor_of(const pm_problem *problem) { return pm_operation_of(problem->operation); }

portmath_status pm_operation_parse(const char *word, pm_operation *operation)
{
    const char *names[PM_OPERATION_COUNT + 1] = {0};
    for (int i = 0; i < PM_OPERATION_COUNT; i++)
        names[i] = pm_descriptors[i]->name;
    int index = 0;
    PM_TRY(pm_line_word_parse("operation", names, word, &index));
    *operation = (pm_operation)index;
    return PORTMATH_OK;
}

/* Splits the line in place. values[i] gets the text given for the descriptor's key i. */
static portmath_status split_values(const pm_descriptor *d, char *cursor, char **values)
{
    const char *names[PM_MOST_KEYS + 1] = {0};
    PM_FOR_KEYS (d, i)
        names[i] = d->keys[i]->name;
    for (;;) {
        char *key = NULL, *value = NULL;
        int index = 0;
        PM_TRY(pm_next_pair(&cursor, &key, &value));
        if (!key)
            return PORTMATH_OK;
        PM_TRY(pm_line_word_parse("key", names, key, &index));
        if (values[index])
            return pm_invalid("the key '%s' is given twice", names[index]);
        values[index] = value;
    }
}

portmath_status pm_problem_parse(const char *line, pm_problem *problem)
{
    char copy[PM_LINE_LIMIT + 1], *cursor = copy, *values[PM_MOST_KEYS] = {0};
    if (snprintf(copy, sizeof copy, "%s", line) > PM_LINE_LIMIT)
        return pm_invalid("the problem is longer than %d bytes", PM_LINE_LIMIT);
    PM_TRY(pm_check_ascii(copy));
    const char *const name = pm_next_word(&cursor);
    if (!name)
        return pm_invalid("the problem is empty; an example is 'gemm type=f32 m=1024 n=1024 k=1024'");
    *problem = (pm_problem){0};
    PM_TRY(pm_operation_parse(name, &problem->operation));
    const pm_descriptor *const d = descriptor_of(problem);
    PM_TRY(split_values(d, cursor, values));
    PM_TRY(pm_key_read(&pm_key_type, values[0], problem));
    problem->result_type = problem->type;
    PM_TRY(d->form->read(d, values, problem));
    if (!(d->types & PM_ONLY(problem->type)))
        return pm_invalid("type is '%s'; %s takes %s", pm_type_name(problem->type), d->name,
                          pm_type_set_format(d->types).text);
    if (d->complete)
        d->complete(problem);
    return PORTMATH_OK;
}

pm_problem_text pm_problem_format(const pm_problem *problem)
{
    const pm_descriptor *const d = descriptor_of(problem);
    pm_problem_text line = {""};
    pm_append(line.text, sizeof line.text, "%s", d->name);
    d->form->write(d, problem, &line);
    return line;
}

/* Formatting a problem is slow, so first compare members whose differences always show in the text. */
static bool plainly_differ(const pm_problem *a, const pm_problem *b)
{
    const int shown = a->batch == 1 ? a->fft.rank : pm_fft_dim_count(&a->fft);
    return a->m != b->m || a->n != b->n || a->k != b->k || a->batch != b->batch || a->operation != b->operation ||
           a->type != b->type || a->lower != b->lower || a->upper != b->upper ||
           memcmp(a->fft.dims, b->fft.dims, (size_t)shown * sizeof *a->fft.dims) != 0;
}

bool pm_problem_equal(const pm_problem *a, const pm_problem *b)
{
    return !plainly_differ(a, b) && strcmp(pm_problem_format(a).text, pm_problem_format(b).text) == 0;
}

pm_sizes pm_problem_sizes(const pm_problem *problem)
{
    return descriptor_of(problem)->form->sizes(descriptor_of(problem), problem);
}

pm_outline pm_problem_outline(const pm_problem *problem)
{
    const pm_descriptor *const d = descriptor_of(problem);
    if (d->outline)
        return d->outline(problem);
    pm_outline outline = {0};
    memcpy(
        outline.sizes, (const pm_sizes[]) { pm_problem_sizes(problem) } -> values, sizeof outline.sizes);
    PM_FOR_KEYS (d, i)
        outline.options[i] = d->keys[i]->words ? pm_key_get(d->keys[i], problem) : 0;
    return outline;
}

int pm_problem_parts(const pm_problem *problem, pm_problem parts[PM_MOST_PARTS])
{
    parts[0] = *problem;
    return descriptor_of(problem)->parts ? descriptor_of(problem)->parts(problem, parts) : 1;
}

double pm_problem_flops(const pm_problem *problem)
{
    return descriptor_of(problem)->cost(problem).flops * (double)problem->batch;
}

double pm_problem_traffic(const pm_problem *problem)
{
    return descriptor_of(problem)->cost(problem).bytes * (double)problem->batch;
}

int pm_problem_operand_bytes(const pm_problem *problem, int64_t bytes[PM_MOST_OPERANDS])
{
    return descriptor_of(problem)->form->operand_bytes(descriptor_of(problem), problem, bytes);
}

int64_t pm_problem_largest_operand(const pm_problem *problem)
{
    int64_t bytes[PM_MOST_OPERANDS], largest = 0;
    for (int i = pm_problem_operand_bytes(problem, bytes) - 1; i >= 0; i--)
        largest = pm_max(largest, bytes[i]);
    return largest;
}

int pm_call_extents(const pm_call *call, pm_extent extents[PM_MOST_OPERANDS])
{
    return descriptor_of(&call->problem)->form->extents(descriptor_of(&call->problem), call, extents);
}
