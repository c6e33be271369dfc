/* The page: its frame, the scores, the devices and all figures. html_charts.c has the charts. */
#include "bench/report/html.h"

#include "bench/report/columns.h"
#include "bench/report/score.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static const char style[] =
    "body{font:14px/1.45 system-ui,sans-serif;color:#222;background:#fff;max-width:1160px;margin:1.5em auto;"
    "padding:0 1em;overflow-wrap:break-word}\n"
    "h2{margin:1.4em 0 .4em}h3{font-size:1em;margin:0 0 .4em}h3 span,.note,small{color:#555;font-weight:normal}\n"
    "small{display:block}.failed{color:#b00020;font-weight:bold}\n"
    ".warning{background:#fff4d6;border-left:4px solid #e69f00;padding:.5em .8em}\n"
    ".cards{display:grid;grid-template-columns:repeat(auto-fill,minmax(min(100%,350px),1fr));gap:14px}\n"
    ".cards>*{border:1px solid #ddd;border-radius:6px;box-sizing:border-box;min-width:0}\n"
    ".cards>div{padding:10px 14px}.cards>svg{width:100%;height:auto}.cards p{margin:.5em 0 0}\n"
    ".score{display:grid;grid-template-columns:1fr auto;gap:1px 10px;margin-top:8px;align-items:end}\n"
    ".score svg,.score small{grid-column:1/3}.score span{min-width:0}\n"
    ".best{background:#222;color:#fff;border-radius:3px;padding:0 5px}\n"
    ".key{display:inline-block;width:.75em;height:.75em;margin-right:.4em;print-color-adjust:exact}\n"
    ".scroll,pre{overflow-x:auto}pre{background:#f5f5f5;padding:.6em}details{margin:.4em 0}\n"
    "table{border-collapse:collapse}\n"
    "th,td{border-bottom:1px solid #ddd;padding:4px 14px 4px 0;text-align:left;vertical-align:top}\n"
    ".figures td{min-width:14.5em}.figures td:first-child{min-width:8em}\n";

void pm_html_begin(FILE *stream, const char *title)
{
    fputs("<!DOCTYPE html>\n<html lang='en'><head><meta charset='utf-8'>"
          "<meta name='viewport' content='width=device-width, initial-scale=1'>\n<title>",
          stream);
    pm_write_escaped(stream, title);
    fprintf(stream, "</title><style>\n%s</style></head><body>\n<h1>", style);
    pm_write_escaped(stream, title);
    fputs("</h1>\n", stream);
}

void pm_html_end(FILE *stream) { fputs("</body></html>\n", stream); }

/* Only the text is escaped. */
static void write_between(FILE *stream, const char *open, const char *text, const char *close)
{
    fputs(open, stream);
    pm_write_escaped(stream, text);
    fputs(close, stream);
}

static void write_key(FILE *stream, size_t column)
{
    fprintf(stream, "<span class='key' style='background:%s'></span>[%zu] ", pm_chart_colour(column), column + 1);
}

static void write_score(FILE *stream, const pm_results *results, const pm_score *score)
{
    write_between(stream, "<div class='score'><span>", pm_column_short_label(results, score->column).text,
                  "</span><span>");
    if (*score->verdict)
        fprintf(stream, "<span class='%s'>%s</span> ", score->best ? "best" : "note", score->verdict);
    if (score->gflops > 0)
        fprintf(stream, "<b>%s</b></span>", pm_number_label(score->gflops).text);
    else
        fputs("no score</span>", stream);
    if (score->share > 0)
        fprintf(stream,
                "<svg width='100%%' height='14' aria-hidden='true'><rect width='100%%' height='14' fill='#f0f0f0'/>"
                "<rect class='bar' width='%.1f%%' height='14' fill='%s'/></svg>",
                fmin(100, fmax(0.4, 100 * score->share)), pm_chart_colour(score->column));
    if (*score->remark.text)
        write_between(stream, score->alarming ? "<small class='failed'>" : "<small>", score->remark.text, "</small>");
    fputs("</div>\n", stream);
}

