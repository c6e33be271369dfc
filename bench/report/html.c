/* One page with no script and nothing to fetch: devices, charts of speed against size, rooflines, and all figures. */
#include "bench/report/chart.h"
#include "core/text.h"
#include "core/types.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static const char head[] =
    "<!DOCTYPE html>\n<html lang='en'><head><meta charset='utf-8'><meta name='viewport' content='width=device-width, "
    "initial-scale=1'>\n"
    "<title>portmath bench</title><style>\n"
    "body{font:14px/1.45 system-ui,sans-serif;color:#222;background:#fff;max-width:1160px;margin:2em auto;padding:0 "
    "1em}\n"
    "svg{max-width:100%;height:auto;margin:0 8px 12px 0}.scroll{overflow-x:auto}table{border-collapse:collapse}\n"
    "th,td{border-bottom:1px solid #ddd;padding:4px 12px 4px 0;text-align:left;vertical-align:top}\n"
    "small{color:#555;display:block}.failed{color:#b00020;font-weight:bold}\n"
    "</style></head><body>\n<h1>portmath bench</h1>\n";

static void write_cell(FILE *stream, const char *tag, const char *text, const char *small)
{
    fprintf(stream, "<%s>", tag);
    pm_write_escaped(stream, text);
    fputs("<small>", stream);
    pm_write_escaped(stream, small);
    fprintf(stream, "</small></%s>", tag);
}

static void write_devices(FILE *stream, const pm_results *results)
{
    fputs("<h2>Devices</h2>\n<div class='scroll'><table><tr><th>Device</th><th>Driver</th><th>Host</th><th>Measured "
          "limits</th><th>Run</th></tr>\n",
          stream);
    for (size_t i = 0; i < results->columns.count; i++) {
        const pm_column *const c = &results->columns.items[i];
        char cores[64];
        snprintf(cores, sizeof cores, "%" PRId64 " cores, %.1f GiB", c->host.cores,
                 ldexp((double)c->host.memory_bytes, -30));
        fputs("<tr>", stream);
        write_cell(stream, "td", pm_column_label(results, i).text, c->vendor);
        write_cell(stream, "td", c->platform, c->driver);
        write_cell(stream, "td", c->host.model, cores);
        fprintf(stream, "<td>%.0f GFLOP/s in f32<small>%.0f in f64, %.1f GB/s</small></td>", c->limits.f32_flops / 1e9,
                c->limits.f64_flops / 1e9, c->limits.bytes / 1e9);
        write_cell(stream, "td", c->date, c->version);
        fputs("</tr>\n", stream);
    }
    fputs("</table></div>\n", stream);
}

/* Problems share a curve if they have the same options, and the same sizes are equal to each other. */
static pm_problem_text curve_of(const pm_problem *p)
{
    pm_problem_text line = pm_problem_format(p), curve = {""};
    char *cursor = line.text;
    for (const char *word = pm_next_word(&cursor); word; word = pm_next_word(&cursor))
        if (strspn(word + strcspn(word, "="), "=0123456789") <= 1)
            pm_append(curve.text, sizeof curve.text, "%s%s", *curve.text ? " " : "", word);
    if (p->operation == PM_FFT)
        pm_append(curve.text, sizeof curve.text, ", %d-D", p->fft.rank);
    else if (p->operation == PM_GEMM && p->m == p->n && p->n == p->k)
        pm_append(curve.text, sizeof curve.text, ", m = n = k");
    else if (p->operation == PM_GEMM || p->m != p->n)
        pm_append(curve.text, sizeof curve.text, ", not square");
    if (p->operation != PM_FFT && p->batch > 1)
        pm_append(curve.text, sizeof curve.text, ", batched");
    return curve;
}

static double size_of(const pm_problem *p)
{
    if (p->operation == PM_GEMM)
        return p->m == p->n && p->n == p->k ? (double)p->n : cbrt((double)p->m * (double)p->n * (double)p->k);
    return p->operation == PM_FFT ? (double)p->n : sqrt((double)p->m * (double)p->n);
}

/* Adds the measured results on the curve; with no curve, those of one precision, by their arithmetic intensity. */
static portmath_status add_marks(pm_chart *chart, const pm_results *results, const char *curve, bool doubles)
{
    for (size_t i = 0; i < results->columns.count; i++)
        for (size_t j = 0; j < results->columns.items[i].results.count; j++) {
            const pm_result *const r = &results->columns.items[i].results.items[j];
            const pm_problem *const p = &r->problem;
            if (r->outcome == PM_MEASURED &&
                (curve ? strcmp(curve_of(p).text, curve) == 0 : pm_type_is_double(p->type) == doubles))
                PM_TRY(pm_chart_add(chart,
                                    (pm_chart_point){curve ? size_of(p) : pm_problem_flops(p) / pm_problem_traffic(p),
                                                     pm_result_gflops(r), i, p}));
        }
    return PORTMATH_OK;
}

/* A curve is drawn at its first problem, if it has a second. */
static bool starts_curve(const pm_workload *problems, size_t index, const char *curve)
{
    for (size_t i = 0; i < problems->count; i++)
        if (i != index && strcmp(curve_of(&problems->items[i]).text, curve) == 0)
            return i > index;
    return false;
}

