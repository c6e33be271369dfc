/* Changing stored tuning. Writers take a lock, which the library itself never does. */
#ifndef PM_TUNING_SAVING_H
#define PM_TUNING_SAVING_H

#include "store/tuning_store.h"

/* Writes the path of the device's tuning file, the user's or the system's, into PM_PATH_SIZE bytes. */
portmath_status pm_tuning_path(pm_source source, const pm_device *device, char *path);

/* Adds the entries to the device's file, and removes those that they make redundant. Every other line stays as it is,
 * also one that this version cannot read. With no entries, it only checks that saving will work. */
portmath_status pm_tuning_save(pm_source source, const pm_device *device, const pm_tuning_entry *entries, size_t count);

/* Reads a file that must have no mistakes and must be for the device. Call pm_tuning_file_free either way. */
portmath_status pm_tuning_read(const char *path, const pm_device *device, pm_tuning_file *file);

/* All of the user's entries for the device, as one file with its origin. Call pm_tuning_file_free either way. */
portmath_status pm_tuning_collect(const pm_device *device, pm_tuning_file *file);

#endif
