/* C = alpha sums + beta C. If `order` is not 0, `sums` holds C's n x n diagonal blocks, stacked vertically, and only
 * one triangle of each is merged. Otherwise `sums` has C's shape. */
/* Sample options: TYPE=f32|f64|cf32|cf64|f16 */
#include "gemm/epilogue.cl"
#include "level3/elements.cl"

KERNEL_WITH(level3_merge, LEVEL3_MERGE_ARGUMENTS)
{
    FOR_EACH (item) {
        const place p = PLACE_IN(sums, item);
        const int row = args.first_row + p.row, col = args.order > 0 ? row / args.n * args.n + p.col : p.col;
        if (args.order > 0 && (args.upper ? col < row || col >= args.order : col > row))
            continue;
        const output c = OUTPUT_OF(p.index);
        global RESULT *const target = output_at(c, row, col);
        const element value =
            updated(c, is_zero(beta) ? 0 : load_result(target), *ELEMENT_OF(sums, p.index, p.row, p.col));
        store_result(args.hermitian && row == col ? from_real(parts_of(value).x) : value, target);
    }
}
