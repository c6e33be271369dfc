unit_tests = \
	tests/unit/test_fft \
	tests/unit/test_faults \
	tests/unit/test_fallback \
	tests/unit/test_local \
	tests/unit/test_contexts \
	tests/unit/test_pointers \
	tests/unit/test_huge \
	tests/unit/test_binding \
	tests/unit/test_cache \
	tests/unit/test_starting \
	tests/unit/test_crew \
	tests/unit/test_arguments \
	tests/unit/test_tuning \
	tests/unit/test_tuner \
	tests/unit/test_trials \
	tests/unit/test_text \
	tests/unit/test_system \
	tests/unit/test_gpu_vendors \
	tests/unit/test_clblast \
	tests/unit/test_clfft_plans \
	tests/unit/test_clfft_queues
if WITH_HOST
unit_tests += tests/unit/test_host
endif

if HAVE_CHECK
check_PROGRAMS += $(unit_tests) tests/unit/test_small_device tests/unit/test_gpu_gemm
quick_tests += $(unit_tests)
ci_tests += tests/unit/test_small_device tests/unit/test_gpu_gemm
else
quick_tests += tests/system/without-check.test
endif

tests_unit_test_arguments_SOURCES = tests/unit/test_arguments.c $(support_sources)
tests_unit_test_binding_SOURCES = tests/unit/test_binding.c $(support_sources)
tests_unit_test_cache_SOURCES = tests/unit/test_cache.c $(support_sources) $(shim_sources)
tests_unit_test_starting_SOURCES = tests/unit/test_starting.c $(support_sources) $(shim_sources)
tests_unit_test_contexts_SOURCES = tests/unit/test_contexts.c $(support_sources)
tests_unit_test_fallback_SOURCES = tests/unit/test_fallback.c $(support_sources)
tests_unit_test_faults_SOURCES = tests/unit/test_faults.c $(support_sources) $(shim_sources)
tests_unit_test_fft_SOURCES = tests/unit/test_fft.c $(support_sources)
tests_unit_test_gpu_gemm_SOURCES = tests/unit/test_gpu_gemm.c $(support_sources) $(shim_sources)
tests_unit_test_host_SOURCES = tests/unit/host/parts.h tests/unit/host/main.c tests/unit/host/blas.c \
	tests/unit/host/fftw.c $(support_sources)
tests_unit_test_huge_SOURCES = tests/unit/test_huge.c $(support_sources) $(shim_sources)
tests_unit_test_local_SOURCES = tests/unit/test_local.c $(support_sources) $(shim_sources)
tests_unit_test_pointers_SOURCES = tests/unit/test_pointers.c $(support_sources)
tests_unit_test_small_device_SOURCES = tests/unit/test_small_device.c $(support_sources) $(shim_sources)
tests_unit_test_crew_SOURCES = tests/unit/test_crew.c $(support_sources)
tests_unit_test_system_SOURCES = tests/unit/test_system.c $(support_sources)
tests_unit_test_text_SOURCES = tests/unit/test_text.c $(support_sources)
tests_unit_test_trials_SOURCES = tests/unit/test_trials.c $(support_sources)
tests_unit_test_tuner_SOURCES = tests/unit/test_tuner.c $(support_sources)
tests_unit_test_tuning_SOURCES = tests/unit/test_tuning.c $(support_sources)

tests_unit_test_gpu_vendors_SOURCES = tests/unit/gpu_vendors/vendors.h tests/unit/gpu_vendors/main.c \
	tests/unit/gpu_vendors/calls.c tests/unit/gpu_vendors/faults.c tests/unit/gpu_vendors/interop.c \
	tests/unit/gpu_vendors/lu.c tests/unit/gpu_vendors/memory.c tests/unit/gpu_vendors/process.c \
	tests/unit/gpu_vendors/solvers.c $(support_sources)

drop_in_test_sources = tests/support/native.c tests/support/native.h $(support_sources) $(shim_sources)

tests_unit_test_clblast_SOURCES = tests/unit/clblast/main.c tests/unit/clblast/parts.h tests/unit/clblast/queues.c \
	tests/unit/clblast/routines.c $(drop_in_test_sources)
tests_unit_test_clblast_LDADD = libportmath_clblast_internal.la $(LDADD)
$(filter tests/unit/clblast/%,$(tests_unit_test_clblast_OBJECTS)): include/compat/clblast/clblast_c.h

clfft_test_sources = tests/unit/clfft/sample.h tests/unit/clfft/sample.c $(drop_in_test_sources)
tests_unit_test_clfft_plans_SOURCES = tests/unit/clfft/plans.c $(clfft_test_sources)
tests_unit_test_clfft_plans_LDADD = libportmath_clfft_internal.la $(LDADD)
tests_unit_test_clfft_queues_SOURCES = tests/unit/clfft/queues.c $(clfft_test_sources)
tests_unit_test_clfft_queues_LDADD = libportmath_clfft_internal.la $(LDADD)

EXTRA_DIST += tests/system/without-check.test
