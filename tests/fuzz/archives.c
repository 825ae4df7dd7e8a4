/* What an upload may hold, and the text files that users hand over. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "archive/battle_file.h"
#include "archive/challenge.h"
#include "archive/participants.h"
#include "archive/roster_file.h"
#include "archive/submission.h"
#include "base/text.h"
#include "tests/fuzz/fuzz.h"

static void require_within(const class_mentions *mentions, size_t file_size) {
    for (size_t i = 0; i < mentions->count; i++) {
        REQUIRE(strlen(mentions->items[i].name) < file_size);
    }
}

void fuzz_class(bytes input) {
    class_file outline;
    if (!class_file_read(input, &outline)) {
        REQUIRE(outline.name == NULL);
        return;
    }
    REQUIRE(outline.java_release >= 1 && outline.parents.count >= 1);
    REQUIRE(outline.code_size < input.size && strlen(outline.name) < input.size);
    require_within(&outline.parents, input.size);
    require_within(&outline.references, input.size);
    class_file_free(&outline);
}

static void require_harmless_path(const char *path) {
    char *framed = text_format("/%s/", path);
    REQUIRE(is_text(path) && strlen(path) <= PACKAGE_MAX_PATH_BYTES);
    REQUIRE(strstr(framed, "/../") == NULL && strstr(framed, "//") == NULL);
    REQUIRE(strpbrk(path, "\\\n\033") == NULL);
    free(framed);
}

static void require_repacking_keeps(const file_set *files) {
    failure why;
    buffer jar = {0};
    file_set again = {0};
    REQUIRE(jar_pack(files, &jar, &why));
    REQUIRE(jar_unpack(buffer_bytes(&jar), &(jar_tally){0}, &again, &why));
    REQUIRE(again.count == files->count);
    for (size_t i = 0; i < files->count; i++) {
        REQUIRE(text_equal(again.items[i].path, files->items[i].path));
        REQUIRE(bytes_equal(again.items[i].content, files->items[i].content));
    }
    file_set_free(&again);
    buffer_free(&jar);
}

void fuzz_zip(bytes input) {
    failure why;
    file_set files = {0};
    bool unpacked = jar_unpack(input, &(jar_tally){0}, &files, &why);
    REQUIRE(unpacked || is_refusal(&why));
    for (size_t i = 0; unpacked && i < files.count; i++) {
        require_harmless_path(files.items[i].path);
        REQUIRE(file_set_find(&files, files.items[i].path, "") == &files.items[i]);
    }
    if (unpacked && files.count > 0) {
        require_repacking_keeps(&files);
    }
    file_set_free(&files);
}

static void require_sound_member(const package_member *member) {
    REQUIRE(is_text(member->class_name) && is_text(member->version));
    char *stem = class_name_slashed(member->class_name);
    char *main_file = member->start.program != NULL ? text_copy(member->start.program)
                                                    : text_format("%s.class", stem);
    bool found = false;
    for (size_t i = 0; i < member->file_count; i++) {
        found = found || text_equal(member->files[i].path, main_file);
    }
    REQUIRE(found);
    free(main_file);
    free(stem);
}

static void require_sound_package(const bot_package *bot) {
    REQUIRE(is_text(bot->name) && is_text(bot->version));
    REQUIRE(bot->name[0] != '\0' && strlen(bot->name) <= PACKAGE_MAX_NAME_BYTES);
    REQUIRE(strlen(bot->version) <= PACKAGE_MAX_VERSION_BYTES);
    REQUIRE(is_text(bot->author) && is_text(bot->description) && is_text(bot->webpage));
    REQUIRE(bot->code_size >= 0 && bot->member_count >= 1 && bot->member_count <= MAX_SEATS);
    for (int i = 0; i < bot->member_count; i++) {
        require_sound_member(&bot->members[i]);
    }
}

static char *take_line(bytes *input) {
    bytes line = take_until(input, "\n");
    return text_format("%.*s", (int)line.size, line.data);
}

/* Each file is a line with its path, its content and "\n==". */
static file_set take_files(bytes *input) {
    file_set files = {0};
    while (input->size > 0) {
        char *path = take_line(input);
        file_set_add(&files, path, take_until(input, "\n=="));
        free(path);
    }
    return files;
}

/* A line with the robot to choose, then files. */
void fuzz_package(bytes input) {
    char *wanted = take_line(&input);
    file_set files = take_files(&input);
    failure why;
    buffer jar = {0};
    if (files.count > 0 && jar_pack(&files, &jar, &why)) {
        package_options options = {wanted[0] == '\0' ? NULL : wanted, 17, "a.B_1.jar", NULL};
        bot_package *bot = package_read(buffer_bytes(&jar), &options, &why);
        REQUIRE(bot != NULL || is_refusal(&why));
        if (bot != NULL) {
            require_sound_package(bot);
        }
        package_free(bot);
    }
    buffer_free(&jar);
    file_set_free(&files);
    free(wanted);
}

