/* What the FFT kernels and the host agree on: their arguments, in the form that common/arguments.cl describes, and
 * their tables. Strides and offsets count reals. */
#ifndef PM_KERNELS_FFT_ARGUMENTS_H
#define PM_KERNELS_FFT_ARGUMENTS_H

/* Interleaved real and imaginary parts are adjacent in memory; split ones have separate addresses. */
typedef enum { PM_INTERLEAVED, PM_SPLIT, PM_REAL_ONLY } pm_line_layout;

/* A line is one 1-D transform. Its form depends on the kind of transform and on the parity of its length. */
typedef enum { PM_COMPLEX_LINE, PM_EVEN_R2C, PM_EVEN_C2R, PM_ODD_R2C, PM_ODD_C2R } pm_line_form;
typedef enum { PM_PLAIN, PM_BLUESTEIN, PM_RADER } pm_line_core;

typedef enum {
    PM_PAD,      /* a copy, with zeros past the input's end */
    PM_WEIGH,    /* PM_PAD, times the weights */
    PM_MIRROR,   /* a whole Hermitian line from its first half */
    PM_SEPARATE, /* separate_pair on points k and n - k */
    PM_MERGE     /* merge_pair */
} pm_point_operation;

/* The steps of Bluestein's algorithm: multiply by a chirp, convolve by FFT, and multiply by the chirp again. */
typedef enum { PM_CHIRP_IN = 1, PM_CONVOLVE = 2, PM_CHIRP_OUT = 4, PM_WHOLE_CONVOLUTION = 7 } pm_bluestein_step;

/* What io_ops.cl does on one side (input or output) of a pass. These are macros so that kernels can use #if. */
#define PM_IO_HALF 1        /* reals are stored as f16 */
#define PM_IO_CALLBACK 2    /* the caller's function loads or stores */
#define PM_IO_WINDOW 4      /* only some elements of a line are stored. The others are 0, or are not wanted */
#define PM_IO_R2R 8         /* the elements are those of a cosine or sine transform */
#define PM_IO_FILTER 16     /* the output is multiplied by a spectrum */
#define PM_IO_ROUND_TRIP 32 /* the output is multiplied by a spectrum, and transformed back */

/* These say what an element in memory is, if not an interleaved complex point: a real point, a real of which two make a
 * point, or a point with split parts.
 */
#define PM_IO_REALS 64
#define PM_IO_PAIRS 128
#define PM_IO_SPLIT 256

/* How cpu_fused.cl accesses lines. ACROSS: they lie side by side in memory. ALONG and PAIRED: each is contiguous, and
 * takes one lane or half a vector. REALS_ACROSS: real lines lie side by side, and pass through the scratch. */
typedef enum { PM_ACROSS, PM_ALONG, PM_PAIRED, PM_REALS_ACROSS } pm_access;

/* What cpu_fused.cl prefetches: the next task's memory (NEXT), or rows that this task needs soon (NEAR). */
typedef enum { PM_NEXT_INPUT = 1, PM_NEXT_OUTPUT = 2, PM_NEAR_INPUT = 4, PM_NEAR_OUTPUT = 8 } pm_prefetch;

/* One dimension of a batch of lines. `twist` is the stride, from line to line, of the multiplier in a four-step
 * twiddle's exponent, or of the offset in a convolution's spectrum. */
#define BATCH_DIM_FIELDS n, in_stride, out_stride, twist

enum { PM_MOST_STAGES = 20 };

typedef struct {
    int form, core, length, size, in_points, out_points;
} pm_line_shape;

typedef struct {
    pm_line_shape shape;
    int stage_count, cached_stages;                 /* the first stages run a cache-sized piece at a time */
    int second_half, pair_weights, chirp, spectrum; /* a scratch slot, and three offsets into the weights */
    int radices[PM_MOST_STAGES];
    /* entry[length + 1], exit[length + 1] and reversed[size] follow */
} pm_line_program;

/* Where the lines of one pass lie. Any of the four data pointers may be the same, and so none is restrict. fine_bits is
 * for root_of_unity, and is negative in a pass that takes no roots. Only io_ops.cl uses `io_factors`, the callbacks'
 * data and what follows fine_bits. An origin is the call's own offset. */
#define PASS_ARGUMENTS(X)                             \
    X(BUFFER, global real *, in_re)                   \
    X(BUFFER, global real *, in_im)                   \
    X(BUFFER, global real *, out_re)                  \
    X(BUFFER, global real *, out_im)                  \
    X(BUFFER, global const batch_dim *restrict, dims) \
    X(BUFFER, global const real2 *restrict, weights)  \
    X(BUFFER, global const real2 *restrict, roots)    \
    X(BUFFER, global const real2 *, io_factors)       \
    X(BUFFER, global char *, in_data)                 \
    X(BUFFER, global char *, out_data)                \
    X(SCALAR, real, scale)                            \
    X(SIZE, index_t, in_re_offset)                    \
    X(SIZE, index_t, in_im_offset)                    \
    X(SIZE, index_t, in_stride)                       \
    X(SIZE, index_t, out_re_offset)                   \
    X(SIZE, index_t, out_im_offset)                   \
    X(SIZE, index_t, out_stride)                      \
    X(SIZE, int, in_layout)                           \
    X(SIZE, int, out_layout)                          \
    X(SIZE, int, dim_count)                           \
    X(SIZE, int, fine_bits)                           \
    X(SIZE, index_t, in_origin)                       \
    X(SIZE, index_t, out_origin)                      \
    X(SIZE, int, in_first)                            \
    X(SIZE, int, in_end)                              \
    X(SIZE, int, out_first)                           \
    X(SIZE, int, out_end)                             \
    X(SIZE, int, r2r_length)                          \
    X(SIZE, index_t, filter_offset)                   \
    X(SIZE, int, filter_step)                         \
    X(SIZE, int, filter_sign)

/* For every variant's kernel, which uses only the arguments that it needs. A task is up to `lanes` lines, each in
 * `pitch` slots of scratch; on a CPU, the slots from `spare` on are for io_ops.cl. The scratch is not restrict, since a
 * team of work-items may share it. `factors` is the chirp or the spectrum of a pm_bluestein_step that is a pass of its
 * own. */
#define FFT_LINES_ARGUMENTS(X)                                 \
    SHARED_ARGUMENTS(X, pass, PASS_ARGUMENTS)                  \
    X(BUFFER, global const pm_line_program *restrict, program) \
    X(BUFFER, global const point *restrict, lane_roots)        \
    X(BUFFER, global const real2 *restrict, factors)           \
    X(BUFFER, global point *, scratch)                         \
    X(BUFFER, volatile global int *, tickets)                  \
    X(SIZE, int, tasks)                                        \
    X(SIZE, int, lanes)                                        \
    X(SIZE, int, pitch)                                        \
    X(SIZE, int, spare)                                        \
    X(SIZE, int, reads_along)                                  \
    X(SIZE, int, writes_along)                                 \
    X(SIZE, int, prefetching)                                  \
    X(SIZE, int, backward)

/* Computes `points` output points of each line from `in_points` inputs. A work-group takes `run` of the outputs. */
#define FFT_POINTWISE_ARGUMENTS(X)            \
    SHARED_ARGUMENTS(X, pass, PASS_ARGUMENTS) \
    X(SIZE, int, operation)                   \
    X(SIZE, int, points)                      \
    X(SIZE, int, in_points)                   \
    X(SIZE, int, run)

#endif
