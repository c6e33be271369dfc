/* The arguments of the reducing kernels, in the form that common/arguments.cl describes. */

enum { REDUCE_DOT, REDUCE_SUM, REDUCE_TWO, REDUCE_ONE, REDUCE_MAX, REDUCE_INDEX };

/* A tally is a partial result (see reducing.cl). It has the size of this many reals of the computed type. */
enum { TALLY_REALS = 4 };

/* Each of `batch` matrices has `count` elements, in columns of m. It is cut into `parts` tasks of `span` elements, and
 * `team` work-items share a task. A single part writes the result. Several parts write tallies, which a second launch
 * with `merging` set reduces. REDUCE_INDEX maximises `sign` times the magnitude or, with `is_signed`, `sign` times the
 * element. */
#define REDUCE_ARGUMENTS(X)                     \
    X(INTEGERS, global int *restrict, result)   \
    X(MATRIX, global const STORED *restrict, x) \
    X(MATRIX, global const STORED *restrict, y) \
    X(BUFFER, global tally *restrict, tallies)  \
    X(SIZE, index_t, m)                         \
    X(SIZE, index_t, count)                     \
    X(SIZE, index_t, span)                      \
    X(SIZE, int, parts)                         \
    X(SIZE, int, batch)                         \
    X(SIZE, int, merging)                       \
    X(SIZE, int, team)                          \
    X(SIZE, int, conjugate)                     \
    X(SIZE, int, sign)                          \
    X(SIZE, int, is_signed)                     \
    X(SIZE, int, first)
