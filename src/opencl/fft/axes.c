#include "opencl/fft/axes.h"

#include "opencl/fft/strategies.h"

#include <stdlib.h>

/* The layout of the input, the output or an intermediate array. */
typedef struct {
    pm_line_side side; /* its stride and window are not set */
    int64_t strides[PM_FFT_MAX_DIMS];
} grid;

/* One axis's transform. Its windows count elements. `filter` is the PM_IO flag of a convolution's product, or 0. */
typedef struct {
    int axis;
    portmath_fft_kind kind;
    pm_fft_window in, out;
    int filter;
} sweep;

typedef struct {
    int count;
    sweep sweeps[2 * PM_FFT_MAX_DIMS];
} route;

/* The part of the batch that is being planned. */
typedef struct {
    pm_fft_shape shape;
    grid in, out;
} piece;

static grid callers_grid(const pm_fft_shape *shape, pm_fft_side which)
{
    const bool interleaved = pm_type_is_complex(pm_fft_element_type(shape, which));
    grid g = {.side = {.array = which == PM_FFT_INPUT ? PM_ARRAY_IN : PM_ARRAY_OUT, .im_offset = interleaved}};
    g.side.layout = interleaved ? PM_INTERLEAVED : pm_fft_side_is_real(shape, which) ? PM_REAL_ONLY : PM_SPLIT;
    g.side.io_ops = pm_fft_side_is_half(shape, which)        ? PM_IO_HALF
                    : pm_fft_side_has_callback(shape, which) ? PM_IO_CALLBACK
                                                             : 0;
    for (int d = 0; d < pm_fft_dim_count(shape); d++) /* a dimension of extent 1 may have any stride */
        g.strides[d] =
            (pm_fft_extent(shape, which, d) > 1 ? pm_fft_stride(shape, which, d) : 1) * pm_side_unit(&g.side);
    return g;
}

/* The elements of a whole line of that length, on one side of a transform of that kind. */
static int64_t whole_line(portmath_fft_kind kind, int64_t n, pm_fft_side side)
{
    return kind == (side == PM_FFT_INPUT ? PORTMATH_FFT_C2R : PORTMATH_FFT_R2C) ? n / 2 + 1 : n;
}

/* `reads` and `writes` say whether that side uses the caller's window instead of whole lines. */
static void add_sweep(route *r, const pm_fft_shape *shape, int axis, portmath_fft_kind kind, bool reads, bool writes)
{
    const int64_t n = pm_fft_length(shape, axis);
    if (n > 1 || axis == shape->rank - 1 || kind == PORTMATH_FFT_R2R)
        r->sweeps[r->count++] = (sweep){axis, kind,
                                        reads ? pm_fft_window_of(shape, PM_FFT_INPUT, axis)
                                              : (pm_fft_window){0, whole_line(kind, n, PM_FFT_INPUT)},
                                        .out = writes ? pm_fft_window_of(shape, PM_FFT_OUTPUT, axis)
                                                      : (pm_fft_window){0, whole_line(kind, n, PM_FFT_OUTPUT)}};
}

/* The last axis comes first in the forward transform, and last in the backward one. Where a convolution's two
 * transforms meet on a complex axis, one sweep does both. */
static route route_of(const pm_fft_shape *shape)
{
    const bool convolves = pm_fft_is_convolution(shape),
               halves = pm_fft_is_real(shape) || shape->kind == PORTMATH_FFT_CONVOLVE_REAL;
    const portmath_fft_kind there = halves || convolves ? PORTMATH_FFT_FORWARD : shape->kind;
    const int last = shape->rank - 1;
    route r = {0};
    for (int d = last; d >= 0 && shape->kind != PORTMATH_FFT_C2R; d--)
        add_sweep(&r, shape, d, halves && d == last ? PORTMATH_FFT_R2C : there, true, !convolves);
    int first_back = 0;
    if (convolves) {
        sweep *const turn = &r.sweeps[r.count - 1];
        const bool returns = turn->kind == PORTMATH_FFT_FORWARD;
        turn->filter = returns ? PM_IO_ROUND_TRIP : PM_IO_FILTER;
        turn->out = returns ? pm_fft_window_of(shape, PM_FFT_OUTPUT, turn->axis) : turn->out;
        first_back = turn->axis + returns;
    }
    for (int d = first_back; d <= last && (convolves || shape->kind == PORTMATH_FFT_C2R); d++)
        add_sweep(&r, shape, d, halves && d == last ? PORTMATH_FFT_C2R : PORTMATH_FFT_BACKWARD, !convolves, true);
    return r;
}

