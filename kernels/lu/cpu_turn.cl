/* Interleaves WIDTH matrices, one in each vector lane, and separates them again. The scratch must have WIDTH spare
 * vectors after the matrices. */
#ifndef CPU_TURN_CL
#define CPU_TURN_CL

#include "common/arguments.cl"
#include "lu/cpu_lanes.cl"

/* Transposes `count` reals of each matrix into the scratch if `inward`, and otherwise back. Lanes past the end of the
 * batch repeat its last matrix. */
INLINE void turn(global real *const *matrices, index_t offset, global vector *scratch, int count, index_t ahead,
                 const bool inward)
{
    for (int first = 0; first < count; first += WIDTH) {
        vector square[WIDTH];
        UNROLL
        for (int i = 0; i < WIDTH; i++) {
            if (inward)
                PREFETCH_FAR(matrices[i] + offset + first + ahead);
            square[i] = inward ? load_up_to(matrices[i] + offset + first, count - first) : scratch[first + i];
        }
        transpose(square, false);
        UNROLL
        for (int i = 0; i < WIDTH; i++)
            if (inward)
                scratch[first + i] = square[i];
            else
                store_up_to(square[i], matrices[i] + offset + first, count - first);
    }
}

/* Moves each contiguous column or row in turn, or the whole matrix at once if there are no gaps between them. */
INLINE void turn_matrices(global real *const *matrices, global vector *scratch, lane_matrix a, view v,
                          const bool inward)
{
    const bool by_columns = v.row_stride == 1;
    const int length = by_columns ? a.m : a.n, lines = by_columns ? a.n : a.m;
    const index_t ld = by_columns ? v.col_stride : v.row_stride;
    const int joined = ld == length ? lines : 1;
    for (int line = 0; line < lines; line += joined)
        turn(matrices, line * ld * PARTS, scratch + line * length * PARTS, joined * length * PARTS,
             v.step * WIDTH * PARTS, inward);
}

#endif
