/* The arguments that all GEMM kernels share, and one product of the batch.
 *
 * A launch holds batch x slices products. With several slices, each takes slice_k of the inner length and writes its
 * own matrix of C, which is then workspace for gemm/combine to sum.
 */
#ifndef PRODUCT_CL
#define PRODUCT_CL

#include "common/matrix.cl"

/* size is (m, n, k, batch x slices); split is (slices, slice_k, conjugate A, conjugate B). */
#define PRODUCT_ARGUMENTS                                                                                       \
    const int4 size, const int4 split, const element alpha, const element beta, VIEW_ARGUMENT(const STORED, a), \
        VIEW_ARGUMENT(const STORED, b), MATRIX_ARGUMENT(c)

/* Both factors are seen as `lines` by k: A's lines are its rows, and B's its columns. */
typedef struct {
    global const STORED *data;
    index_t offset, line_stride, k_stride;
    bool conjugate;
} factor;

typedef struct {
    int m, n, k;
    factor a, b;
    matrix c;
    element alpha, beta;
} product;

INLINE global const STORED *factor_at(factor f, int line, int k)
{
    return f.data + (f.offset + line * f.line_stride + k * f.k_stride);
}
INLINE element factor_element(factor f, int line, int k)
{
    return conjugate_if(load_stored(factor_at(f, line, k)), f.conjugate);
}

INLINE factor make_factor(global const STORED *data, index_t offset, index_t line_stride, index_t k_stride, int first_k,
                          int conjugate)
{
    const factor f = {data, offset + first_k * k_stride, line_stride, k_stride, conjugate != 0};
    return f;
}

/* Declares `p`, product number `index` of the launch. */
#define OPEN_PRODUCT(p, index)                                                                                    \
    const int p##_matrix = split.x == 1 ? (index) : (index) / split.x;                                            \
    const int p##_first_k = ((index)-p##_matrix * split.x) * split.y;                                             \
    const product p = {size.x,                                                                                    \
                       size.y,                                                                                    \
                       min(split.y, size.z - p##_first_k),                                                        \
                       make_factor(a_data, VIEW_OFFSET(a, p##_matrix), a_view.y, a_view.z, p##_first_k, split.z), \
                       make_factor(b_data, VIEW_OFFSET(b, p##_matrix), b_view.z, b_view.y, p##_first_k, split.w), \
                       MATRIX(c, index),                                                                          \
                       alpha,                                                                                     \
                       beta}

/* `old` is 0 where beta is. */
INLINE element updated(element old, element alpha, element sum, element beta)
{
    return scaled(old, beta) + scaled(sum, alpha);
}

INLINE void update_element(global element *c, element alpha, element sum, element beta)
{
    *c = updated(is_zero(beta) ? 0 : *c, alpha, sum, beta);
}

#endif
