/* Tiny matrices on CPUs, one to a vector lane. Each real number of a matrix becomes a vector. */
#ifndef CPU_LANES_CL
#define CPU_LANES_CL

#include "common/vector.cl"

/* The side of a block of sums that the registers hold. */
#define BLOCK (COMPLEX ? 2 : 4)

/* The same element of WIDTH matrices, one in each lane. */
typedef struct {
    vector part[PARTS];
} lanes;

#define RE part[0]
#define IM part[PARTS - 1]

typedef struct {
    global lanes *data;
    int m, n, row_stride, col_stride;
} lane_matrix;

INLINE global lanes *lanes_at(lane_matrix a, int row, int col)
{
    return a.data + row * a.row_stride + col * a.col_stride;
}

/* c - a b */
INLINE lanes subtract_product(lanes c, lanes a, lanes b)
{
    c.RE -= a.RE * b.RE;
    if (COMPLEX) {
        c.IM -= a.RE * b.IM;
        c.RE += a.IM * b.IM;
        c.IM -= a.IM * b.RE;
    }
    return c;
}

typedef union {
    lane_mask whole;
    lane_int lanes[WIDTH];
} mask_parts;

/* The lanes that are wanted, and zeros for the others. The loop becomes one masked load where the CPU has it. */
INLINE vector load_where(global const real *p, mask_parts wanted)
{
    vector_parts v;
    MASKED_LOOP
    for (int lane = 0; lane < WIDTH; lane++)
        v.lanes[lane] = wanted.lanes[lane] ? p[lane] : 0;
    return v.whole;
}

INLINE void store_where(vector value, global real *p, mask_parts wanted)
{
    const vector_parts v = {value};
    MASKED_LOOP
    for (int lane = 0; lane < WIDTH; lane++)
        if (wanted.lanes[lane])
            p[lane] = v.lanes[lane];
}

#endif
