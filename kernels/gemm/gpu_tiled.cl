/* GEMM for GPUs, through local memory.
 *   TILE_M, TILE_N, TILE_K  a work-group's part of C, and the depth that it takes at a time
 *   LANES_M, LANES_N        how the work-items of a warp are laid out over their part of the tile
 *   BUFFERS                 2 fills one local buffer while the other is in use, which saves a barrier a step
 *
 * Local memory holds [k][line] for both factors. A work-item's packs are a warp's width apart, so a warp reads
 * neighbouring packs, with no bank conflict. The next step's global loads are in flight during the arithmetic.
 */
/* Sample options: TYPE=f32|f64|cf32|cf64|f16 ITEM_M=4 ITEM_N=4 A_ALONG_K=0 B_ALONG_K=1 TILE_M=32 TILE_N=32 TILE_K=8
 * LANES_M=8 LANES_N=4 BUFFERS=2 ANY_ALIGNMENT=0 */
#include "gemm/gpu_order.cl"
#include "gemm/gpu_packs.cl"

/* With this padding, neighbouring work-items that scatter packs adjacent along k write 16 banks apart. */
#define PITCH(lines) (((lines) + 4) / PACK)
#define PACKS_EACH(lines) (((lines)*TILE_K / PACK + GROUP_SIZE - 1) / GROUP_SIZE)
#define PACKS_PER_SECTOR (TILE_K >= 2 * PACK ? 2 : 1)

/* Returns the (line, k) of a tile's pack i. Sizes are powers of two, so positions add, which pack_place relies on. */
INLINE int2 place_of(uint i, const int lines, const bool along_k)
{
    if (along_k)
        return (int2)(i / PACKS_PER_SECTOR % lines,
                      (i / PACKS_PER_SECTOR / lines * PACKS_PER_SECTOR + i % PACKS_PER_SECTOR) * PACK);
    return (int2)(i % (lines / PACK) * PACK, i / (lines / PACK));
}

/* A work-item moves one pack in each turn. If it has none in this turn, the k returned is TILE_K or more. */
INLINE int2 pack_place(int turn, const int lines, const bool along_k)
{
    return place_of((uint)get_local_id(0), lines, along_k) + place_of(turn * GROUP_SIZE, lines, along_k);
}

INLINE bool has_pack(int2 place, const int lines)
{
    return lines * TILE_K / PACK % GROUP_SIZE == 0 || place.y < TILE_K;
}

/* One factor's strip of tiles, as a work-item walks along it. */
typedef struct {
    global const STORED *first; /* the work-item's first pack in the current tile */
    index_t stride;             /* the non-unit stride */
    int lines_left;
    bool conjugate;
} strip;

INLINE strip open_strip(factor f, int first_line, int line_count, const int lines, const bool along_k)
{
    const int2 place = pack_place(0, lines, along_k);
    const strip s = {factor_at(f, first_line + place.x, place.y), along_k ? f.line_stride : f.k_stride,
                     line_count - first_line, f.conjugate};
    return s;
}

/* `inside` promises an aligned tile that meets no edge. Other tiles are read element by element: given a run-time
 * choice between that and a vector load, the compiler would wait for the load where the branches join. */
INLINE void fetch(strip *s, pack *packs, int depth, const int lines, const bool along_k, const bool inside)
{
    UNROLL
    for (int turn = 0; turn < PACKS_EACH(lines); turn++) {
        const int2 place = pack_place(turn, lines, along_k), shift = place_of(turn * GROUP_SIZE, lines, along_k);
        global const STORED *const p =
            s->first + (along_k ? shift.x * s->stride + shift.y : shift.y * s->stride + shift.x);
        const int count =
            along_k ? (place.x < s->lines_left ? depth - place.y : 0) : (place.y < depth ? s->lines_left - place.x : 0);
        if (has_pack(place, lines))
            packs[turn] = inside ? load_whole_pack(p) : load_pack(p, count, false);
    }
    s->first += along_k ? TILE_K : TILE_K * s->stride;
}

INLINE void deposit(local pack *buffer, const pack *packs, bool conjugate, const int lines, const bool along_k)
{
    UNROLL
    for (int turn = 0; turn < PACKS_EACH(lines); turn++) {
        const int2 place = pack_place(turn, lines, along_k);
        if (!has_pack(place, lines))
            continue;
        const pack p = conjugate_pack_if(packs[turn], conjugate);
        if (along_k) {
            UNROLL
            for (int i = 0; i < PACK; i++)
                ((local element *)buffer)[(place.y + i) * PITCH(lines) * PACK + place.x] = p.elements[i];
        } else {
            buffer[place.y * PITCH(lines) + place.x / PACK].whole = p.whole;
        }
    }
}

