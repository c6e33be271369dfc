include_HEADERS = include/portmath.h
pkgincludedir = $(includedir)/portmath
pkginclude_HEADERS = include/portmath/opencl.h
nodist_pkginclude_HEADERS = include/portmath/config.h
pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = portmath.pc

# The command and the tests link this archive, and so reach what the shared library hides.
noinst_LTLIBRARIES += libportmath_internal.la
libportmath_internal_la_LIBADD = $(OPENCL_LIBS) $(HWLOC_LIBS)
nodist_libportmath_internal_la_SOURCES = embedded_kernels.c embedded_profiles.c
libportmath_internal_la_SOURCES = \
	src/api/blas.c \
	src/api/buffer.c \
	src/api/call.c \
	src/api/call.h \
	src/api/context.c \
	src/api/fallback.c \
	src/api/fallback.h \
	src/api/fft.c \
	src/api/hardware.c \
	src/api/hardware.h \
	src/api/library.c \
	src/api/lu.c \
	src/api/objects.h \
	src/api/opencl_interop.c \
	src/api/operand.c \
	src/api/operand.h \
	src/api/route.c \
	src/api/route.h \
	src/api/selector.c \
	src/api/selector.h \
	src/api/tools.c \
	src/api/tools.h \
	src/api/trace.c \
	src/api/trace.h \
	src/core/array.c \
	src/core/array.h \
	src/core/backend.h \
	src/core/base.h \
	src/core/call_facts.h \
	src/core/device.h \
	src/core/embedded.h \
	src/core/error.c \
	src/core/error.h \
	src/core/fft_shape.c \
	src/core/fft_shape.h \
	src/core/files.c \
	src/core/files.h \
	src/core/lines.c \
	src/core/lines.h \
	src/core/locality.c \
	src/core/locality.h \
	src/core/log.c \
	src/core/log.h \
	src/core/overlap.c \
	src/core/overlap.h \
	src/core/problem.c \
	src/core/problem.h \
	src/core/problem_class.c \
	src/core/problem_class.h \
	src/core/problem_text.c \
	src/core/text.c \
	src/core/text.h \
	src/core/topology.c \
	src/core/topology.h \
	src/core/tuning_file.c \
	src/core/tuning_file.h \
	src/core/tuning_reach.c \
	src/core/tuning_reach.h \
	src/core/tuning_store.c \
	src/core/tuning_store.h \
	src/core/types.c \
	src/core/types.h \
	src/core/variant.c \
	src/core/variant.h \
	src/core/view.h \
	src/opencl/limits.c \
	src/opencl/opencl.c \
	src/opencl/opencl.h \
	src/opencl/fft/axes.c \
	src/opencl/fft/basic_lines.c \
	src/opencl/fft/cpu_lines.c \
	src/opencl/fft/fft.h \
	src/opencl/fft/gpu_lines.c \
	src/opencl/fft/gpu_lines.h \
	src/opencl/fft/gpu_registers.c \
	src/opencl/fft/line.c \
	src/opencl/fft/line.h \
	src/opencl/fft/line_tables.c \
	src/opencl/fft/pass.c \
	src/opencl/fft/pass.h \
	src/opencl/fft/plan.c \
	src/opencl/fft/plan.h \
	src/opencl/fft/roots.c \
	src/opencl/fft/roots.h \
	src/opencl/fft/steps.c \
	src/opencl/fft/steps.h \
	src/opencl/fft/strategies.c \
	src/opencl/fft/tables.c \
	src/opencl/fft/tables.h \
	src/opencl/gemm/basic.c \
	src/opencl/gemm/cpu_direct.c \
	src/opencl/gemm/cpu_packed.c \
	src/opencl/gemm/cpu_thin.c \
	src/opencl/gemm/cpu_tile.h \
	src/opencl/gemm/gemm.c \
	src/opencl/gemm/gemm.h \
	src/opencl/gemm/gpu_direct.c \
	src/opencl/gemm/gpu_matrix.c \
	src/opencl/gemm/gpu_packs.h \
	src/opencl/gemm/gpu_thin.c \
	src/opencl/gemm/gpu_tiled.c \
	src/opencl/gemm/product.c \
	src/opencl/gemm/product.h \
	src/opencl/lu/basic_panel.c \
	src/opencl/lu/basic_solve.c \
	src/opencl/lu/cpu_lanes.c \
	src/opencl/lu/cpu_panel.c \
	src/opencl/lu/cpu_solve.c \
	src/opencl/lu/cpu_trsm.c \
	src/opencl/lu/factoring.c \
	src/opencl/lu/factoring.h \
	src/opencl/lu/gpu_block.h \
	src/opencl/lu/gpu_group.c \
	src/opencl/lu/gpu_lookahead.c \
	src/opencl/lu/gpu_registers.c \
	src/opencl/lu/gpu_rows.c \
	src/opencl/lu/gpu_solve.c \
	src/opencl/lu/gpu_trsm.c \
	src/opencl/lu/gpu_trsm_rows.c \
	src/opencl/lu/lu.c \
	src/opencl/lu/lu.h \
	src/opencl/lu/solving.c \
	src/opencl/lu/solving.h \
	src/opencl/runtime/arguments.c \
	src/opencl/runtime/arguments.h \
	src/opencl/runtime/binary_cache.c \
	src/opencl/runtime/binary_cache.h \
	src/opencl/runtime/choose.c \
	src/opencl/runtime/choose.h \
	src/opencl/runtime/cl.c \
	src/opencl/runtime/cl.h \
	src/opencl/runtime/devices.c \
	src/opencl/runtime/devices.h \
	src/opencl/runtime/intrinsics.c \
	src/opencl/runtime/intrinsics.h \
	src/opencl/runtime/job.c \
	src/opencl/runtime/job.h \
	src/opencl/runtime/kernel.c \
	src/opencl/runtime/kernel.h \
	src/opencl/runtime/memory.c \
	src/opencl/runtime/memory.h \
	src/opencl/runtime/pointers.c \
	src/opencl/runtime/pointers.h \
	src/opencl/runtime/quirks.c \
	src/opencl/runtime/quirks.h \
	src/opencl/runtime/runtime.c \
	src/opencl/runtime/runtime.h \
	src/opencl/runtime/source.c \
	src/opencl/runtime/source.h \
	src/opencl/runtime/stream.c \
	src/opencl/runtime/stream.h \
	src/opencl/runtime/workspace.c \
	src/opencl/runtime/workspace.h

lib_LTLIBRARIES = libportmath.la
libportmath_la_SOURCES =
libportmath_la_LIBADD = libportmath_internal.la
libportmath_la_LDFLAGS = -version-info 0:0:0 -no-undefined
EXTRA_libportmath_la_DEPENDENCIES = src/portmath.map
if HAVE_VERSION_SCRIPT
libportmath_la_LDFLAGS += -Wl,--version-script=$(srcdir)/src/portmath.map
endif

# Found by wildcard, so that contributing a device is adding one file.
profile_files = $(sort $(wildcard $(srcdir)/tuning/profiles/*.tuning))
EXTRA_DIST += src/portmath.map tuning/profiles
CLEANFILES += embedded_profiles.c

embedded_profiles.c: $(profile_files) $(srcdir)/tuning/profiles
	$(AM_V_GEN)$(SHELL) $(srcdir)/build-aux/embed.sh pm_embedded_profiles $(srcdir)/tuning/profiles $(notdir $(profile_files)) > $@.tmp && mv $@.tmp $@
