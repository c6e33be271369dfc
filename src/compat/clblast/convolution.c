/* im2col, col2im and convgemm. An image is a stack of row-major planes. For each plane and kernel tap, the column array
 * holds the pixel under that tap at each kernel position, or 0 outside the image. So one tap's pixels are a strided
 * block of the image, and move in one call. */
#include "compat/clblast/call.h"

typedef struct {
    int64_t size, kernel, pad, stride, dilation;
    int64_t positions;
} axis;

typedef struct {
    axis h, w;
    int64_t pixels, positions, taps; /* of one plane */
    bool flipped;
    int64_t *image_rows, *column_rows; /* the offset of each row; used only if the horizontal stride is above 1 */
} geometry;

/* The kernel positions at which a tap is inside the image, and the pixel under it at the first of them. */
typedef struct {
    int64_t first, count, pixel;
} span;

/* As in CLBlast, a kernel that is larger than the padded image has one position. */
static axis axis_of(const pm_clblast_axis *given)
{
    axis a = {(int64_t)given->size,   (int64_t)given->kernel,   (int64_t)given->pad,
              (int64_t)given->stride, (int64_t)given->dilation, 0};
    a.positions = pm_max(a.size + 2 * a.pad - a.dilation * (a.kernel - 1) - 1, 0) / a.stride + 1;
    return a;
}

static geometry geometry_of(const pm_clblast_call *call)
{
    geometry g = {.h = axis_of(&call->given->h),
                  .w = axis_of(&call->given->w),
                  .flipped = call->given->kernel_mode == CLBlastKernelModeConvolution};
    g.pixels = g.h.size * g.w.size;
    g.positions = pm_size_mul(g.h.positions, g.w.positions);
    g.taps = g.h.kernel * g.w.kernel;
    return g;
}

static void reserve_rows(pm_clblast_call *call, geometry *g, int64_t planes)
{
    if (g->w.stride == 1)
        return;
    g->image_rows = pm_clblast_list(call, pm_size_mul(planes, g->h.positions));
    g->column_rows = pm_clblast_list(call, pm_size_mul(planes, g->h.positions));
}

static span span_of(const axis *a, int64_t tap)
{
    const int64_t shift = tap * a->dilation - a->pad;
    const int64_t first = pm_ceil_div(pm_max(-shift, 0), a->stride);
    const int64_t end = pm_min(a->positions, pm_ceil_div(pm_max(a->size - shift, 0), a->stride));
    return (span){first, pm_max(end - first, 0), first * a->stride + shift};
}

static bool leaves_the_image(const axis *a)
{
    return span_of(a, 0).count < a->positions || span_of(a, a->kernel - 1).count < a->positions;
}

/* These pixels need three strides, and a view has two. So each row becomes a member of the batch. */
static void split_into_rows(portmath_matrix *view, int64_t stride, int64_t *starts)
{
    for (int64_t plane = 0; plane < view->batch; plane++)
        for (int64_t row = 0; row < view->cols; row++)
            starts[plane * view->cols + row] = plane * view->batch_stride + row * view->ld;
    view->batch *= view->cols;
    view->batch_offsets = starts;
    view->layout = PORTMATH_ROW_MAJOR;
    view->cols = 1;
    view->ld = stride;
}

/* Narrows both views to the pixels of one tap that are inside the image. Returns false if there are none. */
static bool select_tap(const geometry *g, int64_t tap, int64_t planes, portmath_matrix *image, portmath_matrix *columns)
{
    const span down = span_of(&g->h, tap / g->w.kernel), across = span_of(&g->w, tap % g->w.kernel);
    if (down.count == 0 || across.count == 0)
        return false;
    image->rows = columns->rows = across.count;
    image->cols = columns->cols = down.count;
    image->batch = columns->batch = planes;
    image->offset += down.pixel * g->w.size + across.pixel;
    image->ld = g->h.stride * g->w.size;
    image->batch_stride = g->pixels;
    columns->offset +=
        (g->flipped ? g->taps - 1 - tap : tap) * g->positions + down.first * g->w.positions + across.first;
    columns->ld = g->w.positions;
    columns->batch_stride = g->taps * g->positions;
    if (g->image_rows && g->column_rows) {
        split_into_rows(image, g->w.stride, g->image_rows);
        split_into_rows(columns, 1, g->column_rows);
    }
    return true;
}

