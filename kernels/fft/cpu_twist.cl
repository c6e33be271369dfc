/* The twiddles of a four-step pass, for lines in the lanes of a vector. */
#ifndef CPU_TWIST_CL
#define CPU_TWIST_CL

typedef struct {
    global const real2 *roots;
    global const point *lane_roots;
    int fine_bits;
    int twist; /* of the first lane */
} twister;

/* Each lane's twiddle is the first lane's times a root near 1, and `lane_roots` holds that root minus 1. */
INLINE point twisted(point x, twister t, int k, bool lanes_differ)
{
    x = times(x, root_of_unity(t.roots, t.fine_bits, k * t.twist));
    if (!lanes_differ)
        return x;
    const point w = t.lane_roots[k];
    return make_point(x.re + (x.re * w.re - x.im * w.im), x.im + (x.re * w.im + x.im * w.re));
}

#endif
