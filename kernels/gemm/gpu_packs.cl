/* 16-byte packs of elements for the gpu family's GEMM kernels, and the register tile that gpu.tiled and gpu.direct use.
 *   ITEM_M, ITEM_N              one work-item's part of C; multiples of PACK
 *   A_ALONG_K, B_ALONG_K        the factor is contiguous along k, rather than across its lines
 *   ANY_ALIGNMENT               the device loads a vector from any element's address in one access
 */
#ifndef GPU_PACKS_CL
#define GPU_PACKS_CL

#define PACK (16 / REAL_BYTES / PARTS)
#define RUN_LENGTH PACK
#define RUNS (ITEM_M / PACK)

#include "gemm/product.cl"

typedef union {
    run_vector whole;
    element elements[PACK];
} pack;

/* A misaligned vector access faults on some GPUs. */
INLINE bool factor_is_aligned(factor f, const bool along_k)
{
    return ANY_ALIGNMENT || ((f.offset | (along_k ? f.line_stride : f.k_stride)) & (PACK - 1)) == 0;
}

INLINE pack load_whole_pack(global const STORED *p)
{
    pack loaded;
#if IS_CONVERTED(TYPE)
    loaded.whole = ANY_ALIGNMENT ? LOAD_VECTOR(TYPE, 4, p) : LOAD_ALIGNED(TYPE, 4, p);
#elif ANY_ALIGNMENT
    loaded.whole = JOIN(vload, RUN_WIDTH)(0, (global const real *)p);
#else
    loaded.whole = *(global const run_vector *)p;
#endif
    return loaded;
}

/* Up to `count` elements, and zeros after them. */
INLINE pack load_pack(global const STORED *p, int count, bool aligned)
{
    if (aligned && count >= PACK)
        return load_whole_pack(p);
    pack loaded;
    UNROLL
    for (int i = 0; i < PACK; i++)
        loaded.elements[i] = i < count ? load_stored(p + i) : 0;
    return loaded;
}

INLINE pack conjugate_pack_if(pack p, bool conjugate)
{
    UNROLL
    for (int i = 0; i < PACK; i++)
        p.elements[i] = conjugate_if(p.elements[i], conjugate);
    return p;
}

typedef struct {
    run sums[ITEM_N][RUNS];
} item_tile;

INLINE void clear_item(item_tile *t)
{
    UNROLL
    for (int i = 0; i < ITEM_N * ITEM_M / PACK; i++)
        t->sums[i % ITEM_N][i / ITEM_N].vectors[0] = 0;
}

/* Adds the outer product of ITEM_M elements of A and ITEM_N of B. */
INLINE void add_outer_product(item_tile *t, const pack *a, const pack *b)
{
    UNROLL
    for (int j = 0; j < ITEM_N; j++) {
        UNROLL
        for (int i = 0; i < ITEM_M; i++) {
            element *const sum = &t->sums[j][i / PACK].elements[i % PACK];
            *sum = multiply_add(a[i / PACK].elements[i % PACK], b[j / PACK].elements[j % PACK], *sum);
        }
    }
}

/* Stores a work-item's tile from (row, col). Its packs are `row_gap` rows and `col_gap` columns apart. C's columns are
 * contiguous. */
INLINE void store_item(const product *p, output c, const item_tile *t, int row, int col, int row_gap, int col_gap)
{
    const bool whole = runs_are_aligned(c) && p->m - row >= (ITEM_M / PACK - 1) * row_gap + PACK;
    UNROLL
    for (int j = 0; j < ITEM_N; j++) {
        const int column = col + j / PACK * col_gap + j % PACK;
        global RESULT *const first = c.data + column * c.col_stride + row;
        if (column < p->n && whole)
            update_runs(c, first, t->sums[j], row_gap, 0, true);
        else if (column < p->n)
            update_runs(c, first, t->sums[j], row_gap, p->m - row, false);
    }
}

#endif
