#include "store/tuning_store.h"

#include "base/embedded.h"
#include "base/environment.h"
#include "base/error.h"
#include "base/files.h"
#include "base/lines.h"
#include "base/log.h"
#include "base/text.h"
#include "model/problem_class.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    pm_tuning_store *store;
    const pm_device *device;
    pm_variant_catalog catalog;
} loader;

const char *pm_source_name(pm_source source)
{
    static const char *const names[] = {"the user's tuning", "the system's tuning", "a shipped profile", "defaults",
                                        "the tuner"};
    return names[source];
}

portmath_status pm_tuning_folder(pm_source source, char *path)
{
    if (source == PM_SOURCE_USER)
        return pm_cache_path(path, "tuning");
    const char *const chosen = pm_variable("PORTMATH_SYSTEM_TUNING_DIR");
    return chosen ? pm_path(path, "%s", chosen) : pm_settings_path(path, "tuning");
}

static portmath_status keep(const loader *l, pm_stored_file *stored, const char *name)
{
    PM_TRY(PM_ARRAY_RESERVE(l->store));
    stored->name = strdup(name);
    if (!stored->name)
        return pm_no_memory();
    pm_log(PORTMATH_LOG_DEBUG, "%s has %zu entries for this device", name, stored->file.entries.count);
    l->store->items[l->store->count++] = *stored;
    stored->file = (pm_tuning_file){0};
    return PORTMATH_OK;
}

static portmath_status load_text(const loader *l, pm_source source, const char *name, const char *text, size_t size)
{
    pm_stored_file stored = {.source = source};
    portmath_status status = pm_tuning_file_parse(name, text, size, l->catalog, &stored.file);
    if (status == PORTMATH_OK && pm_tuning_file_matches(&stored.file, l->device))
        status = keep(l, &stored, name);
    pm_tuning_file_free(&stored.file);
    return status;
}

static portmath_status load_file(const loader *l, pm_source source, const char *folder, const char *name)
{
    char path[PM_PATH_SIZE], *text = NULL;
    size_t size = 0;
    PM_TRY(pm_path(path, "%s/%s", folder, name));
    PM_TRY(pm_file_read(path, PM_TEXT_FILE_LIMIT, &text, &size));
    const portmath_status status = load_text(l, source, path, text, size);
    free(text);
    return status;
}

static void warn_unless_ok(portmath_status status)
{
    if (status != PORTMATH_OK)
        pm_log(PORTMATH_LOG_WARN, "ignoring stored tuning: %s", pm_error_message());
}

static void load_folder(const loader *l, pm_source source)
{
    char folder[PM_PATH_SIZE];
    if (pm_tuning_folder(source, folder) != PORTMATH_OK)
        return;
    pm_file_list files;
    warn_unless_ok(pm_folder_list(folder, PM_TUNING_SUFFIX, &files));
    for (size_t i = 0; i < files.count; i++)
        warn_unless_ok(load_file(l, source, folder, files.items[i].name));
    free(files.items);
}

void pm_tuning_store_load(pm_tuning_store *store, const pm_device *device, pm_variant_catalog catalog)
{
    *store = (pm_tuning_store){0};
    const loader l = {store, device, catalog};
    load_folder(&l, PM_SOURCE_USER);
    load_folder(&l, PM_SOURCE_SYSTEM);
    for (const pm_embedded_file *profile = pm_embedded_profiles; profile->name; profile++) {
        const char *const text = (const char *)profile->text;
        warn_unless_ok(load_text(&l, PM_SOURCE_PROFILE, profile->name, text, strlen(text)));
    }
}

void pm_tuning_store_free(pm_tuning_store *store)
{
    for (size_t i = 0; i < store->count; i++) {
        free(store->items[i].name);
        pm_tuning_file_free(&store->items[i].file);
    }
    free(store->items);
    *store = (pm_tuning_store){0};
}

pm_source pm_tuning_store_find(const pm_tuning_store *store, const pm_device *device, const pm_problem *problem,
                               pm_family family, pm_choice *choice)
{
    pm_source found = PM_SOURCE_DEFAULT;
    double nearest = INFINITY;
    for (size_t f = 0; f < store->count && store->items[f].source <= found; f++) {
        const pm_stored_file *const stored = &store->items[f];
        for (size_t e = 0; e < stored->file.entries.count; e++) {
            const pm_tuning_entry *const entry = &stored->file.entries.items[e];
            const double distance = pm_problem_distance(&entry->problem, problem);
            /* On a tie, an entry with a limited reach wins. An older entry for the same problem stays in the file only
             * to serve sizes beyond the newer one's reach. */
            const bool nearer = distance < nearest || (distance == nearest && entry->reach.limited);
            if (!nearer || !entry->choice.variant ||
                (family == PM_FAMILY_ANY ? entry->reach.forced : entry->choice.variant->family != family) ||
                !pm_reach_serves(&entry->reach, &entry->problem, problem))
                continue;
            const pm_choice candidate = pm_choice_completed(&entry->choice, device, problem);
            const char *const fault = pm_choice_fault(&candidate, device, problem);
            if (fault) {
                pm_log(PORTMATH_LOG_DEBUG, "%s:%d does not apply: %s", stored->name, entry->line, fault);
                continue;
            }
            *choice = candidate;
            nearest = distance;
            found = stored->source;
        }
    }
    return found;
}