static void write_ranking(FILE *stream, const pm_results *results, const pm_ranking *ranking)
{
    fprintf(stream, "<div><h3>%s <span>&middot; %s</span></h3>\n", ranking->title.text, ranking->extent.text);
    for (size_t i = 0; i < ranking->count; i++)
        write_score(stream, results, &ranking->scores[i]);
    fputs("</div>\n", stream);
}

static portmath_status write_scores(FILE *stream, const pm_results *results)
{
    const char *const hardware = pm_only_hardware(results), *const warning = pm_columns_warning(results);
    write_between(stream, hardware ? "<h2>Scores in GFLOP/s on " : "<h2>Scores in GFLOP/s", hardware ? hardware : "",
                  "</h2>\n");
    fprintf(stream, "<p class='note'>%s %s</p>\n", pm_score_remark, pm_transfer_remark);
    if (warning)
        write_between(stream, "<p class='warning'>", warning, "</p>\n");
    fputs("<div class='cards'>\n", stream);
    PM_TRY(pm_write_rankings(stream, results, write_ranking));
    fputs("</div>\n", stream);
    return PORTMATH_OK;
}

static void write_hardware(FILE *stream, const pm_results *results, const pm_column *first)
{
    write_between(stream, "<div><h3>", pm_column_hardware(first), "</h3>\n");
    fprintf(stream, "Measured limits: %s", pm_limits_label(&first->limits).text);
    for (const pm_column *c = first; c < results->columns.items + results->columns.count; c++) {
        if (!pm_columns_stand_together(first, c))
            continue;
        fputs("\n<p>", stream);
        write_key(stream, pm_column_number(results, c) - 1);
        write_between(stream, "<b>", pm_column_library(c).text, "</b><br>");
        fprintf(stream, "Transfer: %s", pm_transfer_label(&c->transfer).text);
        write_between(stream, "<small>", pm_column_details(c).text, "");
        write_between(stream, *c->vendor ? ", from " : "", c->vendor, "");
        fprintf(stream, ", %.1f GiB</small></p>", ldexp((double)c->memory_bytes, -30));
    }
    write_between(stream, "\n<p><small>Host: ", first->host.model, "");
    fprintf(stream, ", %" PRId64 " cores, %.1f GiB", first->host.cores, ldexp((double)first->host.memory_bytes, -30));
    write_between(stream, "<br>Run: ", first->date, "");
    write_between(stream, ", version ", first->version, "");
    write_between(stream, *first->run ? ", " : "", first->run, "</small></p></div>\n");
}

static portmath_status write_devices(FILE *stream, const pm_results *results)
{
    fputs("<h2>Devices</h2>\n<p class='note'>Transfer is the speed of a large copy from ordinary host memory to a "
          "buffer, and back. No other figure on this page includes it.</p>\n<div class='cards'>\n",
          stream);
    for (size_t i = 0; i < results->columns.count; i++)
        if (pm_column_leads(results, i))
            write_hardware(stream, results, &results->columns.items[i]);
    fputs("</div>\n", stream);
    return PORTMATH_OK;
}

static void write_ratio(FILE *stream, const pm_results *results, const pm_result *r, const pm_column *baseline)
{
    const pm_result *const base = baseline ? pm_column_measured(baseline, &r->problem) : NULL;
    if (base)
        fprintf(stream, ", %s&times;&nbsp;[%zu]", pm_number_label(pm_result_speedup(r, base)).text,
                pm_column_number(results, baseline));
}

