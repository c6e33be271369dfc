/* What an operation's `plant` uses to put an Inf or NaN in an input, and to say which outputs may show it. */
#ifndef PM_BENCH_TRIALS_PLANTING_H
#define PM_BENCH_TRIALS_PLANTING_H

#include "bench/trials/trial.h"

typedef struct {
    pm_trial *trial;
    uint64_t *random;
    char *clean[PM_OPERANDS]; /* each operand after the first run */

    double value;            /* the Inf or NaN to plant */
    pm_operand_name operand; /* this and the next line say where */
    int64_t matrix, row, col, index;
} pm_experiment;

/* Counts of the outputs that may depend on the planted element. */
typedef struct {
    int64_t all, nonfinite;
} pm_reached;

/* Chooses a random element of a matrix operand to plant in. `row` and `col` refer to op(operand). */
void pm_choose_element(pm_experiment *e, pm_operand_name operand, portmath_op op);

/* Plants the value as the real part of element `index` of `operand`, runs the call and downloads the operands. */
portmath_status pm_run_planted(pm_experiment *e);

/* An input with a batch stride of 0 is in every call of the batch. */
bool pm_is_planted_in(const pm_experiment *e, int64_t matrix);

/* Lets the element differ from the first run's, and tells whether it is Inf or NaN. */
bool pm_excuse(const pm_experiment *e, pm_operand_name operand, int64_t index);

/* A part of a matrix is an element, or with PM_EVERY a row, a column or all of it. */
enum { PM_EVERY = -1 };
pm_view pm_part_of(pm_view view, int64_t row, int64_t col);
pm_reached pm_excuse_part(const pm_experiment *e, pm_operand_name operand, int64_t matrix, int64_t row, int64_t col);

/* Fails unless at least `least` of the outputs are Inf or NaN. */
portmath_status pm_demand(pm_reached reached, int64_t least, const char *what);

/* These are whole `plant` functions for a solver with its result in PM_B. The first requires that the other right-hand
 * sides do not change. */
portmath_status pm_plant_in_right_hand_side(pm_experiment *e, bool by_rows);
portmath_status pm_plant_on_diagonal(pm_experiment *e, pm_operand_name operand);

#endif
