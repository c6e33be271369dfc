/* One operand of a trial: a device buffer, what it held before the call, and what it holds after. Every byte outside
 * the operand's elements holds a poison value, so a stray read spoils the answer and a stray write is seen. */
#ifndef PM_BENCH_TRIALS_DATA_H
#define PM_BENCH_TRIALS_DATA_H

#include "bench/trials/number.h"
#include "model/view.h"

typedef struct {
    const char *name;
    portmath_type type;
    int64_t count; /* of elements in the buffer */
    portmath_buffer *buffer;
    void *before, *after;
    bool *writable; /* for each element; NULL if the call may write none */
    portmath_matrix view;
} pm_data;

portmath_status pm_data_create(portmath_context *context, const char *name, portmath_type type, int64_t count,
                               bool output, pm_data *data);
void pm_data_destroy(pm_data *data);

static inline size_t pm_data_bytes(const pm_data *data) { return (size_t)(data->count * pm_type_size(data->type)); }

typedef struct {
    portmath_type type;
    portmath_layout layout;
    int64_t rows, cols, batch;
    bool output;
    bool may_repeat; /* the batch stride may be 0 */
} pm_matrix_request;

/* The matrix is dense if `random` is NULL. Otherwise it gets odd offsets and strides, gaps, or a table of offsets. */
portmath_status pm_data_create_matrix(portmath_context *context, const char *name, const pm_matrix_request *request,
                                      uint64_t *random, pm_data *data);

/* These do nothing for an operand that was never created. */
portmath_status pm_data_upload(const pm_data *data);
portmath_status pm_data_download(pm_data *data);
portmath_status pm_data_check_guards(const pm_data *data);

void pm_element_set(void *elements, portmath_type type, int64_t index, pm_number value);
float pm_half_to_float(uint16_t bits);

/* Checking spends its time here, so each type has its own code. */
static inline pm_number pm_element(const void *elements, portmath_type type, int64_t index)
{
    switch (type) {
    case PORTMATH_F32:
        return pm_real(((const float *)elements)[index]);
    case PORTMATH_F64:
        return pm_real(((const double *)elements)[index]);
    case PORTMATH_CF32:
        return (pm_number){((const float *)elements)[2 * index], ((const float *)elements)[2 * index + 1]};
    case PORTMATH_CF64:
        return (pm_number){((const double *)elements)[2 * index], ((const double *)elements)[2 * index + 1]};
    case PORTMATH_F16:
        return pm_real(pm_half_to_float(((const uint16_t *)elements)[index]));
    case PORTMATH_I32:
        return pm_real(((const int32_t *)elements)[index]);
    case PORTMATH_I64:
        return pm_real((long double)((const int64_t *)elements)[index]);
    }
    return pm_real(NAN);
}

/* One matrix of a batch in host memory. */
typedef struct {
    void *elements;
    pm_view view;
} pm_host_matrix;

/* `elements` is the operand's `before` or `after`. */
pm_host_matrix pm_data_matrix(const pm_data *data, void *elements, int64_t index, portmath_op op);

static inline int64_t pm_host_index(const pm_host_matrix *m, int64_t row, int64_t col)
{
    return m->view.offset + row * m->view.row_stride + col * m->view.col_stride;
}

static inline pm_number pm_host_get(const pm_host_matrix *m, int64_t row, int64_t col)
{
    const pm_number value = pm_element(m->elements, m->view.type, pm_host_index(m, row, col));
    return m->view.conjugate ? pm_conjugate(value) : value;
}

static inline void pm_host_set(const pm_host_matrix *m, int64_t row, int64_t col, pm_number value)
{
    pm_element_set(m->elements, m->view.type, pm_host_index(m, row, col), value);
}

/* Visits a matrix in the order of its storage. */
#define PM_FOR_ELEMENTS(m, row, col)                                                                                \
    for (int64_t by_cols = (m)->view.row_stride == 1, line = 0; line < (by_cols ? (m)->view.cols : (m)->view.rows); \
         line++)                                                                                                    \
        for (int64_t(row) = by_cols ? 0 : line, (col) = by_cols ? line : 0;                                         \
             (row) < (m)->view.rows && (col) < (m)->view.cols; (row) += by_cols, (col) += !by_cols)

/* Sets `before` to random numbers up to `scale`. */
void pm_data_fill(const pm_data *data, uint64_t *random, long double scale);

/* Copies `before` between matrices of one type, shape and layout. */
void pm_data_copy(const pm_data *to, const pm_data *from);

#endif
