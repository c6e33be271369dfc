/* Native vectors for the cpu family.
 *   WIDTH  reals in a vector: 2, 4, 8 or 16. It holds ELEMENTS elements, complex ones interleaved.
 */
#ifndef VECTOR_CL
#define VECTOR_CL

#include "common/element.cl"

#define ELEMENTS (WIDTH / PARTS)

typedef JOIN(REAL, WIDTH) vector;

/* The types that a comparison of vectors yields. */
#if DOUBLE
typedef long lane_int;
typedef JOIN(long, WIDTH) lane_mask;
#define UNSIGNED_MASK JOIN(ulong, WIDTH)
#else
typedef int lane_int;
typedef JOIN(int, WIDTH) lane_mask;
#define UNSIGNED_MASK JOIN(uint, WIDTH)
#endif

/* f(0), f(1), ... for each lane. */
#define EACH_2(f) f(0), f(1)
#define EACH_4(f) EACH_2(f), f(2), f(3)
#define EACH_8(f) EACH_4(f), f(4), f(5), f(6), f(7)
#define EACH_16(f) EACH_8(f), f(8), f(9), f(10), f(11), f(12), f(13), f(14), f(15)
#define EACH_LANE JOIN(EACH_, WIDTH)

/* Patterns for SHUFFLE. Each gives the source of lane i, as an index into the two vectors laid end to end. */
#define SAME(i) (i)
#define PARTNER(i) ((i) ^ 1)
#define EVEN(i) (2 * (i))
#define ODD(i) (2 * (i) + 1)
#define BLOCK_LANES (WIDTH * REAL_BYTES < 16 ? WIDTH : 16 / REAL_BYTES)
#define IN_BLOCKS(i, unit, odd)                                                        \
    ((i) / BLOCK_LANES * BLOCK_LANES + (i) % BLOCK_LANES / (BLOCK_LANES / 2) * WIDTH + \
     (i) % (BLOCK_LANES / 2) * 2 / ((unit)*2) * (unit)*2 + (odd) * (unit) + (i) % (unit))
#define EVEN_IN_BLOCKS(i) IN_BLOCKS(i, 1, 0)
#define ODD_IN_BLOCKS(i) IN_BLOCKS(i, 1, 1)
#define EVEN_PAIRS_IN_BLOCKS(i) (IN_BLOCKS(i, 2, 0) % (2 * WIDTH))
#define ODD_PAIRS_IN_BLOCKS(i) (IN_BLOCKS(i, 2, 1) % (2 * WIDTH))
#define EVEN_BLOCKS(i) ((i) / BLOCK_LANES * 2 * BLOCK_LANES + (i) % BLOCK_LANES)
#define ODD_BLOCKS(i) (EVEN_BLOCKS(i) + BLOCK_LANES)
#define LOW_ZIPPED(i) ((i) / 2 + (i) % 2 * WIDTH)
#define HIGH_ZIPPED(i) (LOW_ZIPPED(i) + WIDTH / 2)

#define LANE_NUMBERS (lane_mask)(EACH_LANE(SAME))

/* The element that each lane belongs to. */
#define ELEMENT_NUMBERS (LANE_NUMBERS / PARTS)

typedef union {
    vector whole;
    real lanes[WIDTH];
    element elements[ELEMENTS];
} vector_parts;

/* Clang's extensions are used only where it compiles for a CPU. On PoCL, vloadn and shuffles made of swizzles
 * are split into narrow operations, and prefetch() does nothing. */
#if defined(__clang__) && (defined(__x86_64__) || defined(__aarch64__) || defined(__riscv) || defined(__powerpc64__))
typedef vector loose_vector __attribute__((aligned(REAL_BYTES)));
INLINE vector load_vector(global const real *p) { return *(global const loose_vector *)p; }
INLINE void store_vector(vector v, global real *p) { *(global loose_vector *)p = v; }
/* A non-temporal store, to an aligned address. The empty asm keeps the compiler from merging it with a plain store. */
INLINE void stream_vector(vector v, global real *p)
{
    __asm__ volatile("");
    __builtin_nontemporal_store(v, (global vector *)p);
    __asm__ volatile("");
}
#define SHUFFLE(a, b, pattern) __builtin_shufflevector(a, b, EACH_LANE(pattern))
#define PREFETCH(p) __builtin_prefetch((const void *)(size_t)(p), 0, 3)
#define PREFETCH_FAR(p) __builtin_prefetch((const void *)(size_t)(p), 0, 2)
#define PRAGMA(text) _Pragma(#text)
#define MASKED_LOOP_OF(width) PRAGMA(clang loop vectorize_width(width) interleave_count(1) unroll(disable))
#define MASKED_LOOP MASKED_LOOP_OF(WIDTH)
/* This code is vectorised by hand. Auto-vectorisation, with its checks and remainder loops, only slows compilation. */
#undef NO_UNROLL
#define NO_UNROLL PRAGMA(clang loop vectorize(disable) interleave(disable) unroll(disable))
#else
INLINE vector load_vector(global const real *p) { return JOIN(vload, WIDTH)(0, p); }
INLINE void store_vector(vector v, global real *p) { JOIN(vstore, WIDTH)(v, 0, p); }
INLINE void stream_vector(vector v, global real *p) { store_vector(v, p); }
#define SHUFFLE(a, b, pattern) shuffle2(a, b, JOIN(as_, UNSIGNED_MASK)((lane_mask)(EACH_LANE(pattern))))
#define PREFETCH(p) ((void)(p))
#define PREFETCH_FAR(p) ((void)(p))
#define MASKED_LOOP
#endif

#define LINE_BYTES 64

