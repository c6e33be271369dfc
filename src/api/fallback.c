#include "api/fallback.h"

#include "base/error.h"
#include "model/problem.h"
#include "opencl/opencl.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* A window starts at a multiple of this, so its elements are aligned as well as they were in their buffer. */
enum { WINDOW_ALIGNMENT = 128, KERNEL_ALIGNMENT = 16 };

typedef enum {
    SHIFTED, /* OpenCL's own buffer, with adjusted offsets */
    WRAPPED, /* host memory, wrapped in place */
    STAGED   /* a copy */
} window_kind;

/* The range of a vendor's buffer that the call touches. Operands in one buffer share a window, so they still alias. */
typedef struct {
    const pm_memory *source;
    window_kind kind;
    int64_t start, end; /* in bytes */
    int64_t skew; /* bytes from the aligned address where the kernels' memory starts to the buffer; unused if STAGED */
    bool written;
    char *host; /* the bytes themselves, or their staged copy */
    pm_memory *generic;
} window;

typedef struct {
    const pm_backend *vendor;
    pm_stream *stream, *generic;
    pm_extent extents[PM_MOST_OPERANDS];
    window windows[PM_MOST_OPERANDS], *window_of[PM_MOST_OPERANDS];
    int extent_count, window_count;
} fallback_state;

static size_t size_of(const window *w) { return (size_t)(w->end - w->start); }

static int64_t start_of_copy(const pm_extent *extent, int64_t copy)
{
    return extent->footprint.start + (extent->batch_offsets ? extent->batch_offsets[copy] * extent->footprint.size : 0);
}

static window window_over(const fallback_state *l, const pm_extent *extent)
{
    window w = {.source = *extent->memory, .kind = STAGED, .start = extent->offset ? INT64_MAX : 0};
    if (l->vendor == &pm_opencl_backend) {
        w.kind = SHIFTED;
        w.skew = (int64_t)pm_opencl_memory_skew(w.source);
    } else if (!pm_fallback_is_staged(l->vendor)) {
        w.kind = WRAPPED;
        w.skew = (int64_t)((uintptr_t)l->vendor->memory_address(w.source) % KERNEL_ALIGNMENT);
    }
    return w;
}

static window *widen_window(fallback_state *l, const pm_extent *extent)
{
    window *w = l->windows;
    while (w < l->windows + l->window_count && w->source != *extent->memory)
        w++;
    if (w == l->windows + l->window_count)
        l->windows[l->window_count++] = window_over(l, extent);
    if (w->skew > 0 && (!extent->offset || w->skew % extent->footprint.size != 0)) /* offsets count whole elements */
        w->kind = STAGED;
    int64_t span = extent->footprint.size;
    for (int d = 0; d < extent->footprint.rank; d++)
        span += (extent->footprint.n[d] - 1) * extent->footprint.stride[d];
    for (int64_t copy = 0; copy < extent->copies; copy++) {
        w->start = pm_min(w->start, start_of_copy(extent, copy));
        w->end = pm_max(w->end, start_of_copy(extent, copy) + span);
    }
    /* Offsets are rebased to the window's start, and must not become negative. */
    w->start = pm_min(w->start, extent->offset ? extent->footprint.start : 0) / WINDOW_ALIGNMENT * WINDOW_ALIGNMENT;
    w->written |= extent->written;
    return w;
}

/* The byte offset in the source at which the kernels' memory starts. */
static int64_t origin_of(const window *w)
{
    return w->kind == STAGED ? w->start : w->kind == WRAPPED ? w->start - w->skew : -w->skew;
}

static portmath_status open_window(const fallback_state *l, window *w)
{
    if (w->kind == SHIFTED)
        return PORTMATH_OK;
    const pm_device *const device = pm_opencl_backend.stream_device(l->generic);
    if (w->end - origin_of(w) > device->max_buffer_bytes)
        return pm_fail(PORTMATH_UNSUPPORTED,
                       "an operand spans %" PRId64 " bytes, and the largest buffer on %s has %" PRId64,
                       w->end - w->start, device->selector, device->max_buffer_bytes);
    if (w->kind == WRAPPED) {
        w->host = (char *)l->vendor->memory_address(w->source) + w->start;
        return pm_opencl_backend.memory_create(l->generic, size_of(w), w->host, &w->generic);
    }
    w->host = malloc((size_t)pm_max(w->end - w->start, 1));
    if (!w->host)
        return pm_no_memory();
    PM_TRY(l->vendor->memory_read(l->stream, w->source, (size_t)w->start, size_of(w), w->host));
    PM_TRY(pm_opencl_backend.memory_create(l->generic, size_of(w), NULL, &w->generic));
    return pm_opencl_backend.memory_write(l->generic, w->generic, 0, size_of(w), w->host);
}

