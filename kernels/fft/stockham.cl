/* Stockham's algorithm, which needs no reordering, on a line in the registers of a team.
 *   STAGES                                 the number of stages. RADIX_MASK is as in stages.cl
 *   RADICES, BUTTERFLIES, SPANS, TWIDDLES  lists of six: the fields of each stage
 *   PITCHES, ROWS, GAPS                    the same for the layout of the exchange after it
 *
 * The spectrum of real points is symmetric, so the first stage of an odd real line passes on only the first half of
 * its outputs. The line is then *folded*: the later stages make only the frequencies that those outputs lead to.
 */
#ifndef STOCKHAM_CL
#define STOCKHAM_CL

#include "fft/exchange.cl"
#include "fft/more_butterflies.cl"

/* These are macros so that a constant index is resolved before inlining, which saves some compilers half a minute. */
#define ENTRY(i, list) ONE_OF(i, list)
#define ONE_OF(i, a, b, c, d, e, f) ((i) == 0 ? a : (i) == 1 ? b : (i) == 2 ? c : (i) == 3 ? d : (i) == 4 ? e : f)
#define STAGE(i) ((stage){ENTRY(i, RADICES), ENTRY(i, BUTTERFLIES), ENTRY(i, SPANS), ENTRY(i, TWIDDLES)})

#define FIRST_RADIX ENTRY(0, RADICES)
#define KEPT_OUTPUTS ENTRY(1, SPANS)
#define FOLDED (KEPT_OUTPUTS < FIRST_RADIX)

/* Returns the frequency that x[n] holds in the last stage. */
INLINE int frequency_of(seat s, int n, const stage t)
{
    const uint number = s.rank + n / t.radix * TEAM, kept = KEPT_OUTPUTS, radix = FIRST_RADIX;
    return FOLDED ? (int)(number / kept * radix + number % kept + n % t.radix * (t.butterflies / kept * radix))
                  : s.rank + point_number(n, t);
}

#define TRY_RADIX(R)                         \
    if ((RADIX_MASK >> R & 1) && radix == R) \
        butterfly_##R(x);

INLINE void butterfly(point *x, const int radix){FOR_RADICES(TRY_RADIX) FOR_MORE_RADICES(TRY_RADIX)}

INLINE void unfold(point *x, const int radix)
{
    UNROLL
    for (int q = 1; q <= radix / 2; q++)
        x[radix - q] = conjugated(x[q]);
}

INLINE void twiddle(point *x, global const real2 *twiddles, const stage t)
{
    UNROLL
    for (int q = 1; q < (t.span > 1 ? t.radix : 1); q++)
        x[q] = times(x[q], twiddles[(q - 1) * t.span]);
}

/* Going back, the twiddles follow the butterfly. */
INLINE void run_stage(point *x, seat s, global const real2 *weights, const stage t, const bool back)
{
    FOR_TURNS (turn, t) {
        const uint number = has_turn(s, turn, t) ? s.rank + turn * TEAM : 0;
        global const real2 *const twiddles = weights + t.twiddles + number % t.span;
        point *const own = x + turn * t.radix;
        if (FOLDED && back && t.span == 1)
            unfold(own, t.radix);
        if (!back)
            twiddle(own, twiddles, t);
        butterfly(own, t.radix);
        if (back)
            twiddle(own, twiddles, t);
    }
}

/* What the stages use, and the work-item's seats in them. */
typedef struct {
    local slot *slots;
    global const real2 *weights;
    seat first, middle, last;
    bool slots_are_free;
} route;

#define SEAT(r, i) ((i) == 0 ? (r).first : (i) == STAGES - 1 ? (r).last : (r).middle)

/* The exchange between stages i and i + 1, and the stage that it leads to. */
#define TAKE_STEP(i, back)                                                                         \
    if ((i) + 1 < STAGES) {                                                                        \
        const handover h = {{ENTRY(i, PITCHES), ENTRY(i, ROWS), ENTRY(i, GAPS)},                   \
                            STAGE(i),                                                              \
                            STAGE((i) + 1),                                                        \
                            SEAT(r, i),                                                            \
                            SEAT(r, (i) + 1)};                                                     \
        exchange(x, r.slots, h, back, (i) == (back ? STAGES - 2 : 0) && r.slots_are_free);         \
        run_stage(x, back ? h.early_seat : h.late_seat, r.weights, back ? h.early : h.late, back); \
    }

INLINE void transform(point *x, const route r)
{
    run_stage(x, r.first, r.weights, STAGE(0), false);
    TAKE_STEP(0, false)
    TAKE_STEP(1, false)
    TAKE_STEP(2, false)
    TAKE_STEP(3, false)
    TAKE_STEP(4, false)
}

/* The DFT matrix is symmetric, so running the transposed stages in reverse order computes the same transform. */
INLINE void transform_back(point *x, const route r)
{
    run_stage(x, SEAT(r, STAGES - 1), r.weights, STAGE(STAGES - 1), true);
    TAKE_STEP(4, true)
    TAKE_STEP(3, true)
    TAKE_STEP(2, true)
    TAKE_STEP(1, true)
    TAKE_STEP(0, true)
}

#endif
