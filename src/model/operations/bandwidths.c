#include "model/operations/bandwidths.h"

#include "model/matrix_form.h"

static pm_problem problem_of(const void *arguments)
{
    const pm_view *const a = &((const pm_bandwidths *)arguments)->a;
    return (pm_problem){
        PM_BANDWIDTHS, a->type, a->type, a->rows, a->cols, .batch = a->batch, .layout = pm_view_layout(a)};
}

/* Each element counts as one operation, a comparison. */
static pm_cost cost(const pm_problem *p)
{
    const double elements = (double)p->m * (double)p->n;
    return (pm_cost){elements, elements * (double)pm_type_size(p->type)};
}

static pm_class classify(const pm_problem *p) { return pm_max(p->m, p->n) <= 128 ? PM_CLASS_SMALL : PM_CLASS_LARGE; }

const pm_descriptor pm_bandwidths_descriptor = {
    .name = "bandwidths",
    .form = &pm_matrix_form,
    .types = PM_LAPACK_TYPES,
    .keys = {&pm_key_type, &pm_key_m_or_n, &pm_key_n, &pm_key_batch, &pm_key_layout},
    .operands = {{"a", offsetof(pm_bandwidths, a), PM_READ, PM_DIM_M, PM_DIM_N, .op = NULL}},
    .problem = problem_of,
    .cost = cost,
    .classify = classify,
    .parts = pm_nothing_to_tune,
};
