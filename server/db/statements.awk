# Turns a .sql file into a C header. A line such as "-- name: find_bot(id, reader)" begins the
# statement SQL_FIND_BOT, in which :id and :reader become $1 and $2. Comment lines are left out.

function end_statement(    i) {
    if (name == "") return
    sub(/;\\n"$/, "\"", text)
    print "#define SQL_" toupper(name) text
}

/^-- name: / {
    end_statement()
    count = split(substr($0, 10), words, /[(), ]+/) - 2
    name = words[1]
    text = ""
    next
}

/^ *--/ || /^$/ { next }

{
    line = ""
    for (rest = $0; match(rest, /::?[a-z_0-9]+/); rest = substr(rest, RSTART + RLENGTH)) {
        word = substr(rest, RSTART, RLENGTH)
        for (i = 1; i <= count; i++) if (word == ":" words[i + 1]) word = "$" i
        line = line substr(rest, 1, RSTART - 1) word
    }
    line = line rest
    gsub(/["\\]/, "\\\\&", line)
    text = text " \\\n    \"" line "\\n\""
}

END { end_statement() }
