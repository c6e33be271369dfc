#include "base/files.h"

#include "base/clock.h"
#include "base/environment.h"
#include "base/error.h"
#include "base/room.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static portmath_status file_error(const char *action, const char *path)
{
    const int cause = errno;
    pm_error_set("cannot %s %s: %s", action, path, strerror(cause));
    errno = cause;
    return PORTMATH_INVALID_ARGUMENT;
}

portmath_status pm_path(char *path, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(path, PM_PATH_SIZE, format, arguments);
    va_end(arguments);
    if (length < 0 || length >= PM_PATH_SIZE)
        return pm_invalid("the path %.80s... is longer than %d bytes", path, PM_PATH_SIZE - 1);
    for (char *slash = strpbrk(path, PM_SLASHES); slash; slash = strpbrk(slash + 1, PM_SLASHES))
        *slash = '/';
    return PORTMATH_OK;
}

portmath_status pm_path_from_root(char *path, const char *given)
{
    return !pm_path_is_absolute(given) && pm_disk_full_path(given, path) ? PORTMATH_OK : pm_path(path, "%s", given);
}

bool pm_path_exists(const char *path) { return pm_disk_look(path, true, &(pm_disk_facts){0}); }

bool pm_path_is_folder(const char *path)
{
    pm_disk_facts facts;
    return pm_disk_look(path, true, &facts) && facts.kind == PM_DISK_FOLDER;
}

static bool lies_at(const pm_disk_facts *file, const char *path)
{
    pm_disk_facts named;
    return pm_disk_look(path, true, &named) && file->volume == named.volume && file->number == named.number;
}

bool pm_path_overwrites(const char *path, const char *other)
{
    pm_disk_facts ours;
    if (!pm_disk_look(path, true, &ours))
        return strcmp(path, other) == 0;
    return ours.kind == PM_DISK_FILE && lies_at(&ours, other);
}

portmath_status pm_user_cache_path(char *path, const char *program, const char *part)
{
    static const struct {
        const char *variable, *below;
        bool must_be_absolute;
    } places[] = {PM_CACHE_PLACES};
    for (int i = 0; i < PM_COUNT(places); i++) {
        const char *const folder = pm_variable(places[i].variable);
        if (folder && (!places[i].must_be_absolute || pm_path_is_absolute(folder)))
            return pm_path(path, "%s%s/%s/%s", folder, places[i].below, program, part);
    }
    return pm_invalid("there is no cache folder: none of " PM_CACHE_VARIABLES " is set");
}

portmath_status pm_settings_path(char *path, const char *part)
{
    static const char *const variable = PM_SETTINGS_VARIABLE;
    const char *const folder = variable ? pm_variable(variable) : NULL;
    return pm_path(path, "%s/portmath/%s", folder ? folder : PM_SETTINGS_FOLDER, part);
}

portmath_status pm_cache_path(char *path, const char *part)
{
    const char *const chosen = pm_variable("PORTMATH_CACHE_DIR");
    if (chosen && strcmp(chosen, "off") == 0)
        return pm_invalid("there is no cache folder: PORTMATH_CACHE_DIR is 'off'");
    return chosen ? pm_path(path, "%s/%s", chosen, part) : pm_user_cache_path(path, "portmath", part);
}

/* The length up to and including the last slash; 0 for a bare name. */
static size_t folder_length(const char *path)
{
    size_t length = strlen(path);
    while (length > 0 && path[length - 1] != '/')
        length--;
    return length;
}

/* Works back from the end, since a path may start with a server's name, which is not a folder. */
static portmath_status make_folders(char *path)
{
    if (!*path || pm_path_exists(path))
        return PORTMATH_OK;
    const size_t length = folder_length(path);
    if (length > 0) {
        path[length - 1] = '\0';
        PM_TRY(make_folders(path));
        path[length - 1] = '/';
    }
    return pm_disk_make_folder(path) || errno == EEXIST ? PORTMATH_OK : file_error("create", path);
}

