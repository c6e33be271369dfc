/* Element types and their arithmetic. Every kernel gets these options:
 *   TYPE          the operands' type, from types.cl. `element` is its computed form, and STORED its form in memory
 *   WIDE_INDICES  indices have 64 bits; without it no kernel uses a 64-bit integer
 *   GROUP_SIZE    work-items in a work-group, which has one dimension
 * and may get:
 *   RESULT_TYPE   the output's type, if it is not TYPE. RESULT is its form in memory
 */
#ifndef ELEMENT_CL
#define ELEMENT_CL

#include "common/instructions.cl"
#include "common/types.cl"

#pragma OPENCL FP_CONTRACT ON

/* Some releases of Intel's compiler for GPUs, which alone has this macro, lose the unrolling hint of a loop that calls
 * a function which comes later in the module. "used" keeps the functions in the order of the source. */
#ifdef cl_intel_driver_diagnostics
#define INLINE static inline __attribute__((always_inline, used))
#else
#define INLINE static inline __attribute__((always_inline))
#endif
/* For a trivial (very small) problem, compiling takes far longer than running, so keep the code small. */
#if defined(TRIVIAL) && defined(__clang__)
#define NOINLINE static __attribute__((noinline, minsize))
#else
#define NOINLINE static __attribute__((noinline))
#endif
/* Given plain "unroll", clang partly unrolls a loop whose count is a parameter, and then leaves it so after inlining.
 */
#if defined(__clang__) && __clang_major__ >= 7
#pragma clang diagnostic ignored "-Wpass-failed" /* a hint that is not taken is no fault, and -w does not hide it */
#define UNROLL _Pragma("clang loop unroll(full)")
#else
#define UNROLL _Pragma("unroll")
#endif
#define NO_UNROLL _Pragma("unroll 1")
/* PoCL gets no required group size: with one, it mistakes the code that it generates for a saved binary for that of a
 * running launch, and aborts. It specialises for each launch's group size anyway. */
#if defined(POCL_DEVICE_ADDRESS_BITS) && !defined(__NVPTX__)
#define KERNEL kernel KERNEL_ATTRIBUTE void
#elif GROUP_SIZE == 1
/* Without the hint, Intel's compiler for CPUs vectorises across work-items even here, and takes many times as long. */
#define KERNEL kernel __attribute__((reqd_work_group_size(1, 1, 1), vec_type_hint(float16))) KERNEL_ATTRIBUTE void
#else
#define KERNEL kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1))) KERNEL_ATTRIBUTE void
#endif

#ifndef RESULT_TYPE
#define RESULT_TYPE TYPE
#endif

#define STORED JOIN(TYPE, _STORED)
#define RESULT JOIN(RESULT_TYPE, _STORED)
#define REAL JOIN(TYPE, _REAL)
#define REAL_BYTES JOIN(TYPE, _REAL_BYTES)
#define PARTS JOIN(TYPE, _PARTS)
#define DOUBLE IS_DOUBLE(TYPE)
#define COMPLEX (PARTS == 2)

#if DOUBLE || IS_DOUBLE(RESULT_TYPE)
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

#if DOUBLE
#define REAL_SMALL 0x1p-900
#define REAL_LARGE 0x1p900
#define RESCALE 0x1p200
#else
#define REAL_SMALL 0x1p-100f
#define REAL_LARGE 0x1p100f
#define RESCALE 0x1p50f
#endif

typedef REAL real;
typedef JOIN(REAL, 2) real2;

#if WIDE_INDICES
typedef long index_t;
#else
typedef int index_t;
#endif

INLINE int ceil_div(int a, int b) { return (a + b - 1) / b; }

/* Returns the first index of part `part`, when `count` items are split evenly into `parts`. */
INLINE int share_start(int count, int parts, int part) { return count / parts * part + min(part, count % parts); }

#if COMPLEX
typedef real2 element;

INLINE element from_real(real x) { return (element)(x, 0); }
INLINE real2 parts_of(element a) { return a; }
INLINE bool is_zero(element a) { return a.x == 0 && a.y == 0; }
INLINE real magnitude(element a) { return fabs(a.x) + fabs(a.y); }
INLINE element conjugate_if(element a, bool conjugate) { return (element)(a.x, conjugate ? -a.y : a.y); }
INLINE element multiply(element a, element b) { return (element)(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x); }

INLINE element multiply_add(element a, element b, element sum)
{
    sum.x += a.x * b.x;
    sum.y += a.x * b.y;
    sum.x -= a.y * b.y;
    sum.y += a.y * b.x;
    return sum;
}

/* A real factor is applied to each part separately, since the complex product would turn an infinite part into NaN. */
INLINE element scaled(element a, element factor) { return factor.y == 0 ? a * factor.x : multiply(a, factor); }

/* Smith's method, which squares neither part. */
INLINE element reciprocal(element a)
{
    const bool wide = fabs(a.x) >= fabs(a.y);
    const real large = wide ? a.x : a.y, small = wide ? a.y : a.x;
    const real ratio = small / large, inverse = 1 / (large + small * ratio);
    return wide ? (element)(inverse, -ratio * inverse) : (element)(ratio * inverse, -inverse);
}
#else
typedef real element;

INLINE element from_real(real x) { return x; }
INLINE real2 parts_of(element a) { return (real2)(a, 0); }
INLINE bool is_zero(element a) { return a == 0; }
INLINE real magnitude(element a) { return fabs(a); }
INLINE element conjugate_if(element a, bool conjugate)
{
    (void)conjugate;
    return a;
}
INLINE element multiply(element a, element b) { return a * b; }
INLINE element multiply_add(element a, element b, element sum) { return a * b + sum; }
INLINE element scaled(element a, element factor) { return a * factor; }
INLINE element reciprocal(element a) { return 1 / a; }
#endif

/* Returns x 2^exponent. Each part is scaled separately, since Oclgrind gets ldexp(vector, int) wrong. */
INLINE element shifted(element x, int exponent)
{
#if COMPLEX
    return (element)(ldexp(x.x, exponent), ldexp(x.y, exponent));
#else
    return ldexp(x, exponent);
#endif
}

INLINE element load_stored(global const STORED *p) { return LOAD(TYPE, p); }

/* Converts to the result's type with a single rounding. */
INLINE void store_result(element a, global RESULT *p) { STORE(RESULT_TYPE, parts_of(a).x, parts_of(a).y, p); }

/* Division as two multiplications. The scale is a power of two, and 1 unless the reciprocal would overflow or be
 * denormal, which some devices flush to zero. */
typedef struct {
    real scale;
    element inverse;
} divisor;

INLINE divisor make_divisor(element a)
{
    const real size = magnitude(a);
    divisor d;
    d.scale = size < REAL_SMALL ? RESCALE : size > REAL_LARGE ? 1 / RESCALE : 1;
    d.inverse = reciprocal(a * d.scale);
    return d;
}

INLINE element divide(element a, divisor d) { return multiply(a * d.scale, d.inverse); }

#endif
