#include "bench/report/curves.h"

#include "base/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef enum { SAME_BATCH, SAME_TOTAL, BATCH_VARIES, ANY_SIZES } batch_rule;

/* Along a curve, the sizes in `growing` vary in fixed proportions, and the batch follows `batch`. */
typedef struct {
    unsigned growing; /* a bit for each size */
    batch_rule batch;
} rule;

#define ALL 0xffU

/* A rule's curve is drawn if it has enough problems that no earlier curve has. */
static const rule rules[] = {{ALL, SAME_BATCH}, {ALL, SAME_TOTAL}, {1, SAME_BATCH}, {2, SAME_BATCH},
                             {4, SAME_BATCH},   {3, SAME_BATCH},   {5, SAME_BATCH}, {6, SAME_BATCH},
                             {0, BATCH_VARIES}, {ALL, ANY_SIZES}};

/* Formats the problem without its sizes. Other numeric options are kept only if `with_numbers`. */
static pm_problem_text options_of(const pm_problem *p, bool with_numbers)
{
    const char *size_keys[PM_FFT_MAX_DIMS + 3] = {"n", "batch"};
    const pm_sizes sizes = pm_problem_sizes(p);
    memcpy(size_keys + 2, sizes.names, sizeof sizes.names);
    pm_problem_text line = pm_problem_format(p), options = {""};
    char *cursor = line.text;
    pm_append(options.text, sizeof options.text, "%s", pm_next_word(&cursor));
    for (char *value = pm_next_word(&cursor); value; value = pm_next_word(&cursor)) {
        const char *const key = pm_next_field(&value, "=");
        if (pm_word_index(size_keys, key) < 0 && (with_numbers || strspn(value, "0123456789") == 0))
            pm_append(options.text, sizeof options.text, " %s=%s", key, value);
    }
    return options;
}

typedef struct {
    pm_curve_point point;
    uint64_t options[2];        /* hashes of options_of */
    uint64_t key;               /* the same along a curve of the present rule */
    const pm_problem *earliest; /* the first problem on that curve */
    bool drawn;
} entry;

static int64_t common_divisor(int64_t a, int64_t b) { return b == 0 ? a : common_divisor(b, a % b); }

static void place(entry *e, const rule *r)
{
    const pm_problem *const p = e->point.problem;
    pm_sizes s = pm_problem_sizes(p);
    int64_t divisor = 0, total = p->batch;
    double product = 1;
    int growing = 0;
    for (int d = 0; d < s.count; d++) {
        total = pm_size_mul(total, s.values[d]);
        if (r->growing >> d & 1) {
            divisor = common_divisor(divisor, s.values[d]);
            product *= (double)s.values[d];
            growing++;
        }
    }
    for (int d = 0; d < s.count; d++)
        s.values[d] = r->batch == ANY_SIZES ? 1 : r->growing >> d & 1 ? s.values[d] / pm_max(divisor, 1) : s.values[d];
    const int64_t fixed = r->batch == SAME_BATCH ? p->batch : r->batch == SAME_TOTAL ? total : 0;
    e->key = pm_hash(pm_hash(e->options[r->batch != ANY_SIZES], s.values, sizeof s.values), &fixed, sizeof fixed);
    /* Rounding to float keeps a cube's side from landing just above its power of two. */
    const double mean = growing > 0 ? (float)pow(product, 1.0 / growing) : 1;
    e->point.x = r->batch == BATCH_VARIES ? (double)p->batch : s.names[0] ? mean : (double)p->n;
}

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

static int by_key(const void *a, const void *b)
{
    const entry *const first = a, *const second = b;
    return first->key != second->key ? ORDER(first->key, second->key)
                                     : ORDER(first->point.problem, second->point.problem);
}

static int by_curve_and_x(const void *a, const void *b)
{
    const entry *const first = a, *const second = b;
    return first->earliest != second->earliest ? ORDER(first->earliest, second->earliest)
                                               : ORDER(first->point.x, second->point.x);
}

