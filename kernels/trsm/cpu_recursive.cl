/* Small triangles with many right-hand sides on CPUs: a right-hand side to each element of a vector.
 *   VECTORS  vectors of right-hand sides that are solved side by side
 *
 * It runs a whole solve, with one triangle or both. A task is one of `parts` ranges of a matrix's columns. A worker's
 * scratch has n + ELEMENTS rows of unknowns, and then two prepared triangles.
 */
/* Sample options: WIDTH=8 VECTORS=2 */
#include "common/vector.cl"
#include "common/workers.cl"
#include "lu/solving.cl"

typedef struct {
    vector at[VECTORS];
} unknowns;

/* Moves up to ELEMENTS columns of B into vector v of x if `inward`, and otherwise back. B has n rows, and one of its
 * strides is 1. Columns past `cols` repeat the last. */
INLINE void exchange(matrix b, int n, int cols, global unknowns *x, int v, const bool inward)
{
    for (int row = 0; row < n && b.col_stride == 1; row++)
        if (inward) {
            PREFETCH_FAR(at(b, row, VECTORS * ELEMENTS));
            x[row].at[v] = load_up_to((global const real *)at(b, row, 0), cols * PARTS);
        } else {
            store_up_to(x[row].at[v], (global real *)at(b, row, 0), cols * PARTS);
        }
    for (int row = 0; row < n && b.col_stride != 1; row += ELEMENTS) {
        vector square[WIDTH];
        UNROLL
        for (int i = 0; i < ELEMENTS; i++)
            square[i] = inward ? load_up_to((global const real *)at(b, row, min(i, cols - 1)), (n - row) * PARTS)
                               : x[row + i].at[v];
        transpose(square, COMPLEX);
        UNROLL
        for (int i = 0; i < ELEMENTS; i++)
            if (inward)
                x[row + i].at[v] = square[i];
            else if (i < cols)
                store_up_to(square[i], (global real *)at(b, row, i), (n - row) * PARTS);
    }
}

/* A triangle, negated and packed by rows, with divisors for its diagonal. An upper triangle is reversed into a lower
 * one. */
typedef struct {
    global divisor *pivots; /* each takes the space of two elements */
    global element *negated;
} prepared;

INLINE prepared prepared_at(global element *start, int n)
{
    const prepared p = {(global divisor *)start, start + 2 * n};
    return p;
}

#define LAST_FIRST(i) ((ELEMENTS - 1 - (i) / PARTS) * PARTS + (i) % PARTS)

INLINE void prepare(triangle t, prepared p, const int direction)
{
    global element *next = p.negated;
    NO_UNROLL
    for (int i = 0; i < t.n && t.kind != SKIPPED; i++) {
        if (t.kind == STORED_DIAGONAL)
            p.pivots[i] = make_divisor(entry(t, i, i));
        int k = 0;
        NO_UNROLL
        for (; k + ELEMENTS <= i && t.t.col_stride == direction; k += ELEMENTS, next += ELEMENTS) {
            const vector v = load_vector((global const real *)at(t.t, i, direction > 0 ? k : k + ELEMENTS - 1));
            store_vector(-vector_conjugate_if(direction > 0 ? v : SHUFFLE(v, v, LAST_FIRST), t.conjugate),
                         (global real *)next);
        }
        NO_UNROLL
        for (; k < i; k++)
            *next++ = -entry(t, i, k);
    }
}

/* Rows that are solved together: each known vector then serves them all, and the sums fill half the registers. */
#define ROWS (WIDTH * REAL_BYTES == 64 && VECTORS <= 5 ? 4 : 2)

/* The next T and B of the batch, which are prefetched a little at each step of the arithmetic. */
typedef struct {
    global const char *t, *b;
    int t_step, b_step; /* in bytes */
} lookahead;

/* Row i is x[origin + i * direction]. Rows before `start` are zero, and are skipped. Rows past the end repeat the last
 * row, and are not stored. */
NOINLINE void substitute(global element *triangle_start, int n, int kind, global unknowns *x, int origin, int direction,
                         int start, lookahead *kept)
{
    lookahead ahead = *kept;
    const prepared p = prepared_at(triangle_start, n);
    NO_UNROLL
    for (int first = start; first < n && kind != SKIPPED; first += ROWS) {
        vector sums[ROWS][VECTORS];
        global const element *negated[ROWS];
        UNROLL
        for (int r = 0; r < ROWS; r++) {
            const int i = min(first + r, n - 1);
            negated[r] = p.negated + i * (i - 1) / 2;
            UNROLL
            for (int v = 0; v < VECTORS; v++)
                sums[r][v] = x[origin + i * direction].at[v];
        }
        global const unknowns *known = x + origin + start * direction;
        NO_UNROLL
        for (size_t k = (size_t)start; k < (size_t)first; k++, known += direction) {
            PREFETCH_FAR(ahead.t);
            PREFETCH_FAR(ahead.b);
            ahead.t += ahead.t_step;
            ahead.b += ahead.b_step;
            UNROLL
            for (int j = 0; j < ROWS * VECTORS; j++)
                sums[j % ROWS][j / ROWS] =
                    vector_multiply_add(known->at[j / ROWS], negated[j % ROWS][k], sums[j % ROWS][j / ROWS]);
        }
        UNROLL
        for (int r = 0; r < ROWS; r++) {
            if (first + r >= n)
                continue;
            UNROLL
            for (int v = 0; v < VECTORS; v++) {
                UNROLL
                for (int k = 0; k < ROWS; k++)
                    if (k < r)
                        sums[r][v] = vector_multiply_add(sums[k][v], negated[r][first + k], sums[r][v]);
                if (kind == STORED_DIAGONAL)
                    sums[r][v] = vector_multiply(sums[r][v] * p.pivots[first + r].scale, p.pivots[first + r].inverse);
                x[origin + (first + r) * direction].at[v] = sums[r][v];
            }
        }
    }
    *kept = ahead;
}

