/* FFT on GPUs with a line in the registers of a team of work-items. The first stage reads global memory and the last
 * writes it. Local memory only exchanges points between stages, unless a team's points would coalesce badly.
 * stockham.cl and exchange.cl have further options.
 *   FORM, LENGTH                as in line.cl
 *   SLOTS                       slots of local memory
 *   IN_WEAVE, WEAVE, OUT_WEAVE  the lines that neighbouring work-items span at the input, between stages and at the
 *                               output; see find_seat in exchange.cl
 *   IN_PITCH, OUT_PITCH         if not 0, that side passes through local memory, with this stride between lines
 *   MIRROR_PITCH                the same for the exchange that ends an even R2C
 *   TWISTED                     the pass has a four-step twiddle
 *   BLUESTEIN                   the steps of a convolution that this pass does, as a set of pm_bluestein_step
 *   WHOLE_LENGTH, STRIDE        in the first and last of the three passes of a long convolution: the transform's
 *                               length, and the distance in it between a line's points. A line's twist is its number
 *   PAIRS, CHIRP, SPECTRUM      indices into the weights
 */
/* Sample options: TYPE=cf32|cf64 STAGES=2 RADICES=8,4,1,1,1,1 BUTTERFLIES=4,8,0,0,0,0 SPANS=1,8,1,1,1,1
 * TWIDDLES=0,0,0,0,0,0 PITCHES=36,0,0,0,0,0 ROWS=4,0,0,0,0,0 GAPS=0,0,0,0,0,0 RADIX_MASK=272 PAIRS=32 CHIRP=64
 * SPECTRUM=80 TEAM=4 POINTS=8 SLOTS=576 FORM=1|4 LENGTH=32 ROUNDS=1 IN_WEAVE=1 WEAVE=4 OUT_WEAVE=4 IN_PITCH=0|33
 * OUT_PITCH=33 MIRROR_PITCH=33 TWISTED=0 BLUESTEIN=0 WHOLE_LENGTH=0 STRIDE=1 */
/* Sample options: TYPE=cf32|cf64 STAGES=2 RADICES=8,4,1,1,1,1 BUTTERFLIES=4,8,0,0,0,0 SPANS=1,8,1,1,1,1
 * TWIDDLES=0,0,0,0,0,0 PITCHES=36,0,0,0,0,0 ROWS=4,0,0,0,0,0 GAPS=0,0,0,0,0,0 RADIX_MASK=272 PAIRS=32 CHIRP=64
 * SPECTRUM=80 TEAM=4 POINTS=8 SLOTS=576 FORM=0 LENGTH=13 ROUNDS=4 IN_WEAVE=16 WEAVE=1 OUT_WEAVE=1 IN_PITCH=0
 * OUT_PITCH=0 MIRROR_PITCH=0 TWISTED=1 BLUESTEIN=1|7 WHOLE_LENGTH=13 STRIDE=1 */
/* Sample options: TYPE=cf32|cf64 STAGES=1|2 RADICES=8,8,1,1,1,1 BUTTERFLIES=8,8,0,0,0,0 SPANS=1,8,1,1,1,1
 * TWIDDLES=0,0,0,0,0,0 PITCHES=0,0,0,0,0,0 ROWS=0,0,0,0,0,0 GAPS=0,0,0,0,0,0 RADIX_MASK=256 PAIRS=64 CHIRP=64
 * SPECTRUM=64 TEAM=8 POINTS=8 SLOTS=128 FORM=0 LENGTH=64 ROUNDS=1 IN_WEAVE=1 WEAVE=1 OUT_WEAVE=1 IN_PITCH=0
 * OUT_PITCH=0 MIRROR_PITCH=0 TWISTED=0 BLUESTEIN=0 WHOLE_LENGTH=0 STRIDE=1 LANES=32 */
#include "common/element.cl"

typedef real lane;

#include "fft/register_io.cl"
#include "fft/stockham.cl"

#define ROUND_TRIP ((STORE_OPS & PM_IO_ROUND_TRIP) != 0)
#define CONVOLVED ((BLUESTEIN & PM_CONVOLVE) | ROUND_TRIP)
#define IS_PART (BLUESTEIN != 0 && BLUESTEIN != PM_WHOLE_CONVOLUTION)

/* A convolution goes through the stages and back. A folded C2R only goes back. */
#define STARTS_BACK (FOLDED && FORM == PM_ODD_C2R)
#define LAST_STAGE STAGE(STAGES - 1)
#define IN_STAGE STAGE(STARTS_BACK ? STAGES - 1 : 0)
#define OUT_STAGE STAGE(CONVOLVED ? 0 : STARTS_BACK ? 0 : STAGES - 1)

