#include "base/machine.h"

#include "base/clock.h"
#include "base/windows/win32.h"

#include <malloc.h>

pm_machine_text pm_machine_names(void)
{
#ifdef __aarch64__
    return (pm_machine_text){"Windows", "aarch64"};
#else
    return (pm_machine_text){"Windows", "x86_64"};
#endif
}

int64_t pm_machine_memory(void)
{
    MEMORYSTATUSEX status = {.dwLength = sizeof status};
    return GlobalMemoryStatusEx(&status) ? (int64_t)status.ullTotalPhys : 0;
}

void *pm_aligned_alloc(size_t alignment, size_t bytes) { return _aligned_malloc(bytes, alignment); }
void pm_aligned_free(void *memory) { _aligned_free(memory); }

/* The affinity mask is 0 for a process that spans several processor groups. */
int pm_usable_cores(void)
{
    DWORD_PTR own = 0, all = 0;
    GetProcessAffinityMask(GetCurrentProcess(), &own, &all);
    return own ? __builtin_popcountll(own) : (int)pm_max(1, GetActiveProcessorCount(ALL_PROCESSOR_GROUPS));
}

static double seconds_of(FILETIME time)
{
    return 1e-7 * (double)((uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime);
}

/* Kernel time includes idle time. The times are sums over all cores, so are useless if the process has only some. */
void pm_load_count(pm_load *load)
{
    FILETIME idle, kernel, user;
    const int cores = pm_usable_cores();
    if ((DWORD)cores != GetActiveProcessorCount(ALL_PROCESSOR_GROUPS) || !GetSystemTimes(&idle, &kernel, &user))
        return;
    load->cores = cores;
    load->idle = seconds_of(idle);
    load->counted = seconds_of(kernel) + seconds_of(user);
}

/* Windows does not count the time of children. */
pm_load pm_load_now(void)
{
    FILETIME start, end, kernel = {0}, user = {0};
    GetProcessTimes(GetCurrentProcess(), &start, &end, &kernel, &user);
    pm_load load = {.clock = pm_now(), .own = seconds_of(kernel) + seconds_of(user)};
    pm_load_count(&load);
    return load;
}
