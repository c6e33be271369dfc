/* gemm/cpu_packed for a product in which one matrix is a triangle, with the same parameters, tasks and scratch.
 *
 * A mirrored (symmetric or Hermitian) factor has contiguous columns, and its other triangle is filled in as it is
 * packed or gathered. Tiles and steps along k that lie outside a triangle are skipped. A product with a triangular
 * factor is made in place, in an order that reads each part of C before it is overwritten.
 */
/* Sample options: TYPE=f32|f64|cf32|cf64 WIDTH=8 TILE_VECTORS=2 TILE_N=3 CHUNK_TILES=8 */
#include "common/workers.cl"
#include "gemm/cpu_blocks.cl"
#include "level3/arguments.h"
#include "level3/cpu_tiles.cl"

typedef struct {
    factor a, b;
    output c;
    triangle shape;
    global element *panels, *chunks, *spare; /* `spare` holds one tile of C */
    tile_scale scale, mirrored_scale;        /* `mirrored_scale` is for the triangle of B that is not stored */
} task;

INLINE factor mirror_of(factor f)
{
    const factor mirror = {f.data, f.offset, f.k_stride, f.line_stride, f.conjugate};
    return mirror;
}

/* Element (row, col) of a mirrored matrix with contiguous columns. */
INLINE element mirrored_element(global const element *data, index_t col_stride, triangle shape, int row, int col)
{
    const bool mirrors = shape.upper ? row > col : row < col;
    const element value = data[mirrors ? col + row * col_stride : row + col * col_stride];
    return shape.hermitian && row == col ? real_part(value) : conjugate_if(value, mirrors && shape.hermitian);
}

NOINLINE void multiply_dense(const task *t, extent e, bool continued, bool mirrors_b)
{
    multiply_block(mirrors_b ? mirror_of(t->b) : t->b, continued_if(t->c, continued), e, t->panels, t->chunks,
                   mirrors_b ? &t->mirrored_scale : &t->scale);
}

INLINE extent with_columns(extent e, int first, int end)
{
    e.col = first;
    e.cols = end - first;
    return e;
}

/* Packs steps `first` to `end` of some rows of the block, from A's triangle or from its mirror image. */
NOINLINE void pack_side(const task *t, extent e, int row, int rows, int first, int end, bool mirrors)
{
    const factor a = mirrors ? mirror_of(t->a) : t->a;
    global element *const target = t->panels + row * e.depth + first * TILE_M;
    if (first == end)
        return;
    pack_panels(target, factor_at(a, e.row + row, e.k + first), a.line_stride, a.k_stride, rows, end - first);
    const int count = COMPLEX && mirrors && t->shape.hermitian ? ceil_div(rows, TILE_M) * (end - first) : 0;
    NO_UNROLL
    for (int i = 0; i < count * TILE_VECTORS; i++)
        store_vector(vector_conjugate_if(load_vector((global real *)target + i * WIDTH), true),
                     (global real *)target + i * WIDTH);
}

INLINE void pack_mirrored(const task *t, extent e)
{
    const bool upper = t->shape.upper, is_below = e.k + e.depth <= e.row;
    if (is_below || e.k >= e.row + e.rows) {
        pack_side(t, e, 0, e.rows, 0, e.depth, is_below == upper);
        return;
    }
    for (int row = 0; row < e.rows; row += TILE_M) {
        const int rows = min(TILE_M, e.rows - row), diagonal = e.row + row - e.k;
        const int first = clamp(diagonal, 0, e.depth), end = clamp(diagonal + rows, 0, e.depth);
        pack_side(t, e, row, rows, upper ? 0 : first, upper ? end : e.depth, true);
        pack_side(t, e, row, rows, upper ? end : 0, upper ? e.depth : first, false);
        for (int k = first; k < end; k++) {
            global element *const target = t->panels + row * e.depth + k * TILE_M;
            global const element *const source = factor_at(t->a, e.row + row, e.k + k);
            const int on = k - diagonal, last = upper ? on + 1 : rows;
            NO_UNROLL
            for (int i = upper ? 0 : on; i < last; i += ELEMENTS)
                store_elements(load_elements(source + i, last - i), target + i, last - i);
            if (COMPLEX && t->shape.hermitian)
                target[on] = real_part(target[on]);
        }
    }
}

/* Multiplies by the columns of a mirrored B that its diagonal crosses. The stored part of each column is read in place;
 * the rest, including the diagonal, is gathered. */
