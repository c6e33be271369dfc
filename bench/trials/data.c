#include "bench/trials/data.h"

#include "base/error.h"
#include "base/machine.h"
#include "bench/trials/parallel.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { POISON = 0xff, /* NaN in every floating-point type, and -1 in the integers */ ALIGNMENT = 128 };

static portmath_status poison_blocks(const void *job, pm_share *share)
{
    char *const memory = *(char *const *)job;
    memset(memory + share->first * ALIGNMENT, POISON, (size_t)(share->end - share->first) * ALIGNMENT);
    return PORTMATH_OK;
}

/* The fill is threaded, since most of the time goes to mapping the pages. */
static void *poisoned(size_t bytes)
{
    const size_t blocks = bytes / ALIGNMENT + 1;
    char *const memory = pm_aligned_alloc(ALIGNMENT, blocks * ALIGNMENT);
    if (memory)
        pm_parallel(&memory, poison_blocks, (int64_t)blocks, ALIGNMENT / sizeof(double), NULL);
    return memory;
}

/* A line is a column or a row, whichever is stored in one piece. Lines are numbered through the whole batch. */
static int64_t line_length(const portmath_matrix *m) { return m->layout == PORTMATH_COL_MAJOR ? m->rows : m->cols; }
static int64_t lines_in_one(const portmath_matrix *m) { return m->layout == PORTMATH_COL_MAJOR ? m->cols : m->rows; }

static int64_t line_start(const pm_data *data, int64_t line)
{
    const int64_t lines = lines_in_one(&data->view);
    return pm_data_matrix(data, NULL, line / lines, PORTMATH_NO_TRANS).view.offset + line % lines * data->view.ld;
}

/* With a batch stride of 0 the lines coincide, so the work stays on one thread. */
static void for_lines(const pm_data *data, const void *job, pm_share_worker work)
{
    const portmath_matrix *const m = &data->view;
    pm_parallel(job, work, m->batch * lines_in_one(m), m->batch_stride == 0 && m->batch > 1 ? 0 : line_length(m), NULL);
}

static portmath_status allow_writes(const void *job, pm_share *share)
{
    const pm_data *const data = job;
    for (int64_t line = share->first; line < share->end; line++)
        memset(data->writable + line_start(data, line), true, (size_t)line_length(&data->view));
    return PORTMATH_OK;
}

portmath_status pm_data_create(portmath_context *context, const char *name, portmath_type type, int64_t count,
                               bool output, pm_data *data)
{
    data->name = name;
    data->type = type;
    data->count = count;
    const int64_t bytes = pm_size_mul(count, pm_type_size(type));
    PM_TRY(portmath_buffer_create(context, (uint64_t)bytes > SIZE_MAX ? SIZE_MAX : (size_t)bytes, &data->buffer));
    data->before = poisoned(pm_data_bytes(data));
    data->after = poisoned(pm_data_bytes(data));
    data->writable = output ? calloc((size_t)count + 1, sizeof(bool)) : NULL;
    return data->before && data->after && (data->writable || !output) ? PORTMATH_OK : pm_no_memory();
}

void pm_data_destroy(pm_data *data)
{
    portmath_buffer_destroy(data->buffer);
    pm_aligned_free(data->before);
    pm_aligned_free(data->after);
    free(data->writable);
    free((void *)data->view.batch_offsets);
    *data = (pm_data){0};
}

/* One time in four everything stays a multiple of 16 bytes, so that kernels take their aligned paths too. */
static portmath_status scatter(portmath_matrix *view, bool may_repeat, uint64_t *random)
{
    const int64_t unit = pm_random_between(random, 0, 3) == 0 ? 8 : 1,
                  lines = view->layout == PORTMATH_COL_MAJOR ? view->cols : view->rows;
    view->ld = pm_round_up(view->ld + pm_random_between(random, 0, 3), unit);
    view->offset = unit * pm_random_between(random, 1, 7);
    view->batch_stride = view->ld * lines + unit * pm_random_between(random, 0, 3);
    const int64_t style = pm_random_between(random, 0, 3);
    if (style == 0 && may_repeat)
        view->batch_stride = 0;
    if (style != 1)
        return PORTMATH_OK;
    int64_t *const offsets = calloc((size_t)view->batch, sizeof *offsets);
    for (int64_t i = 0; offsets && i < view->batch; i++)
        offsets[i] = (view->batch - 1 - i) * view->batch_stride;
    view->batch_offsets = offsets;
    return offsets ? PORTMATH_OK : pm_no_memory();
}

portmath_status pm_data_create_matrix(portmath_context *context, const char *name, const pm_matrix_request *request,
                                      uint64_t *random, pm_data *data)
{
    portmath_matrix *const view = &data->view;
    const bool col_major = request->layout == PORTMATH_COL_MAJOR;
    *view = portmath_matrix_dense(NULL, request->type, request->rows, request->cols, request->batch);
    view->layout = request->layout;
    view->ld = col_major ? request->rows : request->cols;
    if (random)
        PM_TRY(scatter(view, request->may_repeat, random));
    const int64_t one = view->ld * (col_major ? request->cols : request->rows);
    const int64_t count = pm_size_add(pm_size_mul(view->batch - 1, view->batch_stride), one + 2 * view->offset);
    PM_TRY(pm_data_create(context, name, request->type, count, request->output, data));
    view->buffer = data->buffer;
    if (data->writable)
        for_lines(data, data, allow_writes);
    return PORTMATH_OK;
}

