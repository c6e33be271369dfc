/* GEMM for GPUs with no local memory and no barrier: each work-item reads its own 16-byte packs, through the caches.
 *   A_IS_IMAGE, B_IS_IMAGE  the factor lies in the image, a pack to a pixel, and is contiguous across its lines
 *   INNER_LOOP              work-items that meet no edge take a loop of their own, with no tests
 *
 * Work-items are numbered through the whole batch, so a work-group holds several tiny matrices. Consecutive work-items
 * go down C for `lanes` tiles and then across, so that they share lines of both factors.
 */
/* Sample options: TYPE=f32|f64|cf32|cf64|f16 ITEM_M=4 ITEM_N=4 A_ALONG_K=0 B_ALONG_K=1 A_IS_IMAGE=0|1 B_IS_IMAGE=0
 * ANY_ALIGNMENT=1 INNER_LOOP=1 */
#if A_IS_IMAGE || B_IS_IMAGE
#define IMAGE read_only image1d_buffer_t
#else
#define IMAGE global const void *
#endif

#include "gemm/gpu_packs.cl"

/* The compile-time shape of a strip, which is the lines of one factor that a work-item reads. */
typedef struct {
    int lines;
    bool along_k, is_image;
} strip_shape;

typedef struct {
    global const STORED *next; /* the first line, at the next k */
    int next_pixel;
    index_t stride; /* the non-unit stride; for an image, in pixels */
    int lines_left;
    bool aligned, conjugate;
} strip;

/* at[k][i] holds lines i PACK to i PACK + PACK - 1. */
typedef struct {
    pack at[PACK][(ITEM_M + ITEM_N) / PACK];
} block;

INLINE strip open_strip(factor f, int first_line, int line_count, const strip_shape shape)
{
    const index_t stride = shape.along_k ? f.line_stride : f.k_stride;
    const strip s = {shape.is_image ? f.data : factor_at(f, first_line, 0),
                     (int)((f.offset + first_line) / PACK),
                     shape.is_image ? stride / PACK : stride,
                     line_count - first_line,
                     factor_is_aligned(f, shape.along_k),
                     f.conjugate};
    return s;
}

/* An image's lines are padded to whole register tiles, so they never meet an edge. */
INLINE bool is_inside(const strip *s, const strip_shape shape)
{
    return shape.is_image || (s->aligned && s->lines_left >= shape.lines);
}

INLINE pack load_pixel(IMAGE image, int pixel, bool present)
{
    pack loaded = {0};
#if A_IS_IMAGE || B_IS_IMAGE
    if (present)
        loaded.whole = JOIN(as_, JOIN(REAL, RUN_WIDTH))(read_imageui(image, pixel));
#endif
    return loaded;
}

/* Loads the next PACK steps along k; `depth` steps remain. `inside` promises that the block meets no edge. */
INLINE void load_block(block *b, strip *s, IMAGE image, int depth, const strip_shape shape, const bool inside)
{
    UNROLL
    for (int i = 0; i < shape.lines; i++) {
        const int line = shape.along_k ? i : i / PACK * PACK, k = shape.along_k ? 0 : i % PACK;
        const int count = shape.along_k ? (line < s->lines_left ? depth : 0) : (k < depth ? s->lines_left - line : 0);
        global const STORED *const from = s->next + (shape.along_k ? line * s->stride : k * s->stride + line);
        const pack p =
            shape.is_image
                ? load_pixel(image, s->next_pixel + k * (int)s->stride + line / PACK, inside || k < depth)
                : conjugate_pack_if(inside ? load_whole_pack(from) : load_pack(from, count, s->aligned), s->conjugate);
        UNROLL
        for (int e = 0; e < PACK; e++)
            b->at[shape.along_k ? e : k][i / PACK].elements[shape.along_k ? i % PACK : e] = p.elements[e];
    }
    if (shape.is_image)
        s->next_pixel += PACK * (int)s->stride;
    else
        s->next += shape.along_k ? PACK : PACK * s->stride;
}

#define A_SHAPE ((strip_shape){ITEM_M, A_ALONG_K, A_IS_IMAGE})
#define B_SHAPE ((strip_shape){ITEM_N, B_ALONG_K, B_IS_IMAGE})

INLINE void multiply_block(item_tile *t, strip *a, strip *b, IMAGE image, int depth, const bool inside)
{
    block from_a, from_b;
    load_block(&from_a, a, image, depth, A_SHAPE, inside);
    load_block(&from_b, b, image, depth, B_SHAPE, inside);
    UNROLL
    for (int k = 0; k < PACK; k++)
        add_outer_product(t, from_a.at[k], from_b.at[k]);
}

KERNEL_WITH(gemm_gpu_direct, GEMM_GPU_DIRECT_ARGUMENTS)
{
    const int lanes = args.lanes, across = ceil_div(args.n, ITEM_N), bands = ceil_div(args.m, lanes * ITEM_M);
    const int id = (int)get_global_id(0), band = id / lanes / across, index = band / bands;
    const int row = (band % bands * lanes + id % lanes) * ITEM_M, col = id / lanes % across * ITEM_N;
    if (index >= args.products || row >= args.m)
        return;
    OPEN_PRODUCT(p, index);
    strip a = open_strip(p.a, row, p.m, A_SHAPE), b = open_strip(p.b, col, p.n, B_SHAPE);
    item_tile t;
    clear_item(&t);
    const int inner_blocks = INNER_LOOP && is_inside(&a, A_SHAPE) && is_inside(&b, B_SHAPE) ? p.k / PACK : 0;
    NO_UNROLL
    for (int left = inner_blocks; left > 0; left--)
        multiply_block(&t, &a, &b, image, PACK, true);
    NO_UNROLL
    for (int depth = p.k - inner_blocks * PACK; depth > 0; depth -= PACK)
        multiply_block(&t, &a, &b, image, depth, false);
    store_item(&p, OUTPUT_OF(index), &t, row, col, PACK, PACK);
}
