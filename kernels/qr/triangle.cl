/* Computes the T of a block reflector I - V T V^H from V^H V. T's rows are independent, so each has a work-item. */
#include "common/matrix.cl"
#include "qr/arguments.h"

KERNEL_WITH(qr_triangle, QR_TRIANGLE_ARGUMENTS)
{
    const int row = (int)get_global_id(0) % args.n, index = (int)get_global_id(0) / args.n;
    for (int col = 0; col < args.n && index < args.batch; col++) {
        const matrix t = MATRIX_OF(t, index), gram = MATRIX_OF(gram, index);
        const element tau = conjugate_if(*at(MATRIX_OF(tau, index), col, 0), args.conjugate);
        element sum = 0;
        /* Going backward makes neighbouring work-items use the same k at the same time. */
        for (int k = col - 1; k >= row; k--)
            sum = multiply_add(*at(t, row, k), *at(gram, k, col), sum);
        *at(t, row, col) = col < row ? from_real(0) : col == row ? tau : -multiply(tau, sum);
    }
}