static pm_line_side side_of(const grid *g, int axis, pm_fft_window window, int64_t whole)
{
    pm_line_side side = g->side;
    side.stride = g->strides[axis];
    if (window.count < whole) {
        side.io_ops |= PM_IO_WINDOW;
        side.window = window;
        side.offset -= window.first * side.stride;
    }
    return side;
}

/* Turns a cosine or sine transform into a Fourier transform, by the table in kernels/fft/r2r.cl. */
static void as_fourier(pm_pass *pass, portmath_r2r_kind kind)
{
    const int64_t n = pass->r2r_length = pass->n;
    pass->r2r = kind;
    pass->in.io_ops |= PM_IO_R2R;
    pass->out.io_ops |= PM_IO_R2R;
    pass->kind = kind == PORTMATH_DCT_III || kind == PORTMATH_DST_III ? PORTMATH_FFT_C2R : PORTMATH_FFT_R2C;
    if (kind == PORTMATH_DCT_I || kind == PORTMATH_DST_I)
        pass->n = kind == PORTMATH_DCT_I ? 2 * (n - 1) : 2 * (n + 1);
    if (kind == PORTMATH_DCT_IV || kind == PORTMATH_DST_IV) {
        pass->kind = PORTMATH_FFT_FORWARD;
        pass->n = n % 2 == 0 ? n / 2 : n;
    }
}

/* `extents` describe the data before this sweep. They leave out lines that are all zero or not wanted. */
static void plan_sweep(pm_planner *planner, const pm_fft_shape *shape, const sweep *s, const int64_t *extents,
                       const grid *from, const grid *to, bool last)
{
    const int64_t n = pm_fft_length(shape, s->axis);
    pm_pass pass = {.kind = s->kind,
                    .n = n,
                    .scaled = last,
                    .in = side_of(from, s->axis, s->in, whole_line(s->kind, n, PM_FFT_INPUT)),
                    .out = side_of(to, s->axis, s->out, whole_line(s->kind, n, PM_FFT_OUTPUT))};
    const pm_fft_shape spectrum = s->filter ? pm_fft_kernel_shape(shape) : (pm_fft_shape){.rank = 0};
    pass.out.io_ops |= s->filter;
    pass.filter_step = spectrum.dims[s->axis].out_stride;
    if (s->kind == PORTMATH_FFT_R2R)
        as_fourier(&pass, shape->axes[s->axis].r2r);
    for (int d = 0; d < pm_fft_dim_count(shape); d++)
        if (d != s->axis)
            pm_pass_add_dim(&pass,
                            (pm_batch_dim){extents[d], from->strides[d], to->strides[d], spectrum.dims[d].out_stride});
    pm_plan_pass(planner, &pass);
}

/* The room that the data needs between the sweeps. */
static void find_extents_between(const pm_fft_shape *shape, const route *r, int64_t *most)
{
    for (int d = 0; d < pm_fft_dim_count(shape); d++)
        most[d] = d == r->sweeps->axis ? 0 : pm_fft_extent(shape, PM_FFT_INPUT, d);
    for (const sweep *s = r->sweeps; s < r->sweeps + r->count - 1; s++)
        most[s->axis] = pm_max(most[s->axis], s->out.count);
}

static bool stays_real(const pm_fft_shape *shape) { return shape->kind == PORTMATH_FFT_R2R; }

/* The caller's array that can hold the data between the sweeps, or NULL. Out of place, the input must survive. */
static const grid *callers_room(const piece *p, const int64_t *extents)
{
    const pm_fft_shape *const shape = &p->shape;
    const pm_fft_side side =
        shape->kind == PORTMATH_FFT_C2R && pm_fft_is_in_place(shape) ? PM_FFT_INPUT : PM_FFT_OUTPUT;
    const grid *const g = side == PM_FFT_INPUT ? &p->in : &p->out;
    bool fits = g->side.io_ops == 0 && p->out.side.io_ops == 0 && pm_fft_side_is_real(shape, side) == stays_real(shape);
    for (int d = 0; d < shape->rank; d++)
        fits &= extents[d] <= pm_fft_extent(shape, side, d);
    return fits ? g : NULL;
}

