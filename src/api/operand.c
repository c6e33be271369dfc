#include "api/operand.h"

#include "model/types.h"

#include <inttypes.h>

portmath_matrix portmath_matrix_dense(portmath_buffer *buffer, portmath_type type, int64_t rows, int64_t cols,
                                      int64_t batch)
{
    return (portmath_matrix){.buffer = buffer,
                             .type = type,
                             .layout = PORTMATH_COL_MAJOR,
                             .rows = rows,
                             .cols = cols,
                             .ld = pm_max(rows, 1),
                             .batch = batch,
                             .batch_stride = pm_size_mul(pm_max(rows, 0), pm_max(cols, 0))};
}

static portmath_status check_range(const char *name, const char *field, int64_t value, int64_t most)
{
    if (value < 0)
        return pm_invalid("%s.%s is %" PRId64 "; it must not be negative", name, field, value);
    if (value > most)
        return pm_invalid("%s.%s is %" PRId64 "; the limit is %" PRId64, name, field, value, most);
    return PORTMATH_OK;
}

static portmath_status check_fields(const char *name, const portmath_matrix *m)
{
    if ((unsigned)m->type >= PM_TYPE_COUNT)
        return pm_invalid("%s.type is %d, which is no portmath_type", name, (int)m->type);
    if ((unsigned)m->layout > PORTMATH_ROW_MAJOR)
        return pm_invalid("%s.layout is %d, which is no portmath_layout", name, (int)m->layout);
    PM_TRY(check_range(name, "rows", m->rows, PM_MAX_EXTENT));
    PM_TRY(check_range(name, "cols", m->cols, PM_MAX_EXTENT));
    PM_TRY(check_range(name, "batch", m->batch, PM_MAX_EXTENT));
    PM_TRY(check_range(name, "ld", m->ld, INT64_MAX));
    PM_TRY(check_range(name, "offset", m->offset, INT64_MAX));
    PM_TRY(check_range(name, "batch_stride", m->batch_offsets ? 0 : m->batch_stride, INT64_MAX));
    if (m->batch == 0 && m->buffer)
        return pm_invalid("%s.batch is 0; it must be at least 1, unless %s.buffer is NULL", name, name);
    const bool by_columns = m->layout == PORTMATH_COL_MAJOR;
    if (m->ld < (by_columns ? m->rows : m->cols))
        return pm_invalid("%s.ld is %" PRId64 "; it must be at least the %" PRId64 " %s", name, m->ld,
                          by_columns ? m->rows : m->cols,
                          by_columns ? "rows of a column-major view" : "cols of a row-major view");
    return PORTMATH_OK;
}

/* A stride that is never used may hold anything, so `ld` then gets its dense value, and batch_stride 0. */
static pm_view view_of(const portmath_matrix *m)
{
    const bool by_columns = m->layout == PORTMATH_COL_MAJOR;
    const int64_t line = by_columns ? m->rows : m->cols, lines = by_columns ? m->cols : m->rows;
    const int64_t ld = lines > 1 && line > 0 ? m->ld : pm_max(line, 1);
    return (pm_view){.memory = m->buffer ? m->buffer->memory : NULL,
                     .type = m->type,
                     .rows = m->rows,
                     .cols = m->cols,
                     .row_stride = by_columns ? 1 : ld,
                     .col_stride = by_columns ? ld : 1,
                     .offset = m->offset,
                     .batch = m->batch,
                     .batch_stride = m->batch > 1 && !m->batch_offsets ? m->batch_stride : 0,
                     .batch_offsets = m->batch_offsets};
}

static portmath_status check_bounds(const char *name, const pm_view *view, size_t buffer_bytes)
{
    int64_t farthest = pm_size_mul(view->batch - 1, view->batch_stride);
    for (int64_t i = 0; view->batch_offsets && i < view->batch; i++) {
        if (view->batch_offsets[i] < 0)
            return pm_invalid("%s.batch_offsets[%" PRId64 "] is %" PRId64 "; it must not be negative", name, i,
                              view->batch_offsets[i]);
        farthest = pm_max(farthest, view->batch_offsets[i]);
    }
    const int64_t within =
        pm_size_add(pm_size_mul(view->rows - 1, view->row_stride), pm_size_mul(view->cols - 1, view->col_stride));
    const int64_t last = pm_size_add(pm_size_add(view->offset, farthest), within);
    const int64_t held = (int64_t)buffer_bytes / pm_type_size(view->type);
    if (last >= held)
        return pm_invalid("%s reaches element %" PRId64 "%s, but its buffer holds %" PRId64 " elements of %s", name,
                          last, last == INT64_MAX ? " or beyond" : "", held, pm_type_name(view->type));
    return PORTMATH_OK;
}

portmath_status pm_matrix_check(const portmath_context *context, const char *name, const portmath_matrix *matrix,
                                pm_view *view)
{
    if (!matrix)
        return pm_invalid("%s is NULL", name);
    PM_TRY(check_fields(name, matrix));
    *view = view_of(matrix);
    if (matrix->buffer)
        PM_TRY(pm_context_check_owner(context, matrix->buffer->context, name));
    if (pm_view_is_empty(view)) {
        view->offset = view->batch_stride = 0;
        view->batch_offsets = NULL;
        return PORTMATH_OK;
    }
    if (!matrix->buffer)
        return pm_invalid("%s.buffer is NULL", name);
    PM_TRY(pm_buffer_check_alignment(matrix->buffer, matrix->type, name));
    return check_bounds(name, view, matrix->buffer->bytes);
}

/* With batch_offsets, this covers only the first matrix. */
static pm_footprint footprint_of(const pm_view *view)
{
    pm_footprint footprint = pm_view_footprint(view);
    footprint.start += view->batch_offsets ? view->batch_offsets[0] * footprint.size : 0;
    return footprint;
}

portmath_status pm_output_check_itself(const pm_named_view *output)
{
    const pm_view *const view = &output->view;
    for (int64_t i = 1; view->batch_offsets && i < view->batch; i++)
        if (view->batch_offsets[i] == view->batch_offsets[i - 1])
            return pm_invalid("%s.batch_offsets[%" PRId64
                              "] repeats the one before; the matrices of an output must not overlap",
                              output->name, i);
    if (view->batch == 1 || view->batch_offsets || pm_view_is_empty(view))
        return PORTMATH_OK;
    const pm_footprint footprint = footprint_of(view);
    if (pm_footprint_overlaps_itself(&footprint))
        return pm_invalid("%s.batch_stride is %" PRId64 "; the matrices of an output must not overlap", output->name,
                          view->batch_stride);
    return PORTMATH_OK;
}

portmath_status pm_output_check_apart(const pm_named_view *output, const pm_named_view *other)
{
    if (other->view.memory != output->view.memory || pm_view_is_empty(&output->view) || pm_view_is_empty(&other->view))
        return PORTMATH_OK;
    const pm_footprint ours = footprint_of(&output->view), theirs = footprint_of(&other->view);
    if (pm_footprints_overlap(&ours, &theirs))
        return pm_invalid("%s overlaps %s; an output shares no element with another argument", output->name,
                          other->name);
    return PORTMATH_OK;
}