static portmath_matrix reshaped(portmath_matrix array, int64_t rows, int64_t cols, int64_t batch)
{
    portmath_matrix view = portmath_matrix_dense(array.buffer, array.type, rows, cols, batch);
    view.offset = array.offset;
    return view;
}

static void unfold(pm_clblast_call *call, const geometry *g, int64_t planes, portmath_matrix image,
                   portmath_matrix columns)
{
    if (pm_clblast_goes_on(call) && (leaves_the_image(&g->h) || leaves_the_image(&g->w))) {
        const portmath_matrix all = reshaped(columns, g->positions, g->taps, planes);
        PM_CLBLAST_DO(call, portmath_fill, pm_clblast_zero, &all);
    }
    for (int64_t tap = 0; tap < g->taps && pm_clblast_goes_on(call); tap++) {
        portmath_matrix from = image, to = columns;
        if (select_tap(g, tap, planes, &from, &to))
            PM_CLBLAST_DO(call, portmath_copy, PORTMATH_NO_TRANS, &from, &to);
    }
}

static portmath_matrix planes_of(pm_clblast_call *call, pm_clblast_role role, int64_t planes, int64_t each)
{
    return pm_clblast_array(call, role, call->given->type, pm_size_mul(planes, each));
}

void pm_clblast_im2col(pm_clblast_call *call)
{
    geometry g = geometry_of(call);
    const int64_t planes = (int64_t)call->given->channels;
    const portmath_matrix image = planes_of(call, PM_A, planes, g.pixels),
                          columns = planes_of(call, PM_B, planes, pm_size_mul(g.taps, g.positions));
    reserve_rows(call, &g, planes);
    unfold(call, &g, planes, image, columns);
}

void pm_clblast_col2im(pm_clblast_call *call)
{
    geometry g = geometry_of(call);
    const int64_t planes = (int64_t)call->given->channels;
    const portmath_matrix image = planes_of(call, PM_A, planes, g.pixels),
                          columns = planes_of(call, PM_B, planes, pm_size_mul(g.taps, g.positions));
    reserve_rows(call, &g, planes);
    for (int64_t tap = 0; tap < g.taps && pm_clblast_goes_on(call); tap++) {
        portmath_matrix to = image, from = columns;
        if (select_tap(&g, tap, planes, &to, &from))
            PM_CLBLAST_DO(call, portmath_add, PORTMATH_NO_TRANS, PORTMATH_NO_TRANS, pm_clblast_one, &from,
                          pm_clblast_one, &to, &to);
    }
}

/* An image's result is its columns times the kernels. As many images are unfolded at a time as the scratch holds. */
void pm_clblast_convgemm(pm_clblast_call *call)
{
    geometry g = geometry_of(call);
    const int64_t channels = (int64_t)call->given->channels, count = (int64_t)call->given->num_kernels;
    const int64_t depth = pm_size_mul(channels, g.taps);
    const portmath_matrix images = planes_of(call, PM_A, call->batch * channels, g.pixels),
                          weights = planes_of(call, PM_B, count, depth),
                          results = planes_of(call, PM_C, call->batch * count, g.positions);
    if (!pm_clblast_goes_on(call))
        return;
    const bool own_columns = g.taps == 1 && g.h.stride * g.w.stride == 1 && g.h.pad + g.w.pad == 0;
    const int64_t image_bytes = pm_size_mul(pm_size_mul(g.positions, depth), (int64_t)pm_clblast_bytes(images.type));
    const int64_t most = own_columns ? call->batch : pm_clamp(PM_CLBLAST_SCRATCH_BYTES / image_bytes, 1, call->batch);
    const portmath_matrix columns = own_columns ? images : pm_clblast_scratch(call, g.positions, depth, most);
    reserve_rows(call, &g, most * channels);
    for (int64_t first = 0; first < call->batch && pm_clblast_goes_on(call); first += most) {
        const int64_t batch = pm_min(most, call->batch - first);
        portmath_matrix part = images, kernels = reshaped(weights, depth, count, batch);
        part.offset += first * channels * g.pixels;
        kernels.batch_stride = 0;
        if (!own_columns)
            unfold(call, &g, batch * channels, part, columns);
        const portmath_matrix unfolded = reshaped(columns, g.positions, depth, batch),
                              products =
                                  pm_clblast_members(reshaped(results, g.positions, count, call->batch), first, batch);
        PM_CLBLAST_DO(call, portmath_gemm, PORTMATH_NO_TRANS, PORTMATH_NO_TRANS, pm_clblast_one, &unfolded, &kernels,
                      pm_clblast_zero, &products);
    }
}
