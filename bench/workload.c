#include "bench/workload.h"

#include "core/error.h"
#include "core/files.h"
#include "core/lines.h"
#include "core/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

portmath_status pm_workload_add_problem(pm_workload *workload, const pm_problem *problem)
{
    for (size_t i = 0; i < workload->count; i++)
        if (pm_problem_equal(&workload->items[i], problem))
            return PORTMATH_OK;
    if (workload->count == PM_MOST_PROBLEMS)
        return pm_invalid("there are more than %d problems", PM_MOST_PROBLEMS);
    PM_TRY(PM_ARRAY_RESERVE(workload));
    workload->items[workload->count++] = *problem;
    return PORTMATH_OK;
}

static portmath_status take_number(const char **cursor, int64_t *value)
{
    char digits[32];
    const size_t length = strspn(*cursor, DIGITS);
    snprintf(digits, sizeof digits, "%.*s", (int)pm_min((int64_t)length, sizeof digits - 1), *cursor);
    *cursor += length;
    return pm_integer_parse("a size in a sweep", digits, 0, PM_MAX_EXTENT, value);
}

static portmath_status take_range(const char **cursor, int64_t number, int64_t *value, int64_t *count)
{
    int64_t first = 0, last = 0, step = 0;
    PM_TRY(take_number(cursor, &first));
    *cursor += strlen("..");
    PM_TRY(take_number(cursor, &last));
    if (**cursor == '+') {
        ++*cursor;
        PM_TRY(take_number(cursor, &step));
    }
    if (first == 0)
        return pm_invalid("a sweep cannot start at 0");
    if (last < first)
        return pm_invalid("the sweep %" PRId64 "..%" PRId64 " ends before it starts", first, last);
    *count = step ? (last - first) / step + 1 : 1 + __builtin_ctzll((unsigned long long)pm_floor_pow2(last / first));
    number = pm_min(number, *count - 1);
    *value = step ? first + number * step : first << number;
    return PORTMATH_OK;
}

/* Not commas, which could be read as separating thousands. */
static portmath_status take_list(const char **cursor, int64_t number, int64_t *value, int64_t *count)
{
    for (*count = 0; *count == 0 || **cursor == '/'; ++*count) {
        *cursor += *count > 0;
        int64_t item = 0;
        PM_TRY(take_number(cursor, &item));
        *value = *count <= number ? item : *value;
    }
    return PORTMATH_OK;
}

/* The line with each sweep replaced by its size number `number`. */
static portmath_status instance(const char *line, int64_t number, char *text, int64_t *instances)
{
    *text = '\0';
    while (*line) {
        const size_t digits = strspn(line, DIGITS);
        const bool range = digits > 0 && strncmp(line + digits, "..", 2) == 0,
                   list = digits > 0 && line[digits] == '/' && strspn(line + digits + 1, DIGITS) > 0;
        if (!range && !list) {
            const size_t plain = digits > 0 ? digits : strcspn(line, DIGITS);
            pm_append(text, PM_LINE_LIMIT + 1, "%.*s", (int)plain, line);
            line += plain;
            continue;
        }
        int64_t value = 0, count = 0;
        PM_TRY((range ? take_range : take_list)(&line, number, &value, &count));
        if (count > PM_MOST_PROBLEMS)
            return pm_invalid("a sweep has %" PRId64 " sizes; the limit is %d", count, PM_MOST_PROBLEMS);
        if (*instances > 1 && count != *instances)
            return pm_invalid("sweeps on one line advance together, but these have %" PRId64 " and %" PRId64 " sizes",
                              *instances, count);
        *instances = count;
        pm_append(text, PM_LINE_LIMIT + 1, "%" PRId64, value);
    }
    return PORTMATH_OK;
}

portmath_status pm_workload_add(pm_workload *workload, const char *line)
{
    if (strlen(line) > PM_LINE_LIMIT)
        return pm_invalid("the problem is longer than %d bytes", PM_LINE_LIMIT);
    char text[PM_LINE_LIMIT + 1];
    for (int64_t number = 0, instances = 1; number < instances; number++) {
        PM_TRY(instance(line, number, text, &instances));
        pm_problem problem;
        PM_TRY(pm_problem_parse(text, &problem));
        PM_TRY(pm_workload_add_problem(workload, &problem));
    }
    return PORTMATH_OK;
}

portmath_status pm_workload_add_text(pm_workload *workload, const char *name, const char *text, size_t size)
{
    pm_lines lines;
    pm_lines_open(&lines, text, size);
    bool any = false;
    while (pm_lines_advance(&lines)) {
        char *line = NULL;
        portmath_status status = pm_lines_content(&lines, &line);
        if (status == PORTMATH_OK && *line) {
            status = pm_workload_add(workload, line);
            any = true;
        }
        if (status != PORTMATH_OK)
            return pm_fail(status, "%s:%d: %s", name, lines.number, pm_error_message());
    }
    return any ? PORTMATH_OK : pm_invalid("%s names no problem", name);
}

portmath_status pm_workload_add_file(pm_workload *workload, const char *path)
{
    char *text = NULL;
    size_t size = 0;
    PM_TRY(pm_file_read(path, PM_TEXT_FILE_LIMIT, &text, &size));
    const portmath_status status = pm_workload_add_text(workload, path, text, size);
    free(text);
    return status;
}

portmath_status pm_workload_add_lines(pm_workload *workload, const char *const *lines)
{
    for (; *lines; lines++)
        PM_TRY(pm_workload_add(workload, *lines));
    return PORTMATH_OK;
}
