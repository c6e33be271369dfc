/* The QR of a strip on CPUs. A strip is ELEMENTS columns, packed with a vector for each row, so products with all its
 * columns at once need no sum across lanes.
 *
 * ELEMENTS vectors of "notes" precede a strip's rows. Note j has tau in lane j, and v_j^H v_i in each lane i < j.
 */
#ifndef GEQRF_CPU_STRIP_CL
#define GEQRF_CPU_STRIP_CL

#include "common/vector.cl"
#include "qr/reflector.cl"

INLINE global element *lane_of(global vector *row, int lane) { return (global element *)row + lane; }

#if COMPLEX
INLINE vector times_i(vector v) { return swap_pairs(v) * alternating(-1, 1); }
INLINE vector in_all_lanes(element a) { return alternating(a.x, a.y); }
INLINE vector magnitudes(vector v) { return fabs(v) + swap_pairs(fabs(v)); }
#else
INLINE vector times_i(vector v) { return v; }
INLINE vector in_all_lanes(element a) { return a; }
INLINE vector magnitudes(vector v) { return fabs(v); }
#endif

/* The sum of conj(x) y, from the sums of y times each part of x. */
INLINE vector conjugated_sum(vector by_re, vector by_im) { return COMPLEX ? by_re - times_i(by_im) : by_re; }

/* Moves up to ELEMENTS columns between a matrix and a strip's rows. The unused lanes are unspecified. */
INLINE void move_strip(global vector *rows, matrix a, int m, int cols, const bool inward)
{
    if (a.row_stride == 1 && m >= ELEMENTS) {
        NO_UNROLL
        for (int next = 0; next < m; next += ELEMENTS) {
            const int row = min(next, m - ELEMENTS);
            vector square[WIDTH];
            UNROLL
            for (int i = 0; i < ELEMENTS; i++)
                square[i] = inward ? load_vector((global real *)(a.data + min(i, cols - 1) * a.col_stride + row))
                                   : rows[row + i];
            transpose(square, COMPLEX);
            UNROLL
            for (int i = ELEMENTS - 1; i >= 0; i--)
                if (inward)
                    rows[row + i] = square[i];
                else
                    store_vector(square[i], (global real *)(a.data + min(i, cols - 1) * a.col_stride + row));
        }
        return;
    }
    NO_UNROLL
    for (int row = 0; row < m; row++) {
        if (a.col_stride == 1 && cols == ELEMENTS) {
            if (inward)
                rows[row] = load_vector((global real *)at(a, row, 0));
            else
                store_vector(rows[row], (global real *)at(a, row, 0));
            continue;
        }
        if (inward)
            rows[row] = 0;
        NO_UNROLL
        for (int i = 0; i < cols; i++)
            *(inward ? lane_of(rows + row, i) : at(a, row, i)) = *(inward ? at(a, row, i) : lane_of(rows + row, i));
    }
}

NOINLINE void pack_strip(global vector *rows, const matrix *a, int m, int cols) { move_strip(rows, *a, m, cols, true); }

NOINLINE void unpack_strip(global vector *rows, const matrix *a, int m, int cols)
{
    move_strip(rows, *a, m, cols, false);
}

/* Writes the reflectors' ones and zeros in place of R. The rows start at the diagonal. */
INLINE void drop_triangle(global vector *rows, int count)
{
    NO_UNROLL
    for (int j = 0; j < min(count, ELEMENTS); j++)
        rows[j] = ELEMENT_NUMBERS < j ? rows[j] : LANE_NUMBERS == j * PARTS ? (vector)1 : (vector)0;
}

/* A step's update of each row below the diagonal: with x the row's entry in column j, that entry is zeroed and x times
 * `weights` is added to the row. */
typedef struct {
    int j;
    vector weights;
} row_change;

INLINE vector change_row(global vector *row, row_change change)
{
    const real2 x = parts_of(*lane_of(row, change.j));
    const vector changed = change.weights * x.x + (ELEMENT_NUMBERS == change.j ? (vector)0 : *row);
    return *row = COMPLEX ? times_i(change.weights) * x.y + changed : changed;
}

#define SUMS (4 / PARTS)

INLINE void add_row(vector *sums, global vector *row, int lane, row_change change, const bool changes)
{
    const vector entries = changes ? change_row(row, change) : *row;
    UNROLL
    for (int part = 0; part < PARTS; part++)
        sums[part] += entries * ((global real *)lane_of(row, lane))[part];
}

