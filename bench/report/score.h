/* Scores: one figure for each device, operation and precision, from the same problems on every device. */
#ifndef PM_BENCH_REPORT_SCORE_H
#define PM_BENCH_REPORT_SCORE_H

#include "bench/report/report.h"

typedef struct {
    size_t column;
    double gflops;    /* 0 if the device has no score */
    double share;     /* of the best score; for a report of one device, of its limit */
    char verdict[16]; /* "best", or the share; empty unless two devices have a score */
    bool best;
    pm_label remark; /* why there is no score, or what to know about it; may be empty */
    bool alarming;   /* the remark is about a failure */
} pm_score;

typedef struct {
    pm_label title;   /* as "gemm, single precision" */
    pm_label extent;  /* as "6 problems" */
    pm_score *scores; /* one for each column, the best first */
    size_t count;
} pm_ranking;

typedef void (*pm_ranking_writer)(FILE *stream, const pm_results *results, const pm_ranking *ranking);

/* Calls `write` for each operation and precision that has a problem. */
portmath_status pm_write_rankings(FILE *stream, const pm_results *results, pm_ranking_writer write);

#endif
