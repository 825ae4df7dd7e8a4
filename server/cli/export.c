/* `tankard export`: saves what a server has of a match, a ladder, a tournament or a batch. */
#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/remote.h"

typedef struct {
    const char *url, *format, *output, *layers;
    int round, from, to, width; /* the last three are 0 unless they are given */
} export_flags;

typedef struct {
    const char *subject, *format;    /* a subject's first row has its usual format */
    const char *collection, *ending; /* the second is NULL for a round's pictures */
    enum { AS_SENT, AS_BINARY, ALL_PAGES } how;
} export_kind;

static const export_kind KINDS[] = {
    {"match", "battle", "matches", "/replay.battle.gz", AS_BINARY},
    {"match", "svg", "matches", NULL, AS_SENT},
    {"match", "png", "matches", NULL, AS_BINARY},
    {"match", "ora", "matches", NULL, AS_BINARY},
    {"match", "gif", "matches", NULL, AS_BINARY},
    {"match", "zip", "matches", NULL, AS_BINARY},
    {"match", "layers", "matches", NULL, AS_SENT},
    {"match", "json", "matches", "", AS_SENT},
    {"standings", "csv", "ladders", "/standings?format=csv", AS_SENT},
    {"standings", "json", "ladders", "/standings?", ALL_PAGES},
    {"results", "csv", "ladders", "/results?format=csv", AS_SENT},
    {"results", "json", "ladders", "/results?", ALL_PAGES},
    {"tournament", "csv", "tournaments", "/standings?format=csv", AS_SENT},
    {"tournament", "json", "tournaments", "/standings?", ALL_PAGES},
    {"grades", "csv", "tournaments", "/grades?format=csv", AS_SENT},
    {"grades", "json", "tournaments", "/grades?", ALL_PAGES},
    {"sources", "zip", "tournaments", "/sources.zip", AS_BINARY},
    {"batch", "csv", "batches", "/results?format=csv", AS_SENT},
    {"batch", "json", "batches", "/results?", ALL_PAGES},
    {"bot", "file", "bots", "/file", AS_BINARY},
};

static const export_kind *find_kind(const char *subject, const char *format, failure *why) {
    buffer formats = {0};
    const export_kind *found = NULL;
    for (const export_kind *kind = KINDS; found == NULL && kind < KINDS + COUNT_OF(KINDS); kind++) {
        if (text_equal(kind->subject, subject)) {
            buffer_printf(&formats, "%s%s", formats.size > 0 ? ", " : "", kind->format);
            found = format == NULL || text_equal(kind->format, format) ? kind : NULL;
        }
    }
    if (formats.size == 0) {
        failure_set(why, FAILURE_INVALID,
                    "expected match, standings, results, tournament, grades, sources, batch or "
                    "bot, not \"%s\"",
                    subject);
    } else if (found == NULL) {
        failure_set(why, FAILURE_INVALID, "the formats for that are %s", buffer_text(&formats));
    }
    buffer_free(&formats);
    return found;
}

static bool fetch(rest_client *server, const export_kind *kind, const char *path, FILE *out,
                  failure *why) {
    if (kind->how != ALL_PAGES) {
        return rest_save(server, out, why, "%s", path);
    }
    json_t *items = rest_list(server, why, "%s", path);
    if (items == NULL) {
        return false;
    }
    buffer text = {0};
    json_append_new(&text, items, JSON_INDENT(2));
    fprintf(out, "%s\n", buffer_text(&text));
    buffer_free(&text);
    return true;
}

/* By way of a file beside it, so that a failure leaves an earlier export whole. */
static bool fetch_to_file(rest_client *server, const export_kind *kind, const char *path,
                          const char *output, failure *why) {
    char *draft = text_format("%s.%d.part", output, (int)getpid());
    FILE *out = fopen(draft, "wxe");
    bool good = (out != NULL || FAIL_ERRNO(why, "cannot write %s", output)) &&
                fetch(server, kind, path, out, why);
    bool is_closed = out != NULL && fclose(out) == 0;
    good = good && ((is_closed && rename(draft, output) == 0) ||
                    FAIL_ERRNO(why, "cannot write %s", output));
    if (!good && out != NULL) {
        unlink(draft);
    }
    free(draft);
    return good;
}

static void append_number(buffer *path, const char *parameter, int value) {
    if (value != 0) {
        buffer_printf(path, "%s=%d&", parameter, value);
    }
}

