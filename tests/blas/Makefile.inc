blas_naive_sources = tests/blas/naive.c tests/blas/naive.h
blas_client_sources = tests/blas/answers.c tests/blas/arguments.c tests/blas/calls.c tests/blas/calls.h \
	tests/blas/client.c tests/blas/scenarios.h tests/blas/situations.c $(blas_naive_sources)
blas_wide_cppflags = $(AM_CPPFLAGS) -DPM_DROPIN_WIDE

# Without -rpath, libtool would make archives of these.
blas_module_ldflags = -module -avoid-version -rpath $(abs_builddir)

check_LTLIBRARIES += tests/blas/next32.la tests/blas/next64.la tests/blas/shim.la
tests_blas_next32_la_SOURCES = tests/blas/next_blas.c $(blas_naive_sources)
tests_blas_next32_la_CPPFLAGS = $(AM_CPPFLAGS)
tests_blas_next32_la_LDFLAGS = $(blas_module_ldflags)
tests_blas_next64_la_SOURCES = $(tests_blas_next32_la_SOURCES)
tests_blas_next64_la_CPPFLAGS = $(blas_wide_cppflags)
tests_blas_next64_la_LDFLAGS = $(blas_module_ldflags)
tests_blas_shim_la_SOURCES = tests/blas/faults.c $(shim_sources)
tests_blas_shim_la_CPPFLAGS = $(AM_CPPFLAGS)
tests_blas_shim_la_LIBADD = libportmath_internal.la
tests_blas_shim_la_LDFLAGS = $(blas_module_ldflags)

check_PROGRAMS += tests/blas/client32 tests/blas/client64
tests_blas_client32_SOURCES = $(blas_client_sources)
tests_blas_client32_LDADD =
tests_blas_client32_LDFLAGS = -export-dynamic
tests_blas_client64_SOURCES = $(blas_client_sources)
tests_blas_client64_CPPFLAGS = $(blas_wide_cppflags)
tests_blas_client64_LDADD =
tests_blas_client64_LDFLAGS = -export-dynamic

TESTS += tests/blas/drop-in.test
EXTRA_DIST += tests/blas/drop-in.test tests/blas/common.sh \
	tests/blas/copying.device tests/blas/separate.device tests/blas/shared.device tests/blas/single.device tests/blas/tiny.device

rigs += netlib mpi
