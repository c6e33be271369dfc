/* portmath_gesv_mixed. Unless a vendor's library runs it, it is built from other public calls, each routed as usual.
 *
 * The batch is solved in parts. All matrices of a part are refined until the last converges, but a converged one has
 * its corrections multiplied by 0. So a matrix's result does not depend on the others in its batch. */
#include "model/operations/mixed.h"
#include "api/call.h"
#include "api/route.h"
#include "api/trace.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

/* LAPACK's reasons for factoring in double precision. */
enum { OUT_OF_RANGE = -2, SINGULAR_IN_SINGLE = -3, NOT_CONVERGED = -PM_MOST_CORRECTIONS - 1 };

static const portmath_scalar one = {1, 0}, minus_one = {-1, 0};

/* The caller's views. Those that are absent have no buffer. */
typedef struct {
    portmath_matrix a, pivots, b, x, iterations, info;
} operands;

/* Dense arrays for a part of the batch and of the right-hand sides. NUMBERS holds the column norms of X, then those of
 * the residuals, then a multiplier for each matrix's correction. Before refinement it holds the norms of A. */
enum { FACTORS, PIVOTS, INTEGERS, SOLUTIONS, RESIDUALS, CORRECTIONS, NUMBERS, ARRAYS };

typedef struct {
    portmath_context *context;
    operands part;
    int64_t n, most_cols;
    portmath_buffer *buffers[ARRAYS];
    double *numbers, *limits; /* on the host; a limit is the largest allowed ratio of residual to solution */
    int32_t *iterations;      /* the count so far, or the negative reason for giving up */
    bool has_written;         /* to any of the caller's views */
} solver;

static portmath_matrix members(portmath_matrix m, int64_t first, int64_t count)
{
    if (m.batch_offsets)
        m.batch_offsets += first;
    else
        m.offset += first * m.batch_stride;
    m.batch = count;
    return m;
}

static operands members_of_all(const operands *o, int64_t first, int64_t count)
{
    return (operands){members(o->a, first, count),          members(o->pivots, first, count),
                      members(o->b, first, count),          members(o->x, first, count),
                      members(o->iterations, first, count), members(o->info, first, count)};
}

static portmath_matrix columns(portmath_matrix m, int64_t first, int64_t count)
{
    m.offset += first * (m.layout == PORTMATH_COL_MAJOR ? m.ld : 1);
    m.cols = count;
    return m;
}

static portmath_matrix array(const solver *s, int which, portmath_type type, int64_t rows, int64_t cols)
{
    return portmath_matrix_dense(s->buffers[which], type, rows, cols, s->part.a.batch);
}

static portmath_matrix pivots_of(const solver *s)
{
    return s->part.pivots.buffer ? s->part.pivots : array(s, PIVOTS, PORTMATH_I32, s->n, 1);
}

static portmath_matrix numbers_from(const solver *s, int64_t first, int64_t count)
{
    portmath_matrix numbers = portmath_matrix_dense(s->buffers[NUMBERS], PORTMATH_F64, 1, 1, count);
    numbers.offset = first;
    return numbers;
}

/* Makes a buffer for the factors, in place of any earlier one. */
static portmath_status allocate_factors(solver *s, portmath_type type, int64_t matrices)
{
    portmath_buffer_destroy(s->buffers[FACTORS]);
    s->buffers[FACTORS] = NULL;
    return portmath_buffer_create(s->context, (size_t)(s->n * s->n * matrices * pm_type_size(type)),
                                  &s->buffers[FACTORS]);
}

static portmath_status factor_in_single(solver *s)
{
    const portmath_type single = pm_single_of(s->part.a.type);
    const int64_t batch = s->part.a.batch;
    PM_TRY(allocate_factors(s, single, batch));
    const portmath_matrix factors = array(s, FACTORS, single, s->n, s->n), pivots = pivots_of(s),
                          info = array(s, INTEGERS, PORTMATH_I32, 1, 1), norms = numbers_from(s, 0, batch);
    PM_TRY(portmath_lange(s->context, PORTMATH_TRANS, &s->part.a, &norms));
    PM_TRY(portmath_copy(s->context, PORTMATH_NO_TRANS, &s->part.a, &factors));
    s->has_written = true;
    PM_TRY(portmath_getrf(s->context, &factors, &pivots, &info));
    PM_TRY(portmath_copy(s->context, PORTMATH_NO_TRANS, &info, &s->part.info));
    PM_TRY(portmath_buffer_read(norms.buffer, 0, (size_t)batch * sizeof(double), s->limits));
    PM_TRY(portmath_buffer_read(info.buffer, 0, (size_t)batch * sizeof(int32_t), s->iterations));
    for (int64_t i = 0; i < batch; i++) {
        s->iterations[i] = !(s->limits[i] <= FLT_MAX) ? OUT_OF_RANGE : s->iterations[i] != 0 ? SINGULAR_IN_SINGLE : 0;
        s->limits[i] *= DBL_EPSILON / 2 * sqrt((double)s->n);
    }
    return PORTMATH_OK;
}

