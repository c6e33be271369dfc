/* Computes the plane rotation that takes (a, b) to (r, 0), with one work-item for each pair. Both are first scaled by a
 * power of two, so that no square overflows or underflows. */
/* Sample options: TYPE=f32|cf64 */
#include "common/arguments.cl"
#include "map/arguments.h"

INLINE real largest_part(element x) { return fmax(fabs(parts_of(x).x), fabs(parts_of(x).y)); }
INLINE real size_of(element x) { return hypot(parts_of(x).x, parts_of(x).y); }

INLINE int exponent_of(real x)
{
    int exponent = 0;
    frexp(x, &exponent);
    return isfinite(x) ? exponent : 0;
}

/* x / |x|, and 1 for 0. */
INLINE element sign_of(element x)
{
    const element near_one = shifted(x, -exponent_of(largest_part(x)));
    return is_zero(x) ? from_real(1) : near_one / size_of(near_one);
}

KERNEL_WITH(map_rotg, MAP_ROTG_ARGUMENTS)
{
    const int index = (int)get_global_id(0);
    if (index >= args.batch)
        return;
    const element a = *DATA_OF(a, index), b = *DATA_OF(b, index), sign = sign_of(a);
    const int exponent = exponent_of(fmax(largest_part(a), largest_part(b)));
    const element f = shifted(a, -exponent), g = shifted(b, -exponent);
    const real length = hypot(size_of(f), size_of(g));
    *DATA_OF(cosine, index) = is_zero(b) ? 1 : size_of(f) / length;
    *DATA_OF(sine, index) = is_zero(b) ? from_real(0) : multiply(sign, conjugate_if(g, true)) / length;
    *DATA_OF(a, index) = is_zero(b) ? a : shifted(sign * length, exponent);
}
