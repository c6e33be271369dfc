/* The tiles of local memory that feed the matrix units: their layout, the copies into them, and loading fragments.
 *
 * With ASYNC_COPIES, a copy bypasses the registers and is awaited later. With A_INTERLEAVES or B_INTERLEAVES,
 * consecutive lines of that factor go to a few fragments in rotation, so that a lane's lines are adjacent and load as
 * one vector.
 */
#ifndef TILES_CL
#define TILES_CL

#include "common/matrix_units.cl"

#define BANK_ROW (8 * PACK)

/* How many of a warp's `count` fragments are interleaved. */
#define INTERLEAVE(interleaves, count) (!(interleaves) ? 1 : (count) < PACK ? (count) : PACK)

/* The layout of a factor's tile, which is aligned to 128 bytes. A run is a contiguous row of the tile: one line if
 * `along_k`, and otherwise all lines at one k. Its length `run` is a power of two, no less than the extent of a set of
 * interleaved fragments in that direction. */
typedef struct {
    bool of_b, along_k;
    uint run, interleave;
} tile_layout;

/* An XOR swizzle: packs (16 bytes each) are permuted within each row of banks by the number of their run, so that the
 * runs which a warp reads together fall in different banks. Unlike padding, this keeps 128 bytes of global memory in
 * one row of banks. The warp reads `width` elements from each of those runs, which have a stride of `apart`. */
INLINE uint tile_offset(const tile_layout t, uint line, uint k)
{
    const uint run = t.along_k ? line : k, place = t.along_k ? k : line, shortest = min(t.run, (uint)BANK_ROW);
#if UNITS == NVIDIA_MMA
    const uint width = HALF_UNITS ? PACK : t.along_k ? UNIT_K : 2 * PACK, span = shortest;
    const uint apart = HALF_UNITS || t.along_k ? 1 : K_RUN;
    return run * t.run + (place ^ run / max(BANK_ROW / shortest, apart) % (span / width) * width);
#else
    const uint width = t.along_k ? PACK : min((t.of_b ? B_LINES : A_LINES) * t.interleave, (uint)BANK_ROW);
    const uint apart = t.along_k ? t.interleave : held_k(t.of_b);
    return (run * t.run + place) ^ run / max(BANK_ROW / shortest, apart) % (BANK_ROW / width) * width;
#endif
}

/* Returns the address of the element at `shift` from the one at `offset`. The two positions must have no bit in common.
 * `shift` is a constant, so most of it folds into the instruction's immediate offset. */
INLINE local stored_bits *tile_at(local stored_bits *tile, const tile_layout t, uint offset, int2 shift)
{
    const uint step = tile_offset(t, shift.x, shift.y);
    return (local stored_bits *)((local char *)tile + (offset * STORED_BYTES ^ step % BANK_ROW * STORED_BYTES)) +
           step / BANK_ROW * BANK_ROW;
}

#if PTX_TARGET
#define SHARED_ADDRESS(pointer) "r"((uint)(size_t)(pointer))
#define CLOSE_COPIES() __asm__ volatile("cp.async.commit_group;")
#define AWAIT_COPIES(still_open) __asm__ volatile("cp.async.wait_group %0;" ::"n"(still_open) : "memory")
#else
/* CLOSE_COPIES ends a group of copies. AWAIT_COPIES waits for all but the work-item's last `still_open` groups, and
 * must be followed by a barrier. */
#define CLOSE_COPIES() ((void)0)
#define AWAIT_COPIES(still_open) ((void)0)
#endif

/* Starts to copy one element, or a zero. */
INLINE void copy_element(local stored_bits *to, global const stored_bits *from, bool present)
{
#if PTX_TARGET && !HALF_UNITS
    __asm__ volatile("cp.async.ca.shared.global [%0], [%1], %2, %3;" ::SHARED_ADDRESS(to), "l"(from), "n"(STORED_BYTES),
                     "r"(present ? STORED_BYTES : 0));
#else
    *to = present ? *from : 0;
#endif
}

/* Starts to fill 16 aligned bytes with `count` elements and then zeros. */
INLINE void copy_pack(local stored_bits *to, global const stored_bits *from, int count)
{
#if PTX_TARGET
    __asm__ volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::SHARED_ADDRESS(to), "l"(from),
                     "r"(count * STORED_BYTES));
