/* The table for a terminal: a row for each problem, and a column for each device. */
#include "bench/report/report.h"

#include <inttypes.h>
#include <string.h>

#define CELL "%13s %5s %9s %6s %7s %9s %-5s"

enum { CELL_WIDTH = 60, RATIO_WIDTH = 7 };

static void write_legend(FILE *stream, const pm_results *results)
{
    for (size_t i = 0; i < results->columns.count; i++) {
        const pm_column *const c = &results->columns.items[i];
        fprintf(stream, "[%zu] %s\n    %s, %s, driver %s, %" PRId64 " compute units\n", i + 1,
                pm_column_label(results, i).text, c->selector, c->platform, c->driver, c->compute_units);
        fprintf(stream, "    measured limits: %.0f GFLOP/s in f32, %.0f in f64, %.1f GB/s\n", c->limits.f32_flops / 1e9,
                c->limits.f64_flops / 1e9, c->limits.bytes / 1e9);
    }
    fputc('\n', stream);
}

static void write_cell(FILE *stream, const pm_results *results, size_t index, const pm_problem *problem)
{
    const pm_column *const column = &results->columns.items[index];
    const pm_result *const r = pm_column_find(column, problem);
    if (!r || r->outcome != PM_MEASURED) {
        fprintf(stream, " | %13s%*s",
                !r                        ? "not run"
                : r->outcome == PM_FAILED ? "FAILED"
                                          : "skipped",
                CELL_WIDTH - 13, "");
    } else {
        char share[32], spread[32], error[32];
        snprintf(share, sizeof share, "%.0f%%", 100 * pm_result_share(column, r));
        snprintf(spread, sizeof spread, "%.0f%%", 100 * r->spread);
        snprintf(error, sizeof error, "%.1e", r->error);
        fprintf(stream, " | " CELL, pm_speed_label(results, r).text, pm_result_share(column, r) > 0 ? share : "-",
                pm_duration_label(r->seconds).text, spread, error, pm_duration_label(r->first_call_seconds).text,
                r->tuned ? "yes" : "no");
    }
    const double ratio = pm_relative_speed(results, index, problem);
    if (index > 0 && ratio > 0)
        fprintf(stream, "%*.2fx", RATIO_WIDTH - 1, ratio);
    else if (index > 0)
        fprintf(stream, "%*s", RATIO_WIDTH, "");
}

static void write_reasons(FILE *stream, const pm_results *results)
{
    const char *gap = "\n";
    for (size_t i = 0; i < results->columns.count; i++)
        for (size_t j = 0; j < results->columns.items[i].results.count; j++) {
            const pm_result *const r = &results->columns.items[i].results.items[j];
            if (r->outcome == PM_MEASURED)
                continue;
            fprintf(stream, "%s[%zu] %s '%s': %s\n", gap, i + 1, pm_outcome_names[r->outcome],
                    pm_problem_format(&r->problem).text, r->note);
            gap = "";
        }
}

portmath_status pm_write_table(FILE *stream, const pm_results *results)
{
    int width = 0;
    for (size_t row = 0; row < results->problems.count; row++)
        width = (int)pm_max(width, (int64_t)strlen(pm_problem_format(&results->problems.items[row]).text));
    write_legend(stream, results);
    fprintf(stream, "%-*s", width, "problem");
    for (size_t i = 0; i < results->columns.count; i++) {
        char speed[32];
        snprintf(speed, sizeof speed, "[%zu] speed", i + 1);
        fprintf(stream, " | " CELL "%s", speed, "limit", "median", "spread", "error", "1st call", "tuned",
                i > 0 ? " vs [1]" : "");
    }
    fputc('\n', stream);
    for (size_t row = 0; row < results->problems.count; row++) {
        fprintf(stream, "%-*s", width, pm_problem_format(&results->problems.items[row]).text);
        for (size_t i = 0; i < results->columns.count; i++)
            write_cell(stream, results, i, &results->problems.items[row]);
        fputc('\n', stream);
    }
    write_reasons(stream, results);
    return PORTMATH_OK;
}
