#include "bench/workload.h"

#include "bench/sweep.h"
#include "core/error.h"
#include "core/files.h"
#include "core/lines.h"
#include "core/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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

portmath_status pm_workload_add(pm_workload *workload, const char *line)
{
    if (strlen(line) > PM_LINE_LIMIT)
        return pm_invalid("the problem is longer than %d bytes", PM_LINE_LIMIT);
    pm_sweep_instance instance = {.count = 1};
    for (int64_t number = 0; number < instance.count; number++) {
        PM_TRY(pm_sweep_expand(line, number, PM_MOST_PROBLEMS, &instance));
        pm_problem problem;
        PM_TRY(pm_problem_parse(instance.text, &problem));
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
