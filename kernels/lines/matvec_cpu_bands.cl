/* A product of a band and a vector in one launch. A task finishes `chunk` elements of y. A symmetric band is read
 * twice, the second time from the cache.
 *   DOTS, SWEEPS  as in the arguments
 *   DIAGONALS     the number of diagonals in the lines, if too few to fill a vector; else 0
 *
 * A worker's scratch has the task's sums, and then the `width` elements of x that its lines may reach.
 */
/* Sample options: TYPE=f32|cf64|f16 WIDTH=8 STREAMS=4 DIAGONALS=0|3 DOTS=1 SWEEPS=0|1 */
/* Sample options: TYPE=f32 WIDTH=8 STREAMS=4 DIAGONALS=0|3 DOTS=0 SWEEPS=1 */
#include "common/workers.cl"
#include "lines/cpu_rectangle.cl"

#if DIAGONALS
/* Adds each row's terms one by one. The first is in column `row + shift`, at `entries + row * pitch`. */
INLINE void add_terms(const vectors *v, span rows, global const STORED *entries, index_t pitch, index_t step, int shift,
                      int columns, bool conjugate)
{
    entries += rows.first * pitch;
    NO_UNROLL
    for (int row = rows.first; row < rows.end; row++, entries += pitch) {
        const uint first = (uint)row + (uint)shift;
        const bool has_all = first < (uint)max(columns - DIAGONALS + 1, 0);
        global const STORED *const x = v->weights + ((index_t)row + shift) * v->weight_stride;
        element sum = v->swept[row];
        UNROLL
        for (int d = 0; d < DIAGONALS; d++)
            if (has_all || first + (uint)d < (uint)columns)
                sum = multiply_add(conjugate_if(load_stored(entries + d * step), conjugate),
                                   load_stored(x + d * v->weight_stride), sum);
        v->swept[row] = sum;
    }
}
#endif

WORKERS_WITH(lines_matvec_cpu_bands, MATVEC_ARGUMENTS)
{
    global element *const room = scratch + worker * (args.chunk + args.width);
    NO_UNROLL
    for (int task = first_task; task < end_task; task++) {
        const int index = task / args.chunks, first = task % args.chunks * args.chunk;
        const lines a = LINES_OF(index);
        const span rows = {first, within(first, args.chunk, args.m)};
        const span reach = {first_of(&a, rows.first), DOTS ? end_of(&a, rows.end - 1) : 0};
        global element *const sums = room - rows.first, *const x = room + args.chunk - reach.first;
        const vectors v = {
            x, sums, DATA_OF(x, index), sums, args.x.row_stride, 1, args.conjugate_dots, args.conjugate_sweeps};
        for (int row = rows.first; row < rows.end; row++)
            sums[row] = 0;
#if DIAGONALS
        if (DOTS)
            add_terms(&v, rows, a.data + a.low, a.stride + 1, 1, a.low, a.length, v.conjugate_dots);
        if (SWEEPS)
            add_terms(&v, rows, a.data - a.high * a.stride, a.stride + 1, a.stride, -a.high, a.count,
                      v.conjugate_sweeps);
#else
        for (int i = reach.first; i < reach.end; i++)
            x[i] = load_stored(v.weights + i * v.weight_stride);
        if (DOTS)
            add_rectangle(&a, &v, rows, reach, 1, true, false);
        if (SWEEPS)
            add_rectangle(&a, &v, make_span(0, a.count), rows, 1, false, true);
#endif
        for (int row = rows.first; row < rows.end && a.diagonal != DIAGONAL_IN_LINES; row++) {
            const element own = load_stored(v.weights + row * v.weight_stride);
            sums[row] += a.diagonal == DIAGONAL_UNIT ? own : scaled(own, diagonal_of(&a, row, CONJUGATES_DIAGONAL));
        }
        global STORED *const y = DATA_OF(y, index);
        for (int row = rows.first; row < rows.end; row++)
            finish_product(sums[row], alpha, beta, y + row * args.y.row_stride);
    }
}
