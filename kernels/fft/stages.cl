/* A forward transform in scratch memory: decimation in time, in place, from digit-reversed to natural order.
 *   RADIX_MASK   bit r is set if radix r has its own butterfly here
 *   ANY_RADIX    the largest odd radix that the slower general butterfly takes, or 0
 *   PAD_SHIFT    a slot is left empty after every 2^PAD_SHIFT points, so that strides of a power of two spread over the
 *                banks or the cache's sets
 * The includer defines SCRATCH, the address space, and with TEAMS, SYNCHRONIZE(): then several work-items share a line.
 */
#ifndef STAGES_CL
#define STAGES_CL

#include "fft/butterflies.cl"

/* The work-items that share a line. cpu_lines.cl defines its own team, which carries what to prefetch between
 * butterflies. */
#ifndef BETWEEN_BUTTERFLIES
typedef struct {
    int rank, size;
} team;
#define BETWEEN_BUTTERFLIES(t, radix) ((void)0)
#endif

#if TEAMS
#define FOR_EACH(i, count, t) for (int i = (t).rank; i < (count); i += (t).size)
#else
#define FOR_EACH(i, count, t) \
    NO_UNROLL                 \
    for (int i = 0; i < (count); i++)
#define SYNCHRONIZE() ((void)0)
#endif

INLINE int slot_of(int i) { return i + (i >> PAD_SHIFT) + (i >> (2 * PAD_SHIFT)); }

/* Combines transforms of length `span` into ones `radix` times as long, among points `first` to `end` - 1. */
typedef struct {
    SCRATCH point *points;
    global const real2 *twiddles;
    int radix, span, first, end;
    bool real_input; /* the second half of each transform mirrors the first, and is neither read nor made */
} stage;

/* A CPU can broadcast a real as it loads it, but would need shuffles for the parts of a real2. */
INLINE real2 weight_at(global const real2 *w)
{
    global const real *const parts = (global const real *)w;
    return TEAMS ? *w : (real2)(parts[0], parts[1]);
}

/* For a team, consecutive k are adjacent in the table, so that reads coalesce. For a lone work-item, each butterfly's
 * twiddles are adjacent. */
INLINE real2 twiddle(stage s, int radix, int k, int q)
{
    return weight_at(s.twiddles + (TEAMS ? (q - 1) * s.span + k : k * (radix - 1) + q - 1));
}

INLINE void put_output(stage s, int radix, int start, int k, int q, point value)
{
    const bool mirror = radix % 2 == 1 && 2 * q > radix && s.real_input;
    s.points[slot_of(start + (mirror ? (radix - q) * s.span - k : q * s.span + k))] =
        mirror ? conjugated(value) : value;
}

#if TEAMS
#define FOR_EACH_BUTTERFLY(start, k, s, radix, t)                             \
    FOR_EACH (number, (s).end / (radix), t)                                   \
        for (int k = (uint)number % (s).span, start = (number - k) * (radix), \
                 once = !(s).real_input || 2 * k <= (s).span;                 \
             once; once = 0)
#else
#define FOR_EACH_BUTTERFLY(start, k, s, radix, t)                             \
    for (int start = (s).first; start < (s).end; start += (s).span * (radix)) \
        NO_UNROLL                                                             \
    for (int k = 0; k < ((s).real_input ? (s).span / 2 + 1 : (s).span); k++)
#endif

#define RUN_RADIX(R)                                              \
    if ((RADIX_MASK >> R & 1) && s.radix == R) {                  \
        FOR_EACH_BUTTERFLY (start, k, s, R, t) {                  \
            point x[R];                                           \
            BETWEEN_BUTTERFLIES(t, R);                            \
            UNROLL                                                \
            for (int q = 0; q < R; q++)                           \
                x[q] = s.points[slot_of(start + k + q * s.span)]; \
            if (TEAMS ? s.span > 1 : k > 0) {                     \
                UNROLL                                            \
                for (int q = 1; q < R; q++)                       \
                    x[q] = times(x[q], twiddle(s, R, k, q));      \
            }                                                     \
            butterfly_##R(x);                                     \
            UNROLL                                                \
            for (int q = 0; q < R; q++)                           \
                put_output(s, R, start, k, q, x[q]);              \
        }                                                         \
        return;                                                   \
    }

#if ANY_RADIX
/* Intel's GPU compiler keeps the arrays in memory unless their indices are constants. */
#if TEAMS && defined(FIXED_RADICES) && defined(cl_intel_subgroups)
#define OVER_PAIRS UNROLL
#else
#define OVER_PAIRS NO_UNROLL
#endif

/* butterfly_odd with a size that is known only at run time. Its roots of unity follow the stage's twiddles. */
INLINE void any_butterfly(stage s, int start, int k)
{
    const int n = s.radix;
    global const real2 *const roots = s.twiddles + s.span * (n - 1);
    const point first = s.points[slot_of(start + k)];
    point sums[ANY_RADIX / 2], differences[ANY_RADIX / 2], total = first;
    OVER_PAIRS
    for (int j = 1; j <= n / 2; j++) {
        const point a = times(s.points[slot_of(start + k + j * s.span)], twiddle(s, n, k, j));
        const point b = times(s.points[slot_of(start + k + (n - j) * s.span)], twiddle(s, n, k, n - j));
        sums[j - 1] = plus(a, b);
        differences[j - 1] = times_minus_i(minus(a, b));
        total = plus(total, sums[j - 1]);
    }
    put_output(s, n, start, k, 0, total);
    const bool takes_out = n <= 13;
    const point common = takes_out ? add_times_real(first, sums[0], EXACT(-0.5)) : first;
    OVER_PAIRS
    for (int j = n / 2 - 1; j >= 0 && takes_out; j--)
        sums[j] = minus(sums[j], sums[0]);
    for (int q = 1; q <= n / 2; q++) {
        point even = common, odd = make_point((lane)0, (lane)0);
        OVER_PAIRS
        for (int j = 0, power = q; j < n / 2; j++, power += power + q < n ? q : q - n) {
            even = add_times_real(even, sums[j], weight_at(roots + power).x);
            odd = add_times_real(odd, differences[j], weight_at(roots + power).y);
        }
        put_output(s, n, start, k, q, plus(even, odd));
        put_output(s, n, start, k, n - q, minus(even, odd));
    }
}
#endif

INLINE void run_stage(stage s, team t)
{
    FOR_RADICES(RUN_RADIX);
#if ANY_RADIX
    FOR_EACH_BUTTERFLY (start, k, s, s.radix, t)
        any_butterfly(s, start, k);
#endif
}

INLINE void advance(stage *s)
{
    s->twiddles += s->span * (s->radix - 1) + (s->radix % 2 == 1 ? s->radix : 0);
    s->span *= s->radix;
}

#endif