static portmath_status write_curves(FILE *stream, const pm_results *results)
{
    bool any = false;
    fputs("<h2>Speed against size</h2>\n", stream);
    for (size_t i = 0; i < results->problems.count; i++) {
        const pm_problem *const p = &results->problems.items[i];
        const pm_problem_text curve = curve_of(p);
        if (!starts_curve(&results->problems, i, curve.text))
            continue;
        pm_chart chart = {.x_label =
                              p->operation == PM_FFT ? "points in a transform" : "size (geometric mean of the sides)",
                          .y_label = "GFLOP/s",
                          .join_marks = true};
        pm_append(chart.title, sizeof chart.title, "%s", curve.text);
        const portmath_status status = add_marks(&chart, results, curve.text, false);
        pm_chart_flush(stream, &chart, results);
        PM_TRY(status);
        any = true;
    }
    if (!any)
        fputs("<p>No problem was run at more than one size. A sweep such as <code>n=256..4096</code> gives a "
              "chart.</p>\n",
              stream);
    return PORTMATH_OK;
}

static portmath_status fill_roofline(pm_chart *chart, const pm_results *results, bool doubles)
{
    PM_TRY(add_marks(chart, results, NULL, doubles));
    double left = 1, right = 64;
    const size_t marks = chart->points.count;
    for (size_t i = 0; i < marks; i++) {
        left = fmin(left, chart->points.items[i].x);
        right = fmax(right, chart->points.items[i].x);
    }
    for (size_t i = 0; i < results->columns.count && marks > 0; i++) {
        const pm_limits *const limits = &results->columns.items[i].limits;
        const double flops = doubles ? limits->f64_flops : limits->f32_flops,
                     corners[] = {left, flops / limits->bytes, right};
        for (int c = 0; c < PM_COUNT(corners); c++)
            PM_TRY(pm_chart_add(chart,
                                (pm_chart_point){corners[c], fmin(flops, corners[c] * limits->bytes) / 1e9, i, NULL}));
    }
    return PORTMATH_OK;
}

static portmath_status write_rooflines(FILE *stream, const pm_results *results)
{
    fputs("<h2>Roofline</h2>\n<p>A line is a device's measured limit. A problem whose data stays in a cache can lie "
          "above it.</p>\n",
          stream);
    for (int doubles = 0; doubles < 2; doubles++) {
        pm_chart chart = {.x_label = "operations per byte", .y_label = "GFLOP/s"};
        pm_append(chart.title, sizeof chart.title, "%s precision", doubles ? "Double" : "Single");
        const portmath_status status = fill_roofline(&chart, results, doubles);
        pm_chart_flush(stream, &chart, results);
        PM_TRY(status);
    }
    return PORTMATH_OK;
}

static void write_result(FILE *stream, const pm_results *results, size_t index, const pm_problem *problem)
{
    const pm_column *const column = &results->columns.items[index];
    const pm_result *const r = pm_column_find(column, problem);
    if (!r || r->outcome != PM_MEASURED) {
        fprintf(stream, "<td><span class='%s'>%s</span><small>", r ? pm_outcome_names[r->outcome] : "",
                r ? pm_outcome_names[r->outcome] : "not run");
        pm_write_escaped(stream, r ? r->note : "");
        fputs("</small></td>", stream);
        return;
    }
    fputs("<td title='", stream);
    pm_write_escaped(stream, r->note);
    fprintf(stream, "'><b>%s</b>", pm_speed_label(results, r).text);
    if (pm_result_share(column, r) > 0)
        fprintf(stream, ", %.0f%% of the limit", 100 * pm_result_share(column, r));
    if (index > 0 && pm_relative_speed(results, index, problem) > 0)
        fprintf(stream, ", %.2f&times; the first", pm_relative_speed(results, index, problem));
    fprintf(stream, "<small>%s, spread %.0f%%, error %.1e, first call %s, %s</small></td>",
            pm_duration_label(r->seconds).text, 100 * r->spread, r->error,
            pm_duration_label(r->first_call_seconds).text, r->tuned ? "tuned" : "untuned");
}

static void write_figures(FILE *stream, const pm_results *results)
{
    fputs("<h2>All figures</h2>\n<div class='scroll'><table><tr><th>Problem</th>", stream);
    for (size_t i = 0; i < results->columns.count; i++)
        write_cell(stream, "th", pm_column_label(results, i).text, "");
    fputs("</tr>\n", stream);
    for (size_t row = 0; row < results->problems.count; row++) {
        fprintf(stream, "<tr><td><code>%s</code></td>", pm_problem_format(&results->problems.items[row]).text);
        for (size_t i = 0; i < results->columns.count; i++)
            write_result(stream, results, i, &results->problems.items[row]);
        fputs("</tr>\n", stream);
    }
    fputs("</table></div>\n", stream);
}

portmath_status pm_write_html(FILE *stream, const pm_results *results)
{
    fputs(head, stream);
    write_devices(stream, results);
    PM_TRY(write_curves(stream, results));
    PM_TRY(write_rooflines(stream, results));
    write_figures(stream, results);
    fputs("</body></html>\n", stream);
    return PORTMATH_OK;
}
