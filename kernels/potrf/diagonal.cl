/* What all of Cholesky's kernels share. */
#ifndef DIAGONAL_CL
#define DIAGONAL_CL

#include "getrf/factoring.cl"
#include "potrf/arguments.h"

/* Returns the square root of the updated diagonal element `left`. If `left` is not positive it returns 1, so that the
 * factorisation carries on, and *failed records the first such step, counted from 1. */
INLINE real diagonal_root(element left, int step, int *failed)
{
    const real square = parts_of(left).x;
    const bool fails = square <= 0 || isnan(square);
    *failed = *failed == 0 && fails ? step + 1 : *failed;
    return sqrt(fails ? 1 : square);
}

/* sum - a conj(b) */
INLINE element subtract_conjugate_product(element sum, element a, element b)
{
    return multiply_add(-a, conjugate_if(b, true), sum);
}

#endif
