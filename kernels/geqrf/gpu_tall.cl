/* TSQR on GPUs (see slabs.cl), with a work-group for each slab. Between the two steps, `notes` keeps the slab's tau. */
/* Sample options: COLUMNS=4 SPLIT=2 ROWS=8 CHUNK=1|3 EXPANDING=0|1 */
#include "geqrf/gpu_block.cl"
#include "geqrf/slabs.cl"

/* Blocks go from right to left, since each overwrites its own reflectors and needs only those and the earlier ones. */
INLINE void expand_slab(slab s, matrix tau, int n, local block_state *state)
{
    int first = (n - 1) / COLUMNS * COLUMNS;
    do {
        const int cols = min(COLUMNS, n - first);
        element x[ROWS];
        load_block(x, block(s.stack, 0, first), first + cols, cols);
        apply_reflectors(x, s.a, tau, first + cols, s.rows, cols, true, state);
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        store_block(x, block(s.a, 0, first), s.rows, cols);
    } while ((first -= COLUMNS) >= 0);
}

KERNEL_WITH(geqrf_gpu_tall, GEQRF_SLABS_ARGUMENTS)
{
    local block_state state;
    const int index = (int)get_group_id(0) / args.slabs, number = (int)get_group_id(0) % args.slabs;
    const matrix a = MATRIX_OF(a, index), stack = MATRIX_OF(stack, index),
                 tau = block(MATRIX_OF(notes, index), 0, number);
    const slab s = slab_of(a, stack, args.m, args.n, args.slabs, number);
    if (number == 0)
        move_top(a, stack, args.m, args.n);
#if EXPANDING
    expand_slab(s, tau, args.n, &state);
#else
    factor_matrix(s.a, tau, s.rows, args.n, true, &state);
    stack_triangle(s, args.n);
#endif
}
