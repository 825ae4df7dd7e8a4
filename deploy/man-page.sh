#!/bin/sh
# Writes the man page: man-page.in, with the commands and their options taken from --help.
# Usage: deploy/man-page.sh PROGRAM
set -eu

program=$1
template=$(dirname "$0")/man-page.in
overview=$("$program" --help)
version=$("$program" --version)

# Help has a usage line, prose, indented tables to be kept as they are, and then the options.
help_to_roff() {
    sed -e 's/\\/\\e/g' -e 's/-/\\-/g' -e "s/^[.']/\\\\\&&/" | awk '
        NR == 1 { sub(/^Usage: /, ""); print ".SS " $0; next }
        /^Options:$/ { next }
        /^$/ { if (in_table) print ".fi"; in_table = 0; after_gap = NR > 2; next }
        /^  \\-\\-/ {
            has_value = substr($0, length($1) + 3, 2) ~ /^ [^ ]/
            print ".TP\n\\fB" $1 "\\fR" (has_value ? " \\fI" $2 "\\fR" : "")
            sub(has_value ? "^ +[^ ]+ [^ ]+ +" : "^ +[^ ]+ +", "")
            after_gap = 0
        }
        after_gap { print ".PP"; after_gap = 0 }
        /^ / && !in_table { print ".nf"; in_table = 1 }
        { print }'
}

day=$(date --utc --date="@${SOURCE_DATE_EPOCH:-$(date +%s)}" +%F)
echo ".TH TANKARD 1 $day \"$version\""
sed '/^@COMMANDS@$/,$d' "$template"
for command in $(echo "$overview" | awk '/^  [a-z]/ { print $1 }'); do
    help=$("$program" "$command" --help)
    printf '%s\n' "$help" | help_to_roff
done
sed '1,/^@COMMANDS@$/d' "$template"
