/* Two contiguous lines in the two halves of a vector, for cpu_fused.cl.
 *
 * A line of LEAD x SIZE points is a matrix of LEAD rows. Butterflies down its columns, twiddles and a transposition
 * leave LEAD transforms of SIZE points, one to each lane of the line's half. Point k of lane j is then frequency
 * j + LEAD k, so the results are contiguous as they stand. pm_pair_roots_table has the weights.
 */
#ifndef CPU_PAIRS_CL
#define CPU_PAIRS_CL

#if WIDTH == 16
#define LEAD 8
#elif WIDTH == 8
#define LEAD 4
#else
#define LEAD 2
#endif

#define TILES ((SIZE + LEAD - 1) / LEAD)

typedef JOIN(REAL, LEAD) half_vector;

/* The host never pairs lines in a vector of two lanes, but this file must compile for it. */
#if WIDTH == 2
#define TWICE(half_lanes) (half_lanes)
#else
#define TWICE(half_lanes) ((vector)(half_lanes, half_lanes))
#endif

/* More patterns for SHUFFLE, each within the halves. */
#define HALF_START(i) ((i) / LEAD * LEAD)
#define FIRST_BLOCKS(i) ((HALF_START(i) + (i) % LEAD / BLOCK_LANES * WIDTH + (i) % BLOCK_LANES) % (2 * WIDTH))
#define SECOND_BLOCKS(i) ((FIRST_BLOCKS(i) + BLOCK_LANES) % (2 * WIDTH))
#define EVEN_IN_HALVES(i) (HALF_START(i) + (i) % 2 * WIDTH)
#define ODD_IN_HALVES(i) (EVEN_IN_HALVES(i) + 1)
#define REVERSED_IN_HALVES(i) (HALF_START(i) + LEAD - 1 - (i) % LEAD)
#define MIRRORED_IN_HALVES(i) ((i) % LEAD == 0 ? WIDTH + (i) : HALF_START(i) + LEAD - (i) % LEAD)

#define SHUFFLE_POINTS(a, b, pattern) make_point(SHUFFLE((a).re, (b).re, pattern), SHUFFLE((a).im, (b).im, pattern))

INLINE point in_both_halves(global const point *table, index_t index)
{
    global const half_vector *const parts = (global const half_vector *)table + 2 * index;
    return make_point(TWICE(parts[0]), TWICE(parts[1]));
}

/* Transposes each half by the method of `transpose` in common/vector.cl. A half is one or two blocks of 16 bytes or, if
 * it has two lanes, perhaps part of one. */
INLINE void transpose_halves(point *x)
{
    UNROLL
    for (int round = 1; round < LEAD; round *= 2) {
        point next[LEAD];
        UNROLL
        for (int i = 0; i < LEAD / 2; i++) {
            const point a = x[2 * i], b = x[2 * i + 1];
            if (LEAD == 2) {
                next[0] = SHUFFLE_POINTS(a, b, EVEN_IN_HALVES);
                next[1] = SHUFFLE_POINTS(a, b, ODD_IN_HALVES);
            } else if (round < BLOCK_LANES) {
                next[i] = SHUFFLE_POINTS(a, b, EVEN_IN_BLOCKS);
                next[LEAD / 2 + i] = SHUFFLE_POINTS(a, b, ODD_IN_BLOCKS);
            } else {
                next[i] = SHUFFLE_POINTS(a, b, FIRST_BLOCKS);
                next[LEAD / 2 + i] = SHUFFLE_POINTS(a, b, SECOND_BLOCKS);
            }
        }
        UNROLL
        for (int i = 0; i < LEAD; i++)
            x[i] = next[i];
    }
}

/* Points k to k + LEAD - 1 of the complex line that a C2R transforms. */
INLINE point load_merged(rows in, index_t k, point w)
{
    const point far = load_row(in, 0, 2 * (LEAD * SIZE - k - (LEAD - 1)), false);
    point low = load_row(in, 0, 2 * k, false), high = SHUFFLE_POINTS(far, far, REVERSED_IN_HALVES);
    if (k == 0) {
        low.im = LANE_NUMBERS % LEAD == 0 ? 0 : low.im;
        high.im = LANE_NUMBERS % LEAD == 0 ? 0 : high.im;
    }
    merge_lanes(&low, &high, w);
    return low;
}

INLINE void load_pair(rows in, line l, global const point *table, const bool merging, forecasts *ahead)
{
    NO_UNROLL
    for (index_t tile = 0; tile < TILES; tile++) {
        const index_t first = SIZE % LEAD == 0 ? tile * LEAD : min((int)tile * LEAD, SIZE - LEAD);
        point x[LEAD], y[LEAD];
        UNROLL
        for (int row = 0; row < LEAD; row++) {
            look_ahead(ahead, PM_NEXT_INPUT, row, LEAD);
            x[row] = merging ? load_merged(in, row * SIZE + first, in_both_halves(table, (TILES + tile) * LEAD + row))
                             : load_row(in, 0, 2 * (row * SIZE + first), false);
        }
        JOIN(butterfly_, LEAD)(x);
        y[0] = x[0];
        UNROLL
        for (int j = 1; j < LEAD; j++)
            y[j] = times_lanes(x[BACKWARD ? LEAD - j : j], in_both_halves(table, tile * LEAD + j));
        transpose_halves(y);
        UNROLL
        for (int i = 0; i < LEAD; i++) {
            look_ahead(ahead, PM_NEXT_OUTPUT, i, LEAD);
            l.points[STAGE_COUNT == 1 ? first + i : l.entry[first + i]] = y[i];
        }
    }
}

/* The last step of an R2C: applies separate_lanes to each pair of frequencies, and stores the results. */
INLINE void store_separated(rows out, line l, global const point *table, forecasts *ahead)
{
    out.scale /= 2;
    NO_UNROLL
    for (int k = 0; k <= SIZE / 2; k++) {
        const point before = l.points[slot_of(SIZE - 1 - k)], at = l.points[slot_of(k == 0 ? 0 : SIZE - k)];
        point low = l.points[slot_of(k)], high = SHUFFLE_POINTS(before, at, MIRRORED_IN_HALVES);
        separate_lanes(&low, &high, in_both_halves(table, TILES * LEAD + k));
        const int place = 2 * (LEAD * (SIZE - k - 1) + 1),
                  repeated = STORE_OPS & PM_IO_CALLBACK ? 2 * LEAD * (SIZE / 2 + 1) - place : 0;
        store_row(out, 0, place, SHUFFLE_POINTS(high, high, REVERSED_IN_HALVES), repeated, false);
        store_row(out, 0, 2 * LEAD * k, low, 0, false);
    }
}

#endif
