/* Reading another lane's value, where LANES of instructions.cl is not 0.
 *
 * A part is an aligned run of `width` lanes; `width` is a constant power of two up to LANES. `lane` counts within the
 * caller's part, and may differ between work-items. The whole work-group must make each call, because the emulation has
 * barriers; callers cannot rely on a call to act as one.
 */
#ifndef SHUFFLE_CL
#define SHUFFLE_CL

#include "common/element.cl"

#if LANES
/* The local memory through which emulated shuffles pass. */
typedef struct {
    uint words[4][EMULATED_LANES || KHR_SUB_GROUPS ? GROUP_SIZE : 1];
} lane_state;

/* The compiler picks each kernel's size of Khronos sub-group. If that is too narrow, shuffles are emulated. */
INLINE bool shuffles_are_emulated(void)
{
#if KHR_SUB_GROUPS
    return SUB_GROUP_SIZE % LANES != 0;
#else
    return EMULATED_LANES;
#endif
}

INLINE uint shuffle_instruction(uint x, uint lane, const uint width)
{
#if PTX_TARGET
    __asm__ volatile("shfl.sync.idx.b32 %0, %0, %1, %2, -1;" : "+r"(x) : "r"(lane), "r"((32 - width) << 8 | 31));
#elif AMD_BUILTINS
    const uint own = __builtin_amdgcn_mbcnt_hi(~0u, __builtin_amdgcn_mbcnt_lo(~0u, 0));
    x = __builtin_amdgcn_ds_bpermute(4 * ((own & -width) | lane), x);
#elif INTEL_SUB_GROUPS
    x = intel_sub_group_shuffle(x, (get_sub_group_local_id() & -width) | lane);
#elif KHR_SUB_GROUPS
    x = sub_group_shuffle(x, (get_sub_group_local_id() & -width) | lane);
#endif
    return x;
}

/* Replaces up to four words by those of `lane`. */
INLINE void shuffle_words(uint *words, const int count, uint lane, const uint width, local lane_state *state)
{
#if EMULATED_LANES || KHR_SUB_GROUPS
    if (shuffles_are_emulated()) {
        const uint id = (uint)get_local_id(0);
        barrier(CLK_LOCAL_MEM_FENCE);
        UNROLL
        for (int i = 0; i < count; i++)
            state->words[i][id] = words[i];
        barrier(CLK_LOCAL_MEM_FENCE);
        UNROLL
        for (int i = 0; i < count; i++)
            words[i] = state->words[i][(id & -width) | lane];
        return;
    }
#endif
    UNROLL
    for (int i = 0; i < count; i++)
        words[i] = shuffle_instruction(words[i], lane, width);
}

/* Shuffles the first `count` words of x. Other types are cast to uint4, since a union may be spilled to memory. */
INLINE uint4 shuffle_bits(uint4 x, const int count, uint lane, const uint width, local lane_state *state)
{
    uint words[] = {x.x, x.y, x.z, x.w};
    shuffle_words(words, count, lane, width, state);
    return (uint4)(words[0], words[1], words[2], words[3]);
}

#if DOUBLE
INLINE uint4 bits_of(real2 x) { return as_uint4(x); }
INLINE real2 reals_of(uint4 bits) { return as_double2(bits); }
#else
INLINE uint4 bits_of(real2 x) { return (uint4)(as_uint2(x), 0, 0); }
INLINE real2 reals_of(uint4 bits) { return as_float2(bits.lo); }
#endif

INLINE uint shuffle_word(uint x, uint lane, const uint width, local lane_state *state)
{
    return shuffle_bits(x, 1, lane, width, state).x;
}

INLINE real shuffle_real(real x, uint lane, const uint width, local lane_state *state)
{
    return reals_of(shuffle_bits(bits_of(x), REAL_BYTES / 4, lane, width, state)).x;
}

INLINE real2 shuffle_real2(real2 x, uint lane, const uint width, local lane_state *state)
{
    return reals_of(shuffle_bits(bits_of(x), REAL_BYTES / 2, lane, width, state));
}

#if COMPLEX
#define shuffle_element shuffle_real2
#else
#define shuffle_element shuffle_real
#endif
#endif

#endif