/* With more unrolling, NVIDIA's compiler uses over 128 registers, and delays the global loads until the arithmetic is
 * nearly done. */
INLINE void multiply_buffers(item_tile *t, local const pack *a, local const pack *b)
{
    _Pragma("unroll 2")
    for (int k = 0; k < TILE_K; k++) {
        pack a_packs[ITEM_M / PACK], b_packs[ITEM_N / PACK];
        UNROLL
        for (int i = 0; i < ITEM_M / PACK; i++)
            a_packs[i].whole = a[k * PITCH(TILE_M) + i * LANES_M].whole;
        UNROLL
        for (int j = 0; j < ITEM_N / PACK; j++)
            b_packs[j].whole = b[k * PITCH(TILE_N) + j * LANES_N].whole;
        add_outer_product(t, a_packs, b_packs);
    }
}

/* The work-item's first row and column within the tile. */
INLINE int2 item_corner(void)
{
    const uint id = (uint)get_local_id(0), lane = id % (LANES_M * LANES_N), warp = id / (LANES_M * LANES_N);
    const uint warps_down = TILE_M / (LANES_M * ITEM_M);
    return (int2)(warp % warps_down * LANES_M * ITEM_M + lane % LANES_M * PACK,
                  warp / warps_down * LANES_N * ITEM_N + lane / LANES_M * PACK);
}

typedef struct {
    pack a[BUFFERS][TILE_K * PITCH(TILE_M)], b[BUFFERS][TILE_K * PITCH(TILE_N)];
} shared_state;

typedef struct {
    strip a, b;
    pack a_packs[PACKS_EACH(TILE_M)], b_packs[PACKS_EACH(TILE_N)]; /* on their way to local memory */
    int depth;                                                     /* what remains of k after these packs */
    int buffer;
} pipeline;

INLINE void fetch_both(pipeline *p, const bool inside)
{
    fetch(&p->a, p->a_packs, p->depth, TILE_M, A_ALONG_K, inside);
    fetch(&p->b, p->b_packs, p->depth, TILE_N, B_ALONG_K, inside);
    p->depth -= TILE_K;
}

/* Multiplies the packs that were fetched, and fetches the next. */
INLINE void take_step(item_tile *t, pipeline *p, local shared_state *shared, const bool inside)
{
    const int2 item = item_corner();
    deposit(shared->a[p->buffer], p->a_packs, p->a.conjugate, TILE_M, A_ALONG_K);
    deposit(shared->b[p->buffer], p->b_packs, p->b.conjugate, TILE_N, B_ALONG_K);
    fetch_both(p, inside);
    barrier(CLK_LOCAL_MEM_FENCE);
    multiply_buffers(t, shared->a[p->buffer] + item.x / PACK, shared->b[p->buffer] + item.y / PACK);
    if (BUFFERS == 1)
        barrier(CLK_LOCAL_MEM_FENCE);
    p->buffer ^= BUFFERS - 1;
}

KERNEL_WITH(gemm_gpu_tiled, PRODUCT_ARGUMENTS)
{
    local shared_state shared;
    const tile_task task = find_tile(args.m, args.n);
    OPEN_PRODUCT(p, task.index);
    pipeline line;
    line.a = open_strip(p.a, task.corner.x, p.m, TILE_M, A_ALONG_K);
    line.b = open_strip(p.b, task.corner.y, p.n, TILE_N, B_ALONG_K);
    line.depth = p.k;
    line.buffer = 0;
    const bool inside = factor_is_aligned(p.a, A_ALONG_K) && factor_is_aligned(p.b, B_ALONG_K) &&
                        line.a.lines_left >= TILE_M && line.b.lines_left >= TILE_N;

    item_tile t;
    clear_item(&t);
    if (inside && line.depth >= TILE_K)
        fetch_both(&line, true);
    else
        fetch_both(&line, false);
    NO_UNROLL
    while (inside && line.depth >= TILE_K)
        take_step(&t, &line, &shared, true);
    do
        take_step(&t, &line, &shared, false);
    while (line.depth > -TILE_K);
    const int2 corner = task.corner + item_corner();
    store_item(&p, OUTPUT_OF(task.index), &t, corner.x, corner.y, LANES_M * PACK, LANES_N * PACK);
}
