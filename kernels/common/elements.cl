/* Loading stored elements into vectors, and storing them back. */
#ifndef ELEMENTS_CL
#define ELEMENTS_CL

#include "common/matrix.cl"
#include "common/vector.cl"

/* Up to `count` elements, and zeros after them. */
INLINE vector load_elements(global const STORED *p, int count)
{
#if IS_CONVERTED(TYPE)
    if (count >= WIDTH)
        return LOAD_VECTOR(TYPE, WIDTH, p);
    vector_parts v = {(vector)0};
    NO_UNROLL
    for (int i = 0; i < count; i++)
        v.lanes[i] = load_stored(p + i);
    return v.whole;
#else
    return load_up_to((global const real *)p, min(count, ELEMENTS) * PARTS);
#endif
}

/* Prefetches 64 cache lines ahead of p, for a loop that streams from memory. */
#define PREFETCH_STREAM(p) PREFETCH_FAR((global const char *)(p) + 64 * LINE_BYTES)

INLINE void store_elements(vector value, global STORED *p, int count)
{
#if IS_CONVERTED(TYPE)
    if (count >= WIDTH) {
        /* PoCL's vstore_halfn assumes an aligned address, so convert in private memory first. */
        JOIN(ushort, WIDTH) bits;
        STORE_ALIGNED(TYPE, WIDTH, value, (STORED *)&bits);
        JOIN(vstore, WIDTH)(bits, 0, (global ushort *)p);
        return;
    }
    const vector_parts v = {value};
    NO_UNROLL
    for (int i = 0; i < count; i++)
        STORE(TYPE, v.lanes[i], 0, p + i);
#else
    store_up_to(value, (global real *)p, min(count, ELEMENTS) * PARTS);
#endif
}

#endif
