/* The register tile of the cpu family, for GEMM and for LU's updates.
 *   TILE_VECTORS  vectors down a column of the tile
 *   TILE_N        its columns
 *   LOOKS_AHEAD   if defined as 1, each step along k prefetches a little of the operands that come next
 *   PACED         if defined as 1, prefetches of C and the work of cpu_upcoming.cl are spread through the k loop
 *
 * A's vectors are multiplied by single reals of B. A complex B counts as two real columns, whose sums are combined
 * once at the end, so the inner loop is the same for every type and has no shuffles.
 */
#ifndef CPU_TILE_CL
#define CPU_TILE_CL

#include "common/vector.cl"
#include "gemm/cpu_upcoming.cl"
#include "gemm/epilogue.cl"

#define TILE_M (TILE_VECTORS * ELEMENTS)

typedef struct {
    vector sums[TILE_N][TILE_VECTORS][PARTS];
} tile;

#ifndef LOOKS_AHEAD
#define LOOKS_AHEAD 0
#endif
#ifndef PACED
#define PACED 0
#endif

typedef struct {
    global const char *next[3];
    int step[3]; /* in bytes */
} lookahead;

/* Where a tile's operands are. The strides count elements; A's rows are contiguous. */
typedef struct {
    global const element *a, *b;
    index_t a_step, b_step, b_column;
    int depth;
    lookahead *ahead; /* with LOOKS_AHEAD */
    upcoming *later;  /* with PACED */
} tile_inputs;

/* Where a tile goes: C = scale (A B) + beta C, on `rows` x `cols` elements with contiguous columns. */
typedef struct {
    global element *c;
    index_t c_column;
    int rows, cols;
    element beta;
    const tile_scale *scale;
} tile_output;

INLINE void prefetch_column(tile_output out, int j, const int vectors)
{
    global const char *const c = (global const char *)(out.c + j * out.c_column);
    UNROLL
    for (int byte = 0; byte < vectors * WIDTH * REAL_BYTES + LINE_BYTES - 1; byte += LINE_BYTES)
        PREFETCH(c + min(byte, vectors * WIDTH * REAL_BYTES - 1));
}

/* Accumulates the next `steps` steps along k. `starts` has the offsets of B's columns. */
INLINE void tile_advance(tile *t, tile_inputs *in, const index_t *starts, int steps, const int vectors,
                         const int columns, int last_reals)
{
    NO_UNROLL
    for (; steps > 0; steps--, in->a += in->a_step, in->b += in->b_step) {
        global const real *const a = (global const real *)in->a;
        vector column[TILE_VECTORS];
#if LOOKS_AHEAD
        UNROLL
        for (int i = 0; i < 3; i++) {
            PREFETCH(in->ahead->next[i]);
            in->ahead->next[i] += in->ahead->step[i];
        }
#endif
        UNROLL
        for (int v = 0; v < vectors; v++)
            column[v] = v < vectors - 1 ? load_vector(a + v * WIDTH) : load_up_to(a + v * WIDTH, last_reals);
        UNROLL
        for (int j = 0; j < PARTS * columns; j++) {
            const real weight = ((global const real *)(in->b + starts[j / PARTS]))[j % PARTS];
            UNROLL
            for (int v = 0; v < vectors; v++)
                t->sums[j / PARTS][v][j % PARTS] += column[v] * weight;
        }
    }
}

/* A burst of prefetches would stall the core, so a few are issued before each run of RUN_STEPS steps. C is prefetched
 * late, or A would evict it from the L1 cache, but LEADING_RUNS runs before it is needed. */
#define RUN_STEPS 16
#define LEADING_RUNS 2

/* The product of `vectors` x `columns` of the tile; both are constants where this is inlined. With `padded`, A may be
 * read to the end of its last vector, and C is prefetched. */
INLINE void tile_multiply(tile *t, tile_inputs in, tile_output out, const int vectors, const int columns,
                          const bool padded)
{
    const int last_reals = padded ? WIDTH : out.rows * PARTS - (vectors - 1) * WIDTH;
    const int runs = PACED ? (in.depth + RUN_STEPS - 1) / RUN_STEPS : 0;
    index_t starts[TILE_N];
    UNROLL
    for (int j = 0; j < columns; j++) {
        starts[j] = min(j, out.cols - 1) * in.b_column;
        if (padded && j >= runs - LEADING_RUNS)
            prefetch_column(out, j, vectors);
        UNROLL
        for (int i = 0; i < PARTS * vectors; i++)
            t->sums[j][i / PARTS][i % PARTS] = 0;
    }
    if (!PACED)
        tile_advance(t, &in, starts, in.depth, vectors, columns, last_reals);
    NO_UNROLL
    for (int run = runs - 1; run >= 0; run--, in.depth -= RUN_STEPS) {
        if (run >= LEADING_RUNS && run < LEADING_RUNS + columns)
            prefetch_column(out, run - LEADING_RUNS, vectors);
        prepare_piece(in.later);
        tile_advance(t, &in, starts, min(in.depth, RUN_STEPS), vectors, columns, last_reals);
    }
}

INLINE void tile_store(const tile *t, tile_output out, const int vectors, const int columns, const bool reads_c)
{
    UNROLL
    for (int j = 0; j < columns; j++) {
        if (j >= out.cols)
            continue;
        global real *const c = (global real *)(out.c + j * out.c_column);
        UNROLL
        for (int v = 0; v < vectors; v++) {
            const int reals = v < vectors - 1 ? WIDTH : out.rows * PARTS - v * WIDTH;
            update_vector(c + v * WIDTH, reals, t->sums[j][v], out.scale, out.beta, reads_c);
        }
    }
}

INLINE void tile_update_shaped(tile_inputs in, tile_output out, const int vectors, const int columns, const bool padded)
{
    tile t;
    tile_multiply(&t, in, out, vectors, columns, padded);
    tile_store(&t, out, vectors, columns, !is_zero(out.beta));
}

#define NARROW_TILE_N (TILE_N * 2 / 3)

/* Updates a tile of any size up to the full one. With `padded`, A may be read to the end of its last vector. */
INLINE void tile_update(tile_inputs in, tile_output out, const bool padded)
{
    const int vectors = ceil_div(out.rows, ELEMENTS);
    UNROLL
    for (int v = TILE_VECTORS; v > 0; v--)
        if (vectors == v) {
            if (NARROW_TILE_N > 0 && out.cols <= NARROW_TILE_N)
                tile_update_shaped(in, out, v, NARROW_TILE_N, padded);
            else
                tile_update_shaped(in, out, v, TILE_N, padded);
        }
}

/* Updates any number of rows, a tile at a time. A is packed as [tile][k][TILE_M rows], `panel_depth` deep. */
NOINLINE void tile_sweep(const tile_inputs *inputs, const tile_output *output, int panel_depth)
{
    tile_inputs in = *inputs;
    tile_output out = *output;
    in.a_step = TILE_M;
    for (int left = out.rows; left > 0; left -= TILE_M, in.a += panel_depth * TILE_M, out.c += TILE_M) {
        out.rows = min(left, TILE_M);
        tile_update(in, out, true);
    }
}

/* Returns the width of the next tile. Two narrow tiles are used for the last columns if they can cover them. */
INLINE int tile_columns(int remaining)
{
    return remaining > TILE_N && remaining <= 2 * NARROW_TILE_N ? NARROW_TILE_N : min(remaining, TILE_N);
}

#endif
