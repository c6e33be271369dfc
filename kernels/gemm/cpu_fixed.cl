/* A form of cpu_direct.cl for a large batch of tiny products, with their sizes and strides compiled in. A task is one
 * product.
 *   FIXED  the fields of `shape`
 */
/* Sample options: WIDTH=8 TILE_VECTORS=1 TILE_N=4 LOOKS_AHEAD=0|1 FIXED=11,5,5,1,11,5,1,11|11,5,5,5,1,1,5,11 */
#include "common/workers.cl"
#include "gemm/cpu_pack.cl"
#include "gemm/product.cl"

typedef struct {
    int m, n, k, a_row, a_col, b_col, b_row, c_col;
} shape;

typedef struct {
    global const element *a, *b;
    global element *c, *panel;
    element beta;
    const tile_scale *scale;
    lookahead *ahead;
} operands;

INLINE void multiply_rows(const shape s, operands o, int row, const int rows)
{
    const int vectors = ceil_div(rows, ELEMENTS), whole = s.n / TILE_N * TILE_N;
    tile_inputs in = {o.a + row * s.a_row, o.b, s.a_col, s.b_row, s.b_col, s.k, o.ahead, 0};
    tile_output out = {o.c + row, s.c_col, rows, TILE_N, o.beta, o.scale};
    if (s.a_row != 1) {
        pack_transposing(o.panel, in.a, s.a_row, rows, s.k);
        in.a = o.panel;
        in.a_step = TILE_M;
    }
    NO_UNROLL
    for (int col = 0; col < whole; col += TILE_N, in.b += TILE_N * s.b_col, out.c += TILE_N * s.c_col)
        tile_update_shaped(in, out, vectors, TILE_N, false);
    out.cols = s.n - whole;
    if (out.cols > 0)
        tile_update_shaped(in, out, vectors, s.n - whole, false);
}

WORKERS_WITH(gemm_cpu_fixed, GEMM_CPU_DIRECT_ARGUMENTS)
{
    const shape s = {FIXED};
    const int whole = s.m / TILE_M * TILE_M;
    const tile_scale scale = make_tile_scale(alpha, args.conjugate_a, args.conjugate_b);
    global element *const panel = scratch + (s.a_row != 1 ? (index_t)worker * TILE_M * s.k : 0);
    global const element *a = DATA_OF(a, first_task), *b = DATA_OF(b, first_task);
    global element *c = DATA_OF(c, first_task);
    NO_UNROLL
    for (int task = first_task; task < end_task; task++, a += args.a.step, b += args.b.step, c += args.c.step) {
        lookahead ahead = {{(global const char *)(a + args.a.step), (global const char *)(b + args.b.step),
                            (global const char *)(c + args.c.step)},
                           {args.a_ahead, args.b_ahead, args.c_ahead}};
        const operands o = {a, b, c, panel, beta, &scale, &ahead};
        NO_UNROLL
        for (int row = 0; row < whole; row += TILE_M)
            multiply_rows(s, o, row, TILE_M);
        if (whole < s.m)
            multiply_rows(s, o, whole, s.m - whole);
    }
}
