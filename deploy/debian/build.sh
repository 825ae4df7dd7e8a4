#!/bin/sh
# Builds the Debian package from a copy of the sources, in which this folder is debian/.
# Usage, from the top of the sources: deploy/debian/build.sh DIR JOBS
set -eu

out=${1:?usage: $0 DIR JOBS}
source=$out/source

# Whoever builds the package maintains it, as with Debian's own tools.
account=$(id -un)
maintainer="${DEBFULLNAME:-$account} <${DEBEMAIL:-$account@$(uname -n)}>"

# The commit's time orders the builds of one version, so that apt sees an upgrade.
time=${SOURCE_DATE_EPOCH:-$(git log -1 --format=%ct 2>/dev/null || date +%s)}
release=$(sed -n 's/^#define TANKARD_VERSION "\(.*\)"$/\1/p' server/base/version.h)
version=$release+$(date --utc --date="@$time" +%Y%m%d.%H%M%S)

umask 022
rm -rf "$source" "$out"/tankard[_-]*
mkdir -p "$source"
tar --create --exclude=node_modules --exclude=__pycache__ --exclude=.env \
    Makefile README.md CHANGELOG.md deploy docs peerhost schema server tests web-admin |
    tar --extract --directory="$source"
cd "$source"
cp -R deploy/debian debian
MAINTAINER=$maintainer awk '/^Maintainer:/ { $0 = "Maintainer: " ENVIRON["MAINTAINER"] } 1' \
    deploy/debian/control >debian/control
cat >debian/changelog <<END
tankard ($version) unstable; urgency=medium

  * Built from the sources of Tankard $release.

 -- $maintainer  $(date --utc --date="@$time" --rfc-email)
END

# The settings of the make that runs this are not the package's.
env -u MAKEFLAGS -u MAKELEVEL -u BUILD dpkg-buildpackage --build=binary --no-sign --jobs="$2"
echo "Install it with: sudo apt install $(realpath ../tankard_*.deb)"
