#!/bin/sh
# Installs Tank Royale's official Bot APIs, on which hosted bots run, and libraries for those bots.
#
#   bot-runtimes.sh DIR [python] [java]   Installs these, or else each one that can be had
#   bot-runtimes.sh DIR --missing         The same, but leaves alone what is there already
#   bot-runtimes.sh DIR --add PACKAGE...  Adds Python's NAME[==VERSION] or Maven's GROUP:NAME:VERSION
#
# TANK_ROYALE_API_JAR may name a Java Bot API jar to use in place of Maven's.
set -eu

RELEASE=1.4.0

# The sandbox runs the system's Python, so the packages must be for that one.
install_python() {
    /usr/bin/python3 -m venv "$scratch/venv" &&
        "$scratch/venv/bin/pip" install --quiet --disable-pip-version-check \
            --target "$scratch/python" --requirement "$scratch/python.added" \
            "robocode-tank-royale==$RELEASE" numpy
}

fetch_jar() {
    mvn --batch-mode --quiet dependency:copy -DoutputDirectory="$scratch/java" -Dartifact="$1"
}

install_java() {
    mkdir "$scratch/java"
    if [ -n "${TANK_ROYALE_API_JAR-}" ]; then
        cp "$TANK_ROYALE_API_JAR" "$scratch/java/" || return
    elif [ "$mode" = add ] && [ -d "$target/java" ]; then
        cp "$target"/java/*.jar "$scratch/java/" || return
    else
        fetch_jar "dev.robocode.tankroyale:robocode-tankroyale-bot-api:$RELEASE" || return
    fi
    while read -r artifact; do
        fetch_jar "$artifact" </dev/null || return
    done <"$scratch/java.added"
}

fetch_runtime() {
    case "$1" in
    python) install_python ;;
    java) install_java ;;
    esac
}

as_owner() {
    if mkdir -p "$target" 2>/dev/null && [ -w "$target" ]; then
        "$@"
    else
        sudo "$@"
    fi
}

# Workers may be running, so the old folder stays until the new one is whole.
put_in_place() {
    chmod -R a+rX "$scratch/$1" &&
        as_owner mkdir -p "$target" &&
        as_owner rm -rf "$target/$1.new" "$target/$1.old" &&
        as_owner cp -R "$scratch/$1" "$target/$1.new" &&
        as_owner cp "$scratch/$1.added" "$target/" &&
        { [ ! -e "$target/$1" ] || as_owner mv "$target/$1" "$target/$1.old"; } &&
        as_owner mv "$target/$1.new" "$target/$1" &&
        as_owner rm -rf "$target/$1.old"
}

install_runtime() {
    echo "Installing the runtime for $1 bots in $target/$1"
    if fetch_runtime "$1" >"$scratch/log" 2>&1 && put_in_place "$1"; then
        return
    fi
    grep -i -m 1 -E 'error|not found|cannot' "$scratch/log" | tr -d '\033' | cut -c 1-300 | sed 's/^/    /' >&2
    if [ -d "$target/$1" ]; then
        echo "That failed, so the runtime for $1 stays as it was." >&2
    else
        echo "The Bot API for $1 could not be had, so Tank Royale bots in $1 cannot be hosted." >&2
        [ "$1" = python ] || echo "If you have its jar, name it in TANK_ROYALE_API_JAR and run this again." >&2
    fi
    return 1
}

# Notes the package, and prints the name of its runtime.
note_package() {
    case "$1" in
    *:*:*) runtime=java ;;
    *) runtime=python ;;
    esac
    name=${1%%[=<>~!]*}
    awk -F '[=<>~!]' -v name="$name" '$1 != name' "$scratch/$runtime.added" >"$scratch/others"
    printf '%s\n' "$1" | cat "$scratch/others" - >"$scratch/$runtime.added"
    echo "$runtime"
}

target=${1:?usage: $0 DIR [python] [java] | --missing | --add PACKAGE...}
shift
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
umask 022
for runtime in python java; do
    cat "$target/$runtime.added" >"$scratch/$runtime.added" 2>/dev/null || true
done

case "${1-}" in
"") mode=any runtimes="python java" ;;
--missing)
    mode=any runtimes=
    [ -d "$target/python/numpy" ] || runtimes=python
    [ -d "$target/java" ] || runtimes="$runtimes java"
    ;;
--add)
    shift
    : "${1:?name a package to add}"
    mode=add runtimes=$(for package; do note_package "$package"; done | sort -u)
    ;;
*) mode=named runtimes=$* ;;
esac

status=0
for runtime in $runtimes; do
    case "$runtime" in
    python | java) install_runtime "$runtime" || status=1 ;;
    *)
        echo "There is no runtime $runtime, only python and java." >&2
        exit 2
        ;;
    esac
done
if [ "$mode" = any ] && { [ -d "$target/python" ] || [ -d "$target/java" ]; }; then
    status=0
fi
exit "$status"
