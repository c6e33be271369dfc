/* Copies matrices, or with `identity` writes that instead. If info is given, those whose info is not 0 are left alone.
 *
 * size is (rows, columns, batch, identity). A work-group takes one column.
 */
#include "common/integers.cl"

KERNEL lu_copy(const int4 size, MATRIX_ARGUMENT(source), MATRIX_ARGUMENT(target), INTEGERS_ARGUMENT(info))
{
    const int col = (int)get_group_id(0) % size.y, index = (int)get_group_id(0) / size.y;
    if (info_words && get_integer(INTEGERS(info, index), 0) != 0)
        return;
    const matrix source = MATRIX(source, index), target = MATRIX(target, index);
    for (int row = (int)get_local_id(0); row < size.x; row += GROUP_SIZE)
        *at(target, row, col) = size.w ? from_real(row == col ? 1 : 0) : *at(source, row, col);
}
