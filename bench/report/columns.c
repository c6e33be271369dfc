#include "bench/report/columns.h"

#include "base/text.h"

#include <inttypes.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

static bool same(const char *a, const char *b) { return strcmp(a, b) == 0; }

/* If the file does not name the hardware, a device whose name contains the host's model is taken to be that CPU. */
const char *pm_column_hardware(const pm_column *column)
{
    if (*column->hardware)
        return column->hardware;
    return *column->host.model && strstr(column->name, column->host.model) ? column->host.model : column->name;
}

static bool is_cpu(const pm_column *column)
{
    return same(column->backend, "host") || same(pm_column_hardware(column), column->host.model);
}

/* A run without the vendor's back end names the hardware as OpenCL does. */
bool pm_columns_share_hardware(const pm_column *a, const pm_column *b)
{
    return same(pm_column_hardware(a), pm_column_hardware(b)) ||
           (!same(a->run, b->run) && same(a->name, b->name) && same(a->selector, b->selector));
}

const char *pm_only_hardware(const pm_results *results)
{
    const pm_column *const columns = results->columns.items;
    for (size_t i = 1; i < results->columns.count; i++)
        if (!same(pm_column_hardware(&columns[i]), pm_column_hardware(columns)))
            return NULL;
    return results->columns.count > 0 ? pm_column_hardware(columns) : NULL;
}

bool pm_columns_stand_together(const pm_column *a, const pm_column *b)
{
    return same(a->run, b->run) && pm_columns_share_hardware(a, b) && a->limits.f32_flops == b->limits.f32_flops &&
           a->limits.f64_flops == b->limits.f64_flops && a->limits.bytes == b->limits.bytes;
}

bool pm_column_leads(const pm_results *results, size_t index)
{
    for (size_t i = 0; i < index; i++)
        if (pm_columns_stand_together(&results->columns.items[i], &results->columns.items[index]))
            return false;
    return true;
}

/* The host's platform string lists its libraries, and names a BLAS of unknown maker simply "BLAS". */
static bool has_reference_blas(const pm_column *column)
{
    return same(column->backend, "host") &&
           (same(column->platform, "BLAS") || strncmp(column->platform, "BLAS +", 6) == 0);
}

/* Nearly every BLAS comes with a LAPACK, so naming it would only lengthen the label. */
static void append_host_libraries(pm_label *label, const pm_column *column)
{
    char list[PM_NAME_SIZE], *cursor = list;
    memcpy(list, column->platform, sizeof list);
    for (const char *gap = ""; *cursor; gap = " + ") {
        const char *const name = pm_next_field(&cursor, " + ");
        if (!*gap || !same(name, "LAPACK"))
            pm_append(label->text, sizeof label->text, "%s%s", gap,
                      same(name, "BLAS") ? "unoptimised reference BLAS" : name);
    }
}

pm_label pm_column_library(const pm_column *column)
{
    pm_label label = {""};
    if (same(column->backend, "opencl"))
        pm_append(label.text, sizeof label.text, "portmath kernels");
    else if (same(column->backend, "host"))
        append_host_libraries(&label, column);
    else
        pm_append(label.text, sizeof label.text, "%s libraries", column->platform);
    pm_append(label.text, sizeof label.text, "%s%s%s", column->automatic ? " through auto" : "",
              *column->stage ? ", " : "", column->stage);
    return label;
}

/* Adds the first of these fields that distinguishes the column from each other one with the same label. */
static void append_differences(pm_label *label, const pm_results *results, const pm_column *column)
{
    static const size_t texts[] = {offsetof(pm_column, run), offsetof(pm_column, platform),
                                   offsetof(pm_column, selector), offsetof(pm_column, date)};
    const pm_label library = pm_column_library(column);
    bool needed[PM_COUNT(texts)] = {0};
    for (const pm_column *other = results->columns.items; other < results->columns.items + results->columns.count;
         other++) {
        if (!same(pm_column_hardware(other), pm_column_hardware(column)) ||
            !same(pm_column_library(other).text, library.text))
            continue;
        int first = 0;
        while (first < PM_COUNT(texts) && same((const char *)other + texts[first], (const char *)column + texts[first]))
            first++;
        if (first < PM_COUNT(texts))
            needed[first] = true;
    }
    for (int i = 0; i < PM_COUNT(texts); i++)
        if (needed[i] && *((const char *)column + texts[i]))
            pm_append(label->text, sizeof label->text, ", %s", (const char *)column + texts[i]);
}