portmath_status pm_make_folders(const char *path)
{
    char copy[PM_PATH_SIZE];
    PM_TRY(pm_path(copy, "%s", path));
    return make_folders(copy);
}

/* Limits a size to what one read or write accepts on every system. */
static unsigned io_size(size_t bytes) { return bytes < INT32_MAX ? (unsigned)bytes : INT32_MAX; }

/* Reads to the end rather than trusting the size, so that pipes work too. */
static portmath_status read_all(int file, const char *path, size_t limit, char **data, size_t *size)
{
    pm_disk_facts facts;
    if (!pm_disk_look_at(file, &facts))
        return file_error("read", path);
    size_t capacity = 0;
    while ((uint64_t)facts.bytes <= limit && *size <= limit) {
        if (*size == capacity) {
            capacity = 2 * capacity + (size_t)facts.bytes + 4096;
            char *const larger = realloc(*data, capacity + 1);
            if (!larger)
                return pm_no_memory();
            *data = larger;
        }
        const ssize_t count = read(file, *data + *size, io_size(capacity - *size));
        if (count < 0 && errno != EINTR)
            return file_error("read", path);
        *size += count > 0 ? (size_t)count : 0;
        (*data)[*size] = '\0';
        if (count == 0)
            return PORTMATH_OK;
    }
    return pm_invalid("%s is larger than the limit of %zu MiB", path, limit >> 20);
}

portmath_status pm_file_read(const char *path, size_t limit, char **data, size_t *size)
{
    *data = NULL;
    *size = 0;
    const int file = pm_disk_open(path, PM_DISK_READ);
    if (file < 0)
        return file_error("read", path);
    const portmath_status status = read_all(file, path, limit, data, size);
    close(file);
    if (status != PORTMATH_OK) {
        free(*data);
        *data = NULL;
    }
    return status;
}

static bool has_room(int file, size_t size)
{
    pm_disk_facts facts;
    if (!pm_disk_look_at(file, &facts) || facts.kind != PM_DISK_FILE ||
        pm_file_size_is_allowed(facts.bytes + (int64_t)size))
        return true;
    errno = EFBIG;
    return false;
}

static bool write_all(int file, const char *data, size_t size)
{
    if (!has_room(file, size))
        return false;
    for (size_t done = 0; done < size;) {
        const ssize_t count = write(file, data + done, io_size(size - done));
        if (count < 0 && errno != EINTR)
            return false;
        done += count > 0 ? (size_t)count : 0;
    }
    return true;
}

portmath_status pm_file_replace(const char *path, const void *data, size_t size)
{
    /* mkstemp is avoided, since only the owner could read its file. The clock tells apart hosts that share a folder. */
    static atomic_uint serial;
    char temporary[PM_PATH_SIZE];
    PM_TRY(pm_path(temporary, "%s" PM_TEMPORARY_MARK "%x-%" PRIx64 "-%x", path, (unsigned)getpid(),
                   (uint64_t)(1e9 * pm_now()) % 1000000000, serial++));
    const int file = pm_disk_open(temporary, PM_DISK_CREATE_NEW);
    if (file < 0)
        return file_error("write", path);
    const bool written = write_all(file, data, size) && pm_disk_sync(file);
    if (close(file) == 0 && written && pm_disk_rename(temporary, path))
        return PORTMATH_OK;
    const int cause = errno;
    pm_disk_remove(temporary);
    errno = cause;
    return file_error("write", path);
}

static bool is_replaceable(const char *path)
{
    pm_disk_facts facts;
    return !pm_disk_look(path, false, &facts) || facts.kind == PM_DISK_FILE;
}