INLINE int twist_of(const lines *where, seat s)
{
    return where->twist + min(s.line, where->count - 1) * where->lane_twist;
}

/* The place in the whole transform of the work-item's first point. */
INLINE int position_of(const lines *where, seat s) { return IS_PART ? s.rank * STRIDE + twist_of(where, s) : s.rank; }

/* Tests whether x[n] is a point of the line itself, rather than a convolution's padding. The convolution of an odd real
 * line reads or writes only half the spectrum, which is `points` points. */
INLINE bool is_in_line(const lines *where, seat s, int n, const stage t, const int points, const bool chirped)
{
    const int first = point_number(n, t) * STRIDE;
    return holds_one_of(s, n, t, CONVOLVED != 0 && points < LENGTH ? points : LENGTH) &&
           (!IS_PART || !chirped || first + TEAM * STRIDE <= WHOLE_LENGTH ||
            (first < WHOLE_LENGTH && position_of(where, s) < WHOLE_LENGTH - first));
}

/* exp(-i pi k / LENGTH), of which the table has the first half. */
INLINE real2 pair_weight(global const real2 *weights, int k)
{
    const real2 w = weights[PAIRS + min(k, LENGTH - k)];
    return (real2)(2 * k > LENGTH ? -w.x : w.x, w.y);
}

/* The tables that a line is multiplied by. */
typedef struct {
    global const real2 *weights, *chirp, *spectrum;
} tables;

/* An odd C2R is the real part of the forward transform of the conjugated spectrum. A convolution uses only the first
 * half of that spectrum, doubled. */
INLINE point take_frequency(port line, int k)
{
    const point x = take(line, min(k, LENGTH - k));
    return k == 0 ? make_point(x.re, 0) : times_real(2 * k < LENGTH ? conjugated(x) : x, CONVOLVED ? 2 : 1);
}

/* A folded line computes one frequency of each conjugate pair, but both if they are multiples of the first radix. */
INLINE void give_frequency(port line, int k, point x)
{
    const bool is_only_one = FOLDED && (uint)k % FIRST_RADIX != 0;
    if (2 * k < LENGTH || is_only_one)
        give(line, min(k, LENGTH - k), 2 * k < LENGTH ? x : conjugated(x));
}

INLINE void load_line(point *x, const lines *where, local slot *slots, seat s, tables t, real sign, const bool paired)
{
    if (s.line >= where->count)
        return;
    const port in = open_port(where->in, slots, IN_PITCH, s.line, FORM == PM_ODD_C2R ? 0 : s.rank, paired),
               mirror = open_port(where->in, slots, IN_PITCH, s.line, -s.rank, paired);
    FOR_POINTS (n, IN_STAGE) {
        const int i = point_number(n, IN_STAGE);
        if (!is_in_line(where, s, n, IN_STAGE, IN_POINTS, BLUESTEIN & PM_CHIRP_IN))
            continue;
        x[n] = FORM == PM_ODD_C2R ? take_frequency(in, frequency_of(s, n, IN_STAGE)) : take(in, i);
        if (FORM == PM_EVEN_C2R) {
            const real2 weight = pair_weight(t.weights, s.rank + i);
            point high = take(mirror, LENGTH - i);
            merge_pair(&x[n], &high, weight, n == 0 && s.rank == 0);
        }
        if (BLUESTEIN & PM_CHIRP_IN)
            x[n] = times(x[n], (t.chirp + position_of(where, s))[i * STRIDE]);
        else
            x[n].im *= sign;
    }
}

/* The product is conjugated, so that a forward transform gives the conjugate of its inverse. multiply_by_chirp, or the
 * final scaling, conjugates it back. */
INLINE void multiply_by_spectrum(point *x, const lines *where, seat s, global const real2 *spectrum)
{
    global const real2 *const own = spectrum + (IS_PART ? twist_of(where, s) * LENGTH : 0) + s.rank;
    FOR_POINTS (n, LAST_STAGE) {
        if (!has_turn(s, n / LAST_STAGE.radix, LAST_STAGE))
            continue;
#if ROUND_TRIP
        const real2 factor = filter_at(where->out, min(s.line, where->count - 1), s.rank + point_number(n, LAST_STAGE));
#else
        const real2 factor = own[point_number(n, LAST_STAGE)];
#endif
        x[n] = conjugated(times(x[n], factor));
    }
}

INLINE void multiply_by_chirp(point *x, const lines *where, seat s, global const real2 *chirp)
{
    FOR_POINTS (n, OUT_STAGE)
        if (is_in_line(where, s, n, OUT_STAGE, OUT_POINTS, true))
            x[n] = times(conjugated(x[n]), (chirp + position_of(where, s))[point_number(n, OUT_STAGE) * STRIDE]);
}

