/* A matrix in full, banded or packed storage, seen as lines: its columns or its rows, whichever are contiguous. */
#ifndef LINES_CL
#define LINES_CL

#include "common/arguments.cl"
#include "lines/arguments.h"

typedef struct {
    global STORED *data;
    index_t stride;
    int length, count, low, high, packing, diagonal;
} lines;

#define LINES_OF(index)                                                                                   \
    {                                                                                                     \
        DATA_OF(a, index), args.a.col_stride, args.length, args.count, args.low, args.high, args.packing, \
            args.diagonal                                                                                 \
    }
#define ELEMENT_OF(name, index, i) load_stored(DATA_OF(name, index) + (i)*args.name.row_stride)

/* Returns the address of position 0 of line j, even if that position is not stored. */
INLINE global STORED *line_of(const lines *a, int j)
{
    const index_t triangle = j % 2 ? (index_t)j * (j / 2 + 1) : (index_t)(j / 2) * (j + 1);
    return a->data + (a->packing == LINES_EVEN      ? j * a->stride
                      : a->packing == LINES_GROWING ? triangle
                                                    : (index_t)j * a->length - triangle);
}

/* Returns the stride from line j to line j + 1. */
INLINE index_t step_after(const lines *a, int j)
{
    return a->packing == LINES_EVEN ? a->stride : a->packing == LINES_GROWING ? j + 1 : a->length - j - 1;
}

/* Returns i + offset clamped to [0, limit], without overflow. */
INLINE int within(int i, int offset, int limit) { return offset >= limit - i ? limit : max(i + offset, 0); }

INLINE int first_of(const lines *a, int j) { return within(j, a->low, a->length); }
INLINE int end_of(const lines *a, int j) { return within(j, a->high + 1, a->length); }

/* These give the half-open range of the lines that have position i. */
INLINE int first_with(const lines *a, int i) { return within(i, -a->high, a->count); }
INLINE int end_with(const lines *a, int i) { return within(i, 1 - a->low, a->count); }

INLINE element as_diagonal(const lines *a, element stored, bool conjugate)
{
    return a->diagonal == DIAGONAL_REAL ? from_real(parts_of(stored).x) : conjugate_if(stored, conjugate);
}

INLINE element diagonal_of(const lines *a, int j, bool conjugate)
{
    return as_diagonal(a, load_stored(line_of(a, j) + j), conjugate);
}

#define CONJUGATES_DIAGONAL (args.dots ? args.conjugate_dots : args.conjugate_sweeps)

INLINE void finish_product(element sum, element alpha, element beta, global STORED *y)
{
    store_result(is_zero(beta) ? scaled(sum, alpha) : scaled(sum, alpha) + scaled(load_stored(y), beta), y);
}

INLINE int origin_of_block(const lines *a, int first_line)
{
    return first_of(a, first_line) / LINES_ALIGNMENT * LINES_ALIGNMENT;
}

/* A task's matrix, block and chunk, and its ranges of lines and of positions. The range of positions may be empty. */
typedef struct {
    int index, block, chunk, first_line, end_line, origin, first, end;
} strip;

#define OPEN_STRIP(s, a, task)                                                                                        \
    strip s = {                                                                                                       \
        (task) / args.chunks / args.blocks, (task) / args.chunks % args.blocks, (task) % args.chunks, 0, 0, 0, 0, 0}; \
    const lines a = LINES_OF(s.index);                                                                                \
    s.first_line = (args.first_block + s.block) * args.block;                                                         \
    s.end_line = within(s.first_line, args.block, args.count);                                                        \
    s.origin = origin_of_block(&a, s.first_line);                                                                     \
    s.first = within(s.origin, s.chunk * args.chunk, args.length);                                                    \
    s.end = within(s.first, args.chunk, end_of(&a, s.end_line - 1))

#define SWEPT_OF(index, number) (swept + ((index_t)(index)*args.blocks + (number)) * args.width)
#define DOTTED_OF(index, number, part) \
    (dotted + (((index_t)(index)*args.blocks + (number)) * args.chunks + (part)) * args.block)

#endif
