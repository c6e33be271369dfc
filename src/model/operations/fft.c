/* An FFT's operands are arrays of any rank, so it has its own pm_form. The problem's n counts the points of one
 * transform. */
#include "model/operations/fft.h"

#include "base/error.h"
#include "base/text.h"
#include "model/keys.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

/* The order matters, because loops run over ranges of keys: the flags (IN_PLACE to CALLBACK), the per-axis lists
 * (KERNEL to OUT_LENGTHS) and the strides. */
enum {
    TYPE,
    KIND,
    R2R,
    LENGTHS,
    BATCH,
    MODE,
    IN_PLACE,
    SPLIT,
    QUICK,
    HALF,
    CORRELATE,
    CALLBACK,
    KERNEL,
    IN_LENGTHS,
    OUT_STARTS,
    OUT_LENGTHS,
    IN_STRIDES,
    OUT_STRIDES,
    IN_DISTANCES,
    OUT_DISTANCES
};

static const char *const no_yes[] = {"no", "yes", NULL}, *const sides[] = {"no", "in", "out", "both", NULL};
static const pm_key keys[] = {
    [KIND] = {"kind", PM_KEY_WORD, PM_MEMBER(fft.kind),
              .words = PM_WORDS("forward", "backward", "r2c", "c2r", "r2r", "convolve", "convolve_real")},
    [R2R] = {.name = "r2r", .words = PM_WORDS("dct1", "dct2", "dct3", "dct4", "dst1", "dst2", "dst3", "dst4")},
    [LENGTHS] = {.name = "n"},
    [BATCH] = {.name = "batch"},
    [MODE] = {"mode", PM_KEY_WORD, PM_MEMBER(fft.mode), .words = PM_WORDS("circular", "full", "same", "valid")},
    [IN_PLACE] = {.name = "inplace", .words = no_yes},
    [SPLIT] = {.name = "split", .words = sides},
    [QUICK] = {.name = "quick", .words = no_yes},
    [HALF] = {.name = "half", .words = sides},
    [CORRELATE] = {.name = "correlate", .words = no_yes},
    [CALLBACK] = {.name = "callback", .words = sides},
    [KERNEL] = {"kernel", .offset = offsetof(pm_fft_axis, kernel_length), .least = 1},
    [IN_LENGTHS] = {"ilength", .offset = offsetof(pm_fft_axis, in_length), .least = 1},
    [OUT_STARTS] = {"ostart", .offset = offsetof(pm_fft_axis, out_start)},
    [OUT_LENGTHS] = {"olength", .offset = offsetof(pm_fft_axis, out_length), .least = 1},
    [IN_STRIDES] = {.name = "istride"},
    [OUT_STRIDES] = {.name = "ostride"},
    [IN_DISTANCES] = {.name = "idist"},
    [OUT_DISTANCES] = {.name = "odist"},
};

/* The flag bits of each key. The index of the key's word is the value of this bit field. */
static const unsigned flags_of[] = {
    [IN_PLACE] = PORTMATH_FFT_IN_PLACE,   [SPLIT] = PORTMATH_FFT_SPLIT_IN | PORTMATH_FFT_SPLIT_OUT,
    [QUICK] = PORTMATH_FFT_QUICK_PLAN,    [HALF] = PORTMATH_FFT_F16_IN | PORTMATH_FFT_F16_OUT,
    [CORRELATE] = PORTMATH_FFT_CORRELATE, [CALLBACK] = PM_FFT_LOAD_CALLBACK | PM_FFT_STORE_CALLBACK};

static int32_t *member_of(pm_fft_axis *axis, int key) { return (int32_t *)((char *)axis + keys[key].offset); }

pm_problem pm_problem_of_fft(const pm_fft_shape *shape)
{
    pm_problem problem = {
        PM_FFT,       shape->precision, shape->precision, .n = pm_fft_points(shape), .batch = pm_fft_transforms(shape),
        .fft = *shape};
    problem.fft.callbacks = NULL;
    return problem;
}

