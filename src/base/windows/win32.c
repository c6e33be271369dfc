#include "base/windows/win32.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

/* These prefixes lift the limit on a path's length. The second replaces the first backslash of \\server\share. */
static const wchar_t long_local[] = L"\\\\?\\", long_remote[] = L"\\\\?\\UNC";

/* Without a prefix, a folder's path must leave room for an 8.3 file name. */
enum { LONGEST_PLAIN_PATH = MAX_PATH - 13 };

bool pm_win32_failed(void)
{
    static const struct {
        DWORD code;
        int error;
    } meanings[] = {{ERROR_FILE_NOT_FOUND, ENOENT},
                    {ERROR_PATH_NOT_FOUND, ENOENT},
                    {ERROR_INVALID_DRIVE, ENOENT},
                    {ERROR_BAD_NETPATH, ENOENT},
                    {ERROR_BAD_NET_NAME, ENOENT},
                    {ERROR_DIRECTORY, ENOTDIR},
                    {ERROR_ACCESS_DENIED, EACCES},
                    {ERROR_SHARING_VIOLATION, EBUSY},
                    {ERROR_LOCK_VIOLATION, EBUSY},
                    {ERROR_WRITE_PROTECT, EROFS},
                    {ERROR_FILE_EXISTS, EEXIST},
                    {ERROR_ALREADY_EXISTS, EEXIST},
                    {ERROR_DISK_FULL, ENOSPC},
                    {ERROR_HANDLE_DISK_FULL, ENOSPC},
                    {ERROR_NOT_ENOUGH_MEMORY, ENOMEM},
                    {ERROR_OUTOFMEMORY, ENOMEM},
                    {ERROR_COMMITMENT_LIMIT, ENOMEM},
                    {ERROR_INVALID_NAME, EINVAL},
                    {ERROR_INVALID_PARAMETER, EINVAL},
                    {ERROR_INVALID_HANDLE, EBADF},
                    {ERROR_FILENAME_EXCED_RANGE, ENAMETOOLONG},
                    {ERROR_INSUFFICIENT_BUFFER, ENAMETOOLONG},
                    {ERROR_NO_UNICODE_TRANSLATION, EILSEQ}};
    const DWORD code = GetLastError();
    errno = EIO;
    for (size_t i = 0; i < sizeof meanings / sizeof *meanings; i++)
        if (meanings[i].code == code)
            errno = meanings[i].error;
    return false;
}

bool pm_widen(const char *text, wchar_t *wide, int size)
{
    return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, wide, size) > 0 || pm_win32_failed();
}

bool pm_narrow(const wchar_t *wide, char *text, int size)
{
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL) > 0 || pm_win32_failed();
}

char *pm_narrow_copy(const wchar_t *wide)
{
    const int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *const text = size > 0 ? malloc((size_t)size) : NULL;
    if (text)
        pm_narrow(wide, text, size);
    return text;
}

static bool starts_with(const wchar_t *text, const wchar_t *start) { return wcsncmp(text, start, wcslen(start)) == 0; }

bool pm_widen_path(const char *path, pm_wide_path *wide)
{
    enum { ROOM = PM_PATH_SIZE - sizeof long_remote / sizeof *long_remote };
    wchar_t full[ROOM];
    if (!pm_widen(path, wide->text, PM_PATH_SIZE))
        return false;
    const DWORD length = GetFullPathNameW(wide->text, ROOM, full, NULL);
    if (length >= ROOM)
        SetLastError(ERROR_FILENAME_EXCED_RANGE);
    if (length == 0 || length >= ROOM)
        return pm_win32_failed();
    const bool stays = length <= LONGEST_PLAIN_PATH || starts_with(full, long_local);
    const bool is_remote = !stays && starts_with(full, L"\\\\");
    wcscpy(wide->text, stays ? L"" : is_remote ? long_remote : long_local);
    wcscat(wide->text, full + is_remote);
    return true;
}

bool pm_narrow_path(const wchar_t *wide, char *path, size_t size)
{
    const bool is_remote = starts_with(wide, long_remote) && wide[wcslen(long_remote)] == L'\\';
    wide += is_remote ? wcslen(long_remote) - 1 : starts_with(wide, long_local) ? wcslen(long_local) : 0;
    if (!pm_narrow(wide, path, (int)size))
        return false;
    if (is_remote)
        *path = '/';
    for (char *slash = strchr(path, '\\'); slash; slash = strchr(slash, '\\'))
        *slash = '/';
    return true;
}