/* Removes from the footprint what one strided write covers: its contiguous part, along its longest other dimension. */
static pm_runs take_runs(pm_footprint *f)
{
    pm_runs runs = {.bytes = (size_t)f->size, .count = 1};
    for (int d = 0; d < f->rank; d++)
        if (f->n[d] > 1 && (size_t)f->stride[d] == runs.bytes) {
            runs.bytes *= (size_t)f->n[d];
            f->n[d] = 1;
            d = -1;
        }
    int longest = 0;
    for (int d = 1; d < f->rank; d++)
        longest = f->n[d] > f->n[longest] ? d : longest;
    runs.pitch = runs.bytes;
    if (f->rank > 0 && f->n[longest] > 1) {
        runs.pitch = (size_t)f->stride[longest];
        runs.count = (size_t)f->n[longest];
        f->n[longest] = 1;
    }
    return runs;
}

static portmath_status write_runs(const fallback_state *l, const window *w, pm_runs runs)
{
    const char *const source = w->host + ((int64_t)runs.offset - w->start);
    if (l->vendor->memory_write_runs)
        return l->vendor->memory_write_runs(l->stream, w->source, runs, source);
    for (size_t run = 0, step = 0; run < runs.count; run++, step += runs.pitch)
        PM_TRY(
            l->vendor->memory_write(l->stream, (pm_memory *)w->source, runs.offset + step, runs.bytes, source + step));
    return PORTMATH_OK;
}

/* Writes back only the output's own elements, since another stream may be writing the gaps between them. */
static portmath_status write_back(const fallback_state *l, const pm_extent *extent, const window *w)
{
    pm_footprint rest = extent->footprint;
    pm_runs runs = take_runs(&rest);
    int64_t writes = extent->copies;
    for (int d = 0; d < rest.rank; d++)
        writes *= rest.n[d];
    for (int64_t write = 0; write < writes; write++) {
        int64_t start = start_of_copy(extent, write % extent->copies), index = write / extent->copies;
        for (int d = 0; d < rest.rank; index /= rest.n[d++])
            start += index % rest.n[d] * rest.stride[d];
        runs.offset = (size_t)start;
        PM_TRY(write_runs(l, w, runs));
    }
    return PORTMATH_OK;
}

/* Points the call's arguments at the windows, or back at the vendor's memory. */
static void redirect(const fallback_state *l, bool to_windows)
{
    for (int i = 0; i < l->extent_count; i++) {
        const pm_extent *const extent = &l->extents[i];
        const window *const w = l->window_of[i];
        *extent->memory = to_windows && w->generic ? w->generic : w->source;
        if (extent->offset)
            *extent->offset += (to_windows ? -origin_of(w) : origin_of(w)) / extent->footprint.size;
    }
}

static portmath_status run(fallback_state *l, const pm_call *call)
{
    l->extent_count = pm_call_extents(call, l->extents);
    for (int i = 0; i < l->extent_count; i++)
        l->window_of[i] = widen_window(l, &l->extents[i]);
    for (int i = 0; i < l->window_count; i++)
        PM_TRY(open_window(l, &l->windows[i]));
    redirect(l, true);
    const portmath_status status = pm_opencl_backend.run(l->generic, call);
    redirect(l, false);
    PM_TRY(status);
    /* OpenCL needs a read to make results visible in wrapped host memory. Reading into that memory copies nothing. */
    for (const window *w = l->windows; w < l->windows + l->window_count; w++)
        if (w->written && w->kind != SHIFTED)
            PM_TRY(pm_opencl_backend.memory_read(l->generic, w->generic, 0, size_of(w), w->host));
    for (int i = 0; i < l->extent_count; i++)
        if (l->extents[i].written && l->window_of[i]->kind == STAGED)
            PM_TRY(write_back(l, &l->extents[i], l->window_of[i]));
    return PORTMATH_OK;
}

bool pm_fallback_is_needed_on_opencl(const pm_call *call)
{
    pm_extent extents[PM_MOST_OPERANDS];
    for (int i = pm_call_extents(call, extents); i-- > 0;)
        if (pm_opencl_memory_skew(*extents[i].memory) > 0)
            return true;
    return false;
}

portmath_status pm_fallback_run(const pm_backend *vendor, pm_stream *stream, pm_stream *generic, const pm_call *call)
{
    fallback_state l = {.vendor = vendor, .stream = stream, .generic = generic};
    const portmath_status status = run(&l, call);
    if (status != PORTMATH_OK &&
        vendor != &pm_opencl_backend) { /* enqueued kernels must finish before the vendor's memory can be freed */
        char message[PM_MESSAGE_SIZE];
        snprintf(message, sizeof message, "%s", pm_error_message());
        pm_opencl_backend.synchronize(generic);
        pm_error_set("%s", message);
    }
    for (const window *w = l.windows; w < l.windows + l.window_count; w++) {
        if (w->generic)
            pm_opencl_backend.memory_destroy(w->generic);
        if (w->kind == STAGED)
            free(w->host);
    }
    return status;
}
