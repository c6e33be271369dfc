/* Factors the slabs of a tall matrix by Cholesky QR, which needs only matrix products: for a slab B, R^H R is the Gram
 * matrix B^H B, and Q is B R^-1.
 *
 * Q's loss of orthogonality is a few roundings divided by the least eigenvalue of the Gram matrix, scaled to a unit
 * diagonal. So a slab is accepted only if that eigenvalue is above LEAST_EIGENVALUE, or else if a second round, on the
 * first round's Q, passes this test. Other slabs are left to geqrf/cpu_tall.cl, unchanged or restored as Q R.
 *
 * Between the two steps of slabs.cl, `notes` keeps the inverse of the last R, and whether the slab was accepted.
 */
/* Sample options: WIDTH=8 TILE_VECTORS=2 TILE_N=3 EXPANDING=0|1 */
#include "common/workers.cl"
#include "geqrf/slabs.cl"
#include "potrf/cpu_packed.cl"
#include "qr/arguments.h"

#define LEAST_EIGENVALUE 0.25f

/* A second round is tried only if the least eigenvalue is above n times this, clear of the Gram matrix's own errors. */
#if DOUBLE
#define LEAST_FOR_TWO_ROUNDS DBL_EPSILON
#else
#define LEAST_FOR_TWO_ROUNDS FLT_EPSILON
#endif

/* A worker's scratch. The packed triangle has an extra tile of rows, at `border`, in which `transform` works on other
 * matrices. */
typedef struct {
    triangle t;
    int n, border, chunk;
    global element *panels;
    matrix gram, factor, first_r; /* dense, of order n */
} bench;

INLINE bench open_bench(global vector *scratch, int n, int chunk)
{
    bench b = {.n = n, .border = ceil_div(n, TILE_M) * TILE_M, .chunk = chunk};
    b.t = open_triangle(make_matrix(0, 0, 0), (global char *)scratch, b.border + TILE_M, n);
    b.panels = (global element *)b.t.inverses + b.border;
    b.gram = make_matrix(b.panels + b.border * chunk, 1, b.border);
    b.factor = block(b.gram, 0, n);
    b.first_r = block(b.factor, 0, n);
    return b;
}

/* Copies a packed panel of up to TILE_M rows to a matrix, which may be row-major or column-major. */
NOINLINE void unpack_panel_to(const matrix *to, global const element *panel, int rows, int cols)
{
    NO_UNROLL
    for (int top = 0; top < rows; top += ELEMENTS) {
        NO_UNROLL
        for (int col = 0; col < cols && to->row_stride == 1; col++)
            store_up_to(*(global const vector *)(panel + col * TILE_M + top), (global real *)at(*to, top, col),
                        (rows - top) * PARTS);
        NO_UNROLL
        for (int col = 0; col < cols && to->row_stride != 1; col += ELEMENTS) {
            vector square[WIDTH];
            UNROLL
            for (int i = 0; i < ELEMENTS; i++)
                square[i] = *(global const vector *)(panel + min(col + i, cols - 1) * TILE_M + top);
            transpose(square, COMPLEX);
            UNROLL
            for (int i = 0; i < ELEMENTS; i++)
                if (top + i < rows)
                    store_up_to(square[i], (global real *)at(*to, top + i, col), (cols - col) * PARTS);
        }
    }
}

INLINE void unpack_panel(matrix to, global const element *panel, int rows, int cols)
{
    unpack_panel_to(&to, panel, rows, cols);
}

/* Prefetches a slice of a `rows` x n block. Calls whose `col` and `width` cover the n columns fetch the whole block. */
INLINE void prefetch_rows(matrix a, int rows, int n, int col, int width)
{
    const bool by_columns = a.row_stride == 1;
    const int first = by_columns ? col : col * rows / n, end = by_columns ? col + width : (col + width) * rows / n;
    NO_UNROLL
    for (int line = first; line < end; line++) {
        global const char *const start = (global const char *)(by_columns ? at(a, 0, line) : at(a, line, 0));
        NO_UNROLL
        for (int byte = 0; byte < (by_columns ? rows : n) * (int)sizeof(element); byte += LINE_BYTES)
            PREFETCH_FAR(start + byte);
    }
}

NOINLINE void multiply_tile(const tile_inputs *in, const tile_output *out) { tile_update(*in, *out, true); }

/* Factors the Gram matrix, with its diagonal scaled by 1 - shift, into the packed triangle and `factor`. Returns false
 * if it is not positive definite, or if a square may have overflowed or underflowed. */
NOINLINE bool factor_gram(bench *b, real shift)
{
    const span all = {0, b->n};
    b->t.n = b->n;
    b->t.failed = 0;
    b->t.a = b->gram;
    load_block(&b->t, all, all);
    NO_UNROLL
    for (int j = 0; j < b->n; j++) {
        const real square = parts_of(*at(b->gram, j, j)).x;
        if (!(square > REAL_SMALL * RESCALE && square < REAL_LARGE))
            return false;
        *packed_element(&b->t, j, j) = from_real(square - shift * square);
    }
    b->t.a = b->factor;
    finish_block(&b->t, all, all);
    return b->t.failed == 0;
}

/* R is the adjoint of the factor. */
INLINE void write_r(const bench *b, matrix r)
{
    NO_UNROLL
    for (int col = 0; col < b->n; col++) {
        NO_UNROLL
        for (int row = 0; row < b->n; row++)
            *at(r, row, col) = row <= col ? conjugate_if(*at(b->factor, col, row), true) : from_real(0);
    }
}