static pm_label label_of(const pm_results *results, size_t index, bool with_hardware)
{
    const pm_column *const column = &results->columns.items[index];
    pm_label label = {""};
    pm_append(label.text, sizeof label.text, "%s%s%s", with_hardware ? pm_column_hardware(column) : "",
              with_hardware ? ", " : "", pm_column_library(column).text);
    append_differences(&label, results, column);
    return label;
}

pm_label pm_column_label(const pm_results *results, size_t index) { return label_of(results, index, true); }

pm_label pm_column_short_label(const pm_results *results, size_t index)
{
    return label_of(results, index, !pm_only_hardware(results));
}

pm_label pm_column_details(const pm_column *column)
{
    pm_label label = {""};
    pm_append(label.text, sizeof label.text, "%s, %s, driver %s, %" PRId64 " compute units", column->selector,
              column->platform, column->driver, column->compute_units);
    const char *const hardware = pm_column_hardware(column);
    if (!strstr(column->name, hardware) && !strstr(hardware, column->name))
        pm_append(label.text, sizeof label.text, ", named %s", column->name);
    return label;
}

const char *pm_columns_warning(const pm_results *results)
{
    for (size_t i = 0; i < results->columns.count; i++)
        if (has_reference_blas(&results->columns.items[i]))
            return "The host's BLAS names no maker, so it is taken for the reference BLAS, which is unoptimised. Being "
                   "many times as fast as that says little. For a fair comparison install OpenBLAS "
                   "(libopenblas0 on Debian and Ubuntu), BLIS or MKL.";
    return NULL;
}

/* Scores how well one column matches the other; 0 means that they are not comparable. */
static int likeness(const pm_column *a, const pm_column *b)
{
    if (!same(a->backend, b->backend) || is_cpu(a) != is_cpu(b))
        return 0;
    const bool hardware = pm_columns_share_hardware(a, b), platform = same(a->platform, b->platform);
    if (same(a->run, b->run) && !(hardware && platform && a->automatic == b->automatic))
        return 0;
    return 1 + 16 * hardware + 8 * platform + 4 * (a->automatic == b->automatic) +
           2 * (!same(a->run, b->run) && same(a->stage, b->stage)) + same(a->selector, b->selector);
}

const pm_column *pm_column_counterpart(const pm_results *results, size_t count, const pm_column *column)
{
    const pm_column *found = NULL;
    int most = 0;
    for (size_t i = 0; i < count; i++) {
        const int like = likeness(&results->columns.items[i], column);
        found = like > most ? &results->columns.items[i] : found;
        most = like > most ? like : most;
    }
    return found;
}

const pm_column *pm_column_partner(const pm_results *results, size_t index)
{
    const pm_column *const column = &results->columns.items[index], *found = NULL;
    for (const pm_column *other = results->columns.items; other < column; other++) {
        if (!same(other->run, column->run) || !pm_columns_share_hardware(other, column))
            continue;
        if (!same(other->backend, column->backend))
            return other;
        found = found ? found : other;
    }
    return found;
}

const pm_column *pm_column_baseline(const pm_results *results, size_t index)
{
    const pm_column *const column = &results->columns.items[index];
    const pm_column *found = pm_column_counterpart(results, index, column);
    found = found ? found : pm_column_partner(results, index);
    for (const pm_column *other = results->columns.items; other < column && !found; other++)
        found = same(other->run, column->run) ? other : NULL;
    return found;
}

const pm_column **pm_column_baselines(const pm_results *results,
                                      const pm_column *(*choose)(const pm_results *results, size_t index))
{
    const pm_column **const chosen = calloc(results->columns.count + 1, sizeof(const pm_column *));
    for (size_t i = 0; chosen && i < results->columns.count; i++)
        chosen[i] = choose(results, i);
    return chosen;
}

pm_label pm_rounds_label(const pm_column *column, const pm_column *baseline)
{
    size_t shared = 0, alternated = 0;
    for (size_t i = 0; i < column->results.count; i++) {
        const pm_result *const r = &column->results.items[i], *const base = pm_column_measured(baseline, &r->problem);
        shared += base && r->outcome == PM_MEASURED;
        alternated += base && r->outcome == PM_MEASURED && pm_results_took_turns(r, base);
    }
    pm_label label = {""};
    if (shared > 0)
        pm_append(label.text, sizeof label.text, alternated ? "timed in alternating rounds" : "timed separately");
    if (alternated > 0 && alternated < shared)
        pm_append(label.text, sizeof label.text, " for %zu of %zu problems", alternated, shared);
    return label;
}
