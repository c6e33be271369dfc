/* Which work-item holds which point of a line in gpu_registers.cl, and how points change hands between stages.
 *   TEAM, POINTS  work-items to a line, and the most points that one of them holds
 *   ROUNDS        rounds in an exchange, which reuse one buffer. With 2, the real and the imaginary parts go in
 *                 turn. With 4, so do the halves of the line, and every radix but the first is even
 *   LANES         as in common/shuffle.cl. If it is not 0, a complex line has two stages, and its team exchanges by
 *                 shuffles. The team is then a power of two that divides both radices
 * The host's banks.c models these accesses.
 */
#ifndef EXCHANGE_CL
#define EXCHANGE_CL

#include "common/shuffle.cl"
#include "fft/point.cl"

#define GROUP_LINES (GROUP_SIZE / TEAM)

#if ROUNDS > 1
typedef real slot;
#else
typedef real2 slot;
#endif

/* A stage combines transforms of which `span` points are kept. In turn i, a work-item computes butterfly b = rank + i
 * TEAM. Its input q is point b + q `butterflies`, held in x[i radix + q]. The last stage's outputs have the same
 * layout. */
typedef struct {
    int radix, butterflies, span, twiddles;
} stage;

#define FOR_TURNS(turn, t) \
    UNROLL                 \
    for (int turn = 0; turn < ceil_div((t).butterflies, TEAM); turn++)

#define FOR_POINTS(n, t) \
    UNROLL               \
    for (int n = 0; n < ceil_div((t).butterflies, TEAM) * (t).radix; n++)

/* A work-item's line, and its place in the team. */
typedef struct {
    int line, rank;
} seat;

/* Neighbouring work-items take the same rank in `weave` lines, and then the next rank. */
INLINE seat find_seat(const uint weave)
{
    const uint id = (uint)get_local_id(0);
    const seat across = {id % weave, id / weave}, woven = {id % weave + id / (weave * TEAM) * weave, id / weave % TEAM};
    return weave == GROUP_LINES ? across : woven;
}

/* Returns the index of the point in x[n], minus the work-item's rank. */
INLINE int point_number(int n, const stage t) { return n / t.radix * TEAM + n % t.radix * t.butterflies; }

/* Tests first + rank < end, in a form that folds to a constant for most values of `first`. */
INLINE bool is_before(seat s, int first, int end)
{
    return first + TEAM <= end || (first < end && s.rank < end - first);
}

/* Where the team does not divide the butterflies, some work-items have no last turn. */
INLINE bool has_turn(seat s, int turn, const stage t) { return is_before(s, turn * TEAM, t.butterflies); }

/* Whether x[n] is one of a line's first `count` points. */
INLINE bool holds_one_of(seat s, int n, const stage t, const int count)
{
    return has_turn(s, n / t.radix, t) && (count >= t.radix * t.butterflies || is_before(s, point_number(n, t), count));
}

INLINE real2 parts(point x) { return (real2)(x.re, x.im); }

INLINE void move_point(point *x, local slot *place, const bool storing, const int round)
{
#if ROUNDS > 1
    if (storing)
        *place = round % 2 == 0 ? x->re : x->im;
    else
        *x = round % 2 == 0 ? make_point(*place, x->im) : make_point(x->re, *place);
#else
    if (storing)
        *place = parts(*x);
    else
        *x = point_of(*place);
#endif
}

/* A line in local memory is a matrix: output q of butterfly j is in row q and column j. The host pads it so that no
 * access has a bank conflict. `pitch` is the stride between lines and `row` the stride between rows; either may be the
 * larger. */
typedef struct {
    int pitch, row, gap;
} layout;

/* The exchange between two stages. */
typedef struct {
    layout at;
    stage early, late;
    seat early_seat, late_seat;
} handover;

INLINE int rows_of(const handover h) { return h.late.span / h.early.span; }

/* A gap follows every 2^k rows, where 2^k is the largest power of two that divides the number of rows. */
INLINE int row_start(const handover h, uint q) { return q * h.at.row + q / (rows_of(h) & -rows_of(h)) * h.at.gap; }

#define PIECES (ROUNDS == 4 ? 2 : 1)

