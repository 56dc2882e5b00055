#!/usr/bin/env bash
# Usage: system-packages.sh run|test|lint|ci|build
# Finds the system packages that the job lacks. Installs them on Debian and Ubuntu, and names them elsewhere.
set -euo pipefail

job=${1:?Name the job: run, test, lint, ci or build.}
checkout=$(cd "$(dirname "$0")/.." && pwd)

# What Qt loads on Linux, as Debian package:library.
qt_libraries=(
    libegl1:libEGL.so.1
    libgl1:libGL.so.1
    libglib2.0-0:libglib-2.0.so.0
    libdbus-1-3:libdbus-1.so.3
    libfontconfig1:libfontconfig.so.1
    libx11-xcb1:libX11-xcb.so.1
    libxkbcommon-x11-0:libxkbcommon-x11.so.0
    libxcb-cursor0:libxcb-cursor.so.0
    libxcb-icccm4:libxcb-icccm.so.4
    libxcb-image0:libxcb-image.so.0
    libxcb-keysyms1:libxcb-keysyms.so.1
    libxcb-randr0:libxcb-randr.so.0
    libxcb-render-util0:libxcb-render-util.so.0
    libxcb-shape0:libxcb-shape.so.0
    libxcb-shm0:libxcb-shm.so.0
    libxcb-sync1:libxcb-sync.so.1
    libxcb-xfixes0:libxcb-xfixes.so.0
    libxcb-xkb1:libxcb-xkb.so.1
)
packages=()
descriptions=()

has() { command -v "$1" >/dev/null; }
is_linux() { [[ $(uname -s) == Linux ]]; }

lacks() {
    packages+=("$1")
    descriptions+=("${2:-$1}")
}

find_missing() {
    has uv || [[ -x $checkout/.tools/bin/uv ]] || python3 -m pip --version &>/dev/null || lacks python3-pip pip
    [[ $job != ci ]] || has make || lacks make
    [[ $job != lint ]] || return 0

    has git || lacks git
    if is_linux; then
        has bwrap || lacks bubblewrap
        has nsenter || lacks util-linux
        local entry libraries
        libraries=$(PATH=$PATH:/sbin:/usr/sbin ldconfig -p 2>/dev/null || true)
        for entry in "${qt_libraries[@]}"; do
            [[ $libraries == *"${entry#*:} "* ]] || lacks "${entry%:*}" "${entry#*:}"
        done
    fi
    [[ $job != run ]] || return 0
    if [[ $job == build ]]; then
        has objdump || lacks binutils
        has patchelf || lacks patchelf
        has dpkg-shlibdeps || lacks dpkg-dev
        has lintian || lacks lintian
        has appstreamcli || lacks appstream
        has desktop-file-validate || lacks desktop-file-utils
        for entry in libwayland-client0:libwayland-client.so.0 libwayland-cursor0:libwayland-cursor.so.0; do
            [[ $libraries == *"${entry#*:} "* ]] || lacks "${entry%:*}" "${entry#*:}"
        done
        return 0
    fi

    has git-lfs || lacks git-lfs
    has git-crypt || lacks git-crypt
    has npm || lacks npm
    python3 -c 'import ensurepip' &>/dev/null || lacks python3-venv "Python's venv module"
    has initdb || compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null || lacks postgresql "the PostgreSQL server"
    ! is_linux || has Xvfb || lacks xvfb Xvfb
    ! is_linux || has dbus-daemon || lacks dbus-daemon
}

apt_get() {
    local command=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 "$@")
    if [[ $(id -u) == 0 ]]; then "${command[@]}"; else sudo "${command[@]}"; fi
}

install_missing() {
    if ! has apt-get || ! has dpkg; then
        echo "These seem to be missing. Install them with your system's package manager:"
        printf '  %s\n' "${descriptions[@]}"
        return 1
    fi
    echo "Installing the missing packages: ${packages[*]}"
    apt_get update || true # one broken source should not keep the others from being used
    if ! apt_get install --yes --no-install-recommends "${packages[@]}"; then
        echo "They could not be installed. As root, run: apt-get install ${packages[*]}"
        return 1
    fi
}

find_missing
if [[ ${#packages[@]} -gt 0 ]] && ! install_missing >&2; then
    # Much works without them, but CI must not pass by skipping tests.
    [[ $job != ci ]] || exit 1
    echo "Going on without them." >&2
fi
