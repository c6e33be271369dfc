/* fft/io_ops.cl for lines in the lanes of vectors. The includer defines WHILE_MOVING(context, i, count), a hook for
 * prefetching that runs at step i of the `count` that move one square block. */
#ifndef CPU_IO_OPS_CL
#define CPU_IO_OPS_CL

#define UNIT_OF(io_ops) (IS_REAL(io_ops) ? 1 : 2)

/* A callback moves one element at a time. If the elements are handled as 64-bit integers, the compiler merges them back
 * into vector accesses. */
typedef union {
    vector whole;
    pm_callback_word_t words[sizeof(vector) / 8];
} vector_words;

typedef union {
    real2 element;
    pm_callback_word_t words[sizeof(real2) / 8];
} element_words;

#define WORDS ((int)sizeof(real2) / 8)

INLINE vector load_by_callback(side s, pm_callback_index_t index)
{
    vector_parts reals;
    vector_words v;
    UNROLL
    for (int i = 0; i < WIDTH / UNIT_OF(LOAD_OPS); i++) {
        const element_words x = {pm_call_load(CALLBACK_PLACE(s, index + i))};
        reals.lanes[i] = x.element.x;
        UNROLL
        for (int w = 0; w < (IS_REAL(LOAD_OPS) ? 0 : WORDS); w++)
            v.words[i * WORDS + w] = x.words[w];
    }
    return IS_REAL(LOAD_OPS) ? reals.whole : v.whole;
}

INLINE void store_by_callback(side s, pm_callback_index_t index, vector value)
{
    const vector_parts reals = {value};
    const vector_words v = {value};
    UNROLL
    for (int i = 0; i < WIDTH / UNIT_OF(STORE_OPS); i++) {
        element_words x = {(real2)(reals.lanes[i], 0)};
        UNROLL
        for (int w = 0; w < (IS_REAL(STORE_OPS) ? 0 : WORDS); w++)
            x.words[w] = v.words[i * WORDS + w];
        pm_call_store(CALLBACK_PLACE(s, index + i), x.element);
    }
}

/* Reads reals `from` to `to` - 1 of the vector at p, with zeros in the other lanes. The range covers whole elements. */
INLINE vector read_vector(side s, global const real *p, int from, int to)
{
    const int unit = UNIT_OF(LOAD_OPS);
    const bool whole = from <= 0 && to >= WIDTH;
    vector_parts v = {(vector)0};
    if (LOAD_OPS & PM_IO_CALLBACK) {
        const pm_callback_index_t index = callback_index(s, p, LOAD_OPS);
        if (whole)
            return load_by_callback(s, index);
        vector_parts some = {(vector)0};
        NO_UNROLL
        for (int i = max(from, 0) / unit; i < min(to, WIDTH) / unit; i++) {
            const real2 x = pm_call_load(CALLBACK_PLACE(s, index + i));
            some.lanes[i * unit + unit - 1] = x.y;
            some.lanes[i * unit] = x.x;
        }
        return some.whole;
    }
    if (whole)
        return LOAD_OPS & PM_IO_HALF
                   ? JOIN(convert_, JOIN(REAL, WIDTH))(JOIN(vload_half, WIDTH)(0, as_half_at(s.io_ops.re, p)))
                   : load_vector(p);
    if (to <= 0 || from >= WIDTH)
        return 0;
    MASKED_LOOP
    for (int i = 0; i < WIDTH; i++)
        v.lanes[i] = i >= from && i < to ? read_real(s, p + i, false) : 0;
    return v.whole;
}

INLINE void write_vector(side s, global real *p, int from, int to, vector value)
{
    const int unit = UNIT_OF(STORE_OPS);
    const bool whole = from <= 0 && to >= WIDTH;
    const vector_parts v = {value};
    if (STORE_OPS & PM_IO_CALLBACK) {
        const pm_callback_index_t index = callback_index(s, p, STORE_OPS);
        if (whole) {
            store_by_callback(s, index, value);
            return;
        }
        const vector_parts some = {value};
        NO_UNROLL
        for (int i = max(from, 0) / unit; i < min(to, WIDTH) / unit; i++)
            pm_call_store(CALLBACK_PLACE(s, index + i), (real2)(some.lanes[i * unit], some.lanes[i * unit + unit - 1]));
    } else if (whole && STORE_OPS & PM_IO_HALF) {
        JOIN(ushort, WIDTH) bits; /* PoCL's vstore_halfn assumes an aligned address */
        STORE_ALIGNED(f16, WIDTH, JOIN(convert_float, WIDTH)(value), (half *)&bits);
        JOIN(vstore, WIDTH)(bits, 0, (global ushort *)as_half_at(s.io_ops.re, p));
    } else if (whole) {
        store_vector(value, p);
    } else if (to > 0 && from < WIDTH) {
        MASKED_LOOP
        for (int i = 0; i < WIDTH; i++)
            if (i >= from && i < to)
                write_real(s, p + i, false, v.lanes[i]);
    }
}

