/* The results file. One table for each struct drives both writing and reading; docs/benchmarking.md has the format. */
#include "bench/report/report.h"

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"

#include <inttypes.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#define FORMAT_KEY "portmath_bench"

enum { LARGEST_FILE = 64 * 1024 * 1024 };

typedef enum { TEXT, INTEGER, NUMBER, FLAG, WORD } field_kind;

/* A list ends with a NULL key. */
typedef struct {
    const char *key;
    field_kind kind;
    bool optional; /* the oldest files lack it; it is left out where it is 0 or empty */
    size_t offset, size;
    const char *const *words; /* the names of an enum's values */
} field;

#define PLACE(type, member) offsetof(type, member), sizeof(((type *)0)->member)
#define FIELD(type, key, kind, member)              \
    {                                               \
        key, kind, false, PLACE(type, member), NULL \
    }
#define OPTIONAL(type, key, kind, member)          \
    {                                              \
        key, kind, true, PLACE(type, member), NULL \
    }
#define NAMED(type, key, words, member)             \
    {                                               \
        key, WORD, true, PLACE(type, member), words \
    }

static const field device_fields[] = {FIELD(pm_column, "name", TEXT, name),
                                      FIELD(pm_column, "vendor", TEXT, vendor),
                                      FIELD(pm_column, "platform", TEXT, platform),
                                      FIELD(pm_column, "driver", TEXT, driver),
                                      FIELD(pm_column, "backend", TEXT, backend),
                                      FIELD(pm_column, "selector", TEXT, selector),
                                      FIELD(pm_column, "compute_units", INTEGER, compute_units),
                                      FIELD(pm_column, "memory_bytes", INTEGER, memory_bytes),
                                      FIELD(pm_column, "date", TEXT, date),
                                      FIELD(pm_column, "library_version", TEXT, version),
                                      OPTIONAL(pm_column, "hardware", TEXT, hardware),
                                      OPTIONAL(pm_column, "stage", TEXT, stage),
                                      OPTIONAL(pm_column, "auto", FLAG, automatic),
                                      OPTIONAL(pm_column, "to_device_bytes_per_second", NUMBER, transfer.to_device),
                                      OPTIONAL(pm_column, "from_device_bytes_per_second", NUMBER, transfer.from_device),
                                      {0}};

static const field limit_fields[] = {FIELD(pm_limits, "f32_flops", NUMBER, f32_flops),
                                     FIELD(pm_limits, "f64_flops", NUMBER, f64_flops),
                                     FIELD(pm_limits, "bytes_per_second", NUMBER, bytes),
                                     {0}};

static const field host_fields[] = {FIELD(pm_host, "model", TEXT, model),
                                    FIELD(pm_host, "packages", INTEGER, packages),
                                    FIELD(pm_host, "cores", INTEGER, cores),
                                    FIELD(pm_host, "threads", INTEGER, threads),
                                    FIELD(pm_host, "l1_bytes", INTEGER, cache_bytes[0]),
                                    FIELD(pm_host, "l2_bytes", INTEGER, cache_bytes[1]),
                                    FIELD(pm_host, "l3_bytes", INTEGER, cache_bytes[2]),
                                    FIELD(pm_host, "memory_bytes", INTEGER, memory_bytes),
                                    {0}};

static const field note_fields[] = {FIELD(pm_result, "note", TEXT, note), {0}};

static const field figure_fields[] = {
    FIELD(pm_result, "seconds", NUMBER, seconds),
    FIELD(pm_result, "spread", NUMBER, spread),
    FIELD(pm_result, "first_call_seconds", NUMBER, first_call_seconds),
    FIELD(pm_result, "error", NUMBER, error),
    FIELD(pm_result, "tuned", FLAG, tuned),
    NAMED(pm_result, "first_call_kernels", pm_kernel_origin_names, first_call_kernels),
    NAMED(pm_result, "step_down", pm_step_down_causes, step_down),
    OPTIONAL(pm_result, "step_down_reason", TEXT, step_down_reason),
    OPTIONAL(pm_result, "fell_back", FLAG, fell_back),
    OPTIONAL(pm_result, "start_microseconds", INTEGER, start_microseconds),
    {0}};

json_t *pm_json_text(const char *text)
{
    json_t *const string = json_string(text);
    char *const ascii = string ? NULL : strdup(text);
    for (char *c = ascii; c && *c; c++)
        if ((unsigned char)*c >= 0x80)
            *c = '?';
    json_t *const result = ascii ? json_string(ascii) : string;
    free(ascii);
    return result;
}