static int64_t staged_points(const pm_fft_shape *shape, const int64_t *extents)
{
    int64_t elements = 1;
    for (int d = 0; d < pm_fft_dim_count(shape); d++)
        elements *= extents[d];
    return stays_real(shape) ? pm_ceil_div(elements, 2) : elements;
}

/* A dense array. Its dimensions are in the order of the input's strides, or in that of a convolution's spectrum. */
static grid staging_grid(pm_planner *planner, const piece *p, const int64_t *extents)
{
    const pm_fft_shape *const shape = &p->shape;
    const int count = pm_fft_dim_count(shape);
    grid g = {.side = {.array = pm_planner_take_array(planner, staged_points(shape, extents)),
                       .layout = stays_real(shape) ? PM_REAL_ONLY : PM_INTERLEAVED,
                       .im_offset = !stays_real(shape)}};
    int64_t order[PM_FFT_MAX_DIMS];
    for (int d = 0; d < count; d++)
        order[d] = pm_fft_is_convolution(shape) ? d >= shape->rank : llabs(p->in.strides[d]);
    for (int d = 0; d < count; d++) {
        g.strides[d] = pm_side_unit(&g.side);
        for (int e = 0; e < count; e++)
            if (order[e] < order[d] || (order[e] == order[d] && e > d))
                g.strides[d] *= extents[e];
    }
    return g;
}

static void plan_route(pm_planner *planner, const piece *p, const route *r, const grid *between)
{
    int64_t extents[PM_FFT_MAX_DIMS];
    for (int d = 0; d < pm_fft_dim_count(&p->shape); d++)
        extents[d] = pm_fft_extent(&p->shape, PM_FFT_INPUT, d);
    for (int i = 0; i < r->count; i++) {
        const bool last = i == r->count - 1;
        plan_sweep(planner, &p->shape, &r->sweeps[i], extents, i == 0 ? &p->in : between, last ? &p->out : between,
                   last);
        extents[r->sweeps[i].axis] = r->sweeps[i].out.count;
    }
}

/* Rows start on a cache line, and are an odd number of 16-point runs apart to avoid conflicts in cache sets. */
static int64_t padded_row(int64_t points)
{
    const int64_t run = 16;
    return points < 16 * run ? points : (pm_ceil_div(points, run) | 1) * run;
}

/* Halves the batch until its staging fits the workspace. */
static void plan_piece(pm_planner *planner, const piece *p, const route *r)
{
    const pm_fft_shape *const shape = &p->shape;
    int64_t extents[PM_FFT_MAX_DIMS] = {0};
    find_extents_between(shape, r, extents);
    const grid *const room = r->count == 1 ? &p->out : callers_room(p, extents);
    if (pm_fft_is_convolution(shape) && shape->rank == 2)
        extents[shape->rank - 1] = padded_row(extents[shape->rank - 1]);
    int dim = -1;
    for (int d = shape->rank; d < pm_fft_dim_count(shape); d++)
        if (shape->dims[d].n > 1 && (dim < 0 || p->out.strides[d] > p->out.strides[dim]))
            dim = d;
    if (room) {
        plan_route(planner, p, r, room);
    } else if (dim >= 0 && staged_points(shape, extents) * pm_type_size(pm_planner_type(planner)) >
                               pm_workspace_limit(planner->job->device)) {
        piece first = *p, second = *p;
        const int64_t half = first.shape.dims[dim].n /= 2;
        second.shape.dims[dim].n -= half;
        second.in.side.offset += half * p->in.strides[dim];
        second.out.side.offset += half * p->out.strides[dim];
        plan_piece(planner, &first, r);
        plan_piece(planner, &second, r);
    } else {
        const grid staging = staging_grid(planner, p, extents);
        plan_route(planner, p, r, &staging);
        planner->arrays_in_use--;
    }
}

void pm_plan_build(pm_planner *planner, pm_job *job, const pm_plan_request *request)
{
    pm_plan_clear(request->plan);
    planner->job = job;
    planner->plan = request->plan;
    const pm_fft_shape *const shape = &planner->plan->shape;
    const route r = route_of(shape);
    plan_piece(planner, &(piece){*shape, callers_grid(shape, PM_FFT_INPUT), callers_grid(shape, PM_FFT_OUTPUT)}, &r);
}