/* Multiplies frequency k of all lanes by the spectrum. The lanes share one line of the spectrum, or use adjacent
 * lines. */
INLINE point filtered(point x, side s, int lanes, int k)
{
    global const real *const p = (global const real *)(s.io_ops.factors + k * s.io_ops.step);
    if (s.io_ops.lane_step == 0)
        return times(x, (real2)(p[0], s.io_ops.sign * p[1]));
    const vector a = load_up_to(p, 2 * lanes), b = load_up_to(p + WIDTH, 2 * lanes - WIDTH);
    return times_lanes(x, make_point(even_lanes(a, b), odd_lanes(a, b) * s.io_ops.sign));
}

/* A transfer between a side's lines and the scratch. The reals map to the parts of the points in `slots` or, for a
 * cosine or sine transform, to `spare` in order. */
typedef struct {
    side side;
    int lanes, points;
    global point *scratch;
    global const int *slots;
    global vector *spare;
    real scale;
} passage;

INLINE global vector *vector_of(passage p, int number, const int io_ops)
{
    if (io_ops & PM_IO_R2R)
        return p.spare + number;
    return io_ops & PM_IO_REALS ? &p.scratch[p.slots[number]].re : &p.scratch[p.slots[number >> 1]].re + (number & 1);
}

/* These give the number of reals in a whole line, and the range of them that is stored in memory. */
INLINE int reals_of(passage p, const int io_ops)
{
    return io_ops & PM_IO_R2R ? p.side.io_ops.length : io_ops & PM_IO_REALS ? p.points : 2 * p.points;
}

INLINE int2 held_reals(side s, int all, const int io_ops)
{
    return io_ops & PM_IO_WINDOW ? (int2)(s.io_ops.first, s.io_ops.end) * UNIT_OF(io_ops) : (int2)(0, all);
}

INLINE index_t element_stride(side s, const int io_ops) { return io_ops & PM_IO_PAIRS ? s.stride / 2 : s.stride; }

INLINE bool lies_along(side s, const int io_ops) { return element_stride(s, io_ops) == UNIT_OF(io_ops); }
INLINE bool lies_across(side s, const int io_ops) { return s.lane_stride == UNIT_OF(io_ops); }

/* Whether the functions below can take the side. */
INLINE bool suits_vectors(side s, const int io_ops)
{
    return !(io_ops & PM_IO_SPLIT) && (lies_along(s, io_ops) || lies_across(s, io_ops)) &&
           (!(io_ops & PM_IO_FILTER) || s.io_ops.lane_step <= 1);
}

/* Transposes WIDTH reals of each line, or with `partial` only `count`. */
INLINE void move_square_with_ops(passage p, int first, int count, const bool partial, const bool inward,
                                 moving_context context)
{
    const int io_ops = inward ? LOAD_OPS : STORE_OPS, reals = partial ? count : WIDTH;
    vector square[WIDTH];
    UNROLL
    for (int i = 0; i < WIDTH; i++) {
        WHILE_MOVING(context, i, WIDTH);
        square[i] = inward ? read_vector(p.side, p.side.re + min(i, p.lanes - 1) * p.side.lane_stride + first, 0, reals)
                           : *vector_of(p, first + min(i, reals - 1), io_ops) * p.scale;
    }
    transpose(square, false);
    UNROLL
    for (int i = 0; i < WIDTH; i++)
        if (inward && i < reals)
            *vector_of(p, first + i, io_ops) = square[i];
        else if (!inward && i < p.lanes)
            write_vector(p.side, p.side.re + i * p.side.lane_stride + first, 0, reals, square[i]);
}