/* Jansson's setters fail on NULL, so running out of memory anywhere ends as a NULL object. */
static json_t *with(json_t *object, const char *key, json_t *value)
{
    if (json_object_set_new(object, key, value) == 0)
        return object;
    json_decref(object);
    return NULL;
}

static json_t *with_item(json_t *array, json_t *value)
{
    if (json_array_append_new(array, value) == 0)
        return array;
    json_decref(array);
    return NULL;
}

static json_t *with_fields(json_t *object, const field *fields, const void *source)
{
    for (const field *f = fields; f->key; f++) {
        const void *const value = (const char *)source + f->offset;
        static const char zeros[sizeof(int64_t)];
        if (f->optional && memcmp(value, zeros, f->kind == TEXT ? 1 : f->size) == 0)
            continue;
        object = with(object, f->key,
                      f->kind == TEXT      ? pm_json_text(value)
                      : f->kind == WORD    ? json_string(f->words[*(const unsigned *)value])
                      : f->kind == INTEGER ? json_integer(*(const int64_t *)value)
                      : f->kind == NUMBER  ? json_real(*(const double *)value)
                                           : json_boolean(*(const bool *)value));
    }
    return object;
}

static json_t *result_object(const pm_column *column, const pm_result *r)
{
    json_t *object =
        json_pack("{ssss}", "problem", pm_problem_format(&r->problem).text, "outcome", pm_outcome_names[r->outcome]);
    object = with_fields(object, note_fields, r);
    if (r->outcome != PM_MEASURED)
        return object;
    object = with_fields(object, figure_fields, r);
    if (r->sample_count > 0) {
        json_t *samples = json_array();
        for (int i = 0; i < r->sample_count; i++)
            samples = with_item(samples, json_real(r->samples[i]));
        object = with(object, "samples", samples);
    }
    object = with(object, "gflops", json_real(pm_result_gflops(r)));
    return with(with(object, "gbytes_per_second", json_real(pm_result_gbytes(r))), "share_of_limit",
                json_real(pm_result_share(column, r)));
}

static json_t *column_object(const pm_column *column)
{
    json_t *rows = json_array();
    for (size_t i = 0; i < column->results.count; i++)
        rows = with_item(rows, result_object(column, &column->results.items[i]));
    json_t *object = with_fields(json_object(), device_fields, column);
    object = with(object, "host", with_fields(json_object(), host_fields, &column->host));
    return with(with(object, "limits", with_fields(json_object(), limit_fields, &column->limits)), "results", rows);
}

json_t *pm_results_to_json(const pm_results *results)
{
    json_t *devices = json_array();
    for (size_t i = 0; i < results->columns.count; i++)
        devices = with_item(devices, column_object(&results->columns.items[i]));
    return with(json_pack("{si}", FORMAT_KEY, PM_RESULTS_FORMAT), "devices", devices);
}

portmath_status pm_write_json(FILE *stream, const pm_results *results)
{
    json_t *const root = pm_results_to_json(results);
    const bool written =
        root && json_dumpf(root, stream, JSON_INDENT(1) | JSON_REAL_PRECISION(8)) == 0 && fputc('\n', stream) != EOF;
    json_decref(root);
    return written ? PORTMATH_OK : pm_no_memory();
}

static portmath_status read_field(const json_t *value, const field *f, void *place)
{
    static const char *const wanted[] = {"a string", "a whole number that is not negative",
                                         "a number that is not negative", "true or false", "a string"};
    const bool right[] = {json_is_string(value), json_is_integer(value), json_is_number(value), json_is_boolean(value),
                          json_is_string(value)};
    if (!value && f->optional)
        return PORTMATH_OK;
    if (!right[f->kind] || json_number_value(value) < 0)
        return pm_invalid("'%s' must be %s", f->key, wanted[f->kind]);
    if (f->kind == TEXT) {
        if (json_string_length(value) >= f->size)
            return pm_invalid("'%s' is longer than %zu bytes", f->key, f->size - 1);
        pm_make_printable(memcpy(place, json_string_value(value), json_string_length(value) + 1));
    } else if (f->kind == WORD) {
        int index = 0;
        PM_TRY(pm_word_parse(f->key, f->words, json_string_value(value), &index));
        *(unsigned *)place = (unsigned)index;
    } else if (f->kind == INTEGER) {
        *(int64_t *)place = json_integer_value(value);
    } else if (f->kind == NUMBER) {
        *(double *)place = json_number_value(value);
    } else {
        *(bool *)place = json_is_true(value);
    }
    return PORTMATH_OK;
}

