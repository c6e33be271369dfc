/* The report for a terminal: scores, devices, then a line for each problem on each device. */
#include "base/terminal.h"
#include "base/text.h"
#include "bench/report/columns.h"
#include "bench/report/score.h"

#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#define CELLS "%14s%c%5s %7s %6s %7s %7s %-8s %-5s"

enum { CELLS_WIDTH = 66, WIDEST_TEXT = 100, NARROWEST_TEXT = 60, BAR = 16 };

/* Continues a line that already has `indent` characters, and wraps at spaces. */
static PM_PRINTF(3, 4) void write_wrapped(FILE *stream, int indent, const char *format, ...)
{
    char whole[3 * sizeof(pm_label)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(whole, sizeof whole, format, arguments);
    va_end(arguments);
    const int room = (int)pm_clamp(pm_terminal_width(stream, INT_MAX), NARROWEST_TEXT, WIDEST_TEXT) - indent;
    const char *text = whole;
    do {
        const int length = pm_line_length(text, room);
        fprintf(stream, "%*s%.*s\n", text == whole ? 0 : indent, "", length, text);
        text += length;
        text += strspn(text, " ");
    } while (*text);
}

static void write_ranking(FILE *stream, const pm_results *results, const pm_ranking *ranking)
{
    fprintf(stream, "\n%s, %s\n", ranking->title.text, ranking->extent.text);
    for (const pm_score *s = ranking->scores; s < ranking->scores + ranking->count; s++) {
        char bar[BAR + 1] = "";
        memset(bar, '#', (size_t)fmin(BAR, s->share > 0 ? fmax(1, round((double)BAR * s->share)) : 0));
        int indent = fprintf(stream, "%7s %-*s ", s->gflops > 0 ? pm_number_label(s->gflops).text : "none", BAR, bar);
        if (ranking->count > 1)
            indent += fprintf(stream, "%5s [%zu] ", s->verdict, s->column + 1);
        write_wrapped(stream, indent, "%s%s%s%s", pm_column_short_label(results, s->column).text,
                      *s->remark.text ? " (" : "", s->remark.text, *s->remark.text ? ")" : "");
    }
}

static portmath_status write_scores(FILE *stream, const pm_results *results)
{
    const char *const hardware = pm_only_hardware(results), *const warning = pm_columns_warning(results);
    write_wrapped(stream, 0, "Scores in GFLOP/s%s%s", hardware ? " on " : "", hardware ? hardware : "");
    PM_TRY(pm_write_rankings(stream, results, write_ranking));
    fputc('\n', stream);
    write_wrapped(stream, 0, "%s %s", pm_score_remark, pm_transfer_remark);
    if (warning)
        write_wrapped(stream, 0, "%s", warning);
    return PORTMATH_OK;
}

static void write_hardware(FILE *stream, const pm_results *results, const pm_column *first)
{
    fputc('\n', stream);
    write_wrapped(stream, 0, "%s%s%s", pm_column_hardware(first), *first->run ? ", from " : "", first->run);
    write_wrapped(stream, fprintf(stream, "  measured limits: "), "%s", pm_limits_label(&first->limits).text);
    for (const pm_column *c = first; c < results->columns.items + results->columns.count; c++) {
        if (!pm_columns_stand_together(first, c))
            continue;
        const int indent = fprintf(stream, "  [%zu] ", pm_column_number(results, c));
        write_wrapped(stream, indent, "%s", pm_column_library(c).text);
        write_wrapped(stream, fprintf(stream, "%*s", indent, ""), "%s", pm_column_details(c).text);
        fprintf(stream, "%*stransfer: %s\n", indent, "", pm_transfer_label(&c->transfer).text);
    }
}

static void write_cells(FILE *stream, const pm_results *results, const pm_column *column, const pm_result *r)
{
    if (!r || r->outcome != PM_MEASURED) {
        fprintf(stream, "%14s", !r ? "not run" : r->outcome == PM_FAILED ? "FAILED" : "skipped");
        return;
    }
    char share[32] = "-", spread[32], error[32];
    if (pm_result_share(column, r) > 0)
        snprintf(share, sizeof share, "%.0f%%", 100 * pm_result_share(column, r));
    snprintf(spread, sizeof spread, "%.0f%%", 100 * r->spread);
    snprintf(error, sizeof error, "%.1e", r->error);
    fprintf(stream, CELLS, pm_speed_label(results, r).text, pm_result_mark(r) ? pm_result_mark(r)->sign : ' ', share,
            pm_duration_label(r->seconds).text, spread, error, pm_duration_label(r->first_call_seconds).text,
            r->first_call_kernels == PM_KERNELS_UNKNOWN ? "" : pm_kernel_origin_names[r->first_call_kernels],
            r->tuned                                     ? "yes"
            : r->first_call_kernels == PM_KERNELS_VENDOR ? "-"
                                                         : "no");
}

static void write_heading(FILE *stream, const char *start, int width, const char *end)
{
    fprintf(stream, "\n%-*s" CELLS "%s\n", width, start, "speed", ' ', "limit", "median", "spread", "error", "1st",
            "call", "tuned", end);
}

/* With one device and enough width, each problem and its figures share a line. Otherwise this returns false. */
static bool write_flat(FILE *stream, const pm_results *results)
{
    int width = (int)strlen("problem ");
    for (size_t row = 0; row < results->problems.count; row++)
        width = (int)pm_max(width, 1 + (int64_t)strlen(pm_problem_format(&results->problems.items[row]).text));
    if (results->columns.count != 1 || width + CELLS_WIDTH > pm_terminal_width(stream, INT_MAX))
        return false;
    write_heading(stream, "problem", width, "");
    for (const pm_problem *p = results->problems.items; p < results->problems.items + results->problems.count; p++) {
        fprintf(stream, "%-*s", width, pm_problem_format(p).text);
        write_cells(stream, results, results->columns.items, pm_column_find(results->columns.items, p));
        fputc('\n', stream);
    }
    return true;
}

static void write_stacked(FILE *stream, const pm_results *results, const pm_column *const *baselines)
{
    const int width = snprintf(NULL, 0, " [%zu]", results->columns.count);
    write_heading(stream, "", width, results->columns.count > 1 ? "  against" : "");
    for (const pm_problem *p = results->problems.items; p < results->problems.items + results->problems.count; p++) {
        fprintf(stream, "%s\n", pm_problem_format(p).text);
        for (size_t i = 0; i < results->columns.count; i++) {
            const pm_result *const r = pm_column_find(&results->columns.items[i], p);
            const pm_result *const base = baselines[i] ? pm_column_measured(baselines[i], p) : NULL;
            char number[32];
            snprintf(number, sizeof number, "[%zu]", i + 1);
            fprintf(stream, "%*s", width, number);
            write_cells(stream, results, &results->columns.items[i], r);
            if (base && r && r->outcome == PM_MEASURED)
                fprintf(stream, "%4sx [%zu]", pm_number_label(pm_result_speedup(r, base)).text,
                        pm_column_number(results, baselines[i]));
            fputc('\n', stream);
        }
    }
}

static void write_remarks(FILE *stream, const pm_results *results, const pm_column *const *baselines)
{
    bool over_limit = false, first_calls = false;
    fputc('\n', stream);
    for (size_t i = 0; i < results->columns.count; i++) {
        const pm_column *const column = &results->columns.items[i];
        for (const pm_result *r = column->results.items; r < column->results.items + column->results.count; r++) {
            over_limit |= r->outcome == PM_MEASURED && pm_result_share(column, r) > 1;
            first_calls |= r->first_call_kernels != PM_KERNELS_UNKNOWN;
        }
        const pm_label rounds = baselines[i] ? pm_rounds_label(column, baselines[i]) : (pm_label){""};
        if (*rounds.text)
            write_wrapped(stream, fprintf(stream, "[%zu] ", i + 1), "is compared with [%zu] %s, %s.",
                          pm_column_number(results, baselines[i]),
                          pm_column_short_label(results, pm_column_number(results, baselines[i]) - 1).text,
                          rounds.text);
    }
    if (first_calls)
        write_wrapped(stream, 0, "%s", pm_first_call_remark);
    if (over_limit)
        write_wrapped(stream, 0, "%s", pm_over_limit_remark);
}

/* Reasons are not wrapped, so that they can be found with grep. */
static void write_reasons(FILE *stream, const pm_results *results)
{
    for (size_t i = 0; i < results->columns.count; i++)
        for (size_t j = 0; j < results->columns.items[i].results.count; j++) {
            const pm_result *const r = &results->columns.items[i].results.items[j];
            const pm_mark *const mark = pm_result_mark(r);
            if (r->outcome != PM_MEASURED)
                fprintf(stream, "[%zu] %s '%s': %s\n", i + 1, pm_outcome_names[r->outcome],
                        pm_problem_format(&r->problem).text, r->note);
            else if (r->step_down != PM_STEP_DOWN_NONE)
                fprintf(stream, "[%zu] %c '%s' %s, to %s: %s\n", i + 1, mark->sign, pm_problem_format(&r->problem).text,
                        mark->meaning, r->note, r->step_down_reason);
            else if (mark)
                fprintf(stream, "[%zu] %c '%s' %s\n", i + 1, mark->sign, pm_problem_format(&r->problem).text,
                        mark->meaning);
        }
}

portmath_status pm_write_table(FILE *stream, const pm_results *results)
{
    PM_TRY(write_scores(stream, results));
    const pm_column **const baselines = pm_column_baselines(results, pm_column_baseline);
    if (!baselines)
        return pm_no_memory();
    for (size_t i = 0; i < results->columns.count; i++)
        if (pm_column_leads(results, i))
            write_hardware(stream, results, &results->columns.items[i]);
    if (!write_flat(stream, results))
        write_stacked(stream, results, baselines);
    write_remarks(stream, results, baselines);
    write_reasons(stream, results);
    free(baselines);
    return PORTMATH_OK;
}
