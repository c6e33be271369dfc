#include "tuning/load.h"

#include "base/clock.h"

#include <math.h>

/* The system counts CPU time in hundredths of a second, so a much shorter interval cannot be judged. */
static const double shortest_seconds = 0.25, most_unsteadiness = 1.5;

bool pm_was_busy(const pm_device *device, const pm_load *start, const pm_load *end, double unsteadiness)
{
    if (device->kind != PORTMATH_DEVICE_CPU)
        return unsteadiness > most_unsteadiness;
    const double seconds = end->clock - start->clock;
    if (seconds < shortest_seconds || end->counted <= start->counted)
        return false;
    /* The threshold stays below one core, since one delayed thread holds up a whole parallel call. */
    const double others = end->cores - (end->idle - start->idle + end->own - start->own) / seconds;
    return others > fmin(fmax(0.25, 0.05 * end->cores), 0.75);
}

pm_load pm_load_to_judge(const pm_device *device, const pm_load *start)
{
    while (device->kind == PORTMATH_DEVICE_CPU && pm_now() - start->clock < shortest_seconds)
        pm_sleep(shortest_seconds / 10);
    return pm_load_now();
}
