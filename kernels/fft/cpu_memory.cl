/* cpu_fused.cl's loads and stores of the caller's memory: one point of all lanes at a time, or square blocks that are
 * transposed in registers. */
#ifndef CPU_MEMORY_CL
#define CPU_MEMORY_CL

#include "fft/cpu_forecasts.cl"

#if HAS_IO_OPS
typedef forecasts *moving_context;
#define WHILE_MOVING(ahead, i, count)                                                    \
    if ((i) % 2 == 0)                                                                    \
    (look_ahead(ahead, PM_NEXT_INPUT, (count) ? (i) / 2 : 0, (count) ? (count) / 2 : 1), \
     look_ahead(ahead, PM_NEXT_OUTPUT, (count) ? (i) / 2 : 0, (count) ? (count) / 2 : 1))
#include "fft/cpu_io_ops.cl"
#endif

/* The input or output of a run of lines. A row, one point of all lanes, is two interleaved vectors `apart` reals
 * apart. */
typedef struct {
    global real *data;
    index_t step, apart;
    index_t lane_stride;
    int lanes;
    real scale;
    bool streamed;
    side side;
} rows;

INLINE rows rows_of(side s, const int access, int lanes, real scale, bool streamed)
{
    const rows r = {s.re,
                    access == PM_ACROSS ? s.stride : WIDTH,
                    access == PM_ACROSS ? WIDTH
                    : lanes > 1         ? s.lane_stride
                                        : 0,
                    s.lane_stride,
                    lanes,
                    scale,
                    streamed,
                    s};
    return r;
}

#if HAS_IO_OPS
/* Returns the ranges of reals that are stored, for each of a row's two vectors. If the lines lie side by side, row
 * `number` is wholly inside the window or wholly outside it. */
INLINE int4 held_of_row(rows r, const int access, const int io_ops, int number, index_t place, const bool partial)
{
    if (access == PM_PAIRED) {
        const int2 held = io_ops & PM_IO_WINDOW ? held_reals(r.side, 0, io_ops) - (int)place : (int2)(0, WIDTH);
        return (int4)(held, held);
    }
    const int reals = !is_held(r.side, number, io_ops) ? 0 : partial ? 2 * r.lanes : 2 * WIDTH;
    return (int4)(0, reals, 0, reals - WIDTH);
}
#endif

/* A run with fewer lines than lanes is `partial`. With PM_PAIRED, a missing line repeats the other and needs no
 * mask. */
INLINE point load_row(rows r, int number, index_t place, const bool partial)
{
    global const real *const p = r.data + place;
#if LOAD_OPS
    const int4 held = held_of_row(r, READS, LOAD_OPS, number, place, partial);
    const vector a = read_vector(r.side, p, held.s0, held.s1), b = read_vector(r.side, p + r.apart, held.s2, held.s3);
#else
    const vector a = partial ? load_masked(p, 2 * r.lanes) : load_vector(p),
                 b = partial ? load_masked(p + WIDTH, 2 * r.lanes - WIDTH) : load_vector(p + r.apart);
#endif
    return make_point(even_lanes(a, b), odd_lanes(a, b));
}

INLINE void put_vector(rows r, vector v, global real *p)
{
    if (STREAMS && r.streamed)
        stream_vector(v, p);
    else
        store_vector(v, p);
}

/* A callback must see each element only once, so this skips the first `repeated` reals and a pair's missing line. */
INLINE void store_row(rows r, int number, index_t place, point x, int repeated, const bool partial)
{
    global real *const p = r.data + place;
    x = times_real(x, r.scale);
#if STORE_OPS & (PM_IO_HALF | PM_IO_CALLBACK | PM_IO_WINDOW)
    const int4 held = held_of_row(r, WRITES, STORE_OPS, number, place, partial);
    write_vector(r.side, p, max(held.s0, repeated), held.s1, zip_low(x.re, x.im));
    if (r.apart != 0)
        write_vector(r.side, p + r.apart, max(held.s2, repeated), held.s3, zip_high(x.re, x.im));
#else
    if (partial) {
        store_masked(zip_low(x.re, x.im), p, 2 * r.lanes);
        store_masked(zip_high(x.re, x.im), p + WIDTH, 2 * r.lanes - WIDTH);
    } else {
        put_vector(r, zip_low(x.re, x.im), p);
        put_vector(r, zip_high(x.re, x.im), p + r.apart);
    }
#endif
}

/* WIDTH / 2 points of each line at a time. A last square that would be short overlaps the one before. */
INLINE void move_squares(rows r, global point *points, global const int *slots, const int count, forecasts *ahead,
                         const bool inward)
{
    NO_UNROLL
    for (int next = 0; next < count; next += WIDTH / 2) {
        const int first = min(next, count - WIDTH / 2);
        vector square[WIDTH];
        global real *line = r.data + 2 * first;
        UNROLL
        for (int i = 0; i < WIDTH; i++) {
            square[i] = inward ? load_vector(line) : (&points[slots[first + i / 2]].re)[i % 2] * r.scale;
            if (i % 2 == 0)
                look_ahead(ahead, PM_NEXT_INPUT, i / 2, WIDTH / 2);
            line += inward && (!RAGGED || i + 1 < r.lanes) ? r.lane_stride : 0;
        }
        transpose(square, false);
        UNROLL
        for (int i = 0; i < WIDTH; i++) {
            if (i % 2 == 0)
                look_ahead(ahead, PM_NEXT_OUTPUT, i / 2, WIDTH / 2);
            if (inward)
                (&points[slots[first + i / 2]].re)[i % 2] = square[i];
            else if (!RAGGED || i < r.lanes)
                put_vector(r, square[i], line + i * r.lane_stride);
        }
    }
}

#endif
