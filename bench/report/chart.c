#include "bench/report/chart.h"

#include "base/text.h"
#include "bench/report/columns.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 400, MARGIN = 12, LEFT = 64, RIGHT = 378, TOP = 52, BOTTOM = 242, LEGEND = 298, LINE = 16 };
enum { MOST_TICKS = 6, TITLE_LETTERS = 45, LEGEND_LETTERS = 52 };

/* Okabe and Ito's colours, which people with colour blindness tell apart. */
static const char *const colours[] = {"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"};

const char *pm_chart_colour(size_t column) { return colours[column % PM_COUNT(colours)]; }

void pm_write_escaped(FILE *stream, const char *text)
{
    for (; *text; text++)
        if (strchr("<>&\"'", *text))
            fprintf(stream, "&#%d;", *text);
        else
            fputc(*text, stream);
}

portmath_status pm_chart_add(pm_chart *chart, pm_chart_point point)
{
    if (!isnormal(point.x) || !isnormal(point.y))
        return PORTMATH_OK;
    PM_TRY(PM_ARRAY_RESERVE(&chart->points));
    chart->points.items[chart->points.count++] = point;
    return PORTMATH_OK;
}

/* From 2^low to 2^high, with a tick at both ends. */
typedef struct {
    int low, high, step;
    double start, end;
} axis;

static axis fit_axis(const pm_chart *chart, bool vertical)
{
    double least = INFINITY, most = 0;
    for (size_t i = 0; i < chart->points.count; i++) {
        const double value = vertical ? chart->points.items[i].y : chart->points.items[i].x;
        least = fmin(least, value);
        most = fmax(most, value);
    }
    const int low = (int)floor(log2(least));
    const int64_t powers = pm_max(1, (int)ceil(log2(most)) - low), step = pm_ceil_div(powers, MOST_TICKS);
    return (axis){low, low + (int)pm_round_up(powers, step), (int)step, vertical ? BOTTOM : LEFT,
                  vertical ? TOP : RIGHT};
}

static double place(const axis *a, double value)
{
    return a->start + (a->end - a->start) * (log2(value) - a->low) / (a->high - a->low);
}

static void write_ticks(FILE *stream, const axis *a, bool vertical)
{
    for (int power = a->low; power <= a->high; power += a->step) {
        const double value = ldexp(1, power), at = place(a, value);
        fprintf(stream, "<path d='M%.1f %.1f%c%d' stroke='#ddd'/>", vertical ? (double)LEFT : at,
                vertical ? at : (double)TOP, vertical ? 'H' : 'V', vertical ? RIGHT : BOTTOM);
        fprintf(stream, "<text x='%.1f' y='%.1f' text-anchor='%s'>", vertical ? LEFT - 6 : at,
                vertical ? at + 4 : BOTTOM + 16, vertical ? "end" : "middle");
        if (power >= 20)
            fprintf(stream, "%.0fM</text>\n", ldexp(value, -20));
        else
            fprintf(stream, "%.*g</text>\n", power < 0 ? 2 : 7, value);
    }
}

static int by_x(const void *a, const void *b)
{
    const double first = ((const pm_chart_point *)a)->x, second = ((const pm_chart_point *)b)->x;
    return (first > second) - (first < second);
}

/* Marks with the same x are never joined, even if their problems differ. */
static void write_line(FILE *stream, const pm_chart *chart, size_t column, const axis *x, const axis *y)
{
    const pm_chart_point *last = NULL;
    for (const pm_chart_point *p = chart->points.items; p < chart->points.items + chart->points.count; p++) {
        if (p->column != column || (p->problem && !chart->join_marks))
            continue;
        if (!last || p->x == last->x)
            fprintf(stream, "%s<polyline fill='none' stroke='%s' stroke-width='2'%s points='", last ? "'/>\n" : "",
                    pm_chart_colour(column), p->problem ? "" : " stroke-dasharray='6 4'");
        fprintf(stream, "%.1f,%.1f ", place(x, p->x), place(y, p->y));
        last = p;
    }
    fputs(last ? "'/>\n" : "", stream);
}

