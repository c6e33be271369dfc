#include "api/tools.h"
#include "bench/trials/kinds.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static void set_real_part(void *elements, portmath_type type, int64_t index, double value)
{
    pm_element_set(elements, type, index, (pm_number){value, pm_element(elements, type, index).im});
}

portmath_status pm_run_planted(pm_experiment *e)
{
    pm_data *const data = &e->trial->data[e->operand];
    set_real_part(data->before, data->type, e->index, e->value);
    if (!data->writable)
        set_real_part(e->clean[e->operand], data->type, e->index, e->value);
    for (int i = 0; i < PM_OPERANDS; i++)
        PM_TRY(pm_data_upload(&e->trial->data[i]));
    PM_TRY(e->trial->kind->run(e->trial));
    for (int i = 0; i < PM_OPERANDS; i++)
        PM_TRY(pm_data_download(&e->trial->data[i]));
    return PORTMATH_OK;
}

bool pm_excuse(const pm_experiment *e, pm_operand_name operand, int64_t index)
{
    const pm_data *const data = &e->trial->data[operand];
    const int64_t size = pm_type_size(data->type);
    memcpy(e->clean[operand] + index * size, (const char *)data->after + index * size, (size_t)size);
    return !isfinite(pm_magnitude(pm_element(data->after, data->type, index)));
}

portmath_status pm_demand(pm_reached reached, int64_t least, const char *what)
{
    return reached.nonfinite >= least
               ? PORTMATH_OK
               : pm_fail(PORTMATH_DEVICE_ERROR, "only %" PRId64 " of the %" PRId64 " elements of %s are Inf or NaN",
                         reached.nonfinite, reached.all, what);
}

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

void pm_choose_element(pm_experiment *e, pm_operand_name operand, portmath_op op)
{
    e->operand = operand;
    e->matrix = pm_draw_index(e->random, e->trial->problem.batch);
    const pm_host_matrix m = pm_matrix_after(e->trial, operand, e->matrix, op);
    e->row = pm_draw_index(e->random, m.view.rows);
    e->col = pm_draw_index(e->random, m.view.cols);
    e->index = pm_host_index(&m, e->row, e->col);
}

bool pm_is_planted_in(const pm_experiment *e, int64_t matrix)
{
    return pm_matrix_after(e->trial, e->operand, matrix, PORTMATH_NO_TRANS).view.offset ==
           pm_matrix_after(e->trial, e->operand, e->matrix, PORTMATH_NO_TRANS).view.offset;
}

pm_view pm_part_of(pm_view view, int64_t row, int64_t col)
{
    view = row == PM_EVERY ? view : pm_view_rows(view, row, 1);
    return col == PM_EVERY ? view : pm_view_columns(view, col, 1);
}

pm_reached pm_excuse_part(const pm_experiment *e, pm_operand_name operand, int64_t matrix, int64_t row, int64_t col)
{
    pm_host_matrix m = pm_matrix_after(e->trial, operand, matrix, PORTMATH_NO_TRANS);
    m.view = pm_part_of(m.view, row, col);
    pm_reached reached = {.all = m.view.rows * m.view.cols};
    PM_FOR_ELEMENTS (&m, i, j)
        reached.nonfinite += pm_excuse(e, operand, pm_host_index(&m, i, j));
    return reached;
}

portmath_status pm_plant_in_right_hand_side(pm_experiment *e, bool by_rows)
{
    pm_choose_element(e, PM_B, PORTMATH_NO_TRANS);
    PM_TRY(pm_run_planted(e));
    return pm_demand(pm_excuse_part(e, PM_B, e->matrix, by_rows ? e->row : PM_EVERY, by_rows ? PM_EVERY : e->col), 1,
                     "its solution");
}

/* Dividing by Inf gives a finite result, so this plants NaN. */
portmath_status pm_plant_on_diagonal(pm_experiment *e, pm_operand_name operand)
{
    pm_choose_element(e, operand, PORTMATH_NO_TRANS);
    const pm_host_matrix m = pm_matrix_after(e->trial, operand, e->matrix, PORTMATH_NO_TRANS);
    e->index = pm_host_index(&m, e->row, e->row);
    e->value = NAN;
    PM_TRY(pm_run_planted(e));
    for (int64_t matrix = 0; matrix < e->trial->problem.batch; matrix++)
        if (pm_is_planted_in(e, matrix))
            PM_TRY(pm_demand(pm_excuse_part(e, PM_B, matrix, PM_EVERY, PM_EVERY), 1, "the result"));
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
