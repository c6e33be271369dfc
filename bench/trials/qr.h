/* What the trials of QR share. */
#ifndef PM_BENCH_TRIALS_QR_H
#define PM_BENCH_TRIALS_QR_H

#include "bench/trials/residual.h"

#define PM_TAU PM_PIVOTS

/* Adds the m x n matrix to factor, of the setup's kind. In a singular trial, every other matrix has a zero column, or a
 * zero row if it is wide. */
portmath_status pm_qr_add_matrix(pm_trial *trial);
portmath_status pm_qr_add_tau(pm_trial *trial, int64_t rows, bool output);

/* Returns the problem's layout, or a random one in an awkward trial. */
portmath_layout pm_qr_other_layout(pm_trial *trial);

/* x = Q x, or Q^H x, for the reflectors below V's diagonal. */
void pm_qr_reflect(const pm_host_matrix *v, const pm_host_matrix *tau, bool adjoint, pm_number *x);

/* |a - b| / size, or 0 if they are equal. */
long double pm_qr_distance(const pm_number *a, const pm_number *b, int64_t n, long double size);

/* Returns the tolerance for relative errors in the 1-norm. `length` is the longest dimension. */
long double pm_qr_limit(portmath_type type, int64_t length);

/* Draws m, n and the batch, the kind of matrix, and for k a number of right-hand sides. */
void pm_qr_draw_matrix(pm_dice *d, pm_drawn *drawn);

#endif