INLINE void multiply_across_diagonal(const task *t, extent e)
{
    const bool upper = t->shape.upper;
    upcoming later = {0};
    const tile_inputs whole = {t->panels, t->chunks, TILE_M, TILE_N, 1, e.depth, 0, &later};
    for (int start = e.col; start < e.col + e.cols; start += CHUNK_N) {
        const int cols = min(CHUNK_N, e.col + e.cols - start);
        const int low = upper ? clamp(start - e.k, 0, e.depth) : 0;
        const int depth = (upper ? e.depth : clamp(start + cols - e.k, 0, e.depth)) - low;
        const factor mirror = mirror_of(t->b);
        finish_gathering(begin_gathering(t->chunks, mirror, start, cols, e.k + low, depth), t->chunks, mirror, start,
                         cols, e.k + low, depth);
        for (int j = 0; j < cols; j += TILE_N) {
            const int col = start + j;
            tile_output out = {output_at(t->c, e.row, col),      t->c.col_stride, e.rows, min(TILE_N, cols - j),
                               continued_if(t->c, e.k > 0).beta, &t->scale};
            const int first = clamp(col - e.k, 0, e.depth), end = clamp(col + out.cols - e.k, 0, e.depth);
            tile_inputs in = part_of_depth(whole, upper ? 0 : end, upper ? first : e.depth);
            in.b = factor_at(t->b, col, e.k + (upper ? 0 : end));
            in.b_step = 1;
            in.b_column = t->b.line_stride;
            if (in.depth > 0) {
                tile_sweep(&in, &out, e.depth);
                out.beta = from_real(1);
            }
            global element *const gathered = t->chunks + j * depth;
            for (int k = first; k < end; k++) {
                NO_UNROLL
                for (int i = 0; i < out.cols; i++)
                    gathered[(k - low) * TILE_N + i] =
                        mirrored_element(factor_at(t->b, 0, 0), t->b.line_stride, t->shape, col + i, e.k + k);
            }
            in = part_of_depth(whole, upper ? first : 0, upper ? e.depth : end);
            in.b = gathered + (upper ? first - low : 0) * TILE_N;
            out.scale = &t->mirrored_scale;
            if (in.depth > 0)
                tile_sweep(&in, &out, e.depth);
        }
    }
}

INLINE void multiply_by_mirrored(const task *t, extent e)
{
    const int end = e.col + e.cols, low = clamp(e.k, e.col, end), high = clamp(e.k + e.depth, e.col, end);
    multiply_dense(t, with_columns(e, e.col, low), e.k > 0, t->shape.upper);
    multiply_across_diagonal(t, with_columns(e, low, high));
    multiply_dense(t, with_columns(e, high, end), e.k > 0, !t->shape.upper);
}

INLINE void multiply_into_triangle(const task *t, extent e)
{
    const bool upper = t->shape.upper;
    e = with_columns(e, upper ? e.row : 0, upper ? e.cols : e.row + e.rows);
    upcoming later;
    tile_inputs in = {t->panels, 0, TILE_M, 0, 0, e.depth, 0, &later};
    tile_output out = {0, t->c.col_stride, 0, 0, continued_if(t->c, e.k > 0).beta, &t->scale};
    for (int j = 0; j < e.cols; j += out.cols) {
        out.cols = next_columns(&in, t->b, e, j, t->chunks);
        const int diagonal = e.col + j - e.row, end = upper ? min(e.rows, diagonal + out.cols) : e.rows;
        for (int row = upper ? 0 : max(diagonal, 0) / ELEMENTS * ELEMENTS; row < end; row += out.rows) {
            out.rows = min(end - row, TILE_M - row % TILE_M);
            out.c = output_at(t->c, e.row + row, e.col + j);
            in.a = t->panels + row / TILE_M * TILE_M * e.depth + row % TILE_M;
            if (upper ? row + out.rows > diagonal : row < diagonal + out.cols)
                tile_of_triangular_c(&in, &out, diagonal - row, t->shape, t->spare);
            else
                tile_sweep(&in, &out, e.depth);
        }
    }
}

/* Computes a block of rows of C = A C, where A is triangular. A's diagonal block goes first, because it needs the old
 * values of these rows. */
INLINE void multiply_rows_in_place(const task *t, extent e, int order, int block_k)
{
    const bool upper = t->shape.upper;
    const int tiles = ceil_div(e.rows, TILE_M);
    e.k = e.row;
    e.depth = e.rows;
    pack_block(t->panels, t->a, e);
    for (int i = 0; i < (t->shape.unit ? e.rows : 0); i++)
        *(global element *)packed_at(t->panels, e.depth, i, i) = from_real(1);
    upcoming later;
    tile_inputs in = {t->panels, 0, TILE_M, 0, 0, e.depth, 0, &later};
    tile_output out = {0, t->c.col_stride, 0, 0, 0, &t->scale};
    for (int j = 0; j < e.cols; j += out.cols) {
        out.cols = next_columns(&in, t->b, e, j, t->chunks);
        for (int i = 0; i < tiles; i++) {
            const int row = (upper ? i : tiles - 1 - i) * TILE_M;
            in.a = t->panels + row * e.depth;
            out.c = output_at(t->c, e.row + row, e.col + j);
            out.rows = min(TILE_M, e.rows - row);
            tile_of_triangular_a(&in, &out, row, upper);
        }
    }
    const int first = upper ? e.row + e.rows : 0, end = upper ? order : e.row;
    for (e.k = first; e.k < end; e.k += e.depth) {
        e.depth = even_piece(end - e.k, block_k, 1);
        pack_block(t->panels, t->a, e);
        multiply_dense(t, e, true, false);
    }
}

