/* Products on a warp's matrix units, whoever made them. A warp is the LANES work-items of instructions.cl.
 *   UNITS  the shape of the instructions: one of the names below
 *   TF32   single-precision factors are rounded to 11 significant bits
 *
 * Both factors are seen as lines by k: A's lines are its rows, and B's its columns. A fragment is some lines of a
 * factor by UNIT_K, spread over the lanes. One of each factor gives a block of C. Each vendor's file describes them:
 *   operand, summed         a number of a fragment, and of a block
 *   fragment_part           a lane's operands of one fragment, k by k and then line by line; of f16, two to a uint
 *   sum_part                a lane's sums of one block, row by row and then column by column
 *   A_LINES, B_LINES        the lines of a fragment
 *   a_place, b_place        the line and k of a lane's first operand
 *   A_HELD_LINES            the neighbouring lines that it holds; of B it holds one
 *   A_HELD_K, B_HELD_K      its operands in a line. They come in runs of K_RUN neighbours, K_GAP apart
 *   sum_place               the row and column of a lane's first sum
 *   SUM_ROWS, SUM_COLS      its neighbouring rows, and its columns, which are SUM_COL_GAP apart
 *   TEAM                    the lanes that hold a whole fragment between them
 *   A_INTERLEAVES, B_INTERLEAVES, ASYNC_COPIES  see tiles.cl
 *   multiply_unit           the instruction, unless EMULATED_LANES; or multiply_pair, if it takes two fragments of B
 * The emulation follows the same description.
 */
#ifndef MATRIX_UNITS_CL
#define MATRIX_UNITS_CL

#include "common/element.cl"

#define NVIDIA_MMA 1
#define AMD_MFMA 2
#define AMD_WMMA 3
#define INTEL_XMX 4

#ifndef TF32
#define TF32 0
#endif

#define STORED_BYTES JOIN(TYPE, _BYTES)
#define HALF_UNITS (STORED_BYTES == 2)
#define PACK (16 / STORED_BYTES)

#if HALF_UNITS
typedef ushort stored_bits;
#else
typedef element stored_bits;
#endif

#if UNITS == NVIDIA_MMA
#include "common/units_nvidia.cl"
#elif UNITS == INTEL_XMX
#include "common/units_intel.cl"
#else
#include "common/units_amd.cl"
#endif

#define SUMS (SUM_ROWS * SUM_COLS)

typedef struct {
    fragment_part parts[PARTS];
} fragment;

typedef struct {
    sum_part parts[PARTS];
} sum_block;

#define SUM(block, part, i) ((summed *)&(block).parts[part])[i]

INLINE int held_lines(const bool of_b) { return of_b ? 1 : A_HELD_LINES; }
INLINE int held_k(const bool of_b) { return of_b ? B_HELD_K : A_HELD_K; }
INLINE int2 first_operand(const bool of_b) { return of_b ? b_place(lane_id()) : a_place(lane_id()); }

/* These give the offset of a lane's operand i from its first operand, and likewise for its sums. */
INLINE int2 operand_shift(int i, const bool of_b)
{
    const int k = i % held_k(of_b);
    return (int2)(i / held_k(of_b), k % K_RUN + k / K_RUN * K_GAP);
}
INLINE int2 sum_shift(int i) { return (int2)(i % SUM_ROWS, i / SUM_ROWS * SUM_COL_GAP); }

#if TF32
/* Rounds to the nearest TF32 value, with ties away from zero. */
INLINE float to_operand(float x)
{
#if PTX_TARGET
    uint bits;
    __asm__("cvt.rna.tf32.f32 %0, %1;" : "=r"(bits) : "f"(x));
    return as_float(bits);
#else
    return isnan(x) ? NAN : as_float((as_uint(x) + 0x1000) & ~0x1FFFu);
#endif
}
#else
#define to_operand(x) (x)
#endif

#if HALF_UNITS
/* Halves are accessed only through their words: Intel's compiler keeps a vector in memory if it is accessed as both. */
#define WORD(f, i) ((uint *)(f)->parts)[(i) / 2]

/* Intel's compiler generates fewer instructions from shifts, and AMD's from vector components. */
#if INTEL_SUB_GROUPS
INLINE ushort half_of(uint word, int i) { return (ushort)(word >> i % 2 * 16); }
INLINE uint word_of(ushort first, ushort second) { return first | (uint)second << 16; }
#else
INLINE ushort half_of(uint word, int i) { return i % 2 ? as_ushort2(word).y : as_ushort2(word).x; }
INLINE uint word_of(ushort first, ushort second) { return as_uint((ushort2)(first, second)); }
#endif

INLINE operand get_operand(const fragment *f, int part, int i) { return half_of(WORD(f, i), i); }

/* Operand 2 j must be set before operand 2 j + 1, which shares its word. */
INLINE void set_operand(fragment *f, int i, stored_bits x, bool conjugate)
{
    WORD(f, i) = i % 2 ? word_of(half_of(WORD(f, i), 0), x) : word_of(x, 0);
}
#else
#define OPERAND(f, part, i) ((operand *)&(f)->parts[part])[i]

INLINE operand get_operand(const fragment *f, int part, int i) { return OPERAND(f, part, i); }