static pm_problem problem_of(const void *arguments)
{
    return pm_problem_of_fft(((const pm_transform *)arguments)->shape);
}

/* Reads AxBxC, of numbers or of the key's words. *count is 0 if the key is absent. */
static portmath_status read_list(char *const *values, int key, int64_t least, int64_t most, int64_t *list, int *count)
{
    *count = 0;
    for (char *item = values[key]; item; ++*count) {
        char *const cross = strpbrk(item, "xX");
        if (cross)
            *cross = '\0';
        if (*count == PM_FFT_MAX_DIMS)
            return pm_invalid("%s has more than %d dimensions", keys[key].name, PM_FFT_MAX_DIMS);
        int word = 0;
        PM_TRY(keys[key].words ? pm_line_word_parse(keys[key].name, keys[key].words, item, &word)
                               : pm_integer_parse(keys[key].name, item, least, most, &list[*count]));
        list[*count] = keys[key].words ? word : list[*count];
        item = cross ? cross + 1 : NULL;
    }
    return PORTMATH_OK;
}

/* The stride keys cover the transformed dimensions, and the distance keys cover the batch's. */
static int first_dim(const pm_fft_shape *shape, int key) { return key < IN_DISTANCES ? 0 : shape->rank; }
static int dim_count(const pm_fft_shape *shape, int key)
{
    return key < IN_DISTANCES ? shape->rank : shape->batch_rank;
}
static pm_fft_side side_of(int key) { return key == IN_STRIDES || key == IN_DISTANCES ? PM_FFT_INPUT : PM_FFT_OUTPUT; }

static portmath_status read_strides(char *const *values, int key, pm_fft_shape *shape)
{
    int64_t strides[PM_FFT_MAX_DIMS] = {0};
    int given = 0;
    PM_TRY(read_list(values, key, side_of(key) == PM_FFT_INPUT ? 1 - INT64_MAX : 0, INT64_MAX - 1, strides, &given));
    if (given != 0 && given != dim_count(shape, key))
        return pm_invalid("%s has %d values for %d dimensions", keys[key].name, given, dim_count(shape, key));
    portmath_dim *const dims = shape->dims + first_dim(shape, key);
    for (int d = 0; d < given; d++)
        *(side_of(key) == PM_FFT_INPUT ? &dims[d].in_stride : &dims[d].out_stride) = strides[d];
    return PORTMATH_OK;
}

/* A single value applies to all axes. */
static portmath_status read_axes(char *const *values, int key, pm_fft_shape *shape)
{
    int64_t list[PM_FFT_MAX_DIMS] = {0};
    int given = 0;
    PM_TRY(read_list(values, key, keys[key].least, PM_MAX_EXTENT, list, &given));
    if (given > 1 && given != shape->rank)
        return pm_invalid("%s has %d values for %d dimensions", keys[key].name, given, shape->rank);
    for (int d = 0; d < shape->rank; d++)
        if (key == R2R)
            shape->axes[d].r2r = (portmath_r2r_kind)list[given > 1 ? d : 0];
        else
            *member_of(&shape->axes[d], key) = (int32_t)list[given > 1 ? d : 0];
    return PORTMATH_OK;
}

