/* Which tile of TILE_M x TILE_N a work-group takes. */
#ifndef GPU_ORDER_CL
#define GPU_ORDER_CL

#include "common/element.cl"

/* Tiles are visited in bands this many wide, so that those running together share their factors in the L2 cache. */
#define BAND 8

typedef struct {
    int index;   /* of the product */
    int2 corner; /* the first row and column */
} tile_task;

INLINE tile_task find_tile(int m, int n)
{
    const int tiles_down = ceil_div(m, TILE_M), tiles_across = ceil_div(n, TILE_N);
    const int index = (int)get_group_id(0) / (tiles_down * tiles_across);
    const int number = (int)get_group_id(0) - index * tiles_down * tiles_across;
    const int band = number / (BAND * tiles_down), within = number - band * BAND * tiles_down;
    const int width = min(BAND, tiles_across - band * BAND);
    const tile_task task = {index, (int2)(within / width * TILE_M, (band * BAND + within % width) * TILE_N)};
    return task;
}

#endif