/* Sets `to` = `from` U, for an upper triangular U whose zeros are stored. If `u` is null, it sets `to` = `from` R^-1.
 * It prefetches `ahead` tiles ahead. */
NOINLINE void transform(bench *b, const matrix *to, const matrix *from, int rows, const matrix *u, int ahead)
{
    const int n = b->n;
    const tile_scale scale = make_tile_scale(from_real(1), false, false);
    global element *const tile = packed_element(&b->t, b->border, 0);
    NO_UNROLL
    for (int first = 0; first < rows; first += TILE_M) {
        const int count = min(TILE_M, rows - first);
        const matrix target = block(*to, first, 0);
        const bool is_direct = u && target.row_stride == 1;
        b->t.n = b->border + count;
        pack_panels(tile, at(*from, first, 0), from->row_stride, from->col_stride, count, n);
        NO_UNROLL
        for (int done = 0, width = 0; done < n; done += width) {
            width = u ? tile_columns(n - done) : strip_width(done, n);
            if (ahead > 0)
                prefetch_rows(block(*from, first + ahead * TILE_M, 0), TILE_M, n, done, width);
            if (u) {
                const int col = n - done - width;
                const tile_inputs in = {tile,          at(*u, 0, col), TILE_M,
                                        u->row_stride, u->col_stride,  .depth = col + width};
                const tile_output out = {is_direct ? at(target, 0, col) : tile + col * TILE_M,
                                         is_direct ? target.col_stride : TILE_M,
                                         count,
                                         width,
                                         from_real(0),
                                         &scale};
                multiply_tile(&in, &out);
                continue;
            }
            if (done > 0)
                update_strip(&b->t, b->border, done, width, 0, done);
            solve_strip(&b->t, b->border, done, width);
        }
        if (!is_direct)
            unpack_panel(target, tile, count, n);
    }
}

/* Computes the lower triangle of the Gram matrix, a chunk of rows at a time. With `divides`, each chunk is first
 * multiplied by R^-1 in place. */
NOINLINE void find_gram(bench *b, const matrix *a, int rows, bool divides)
{
    const int n = b->n;
    const tile_scale scale = make_tile_scale(from_real(1), true, false);
    NO_UNROLL
    for (int first = 0; first < rows; first += b->chunk) {
        const int depth = min(b->chunk, rows - first);
        const matrix chunk = block(*a, first, 0);
        if (divides)
            transform(b, &chunk, &chunk, depth, 0, 0);
        pack_panels(b->panels, chunk.data, a->col_stride, a->row_stride, n, depth);
        NO_UNROLL
        for (int col = 0, width = 0; col < n; col += width) {
            width = strip_width(col, n);
            prefetch_rows(block(*a, first + depth, 0), depth, n, col, width);
            NO_UNROLL
            for (int row = col / TILE_M * TILE_M; row < n; row += TILE_M) {
                const int top = first_vector_row(row, col),
                          count = ceil_div(min(row + TILE_M, n) - top, ELEMENTS) * ELEMENTS;
                const tile_inputs in = {(global element *)packed_at(b->panels, depth, top, 0),
                                        (global element *)packed_at(b->panels, depth, col, 0),
                                        TILE_M,
                                        TILE_M,
                                        1,
                                        .depth = depth};
                const tile_output out = {at(b->gram, top, col), b->border, count, width, from_real(first > 0), &scale};
                multiply_tile(&in, &out);
            }
        }
    }
}

#if EXPANDING
INLINE void step_slab(bench *b, slab s, global element *notes, global element *taken)
{
    const matrix inverse = make_matrix(notes, 1, b->n);
    if (is_zero(*taken))
        return;
    transform(b, &b->factor, &inverse, b->n, &s.stack, 0);
    transform(b, &s.a, &s.a, s.rows, &b->factor, 2);
}
#else
INLINE void step_slab(bench *b, slab s, global element *notes, global element *taken)
{
    const int n = b->n;
    const matrix inverse = make_matrix(notes, 1, n);
    *taken = from_real(0);
    find_gram(b, &s.a, s.rows, false);
    const bool twice = !factor_gram(b, LEAST_EIGENVALUE);
    if (twice) {
        if (!factor_gram(b, (real)n * LEAST_FOR_TWO_ROUNDS))
            return;
        factor_gram(b, 0);
        write_r(b, b->first_r);
        find_gram(b, &s.a, s.rows, true);
        if (!factor_gram(b, LEAST_EIGENVALUE)) {
            transform(b, &s.a, &s.a, s.rows, &b->first_r, 0);
            return;
        }
    }
    factor_gram(b, 0);
    *taken = from_real(1);
    write_r(b, twice ? b->gram : s.stack);
    NO_UNROLL
    for (int i = 0; i < n * n; i++)
        notes[i] = from_real(0);
    NO_UNROLL
    for (int j = 0; j < n; j++)
        *at(inverse, j, j) = from_real(1);
    transform(b, &inverse, &inverse, n, 0, 0);
    if (twice)
        transform(b, &s.stack, &b->gram, n, &b->first_r, 0);
}
#endif

WORKERS_WITH(geqrf_cpu_gram, GEQRF_CPU_TALL_ARGUMENTS)
{
    bench b = open_bench(scratch + worker * args.vectors_each, args.n, args.chunk);
    for (int task = first_task; task < end_task; task++) {
        const int index = task / args.slabs, number = task % args.slabs;
        global element *const notes = at(MATRIX_OF(notes, index), 0, number);
        step_slab(&b, slab_of(MATRIX_OF(a, index), MATRIX_OF(stack, index), args.m, args.n, args.slabs, number), notes,
                  notes + args.taken_at);
    }
}
