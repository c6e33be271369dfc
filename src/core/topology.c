#include "core/topology.h"

#include "core/base.h"

#include <pthread.h>

static pthread_once_t once = PTHREAD_ONCE_INIT;
static int64_t cache_bytes[2];

#ifdef HAVE_HWLOC
#include <hwloc.h>

static int64_t share_of(hwloc_topology_t topology, hwloc_obj_type_t type)
{
    const struct hwloc_obj *const cache = hwloc_get_obj_by_type(topology, type, 0);
    return cache ? (int64_t)cache->attr->cache.size / pm_max(1, hwloc_bitmap_weight(cache->cpuset)) : 0;
}

static void load(void)
{
    hwloc_topology_t topology = NULL;
    if (hwloc_topology_init(&topology) != 0)
        return;
    hwloc_topology_set_flags(topology, HWLOC_TOPOLOGY_FLAG_DONT_CHANGE_BINDING);
    if (hwloc_topology_load(topology) == 0) {
        cache_bytes[0] = share_of(topology, HWLOC_OBJ_L1CACHE);
        cache_bytes[1] = share_of(topology, HWLOC_OBJ_L2CACHE);
    }
    hwloc_topology_destroy(topology);
}
#else
static void load(void) {}
#endif

int64_t pm_topology_cache_bytes(int level)
{
    pthread_once(&once, load);
    return cache_bytes[level - 1];
}
