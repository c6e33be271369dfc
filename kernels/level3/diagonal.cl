/* sums = D B, where D is the block diagonal of a triangular A. A has order `order`, and its blocks order `block`. No
 * product with the other triangle is made, so an Inf in B reaches only the sums that it belongs to. */
/* Sample options: TYPE=f32|f64|cf32|cf64|f16 */
#include "level3/elements.cl"

KERNEL_WITH(level3_diagonal, LEVEL3_DIAGONAL_ARGUMENTS)
{
    FOR_EACH (item) {
        const place p = PLACE_IN(sums, item);
        const int row = args.first_row + p.row, start = row / args.block * args.block;
        const int first = args.upper ? row + args.unit : start;
        const int end = args.upper ? min(start + args.block, args.order) : row + 1 - args.unit;
        element sum = args.unit ? load_stored(ELEMENT_OF(b, p.index, row, p.col)) : 0;
        global const STORED *const a = ELEMENT_OF(a, p.index, row, 0), *const b = ELEMENT_OF(b, p.index, 0, p.col);
        for (int k = first; k < end; k++)
            sum = multiply_add(conjugate_if(load_stored(a + k * args.a.col_stride), args.conjugate),
                               load_stored(b + k * args.b.row_stride), sum);
        *ELEMENT_OF(sums, p.index, p.row, p.col) = sum;
    }
}
