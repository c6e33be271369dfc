#include "bench/sweep.h"

#include "base/error.h"
#include "base/text.h"
#include "model/fft_shape.h"

#include <inttypes.h>
#include <string.h>

#define DIGITS "0123456789"

typedef struct {
    const char *cursor;
    int64_t number, most;
    pm_sweep_instance *instance;
} expansion;

static void put_text(expansion *e, const char *text, size_t size)
{
    pm_append(e->instance->text, sizeof e->instance->text, "%.*s", (int)size, text);
}

static portmath_status note_count(expansion *e, int64_t count)
{
    if (count > e->most)
        return pm_invalid("a sweep has %" PRId64 " sizes; the limit is %" PRId64, count, e->most);
    if (e->instance->count > 1 && count != e->instance->count)
        return pm_invalid("sweeps on one line advance together, but these have %" PRId64 " and %" PRId64 " sizes",
                          e->instance->count, count);
    e->instance->count = count;
    return PORTMATH_OK;
}

static portmath_status take_number(const char **cursor, const char *what, int64_t least, int64_t *value)
{
    char digits[32];
    const size_t length = strspn(*cursor, DIGITS);
    snprintf(digits, sizeof digits, "%.*s", (int)pm_min((int64_t)length, sizeof digits - 1), *cursor);
    *cursor += length;
    return pm_integer_parse(what, digits, least, PM_MAX_EXTENT, value);
}

static portmath_status take_size(const char **cursor, int64_t *value)
{
    return take_number(cursor, "a size in a sweep", 0, value);
}

/* *step stays 0 for a range that doubles. */
static portmath_status take_step(const char **cursor, int64_t *step)
{
    if (**cursor != '+')
        return PORTMATH_OK;
    ++*cursor;
    return take_number(cursor, "the step of a sweep", 1, step);
}

static portmath_status put_range(expansion *e, int64_t first, int64_t last, int64_t step)
{
    if (first == 0)
        return pm_invalid("a sweep cannot start at 0");
    if (last < first)
        return pm_invalid("the sweep %" PRId64 "..%" PRId64 " ends before it starts", first, last);
    const int64_t count =
        step ? (last - first) / step + 1 : 1 + __builtin_ctzll((unsigned long long)pm_floor_pow2(last / first));
    const int64_t number = pm_min(e->number, count - 1);
    pm_append(e->instance->text, sizeof e->instance->text, "%" PRId64, step ? first + number * step : first << number);
    return note_count(e, count);
}

static portmath_status expand_range(expansion *e)
{
    int64_t first = 0, last = 0, step = 0;
    PM_TRY(take_size(&e->cursor, &first));
    e->cursor += strlen("..");
    PM_TRY(take_size(&e->cursor, &last));
    PM_TRY(take_step(&e->cursor, &step));
    return put_range(e, first, last, step);
}

/* Each item consists of `characters`. Slashes separate them, since commas could be read as separating thousands. */
static portmath_status expand_list(expansion *e, const char *characters)
{
    const char *chosen = e->cursor;
    int64_t count = 0;
    for (; count == 0 || *e->cursor == '/'; count++) {
        e->cursor += count > 0;
        if (strspn(e->cursor, DIGITS) == 0)
            return pm_invalid("a size is missing from a list");
        chosen = count <= e->number ? e->cursor : chosen;
        e->cursor += strspn(e->cursor, characters);
    }
    put_text(e, chosen, strspn(chosen, characters));
    return note_count(e, count);
}

typedef struct {
    int rank;
    int64_t lengths[PM_FFT_MAX_DIMS];
} shape;

static bool at_cross(const char *cursor) { return (*cursor == 'x' || *cursor == 'X') && strspn(cursor + 1, DIGITS); }

/* False unless AxB, or a longer shape, is there. */
static bool take_shape(const char **cursor, shape *s)
{
    for (s->rank = 0; s->rank == 0 || (at_cross(*cursor) && s->rank < PM_FFT_MAX_DIMS); s->rank++) {
        *cursor += s->rank > 0;
        if (strspn(*cursor, DIGITS) == 0 || take_size(cursor, &s->lengths[s->rank]) != PORTMATH_OK)
            return false;
    }
    return s->rank > 1;
}