INLINE void move_along_with_ops(passage p, int2 held, const bool inward, moving_context context)
{
    int first = held.x;
    NO_UNROLL
    for (; first <= held.y - WIDTH; first += WIDTH)
        move_square_with_ops(p, first, WIDTH, false, inward, context);
    if (first < held.y)
        move_square_with_ops(p, first, held.y - first, true, inward, context);
}

INLINE void move_across_with_ops(passage p, int2 held, const bool inward, moving_context context)
{
    const int io_ops = inward ? LOAD_OPS : STORE_OPS, unit = UNIT_OF(io_ops);
    const index_t step = element_stride(p.side, io_ops);
    global real *row = p.side.re + held.x / unit * step;
    NO_UNROLL
    for (int number = held.x; number < held.y; number += unit, row += step) {
        global vector *const parts = vector_of(p, number, io_ops);
        WHILE_MOVING(context, number, 0);
        if (unit == 1 && inward) {
            *parts = read_vector(p.side, row, 0, p.lanes);
        } else if (unit == 1) {
            write_vector(p.side, row, 0, p.lanes, *parts * p.scale);
        } else if (inward) {
            const vector a = read_vector(p.side, row, 0, 2 * p.lanes),
                         b = read_vector(p.side, row + WIDTH, 0, 2 * p.lanes - WIDTH);
            parts[0] = even_lanes(a, b);
            parts[1] = odd_lanes(a, b);
        } else {
            write_vector(p.side, row, 0, 2 * p.lanes, zip_low(parts[0], parts[1]) * p.scale);
            write_vector(p.side, row + WIDTH, 0, 2 * p.lanes - WIDTH, zip_high(parts[0], parts[1]) * p.scale);
        }
    }
}

INLINE vector spare_term(passage p, r2r_term t) { return t.sign == 0 ? 0 : p.spare[t.element] * (real)t.sign; }

/* With `along` each line is contiguous; otherwise the lines lie side by side. */
INLINE void load_lines_with_ops(passage p, bool along, moving_context context)
{
    const int all = reals_of(p, LOAD_OPS), n = p.side.io_ops.length;
    const int2 held = held_reals(p.side, all, LOAD_OPS);
    NO_UNROLL
    for (int i = 0; i < all - (held.y - held.x) && HAS_ANY(LOAD_OPS, PM_IO_WINDOW); i++)
        *vector_of(p, i < held.x ? i : i + held.y - held.x, LOAD_OPS) = 0;
    if (along)
        move_along_with_ops(p, held, true, context);
    else
        move_across_with_ops(p, held, true, context);
    NO_UNROLL
    for (int i = 0; i < p.points && HAS_ANY(LOAD_OPS, PM_IO_REALS); i++) {
        if (!(LOAD_OPS & PM_IO_R2R)) {
            p.scratch[p.slots[i]].im = 0;
            continue;
        }
        const point x = make_point(spare_term(p, r2r_source(n, i, 0)), spare_term(p, r2r_source(n, i, 1)));
        p.scratch[p.slots[i]] = WEIGHS_INPUT ? times(x, weight_at(p.side.io_ops.factors + i)) : x;
    }
}

INLINE void store_lines_with_ops(passage p, bool along, moving_context context)
{
    const int n = p.side.io_ops.length;
    NO_UNROLL
    for (int k = 0; k < p.points && HAS_ANY(STORE_OPS, PM_IO_R2R | PM_IO_FILTER); k++) {
        point x = p.scratch[p.slots[k]];
        if (STORE_OPS & PM_IO_FILTER) {
            p.scratch[p.slots[k]] = filtered(x, p.side, p.lanes, k);
            continue;
        }
        if (WEIGHS_OUTPUT)
            x = times(x, weight_at(p.side.io_ops.factors + output_weights(n) + k));
        const r2r_term first = r2r_target(n, k, 0), second = r2r_target(n, k, 1);
        if (first.sign != 0)
            p.spare[first.element] = x.re * (real)first.sign;
        if (second.sign != 0)
            p.spare[second.element] = x.im * (real)second.sign;
    }
    const int2 held = held_reals(p.side, reals_of(p, STORE_OPS), STORE_OPS);
    if (along)
        move_along_with_ops(p, held, false, context);
    else
        move_across_with_ops(p, held, false, context);
}

#endif
