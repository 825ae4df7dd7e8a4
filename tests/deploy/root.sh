#!/bin/sh
# Clean Debian 12 roots, in which to try the README and the package. Needs root.
# Usage: root.sh create DIR             a minimal system with git, make and sudo, and a user "tester"
#        root.sh enter DIR COMMAND...   runs the command there; all that it starts ends with it
#        root.sh clone DIR              puts this repository's HEAD in the tester's ~/tankard
#        root.sh try DIR COMMAND...     runs the command in that clone, as the tester
# DEBIAN_MIRROR names a mirror. Proxies, certificates and registries are taken from this machine.
set -eu

SELF=$(realpath "$0")
CLONE=/home/tester/tankard
PASSED_ON='^((https?|no)_proxy|pip_index_url|npm_config_registry|node_extra_ca_certs)='

copy_in() {
    for path; do
        [ ! -e "$path" ] || cp --recursive --dereference --parents "$path" "$root"
    done
}

share_network_settings() {
    copy_in /etc/resolv.conf /etc/pip.conf /usr/local/share/ca-certificates
    echo "127.0.0.1 localhost $(uname -n)" >"$root/etc/hosts"
    {
        apt-config dump | grep -i '^Acquire::https\?::Proxy' || true
        [ -z "${http_proxy-}" ] || echo "Acquire::http::Proxy \"$http_proxy\";"
    } >"$root/etc/apt/apt.conf.d/90proxy"
    env | grep -iE "$PASSED_ON" >"$root/etc/environment" || true
    "$SELF" enter "$root" update-ca-certificates
}

# debootstrap runs once; each root is a copy of its result.
create() {
    pristine=$(dirname "$root")/pristine
    mkdir -p "$(dirname "$root")"
    if [ ! -d "$pristine" ]; then
        rm -rf "$pristine.draft"
        unshare --mount debootstrap --variant=minbase --include=ca-certificates,git,make,sudo \
            bookworm "$pristine.draft" ${DEBIAN_MIRROR:+"$DEBIAN_MIRROR"}
        mv "$pristine.draft" "$pristine"
    fi
    rm -rf --one-file-system "$root"
    cp --archive "$pristine" "$root"
    share_network_settings
    echo force-unsafe-io >"$root/etc/dpkg/dpkg.cfg.d/throwaway"
    echo 'tester ALL=(ALL) NOPASSWD: ALL' >"$root/etc/sudoers.d/tester"
    "$SELF" enter "$root" useradd --create-home tester
}

# The kernel refuses user namespaces to a process in a chroot, hence pivot_root.
pivot() {
    [ $$ = 1 ] || exit 2 # only by way of "enter"
    mount --bind "$root" "$root"
    cd "$root"
    mount -t proc proc proc
    mount -t sysfs -o ro sysfs sys
    mount -t tmpfs tmpfs dev/shm
    mount -t devpts -o newinstance,ptmxmode=666 devpts dev/pts
    pivot_root . mnt
    umount --lazy /mnt
    # The shell stays, as process 1, to reap orphans.
    # shellcheck disable=SC2016 # for that shell to expand
    exec env --ignore-environment HOME=/root LANG=C.UTF-8 PATH=/usr/sbin:/usr/bin \
        sh -c 'set -a; . /etc/environment; "$@"; exit' sh "$@"
}

as_tester() {
    "$SELF" enter "$root" setpriv --reuid tester --regid tester --init-groups \
        env HOME=/home/tester USER=tester PATH=/usr/local/bin:/usr/bin "$@"
}

clone() {
    git -C "$(dirname "$SELF")" bundle create --quiet "$root/srv/tankard.bundle" HEAD
    [ -d "$root$CLONE" ] || as_tester git -c advice.detachedHead=false clone --quiet \
        /srv/tankard.bundle "$CLONE"
    as_tester git -C "$CLONE" fetch --quiet /srv/tankard.bundle HEAD
    as_tester git -C "$CLONE" reset --hard FETCH_HEAD
}

action=${1:?usage: $0 create|enter|clone|try DIR [COMMAND...]}
root=$(realpath --canonicalize-missing "${2:?name a folder}")
shift 2
umask 022

case "$action" in
create) create ;;
enter) exec unshare --mount --pid --ipc --kill-child "$SELF" pivot "$root" "$@" ;;
pivot) pivot "$@" ;;
clone) clone ;;
try) as_tester env --chdir "$CLONE" "$@" ;;
*)
    echo "There is no action $action." >&2
    exit 2
    ;;
esac
