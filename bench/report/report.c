#include "bench/report/report.h"

#include "core/files.h"
#include "core/text.h"

#include <stdlib.h>
#include <string.h>

portmath_status pm_report_save(const char *path, pm_report_writer write, const pm_results *results)
{
    pm_text_stream text;
    PM_TRY(pm_text_open(&text));
    portmath_status status = pm_text_close(&text, write(text.stream, results));
    if (status == PORTMATH_OK)
        status = pm_file_write(path, text.data, text.size);
    free(text.data);
    return status;
}

pm_label pm_column_label(const pm_results *results, size_t index)
{
    const pm_column *const column = &results->columns.items[index];
    bool other_run = false, same_run = false;
    for (size_t i = 0; i < results->columns.count; i++) {
        const pm_column *const other = &results->columns.items[i];
        if (i != index && strcmp(other->name, column->name) == 0)
            *(strcmp(other->run, column->run) == 0 ? &same_run : &other_run) = true;
    }
    pm_label label = {""};
    pm_append(label.text, sizeof label.text, "%s", column->name);
    if (same_run)
        pm_append(label.text, sizeof label.text, ", %s", column->selector);
    if (other_run)
        pm_append(label.text, sizeof label.text, ", %s", column->run);
    return label;
}

static pm_label three_digits(double value, const char *unit)
{
    pm_label label;
    snprintf(label.text, sizeof label.text, "%.*f %s", value < 9.995 ? 2 : value < 99.95 ? 1 : 0, value, unit);
    return label;
}

pm_label pm_duration_label(double seconds)
{
    return seconds >= 1      ? three_digits(seconds, "s")
           : seconds >= 1e-3 ? three_digits(seconds * 1e3, "ms")
                             : three_digits(seconds * 1e6, "us");
}

pm_label pm_speed_label(const pm_results *results, const pm_result *result)
{
    for (size_t i = 0; i < results->columns.count; i++) {
        const pm_column *const column = &results->columns.items[i];
        const pm_result *const first = pm_column_find(column, &result->problem);
        if (!first || first->outcome != PM_MEASURED)
            continue;
        if (pm_limits_bound(&column->limits, &result->problem).by_memory)
            return three_digits(pm_result_gbytes(result), "GB/s");
        break;
    }
    return three_digits(pm_result_gflops(result), "GFLOP/s");
}

double pm_relative_speed(const pm_results *results, size_t index, const pm_problem *problem)
{
    const pm_result *const first = pm_column_find(&results->columns.items[0], problem),
                           *const own = pm_column_find(&results->columns.items[index], problem);
    return first && own && first->outcome == PM_MEASURED && own->outcome == PM_MEASURED ? first->seconds / own->seconds
                                                                                        : 0;
}
