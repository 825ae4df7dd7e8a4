#include "db/dump_file.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/log.h"
#include "base/text.h"
#include "db/progress.h"

static bool start_pg_restore(const dump_file *self, const char *const *arguments,
                             postgres_pipe *output, failure *why) {
    return (lseek(self->fd, 0, SEEK_SET) == 0 || FAIL_ERRNO(why, "cannot read the file")) &&
           postgres_read_from(output, &self->tool, arguments, self->fd, why);
}

/* It has been given nothing but the file, so that is where the fault lies. */
static bool finish_pg_restore(const dump_file *self, postgres_pipe *output, failure *why) {
    if (postgres_close(output, why)) {
        return true;
    }
    failure_set(why, FAILURE_INVALID,
                "the file is damaged, or is no backup, or was made by a newer PostgreSQL than "
                "this pg_restore %d, which says",
                self->tool.version);
    return postgres_quote_log(&self->tool, why);
}

/* The list of contents has a line such as "215; 1259 16400 TABLE public entrant tankard". */
static char *find_schema(FILE *contents) {
    char *schema = NULL;
    char *line = NULL;
    for (size_t capacity = 0; getline(&line, &capacity, contents) > 0;) {
        int start = 0;
        sscanf(line, "%*[0-9]; 1259 %*[0-9] TABLE %n", &start);
        const char *end = start == 0 ? NULL : strstr(line + start, " entrant ");
        if (end != NULL && schema == NULL) {
            schema = text_format("%.*s", (int)(end - line - start), line + start);
        }
    }
    free(line);
    return schema;
}

bool dump_file_open(dump_file *self, int fd, const database_place *place, failure *why) {
    *self = (dump_file){.fd = fd, .tool = maintenance_tool_setup(place)};
    postgres_pipe contents;
    if (!postgres_find_pg_restore(&self->tool, why) ||
        !start_pg_restore(self, (const char *[]){"pg_restore", "--list", NULL}, &contents, why)) {
        return false;
    }
    self->schema = find_schema(contents.stream);
    return finish_pg_restore(self, &contents, why) &&
           (self->schema != NULL ||
            FAIL(why, FAILURE_INVALID, "the file is a backup, but not of Tankard's database"));
}

void dump_file_close(dump_file *self) {
    maintenance_tool_free(&self->tool);
    free(self->schema);
}

/* Guards that are meant for psql, and a setting that servers before version 17 do not have. */
static bool is_left_out(const char *line, const database *transaction) {
    return text_starts_with(line, "\\restrict ") || text_starts_with(line, "\\unrestrict ") ||
           (text_equal(line, "SET transaction_timeout = 0;\n") &&
            PQserverVersion(transaction->transaction) < 170000);
}

/* pg_restore shares our place in the file. */
static void show_progress(const dump_file *self, progress *shown) {
    struct stat file;
    if (progress_is_due(shown) && fstat(self->fd, &file) == 0) {
        log_info("read %.1f of %.1f MB", (double)lseek(self->fd, 0, SEEK_CUR) / 1e6,
                 (double)file.st_size / 1e6);
    }
}

/* A table's rows follow a line "COPY ... FROM stdin;", and end at a line "\.". */
static bool run_script(const dump_file *self, FILE *script, bool has_rows, database *transaction,
                       failure *why) {
    progress shown = progress_start();
    buffer statements = {0};
    bool is_copying = false;
    bool good = true;
    char *line = NULL;
    size_t capacity = 0;
    for (ssize_t size = 0; good && (size = getline(&line, &capacity, script)) > 0;) {
        if (is_copying) {
            is_copying = !text_equal(line, "\\.\n");
            good = is_copying
                       ? sql_copy_row(transaction, (bytes){(uint8_t *)line, (size_t)size}, why)
                       : sql_copy_end(transaction, why);
            show_progress(self, &shown);
        } else if (has_rows && text_starts_with(line, "COPY ")) {
            good = sql_script(transaction, buffer_text(&statements), why) &&
                   sql_script(transaction, line, why);
            buffer_free(&statements);
            is_copying = true;
        } else if (!is_left_out(line, transaction)) {
            buffer_append(&statements, line, (size_t)size);
        }
    }
    good = good && (!is_copying || FAIL(why, FAILURE_INVALID, "the file ends within a table")) &&
           sql_script(transaction, buffer_text(&statements), why);
    buffer_free(&statements);
    free(line);
    return good;
}

bool dump_file_load(const dump_file *self, dump_section section, database *transaction,
                    failure *why) {
    static const char *const SECTIONS[] = {"--section=pre-data", "--section=data",
                                           "--section=post-data"};
    const char *const arguments[] = {"pg_restore",      "--file=-",         SECTIONS[section],
                                     "--schema",        self->schema,       "--no-owner",
                                     "--no-privileges", "--no-tablespaces", NULL};
    postgres_pipe script;
    if (!start_pg_restore(self, arguments, &script, why)) {
        return false;
    }
    bool has_run = run_script(self, script.stream, section == DUMP_ROWS, transaction, why);
    /* If we stopped reading, its failure is only a consequence. If it stopped writing, ours is. */
    failure consequence;
    return finish_pg_restore(self, &script, feof(script.stream) ? why : &consequence) && has_run;
}
