/* A form of cpu_lines.cl that is compiled for one shape of line and one access pattern on each side. Where the lanes'
 * points are adjacent in memory, the first stage loads them and the last one stores them, which saves passes through
 * the scratch.
 *   FIXED_SHAPE, FIXED_RADICES  as in line.cl; SIZE and STAGE_COUNT repeat their size and number
 *   READS, WRITES               a pm_access each
 *   BACKWARD                    the direction
 *   TWISTS                      0; 1 if the outputs take a four-step twiddle; 2 if that differs from lane to lane
 *   RUNS                        runs (vectors of lines) in a task; prefetching looks one task ahead
 *   RAGGED                      a run may lack some lines
 *   PREFETCHES                  a set of pm_prefetch
 *   STREAMS                     aligned output is written with non-temporal stores
 * The host pads the scratch only where slot_of(a + b) = slot_of(a) + slot_of(b) for a butterfly's start and strides.
 */
/* Sample options: TYPE=cf32|cf64 WIDTH=4|8 FIXED_SHAPE=0,0,64,64,64,64 FIXED_RADICES=4,4,4,0 SIZE=64 STAGE_COUNT=3
 *   RADIX_MASK=16 ANY_RADIX=0 PAD_SHIFT=5 READS=0|2 WRITES=0|1 BACKWARD=1 TWISTS=2 RUNS=2 RAGGED=1 PREFETCHES=15
 *   STREAMS=1 */
/* Sample options: TYPE=cf64 WIDTH=2 FIXED_SHAPE=0,0,64,64,64,64 FIXED_RADICES=4,4,4,0 SIZE=64 STAGE_COUNT=3
 *   RADIX_MASK=16 ANY_RADIX=0 PAD_SHIFT=5 READS=0|1 WRITES=1 BACKWARD=1 TWISTS=2 RUNS=2 RAGGED=1 PREFETCHES=15
 *   STREAMS=1 */
/* Sample options: TYPE=cf32 WIDTH=8 FIXED_SHAPE=0,0,64,64,64,64 FIXED_RADICES=4,4,4,0 SIZE=64 STAGE_COUNT=3
 *   RADIX_MASK=16 ANY_RADIX=0 PAD_SHIFT=5 READS=0|1 WRITES=0|1 BACKWARD=1 TWISTS=0 RUNS=2 RAGGED=1 PREFETCHES=3
 *   STREAMS=0 LOAD_OPS=5 STORE_OPS=36 */
#include "common/vector.cl"
#include "common/workers.cl"

typedef vector lane;
#define SCRATCH global
#define TEAMS 0

#include "fft/line.cl"
#include "fft/pass.cl"

#define LINES_IN_A_RUN (READS == PM_PAIRED ? 2 : WIDTH)

#define ROUND_TRIP ((STORE_OPS & PM_IO_ROUND_TRIP) != 0)
#define THROUGH_SCRATCH(access) ((access) == PM_ALONG || (access) == PM_REALS_ACROSS)

/* The number of loops over all the points, among which the prefetches are spread. */
#define SWEEPS ((1 + ROUND_TRIP) * STAGE_COUNT + (READS != PM_ACROSS) + THROUGH_SCRATCH(WRITES))

#include "fft/cpu_memory.cl"
#include "fft/cpu_pairs.cl"
#include "fft/cpu_twist.cl"

typedef struct {
    line line;
    rows in, out;
    twister twister;
    global point *spare; /* in a round trip's second transform, the results of the first */
} run;

INLINE int radix_of(const int stage)
{
    const int radices[] = {FIXED_RADICES};
    return radices[stage];
}

/* The length of the transforms that a stage combines, and the place of its twiddles. */
INLINE int2 stage_start(const int stage)
{
    int2 start = (int2)(1, 0);
    UNROLL
    for (int i = 0; i < STAGE_COUNT; i++)
        if (i < stage)
            start =
                (int2)(start.x * radix_of(i), start.y + start.x * (radix_of(i) - 1) + radix_of(i) % 2 * radix_of(i));
    return start;
}

/* Returns the first input of the first-stage butterfly whose outputs begin at `start`. This inverts the table
 * `entry`. */
INLINE int source_of(uint start)
{
    uint source = 0;
    UNROLL
    for (int i = 0; i < STAGE_COUNT; i++) {
        source = source * radix_of(i) + start % radix_of(i);
        start /= radix_of(i);
    }
    return source;
}

INLINE bool stores_itself(line l) { return !THROUGH_SCRATCH(WRITES) && l.shape.form != PM_EVEN_R2C; }

INLINE point times_spectrum(point x, run r, int k, const bool partial)
{
#if HAS_IO_OPS
    return filtered(x, r.out.side, partial ? r.out.lanes : WIDTH, k);
#else
    return x;
#endif
}

