/*
 * tankard.compiler.RobotCompiler gets the source and class files under their paths in the jar, and
 * three lists, with a line for each item:
 *
 *   jars      the API and the shared libraries, by their paths in the sandbox
 *   classes   each class, a tab, and the file that holds it
 *   roots     the classes to compile, with whatever they need
 *
 * It answers with a zip of class files; or of the one file "errors", in which each error is a file,
 * a line, a column and a message, each ended by a NUL; or of the one file "no-compiler".
 */
#include "hosts/compiler.h"

#include <stdlib.h>
#include <string.h>

#include "archive/assembly.h"
#include "archive/properties.h"
#include "base/clock.h"
#include "base/json.h"
#include "base/text.h"
#include "hosts/replies.h"
#include "hosts/requests.h"

/* A busy machine may stretch the CPU time of a build by this much. */
enum { WALL_TIME_FACTOR = 20 };

/* A package that is imported but not used has only its package-info, and must not seem empty. */
static void list_declared_classes(const package_file *file, buffer *classes) {
    char *stem = text_stem(file->path);
    bool is_package = text_equal(text_file_name(stem), "package-info");
    buffer_printf(classes, "%.*s\t%s\n", (int)(strlen(stem) - (is_package ? strlen("-info") : 0)),
                  stem, file->path);
    char *text = text_format("%.*s", (int)file->content.size, file->content.data);
    java_source source = java_source_read(text_ends_with(file->path, ".java") ? text : "");
    for (size_t i = 0; i < source.types.count; i++) {
        if (!text_equal(source.types.items[i].name, text_file_name(stem))) {
            buffer_printf(classes, "%s%s\t%s\n", source.package, source.types.items[i].name,
                          file->path);
        }
    }
    java_source_free(&source);
    free(text);
    free(stem);
}

/* The robots are the source files that have a description. */
static file_set input_for(const host_supply *supply, const file_set *files) {
    file_set input = {0};
    buffer classes = {0};
    buffer roots = {0};
    for (size_t i = 0; i < files->count; i++) {
        const package_file *file = &files->items[i];
        bool is_source = text_ends_with(file->path, ".java");
        if (jar_path_is_data(file->path) || !(is_source || text_ends_with(file->path, ".class"))) {
            continue;
        }
        file_set_add(&input, file->path, file->content);
        list_declared_classes(file, &classes);
        char *stem = text_stem(file->path);
        const package_file *description = file_set_find(files, stem, ".properties");
        if (is_source && description != NULL && properties_describe_robot(description)) {
            buffer_printf(&roots, "%s\n", stem);
        }
        free(stem);
    }
    file_set_add(&input, "jars", bytes_of_text(hosts_compiling_jars(supply)));
    file_set_add(&input, "classes", bytes_of_text(buffer_text(&classes)));
    file_set_add(&input, "roots", bytes_of_text(buffer_text(&roots)));
    buffer_free(&roots);
    buffer_free(&classes);
    return input;
}

typedef struct {
    host *peer;
    const atomic_bool *stop;
    int limit_s;
    int64_t deadline_ns;
    bool has_read_source;
    robot_reply reply;
} compilation;

static bool check_time(const compilation *self, failure *why) {
    if (self->stop != NULL && *self->stop) {
        return FAIL(why, FAILURE_UNAVAILABLE, "the build was stopped");
    }
    if (self->has_read_source && host_cpu_ns(self->peer) > self->limit_s * SECOND_NS) {
        return FAIL_AS(why, CODE_BUILD_FAILED, "the compiler passed its limit of %d s of CPU time",
                       self->limit_s);
    }
    return clock_now_ns() < self->deadline_ns ||
           FAIL(why, FAILURE_SYSTEM, "the compiler was silent for too long");
}

/* What the host printed may name the operator's paths, so the author hears only the kind of end. */
static bool explain_end(const compilation *self, failure *why) {
    if (host_explain_end(self->peer, why) && self->has_read_source) {
        failure_set_code(why, CODE_BUILD_FAILED, "%s",
                         host_ran_out_of_memory(self->peer)
                             ? "the compiler passed its limit on memory, which is a robot's"
                             : "the compiler crashed on this source");
    }
    return false;
}

