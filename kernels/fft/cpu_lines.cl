/* FFT on CPUs: WIDTH lines at a time, one to each lane, with real and imaginary parts in separate vectors. So the
 * butterflies have no shuffles, and every length fills the vectors.
 *
 * Lines that lie side by side are loaded as they are. Lines that are each contiguous are transposed in registers.
 * Anything else is gathered. Lanes past the last line repeat it or hold zeros.
 *   GATHERS_ONLY  everything is gathered, and nothing prefetched, which makes the kernel small
 */
/* Sample options: TYPE=cf32|cf64 RADIX_MASK=81916 ANY_RADIX=31 PAD_SHIFT=4 WIDTH=8 GATHERS_ONLY=0|1 */
/* Sample options: TYPE=cf32 RADIX_MASK=20 ANY_RADIX=0 PAD_SHIFT=4 WIDTH=8 GATHERS_ONLY=0 LOAD_OPS=0|133|76
 * STORE_OPS=16|77 R2R_KIND=7 */
#include "common/vector.cl"
#include "common/workers.cl"

typedef vector lane;
#define SCRATCH global
#define TEAMS 0

/* Strided rows of memory that will soon be needed. They are prefetched a little at a time, between butterflies, so that
 * they arrive during the arithmetic. */
typedef struct {
    global const char *row;
    index_t stride;
    int bytes, done, rows;
} upcoming;

typedef struct {
    upcoming *input, *output;
} team;

INLINE void ask_for(upcoming *u, int cache_lines)
{
    NO_UNROLL
    for (; !GATHERS_ONLY && cache_lines > 0 && u->rows > 0; cache_lines--) {
        PREFETCH_FAR(u->row + u->done);
        u->done += LINE_BYTES;
        if (u->done >= u->bytes) {
            u->done = 0;
            u->row += u->stride;
            u->rows--;
        }
    }
}

#define BETWEEN_BUTTERFLIES(t, radix) (ask_for((t).input, radix), ask_for((t).output, radix))

#include "fft/line.cl"
#include "fft/pass.cl"

#include "fft/cpu_twist.cl"

/* Prefetch distances: in rows for a strided axis, and in bytes for a contiguous one. */
#define ROWS_AHEAD 8
#define BYTES_AHEAD 256

#if HAS_IO_OPS
typedef int moving_context;
#define WHILE_MOVING(context, i, count) ((void)(context))
#include "fft/cpu_io_ops.cl"
#endif

typedef struct {
    side side;
    global const int *slots;
    int points, lanes;
    real scale;
} transfer;

INLINE int neighbour_stride(side s) { return s.layout == PM_INTERLEAVED ? 2 : 1; }

INLINE void move_across(transfer t, global point *points, const bool inward)
{
    const bool interleaved = t.side.layout == PM_INTERLEAVED;
    const int first_count = interleaved ? 2 * t.lanes : t.lanes, second_count = interleaved ? first_count - WIDTH
                                                                                : t.side.layout == PM_SPLIT ? t.lanes
                                                                                                            : 0;
    global real *first = t.side.re, *second = interleaved ? first + WIDTH : t.side.im;
    for (int i = 0; i < t.points; i++, first += t.side.stride, second += t.side.stride) {
        global point *const p = points + t.slots[i];
        PREFETCH(first + ROWS_AHEAD * t.side.stride);
        PREFETCH(second + ROWS_AHEAD * t.side.stride);
        PREFETCH(second + ROWS_AHEAD * t.side.stride + WIDTH - 1);
        if (inward) {
            const vector a = load_up_to(first, first_count), b = load_up_to(second, second_count);
            *p = interleaved ? make_point(even_lanes(a, b), odd_lanes(a, b)) : make_point(a, b);
        } else {
            const point x = times_real(*p, t.scale);
            store_up_to(interleaved ? zip_low(x.re, x.im) : x.re, first, first_count);
            store_up_to(interleaved ? zip_high(x.re, x.im) : x.im, second, second_count);
        }
    }
}

/* Transposes WIDTH reals from each line. If `shift` is 1 they are complex pairs; if 0 they are all the same part. */
INLINE void move_square(transfer t, global real *data, global vector *parts, int first, int shift, const bool inward)
{
    vector square[WIDTH];
    global real *rows[WIDTH];
    UNROLL
    for (int i = 0; i < WIDTH; i++) {
        rows[i] = data + min(i, t.lanes - 1) * t.side.lane_stride + first;
        PREFETCH(rows[i] + BYTES_AHEAD / REAL_BYTES);
        square[i] = inward ? load_vector(rows[i]) : parts[2 * t.slots[(first + i) >> shift] + (i & shift)] * t.scale;
    }
    transpose(square, false);
    UNROLL
    for (int i = 0; i < WIDTH; i++)
        if (inward)
            parts[2 * t.slots[(first + i) >> shift] + (i & shift)] = square[i];
        else if (i < t.lanes)
            store_vector(square[i], rows[i]);
}

