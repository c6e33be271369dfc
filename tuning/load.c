#include "tuning/load.h"

#include "bench/timing.h"

#include <ctype.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

/* The system counts in hundredths of a second, so it cannot judge a much shorter time. */
static const double shortest_seconds = 0.25, most_unsteadiness = 1.5;

static cpu_set_t usable_set(void)
{
    cpu_set_t set;
    if (sched_getaffinity(0, sizeof set, &set) != 0)
        CPU_ZERO(&set);
    return set;
}

int pm_usable_cores(void)
{
    const cpu_set_t set = usable_set();
    return (int)pm_max(1, CPU_COUNT(&set));
}

void pm_load_read(FILE *stat, pm_load *load)
{
    enum { IDLE = 3, WAITING = 4, COLUMNS = 8 };
    const cpu_set_t usable = usable_set();
    char line[256];
    while (fgets(line, sizeof line, stat) && strncmp(line, "cpu", 3) == 0) {
        char *cursor = line + 3;
        const size_t core = isdigit((unsigned char)*cursor) ? strtoul(cursor, &cursor, 10) : CPU_SETSIZE;
        if (core >= CPU_SETSIZE || !CPU_ISSET(core, &usable))
            continue;
        load->cores++;
        for (int column = 0; column < COLUMNS; column++) {
            const double seconds = strtod(cursor, &cursor) / (double)sysconf(_SC_CLK_TCK);
            load->counted += seconds;
            load->idle += column == IDLE || column == WAITING ? seconds : 0;
        }
    }
}

static double computing_seconds(int who)
{
    struct rusage usage = {0};
    getrusage(who, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           1e-6 * (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

pm_load pm_load_now(void)
{
    pm_load load = {.clock = pm_now(), .own = computing_seconds(RUSAGE_SELF) + computing_seconds(RUSAGE_CHILDREN)};
    FILE *const stat = fopen("/proc/stat", "re");
    if (stat) {
        pm_load_read(stat, &load);
        fclose(stat);
    }
    return load;
}

bool pm_was_busy(const pm_device *device, const pm_load *start, const pm_load *end, double unsteadiness)
{
    if (device->kind != PORTMATH_DEVICE_CPU)
        return unsteadiness > most_unsteadiness;
    const double seconds = end->clock - start->clock;
    if (seconds < shortest_seconds || end->counted <= start->counted)
        return false;
    /* Always under one core: a single thread that has to wait holds up all the others of a parallel call. */
    const double others = end->cores - (end->idle - start->idle + end->own - start->own) / seconds;
    return others > fmin(fmax(0.25, 0.05 * end->cores), 0.75);
}
