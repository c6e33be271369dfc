/* A is n x n, and there are k right-hand sides. */
#include "model/operations/mixed.h"

#include "model/matrix_form.h"

static pm_problem problem_of(const void *arguments)
{
    const pm_mixed *const call = arguments;
    return (pm_problem){.operation = PM_GESV_MIXED,
                        .type = call->a.type,
                        .result_type = call->a.type,
                        .m = call->a.rows,
                        .n = call->a.rows,
                        .k = call->b.cols,
                        .batch = call->a.batch,
                        .layout = pm_view_layout(&call->a)};
}

static void complete(pm_problem *p) { p->m = p->n; }

/* The flop count is that of the gesv that this call replaces. */
static pm_cost cost(const pm_problem *p)
{
    const double n = (double)p->n, k = (double)p->k;
    return pm_cost_of(p->type, 2 * n * n * (n / 3 + k), n * (n + 2 * k));
}

static pm_class classify(const pm_problem *p) { return pm_solve_class(p->n, p->k); }

static int parts(const pm_problem *p, pm_problem *list)
{
    list[0] = list[1] = list[2] = *p;
    for (int i = 0; i < 2; i++) {
        list[i].operation = i ? PM_GETRS : PM_GETRF;
        list[i].type = list[i].result_type = pm_single_of(p->type);
        list[i].k = i ? p->k : 0;
        list[i].layout = PORTMATH_COL_MAJOR;
        list[i].lower = list[i].upper = p->n - 1;
    }
    list[2].operation = PM_GEMM;
    list[2].n = p->k;
    list[2].k = p->n;
    return 3;
}

#define AT(member) #member, offsetof(pm_mixed, member)

const pm_descriptor pm_gesv_mixed_descriptor = {
    .name = "gesv_mixed",
    .form = &pm_matrix_form,
    .types = PM_ONLY(PORTMATH_F64) | PM_ONLY(PORTMATH_CF64),
    .keys = {&pm_key_type, &pm_key_n, &pm_key_nrhs, &pm_key_batch, &pm_key_layout},
    .operands = {{AT(a), PM_READ, PM_DIM_N, PM_DIM_N, .op = NULL},
                 {AT(pivots), PM_WRITTEN, PM_DIM_N, PM_DIM_ONE, .optional = true, .types = pm_integer_types},
                 {AT(b), PM_READ, PM_DIM_N, PM_DIM_K, .op = NULL},
                 {AT(x), PM_WRITTEN, PM_DIM_N, PM_DIM_K, .op = NULL},
                 {AT(iterations), PM_WRITTEN, PM_DIM_ONE, PM_DIM_ONE, .optional = true, .types = pm_integer_types},
                 {AT(info), PM_WRITTEN, PM_DIM_ONE, PM_DIM_ONE, .types = pm_integer_types}},
    .problem = problem_of,
    .cost = cost,
    .classify = classify,
    .complete = complete,
    .parts = parts,
};
