/* Column sums of moduli. Each core takes `run` columns, and vectorises along the contiguous direction. */
/* Sample options: WIDTH=8 */
#include "common/vector.cl"
#include "measures/modulus.cl"

/* Returns the moduli of up to WIDTH elements, padded with zeros. */
INLINE vector moduli(global const element *p, int count)
{
    const vector first = fabs(load_up_to((global const real *)p, min(count, WIDTH) * PARTS));
#if COMPLEX
    const vector second = fabs(load_up_to((global const real *)p + WIDTH, min(count, WIDTH) * PARTS - WIDTH));
    const vector x = even_lanes(first, second), y = odd_lanes(first, second);
    const vector large = x > y ? x : y, small = x > y ? y : x, ratio = large == small ? 1 : small / large;
    return large * sqrt(1 + ratio * ratio);
#else
    return first;
#endif
}

INLINE real sum_down(global const element *p, int count)
{
    vector even = 0, odd = 0;
    int i = 0;
    NO_UNROLL
    for (; i < count - 2 * WIDTH; i += 2 * WIDTH) {
        even += moduli(p + i, WIDTH);
        odd += moduli(p + i + WIDTH, WIDTH);
    }
    NO_UNROLL
    for (; i < count; i += WIDTH)
        even += moduli(p + i, count - i);
    return dot(parts_of(sum_of_elements(even + odd)), (real2)1);
}

/* A core reads memory faster in several streams than in one. */
#define STREAMS 8

INLINE void add_rows(global real *sums, matrix a, int from, int to, const int count)
{
    NO_UNROLL
    for (int j = from; j < to; j += WIDTH) {
        vector sum = load_up_to(sums + j, to - j);
        UNROLL
        for (int i = 0; i < count; i++)
            sum += moduli(a.data + i * a.row_stride + j, to - j);
        store_up_to(sum, sums + j, to - j);
    }
}

KERNEL_WITH(measures_sums_cpu, COLUMN_SUMS_ARGUMENTS)
{
    const int task = (int)get_group_id(0), runs = ceil_div(args.cols, args.run), index = task / runs / args.parts;
    const int part = task / runs % args.parts, first = task % runs * args.run, start = part * args.span;
    const int end = first + min(args.run, args.cols - first);
    const matrix a = MATRIX_OF(a, index);
    global real *const sums = DATA_OF(sums, index) + part * args.cols;
    NO_UNROLL
    for (int j = first; j < end; j++) {
        const int2 rows = rows_of(args.region, j, start, args.span, args.rows);
        sums[j] = part == 0 ? diagonal_term(args.region, a, j) : 0;
        if (a.row_stride == 1)
            sums[j] += sum_down(at(a, rows.x, j), rows.y - rows.x);
    }
    const int last = a.row_stride == 1 ? start : start + min(args.span, args.rows - start);
    NO_UNROLL
    for (int i = start; i < last;) {
        const int from = args.region == SUM_ABOVE ? max(first, i + 1) : first,
                  to = args.region == SUM_LOWER ? min(end, i) : end;
        const bool are_alike = i + STREAMS <= last && (args.region != SUM_ABOVE || i + STREAMS <= first) &&
                               (args.region != SUM_LOWER || i >= end);
        if (are_alike)
            add_rows(sums, block(a, i, 0), from, to, STREAMS);
        else
            add_rows(sums, block(a, i, 0), from, to, 1);
        i += are_alike ? STREAMS : 1;
    }
}