static portmath_status read_line(const pm_descriptor *descriptor, char *const *values, pm_problem *problem)
{
    PM_TRY(pm_key_read(&keys[KIND], values[KIND], problem));
    PM_TRY(pm_key_read(&keys[MODE], values[MODE], problem));
    pm_fft_shape shape = {.kind = values[R2R] && !values[KIND] ? PORTMATH_FFT_R2R : problem->fft.kind,
                          .precision = problem->type,
                          .mode = problem->fft.mode};
    if ((shape.kind == PORTMATH_FFT_R2R) != (values[R2R] != NULL))
        return pm_invalid("kind=r2r and the key r2r, as in r2r=dct2xdst1, need each other");
    for (int key = IN_PLACE; key <= CALLBACK; key++) {
        int index = 0;
        if (values[key])
            PM_TRY(pm_line_word_parse(keys[key].name, keys[key].words, values[key], &index));
        shape.flags |= (unsigned)index << __builtin_ctz(flags_of[key]);
    }
    if (!values[LENGTHS])
        return pm_key_read(&keys[LENGTHS], NULL, problem);
    int64_t lengths[2 * PM_FFT_MAX_DIMS] = {0};
    PM_TRY(read_list(values, LENGTHS, 1, PM_MAX_EXTENT, lengths, &shape.rank));
    PM_TRY(read_list(values, BATCH, 1, PM_MAX_EXTENT, lengths + shape.rank, &shape.batch_rank));
    if (!(descriptor->types & PM_ONLY(problem->type)))
        return pm_invalid("type is '%s'; the type of an fft is its precision, f32 or f64", pm_type_name(problem->type));
    if (pm_fft_dim_count(&shape) > PM_FFT_MAX_DIMS)
        return pm_invalid("n and batch have %d dimensions; the limit is %d", pm_fft_dim_count(&shape), PM_FFT_MAX_DIMS);
    for (int d = 0; d < pm_fft_dim_count(&shape); d++)
        shape.dims[d].n = lengths[d];
    PM_TRY(read_axes(values, R2R, &shape));
    for (int key = KERNEL; key <= OUT_LENGTHS; key++)
        PM_TRY(read_axes(values, key, &shape));
    PM_TRY(pm_fft_check_lengths(&shape));
    pm_fft_make_dense(&shape);
    for (int key = IN_STRIDES; key <= OUT_DISTANCES; key++)
        PM_TRY(read_strides(values, key, &shape));
    PM_TRY(pm_fft_shape_check(&shape));
    *problem = pm_problem_of_fft(&shape);
    return PORTMATH_OK;
}

static void write_list(pm_problem_text *line, int key, const int64_t *list, int count)
{
    if (count > 0)
        pm_append(line->text, sizeof line->text, " %s=%" PRId64, keys[key].name, list[0]);
    for (int d = 1; d < count; d++)
        pm_append(line->text, sizeof line->text, "x%" PRId64, list[d]);
}

/* Writes the effective lengths, never 0 for "all". A key is left out if no axis needs it. */
static void write_axes(pm_problem_text *line, int key, pm_fft_shape *shape)
{
    const pm_fft_side side = key == IN_LENGTHS ? PM_FFT_INPUT : PM_FFT_OUTPUT;
    int64_t list[PM_FFT_MAX_DIMS];
    bool matters = false;
    for (int d = 0; d < shape->rank; d++) {
        const bool is_length = key == IN_LENGTHS || key == OUT_LENGTHS;
        list[d] = is_length ? pm_fft_extent(shape, side, d) : *member_of(&shape->axes[d], key);
        matters |=
            is_length ? !pm_fft_is_convolution(shape) && list[d] < pm_fft_whole_extent(shape, side, d) : list[d] != 0;
    }
    write_list(line, key, list, matters ? shape->rank : 0);
}

