/* Computes a cosine transform of n reals as a Fourier transform of about that length. The real and imaginary parts of
 * each point are each plus or minus one element, or 0. Points may be multiplied by weights before or after the
 * transform.
 *
 *   Type  Transform         Points                                          Weights
 *   I     R2C, 2 (n - 1)    the line and its mirror image                   none
 *   II    R2C, n            even elements, then odd ones in reverse         after
 *   III   C2R, n            the steps of type II backwards                  before
 *   IV    complex, n / 2    element 2 j, and the j-th odd one from the end  both
 *         or for odd n, n   as type II, with the odd elements negated       both
 *
 * The sine transform of type I has 2 (n + 1) points and an odd mirror image. The others reverse one side of their
 * cosine transform, and negate the odd elements of the other. The host's tables.c has the weights.
 *   R2R_KIND  a portmath_r2r_kind
 */
#ifndef R2R_CL
#define R2R_CL

#ifndef R2R_KIND
#define R2R_KIND 0
#endif

#define R2R_TYPE (R2R_KIND % 4 + 1)
#define IS_SINE (R2R_KIND >= 4)
#define WEIGHS_INPUT (R2R_TYPE >= 3)
#define WEIGHS_OUTPUT (R2R_TYPE % 2 == 0)

/* With a sign of 0 there is no element. */
typedef struct {
    int element, sign;
} r2r_term;

INLINE r2r_term term_of(int element, int sign)
{
    const r2r_term t = {element, sign};
    return t;
}

INLINE r2r_term reversed_for_sine(r2r_term t, int n) { return IS_SINE ? term_of(n - 1 - t.element, t.sign) : t; }
INLINE r2r_term alternated_for_sine(r2r_term t) { return IS_SINE && t.element & 1 ? term_of(t.element, -t.sign) : t; }

/* Part `part` of point i of a real line, whose points are pairs if its length is even. */
INLINE r2r_term evens_then_odds(int n, int i, const int part, bool in_pairs, int odd_sign)
{
    const int m = in_pairs ? 2 * i + part : i;
    return 2 * m < n ? term_of(2 * m, in_pairs || !part) : term_of(2 * (n - m) - 1, in_pairs || !part ? odd_sign : 0);
}

INLINE r2r_term r2r_source(int n, int i, const int part)
{
    const int m = 2 * i + part;
    if (R2R_KIND == 0)
        return term_of(m < n ? m : 2 * (n - 1) - m, 1);
    if (R2R_TYPE == 1)
        return m <= n ? term_of(m - 1, m > 0) : term_of(2 * n + 1 - m, m > n + 1 ? -1 : 0);
    if (R2R_TYPE == 2)
        return alternated_for_sine(evens_then_odds(n, i, part, n % 2 == 0, 1));
    if (R2R_TYPE == 3)
        return reversed_for_sine(part ? term_of(n - i, i > 0 ? -1 : 0) : term_of(i, 1), n);
    return reversed_for_sine(
        n % 2 == 0 ? term_of(part ? n - 1 - 2 * i : 2 * i, 1) : evens_then_odds(n, i, part, false, -1), n);
}

INLINE r2r_term r2r_target(int n, int k, const int part)
{
    if (R2R_TYPE == 1)
        return IS_SINE ? term_of(k - 1, part && k > 0 && k <= n ? -1 : 0) : term_of(k, !part);
    if (R2R_TYPE == 2)
        return reversed_for_sine(part ? term_of(n - k, k > 0 && 2 * k < n ? -1 : 0) : term_of(k, 1), n);
    if (R2R_TYPE == 3)
        return alternated_for_sine(evens_then_odds(n, k, part, n % 2 == 0, 1));
    return alternated_for_sine(n % 2 != 0 ? term_of(k, !part) : part ? term_of(n - 1 - 2 * k, -1) : term_of(2 * k, 1));
}

/* Returns the offset of the output's weights, which follow the input's if there are any. */
INLINE int output_weights(int n) { return WEIGHS_INPUT ? n : 0; }

#endif
