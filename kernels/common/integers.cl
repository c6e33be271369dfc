/* Pivots and info, whose integers have 32 or 64 bits as the caller chose. They are handled as 32-bit words, so the
 * width is a run-time matter and needs no 64-bit integers. */
#ifndef INTEGERS_CL
#define INTEGERS_CL

#include "common/matrix.cl"

typedef struct {
    global int *data;
    index_t stride;
    int words; /* in each integer: 1 or 2, or 0 if there are none */
} integers;

#define INTEGERS_OF(name, index) \
    make_integers(name##_data, OFFSET_OF(name, index), args.name.row_stride, args.name##_words)

INLINE integers make_integers(global int *data, index_t offset, index_t stride, int words)
{
    const integers list = {data + offset * words, stride * words, words};
    return list;
}

#ifdef __ENDIAN_LITTLE__
#define LOW_WORD(words) 0
#define HIGH_WORD 1
#else
#define LOW_WORD(words) ((words)-1)
#define HIGH_WORD 0
#endif

/* Returns -1 if the high word of a 64-bit integer is not zero. */
INLINE int get_integer(integers list, int i)
{
    global const int *const p = list.data + i * list.stride;
    return list.words == 2 && p[HIGH_WORD] != 0 ? -1 : p[LOW_WORD(list.words)];
}

/* `value` is not negative. Does nothing if the list is absent. */
INLINE void set_integer(integers list, int i, int value)
{
    global int *const p = list.data + i * list.stride;
    if (list.words == 2)
        p[HIGH_WORD] = 0;
    if (list.words != 0)
        p[LOW_WORD(list.words)] = value;
}

#endif
