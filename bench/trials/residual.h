/* Products and 1-norms for the residuals of the solvers. */
#ifndef PM_BENCH_TRIALS_RESIDUAL_H
#define PM_BENCH_TRIALS_RESIDUAL_H

#include "bench/trials/kinds.h"

/* LAPACK's test suite fails a residual ratio of this or more. */
#define PM_RATIO_LIMIT 30

/* A matrix, one of its triangles, or the Hermitian matrix that its lower triangle stands for. */
typedef struct {
    pm_host_matrix matrix;
    bool lower_only, upper_only, unit, hermitian;
} pm_region;

/* y = region x */
void pm_region_times(const pm_region *region, const pm_number *x, pm_number *y);
long double pm_region_norm(const pm_region *region);
long double pm_vector_norm(const pm_number *x, int64_t n);

/* Residuals are applied to probe vectors: all n unit vectors if thorough, else one random vector of norm about 1. */
int64_t pm_probe_count(const pm_trial *trial, int64_t n);
void pm_probe(const pm_trial *trial, int64_t n, int64_t number, pm_number *x);

/* The largest |A x - alpha b| / (|A| |x|) over the probed columns of X and B. */
portmath_status pm_solve_residual(const pm_trial *trial, const pm_region *a, const pm_host_matrix *x,
                                  const pm_host_matrix *b, pm_number alpha, long double *residual);

/* Keeps in *residual the maximum of it and one matrix's residual. `vectors` is scratch. */
typedef portmath_status (*pm_residual)(const pm_trial *trial, int64_t index, pm_number *vectors, long double *residual);

/* Finds the batch's largest residual. Each call gets `scratch` numbers, and touches about `cost` elements. */
portmath_status pm_worst_of_batch(const pm_trial *trial, pm_residual residual, int64_t scratch, int64_t cost,
                                  double *worst);

/* This is LAPACK's tolerance, relaxed above order 512 to allow for element growth in a random matrix's factors. */
long double pm_solve_limit(portmath_type type, int64_t n);

#endif
