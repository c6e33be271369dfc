/* TSQR on CPUs (see slabs.cl), with each slab in one core's cache. Between the two steps, `notes` keeps the notes of
 * the slab's strips, which cpu_strip.cl describes. */
/* Sample options: WIDTH=8 DEPTH=4 EXPANDING=0|1 */
#include "common/workers.cl"
#include "geqrf/cpu_packed.cl"
#include "geqrf/slabs.cl"

#if EXPANDING
/* The strips accumulate the product. One extra strip after them holds the reflectors that are being applied. */
INLINE void step_slab(const packed *p, slab s, global vector *notes)
{
    const int strips = ceil_div(p->n, ELEMENTS);
    global vector *const v = rows_of(p, strips);
    NO_UNROLL
    for (int strip = strips - 1; strip >= 0; strip--) {
        const int top = strip * ELEMENTS, count = p->m - top, cols = columns_of(p, strip);
        const matrix reflectors = block(s.a, top, top), triangle = block(s.stack, 0, top);
        pack_strip(v, &reflectors, count, cols);
        drop_triangle(v, count);
        pack_strip(rows_of(p, strip), &triangle, top + cols, cols);
        NO_UNROLL
        for (int row = top + cols; row < p->m; row++)
            rows_of(p, strip)[row] = 0;
        NO_UNROLL
        for (int chunk = strip; chunk < strips; chunk += CHUNK_STRIPS)
            apply_strip(notes + top, v, rows_of(p, chunk) + top, strip_stride(p), count,
                        min(CHUNK_STRIPS, strips - chunk));
    }
    move_strips(p, 0, strips, false);
}
#else
INLINE void step_slab(const packed *p, slab s, global vector *notes)
{
    const int strips = ceil_div(p->n, ELEMENTS);
    factor_strips(p, 0, 0, strips, false);
    stack_triangle(s, p->n);
    NO_UNROLL
    for (int j = 0; j < strips * ELEMENTS; j++)
        notes[j] = notes_of(p, j / ELEMENTS)[j % ELEMENTS];
}
#endif

WORKERS_WITH(geqrf_cpu_tall, GEQRF_CPU_TALL_ARGUMENTS)
{
    for (int task = first_task; task < end_task; task++) {
        const int index = task / args.slabs, number = task % args.slabs;
        const matrix a = MATRIX_OF(a, index), stack = MATRIX_OF(stack, index);
        const slab s = slab_of(a, stack, args.m, args.n, args.slabs, number);
        const packed p = {s.a,    make_matrix(0, 0, 0), scratch + worker * args.vectors_each, s.rows,
                          args.n, s.rows * a.row_stride};
        global element *const notes = at(MATRIX_OF(notes, index), 0, number);
        if (args.taken_at == 0 || is_zero(notes[args.taken_at]))
            step_slab(&p, s, (global vector *)notes);
        if (number == 0)
            move_top(a, stack, args.m, args.n);
    }
}
