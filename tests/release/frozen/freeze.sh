#!/bin/sh
# Builds a commit, and keeps what its users could depend on in DATE-HASH.tar.gz beside this script; common.sh lists that.
# usage: freeze.sh COMMIT       It needs the history, an OpenCL device with f64, gfortran and a C++ compiler.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=tests/release/frozen/common.sh
. "$here/common.sh"
: "${FC:=gfortran}"

fail() {
    echo "freeze.sh: $*" >&2
    exit 1
}

build() {
    mkdir "$source" "$source/build"
    git -C "$here/../../.." archive "$commit" | tar -x -C "$source"
    cd "$source/build"
    autoreconf -i .. 2>autoreconf.log
    ../configure --quiet --disable-static --prefix="$prefix" --libdir="$prefix/lib" CFLAGS=-O1 FCFLAGS=-O0 FC="$FC"
    shimmed=$(grep -o 'tests/[a-z/]*portmath-shimmed' Makefile | head -n 1)
    fortran_tests=$(grep -o 'tests/[a-z/]*test_module.f90' Makefile | head -n 1)
    make -s -j "$(nproc)" install "$shimmed" "$fortran_tests" >make.log
    cp "$shimmed" "$prefix/bin"
}

# Releases keep their tests in different folders.
test_file() { find "$source/tests" -path "*/$1" | grep . || fail "the commit has no $1 among its tests"; }

# add_program NAME LINK ARGUMENTS SOURCE...
add_program() {
    folder=$release/programs/$1
    mkdir -p "$folder"
    echo "$2" >"$folder/link"
    echo "$3" >"$folder/arguments"
    shift 3
    cp "$@" "$folder"
}

