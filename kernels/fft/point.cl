/* Complex points. The includer defines the type `lane`: a real on GPUs, or on CPUs a vector with one transform in each
 * of its lanes. */
#ifndef POINT_CL
#define POINT_CL

#include "common/element.cl"

typedef struct __attribute__((aligned(2 * sizeof(lane)))) {
    lane re, im;
} point;

INLINE point make_point(lane re, lane im)
{
    const point p = {re, im};
    return p;
}

INLINE point point_of(real2 x) { return make_point((lane)x.x, (lane)x.y); }
INLINE point plus(point a, point b) { return make_point(a.re + b.re, a.im + b.im); }
INLINE point minus(point a, point b) { return make_point(a.re - b.re, a.im - b.im); }
INLINE point conjugated(point a) { return make_point(a.re, -a.im); }
INLINE point times_minus_i(point a) { return make_point(a.im, -a.re); }
INLINE point times_real(point a, real w) { return make_point(a.re * w, a.im * w); }
INLINE point add_times_real(point sum, point a, real w) { return make_point(a.re * w + sum.re, a.im * w + sum.im); }
INLINE point times(point a, real2 w) { return make_point(a.re * w.x - a.im * w.y, a.re * w.y + a.im * w.x); }
INLINE point times_lanes(point a, point w) { return make_point(a.re * w.re - a.im * w.im, a.re * w.im + a.im * w.re); }

/* A real transform of length 2 n is a complex one of length n, followed by this step on each pair of points k and n -
 * k. w is exp(-i pi k / n). The results are twice their true values. */
INLINE void separate_lanes(point *low, point *high, point w)
{
    const point sum = plus(*low, conjugated(*high)),
                turned = times_lanes(times_minus_i(minus(*low, conjugated(*high))), w);
    *low = plus(sum, turned);
    *high = make_point(sum.re - turned.re, turned.im - sum.im);
}

/* The inverse of separate_pair, times 2. */
INLINE void merge_lanes(point *low, point *high, point w)
{
    const point sum = plus(*low, conjugated(*high)),
                turned = times_lanes(times_minus_i(minus(*low, conjugated(*high))), conjugated(w));
    *low = minus(sum, turned);
    *high = conjugated(plus(sum, turned));
}

/* Applies separate_lanes with the same k in all lanes, and halves the results to their true values. */
INLINE void separate_pair(point *low, point *high, real2 w)
{
    separate_lanes(low, high, point_of(w));
    *low = times_real(*low, (real)0.5f);
    *high = times_real(*high, (real)0.5f);
}

/* The first pair is real by symmetry, whatever the caller left in its imaginary parts. */
INLINE void merge_pair(point *low, point *high, real2 w, bool first)
{
    if (first)
        low->im = high->im = 0;
    merge_lanes(low, high, point_of(w));
}

#endif