static portmath_status read_fields(const json_t *object, const field *fields, void *target)
{
    for (const field *f = fields; f->key; f++)
        PM_TRY(read_field(json_object_get(object, f->key), f, (char *)target + f->offset));
    return PORTMATH_OK;
}

static portmath_status check_seconds(const char *what, double seconds)
{
    return seconds < 1e-12 || seconds > 1e9 ? pm_invalid("%s is %g, which no call takes", what, seconds) : PORTMATH_OK;
}

static portmath_status read_samples(const json_t *samples, pm_result *result)
{
    if (samples && (!json_is_array(samples) || json_array_size(samples) > PM_MOST_SAMPLES))
        return pm_invalid("'samples' must be an array of up to %d numbers", PM_MOST_SAMPLES);
    result->sample_count = (int)json_array_size(samples);
    for (int i = 0; i < result->sample_count; i++) {
        result->samples[i] = json_number_value(json_array_get(samples, (size_t)i));
        PM_TRY(check_seconds("one of 'samples'", result->samples[i]));
    }
    return PORTMATH_OK;
}

static portmath_status read_result(const json_t *object, pm_results *results, pm_column *column)
{
    const char *const line = json_string_value(json_object_get(object, "problem")), *const outcome = json_string_value(
                                                                                        json_object_get(object,
                                                                                                        "outcome"));
    if (!line || !outcome)
        return pm_invalid("'problem' and 'outcome' must be strings");
    pm_result result = {0};
    int index = 0;
    PM_TRY(pm_problem_parse(line, &result.problem));
    PM_TRY(pm_word_parse("outcome", pm_outcome_names, outcome, &index));
    PM_TRY(read_fields(object, note_fields, &result));
    result.outcome = (pm_outcome)index;
    if (result.outcome == PM_MEASURED) {
        PM_TRY(read_fields(object, figure_fields, &result));
        PM_TRY(check_seconds("'seconds'", result.seconds));
        PM_TRY(read_samples(json_object_get(object, "samples"), &result));
    }
    return pm_results_add(results, column, &result);
}

static portmath_status read_column(const json_t *object, const char *path, pm_results *results)
{
    pm_column *column = NULL;
    PM_TRY(pm_results_add_column(results, &column));
    pm_append(column->run, sizeof column->run, "%s", path);
    pm_make_printable(column->run);
    PM_TRY(read_fields(object, device_fields, column));
    PM_TRY(read_fields(json_object_get(object, "host"), host_fields, &column->host));
    PM_TRY(read_fields(json_object_get(object, "limits"), limit_fields, &column->limits));
    const json_t *const rows = json_object_get(object, "results");
    if (!json_is_array(rows))
        return pm_invalid("'results' must be an array");
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const portmath_status status = read_result(json_array_get(rows, i), results, column);
        if (status != PORTMATH_OK)
            return pm_fail(status, "results[%zu]: %s", i, pm_error_message());
    }
    return PORTMATH_OK;
}

static portmath_status read_root(const json_t *root, const char *path, pm_results *results)
{
    const json_int_t format = json_integer_value(json_object_get(root, FORMAT_KEY));
    const json_t *const devices = json_object_get(root, "devices");
    if (format > PM_RESULTS_FORMAT)
        return pm_invalid("%s: format %" PRId64 " is from a later version; this one reads up to %d", path,
                          (int64_t)format, PM_RESULTS_FORMAT);
    if (format < 1 || json_array_size(devices) == 0)
        return pm_invalid("%s was not written by 'portmath bench --json': it lacks '" FORMAT_KEY "' or 'devices'",
                          path);
    for (size_t i = 0; i < json_array_size(devices); i++) {
        const portmath_status status = read_column(json_array_get(devices, i), path, results);
        if (status != PORTMATH_OK)
            return pm_fail(status, "%s: devices[%zu]: %s", path, i, pm_error_message());
    }
    return PORTMATH_OK;
}

portmath_status pm_read_json(const char *path, pm_results *results)
{
    char *text = NULL;
    size_t size = 0;
    PM_TRY(pm_file_read(path, LARGEST_FILE, &text, &size));
    const size_t mark = pm_byte_order_mark_size(text, size);
    json_error_t error;
    json_t *const root = json_loadb(text + mark, size - mark, JSON_REJECT_DUPLICATES, &error);
    free(text);
    const portmath_status status =
        root ? read_root(root, path, results) : pm_invalid("%s:%d: %s", path, error.line, error.text);
    json_decref(root);
    return status;
}
