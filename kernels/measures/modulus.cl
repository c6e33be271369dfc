#ifndef MODULUS_CL
#define MODULUS_CL

#include "common/integers.cl"
#include "measures/arguments.h"

/* |a|, which overflows or underflows only if the result does. */
INLINE real modulus(element a)
{
#if COMPLEX
    const real x = fabs(a.x), y = fabs(a.y), large = x > y ? x : y, small = x > y ? y : x;
    const real ratio = large == small ? 1 : small / large;
    return large * sqrt(1 + ratio * ratio);
#else
    return fabs(a);
#endif
}

/* Returns the half-open range of rows to sum in a column, out of `span` rows from `start`. For a triangle it excludes
 * the diagonal. */
INLINE int2 rows_of(int region, int col, int start, int span, int rows)
{
    const int end = start + min(span, rows - start);
    return (int2)(region == SUM_LOWER ? max(start, col + 1) : start, region == SUM_ABOVE ? min(end, col) : end);
}

INLINE real diagonal_term(int region, matrix a, int col)
{
    return region == SUM_LOWER ? fabs(parts_of(*at(a, col, col)).x) : 0;
}

#endif
