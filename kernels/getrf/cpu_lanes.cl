/* LU of tiny matrices on CPUs, one matrix to a vector lane, so no lane is ever idle or shuffled.
 *
 * A worker interleaves WIDTH matrices in its scratch, so that each real number becomes a vector. It factors
 * them left-looking, BLOCK columns at a time with BLOCK x BLOCK sums in registers, and copies them back.
 */
/* Sample options: WIDTH=4 */
#include "common/workers.cl"
#include "getrf/factoring.cl"
#include "lu/cpu_turn.cl"

INLINE vector lanes_magnitude(lanes a) { return COMPLEX ? fabs(a.RE) + fabs(a.IM) : fabs(a.RE); }

INLINE lanes lanes_select(lanes no, lanes yes, lane_mask condition)
{
    UNROLL
    for (int i = 0; i < PARTS; i++)
        no.part[i] = condition ? yes.part[i] : no.part[i];
    return no;
}

/* The lane-wise forms of pivot_divisor and divide. */
typedef struct {
    vector scale;
    lanes inverse;
} lanes_divisor;

INLINE lanes_divisor make_lanes_divisor(lanes pivot)
{
    const vector size = lanes_magnitude(pivot);
    lanes_divisor d;
    d.scale = size < REAL_SMALL && size != 0 ? (vector)RESCALE : size > REAL_LARGE ? (vector)(1 / RESCALE) : (vector)1;
    const vector re = size == 0 ? (vector)1 : pivot.RE * d.scale;
#if COMPLEX
    const vector im = pivot.IM * d.scale;
    const lane_mask wide = fabs(re) >= fabs(im);
    const vector large = wide ? re : im, small = wide ? im : re, ratio = small / large,
                 inverse = 1 / (large + small * ratio);
    d.inverse.RE = wide ? inverse : ratio * inverse;
    d.inverse.IM = wide ? -ratio * inverse : -inverse;
#else
    d.inverse.RE = 1 / re;
#endif
    return d;
}

INLINE lanes lanes_divide(lanes a, lanes_divisor d)
{
    const vector re = a.RE * d.scale, im = a.IM * d.scale;
    a.IM = re * d.inverse.IM + im * d.inverse.RE;
    a.RE = COMPLEX ? re * d.inverse.RE - im * d.inverse.IM : re * d.inverse.RE;
    return a;
}

/* Applies all earlier columns to the block at (row, col). Above the diagonal, that includes the solve with L. */
INLINE void update_block(lane_matrix a, int row, int col)
{
    global lanes *l[BLOCK], *u[BLOCK];
    lanes sums[BLOCK][BLOCK];
    UNROLL
    for (int i = 0; i < BLOCK; i++) {
        l[i] = lanes_at(a, min(row + i, a.m - 1), 0);
        u[i] = lanes_at(a, 0, min(col + i, a.n - 1));
    }
    UNROLL
    for (int i = 0; i < BLOCK * BLOCK; i++)
        sums[i % BLOCK][i / BLOCK] = l[i % BLOCK][u[i / BLOCK] - a.data];
    NO_UNROLL
    for (int k = 0; k < min(row, col); k++) {
        UNROLL
        for (int i = 0; i < BLOCK * BLOCK; i++)
            sums[i % BLOCK][i / BLOCK] = subtract_product(sums[i % BLOCK][i / BLOCK], l[i % BLOCK][k * a.col_stride],
                                                          u[i / BLOCK][k * a.row_stride]);
    }
    UNROLL
    for (int i = 0; i < BLOCK; i++) {
        if (row + i >= a.m)
            continue;
        UNROLL
        for (int k = 0; k < i * BLOCK; k++)
            if (row < col)
                sums[i][k % BLOCK] = subtract_product(sums[i][k % BLOCK], l[i][(row + k / BLOCK) * a.col_stride],
                                                      sums[k / BLOCK][k % BLOCK]);
        UNROLL
        for (int j = 0; j < BLOCK; j++)
            l[i][u[j] - a.data] = sums[i][j];
    }
}

INLINE lane_mask largest_rows(lane_matrix a, int j)
{
    lane_mask rows = j;
    vector best = lanes_magnitude(*lanes_at(a, j, j));
    for (int i = j + 1; i < a.m; i++) {
        const vector size = lanes_magnitude(*lanes_at(a, i, j));
        rows = size > best ? (lane_mask)i : rows;
        best = size > best ? size : best;
    }
    return rows;
}

