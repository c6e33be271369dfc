/* Moving gpu.matrix's factors from global memory to its tiles, in packs of 16 bytes. Each factor keeps its contiguous
 * direction. With ASYNC_COPIES a tile is copied; otherwise it is fetched to registers, and deposited later.
 */
#ifndef GPU_STRIPS_CL
#define GPU_STRIPS_CL

#include "common/tiles.cl"
#include "gemm/product.cl"

/* The number of packs that each work-item moves for a tile, one in each turn. */
#define TURNS(lines) (((lines)*TILE_K / PACK + GROUP_SIZE - 1) / GROUP_SIZE)

INLINE int lines_of(const tile_layout t) { return t.of_b ? TILE_N : TILE_M; }

/* Returns the (line, k) of a tile's pack i. The position of pack id + turn GROUP_SIZE is that of pack id plus that of
 * pack turn GROUP_SIZE. */
INLINE int2 pack_place(uint i, const tile_layout t)
{
    const uint run = i / (t.run / PACK), place = i % (t.run / PACK) * PACK;
    return t.along_k ? (int2)(run, place) : (int2)(place, run);
}

INLINE bool has_packs(const tile_layout t)
{
    return lines_of(t) * TILE_K / PACK >= GROUP_SIZE || (int)get_local_id(0) < lines_of(t) * TILE_K / PACK;
}

/* One factor's strip of tiles, as a work-item walks along it. */
typedef struct {
    global const stored_bits *first; /* the work-item's first pack in the next tile */
    global const stored_bits *valid; /* a safe address for copies that read nothing */
    index_t stride;                  /* the non-unit stride */
    int lines_left;
    bool aligned;
} strip;

INLINE strip open_strip(factor f, int first_line, int line_count, const tile_layout t)
{
    const int2 place = pack_place((uint)get_local_id(0), t);
    const index_t stride = t.along_k ? f.line_stride : f.k_stride;
    const strip s = {(global const stored_bits *)factor_at(f, first_line + place.x, place.y),
                     (global const stored_bits *)factor_at(f, 0, 0), stride, line_count - first_line,
                     ((f.offset | stride) & (PACK - 1)) == 0};
    return s;
}

/* Tests whether the next tiles of both factors are aligned and complete. `depth` is what remains of k. */
#define ARE_INSIDE(a, b, depth) \
    ((a)->aligned & (b)->aligned & ((a)->lines_left >= TILE_M) & ((b)->lines_left >= TILE_N) & ((depth) >= TILE_K))

INLINE local stored_bits *pack_target(local stored_bits *tile, int turn, const tile_layout t)
{
    const int2 own = pack_place((uint)get_local_id(0), t);
    return tile_at(tile, t, tile_offset(t, own.x, own.y), pack_place(turn * GROUP_SIZE, t));
}

INLINE global const stored_bits *pack_source(const strip *s, int turn, const tile_layout t)
{
    const int2 shift = pack_place(turn * GROUP_SIZE, t);
    return s->first + (t.along_k ? shift.x * s->stride + shift.y : shift.y * s->stride + shift.x);
}

/* Counts the elements from the start of a pack to the factor's edge, in the contiguous direction. */
INLINE int elements_left(const strip *s, int turn, int depth, const tile_layout t)
{
    const int2 place = pack_place((uint)get_local_id(0), t) + pack_place(turn * GROUP_SIZE, t);
    return t.along_k ? (place.x < s->lines_left ? depth - place.y : 0)
                     : (place.y < depth ? s->lines_left - place.x : 0);
}

INLINE void advance(strip *s, const tile_layout t) { s->first += t.along_k ? TILE_K : TILE_K * s->stride; }

#if ASYNC_COPIES
INLINE void copy_turn(const strip *s, local stored_bits *tile, int turn, int depth, const tile_layout t,
                      const bool inside)
{
    local stored_bits *const to = pack_target(tile, turn, t);
    global const stored_bits *const from = pack_source(s, turn, t);
    const int count = elements_left(s, turn, depth, t);
    if (!has_packs(t))
        return;
    if (inside) {
        copy_pack(to, from, PACK);
    } else if (s->aligned) {
        copy_pack(to, count > 0 ? from : s->valid, clamp(count, 0, PACK));
    } else {
        UNROLL
        for (int i = 0; i < PACK; i++)
            copy_element(to + i, i < count ? from + i : s->valid, i < count);
    }
}

/* Starts to copy the strip's next tile. */
INLINE void copy_tile(strip *s, local stored_bits *tile, int depth, const tile_layout t, const bool inside)
{
    if (inside) {
        UNROLL
        for (int turn = 0; turn < TURNS(lines_of(t)); turn++)
            copy_turn(s, tile, turn, depth, t, true);
    } else {
        NO_UNROLL
        for (int turn = 0; turn < TURNS(lines_of(t)); turn++)
            copy_turn(s, tile, turn, depth, t, false);
    }
    advance(s, t);
}
#else
INLINE uint4 fetch_pack(const strip *s, int turn, int depth, const tile_layout t, const bool inside)
{
    global const stored_bits *const from = pack_source(s, turn, t);
    const int count = elements_left(s, turn, depth, t);
    if (inside || (s->aligned && count >= PACK))
        return *(global const uint4 *)from;
#define EDGE(i) (i < count ? from[i] : 0)
#if HALF_UNITS
    return (uint4)(word_of(EDGE(0), EDGE(1)), word_of(EDGE(2), EDGE(3)), word_of(EDGE(4), EDGE(5)),
                   word_of(EDGE(6), EDGE(7)));
#elif PACK == 4
    return as_uint4((float4)(EDGE(0), EDGE(1), EDGE(2), EDGE(3)));
#elif PACK == 2
    return (uint4)(as_uint2(EDGE(0)), as_uint2(EDGE(1)));
#else
    return as_uint4(EDGE(0));
#endif
}

INLINE void fetch_tile(strip *s, uint4 *packs, int depth, const tile_layout t, const bool inside)
{
    UNROLL
    for (int turn = 0; turn < TURNS(lines_of(t)); turn++)
        if (has_packs(t))
            packs[turn] = fetch_pack(s, turn, depth, t, inside);
    advance(s, t);
}

INLINE void deposit_tile(local stored_bits *tile, const uint4 *packs, const tile_layout t)
{
    UNROLL
    for (int turn = 0; turn < TURNS(lines_of(t)); turn++)
        if (has_packs(t))
            *(local uint4 *)pack_target(tile, turn, t) = packs[turn];
}
#endif

#endif
