/* Left-looking Cholesky on CPUs, in a copy of the triangle that is packed for GEMM's register tile.
 *
 * The copy is [tile of rows][column, as far as the tile's diagonal][TILE_M rows]. Both factors of every product are
 * read straight from it, so nothing is packed twice, and A's layout matters only on the way in and out. Above the
 * diagonal the copy holds garbage, which never affects the lower triangle.
 */
#ifndef POTRF_CPU_PACKED_CL
#define POTRF_CPU_PACKED_CL

#include "common/matrix.cl"
#include "gemm/cpu_pack.cl"
#include "potrf/diagonal.cl"

typedef struct {
    matrix a;
    global element *packed;
    global real *inverses; /* of the factor's diagonal */
    index_t next;          /* the offset from A to the matrix to prefetch, or 0 */
    int n, depth;
    int failed;
} triangle;

/* Rows or columns `first` to `end` - 1. They start at a tile's edge, and end at one or at n. */
typedef struct {
    int first, end;
} span;

INLINE span span_of(int first, int end, int n)
{
    const span s = {min(first, n), min(end, n)};
    return s;
}

INLINE index_t tile_start(int tile) { return (index_t)tile * (tile + 1) / 2 * TILE_M * TILE_M; }

INLINE triangle open_triangle(matrix a, global char *workspace, int n, int depth)
{
    global element *const packed = (global element *)workspace;
    const triangle t = {a, packed, (global real *)(packed + tile_start(ceil_div(n, TILE_M))), 0, n, depth, 0};
    return t;
}

INLINE global element *packed_element(const triangle *t, int row, int col)
{
    return t->packed + tile_start((int)((uint)row / TILE_M)) + col * TILE_M + (uint)row % TILE_M;
}

/* Clips `cols` to the columns that the tile of rows at `row` stores, which end with its diagonal block. */
INLINE span columns_of(span cols, int row) { return span_of(cols.first, cols.end, row + TILE_M); }

/* A strip never crosses a multiple of TILE_M, so the rows with the same numbers, its second factor, lie in one tile. */
INLINE int strip_width(int col, int end) { return tile_columns(min(end, (col / TILE_M + 1) * TILE_M) - col); }

/* Returns the first row of the tile at `row`, skipping whole vectors that lie above row `col`. */
INLINE int first_vector_row(int row, int col) { return max(row, col / ELEMENTS * ELEMENTS); }

/* Subtracts the contribution of columns `first` to `end` - 1 from one strip of the tile of rows at `row`. */
NOINLINE void update_strip(const triangle *t, int row, int col, int cols, int first, int end)
{
    const int top = first_vector_row(row, col);
    const tile_scale minus = make_tile_scale(from_real(-1), false, true);
    const tile_inputs in = {packed_element(t, top, first), packed_element(t, col, first), TILE_M, TILE_M, 1,
                            .depth = end - first};
    const int rows = ceil_div(min(row + TILE_M, t->n) - top, ELEMENTS) * ELEMENTS;
    const tile_output out = {packed_element(t, top, col), TILE_M, rows, cols, from_real(1), &minus};
    tile_update(in, out, true);
}

/* Factors the strip's diagonal block if it is in the tile at `row`, and solves the rest of that tile with it. */
NOINLINE void solve_strip(triangle *t, int row, int col, int cols)
{
    global element *const square = packed_element(t, col, col);
    element l[TILE_N][TILE_N];
    real inverses[TILE_N];
    UNROLL
    for (int j = 0; j < TILE_N; j++) {
        UNROLL
        for (int i = j; i < TILE_N; i++)
            l[i][j] = square[min(j, cols - 1) * TILE_M + min(i, cols - 1)];
    }
    UNROLL
    for (int j = 0; j < TILE_N; j++) {
        inverses[j] = 1;
        if (j < cols && col >= row) {
            const real root = diagonal_root(l[j][j], col + j, &t->failed);
            t->inverses[col + j] = inverses[j] = 1 / root;
            l[j][j] = from_real(root);
            UNROLL
            for (int i = j + 1; i < TILE_N; i++) {
                l[i][j] *= inverses[j];
                UNROLL
                for (int later = j + 1; later <= i; later++)
                    l[i][later] = subtract_conjugate_product(l[i][later], l[i][j], l[later][j]);
            }
        } else if (j < cols) {
            inverses[j] = t->inverses[col + j];
        }
    }
    NO_UNROLL
    for (int top = first_vector_row(row, col); top < min(row + TILE_M, t->n); top += ELEMENTS) {
        global vector *const place = (global vector *)packed_element(t, top, col);
        vector x[TILE_N];
        UNROLL
        for (int j = 0; j < TILE_N; j++) {
            if (j >= cols)
                continue;
            x[j] = place[j * TILE_VECTORS];
            UNROLL
            for (int k = 0; k < j; k++)
                x[j] = vector_multiply_add(x[k], -conjugate_if(l[j][k], true), x[j]);
            place[j * TILE_VECTORS] = x[j] *= inverses[j];
        }
    }
    UNROLL
    for (int j = 0; j < TILE_N; j++)
        if (j < cols && col >= row)
            square[j * TILE_M + j] = l[j][j];
}