static void write_result(FILE *stream, const pm_results *results, const pm_column *column, const pm_result *r,
                         const pm_column *baseline, const pm_column *partner)
{
    if (!r || r->outcome != PM_MEASURED) {
        fprintf(stream, "<td><span class='%s'>%s</span>", r ? pm_outcome_names[r->outcome] : "",
                r ? pm_outcome_names[r->outcome] : "not run");
        write_between(stream, "<small>", r ? r->note : "", "</small></td>");
        return;
    }
    write_between(stream, "<td title='", r->note, "'>");
    fprintf(stream, "<b>%s</b>", pm_speed_label(results, r).text);
    write_ratio(stream, results, r, partner == baseline ? NULL : partner);
    write_ratio(stream, results, r, baseline);
    fprintf(stream, "<small>%s, spread %.0f%%%s<br>", pm_duration_label(r->seconds).text, 100 * r->spread,
            r->tuned                                     ? ", tuned"
            : r->first_call_kernels == PM_KERNELS_VENDOR ? ""
                                                         : ", untuned");
    if (pm_result_share(column, r) > 0)
        fprintf(stream, "%.0f%% of the limit, ", 100 * pm_result_share(column, r));
    fprintf(stream, "error %.1e<br>first call %s", r->error, pm_duration_label(r->first_call_seconds).text);
    if (r->first_call_kernels != PM_KERNELS_UNKNOWN)
        fprintf(stream, " (%s)", pm_kernel_origin_names[r->first_call_kernels]);
    fputs("</small>", stream);
    if (pm_result_mark(r)) {
        write_between(stream,
                      r->step_down == PM_STEP_DOWN_FAILURE ? "<small class='failed'>" : "<small class='warning'>",
                      pm_result_mark(r)->meaning, "</small>");
        write_between(stream, "<small>", r->step_down_reason, "</small>");
    }
    fputs("</td>", stream);
}

static void write_table(FILE *stream, const pm_results *results, const pm_column *const *baselines,
                        const pm_column *const *partners)
{
    const pm_column *const columns = results->columns.items;
    fputs("<div class='scroll'><table class='figures'><tr><th>Problem</th>", stream);
    for (size_t i = 0; i < results->columns.count; i++) {
        fputs("<th>", stream);
        write_key(stream, i);
        pm_write_escaped(stream, pm_column_short_label(results, i).text);
        const pm_column *const others[] = {partners[i] == baselines[i] ? NULL : partners[i], baselines[i]};
        for (int j = 0; j < PM_COUNT(others); j++) {
            const pm_label rounds = others[j] ? pm_rounds_label(&columns[i], others[j]) : (pm_label){""};
            if (*rounds.text)
                fprintf(stream, "<small>against [%zu]: %s</small>", pm_column_number(results, others[j]), rounds.text);
        }
        fputs("</th>", stream);
    }
    fputs("</tr>\n", stream);
    for (const pm_problem *p = results->problems.items; p < results->problems.items + results->problems.count; p++) {
        fprintf(stream, "<tr><td><code>%s</code></td>", pm_problem_format(p).text);
        for (size_t i = 0; i < results->columns.count; i++)
            write_result(stream, results, &columns[i], pm_column_find(&columns[i], p), baselines[i], partners[i]);
        fputs("</tr>\n", stream);
    }
    fputs("</table></div>\n", stream);
}

static portmath_status write_figures(FILE *stream, const pm_results *results)
{
    const pm_column **const baselines = pm_column_baselines(results, pm_column_baseline),
                            **const partners = pm_column_baselines(results, pm_column_partner);
    const bool ready = baselines && partners;
    fprintf(stream, "<h2>All figures</h2>\n<p class='note'>%s</p>\n", pm_first_call_remark);
    if (ready)
        write_table(stream, results, baselines, partners);
    free(baselines);
    free(partners);
    return ready ? PORTMATH_OK : pm_no_memory();
}

portmath_status pm_html_results(FILE *stream, const pm_results *results)
{
    PM_TRY(write_scores(stream, results));
    PM_TRY(write_devices(stream, results));
    PM_TRY(pm_html_charts(stream, results));
    return write_figures(stream, results);
}

portmath_status pm_write_html(FILE *stream, const pm_results *results)
{
    pm_html_begin(stream, "portmath bench");
    PM_TRY(pm_html_results(stream, results));
    pm_html_end(stream);
    return PORTMATH_OK;
}
