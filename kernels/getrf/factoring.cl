/* What all factoring kernels share. */
#ifndef FACTORING_CL
#define FACTORING_CL

#include "common/integers.cl"
#include "lu/arguments.h"

/* A CPU's compiler takes minutes over the unrolled steps, whatever device the driver presents. */
#if defined(__x86_64__) || defined(__aarch64__)
#undef UNROLLED
#define UNROLLED 0
#endif

/* For the loop over the steps, in the kernels that take the option UNROLLED. */
#if UNROLLED
#define UNROLL_STEPS UNROLL
#else
#define UNROLL_STEPS NO_UNROLL
#endif

/* As in LAPACK, the column under a zero pivot is left as it is. */
INLINE divisor pivot_divisor(element pivot) { return make_divisor(is_zero(pivot) ? from_real(1) : pivot); }

INLINE void record_pivot(integers pivots, int first, int step, int row)
{
    set_integer(pivots, first + step, first + row + 1);
}

/* `singular` is 1 + the block's first step with a zero pivot, or 0. A zero pivot that an earlier block recorded is
 * kept. */
INLINE void record_info(integers info, int first, int singular)
{
    if (first == 0 || (singular != 0 && get_integer(info, 0) == 0))
        set_integer(info, 0, singular != 0 ? first + singular : 0);
}

#endif
