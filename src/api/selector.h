/* From a selector to a device. */
#ifndef PM_API_SELECTOR_H
#define PM_API_SELECTOR_H

#include "core/device.h"

/* The devices of all back ends, best first. */
portmath_status pm_all_devices(const pm_device **devices, int *count);

/* NULL means $PORTMATH_DEVICE, else auto. */
portmath_status pm_select_device(const char *selector, const pm_device **device, bool *backend_was_named);

#endif
