/* The product of some lines and positions of a matrix with a vector, on one core. Each stored element is read once.
 *   STREAMS  the lines that are read side by side
 */
#ifndef CPU_RECTANGLE_CL
#define CPU_RECTANGLE_CL

#include "common/elements.cl"
#include "lines/lines.cl"

typedef struct {
    int first, end;
} span;

INLINE span make_span(int first, int end)
{
    const span s = {first, end};
    return s;
}

/* With dots, each line's product with `x` is added to `dotted`. With sweeps, each line times its weight is added to
 * `swept`. `x` and `swept` are indexed by position, and the others by line. */
typedef struct {
    global const element *x;
    global element *dotted;
    global const STORED *weights;
    global element *swept;
    index_t weight_stride;
    real sign; /* 1 to add the products, or -1 to subtract them */
    bool conjugate_dots, conjugate_sweeps;
} vectors;

typedef struct {
    global const STORED *lines[STREAMS];
    span own[STREAMS]; /* the positions that each line has */
    element weights[STREAMS];
    dot_sum sums[STREAMS];
    index_t ahead; /* how far to prefetch */
} line_group;

/* The elements from `first` to before `end`, and zeros in the other lanes. */
INLINE vector load_between(global const STORED *p, int first, int end)
{
    vector_parts v;
    MASKED_LOOP
    for (int lane = 0; lane < WIDTH; lane++) {
        const bool is_wanted = (uint)(lane - first * PARTS) < (uint)((end - first) * PARTS);
#if IS_CONVERTED(TYPE)
        v.lanes[lane] = is_wanted ? load_stored(p + lane) : 0;
#else
        v.lanes[lane] = is_wanted ? ((global const real *)p)[lane] : 0;
#endif
    }
    return v.whole;
}

/* Processes one vector from position i, touching at most `count` elements. If `ragged`, some lines lack some of these
 * positions. Those lanes are masked out, since multiplying by zeros would turn an Inf into a stray NaN. */
INLINE void add_vector(const vectors *v, line_group *g, int i, int count, const bool ragged, const bool dots,
                       const bool sweeps)
{
    const vector x = dots ? load_up_to((global const real *)(v->x + i), count * PARTS) : 0;
    vector across = sweeps ? load_up_to((global const real *)(v->swept + i), count * PARTS) : 0;
    UNROLL
    for (int s = 0; s < STREAMS; s++) {
        const int first = g->own[s].first - i, end = g->own[s].end - i;
        const lane_mask has = ELEMENT_NUMBERS >= (lane_int)first && ELEMENT_NUMBERS < (lane_int)end;
        PREFETCH(g->lines[s] + i + g->ahead);
        const vector entries =
            ragged ? load_between(g->lines[s] + i, first, end) : load_elements(g->lines[s] + i, count);
        const vector sum =
            vector_multiply_add(vector_conjugate_if(entries, v->conjugate_sweeps), g->weights[s], across);
        if (dots)
            dot_add(&g->sums[s], entries, !ragged ? x : has ? x : 0);
        across = !ragged ? sum : has ? sum : across;
    }
    if (sweeps)
        store_up_to(across, (global real *)(v->swept + i), count * PARTS);
}

/* In a long line, prefetch further along it. A short line ends too soon, so prefetch the same position of later
 * lines. */
enum { LONG_RUN_BYTES = 8192, ALONG_BYTES = 8 * LINE_BYTES, BYTES_IN_FLIGHT = 4096 };

/* `direction` is -1 if the next call will take earlier lines, and otherwise 1. `dots` and `sweeps` are constants. */
INLINE void add_rectangle(const lines *matrix, const vectors *operands, span taken, span positions, int direction,
                          const bool dots, const bool sweeps)
{
    const lines a = *matrix;
    const vectors v = *operands;
    if (positions.first >= positions.end)
        return;
    taken =
        make_span(max(taken.first, first_with(&a, positions.first)), min(taken.end, end_with(&a, positions.end - 1)));
    const int longest = (int)min((index_t)(positions.end - positions.first), (index_t)a.high - a.low + 1);
    const bool is_long = longest >= LONG_RUN_BYTES / (int)sizeof(STORED);
    const int lines_ahead =
        direction * STREAMS *
        ceil_div(BYTES_IN_FLIGHT / (int)sizeof(STORED) / STREAMS, clamp(longest, 1, LONG_RUN_BYTES));
    line_group g;
    NO_UNROLL
    for (int j = taken.first; j < taken.end; j += min(STREAMS, taken.end - j)) {
        const int count = min(STREAMS, taken.end - j);
        g.ahead = is_long ? ALONG_BYTES / (int)sizeof(STORED) : lines_ahead * step_after(&a, j);
        UNROLL
        for (int s = 0; s < STREAMS; s++) {
            const int line = j + min(s, count - 1), first = max(first_of(&a, line), positions.first);
            g.lines[s] = line_of(&a, line);
            g.own[s] = make_span(first, s < count ? max(first, min(end_of(&a, line), positions.end)) : first);
            g.weights[s] = sweeps ? load_stored(v.weights + line * v.weight_stride) * v.sign : 0;
            g.sums[s] = dot_zero();
        }
        /* All groups of lines use the same vector boundaries, so that each load matches an earlier store exactly. */
        const int start = g.own[0].first - (g.own[0].first - positions.first) % ELEMENTS;
        const int end = min(end_of(&a, j + count - 1), positions.end);
        const span common = {g.own[STREAMS - 1].first, count == STREAMS ? g.own[0].end : 0};
        NO_UNROLL
        for (int i = start; i < end; i += min(ELEMENTS, end - i)) {
            NO_UNROLL
            for (; i >= common.first && common.end - i >= ELEMENTS; i += ELEMENTS)
                add_vector(&v, &g, i, ELEMENTS, false, dots, sweeps);
            if (i < end)
                add_vector(&v, &g, i, min(ELEMENTS, positions.end - i), true, dots, sweeps);
        }
        UNROLL
        for (int s = 0; s < STREAMS; s++)
            if (dots && s < count)
                v.dotted[j + s] += dot_total(g.sums[s], v.conjugate_dots) * v.sign;
    }
}

#endif
