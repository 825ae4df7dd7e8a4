/*
 * Prints what the archive module makes of each argument, one JSON object a line.
 *
 *   describe_bot [--java RELEASE] [--robot NAME] [--files] [--samples] [JAR | FOLDER]...
 *
 * Options apply to the arguments after them. --samples describes every sample.
 */
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>

#include "archive/folder.h"
#include "archive/samples.h"
#include "base/files.h"
#include "base/json.h"
#include "base/text.h"

typedef struct {
    package_options options;
    bool list_files;
} request;

static json_t *member_json(const package_member *member, bool list_files) {
    json_t *files = list_files ? json_array() : NULL;
    for (size_t i = 0; list_files && i < member->file_count; i++) {
        json_array_append_new(files, json_string(member->files[i].path));
    }
    return json_pack("{ss ss sb sb sb so*}", "class_name", member->class_name, "version",
                     member->version, "advanced", member->traits.advanced, "droid",
                     member->traits.droid, "sentry", member->traits.sentry, "files", files);
}

static json_t *failure_json(const failure *why) {
    return json_pack("{ss sb sb}", "error", why->message, "users_fault", failure_is_users(why),
                     "too_large", why->kind == FAILURE_TOO_LARGE);
}

static json_t *jar_json(bytes jar, const request *asked) {
    failure why;
    bot_package *bot = package_read(jar, &asked->options, &why);
    if (bot == NULL) {
        return failure_json(&why);
    }
    json_t *members = json_array();
    for (int i = 0; i < bot->member_count; i++) {
        json_array_append_new(members, member_json(&bot->members[i], asked->list_files));
    }
    uint8_t hash[crypto_hash_sha256_BYTES];
    char hex[2 * sizeof hash + 1];
    crypto_hash_sha256(hash, jar.data, jar.size);
    json_t *described = json_pack(
        "{ss ss ss ss ss ss si ss ss so}", "kind", bot->kind == PACKAGE_TEAM ? "team" : "robot",
        "name", bot->name, "version", bot->version, "author", bot->author, "description",
        bot->description, "webpage", bot->webpage, "code_size", bot->code_size, "weight_class",
        package_weight_class(bot->code_size), "sha256",
        sodium_bin2hex(hex, sizeof hex, hash, sizeof hash), "members", members);
    package_free(bot);
    return described;
}

static void print_line(json_t *value) {
    buffer line = {0};
    json_append_new(&line, value, 0);
    puts(buffer_text(&line));
    buffer_free(&line);
}

static void describe_path(const char *path, request asked) {
    buffer jar = {0};
    failure why;
    asked.options.file_name = path;
    bool loaded = file_is_folder(path) ? folder_make_jar(path, &jar, &why)
                                       : file_read(path, 2 * (size_t)PACKAGE_MAX_BYTES, &jar, &why);
    print_line(loaded ? jar_json(buffer_bytes(&jar), &asked) : failure_json(&why));
    buffer_free(&jar);
}

static void describe_samples(const request *asked) {
    failure why;
    sample_set *samples = samples_open(&why);
    if (samples == NULL) {
        print_line(failure_json(&why));
        return;
    }
    for (size_t i = 0; i < samples_count(samples); i++) {
        buffer jar = {0};
        bool made = samples_make_jar(samples, samples_name(samples, i), &jar, &why);
        print_line(made ? jar_json(buffer_bytes(&jar), asked) : failure_json(&why));
        buffer_free(&jar);
    }
    samples_close(samples);
}

int main(int argc, char **argv) {
    request asked = {0};
    for (int i = 1; i < argc; i++) {
        if (text_equal(argv[i], "--java") && i + 1 < argc) {
            asked.options.java_release = (int)strtol(argv[++i], NULL, 10);
        } else if (text_equal(argv[i], "--robot") && i + 1 < argc) {
            asked.options.robot = argv[++i];
        } else if (text_equal(argv[i], "--files")) {
            asked.list_files = true;
        } else if (text_equal(argv[i], "--samples")) {
            describe_samples(&asked);
        } else {
            describe_path(argv[i], asked);
        }
    }
    return 0;
}
