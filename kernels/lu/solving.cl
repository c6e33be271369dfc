/* The arguments of the kernels that solve one right-hand side at a time: swaps, the lower triangle of T, its upper
 * triangle. T is the factors with any transposition already applied, and then the swaps come last and backward.
 *
 * size is (n, right-hand sides, batch, conjugate T). bands is (below, above, transposed). triangles is the kind of
 * the lower and the upper triangle.
 */
#ifndef SOLVING_CL
#define SOLVING_CL

#include "lu/swapping.cl"

#define SOLVE_ARGUMENTS                                                                                     \
    const int4 size, const int4 bands, const int4 triangles, MATRIX_ARGUMENT(t), INTEGERS_ARGUMENT(pivots), \
        MATRIX_ARGUMENT(b)

enum { SKIPPED, UNIT_DIAGONAL, STORED_DIAGONAL };

typedef struct {
    matrix t;
    int n, band, kind;
    bool conjugate;
} triangle;

INLINE triangle make_triangle(matrix t, int n, int band, int kind, int conjugate)
{
    const triangle made = {t, n, band, kind, conjugate != 0};
    return made;
}

#define LOWER_TRIANGLE(index) make_triangle(MATRIX(t, index), size.x, bands.x, triangles.x, size.w)
#define UPPER_TRIANGLE(index) make_triangle(MATRIX(t, index), size.x, bands.y, triangles.y, size.w)

INLINE element entry(triangle t, int row, int col) { return conjugate_if(*at(t.t, row, col), t.conjugate); }
INLINE element over_diagonal(triangle t, int i, element x)
{
    return t.kind == UNIT_DIAGONAL ? x : divide(x, make_divisor(entry(t, i, i)));
}

/* An upper triangle is a lower one with both indices counted from the end. */
INLINE triangle mirrored(triangle t)
{
    t.t = make_matrix(at(t.t, t.n - 1, t.n - 1), -t.t.row_stride, -t.t.col_stride);
    return t;
}

#endif