static void append_range(pm_problem_text *title, const char *before, int64_t first, int64_t last)
{
    pm_append(title->text, sizeof title->text, "%s%" PRId64, before, first);
    if (last != first)
        pm_append(title->text, sizeof title->text, "..%" PRId64, last);
}

static void name_curve(pm_curve *curve, const rule *r)
{
    const pm_problem *const first = curve->points[0].problem, *const last = curve->points[curve->count - 1].problem;
    const pm_sizes from = pm_problem_sizes(first), to = pm_problem_sizes(last);
    curve->title = options_of(first, curve->is_sweep);
    curve->x_label = from.names[0] ? "size (geometric mean of the sides)" : "points in a transform";
    if (!curve->is_sweep) {
        pm_append(curve->title.text, sizeof curve->title.text, ", assorted sizes");
        return;
    }
    int changing = 0;
    for (int d = 0; d < from.count; d++) {
        char before[16] = "";
        pm_append(before, sizeof before, from.names[d] || d == 0 ? " %s=" : "x", from.names[d] ? from.names[d] : "n");
        append_range(&curve->title, before, from.values[d], to.values[d]);
        if (from.names[d] && from.values[d] != to.values[d])
            curve->x_label = changing++ == 0 ? from.names[d] : "size (geometric mean of the sides that grow)";
    }
    if (first->batch > 1 || last->batch > 1)
        append_range(&curve->title, " batch=", first->batch, last->batch);
    curve->x_label = r->batch == BATCH_VARIES ? "batch" : curve->x_label;
}

typedef struct {
    FILE *stream;
    const pm_results *results;
    pm_curve_writer write;
    entry *entries;
    pm_curve_point *points;
    size_t curves;
} search;

static portmath_status draw_if_new(search *s, const rule *r, entry *entries, size_t count)
{
    pm_curve curve = {.is_sweep = r->batch != ANY_SIZES, .points = s->points};
    size_t fresh = 0;
    for (size_t i = 0; i < count; i++) {
        fresh += !entries[i].drawn;
        if (curve.is_sweep || !entries[i].drawn)
            s->points[curve.count++] = entries[i].point;
    }
    if (fresh < (curve.is_sweep ? 2 : 3) || s->points[0].x == s->points[curve.count - 1].x)
        return PORTMATH_OK;
    for (size_t i = 0; i < count; i++)
        entries[i].drawn = true;
    name_curve(&curve, r);
    s->curves++;
    return s->write(s->stream, s->results, &curve);
}

static portmath_status apply(search *s, const rule *r)
{
    entry *const entries = s->entries;
    const size_t count = s->results->problems.count;
    for (size_t i = 0; i < count; i++)
        place(&entries[i], r);
    qsort(entries, count, sizeof *entries, by_key);
    for (size_t i = 0; i < count; i++)
        entries[i].earliest =
            i > 0 && entries[i].key == entries[i - 1].key ? entries[i - 1].earliest : entries[i].point.problem;
    qsort(entries, count, sizeof *entries, by_curve_and_x);
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && entries[end].key == entries[start].key)
            end++;
        PM_TRY(draw_if_new(s, r, entries + start, end - start));
    }
    return PORTMATH_OK;
}

portmath_status pm_write_curves(FILE *stream, const pm_results *results, pm_curve_writer write, size_t *count)
{
    const size_t problems = results->problems.count;
    search s = {
        stream, results, write, calloc(problems + 1, sizeof(entry)), calloc(problems + 1, sizeof(pm_curve_point)), 0};
    portmath_status status = s.entries && s.points ? PORTMATH_OK : pm_no_memory();
    for (size_t i = 0; i < problems && status == PORTMATH_OK; i++) {
        s.entries[i].point.problem = &results->problems.items[i];
        for (int numbers = 0; numbers < 2; numbers++) {
            const pm_problem_text options = options_of(&results->problems.items[i], numbers);
            s.entries[i].options[numbers] = pm_hash(PM_HASH_SEED, options.text, strlen(options.text));
        }
    }
    for (int i = 0; i < PM_COUNT(rules) && status == PORTMATH_OK; i++)
        status = apply(&s, &rules[i]);
    *count = s.curves;
    free(s.entries);
    free(s.points);
    return status;
}
