/* Loads and stores between global memory and the registers of gpu_registers.cl, which describes the options. */
#ifndef REGISTER_IO_CL
#define REGISTER_IO_CL

#include "fft/exchange.cl"
#include "fft/pass.cl"

#define IN_POINTS (FORM == PM_EVEN_C2R ? LENGTH + 1 : FORM == PM_ODD_C2R ? LENGTH / 2 + 1 : LENGTH)
#define OUT_POINTS (FORM == PM_EVEN_R2C ? LENGTH + 1 : FORM == PM_ODD_R2C ? LENGTH / 2 + 1 : LENGTH)

/* A work-item's line on one side. It is in global memory if `pitch` is 0, and otherwise staged in local memory. */
typedef struct {
    side data;
    local real2 *staged;
    int pitch, start;
} port;

/* Making `paired` a compile-time constant removes the branch from each load and store. */
INLINE side side_from(side s, int line, int i, const bool paired)
{
    s = side_moved(s, line, i);
    s.paired = paired;
    return s;
}

/* The line from point i on. */
INLINE port open_port(side data, local slot *slots, const int pitch, int line, int i, const bool paired)
{
    const port p = {side_from(data, line, i, paired), (local real2 *)slots, pitch, line * pitch + i};
    return p;
}

INLINE point take(port p, int i) { return point_of(p.pitch ? p.staged[p.start + i] : load_point(p.data, 0, i)); }

INLINE void give(port p, int i, point x)
{
    if (p.pitch)
        p.staged[p.start + i] = parts(x);
    else
        store_point(p.data, 0, i, parts(x));
}

/* The whole group copies its lines in the order of their addresses. Loads are unconditional, so that they overlap. */
INLINE void copy_lines(side data, int count, local real2 *staged, const int pitch, const uint points, const bool inward)
{
    UNROLL
    for (uint first = 0; first < GROUP_LINES * points; first += GROUP_SIZE) {
        const uint number = first + (uint)get_local_id(0);
        const int line = number / points, i = number % points;
        if (inward && (first + GROUP_SIZE <= GROUP_LINES * points || line < GROUP_LINES))
            staged[line * pitch + i] = load_point(data, min(line, count - 1), i);
        if (!inward && line < count)
            store_point(data, line, i, staged[line * pitch + i]);
    }
}

INLINE void stage_lines(side data, int count, local slot *slots, const int pitch, const uint points, const bool inward)
{
    if (data.paired)
        copy_lines(side_from(data, 0, 0, true), count, (local real2 *)slots, pitch, points, inward);
    else
        copy_lines(side_from(data, 0, 0, false), count, (local real2 *)slots, pitch, points, inward);
}

#endif
