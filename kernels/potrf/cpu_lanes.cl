/* Cholesky of tiny matrices on CPUs, one matrix to a vector lane.
 *
 * A worker interleaves WIDTH matrices' triangles in its scratch, factors them left-looking with BLOCK x BLOCK sums in
 * registers, and copies them back. The scratch holds the matrices in their own layout, followed by the list of masked
 * moves that copy them.
 */
/* Sample options: WIDTH=4 */
#include "common/workers.cl"
#include "lu/cpu_lanes.cl"
#include "potrf/diagonal.cl"

INLINE lanes lanes_conjugate(lanes a)
{
    if (COMPLEX)
        a.IM = -a.IM;
    return a;
}

INLINE lanes lanes_scaled(lanes a, vector factor)
{
    UNROLL
    for (int i = 0; i < PARTS; i++)
        a.part[i] *= factor;
    return a;
}

/* Finishes the block at (row, col). The diagonal block must come first, and sets `inverses` for those below it. Rows
 * past the end repeat the last row. */
INLINE void finish_block(lane_matrix a, int row, int col, vector *inverses, lane_mask *failed, const bool on_diagonal)
{
    global lanes *l[BLOCK], *top[BLOCK];
    lanes sums[BLOCK][BLOCK];
    UNROLL
    for (int i = 0; i < BLOCK; i++) {
        l[i] = lanes_at(a, min(row + i, a.n - 1), 0);
        top[i] = on_diagonal ? l[i] : lanes_at(a, col + i, 0);
    }
#define EACH_SUM                    \
    UNROLL                          \
    for (int j = 0; j < BLOCK; j++) \
        UNROLL                      \
    for (int i = on_diagonal ? j : 0; i < BLOCK; i++)
    EACH_SUM sums[i][j] = l[i][min(col + j, a.n - 1) * a.col_stride];
    NO_UNROLL
    for (int k = 0; k < col * a.col_stride; k += a.col_stride) {
        EACH_SUM sums[i][j] = subtract_product(sums[i][j], l[i][k], lanes_conjugate(top[j][k]));
    }
    UNROLL
    for (int j = 0; j < BLOCK; j++) {
        if (on_diagonal && col + j >= a.n)
            continue;
        if (on_diagonal) {
            const lane_mask fine = sums[j][j].RE > 0;
            *failed = *failed == 0 && !fine ? (lane_mask)(col + j + 1) : *failed;
            const vector root = sqrt(fine ? sums[j][j].RE : (vector)1);
            inverses[j] = 1 / root;
            l[j][(col + j) * a.col_stride].IM = 0;
            l[j][(col + j) * a.col_stride].RE = root;
        }
        UNROLL
        for (int i = on_diagonal ? j + 1 : 0; i < BLOCK; i++) {
            sums[i][j] = lanes_scaled(sums[i][j], inverses[j]);
            if (row + i < a.n)
                l[i][(col + j) * a.col_stride] = sums[i][j];
            UNROLL
            for (int later = j + 1; later < (on_diagonal ? i + 1 : BLOCK); later++)
                sums[i][later] = subtract_product(
                    sums[i][later], sums[i][j],
                    lanes_conjugate(on_diagonal ? sums[later][j] : top[later][(col + j) * a.col_stride]));
        }
    }
}

/* Returns each lane's first failing step, counted from 1, or 0 if it has none. */
INLINE lane_mask factor_lanes(lane_matrix a)
{
    lane_mask failed = 0;
    for (int col = 0; col < a.n; col += BLOCK) {
        vector inverses[BLOCK] = {0};
        finish_block(a, col, col, inverses, &failed, true);
        for (int row = col + BLOCK; row < a.n; row += BLOCK)
            finish_block(a, row, col, inverses, &failed, false);
    }
    return failed;
}

/* One vector to copy: the mask of its lanes that are in the triangle, and its offsets in a matrix and in the scratch.
 */
typedef struct {
    mask_parts wanted;
    index_t offset;
    int place;
} move;

/* Lists the vectors that cover the triangle, and returns their number. Its columns or rows have a stride of `pitch` in
 * the scratch. If the matrix has the same stride, one vector may span several of them. */
INLINE int plan_moves(global move *moves, int n, int pitch, view v)
{
    const bool by_columns = v.row_stride == 1;
    const index_t ld = by_columns ? v.col_stride : v.row_stride;
    int count = 0, end = 0;
    for (int line = 0; line < n; line++) {
        const int first = (line * pitch + (by_columns ? line : 0)) * PARTS,
                  last = (line * pitch + (by_columns ? n : line + 1)) * PARTS;
        for (int place = first; place < last; place = end) {
            if (place >= end || ld != pitch) {
                const move fresh = {{0}, line * (ld - pitch) * PARTS + place, place};
                moves[count++] = fresh;
                end = place + WIDTH;
            }
            const lane_mask places = LANE_NUMBERS + moves[count - 1].place;
            moves[count - 1].wanted.whole |= places >= first & places < last;
        }
    }
    return count;
}

/* Transposes the triangles into the scratch if `inward`, and otherwise back. Moves are in ascending order, so whatever
 * one writes past its line is overwritten by the next. Lanes past the end of the batch repeat its last matrix. */
INLINE void turn(global real *const *matrices, global vector *scratch, global const move *moves, int count,
                 index_t ahead, const bool inward)
{
    for (global const move *m = moves; m < moves + count; m++) {
        const move here = *m;
        vector square[WIDTH];
        UNROLL
        for (int i = 0; i < WIDTH; i++) {
            if (inward)
                PREFETCH_FAR(matrices[i] + here.offset + ahead);
            square[i] = inward ? load_where(matrices[i] + here.offset, here.wanted) : scratch[here.place + i];
        }
        transpose(square, false);
        UNROLL
        for (int i = 0; i < WIDTH; i++)
            if (inward)
                scratch[here.place + i] = square[i];
            else
                store_where(square[i], matrices[i] + here.offset, here.wanted);
    }
}

WORKERS_WITH(potrf_cpu_lanes, POTRF_CPU_ARGUMENTS)
{
    /* An odd stride keeps a row's elements in different cache sets. */
    const int n = args.n, pitch = n * PARTS <= WIDTH ? n : n | 1;
    global vector *const scratch = (global vector *)(workspace + worker * args.bytes_each);
    global move *const moves = (global move *)(scratch + n * pitch * PARTS + WIDTH);
    const int count = plan_moves(moves, n, pitch, args.a);
    const lane_matrix a = {(global lanes *)scratch, n, n, args.a.row_stride == 1 ? 1 : pitch,
                           args.a.row_stride == 1 ? pitch : 1};
    for (int group = first_task; group < end_task; group++) {
        global real *matrices[WIDTH];
        for (int lane = 0; lane < WIDTH; lane++)
            matrices[lane] = (global real *)MATRIX_OF(a, min(group * WIDTH + lane, args.batch - 1)).data;
        turn(matrices, scratch, moves, count, args.a.step * WIDTH * PARTS, true);
        const mask_parts failed = {factor_lanes(a)};
        turn(matrices, scratch, moves, count, 0, false);
        for (int lane = 0; lane < min(WIDTH, args.batch - group * WIDTH); lane++)
            record_info(INTEGERS_OF(info, group * WIDTH + lane), args.first, (int)failed.lanes[lane]);
    }
}
