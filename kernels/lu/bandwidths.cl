/* Finds the lower and upper bandwidths, as atomic maxima in widths[0] and widths[1]. A work-group takes one column. */
#include "common/matrix.cl"
#include "lu/arguments.h"

KERNEL_WITH(lu_bandwidths, LU_BANDWIDTHS_ARGUMENTS)
{
    const int col = (int)get_group_id(0) % args.cols;
    const matrix a = MATRIX_OF(a, (int)get_group_id(0) / args.cols);
    int below = 0, above = 0;
    for (int row = (int)get_local_id(0); row < args.rows; row += GROUP_SIZE)
        if (!is_zero(*at(a, row, col))) {
            below = max(below, row - col);
            above = max(above, col - row);
        }
    if (below > 0)
        atomic_max(widths, below);
    if (above > 0)
        atomic_max(widths + 1, above);
}
