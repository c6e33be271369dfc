/* The arguments of Cholesky's kernels, in the form that common/arguments.cl describes. They factor the lower triangle
 * of A, and take FACTORING_ARGUMENTS with no pivots. */
#ifndef POTRF_ARGUMENTS_H
#define POTRF_ARGUMENTS_H

/* Each worker has `bytes_each` bytes for a packed triangle. Columns are blocked by `width`, and the k of products by
 * `depth`. One launch of cpu_lookahead finishes columns `applied` to `factored` - 1. */
#define POTRF_CPU_ARGUMENTS(X)                          \
    SHARED_ARGUMENTS(X, factoring, FACTORING_ARGUMENTS) \
    X(BUFFER, volatile global int *, tickets)           \
    X(SIZE, int, tasks)                                 \
    X(BUFFER, global char *, workspace)                 \
    X(SIZE, index_t, bytes_each)                        \
    X(SIZE, int, width)                                 \
    X(SIZE, int, depth)                                 \
    X(SIZE, int, applied)                               \
    X(SIZE, int, factored)

/* `rows` holds `count` rows of the inverse from row `first`, as far as the diagonal. A work-group takes `run` of their
 * columns, counted through the batch. */
#define POTRF_SPREAD_ARGUMENTS(X)                \
    X(MATRIX, global element *restrict, inverse) \
    X(MATRIX, global element *restrict, rows)    \
    X(SIZE, int, first)                          \
    X(SIZE, int, count)                          \
    X(SIZE, int, batch)                          \
    X(SIZE, int, run)

#endif
