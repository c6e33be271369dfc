#include "base/room.h"

#include "base/error.h"
#include "base/system.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#ifdef __GLIBC__
typedef __rlimit_resource_t resource_kind;
#else
typedef int resource_kind;
#endif

static rlim_t limit_of(resource_kind resource)
{
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 ? limit.rlim_cur : RLIM_INFINITY;
}

bool pm_memory_is_limited(void)
{
    return limit_of(RLIMIT_AS) != RLIM_INFINITY || limit_of(RLIMIT_DATA) != RLIM_INFINITY;
}

portmath_status pm_room_in_memory(int64_t bytes, const char *user)
{
    const int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
    void *const trial =
        bytes <= PTRDIFF_MAX ? mmap(NULL, (size_t)bytes, PROT_READ | PROT_WRITE, flags, -1, 0) : MAP_FAILED;
    if (trial == MAP_FAILED)
        return pm_fail(PORTMATH_OUT_OF_MEMORY,
                       "%s may need %" PRId64 " MiB of host memory, which the process cannot have; see 'ulimit -v'",
                       user, pm_ceil_div(bytes, PM_MIB));
    munmap(trial, (size_t)bytes);
    return PORTMATH_OK;
}

portmath_status pm_room_for_open_files(int count, const char *user)
{
    const rlim_t limit = limit_of(RLIMIT_NOFILE);
    int unused = 0;
    for (int number = limit < INT32_MAX ? (int)limit : INT32_MAX; number-- > 0 && unused < count;)
        unused += fcntl(number, F_GETFD) < 0;
    if (unused < count)
        return pm_fail(PORTMATH_DEVICE_ERROR, "%s may open %d files, and the process has room for %d; see 'ulimit -n'",
                       user, count, unused);
    return PORTMATH_OK;
}

bool pm_file_size_is_allowed(int64_t bytes) { return (rlim_t)bytes <= limit_of(RLIMIT_FSIZE); }

/* This and the next function return 0 or an errno value. */
static int allocate(int file, off_t bytes)
{
#ifdef __APPLE__
    fstore_t wish = {.fst_flags = F_ALLOCATEALL, .fst_posmode = F_PEOFPOSMODE, .fst_length = bytes};
    return fcntl(file, F_PREALLOCATE, &wish) == -1 ? errno : 0;
#else
    return posix_fallocate(file, 0, bytes);
#endif
}

/* A quota shows only when the space is really allocated. */
static int try_allocating(const char *folder, int64_t bytes)
{
    char path[PM_PATH_SIZE + 32];
    snprintf(path, sizeof path, "%s/portmath-room-XXXXXX", folder);
    const int file = mkostemp(path, O_CLOEXEC);
    if (file < 0)
        return errno;
    unlink(path);
    const int error = pm_file_size_is_allowed(bytes) ? allocate(file, (off_t)bytes) : EFBIG;
    return close(file) != 0 && error == 0 ? errno : error;
}

portmath_status pm_room_on_disk(const char *folder, int64_t bytes, const char *user)
{
    const int error = try_allocating(folder, bytes);
    if (error != ENOSPC && error != EDQUOT && error != EFBIG && error != EROFS)
        return PORTMATH_OK;
    return pm_fail(PORTMATH_DEVICE_ERROR, "%s may write %" PRId64 " MiB to the disk under %s, and cannot: %s", user,
                   pm_ceil_div(bytes, PM_MIB), folder, error == EFBIG ? "'ulimit -f' is too low" : strerror(error));
}
