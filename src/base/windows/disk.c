#include "base/disk.h"

#include "base/array.h"
#include "base/windows/win32.h"

#include <ctype.h>
#include <errno.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>

/* Others may still read, write, rename or remove the open file. Returns NULL on failure. */
static HANDLE open_path(const char *path, DWORD access, DWORD creation, DWORD flags)
{
    pm_wide_path wide;
    if (!pm_widen_path(path, &wide))
        return NULL;
    HANDLE file = CreateFileW(wide.text, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL, creation,
                              flags, NULL);
    return file != INVALID_HANDLE_VALUE || pm_win32_failed() ? file : NULL;
}

/* This opens folders too. */
static HANDLE open_existing(const char *path, DWORD access, DWORD flags)
{
    return open_path(path, access, OPEN_EXISTING, flags | FILE_FLAG_BACKUP_SEMANTICS);
}

static HANDLE handle_of(int file) { return (HANDLE)_get_osfhandle(file); } // NOLINT(performance-no-int-to-ptr)

static uint64_t join(DWORD high, DWORD low) { return (uint64_t)high << 32 | low; }

static bool describe(HANDLE file, pm_disk_facts *facts)
{
    static const double ticks_per_second = 1e7, seconds_from_1601_to_1970 = 11644473600;
    BY_HANDLE_FILE_INFORMATION given;
    *facts = (pm_disk_facts){.kind = PM_DISK_OTHER};
    if (GetFileType(file) != FILE_TYPE_DISK)
        return true;
    if (!GetFileInformationByHandle(file, &given))
        return pm_win32_failed();
    const uint64_t ticks = join(given.ftLastWriteTime.dwHighDateTime, given.ftLastWriteTime.dwLowDateTime);
    *facts = (pm_disk_facts){.kind = given.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? PM_DISK_FOLDER : PM_DISK_FILE,
                             .bytes = (int64_t)join(given.nFileSizeHigh, given.nFileSizeLow),
                             .modified = (double)ticks / ticks_per_second - seconds_from_1601_to_1970,
                             .volume = given.dwVolumeSerialNumber,
                             .number = join(given.nFileIndexHigh, given.nFileIndexLow)};
    return true;
}

static bool is_link(HANDLE file)
{
    FILE_ATTRIBUTE_TAG_INFO given;
    return GetFileInformationByHandleEx(file, FileAttributeTagInfo, &given, sizeof given) &&
           (given.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) && given.ReparseTag == IO_REPARSE_TAG_SYMLINK;
}

bool pm_disk_look(const char *path, bool follow_link, pm_disk_facts *facts)
{
    HANDLE file = open_existing(path, FILE_READ_ATTRIBUTES, follow_link ? 0 : FILE_FLAG_OPEN_REPARSE_POINT);
    if (!file)
        return false;
    const bool known = describe(file, facts);
    if (known && !follow_link && is_link(file))
        facts->kind = PM_DISK_OTHER;
    CloseHandle(file);
    return known;
}

bool pm_disk_look_at(int file, pm_disk_facts *facts) { return describe(handle_of(file), facts); }

int pm_disk_open(const char *path, pm_disk_mode mode)
{
    /* With FILE_APPEND_DATA as the only write access, every write goes to the end. Locking needs read access. */
    static const struct {
        DWORD access, creation;
    } ways[] = {[PM_DISK_READ] = {GENERIC_READ, OPEN_EXISTING},
                [PM_DISK_CREATE_NEW] = {GENERIC_WRITE | FILE_READ_ATTRIBUTES, CREATE_NEW},
                [PM_DISK_OVERWRITE] = {GENERIC_WRITE | FILE_READ_ATTRIBUTES, CREATE_ALWAYS},
                [PM_DISK_APPEND] = {GENERIC_READ | FILE_APPEND_DATA, OPEN_ALWAYS}};
    HANDLE handle = open_path(path, ways[mode].access, ways[mode].creation, FILE_ATTRIBUTE_NORMAL);
    const int file = handle ? _open_osfhandle((intptr_t)handle, 0) : -1;
    if (handle && file < 0)
        CloseHandle(handle);
    pm_disk_facts facts;
    if (!handle && errno == EACCES)
        errno = pm_disk_look(path, true, &facts) && facts.kind == PM_DISK_FOLDER ? EISDIR : EACCES;
    return file;
}

bool pm_disk_sync(int file) { return FlushFileBuffers(handle_of(file)) || pm_win32_failed(); }

/* A file cannot be replaced while a reader or a virus scanner has it open, which is seldom for long. */
bool pm_disk_rename(const char *from, const char *to)
{
    enum { ATTEMPTS = 40, MILLISECONDS_BETWEEN = 25 };
    pm_wide_path source, target;
    if (!pm_widen_path(from, &source) || !pm_widen_path(to, &target))
        return false;
    for (int attempt = 1; !MoveFileExW(source.text, target.text, MOVEFILE_REPLACE_EXISTING); attempt++) {
        pm_win32_failed();
        if (attempt == ATTEMPTS || (errno != EACCES && errno != EBUSY))
            return false;
        Sleep(MILLISECONDS_BETWEEN);
    }
    return true;
}

