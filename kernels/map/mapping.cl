/* What the element-wise kernels share: the operations, on values that are elements or vectors of them.
 *   KIND            the operation, from arguments.h
 *   A_REAL, B_REAL  that operand is real while C is complex. Its `value` then has the number in both parts
 *
 * The kernel first defines `value`, and on it: times, times_scalar, real_part and complex_quotient.
 */
#ifndef MAPPING_CL
#define MAPPING_CL

#define READS_A (KIND == MAP_ADD || KIND == MAP_MULTIPLY || KIND == MAP_DIVIDE)
#define IS_PAIR (KIND == MAP_SWAP || KIND == MAP_ROT)
#define READS_B (KIND == MAP_ADD ? args.has_beta : KIND != MAP_FILL)
#define READS_C (IS_PAIR || (KIND != MAP_ADD && args.has_beta))

/* A rotation's cosine and sine take the places of alpha and beta. */
#define ALPHA_OF(index) (KIND == MAP_ROT ? from_real(load_part(DATA_OF(cosine, index))) : alpha)
#define BETA_OF(index) (KIND == MAP_ROT ? load_stored((global const STORED *)DATA_OF(a, index)) : beta)

INLINE value product(value a, value b)
{
    const value result = KIND == MAP_MULTIPLY ? (A_REAL || B_REAL ? a * b : times(a, b))
                         : !COMPLEX || B_REAL ? a / b
                                              : complex_quotient(A_REAL ? real_part(a) : a, b);
    return A_REAL && B_REAL ? real_part(result) : result;
}

/* Returns C's new value. A swap or a rotation also updates *b. */
INLINE value map(value a, value *b, value c, element alpha, element beta, bool has_beta)
{
    const value old_b = *b;
    if (KIND == MAP_SWAP) {
        *b = c;
        return old_b;
    }
    if (KIND == MAP_ROT) {
        *b = times_scalar(old_b, alpha) - times_scalar(c, conjugate_if(beta, true));
        return times_scalar(c, alpha) + times_scalar(old_b, beta);
    }
    const value first = times_scalar(KIND == MAP_ADD ? a : product(a, old_b), alpha);
    return has_beta ? first + times_scalar(KIND == MAP_ADD ? old_b : c, beta) : first;
}

#endif
