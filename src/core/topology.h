/* The host's caches, from hwloc. */
#ifndef PM_CORE_TOPOLOGY_H
#define PM_CORE_TOPOLOGY_H

#include <stdint.h>

/* One hardware thread's share of the data cache at `level` 1 or 2, in bytes; 0 if unknown. */
int64_t pm_topology_cache_bytes(int level);

#endif
