#include "bench/peers/contest.h"

#include "bench/timing.h"

#include <stdlib.h>
#include <string.h>

static const double warm_up_seconds = 0.06, sample_seconds = 0.05, slow_call_seconds = 1, very_slow_call_seconds = 4;

typedef struct {
    const pm_peer *peer;
    pm_peer_run run;
} rival;

static size_t bytes_of(const pm_data *data) { return (size_t)(data->count * pm_type_size(data->type)); }

/* Every peer's C2R overwrites its input, which ours must not do. Restoring the input is not timed. */
static bool overwrites_input(const pm_trial *trial)
{
    return trial->problem.operation == PM_FFT && trial->problem.fft.kind == PORTMATH_FFT_C2R;
}

static portmath_status restore_operand(const rival *r, const pm_data *data)
{
    if (r->peer->on_host && data->buffer)
        memcpy(data->after, data->before, bytes_of(data));
    return r->peer->on_host ? PORTMATH_OK : pm_data_upload(data);
}

static portmath_status restore_rival(void *self)
{
    const rival *const r = self;
    const pm_trial *const trial = r->run.trial;
    for (int i = 0; i < PM_OPERANDS; i++)
        if (overwrites_input(trial) ? i == PM_A : trial->data[i].writable != NULL)
            PM_TRY(restore_operand(r, &trial->data[i]));
    return PORTMATH_OK;
}

static portmath_status run_rival(void *self) { return ((rival *)self)->peer->run(&((rival *)self)->run); }

static portmath_status wait_for_rival(void *self)
{
    const rival *const r = self;
    return r->peer->on_host || clFinish(r->run.queue) == CL_SUCCESS ? PORTMATH_OK
                                                                    : pm_fail(PORTMATH_UNSUPPORTED, "clFinish failed");
}

static portmath_status open_rival(rival *r)
{
    pm_trial *const trial = r->run.trial;
    portmath_device_info device;
    PM_TRY(portmath_context_device(trial->context, &device));
    r->run.threads = (int)device.compute_units;
    if (!r->peer->on_host)
        PM_TRY(portmath_opencl_get_queue(trial->context, &r->run.queue));
    for (int i = 0; i < PM_OPERANDS && !r->peer->on_host; i++)
        if (trial->data[i].buffer)
            PM_TRY(portmath_opencl_get_memory(trial->data[i].buffer, &r->run.memory[i]));
    if (r->peer->open)
        PM_TRY(r->peer->open(&r->run));
    for (int i = 0; i < PM_OPERANDS; i++)
        PM_TRY(restore_operand(r, &trial->data[i]));
    /* Some peers read C even when beta is 0. */
    const pm_data *const c = &trial->data[PM_C];
    if (c->writable && trial->repeatable && !r->peer->on_host && trial->problem.operation != PM_FFT &&
        trial->problem.operation != PM_SYRK)
        PM_TRY(portmath_buffer_write(c->buffer, 0, bytes_of(c), memset(c->after, 0, bytes_of(c))));
    return PORTMATH_OK;
}

static portmath_status judge_rival(rival *r, pm_contest *contest)
{
    pm_trial *const trial = r->run.trial;
    const double start = pm_now();
    PM_TRY(run_rival(r));
    PM_TRY(wait_for_rival(r));
    contest->theirs = pm_now() - start;
    if (overwrites_input(trial) && !pm_fft_is_in_place(&trial->problem.fft))
        PM_TRY(restore_rival(r));
    contest->they_are_right =
        (r->peer->on_host ? pm_trial_verify : pm_trial_check)(trial, &contest->their_error) == PORTMATH_OK;
    return PORTMATH_OK;
}

/* Runs after the peer, whose pivots are then still in `after`. */
static portmath_status judge_ours(pm_trial *trial, pm_contest *contest)
{
    const pm_data *const pivots = &trial->data[PM_PIVOTS];
    const bool factoring = trial->problem.operation == PM_GETRF;
    char *const theirs = factoring ? malloc(bytes_of(pivots)) : NULL;
    if (theirs)
        memcpy(theirs, pivots->after, bytes_of(pivots));
    portmath_status status = pm_trial_restore(trial);
    if (status == PORTMATH_OK)
        status = pm_trial_run(trial);
    if (status == PORTMATH_OK)
        status = pm_trial_check(trial, &contest->our_error);
    const size_t each = theirs ? bytes_of(pivots) / (size_t)trial->problem.batch : 0;
    for (size_t i = 0; theirs && i < (size_t)trial->problem.batch; i++)
        contest->other_pivots += memcmp(theirs + i * each, (const char *)pivots->after + i * each, each) != 0;
    free(theirs);
    return status;
}

/* Untimed calls first warm the caches and let the threads settle on their cores. A slow call is timed only once. */
static portmath_status sample(const pm_timed *timed, double *seconds)
{
    pm_let_threads_rest();
    const double start = pm_now();
    do
        PM_TRY(pm_time_calls(timed, 1, seconds));
    while (pm_now() - start < warm_up_seconds);
    return *seconds > slow_call_seconds / 4 ? PORTMATH_OK
                                            : pm_time_calls(timed, pm_calls_in(sample_seconds, *seconds), seconds);
}

static portmath_status alternate(rival *r, int rounds, pm_contest *contest)
{
    pm_trial *const trial = r->run.trial;
    const pm_timed sides[] = {
        pm_trial_timed(trial),
        {r, trial->repeatable && !overwrites_input(trial), restore_rival, run_rival, wait_for_rival}};
    double seconds[2][PM_MOST_ROUNDS] = {0}, ratios[PM_MOST_ROUNDS];
    /* Full rounds of an OpenCL peer's largest problems would take an hour, so its checked call is the only sample. */
    if (!r->peer->on_host && contest->theirs > very_slow_call_seconds) {
        PM_TRY(sample(&sides[0], &contest->ours));
        contest->ratio = contest->theirs / contest->ours;
        if (contest->ours > very_slow_call_seconds / 8)
            return PORTMATH_OK;
    }
    for (int round = 0; round < rounds; round++) {
        for (int turn = 0; turn < 2; turn++)
            PM_TRY(sample(&sides[(round + turn) % 2], &seconds[(round + turn) % 2][round]));
        ratios[round] = seconds[1][round] / seconds[0][round];
        if (seconds[1][round] > slow_call_seconds)
            rounds = (int)pm_min(rounds, r->peer->on_host ? 3 : 1);
    }
    contest->ours = pm_quantile(seconds[0], rounds, 0.5);
    contest->theirs = pm_quantile(seconds[1], rounds, 0.5);
    contest->ratio = pm_quantile(ratios, rounds, 0.5);
    return PORTMATH_OK;
}

portmath_status pm_contest_run(pm_trial *trial, const pm_peer *peer, int rounds, pm_contest *contest)
{
    *contest = (pm_contest){0};
    rival r = {peer, {.trial = trial}};
    portmath_status status = open_rival(&r);
    if (status == PORTMATH_OK)
        status = judge_rival(&r, contest);
    if (status == PORTMATH_OK)
        status = judge_ours(trial, contest);
    if (status == PORTMATH_OK && rounds > 0)
        status = alternate(&r, rounds, contest);
    if (peer->close)
        peer->close(&r.run);
    return status;
}
