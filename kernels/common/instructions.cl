/* Which vendor's instructions a kernel uses. With none of the last four options, it uses their emulations.
 *   LANES             the work-items that exchange values or share a matrix instruction; the group is a multiple of it
 *   PTX_TARGET        ten times NVIDIA's compute capability, from 80
 *   AMD_BUILTINS      those of clang for AMD's GPUs
 *   INTEL_SUB_GROUPS  cl_intel_subgroups, with sub-groups of exactly LANES
 *   KHR_SUB_GROUPS    cl_khr_subgroup_shuffle, with sub-groups of the compiler's choice
 * Any kernel may also get INTEL_WIDTH, the size of sub-group that Intel's compiler is to choose.
 *
 * Work-item i is lane i % LANES. NVIDIA's and AMD's hardware assigns lanes in that order. OpenCL's sub-groups promise
 * no order, so there the work-items are numbered by their sub-groups instead.
 */
#ifndef INSTRUCTIONS_CL
#define INSTRUCTIONS_CL

#ifndef LANES
#define LANES 0
#endif
#ifndef PTX_TARGET
#define PTX_TARGET 0
#endif
#ifndef AMD_BUILTINS
#define AMD_BUILTINS 0
#endif
#ifndef INTEL_SUB_GROUPS
#define INTEL_SUB_GROUPS 0
#endif
#ifndef KHR_SUB_GROUPS
#define KHR_SUB_GROUPS 0
#endif

#define EMULATED_LANES (!PTX_TARGET && !AMD_BUILTINS && !INTEL_SUB_GROUPS && !KHR_SUB_GROUPS)

/* Another target's compiler may abort on these instructions, rather than refuse them. */
#if PTX_TARGET && !defined(__NVPTX__) && !defined(__NV_CL_C_VERSION)
#error "this compiler does not produce PTX"
#elif AMD_BUILTINS && !defined(__AMDGCN__)
#error "this compiler does not produce code for AMD's GPUs"
#elif AMD_BUILTINS && defined(__AMDGCN_WAVEFRONT_SIZE) && __AMDGCN_WAVEFRONT_SIZE < LANES
#error "the compiler's waves are narrower than the device reports"
#elif INTEL_SUB_GROUPS && !defined(cl_intel_subgroups)
#error "this compiler lacks cl_intel_subgroups"
#elif KHR_SUB_GROUPS && !defined(cl_khr_subgroup_shuffle)
#error "this compiler lacks cl_khr_subgroup_shuffle"
#endif

#if KHR_SUB_GROUPS && defined(cl_khr_subgroups)
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif

#if INTEL_SUB_GROUPS
#define KERNEL_ATTRIBUTE __attribute__((intel_reqd_sub_group_size(LANES)))
#define SUB_GROUP_SIZE LANES
#else
#if defined(INTEL_WIDTH) && defined(cl_intel_required_subgroup_size)
#define KERNEL_ATTRIBUTE __attribute__((intel_reqd_sub_group_size(INTEL_WIDTH)))
#else
#define KERNEL_ATTRIBUTE
#endif
#define SUB_GROUP_SIZE get_max_sub_group_size()
#endif

#if INTEL_SUB_GROUPS || KHR_SUB_GROUPS
#undef get_local_id
#undef get_global_id
#define get_local_id(dimension) ((size_t)(get_sub_group_id() * SUB_GROUP_SIZE + get_sub_group_local_id()))
#define get_global_id(dimension) (get_group_id(0) * GROUP_SIZE + get_local_id(0))
#endif

#if LANES
#define lane_id() ((uint)get_local_id(0) % LANES)
#endif

/* Unrolls a loop that contains vendor instructions, unless they are emulated: a CPU's compiler takes minutes over many
 * copies of the emulation's barriers. */
#if EMULATED_LANES
#define UNROLL_UNLESS_EMULATED NO_UNROLL
#else
#define UNROLL_UNLESS_EMULATED UNROLL
#endif

#endif