/* Turns the half-length complex transform into the real line's spectrum, and returns the Nyquist frequency's point. */
INLINE point separate_line(point *x, local slot *slots, seat s, global const real2 *weights)
{
    point mirror[POINTS] = {0};
    fetch_mirror(x, mirror, slots + s.line * MIRROR_PITCH, s, OUT_STAGE, LENGTH);
    FOR_POINTS (n, OUT_STAGE)
        if (holds_one_of(s, n, OUT_STAGE, LENGTH))
            separate_pair(&x[n], &mirror[n], pair_weight(weights, s.rank + point_number(n, OUT_STAGE)));
    return mirror[0];
}

/* Each twiddle is the product of a root for the work-item and a root for the register, since a table lookup for each
 * point would be a scattered load. */
INLINE void twist_line(point *x, seat s, int twist, global const real2 *roots, int fine_bits)
{
    const real2 own = root_of_unity(roots, fine_bits, min(s.rank, LENGTH - 1) * twist);
    FOR_POINTS (n, OUT_STAGE)
        if (holds_one_of(s, n, OUT_STAGE, LENGTH))
            x[n] = times(x[n],
                         n == 0 ? own
                                : multiply(own, root_of_unity(roots, fine_bits, point_number(n, OUT_STAGE) * twist)));
}

INLINE void store_line(const point *x, point nyquist, const lines *where, local slot *slots, seat s, const bool paired)
{
    if (s.line >= where->count)
        return;
    const port out = open_port(where->out, slots, OUT_PITCH, s.line, FORM == PM_ODD_R2C ? 0 : s.rank, paired);
    FOR_POINTS (n, OUT_STAGE) {
        if (!is_in_line(where, s, n, OUT_STAGE, OUT_POINTS, BLUESTEIN & PM_CHIRP_OUT))
            continue;
        if (FORM == PM_ODD_R2C)
            give_frequency(out, frequency_of(s, n, OUT_STAGE), x[n]);
        else
            give(out, point_number(n, OUT_STAGE), x[n]);
    }
    if (FORM == PM_EVEN_R2C && s.rank == 0)
        give(out, LENGTH, nyquist);
}

/* A backward transform is a forward one between two conjugations; a convolution has its direction in the chirp. */
KERNEL_WITH(fft_gpu_registers, FFT_LINES_ARGUMENTS)
{
    local slot slots[SLOTS];
    const lines where = LINES((int)get_group_id(0), GROUP_LINES);
    const seat reader = find_seat(IN_WEAVE), middle = find_seat(WEAVE), writer = find_seat(OUT_WEAVE);
    const tables t = {weights, IS_PART ? factors : weights + CHIRP, IS_PART ? factors : weights + SPECTRUM};
    const real sign = BLUESTEIN == 0 && args.backward ? -1 : 1;
    point x[POINTS] = {0};
    if (IN_PITCH) {
        stage_lines(where.in, where.count, slots, IN_PITCH, IN_POINTS, true);
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    }
    if (IN_PITCH || where.in.paired)
        load_line(x, &where, slots, reader, t, sign, true);
    else
        load_line(x, &where, slots, reader, t, sign, false);

    const route there = {slots, weights, reader, middle, CONVOLVED ? middle : writer, IN_PITCH == 0},
                back = {slots, weights, writer, middle, CONVOLVED ? middle : reader, !CONVOLVED & !IN_PITCH};
    if (!STARTS_BACK)
        transform(x, there);
    if (CONVOLVED)
        multiply_by_spectrum(x, &where, middle, t.spectrum);
    if (STARTS_BACK | CONVOLVED)
        transform_back(x, back);
    if (BLUESTEIN & PM_CHIRP_OUT)
        multiply_by_chirp(x, &where, writer, t.chirp);
    const point nyquist = times_real(FORM == PM_EVEN_R2C ? separate_line(x, slots, writer, weights) : x[0], scale);
    FOR_POINTS (n, OUT_STAGE)
        x[n] = make_point(x[n].re * scale, x[n].im * (ROUND_TRIP ? -scale : sign * scale));
    if (TWISTED)
        twist_line(x, writer, twist_of(&where, writer), roots, args.fine_bits);

    if (OUT_PITCH)
        barrier(CLK_LOCAL_MEM_FENCE);
    if (OUT_PITCH || where.out.paired)
        store_line(x, nyquist, &where, slots, writer, true);
    else
        store_line(x, nyquist, &where, slots, writer, false);
    if (OUT_PITCH) {
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        stage_lines(where.out, where.count, slots, OUT_PITCH, OUT_POINTS, false);
    }
}
