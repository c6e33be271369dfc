#include "model/locality.h"

#include "base/environment.h"
#include "base/log.h"
#include "base/text.h"
#include "base/topology.h"

#include <inttypes.h>

/* Each MPI launcher's environment variables for the node-local rank and the number of ranks on the node. */
static const struct {
    const char *rank, *ranks;
} launchers[] = {{"OMPI_COMM_WORLD_LOCAL_RANK", "OMPI_COMM_WORLD_LOCAL_SIZE"},
                 {"MV2_COMM_WORLD_LOCAL_RANK", "MV2_COMM_WORLD_LOCAL_SIZE"},
                 {"MPI_LOCALRANKID", "MPI_LOCALNRANKS"},
                 {"PALS_LOCAL_RANKID", "PALS_LOCAL_SIZE"},
                 {"SLURM_LOCALID", "SLURM_NTASKS_PER_NODE"}};

enum { MOST_RANKS = 1 << 16 };

static bool read_number(const char *variable, int64_t *number)
{
    const char *const value = pm_variable(variable);
    if (!value)
        return false;
    if (pm_integer_parse(variable, value, 0, MOST_RANKS, number) == PORTMATH_OK)
        return true;
    pm_log(PORTMATH_LOG_WARN, "ignoring %s, which is '%.40s' and not a number up to %d", variable, value, MOST_RANKS);
    return false;
}

#if PORTMATH_HAVE_HWLOC
/* Lists the devices near the smallest topology object that contains the binding and has any, or else all devices. */
static int nearest_devices(const pm_node *node, hwloc_const_cpuset_t binding, int *devices)
{
    int count = 0;
    for (hwloc_obj_t part = hwloc_get_obj_covering_cpuset(node->topology, binding); part && count == 0;
         part = part->parent)
        for (int i = 0; i < node->devices; i++)
            if (hwloc_bitmap_intersects(part->cpuset, node->near[i]))
                devices[count++] = i;
    for (const bool none = count == 0; none && count < node->devices; count++)
        devices[count] = count;
    return count;
}

/* A rank cannot tell whether ranks were placed on the machine's parts in blocks or round-robin. With round-robin, rank
 * % count would collide, so the index is shifted by one after every lcm(count, parts) ranks. The ranks of one part then
 * get different devices either way. */
static int preferred_device(const pm_node *node, int64_t rank, const int *nearest, int count)
{
    const int64_t parts = pm_ceil_div(node->devices, count), turn = rank % (parts * count);
    int64_t multiple = count;
    while (multiple % parts != 0)
        multiple += count;
    return nearest[(turn + turn / multiple) % count];
}

/* Indexes cores, as a launcher does, or hardware threads if hwloc shows no cores. */
static hwloc_obj_t core_at(const pm_node *node, int64_t index)
{
    return hwloc_get_obj_by_depth(node->topology, hwloc_get_type_or_below_depth(node->topology, HWLOC_OBJ_CORE),
                                  (unsigned)index);
}

/* Returns the cores per rank if this rank's binding fits ranks packed consecutively from core 0, and otherwise 0. */
static int64_t packed_width(const pm_node *node, int64_t rank, hwloc_const_cpuset_t binding)
{
    int64_t first = 0, width = 0;
    for (int64_t i = 0; core_at(node, i); i++)
        if (hwloc_bitmap_intersects(core_at(node, i)->cpuset, binding) && width++ == 0)
            first = i;
    return first == rank * width ? width : 0;
}

static int least_loaded(const int64_t *loads, const int *devices, int count)
{
    int best = devices[0];
    for (int i = 1; i < count; i++)
        best = loads[devices[i]] < loads[best] ? devices[i] : best;
    return best;
}

/* Packed ranks may all sit in one part of the machine. Their bindings are predictable, so each rank replays the choices
 * of the lower ranks, and takes a far device if the near ones already have their share. */
