/* The arguments of the kernels in getrf, getrs, trsm and lu, in the form that common/arguments.cl describes. */
#ifndef LU_ARGUMENTS_H
#define LU_ARGUMENTS_H

/* A matrix whose rows pass between work-items can be restrict only if the group has a single work-item. */
#if defined(GROUP_SIZE) && GROUP_SIZE == 1
#define RESTRICT_IF_ALONE restrict
#else
#define RESTRICT_IF_ALONE
#endif

/* A is a block that starts at row and column `first` of the user's matrix, and the pivots and info that are written
 * count from the start of that matrix. */
#define FACTORING_ARGUMENTS(X)                      \
    X(MATRIX, global element *RESTRICT_IF_ALONE, a) \
    X(INTEGERS, global int *restrict, pivots)       \
    X(INTEGERS, global int *restrict, info)         \
    X(SIZE, int, m)                                 \
    X(SIZE, int, n)                                 \
    X(SIZE, int, batch)                             \
    X(SIZE, int, first)

#define GETRF_CPU_LANES_ARGUMENTS(X)                    \
    SHARED_ARGUMENTS(X, factoring, FACTORING_ARGUMENTS) \
    X(BUFFER, volatile global int *, tickets)           \
    X(SIZE, int, tasks)                                 \
    X(BUFFER, global vector *restrict, scratch)

#define GETRF_CPU_CACHED_ARGUMENTS(X)                   \
    SHARED_ARGUMENTS(X, factoring, FACTORING_ARGUMENTS) \
    X(BUFFER, volatile global int *, tickets)           \
    X(SIZE, int, tasks)                                 \
    X(BUFFER, global char *restrict, workspace)         \
    X(SIZE, index_t, bytes_each)

/* A turn is one launch. It applies columns `applied` to `factored` - 1, and factors columns `factored` to `end` - 1.
 * The workspace double-buffers the packed panel, of which `block_rows` rows stay in the L2 cache. */
#define GETRF_CPU_LOOKAHEAD_ARGUMENTS(X)                \
    SHARED_ARGUMENTS(X, factoring, FACTORING_ARGUMENTS) \
    X(BUFFER, global char *restrict, workspace)         \
    X(BUFFER, volatile global int *, counters)          \
    X(SIZE, index_t, bytes_each)                        \
    X(SIZE, int, turn)                                  \
    X(SIZE, int, applied)                               \
    X(SIZE, int, factored)                              \
    X(SIZE, int, end)                                   \
    X(SIZE, int, chunk_cols)                            \
    X(SIZE, int, block_rows)

#define GETRF_GPU_LOOKAHEAD_ARGUMENTS(X)                \
    SHARED_ARGUMENTS(X, factoring, FACTORING_ARGUMENTS) \
    X(SIZE, int, turn)                                  \
    X(SIZE, int, applied)                               \
    X(SIZE, int, factored)

/* The most columns of a panel of getrf/gpu_tall. */
enum { GPU_TALL_COLUMNS = 32 };

/* There are no more slabs than work-items in a group, and each has more rows than the panel has columns. The workspace
 * is double-buffered for each matrix: `rows` has a row number for each slab, and `copies` a row for each slab plus
 * one. */
#define GETRF_GPU_TALL_ARGUMENTS(X)                     \
    SHARED_ARGUMENTS(X, factoring, FACTORING_ARGUMENTS) \
    X(BUFFER, global element *restrict, copies)         \
    X(BUFFER, global int *restrict, rows)               \
    X(SIZE, int, turn)                                  \
    X(SIZE, int, slab_rows)

enum { SKIPPED, UNIT_DIAGONAL, STORED_DIAGONAL };

/* A solve for `cols` right-hand sides applies the row swaps, then T's lower triangle, then its upper one. `lower` and
 * `upper` take the values above, and `below` and `above` are the bandwidths. With `transposed`, T's view is already
 * transposed, and the swaps come last and in reverse order. */
#define SOLVING_ARGUMENTS(X)                  \
    X(MATRIX, global element *restrict, t)    \
    X(INTEGERS, global int *restrict, pivots) \
    X(MATRIX, global element *restrict, b)    \
    X(SIZE, int, n)                           \
    X(SIZE, int, first_col)                   \
    X(SIZE, int, cols)                        \
    X(SIZE, int, batch)                       \
    X(SIZE, int, conjugate)                   \
    X(SIZE, int, transposed)                  \
    X(SIZE, int, lower)                       \
    X(SIZE, int, upper)                       \
    X(SIZE, int, below)                       \
    X(SIZE, int, above)

/* `next` is the distance to the next T of the batch if that is to be prefetched, and otherwise 0. */
#define LU_CPU_COLUMNS_ARGUMENTS(X)                 \
    SHARED_ARGUMENTS(X, solving, SOLVING_ARGUMENTS) \
    X(BUFFER, volatile global int *, tickets)       \
    X(SIZE, int, tasks)                             \
    X(SIZE, int, next)                              \
    X(BUFFER, global element *restrict, scratch)

/* With `identity`, B is not read, and stands for the identity's columns from `first_col` on. */
#define TRSM_CPU_RECURSIVE_ARGUMENTS(X)             \
    SHARED_ARGUMENTS(X, solving, SOLVING_ARGUMENTS) \
    X(BUFFER, volatile global int *, tickets)       \
    X(BUFFER, global char *restrict, scratch)       \
    X(SIZE, int, bytes_each)                        \
    X(SIZE, int, identity)                          \
    X(SIZE, int, tasks)                             \
    X(SIZE, int, t_ahead)                           \
    X(SIZE, int, b_ahead)                           \
    X(SIZE, int, parts)

/* The columns that a work-group of lu/gpu_swap takes. */
enum { GPU_SWAP_COLUMNS = 4 };

/* Applies the pivots of steps `first` to `end` - 1. Steps and rows both count from the top of the whole matrix. A
 * work-item on a CPU takes `run` columns. `stair` is the width of a panel, and only lu/cpu_stair uses it. */
#define SWAPPING_ARGUMENTS(X)                       \
    X(MATRIX, global element *RESTRICT_IF_ALONE, b) \
    X(INTEGERS, global int *restrict, pivots)       \
    X(SIZE, int, rows)                              \
    X(SIZE, int, cols)                              \
    X(SIZE, int, batch)                             \
    X(SIZE, int, first)                             \
    X(SIZE, int, end)                               \
    X(SIZE, int, stair)                             \
    X(SIZE, int, run)                               \
    X(SIZE, int, backward)

#define LU_COPY_ARGUMENTS(X)                    \
    X(MATRIX, global element *restrict, target) \
    X(MATRIX, global element *restrict, source) \
    X(INTEGERS, global int *restrict, info)     \
    X(SIZE, int, rows)                          \
    X(SIZE, int, cols)                          \
    X(SIZE, int, batch)                         \
    X(SIZE, int, run)                           \
    X(SIZE, int, identity)

#define LU_BANDWIDTHS_ARGUMENTS(X)           \
    X(MATRIX, global element *restrict, a)   \
    X(BUFFER, volatile global int *, widths) \
    X(SIZE, int, rows)                       \
    X(SIZE, int, cols)

#endif