NOINLINE void unpack_tile(const triangle *t, int row, span cols)
{
    const int end = min(row + TILE_M, t->n);
    for (int col = cols.first; col < cols.end && t->a.row_stride == 1; col++)
        NO_UNROLL
    for (int top = max(row, col); top < end; top += ELEMENTS)
        store_up_to(load_vector((global const real *)packed_element(t, top, col)), (global real *)at(t->a, top, col),
                    (end - top) * PARTS);
    for (int top = row; top < end && t->a.row_stride != 1; top += ELEMENTS)
        for (int col = cols.first; col < min(cols.end, top + 1); col += ELEMENTS) {
            vector square[WIDTH];
            UNROLL
            for (int i = 0; i < ELEMENTS; i++)
                square[i] = *(global const vector *)packed_element(t, top, col + i);
            transpose(square, COMPLEX);
            UNROLL
            for (int i = 0; i < ELEMENTS; i++)
                if (top + i < end)
                    store_up_to(square[i], (global real *)at(t->a, top + i, col), (top + i + 1 - col) * PARTS);
        }
}

INLINE void load_block(const triangle *t, span rows, span cols)
{
    for (int row = rows.first; row < rows.end; row += TILE_M) {
        const span own = columns_of(cols, row);
        pack_panels(packed_element(t, row, own.first), at(t->a, row, own.first), t->a.row_stride, t->a.col_stride,
                    min(TILE_M, rows.end - row), own.end - own.first);
    }
}

/* Prefetches a slice of the `depth` columns from `first` of the tile at `row`. The slices are spread over `count`
 * columns of work, and this call covers `width` of those from `col`. */
INLINE void prefetch_share(const triangle *t, int row, int first, int col, int width, int count)
{
    global const char *const part = (global const char *)packed_element(t, row, first);
    const int lines = t->depth * TILE_M * (int)sizeof(element) / LINE_BYTES, each = ceil_div(lines, count);
    NO_UNROLL
    for (int line = col * each; line < min(lines, (col + width) * each); line++)
        PREFETCH_FAR(part + line * LINE_BYTES);
}

/* Subtracts the contribution of the `earlier` columns from the block. It takes `depth` of them at a time, so that a
 * tile's share stays in the L1 cache. */
NOINLINE void update_block(const triangle *t, span rows, span cols, span earlier)
{
    for (int first = earlier.first; first < earlier.end; first += t->depth)
        for (int row = rows.first; row < rows.end; row += TILE_M) {
            const span own = columns_of(cols, row);
            const bool last = row + TILE_M >= rows.end;
            for (int col = own.first, width = 0; col < own.end; col += width) {
                width = strip_width(col, own.end);
                prefetch_share(t, last ? rows.first : row + TILE_M, last ? first + t->depth : first, col - own.first,
                               width, own.end - own.first);
                update_strip(t, row, col, width, first, min(first + t->depth, earlier.end));
            }
        }
}

/* Prefetches the next matrix's part of a strip: the same columns or, if A is row-major, the rows with those numbers. */
INLINE void prefetch_next(const triangle *t, int row, int col, int cols)
{
    const bool by_columns = t->a.row_stride == 1;
    const int end = min(row + TILE_M, t->n), first = by_columns ? max(row, col) : 0;
    for (int line = col; line < col + cols && (by_columns || line >= row); line++) {
        global const char *const start =
            (global const char *)(t->next + (by_columns ? at(t->a, first, line) : at(t->a, line, 0)));
        const int bytes = (by_columns ? end - first : line + 1) * (int)sizeof(element);
        NO_UNROLL
        for (int byte = 0; byte < bytes + LINE_BYTES - 1; byte += LINE_BYTES)
            PREFETCH_FAR(start + min(byte, bytes - 1));
    }
}

/* Finishes a block that all earlier columns have updated, and writes it to A. The diagonal block of its columns must be
 * finished already, or be this block. */
NOINLINE void finish_block(triangle *t, span rows, span cols)
{
    for (int row = rows.first; row < rows.end; row += TILE_M) {
        const span own = columns_of(cols, row);
        for (int col = own.first, width = 0; col < own.end; col += width) {
            width = strip_width(col, own.end);
            if (t->next != 0)
                prefetch_next(t, row, col, width);
            if (col > own.first)
                update_strip(t, row, col, width, own.first, col);
            solve_strip(t, row, col, width);
        }
        unpack_tile(t, row, own);
    }
}

INLINE void make_block(triangle *t, span rows, span cols)
{
    load_block(t, rows, cols);
    update_block(t, rows, cols, span_of(0, cols.first, t->n));
    finish_block(t, rows, cols);
}

#endif