/* Returns the dot products of column `lane` with all columns, over `count` rows. With `changes`, it first applies
 * `change` to each row. */
INLINE vector products_of(global vector *rows, int count, int lane, row_change change, const bool changes)
{
    vector sums[SUMS * PARTS] = {0};
    int row = 0;
    NO_UNROLL
    for (; row + SUMS <= count; row += SUMS) {
        UNROLL
        for (int i = 0; i < SUMS; i++)
            add_row(sums + i * PARTS, rows + row + i, lane, change, changes);
    }
    NO_UNROLL
    for (; row < count; row++)
        add_row(sums, rows + row, lane, change, changes);
    const vector even = sums[0] + sums[2], odd = sums[1] + sums[3];
    return COMPLEX ? conjugated_sum(even, odd) : even + odd;
}

NOINLINE void find_products(vector *products, global vector *rows, int count, int lane)
{
    const row_change none = {0, (vector)0};
    *products = products_of(rows, count, lane, none, false);
}

/* Tests that the chosen lanes of a and b are far enough from overflow and underflow to be accurate. */
INLINE bool are_safe(vector a, vector b, lane_mask lanes)
{
    const vector x = magnitudes(a), y = magnitudes(b);
    const lane_mask safe = (x > REAL_SMALL) & (x < REAL_LARGE) & (y > REAL_SMALL) & (y < REAL_LARGE);
    return is_zero(sum_of_elements((lanes & ~safe) != 0 ? (vector)1 : (vector)0));
}

typedef struct {
    vector with_v; /* v^H times each column */
    vector top;    /* the update of the row on the diagonal */
    row_change below;
} strip_step;

/* `products` are the dot products of column j with all columns, below the diagonal and before r.inverse scales it to
 * v. */
INLINE strip_step make_step(vector diagonal_row, vector products, reflector r, int j)
{
    strip_step s;
    s.with_v = vector_multiply_add(products, conjugate_if(r.inverse, true), diagonal_row);
    s.top = ELEMENT_NUMBERS > j ? vector_multiply(s.with_v, -conjugate_if(r.tau, true)) : (vector)0;
    s.below.j = j;
    s.below.weights = ELEMENT_NUMBERS == j ? in_all_lanes(r.inverse) : vector_multiply(s.top, r.inverse);
    return s;
}

/* ELEMENTS lines of a matrix that will be packed soon. Each step prefetches one while it waits for its square root. */
typedef struct {
    global const element *first;
    index_t stride;
    int bytes;
} wanted_lines;

/* `rows` starts at the diagonal. A single pass both applies a reflector and computes the next column's dot products,
 * including its squared norm. These are unscaled, so if they leave the safe range the step is redone by
 * reduce_column. */
NOINLINE void factor_strip(global vector *notes, global vector *rows, int count, int cols, const wanted_lines *soon)
{
    vector first_products;
    find_products(&first_products, rows + 1, count - 1, 0);
    vector products = first_products;
    NO_UNROLL
    for (int j = 0; j < ELEMENTS; j++, rows++, count--) {
        if (j >= cols || count <= 0) {
            notes[j] = 0;
            continue;
        }
        NO_UNROLL
        for (int byte = 0; byte < soon->bytes; byte += LINE_BYTES)
            PREFETCH_FAR((global const char *)(soon->first + j * soon->stride) + byte);
        const vector_parts sums = {products};
        reflector r = make_reflector(*lane_of(rows, j), sums.lanes[j * PARTS], false);
        strip_step step = make_step(*rows, products, r, j);
        if (!are_safe(products, step.below.weights, (ELEMENT_NUMBERS >= j) & (ELEMENT_NUMBERS < cols))) {
            r.tau = reduce_column(lane_of(rows, j), ELEMENTS, count);
            r.beta = parts_of(*lane_of(rows, j)).x;
            r.inverse = from_real(1);
            find_products(&first_products, rows + 1, count - 1, j);
            step = make_step(*rows, first_products, r, j);
        }
        *rows = ELEMENT_NUMBERS == j ? in_all_lanes(from_real(r.beta)) : *rows + step.top;
        notes[j] = ELEMENT_NUMBERS == j ? in_all_lanes(r.tau) : step.with_v;
        if (count > 1) {
            change_row(rows + 1, step.below);
            products = products_of(rows + 2, count - 2, min(j + 1, ELEMENTS - 1), step.below, true);
        }
    }
}

#endif
