/* The arguments of the kernels for norms, condition numbers and determinants, in the form that common/arguments.cl
 * describes. */
#ifndef MEASURES_ARGUMENTS_H
#define MEASURES_ARGUMENTS_H

/* The part of a column to sum: all of it; the lower triangle, with only the diagonal's real part; or the strict upper
 * triangle. */
enum { SUM_ALL, SUM_LOWER, SUM_ABOVE };

/* The rows are cut into `parts` of `span`, and `sums` has a dense column for each. */
#define COLUMN_SUMS_ARGUMENTS(X)           \
    X(MATRIX, global real *restrict, sums) \
    X(MATRIX, global element *restrict, a) \
    X(SIZE, int, rows)                     \
    X(SIZE, int, cols)                     \
    X(SIZE, int, batch)                    \
    X(SIZE, int, parts)                    \
    X(SIZE, int, span)                     \
    X(SIZE, int, team)                     \
    X(SIZE, int, run)                      \
    X(SIZE, int, region)

/* With `has_sign`, the determinant's sign goes to `phase`. Without it, A is a Cholesky factor, and the product of its
 * diagonal is squared. */
#define DETERMINANT_ARGUMENTS(X)                \
    X(MATRIX, global real *restrict, logarithm) \
    X(MATRIX, global element *restrict, phase)  \
    X(MATRIX, global element *restrict, a)      \
    X(INTEGERS, global int *restrict, pivots)   \
    X(SIZE, int, n)                             \
    X(SIZE, int, batch)                         \
    X(SIZE, int, team)                          \
    X(SIZE, int, has_sign)

/* The steps of an estimate. One runs before each solve, and ESTIMATE_END after the last. */
enum { ESTIMATE_START, ESTIMATE_FIRST_SIGNS, ESTIMATE_UNIT_VECTOR, ESTIMATE_SIGNS, ESTIMATE_END };

/* X has two dense columns. Until the end, `rcond` holds the estimate so far. */
#define ESTIMATE_ARGUMENTS(X)               \
    X(MATRIX, global real *restrict, rcond) \
    X(MATRIX, global real *restrict, norm)  \
    X(MATRIX, global element *restrict, x)  \
    X(SIZE, int, n)                         \
    X(SIZE, int, batch)                     \
    X(SIZE, int, team)                      \
    X(SIZE, int, step)

#endif
