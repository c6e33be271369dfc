/* One step of the QR of a large matrix on CPUs. The first step packs the whole matrix.
 *
 * The last launch factored a panel, and this one applies that to all later columns. The first worker starts with the
 * next panel and factors it at once, while the others go on updating; then all draw chunks from a counter. No worker
 * waits for another, and no result depends on who took a chunk.
 */
/* Sample options: WIDTH=8 DEPTH=4 */
#include "geqrf/cpu_packed.cl"

NOINLINE void draw_chunks(const packed *p, int applied, int factored, int end, volatile global int *counter)
{
    const int strips = ceil_div(p->n, ELEMENTS), chunks = ceil_div(strips - end, CHUNK_STRIPS);
    for (int i = atomic_inc(counter); i < chunks; i = atomic_inc(counter)) {
        const int chunk = end + i * CHUNK_STRIPS, chunk_end = min(chunk + CHUNK_STRIPS, strips);
        update_chunk(p, applied, factored, chunk, chunk_end);
        if (factored == end)
            move_strips(p, chunk, chunk_end, false);
    }
}

/* The host does not clear the counters, so the first step cannot use them, and divides its packing statically. */
NOINLINE void pack_share(const packed *p, int first)
{
    const int workers = (int)get_num_groups(0), strips = ceil_div(p->n, ELEMENTS) - first;
    const int helpers = max(workers - 1, 1), own = (int)get_group_id(0) - (workers - helpers);
    if (own >= 0)
        move_strips(p, first + share_start(strips, helpers, own), first + share_start(strips, helpers, own + 1), true);
}

KERNEL_WITH(geqrf_cpu_lookahead, GEQRF_CPU_LOOKAHEAD_ARGUMENTS)
{
    const packed p = {MATRIX_OF(a, 0), MATRIX_OF(tau, 0), workspace, args.m, args.n, 0};
    const int applied = args.applied / ELEMENTS, factored = args.factored / ELEMENTS,
              end = ceil_div(args.end, ELEMENTS), side = args.turn % 2;
    if (get_group_id(0) == 0) {
        counters[1 - side] = 0;
        factor_strips(&p, applied, factored, end, factored > 0);
    }
    if (factored == 0)
        pack_share(&p, end);
    else
        draw_chunks(&p, applied, factored, end, counters + side);
}