INLINE void move_along(transfer t, global point *points, const bool inward)
{
    const int shift = t.side.layout == PM_INTERLEAVED, reals = t.points << shift;
    for (int part = 0; part < (t.side.layout == PM_SPLIT ? 2 : 1); part++) {
        global real *const data = part ? t.side.im : t.side.re;
        /* A last square that would be short overlaps the one before. */
        for (int first = 0; first < reals; first += WIDTH)
            move_square(t, data, &points->re + part, min(first, reals - WIDTH), shift, inward);
    }
    NO_UNROLL
    for (int i = 0; i < t.points && inward && t.side.layout == PM_REAL_ONLY; i++)
        points[t.slots[i]].im = 0;
}

INLINE void move_scattered(transfer t, global point *points, const bool inward)
{
    for (int i = 0; i < t.points; i++) {
        global real *const p = (global real *)&points[t.slots[i]].re;
        NO_UNROLL
        for (int l = 0; l < (inward ? WIDTH : t.lanes); l++)
            if (inward) {
                const real2 x = load_point(t.side, min(l, t.lanes - 1), i);
                p[l] = x.x;
                p[WIDTH + l] = x.y;
            } else {
                store_point(t.side, l, i, (real2)(p[l], p[WIDTH + l]) * t.scale);
            }
    }
}

INLINE void move(transfer t, global point *points, int spare, const bool inward)
{
#if HAS_IO_OPS
    const int io_ops = inward ? LOAD_OPS : STORE_OPS;
    if (io_ops) {
        const passage p = {t.side, t.lanes, t.points, points, t.slots, &points[spare].re, t.scale};
        if (GATHERS_ONLY || !suits_vectors(t.side, io_ops))
            move_scattered(t, points, inward);
        else if (inward)
            load_lines_with_ops(p, !lies_across(t.side, io_ops), 0);
        else
            store_lines_with_ops(p, !lies_across(t.side, io_ops), 0);
        return;
    }
#endif
    const int unit = neighbour_stride(t.side);
    if (!GATHERS_ONLY && t.side.lane_stride == unit)
        move_across(t, points, inward);
    else if (!GATHERS_ONLY && t.side.stride == unit && t.points * unit >= WIDTH)
        move_along(t, points, inward);
    else
        move_scattered(t, points, inward);
}

INLINE upcoming memory_of(side s, int points, int lanes, bool wanted)
{
    const int unit = neighbour_stride(s);
    const bool across = s.lane_stride == unit;
    const index_t stride = (across ? s.stride : s.lane_stride) * REAL_BYTES;
    const int bytes = (across ? lanes : points) * unit * REAL_BYTES,
              misaligned = ((size_t)s.re | stride) % LINE_BYTES ? LINE_BYTES - REAL_BYTES : 0;
    const upcoming u = {(global const char *)s.re, stride, bytes + misaligned, 0,
                        wanted && (across || s.stride == unit) ? (across ? points : lanes) : 0};
    return u;
}

typedef struct {
    line line;
    real scale;
    global const real2 *roots;
    global const point *lane_roots;
    int fine_bits, spare;
    bool prefetching; /* the L2 cache has room for the next lines and the output beside the scratch */
} pass;

INLINE void transform_lines(const pass *p, const lines *where, const lines *next)
{
    const line l = p->line;
    upcoming input = memory_of(next->in, l.shape.in_points, next->count, p->prefetching);
    upcoming output =
        memory_of(where->out, l.shape.out_points, where->count, p->prefetching && where->out.re != where->in.re);
    const team alone = {&input, &output};
    const transfer in = {where->in, l.entry, l.shape.in_points, where->count, 1};
    const transfer out = {where->out, l.exit, l.shape.out_points, where->count, p->scale};
    move(in, l.points, p->spare, true);
    transform_line(l, alone);
    const twister t = {p->roots, p->lane_roots, p->fine_bits, where->twist};
    NO_UNROLL
    for (int k = 0; k < l.shape.length && p->fine_bits >= 0; k++)
        l.points[l.exit[k]] = twisted(l.points[l.exit[k]], t, k, where->lane_twist != 0);
    move(out, l.points, p->spare, false);
}

WORKERS_WITH(fft_cpu_lines, FFT_LINES_ARGUMENTS)
{
    /* Copied, not returned in place: a struct returned into memory that a call sees leaves an aliasing intrinsic
     * behind, which Oclgrind cannot run. */
    const line opened = open_line(program, weights, scratch + (index_t)worker * args.pitch);
    const pass p = {opened, scale, roots, lane_roots, args.fine_bits, args.spare, args.prefetching != 0};
    const lines first = LINES(first_task, WIDTH);
    lines next = first;
    for (int task = first_task; task < end_task; task++) {
        const lines where = next;
        next = LINES(min(task + 1, end_task - 1), WIDTH);
        transform_lines(&p, &where, &next);
    }
}
