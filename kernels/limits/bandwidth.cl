/* Reads and rewrites memory, to measure a device's bandwidth. A work-group takes `run` vectors of 16 bytes. */
#include "common/element.cl"

KERNEL limits_bandwidth(global uint4 *memory, const int run)
{
    memory += (index_t)get_group_id(0) * run;
    _Pragma("unroll 4")
    for (int i = (int)get_local_id(0); i < run; i += GROUP_SIZE)
        memory[i] = ~memory[i];
}
