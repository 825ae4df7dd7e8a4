#!/bin/sh
# Keeps `apt autoremove` from taking the PostgreSQL that a data folder needs. Debian does the same
# for its own clusters, but knows nothing of Tankard's.
# Usage: keep-postgresql [--check] [ROOT]     --check only asks whether nothing is left to do
set -eu

is_check=false
if [ "${1-}" = --check ]; then
    is_check=true
    shift
fi
folder=${1-}/etc/apt/apt.conf.d
rule=$folder/50tankard-postgresql

if [ ! -d "$folder" ] || [ -e "$rule" ]; then
    exit 0
elif $is_check; then
    exit 1
fi

# Every version, since any user may have a data folder anywhere, and each moves on in its own time.
umask 022
cat >"$rule" <<'END'
// A data folder of Tankard's can be read only by the major version of PostgreSQL that wrote it.
// Once Tankard's log says that it no longer needs a version, `apt remove` that one by name.
APT::NeverAutoRemove { "^postgresql-[0-9]+$"; };
END
