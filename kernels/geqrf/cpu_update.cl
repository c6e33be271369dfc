/* Applies a strip's reflectors to other strips on CPUs.
 *   DEPTH      the reals of V's row that are applied together. DEPTH x CHUNK_STRIPS sums stay in registers
 *   EXPANDING  if defined as 1, it applies Q and not Q^H
 */
#ifndef GEQRF_CPU_UPDATE_CL
#define GEQRF_CPU_UPDATE_CL

#include "geqrf/cpu_strip.cl"

#ifndef EXPANDING
#define EXPANDING 0
#endif

#define BLOCK (DEPTH / PARTS)

typedef vector block_sums[DEPTH][CHUNK_STRIPS];

/* Turns V^H C into the Y of the update C - V Y, by substitution with the products v_j^H v_i in the notes. For complex
 * types, each row of Y is followed by i times that row. */
INLINE void substitute(block_sums y, global const element *notes, const int strips)
{
    UNROLL
    for (int step = 0; step < BLOCK; step++) {
        const int j = EXPANDING ? BLOCK - 1 - step : step;
        UNROLL
        for (int s = 0; s < strips; s++) {
            vector sum = conjugated_sum(y[j * PARTS][s], y[j * PARTS + PARTS - 1][s]);
            UNROLL
            for (int before = 0; before < step; before++) {
                const int i = EXPANDING ? BLOCK - 1 - before : before;
                const real2 overlap = parts_of(conjugate_if(notes[max(i, j) * ELEMENTS + min(i, j)], EXPANDING));
                sum -= y[i * PARTS][s] * overlap.x;
                if (COMPLEX)
                    sum -= y[i * PARTS + PARTS - 1][s] * overlap.y;
            }
            sum = vector_multiply(sum, conjugate_if(notes[j * ELEMENTS + j], !EXPANDING));
            y[j * PARTS + PARTS - 1][s] = times_i(sum);
            y[j * PARTS][s] = sum;
        }
    }
}

/* The second pass goes back up, and so starts with the rows that are still in the nearest cache. */
INLINE void apply_block(global const element *notes, global const real *v, global vector *c, index_t stride, int count,
                        const int strips)
{
    block_sums y;
    UNROLL
    for (int i = 0; i < DEPTH * strips; i++)
        y[i / strips][i % strips] = 0;
    NO_UNROLL
    for (int left = count; left > 0; left--, v += WIDTH, c++) {
        UNROLL
        for (int i = 0; i < DEPTH * strips; i++)
            y[i / strips][i % strips] += c[i % strips * stride] * v[i / strips];
    }
    substitute(y, notes, strips);
    NO_UNROLL
    for (int left = count; left > 0; left--) {
        v -= WIDTH;
        c--;
        vector row[CHUNK_STRIPS];
        UNROLL
        for (int s = 0; s < strips; s++)
            row[s] = c[s * stride];
        UNROLL
        for (int i = 0; i < DEPTH * strips; i++)
            row[i % strips] -= y[i / strips][i % strips] * v[i / strips];
        UNROLL
        for (int s = 0; s < strips; s++)
            c[s * stride] = row[s];
    }
}

/* The rows of V and C start at V's diagonal. C is up to CHUNK_STRIPS strips, `stride` apart. */
NOINLINE void apply_strip(global vector *notes, global vector *v, global vector *c, index_t stride, int count,
                          int strips)
{
    NO_UNROLL
    for (int step = 0; step < ELEMENTS; step += BLOCK) {
        const int j = EXPANDING ? ELEMENTS - BLOCK - step : step;
        UNROLL
        for (int s = 1; s <= CHUNK_STRIPS; s++)
            if (s == strips && j < count)
                apply_block(lane_of(notes + j, j), (global const real *)lane_of(v + j, j), c + j, stride, count - j, s);
    }
}

#endif
