/* The types that operands may have, under the names that the host gives them. For a type T:
 *   T_STORED, T_BYTES    an element in memory, and its size
 *   T_REAL, T_REAL_BYTES the real type that it is computed in, and its size
 *   T_PARTS              the reals in an element
 *   T_LOAD(p)            the element at p, in its computed form
 *   T_STORE(re, im, p)   stores an element whose parts are float or double, and rounds them once
 * A real type that is converted on its way to and from memory also has forms for vectors of n elements. The ALIGNED
 * forms need an address that is a multiple of the vector's size.
 */
#ifndef TYPES_CL
#define TYPES_CL

#define f32_STORED float
#define f32_BYTES 4
#define f32_REAL float
#define f32_REAL_BYTES 4
#define f32_PARTS 1
#define f32_LOAD(p) (*(p))
#define f32_STORE(re, im, p) (*(p) = (float)(re))

#define f64_STORED double
#define f64_BYTES 8
#define f64_REAL double
#define f64_REAL_BYTES 8
#define f64_PARTS 1
#define f64_LOAD(p) (*(p))
#define f64_STORE(re, im, p) (*(p) = (double)(re))

#define cf32_STORED float2
#define cf32_BYTES 8
#define cf32_REAL float
#define cf32_REAL_BYTES 4
#define cf32_PARTS 2
#define cf32_LOAD(p) (*(p))
#define cf32_STORE(re, im, p) (*(p) = (float2)((float)(re), (float)(im)))

#define cf64_STORED double2
#define cf64_BYTES 16
#define cf64_REAL double
#define cf64_REAL_BYTES 8
#define cf64_PARTS 2
#define cf64_LOAD(p) (*(p))
#define cf64_STORE(re, im, p) (*(p) = (double2)((double)(re), (double)(im)))

#define f16_STORED half
#define f16_BYTES 2
#define f16_REAL float
#define f16_REAL_BYTES 4
#define f16_PARTS 1
#define f16_LOAD(p) vload_half(0, p)
#define f16_STORE(re, im, p) vstore_half_rte(re, 0, p)
#define f16_LOAD_VECTOR(n, p) vload_half##n(0, p)
#define f16_LOAD_ALIGNED(n, p) vloada_half##n(0, p)
#define f16_STORE_ALIGNED(n, v, p) vstorea_half##n##_rte(v, 0, p)

#define JOIN_NOW(a, b) a##b
#define JOIN(a, b) JOIN_NOW(a, b)

/* These take a type's name, or an option that holds one. */
#define IS_DOUBLE(type) (JOIN(type, _REAL_BYTES) == 8)
#define IS_CONVERTED(type) (JOIN(type, _BYTES) != JOIN(type, _REAL_BYTES) *JOIN(type, _PARTS))
#define LOAD(type, p) JOIN(type, _LOAD)(p)
#define STORE(type, re, im, p) JOIN(type, _STORE)(re, im, p)
#define LOAD_VECTOR(type, n, p) JOIN(type, _LOAD_VECTOR)(n, p)
#define LOAD_ALIGNED(type, n, p) JOIN(type, _LOAD_ALIGNED)(n, p)
#define STORE_ALIGNED(type, n, v, p) JOIN(type, _STORE_ALIGNED)(n, v, p)

#endif