static bool await_reply(compilation *self, reply_kind kind, failure *why) {
    while (check_time(self, why)) {
        host_reply raw;
        host_progress progress = host_wait(self->peer, 50 * MILLISECOND_NS, &raw);
        if (progress == HOST_ENDED) {
            return explain_end(self, why);
        }
        if (progress == HOST_REPLIED) {
            return (reply_decode(&raw, &self->reply) && self->reply.kind == kind) ||
                   FAIL(why, FAILURE_SYSTEM, "the compiler's host talked nonsense");
        }
    }
    return false;
}

static bool exchange(compilation *self, const file_set *input, buffer *output, failure *why) {
    if (!await_reply(self, REPLY_READY, why)) {
        return false;
    }
    size_t size = 0;
    for (size_t i = 0; i < input->count; i++) {
        size += input->items[i].content.size;
    }
    if (size > PACKAGE_MAX_UNPACKED_BYTES) {
        return FAIL_AS(why, CODE_BUILD_FAILED,
                       "the build's files are larger than the limit of %d MiB",
                       PACKAGE_MAX_UNPACKED_BYTES >> 20);
    }
    self->has_read_source = true;
    request_compilation(self->peer, input->items, input->count);
    while (await_reply(self, REPLY_OUTPUT, why)) {
        if (self->reply.output.size == 0) {
            return true;
        }
        buffer_append(output, self->reply.output.data, self->reply.output.size);
        if (output->size > PACKAGE_MAX_BYTES) {
            return FAIL_AS(why, CODE_BUILD_FAILED,
                           "the classes are larger than the limit of %d MiB",
                           PACKAGE_MAX_BYTES >> 20);
        }
        request_more_output(self->peer);
    }
    return false;
}

static bool run_compiler(host_supply *supply, const file_set *files, const atomic_bool *stop,
                         file_set *output, failure *why) {
    compilation *self = memory_new(1, sizeof *self);
    self->peer = hosts_take(supply, why);
    self->stop = stop;
    self->limit_s = hosts_build_time_limit_s(supply);
    self->deadline_ns = clock_now_ns() + self->limit_s * SECOND_NS * WALL_TIME_FACTOR;
    file_set input = input_for(supply, files);
    buffer zip = {0};
    bool done = self->peer != NULL && exchange(self, &input, &zip, why) &&
                jar_unpack(buffer_bytes(&zip), &(jar_tally){0}, output, why);
    host_stop(self->peer);
    buffer_free(&zip);
    file_set_free(&input);
    free(self);
    return done;
}

/* The text of a line, or as much of it as is worth showing. */
static json_t *line_of(const package_file *file, int64_t number) {
    enum { MAX_LINE_BYTES = 1000 };
    char *text = text_format("%.*s", file == NULL ? 0 : (int)file->content.size,
                             file == NULL ? "" : (const char *)file->content.data);
    char *line = number < 1 ? text + strlen(text) : text;
    for (; number > 1 && *line != '\0'; number--) {
        line += strcspn(line, "\r\n");
        line += text_starts_with(line, "\r\n") ? 2 : *line != '\0';
    }
    size_t length = strcspn(line, "\r\n");
    length = length < MAX_LINE_BYTES ? length : MAX_LINE_BYTES;
    text_mend(line, length);
    json_t *json = json_stringn(line, length);
    free(text);
    return json;
}

static void read_errors(bytes content, const file_set *files, json_t *errors) {
    enum {
        FILE_FIELD,
        LINE_FIELD,
        COLUMN_FIELD,
        MESSAGE_FIELD,
        FIELD_COUNT,
        MAX_FIELD_BYTES = 4000
    };
    for (size_t at = 0; at < content.size && json_array_size(errors) < COMPILER_MAX_ERRORS;) {
        char fields[FIELD_COUNT][MAX_FIELD_BYTES] = {0};
        for (int i = 0; i < FIELD_COUNT && at < content.size; i++) {
            size_t length = strnlen((const char *)content.data + at, content.size - at);
            memcpy(fields[i], content.data + at,
                   length < MAX_FIELD_BYTES ? length : MAX_FIELD_BYTES - 1);
            text_mend(fields[i], strlen(fields[i]));
            at += length + 1;
        }
        int64_t line = 0;
        int64_t column = 0;
        text_to_integer(fields[LINE_FIELD], &line);
        text_to_integer(fields[COLUMN_FIELD], &column);
        json_array_append_new(
            errors, json_pack("{ss sI sI ss so}", "file", fields[FILE_FIELD], "line",
                              (json_int_t)(line < 0 ? 0 : line), "column", (json_int_t)column,
                              "message", fields[MESSAGE_FIELD], "source",
                              line_of(file_set_find(files, fields[FILE_FIELD], ""), line)));
    }
}

