/* A triangular solve in banded or packed storage. A work-group takes a system: it finds each unknown in turn, and
 * subtracts its terms from the other equations. A group of one work-item always reads contiguously, so it uses dot
 * products if the lines are rows. */
/* Sample options: TYPE=f32|cf64 */
#include "lines/lines.cl"

KERNEL_WITH(lines_substitute, SUBSTITUTE_ARGUMENTS)
{
    const int id = (int)get_local_id(0), index = (int)get_group_id(0);
    const bool by_dots = GROUP_SIZE == 1 && args.are_rows;
    const lines a = LINES_OF(index);
    global element *const x = DATA_OF(x, index);
    const index_t stride = args.x.row_stride;
    for (int step = args.first_step; step < args.end_step; step++) {
        const int j = args.backward ? args.count - 1 - step : step;
        global const element *const line = line_of(&a, j);
        element unknown = x[j * stride];
        for (int i = first_of(&a, j); by_dots && i < end_of(&a, j); i++)
            unknown = multiply_add(-conjugate_if(line[i], args.conjugate), x[i * stride], unknown);
        if (a.diagonal != DIAGONAL_UNIT)
            unknown = divide(unknown, make_divisor(diagonal_of(&a, j, args.conjugate)));
        if (GROUP_SIZE > 1)
            barrier(CLK_GLOBAL_MEM_FENCE);
        if (id == 0)
            x[j * stride] = unknown;
        const int first = args.are_rows ? first_with(&a, j) : first_of(&a, j),
                  end = args.are_rows ? end_with(&a, j) : end_of(&a, j);
        for (int k = id; !by_dots && k < end - first; k += GROUP_SIZE) {
            const int i = first + k;
            x[i * stride] = multiply_add(-conjugate_if(args.are_rows ? line_of(&a, i)[j] : line[i], args.conjugate),
                                         unknown, x[i * stride]);
        }
        if (GROUP_SIZE > 1)
            barrier(CLK_GLOBAL_MEM_FENCE);
    }
}