static void require_sound_submission(const submission *found) {
    REQUIRE(is_text(found->name) && is_text(found->version) && found->file.size > 0);
    REQUIRE(found->notice == NULL || is_text(found->notice));
    if (found->package != NULL) {
        require_sound_package(found->package);
    }
}

/* As fuzz_package(). */
void fuzz_project(bytes input) {
    char *wanted = take_line(&input);
    file_set files = take_files(&input);
    failure why;
    buffer zip = {0};
    if (files.count > 0 && jar_pack(&files, &zip, &why)) {
        submission_options options = {.robot = wanted[0] == '\0' ? NULL : wanted,
                                      .java_release = 17};
        submission found;
        if (submission_read_file(buffer_bytes(&zip), NULL, &options, &found, &why)) {
            require_sound_submission(&found);
        } else {
            REQUIRE(is_refusal(&why));
        }
        submission_free(&found);
    }
    buffer_free(&zip);
    file_set_free(&files);
    free(wanted);
}

void fuzz_challenge(bytes input) {
    failure why;
    challenge found;
    bool done = challenge_read(input, &found, &why);
    REQUIRE(done ? is_text(found.title) && found.rounds > 0 && found.battles.count > 0
                 : is_refusal(&why));
    for (size_t i = 0; done && i < found.battles.count; i++) {
        REQUIRE(is_text(found.battles.items[i].opponents) && is_text(found.battles.items[i].group));
    }
    challenge_free(&found);
}

void fuzz_roster(bytes input) {
    failure why;
    roster_people people;
    bool done = roster_file_read(input, 100, &people, &why);
    REQUIRE(done ? people.count > 0 : is_refusal(&why));
    for (size_t i = 0; done && i < people.count; i++) {
        const roster_person *own = &people.items[i];
        REQUIRE(is_text(own->name) && is_text(own->email) && is_text(own->identifier));
    }
    roster_people_free(&people);
}

static void append_escaped(buffer *out, const char *text) {
    for (const uint8_t *at = (const uint8_t *)text; *at != '\0'; at++) {
        buffer_printf(out, *at <= ' ' || strchr("\\=:#!", *at) != NULL ? "\\u%04x" : "%c", *at);
    }
}

void fuzz_properties(bytes input) {
    failure why;
    properties list;
    properties again;
    REQUIRE(properties_read(input, &list, &why) || (is_refusal(&why) && list.count == 0));
    buffer written = {0};
    for (size_t i = 0; i < list.count; i++) {
        REQUIRE(is_text(list.items[i].key) && is_text(list.items[i].value));
        REQUIRE(list.items[i].line > (i == 0 ? 0 : list.items[i - 1].line));
        buffer_append(&written, "\n", 1);
        append_escaped(&written, list.items[i].key);
        buffer_append(&written, "=", 1);
        append_escaped(&written, list.items[i].value);
    }
    if (properties_read(buffer_bytes(&written), &again, &why)) {
        REQUIRE(again.count == list.count);
    }
    for (size_t i = 0; i < again.count; i++) {
        REQUIRE(text_equal(again.items[i].key, list.items[i].key));
        REQUIRE(text_equal(again.items[i].value, list.items[i].value));
    }
    buffer_free(&written);
    properties_free(&again);
    properties_free(&list);
}

void fuzz_battle(bytes input) {
    failure why;
    battle_file battle;
    REQUIRE(battle_file_read(input, &battle, &why) || is_refusal(&why));
    REQUIRE(isfinite(battle.battlefield.gun_cooling));
    for (int i = 0; i < battle.bot_count; i++) {
        REQUIRE(is_text(battle.bots[i].name) && is_text(battle.bots[i].version));
    }
    for (const start_position *at = battle.starts; at < battle.starts + battle.start_count; at++) {
        REQUIRE(isnan(at->direction) || (at->direction >= 0 && at->direction < 360));
    }
    battle_file_free(&battle);
}

void fuzz_participants(bytes input) {
    participant_list list = participants_parse(input);
    for (size_t i = 0; i < list.count; i++) {
        const participant *entry = &list.items[i];
        REQUIRE(is_text(entry->name) && is_text(entry->version));
        REQUIRE(entry->line >= (i == 0 ? 1 : list.items[i - 1].line));
        REQUIRE(entry->fault != NULL || (entry->name[0] != '\0' && entry->version[0] != '\0'));
        REQUIRE(entry->url == NULL ||
                (is_text(entry->url) && strpbrk(entry->url, " \r\n") == NULL &&
                 strncasecmp(entry->url, "http", 4) == 0));
    }
    participants_free(&list);
}
