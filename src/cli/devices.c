/* portmath devices */
#include "api/tools.h"
#include "bench/report/report.h"
#include "cli/command.h"

#include <inttypes.h>

static const char *const kinds[] = {"discrete GPU", "integrated GPU", "accelerator", "CPU"};

/* Names the first source in the search order that has parameters for the device. */
static const char *tuning_of(const pm_device *device)
{
    if (!pm_is_generic(device))
        return "the vendor";
    pm_tuning_store store;
    pm_tuning_store_load(&store, device, pm_variants);
    pm_source source = PM_SOURCE_DEFAULT;
    for (size_t f = 0; f < store.count && source == PM_SOURCE_DEFAULT; f++)
        for (size_t e = 0; e < store.items[f].file.entries.count; e++)
            source = store.items[f].file.entries.items[e].choice.variant ? store.items[f].source : source;
    pm_tuning_store_free(&store);
    return pm_source_name(source);
}

/* A piece of hardware: its "auto:N" selector, and the device that this selects. */
typedef struct {
    int index;
    char selector[32];
    const pm_device *taken;
} hardware;

/* Updates `h` for the entry, and returns whether the entry is the first for its hardware. */
static bool follow_hardware(const pm_device_list *devices, int entry, hardware *h)
{
    if (entry > 0 && pm_same_hardware(devices->items[entry - 1], devices->items[entry]))
        return false;
    pm_selection selection;
    h->index += entry > 0;
    snprintf(h->selector, sizeof h->selector, "auto:%d", h->index);
    h->taken = pm_select_device(h->selector, &selection) == PORTMATH_OK ? selection.device : NULL;
    return true;
}

static void print_device(const pm_device *d, bool taken)
{
    printf("  %-9s %s%s\n", d->selector, d->name, taken ? "  (taken by auto)" : "");
    printf("            %s, version %s; by %s\n", d->platform, d->driver, d->vendor);
    printf("            %" PRId64 " compute units, %" PRId64 " MiB (buffers up to %" PRId64 " MiB), %s f64\n",
           d->compute_units, d->memory_bytes / PM_MIB, d->max_buffer_bytes / PM_MIB, d->has_f64 ? "with" : "no");
    if (pm_is_generic(d))
        printf("            %" PRId64 " KiB local, groups of %" PRId64 "; parameters from %s\n",
               d->local_bytes / PM_KIB, d->max_group, tuning_of(d));
}

static void print_text(const pm_device_list *devices)
{
    hardware h = {0};
    for (int i = 0; i < devices->count; i++) {
        const pm_device *const d = devices->items[i];
        if (follow_hardware(devices, i, &h))
            printf("%s%-11s %s%s%s\n", i > 0 ? "\n" : "", h.selector, kinds[d->kind], *d->pci_address ? " at " : "",
                   d->pci_address);
        print_device(d, d == h.taken);
    }
}

static json_t *device_object(const pm_device *d, const hardware *h)
{
    return json_pack("{ss ss ss sb ss so so so so ss sI sI sI sI sI sb ss}", "selector", d->selector, "backend",
                     d->backend->name, "hardware", h->selector, "taken_by_auto", d == h->taken, "pci_address",
                     d->pci_address, "name", pm_json_text(d->name), "vendor", pm_json_text(d->vendor), "platform",
                     pm_json_text(d->platform), "driver", pm_json_text(d->driver), "kind", kinds[d->kind],
                     "compute_units", (json_int_t)d->compute_units, "memory_bytes", (json_int_t)d->memory_bytes,
                     "max_buffer_bytes", (json_int_t)d->max_buffer_bytes, "local_bytes", (json_int_t)d->local_bytes,
                     "max_group", (json_int_t)d->max_group, "f64", d->has_f64, "parameters", tuning_of(d));
}

static portmath_status print_json(const pm_device_list *devices)
{
    json_t *const list = json_array();
    bool whole = list != NULL;
    hardware h = {0};
    for (int i = 0; i < devices->count && whole; i++) {
        follow_hardware(devices, i, &h);
        whole = json_array_append_new(list, device_object(devices->items[i], &h)) == 0;
    }
    if (whole) {
        json_dumpf(list, stdout, JSON_INDENT(1));
        putchar('\n');
    }
    json_decref(list);
    return whole ? PORTMATH_OK : pm_no_memory();
}

static portmath_status run(const pm_arguments *arguments)
{
    pm_device_list devices;
    PM_TRY(pm_all_devices(&devices));
    pm_note_missing_opencl();
    if (pm_argument(arguments, PM_OPTION_JSON))
        return print_json(&devices);
    print_text(&devices);
    return PORTMATH_OK;
}

const pm_command pm_devices_command = {
    .name = "devices",
    .operands = "",
    .summary = "List the hardware, best first, with the selector of each back end on it",
    .details = "",
    .examples = "  portmath devices\n  portmath devices --json\n",
    .options = {{PM_OPTION_JSON, "--json", NULL, "print JSON", false}},
    .run = run,
};
