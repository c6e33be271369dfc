/* TSQR: how the tall variants cut a matrix into slabs of rows, and why that gives LAPACK's form.
 *
 * Householder's method treats all rows below the first n alike. If those rows are Q S, where Q has orthonormal columns,
 * then putting S in their place gives the same R and tau, and Q times the lower rows of the resulting reflectors gives
 * the original's.
 *
 * So the top rows stay, and the rest is cut into slabs, which are factored side by side. The "stack" is the top rows
 * followed by each slab's R. Once the stack has been factored, a slab is expanded: it becomes its own Q times its n
 * rows of the stack.
 *
 * Those rows are still upper triangular, which halves the work. For that to hold exactly when the stack is itself cut
 * into slabs, each slab has a multiple of n rows.
 *   EXPANDING  0 to factor the slabs, or 1 to expand them
 */
#ifndef SLABS_CL
#define SLABS_CL

#include "common/matrix.cl"

typedef struct {
    matrix a, stack; /* the slab's rows of each */
    int rows;
} slab;

INLINE int top_rows(int m, int n) { return n + m % n; }

INLINE slab slab_of(matrix a, matrix stack, int m, int n, int slabs, int number)
{
    const int top = top_rows(m, n), squares = (m - top) / n, first = share_start(squares, slabs, number);
    const slab s = {block(a, top + first * n, 0), block(stack, top + number * n, 0),
                    (share_start(squares, slabs, number + 1) - first) * n};
    return s;
}

/* Copies the top rows to the stack, or with EXPANDING back. The whole work-group calls this, and stack_triangle. */
INLINE void move_top(matrix a, matrix stack, int m, int n)
{
    const int rows = top_rows(m, n);
    NO_UNROLL
    for (int i = (int)get_local_id(0); i < rows * n; i += GROUP_SIZE)
        *at(EXPANDING ? a : stack, i % rows, i / rows) = *at(EXPANDING ? stack : a, i % rows, i / rows);
}

INLINE void stack_triangle(slab s, int n)
{
    const int id = (int)get_local_id(0), across = max(1, GROUP_SIZE / n), down = GROUP_SIZE / across;
    NO_UNROLL
    for (int col = id / down; col < n && id < across * down; col += across) {
        NO_UNROLL
        for (int row = id % down; row < n; row += down)
            *at(s.stack, row, col) = row <= col ? *at(s.a, row, col) : from_real(0);
    }
}

#endif