/* A kernel launch costs more than a whole small call to a host library, so a measured win does not carry over to a
 * problem with much less work. */
static const double least_share_of_work = 0.25;

/* Whether `measured` ran with tuned parameters that do not apply to `problem`. */
static bool is_out_of_reach(const pm_tuning_store *store, const pm_problem *measured, const pm_problem *problem)
{
    for (const pm_stored_file *stored = store->items; stored < store->items + store->count; stored++)
        for (size_t e = 0; e < stored->file.entries.count; e++) {
            const pm_tuning_entry *const entry = &stored->file.entries.items[e];
            if (entry->reach.limited && !entry->reach.forced && pm_problem_distance(&entry->problem, measured) == 0 &&
                !pm_reach_serves(&entry->reach, &entry->problem, problem))
                return true;
        }
    return false;
}

int64_t pm_tuning_store_versus(const pm_tuning_store *store, const pm_device *vendor, const pm_problem *problem)
{
    if (store->count == 0)
        return 0;
    pm_problem parts[PM_MOST_PARTS];
    if (pm_problem_parts(problem, parts) == 0)
        return 0;
    const pm_tuning_entry wanted = pm_tuning_comparison(&parts[0], vendor, 0), *found = NULL;
    pm_source source = PM_SOURCE_DEFAULT;
    double nearest = INFINITY;
    for (const pm_stored_file *stored = store->items; stored < store->items + store->count && stored->source <= source;
         stored++)
        for (size_t e = 0; e < stored->file.entries.count; e++) {
            const pm_tuning_entry *const entry = &stored->file.entries.items[e];
            const double distance = pm_problem_distance(&entry->problem, &wanted.problem);
            if (distance < nearest && pm_rival_covers(entry->rival, wanted.rival)) {
                found = entry;
                nearest = distance;
                source = stored->source;
            }
        }
    if (!found || pm_problem_flops(&wanted.problem) < least_share_of_work * pm_problem_flops(&found->problem))
        return 0;
    return is_out_of_reach(store, &found->problem, &wanted.problem) ? 0 : found->percent;
}

typedef struct {
    int problems, not_slower; /* how many were measured, and on how many our kernels were not slower */
    double sum;               /* of the logarithms of the percentages */
} score;

/* Sums the comparisons with `rival` for each operation, from the first source that has any. If `rival` is NULL, it sums
 * those with any version of the platform, from all sources. */
static void score_operations(const pm_tuning_store *store, const char *platform, const char *rival, score *scores)
{
    pm_source source = PM_SOURCE_DEFAULT;
    for (const pm_stored_file *stored = store->items; stored < store->items + store->count && stored->source <= source;
         stored++)
        for (size_t e = 0; e < stored->file.entries.count; e++) {
            const pm_tuning_entry *const entry = &stored->file.entries.items[e];
            if (!(rival ? pm_rival_covers(entry->rival, rival) : pm_rival_covers(platform, entry->rival)))
                continue;
            score *const s = &scores[entry->problem.operation];
            *s =
                (score){s->problems + 1, s->not_slower + (entry->percent >= 100), s->sum + log((double)entry->percent)};
            source = rival ? stored->source : source;
        }
}

int64_t pm_tuning_store_versus_overall(const pm_tuning_store *store, const pm_device *vendor)
{
    enum { FEWEST_PROBLEMS = 2 };
    static const pm_operation needed[] = {PM_GEMM, PM_GETRF, PM_FFT};
    score any_version[PM_OPERATION_COUNT] = {0}, scores[PM_OPERATION_COUNT] = {0}, all = {0};
    /* Asking for the versions loads each of the vendor's libraries, so it waits until a win is possible. */
    score_operations(store, vendor->platform, NULL, any_version);
    for (int i = 0; i < PM_COUNT(needed); i++)
        if (any_version[needed[i]].not_slower == 0)
            return 0;
    score_operations(store, vendor->platform, pm_tuning_comparison(&(pm_problem){0}, vendor, 0).rival, scores);
    for (int i = 0; i < PM_COUNT(needed); i++)
        if (scores[needed[i]].problems < FEWEST_PROBLEMS)
            return 0;
    for (const score *s = scores; s < scores + PM_OPERATION_COUNT; s++) {
        if (s->problems > 0 && llround(exp(s->sum / s->problems)) < 100)
            return 0;
        all.problems += s->problems;
        all.sum += s->sum;
    }
    return llround(exp(all.sum / all.problems));
}