INLINE point first_input(run r, int number, const bool back, const bool partial)
{
    return back ? times_spectrum(r.spare[slot_of(number)], r, number, partial)
                : load_row(r.in, number, number * r.in.step, partial);
}

/* A backward transform is a forward one whose outputs are in reverse order. */
INLINE int frequency_at(int k) { return BACKWARD && k > 0 ? SIZE - k : k; }

#define NEAR_POINTS 32

/* Rows that map to only a few cache sets would be evicted if they were prefetched a task ahead. These functions instead
 * prefetch the rows of a butterfly that comes soon, in this run or the next. */
INLINE void ask_near_input(rows in, int start, const int radix)
{
    const int later = start + (NEAR_POINTS + radix - 1) / radix * radix;
    global const real *const first = in.data + source_of(later % SIZE) * in.step + later / SIZE * 2 * WIDTH;
    UNROLL
    for (int q = 0; q < radix; q++)
        ask_for_row(first + q * (SIZE / radix) * in.step);
}

INLINE void ask_near_spectrum(rows out, int start, const int radix)
{
#if ROUND_TRIP
    out.data = (global real *)out.side.io_ops.factors;
    out.step = 2 * out.side.io_ops.step;
    ask_near_input(out, start, radix);
#endif
}

INLINE void ask_near_output(rows out, int k, const int radix)
{
    const int later = min(k + (NEAR_POINTS + radix - 1) / radix, SIZE / radix - 1);
    UNROLL
    for (int q = 0; q < radix; q++)
        ask_for_row(out.data + frequency_at(later + q * (SIZE / radix)) * out.step);
}

/* One stage, on points `first` to `end` - 1. R is its radix. */
#define DEFINE_STAGE(R)                                                                                              \
    INLINE void stage_of_##R(run r, forecasts *ahead, const int stage, int first, int end, const bool back,          \
                             const bool partial)                                                                     \
    {                                                                                                                \
        const int span = stage_start(stage).x;                                                                       \
        const bool loads = (READS == PM_ACROSS || back) && stage == 0,                                               \
                   last = stage == STAGE_COUNT - 1 && back == ROUND_TRIP;                                            \
        NO_UNROLL                                                                                                    \
        for (int start = first; start < end; start += span * R) {                                                    \
            global const real2 *twiddles = r.line.weights + stage_start(stage).y;                                    \
            NO_UNROLL                                                                                                \
            for (int k = 0; k < span; k++, twiddles += R - 1) {                                                      \
                global point *const p = r.line.points + slot_of(start + k);                                          \
                const int source = source_of(start);                                                                 \
                point x[R];                                                                                          \
                if (loads && !back && PREFETCHES & PM_NEAR_INPUT)                                                    \
                    ask_near_input(r.in, start, R);                                                                  \
                if (loads && back && PREFETCHES & PM_NEAR_INPUT)                                                     \
                    ask_near_spectrum(r.out, start, R);                                                              \
                if (last && PREFETCHES & PM_NEAR_OUTPUT)                                                             \
                    ask_near_output(r.out, k, R);                                                                    \
                UNROLL                                                                                               \
                for (int q = 0; q < R; q++) {                                                                        \
                    look_ahead(ahead, PM_NEXT_INPUT, q, R);                                                          \
                    x[q] = loads ? first_input(r, source + q * (SIZE / R), back, partial) : p[slot_of(q * span)];    \
                    if (stage > 0 && q > 0)                                                                          \
                        x[q] = times(x[q], weight_at(twiddles + q - 1));                                             \
                }                                                                                                    \
                butterfly_##R(x);                                                                                    \
                UNROLL                                                                                               \
                for (int q = 0; q < R; q++) {                                                                        \
                    const int frequency = frequency_at(k + q * span);                                                \
                    look_ahead(ahead, PM_NEXT_OUTPUT, q, R);                                                         \
                    if (TWISTS && last)                                                                              \
                        x[q] = twisted(x[q], r.twister, frequency, TWISTS == 2);                                     \
                    if (last && stores_itself(r.line) && STORE_OPS & PM_IO_FILTER)                                   \
                        x[q] = times_spectrum(x[q], r, frequency, partial);                                          \
                    if (last && stores_itself(r.line))                                                               \
                        store_row(r.out, frequency, frequency *r.out.step, x[q], 0, WRITES == PM_ACROSS && partial); \
                    else                                                                                             \
                        p[slot_of(q * span)] = x[q];                                                                 \
                }                                                                                                    \
            }                                                                                                        \
        }                                                                                                            \
    }
FOR_RADICES(DEFINE_STAGE)

