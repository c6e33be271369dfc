/* The arguments of the kernels that apply pivots to columns.
 *
 * size is (rows, columns, batch, backward). steps is (first, end, stair): rows and pivots count from the top of the
 * whole matrix. With a stair, column j skips the steps up to the next multiple of it.
 */
#ifndef SWAPPING_CL
#define SWAPPING_CL

#include "common/integers.cl"

#define SWAP_ARGUMENTS const int4 size, const int4 steps, MATRIX_ARGUMENT(b), INTEGERS_ARGUMENT(pivots)

INLINE int swapped(int row, int a, int b) { return row == a ? b : row == b ? a : row; }

/* The row from 0, or -1 if the pivot is out of range. */
INLINE int checked_pivot(integers pivots, int step, int rows)
{
    const int pivot = get_integer(pivots, step);
    return pivot >= 1 && pivot <= rows ? pivot - 1 : -1;
}

/* One after another. A pivot out of range makes the whole column NaN. */
INLINE void swap_column(global element *column, index_t stride, int rows, integers pivots, int first, int end,
                        bool backward)
{
    for (int i = first; i < end; i++) {
        const int step = backward ? first + end - 1 - i : i, row = checked_pivot(pivots, step, rows);
        if (row < 0) {
            for (int r = 0; r < rows; r++)
                column[r * stride] = NAN;
            return;
        }
        const element held = column[row * stride];
        column[row * stride] = column[step * stride];
        column[step * stride] = held;
    }
}

#endif
