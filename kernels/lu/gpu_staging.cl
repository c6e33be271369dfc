/* For operands in which each work-item wants a run of `width` contiguous elements. Global accesses go along the runs,
 * so that they are coalesced, and the elements are transposed in local memory.
 *
 * `width` is a constant that divides GROUP_SIZE.
 */
#ifndef GPU_STAGING_CL
#define GPU_STAGING_CL

#include "common/element.cl"

/* The work-item whose run holds the i-th element that this one loads, and the element's place in that run. */
INLINE int staged_owner(int i, const uint width)
{
    return i * (int)(GROUP_SIZE / width) + (int)(get_local_id(0) / width);
}
INLINE int staged_place(const uint width) { return (int)(get_local_id(0) % width); }

/* If `inward`, turns the elements that a work-item loaded into its own run; otherwise does the reverse. The tile has
 * `width` + 1 elements for each work-item. */
INLINE void exchange_runs(element *x, local element *tile, const uint width, const bool inward)
{
    local element *const own = tile + get_local_id(0) * (width + 1);
    local element *const staged = tile + staged_owner(0, width) * (width + 1) + staged_place(width);
    const uint stride = GROUP_SIZE / width * (width + 1);
    barrier(CLK_LOCAL_MEM_FENCE);
    UNROLL
    for (uint i = 0; i < width; i++)
        *(inward ? staged + i * stride : own + i) = x[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    UNROLL
    for (uint i = 0; i < width; i++)
        x[i] = *(inward ? own + i : staged + i * stride);
}

#endif
