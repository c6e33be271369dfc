#!/bin/sh
# Packs an installed tree, with every library that it needs but the C library, as a tarball that runs from any folder.
# usage: bundle.sh TREE NAME   TREE has bin, include and lib, and is changed; the result is NAME.tar.gz.
set -eu
tree=$1 name=$2
here=$(dirname "$0")
command -v patchelf >/dev/null || { echo 'bundle.sh: patchelf is needed' >&2 && exit 1; }

mkdir -p "$tree/libexec" "$tree/share/licences"
mv "$tree/bin/portmath" "$tree/libexec/portmath"
cp "$here/bundle-launcher.sh" "$tree/bin/portmath"
cp "$here/../COPYING" "$tree/share/licences/libportmath"
rm -f "$tree"/lib/*.la "$tree"/lib/*.a
# shellcheck disable=SC2016
sed -i 's|^prefix=.*|prefix=${pcfiledir}/../..|; s|^libdir=.*|libdir=${prefix}/lib|; s|^includedir=.*|includedir=${prefix}/include|' "$tree/lib/pkgconfig/portmath.pc"

# The OpenCL loader is the system's own package, not one that a vendor's toolkit has put earlier on the path.
ldd "$tree/libexec/portmath" | sed -n 's/^[[:space:]]*\([^ ]*\) => \(.*\) (0x.*/\1 \2/p' | while read -r soname path; do
    case $soname in libc.so* | libm.so* | libdl.so* | libpthread.so* | librt.so*) continue ;; esac
    if [ "$soname" = libOpenCL.so.1 ] && [ -f "$(pkg-config --variable=libdir OpenCL)/$soname" ]; then
        path=$(pkg-config --variable=libdir OpenCL)/$soname
    fi
    cp -L "$path" "$tree/lib/$soname"
    package=$(dpkg -S "*/$(basename "$(readlink -f "$path")")" 2>/dev/null | sed -n '1s/:.*//p')
    cp "/usr/share/doc/$package/copyright" "$tree/share/licences/$soname" 2>/dev/null ||
        echo "bundle.sh: add the licence of $soname before you pass the bundle on" >&2
done

# shellcheck disable=SC2016
find "$tree/lib" "$tree/libexec" -maxdepth 1 -type f -exec patchelf --set-rpath '$ORIGIN/../lib' {} +
tar -C "$tree" --transform "s|^\.|$name|S" -czf "$name.tar.gz" .
echo "made $name.tar.gz"
