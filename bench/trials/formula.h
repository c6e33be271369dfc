/* Checks for an operation whose every output is a short formula of its inputs. */
#ifndef PM_BENCH_TRIALS_FORMULA_H
#define PM_BENCH_TRIALS_FORMULA_H

#include "bench/trials/kinds.h"

/* A sum, and the sum of its terms' magnitudes, which bounds what rounding can do to it. */
typedef struct {
    pm_number value;
    long double size;
} pm_terms;

static inline pm_terms pm_with_term(pm_terms terms, pm_number term)
{
    return (pm_terms){pm_plus(terms.value, term), terms.size + pm_magnitude(term)};
}

static inline pm_terms pm_one_term(pm_number term) { return (pm_terms){term, pm_magnitude(term)}; }

/* What an element of an operand's buffer should hold. A negative index means that there is no such output. */
typedef struct {
    pm_operand_name operand;
    int64_t index;
    pm_terms terms;
} pm_wanted;

typedef struct {
    /* `before` has one matrix of each operand. */
    pm_wanted (*wanted)(const pm_trial *trial, const pm_host_matrix *before, int64_t output);
    int64_t outputs; /* for each matrix of the batch */
    int64_t terms;   /* the approximate number in one output */
    double roundings;
} pm_formula;

portmath_status pm_formula_verify(const pm_trial *trial, const pm_formula *formula, double *error);

/* Plants Inf or NaN in one of the operands from `first` to `last`. Wherever the formula then gives Inf or NaN, the
 * output must too. */
portmath_status pm_formula_plant(pm_experiment *e, const pm_formula *formula, pm_operand_name first,
                                 pm_operand_name last);

/* Returns the index of element k in column-major order, which suits both row and column vectors. */
static inline int64_t pm_nth_index(const pm_host_matrix *m, int64_t k)
{
    return m->view.cols == 1 ? pm_host_index(m, k, 0) : pm_host_index(m, k % m->view.rows, k / m->view.rows);
}

static inline pm_number pm_nth(const pm_host_matrix *m, int64_t k)
{
    return pm_element(m->elements, m->view.type, pm_nth_index(m, k));
}

/* Creates an operand, and fills it unless it is only an output. In an awkward trial, a vector may be a row or have a
 * stride. */
typedef enum { PM_INPUT, PM_OUTPUT, PM_INPUT_AND_OUTPUT } pm_use;
portmath_status pm_trial_add_operand(pm_trial *trial, pm_operand_name which, const char *name, pm_use use,
                                     pm_matrix_request request);
portmath_status pm_trial_add_vector(pm_trial *trial, pm_operand_name which, const char *name, pm_use use,
                                    int64_t length);

/* Lists for a pm_trial_kind, with their terminators. */
#define PM_CASES(...) .cases = ((const pm_trial_case[]){__VA_ARGS__, {0}})
#define PM_LINES(...) ((const char *const[]){__VA_ARGS__, NULL})

#endif