portmath_status pm_data_upload(const pm_data *data)
{
    return data->buffer ? portmath_buffer_write(data->buffer, 0, pm_data_bytes(data), data->before) : PORTMATH_OK;
}
portmath_status pm_data_download(pm_data *data)
{
    return data->buffer ? portmath_buffer_read(data->buffer, 0, pm_data_bytes(data), data->after) : PORTMATH_OK;
}

portmath_status pm_data_check_guards(const pm_data *data)
{
    if (!data->buffer || (!data->writable && memcmp(data->before, data->after, pm_data_bytes(data)) == 0))
        return PORTMATH_OK;
    const int64_t size = pm_type_size(data->type);
    const bool *const first_guard = data->writable ? memchr(data->writable, false, (size_t)data->count + 1) : NULL;
    for (int64_t i = first_guard ? first_guard - data->writable : 0; i < data->count; i++)
        if (!(data->writable && data->writable[i]) &&
            memcmp((const char *)data->before + i * size, (const char *)data->after + i * size, (size_t)size) != 0)
            return pm_fail(PORTMATH_DEVICE_ERROR,
                           "wrong answer: element %" PRId64 " of the buffer of %s was changed, and is no output", i,
                           data->name);
    return PORTMATH_OK;
}

float pm_half_to_float(uint16_t bits)
{
    const int exponent = bits >> 10 & 31, fraction = bits & 1023;
    const float size = exponent == 31  ? (fraction ? NAN : INFINITY)
                       : exponent == 0 ? (float)fraction * 0x1p-24F
                                       : (float)((fraction + 1024) * (INT64_C(1) << exponent)) * 0x1p-25F;
    return bits >> 15 ? -size : size;
}

static uint16_t half_of(float value)
{
    if (isnan(value))
        return 0x7e00;
    if (fabsf(value) >= 0x1p16F)
        return value < 0 ? 0xfc00 : 0x7c00;
    const int exponent = (int)pm_max(-14, value == 0 ? -14 : ilogbf(value));
    const long steps = lrintf(ldexpf(fabsf(value), 10 - exponent));
    return (uint16_t)((value < 0 ? 0x8000 : 0) + (exponent + 14) * 1024L + steps);
}

void pm_element_set(void *elements, portmath_type type, int64_t index, pm_number value)
{
    const int parts = pm_type_parts(type);
    for (int64_t at = parts * index; at < parts * (index + 1); at++) {
        const long double x = at == parts * index ? value.re : value.im;
        switch (type) {
        case PORTMATH_F32:
        case PORTMATH_CF32:
            ((float *)elements)[at] = (float)x;
            break;
        case PORTMATH_F64:
        case PORTMATH_CF64:
            ((double *)elements)[at] = (double)x;
            break;
        case PORTMATH_F16:
            ((uint16_t *)elements)[at] = half_of((float)x);
            break;
        case PORTMATH_I32:
            ((int32_t *)elements)[at] = (int32_t)x;
            break;
        case PORTMATH_I64:
            ((int64_t *)elements)[at] = (int64_t)x;
        }
    }
}

pm_host_matrix pm_data_matrix(const pm_data *data, void *elements, int64_t index, portmath_op op)
{
    const portmath_matrix *const m = &data->view;
    const bool by_cols = m->layout == PORTMATH_COL_MAJOR;
    const pm_view view = {.type = m->type,
                          .rows = m->rows,
                          .cols = m->cols,
                          .row_stride = by_cols ? 1 : m->ld,
                          .col_stride = by_cols ? m->ld : 1,
                          .offset = m->offset + (m->batch_offsets ? m->batch_offsets[index] : index * m->batch_stride),
                          .batch = 1};
    return (pm_host_matrix){elements, pm_view_apply(view, op)};
}

typedef struct {
    const pm_data *data;
    uint64_t random;
    long double scale;
} filling;

static portmath_status fill_lines(const void *job, pm_share *share)
{
    const filling *const f = job;
    const portmath_type type = f->data->type;
    const int64_t parts = pm_type_parts(type), length = line_length(&f->data->view);
    uint64_t random = pm_random_after(f->random, share->first * length * parts);
    for (int64_t line = share->first; line < share->end; line++) {
        const int64_t start = line_start(f->data, line);
        for (int64_t i = start; i < start + length; i++)
            pm_element_set(f->data->before, type, i, pm_scaled(pm_random_number(&random, parts == 2), f->scale));
    }
    return PORTMATH_OK;
}

void pm_data_fill(const pm_data *data, uint64_t *random, long double scale)
{
    const portmath_matrix *const m = &data->view;
    for_lines(data, &(filling){data, *random, scale}, fill_lines);
    *random = pm_random_after(*random, m->batch * m->rows * m->cols * pm_type_parts(data->type));
}

static portmath_status copy_lines(const void *job, pm_share *share)
{
    const pm_data *const to = ((const pm_data *const *)job)[0], *const from = ((const pm_data *const *)job)[1];
    const int64_t size = pm_type_size(to->type);
    for (int64_t line = share->first; line < share->end; line++)
        memcpy((char *)to->before + line_start(to, line) * size, (char *)from->before + line_start(from, line) * size,
               (size_t)(line_length(&to->view) * size));
    return PORTMATH_OK;
}

void pm_data_copy(const pm_data *to, const pm_data *from) { for_lines(to, (const pm_data *[]){to, from}, copy_lines); }
