#include "api/trace.h"

#include "core/array.h"
#include "core/log.h"
#include "core/text.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static pthread_once_t once = PTHREAD_ONCE_INIT;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static int file = -1;
static PM_ARRAY(uint64_t) written; /* hashes of the lines */

static void open_file(void)
{
    const char *const path = getenv("PORTMATH_TRACE");
    if (!path || !*path)
        return;
    file = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (file < 0)
        pm_log(PORTMATH_LOG_WARN, "cannot write PORTMATH_TRACE, %s: %s", path, strerror(errno));
}

static bool is_new(uint64_t hash)
{
    for (size_t i = written.count; i > 0; i--)
        if (written.items[i - 1] == hash)
            return false;
    if (PM_ARRAY_RESERVE(&written) == PORTMATH_OK)
        written.items[written.count++] = hash;
    return true;
}

void pm_trace(pm_problem problem)
{
    pthread_once(&once, open_file);
    if (file < 0 || pm_problem_flops(&problem) == 0)
        return;
    pm_problem_text line = pm_problem_format(&problem);
    pm_append(line.text, sizeof line.text, "\n");
    const size_t size = strlen(line.text);
    pthread_mutex_lock(&lock);
    /* One write to a file opened for appending keeps the lines of several processes whole. */
    if (is_new(pm_hash(PM_HASH_SEED, line.text, size)) && write(file, line.text, size) != (ssize_t)size)
        pm_log(PORTMATH_LOG_WARN, "cannot write PORTMATH_TRACE: %s", strerror(errno));
    pthread_mutex_unlock(&lock);
}
