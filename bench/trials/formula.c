#include "bench/trials/formula.h"

static void matrices_before(const pm_trial *trial, int64_t matrix, pm_host_matrix *before)
{
    for (pm_operand_name i = 0; i < PM_OPERANDS; i++)
        before[i] = trial->data[i].buffer ? pm_matrix_before(trial, i, matrix, PORTMATH_NO_TRANS) : (pm_host_matrix){0};
}

typedef struct {
    const pm_trial *trial;
    const pm_formula *formula;
} checking;

/* Returns the error divided by its bound. The bound includes a last rounding to the output's own type. */
static long double error_of(const checking *c, const pm_wanted *wanted)
{
    const pm_data *const data = &c->trial->data[wanted->operand];
    const long double error =
        pm_magnitude(pm_minus(pm_element(data->after, data->type, wanted->index), wanted->terms.value));
    if (error == 0 || pm_type_is_integer(data->type))
        return 2 * error;
    const long double sums = c->formula->roundings * pm_roundoff(pm_type_computed(data->type)) * wanted->terms.size;
    return error / (sums + pm_roundoff(data->type) *
                               (pm_magnitude(wanted->terms.value) + sums + 2 * pm_types[data->type].smallest));
}

static portmath_status check_outputs(const void *job, pm_share *share)
{
    const checking *const c = job;
    const int64_t outputs = c->formula->outputs;
    pm_host_matrix before[PM_OPERANDS];
    for (int64_t matrix = share->first / outputs; matrix * outputs < share->end; matrix++) {
        matrices_before(c->trial, matrix, before);
        for (int64_t i = pm_max(0, share->first - matrix * outputs); i < pm_min(outputs, share->end - matrix * outputs);
             i++) {
            const pm_wanted wanted = c->formula->wanted(c->trial, before, i);
            if (wanted.index >= 0)
                share->totals.worst = pm_worse(share->totals.worst, error_of(c, &wanted));
        }
    }
    return PORTMATH_OK;
}

portmath_status pm_formula_verify(const pm_trial *trial, const pm_formula *formula, double *error)
{
    pm_totals totals = {0};
    PM_TRY(pm_parallel(&(checking){trial, formula}, check_outputs, trial->problem.batch * formula->outputs,
                       formula->terms, &totals));
    *error = (double)totals.worst * pm_roundoff(trial->problem.type);
    return pm_trial_judge("the error over its bound", totals.worst, 1);
}

portmath_status pm_formula_plant(pm_experiment *e, const pm_formula *formula, pm_operand_name first,
                                 pm_operand_name last)
{
    pm_operand_name operand = first;
    do
        operand = (pm_operand_name)pm_random_between(e->random, first, last);
    while (!e->trial->data[operand].buffer);
    pm_choose_element(e, operand, PORTMATH_NO_TRANS);
    PM_TRY(pm_run_planted(e));
    pm_reached reached = {0};
    pm_host_matrix before[PM_OPERANDS];
    for (int64_t matrix = 0; matrix < e->trial->problem.batch; matrix++) {
        matrices_before(e->trial, matrix, before);
        for (int64_t i = 0; pm_is_planted_in(e, matrix) && i < formula->outputs; i++) {
            const pm_wanted wanted = formula->wanted(e->trial, before, i);
            if (wanted.index < 0 || isfinite(pm_magnitude(wanted.terms.value)))
                continue;
            reached.all++;
            reached.nonfinite += pm_excuse(e, wanted.operand, wanted.index);
        }
    }
    return pm_demand(reached, reached.all, "the outputs that depend on it");
}

portmath_status pm_trial_add_operand(pm_trial *trial, pm_operand_name which, const char *name, pm_use use,
                                     pm_matrix_request request)
{
    request.output = use != PM_INPUT;
    request.may_repeat = use == PM_INPUT;
    PM_TRY(pm_trial_add_matrix(trial, which, name, request));
    if (use != PM_OUTPUT)
        pm_data_fill(&trial->data[which], &trial->random, ldexpl(1, trial->setup.exponent));
    return PORTMATH_OK;
}

portmath_status pm_trial_add_vector(pm_trial *trial, pm_operand_name which, const char *name, pm_use use,
                                    int64_t length)
{
    const uint64_t way = trial->setup.awkward ? pm_random(&trial->random) : 0;
    return pm_trial_add_operand(trial, which, name, use,
                                (pm_matrix_request){trial->problem.type,
                                                    way & 1 ? PORTMATH_ROW_MAJOR : PORTMATH_COL_MAJOR,
                                                    way & 2 ? 1 : length, .cols = way & 2 ? length : 1});
}
