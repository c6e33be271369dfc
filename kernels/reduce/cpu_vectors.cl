/* A reduction in which a core takes a task, with several vectors of sums at a time.
 *   STREAMS  the vectors in a step
 */
/* Sample options: TYPE=f32|cf64|f16 WIDTH=8 KIND=0|1|2|3|4|5 STREAMS=4 */
#include "common/elements.cl"
#include "reduce/reducing.cl"

#define STEP (STREAMS * ELEMENTS)

/* The steps in a block. Each block is summed separately, which keeps the error small. A search tests a whole block, and
 * rescans it only if it may hold a new extreme. */
#define BLOCK_STEPS (IS_EXTREME ? 16 : 256)

/* The length of a block for elements that are taken one by one. */
#define RUN 64

INLINE real sum_of_lanes(vector v) { return dot(parts_of(sum_of_elements(v)), (real2)1); }

INLINE void add_block(tally *t, rules r, global const STORED *x, global const STORED *y, int count)
{
    dot_sum sums[STREAMS];
    vector tiny = 0, vast = 0;
    UNROLL
    for (int s = 0; s < STREAMS; s++)
        sums[s] = dot_zero();
    NO_UNROLL
    for (int i = 0; i < count; i += STEP) {
        UNROLL
        for (int s = 0; s < STREAMS; s++) {
            PREFETCH_STREAM(x + i + s * ELEMENTS);
            if (KIND == REDUCE_DOT)
                PREFETCH_STREAM(y + i + s * ELEMENTS);
            const vector v = load_elements(x + i + s * ELEMENTS, ELEMENTS), size = fabs(v);
            if (KIND == REDUCE_DOT)
                dot_add(&sums[s], v, load_elements(y + i + s * ELEMENTS, ELEMENTS));
            else
                sums[s].straight += KIND == REDUCE_SUM ? v : KIND == REDUCE_ONE ? size : v * v;
            if (KIND == REDUCE_TWO)
                vast = size > vast ? size : vast;
        }
    }
    UNROLL
    for (int s = 1; s < STREAMS; s++) {
        sums[0].straight += sums[s].straight;
        sums[0].crossed += sums[s].crossed;
    }
    if (IS_SUM) {
        add_sum(t, KIND == REDUCE_DOT ? dot_total(sums[0], r.conjugate) : sum_of_elements(sums[0].straight));
        return;
    }
    /* Unscaled squares will do if the block's largest number is mid-range: any that underflow are negligible. */
    if (KIND == REDUCE_ONE || (!any(vast > VAST) && any(vast >= TINY)) || !any(vast != 0)) {
        t->first += sum_of_lanes(sums[0].straight);
        return;
    }
    vector middling = 0;
    vast = 0;
    NO_UNROLL
    for (int i = 0; i < count; i += ELEMENTS) {
        const vector size = fabs(load_elements(x + i, ELEMENTS));
        const vector small = size < TINY ? size * TINY_SCALE : 0, large = size > VAST ? size * VAST_SCALE : 0;
        const vector between = size < TINY || size > VAST ? 0 : size;
        tiny += small * small;
        vast += large * large;
        middling += between * between;
    }
    merge(t, (tally){sum_of_lanes(middling), sum_of_lanes(tiny), sum_of_lanes(vast), 0});
}

INLINE bool may_beat(const tally *t, rules r, global const STORED *x, int count)
{
    lane_mask found = 0;
    NO_UNROLL
    for (int i = 0; i < count; i += STEP) {
        UNROLL
        for (int s = 0; s < STREAMS; s++) {
            PREFETCH_STREAM(x + i + s * ELEMENTS);
            const vector v = load_elements(x + i + s * ELEMENTS, ELEMENTS), size = r.is_signed ? v : fabs(v);
            found |= !((COMPLEX ? size + swap_pairs(size) : size) * r.sign <= t->first);
        }
    }
    return !isnan(t->first) && (t->place == INT_MAX || any(found));
}

NOINLINE void add_one_by_one(tally *t, rules r, global const STORED *x, index_t x_stride, global const STORED *y,
                             index_t y_stride, int count, int place)
{
    tally own = IS_EXTREME ? *t : empty_tally();
    NO_UNROLL
    for (int start = 0; start < count; start += RUN) {
        tally run = IS_EXTREME ? own : empty_tally();
        NO_UNROLL
        for (int i = start; i < min(start + RUN, count); i++)
            add_element(&run, r, x + i * x_stride, y + i * y_stride, place + i);
        merge(&own, run);
    }
    merge(t, own);
}

INLINE void search_block(tally *t, rules r, global const STORED *x, int count, int place)
{
    NO_UNROLL
    for (int i = 0; i < count; i += STEP)
        if (may_beat(t, r, x + i, STEP))
            add_one_by_one(t, r, x + i, 1, x, 0, STEP, place + i);
}

KERNEL_WITH(reduce_cpu_vectors, REDUCE_ARGUMENTS)
{
    const int task = (int)get_group_id(0), index = task / args.parts;
    const index_t start = task % args.parts * args.span, end = start + min(args.span, args.count - start);
    const index_t y_stride = KIND == REDUCE_DOT ? args.y.row_stride : 1;
    const bool is_contiguous = y_stride == 1 && args.x.row_stride == 1;
    const rules r = RULES;
    tally t = empty_tally();
    NO_UNROLL
    for (index_t i = start; i < end && args.merging; i++)
        merge(&t, tallies[index * args.count + i]);
    NO_UNROLL
    for (index_t i = start; i < end && !args.merging;) {
        const index_t col = i / args.m, row = i - col * args.m;
        global const STORED *const x = DATA_OF(x, index) + row * args.x.row_stride + col * args.x.col_stride;
        global const STORED *const y = DATA_OF(y, index) + row * args.y.row_stride + col * args.y.col_stride;
        const int most = (int)min(min(end - i, args.m - row), (index_t)(BLOCK_STEPS * STEP));
        const bool is_block = is_contiguous && most >= STEP;
        const int count = is_block ? most / STEP * STEP : most, place = KIND == REDUCE_INDEX ? (int)i : 0;
        if (!IS_EXTREME && is_block)
            add_block(&t, r, x, y, count);
        else if (!is_block)
            add_one_by_one(&t, r, x, args.x.row_stride, y, args.y.row_stride, count, place);
        else if (may_beat(&t, r, x, count))
            search_block(&t, r, x, count, place);
        i += count;
    }
    DELIVER(t, task, index);
}