INLINE void make_identity(global unknowns *x, int n, int first_col)
{
    NO_UNROLL
    for (int row = 0; row < n; row++) {
        UNROLL
        for (int v = 0; v < VECTORS; v++)
            x[row].at[v] = LANE_NUMBERS == (lane_int)(row - first_col - v * ELEMENTS) * PARTS ? (vector)1 : (vector)0;
    }
}

/* As in swap_column, a pivot out of range makes all the unknowns NaN. */
INLINE void swap_unknowns(global unknowns *x, int n, integers pivots, bool backward)
{
    NO_UNROLL
    for (int i = 0; i < n; i++) {
        const int step = backward ? n - 1 - i : i, row = checked_pivot(pivots, step, n);
        if (row < 0) {
            NO_UNROLL
            for (int j = 0; j < n * VECTORS; j++)
                x[j / VECTORS].at[j % VECTORS] = NAN;
            return;
        }
        UNROLL
        for (int v = 0; v < VECTORS; v++) {
            const vector held = x[row].at[v];
            x[row].at[v] = x[step].at[v];
            x[step].at[v] = held;
        }
    }
}

WORKERS_WITH(trsm_cpu_recursive, TRSM_CPU_RECURSIVE_ARGUMENTS)
{
    const int n = args.n, parts = args.parts, chunks = ceil_div(args.cols, VECTORS * ELEMENTS);
    const index_t own = (index_t)worker * args.bytes_each;
    global unknowns *const x = (global unknowns *)(scratch + own);
    /* The offset is in bytes from `scratch`, because Oclgrind treats an offset from x as an index into x's array. */
    global element *const lower = (global element *)(scratch + (own + (n + ELEMENTS) * (index_t)sizeof *x));
    global element *const upper = lower + n * (n + 3) / 2;
    NO_UNROLL
    for (int j = 0; j < (n + ELEMENTS) * VECTORS; j++)
        x[j / VECTORS].at[j % VECTORS] = 0;
    for (int task = first_task; task < end_task; task++) {
        const int index = parts == 1 ? task : task / parts, part = task - index * parts;
        const int first_chunk = parts == 1 ? 0 : share_start(chunks, parts, part),
                  end_chunk = parts == 1 ? chunks : share_start(chunks, parts, part + 1);
        if (task == first_task || part == 0) {
            prepare(LOWER_TRIANGLE(index), prepared_at(lower, n), 1);
            prepare(mirrored(UPPER_TRIANGLE(index)), prepared_at(upper, n), -1);
        }
        const int next = min(index + 1, args.batch - 1);
        lookahead ahead = {(global const char *)MATRIX_OF(t, next).data, (global const char *)MATRIX_OF(b, next).data,
                           args.t_ahead, args.b_ahead};
        for (int chunk = first_chunk; chunk < end_chunk; chunk++) {
            const matrix b = block(MATRIX_OF(b, index), 0, chunk * VECTORS * ELEMENTS);
            const int cols = min(VECTORS * ELEMENTS, args.cols - chunk * VECTORS * ELEMENTS);
            const int zero_rows = args.identity ? args.first_col + chunk * VECTORS * ELEMENTS : 0;
            if (args.identity)
                make_identity(x, n, zero_rows);
            for (int v = 0; v * ELEMENTS < cols && !args.identity; v++)
                exchange(block(b, 0, v * ELEMENTS), n, min(ELEMENTS, cols - v * ELEMENTS), x, v, true);
            if (args.pivots_words && !args.transposed)
                swap_unknowns(x, n, INTEGERS_OF(pivots, index), false);
            substitute(lower, n, args.lower, x, 0, 1, zero_rows, &ahead);
            substitute(upper, n, args.upper, x, n - 1, -1, 0, &ahead);
            if (args.pivots_words && args.transposed)
                swap_unknowns(x, n, INTEGERS_OF(pivots, index), true);
            for (int v = 0; v * ELEMENTS < cols; v++)
                exchange(block(b, 0, v * ELEMENTS), n, min(ELEMENTS, cols - v * ELEMENTS), x, v, false);
        }
    }
}
