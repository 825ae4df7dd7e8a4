#!/bin/sh
# Installs Tank Royale's official Bot APIs, on which hosted native bots run.
# Usage: deploy/bot-runtimes.sh DIR [python] [java]      (both, unless one is named)
# TANK_ROYALE_API_JAR may name a Java Bot API jar to use in place of Maven's.
set -eu

RELEASE=1.4.0

install_python() {
    # The sandbox runs the system's Python, so the packages must be for that one.
    /usr/bin/python3 -m venv "$scratch/venv"
    "$scratch/venv/bin/pip" install --quiet --disable-pip-version-check \
        --target "$scratch/python" "robocode-tank-royale==$RELEASE"
}

install_java() {
    mkdir "$scratch/java"
    if [ -n "${TANK_ROYALE_API_JAR-}" ]; then
        cp "$TANK_ROYALE_API_JAR" "$scratch/java/"
    else
        mvn --batch-mode --quiet dependency:copy -DoutputDirectory="$scratch/java" \
            -Dartifact="dev.robocode.tankroyale:robocode-tankroyale-bot-api:$RELEASE"
    fi
}

as_owner() {
    if mkdir -p "$target" 2>/dev/null && [ -w "$target" ]; then
        "$@"
    else
        sudo "$@"
    fi
}

target=${1:?usage: $0 DIR [python] [java]}
shift
[ $# -gt 0 ] || set -- python java
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
umask 022

for runtime; do
    echo "Installing the Bot API for $runtime in $target/$runtime"
    case "$runtime" in
    python) install_python ;;
    java) install_java ;;
    *)
        echo "There is no runtime $runtime, only python and java." >&2
        exit 2
        ;;
    esac
    chmod -R a+rX "$scratch/$runtime"
    as_owner mkdir -p "$target"
    as_owner rm -rf "${target:?}/$runtime"
    as_owner cp -R "$scratch/$runtime" "$target/"
done
