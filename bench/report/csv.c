/* CSV as in RFC 4180: a row for each problem on each device. */
#include "bench/report/report.h"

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

static void write_row(FILE *stream, const pm_column *column, const pm_result *r)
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
    if (r->outcome == PM_MEASURED)
        fprintf(stream, "%.6g,%.3g,%.6g,%.6g,%.3g,%.3g,%.6g,%s\r\n", r->seconds, r->spread, pm_result_gflops(r),
                pm_result_gbytes(r), pm_result_share(column, r), r->error, r->first_call_seconds,
                r->tuned ? "yes" : "no");
    else
        fputs(",,,,,,,\r\n", stream);
}

portmath_status pm_write_csv(FILE *stream, const pm_results *results)
{
    fputs("device,selector,platform,driver,date,problem,outcome,note,seconds,spread,gflops,gbytes_per_second,share_of_"
          "limit,error,first_call_seconds,tuned\r\n",
          stream);
    for (size_t i = 0; i < results->columns.count; i++)
        for (size_t j = 0; j < results->columns.items[i].results.count; j++)
            write_row(stream, &results->columns.items[i], &results->columns.items[i].results.items[j]);
    return PORTMATH_OK;
}
