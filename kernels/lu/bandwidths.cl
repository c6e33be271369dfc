/* Raises widths[0] and widths[1] to how far below and above the diagonal an element is not zero.
 *
 * size is (rows, columns, batch). A work-group takes one column.
 */
#include "common/matrix.cl"

KERNEL lu_bandwidths(const int4 size, MATRIX_ARGUMENT(a), volatile global int *widths)
{
    const int col = (int)get_group_id(0) % size.y;
    const matrix a = MATRIX(a, (int)get_group_id(0) / size.y);
    int below = 0, above = 0;
    for (int row = (int)get_local_id(0); row < size.x; row += GROUP_SIZE)
        if (!is_zero(*at(a, row, col))) {
            below = max(below, row - col);
            above = max(above, col - row);
        }
    if (below > 0)
        atomic_max(widths, below);
    if (above > 0)
        atomic_max(widths + 1, above);
}