static void append_round_path(buffer *path, const char *format, const export_flags *flags) {
    static const char *const RANGED_FORMATS[] = {"zip", "gif", "layers", NULL};
    static const char *const RANGED_FILES[] = {"frames.zip", "clip.gif", "layers", NULL};
    const char *file = RANGED_FILES[text_index(format, RANGED_FORMATS)];
    buffer_printf(path, "/rounds/%d/", flags->round);
    if (file == NULL) {
        buffer_printf(path, "frames/%d.%s?", flags->from == 0 ? 1 : flags->from, format);
    } else {
        buffer_printf(path, "%s?", file);
        append_number(path, "from", flags->from);
        append_number(path, "to", flags->to);
    }
    append_number(path, "width", flags->width);
    if (flags->layers != NULL) {
        char *layers = http_escape(flags->layers);
        buffer_printf(path, "layers=%s", layers);
        free(layers);
    }
}

static char *path_of(const export_kind *kind, const export_flags *flags, const char *operand) {
    char *name = http_escape(operand);
    buffer path = {0};
    buffer_printf(&path, "%s/%s%s", kind->collection, name,
                  kind->ending == NULL ? "" : kind->ending);
    if (kind->ending == NULL) {
        append_round_path(&path, kind->format, flags);
    }
    free(name);
    return buffer_text(&path);
}

/* A file that is named as a picture is one. */
static const char *format_of(const export_flags *flags) {
    static const char *const PICTURES[] = {".png", ".ora", ".gif", ".svg"};
    for (size_t i = 0; flags->format == NULL && flags->output != NULL && i < COUNT_OF(PICTURES);
         i++) {
        if (text_has_extension(flags->output, PICTURES[i])) {
            return PICTURES[i] + 1;
        }
    }
    return flags->format;
}

static bool export(const export_flags *flags, command_line line, failure *why) {
    if (line.operand_count != 2) {
        return FAIL(why, FAILURE_INVALID, "say what to export, as in \"tankard export match 12\"");
    }
    const export_kind *kind = find_kind(line.operands[0], format_of(flags), why);
    if (kind == NULL) {
        return false;
    }
    if (flags->output == NULL && kind->how == AS_BINARY && isatty(STDOUT_FILENO)) {
        return FAIL(why, FAILURE_INVALID, "that is not text; name a file with --output");
    }
    rest_client server = rest_open(flags->url);
    char *path = path_of(kind, flags, line.operands[1]);
    bool good = flags->output == NULL ? fetch(&server, kind, path, stdout, why)
                                      : fetch_to_file(&server, kind, path, flags->output, why);
    free(path);
    rest_close(&server);
    return good;
}

int export_command(int argc, char **argv) {
    export_flags flags = {.round = 1};
    const command_option options[] = {
        {"format", "NAME", "One of those above; the first is the default", .text = &flags.format},
        {"output", "FILE", "Where to write it (default: standard output)", .text = &flags.output},
        {"round", "N", "For pictures and layers: which round (1)", .integer = &flags.round,
         .low = 1, .high = INT32_MAX},
        {"from", "TURN", "The first turn, or for svg, png and ora the only one (1)",
         .integer = &flags.from, .low = 1, .high = INT32_MAX},
        {"to", "TURN", "The last turn (the round's end)", .integer = &flags.to, .low = 1,
         .high = INT32_MAX},
        {"width", "PIXELS", "For png, ora and gif: how wide", .integer = &flags.width, .low = 1,
         .high = INT32_MAX},
        {"layers", "NAME,...", "Which layers (all)", .text = &flags.layers},
        URL_OPTION(flags.url),
    };
    const command_syntax syntax = {
        .name = "export",
        .operands = "WHAT NAME",
        .description =
            "Saves what a server has. " TOKEN_HELP "\n\n"
            "  match ID         battle (for Tank Royale's GUI), json, layers, svg, zip (of SVGs),\n"
            "                   png, ora (layered), gif (without --from and --to, the last kill)\n"
            "  standings SLUG   csv, json: a ladder's table\n"
            "  results SLUG     csv, json: each of a ladder's results\n"
            "  tournament SLUG  csv, json: its table\n"
            "  grades SLUG      csv, json: a row for each of a tournament's people\n"
            "  sources SLUG     zip: what they handed in\n"
            "  batch ID         csv, json: each entrant of each match\n"
            "  bot ID           file: the upload",
        .options = options,
        .option_count = COUNT_OF(options),
    };
    command_line line = options_parse(&syntax, argc, argv);
    if (!line.proceed) {
        return line.exit_status;
    }
    failure why;
    return export(&flags, line, &why) ? EXIT_DONE : command_fail(&why);
}