bool pm_disk_remove(const char *path)
{
    pm_wide_path wide;
    return pm_widen_path(path, &wide) && (DeleteFileW(wide.text) || pm_win32_failed());
}

bool pm_disk_make_folder(const char *path)
{
    pm_wide_path wide;
    return pm_widen_path(path, &wide) && (CreateDirectoryW(wide.text, NULL) || pm_win32_failed());
}

bool pm_disk_full_path(const char *given, char *path)
{
    pm_wide_path wide;
    return pm_widen_path(given, &wide) && pm_narrow_path(wide.text, path, PM_PATH_SIZE);
}

/* Only the last name in the pattern may have wildcards. */
static bool list_matches(const char *pattern, void (*visit)(const char *name, void *user), void *user)
{
    pm_wide_path wide;
    WIN32_FIND_DATAW entry;
    if (!pm_widen_path(pattern, &wide))
        return false;
    HANDLE search = FindFirstFileW(wide.text, &entry);
    if (search == INVALID_HANDLE_VALUE)
        return pm_win32_failed();
    do {
        char name[3 * MAX_PATH];
        if (pm_narrow(entry.cFileName, name, sizeof name))
            visit(name, user);
    } while (FindNextFileW(search, &entry));
    FindClose(search);
    return true;
}

bool pm_disk_list(const char *folder, void (*visit)(const char *name, void *user), void *user)
{
    char pattern[PM_PATH_SIZE + 2];
    snprintf(pattern, sizeof pattern, "%s/*", folder);
    return list_matches(pattern, visit, user);
}

static bool is_slash(char c) { return c == '/' || c == '\\'; }

/* A path that starts with a single slash is not absolute: it depends on the current drive. */
bool pm_path_is_absolute(const char *path)
{
    return is_slash(path[0]) ? is_slash(path[1])
                             : isalpha((unsigned char)path[0]) && path[1] == ':' && is_slash(path[2]);
}

/* For a folder, the bit FILE_WRITE_DATA is the right to add a file. */
bool pm_path_is_writable(const char *path)
{
    HANDLE file = open_existing(path, FILE_WRITE_DATA, 0);
    return file && CloseHandle(file);
}

void pm_path_resolve(char *path, size_t size)
{
    pm_wide_path wide;
    char real[PM_PATH_SIZE];
    HANDLE file = open_existing(path, 0, 0);
    if (!file)
        return;
    const DWORD length = GetFinalPathNameByHandleW(file, wide.text, PM_PATH_SIZE, VOLUME_NAME_DOS);
    if (length > 0 && length < PM_PATH_SIZE && pm_narrow_path(wide.text, real, sizeof real))
        snprintf(path, size, "%s", real);
    CloseHandle(file);
}

void pm_file_lock(int file) { LockFileEx(handle_of(file), LOCKFILE_EXCLUSIVE_LOCK, 0, 1, 0, &(OVERLAPPED){0}); }

typedef PM_ARRAY(char *) name_list;

static void collect(const char *name, void *user)
{
    name_list *const names = user;
    if (*name != '.' && PM_ARRAY_RESERVE(names) == PORTMATH_OK && (names->items[names->count] = strdup(name)))
        names->count++;
}

static int last_first(const void *a, const void *b) { return strcmp(*(char *const *)b, *(char *const *)a); }

bool pm_folder_search(const char *folder, size_t length, const char *pattern,
                      bool (*take)(const char *path, void *user), void *user)
{
    /* Take the pattern up to the end of its first component that has a wildcard. */
    const int wild = (int)strcspn(pattern, "*?"), end = wild + (int)strcspn(pattern + wild, "/");
    char path[PM_PATH_SIZE];
    if (snprintf(path, sizeof path, "%.*s%.*s", (int)length, folder, end, pattern) >= PM_PATH_SIZE)
        return false;
    if (!pattern[wild])
        return pm_disk_look(path, true, &(pm_disk_facts){0}) && (!take || take(path, user));
    name_list names = {0};
    list_matches(path, collect, &names);
    if (!names.items)
        return false;
    qsort((void *)names.items, names.count, sizeof *names.items, last_first);
    size_t start = strlen(path);
    while (start > 0 && !is_slash(path[start - 1]))
        start--;
    bool taken = false;
    for (size_t i = 0; i < names.count; i++) {
        const int room = (int)(sizeof path - start);
        if (!taken && snprintf(path + start, (size_t)room, "%s", names.items[i]) < room)
            taken = pm_folder_search(path, strlen(path), pattern + end, take, user);
        free(names.items[i]);
    }
    free((void *)names.items);
    return taken;
}
