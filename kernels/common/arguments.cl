/* Kernel arguments with names. A list in a header under kernels/ declares them once, for the kernel here and for its
 * launcher in src/opencl/engine/arguments.h:
 *
 *     #define SCALE_ARGUMENTS(X)                 \
 *         X(MATRIX, global element *restrict, a) \
 *         X(SCALAR, element, factor)             \
 *         X(SIZE, int, rows)
 *
 *   Kind      Type              The kernel has
 *   SIZE      int or index_t    args.NAME
 *   SCALAR    real or element   NAME
 *   BUFFER    a global pointer  NAME
 *   MATRIX    a global pointer  a batch of matrices: the view args.NAME, DATA_OF(NAME, index), MATRIX_OF(NAME, index)
 *   INTEGERS  global int *      a batch of pivots or info: INTEGERS_OF(NAME, index)
 *
 * A list starts with a buffer that is never absent, and has at least one size or view. A buffer that is absent gets
 * the first one's address, and must not be touched.
 *
 * A pointer is restrict unless an element that the launch writes is reached both through it and in another way: through
 * another argument, or by another work-item, as across a barrier. Disjoint blocks of one buffer may be restrict.
 */
#ifndef ARGUMENTS_CL
#define ARGUMENTS_CL

#include "common/element.cl"

/* Starts the definition of a kernel. */
#define KERNEL_WITH(name, LIST) \
    typedef struct {            \
        LIST(FIELD)             \
    } kernel_sizes;             \
    KERNEL name(LIST(PARAMETER) const kernel_sizes args)

/* Includes another list's arguments in this one. The launcher refers to them together as `name`. */
#define SHARED_ARGUMENTS(X, name, LIST) LIST(X)

/* If `step` is not negative, it is the batch stride. Otherwise the batch's offsets are in the table, starting at entry
 * -1 - step. */
typedef struct {
    index_t offset, row_stride, col_stride, step;
} view;

INLINE index_t offset_in_batch(view v, global const index_t *table, int index)
{
    return v.offset + (v.step >= 0 ? v.step * index : table[index - 1 - v.step]);
}

#define OFFSET_OF(name, index) offset_in_batch(args.name, name##_table, index)
#define DATA_OF(name, index) (name##_data + OFFSET_OF(name, index))

/* Every number in `args` is padded to the width of an index, so that no compiler has a gap to fill in its own way. */
#define FIELD(kind, type, name) FIELD_##kind(type, name)
#define FIELD_SIZE(type, name) FIELD_##type(name)
#define FIELD_SCALAR(type, name)
#define FIELD_BUFFER(type, name)
#define FIELD_MATRIX(type, name) view name;
#define FIELD_INTEGERS(type, name) FIELD_MATRIX(type, name) FIELD_int(name##_words)
#define FIELD_index_t(name) index_t name;
#if WIDE_INDICES
#define FIELD_int(name) int name, name##_padding;
#else
#define FIELD_int(name) int name;
#endif

#define PARAMETER(kind, type, name) PARAMETER_##kind(type, name)
#define PARAMETER_SIZE(type, name)
#define PARAMETER_SCALAR(type, name) const type name,
#define PARAMETER_BUFFER(type, name) type name,
#define PARAMETER_MATRIX(type, name) type name##_data, global const index_t *restrict name##_table,
#define PARAMETER_INTEGERS(type, name) PARAMETER_MATRIX(type, name)

#endif