INLINE void run_one_stage(run r, forecasts *ahead, const int stage, int first, int end, const bool back)
{
    const bool crosses =
        ((READS == PM_ACROSS || back) && stage == 0) | (WRITES == PM_ACROSS && stage == STAGE_COUNT - 1);
#define CHOOSE(R)                                                   \
    if ((RADIX_MASK >> R & 1) && radix_of(stage) == R) {            \
        if (RAGGED && crosses && r.in.lanes < WIDTH)                \
            stage_of_##R(r, ahead, stage, first, end, back, true);  \
        else                                                        \
            stage_of_##R(r, ahead, stage, first, end, back, false); \
    }
    FOR_RADICES(CHOOSE)
}

/* All stages but the last go through the line a piece at a time, so that the piece can stay in the L1 cache. */
INLINE void run_all_stages(run r, forecasts *ahead, const bool back)
{
    const int piece = STAGE_COUNT > 2 ? stage_start(STAGE_COUNT - 1).x : SIZE;
    NO_UNROLL
    for (int first = 0; first < SIZE; first += piece) {
        UNROLL
        for (int stage = 0; stage < STAGE_COUNT - 1; stage++)
            run_one_stage(r, ahead, stage, first, first + piece, back);
    }
    run_one_stage(r, ahead, STAGE_COUNT - 1, 0, SIZE, back);
}

INLINE void move_lines(run r, forecasts *ahead, const bool inward)
{
    const line l = r.line;
    const rows side = inward ? r.in : r.out;
    global const int *const slots = inward ? l.entry : l.exit;
    const int points = inward ? l.shape.in_points : l.shape.out_points;
#if HAS_IO_OPS
    const passage p = {side.side, side.lanes, points, l.points, slots, &r.spare->re, side.scale};
    if (inward && LOAD_OPS)
        load_lines_with_ops(p, READS == PM_ALONG, ahead);
    if (!inward && HAS_ANY(STORE_OPS, ~PM_IO_ROUND_TRIP))
        store_lines_with_ops(p, WRITES == PM_ALONG, ahead);
#endif
    if (!(inward ? LOAD_OPS : STORE_OPS & ~PM_IO_ROUND_TRIP))
        move_squares(side, l.points, slots, points, ahead, inward);
}

INLINE void transform_run(run r, forecasts *ahead)
{
    const team alone = {0, 1};
    const int form = r.line.shape.form;
    if (READS == PM_PAIRED)
        load_pair(r.in, r.line, r.twister.lane_roots, form == PM_EVEN_C2R, ahead);
    if (THROUGH_SCRATCH(READS))
        move_lines(r, ahead, true);
    if (THROUGH_SCRATCH(READS) && form == PM_EVEN_C2R)
        fold_pairs(r.line, r.line.entry, true, alone);
    run_all_stages(r, ahead, false);
    if (ROUND_TRIP) {
        global point *const there = r.line.points;
        r.line.points = r.spare;
        r.spare = there;
        run_all_stages(r, ahead, true);
    }
    if (THROUGH_SCRATCH(WRITES) && form == PM_EVEN_R2C)
        fold_pairs(r.line, r.line.exit, false, alone);
    if (THROUGH_SCRATCH(WRITES))
        move_lines(r, ahead, false);
    if (WRITES == PM_PAIRED && form == PM_EVEN_R2C)
        store_separated(r.out, r.line, r.twister.lane_roots, ahead);
}

/* A round trip is either in place or short, so it prefetches the spectrum instead of the output. */
INLINE forecast later_output(side s, int points)
{
#if ROUND_TRIP
    s.re = (global real *)s.io_ops.factors;
    s.stride = 2 * s.io_ops.step;
#endif
    return forecast_of(s, WRITES, points);
}

WORKERS_WITH(fft_cpu_fused, FFT_LINES_ARGUMENTS)
{
    const line l = open_line(program, weights, scratch + (index_t)worker * args.pitch);
    const lines first = LINES(first_task, RUNS * LINES_IN_A_RUN);
    lines next = first;
    NO_UNROLL
    for (int task = first_task; task < end_task; task++) {
        const lines where = next;
        next = LINES(min(task + 1, args.tasks - 1), RUNS * LINES_IN_A_RUN);
        const bool aligned = (size_t)where.out.re % sizeof(vector) == 0;
        NO_UNROLL
        for (int done = 0; done < where.count; done += LINES_IN_A_RUN) {
            const int lanes = RAGGED ? min(LINES_IN_A_RUN, where.count - done) : LINES_IN_A_RUN;
            const run r = {l,
                           rows_of(side_moved(where.in, done, 0), READS, lanes, 1, false),
                           rows_of(side_moved(where.out, done, 0), WRITES, lanes, scale, aligned),
                           {roots, lane_roots, args.fine_bits, where.twist + done * where.lane_twist},
                           l.points + args.spare};
            forecasts ahead = {forecast_of(side_moved(next.in, done, 0), READS, l.shape.in_points),
                               later_output(side_moved(next.out, done, 0), l.shape.out_points)};
            transform_run(r, &ahead);
        }
    }
}
