/* A triangular solve with one contiguous right-hand side, in any storage.
 *   ARE_ROWS  the lines are rows of the triangle; else they are its columns
 *
 * Unknowns are numbered in the order in which they are solved. In each launch, a system's first task solves one block
 * of them, while the other tasks subtract known terms from later equations. With columns, they subtract the previous
 * block's terms from all later equations; with rows, all earlier blocks' terms from the next block's equations.
 */
/* Sample options: TYPE=f32|cf64 WIDTH=8 STREAMS=4 ARE_ROWS=0|1 */
#include "common/workers.cl"
#include "lines/cpu_rectangle.cl"

typedef struct {
    lines a;
    vectors v;
    bool backward;
} system;

INLINE span as_stored(const system *s, span steps)
{
    return s->backward ? make_span(s->a.count - steps.end, s->a.count - steps.first) : steps;
}

NOINLINE void subtract_terms(const system *s, span equations, span known, bool follows_solve)
{
    add_rectangle(&s->a, &s->v, as_stored(s, ARE_ROWS ? equations : known), as_stored(s, ARE_ROWS ? known : equations),
                  follows_solve && s->backward ? -1 : 1, ARE_ROWS, !ARE_ROWS);
}

/* Solves for a few unknowns. The terms of all earlier unknowns must already have been subtracted. */
INLINE void substitute(const system *s, span steps)
{
    const lines *const a = &s->a;
    const span group = as_stored(s, steps);
    global element *const x = s->v.swept;
    NO_UNROLL
    for (int step = steps.first; step < steps.end; step++) {
        const int j = s->backward ? a->count - 1 - step : step;
        const int first = max(first_of(a, j), group.first), end = min(end_of(a, j), group.end);
        global const element *const line = line_of(a, j);
        element unknown = x[j];
        NO_UNROLL
        for (int i = first; ARE_ROWS && i < end; i++)
            unknown = multiply_add(-conjugate_if(line[i], s->v.conjugate_dots), x[i], unknown);
        if (a->diagonal != DIAGONAL_UNIT)
            unknown = divide(unknown, make_divisor(diagonal_of(a, j, s->v.conjugate_dots)));
        x[j] = unknown;
        NO_UNROLL
        for (int i = first; !ARE_ROWS && i < end; i++)
            x[i] = multiply_add(-conjugate_if(line[i], s->v.conjugate_dots), unknown, x[i]);
    }
}

INLINE void solve_block(const system *s, span block)
{
    NO_UNROLL
    for (span group = {block.first, 0}; group.first < block.end; group.first = group.end) {
        group.end = within(group.first, STREAMS, block.end);
        if (ARE_ROWS)
            subtract_terms(s, group, make_span(block.first, group.first), true);
        substitute(s, group);
        if (!ARE_ROWS)
            subtract_terms(s, make_span(group.end, block.end), group, true);
    }
}

WORKERS_WITH(lines_solve_cpu, SOLVE_CPU_ARGUMENTS)
{
    const span block = {args.first_step, args.end_step}, last = {max(block.first - args.block, 0), block.first};
    const int later = within(block.end, ARE_ROWS ? args.block : args.high - args.low + 1, args.count) - block.end;
    const int units = later / LINES_ALIGNMENT + 1;
    NO_UNROLL
    for (int task = first_task; task < end_task; task++) {
        const int index = task % args.batch, part = task / args.batch - 1;
        global element *const x = DATA_OF(x, index);
        const system s = {LINES_OF(index), {x, x, x, x, 1, -1, args.conjugate, args.conjugate}, args.backward};
        if (part < 0) {
            subtract_terms(&s, block, last, false);
            solve_block(&s, block);
            continue;
        }
        const int first = share_start(units, args.parts, part) * LINES_ALIGNMENT,
                  end = share_start(units, args.parts, part + 1) * LINES_ALIGNMENT;
        subtract_terms(&s, make_span(block.end + min(first, later), block.end + min(end, later)),
                       make_span(ARE_ROWS ? 0 : last.first, last.end), false);
    }
}
