/* One call of a routine. After its first failure every later step does nothing, so a routine needs no error checks.
 * Each routine makes its views in the order in which CLBlast checks them, and before it enqueues anything. */
#ifndef PM_COMPAT_CLBLAST_CALL_H
#define PM_COMPAT_CLBLAST_CALL_H

#include "base/base.h"
#include "compat/clblast/lanes.h"
#include "compat/clblast/routines.h"

typedef enum { PM_A, PM_B, PM_C, PM_X, PM_Y, PM_Z, PM_RESULT } pm_clblast_role;

/* The limit on a routine's scratch buffer, unless one member of its batch needs more. */
#define PM_CLBLAST_SCRATCH_BYTES (64 * PM_MIB)

enum { PM_CLBLAST_MOST_HELD = 5 };

struct pm_clblast_call {
    const pm_clblast_arguments *given;
    CLBlastStatusCode status;
    bool spoilt;
    pm_clblast_lane *lane;
    portmath_context *context;
    /* `given` in portmath's terms. */
    portmath_layout layout;
    portmath_op op_a, op_b;
    portmath_triangle triangle;
    portmath_diagonal diagonal;
    portmath_side side;
    int64_t m, n, k, batch;
    /* What the views point to; released when the call ends. */
    cl_mem memories[PM_CLBLAST_MOST_HELD];
    portmath_buffer *buffers[PM_CLBLAST_MOST_HELD];
    int64_t *lists[PM_CLBLAST_MOST_HELD];
    int buffer_count, list_count;
};

static const portmath_scalar pm_clblast_zero = {0, 0}, pm_clblast_one = {1, 0};

static inline bool pm_clblast_goes_on(const pm_clblast_call *call) { return call->status == CLBlastSuccess; }

#define PM_CLBLAST_FAIL(call, code, ...)                                                           \
    (pm_clblast_goes_on(call)                                                                      \
         ? (pm_clblast_explain((call)->given->name, __VA_ARGS__), (void)((call)->status = (code))) \
         : (void)0)

/* Records a portmath call's status. PORTMATH_INVALID_ARGUMENT becomes `refused`. */
void pm_clblast_note(pm_clblast_call *call, portmath_status status, CLBlastStatusCode refused);

/* Calls a portmath function on the call's context. */
#define PM_CLBLAST_DO(call, function, ...)                                                                         \
    (pm_clblast_goes_on(call) ? pm_clblast_note(call, function((call)->context, __VA_ARGS__), CLBlastInvalidValue) \
                              : (void)0)

/* Batched views of an operand. If it fails CLBlast's checks, the call fails. */
portmath_matrix pm_clblast_matrix(pm_clblast_call *call, pm_clblast_role role, int64_t rows, int64_t cols);
portmath_matrix pm_clblast_vector(pm_clblast_call *call, pm_clblast_role role, int64_t n);

/* The matrix for which op(matrix) is rows x cols. */
portmath_matrix pm_clblast_factor(pm_clblast_call *call, pm_clblast_role role, portmath_op op, int64_t rows,
                                  int64_t cols);

/* A contiguous column of `count` elements, with no batch. */
portmath_matrix pm_clblast_array(pm_clblast_call *call, pm_clblast_role role, portmath_type type, int64_t count);

/* A tightly packed batch in the lane's scratch, which replaces any earlier one. */
portmath_matrix pm_clblast_scratch(pm_clblast_call *call, int64_t rows, int64_t cols, int64_t batch);

/* A batch of 1 x 1 matrices that holds a copy of `numbers`. Making it does not wait for the queue. */
portmath_matrix pm_clblast_upload(pm_clblast_call *call, const void *numbers);

/* Room for `count` offsets, or NULL. */
int64_t *pm_clblast_list(pm_clblast_call *call, int64_t count);

/* Members [first, first + count) of a batch. */
portmath_matrix pm_clblast_members(portmath_matrix batch, int64_t first, int64_t count);

#endif