INLINE void set_operand(fragment *f, int i, stored_bits x, bool conjugate)
{
    const real2 parts = parts_of(conjugate_if(x, conjugate));
    OPERAND(f, 0, i) = to_operand(parts.x);
    if (COMPLEX)
        OPERAND(f, PARTS - 1, i) = to_operand(parts.y);
}
#endif

INLINE element sum_element(const sum_block *block, const int i)
{
#if COMPLEX
    return (element)((real)SUM(*block, 0, i), (real)SUM(*block, 1, i));
#else
    return (real)SUM(*block, 0, i);
#endif
}

/* The size, in operands, of the local memory in which the emulation assembles its lanes' fragments. */
#define TEAM_EXCHANGE(down, across) (((down)*A_LINES + (across)*B_LINES) * PARTS * UNIT_K)
#define EXCHANGE_SIZE(down, across) (EMULATED_LANES ? TEAM_EXCHANGE(down, across) * (GROUP_SIZE / TEAM) : 1)

#if EMULATED_LANES
INLINE summed emulated_operand(local const operand *x)
{
#if HALF_UNITS
    return vload_half(0, (local const half *)x);
#else
    return *x;
#endif
}

INLINE int emulated_index(int line, int part, int k) { return (line * PARTS + part) * UNIT_K + k; }

INLINE void emulated_gather(local operand *lines, const fragment *f, const int count, const bool of_b)
{
    const int held = held_lines(of_b) * held_k(of_b);
    NO_UNROLL
    for (int n = 0; n < count * PARTS * held; n++) {
        const int i = n % held, part = n / held % PARTS, which = n / held / PARTS;
        const int2 place = first_operand(of_b) + operand_shift(i, of_b);
        lines[emulated_index(which * (of_b ? B_LINES : A_LINES) + place.x, part, place.y)] =
            get_operand(f + which, part, i);
    }
}

/* sums[j down + i] += a[i] b[j]; `across` is even. The fragments may be overwritten. The whole work-group must call
 * this. */
INLINE void multiply_fragments(sum_block *sums, fragment *a, const int down, fragment *b, const int across,
                               local operand *exchange)
{
    local operand *const rows = exchange + (int)get_local_id(0) / TEAM * TEAM_EXCHANGE(down, across);
    local operand *const cols = rows + TEAM_EXCHANGE(down, 0);
    barrier(CLK_LOCAL_MEM_FENCE);
    emulated_gather(rows, a, down, false);
    emulated_gather(cols, b, across, true);
    barrier(CLK_LOCAL_MEM_FENCE);
    NO_UNROLL
    for (int n = 0; n < PARTS * PARTS * down * across * SUMS; n++) {
        const int i = n % SUMS, block = n / SUMS % (down * across), term = n / SUMS / (down * across);
        const int2 place = sum_place(lane_id()) + sum_shift(i) + (int2)(block % down * A_LINES, block / down * B_LINES);
        local const operand *const x = rows + emulated_index(place.x, term % 2, 0);
        local const operand *const y = cols + emulated_index(place.y, term / 2, 0);
        summed product = 0;
        for (int k = 0; k < UNIT_K; k++)
            product += emulated_operand(x + k) * emulated_operand(y + k);
        SUM(sums[block], term % 2 ^ term / 2, i) += term == 3 ? -product : product;
    }
}
#else
#if UNITS != NVIDIA_MMA
INLINE void multiply_pair(sum_part *left, sum_part *right, fragment_part a, fragment_part b_left, fragment_part b_right)
{
    *left = multiply_unit(*left, a, b_left);
    *right = multiply_unit(*right, a, b_right);
}
#endif

#if AMD_BUILTINS && FLUSHES_HALVES
/* If any operand in the wave is subnormal, this multiplies on the f32 units and zeroes the fragments, so that the f16
 * instructions add nothing. If those were in an else branch, the compiler would copy all the sums at every step. */
INLINE void take_subnormal_step(sum_block *sums, fragment *a, const int down, fragment *b, const int across)
{
    ushort2 least = USHRT_MAX;
    UNROLL
    for (int i = 0; i < down + across; i++)
        least = min(least, least_nonzero(i < down ? a[i].parts[0] : b[i - down].parts[0]));
    if (!any_is_subnormal(least))
        return;
    UNROLL
    for (int n = 0; n < down * across; n++)
        sums[n].parts[0] = multiply_widened(sums[n].parts[0], a[n % down].parts[0], b[n / down].parts[0]);
    UNROLL
    for (int i = 0; i < down + across; i++)
        (i < down ? a + i : b + i - down)->parts[0] = 0;
}
#endif

INLINE void multiply_fragments(sum_block *sums, fragment *a, const int down, fragment *b, const int across,
                               local operand *exchange)
{
#if AMD_BUILTINS && FLUSHES_HALVES
    take_subnormal_step(sums, a, down, b, across);
#endif
    UNROLL
    for (int n = 0; n < PARTS * PARTS * down * across / 2; n++) {
        const int i = n % down, j = n / down % (across / 2) * 2, term = n / down / (across / 2);
        const int a_part = term % 2, b_part = term / 2, part = a_part ^ b_part;
        multiply_pair(&sums[j * down + i].parts[part], &sums[(j + 1) * down + i].parts[part],
                      term == 3 ? -a[i].parts[a_part] : a[i].parts[a_part], b[j].parts[b_part], b[j + 1].parts[b_part]);
    }
}
#endif

#endif
