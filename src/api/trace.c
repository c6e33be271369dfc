#include "api/trace.h"

#include "base/environment.h"
#include "base/files.h"
#include "base/log.h"
#include "base/threads.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct tally {
    pm_problem_text line;
    int64_t calls, written;
    struct tally *next, *next_in_bucket;
} tally;

static pthread_once_t once = PTHREAD_ONCE_INIT;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static bool is_open;
static char path[PM_PATH_SIZE];
static pm_file file;
static tally *tallies, *buckets[4096];

static void hold(void) { pthread_mutex_lock(&lock); }
static void release(void) { pthread_mutex_unlock(&lock); }

/* The parent writes the calls counted before the fork, so the child starts from 0. */
static void release_in_child(void)
{
    for (tally *t = tallies; t; t = t->next)
        t->calls = t->written = 0;
    release();
}

static void open_file(void)
{
    const char *const given = pm_variable("PORTMATH_TRACE");
    is_open = given && pm_path_from_root(path, given) == PORTMATH_OK && pm_file_open(path, &file) == PORTMATH_OK;
    if (is_open)
        pm_on_fork(hold, release, release_in_child);
    else if (given)
        pm_log(PORTMATH_LOG_WARN, "cannot write PORTMATH_TRACE, %s: %s", given, strerror(errno));
}

static bool append(tally *t, int64_t calls)
{
    char line[PM_PROBLEM_TEXT_SIZE + 32];
    const int size = calls == 1 ? snprintf(line, sizeof line, "%s\n", t->line.text)
                                : snprintf(line, sizeof line, "%s calls=%" PRId64 "\n", t->line.text, calls);
    t->written += calls;
    /* The program may have closed our descriptor and reused its number for another file. */
    return (pm_file_is_at(file, path) || pm_file_open(path, &file) == PORTMATH_OK) &&
           pm_file_append(file, line, (size_t)size);
}

static tally **bucket_of(const pm_problem_text *line)
{
    return &buckets[pm_hash(PM_HASH_SEED, line->text, strlen(line->text)) % PM_COUNT(buckets)];
}

/* NULL if memory has run out. */
static tally *tally_of(const pm_problem_text *line)
{
    tally **const bucket = bucket_of(line);
    for (tally *t = *bucket; t; t = t->next_in_bucket)
        if (strcmp(t->line.text, line->text) == 0)
            return t;
    tally *const fresh = malloc(sizeof *fresh);
    if (!fresh)
        return NULL;
    *fresh = (tally){.line = *line, .next = tallies, .next_in_bucket = *bucket};
    return tallies = *bucket = fresh;
}

static _Thread_local bool is_paused;

void pm_trace_pause(bool paused) { is_paused = paused; }

void pm_trace(const pm_problem *problem, int64_t calls)
{
    if (is_paused)
        return;
    pthread_once(&once, open_file);
    if (!is_open || pm_problem_flops(problem) == 0)
        return;
    const pm_problem_text line = pm_problem_format(problem);
    hold();
    tally *const t = tally_of(&line);
    if (t)
        t->calls += calls;
    const bool written = t && (t->calls < 2 * t->written || append(t, pm_max(1, t->calls - t->written)));
    const int error = errno;
    release();
    if (!written)
        pm_log(PORTMATH_LOG_WARN, "cannot write PORTMATH_TRACE: %s", strerror(error));
}

/* It only tries the lock, since a signal handler may call exit in the thread that holds it. */
__attribute__((destructor)) static void write_the_rest(void)
{
    if (pthread_mutex_trylock(&lock) != 0)
        return;
    while (tallies) {
        tally *const t = tallies;
        if (t->calls > t->written)
            append(t, t->calls - t->written);
        tallies = t->next;
        *bucket_of(&t->line) = NULL;
        free(t);
    }
    release();
}