/* Solves with the single-precision factors. `result` may be the same matrix as `right`. */
static portmath_status solve_in_single(const solver *s, const portmath_matrix *right, const portmath_matrix *result)
{
    const portmath_type single = pm_single_of(right->type);
    const portmath_matrix factors = array(s, FACTORS, single, s->n, s->n), pivots = pivots_of(s),
                          rounded = array(s, CORRECTIONS, single, s->n, right->cols);
    PM_TRY(portmath_copy(s->context, PORTMATH_NO_TRANS, right, &rounded));
    PM_TRY(portmath_getrs(s->context, PORTMATH_NO_TRANS, &factors, &pivots, &rounded));
    return portmath_copy(s->context, PORTMATH_NO_TRANS, &rounded, result);
}

/* Writes R = B - A X, and brings the norms of the columns of both to the host. */
static portmath_status measure(const solver *s, const portmath_matrix *b, const portmath_matrix *x,
                               const portmath_matrix *r)
{
    const int64_t count = x->cols * x->batch;
    PM_TRY(portmath_copy(s->context, PORTMATH_NO_TRANS, b, r));
    PM_TRY(portmath_gemm(s->context, PORTMATH_NO_TRANS, PORTMATH_NO_TRANS, minus_one, &s->part.a, x, one, r));
    for (int i = 0; i < 2; i++) {
        const portmath_matrix each = portmath_matrix_dense((i ? r : x)->buffer, x->type, s->n, 1, count),
                              norms = numbers_from(s, i * count, count);
        PM_TRY(portmath_norm(s->context, PORTMATH_NORM_MAX, &each, &norms));
    }
    return portmath_buffer_read(s->buffers[NUMBERS], 0, (size_t)(2 * count) * sizeof(double), s->numbers);
}

/* Applies LAPACK's stopping rule. Sets each matrix's factor to 1 if it needs another correction, and to 0 if not.
 * Returns whether any does. */
static bool check_convergence(solver *s, int64_t cols, int32_t corrections, double *factors)
{
    const int64_t batch = s->part.a.batch;
    bool goes_on = false;
    for (int64_t i = 0; i < batch; i++) {
        const bool was_open = s->iterations[i] >= 0 && (corrections == 0 || factors[i] != 0);
        bool converged = true, finite = true;
        for (int64_t column = i * cols; column < (i + 1) * cols; column++) {
            const double solution = s->numbers[column], residual = s->numbers[batch * cols + column];
            converged &= residual <= solution * s->limits[i];
            finite &= residual <= FLT_MAX;
        }
        if (was_open && !finite)
            s->iterations[i] = OUT_OF_RANGE;
        else if (was_open)
            s->iterations[i] = converged || corrections < PM_MOST_CORRECTIONS
                                   ? (int32_t)pm_max(s->iterations[i], corrections)
                                   : NOT_CONVERGED;
        factors[i] = was_open && !converged && s->iterations[i] >= 0;
        goes_on |= factors[i] != 0;
    }
    return goes_on;
}

static portmath_status refine(solver *s, int64_t first_col, int64_t cols)
{
    const portmath_type type = s->part.a.type;
    const int64_t batch = s->part.a.batch, last = 2 * cols * batch;
    const portmath_matrix b = columns(s->part.b, first_col, cols), result = columns(s->part.x, first_col, cols),
                          x = array(s, SOLUTIONS, type, s->n, cols), r = array(s, RESIDUALS, type, s->n, cols),
                          factors = numbers_from(s, last, batch);
    PM_TRY(solve_in_single(s, &b, &x));
    PM_TRY(measure(s, &b, &x, &r));
    for (int32_t corrections = 0; check_convergence(s, cols, corrections, s->numbers + last); corrections++) {
        PM_TRY(portmath_buffer_write(factors.buffer, (size_t)last * sizeof(double), (size_t)batch * sizeof(double),
                                     s->numbers + last));
        PM_TRY(solve_in_single(s, &r, &r));
        PM_TRY(portmath_multiply(s->context, one, &r, &factors, one, &x));
        PM_TRY(measure(s, &b, &x, &r));
    }
    return portmath_copy(s->context, PORTMATH_NO_TRANS, &x, &result);
}

