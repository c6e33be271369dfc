/* The arguments of the kernels for products with a triangle, in the form that common/arguments.cl describes. */

/* The kernels that use elements.cl compute `count` elements of a batch of m x n matrices, `items` for each work-item.
 * Row 0 of these matrices is row `first_row` of the whole product. */
#define LEVEL3_ELEMENTS_ARGUMENTS(X) \
    X(SIZE, int, m)                  \
    X(SIZE, int, n)                  \
    X(SIZE, int, count)              \
    X(SIZE, int, items)              \
    X(SIZE, int, first_row)          \
    X(SIZE, int, upper)

#define LEVEL3_EXPAND_ARGUMENTS(X)              \
    X(MATRIX, global STORED *restrict, full)    \
    X(MATRIX, global const STORED *restrict, a) \
    X(SIZE, int, hermitian)                     \
    SHARED_ARGUMENTS(X, elements, LEVEL3_ELEMENTS_ARGUMENTS)

#define LEVEL3_DIAGONAL_ARGUMENTS(X)            \
    X(MATRIX, global element *restrict, sums)   \
    X(MATRIX, global const STORED *restrict, a) \
    X(MATRIX, global const STORED *restrict, b) \
    X(SIZE, int, order)                         \
    X(SIZE, int, block)                         \
    X(SIZE, int, conjugate)                     \
    X(SIZE, int, unit)                          \
    SHARED_ARGUMENTS(X, elements, LEVEL3_ELEMENTS_ARGUMENTS)

#define LEVEL3_MERGE_ARGUMENTS(X)                   \
    X(MATRIX, global RESULT *restrict, c)           \
    X(MATRIX, global const element *restrict, sums) \
    X(SCALAR, element, alpha)                       \
    X(SCALAR, element, beta)                        \
    X(SIZE, int, order)                             \
    X(SIZE, int, hermitian)                         \
    SHARED_ARGUMENTS(X, elements, LEVEL3_ELEMENTS_ARGUMENTS)

/* Which matrix of C = alpha A B + beta C is stored as a triangle. MIRRORED means symmetric or Hermitian. If a factor is
 * TRIANGULAR, the product is in place: the other factor is C itself. */
#define LEVEL3_MIRRORED_A 0
#define LEVEL3_MIRRORED_B 1
#define LEVEL3_TRIANGULAR_A 2
#define LEVEL3_TRIANGULAR_B 3
#define LEVEL3_TRIANGULAR_C 4

#define LEVEL3_CPU_PACKED_ARGUMENTS(X)                \
    SHARED_ARGUMENTS(X, product, PRODUCT_ARGUMENTS)   \
    SHARED_ARGUMENTS(X, blocks, CPU_BLOCKS_ARGUMENTS) \
    X(SIZE, int, structure)                           \
    X(SIZE, int, upper)                               \
    X(SIZE, int, hermitian)                           \
    X(SIZE, int, unit)
