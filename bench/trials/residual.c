#include "bench/trials/residual.h"

#include <stdlib.h>

static pm_number region_entry(const pm_region *region, int64_t row, int64_t col)
{
    if ((region->lower_only && col > row) || (region->upper_only && row > col))
        return pm_real(0);
    if (region->hermitian && col >= row) {
        const pm_number mirrored = pm_host_get(&region->matrix, col, row);
        return col == row ? pm_real(mirrored.re) : pm_conjugate(mirrored);
    }
    return region->unit && row == col ? pm_real(1) : pm_host_get(&region->matrix, row, col);
}

typedef struct {
    const pm_region *region;
    const pm_number *x;
    pm_number *y;
} product;

static portmath_status multiply_rows(const void *job, pm_share *share)
{
    const product *const p = job;
    const pm_host_matrix rows = {NULL, pm_view_rows(p->region->matrix.view, share->first, share->end - share->first)};
    pm_number *const y = p->y + share->first;
    for (int64_t row = 0; row < rows.view.rows; row++)
        y[row] = pm_real(0);
    PM_FOR_ELEMENTS (&rows, row, col)
        y[row] = pm_plus(y[row], pm_times(region_entry(p->region, share->first + row, col), p->x[col]));
    return PORTMATH_OK;
}

void pm_region_times(const pm_region *region, const pm_number *x, pm_number *y)
{
    pm_parallel(&(product){region, x, y}, multiply_rows, region->matrix.view.rows, region->matrix.view.cols, NULL);
}

static portmath_status sum_columns(const void *job, pm_share *share)
{
    const pm_region *const region = job;
    for (int64_t col = share->first; col < share->end; col++) {
        long double sum = 0;
        for (int64_t row = 0; row < region->matrix.view.rows; row++)
            sum += pm_magnitude(region_entry(region, row, col));
        share->totals.worst = pm_worse(share->totals.worst, sum);
    }
    return PORTMATH_OK;
}

long double pm_region_norm(const pm_region *region)
{
    pm_totals totals = {0};
    pm_parallel(region, sum_columns, region->matrix.view.cols, region->matrix.view.rows, &totals);
    return totals.worst;
}

long double pm_vector_norm(const pm_number *x, int64_t n)
{
    long double sum = 0;
    for (int64_t i = 0; i < n; i++)
        sum += pm_magnitude(x[i]);
    return sum;
}

int64_t pm_probe_count(const pm_trial *trial, int64_t n) { return trial->setup.thorough ? n : 1; }

void pm_probe(const pm_trial *trial, int64_t n, int64_t number, pm_number *x)
{
    uint64_t random = trial->setup.seed + 1;
    const long double size = 1 / sqrtl((long double)n);
    for (int64_t i = 0; i < n; i++)
        x[i] = pm_real(trial->setup.thorough
                           ? i == number
                           : size * (1 + pm_random_number(&random, false).re / 4) * (pm_random(&random) & 1 ? 1 : -1));
}

portmath_status pm_solve_residual(const pm_trial *trial, const pm_region *a, const pm_host_matrix *x,
                                  const pm_host_matrix *b, pm_number alpha, long double *residual)
{
    const int64_t n = x->view.rows, cols = x->view.cols;
    pm_number *const probe = calloc((size_t)(cols + 3 * n), sizeof *probe);
    if (!probe)
        return pm_no_memory();
    pm_number *const solution = probe + cols, *const wanted = solution + n, *const reached = wanted + n;
    const long double norm = pm_region_norm(a);
    for (int64_t number = 0; number < pm_probe_count(trial, cols); number++) {
        pm_probe(trial, cols, number, probe);
        pm_region_times(&(pm_region){.matrix = *x}, probe, solution);
        pm_region_times(&(pm_region){.matrix = *b}, probe, wanted);
        pm_region_times(a, solution, reached);
        for (int64_t i = 0; i < n; i++)
            reached[i] = pm_minus(reached[i], pm_times(alpha, wanted[i]));
        /* A combination of columns may cancel while its rounding errors do not, so it is scaled by the norm of X. */
        const long double size =
            trial->setup.thorough ? pm_vector_norm(solution, n) : pm_region_norm(&(pm_region){.matrix = *x});
        *residual = pm_worse(*residual, pm_vector_norm(reached, n) / norm / size);
    }
    free(probe);
    return PORTMATH_OK;
}

typedef struct {
    const pm_trial *trial;
    pm_residual residual;
    int64_t scratch;
} batch_job;

static portmath_status check_matrices(const void *job, pm_share *share)
{
    const batch_job *const batch = job;
    pm_number *const vectors = calloc((size_t)batch->scratch + 1, sizeof *vectors);
    portmath_status status = vectors ? PORTMATH_OK : pm_no_memory();
    for (int64_t index = share->first; index < share->end && status == PORTMATH_OK; index++)
        status = batch->residual(batch->trial, index, vectors, &share->totals.worst);
    free(vectors);
    return status;
}

portmath_status pm_worst_of_batch(const pm_trial *trial, pm_residual residual, int64_t scratch, int64_t cost,
                                  double *worst)
{
    pm_totals totals = {0};
    PM_TRY(pm_parallel(&(batch_job){trial, residual, scratch}, check_matrices, trial->problem.batch, cost, &totals));
    *worst = (double)totals.worst;
    return PORTMATH_OK;
}

long double pm_solve_limit(portmath_type type, int64_t n)
{
    return PM_RATIO_LIMIT * pm_roundoff(type) * fmax(1, (double)n / 512);
}