INLINE void move_outputs(point *x, local slot *slots, const handover h, const bool storing, const int round)
{
    const int columns = h.early.butterflies / PIECES, start = round / 2 * columns;
    const seat s = h.early_seat;
    FOR_TURNS (turn, h.early) {
        const int first = s.line * h.at.pitch + s.rank + turn * TEAM - start;
        if (is_before(s, turn * TEAM, start) || !is_before(s, turn * TEAM, start + columns))
            continue;
        UNROLL
        for (int q = 0; q < rows_of(h); q++)
            move_point(&x[turn * h.early.radix + q], slots + first + row_start(h, q), storing, round);
    }
}

/* All the inputs of a butterfly are in one row. */
INLINE void move_inputs(point *x, local slot *slots, const handover h, const bool storing, const int round)
{
    const int count = h.late.radix / PIECES, step = h.early.butterflies / h.late.radix;
    const seat s = h.late_seat;
    FOR_TURNS (turn, h.late) {
        const uint number = s.rank + turn * TEAM, column = number / h.late.span * h.early.span + number % h.early.span;
        const int first = s.line * h.at.pitch + row_start(h, number / h.early.span % rows_of(h)) + column;
        if (!has_turn(s, turn, h.late))
            continue;
        UNROLL
        for (int q = 0; q < count; q++)
            move_point(&x[turn * h.late.radix + round / 2 * count + q], slots + first + q * step, storing, round);
    }
}

#if LANES
/* Each run of TEAM registers is a row of a square that the team transposes, by swapping ever larger blocks. */
INLINE void exchange(point *x, local slot *slots, const handover h, const bool back, const bool slots_are_free)
{
    const uint rank = h.early_seat.rank;
    local lane_state *const lanes = (local lane_state *)slots;
    real2 rows[POINTS];
    UNROLL
    for (int n = 0; n < POINTS; n++)
        rows[n] = parts(x[n]);
    UNROLL_UNLESS_EMULATED
    for (int block = 1; block < TEAM; block *= 2) {
        UNROLL_UNLESS_EMULATED
        for (int pair = 0; pair < POINTS / 2; pair++) {
            const int left = pair + pair / block * block;
            const real2 low = rows[left], high = rows[left + block];
            const bool below = rank & block;
            const real2 given = below ? low : high;
            const real2 taken = (real2)(shuffle_real(given.x, rank ^ block, TEAM, lanes),
                                        shuffle_real(given.y, rank ^ block, TEAM, lanes));
            rows[left] = below ? taken : low;
            rows[left + block] = below ? high : taken;
        }
    }
    FOR_POINTS (n, h.late) {
        const int q = n % h.late.radix;
        x[n] = point_of(rows[q / TEAM * h.early.radix + n / h.late.radix * TEAM + q % TEAM]);
    }
}
#else
/* Moves the points from the early stage to the late one, or back. For an in-place transform, the global fence orders
 * the line's loads before other work-items' stores. */
INLINE void exchange(point *x, local slot *slots, const handover h, const bool back, const bool slots_are_free)
{
    point taken[POINTS] = {0};
    UNROLL
    for (int round = 0; round < ROUNDS; round++) {
        if (round > 0 || !slots_are_free)
            barrier(CLK_LOCAL_MEM_FENCE);
        if (back)
            move_inputs(x, slots, h, true, round);
        else
            move_outputs(x, slots, h, true, round);
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        if (back)
            move_outputs(taken, slots, h, false, round);
        else
            move_inputs(taken, slots, h, false, round);
    }
    UNROLL
    for (int n = 0; n < POINTS; n++)
        x[n] = taken[n];
}
#endif

/* For each point i of the `length` in x, fetches point (length - i) % length. ROUNDS must be at most 2. */
INLINE void fetch_mirror(point *x, point *mirror, local slot *line, seat s, const stage t, const int length)
{
    mirror[0] = x[0];
    UNROLL
    for (int round = 0; round < ROUNDS; round++) {
        barrier(CLK_LOCAL_MEM_FENCE);
        FOR_POINTS (n, t)
            if (holds_one_of(s, n, t, length))
                move_point(&x[n], line + s.rank + point_number(n, t), true, round);
        barrier(CLK_LOCAL_MEM_FENCE);
        FOR_POINTS (n, t)
            if (holds_one_of(s, n, t, length) && (n > 0 || s.rank > 0))
                move_point(&mirror[n], line + (length - point_number(n, t) - s.rank), false, round);
    }
}

#endif
