/* portmath devices */
#include "api/tools.h"
#include "bench/report/report.h"
#include "cli/command.h"

#include <inttypes.h>

static const char *const kinds[] = {"discrete GPU", "integrated GPU", "accelerator", "CPU"};

/* Where the device's first stored parameters come from. */
static const char *tuning_of(const pm_device *device)
{
    pm_tuning_store store;
    pm_tuning_store_load(&store, device, pm_variants);
    const pm_source source = store.count > 0 ? store.items[0].source : PM_SOURCE_DEFAULT;
    pm_tuning_store_free(&store);
    return pm_source_name(source);
}

static void print_device(const pm_device *d)
{
    printf("%-9s %s\n", d->selector, d->name);
    printf("          %s by %s; %s, driver %s\n", kinds[d->kind], d->vendor, d->platform, d->driver);
    printf("          %" PRId64 " compute units, %" PRId64 " MiB (buffers up to %" PRId64 " MiB), %" PRId64
           " KiB local, groups of %" PRId64 ", %s f64\n",
           d->compute_units, d->memory_bytes / PM_MIB, d->max_buffer_bytes / PM_MIB, d->local_bytes / PM_KIB,
           d->max_group, d->has_f64 ? "with" : "no");
    printf("          parameters from %s\n", tuning_of(d));
}

static json_t *device_object(const pm_device *d)
{
    return json_pack("{ss ss so so so so ss sI sI sI sI sI sb ss}", "selector", d->selector, "backend",
                     d->backend->name, "name", pm_json_text(d->name), "vendor", pm_json_text(d->vendor), "platform",
                     pm_json_text(d->platform), "driver", pm_json_text(d->driver), "kind", kinds[d->kind],
                     "compute_units", (json_int_t)d->compute_units, "memory_bytes", (json_int_t)d->memory_bytes,
                     "max_buffer_bytes", (json_int_t)d->max_buffer_bytes, "local_bytes", (json_int_t)d->local_bytes,
                     "max_group", (json_int_t)d->max_group, "f64", d->has_f64, "parameters", tuning_of(d));
}

static portmath_status print_json(const pm_device *devices, int count)
{
    json_t *const list = json_array();
    bool whole = list != NULL;
    for (int i = 0; i < count && whole; i++)
        whole = json_array_append_new(list, device_object(&devices[i])) == 0;
    if (whole) {
        json_dumpf(list, stdout, JSON_INDENT(1));
        putchar('\n');
    }
    json_decref(list);
    return whole ? PORTMATH_OK : pm_no_memory();
}

static portmath_status run(const pm_arguments *arguments)
{
    const pm_device *devices = NULL;
    int count = 0;
    PM_TRY(pm_all_devices(&devices, &count));
    if (pm_argument(arguments, PM_OPTION_JSON))
        return print_json(devices, count);
    for (int i = 0; i < count; i++)
        print_device(&devices[i]);
    return PORTMATH_OK;
}

const pm_command pm_devices_command = {
    .name = "devices",
    .operands = "",
    .summary = "List the devices, best first, with their selectors",
    .details = "",
    .examples = "  portmath devices\n  portmath devices --json\n",
    .options = {{PM_OPTION_JSON, "--json", NULL, "print JSON", false}},
    .run = run,
};
