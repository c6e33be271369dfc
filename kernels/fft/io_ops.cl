/* I/O operations: f16 conversion, callbacks, padding, cosine and sine transforms, and a convolution's product. They are
 * fused into the kernel's own loads and stores, a point at a time, so none costs a pass over memory.
 *   LOAD_OPS, STORE_OPS  each a set of PM_IO flags, by default empty
 *   R2R_KIND             for PM_IO_R2R, as fft/r2r.cl describes
 *
 * A side's pointers always count reals of the computed type. If memory holds another type, only a pointer's distance
 * from the buffer's start is used.
 */
#ifndef IO_OPS_CL
#define IO_OPS_CL

#include "fft/r2r.cl"

#define HAS_ANY(io_ops, flags) (((io_ops) & (flags)) != 0)
#define IS_REAL(io_ops) HAS_ANY(io_ops, PM_IO_REALS | PM_IO_PAIRS)

/* The host defines these after the caller's source, where only names that start with pm_ or PM_ still hold. A real
 * element is the first part of `value`. */
#if LOAD_OPS & PM_IO_CALLBACK
#define PM_CALLS_LOAD 1
INLINE real2 pm_call_load(global void *re, global void *im, long index, global void *data);
#else
INLINE real2 pm_call_load(global void *re, global void *im, index_t index, global void *data) { return 0; }
#endif
#if STORE_OPS & PM_IO_CALLBACK
#define PM_CALLS_STORE 1
INLINE void pm_call_store(global void *re, global void *im, long index, global void *data, real2 value);
#else
INLINE void pm_call_store(global void *re, global void *im, index_t index, global void *data, real2 value) {}
#endif

/* Only callbacks need 64-bit integers, which an embedded device may lack. */
#if (LOAD_OPS | STORE_OPS) & PM_IO_CALLBACK
typedef long pm_callback_index_t;
typedef ulong pm_callback_word_t;
#else
typedef index_t pm_callback_index_t;
typedef uint2 pm_callback_word_t;
#endif

/* Returns the index that a callback gets for the element whose real part is at p. */
INLINE pm_callback_index_t callback_index(side s, global const real *p, const int io_ops)
{
    global const real *const origin = s.io_ops.re + s.io_ops.origin;
    return IS_REAL(io_ops) || HAS_ANY(io_ops, PM_IO_SPLIT) ? p - origin
                                                           : (global const real2 *)p - (global const real2 *)origin;
}

#define CALLBACK_PLACE(s, index) \
    (s).io_ops.re + (s).io_ops.origin, (s).io_ops.im + (s).io_ops.origin, index, (s).io_ops.data

INLINE global half *as_half_at(global real *buffer, global const real *p)
{
    return (global half *)buffer + (p - buffer);
}

/* One real of the buffer of real parts, or of imaginary ones. */
INLINE real read_real(side s, global const real *p, const bool imaginary)
{
    if (LOAD_OPS & PM_IO_CALLBACK)
        return pm_call_load(CALLBACK_PLACE(s, callback_index(s, p, LOAD_OPS))).x;
    return LOAD_OPS & PM_IO_HALF ? vload_half(0, as_half_at(imaginary ? s.io_ops.im : s.io_ops.re, p)) : *p;
}

INLINE void write_real(side s, global real *p, const bool imaginary, real value)
{
    if (STORE_OPS & PM_IO_CALLBACK)
        pm_call_store(CALLBACK_PLACE(s, callback_index(s, p, STORE_OPS)), (real2)(value, 0));
    else if (STORE_OPS & PM_IO_HALF)
        vstore_half_rte((float)value, 0, as_half_at(imaginary ? s.io_ops.im : s.io_ops.re, p));
    else
        *p = value;
}

INLINE bool is_held(side s, int element, const int io_ops)
{
    return !(io_ops & PM_IO_WINDOW) || (element >= s.io_ops.first && element < s.io_ops.end);
}

