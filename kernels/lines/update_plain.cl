/* An update of rank 1 or 2. A work-group takes a task, with a work-item at each position. If a chunk is shorter than
 * the group, the work-items share the block's lines too.
 *   HELD  elements of u and of v that local memory holds, at least `block`; or 0 to read them from global memory
 */
/* Sample options: TYPE=f32|cf64|f16 HELD=0|64 */
#include "lines/lines.cl"

/* Elements that a work-item reads before it writes any. */
#define AT_ONCE 4

#define READ_FACTOR(name, j) conjugate_if(ELEMENT_OF(name, s.index, j), args.conjugate_across)
#if HELD
#define FACTOR(name, j) name##_held[(j)-s.first_line]
#else
#define FACTOR READ_FACTOR
#endif

KERNEL_WITH(lines_update_plain, UPDATE_ARGUMENTS)
{
    const int id = (int)get_local_id(0), abreast = min(args.chunk, GROUP_SIZE), step = GROUP_SIZE / abreast;
    OPEN_STRIP(s, a, (int)get_group_id(0));
#if HELD
    local element u_held[HELD], v_held[HELD];
    for (int line = id; line < s.end_line - s.first_line && s.first < s.end; line += GROUP_SIZE) {
        v_held[line] = READ_FACTOR(v, s.first_line + line);
        if (args.two_terms)
            u_held[line] = READ_FACTOR(u, s.first_line + line);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
#endif
    for (int along = id % abreast; along < s.end - s.first; along += abreast) {
        const int i = s.first + along, first = first_with(&a, i), end = min(end_with(&a, i), s.end_line) - s.first_line;
        const element u = multiply(alpha, conjugate_if(ELEMENT_OF(u, s.index, i), args.conjugate_along));
        const element v =
            args.two_terms ? multiply(beta, conjugate_if(ELEMENT_OF(v, s.index, i), args.conjugate_along)) : 0;
        for (int next = id / abreast; next < end; next += AT_ONCE * step) {
            element sums[AT_ONCE];
            UNROLL
            for (int k = 0; k < AT_ONCE; k++) {
                const int j = s.first_line + min(next + k * step, end - 1);
                if (j < first)
                    continue;
                sums[k] = multiply_add(u, FACTOR(v, j), next + k * step < end ? load_stored(line_of(&a, j) + i) : 0);
                if (args.two_terms)
                    sums[k] = multiply_add(v, FACTOR(u, j), sums[k]);
            }
            UNROLL
            for (int k = 0; k < AT_ONCE; k++) {
                const int j = s.first_line + min(next + k * step, end - 1);
                if (next + k * step < end && j >= first)
                    store_result(args.real_diagonal && i == j ? from_real(parts_of(sums[k]).x) : sums[k],
                                 line_of(&a, j) + i);
            }
        }
    }
}
