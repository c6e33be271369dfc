/* A product with a vector that reads each stored element once. A work-group takes a task, with neighbouring work-items
 * at neighbouring positions. For SWEEPS, each sums its position over the block's lines. For DOTS, each keeps a partial
 * sum for every line, and the group adds these up at the end.
 *   BLOCK         the lines that a work-item reads side by side
 *   STACK         a block has that many times BLOCK lines; it is 1 with DOTS
 *   DOTS, SWEEPS  as in the arguments
 */
/* Sample options: TYPE=f32|cf64|f16 BLOCK=8 STACK=1 DOTS=1 SWEEPS=0|1 */
/* Sample options: TYPE=f32 BLOCK=8 STACK=4 DOTS=0 SWEEPS=1 */
#include "lines/lines.cl"

/* The final reduction takes ROUND lines at a time, with SHARES work-items for each line. */
#define ROUND (BLOCK < 8 ? BLOCK : 8)
#define SHARES (GROUP_SIZE / ROUND < 8 ? GROUP_SIZE / ROUND : 8)

KERNEL_WITH(lines_matvec_gpu_strips, MATVEC_ARGUMENTS)
{
    const int id = (int)get_local_id(0);
    OPEN_STRIP(s, a, (int)get_group_id(0));
    local element weights[BLOCK * STACK];
    for (int line = id; SWEEPS && line < s.end_line - s.first_line && s.first < s.end; line += GROUP_SIZE)
        weights[line] = ELEMENT_OF(x, s.index, s.first_line + line);
    barrier(CLK_LOCAL_MEM_FENCE);

    element sums[BLOCK] = {0};
    for (int step = id; step < s.end - s.first; step += GROUP_SIZE) {
        const int i = s.first + step, first = first_with(&a, i) - s.first_line,
                  end = min(end_with(&a, i), s.end_line) - s.first_line;
        const element x = DOTS ? ELEMENT_OF(x, s.index, i) : 0;
        element across = 0;
        NO_UNROLL
        for (int part = 0; part < STACK; part++) {
            if (STACK > 1 && (part * BLOCK >= end || (part + 1) * BLOCK <= first))
                continue;
            global const STORED *place = line_of(&a, s.first_line + part * BLOCK) + i;
            UNROLL
            for (int k = 0; k < BLOCK; k++) {
                const int j = part * BLOCK + k;
                if (j >= first && j < end) {
                    const element entry = load_stored(place);
                    if (DOTS)
                        sums[k] = multiply_add(conjugate_if(entry, args.conjugate_dots), x, sums[k]);
                    if (SWEEPS)
                        across = multiply_add(conjugate_if(entry, args.conjugate_sweeps), weights[j], across);
                }
                place += step_after(&a, s.first_line + j);
            }
        }
        if (SWEEPS)
            SWEPT_OF(s.index, s.block)[i - s.origin] = across;
    }
#if DOTS
    local element shared[ROUND][GROUP_SIZE + SHARES], parts[BLOCK * SHARES];
    const bool has_work = s.first < s.end;
    UNROLL
    for (int first = 0; first < BLOCK; first += ROUND) {
        UNROLL
        for (int j = 0; j < ROUND; j++)
            if (has_work)
                shared[j][id] = sums[first + j];
        barrier(CLK_LOCAL_MEM_FENCE);
        if (has_work && id < ROUND * SHARES) {
            element sum = 0;
            for (int other = id % SHARES; other < GROUP_SIZE; other += SHARES)
                sum += shared[id / SHARES][other];
            parts[first * SHARES + id] = sum;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (has_work && id < BLOCK) {
        element sum = 0;
        for (int share = 0; share < SHARES; share++)
            sum += parts[id * SHARES + share];
        DOTTED_OF(s.index, s.block, s.chunk)[id] = sum;
    }
#endif
}
