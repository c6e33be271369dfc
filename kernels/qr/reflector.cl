/* Householder reflectors in LAPACK's form. For a column (alpha, x), the adjoint of I - tau v v^H leaves (beta, 0),
 * where beta is real and v is (1, x / (alpha - beta)). */
#ifndef REFLECTOR_CL
#define REFLECTOR_CL

#include "common/matrix.cl"
#include "qr/arguments.h"

/* A column whose largest part lies outside 1 / NORM_BOUND to NORM_BOUND is first scaled by a power of two. Its sum of
 * squares is then in range, and any squares that underflow are negligible. */
#if DOUBLE
#define NORM_BOUND 0x1p400
#define NORM_SCALE 0x1p600
#else
#define NORM_BOUND 0x1p40f
#define NORM_SCALE 0x1p84f
#endif

INLINE real by_size(real largest, real factor)
{
    return largest < 1 / NORM_BOUND ? factor : largest > NORM_BOUND ? 1 / factor : 1;
}

INLINE real scale_for(real largest) { return by_size(largest, NORM_SCALE); }
INLINE real unscale_for(real largest) { return by_size(largest, 1 / NORM_SCALE); }

INLINE real larger(real a, real b) { return b > a ? b : a; }
INLINE real largest_part(element a) { return larger(fabs(parts_of(a).x), fabs(parts_of(a).y)); }
INLINE real square_of(element a) { return parts_of(multiply(a, conjugate_if(a, true))).x; }

typedef struct {
    real beta;
    element tau, inverse; /* `inverse` is 1 / (alpha - beta) */
} reflector;

/* `squares` is the squared norm of x. If x is zero and alpha is real, the reflector is the identity. */
INLINE reflector make_reflector(element alpha, real squares, bool x_is_zero)
{
    const reflector identity = {parts_of(alpha).x, from_real(0), from_real(1)};
    if (x_is_zero && parts_of(alpha).y == 0)
        return identity;
    const real beta = -copysign(sqrt(square_of(alpha) + squares), parts_of(alpha).x);
    const element gap = alpha - from_real(beta);
    const reflector made = {beta, -gap / beta, COMPLEX ? conjugate_if(gap, true) / square_of(gap) : reciprocal(gap)};
    return made;
}

/* Replaces a column by beta and v, and returns tau. */
INLINE element reduce_column(global element *column, index_t stride, int rows)
{
    real largest_below = 0, squares = 0;
    NO_UNROLL
    for (int i = 1; i < rows; i++)
        largest_below = larger(largest_below, largest_part(column[i * stride]));
    const real largest = larger(largest_below, largest_part(*column)), scale = scale_for(largest);
    NO_UNROLL
    for (int i = 1; i < rows; i++)
        squares += square_of(column[i * stride] * scale);
    const reflector r = make_reflector(*column * scale, squares, largest_below == 0 && squares == 0);
    NO_UNROLL
    for (int i = 1; i < rows; i++)
        column[i * stride] = multiply(column[i * stride] * scale, r.inverse);
    *column = from_real(r.beta * unscale_for(largest));
    return r.tau;
}

/* Applies I - tau v v^H to the first column of C. v is the first column of `v`, with an implicit 1 at its top. */
INLINE void reflect_column(matrix v, bool conjugate, element tau, matrix c, int rows)
{
    element sum = *c.data;
    NO_UNROLL
    for (int i = 1; i < rows; i++)
        sum = multiply_add(conjugate_if(*at(v, i, 0), !conjugate), *at(c, i, 0), sum);
    const element weight = -multiply(tau, sum);
    *c.data += weight;
    NO_UNROLL
    for (int i = 1; i < rows; i++)
        *at(c, i, 0) = multiply_add(conjugate_if(*at(v, i, 0), conjugate), weight, *at(c, i, 0));
}

#endif
