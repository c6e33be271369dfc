/* An element-wise operation in which neighbouring work-items take neighbouring elements of C.
 *   ITEMS  the elements that a work-item takes; it reads them all before it writes any
 *
 * If tile_m is less than m, the work-items go through C in strips of that many rows, so that an input that is
 * transposed relative to C is also read in whole memory sectors.
 */
/* Sample options: TYPE=f32|cf64|f16 KIND=0|1|2|3|4|5 A_REAL=0 B_REAL=0 ITEMS=2 */
/* Sample options: TYPE=cf32 KIND=2|3 A_REAL=0|1 B_REAL=0|1 ITEMS=1 */
#include "map/scalars.cl"

KERNEL_WITH(map_plain, MAP_ARGUMENTS)
{
    const uint strips = ceil_div(args.m, args.tile_m), count = args.tile_m * args.n * strips * args.batch;
    const uint first = (uint)get_group_id(0) * GROUP_SIZE * ITEMS + (uint)get_local_id(0);
    value b[ITEMS], c[ITEMS];
    index_t in_b[ITEMS], in_c[ITEMS];
    bool is_real_work[ITEMS];
    UNROLL
    for (int i = 0; i < ITEMS; i++) {
        const uint item = first + i * GROUP_SIZE, line = count == (uint)args.tile_m ? 0 : item / args.tile_m;
        const uint strip = count == (uint)args.tile_m ? 0 : line / args.n;
        const int index = strips == 1 ? strip : strip / strips, col = line - strip * args.n;
        const int row = item - line * args.tile_m + (strip - index * strips) * args.tile_m;
        is_real_work[i] = item < count && row < args.m;
        if (!is_real_work[i])
            continue;
        in_b[i] = PLACE(b);
        in_c[i] = PLACE(c);
        const value a = READS_A ? conjugate_if(load_operand(a_data, PLACE(a), A_REAL), args.conjugate_a) : 0;
        b[i] = READS_B ? conjugate_if(load_operand(b_data, in_b[i], B_REAL), args.conjugate_b) : 0;
        c[i] = READS_C ? load_stored(c_data + in_c[i]) : 0;
        c[i] = KIND == MAP_FILL ? alpha : map(a, &b[i], c[i], ALPHA_OF(index), BETA_OF(index), args.has_beta);
    }
    UNROLL
    for (int i = 0; i < ITEMS; i++) {
        if (is_real_work[i])
            store_result(c[i], c_data + in_c[i]);
        if (is_real_work[i] && IS_PAIR)
            store_result(b[i], (global STORED *)b_data + in_b[i]);
    }
}
