/* GEMM with a few columns on CPUs: A is read once, in the order in which it is stored.
 *   COLUMNS  columns of B and C
 *   STREAMS  lines of A that are read side by side
 *   DOTS     A's rows are contiguous, so each element of C is a dot product; else C sums A's columns
 *   SPAN     vectors of a column of B (with DOTS) or of C that are kept in the L1 cache
 *
 * A work-item takes one of `parts` ranges of rows in one product. C may have any strides.
 */
/* Sample options: WIDTH=16 COLUMNS=2 STREAMS=4 SPAN=8 DOTS=0|1 */
/* Sample options: TYPE=f16 RESULT_TYPE=f32 WIDTH=16 COLUMNS=2 STREAMS=4 SPAN=8 DOTS=0|1 */
#include "common/elements.cl"
#include "gemm/product.cl"

#define SPAN_ELEMENTS (SPAN * ELEMENTS)
#define AHEAD (8 * LINE_BYTES / (int)sizeof(element))

typedef vector_parts columns_span[COLUMNS][SPAN];

#if DOTS
INLINE void add_dots(dot_sum sums[STREAMS][COLUMNS], global const STORED *const *rows, columns_span b, int v, int count)
{
    UNROLL
    for (int s = 0; s < STREAMS; s++) {
        PREFETCH(rows[s] + v * ELEMENTS + AHEAD);
        const vector a = load_elements(rows[s] + v * ELEMENTS, count);
        UNROLL
        for (int j = 0; j < COLUMNS; j++)
            dot_add(&sums[s][j], a, b[j][v].whole);
    }
}

INLINE void dot_rows(const product *p, output c, int row, int end_row, int first_k, int depth, columns_span b)
{
    dot_sum sums[STREAMS][COLUMNS];
    global const STORED *rows[STREAMS];
    UNROLL
    for (int i = 0; i < STREAMS * COLUMNS; i++) {
        sums[i / COLUMNS][i % COLUMNS] = dot_zero();
        rows[i / COLUMNS] = factor_at(p->a, min(row + i / COLUMNS, end_row - 1), first_k);
    }
    NO_UNROLL
    for (int v = 0; v < depth / ELEMENTS; v++)
        add_dots(sums, rows, b, v, ELEMENTS);
    if (depth % ELEMENTS)
        add_dots(sums, rows, b, depth / ELEMENTS, depth % ELEMENTS);
    UNROLL
    for (int i = 0; i < STREAMS * COLUMNS; i++)
        if (row + i / COLUMNS < end_row)
            update_element(continued_if(c, first_k > 0), row + i / COLUMNS, i % COLUMNS,
                           dot_total(sums[i / COLUMNS][i % COLUMNS], p->a.conjugate));
}

INLINE void multiply_rows(const product *p, output c, int first_row, int end_row)
{
    columns_span b;
    for (int first_k = 0; first_k < p->k; first_k += SPAN_ELEMENTS) {
        const int depth = min(SPAN_ELEMENTS, p->k - first_k);
        for (int j = 0; j < COLUMNS; j++) {
            b[j][(depth - 1) / ELEMENTS].whole = 0;
            for (int k = 0; k < depth; k++)
                ((element *)b[j])[k] = factor_element(p->b, j, first_k + k);
        }
        for (int row = first_row; row < end_row; row += STREAMS)
            dot_rows(p, c, row, end_row, first_k, depth, b);
    }
}
#else
/* conj(A) B is summed as conj(A conj(B)), so that A's vectors are used as they are. */
INLINE void add_columns(const product *p, int first_row, int rows, int first_k, const int streams, columns_span sums)
{
    element weights[STREAMS][COLUMNS];
    UNROLL
    for (int i = 0; i < streams * COLUMNS; i++)
        weights[i / COLUMNS][i % COLUMNS] =
            conjugate_if(factor_element(p->b, i % COLUMNS, first_k + i / COLUMNS), p->a.conjugate);
    global const STORED *a = factor_at(p->a, first_row, first_k);
    NO_UNROLL
    for (int v = 0; v * ELEMENTS < rows; v++, a += ELEMENTS) {
        /* Prefetch further down these columns or, near their end, from the top of the next ones. */
        const index_t ahead = v * ELEMENTS + AHEAD < rows ? AHEAD : AHEAD + STREAMS * p->a.k_stride - rows;
        vector added[COLUMNS];
        UNROLL
        for (int s = 0; s < streams; s++) {
            PREFETCH(a + s * p->a.k_stride + ahead);
            const vector column = load_elements(a + s * p->a.k_stride, rows - v * ELEMENTS);
            UNROLL
            for (int j = 0; j < COLUMNS; j++)
                added[j] = s == 0 ? vector_multiply(column, weights[s][j])
                                  : vector_multiply_add(column, weights[s][j], added[j]);
        }
        UNROLL
        for (int j = 0; j < COLUMNS; j++)
            sums[j][v].whole += added[j];
    }
}

INLINE void multiply_rows(const product *p, output c, int first_row, int end_row)
{
    columns_span sums;
    for (int row = first_row; row < end_row; row += SPAN_ELEMENTS) {
        const int rows = min(SPAN_ELEMENTS, end_row - row);
        for (int j = 0; j < COLUMNS; j++)
            for (int v = 0; v * ELEMENTS < rows; v++)
                sums[j][v].whole = 0;
        int k = 0;
        for (; k + STREAMS <= p->k; k += STREAMS)
            add_columns(p, row, rows, k, STREAMS, sums);
        for (; k < p->k; k++)
            add_columns(p, row, rows, k, 1, sums);
        for (int j = 0; j < COLUMNS; j++)
            for (int i = 0; i < rows; i++)
                update_element(c, row + i, j, conjugate_if(((const element *)sums[j])[i], p->a.conjugate));
    }
}
#endif

KERNEL_WITH(gemm_cpu_thin, GEMM_CPU_THIN_ARGUMENTS)
{
    const int parts = args.parts, task = (int)get_group_id(0), part = task % parts, unit = DOTS ? STREAMS : ELEMENTS;
    OPEN_PRODUCT(p, task / parts);
    const int units = ceil_div(p.m, unit);
    multiply_rows(&p, OUTPUT_OF(task / parts), share_start(units, parts, part) * unit,
                  min(p.m, share_start(units, parts, part + 1) * unit));
}
