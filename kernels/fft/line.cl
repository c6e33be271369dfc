/* All that happens to a line between loading and storing it. The host's line_tables.c lays out the tables.
 *
 * The core is a complex transform of `length` points. Point i goes in at slot entry[i], and point k comes out at
 * slot exit[k]; those tables hold the digit reversal, Rader's permutations and the direction. The core runs the
 * stages on `size` points: once, or for a convolution twice, the second time in the second half of the scratch.
 *   FIXED_RADICES  if defined, the list of radices and a 0; and FIXED_SHAPE the fields of pm_line_shape
 */
#ifndef LINE_CL
#define LINE_CL

#include "fft/arguments.h"
#include "fft/stages.cl"

typedef struct {
    pm_line_shape shape;
    global const pm_line_program *program;
    global const int *entry, *exit, *reversed;
    global const real2 *weights;
    SCRATCH point *points;
} line;

INLINE line open_line(global const pm_line_program *program, global const real2 *weights, SCRATCH point *points)
{
#ifdef FIXED_RADICES
    const pm_line_shape shape = {FIXED_SHAPE};
#else
    const pm_line_shape shape = program->shape;
#endif
    global const int *const entry = (global const int *)(program + 1);
    const line l = {shape, program, entry, entry + shape.length + 1, entry + 2 * (shape.length + 1), weights, points};
    return l;
}

INLINE void run_stages(line l, SCRATCH point *points, team t)
{
    const bool real_input = l.shape.form >= PM_ODD_R2C && l.shape.core == PM_PLAIN;
    stage s = {points, l.weights, 0, 1, 0, l.shape.size, real_input};
#if defined(FIXED_RADICES)
    const int radices[] = {FIXED_RADICES};
    UNROLL
    for (int i = 0; i < (int)(sizeof radices / sizeof radices[0]) - 1; i++) {
        s.radix = radices[i];
        run_stage(s, t);
        SYNCHRONIZE();
        advance(&s);
    }
#elif TEAMS
    for (int i = 0; i < l.program->stage_count; i++) {
        s.radix = l.program->radices[i];
        run_stage(s, t);
        SYNCHRONIZE();
        advance(&s);
    }
#else
    for (int first = 0, end = l.program->cached_stages; first < end; first = end, end = l.program->stage_count) {
        const stage start = s;
        int piece = s.span;
        for (int i = first; i < end; i++)
            piece *= l.program->radices[i];
        for (int corner = 0; corner < l.shape.size; corner += piece) {
            s = start;
            s.first = corner;
            s.end = corner + piece;
            for (int i = first; i < end; i++) {
                s.radix = l.program->radices[i];
                run_stage(s, t);
                advance(&s);
            }
        }
    }
#endif
}

/* An odd C2R is a Hartley transform, which is this step before and after a transform of real input. */
INLINE void fold_hartley(line l, global const int *slots, team t)
{
    FOR_EACH (k, l.shape.length / 2 + 1, t) {
        const point x = l.points[slots[k]];
        l.points[slots[k]] = make_point(k == 0 ? x.re : x.re - x.im, (lane)0);
        if (k > 0)
            l.points[slots[l.shape.length - k]] = make_point(x.re + x.im, (lane)0);
    }
}

/* Entry `length` of the tables `entry` and `exit` is the slot of the Nyquist frequency. */
INLINE void fold_pairs(line l, global const int *slots, const bool merging, team t)
{
    const int n = l.shape.length;
    FOR_EACH (k, n / 2 + 1, t) {
        point low = l.points[slots[k]], high = l.points[slots[k == 0 && !merging ? 0 : n - k]];
        if (merging)
            merge_pair(&low, &high, weight_at(l.weights + l.program->pair_weights + k), k == 0);
        else
            separate_pair(&low, &high, weight_at(l.weights + l.program->pair_weights + k));
        l.points[slots[n - k]] = high;
        l.points[slots[k]] = low;
    }
}

INLINE void multiply_by_chirp(line l, global const int *slots, team t)
{
    FOR_EACH (i, l.shape.length, t)
        l.points[slots[i]] = times(l.points[slots[i]], weight_at(l.weights + l.program->chirp + i));
}

/* In Rader's convolution, point 0 stays aside: it is added to every output, and output 0 is the sum of all. */
INLINE void multiply_by_spectrum(line l, team t)
{
    FOR_EACH (k, l.shape.size, t) {
        const point x = l.points[slot_of(k)];
        point product = times(x, weight_at(l.weights + l.program->spectrum + k));
        if (l.shape.core == PM_RADER && k == 0) {
            product = plus(product, l.points[l.entry[0]]);
            l.points[l.entry[0]] = plus(l.points[l.entry[0]], x);
        }
        l.points[l.program->second_half + l.reversed[k]] = product;
    }
}

/* With a fixed shape, the steps that a line does not take vanish along with their barriers. */
#ifdef FIXED_RADICES
#define STEP(condition, action) \
    if (condition) {            \
        action;                 \
        SYNCHRONIZE();          \
    }
#else
#define STEP(condition, action) \
    if (condition) {            \
        action;                 \
    }                           \
    SYNCHRONIZE()
#endif

INLINE void start_bluestein(line l, team t)
{
    multiply_by_chirp(l, l.entry, t);
    FOR_EACH (i, l.shape.size - l.shape.length, t)
        l.points[l.reversed[l.shape.length + i]] = make_point((lane)0, (lane)0);
}

INLINE void transform_line(line l, team t)
{
    const int form = l.shape.form, core = l.shape.core;
    STEP(form == PM_EVEN_C2R, fold_pairs(l, l.entry, true, t));
    STEP(form == PM_ODD_C2R, fold_hartley(l, l.entry, t));
    STEP(core == PM_BLUESTEIN, start_bluestein(l, t));
    NO_UNROLL
    for (int round = 0; round < (core == PM_PLAIN ? 1 : 2); round++) {
        run_stages(l, l.points + (round == 0 ? 0 : l.program->second_half), t);
        STEP(core != PM_PLAIN && round == 0, multiply_by_spectrum(l, t));
    }
    STEP(core == PM_BLUESTEIN, multiply_by_chirp(l, l.exit, t));
    STEP(form == PM_EVEN_R2C, fold_pairs(l, l.exit, false, t));
    STEP(form == PM_ODD_C2R, fold_hartley(l, l.exit, t));
}

#endif