/* Solves the matrices whose refinement failed, with one call for each consecutive run. */
static portmath_status solve_the_rest_in_double(solver *s)
{
    for (int64_t first = 0, end = 0; first < s->part.a.batch; first = end + 1) {
        for (end = first; end < s->part.a.batch && s->iterations[end] < 0;)
            end++;
        if (end == first)
            continue;
        PM_TRY(allocate_factors(s, s->part.a.type, end - first));
        const operands run = members_of_all(&s->part, first, end - first);
        const portmath_matrix factors = members(array(s, FACTORS, run.a.type, s->n, s->n), 0, end - first),
                              pivots = members(pivots_of(s), first, end - first);
        PM_TRY(portmath_copy(s->context, PORTMATH_NO_TRANS, &run.a, &factors));
        PM_TRY(portmath_copy(s->context, PORTMATH_NO_TRANS, &run.b, &run.x));
        PM_TRY(portmath_gesv(s->context, &factors, &pivots, &run.x, &run.info));
    }
    return PORTMATH_OK;
}

static portmath_status solve_part(solver *s)
{
    PM_TRY(factor_in_single(s));
    for (int64_t col = 0; col < s->part.b.cols && s->n > 0; col += s->most_cols)
        PM_TRY(refine(s, col, pm_min(s->most_cols, s->part.b.cols - col)));
    PM_TRY(solve_the_rest_in_double(s));
    if (!s->part.iterations.buffer)
        return PORTMATH_OK;
    const portmath_matrix iterations = array(s, INTEGERS, PORTMATH_I32, 1, 1);
    PM_TRY(portmath_buffer_write(iterations.buffer, 0, (size_t)iterations.batch * sizeof(int32_t), s->iterations));
    return portmath_copy(s->context, PORTMATH_NO_TRANS, &iterations, &s->part.iterations);
}

/* The parts are sized so that each array fits the workspace limit, unless one matrix's factors exceed it. */
static portmath_status solve_in_parts(solver *s, const operands *whole)
{
    const int64_t size = pm_type_size(whole->a.type), column_bytes = pm_max(s->n, 4) * size;
    const int64_t room = pm_min(256 * PM_MIB, pm_context_device(s->context)->memory_bytes / 16) / column_bytes;
    s->most_cols = pm_clamp(room, 1, pm_max(1, whole->b.cols));
    const int64_t most = pm_clamp(room / pm_max(s->n, s->most_cols), 1, whole->a.batch), vectors = most * s->most_cols;
    const int64_t bytes[ARRAYS] = {[PIVOTS] = most * s->n * 4,
                                   [INTEGERS] = most * 4,
                                   [SOLUTIONS] = vectors * column_bytes,
                                   [RESIDUALS] = vectors * column_bytes,
                                   [CORRECTIONS] = vectors * column_bytes / 2,
                                   [NUMBERS] = (2 * vectors + most) * 8};
    for (int i = PIVOTS; i < ARRAYS; i++)
        PM_TRY(portmath_buffer_create(s->context, (size_t)bytes[i], &s->buffers[i]));
    s->numbers = malloc((size_t)(bytes[NUMBERS] + most * 8 + most * 4));
    if (!s->numbers)
        return pm_no_memory();
    s->limits = s->numbers + 2 * vectors + most;
    s->iterations = (int32_t *)(s->limits + most);
    for (int64_t first = 0; first < whole->a.batch; first += most) {
        s->part = members_of_all(whole, first, pm_min(most, whole->a.batch - first));
        PM_TRY(solve_part(s));
    }
    return PORTMATH_OK;
}

portmath_status portmath_gesv_mixed(portmath_context *context, const portmath_matrix *a, const portmath_matrix *pivots,
                                    const portmath_matrix *b, const portmath_matrix *x,
                                    const portmath_matrix *iterations, const portmath_matrix *info)
{
    PM_GUARD;
    pm_mixed views = {0};
    bool has_work = false;
    PM_TRY(pm_check_matrices(context, &(pm_problem){.operation = PM_GESV_MIXED},
                             PM_MATRICES(a, pivots, b, x, iterations, info), &views, &has_work));
    if (!has_work)
        return PORTMATH_OK;
    const pm_problem problem = pm_gesv_mixed_descriptor.problem(&views);
    const portmath_matrix absent = {0};
    solver s = {.context = context, .n = a->rows};
    pm_trace(&problem, 1);
    const portmath_status offered = pm_route_offer(context, &(pm_call){problem, &views, false});
    if (offered != PORTMATH_UNSUPPORTED)
        return offered;
    pm_trace_pause(true);
    const portmath_status status = solve_in_parts(
        &s, &(operands){*a, pivots ? *pivots : absent, *b, *x, iterations ? *iterations : absent, *info});
    pm_trace_pause(false);
    for (int i = 0; i < ARRAYS; i++)
        portmath_buffer_destroy(s.buffers[i]);
    free(s.numbers);
    pm_outputs_watch();
    if (s.has_written)
        pm_outputs_touch();
    return pm_outputs_judge(status);
}
