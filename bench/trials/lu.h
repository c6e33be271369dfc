/* What the trials of LU's calls share; other solvers' trials use it too. They are checked by the residuals of LAPACK's
 * test suite. PM_A is the original matrix. A call that takes factors reads them from PM_FACTORS. */
#ifndef PM_BENCH_TRIALS_LU_H
#define PM_BENCH_TRIALS_LU_H

#include "bench/trials/residual.h"

/* Adds PM_A, of the kind that the setup asks for. */
portmath_status pm_lu_add_original(pm_trial *trial, bool output);

/* Adds PM_A, PM_PIVOTS and PM_INFO, as outputs if the call itself factors. */
portmath_status pm_lu_add_matrix(pm_trial *trial, bool outputs);

/* Adds a column of integers for each matrix. */
portmath_status pm_lu_add_integers(pm_trial *trial, pm_operand_name which, const char *name, int64_t rows, bool output);

/* Adds PM_B, of n x k, with right-hand sides in it if `filled`. */
portmath_status pm_lu_add_solutions(pm_trial *trial, bool filled);

/* Factors PM_A on the device into PM_FACTORS, PM_PIVOTS and PM_INFO, as inputs for the call under test. */
portmath_status pm_lu_factor_beforehand(pm_trial *trial);
pm_extra_bytes pm_lu_bytes_of_original(const pm_problem *problem);

static inline const portmath_matrix *pm_lu_pivots(const pm_trial *trial)
{
    return trial->problem.no_pivoting ? NULL : &trial->data[PM_PIVOTS].view;
}

portmath_status pm_lu_verify_factors(pm_trial *trial, double *error);

/* The right-hand sides of a singular matrix must be as they were. */
portmath_status pm_lu_verify_solutions(pm_trial *trial, double *error);

/* These check one matrix's PM_B as a solution, or as an inverse by |I - X A| / (n |A| |X|), and keep the maximum in
 * *residual. `x` is scratch for 3 n numbers. */
portmath_status pm_lu_solve_residual(const pm_trial *trial, int64_t index, const pm_region *a, long double *residual);
void pm_lu_inverse_residual(const pm_trial *trial, int64_t index, const pm_region *a, pm_number *x,
                            long double *residual);

/* Draws the pivoting and sizes of a square system. With `square`, it has as many right-hand sides as rows. */
void pm_lu_draw_system(pm_dice *d, bool square, pm_problem *p);

/* Sometimes chooses a singular or badly scaled matrix. */
void pm_lu_draw_kind(pm_dice *d, pm_drawn *drawn);

/* For a call that factors PM_A. */
portmath_status pm_lu_plant_in_matrix(pm_experiment *e);

#endif
