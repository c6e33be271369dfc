#include "store/tuning_file.h"

#include "base/error.h"
#include "base/lines.h"
#include "base/log.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define MAGIC "portmath-tuning"

enum { MOST_PERCENT = 1000000 };

static portmath_status parse_magic(char *line)
{
    const char *const word = pm_next_word(&line);
    if (!pm_same_word(word, MAGIC))
        return pm_invalid("this is no tuning file: it must start with '" MAGIC " %d'", PM_TUNING_FORMAT);
    int64_t format = 0;
    PM_TRY(pm_integer_parse("the format", pm_trim(line), 1, PM_MAX_EXTENT, &format));
    if (format > PM_TUNING_FORMAT)
        return pm_invalid("format %" PRId64 " is from a later version; this one reads up to %d", format,
                          PM_TUNING_FORMAT);
    return PORTMATH_OK;
}

static portmath_status parse_limits(char *cursor, pm_tuning_file *file)
{
    static const char *const keys[] = {"units", "group", "local", NULL};
    int64_t *const places[] = {&file->compute_units, &file->max_group, &file->local_bytes};
    for (;;) {
        char *key = NULL, *value = NULL;
        int index = 0;
        PM_TRY(pm_next_pair(&cursor, &key, &value));
        if (!key)
            return PORTMATH_OK;
        PM_TRY(pm_word_parse("limit", keys, key, &index));
        PM_TRY(pm_integer_parse(key, value, 0, INT64_MAX - 1, places[index]));
    }
}

/* Joins the words with single spaces, as device names are stored. */
static portmath_status parse_text(const char *key, char *cursor, char *place, size_t size)
{
    if (*place)
        return pm_invalid("'%s' is given twice; a file describes one device", key);
    if (strlen(cursor) >= size)
        return pm_invalid("'%s' is longer than %zu bytes", key, size - 1);
    for (const char *word = pm_next_word(&cursor); word; word = pm_next_word(&cursor))
        pm_append(place, size, "%s%s", *place ? " " : "", word);
    return *place ? PORTMATH_OK : pm_invalid("'%s' has no value", key);
}

static portmath_status parse_header(char *line, pm_tuning_file *file)
{
    enum { DEVICE, NAME_PART, VENDOR, LIMITS, ORIGIN };
    static const char *const keys[] = {"device", "device-contains", "vendor", "limits", "origin", NULL};
    const char *const key = pm_next_word(&line);
    if (pm_operation_parse(key, &(pm_operation){0}) == PORTMATH_OK)
        return pm_invalid("the problem is not followed by '" PM_ARROW "' and a variant");
    int index = 0;
    PM_TRY(pm_word_parse("heading", keys, key, &index));
    switch (index) {
    case DEVICE:
        return parse_text(key, line, file->device, sizeof file->device);
    case NAME_PART:
        return parse_text(key, line, file->name_part, sizeof file->name_part);
    case VENDOR:
        return parse_text(key, line, file->vendor, sizeof file->vendor);
    case LIMITS:
        return parse_limits(line, file);
    default:
        return parse_text(key, line, file->origin, sizeof file->origin);
    }
}

/* "135% of NAME" */
static portmath_status parse_comparison(char *cursor, pm_tuning_entry *entry)
{
    PM_TRY(pm_integer_parse("the percentage", pm_trim(pm_next_field(&cursor, "%")), 1, MOST_PERCENT, &entry->percent));
    const char *const word = pm_next_word(&cursor);
    if (!word || !pm_same_word(word, "of"))
        return pm_invalid("the percentage must be followed by 'of' and a library's name");
    return parse_text("of", cursor, entry->rival, sizeof entry->rival);
}

static portmath_status parse_line(char *line, int number, pm_variant_catalog catalog, pm_tuning_file *file)
{
    if (!strstr(line, PM_ARROW))
        return parse_header(line, file);
    pm_tuning_entry entry = {.line = number};
    PM_TRY(pm_problem_parse(pm_next_field(&line, PM_ARROW), &entry.problem));
    const bool has_reach = strstr(line, PM_ARROW);
    if (!has_reach && strchr(line, '%'))
        PM_TRY(parse_comparison(line, &entry));
    else
        PM_TRY(pm_choice_parse(pm_next_field(&line, PM_ARROW), catalog(entry.problem.operation), &entry.choice));
    if (has_reach)
        PM_TRY(pm_reach_parse(line, &entry.reach));
    PM_TRY(PM_ARRAY_RESERVE(&file->entries));
    file->entries.items[file->entries.count++] = entry;
    return PORTMATH_OK;
}