static void write_line(const pm_descriptor *descriptor, const pm_problem *problem, pm_problem_text *line)
{
    pm_fft_shape shape = problem->fft, dense = shape;
    pm_fft_make_dense(&dense);
    shape.batch_rank = pm_fft_transforms(&shape) == 1 ? 0 : shape.batch_rank;
    int64_t list[PM_FFT_MAX_DIMS];
    for (int d = 0; d < PM_FFT_MAX_DIMS; d++)
        list[d] = shape.dims[d].n;
    pm_key_write(descriptor->keys[TYPE], problem, line);
    pm_key_write(&keys[KIND], problem, line);
    for (int d = 0; d < shape.rank && shape.kind == PORTMATH_FFT_R2R; d++)
        pm_append(line->text, sizeof line->text, d == 0 ? " r2r=%s" : "x%s", keys[R2R].words[shape.axes[d].r2r]);
    write_list(line, LENGTHS, list, shape.rank);
    write_list(line, BATCH, list + shape.rank, shape.batch_rank);
    for (int key = KERNEL; key <= OUT_LENGTHS; key++)
        write_axes(line, key, &shape);
    pm_key_write(&keys[MODE], problem, line);
    for (int key = IN_PLACE; key <= CALLBACK; key++)
        if (shape.flags & flags_of[key])
            pm_append(line->text, sizeof line->text, " %s=%s", keys[key].name,
                      keys[key].words[(shape.flags & flags_of[key]) >> __builtin_ctz(flags_of[key])]);
    for (int key = IN_STRIDES; key <= OUT_DISTANCES; key++) {
        bool differ = false;
        for (int d = 0; d < dim_count(&shape, key); d++) {
            list[d] = pm_fft_stride(&shape, side_of(key), first_dim(&shape, key) + d);
            differ |= list[d] != pm_fft_stride(&dense, side_of(key), first_dim(&shape, key) + d);
        }
        write_list(line, key, list, differ ? dim_count(&shape, key) : 0);
    }
}

static pm_sizes sizes(const pm_descriptor *descriptor, const pm_problem *problem)
{
    (void)descriptor;
    pm_sizes s = {.count = problem->fft.rank};
    for (int d = 0; d < s.count; d++)
        s.values[d] = problem->fft.dims[d].n;
    return s;
}

static int operand_bytes(const pm_descriptor *descriptor, const pm_problem *problem, int64_t *bytes)
{
    (void)descriptor;
    for (pm_fft_side side = PM_FFT_INPUT; side <= PM_FFT_OUTPUT; side++)
        bytes[side] = pm_size_mul(pm_fft_span(&problem->fft, side), pm_fft_element_bytes(&problem->fft, side));
    if (!pm_fft_is_convolution(&problem->fft))
        return 2;
    const pm_fft_shape kernel = pm_fft_kernel_shape(&problem->fft);
    bytes[2] = pm_fft_span(&kernel, PM_FFT_OUTPUT) * pm_fft_element_bytes(&kernel, PM_FFT_OUTPUT);
    return 3;
}

static int extents(const pm_descriptor *descriptor, const pm_call *call, pm_extent *found)
{
    (void)descriptor;
    pm_transform *const transform = call->arguments;
    int count = 0;
    for (pm_fft_side side = PM_FFT_INPUT; side <= PM_FFT_OUTPUT; side++) {
        pm_fft_data *const data = side == PM_FFT_INPUT ? &transform->in : &transform->out;
        for (int part = 0; part < (data->im ? 2 : 1); part++)
            found[count++] = (pm_extent){.memory = part ? &data->im : &data->re,
                                         .offset = data->im ? NULL : &data->offset,
                                         .footprint = pm_fft_footprint(transform->shape, side, data->offset),
                                         .copies = 1,
                                         .written = side == PM_FFT_OUTPUT};
    }
    if (transform->spectrum.re) {
        const pm_fft_shape kernel = pm_fft_kernel_shape(transform->shape);
        found[count++] = (pm_extent){&transform->spectrum.re, &transform->spectrum.offset,
                                     pm_fft_footprint(&kernel, PM_FFT_OUTPUT, transform->spectrum.offset), .copies = 1};
    }
    return count;
}

static void scale(const pm_descriptor *descriptor, pm_problem *problem, int64_t sizes_percent, int64_t batch_percent)
{
    (void)descriptor;
    pm_fft_shape *const shape = &problem->fft;
    for (int d = 0; d < pm_min(shape->rank + 1, pm_fft_dim_count(shape)); d++) {
        const bool is_whole = !shape->axes[d].in_length && !shape->axes[d].out_start && !shape->axes[d].out_length;
        const int64_t n = pm_percent_of(shape->dims[d].n, d < shape->rank ? sizes_percent : batch_percent),
                      least = d < shape->rank && shape->kind == PORTMATH_FFT_R2R ? 2 : shape->axes[d].kernel_length;
        shape->dims[d].n = is_whole ? pm_max(n, least) : shape->dims[d].n;
    }
    pm_fft_make_dense(shape);
}

