/* The product of a diagonal, with one team for each matrix. It is kept as a number near 1 times a power of two, so it
 * cannot overflow or underflow, and needs only one logarithm. */
/* Sample options: TEAMS=0|1 */
#include "common/teams.cl"
#include "measures/modulus.cl"

#if DOUBLE
#define LOG_OF_TWO M_LN2
#else
#define LOG_OF_TWO M_LN2_F
#endif

typedef struct {
    element fraction;
    int exponent;
} product;

INLINE product normalised(element a, int exponent)
{
    const real size = fmax(fabs(parts_of(a).x), fabs(parts_of(a).y));
    const int power = size > 0 && isfinite(size) ? ilogb(size) : 0;
    const product p = {shifted(a, -power), exponent + power};
    return p;
}

INLINE void times(product *p, product other)
{
    *p = normalised(multiply(p->fraction, other.fraction), p->exponent + other.exponent);
}

KERNEL_WITH(measures_determinant, DETERMINANT_ARGUMENTS)
{
    const int member = (int)get_local_id(0) & (args.team - 1), task = (int)get_global_id(0) / args.team;
    const int index = min(task, args.batch - 1);
    const matrix a = MATRIX_OF(a, index);
    const integers pivots = INTEGERS_OF(pivots, index);
    product p = {from_real(1), 0};
    for (int j = member; j < args.n; j += args.team) {
        const int pivot = pivots.words ? get_integer(pivots, j) : j + 1;
        const real swap = pivot < 1 || pivot > args.n ? NAN : pivot == j + 1 ? 1 : -1;
        times(&p, normalised(*at(a, j, j) * swap, 0));
    }
#if TEAMS
    local product shared[GROUP_SIZE];
    MERGE_TEAM(shared, p, times, args.team, member, 1)
#endif
    if (member != 0 || task != index)
        return;
    const real size = modulus(p.fraction), logarithm = log(size) + (real)p.exponent * LOG_OF_TWO;
    *DATA_OF(logarithm, index) = args.has_sign ? logarithm : 2 * logarithm;
    if (args.has_sign)
        *DATA_OF(phase, index) = size == 0     ? from_real(0)
                                 : COMPLEX     ? p.fraction / size
                                 : isnan(size) ? p.fraction
                                               : from_real(parts_of(p.fraction).x < 0 ? -1 : 1);
}
