#include "opencl/fft/roots.h"

#include <math.h>
#include <stdlib.h>

pm_exact pm_root(int64_t power, int64_t order)
{
    /* Whole quarter turns are removed in integers, so the angle is small and roots on the axes are exact. */
    const int64_t turn = (power % order + order) % order, quarters = (8 * turn + order) / (2 * order);
    const long double angle =
        1.57079632679489661923132169163975144L * (long double)(4 * turn - quarters * order) / (long double)order;
    const long double c = cosl(angle), s = sinl(angle);
    const pm_exact turned[] = {{c, -s}, {-s, -c}, {-c, s}, {s, c}};
    return turned[quarters % 4];
}

pm_exact pm_chirp(int64_t j, int64_t n, bool conjugate)
{
    return pm_root((conjugate ? -1 : 1) * (j * j % (2 * n)), 2 * n);
}

bool pm_circle_create(int64_t order, pm_circle *circle)
{
    *circle = (pm_circle){.order = order};
    while (INT64_C(1) << 2 * circle->fine_bits < order)
        circle->fine_bits++;
    const int64_t fine = INT64_C(1) << circle->fine_bits;
    circle->roots = malloc((size_t)(2 * fine) * sizeof(pm_exact));
    for (int64_t i = 0; circle->roots && i < fine; i++) {
        circle->roots[i] = pm_root(i, order);
        circle->roots[fine + i] = pm_root(i * fine, order);
    }
    return circle->roots;
}

pm_exact pm_circle_chirp(const pm_circle *circle, int64_t j, bool conjugate)
{
    const int64_t power = j * j % circle->order, fine = INT64_C(1) << circle->fine_bits;
    const pm_exact a = circle->roots[power & (fine - 1)], b = circle->roots[fine + (power >> circle->fine_bits)];
    const long double im = a.re * b.im + a.im * b.re;
    return (pm_exact){a.re * b.re - a.im * b.im, conjugate ? -im : im};
}

void pm_table_set_real(void *table, portmath_type precision, int64_t index, long double value)
{
    if (precision == PORTMATH_F64)
        ((double *)table)[index] = (double)value;
    else
        ((float *)table)[index] = (float)value;
}

void pm_table_set(void *table, portmath_type precision, int64_t index, pm_exact value)
{
    pm_table_set_real(table, precision, 2 * index, value.re);
    pm_table_set_real(table, precision, 2 * index + 1, value.im);
}