static bool reverse(const pm_descriptor *descriptor, pm_problem *problem)
{
    static const portmath_fft_kind opposites[] = {PORTMATH_FFT_BACKWARD, PORTMATH_FFT_FORWARD, PORTMATH_FFT_C2R,
                                                  PORTMATH_FFT_R2C};
    (void)descriptor;
    if (problem->fft.kind > PORTMATH_FFT_C2R)
        return false;
    problem->fft.kind = opposites[problem->fft.kind];
    if (pm_fft_check_lengths(&problem->fft) != PORTMATH_OK)
        return false;
    pm_fft_make_dense(&problem->fft);
    return pm_fft_shape_check(&problem->fft) == PORTMATH_OK;
}

/* 5 n log2 n for a complex transform, and half that for a real one. A convolution counts as two. */
static pm_cost cost(const pm_problem *p)
{
    const pm_fft_shape *const shape = &p->fft;
    const double n = (double)p->n, parts = pm_fft_side_is_real(shape, PM_FFT_INPUT) || pm_fft_is_real(shape) ? 1 : 2;
    double reals = 0;
    for (pm_fft_side side = PM_FFT_INPUT; side <= PM_FFT_OUTPUT; side++) {
        double share = pm_fft_side_is_half(shape, side) ? 0.5 : 1;
        for (int d = 0; d < shape->rank; d++)
            share *= (double)pm_fft_extent(shape, side, d) / (double)pm_fft_whole_extent(shape, side, d);
        reals += share * parts * n;
    }
    return pm_cost_of(p->type, (pm_fft_is_convolution(shape) ? 5 : 2.5) * parts * n * log2(fmax(n, 2)), reals);
}

static pm_class classify(const pm_problem *p)
{
    if (p->fft.rank > 1)
        return PM_CLASS_GRID;
    return p->n <= 256 ? PM_CLASS_SMALL : p->n <= 4096 ? PM_CLASS_MEDIUM : PM_CLASS_LARGE;
}

/* Only dense transforms without padding or cropping can share tuning with other problems. */
static pm_outline outline(const pm_problem *p)
{
    pm_outline o = {.options = {p->fft.kind, p->fft.flags, p->fft.rank, p->fft.mode}};
    pm_fft_shape dense = p->fft;
    pm_fft_make_dense(&dense);
    for (int d = 0; d < pm_fft_dim_count(&dense); d++) {
        o.sizes[d] = d < dense.rank ? dense.dims[d].n : 0;
        o.options[4 + d] = (int)dense.axes[d].r2r + dense.axes[d].kernel_length;
        o.is_unique |= dense.axes[d].in_length || dense.axes[d].out_start || dense.axes[d].out_length;
        o.is_unique |= dense.dims[d].n > 1 && memcmp(&p->fft.dims[d], &dense.dims[d], sizeof dense.dims[d]) != 0;
    }
    return o;
}

const pm_descriptor pm_fft_descriptor = {
    .name = "fft",
    .form = &(const pm_form){read_line, write_line, sizes, operand_bytes, extents, scale, reverse},
    .types = PM_ONLY(PORTMATH_F32) | PM_ONLY(PORTMATH_F64),
    .keys = {&pm_key_type,       &keys[KIND],       &keys[R2R],         &keys[LENGTHS],      &keys[BATCH],
             &keys[MODE],        &keys[IN_PLACE],   &keys[SPLIT],       &keys[QUICK],        &keys[HALF],
             &keys[CORRELATE],   &keys[CALLBACK],   &keys[KERNEL],      &keys[IN_LENGTHS],   &keys[OUT_STARTS],
             &keys[OUT_LENGTHS], &keys[IN_STRIDES], &keys[OUT_STRIDES], &keys[IN_DISTANCES], &keys[OUT_DISTANCES]},
    .problem = problem_of,
    .cost = cost,
    .classify = classify,
    .outline = outline,
};