portmath_status pm_tuning_file_parse(const char *name, const char *text, size_t size, pm_variant_catalog catalog,
                                     pm_tuning_file *file)
{
    *file = (pm_tuning_file){0};
    pm_lines lines;
    pm_lines_open(&lines, text, size);
    bool started = false;
    while (pm_lines_advance(&lines)) {
        char *line = NULL;
        portmath_status status = pm_lines_content(&lines, &line);
        if (status == PORTMATH_OK && !*line)
            continue;
        if (status == PORTMATH_OK)
            status = started ? parse_line(line, lines.number, catalog, file) : parse_magic(line);
        if (status != PORTMATH_OK && (!started || status == PORTMATH_OUT_OF_MEMORY))
            return pm_fail(status, "%s:%d: %s", name, lines.number, pm_error_message());
        if (status != PORTMATH_OK) {
            pm_log(PORTMATH_LOG_WARN, "%s:%d: %s", name, lines.number, pm_error_message());
            file->bad_lines++;
        }
        started = true;
    }
    if (!*file->device && !*file->name_part)
        return pm_invalid("%s: there is no 'device' or 'device-contains' line", name);
    return PORTMATH_OK;
}

void pm_tuning_file_free(pm_tuning_file *file)
{
    free(file->entries.items);
    *file = (pm_tuning_file){0};
}

/* Replaces '#' and '>', which in a tuning file would be read as a comment or an entry's arrow. */
static void copy_name(char *place, const char *name)
{
    snprintf(place, PM_NAME_SIZE, "%s", name);
    for (char *mark = strpbrk(place, "#>"); mark; mark = strpbrk(mark, "#>"))
        *mark = '_';
}

pm_tuning_file pm_tuning_file_for(const pm_device *device)
{
    pm_tuning_file file = {
        .compute_units = device->compute_units, .max_group = device->max_group, .local_bytes = device->local_bytes};
    copy_name(file.device, device->name);
    copy_name(file.vendor, device->vendor);
    return file;
}

/* On the host, `driver` already lists each library's version. On a GPU it has only the driver's version. */
static void list_versions(const pm_device *vendor, char *text, size_t size)
{
    const pm_library_facts *libraries = NULL;
    const int count = vendor->kind == PORTMATH_DEVICE_CPU ? 0 : vendor->backend->libraries(&libraries);
    pm_append(text, size, "%s", count == 0 ? vendor->driver : "");
    for (int i = 0; i < count; i++)
        pm_append(text, size, "%s%s", i ? " + " : "", *libraries[i].path ? libraries[i].version : "none");
}

pm_tuning_entry pm_tuning_comparison(const pm_problem *problem, const pm_device *vendor, int64_t percent)
{
    pm_tuning_entry entry = {.problem = *problem, .percent = pm_clamp(percent, 1, MOST_PERCENT)};
    char name[PM_NAME_SIZE] = "";
    pm_append(name, sizeof name, "%s (", vendor->platform);
    list_versions(vendor, name, sizeof name);
    pm_append(name, sizeof name, ")");
    copy_name(entry.rival, name);
    return entry;
}

bool pm_rival_covers(const char *rival, const char *wanted)
{
    const char *const versions = strstr(wanted, " (");
    char platform[PM_NAME_SIZE];
    snprintf(platform, sizeof platform, "%.*s", versions ? (int)(versions - wanted) : 0, wanted);
    return pm_same_word(rival, wanted) || (versions && pm_same_word(rival, platform));
}

static bool limit_matches(int64_t wanted, int64_t actual) { return wanted == 0 || wanted == actual; }
static bool name_matches(const char *wanted, const char *actual) { return !*wanted || pm_same_word(wanted, actual); }

bool pm_tuning_file_matches(const pm_tuning_file *file, const pm_device *device)
{
    const pm_tuning_file own = pm_tuning_file_for(device);
    return name_matches(file->device, own.device) && pm_contains_word(own.device, file->name_part) &&
           name_matches(file->vendor, own.vendor) && limit_matches(file->compute_units, own.compute_units) &&
           limit_matches(file->max_group, own.max_group) && limit_matches(file->local_bytes, own.local_bytes);
}

static void print_text(FILE *stream, const char *key, const char *value)
{
    if (*value)
        fprintf(stream, "%s %s\n", key, value);
}

void pm_tuning_header_print(FILE *stream, const pm_tuning_file *file)
{
    fprintf(stream, MAGIC " %d\n", PM_TUNING_FORMAT);
    print_text(stream, "device", file->device);
    print_text(stream, "device-contains", file->name_part);
    print_text(stream, "vendor", file->vendor);
    if (file->compute_units || file->max_group || file->local_bytes)
        fprintf(stream, "limits units=%" PRId64 " group=%" PRId64 " local=%" PRId64 "\n", file->compute_units,
                file->max_group, file->local_bytes);
    print_text(stream, "origin", file->origin);
}

void pm_tuning_entry_print(FILE *stream, const pm_tuning_entry *entry)
{
    fprintf(stream, "%s " PM_ARROW " ", pm_problem_format(&entry->problem).text);
    if (entry->choice.variant)
        fputs(pm_choice_format(&entry->choice).text, stream);
    else
        fprintf(stream, "%" PRId64 "%% of %s", entry->percent, entry->rival);
    if (entry->reach.limited) {
        fputs(" " PM_ARROW " ", stream);
        pm_reach_print(stream, &entry->reach);
    }
    fputc('\n', stream);
}

void pm_tuning_file_print(FILE *stream, const pm_tuning_file *file)
{
    pm_tuning_header_print(stream, file);
    for (size_t i = 0; i < file->entries.count; i++)
        pm_tuning_entry_print(stream, &file->entries.items[i]);
}