/* With few rows left, a masked pass over all of them is cheaper than a scalar swap in each lane. */
INLINE void swap_rows(lane_matrix a, int j, lane_mask rows, const lane_int *row_of)
{
    if (a.m - j <= WIDTH) {
        for (int col = 0; col < a.n && j + 1 < a.m; col++) {
            const lanes top = *lanes_at(a, j, col);
            lanes pivot = top;
            for (int i = j + 1; i < a.m; i++) {
                const lanes here = *lanes_at(a, i, col);
                pivot = lanes_select(pivot, here, rows == i);
                *lanes_at(a, i, col) = lanes_select(here, top, rows == i);
            }
            *lanes_at(a, j, col) = pivot;
        }
        return;
    }
    for (int i = 0; i < a.n * PARTS; i++) {
        global real *const column = (global real *)&lanes_at(a, 0, i / PARTS)->part[i % PARTS];
        global real *const top = column + j * a.row_stride * PARTS * WIDTH;
        UNROLL
        for (int lane = 0; lane < WIDTH; lane++) {
            global real *const other = column + row_of[lane] * a.row_stride * PARTS * WIDTH + lane;
            const real held = *other;
            *other = top[lane];
            top[lane] = held;
        }
    }
}

/* Scales column j under the diagonal, and updates the columns after it up to `end`. */
INLINE void eliminate(lane_matrix a, int j, int end)
{
    const lanes_divisor pivot = make_lanes_divisor(*lanes_at(a, j, j));
    for (int i = j + 1; i < a.m; i++) {
        const lanes multiplier = *lanes_at(a, i, j) = lanes_divide(*lanes_at(a, i, j), pivot);
        UNROLL
        for (int col = 1; col < BLOCK; col++)
            if (j + col < end)
                *lanes_at(a, i, j + col) =
                    subtract_product(*lanes_at(a, i, j + col), multiplier, *lanes_at(a, j, j + col));
    }
}

/* Returns each lane's first step with a zero pivot, counted from 1, or 0 if it has none. */
INLINE lane_mask factor_lanes(lane_matrix a, const integers *pivots, int first)
{
    lane_mask singular = 0;
    for (int col = 0; col < a.n; col += BLOCK) {
        for (int row = 0; row < a.m && col > 0; row += BLOCK)
            update_block(a, row, col);
        const int end = min(col + BLOCK, a.n);
        for (int j = col; j < min(end, a.m); j++) {
            if (pivots[0].words) {
                const mask_parts rows = {largest_rows(a, j)};
                swap_rows(a, j, rows.whole, rows.lanes);
                for (int lane = 0; lane < WIDTH; lane++)
                    record_pivot(pivots[lane], first, j, (int)rows.lanes[lane]);
            }
            singular = singular == 0 && lanes_magnitude(*lanes_at(a, j, j)) == 0 ? (lane_mask)(j + 1) : singular;
            eliminate(a, j, end);
        }
    }
    return singular;
}

WORKERS_WITH(getrf_cpu_lanes, GETRF_CPU_LANES_ARGUMENTS)
{
    const int m = args.m, n = args.n;
    scratch += worker * (m * n * PARTS + WIDTH);
    const lane_matrix a = {(global lanes *)scratch, m, n, args.a.row_stride == 1 ? 1 : n,
                           args.a.row_stride == 1 ? m : 1};
    for (int group = first_task; group < end_task; group++) {
        global real *matrices[WIDTH];
        integers pivots[WIDTH];
        for (int lane = 0; lane < WIDTH; lane++) {
            const int index = min(group * WIDTH + lane, args.batch - 1);
            matrices[lane] = (global real *)MATRIX_OF(a, index).data;
            pivots[lane] = INTEGERS_OF(pivots, index);
        }
        turn_matrices(matrices, scratch, a, args.a, true);
        const mask_parts singular = {factor_lanes(a, pivots, args.first)};
        turn_matrices(matrices, scratch, a, args.a, false);
        for (int lane = 0; lane < min(WIDTH, args.batch - group * WIDTH); lane++)
            record_info(INTEGERS_OF(info, group * WIDTH + lane), args.first, (int)singular.lanes[lane]);
    }
}
