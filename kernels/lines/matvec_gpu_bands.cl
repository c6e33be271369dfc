/* A product of a narrow band and a vector. The lines are too short for a warp, so a work-group copies what it needs for
 * `rows_each` elements of y to local memory, in storage order. Each element of y then goes to one work-item.
 *   HELD          elements of local memory, for part of x and then the lines, at an odd stride to avoid bank conflicts
 *   DOTS, SWEEPS  as in the arguments
 */
/* Sample options: TYPE=f32|cf64|f16 HELD=1024 DOTS=1 SWEEPS=0|1 */
/* Sample options: TYPE=f32 HELD=1024 DOTS=0 SWEEPS=1 */
#include "lines/lines.cl"

/* Elements that a work-item reads before it stores any. */
#define AT_ONCE 4

/* The part of the band in local memory: positions `first` to `end` - 1 of `count` lines. A line has `band` slots, of
 * which `before` precede its diagonal. */
typedef struct {
    int first_line, count, first, end, before, band, pitch;
    local element *held;
} window;

INLINE local element *held_at(window w, int j, int i)
{
    return w.held + ((j - w.first_line) * w.pitch + (i - j + w.before));
}

/* Slots are assigned to work-items starting from an aligned line, so that warps read whole memory sectors if the lines
 * have no gaps between them. */
INLINE void hold_lines(window w, const lines *a)
{
    const int id = (int)get_local_id(0), unstored = a->diagonal == DIAGONAL_UNIT ? w.before : -1;
    const uint origin = (uint)(w.first - w.first_line) + w.before, span = w.end - w.first;
    const index_t ld = a->stride + 1;
    global const STORED *const start = a->data + (w.first_line * ld - w.before);
    int line = id / w.band - w.first_line % LINES_ALIGNMENT, slot = id % w.band;
    while (line < w.count) {
        element values[AT_ONCE];
        int places[AT_ONCE];
        UNROLL
        for (int n = 0; n < AT_ONCE; n++) {
            const bool wanted = ((uint)line < (uint)w.count) & (line + slot - origin < span) & (slot != unstored);
            values[n] = wanted ? load_stored(start + (line * ld + slot)) : 0;
            places[n] = wanted ? line * w.pitch + slot : -1;
            slot += GROUP_SIZE % w.band;
            line += GROUP_SIZE / w.band + (slot >= w.band);
            slot -= slot >= w.band ? w.band : 0;
        }
        UNROLL
        for (int n = 0; n < AT_ONCE; n++)
            if (places[n] >= 0)
                w.held[places[n]] = values[n];
    }
}

INLINE element add_products(element sum, local const element *entry, int step, local const element *x, int count,
                            bool conjugate)
{
    for (local const element *const end = x + count; x < end; x++, entry += step)
        sum = multiply_add(conjugate_if(*entry, conjugate), *x, sum);
    return sum;
}

KERNEL_WITH(lines_matvec_gpu_bands, MATVEC_ARGUMENTS)
{
    local element held[HELD];
    const int id = (int)get_local_id(0), groups = (args.m - 1) / args.rows_each + 1;
    const int index = (int)get_group_id(0) / groups, first_row = (int)get_group_id(0) % groups * args.rows_each;
    const int end_row = within(first_row, args.rows_each, args.m);
    const lines a = LINES_OF(index);
    const int before = max(-a.low, 0), after = max(a.high, 0), reach = max(before, after), band = before + after + 1;
    /* Sweeps need the neighbours' lines too, but only the positions that are this work-group's rows. */
    const int first_line = SWEEPS ? within(first_row, -after, a.count) : first_row;
    const window w = {first_line,
                      (SWEEPS ? within(end_row, before, a.count) : end_row) - first_line,
                      DOTS && before > 0 ? 0 : first_row,
                      DOTS && after > 0 ? a.length : min(end_row, a.length),
                      before,
                      band,
                      band | 1,
                      held + args.rows_each + 2 * reach};

    const int n = DOTS ? a.length : a.count, first_x = within(first_row, -reach, n);
    for (int i = id - first_x % LINES_ALIGNMENT; i < within(end_row, reach, n) - first_x; i += GROUP_SIZE)
        if (i >= 0)
            held[i] = ELEMENT_OF(x, index, first_x + i);
    if (w.first < w.end)
        hold_lines(w, &a);
    barrier(CLK_LOCAL_MEM_FENCE);

    global STORED *const y = DATA_OF(y, index);
    for (int step = id; step < end_row - first_row; step += GROUP_SIZE) {
        const int row = first_row + step, i = first_of(&a, row), j = first_with(&a, row);
        element sum = 0;
        if (DOTS && i < end_of(&a, row))
            sum = add_products(sum, held_at(w, row, i), 1, held + (i - first_x), end_of(&a, row) - i,
                               args.conjugate_dots);
        if (SWEEPS && j < end_with(&a, row))
            sum = add_products(sum, held_at(w, j, row), w.pitch - 1, held + (j - first_x), end_with(&a, row) - j,
                               args.conjugate_sweeps);
        if (a.diagonal == DIAGONAL_UNIT)
            sum += held[row - first_x];
        else if (a.diagonal != DIAGONAL_IN_LINES)
            sum += scaled(held[row - first_x], as_diagonal(&a, *held_at(w, row, row), CONJUGATES_DIAGONAL));
        finish_product(sum, alpha, beta, y + row * args.y.row_stride);
    }
}
