/* mapping.cl's operations on single elements. */
#ifndef SCALARS_CL
#define SCALARS_CL

#include "map/operands.cl"

typedef element value;

INLINE value times(value a, value b) { return multiply(a, b); }
INLINE value times_scalar(value a, element factor) { return scaled(a, factor); }
INLINE value real_part(value a) { return from_real(parts_of(a).x); }
INLINE value complex_quotient(value a, value b) { return divide(a, make_divisor(b)); }

#include "map/mapping.cl"

/* The offset in operand `name` of element (`row`, `col`) of matrix `index`. */
#define PLACE(name) (OFFSET_OF(name, index) + row * args.name.row_stride + col * args.name.col_stride)

#endif