static int packed_device(const pm_node *node, int64_t rank, int64_t width, hwloc_cpuset_t binding)
{
    int64_t loads[PM_MOST_LOCAL_DEVICES] = {0};
    int nearest[PM_MOST_LOCAL_DEVICES], all[PM_MOST_LOCAL_DEVICES] = {0}, device = 0;
    nearest_devices(node, hwloc_topology_get_topology_cpuset(node->topology), all);
    for (int64_t other = 0; other <= rank; other++) {
        hwloc_bitmap_zero(binding);
        for (int64_t core = other * width; core < (other + 1) * width && core_at(node, core); core++)
            hwloc_bitmap_or(binding, binding, core_at(node, core)->cpuset);
        const int count = nearest_devices(node, binding, nearest);
        const int64_t share = pm_ceil_div(pm_max(node->ranks, other + 1), node->devices);
        device = preferred_device(node, other, nearest, count);
        if (loads[device] >= share)
            device = least_loaded(loads, nearest, count);
        if (loads[device] >= share)
            device = least_loaded(loads, all, node->devices);
        loads[device]++;
    }
    return device;
}

int pm_node_device(const pm_node *node, int64_t rank, hwloc_const_cpuset_t binding)
{
    if (node->devices < 2)
        return 0;
    const int64_t width = packed_width(node, rank, binding);
    hwloc_cpuset_t scratch = width > 0 ? hwloc_bitmap_alloc() : NULL;
    int nearest[PM_MOST_LOCAL_DEVICES];
    const int count = nearest_devices(node, binding, nearest);
    const int device =
        scratch ? packed_device(node, rank, width, scratch) : preferred_device(node, rank, nearest, count);
    hwloc_bitmap_free(scratch);
    return device;
}

static bool locate(pm_node *node, const pm_device *const *devices)
{
    for (int i = 0; i < node->devices; i++) {
        hwloc_obj_t slot = hwloc_get_pcidev_by_busidstring(node->topology, devices[i]->pci_address);
        node->near[i] = slot ? hwloc_get_non_io_ancestor_obj(node->topology, slot)->cpuset : NULL;
        if (!node->near[i] || hwloc_bitmap_iszero(node->near[i]))
            return false;
    }
    return true;
}

/* Returns -1 if the location of a device or the binding of the process is unknown. */
static int near_device(const pm_device *const *devices, int count, int64_t rank, int64_t ranks)
{
    pm_node node = {.devices = count, .ranks = ranks};
    if (count > PM_MOST_LOCAL_DEVICES || !*devices[0]->pci_address || !pm_topology_open(&node.topology, true))
        return -1;
    hwloc_cpuset_t binding = hwloc_bitmap_alloc();
    const bool known = binding && locate(&node, devices) &&
                       hwloc_get_cpubind(node.topology, binding, HWLOC_CPUBIND_PROCESS) == 0 &&
                       hwloc_bitmap_and(binding, binding, hwloc_topology_get_topology_cpuset(node.topology)) == 0;
    const int device = known ? pm_node_device(&node, rank, binding) : -1;
    hwloc_bitmap_free(binding);
    hwloc_topology_destroy(node.topology);
    return device;
}
#else
static int near_device(const pm_device *const *devices, int count, int64_t rank, int64_t ranks)
{
    (void)devices, (void)count, (void)rank, (void)ranks;
    return -1;
}
#endif

int pm_local_device(const pm_device *const *devices, int count)
{
    for (int i = 0; i < PM_COUNT(launchers) && count > 1; i++) {
        int64_t rank = 0, ranks = 0;
        if (!read_number(launchers[i].rank, &rank))
            continue;
        read_number(launchers[i].ranks, &ranks);
        const int near = near_device(devices, count, rank, ranks), device = near >= 0 ? near : (int)(rank % count);
        pm_log(PORTMATH_LOG_INFO, "local rank %" PRId64 " takes %s, %s", rank, devices[device]->selector,
               near >= 0 ? "by the cores that it is bound to" : "by its number alone");
        return device;
    }
    return 0;
}