static const char *advice_on(const char *message) {
    static const char *const JAVA_21_SIGNS[] = {
        "method getFirst()",   "method getLast()",  "method addFirst(", "method removeFirst()",
        "method removeLast()", "method reversed()", "method clamp(",    "a preview feature"};
    for (size_t i = 0; i < COUNT_OF(JAVA_21_SIGNS); i++) {
        if (strstr(message, JAVA_21_SIGNS[i]) != NULL) {
            return ". This looks like Java 21, which Tankard builds only if it runs on such a JDK";
        }
    }
    bool lacks_library = text_starts_with(message, "package ") &&
                         text_ends_with(message, " does not exist") &&
                         !text_starts_with(message, "package java");
    return lacks_library ? ". If it is a library's, put that jar beside the source; nothing is "
                           "downloaded for Maven or Gradle"
                         : "";
}

static bool check_output(const file_set *output, const file_set *files, json_t *errors,
                         failure *why) {
    if (file_set_find(output, "no-compiler", "") != NULL) {
        return FAIL(why, FAILURE_SYSTEM,
                    "this Java has no compiler; install a JDK, such as default-jdk-headless");
    }
    const package_file *listed = file_set_find(output, "errors", "");
    if (listed == NULL) {
        return true;
    }
    read_errors(listed->content, files, errors);
    const json_t *first = json_array_get(errors, 0);
    if (first == NULL) {
        return FAIL_AS(why, CODE_BUILD_FAILED,
                       "the compiler gave up on this source, which may be nested too deeply");
    }
    const char *message = json_text_at(first, "message");
    return FAIL_AS(why, CODE_BUILD_FAILED, "the source has %zu error%s at %s:%lld:%lld: %.*s%s",
                   json_array_size(errors), json_array_size(errors) == 1 ? "," : "s, the first",
                   json_text_at(first, "file"), (long long)json_integer_at(first, "line"),
                   (long long)json_integer_at(first, "column"), (int)strcspn(message, "\n"),
                   message, advice_on(message));
}

static bool pack_jar(const file_set *output, const file_set *files, buffer *jar, failure *why) {
    file_set all = {0};
    for (size_t i = 0; i < output->count; i++) {
        if (text_ends_with(output->items[i].path, ".class")) {
            file_set_add(&all, output->items[i].path, output->items[i].content);
        }
    }
    file_set_add_all(&all, files);
    file_set_sort_unique(&all);
    bool done = jar_pack_within_limit(&all, jar, why);
    file_set_free(&all);
    return done;
}

bool compiler_compile(host_supply *supply, const file_set *files, const atomic_bool *stop,
                      file_set *classes, json_t *errors, failure *why) {
    capacity_claim place = {0};
    bool done = hosts_admit(supply, 1, stop, &place, why) &&
                run_compiler(supply, files, stop, classes, why);
    capacity_leave(&place);
    return done && check_output(classes, files, errors, why);
}

bool compiler_build(host_supply *supply, bytes sources, const atomic_bool *stop, buffer *jar,
                    json_t *errors, failure *why) {
    file_set assembly = {0};
    file_set files = {0};
    file_set output = {0};
    bool done = jar_unpack(sources, &(jar_tally){0}, &assembly, why);
    assembly_flatten(&assembly, &files);
    done = done && compiler_compile(supply, &files, stop, &output, errors, why) &&
           pack_jar(&output, &files, jar, why);
    file_set_free(&output);
    file_set_free(&files);
    file_set_free(&assembly);
    return done;
}
