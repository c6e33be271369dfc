#include "base/disk.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool describe(int status, const struct stat *given, pm_disk_facts *facts)
{
    if (status != 0)
        return false;
    *facts = (pm_disk_facts){.kind = S_ISREG(given->st_mode)   ? PM_DISK_FILE
                                     : S_ISDIR(given->st_mode) ? PM_DISK_FOLDER
                                                               : PM_DISK_OTHER,
                             .bytes = given->st_size,
                             .modified = (double)given->st_mtime,
                             .volume = (uint64_t)given->st_dev,
                             .number = given->st_ino};
    return true;
}

bool pm_disk_look(const char *path, bool follow_link, pm_disk_facts *facts)
{
    struct stat given;
    return describe(follow_link ? stat(path, &given) : lstat(path, &given), &given, facts);
}

bool pm_disk_look_at(int file, pm_disk_facts *facts)
{
    struct stat given;
    return describe(fstat(file, &given), &given, facts);
}

int pm_disk_open(const char *path, pm_disk_mode mode)
{
    static const int flags[] = {[PM_DISK_READ] = O_RDONLY,
                                [PM_DISK_CREATE_NEW] = O_WRONLY | O_CREAT | O_EXCL,
                                [PM_DISK_OVERWRITE] = O_WRONLY | O_CREAT | O_TRUNC,
                                [PM_DISK_APPEND] = O_WRONLY | O_CREAT | O_APPEND};
    const int file = open(path, flags[mode] | O_CLOEXEC, 0666);
    if (mode != PM_DISK_APPEND || file < 0 || file > STDERR_FILENO)
        return file;
    /* The file stays open, so it must not take a closed standard stream's number and catch the program's output. */
    const int higher = fcntl(file, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    close(file);
    return higher;
}

bool pm_disk_sync(int file) { return fsync(file) == 0; }
bool pm_disk_rename(const char *from, const char *to) { return rename(from, to) == 0; }
bool pm_disk_remove(const char *path) { return unlink(path) == 0; }
bool pm_disk_make_folder(const char *path) { return mkdir(path, 0777) == 0; }

bool pm_disk_full_path(const char *given, char *path)
{
    char folder[PM_PATH_SIZE];
    return getcwd(folder, sizeof folder) && snprintf(path, PM_PATH_SIZE, "%s/%s", folder, given) < PM_PATH_SIZE;
}

bool pm_disk_list(const char *folder, void (*visit)(const char *name, void *user), void *user)
{
    DIR *const directory = opendir(folder);
    if (!directory)
        return false;
    for (const struct dirent *item = readdir(directory); item; item = readdir(directory))
        visit(item->d_name, user);
    closedir(directory);
    return true;
}

bool pm_path_is_absolute(const char *path) { return *path == '/'; }
bool pm_path_is_writable(const char *path) { return access(path, W_OK) == 0; }

void pm_path_resolve(char *path, size_t size)
{
    char *const real = realpath(path, NULL);
    if (real)
        snprintf(path, size, "%s", real);
    free(real);
}

void pm_file_lock(int file)
{
    while (lockf(file, F_LOCK, 0) != 0 && errno == EINTR)
        ;
}

bool pm_folder_search(const char *folder, size_t length, const char *pattern,
                      bool (*take)(const char *path, void *user), void *user)
{
    char escaped[2 * PM_PATH_SIZE];
    if (length >= PM_PATH_SIZE / 2)
        return false;
    size_t end = 0;
    for (size_t i = 0; i < length; i++) {
        if (strchr("*?[\\", folder[i]))
            escaped[end++] = '\\';
        escaped[end++] = folder[i];
    }
    snprintf(escaped + end, sizeof escaped - end, "%s", pattern);
    glob_t found = {0};
    bool taken = false;
    if (glob(escaped, 0, NULL, &found) == 0)
        for (size_t i = found.gl_pathc; i > 0 && !taken; i--)
            taken = !take || take(found.gl_pathv[i - 1], user);
    globfree(&found);
    return taken;
}
