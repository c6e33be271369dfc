noinst_LTLIBRARIES += libtuning.la
libtuning_la_SOURCES = \
	tuning/challenge.c \
	tuning/contender.c \
	tuning/contender.h \
	tuning/contest.c \
	tuning/contest.h \
	tuning/journal.c \
	tuning/journal.h \
	tuning/load.c \
	tuning/load.h \
	tuning/neighbours.c \
	tuning/neighbours.h \
	tuning/progress.c \
	tuning/progress.h \
	tuning/proof.c \
	tuning/proof.h \
	tuning/saving.c \
	tuning/saving.h \
	tuning/schedule.c \
	tuning/schedule.h \
	tuning/search.c \
	tuning/search.h \
	tuning/session.c \
	tuning/session.h \
	tuning/steps.h \
	tuning/summary.c \
	tuning/summary.h \
	tuning/tasks.c \
	tuning/tasks.h \
	tuning/tuner.c \
	tuning/tuner.h \
	tuning/versus.c \
	tuning/versus.h \
	tuning/winner.c \
	tuning/worker.c \
	tuning/worker.h
