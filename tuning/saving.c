#include "tuning/saving.h"

#include "api/tools.h"
#include "base/error.h"
#include "base/files.h"
#include "base/lines.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

portmath_status pm_tuning_path(pm_source source, const pm_device *device, char *path)
{
    char folder[PM_PATH_SIZE], name[48], identity[3 * PM_NAME_SIZE];
    PM_TRY(pm_tuning_folder(source, folder));
    snprintf(name, sizeof name, "%.47s", device->name);
    for (char *c = name; *c; c++)
        if (!(*c >= 'a' && *c <= 'z') && !(*c >= 'A' && *c <= 'Z') && !(*c >= '0' && *c <= '9'))
            *c = '_';
    snprintf(identity, sizeof identity, "%s\n%s\n%" PRId64 " %" PRId64 " %" PRId64, device->name, device->vendor,
             device->compute_units, device->max_group, device->local_bytes);
    return pm_path(path, "%s/%s-%08" PRIx64 PM_TUNING_SUFFIX, folder, name,
                   pm_hash(PM_HASH_SEED, identity, strlen(identity)) >> 32);
}

typedef struct {
    const pm_device *device;
    const pm_tuning_entry *entries;
    size_t count;
} change;

/* Returns the family that must be forced for the entry to apply, or PM_FAMILY_ANY. */
static pm_family required_family(const pm_tuning_entry *entry)
{
    return entry->reach.forced ? entry->choice.variant->family : PM_FAMILY_ANY;
}

/* An old entry that covers sizes which the new one does not is kept for those sizes. */
static bool replaces(const pm_tuning_entry *fresh, const pm_tuning_entry *old)
{
    return pm_problem_equal(&old->problem, &fresh->problem) && pm_rival_covers(old->rival, fresh->rival) &&
           pm_reach_covers(&fresh->reach, &old->reach) && required_family(fresh) == required_family(old);
}

static bool is_replaced(const change *c, const pm_tuning_file *old, int line)
{
    for (size_t i = 0; i < old->entries.count; i++)
        for (size_t j = 0; j < c->count && old->entries.items[i].line == line; j++)
            if (replaces(&c->entries[j], &old->entries.items[i]))
                return true;
    return false;
}

static portmath_status copy_kept_lines(FILE *stream, const char *path, const char *text, size_t size, const change *c)
{
    pm_tuning_file old;
    portmath_status status = pm_tuning_file_parse(path, text, size, pm_variants, &old);
    if (status == PORTMATH_OK && !pm_tuning_file_matches(&old, c->device))
        status = pm_invalid("%s has been edited to describe another device", path);
    pm_lines lines;
    for (pm_lines_open(&lines, text, size); status == PORTMATH_OK && pm_lines_advance(&lines);)
        if (!is_replaced(c, &old, lines.number)) {
            fwrite(lines.raw, 1, lines.raw_size, stream);
            fputc('\n', stream);
        }
    pm_tuning_file_free(&old);
    return status == PORTMATH_OK ? status : pm_fail(status, "%s; fix the file or move it away", pm_error_message());
}

static portmath_status write_merged(FILE *stream, const char *path, const change *c)
{
    if (pm_path_exists(path)) {
        char *text = NULL;
        size_t size = 0;
        PM_TRY(pm_file_read(path, PM_TEXT_FILE_LIMIT, &text, &size));
        const portmath_status status = copy_kept_lines(stream, path, text, size, c);
        free(text);
        PM_TRY(status);
    } else {
        const pm_tuning_file header = pm_tuning_file_for(c->device);
        pm_tuning_header_print(stream, &header);
    }
    for (size_t i = 0; i < c->count; i++)
        pm_tuning_entry_print(stream, &c->entries[i]);
    return PORTMATH_OK;
}

static portmath_status merge(const char *path, const change *c)
{
    pm_text_stream text;
    PM_TRY(pm_text_open(&text));
    portmath_status status = pm_text_close(&text, write_merged(text.stream, path, c));
    if (status == PORTMATH_OK && c->count > 0)
        status = pm_file_replace(path, text.data, text.size);
    free(text.data);
    return status;
}

portmath_status pm_tuning_save(pm_source source, const pm_device *device, const pm_tuning_entry *entries, size_t count)
{
    char folder[PM_PATH_SIZE], path[PM_PATH_SIZE], lock_path[PM_PATH_SIZE];
    PM_TRY(pm_tuning_folder(source, folder));
    PM_TRY(pm_make_writable_folder(folder));
    PM_TRY(pm_tuning_path(source, device, path));
    PM_TRY(pm_path(lock_path, "%s/.lock", folder));
    pm_file lock = 0;
    PM_TRY(pm_file_open(lock_path, &lock));
    pm_file_lock(lock);
    const portmath_status status = merge(path, &(change){device, entries, count});
    pm_file_close(lock);
    return status;
}

portmath_status pm_tuning_read(const char *path, const pm_device *device, pm_tuning_file *file)
{
    *file = (pm_tuning_file){0};
    char *text = NULL;
    size_t size = 0;
    PM_TRY(pm_file_read(path, PM_TEXT_FILE_LIMIT, &text, &size));
    const portmath_status status = pm_tuning_file_parse(path, text, size, pm_variants, file);
    free(text);
    PM_TRY(status);
    if (file->bad_lines > 0)
        return pm_invalid("%s has mistakes on %d of its lines, so nothing was taken from it", path, file->bad_lines);
    if (!pm_tuning_file_matches(file, device))
        return pm_invalid("%s is for '%s' (units=%" PRId64 " group=%" PRId64 " local=%" PRId64
                          "), and %s is '%s' (units=%" PRId64 " group=%" PRId64 " local=%" PRId64
                          "); choose another with --device, or edit the file's heading",
                          path, *file->device ? file->device : file->name_part, file->compute_units, file->max_group,
                          file->local_bytes, device->selector, device->name, device->compute_units, device->max_group,
                          device->local_bytes);
    for (size_t i = 0; i < file->entries.count; i++) {
        const pm_tuning_entry *const entry = &file->entries.items[i];
        if (!entry->choice.variant)
            continue;
        const pm_choice choice = pm_choice_completed(&entry->choice, device, &entry->problem);
        const char *const fault = pm_choice_fault(&choice, device, &entry->problem);
        if (fault)
            return pm_invalid("%s:%d: these parameters cannot run that problem on %s: %s", path, entry->line,
                              device->name, fault);
    }
    return PORTMATH_OK;
}

portmath_status pm_tuning_collect(const pm_device *device, pm_tuning_file *file)
{
    *file = pm_tuning_file_for(device);
    pm_append(file->origin, sizeof file->origin, "measured on %s, driver %s, with libportmath %s", file->device,
              device->driver, portmath_version());
    pm_tuning_store store;
    pm_tuning_store_load(&store, device, pm_variants);
    portmath_status status = PORTMATH_OK;
    for (size_t f = 0; f < store.count && store.items[f].source == PM_SOURCE_USER; f++)
        for (size_t e = 0; e < store.items[f].file.entries.count && status == PORTMATH_OK; e++) {
            status = PM_ARRAY_RESERVE(&file->entries);
            if (status == PORTMATH_OK)
                file->entries.items[file->entries.count++] = store.items[f].file.entries.items[e];
        }
    pm_tuning_store_free(&store);
    PM_TRY(status);
    return file->entries.count > 0
               ? PORTMATH_OK
               : pm_fail(PORTMATH_UNSUPPORTED,
                         "there is no tuning of yours for %s: 'portmath tune' has not run, or found nothing "
                         "faster than the parameters in use",
                         device->name);
}
