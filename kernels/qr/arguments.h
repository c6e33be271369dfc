/* The arguments of the kernels in geqrf and qr, in the form that common/arguments.cl describes. */
#ifndef QR_ARGUMENTS_H
#define QR_ARGUMENTS_H

#define GEQRF_ARGUMENTS(X)           \
    X(MATRIX, global element *, a)   \
    X(MATRIX, global element *, tau) \
    X(SIZE, int, m)                  \
    X(SIZE, int, n)                  \
    X(SIZE, int, batch)

/* Each worker has `vectors_each` vectors of the scratch. */
#define QR_WORKERS_ARGUMENTS(X)               \
    X(BUFFER, volatile global int *, tickets) \
    X(BUFFER, global vector *, scratch)       \
    X(SIZE, int, tasks)                       \
    X(SIZE, index_t, vectors_each)

#define GEQRF_CPU_ARGUMENTS(X)                  \
    SHARED_ARGUMENTS(X, geqrf, GEQRF_ARGUMENTS) \
    SHARED_ARGUMENTS(X, qr_workers, QR_WORKERS_ARGUMENTS)

/* A turn is one launch. It applies columns `applied` to `factored` - 1, and factors columns `factored` to `end` - 1. */
#define QR_TURN_ARGUMENTS(X) \
    X(SIZE, int, applied)    \
    X(SIZE, int, factored)   \
    X(SIZE, int, end)

#define GEQRF_GPU_LOOKAHEAD_ARGUMENTS(X)        \
    SHARED_ARGUMENTS(X, geqrf, GEQRF_ARGUMENTS) \
    SHARED_ARGUMENTS(X, qr_turn, QR_TURN_ARGUMENTS)

/* Launches alternate between the two counters, and each clears the one for the next. */
#define GEQRF_CPU_LOOKAHEAD_ARGUMENTS(X)            \
    SHARED_ARGUMENTS(X, geqrf, GEQRF_ARGUMENTS)     \
    SHARED_ARGUMENTS(X, qr_turn, QR_TURN_ARGUMENTS) \
    X(BUFFER, global vector *, workspace)           \
    X(BUFFER, volatile global int *, counters)      \
    X(SIZE, int, turn)

/* The strips of a cpu kernel that one pass updates together. */
enum { CHUNK_STRIPS = 3 };

/* geqrf/slabs.cl describes these. `notes` has a column for each slab. */
#define GEQRF_SLABS_ARGUMENTS(X)       \
    X(MATRIX, global element *, a)     \
    X(MATRIX, global element *, stack) \
    X(MATRIX, global element *, notes) \
    X(SIZE, int, m)                    \
    X(SIZE, int, n)                    \
    X(SIZE, int, slabs)

/* If `taken_at` is not 0, that element of a slab's `notes` tells whether geqrf/cpu_gram.cl factored the slab. That
 * kernel works on `chunk` rows at a time. */
#define GEQRF_CPU_TALL_ARGUMENTS(X)                         \
    SHARED_ARGUMENTS(X, geqrf_slabs, GEQRF_SLABS_ARGUMENTS) \
    SHARED_ARGUMENTS(X, qr_workers, QR_WORKERS_ARGUMENTS)   \
    X(SIZE, int, taken_at)                                  \
    X(SIZE, int, chunk)

/* As in pm_reflection. V is m x k, and C is m x n. */
#define QR_COLUMNS_ARGUMENTS(X)              \
    X(MATRIX, global element *restrict, c)   \
    X(MATRIX, global element *restrict, v)   \
    X(MATRIX, global element *restrict, tau) \
    X(SIZE, int, m)                          \
    X(SIZE, int, n)                          \
    X(SIZE, int, k)                          \
    X(SIZE, int, batch)                      \
    X(SIZE, int, conjugate)                  \
    X(SIZE, int, adjoint)

/* A work-group takes `run` rows of one column. */
#define QR_UNIT_LOWER_ARGUMENTS(X)              \
    X(MATRIX, global element *restrict, target) \
    X(MATRIX, global element *restrict, source) \
    X(SIZE, int, rows)                          \
    X(SIZE, int, cols)                          \
    X(SIZE, int, run)

#define QR_TRIANGLE_ARGUMENTS(X)              \
    X(MATRIX, global element *restrict, t)    \
    X(MATRIX, global element *restrict, gram) \
    X(MATRIX, global element *restrict, tau)  \
    X(SIZE, int, n)                           \
    X(SIZE, int, batch)                       \
    X(SIZE, int, conjugate)

#define QR_RANK_ARGUMENTS(X)                \
    X(INTEGERS, global int *restrict, info) \
    X(MATRIX, global element *restrict, r)  \
    X(SIZE, int, n)                         \
    X(SIZE, int, batch)

#endif
