/* The arguments of the element-wise kernels, in the form that common/arguments.cl describes. */

enum { MAP_FILL, MAP_ADD, MAP_MULTIPLY, MAP_DIVIDE, MAP_SWAP, MAP_ROT };

/* The operands are `batch` matrices of m x n, as in src/model/operations/map.h. A rotation passes its sine as A. The
 * beta term is left out unless `has_beta`. A task takes tile_m x tile_n elements. */
#define MAP_ARGUMENTS(X)                   \
    X(MATRIX, global STORED *, c)          \
    X(MATRIX, global const A_STORED *, a)  \
    X(MATRIX, global B_STORED *, b)        \
    X(MATRIX, global const PART *, cosine) \
    X(SCALAR, element, alpha)              \
    X(SCALAR, element, beta)               \
    X(SIZE, int, has_beta)                 \
    X(SIZE, int, m)                        \
    X(SIZE, int, n)                        \
    X(SIZE, int, batch)                    \
    X(SIZE, int, tile_m)                   \
    X(SIZE, int, tile_n)                   \
    X(SIZE, int, streams)                  \
    X(SIZE, int, conjugate_a)              \
    X(SIZE, int, conjugate_b)

#define MAP_ROTG_ARGUMENTS(X)                    \
    X(MATRIX, global element *restrict, a)       \
    X(MATRIX, global const element *restrict, b) \
    X(MATRIX, global real *restrict, cosine)     \
    X(MATRIX, global element *restrict, sine)    \
    X(SIZE, int, batch)
