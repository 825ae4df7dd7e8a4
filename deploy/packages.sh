#!/bin/sh
# Installs the Debian packages that Tankard needs and this machine lacks.
# Usage: deploy/packages.sh run|runtimes|deb|test|check|roots
set -eu

RUN_PACKAGES="gcc libc6-dev pkg-config bubblewrap robocode libmicrohttpd-dev libpq-dev
    libjansson-dev libzstd-dev libzip-dev libsodium-dev libseccomp-dev libwebsockets-dev zlib1g-dev
    libcurl4-openssl-dev libexpat1-dev libutf8proc-dev libicu-dev liblapacke-dev libcsv-dev maven
    librsvg2-dev libcgif-dev libimagequant-dev fonts-dejavu-core webp-pixbuf-loader"
RUNTIME_PACKAGES="python3-venv maven"
TEST_PACKAGES="libcmocka-dev clang-format clang-tidy shellcheck curl openssl chromium
    clang libclang-rt-dev mandoc"
DEB_PACKAGES="build-essential debhelper"
CHECK_PACKAGES="openssl python3-venv systemd"
ROOT_PACKAGES="buildah debootstrap lintian podman python3-venv runc systemd-container"

# Debian would create and start a system cluster on installing PostgreSQL. Tankard runs its own.
NO_CLUSTER=/etc/postgresql-common/createcluster.d/tankard.conf

is_installed() {
    [ "$(dpkg-query --show --showformat='${db:Status-Status}' "$1" 2>/dev/null)" = installed ]
}

has_postgresql() {
    for initdb in /usr/lib/postgresql/*/bin/initdb; do
        [ -x "$initdb" ] && return
    done
    return 1
}

# Any JDK, Node and PostgreSQL will do, however they got here.
list_missing() {
    for package in $1; do
        is_installed "$package" || printf '%s ' "$package"
    done
    command -v javac >/dev/null || printf 'default-jdk-headless '
    command -v npm >/dev/null || printf 'npm '
    has_postgresql || printf 'postgresql '
}

as_root() {
    if [ "$(id -u)" = 0 ]; then
        "$@"
    else
        sudo "$@"
    fi
}

hold_back_system_cluster() {
    trap 'as_root rm -f "$NO_CLUSTER"' EXIT
    trap 'exit 1' INT TERM
    as_root mkdir -p "$(dirname "$NO_CLUSTER")"
    echo 'create_main_cluster = false' | as_root tee "$NO_CLUSTER" >/dev/null
}

# Where root is not to be had, Tankard can still serve.
keep_postgresql() {
    helper=$(dirname "$0")/keep-postgresql.sh
    "$helper" --check && return
    echo "Telling apt to keep the PostgreSQL that Tankard's data needs."
    as_root "$helper" || echo "That failed. Have $helper run as root." >&2
}

case "${1-}" in
run) wanted=$RUN_PACKAGES ;;
runtimes) wanted=$RUNTIME_PACKAGES ;;
test) wanted="$RUN_PACKAGES $RUNTIME_PACKAGES $TEST_PACKAGES" ;;
deb) wanted="$RUN_PACKAGES $DEB_PACKAGES" ;;
check) wanted="$RUN_PACKAGES $CHECK_PACKAGES" ;;
roots) wanted=$ROOT_PACKAGES ;;
*)
    echo "usage: $0 run|runtimes|deb|test|check|roots" >&2
    exit 2
    ;;
esac

if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian, so nothing is installed. Tankard needs a JDK, npm, PostgreSQL and:"
    echo "    $wanted"
    exit 0
fi

[ "$1" != run ] || keep_postgresql

missing=$(list_missing "$wanted")
[ -n "$missing" ] || exit 0

echo "Installing the Debian packages that are missing: $missing"
if [ "$(id -u)" != 0 ] && ! command -v sudo >/dev/null; then
    echo "That needs root or sudo. Have them installed, and try again." >&2
    exit 1
fi
has_postgresql || hold_back_system_cluster
as_root apt-get update --quiet=2
# shellcheck disable=SC2086 # one word per package
as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install --quiet=2 --yes --no-install-recommends $missing
