#include "bench/trials/nonfinite.h"

#include "api/tools.h"
#include "bench/trials/kinds.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static portmath_status compare_the_rest(const pm_experiment *e)
{
    for (int operand = 0; operand < PM_OPERANDS; operand++) {
        const pm_data *const data = &e->trial->data[operand];
        for (size_t byte = 0; data->buffer && byte < pm_data_bytes(data); byte++)
            if (e->clean[operand][byte] != ((const char *)data->after)[byte]) {
                const int64_t index = (int64_t)byte / pm_type_size(data->type);
                return pm_fail(PORTMATH_DEVICE_ERROR,
                               "element %" PRId64 " of the buffer of %s, which does not depend on it, went from %Lg "
                               "to %Lg",
                               index, data->name, pm_element(e->clean[operand], data->type, index).re,
                               pm_element(data->after, data->type, index).re);
            }
    }
    return PORTMATH_OK;
}

static portmath_status run_experiment(pm_experiment *e)
{
    for (int i = 0; i < PM_OPERANDS; i++) {
        const pm_data *const data = &e->trial->data[i];
        if (!data->buffer)
            continue;
        e->clean[i] = malloc(pm_data_bytes(data));
        if (!e->clean[i])
            return pm_no_memory();
        memcpy(e->clean[i], data->after, pm_data_bytes(data));
    }
    portmath_status status = e->trial->kind->plant(e);
    if (status == PORTMATH_OK)
        status = compare_the_rest(e);
    if (status != PORTMATH_OK)
        pm_error_set("with %g as element %" PRId64 " of the buffer of %s: %s", e->value, e->index,
                     e->trial->data[e->operand].name, pm_error_message());
    return status;
}

static portmath_status plant_and_compare(pm_trial *trial, uint64_t *random)
{
    static const double values[] = {NAN, INFINITY, -INFINITY};
    pm_experiment e = {.trial = trial, .random = random, .value = values[pm_random(random) % 3]};
    const portmath_status status = run_experiment(&e);
    for (int i = 0; i < PM_OPERANDS; i++)
        free(e.clean[i]);
    return status;
}

static portmath_status repeat_on_our_kernels(const pm_trial *spent, uint64_t random)
{
    pm_trial trial = {0};
    pm_force_generic(spent->context, true);
    portmath_status status = pm_trial_create(spent->context, &spent->problem, &spent->setup, &trial);
    if (status == PORTMATH_OK)
        status = pm_trial_run(&trial);
    if (status == PORTMATH_OK)
        status = pm_trial_check(&trial, &(double){0});
    if (status == PORTMATH_OK)
        status = plant_and_compare(&trial, &random);
    pm_trial_destroy(&trial);
    pm_force_generic(spent->context, false);
    return status;
}

portmath_status pm_trial_check_nonfinite(pm_trial *trial, uint64_t *random)
{
    const uint64_t start = *random;
    const bool was_vendors = !pm_last_call(trial->context)->choice.variant;
    const portmath_status status = plant_and_compare(trial, random);
    const bool fell_back = was_vendors && pm_last_call(trial->context)->choice.variant;
    return fell_back ? repeat_on_our_kernels(trial, start) : status;
}
