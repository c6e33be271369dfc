/* Left-looking LU of a block that one CPU core keeps in its cache.
 *
 * Each strip of TILE_N columns is copied out, brought up to date by long register-tile products with the packed
 * columns before it, factored, and packed in turn. So nearly all arithmetic runs in GEMM's inner loop.
 */
#ifndef CPU_PANEL_CL
#define CPU_PANEL_CL

#include "getrf/cpu_strip.cl"
#include "getrf/factoring.cl"

/* A workspace holds the panel, one strip and the pivots. The host's pm_cpu_panel_bytes gives its size. */
INLINE int padded_rows(int rows) { return ceil_div(rows, TILE_M) * TILE_M; }

INLINE panel open_panel(global char *workspace, int rows, int width)
{
    global element *const data = (global element *)workspace;
    const panel p = {data, (global int *)(data + (index_t)padded_rows(rows) * (width + TILE_N)), rows, width};
    return p;
}

INLINE void load_strip(strip s, matrix a, int rows)
{
    NO_UNROLL
    for (int j = 0; j < s.cols; j++) {
        global element *const column = s.data + j * s.col_stride;
        NO_UNROLL
        for (int row = 0; row < s.col_stride && a.row_stride == 1; row += ELEMENTS) {
            store_vector(load_up_to((global const real *)at(a, row, j), (rows - row) * PARTS),
                         (global real *)(column + row));
        }
        NO_UNROLL
        for (int row = 0; row < s.col_stride && a.row_stride != 1; row++)
            column[row] = row < rows ? *at(a, row, j) : 0;
    }
}

INLINE void pack_strip(panel p, strip s, int first_col)
{
    for (int row = 0; row < p.rows; row += TILE_M)
        NO_UNROLL
    for (int j = 0; j < s.cols; j++) {
        UNROLL
        for (int v = 0; v < TILE_VECTORS; v++)
            ((global vector *)panel_at(p, row, first_col + j))[v] =
                ((global const vector *)(s.data + j * s.col_stride + row))[v];
    }
}

INLINE void unpack_panel(panel p, matrix a)
{
    for (int col = 0; col < p.width && a.row_stride == 1; col++)
        NO_UNROLL
    for (int row = 0; row < p.rows; row += ELEMENTS)
        store_up_to(*(global const vector *)panel_at(p, row, col), (global real *)at(a, row, col),
                    (p.rows - row) * PARTS);
    for (int row = 0; row < p.rows && a.row_stride != 1; row++)
        NO_UNROLL
    for (int col = 0; col < p.width; col++)
        *at(a, row, col) = *panel_at(p, row, col);
}

/* Returns the row of largest magnitude from `first` on. The first wins a tie. */
INLINE int largest_row(global const element *column, int first, int rows)
{
    union {
        lane_mask whole;
        lane_int lanes[WIDTH];
    } places = {(lane_mask)first};
    vector_parts best = {(vector)-1};
    for (int row = first / ELEMENTS * ELEMENTS; row < rows; row += ELEMENTS) {
        const vector parts = fabs(*(global const vector *)(column + row)),
                     size = COMPLEX ? parts + swap_pairs(parts) : parts;
        const lane_mask here = ELEMENT_NUMBERS + row, better = size > best.whole & here >= first & here < rows;
        places.whole = better ? here : places.whole;
        best.whole = better ? size : best.whole;
    }
    real largest = -1;
    UNROLL
    for (int e = 0; e < WIDTH; e += PARTS)
        largest = best.lanes[e] > largest ? best.lanes[e] : largest;
    int place = INT_MAX;
    UNROLL
    for (int e = 0; e < WIDTH; e += PARTS)
        place = min(place, best.lanes[e] == largest ? (int)places.lanes[e] : INT_MAX);
    return place;
}

/* Scales the strip's column j under row `step`, and updates the columns after it. */
INLINE void eliminate(strip s, int j, int step, int rows)
{
    global element *const column = s.data + j * s.col_stride;
    const divisor pivot = pivot_divisor(column[step]);
    element weights[TILE_N];
    UNROLL
    for (int later = 1; later < TILE_N; later++)
        weights[later] = j + later < s.cols ? -column[later * s.col_stride + step] : 0;
    for (int row = (step + 1) / ELEMENTS * ELEMENTS; row < rows; row += ELEMENTS) {
        PREFETCH_FAR(s.next + j * s.next_stride + row);
        const lane_mask below = ELEMENT_NUMBERS + row > step;
        global vector *const place = (global vector *)(column + row);
        const vector multipliers = *place = below ? vector_multiply(*place * pivot.scale, pivot.inverse) : *place;
        UNROLL
        for (int later = 1; later < TILE_N; later++)
            if (j + later < s.cols) {
                global vector *const other = (global vector *)(column + later * s.col_stride + row);
                *other = below ? vector_multiply_add(multipliers, weights[later], *other) : *other;
            }
    }
}

/* Returns 1 + the strip's first step with a zero pivot, or 0. */
INLINE int factor_strip(panel p, strip s, int first_col, bool pivoting)
{
    int singular = 0;
    for (int j = 0; j < s.cols && first_col + j < p.rows; j++) {
        const int step = first_col + j;
        p.pivots[step] = pivoting ? largest_row(s.data + j * s.col_stride, step, p.rows) : step;
        swap_strip(s, p.pivots, step, step + 1);
        if (singular == 0 && is_zero(s.data[j * s.col_stride + step]))
            singular = step + 1;
        eliminate(s, j, step, p.rows);
    }
    return singular;
}

/* Applies the swaps of steps `first` to `end` - 1 to the packed columns before `first`. */
INLINE void swap_packed(panel p, int first, int end)
{
    for (int step = first; step < end; step++) {
        global element *const top = panel_at(p, step, 0), *const other = panel_at(p, p.pivots[step], 0);
        for (int col = 0; col < first && top != other; col++) {
            const element held = top[col * TILE_M];
            top[col * TILE_M] = other[col * TILE_M];
            other[col * TILE_M] = held;
        }
    }
}

/* Factors the block of A that has the panel's shape. The factors are left in A, and packed in the panel. */
NOINLINE void factor_panel(panel p, matrix a, integers pivots, integers info, int first)
{
    strip s = {p.data + (index_t)padded_rows(p.rows) * p.width, padded_rows(p.rows), 0, 0, a.col_stride, false};
    int singular = 0;
    for (int col = 0; col < p.width; col += s.cols) {
        const int steps = min(col, p.rows);
        s.cols = tile_columns(p.width - col);
        s.next = at(a, 0, col + s.cols);
        load_strip(s, block(a, 0, col), p.rows);
        swap_strip(s, p.pivots, 0, steps);
        update_strip(p, s, solve_strip(p, s, steps), p.rows, steps);
        const int found = factor_strip(p, s, col, pivots.words != 0);
        singular = singular != 0 ? singular : found;
        swap_packed(p, col, min(col + s.cols, p.rows));
        pack_strip(p, s, col);
    }
    unpack_panel(p, a);
    NO_UNROLL
    for (int step = 0; step < min(p.rows, p.width); step++)
        record_pivot(pivots, first, step, p.pivots[step]);
    record_info(info, first, singular);
}

#endif