# Each block of C or Fortran in the manual becomes PAGE-NUMBER.
add_manual() {
    mkdir manual
    awk 'FNR == 1 { page = FILENAME; gsub(/.*\/|\.md$/, "", page); number = 0 }
        /^```/ { file = $0 == "```c" ? ".c" : $0 == "```fortran" ? ".f90" : ""; if (file) file = "manual/" page "-" ++number file; next }
        file { print >file }' "$source/README.md" "$source"/docs/*.md
    for file in manual/*; do
        name=$(basename "${file%.*}")
        case $name in
        architecture-*) ;; # It quotes the library's source.
        blas-*) add_program "$name" -lportmath_blas '' "$file" ;;
        clblast-*) add_program "$name" "$clblast" '' "$file" ;;
        clfft-*) add_program "$name" "$clfft" '' "$file" ;;
        cuda-*) add_program "$name" -lportmath '' "$file" "$(test_file example_main.c)" ;;
        fortran-*) add_program "$name" "$fortran" '' "$file" ;;
        opencl-*) add_program "$name" '-lportmath -lOpenCL' '' "$file" ;;
        *) add_program "$name" '-lportmath -lm' '' "$file" ;;
        esac
    done
}

add_blas_client() {
    client=$(dirname "$(test_file blas/client.c)")
    mkdir -p "$release/include/${client#"$source"/}"
    cp "$client"/*.h "$release/include/${client#"$source"/}"
    set -- "$client"/answers.c "$client"/arguments.c "$client"/calls.c "$client"/client.c "$client"/naive.c "$client"/situations.c
    scenarios='each_routine all_options special_values awkward_memory illegal_arguments trivial_calls many_threads'
    add_program blas-client '-lportmath_blas -rdynamic -pthread -lm' 's each_routine illegal_arguments trivial_calls' "$@"
    add_program long-blas-client '-lportmath_blas -rdynamic -pthread -lm' "sdcz $scenarios" "$@"
    add_program long-blas64-client '-lportmath_blas64 -DPM_DROPIN_WIDE -rdynamic -pthread -lm' "sdcz $scenarios" "$@"
}

add_programs() {
    fortran='-lportmath_fortran -lportmath' clfft='-lportmath_clfft -lOpenCL' clblast='-lportmath_clblast -lOpenCL'
    consumer=$(test_file packaging/consumer)
    cp -R "$prefix/include" "$release"
    cp "$prefix"/lib/portmath/*/include/* "$prefix/include/portmath/fortran/portmath.f90" "$consumer/blas.c" "$release/include"
    rm -r "$release/include/portmath/fortran"
    add_manual
    add_program consumer-c++ -lportmath '' "$consumer/portmath.cpp"
    add_program consumer-fortran "$fortran" '' "$consumer/fortran.f90"
    add_program consumer-blas -lportmath_blas '' "$consumer/blas.c"
    add_program consumer-blas64 -lportmath_blas64 '' "$consumer/blas64.c"
    add_program consumer-clfft "$clfft" '' "$consumer/clfft.c"
    add_program clfft-answers "$clfft" codes "$(test_file clfft/answers.c)"
    for folder in "$release"/programs/*; do
        build_program "${folder##*/}" "$prefix/lib"
        case $folder in */cuda-*) ;; *) run_program "${folder##*/}" "$prefix/lib" >"$folder/output" ;; esac
    done

    for file in "$source"/examples/*.f90; do
        add_program "$(basename "$file" .f90)" "$fortran" '' "$file"
    done
    add_program quick-start -lportmath 4 "$(test_file quick_start.c)"
    add_blas_client
    # Neither a refusal nor its words are promised.
    sed 's/\(call expect(all(\[\)status == PORTMATH_INVALID_ARGUMENT, index(portmath_last_error(), text) > 0/\1.true./' \
        "$source/build/$fortran_tests" >test_module.f90
    add_program long-fortran-tests "$fortran -lOpenCL" '' test_module.f90
}

# choices LINE: the words that the command offers for the question mark in a line of a tuning file.
choices() {
    printf 'portmath-tuning 1\ndevice %s\n%s\n' "$device" "$1" >question.tuning
    portmath tuning import question.tuning 2>&1 | sed -n -E 's/.*(\(of|must be one of|the choices are|there are none here) ?([^)]*).*/\2 /p' |
        tr -d , | grep . || fail "the command offers no choices for '$1'"
}

# An entry for each value of each parameter of each variant, and one with none. Their batches keep them apart.
list_entries() {
    batch=1
    operations=$(choices '? -> ?')
    for operation in $operations; do
        problem=$(grep -o -m 1 "^$operation type=[a-z0-9]*" "$here/problems.txt") || fail "problems.txt has no $operation"
        keys=$(choices "$operation ?=1 -> ?")
        for key in $keys; do
            grep -q "^$operation.* $key=" "$here/problems.txt" || fail "problems.txt has no $operation with $key"
            case $key in m | n | k) problem="$problem $key=8" ;; esac
        done
        variants=$(choices "$problem -> ?")
        for variant in $variants; do
            echo "$problem batch=$((batch += 1)) -> $variant"
            parameters=$(choices "$problem -> $variant ?=1")
            for parameter in $parameters; do
                values=$(choices "$problem -> $variant $parameter=?")
                for value in $values; do
                    echo "$problem batch=$((batch += 1)) -> $variant $parameter=$value"
                done
            done
        done
    done
}

add_tuning() {
    mkdir "$release/tuning"
    cp "$source"/tuning/profiles/*.tuning "$release/tuning"
    device=$(portmath tuning show | sed -n '1s/^# [^ ]* //p')
    # An import would refuse the entries that do not suit this device.
    mkdir -p all/tuning
    { printf 'portmath-tuning 1\ndevice %s\n' "$device" && list_entries; } >all/tuning/entries.tuning
    PORTMATH_CACHE_DIR=$PWD/all portmath tuning export "$release/tuning/every-parameter.tuning"
    test "$(grep -c -e '->' all/tuning/entries.tuning)" = "$(grep -c -e '->' "$release/tuning/every-parameter.tuning")" ||
        fail 'the export lost entries'

    # From a start so slow that the tuner is sure to save a winner.
    problem='gemm type=f32 m=200 n=200 k=200'
    printf 'portmath-tuning 1\ndevice %s\n%s -> basic.plain GROUP=1\n' "$device" "$problem" >slow.tuning
    PORTMATH_CACHE_DIR=$PWD/tuned portmath tuning import slow.tuning
    PORTMATH_CACHE_DIR=$PWD/tuned portmath tune --budget 60 "$problem"
    grep -q -e '-> [cg]pu' tuned/tuning/*.tuning || fail 'the tuner saved no winner'
    cp tuned/tuning/*.tuning "$release/tuning/from-the-tuner.tuning"
}

add_results_and_workloads() {
    mkdir "$release/results" "$release/workloads"
    PORTMATH_TRACE=$release/workloads/trace.txt PORTMATH_KERNELS=basic \
        portmath bench --quick --device opencl --device host --workload "$here/problems.txt" --json "$release/results/bench.json"
    cp "$here/problems.txt" "$source"/bench/peers/workloads/*.txt "$source/tests/data/workload.txt" "$release/workloads"
    for workload in "$release"/workloads/*.txt; do
        list_problems "$workload" >"${workload%.txt}.problems"
    done
}

add_interface() {
    list_symbols "$prefix/lib" >"$release/symbols"
    list_options >"$release/options"
    grep -o -w 'PORTMATH_[A-Z_]*' "$prefix/include/portmath.h" | grep -v -e _DEVICE$ -e _LOG$ >constants
    list_variables "$prefix/bin/portmath" "$prefix"/lib/libportmath*.so | grep -v -x -F -f constants >"$release/variables"
    cp "$here/command.sh" "$release"
    mkdir command
    (cd command && sh "$release/command.sh" >log.txt 2>&1) || fail "command.sh fails: $(tail command/log.txt)"
}

[ $# = 1 ] || fail 'usage: freeze.sh COMMIT'
commit=$(git -C "$here" rev-parse --verify "$1^{commit}")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
source=$work/source prefix=$work/prefix release=$work/release
mkdir "$release"
echo "$commit" >"$release/commit"
build
cd "$work"
unset PORTMATH_KERNELS PORTMATH_INTRINSICS PORTMATH_LOG PORTMATH_TRACE
export PATH="$prefix/bin:$PATH" PORTMATH_DEVICE=opencl PORTMATH_CACHE_DIR="$work/cache" PORTMATH_SYSTEM_TUNING_DIR="$work/system"
add_programs
add_tuning
add_results_and_workloads
add_interface
archive=$here/$(git -C "$here" log -1 --abbrev=7 --format=%cs-%h "$commit").tar.gz
tar -c -C "$release" --sort=name --owner=0 --group=0 --numeric-owner --mtime=@0 . | gzip -9 -n >"$archive"
echo "wrote $archive"
