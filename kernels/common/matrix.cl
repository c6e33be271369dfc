/* Batches of strided matrices as kernel arguments. The host's pm_pass_matrix fills a MATRIX_ARGUMENT. */
#ifndef MATRIX_CL
#define MATRIX_CL

#include "common/element.cl"

/* The view is (offset, row stride, column stride, step). A step that is not negative is the batch stride.
 * Otherwise the batch's offsets are in the table, from entry -1 - step. */
#define VIEW_ARGUMENT(type, name) global type *name##_data, global const index_t *name##_table, const index4 name##_view
#define VIEW_OFFSET(name, index) view_offset(name##_table, name##_view, index)

INLINE index_t view_offset(global const index_t *table, index4 view, int index)
{
    return view.x + (view.w >= 0 ? view.w * index : table[index - 1 - view.w]);
}

typedef struct {
    global element *data;
    index_t row_stride, col_stride;
} matrix;

#define MATRIX_ARGUMENT(name) VIEW_ARGUMENT(element, name)
#define MATRIX(name, index) make_matrix(name##_data + VIEW_OFFSET(name, index), name##_view.y, name##_view.z)

INLINE matrix make_matrix(global element *data, index_t row_stride, index_t col_stride)
{
    const matrix m = {data, row_stride, col_stride};
    return m;
}

INLINE global element *at(matrix m, int row, int col) { return m.data + row * m.row_stride + col * m.col_stride; }
INLINE matrix block(matrix m, int row, int col) { return make_matrix(at(m, row, col), m.row_stride, m.col_stride); }

/* Elements as a GEMM's operands hold them. */
#if HALF_STORAGE
#define STORED half
INLINE element load_stored(global const half *p) { return vload_half(0, p); }
INLINE void store_stored(element value, global half *p) { vstore_half_rte(value, 0, p); }
#else
#define STORED element
INLINE element load_stored(global const element *p) { return *p; }
INLINE void store_stored(element value, global element *p) { *p = value; }
#endif

#endif
