quick_tests += \
	tests/system/tune.test \
	tests/system/command.test \
	tests/system/bench.test \
	tests/system/compare.test \
	tests/system/backends.test \
	tests/system/blas.test \
	tests/system/short-differential.test \
	tests/system/clblast-interface.test \
	tests/system/clfft-interface.test \
	tests/system/gpu-declarations.test \
	tests/system/gpu-loading.test
ci_tests += \
	tests/system/gpu-doubles.test \
	tests/system/netlib.test \
	tests/system/guest.test \
	tests/system/numpy.test \
	tests/system/runtimes.test \
	tests/system/layers.test \
	tests/system/gpu-budgets.test \
	tests/system/gpu-code.test \
	tests/system/nvrtc.test \
	tests/system/host.test \
	tests/system/examples.test \
	tests/system/report.test \
	tests/system/gpu-hardware.test \
	tests/system/manual.test \
	tests/system/intrinsics.test
slow_tests += \
	tests/system/aarch64.test \
	tests/system/long-report.test \
	tests/system/long-tune.test \
	tests/system/differential.test \
	tests/system/devices.test \
	tests/system/clblast.test \
	tests/system/clfft.test \
	tests/system/mpi.test
named_tests += tests/system/fuzz.test

EXTRA_DIST += tests/system/report.sh tests/system/nvrtc tests/system/clfft/answers.c tests/system/clfft/common.sh \
	tests/system/clblast/codes.c tests/system/clblast/common.sh \
	tests/system/gpu_vendors/declarations.c tests/system/gpu_vendors/example_main.c tests/system/gpu_vendors/at_exit.c tests/system/gpu_vendors/suites.sh

if WITH_HOST
check_PROGRAMS += tests/system/host/probe
quick_tests += tests/system/host-choice.test
endif
tests_system_host_probe_SOURCES = tests/system/host/probe.c
EXTRA_DIST += tests/system/host-choice.test tests/system/host/libraries.sh tests/system/host/renamed.c \
	tests/system/host/f2c_norm.c

check_PROGRAMS += tests/system/differential/differential
tests_system_differential_differential_SOURCES = tests/system/differential/main.c $(shim_sources)
tests_system_differential_differential_LDADD = libbench.la libportmath_internal.la
EXTRA_DIST += tests/system/differential/common.sh

check_PROGRAMS += tests/system/intrinsics/instructions
tests_system_intrinsics_instructions_SOURCES = tests/system/intrinsics/instructions.h tests/system/intrinsics/instructions.c \
	tests/system/intrinsics/accuracy.c tests/system/intrinsics/lanes.c tests/system/intrinsics/matrix_units.c $(shim_sources)
tests_system_intrinsics_instructions_LDADD = libbench.la libportmath_internal.la
EXTRA_DIST += tests/system/intrinsics/lanes.cl tests/system/intrinsics/matrix_units.cl tests/system/gpu-code/in-loop.awk

blas_naive_sources = tests/system/blas/naive.c tests/system/blas/naive.h
blas_client_sources = tests/system/blas/answers.c tests/system/blas/arguments.c tests/system/blas/calls.c tests/system/blas/calls.h \
	tests/system/blas/client.c tests/system/blas/scenarios.h tests/system/blas/situations.c $(blas_naive_sources)
blas_wide_cppflags = $(AM_CPPFLAGS) -DPM_DROPIN_WIDE

# Without -rpath, libtool would make archives of these.
blas_module_ldflags = -module -avoid-version -rpath $(abs_builddir)

check_LTLIBRARIES += tests/system/blas/next32.la tests/system/blas/next64.la tests/system/blas/shim.la tests/system/blas/estimate.la
tests_system_blas_estimate_la_LDFLAGS = $(blas_module_ldflags)
tests_system_blas_next32_la_SOURCES = tests/system/blas/next_blas.c $(blas_naive_sources)
tests_system_blas_next32_la_CPPFLAGS = $(AM_CPPFLAGS)
tests_system_blas_next32_la_LDFLAGS = $(blas_module_ldflags)
tests_system_blas_next64_la_SOURCES = $(tests_system_blas_next32_la_SOURCES)
tests_system_blas_next64_la_CPPFLAGS = $(blas_wide_cppflags)
tests_system_blas_next64_la_LDFLAGS = $(blas_module_ldflags)
tests_system_blas_shim_la_SOURCES = tests/system/blas/faults.c $(shim_sources)
tests_system_blas_shim_la_CPPFLAGS = $(AM_CPPFLAGS)
tests_system_blas_shim_la_LIBADD = libportmath_internal.la
tests_system_blas_shim_la_LDFLAGS = $(blas_module_ldflags)