/* One block of k in C = C B, where B is triangular. The packed columns of C are overwritten by their product with B's
 * diagonal block, and also contribute to the columns that were overwritten earlier. */
INLINE void multiply_columns_in_place(const task *t, extent e)
{
    const bool upper = t->shape.upper;
    const int order = e.cols;
    upcoming later;
    tile_inputs in = {t->panels, 0, TILE_M, 0, 0, e.depth, 0, &later};
    tile_output out = {0, t->c.col_stride, 0, 0, 0, &t->scale};
    e = with_columns(e, e.k, e.k + e.depth);
    for (int j = 0; j < e.cols; j += out.cols) {
        out.cols = next_columns(&in, t->b, e, j, t->chunks);
        for (int row = 0; row < e.rows; row += TILE_M) {
            in.a = t->panels + row * e.depth;
            out.c = output_at(t->c, e.row + row, e.col + j);
            out.rows = min(TILE_M, e.rows - row);
            tile_of_triangular_b(&in, &out, j, t->shape);
        }
    }
    multiply_dense(t, with_columns(e, upper ? e.k + e.depth : 0, upper ? order : e.k), true, false);
}

INLINE void multiply_rows(const task *t, extent e, int structure, int k, int block_k)
{
    const int step = even_piece(k, block_k, 8), blocks = ceil_div(k, step);
    for (int i = 0; i < blocks; i++) {
        e.k = (structure == LEVEL3_TRIANGULAR_B && t->shape.upper ? blocks - 1 - i : i) * step;
        e.depth = min(step, k - e.k);
        if (structure == LEVEL3_MIRRORED_A) {
            pack_mirrored(t, e);
            multiply_dense(t, e, e.k > 0, false);
            continue;
        }
        pack_block(t->panels, t->a, e);
        if (structure == LEVEL3_MIRRORED_B)
            multiply_by_mirrored(t, e);
        else if (structure == LEVEL3_TRIANGULAR_B)
            multiply_columns_in_place(t, e);
        else
            multiply_into_triangle(t, e);
    }
}

WORKERS_WITH(level3_cpu_packed, LEVEL3_CPU_PACKED_ARGUMENTS)
{
    const int block_m = args.block_m, block_k = args.block_k, structure = args.structure;
    const int units = ceil_div(args.m, args.unit_m), tiles = ceil_div(args.n, TILE_N), parts = args.parts_down;
    const bool from_below = structure == LEVEL3_TRIANGULAR_C && !args.upper, in_rows = structure == LEVEL3_TRIANGULAR_A;
    const triangle shape = {args.upper, args.hermitian, args.unit};
    task t;
    t.shape = shape;
    t.spare = scratch + (index_t)worker * ((block_m + 2 * CHUNK_N) * block_k + TILE_M * TILE_N);
    t.panels = t.spare + TILE_M * TILE_N;
    t.chunks = t.panels + block_m * block_k;
    t.scale = make_tile_scale(alpha, args.conjugate_a, args.conjugate_b);
    t.mirrored_scale = make_tile_scale(alpha, args.conjugate_a, args.conjugate_b != args.hermitian);

    for (int number = first_task; number < end_task; number++) {
        const int index = number / parts / args.parts_across;
        const int down = number % parts, across = number / parts % args.parts_across;
        OPEN_PRODUCT(p, index);
        t.a = p.a;
        t.b = p.b;
        t.c = OUTPUT_OF(index);
        /* The pointers are restrict, so a factor that is C itself must be read through C's pointer. */
        t.a.data = structure == LEVEL3_TRIANGULAR_B ? c_data : a_data;
        t.b.data = in_rows ? c_data : b_data;
        /* The longest rows of a triangular C go first, so that the shortest fill the gaps at the end. */
        const int start = share_start(units, parts, down), stop = share_start(units, parts, down + 1);
        const int first = args.unit_m * (from_below ? units - stop : start);
        const int end = min(p.m, args.unit_m * (from_below ? units - start : stop));
        const int step = even_piece(end - first, in_rows ? min(block_m, block_k / TILE_M * TILE_M) : block_m, TILE_M);
        const int blocks = ceil_div(end - first, step);
        extent e;
        e.col = share_start(tiles, args.parts_across, across) * TILE_N;
        e.cols = min(p.n, share_start(tiles, args.parts_across, across + 1) * TILE_N) - e.col;
        for (int i = 0; i < blocks; i++) {
            e.row = first + (in_rows && !shape.upper ? blocks - 1 - i : i) * step;
            e.rows = min(step, end - e.row);
            if (in_rows)
                multiply_rows_in_place(&t, e, p.m, block_k);
            else
                multiply_rows(&t, e, structure, p.k, block_k);
        }
    }
}
