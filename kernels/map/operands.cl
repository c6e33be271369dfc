/* The element-wise kernels' operands, which may be real while C is complex. mapping.cl has the options. */
#ifndef OPERANDS_CL
#define OPERANDS_CL

#include "common/arguments.cl"
#include "map/arguments.h"

#if COMPLEX
#define PART real
INLINE real load_part(global const real *p) { return *p; }
#else
#define PART STORED
INLINE real load_part(global const STORED *p) { return load_stored(p); }
#endif

#if A_REAL
#define A_STORED real
#else
#define A_STORED STORED
#endif
#if B_REAL
#define B_STORED real
#else
#define B_STORED STORED
#endif

INLINE element load_operand(global const void *data, index_t place, const bool is_real)
{
    return is_real ? (element)load_part((global const PART *)data + place)
                   : load_stored((global const STORED *)data + place);
}

#endif
