#include "model/variant.h"

#include "base/environment.h"
#include "base/error.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *const pm_family_names[] = {"cpu", "gpu", "basic", NULL};

/* Leaves *index alone if the variable is not set. */
static portmath_status word_from_environment(const char *variable, const char *const *words, int *index)
{
    char what[64];
    snprintf(what, sizeof what, "%s value", variable);
    const char *const word = pm_variable(variable);
    return word ? pm_word_parse(what, words, word, index) : PORTMATH_OK;
}

portmath_status pm_intrinsics_from_environment(pm_intrinsics_setting *setting)
{
    int index = PM_INTRINSICS_AUTO;
    PM_TRY(word_from_environment("PORTMATH_INTRINSICS", (const char *const[]){"auto", "emulate", "off", NULL}, &index));
    *setting = (pm_intrinsics_setting)index;
    return PORTMATH_OK;
}

portmath_status pm_family_from_environment(pm_family *family)
{
    int index = PM_FAMILY_ANY;
    PM_TRY(word_from_environment("PORTMATH_KERNELS", pm_family_names, &index));
    *family = (pm_family)index;
    return pm_intrinsics_from_environment(&(pm_intrinsics_setting){PM_INTRINSICS_AUTO});
}

int pm_variant_count(const pm_variant *const *variants)
{
    int count = 0;
    while (variants[count])
        count++;
    return count;
}

int pm_variant_parameter_count(const pm_variant *variant)
{
    int count = 0;
    while (count < PM_MAX_PARAMETERS && variant->parameters[count].name)
        count++;
    return count;
}

int pm_parameter_index(const pm_parameter *parameter, int64_t value)
{
    for (int i = 0; i < parameter->count; i++)
        if (parameter->values[i] == value)
            return i;
    return -1;
}

static int64_t round_down(const pm_parameter *parameter, int64_t wanted)
{
    int i = parameter->count - 1;
    while (i > 0 && parameter->values[i] > wanted)
        i--;
    return parameter->values[i];
}

pm_choice pm_choice_default(const pm_variant *variant, const pm_device *device, const pm_problem *problem)
{
    pm_choice choice = {.variant = variant};
    if (variant->defaults)
        variant->defaults(device, problem, choice.values);
    for (int i = pm_variant_parameter_count(variant) - 1; i >= 0; i--)
        choice.values[i] = round_down(&variant->parameters[i], choice.values[i]);
    return choice;
}

pm_choice pm_choice_completed(const pm_choice *partial, const pm_device *device, const pm_problem *problem)
{
    pm_choice choice = pm_choice_default(partial->variant, device, problem);
    for (int i = 0; i < PM_MAX_PARAMETERS; i++)
        if (partial->values[i] != PM_UNSET)
            choice.values[i] = partial->values[i];
    return choice;
}

const char *pm_choice_fault(const pm_choice *choice, const pm_device *device, const pm_problem *problem)
{
    const pm_variant *const variant = choice->variant;
    for (int i = pm_variant_parameter_count(variant) - 1; i >= 0; i--)
        if (pm_parameter_index(&variant->parameters[i], choice->values[i]) < 0)
            return "a value is not in the parameter's table";
    if (variant->family == PM_FAMILY_CPU && device->loop_limit > 0) /* each work-item does a whole core's work */
        return pm_loop_fault(device, INT64_MAX);
    return variant->check ? variant->check(device, problem, choice->values) : NULL;
}

bool pm_choice_equal(const pm_choice *a, const pm_choice *b)
{
    return a->variant == b->variant &&
           memcmp(a->values, b->values, (size_t)pm_variant_parameter_count(a->variant) * sizeof a->values[0]) == 0;
}

pm_choice_text pm_choice_format(const pm_choice *choice)
{
    pm_choice_text line = {""};
    pm_append(line.text, sizeof line.text, "%s", choice->variant->name);
    for (int i = 0; i < pm_variant_parameter_count(choice->variant); i++)
        if (choice->values[i] != PM_UNSET)
            pm_append(line.text, sizeof line.text, " %s=%" PRId64, choice->variant->parameters[i].name,
                      choice->values[i]);
    return line;
}

static portmath_status parse_value(const char *key, const char *value, pm_choice *choice)
{
    const char *names[PM_MAX_PARAMETERS + 1] = {0};
    for (int i = 0; i < PM_MAX_PARAMETERS; i++)
        names[i] = choice->variant->parameters[i].name;
    int index = 0;
    PM_TRY(pm_word_parse("parameter", names, key, &index));
    const pm_parameter *const parameter = &choice->variant->parameters[index];
    if (choice->values[index] != PM_UNSET)
        return pm_invalid("%s is given twice", parameter->name);
    if (pm_integer_parse(key, value, 0, PM_MAX_EXTENT, &choice->values[index]) == PORTMATH_OK &&
        pm_parameter_index(parameter, choice->values[index]) >= 0)
        return PORTMATH_OK;
    char allowed[160] = "";
    for (int i = 0; i < parameter->count; i++)
        pm_append(allowed, sizeof allowed, "%s%d", i ? ", " : "", parameter->values[i]);
    return pm_invalid("%s is '%.60s'; it must be one of %s", parameter->name, value, allowed);
}

static portmath_status parse_variant(const char *name, const pm_variant *const *variants, const pm_variant **variant)
{
    const char **const names = calloc((size_t)pm_variant_count(variants) + 1, sizeof *names);
    for (int i = 0; names && variants[i]; i++)
        names[i] = variants[i]->name;
    int index = 0;
    const portmath_status status = names ? pm_word_parse("variant", names, name ? name : "", &index) : pm_no_memory();
    free(names);
    if (status == PORTMATH_OK)
        *variant = variants[index];
    return status;
}

portmath_status pm_choice_parse(char *text, const pm_variant *const *variants, pm_choice *choice)
{
    PM_TRY(parse_variant(pm_next_word(&text), variants, &choice->variant));
    for (int i = 0; i < PM_MAX_PARAMETERS; i++)
        choice->values[i] = PM_UNSET;
    for (;;) {
        char *key = NULL, *value = NULL;
        PM_TRY(pm_next_pair(&text, &key, &value));
        if (!key)
            return PORTMATH_OK;
        PM_TRY(parse_value(key, value, choice));
    }
}
