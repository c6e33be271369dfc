/* An entry is a header, the key, then the binary. Numbers are in the host's byte order. */
#include "store/binary_cache.h"

#include "base/environment.h"
#include "base/error.h"
#include "base/files.h"
#include "base/log.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define MAGIC "PMKERN1" /* the digit is the format's version */

enum { LARGEST_ENTRY = 256 * 1024 * 1024, ABANDONED_AFTER_SECONDS = 3600 };

typedef struct {
    char magic[8];
    uint64_t key_size, binary_size;
    uint64_t checksum; /* of the key and the binary */
} header;

void pm_binary_key_make(pm_binary_key *key, const pm_device *device, const char *file, const char *options,
                        const char *source)
{
    snprintf(key->text, sizeof key->text, "%s\n%s\n%s\n%016" PRIx64 "\n%s\n%s\n%s\n%s", file, device->name, options,
             pm_hash(PM_HASH_SEED, source, strlen(source)), device->vendor, device->platform, device->driver,
             device->versions);
}

bool pm_binary_entry_parse(const void *data, size_t size, pm_binary_entry *entry)
{
    header head;
    if (size < sizeof head)
        return false;
    memcpy(&head, data, sizeof head);
    const unsigned char *const body = (const unsigned char *)data + sizeof head;
    const size_t body_size = size - sizeof head;
    if (memcmp(head.magic, MAGIC, sizeof head.magic) != 0 || head.key_size >= body_size ||
        head.binary_size != body_size - head.key_size || head.checksum != pm_hash(PM_HASH_SEED, body, body_size))
        return false;
    *entry =
        (pm_binary_entry){(const char *)body, (size_t)head.key_size, body + head.key_size, (size_t)head.binary_size};
    return true;
}

static portmath_status entry_path(char *path, const pm_binary_key *key)
{
    char name[64];
    snprintf(name, sizeof name, PM_BINARY_FOLDER "/%016" PRIx64 PM_BINARY_SUFFIX,
             pm_hash(PM_HASH_SEED, key->text, strlen(key->text)));
    return pm_cache_path(path, name);
}

unsigned char *pm_binary_cache_load(const pm_binary_key *key, size_t *size)
{
    char path[PM_PATH_SIZE], *data = NULL;
    size_t data_size = 0;
    if (entry_path(path, key) != PORTMATH_OK || pm_file_read(path, LARGEST_ENTRY, &data, &data_size) != PORTMATH_OK)
        return NULL;
    pm_binary_entry entry;
    if (!pm_binary_entry_parse(data, data_size, &entry) || entry.key_size != strlen(key->text) ||
        memcmp(entry.key, key->text, entry.key_size) != 0) {
        pm_log(PORTMATH_LOG_WARN, "%s is damaged; compiling again", path);
        free(data);
        return NULL;
    }
    *size = entry.binary_size;
    return memmove(data, entry.binary, entry.binary_size);
}

static atomic_bool stopped;

void pm_binary_cache_stop_saving(void) { stopped = true; }

bool pm_binary_cache_writable(void)
{
    if (stopped)
        return false;
    char folder[PM_PATH_SIZE];
    portmath_status status = pm_cache_path(folder, PM_BINARY_FOLDER);
    if (status == PORTMATH_OK)
        status = pm_make_folders(folder);
    if (status == PORTMATH_OK && !pm_path_is_writable(folder))
        status = pm_invalid("%s is read-only", folder);
    static atomic_flag told = ATOMIC_FLAG_INIT;
    if (status != PORTMATH_OK && !atomic_flag_test_and_set(&told))
        pm_log(PORTMATH_LOG_INFO, "running uncached: %s", pm_error_message());
    return status == PORTMATH_OK;
}

int64_t pm_binary_cache_cap(void)
{
    const char *const text = pm_variable("PORTMATH_CACHE_MIB");
    int64_t mebibytes = 512;
    if (text && pm_integer_parse("PORTMATH_CACHE_MIB", text, 1, PM_MAX_EXTENT, &mebibytes) != PORTMATH_OK)
        pm_log(PORTMATH_LOG_WARN, "%s", pm_error_message());
    return mebibytes * PM_MIB;
}

static int newest_first(const void *a, const void *b)
{
    const double first = ((const pm_file_entry *)a)->modified, second = ((const pm_file_entry *)b)->modified;
    return (first < second) - (first > second);
}

/* Removes the oldest entries beyond the size cap, and temporary files left by writers that were killed. */
static void trim(void)
{
    char folder[PM_PATH_SIZE], path[PM_PATH_SIZE];
    pm_file_list files = {0};
    if (pm_cache_path(folder, PM_BINARY_FOLDER) == PORTMATH_OK && pm_folder_list(folder, "", &files) == PORTMATH_OK &&
        files.items)
        qsort(files.items, files.count, sizeof *files.items, newest_first);
    int64_t room = pm_binary_cache_cap();
    for (size_t i = 0; files.items && i < files.count; i++) {
        const pm_file_entry *const file = &files.items[i];
        if (!strstr(file->name, PM_BINARY_SUFFIX))
            continue;
        const bool partial = strstr(file->name, PM_TEMPORARY_MARK);
        room -= partial ? 0 : file->bytes;
        const bool unwanted =
            partial ? (double)time(NULL) - file->modified > (double)ABANDONED_AFTER_SECONDS : room < 0;
        if (unwanted && pm_path(path, "%s/%s", folder, file->name) == PORTMATH_OK)
            pm_file_remove(path);
    }
    free(files.items);
}

void pm_binary_cache_save(const pm_binary_key *key, const unsigned char *binary, size_t size)
{
    const size_t key_size = strlen(key->text), total = sizeof(header) + key_size + size;
    unsigned char *const data = total <= LARGEST_ENTRY ? malloc(total) : NULL;
    if (!data)
        return;
    unsigned char *const body = data + sizeof(header);
    memcpy(body, key->text, key_size);
    memcpy(body + key_size, binary, size);
    const header head = {MAGIC, key_size, size, pm_hash(PM_HASH_SEED, body, key_size + size)};
    memcpy(data, &head, sizeof head);

    char path[PM_PATH_SIZE];
    if (entry_path(path, key) != PORTMATH_OK || pm_file_replace(path, data, total) != PORTMATH_OK)
        pm_log(PORTMATH_LOG_WARN, "running uncached: %s", pm_error_message());
    free(data);
    trim();
}
