/* A product with a vector, in which a work-item finishes `rows_each` elements of y.
 *   FROM_STRIPS  add up the partial sums of a strips kernel, in a fixed order; else read the matrix itself
 */
/* Sample options: TYPE=f32|cf64|f16 FROM_STRIPS=0|1 */
#include "lines/lines.cl"

KERNEL_WITH(lines_matvec_rows, MATVEC_ARGUMENTS)
{
    const int items = (args.m - 1) / args.rows_each + 1, index = (int)get_global_id(0) / items;
    if (index >= args.batch)
        return;
    const lines a = LINES_OF(index);
    const int first_row = (int)get_global_id(0) % items * args.rows_each;
    for (int row = first_row; row < within(first_row, args.rows_each, args.m); row++) {
        element sum = 0;
#if FROM_STRIPS
        const int own = row / args.block - args.first_block;
        if (args.dots && own >= 0 && own < args.blocks && first_of(&a, row) < end_of(&a, row)) {
            const int origin = origin_of_block(&a, row - row % args.block);
            for (int chunk = (first_of(&a, row) - origin) / args.chunk;
                 chunk <= (end_of(&a, row) - 1 - origin) / args.chunk; chunk++)
                sum += DOTTED_OF(index, own, chunk)[row % args.block];
        }
        if (args.sweeps && first_with(&a, row) < end_with(&a, row)) {
            const int last = min((end_with(&a, row) - 1) / args.block - args.first_block, args.blocks - 1);
            _Pragma("unroll 4")
            for (int block = max(first_with(&a, row) / args.block - args.first_block, 0); block <= last; block++)
                sum += SWEPT_OF(index, block)[row - origin_of_block(&a, (args.first_block + block) * args.block)];
        }
#else
        global const STORED *const line = line_of(&a, row);
        for (int i = first_of(&a, row); args.dots && i < end_of(&a, row); i++)
            sum = multiply_add(conjugate_if(load_stored(line + i), args.conjugate_dots), ELEMENT_OF(x, index, i), sum);
        for (int j = first_with(&a, row); args.sweeps && j < end_with(&a, row); j++)
            sum = multiply_add(conjugate_if(load_stored(line_of(&a, j) + row), args.conjugate_sweeps),
                               ELEMENT_OF(x, index, j), sum);
#endif
        if (a.diagonal != DIAGONAL_IN_LINES && args.first_block == 0) {
            const element x = ELEMENT_OF(x, index, row);
            sum += a.diagonal == DIAGONAL_UNIT ? x : scaled(x, diagonal_of(&a, row, CONJUGATES_DIAGONAL));
        }
        finish_product(sum, alpha, beta, DATA_OF(y, index) + row * args.y.row_stride);
    }
}
