/* A block of columns in a work-group's registers. Work-item i holds rows i, i + GROUP_SIZE and so on.
 *   ROWS, BLOCK  a work-item's rows, and the columns
 *   DEPTH        columns of a triangle that are applied together
 * and optionally, if ROWS is 1:
 *   STAGED_T     the triangle's rows are contiguous, and go through local memory
 *
 * Every loop with a barrier runs at least once. PoCL 3.1 copies all the code after a barrier that may be skipped, which
 * takes it minutes and has given wrong answers. Those loops must not have NO_UNROLL, on which Mesa 22.3 aborts.
 */
#ifndef GPU_BLOCK_CL
#define GPU_BLOCK_CL

#include "lu/gpu_staging.cl"
#include "lu/solving.cl"

#ifndef STAGED_T
#define STAGED_T 0
#endif

#define FOR_ROWS(i) \
    UNROLL          \
    for (int i = 0; i < ROWS; i++)
#define FOR_COLUMNS(col) \
    UNROLL               \
    for (int col = 0; col < BLOCK; col++)

typedef struct __attribute__((aligned(16))) {
    element at[BLOCK];
} block_row;

INLINE int own_row(int i) { return (int)get_local_id(0) + i * GROUP_SIZE; }

/* Missing elements are loaded as NaN, which no pivot search picks. The pointer is incremented along the row, because
 * with indexing a compiler would keep every column's offset in registers. */
INLINE void load_row(block_row *x, matrix a, int row, int cols, bool present)
{
    global const element *next = at(a, row, 0);
    FOR_COLUMNS(col)
    {
        x->at[col] = present && col < cols ? *next : (element)NAN;
        next += a.col_stride;
    }
}

INLINE void store_row(const block_row *x, matrix a, int row, int cols, bool present)
{
    global element *next = at(a, row, 0);
    FOR_COLUMNS(col)
    {
        if (present && col < cols)
            *next = x->at[col];
        next += a.col_stride;
    }
}

INLINE void publish(local block_row *to, const block_row *x)
{
    FOR_COLUMNS(col)
    to->at[col] = x->at[col];
}

INLINE void fetch(block_row *x, local const block_row *from)
{
    FOR_COLUMNS(col)
    x->at[col] = from->at[col];
}

/* With BLOCK = 1 the rows already fill the registers, so most multipliers are loaded only as they are used. */
#define LOADED_ROWS (BLOCK == 1 ? 1 : ROWS)

typedef struct {
    element at[DEPTH][LOADED_ROWS];
} multipliers;

INLINE element load_multiplier(triangle t, int i, int k, int count)
{
    return k < count && (i > 0 || own_row(0) > k) && own_row(i) < t.n ? *at(t.t, own_row(i), k) : 0;
}

INLINE void load_multipliers(multipliers *l, triangle t, int first, int count)
{
    UNROLL
    for (int i = 0; i < DEPTH * LOADED_ROWS; i++) {
        const int d = i / LOADED_ROWS, row = staged_owner(d, DEPTH), k = first + staged_place(DEPTH);
        if (STAGED_T)
            l->at[d][0] = k < count && row > k && row < t.n ? *at(t.t, row, k) : 0;
        else
            l->at[d][i % LOADED_ROWS] = load_multiplier(t, i % LOADED_ROWS, first + d, count);
    }
}

/* `rows` is a double buffer, so that the next DEPTH rows can arrive while these are in use. `corner` is their diagonal
 * block of the triangle; with STAGED_T it extends down to the last row. */
typedef struct {
    block_row rows[2][DEPTH];
    element corner[STAGED_T ? GROUP_SIZE : DEPTH][DEPTH + STAGED_T];
    divisor diagonal[DEPTH];
} substitution_state;

/* Solves one column of the first `count` rows. The others become zeros. */
INLINE void solve_corner(local block_row *rows, int col, int count, triangle t, local const substitution_state *state)
{
    element x[DEPTH];
    UNROLL
    for (int d = 0; d < DEPTH; d++) {
        x[d] = rows[d].at[col];
        UNROLL
        for (int e = 0; e < DEPTH; e++)
            if (e < d)
                x[d] = multiply_add(-state->corner[d][e], x[e], x[d]);
        if (t.kind == STORED_DIAGONAL)
            x[d] = divide(x[d], state->diagonal[d]);
    }
    UNROLL
    for (int d = 0; d < DEPTH; d++)
        rows[d].at[col] = d < count ? x[d] : 0;
}

/* Applies the solved `rows`, from `first`, to those below them. */
INLINE void subtract_rows(block_row *x, const multipliers *l, local const block_row *rows, triangle t, int first,
                          int count)
{
    const bool with_first = own_row(0) >= min(first + DEPTH, count);
    if (ROWS == 1 ? count == 0 || !with_first : count == 0)
        return;
    UNROLL
    for (int d = 0; d < DEPTH; d++) {
        FOR_COLUMNS(col)
        {
            const element known = rows[d].at[col];
            FOR_ROWS(i)
            {
                const element factor = i < LOADED_ROWS ? l->at[d][i] : load_multiplier(t, i, first + d, count);
                if (i > 0 || with_first)
                    x[i].at[col] = multiply_add(-factor, known, x[i].at[col]);
            }
        }
    }
}

/* Forward substitution with the first `count` columns of `t`, at most GROUP_SIZE; the rows below are updated too. DEPTH
 * rows at a time go to local memory, where one work-item solves each column. Only if ROWS is 1 may `t` be conjugated,
 * and only then are there registers to load the next multipliers ahead of their use. */
INLINE void substitute(block_row *x, triangle t, int count, local substitution_state *state)
{
    const int id = own_row(0);
    const divisor diagonal = make_divisor(t.kind == STORED_DIAGONAL && id < count ? entry(t, id, id) : from_real(1));
    multipliers l, next;
    if (ROWS == 1)
        load_multipliers(&next, t, 0, count);
    int first = 0;
    do {
        if (ROWS == 1) {
            UNROLL
            for (int d = 0; d < DEPTH; d++)
                l.at[d][0] = conjugate_if(next.at[d][0], t.conjugate);
        }
        load_multipliers(ROWS == 1 ? &next : &l, t, ROWS == 1 ? first + DEPTH : first, count);
        local block_row *const rows = state->rows[(uint)first / DEPTH % 2];
        const bool owns = id >= first && id < min(first + DEPTH, count);
        if (owns) {
            publish(rows + (id - first), &x[0]);
            UNROLL
            for (int d = 0; d < (STAGED_T ? 0 : DEPTH - 1); d++)
                state->corner[id - first][d] = l.at[d][0];
            if (t.kind == STORED_DIAGONAL)
                state->diagonal[id - first] = diagonal;
        }
        UNROLL
        for (int d = 0; d < DEPTH; d++)
            if (STAGED_T && staged_owner(d, DEPTH) >= first)
                state->corner[staged_owner(d, DEPTH) - first][staged_place(DEPTH)] = l.at[d][0];
        barrier(CLK_LOCAL_MEM_FENCE);
        UNROLL
        for (int d = 0; d < DEPTH; d++)
            if (STAGED_T && id >= first)
                l.at[d][0] = state->corner[id - first][d];
        if (id < BLOCK)
            solve_corner(rows, id, count - first, t, state);
        barrier(CLK_LOCAL_MEM_FENCE);
        if (owns)
            fetch(&x[0], rows + (id - first));
        subtract_rows(x, &l, rows, t, first, count);
        first += DEPTH;
    } while (first < count);
}

#endif
