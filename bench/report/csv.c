/* CSV as in RFC 4180: a row for each problem on each device. */
#include "bench/report/columns.h"

#include <string.h>

/* A spreadsheet runs a cell that starts like a formula, quoted or not; an apostrophe keeps it text. */
static void write_text(FILE *stream, const char *text)
{
    const char first = text[strspn(text, " ")];
    fputs(first && strchr("=+-@\t\r", first) ? "\"'" : "\"", stream);
    for (; *text; text++)
        fprintf(stream, *text == '"' ? "%c\"" : "%c", *text);
    fputs("\",", stream);
}

static void write_number(FILE *stream, double value, const char *ending)
{
    if (value > 0)
        fprintf(stream, "%.6g", value);
    fputs(ending, stream);
}

static void write_row(FILE *stream, const pm_column *column, const pm_column *baseline, const pm_result *r)
{
    const pm_problem_text problem = pm_problem_format(&r->problem);
    const char *const texts[] = {column->name,
                                 column->selector,
                                 column->platform,
                                 column->driver,
                                 column->date,
                                 problem.text,
                                 pm_outcome_names[r->outcome],
                                 r->note};
    for (int i = 0; i < PM_COUNT(texts); i++)
        write_text(stream, texts[i]);
    const bool measured = r->outcome == PM_MEASURED;
    if (measured)
        fprintf(stream, "%.6g,%.3g,%.6g,%.6g,%.3g,%.3g,%.6g,%s,%s,%s,", r->seconds, r->spread, pm_result_gflops(r),
                pm_result_gbytes(r), pm_result_share(column, r), r->error, r->first_call_seconds,
                r->tuned ? "yes" : "no", pm_kernel_origin_names[r->first_call_kernels],
                r->first_call_kernels == PM_KERNELS_UNKNOWN ? "unknown" : pm_step_down_causes[r->step_down]);
    else
        fputs(",,,,,,,,,,", stream);
    write_text(stream, r->step_down_reason);
    write_text(stream, pm_column_hardware(column));
    write_text(stream, column->stage);
    const pm_result *const base = measured && baseline ? pm_column_measured(baseline, &r->problem) : NULL;
    write_text(stream, base ? baseline->selector : "");
    write_number(stream, base ? pm_result_speedup(r, base) : 0, ",");
    fputs(!base ? "," : pm_results_took_turns(r, base) ? "yes," : "no,", stream);
    write_number(stream, column->transfer.to_device / 1e9, ",");
    write_number(stream, column->transfer.from_device / 1e9, "\r\n");
}

portmath_status pm_write_csv(FILE *stream, const pm_results *results)
{
    fputs("device,selector,platform,driver,date,problem,outcome,note,seconds,spread,gflops,gbytes_per_second,"
          "share_of_limit,error,first_call_seconds,tuned,first_call_kernels,step_down,step_down_reason,hardware,stage,"
          "baseline,speed_ratio,alternating,to_device_gbytes_per_second,from_device_gbytes_per_second\r\n",
          stream);
    for (size_t i = 0; i < results->columns.count; i++) {
        const pm_column *const column = &results->columns.items[i], *const baseline = pm_column_baseline(results, i);
        for (size_t j = 0; j < column->results.count; j++)
            write_row(stream, column, baseline, &column->results.items[j]);
    }
    return PORTMATH_OK;
}
