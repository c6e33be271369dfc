/* AMD's 16 x 16 matrix instructions, in the terms of matrix_units.cl: MFMA on CDNA, and WMMA on RDNA 3.
 *   FLUSHES_HALVES  the f16 instruction takes subnormal operands for zeros, as gfx90a's does
 *
 * Lane 16 g + t holds line t of a fragment and row t of a block, so the instruction's first factor is B. An MFMA
 * fragment is deep enough for a lane to hold 16 bytes of it, and takes several instructions. They take k out of order,
 * which is harmless because both factors use the same order.
 */
#ifndef UNITS_AMD_CL
#define UNITS_AMD_CL

#ifndef FLUSHES_HALVES
#define FLUSHES_HALVES 0
#endif

#if HALF_UNITS
typedef ushort operand;
#else
typedef real operand;
#endif
typedef real summed;

#define A_LINES 16
#define B_LINES 16
#define A_HELD_LINES 1
#define B_HELD_K A_HELD_K
#define K_RUN A_HELD_K
#define K_GAP 0
#define SUM_ROWS 1
#define A_INTERLEAVES 1
#define B_INTERLEAVES 1
#define ASYNC_COPIES 0

#if UNITS == AMD_WMMA
/* Each half of a wave of 32 holds the whole fragment, and sums every other column. */
#define UNIT_K 16
#define A_HELD_K 16
#define TEAM 16
#define SUM_COLS 8
#define SUM_COL_GAP 2
typedef uint8 fragment_part;
typedef float8 sum_part;
#else
#define UNIT_K (4 * PACK)
#define A_HELD_K PACK
#define TEAM LANES
#define SUM_COLS 4
#define SUM_COL_GAP (DOUBLE ? 4 : 1)
typedef JOIN(REAL, 4) sum_part;
#if HALF_UNITS
typedef uint4 fragment_part;
#elif PACK == 4
typedef float4 fragment_part;
#elif PACK == 2
typedef real2 fragment_part;
#else
typedef double fragment_part;
#endif
#endif

INLINE int2 a_place(uint lane) { return (int2)(lane % 16, lane % TEAM / 16 * A_HELD_K); }
INLINE int2 b_place(uint lane) { return a_place(lane); }
INLINE int2 sum_place(uint lane) { return (int2)(lane % 16, lane / 16 * (SUM_COL_GAP == 1 ? SUM_COLS : 1)); }

#if AMD_BUILTINS
/* Two waves per SIMD limit a wave to 256 registers. Given more, the compiler copies the sums between vector and
 * accumulator registers at every step. */
#undef KERNEL_ATTRIBUTE
#define KERNEL_ATTRIBUTE __attribute__((amdgpu_waves_per_eu(2)))

#if HALF_UNITS
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif

INLINE sum_part multiply_unit(sum_part sums, fragment_part a, fragment_part b)
{
#if UNITS == AMD_WMMA
    return __builtin_amdgcn_wmma_f32_16x16x16_f16_w32(as_half16(b), as_half16(a), sums);
#elif HALF_UNITS
    sums = __builtin_amdgcn_mfma_f32_16x16x16f16(as_half4(b.lo), as_half4(a.lo), sums, 0, 0, 0);
    return __builtin_amdgcn_mfma_f32_16x16x16f16(as_half4(b.hi), as_half4(a.hi), sums, 0, 0, 0);
#elif TF32 && COMPLEX
    return __builtin_amdgcn_mfma_f32_16x16x8_xf32(b, a, sums, 0, 0, 0);
#elif TF32
    sums = __builtin_amdgcn_mfma_f32_16x16x8_xf32(b.lo, a.lo, sums, 0, 0, 0);
    return __builtin_amdgcn_mfma_f32_16x16x8_xf32(b.hi, a.hi, sums, 0, 0, 0);
#else
    UNROLL
    for (int i = 0; i < PACK; i++)
#if DOUBLE
        sums = __builtin_amdgcn_mfma_f64_16x16x4f64(((operand *)&b)[i], ((operand *)&a)[i], sums, 0, 0, 0);
#else
        sums = __builtin_amdgcn_mfma_f32_16x16x4f32(((operand *)&b)[i], ((operand *)&a)[i], sums, 0, 0, 0);
#endif
    return sums;
#endif
}

#if FLUSHES_HALVES
/* Returns the minimum of 2 |x| - 1, computed on the bits, over the low halves and over the high halves. A zero wraps
 * around to the largest value, and so is ignored. */
INLINE ushort2 least_nonzero(uint4 x)
{
    ushort2 least = USHRT_MAX;
    UNROLL
    for (int i = 0; i < 4; i++)
        least = min(least, as_ushort2(x[i]) * (ushort)2 - (ushort)1);
    return least;
}

INLINE bool any_is_subnormal(ushort2 least)
{
    const int unsigned_less = 36;
    return __builtin_amdgcn_uicmp(min(least.x, least.y), 0x7FF, unsigned_less) != 0;
}

INLINE float4 multiply_widened(float4 sums, uint4 a, uint4 b)
{
    UNROLL
    for (int i = 0; i < PACK; i++)
        sums = __builtin_amdgcn_mfma_f32_16x16x4f32(as_half8(b)[i], as_half8(a)[i], sums, 0, 0, 0);
    return sums;
}
#endif
#endif

#endif
