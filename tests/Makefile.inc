tap_driver = env AM_TAP_AWK='$(AWK)' $(SHELL) $(srcdir)/build-aux/tap-driver.sh
LOG_DRIVER = $(tap_driver)
TEST_LOG_DRIVER = $(tap_driver)
RIG_LOG_DRIVER = $(tap_driver)

# The tests touch no home folder, and see none of the user's settings but the device.
AM_TESTS_ENVIRONMENT = \
	unset PORTMATH_KERNELS PORTMATH_INTRINSICS PORTMATH_LOG PORTMATH_TRACE; \
	export PORTMATH_CACHE_DIR=off PORTMATH_SYSTEM_TUNING_DIR=/nonexistent CC='$(CC)' MAKE='$(MAKE)'; \
	export POCL_CACHE_DIR="$${POCL_CACHE_DIR:-$(abs_builddir)/tests/driver-cache}" XDG_CACHE_HOME='$(abs_builddir)/tests/driver-cache';

shim_sources = tests/shim/shim.h tests/shim/commands.c tests/shim/device.c tests/shim/objects.c tests/shim/programs.c
support_sources = tests/support.h tests/support.c
LDADD = libtuning.la libbench.la libportmath_internal.la $(CHECK_LIBS)
AM_CPPFLAGS += $(CHECK_CFLAGS)

# The longest come first, so that a parallel run ends evenly.
c_tests = tests/test_conformance tests/test_getrf tests/test_gemm tests/test_fft tests/test_small_device tests/test_faults \
	tests/test_fallback tests/test_local tests/test_contexts tests/test_pointers tests/test_huge tests/test_cache tests/test_arguments tests/test_tuning tests/test_tuner tests/test_trials tests/test_text
shell_tests = tests/tune.test tests/command.test tests/report.test tests/bench.test tests/compare.test tests/backends.test tests/intrinsics.test tests/install.test

# The rigs take too long, or need too much, for every `make check`. A rig and a test of one name would share a log, and
# make would run the rig for both.
rigs = devices parameters long-report runtimes gpu-code fuzz bundle manual long-tune

tests_test_arguments_SOURCES = tests/test_arguments.c $(support_sources)
conformance_sources = tests/conformance/parts.h tests/conformance/main.c tests/conformance/blas.c \
	tests/conformance/factoring.c tests/conformance/solving.c tests/conformance/fft.c tests/conformance/objects.c
tests_test_conformance_SOURCES = $(conformance_sources) $(support_sources) $(shim_sources)
tests_test_contexts_SOURCES = tests/test_contexts.c $(support_sources)
tests_test_fallback_SOURCES = tests/test_fallback.c $(support_sources)
tests_test_fft_SOURCES = tests/test_fft.c $(support_sources)
tests_test_gemm_SOURCES = tests/test_gemm.c $(support_sources)
tests_test_getrf_SOURCES = tests/test_getrf.c $(support_sources)
tests_test_pointers_SOURCES = tests/test_pointers.c $(support_sources)
tests_test_parameters_SOURCES = tests/test_parameters.c $(support_sources)
tests_test_text_SOURCES = tests/test_text.c $(support_sources)
tests_test_trials_SOURCES = tests/test_trials.c $(support_sources)
tests_test_tuner_SOURCES = tests/test_tuner.c tests/fixture_gpu.h $(support_sources)
tests_test_tuning_SOURCES = tests/test_tuning.c tests/fixture_gpu.h $(support_sources)
tests_test_cache_SOURCES = tests/test_cache.c $(support_sources) $(shim_sources)
tests_test_faults_SOURCES = tests/test_faults.c $(support_sources) $(shim_sources)
tests_test_huge_SOURCES = tests/test_huge.c $(support_sources) $(shim_sources)
tests_test_local_SOURCES = tests/test_local.c $(support_sources) $(shim_sources)
tests_test_small_device_SOURCES = tests/test_small_device.c $(support_sources) $(shim_sources)

check_LTLIBRARIES =
check_PROGRAMS = tests/portmath-shimmed tests/portmath-quick-start tests/dump-kernels
tests_portmath_shimmed_SOURCES = $(portmath_SOURCES) $(shim_sources)
tests_portmath_shimmed_LDADD = $(portmath_LDADD)
tests_portmath_quick_start_SOURCES = tests/quick_start.c
tests_dump_kernels_SOURCES = tests/dump_kernels.c $(shim_sources)

if HAVE_CHECK
check_PROGRAMS += $(c_tests) tests/test_parameters
TESTS = $(c_tests) $(shell_tests)
else
TESTS = tests/without-check.test $(shell_tests)
endif

include tests/host/Makefile.inc
include tests/gpu_vendors/Makefile.inc
include tests/blas/Makefile.inc
include tests/clfft/Makefile.inc
include tests/differential/Makefile.inc
include tests/fortran/Makefile.inc
include tests/packaging/Makefile.inc

fuzzers = tests/fuzz-problem tests/fuzz-tuning-file tests/fuzz-cache-entry
EXTRA_PROGRAMS += $(fuzzers)
tests_fuzz_problem_SOURCES = tests/fuzz/fuzz.h tests/fuzz/problem.c
tests_fuzz_problem_LDFLAGS = -XCClinker -fsanitize=fuzzer
tests_fuzz_tuning_file_SOURCES = tests/fixture_gpu.h tests/fuzz/fuzz.h tests/fuzz/tuning_file.c
tests_fuzz_tuning_file_LDFLAGS = -XCClinker -fsanitize=fuzzer
tests_fuzz_cache_entry_SOURCES = tests/fuzz/fuzz.h tests/fuzz/cache_entry.c
tests_fuzz_cache_entry_LDFLAGS = -XCClinker -fsanitize=fuzzer

PHONY += $(addprefix check-,$(rigs))
check-fuzz: $(fuzzers)
check-bundle: bundle $(if $(BUNDLED_TESTS),test-bundle)
$(addprefix check-,$(rigs)): check-%:
	$(MAKE) $(AM_MAKEFLAGS) check TESTS=tests/$*.rig TEST_SUITE_LOG=tests/$*-suite.log AM_RIG_LOG_DRIVER_FLAGS=--comments

EXTRA_DIST += tests/tap.sh tests/report.sh tests/without-check.test $(shell_tests) $(rigs:%=tests/%.rig) tests/data tests/devices
CLEANFILES += $(foreach rig,$(rigs),tests/$(rig).log tests/$(rig).trs tests/$(rig)-suite.log)

clean-local:
	rm -rf tests/driver-cache tests/gpu-code