portmath_status pm_file_write(const char *path, const void *data, size_t size)
{
    if (is_replaceable(path))
        return pm_file_replace(path, data, size);
    const int file = pm_disk_open(path, PM_DISK_OVERWRITE);
    const bool written = file >= 0 && write_all(file, data, size);
    return file >= 0 && close(file) == 0 && written ? PORTMATH_OK : file_error("write", path);
}

portmath_status pm_text_save(pm_text_stream *text, portmath_status status, pm_file_saver *save, const char *path)
{
    status = pm_text_close(text, status);
    if (status == PORTMATH_OK)
        status = save(path, text->data, text->size);
    free(text->data);
    return status;
}

portmath_status pm_file_check_writable(const char *path)
{
    char folder[PM_PATH_SIZE];
    PM_TRY(pm_path(folder, "%s", path));
    folder[folder_length(folder)] = '\0';
    if (!*path || pm_path_is_folder(path))
        return pm_invalid("cannot write '%s': it must name a file", path);
    const char *const written = !is_replaceable(path) ? path : *folder ? folder : ".";
    return pm_path_is_writable(written) ? PORTMATH_OK : file_error("write", path);
}

portmath_status pm_file_remove(const char *path)
{
    return pm_disk_remove(path) || errno == ENOENT ? PORTMATH_OK : file_error("remove", path);
}

portmath_status pm_file_open(const char *path, pm_file *file)
{
    *file = pm_disk_open(path, PM_DISK_APPEND);
    return *file >= 0 ? PORTMATH_OK : file_error("write", path);
}

bool pm_file_is_at(pm_file file, const char *path)
{
    pm_disk_facts opened;
    return pm_disk_look_at(file, &opened) && lies_at(&opened, path);
}

void pm_file_close(pm_file file) { close(file); }

bool pm_file_append(pm_file file, const void *data, size_t size)
{
    return has_room(file, size) && write(file, data, io_size(size)) == (ssize_t)size;
}

portmath_status pm_make_writable_folder(const char *path)
{
    char probe[PM_PATH_SIZE];
    PM_TRY(pm_make_folders(path));
    PM_TRY(pm_path(probe, "%s/.probe", path));
    if (pm_file_replace(probe, "probe\n", 6) != PORTMATH_OK)
        return file_error("write in", path);
    pm_disk_remove(probe);
    return PORTMATH_OK;
}

static int by_name(const void *a, const void *b)
{
    return strcmp(((const pm_file_entry *)a)->name, ((const pm_file_entry *)b)->name);
}

static bool ends_with(const char *name, const char *suffix)
{
    return strlen(name) >= strlen(suffix) && strcmp(name + strlen(name) - strlen(suffix), suffix) == 0;
}

typedef struct {
    const char *folder, *suffix;
    pm_file_list *list;
    portmath_status status;
} listing;

static void list_file(const char *name, void *user)
{
    listing *const l = user;
    char path[PM_PATH_SIZE];
    pm_disk_facts facts;
    if (l->status != PORTMATH_OK || !ends_with(name, l->suffix) ||
        pm_path(path, "%s/%s", l->folder, name) != PORTMATH_OK || !pm_disk_look(path, true, &facts) ||
        facts.kind != PM_DISK_FILE)
        return;
    l->status = PM_ARRAY_RESERVE(l->list);
    if (l->status != PORTMATH_OK)
        return;
    pm_file_entry *const entry = &l->list->items[l->list->count++];
    *entry = (pm_file_entry){.bytes = facts.bytes, .modified = facts.modified};
    snprintf(entry->name, sizeof entry->name, "%s", name);
}

portmath_status pm_folder_list(const char *folder, const char *suffix, pm_file_list *list)
{
    *list = (pm_file_list){0};
    listing l = {folder, suffix, list, PORTMATH_OK};
    if (!pm_disk_list(folder, list_file, &l))
        return errno == ENOENT || errno == ENOTDIR ? PORTMATH_OK : file_error("list", folder);
    if (list->items)
        qsort(list->items, list->count, sizeof *list->items, by_name);
    return l.status;
}
