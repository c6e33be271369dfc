/* FFT on GPUs: a work-group reads `lanes` lines once, transforms them in local memory, and writes them once.
 *   CAPACITY      slots of local memory; 0 works in global scratch instead
 *   FIXED_LAYOUT  if defined, the fields of group_layout, in place of those arguments
 *
 * Where neighbouring lines are closer than a line's points, neighbouring work-items take neighbouring lines instead of
 * neighbouring points, so strided axes coalesce too.
 */
/* Sample options: TYPE=cf32|cf64 RADIX_MASK=81916 ANY_RADIX=31 PAD_SHIFT=4 CAPACITY=0 */
/* Sample options: TYPE=cf32|cf64 RADIX_MASK=81916 ANY_RADIX=31 PAD_SHIFT=4 CAPACITY=80 FIXED_LAYOUT=4,19,1,1
 * FIXED_SHAPE=0,0,16,16,16,16 FIXED_RADICES=4,4,0 */
#include "common/element.cl"

typedef real lane;
#define TEAMS 1
#if CAPACITY
#define SCRATCH local
#define SYNCHRONIZE() barrier(CLK_LOCAL_MEM_FENCE)
#else
#define SCRATCH global
#define SYNCHRONIZE() barrier(CLK_GLOBAL_MEM_FENCE)
#endif

#include "fft/scalar_io.cl"

typedef struct {
    int lanes, pitch, reads_along, writes_along;
} group_layout;

typedef struct {
    int line, point;
} place;

/* Returns the line and point of the work-group's element i. */
INLINE place place_of(uint i, uint lanes, uint points, bool along)
{
    const place p = {along ? i / points : i % lanes, along ? i % points : i / lanes};
    return p;
}

/* With a fixed shape all of a work-item's loads are issued before the first is used. */
#ifdef FIXED_LAYOUT
#define UNROLL_TRANSFERS _Pragma("unroll 16")
#else
#define UNROLL_TRANSFERS
#endif

KERNEL_WITH(fft_gpu_lines, FFT_LINES_ARGUMENTS)
{
#ifdef FIXED_LAYOUT
    const group_layout layout = {FIXED_LAYOUT};
#else
    const group_layout layout = {args.lanes, args.pitch, args.reads_along, args.writes_along};
#endif
    const int id = (int)get_local_id(0), lanes = layout.lanes, pitch = layout.pitch;
#if CAPACITY
    local point points[CAPACITY];
    const int task = (int)get_group_id(0);
#else
    global point *const points = scratch + (index_t)get_group_id(0) * lanes * pitch;
    for (int task = (int)get_group_id(0); task < args.tasks; task += (int)get_num_groups(0))
#endif
    {
        const team t = {(int)((uint)id / lanes), GROUP_SIZE / lanes};
        const line l = open_line(program, weights, points + (uint)id % lanes * pitch);
        const lines where = LINES(task, lanes);
        UNROLL_TRANSFERS
        for (int first = 0; first < lanes * l.shape.in_points; first += GROUP_SIZE) {
            const place at = place_of(first + id, lanes, l.shape.in_points, layout.reads_along);
            if (first + id < lanes * l.shape.in_points)
                load_into(points + at.line * pitch, l, &where, min(at.line, where.count - 1), at.point);
        }
        barrier(CLK_LOCAL_MEM_FENCE |
                CLK_GLOBAL_MEM_FENCE); /* in place, another work-item will overwrite what was read */
        transform_line(l, t);
        UNROLL_TRANSFERS
        for (int first = 0; first < lanes * l.shape.out_points; first += GROUP_SIZE) {
            const place at = place_of(first + id, lanes, l.shape.out_points, layout.writes_along);
            if (first + id < lanes * l.shape.out_points && at.line < where.count)
                store_from(points + at.line * pitch, l, &where, at.line, at.point, scale, roots, args.fine_bits);
        }
        if (!CAPACITY)
            SYNCHRONIZE();
    }
}
