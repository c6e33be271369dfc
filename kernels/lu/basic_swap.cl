/* Applies pivots, one column to a work-item. */
#include "lu/swapping.cl"

KERNEL lu_basic_swap(SWAP_ARGUMENTS)
{
    const int col = (int)get_global_id(0) % size.y, index = (int)get_global_id(0) / size.y;
    if (index >= size.z)
        return;
    const matrix b = MATRIX(b, index);
    const int first = steps.z ? (col / steps.z + 1) * steps.z : steps.x;
    swap_column(at(b, 0, col), b.row_stride, size.x, INTEGERS(pivots, index), first, steps.y, size.w);
}
