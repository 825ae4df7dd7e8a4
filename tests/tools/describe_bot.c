/*
 * Prints what the archive module makes of each argument, one JSON object a line.
 *
 *   describe_bot [--java RELEASE] [--robot NAME] [--files] [--samples] [FILE | FOLDER]...
 *
 * Options apply to the arguments after them. --samples describes every sample.
 */
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>

#include "archive/project_files.h"
#include "archive/samples.h"
#include "base/files.h"
#include "base/json.h"
#include "base/text.h"

typedef struct {
    submission_options options;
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

static json_t *failure_json(const failure *why, json_t *choices) {
    return json_pack("{ss sb sb sO*}", "error", why->message, "users_fault", failure_is_users(why),
                     "too_large", why->kind == FAILURE_TOO_LARGE, "choices", choices);
}

static json_t *hex_json(const uint8_t hash[crypto_hash_sha256_BYTES]) {
    char hex[2 * crypto_hash_sha256_BYTES + 1];
    return json_string(sodium_bin2hex(hex, sizeof hex, hash, crypto_hash_sha256_BYTES));
}

static json_t *package_json(const bot_package *bot, bool list_files) {
    json_t *members = json_array();
    for (int i = 0; i < bot->member_count; i++) {
        json_array_append_new(members, member_json(&bot->members[i], list_files));
    }
    json_t *described = json_pack(
        "{ss ss ss ss si ss so}", "kind", bot->kind == PACKAGE_TEAM ? "team" : "robot", "author",
        bot->author, "description", bot->description, "webpage", bot->webpage, "code_size",
        bot->code_size, "weight_class", package_weight_class(bot->code_size), "members", members);
    if (bot->origin == ORIGIN_HOSTED) {
        json_t *programs = json_array();
        for (int i = 0; i < bot->member_count; i++) {
            json_array_append_new(programs, json_string(bot->members[i].start.program));
        }
        json_object_set_new(described, "programs", programs);
    }
    return described;
}

static json_t *sources_json(bytes zip) {
    file_set files = {0};
    failure ignored;
    jar_unpack(zip, &(jar_tally){0}, &files, &ignored);
    json_t *paths = json_array();
    for (size_t i = 0; i < files.count; i++) {
        json_array_append_new(paths, json_string(files.items[i].path));
    }
    file_set_free(&files);
    return json_pack("{so}", "to_build", paths);
}

/* "is_stable" says whether reading the reader's own output gives the same bot, as a server does. */
static json_t *submission_json(const submission *found, const request *asked) {
    bytes file = buffer_bytes(&found->file);
    uint8_t hash[crypto_hash_sha256_BYTES];
    crypto_hash_sha256(hash, file.data, file.size);
    submission again;
    failure ignored;
    bool is_stable = submission_read_file(file, NULL, &(submission_options){.robot = found->name},
                                          &again, &ignored) &&
                     bytes_equal(buffer_bytes(&again.file), file);
    submission_free(&again);
    json_t *described = found->package == NULL ? sources_json(file)
                                               : package_json(found->package, asked->list_files);
    json_object_update_new(described, json_pack("{ss ss so so ss? sb}", "name", found->name,
                                                "version", found->version, "sha256", hex_json(hash),
                                                "fingerprint", hex_json(found->fingerprint),
                                                "notice", found->notice, "is_stable", is_stable));
    return described;
}

static void print_line(json_t *value) {
    buffer line = {0};
    json_append_new(&line, value, 0);
    puts(buffer_text(&line));
    buffer_free(&line);
}

static void describe_path(const char *path, request asked) {
    buffer content = {0};
    file_set files = {0};
    submission found = {0};
    failure why;
    asked.options.home = file_is_folder(path) ? path : NULL;
    bool is_read =
        file_is_folder(path)
            ? project_files_read_folder(path, &files, &why) &&
                  submission_read_files(&files, &asked.options, &found, &why)
            : file_read(path, 2 * (size_t)PACKAGE_MAX_BYTES, &content, &why) &&
                  submission_read_file(buffer_bytes(&content), path, &asked.options, &found, &why);
    print_line(is_read ? submission_json(&found, &asked) : failure_json(&why, found.choices));
    submission_free(&found);
    file_set_free(&files);
    buffer_free(&content);
}

static void describe_samples(const request *asked) {
    failure why;
    sample_set *samples = samples_open(&why);
    if (samples == NULL) {
        print_line(failure_json(&why, NULL));
        return;
    }
    for (size_t i = 0; i < samples_count(samples); i++) {
        submission found;
        bool is_read = samples_read(samples_name(samples, i), &found, &why);
        print_line(is_read ? submission_json(&found, asked) : failure_json(&why, NULL));
        submission_free(&found);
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
