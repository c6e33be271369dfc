check_PROGRAMS += tests/differential/differential
tests_differential_differential_SOURCES = tests/differential/cases.c tests/differential/cases.h \
	tests/differential/main.c tests/differential/nonfinite.c tests/differential/nonfinite.h $(shim_sources)
tests_differential_differential_LDADD = libbench.la libportmath_internal.la

TESTS += tests/differential/short.test
EXTRA_DIST += tests/differential/common.sh tests/differential/short.test
rigs += differential