/* The first `count` reals, and zeros after them. The loop becomes one masked load where the CPU has it. */
INLINE vector load_masked(global const real *p, int count)
{
    vector_parts v;
    MASKED_LOOP
    for (int lane = 0; lane < WIDTH; lane++)
        v.lanes[lane] = lane < count ? p[lane] : 0;
    return v.whole;
}

INLINE void store_masked(vector value, global real *p, int count)
{
    const vector_parts v = {value};
    MASKED_LOOP
    for (int lane = 0; lane < WIDTH; lane++)
        if (lane < count)
            p[lane] = v.lanes[lane];
}

/* `count` may be anything, and is usually WIDTH or more. */
INLINE vector load_up_to(global const real *p, int count)
{
    return count >= WIDTH ? load_vector(p) : load_masked(p, count);
}

INLINE void store_up_to(vector v, global real *p, int count)
{
    if (count >= WIDTH)
        store_vector(v, p);
    else
        store_masked(v, p, count);
}

INLINE vector swap_pairs(vector v) { return SHUFFLE(v, v, PARTNER); }
INLINE vector even_lanes(vector a, vector b) { return SHUFFLE(a, b, EVEN); }
INLINE vector odd_lanes(vector a, vector b) { return SHUFFLE(a, b, ODD); }

/* These undo even_lanes and odd_lanes: they give the low and high halves of a0 b0 a1 b1 ... */
INLINE vector zip_low(vector a, vector b) { return SHUFFLE(a, b, LOW_ZIPPED); }
INLINE vector zip_high(vector a, vector b) { return SHUFFLE(a, b, HIGH_ZIPPED); }

/* Transposes WIDTH vectors of reals, or with `pairs` WIDTH / 2 vectors of pairs. Each round separates the even and the
 * odd parts of two vectors: first within blocks of 16 bytes, then as whole blocks. Each of those shuffles is one
 * instruction, where AVX2 takes two to separate single lanes of a whole vector. */
INLINE void transpose(vector *rows, const bool pairs)
{
    const int count = pairs ? WIDTH / 2 : WIDTH;
    UNROLL
    for (int round = 1; round < count; round *= 2) {
        vector next[WIDTH];
        UNROLL
        for (int i = 0; i < count / 2; i++) {
            const vector a = rows[2 * i], b = rows[2 * i + 1];
            const bool in_blocks = round * (pairs ? 2 : 1) < BLOCK_LANES;
            next[i] = !in_blocks ? SHUFFLE(a, b, EVEN_BLOCKS)
                      : pairs    ? SHUFFLE(a, b, EVEN_PAIRS_IN_BLOCKS)
                                 : SHUFFLE(a, b, EVEN_IN_BLOCKS);
            next[count / 2 + i] = !in_blocks ? SHUFFLE(a, b, ODD_BLOCKS)
                                  : pairs    ? SHUFFLE(a, b, ODD_PAIRS_IN_BLOCKS)
                                             : SHUFFLE(a, b, ODD_IN_BLOCKS);
        }
        UNROLL
        for (int i = 0; i < count; i++)
            rows[i] = next[i];
    }
}

#if COMPLEX
INLINE vector alternating(real re, real im) { return zip_low((vector)re, (vector)im); }

/* Each element of v, times s, plus sum. */
INLINE vector vector_multiply_add(vector v, element s, vector sum)
{
    return swap_pairs(v) * alternating(-1, 1) * s.y + (v * s.x + sum);
}
INLINE vector vector_multiply(vector v, element s) { return swap_pairs(v) * alternating(-1, 1) * s.y + v * s.x; }
INLINE vector vector_scaled(vector v, element factor)
{
    return factor.y == 0 ? v * factor.x : vector_multiply(v, factor);
}
INLINE vector vector_conjugate_if(vector v, bool conjugate) { return v * alternating(1, conjugate ? -1 : 1); }
#else
INLINE vector vector_multiply_add(vector v, element s, vector sum) { return v * s + sum; }
INLINE vector vector_multiply(vector v, element s) { return v * s; }
INLINE vector vector_scaled(vector v, element factor) { return v * factor; }
INLINE vector vector_conjugate_if(vector v, bool conjugate)
{
    (void)conjugate;
    return v;
}
#endif

INLINE element sum_of_elements(vector v)
{
#if WIDTH == 16
    const JOIN(REAL, 8) eight = v.lo + v.hi;
#elif WIDTH == 8
    const vector eight = v;
#endif
#if WIDTH >= 8
    const JOIN(REAL, 4) four = eight.lo + eight.hi;
#elif WIDTH == 4
    const vector four = v;
#endif
#if WIDTH >= 4
    const real2 two = four.lo + four.hi;
#else
    const real2 two = v;
#endif
#if COMPLEX
    return two;
#else
    return two.x + two.y;
#endif
}

/* A running sum of products of elements, lane by lane. */
typedef struct {
    vector straight, crossed;
} dot_sum;

INLINE dot_sum dot_zero(void)
{
    const dot_sum sum = {(vector)0, (vector)0};
    return sum;
}

INLINE void dot_add(dot_sum *sum, vector a, vector b)
{
    sum->straight += a * b;
    if (COMPLEX)
        sum->crossed += a * swap_pairs(b);
}

INLINE element dot_total(dot_sum sum, bool conjugate_a)
{
#if COMPLEX
    const element straight = conjugate_if(sum_of_elements(sum.straight), conjugate_a);
    const element crossed = conjugate_if(sum_of_elements(sum.crossed), conjugate_a);
    return (element)(straight.x - straight.y, crossed.x + crossed.y);
#else
    (void)conjugate_a;
    return sum_of_elements(sum.straight);
#endif
}

#endif
