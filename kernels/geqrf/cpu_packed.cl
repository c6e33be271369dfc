/* The QR of a matrix that is packed as strips, on CPUs. It is left-looking: a chunk of strips stays in the cache while
 * the earlier reflectors pass over it. Each strip goes back to the matrix as soon as it is final. */
#ifndef GEQRF_CPU_PACKED_CL
#define GEQRF_CPU_PACKED_CL

#include "geqrf/cpu_update.cl"

typedef struct {
    matrix a, tau;
    global vector *data;
    int m, n;
    index_t next; /* the offset from A to the next matrix that this core will pack, or 0 */
} packed;

INLINE index_t strip_stride(const packed *p) { return (index_t)p->m + ELEMENTS; }
INLINE global vector *notes_of(const packed *p, int strip) { return p->data + strip * strip_stride(p); }
INLINE global vector *rows_of(const packed *p, int strip) { return notes_of(p, strip) + ELEMENTS; }
INLINE int columns_of(const packed *p, int strip) { return min(ELEMENTS, p->n - strip * ELEMENTS); }

INLINE void move_strips(const packed *p, int first, int end, const bool inward)
{
    NO_UNROLL
    for (int strip = first; strip < end; strip++) {
        const matrix columns = block(p->a, 0, strip * ELEMENTS);
        if (inward)
            pack_strip(rows_of(p, strip), &columns, p->m, columns_of(p, strip));
        else
            unpack_strip(rows_of(p, strip), &columns, p->m, columns_of(p, strip));
    }
}

/* Applies the reflectors of strips `from` to `to` - 1 to strips `first` to `end` - 1, which are at most one chunk. */
INLINE void update_chunk(const packed *p, int from, int to, int first, int end)
{
    NO_UNROLL
    for (int strip = from, top = from * ELEMENTS; strip < to && top < p->m && first < end; strip++, top += ELEMENTS)
        apply_strip(notes_of(p, strip), rows_of(p, strip) + top, rows_of(p, first) + top, strip_stride(p), p->m - top,
                    end - first);
}

/* The hardware prefetcher handles longer columns by itself. */
#define LONGEST_FETCH (4096 / (int)sizeof(element))

/* Chooses what to prefetch: the columns one chunk further on. For a row-major matrix it is a piece of the next matrix,
 * of the same size. */
INLINE void find_lines_after(const packed *p, int strip, wanted_lines *lines)
{
    const int strips = ceil_div(p->n, ELEMENTS), later = strip + min(strips, CHUNK_STRIPS);
    const bool by_columns = p->a.row_stride == 1, wraps = later >= strips || !by_columns;
    lines->stride = by_columns ? p->a.col_stride : p->m;
    lines->first = p->a.data + (wraps ? p->next : 0) + later % strips * ELEMENTS * lines->stride;
    lines->bytes = p->next != 0 && p->m <= LONGEST_FETCH ? p->m * (int)sizeof(element) : 0;
}

INLINE void finish_strip(const packed *p, int strip)
{
    const int top = min(strip * ELEMENTS, p->m), count = p->m - top, cols = columns_of(p, strip);
    wanted_lines soon;
    find_lines_after(p, strip, &soon);
    factor_strip(notes_of(p, strip), rows_of(p, strip) + top, count, cols, &soon);
    move_strips(p, strip, strip + 1, false);
    drop_triangle(rows_of(p, strip) + top, count);
    NO_UNROLL
    for (int j = 0; j < min(count, cols) && p->tau.data; j++)
        *at(p->tau, top + j, 0) = *lane_of(notes_of(p, strip) + j, j);
}

/* Factors strips `first` to `end` - 1. The reflectors of the strips before `from` have already been applied to them. */
NOINLINE void factor_strips(const packed *p, int from, int first, int end, bool are_packed)
{
    NO_UNROLL
    for (int chunk = first; chunk < end; chunk += CHUNK_STRIPS) {
        const int chunk_end = min(chunk + CHUNK_STRIPS, end);
        if (!are_packed)
            move_strips(p, chunk, chunk_end, true);
        update_chunk(p, from, chunk, chunk, chunk_end);
        NO_UNROLL
        for (int strip = chunk; strip < chunk_end; strip++) {
            finish_strip(p, strip);
            update_chunk(p, strip, strip + 1, strip + 1, chunk_end);
        }
    }
}

#endif