typedef struct {
    shape first, last;
    int count;
    bool range, same_rank;
    const char *end;
} shape_sweep;

/* False unless the value is a range or a list of nothing but shapes. */
static bool read_shapes(const char *cursor, shape_sweep *s)
{
    *s = (shape_sweep){.count = 1, .same_rank = true};
    if (!take_shape(&cursor, &s->first))
        return false;
    s->range = strncmp(cursor, "..", 2) == 0;
    for (; s->range ? s->count == 1 : *cursor == '/'; s->count++) {
        cursor += s->range ? 2 : 1;
        if (!take_shape(&cursor, &s->last))
            return false;
        s->same_rank &= s->last.rank == s->first.rank;
    }
    s->end = cursor;
    cursor += s->range && *cursor == '+' ? 1 + strspn(cursor + 1, DIGITS) : 0;
    return s->count > 1 && strspn(cursor, "xX./") == 0;
}

/* AxB..CxD could also be a 3-D shape whose middle length is swept, so it is refused. Two squares are taken as 2-D. With
 * more or longer shapes, the other reading would have four or more dimensions, so they are accepted. */
static portmath_status check_one_reading(const char *start, const shape_sweep *s)
{
    const int size = (int)pm_min(s->end - start, 60);
    const int64_t *const a = s->first.lengths, *const b = s->last.lengths;
    if (!s->same_rank)
        return pm_invalid("'%.*s' is ambiguous: its shapes differ in their dimensions; give each a line of its own",
                          size, start);
    if (s->count > 2 || s->first.rank > 2 || (a[0] == a[1] && b[0] == b[1]))
        return PORTMATH_OK;
    const char *const mark = s->range ? ".." : "/";
    char flat[128] = "";
    for (int d = 0; d < 2; d++) {
        pm_append(flat, sizeof flat, "%s%" PRId64, d ? "x" : "", a[d]);
        if (a[d] != b[d])
            pm_append(flat, sizeof flat, "%s%" PRId64, mark, b[d]);
    }
    return pm_invalid("'%.*s' is ambiguous: write %s for 2-D shapes, or %" PRId64 "x%" PRId64 "x%" PRId64 "%s%" PRId64
                      "x%" PRId64 "x%" PRId64 " for 3-D ones",
                      size, start, flat, a[0], a[1], b[1], mark, a[0], b[0], b[1]);
}

/* In a range, a length that is the same at both ends stays as it is. */
static portmath_status expand_shapes(expansion *e, const shape_sweep *s)
{
    PM_TRY(check_one_reading(e->cursor, s));
    if (!s->range)
        return expand_list(e, DIGITS "xX");
    int64_t step = 0;
    e->cursor = s->end;
    PM_TRY(take_step(&e->cursor, &step));
    for (int d = 0; d < s->first.rank; d++) {
        put_text(e, "x", d > 0);
        if (s->first.lengths[d] == s->last.lengths[d])
            pm_append(e->instance->text, sizeof e->instance->text, "%" PRId64, s->first.lengths[d]);
        else
            PM_TRY(put_range(e, s->first.lengths[d], s->last.lengths[d], step));
    }
    return PORTMATH_OK;
}

portmath_status pm_sweep_expand(const char *line, int64_t number, int64_t most, pm_sweep_instance *instance)
{
    expansion e = {line, number, most, instance};
    *instance->text = '\0';
    instance->count = 1;
    while (*e.cursor) {
        const size_t digits = strspn(e.cursor, DIGITS);
        const char *const after = e.cursor + digits;
        shape_sweep shapes;
        if (e.cursor > line && !at_cross(e.cursor - 1) && read_shapes(e.cursor, &shapes)) {
            PM_TRY(expand_shapes(&e, &shapes));
        } else if (digits > 0 && strncmp(after, "..", 2) == 0) {
            PM_TRY(expand_range(&e));
        } else if (digits > 0 && *after == '/' && strspn(after + 1, DIGITS) > 0) {
            PM_TRY(expand_list(&e, DIGITS));
        } else {
            const size_t plain = digits > 0 ? digits : strcspn(e.cursor, DIGITS);
            put_text(&e, e.cursor, plain);
            e.cursor += plain;
        }
    }
    return PORTMATH_OK;
}
