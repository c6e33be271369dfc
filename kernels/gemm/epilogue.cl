/* How every GEMM kernel stores its sums: C = alpha sums + beta C, rounded once to C's own type. A beta of 0 does not
 * read C. Besides the form for one element there is one for each family's register tiles:
 *   gpu  if the includer has defined RUNS and RUN_LENGTH
 *   cpu  if it has included common/vector.cl
 */
#ifndef EPILOGUE_CL
#define EPILOGUE_CL

#include "common/element.cl"

typedef struct {
    global RESULT *data;
    index_t offset, row_stride, col_stride; /* `data` includes `offset`, which is kept to test alignment */
    element alpha, beta;
} output;

INLINE output make_output(global RESULT *buffer, index_t offset, index_t row_stride, index_t col_stride, element alpha,
                          element beta)
{
    const output c = {buffer + offset, offset, row_stride, col_stride, alpha, beta};
    return c;
}

/* A gpu kernel builds its output only after its main loop, when registers are no longer scarce. */
#define OUTPUT_OF(index) make_output(c_data, OFFSET_OF(c, index), args.c.row_stride, args.c.col_stride, alpha, beta)

INLINE global RESULT *output_at(output c, int row, int col) { return c.data + col * c.col_stride + row * c.row_stride; }

/* If `continued`, C already holds the sums of an earlier part of k, so beta becomes 1. C must then have the computed
 * type. */
INLINE output continued_if(output c, bool continued)
{
    c.beta = continued ? from_real(1) : c.beta;
    return c;
}

INLINE element load_result(global const RESULT *p) { return LOAD(RESULT_TYPE, p); }

/* The caller passes 0 as `old` if beta is 0. */
INLINE element updated(output c, element old, element sum) { return scaled(old, c.beta) + scaled(sum, c.alpha); }

INLINE void update_element(output c, int row, int col, element sum)
{
    global RESULT *const p = output_at(c, row, col);
    store_result(updated(c, is_zero(c.beta) ? 0 : load_result(p), sum), p);
}

/* Without `has_sum` this only scales C. It adds nothing then, so that a zero keeps its sign. */
INLINE void update_or_scale_element(output c, int row, int col, element sum, bool has_sum)
{
    global RESULT *const p = output_at(c, row, col);
    const element old = is_zero(c.beta) ? 0 : scaled(load_result(p), c.beta);
    store_result(has_sum ? scaled(sum, c.alpha) + old : old, p);
}

#ifdef RUNS
/* A work-item holds RUNS runs of RUN_LENGTH consecutive elements of a column of C, and moves them in vectors of up to
 * 16 bytes.
 */
#if DOUBLE || RUN_LENGTH * PARTS == 2
#define RUN_WIDTH 2
#else
#define RUN_WIDTH 4
#endif
#define RUN_VECTORS (RUN_LENGTH * PARTS / RUN_WIDTH)

typedef JOIN(REAL, RUN_WIDTH) run_vector;
typedef union {
    run_vector vectors[RUN_VECTORS];
    element elements[RUN_LENGTH];
} run;

INLINE bool runs_are_aligned(output c) { return ((c.offset | c.col_stride) & (RUN_WIDTH / PARTS - 1)) == 0; }

#if IS_CONVERTED(RESULT_TYPE)
INLINE run_vector load_run_vector(global const RESULT *p) { return LOAD_ALIGNED(RESULT_TYPE, RUN_WIDTH, p); }
INLINE void store_run_vector(run_vector v, global RESULT *p) { STORE_ALIGNED(RESULT_TYPE, RUN_WIDTH, v, p); }
#else
INLINE run_vector load_run_vector(global const RESULT *p) { return *(global const run_vector *)p; }
INLINE void store_run_vector(run_vector v, global RESULT *p) { *(global run_vector *)p = v; }
#endif

INLINE run load_run(global const RESULT *p, int count, const bool whole)
{
    run r;
    UNROLL
    for (int i = 0; i < (whole ? RUN_VECTORS : RUN_LENGTH); i++)
        if (whole)
            r.vectors[i] = load_run_vector(p + i * RUN_WIDTH / PARTS);
        else
            r.elements[i] = i < count ? load_result(p + i) : 0;
    return r;
}

INLINE void store_run(run r, global RESULT *p, int count, const bool whole)
{
    UNROLL
    for (int i = 0; i < (whole ? RUN_VECTORS : RUN_LENGTH); i++)
        if (whole)
            store_run_vector(r.vectors[i], p + i * RUN_WIDTH / PARTS);
        else if (i < count)
            store_result(r.elements[i], p + i);
}

/* Updates the runs that start at p, with a stride of `gap` rows. C has `rows` rows left from p; `whole` promises that
 * all runs are complete and aligned. All are read before any is written, so that the reads overlap. */
INLINE void update_runs(output c, global RESULT *p, const run *sums, int gap, int rows, const bool whole)
{
    run runs[RUNS];
    const run zeros = {0};
    UNROLL
    for (int i = 0; i < RUNS; i++)
        runs[i] = is_zero(c.beta) ? zeros : load_run(p + i * gap, rows - i * gap, whole);
    UNROLL
    for (int i = 0; i < RUNS; i++) {
        UNROLL
        for (int e = 0; e < RUN_LENGTH; e++)
            runs[i].elements[e] = updated(c, runs[i].elements[e], sums[i].elements[e]);
        store_run(runs[i], p + i * gap, rows - i * gap, whole);
    }
}
#endif

#ifdef VECTOR_CL
/* A complex product is kept as two sums: A times the real parts of B, and A times the imaginary parts. These weights,
 * for each sum and for its copy with the parts swapped, combine the two and apply alpha and any conjugation. */
typedef struct {
    vector straight[PARTS], swapped[PARTS];
} tile_scale;

INLINE tile_scale make_tile_scale(element alpha, bool conjugate_a, bool conjugate_b)
{
    tile_scale s;
#if COMPLEX
    const real sign = conjugate_a ? -1 : 1;
    const element weights[2] = {alpha, multiply(alpha, (element)(0, conjugate_b ? -1 : 1))};
    UNROLL
    for (int part = 0; part < 2; part++) {
        s.straight[part] = alternating(weights[part].x, sign * weights[part].x);
        s.swapped[part] = alternating(-sign * weights[part].y, weights[part].y);
    }
#else
    (void)conjugate_a, (void)conjugate_b;
    s.straight[0] = s.swapped[0] = alpha;
#endif
    return s;
}

/* Updates up to `reals` reals of a column. The cpu family accumulates blocks of k in C, so C has the computed type. */
INLINE void update_vector(global real *p, int reals, const vector *sums, const tile_scale *s, element beta,
                          const bool reads_c)
{
    vector result = reads_c ? vector_scaled(load_up_to(p, reals), beta) : 0;
    UNROLL
    for (int part = 0; part < PARTS; part++) {
        result += sums[part] * s->straight[part];
        if (COMPLEX)
            result += swap_pairs(sums[part]) * s->swapped[part];
    }
    store_up_to(result, p, reals);
}
#endif

#endif
