/* Native vectors for the cpu family.
 *   WIDTH  reals in a vector: 2, 4, 8 or 16. It holds ELEMENTS elements, complex ones interleaved.
 */
#ifndef VECTOR_CL
#define VECTOR_CL

#include "common/element.cl"

#define ELEMENTS (WIDTH / PARTS)

typedef JOIN(REAL, WIDTH) vector;

/* What comparing vectors gives. */
#if DOUBLE
typedef long lane_int;
typedef JOIN(long, WIDTH) lane_mask;
#else
typedef int lane_int;
typedef JOIN(int, WIDTH) lane_mask;
#endif

#if WIDTH == 16
#define LANE_NUMBERS (lane_mask)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)
#define SWAPPED_PAIRS s1032547698badcfe
#define EVEN_PAIRS s014589cd
#define ODD_PAIRS s2367abef
#define ZIPPED s08192a3b4c5d6e7f
#elif WIDTH == 8
#define LANE_NUMBERS (lane_mask)(0, 1, 2, 3, 4, 5, 6, 7)
#define SWAPPED_PAIRS s10325476
#define EVEN_PAIRS s0145
#define ODD_PAIRS s2367
#define ZIPPED s04152637
#elif WIDTH == 4
#define LANE_NUMBERS (lane_mask)(0, 1, 2, 3)
#define SWAPPED_PAIRS s1032
#define EVEN_PAIRS s01
#define ODD_PAIRS s23
#define ZIPPED s0213
#else
#define LANE_NUMBERS (lane_mask)(0, 1)
#define SWAPPED_PAIRS s10
#define EVEN_PAIRS s0 /* never used: a vector of one pair has nothing to transpose */
#define ODD_PAIRS s1
#define ZIPPED s01
#endif

/* The element that each lane belongs to. */
#define ELEMENT_NUMBERS (LANE_NUMBERS / PARTS)

typedef union {
    vector whole;
    real lanes[WIDTH];
    element elements[ELEMENTS];
} vector_parts;

/* Clang's extensions are used only where it compiles for a CPU. PoCL splits a vloadn into narrow loads, and its
 * prefetch() does nothing. */
#if defined(__clang__) && (defined(__x86_64__) || defined(__aarch64__) || defined(__riscv) || defined(__powerpc64__))
typedef vector loose_vector __attribute__((aligned(REAL_BYTES)));
INLINE vector load_vector(global const real *p) { return *(global const loose_vector *)p; }
INLINE void store_vector(vector v, global real *p) { *(global loose_vector *)p = v; }
#define PREFETCH(p) __builtin_prefetch((const void *)(size_t)(p), 0, 3)
#define PREFETCH_FAR(p) __builtin_prefetch((const void *)(size_t)(p), 0, 2)
#define PRAGMA(text) _Pragma(#text)
#define MASKED_LOOP_OF(width) PRAGMA(clang loop vectorize_width(width) interleave_count(1) unroll(disable))
#define MASKED_LOOP MASKED_LOOP_OF(WIDTH)
#else
INLINE vector load_vector(global const real *p) { return JOIN(vload, WIDTH)(0, p); }
INLINE void store_vector(vector v, global real *p) { JOIN(vstore, WIDTH)(v, 0, p); }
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
INLINE vector load_up_to(global const real *p, int count) { return count >= WIDTH ? load_vector(p) : load_masked(p, count); }

INLINE void store_up_to(vector v, global real *p, int count)
{
    if (count >= WIDTH)
        store_vector(v, p);
    else
        store_masked(v, p, count);
}

INLINE vector even_lanes(vector a, vector b) { return (vector)(a.even, b.even); }
INLINE vector odd_lanes(vector a, vector b) { return (vector)(a.odd, b.odd); }

/* The inverses: a0 b0 a1 b1 ..., in two halves. */
INLINE vector zip_low(vector a, vector b) { return ((vector)(a.lo, b.lo)).ZIPPED; }
INLINE vector zip_high(vector a, vector b) { return ((vector)(a.hi, b.hi)).ZIPPED; }

/* Transposes WIDTH vectors of reals, or with `pairs` WIDTH / 2 vectors of pairs. */
INLINE void transpose(vector *rows, const bool pairs)
{
    const int count = pairs ? WIDTH / 2 : WIDTH;
    UNROLL
    for (int round = 1; round < count; round *= 2) {
        vector next[WIDTH];
        UNROLL
        for (int i = 0; i < count / 2; i++) {
            const vector a = rows[2 * i], b = rows[2 * i + 1];
            next[i] = pairs ? (vector)(a.EVEN_PAIRS, b.EVEN_PAIRS) : even_lanes(a, b);
            next[count / 2 + i] = pairs ? (vector)(a.ODD_PAIRS, b.ODD_PAIRS) : odd_lanes(a, b);
        }
        UNROLL
        for (int i = 0; i < count; i++)
            rows[i] = next[i];
    }
}

#if COMPLEX
INLINE vector alternating(real re, real im) { return zip_low((vector)re, (vector)im); }

/* Each element of v, times s, plus sum. */
INLINE vector vector_multiply_add(vector v, element s, vector sum) { return v.SWAPPED_PAIRS * alternating(-1, 1) * s.y + (v * s.x + sum); }
INLINE vector vector_multiply(vector v, element s) { return v.SWAPPED_PAIRS * alternating(-1, 1) * s.y + v * s.x; }
INLINE vector vector_conjugate_if(vector v, bool conjugate) { return v * alternating(1, conjugate ? -1 : 1); }
#else
INLINE vector vector_multiply_add(vector v, element s, vector sum) { return v * s + sum; }
INLINE vector vector_multiply(vector v, element s) { return v * s; }
INLINE vector vector_conjugate_if(vector v, bool conjugate) { (void)conjugate; return v; }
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
        sum->crossed += a * b.SWAPPED_PAIRS;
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
