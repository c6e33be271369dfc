/* Copies matrices, or with `identity` writes identity matrices. If info is given, it skips matrices whose info is not
 * 0. A work-group takes `run` columns, counted through the batch. */
#include "common/integers.cl"
#include "lu/arguments.h"

KERNEL_WITH(lu_copy, LU_COPY_ARGUMENTS)
{
    int col = (int)get_group_id(0) * args.run % args.cols, index = (int)get_group_id(0) * args.run / args.cols;
    for (int left = args.run; left > 0 && index < args.batch; index++, col = 0) {
        const bool wanted = !args.info_words || get_integer(INTEGERS_OF(info, index), 0) == 0;
        const matrix source = MATRIX_OF(source, index), target = MATRIX_OF(target, index);
        for (; col < args.cols && left > 0; col++, left--)
            for (int row = (int)get_local_id(0); row < args.rows && wanted; row += GROUP_SIZE)
                *at(target, row, col) = args.identity ? from_real(row == col ? 1 : 0) : *at(source, row, col);
    }
}