static void write_marks(FILE *stream, const pm_chart *chart, const axis *x, const axis *y)
{
    for (const pm_chart_point *p = chart->points.items; p < chart->points.items + chart->points.count; p++)
        if (p->problem)
            fprintf(stream, "<circle cx='%.1f' cy='%.1f' r='3.5' fill='%s'><title>%s: %s %s</title></circle>\n",
                    place(x, p->x), place(y, p->y), pm_chart_colour(p->column), pm_problem_format(p->problem).text,
                    pm_number_label(p->y).text, chart->y_label);
}

/* SVG does not wrap text. This writes up to `most` lines and returns their number. A NULL stream only counts. */
static int write_lines(FILE *stream, const char *text, int letters, int most, int x, int y)
{
    int lines = 0;
    for (; *text && lines < most; lines++) {
        pm_label line = {""};
        pm_append(line.text, sizeof line.text, "%.*s", pm_line_length(text, letters), text);
        text += strlen(line.text);
        text += strspn(text, " ");
        if (!stream)
            continue;
        fprintf(stream, "<text x='%d' y='%d'>", x, y + lines * LINE);
        pm_write_escaped(stream, line.text);
        fputs(*text && lines + 1 == most ? "...</text>\n" : "</text>\n", stream);
    }
    return lines;
}

/* Names the columns that are in the chart, unless `stream` is NULL. Returns the height of the whole chart. */
static int write_legend(FILE *stream, const pm_chart *chart, const pm_results *results)
{
    int row = LEGEND;
    for (size_t column = 0; column < results->columns.count; column++) {
        bool any = false;
        for (size_t i = 0; i < chart->points.count && !any; i++)
            any = chart->points.items[i].column == column;
        if (!any)
            continue;
        if (stream)
            fprintf(stream, "<rect x='%d' y='%d' width='10' height='10' fill='%s'/>", MARGIN, row - 9,
                    pm_chart_colour(column));
        row += LINE * write_lines(stream, pm_column_label(results, column).text, LEGEND_LETTERS, 4, MARGIN + 16, row);
    }
    return row;
}

void pm_chart_flush(FILE *stream, pm_chart *chart, const pm_results *results)
{
    if (!chart->points.items)
        return;
    qsort(chart->points.items, chart->points.count, sizeof *chart->points.items, by_x);
    const axis x = fit_axis(chart, false), y = fit_axis(chart, true);
    const int height = write_legend(NULL, chart, results);
    fprintf(stream,
            "<svg xmlns='http://www.w3.org/2000/svg' role='img' width='%d' height='%d' viewBox='0 0 %d %d' "
            "font-family='sans-serif' font-size='12' fill='#222'>\n"
            "<rect width='100%%' height='100%%' fill='#fff'/><g font-size='13' font-weight='bold'>",
            WIDTH, height, WIDTH, height);
    write_lines(stream, chart->title, TITLE_LETTERS, 2, MARGIN, 22);
    fputs("</g>\n", stream);
    write_ticks(stream, &x, false);
    write_ticks(stream, &y, true);
    fprintf(stream, "<text x='%d' y='%d' text-anchor='middle'>%s</text>\n", (LEFT + RIGHT) / 2, BOTTOM + 34,
            chart->x_label);
    fprintf(stream, "<text transform='translate(14 %d) rotate(-90)' text-anchor='middle'>%s</text>\n",
            (TOP + BOTTOM) / 2, chart->y_label);
    for (size_t column = 0; column < results->columns.count; column++)
        write_line(stream, chart, column, &x, &y);
    write_marks(stream, chart, &x, &y);
    write_legend(stream, chart, results);
    fputs("</svg>\n", stream);
    free(chart->points.items);
    *chart = (pm_chart){0};
}