/* Point i of the line, which is at `offset`. */
INLINE real2 read_point(side s, index_t offset, int i)
{
    const bool pair = LOAD_OPS & PM_IO_PAIRS, first = is_held(s, pair ? 2 * i : i, LOAD_OPS),
               second = pair ? is_held(s, 2 * i + 1, LOAD_OPS) : first && !IS_REAL(LOAD_OPS);
    if (!IS_REAL(LOAD_OPS) && HAS_ANY(LOAD_OPS, PM_IO_CALLBACK))
        return first ? pm_call_load(CALLBACK_PLACE(s, callback_index(s, s.re + offset, LOAD_OPS))) : 0;
    if (!(LOAD_OPS & PM_IO_CALLBACK) && s.paired && first && second)
        return LOAD_OPS & PM_IO_HALF
                   ? JOIN(convert_, JOIN(REAL, 2))(vloada_half2(0, as_half_at(s.io_ops.re, s.re + offset)))
                   : *(global const real2 *)(s.re + offset);
    return (real2)(first ? read_real(s, s.re + offset, false) : 0, second ? read_real(s, s.im + offset, true) : 0);
}

INLINE void write_point(side s, index_t offset, int i, real2 value)
{
    const bool pair = STORE_OPS & PM_IO_PAIRS, first = is_held(s, pair ? 2 * i : i, STORE_OPS),
               second = pair ? is_held(s, 2 * i + 1, STORE_OPS) : first && !IS_REAL(STORE_OPS);
    if (!IS_REAL(STORE_OPS) && HAS_ANY(STORE_OPS, PM_IO_CALLBACK)) {
        if (first)
            pm_call_store(CALLBACK_PLACE(s, callback_index(s, s.re + offset, STORE_OPS)), value);
    } else if (!(STORE_OPS & PM_IO_CALLBACK) && s.paired && first && second) {
        if (STORE_OPS & PM_IO_HALF)
            vstorea_half2_rte(convert_float2(value), 0, as_half_at(s.io_ops.re, s.re + offset));
        else
            *(global real2 *)(s.re + offset) = value;
    } else {
        if (first)
            write_real(s, s.re + offset, false, value.x);
        if (second)
            write_real(s, s.im + offset, true, value.y);
    }
}

/* The side's pointers are at point `start` of a line. */
INLINE global real *element_at(side s, int lane, int element)
{
    return s.re + (lane * s.lane_stride + (element - s.io_ops.start) * s.stride);
}

INLINE real read_term(side s, int lane, r2r_term t)
{
    return t.sign != 0 && is_held(s, t.element, LOAD_OPS)
               ? (real)t.sign * read_real(s, element_at(s, lane, t.element), false)
               : 0;
}

INLINE void write_term(side s, int lane, r2r_term t, real value)
{
    if (t.sign != 0 && is_held(s, t.element, STORE_OPS))
        write_real(s, element_at(s, lane, t.element), false, (real)t.sign * value);
}

/* Returns the factor for frequency k of a convolution's line. */
INLINE real2 filter_at(side s, int lane, int k)
{
    const real2 x = s.io_ops.factors[lane * s.io_ops.lane_step + k * s.io_ops.step];
    return (real2)(x.x, s.io_ops.sign * x.y);
}

INLINE real2 load_with_ops(side s, int lane, int i)
{
    const int number = s.io_ops.start + i, n = s.io_ops.length;
    if (!(LOAD_OPS & PM_IO_R2R))
        return read_point(s, lane * s.lane_stride + i * s.stride, number);
    const real2 x = (real2)(read_term(s, lane, r2r_source(n, number, 0)), read_term(s, lane, r2r_source(n, number, 1)));
    return WEIGHS_INPUT ? multiply(x, s.io_ops.factors[number]) : x;
}

INLINE void store_with_ops(side s, int lane, int i, real2 value)
{
    const int number = s.io_ops.start + i, n = s.io_ops.length;
    if (STORE_OPS & PM_IO_FILTER)
        value = multiply(value, filter_at(s, lane, number));
    if (!(STORE_OPS & PM_IO_R2R)) {
        write_point(s, lane * s.lane_stride + i * s.stride, number, value);
        return;
    }
    if (WEIGHS_OUTPUT)
        value = multiply(value, s.io_ops.factors[output_weights(n) + number]);
    write_term(s, lane, r2r_target(n, number, 0), value.x);
    write_term(s, lane, r2r_target(n, number, 1), value.y);
}

#endif