#else
    for (int i = 0; i < PACK; i++)
        copy_element(to + i, from + i, i < count);
#endif
}

INLINE uint word_at(uint4 pack, int i) { return i == 0 ? pack.x : i == 1 ? pack.y : i == 2 ? pack.z : pack.w; }

INLINE stored_bits pack_element(uint4 pack, int i)
{
#if HALF_UNITS
    return half_of(word_at(pack, i / 2), i);
#elif PACK == 4
    return as_float(word_at(pack, i));
#elif PACK == 2
    return JOIN(as_, STORED)(i == 0 ? pack.lo : pack.hi);
#else
    return as_double2(pack);
#endif
}

/* The first `length` elements of a pack, at least a word of them, in one access. */
INLINE uint4 load_neighbours(local const stored_bits *from, const int length)
{
    if (length == PACK)
        return *(local const uint4 *)from;
    return length * STORED_BYTES == 8 ? (uint4)(*(local const uint2 *)from, 0, 0) : (uint4)(*(local const uint *)from);
}

/* Maps line `line` of fragment i to a line of the tile, counted from the warp's first. */
INLINE int line_of(const tile_layout t, int i, int line)
{
    const int interleave = (int)t.interleave;
    return (i / interleave * (t.of_b ? B_LINES : A_LINES) + line) * interleave + i % interleave;
}

#if HALF_UNITS && PTX_TARGET
/* ldmatrix loads four 8 x 8 matrices, and eight lanes supply the row addresses of each. The matrices are ordered as the
 * operands of mma.sync. */
INLINE void load_fragments(fragment *f, const int count, local stored_bits *tile, const tile_layout t, uint first_line,
                           int k, bool conjugate)
{
    const uint lane = lane_id(), low = lane / 8 % 2 * 8, high = lane / 16 * 8;
    const uint own = tile_offset(t, first_line + (t.of_b ? low : high) + (t.along_k ? lane % 8 : 0),
                                 (t.of_b ? high : low) + (t.along_k ? 0 : lane % 8));
    UNROLL
    for (int i = 0; i < count; i += 2) {
        uint4 r;
        if (t.along_k)
            __asm__ volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                             : "=r"(r.x), "=r"(r.y), "=r"(r.z), "=r"(r.w)
                             : SHARED_ADDRESS(tile_at(tile, t, own, (int2)(8 * i, k))));
        else
            __asm__ volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];"
                             : "=r"(r.x), "=r"(r.y), "=r"(r.z), "=r"(r.w)
                             : SHARED_ADDRESS(tile_at(tile, t, own, (int2)(8 * i, k))));
        f[i].parts[0] = t.of_b ? r.xz : r.xy;
        f[i + 1].parts[0] = t.of_b ? r.yw : r.zw;
    }
}
#else
/* Loads `count` fragments, an even number, of the lines from `first_line` at k. In each set of interleaved fragments a
 * lane's operands are a rectangle, which it reads along the tile's runs. */
INLINE void load_fragments(fragment *f, const int count, local stored_bits *tile, const tile_layout t, uint first_line,
                           int k, bool conjugate)
{
    const int interleave = (int)t.interleave, lines = interleave * held_lines(t.of_b), depth = held_k(t.of_b);
    const int run = t.along_k ? (depth < K_RUN ? depth : K_RUN) : lines, length = run < PACK ? run : PACK;
    const int2 first = first_operand(t.of_b);
    const uint own = tile_offset(t, first_line + first.x * interleave, first.y);
    uint4 pack = 0;
    UNROLL
    for (int n = 0; n < count / interleave * lines * depth; n++) {
        const int set = n / (lines * depth) * interleave;
        const int line = t.along_k ? n / depth % lines : n % lines, step = t.along_k ? n % depth : n / lines % depth;
        const int which = set + line % interleave, i = line / interleave * depth + step;
        const int2 shift = operand_shift(i, t.of_b);
        local const stored_bits *const from = tile_at(tile, t, own, (int2)(line_of(t, which, shift.x), k + shift.y));
        if (length > 1 && n % length == 0)
            pack = load_neighbours(from, length);
#if HALF_UNITS
        if (length > 1 && t.along_k) {
            WORD(f + which, i) = word_at(pack, n % length / 2);
            continue;
        }
#endif
        set_operand(f + which, i, length > 1 ? pack_element(pack, n % length) : *from, conjugate);
    }
}
#endif

#endif
