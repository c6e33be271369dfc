/* The arguments of the kernels on a matrix and vectors, in the form that common/arguments.cl describes. */

enum { LINES_EVEN, LINES_GROWING, LINES_SHRINKING };
enum { DIAGONAL_IN_LINES, DIAGONAL_STORED, DIAGONAL_REAL, DIAGONAL_UNIT };

/* A block of lines starts at a position that is a multiple of this, so that its accesses are aligned if the lines are.
 */
enum { LINES_ALIGNMENT = 32 };

/* A pm_lines, from src/model/operations/level2.h. A line is a stored row or column, and a position is an index along
 * it. Line j has positions j + low to j + high, which include the diagonal only with DIAGONAL_IN_LINES. */
#define LINES_ARGUMENTS(X)        \
    X(MATRIX, global STORED *, a) \
    X(SIZE, int, length)          \
    X(SIZE, int, count)           \
    X(SIZE, int, low)             \
    X(SIZE, int, high)            \
    X(SIZE, int, packing)         \
    X(SIZE, int, diagonal)        \
    X(SIZE, int, batch)

/* The lines are grouped in blocks of `block`, each spanning at most `width` positions. A task takes `chunk` positions
 * of one block. A launch covers `blocks` blocks from `first_block`, with `chunks` tasks each. */
#define STRIPS_ARGUMENTS(X)                   \
    X(SIZE, int, block)                       \
    X(SIZE, int, first_block)                 \
    X(SIZE, int, blocks)                      \
    X(SIZE, int, chunk)                       \
    X(SIZE, int, chunks)                      \
    X(SIZE, index_t, width)                   \
    X(SIZE, int, tasks)                       \
    X(BUFFER, volatile global int *, tickets) \
    X(BUFFER, global element *restrict, scratch)

/* y = alpha op(A) x + beta y, for m elements of y. With `dots`, a line is a row of op(A) and gives a dot product. With
 * `sweeps`, it is a column and gives an axpy. A symmetric matrix has both. Partial sums go to `swept`, one for each
 * block and position, and to `dotted`, one for each task and line. */
#define MATVEC_ARGUMENTS(X)                       \
    SHARED_ARGUMENTS(X, lines, LINES_ARGUMENTS)   \
    SHARED_ARGUMENTS(X, strips, STRIPS_ARGUMENTS) \
    X(MATRIX, global const STORED *, x)           \
    X(MATRIX, global STORED *restrict, y)         \
    X(BUFFER, global element *restrict, swept)    \
    X(BUFFER, global element *restrict, dotted)   \
    X(SCALAR, element, alpha)                     \
    X(SCALAR, element, beta)                      \
    X(SIZE, int, m)                               \
    X(SIZE, int, rows_each)                       \
    X(SIZE, int, dots)                            \
    X(SIZE, int, sweeps)                          \
    X(SIZE, int, conjugate_dots)                  \
    X(SIZE, int, conjugate_sweeps)

/* Adds alpha u(i) v(j) to position i of line j, and with `two_terms` also beta v(i) u(j). `conjugate_along` conjugates
 * the factors indexed by i, and `conjugate_across` those indexed by j. */
#define UPDATE_ARGUMENTS(X)                       \
    SHARED_ARGUMENTS(X, lines, LINES_ARGUMENTS)   \
    SHARED_ARGUMENTS(X, strips, STRIPS_ARGUMENTS) \
    X(MATRIX, global const STORED *, u)           \
    X(MATRIX, global const STORED *, v)           \
    X(SCALAR, element, alpha)                     \
    X(SCALAR, element, beta)                      \
    X(SIZE, int, two_terms)                       \
    X(SIZE, int, real_diagonal)                   \
    X(SIZE, int, conjugate_along)                 \
    X(SIZE, int, conjugate_across)

/* Steps `first_step` to `end_step` - 1 of a forward substitution, or with `backward` of a back substitution. */
#define STEPS_ARGUMENTS(X)         \
    X(MATRIX, global element *, x) \
    X(SIZE, int, first_step)       \
    X(SIZE, int, end_step)         \
    X(SIZE, int, backward)         \
    X(SIZE, int, are_rows)         \
    X(SIZE, int, conjugate)

#define SUBSTITUTE_ARGUMENTS(X)                 \
    SHARED_ARGUMENTS(X, lines, LINES_ARGUMENTS) \
    SHARED_ARGUMENTS(X, steps, STEPS_ARGUMENTS)

/* The previous launch took `block` steps. Each system has one task that substitutes, and `parts` more that update. */
#define SOLVE_CPU_ARGUMENTS(X)                \
    SUBSTITUTE_ARGUMENTS(X)                   \
    X(BUFFER, volatile global int *, tickets) \
    X(SIZE, int, tasks)                       \
    X(SIZE, int, parts)                       \
    X(SIZE, int, block)
