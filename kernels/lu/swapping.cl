/* Applying pivots to columns. */
#ifndef SWAPPING_CL
#define SWAPPING_CL

#include "common/integers.cl"
#include "lu/arguments.h"

INLINE int swapped(int row, int a, int b) { return row == a ? b : row == b ? a : row; }

/* Returns the pivot's row counted from 0, or -1 if it is out of range. */
INLINE int checked_pivot(integers pivots, int step, int rows)
{
    const int pivot = get_integer(pivots, step);
    return pivot >= 1 && pivot <= rows ? pivot - 1 : -1;
}

/* In a round of swaps, work-item i writes step i's own row and its pivot row, which is called the partner. */
typedef struct {
    int partner;
    int own_source, partner_source; /* the rows that their new contents come from */
    bool moves_partner;             /* no other work-item writes the partner row */
    bool in_range;                  /* all the round's pivots are valid */
} row_moves;

/* Traces `count` swaps from step `first` in reverse, to find each row's source. All rows can then move at once, instead
 * of paying a memory latency for each swap. `partners` come from checked_pivot. */
INLINE row_moves trace_swaps(local const int *partners, int first, int count, bool backward)
{
    const int id = (int)get_local_id(0), partner = id < count ? partners[id] : -1;
    row_moves m = {partner, first + id, partner, partner < first || partner >= first + count, true};
    for (int i = 0; i < count; i++) {
        const int step = backward ? i : count - 1 - i;
        m.own_source = swapped(m.own_source, first + step, partners[step]);
        m.partner_source = swapped(m.partner_source, first + step, partners[step]);
        m.moves_partner = m.moves_partner && !(step < id && partners[step] == partner);
        m.in_range = m.in_range && partners[step] >= 0;
    }
    return m;
}

/* Applies the swaps one after another. A pivot out of range makes the whole column NaN. */
INLINE void swap_column(global element *column, index_t stride, int rows, integers pivots, int first, int end,
                        bool backward)
{
    for (int i = first; i < end; i++) {
        const int step = backward ? first + end - 1 - i : i, row = checked_pivot(pivots, step, rows);
        if (row < 0) {
            NO_UNROLL
            for (int r = 0; r < rows; r++)
                column[r * stride] = NAN;
            return;
        }
        const element held = column[row * stride];
        column[row * stride] = column[step * stride];
        column[step * stride] = held;
    }
}

#endif
