/* An element-wise operation in which a core takes a tile, a vector at a time down its columns.
 *
 * With `streams`, C is contiguous and too large for the caches, so it is written with non-temporal stores.
 */
/* Sample options: TYPE=f32|cf64|f16 WIDTH=8 KIND=0|1|2|3|4|5 A_REAL=0 B_REAL=0 */
/* Sample options: TYPE=cf32 WIDTH=16 KIND=2|3 A_REAL=0|1 B_REAL=0|1 */
#include "common/elements.cl"
#include "map/operands.cl"

typedef vector value;

INLINE value times_scalar(value a, element factor) { return vector_scaled(a, factor); }

#if COMPLEX
#define REAL_LANE(i) ((i) & ~1)
#define IMAGINARY_LANE(i) ((i) | 1)
INLINE value times(value a, value b)
{
    return SHUFFLE(a, a, REAL_LANE) * b + SHUFFLE(a, a, IMAGINARY_LANE) * alternating(-1, 1) * swap_pairs(b);
}
INLINE value real_part(value a) { return select(a, (value)0, (LANE_NUMBERS & 1) != 0); }
#else
INLINE value times(value a, value b) { return a * b; }
INLINE value real_part(value a) { return a; }
#endif

NOINLINE value complex_quotient(value a, value b)
{
    vector_parts x = {a};
    const vector_parts y = {b};
    for (int i = 0; i < ELEMENTS; i++)
        x.elements[i] = divide(x.elements[i], make_divisor(y.elements[i]));
    return x.whole;
}

#include "map/mapping.cl"

/* The slow path, for general strides and for the last elements of a column. */
NOINLINE value gather(global const void *data, index_t place, index_t stride, int count, bool is_real)
{
    vector_parts v = {(vector)1};
    NO_UNROLL
    for (int i = 0; i < min(count, ELEMENTS); i++)
        v.elements[i] = load_operand(data, place + i * stride, is_real);
    return v.whole;
}

NOINLINE void scatter(value whole, global STORED *p, index_t stride, int count)
{
    const vector_parts v = {whole};
    NO_UNROLL
    for (int i = 0; i < min(count, ELEMENTS); i++)
        store_result(v.elements[i], p + i * stride);
}

INLINE value splat(element x)
{
#if COMPLEX
    return alternating(x.x, x.y);
#else
    return (value)x;
#endif
}

/* Loads a whole vector from a column whose stride is 1 or 0. */
INLINE value fetch(global const void *data, index_t place, index_t stride, const bool is_real)
{
    if (stride == 0)
        return splat(load_operand(data, place, is_real));
    if (!is_real) {
        PREFETCH_STREAM((global const STORED *)data + place);
        return load_elements((global const STORED *)data + place, ELEMENTS);
    }
    const vector half_full = load_masked((global const real *)data + place, ELEMENTS);
    return zip_low(half_full, half_full);
}

#define START(name) (OFFSET_OF(name, index) + first_row * args.name.row_stride + col * args.name.col_stride)
#define PLACE(name) name##_data, in_##name + row *args.name.row_stride, args.name.row_stride
#define RESULT_OF(a)                 \
    (KIND == MAP_FILL ? splat(alpha) \
                      : map(vector_conjugate_if(a, args.conjugate_a), &b, c, factor, other, args.has_beta))

KERNEL_WITH(map_cpu_vectors, MAP_ARGUMENTS)
{
    const int down = ceil_div(args.m, args.tile_m), across = ceil_div(args.n, args.tile_n), tile = (int)get_group_id(0);
    const int index = tile / down / across, first_row = tile % down * args.tile_m,
              first_col = tile / down % across * args.tile_n;
    const int rows = min(args.tile_m, args.m - first_row);
    const bool is_plain =
        args.c.row_stride == 1 && args.a.row_stride * READS_A <= 1 && args.b.row_stride * READS_B <= 1;
    const element factor = ALPHA_OF(index), other = BETA_OF(index);
    NO_UNROLL
    for (int col = first_col; col < min(first_col + args.tile_n, args.n); col++) {
        const index_t in_a = START(a), in_b = START(b), in_c = START(c);
        const bool streams = !IS_CONVERTED(TYPE) && args.streams && (size_t)(c_data + in_c) % sizeof(vector) == 0;
        int row = 0;
        NO_UNROLL
        for (; is_plain && row + ELEMENTS <= rows; row += ELEMENTS) {
            value b = READS_B ? vector_conjugate_if(fetch(PLACE(b), B_REAL), args.conjugate_b) : 0;
            const value c = READS_C ? fetch(c_data, in_c + row, 1, false) : 0;
            const value result = RESULT_OF(READS_A ? fetch(PLACE(a), A_REAL) : 0);
            if (streams)
                stream_vector(result, (global real *)(c_data + in_c + row));
            else
                store_elements(result, c_data + in_c + row, ELEMENTS);
            if (IS_PAIR)
                store_elements(b, (global STORED *)b_data + in_b + row, ELEMENTS);
        }
        NO_UNROLL
        for (; row < rows; row += ELEMENTS) {
            value b = READS_B ? vector_conjugate_if(gather(PLACE(b), rows - row, B_REAL), args.conjugate_b) : 0;
            const value c = READS_C ? gather(PLACE(c), rows - row, false) : 0;
            scatter(RESULT_OF(READS_A ? gather(PLACE(a), rows - row, A_REAL) : 0),
                    c_data + in_c + row * args.c.row_stride, args.c.row_stride, rows - row);
            if (IS_PAIR)
                scatter(b, (global STORED *)b_data + in_b + row * args.b.row_stride, args.b.row_stride, rows - row);
        }
    }
}
