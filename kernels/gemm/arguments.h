/* The arguments of the GEMM kernels, in the form that common/arguments.cl describes. */

/* C = alpha A B + beta C. A launch computes `products` products: the batch size times `slices`. If k is split, each
 * slice takes slice_k of it and writes its own matrix of C, which is then workspace for gemm/combine to sum. */
#define PRODUCT_ARGUMENTS(X)                    \
    X(MATRIX, global const STORED *restrict, a) \
    X(MATRIX, global const STORED *restrict, b) \
    X(MATRIX, global RESULT *restrict, c)       \
    X(SCALAR, element, alpha)                   \
    X(SCALAR, element, beta)                    \
    X(SIZE, int, m)                             \
    X(SIZE, int, n)                             \
    X(SIZE, int, k)                             \
    X(SIZE, int, products)                      \
    X(SIZE, int, slices)                        \
    X(SIZE, int, slice_k)                       \
    X(SIZE, int, conjugate_a)                   \
    X(SIZE, int, conjugate_b)

/* Each step along k prefetches `a_ahead` more bytes of the next product's A, and likewise for B and C. */
#define GEMM_CPU_DIRECT_ARGUMENTS(X)                \
    SHARED_ARGUMENTS(X, product, PRODUCT_ARGUMENTS) \
    X(BUFFER, volatile global int *, tickets)       \
    X(SIZE, int, tasks)                             \
    X(BUFFER, global element *restrict, scratch)    \
    X(SIZE, int, a_ahead)                           \
    X(SIZE, int, b_ahead)                           \
    X(SIZE, int, c_ahead)                           \
    X(SIZE, int, parts)

#define CPU_BLOCKS_ARGUMENTS(X)                  \
    X(BUFFER, global element *restrict, scratch) \
    X(BUFFER, volatile global int *, tickets)    \
    X(SIZE, int, tasks)                          \
    X(SIZE, int, unit_m)                         \
    X(SIZE, int, parts_down)                     \
    X(SIZE, int, parts_across)                   \
    X(SIZE, int, block_m)                        \
    X(SIZE, int, block_k)

#define GEMM_CPU_PACKED_ARGUMENTS(X)                \
    SHARED_ARGUMENTS(X, product, PRODUCT_ARGUMENTS) \
    SHARED_ARGUMENTS(X, blocks, CPU_BLOCKS_ARGUMENTS)

#define GEMM_CPU_THIN_ARGUMENTS(X)                  \
    SHARED_ARGUMENTS(X, product, PRODUCT_ARGUMENTS) \
    X(SIZE, int, parts)

#define GEMM_GPU_DIRECT_ARGUMENTS(X)                \
    SHARED_ARGUMENTS(X, product, PRODUCT_ARGUMENTS) \
    X(BUFFER, IMAGE, image)                         \
    X(SIZE, int, lanes)

#define GEMM_COMBINE_ARGUMENTS(X)                      \
    X(MATRIX, global RESULT *restrict, c)              \
    X(BUFFER, global const element *restrict, partial) \
    X(SCALAR, element, alpha)                          \
    X(SCALAR, element, beta)                           \
    X(SIZE, int, m)                                    \
    X(SIZE, int, n)                                    \
    X(SIZE, int, slices)                               \
    X(SIZE, int, run)
