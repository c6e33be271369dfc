#include "bench/trials/kinds.h"

#include <inttypes.h>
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