check_PROGRAMS += tests/system/blas/client32 tests/system/blas/client64
tests_system_blas_client32_SOURCES = $(blas_client_sources)
tests_system_blas_client32_LDADD =
tests_system_blas_client32_LDFLAGS = -export-dynamic
tests_system_blas_client64_SOURCES = $(blas_client_sources)
tests_system_blas_client64_CPPFLAGS = $(blas_wide_cppflags)
tests_system_blas_client64_LDADD =
tests_system_blas_client64_LDFLAGS = -export-dynamic
EXTRA_DIST += tests/system/blas/common.sh tests/system/blas/operations.py

check_PROGRAMS += tests/system/guest/guest tests/system/guest/reopen
tests_system_guest_guest_SOURCES = tests/system/guest/guest.h tests/system/guest/lifetime.c tests/system/guest/limits.c \
	tests/system/guest/main.c tests/system/guest/neighbours.c tests/system/guest/state.c tests/system/guest/threads.c \
	tests/system/guest/work.c
tests_system_guest_guest_LDADD = libportmath.la $(OPENCL_LIBS)
$(filter tests/system/guest/%,$(tests_system_guest_guest_OBJECTS)): include/compat/clblast/clblast_c.h
tests_system_guest_guest_LDFLAGS = -export-dynamic
tests_system_guest_reopen_SOURCES = tests/system/guest/reopen.c
tests_system_guest_reopen_LDADD =
check_LTLIBRARIES += tests/system/guest/plugin.la
tests_system_guest_plugin_la_SOURCES = tests/system/guest/plugin.c
tests_system_guest_plugin_la_LDFLAGS = $(blas_module_ldflags)

fortran_test_parts = tests/system/fortran/checks.f90.in tests/system/fortran/objects.f90.in tests/system/fortran/operations.f90.in \
	tests/system/fortran/blas.f90.in
EXTRA_DIST += $(fortran_test_parts) tests/system/fortran/main.f90.in
CLEANFILES += tests/system/fortran/test_module.f90 tests.mod

if WITH_FORTRAN
check_PROGRAMS += tests/system/fortran/test_module
quick_tests += tests/system/fortran/test_module
nodist_tests_system_fortran_test_module_SOURCES = tests/system/fortran/test_module.f90
tests_system_fortran_test_module_LDADD = libportmath_fortran.la libportmath.la $(OPENCL_LIBS)
endif

# Its object needs the module, and so this waits for it.
tests/system/fortran/test_module.f90: $(fortran_test_parts) tests/system/fortran/main.f90.in portmath.mod
	$(AM_V_GEN)$(expand_fortran) $(addprefix $(srcdir)/,$(fortran_test_parts)) > $@.tmp && \
		cat $(srcdir)/tests/system/fortran/main.f90.in >> $@.tmp && mv $@.tmp $@

check_PROGRAMS += examples/spectral_flow
examples_spectral_flow_SOURCES = examples/spectral_flow.c
examples_spectral_flow_LDADD = libportmath.la -lm

check_PROGRAMS += examples/poisson
examples_poisson_SOURCES = examples/poisson.c
examples_poisson_LDADD = libportmath.la -lm

check_PROGRAMS += examples/deconvolution
examples_deconvolution_SOURCES = examples/deconvolution.c
examples_deconvolution_LDADD = libportmath.la -lm

check_PROGRAMS += examples/gaussian_process
examples_gaussian_process_SOURCES = examples/gaussian_process.c
examples_gaussian_process_LDADD = libportmath.la -lm

if WITH_FORTRAN
check_PROGRAMS += examples/conjugate_gradients
examples_conjugate_gradients_SOURCES = examples/conjugate_gradients.f90
examples_conjugate_gradients_LDADD = libportmath_fortran.la libportmath.la
endif
$(examples_conjugate_gradients_OBJECTS): portmath.mod

fuzzers = tests/system/fuzz/fuzz-problem tests/system/fuzz/fuzz-tuning-file tests/system/fuzz/fuzz-cache-entry
EXTRA_PROGRAMS += $(fuzzers)
tests_system_fuzz_fuzz_problem_SOURCES = tests/system/fuzz/fuzz.h tests/system/fuzz/problem.c
tests_system_fuzz_fuzz_problem_LDFLAGS = -XCClinker -fsanitize=fuzzer
tests_system_fuzz_fuzz_tuning_file_SOURCES = tests/system/fuzz/fuzz.h tests/system/fuzz/tuning_file.c
tests_system_fuzz_fuzz_tuning_file_LDFLAGS = -XCClinker -fsanitize=fuzzer
tests_system_fuzz_fuzz_cache_entry_SOURCES = tests/system/fuzz/fuzz.h tests/system/fuzz/cache_entry.c
tests_system_fuzz_fuzz_cache_entry_LDFLAGS = -XCClinker -fsanitize=fuzzer
check-fuzz: $(fuzzers)
