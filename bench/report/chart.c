#include "bench/report/chart.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 560, LEFT = 64, RIGHT = 540, TOP = 40, BOTTOM = 280, LEGEND = 336, LEGEND_STEP = 18, MOST_TICKS = 8 };

/* Okabe and Ito's colours, which people with colour blindness tell apart. */
static const char *const colours[] = {"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"};

static const char *colour_of(size_t column) { return colours[column % PM_COUNT(colours)]; }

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

/* From 2^low to 2^high. */
typedef struct {
    int low, high;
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
    return (axis){low, (int)pm_max(low + 1, (int)ceil(log2(most))), vertical ? BOTTOM : LEFT, vertical ? TOP : RIGHT};
}

static double place(const axis *a, double value)
{
    return a->start + (a->end - a->start) * (log2(value) - a->low) / (a->high - a->low);
}

static void write_ticks(FILE *stream, const axis *a, bool vertical)
{
    for (int power = a->low; power <= a->high; power += (int)pm_ceil_div(a->high - a->low, MOST_TICKS)) {
        const double value = ldexp(1, power), at = place(a, value);
        fprintf(stream, "<path d='M%.1f %.1f%c%d' stroke='#ddd'/>", vertical ? LEFT : at, vertical ? at : TOP,
                vertical ? 'H' : 'V', vertical ? RIGHT : BOTTOM);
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

/* Returns whether the column has anything in the chart. */
static bool write_series(FILE *stream, const pm_chart *chart, size_t column, const axis *x, const axis *y)
{
    const pm_chart_point *const end = chart->points.items + chart->points.count;
    bool any = false;
    fprintf(stream, "<polyline fill='none' stroke='%s' stroke-width='2' points='", colour_of(column));
    for (const pm_chart_point *p = chart->points.items; p < end; p++)
        if (p->column == column && (chart->join_marks || !p->problem))
            fprintf(stream, "%.1f,%.1f ", place(x, p->x), place(y, p->y));
    fputs("'/>\n", stream);
    for (const pm_chart_point *p = chart->points.items; p < end; p++) {
        any |= p->column == column;
        if (p->column == column && p->problem)
            fprintf(stream, "<circle cx='%.1f' cy='%.1f' r='4' fill='%s'><title>%s: %.4g %s</title></circle>\n",
                    place(x, p->x), place(y, p->y), colour_of(column), pm_problem_format(p->problem).text, p->y,
                    chart->y_label);
    }
    return any;
}

void pm_chart_flush(FILE *stream, pm_chart *chart, const pm_results *results)
{
    if (!chart->points.items)
        return;
    qsort(chart->points.items, chart->points.count, sizeof *chart->points.items, by_x);
    const axis x = fit_axis(chart, false), y = fit_axis(chart, true);
    const size_t height = LEGEND + LEGEND_STEP * results->columns.count;
    fprintf(stream,
            "<svg xmlns='http://www.w3.org/2000/svg' role='img' width='%d' height='%zu' viewBox='0 0 %d %zu' "
            "font-family='sans-serif' font-size='12' fill='#222'>\n",
            WIDTH, height, WIDTH, height);
    fprintf(stream,
            "<rect width='100%%' height='100%%' fill='#fff'/><text x='%d' y='22' font-size='14' "
            "font-weight='bold'>%s</text>\n",
            LEFT, chart->title);
    write_ticks(stream, &x, false);
    write_ticks(stream, &y, true);
    fprintf(stream, "<text x='%d' y='%d' text-anchor='middle'>%s</text>\n", (LEFT + RIGHT) / 2, BOTTOM + 34,
            chart->x_label);
    fprintf(stream, "<text transform='translate(14 %d) rotate(-90)' text-anchor='middle'>%s</text>\n",
            (TOP + BOTTOM) / 2, chart->y_label);
    int row = LEGEND;
    for (size_t column = 0; column < results->columns.count; column++) {
        if (!write_series(stream, chart, column, &x, &y))
            continue;
        fprintf(stream, "<rect x='%d' y='%d' width='10' height='10' fill='%s'/><text x='%d' y='%d'>", LEFT, row - 9,
                colour_of(column), LEFT + 16, row);
        pm_write_escaped(stream, pm_column_label(results, column).text);
        fputs("</text>\n", stream);
        row += LEGEND_STEP;
    }
    fputs("</svg>\n", stream);
    free(chart->points.items);
    *chart = (pm_chart){0};
}
