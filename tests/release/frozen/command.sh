#!/bin/sh
# Uses the subcommands, options and variables of the command on the PATH, in an empty folder. A release passes this when
# it is frozen, and every later version must pass that release's copy.
set -eux
export PORTMATH_CACHE_DIR="$PWD/cache" PORTMATH_SYSTEM_TUNING_DIR="$PWD/system" PORTMATH_KERNELS=basic PORTMATH_DEVICE=opencl
tiny='gemm type=f32 m=3 n=3 k=3'
echo "$tiny" >workload

status() {
    "$@" >&2 && echo 0 || echo $?
}

portmath --version
portmath devices | grep opencl:0
portmath devices --json | grep '"selector": "opencl:0"'
PORTMATH_HOST_BLAS=libnot-a-blas.so portmath doctor | grep libnot-a-blas
test "$(status portmath bench --no-such-option)" = 2
test "$(status portmath tuning export)" = 1
test "$(status env PORTMATH_DEVICE=opencl:999 portmath tuning show)" != 0

name=$(portmath tuning show --device opencl:0 | sed -n '1s/^# [^ ]* //p')
printf 'portmath-tuning 1\ndevice %s\n%s -> basic.plain GROUP=4\n' "$name" "$tiny" >mine.tuning
portmath tuning import mine.tuning
portmath tuning export exported.tuning
portmath tuning install exported.tuning
grep -r GROUP=4 cache/tuning
grep -r GROUP=4 system

PORTMATH_LOG=info PORTMATH_TRACE=trace portmath bench --device opencl --quick --workload workload --json a.json --csv a.csv --html a.html 2>log
grep 'basic.plain GROUP=4' log
grep -x "$tiny" trace
grep '"tuned": true' a.json
portmath compare a.json a.json --threshold 10 --json b.json --csv b.csv --html b.html
for file in a.csv a.html b.json b.csv b.html; do
    grep -q "$tiny" "$file"
done

portmath cache list
test -n "$(ls cache/kernels)"
portmath cache clear
test -z "$(ls cache/kernels)"
head -c 2000000 /dev/zero >cache/kernels/0.bin
touch -t 200001010000 cache/kernels/0.bin
PORTMATH_CACHE_MIB=1 portmath bench --device opencl --quick "$tiny"
test ! -e cache/kernels/0.bin

PORTMATH_INTRINSICS=off portmath cache warm --device opencl --workload workload
test -n "$(ls cache/kernels)"

portmath tune --device opencl --budget 1 --limit 60 --fresh --jobs 1 --anyway --workload workload
portmath report --device opencl --budget 60 --limit 60 --out report --workload workload
test -s report/report.json
