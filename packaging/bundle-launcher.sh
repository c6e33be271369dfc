#!/bin/sh
# Runs the bundled program of this name. Containers often have NVIDIA's driver without the ICD file that names it; then
# the loader is given a folder that has one, beside the system's own.
set -eu
launcher=$(readlink -f "$0")
program=${launcher%/*}/../libexec/${launcher##*/}
vendors=${OPENCL_VENDOR_PATH:-/etc/OpenCL/vendors}
driver=libnvidia-opencl.so.1

has_driver() {
    PATH=$PATH:/sbin ldconfig -p 2>/dev/null | grep -q -F "$driver" && return
    IFS=:
    for folder in ${LD_LIBRARY_PATH:-}; do
        [ -e "$folder/$driver" ] && return
    done
    return 1
}

if [ -n "${OCL_ICD_VENDORS:-}" ] || grep -q -s libnvidia-opencl "$vendors"/*.icd || ! (has_driver); then
    exec "$program" "$@"
fi
OCL_ICD_VENDORS=$(mktemp -d)
export OCL_ICD_VENDORS
# The program takes this process over, and so gets every signal itself. Another process removes the folder after it.
(
    trap '' HUP INT QUIT TERM
    {
        while kill -0 $$; do sleep 1; done
        rm -rf "$OCL_ICD_VENDORS"
    } &
) </dev/null >/dev/null 2>&1
cp "$vendors"/*.icd "$OCL_ICD_VENDORS" 2>/dev/null || true
echo "$driver" >"$OCL_ICD_VENDORS/nvidia-bundle.icd"
exec "$program" "$@"
