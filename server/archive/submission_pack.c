#include "archive/submission_pack.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "archive/assembly.h"
#include "archive/native_folder.h"
#include "base/text.h"

/* The folders that all the files share are left out, so that zipping a folder changes nothing. */
static void take_fingerprint(const file_set *files, submission *found) {
    size_t shared = 0;
    if (files->count > 0) {
        const char *first = files->items[0].path;
        const char *last = files->items[files->count - 1].path;
        for (size_t i = 0; first[i] != '\0' && first[i] == last[i]; i++) {
            shared = first[i] == '/' ? i + 1 : shared;
        }
    }
    crypto_hash_sha256_state hash;
    crypto_hash_sha256_init(&hash);
    for (size_t i = 0; i < files->count; i++) {
        const package_file *file = &files->items[i];
        char *heading = text_format("%s\n%zu\n", file->path + shared, file->content.size);
        crypto_hash_sha256_update(&hash, (const uint8_t *)heading, strlen(heading));
        crypto_hash_sha256_update(&hash, file->content.data, file->content.size);
        free(heading);
    }
    crypto_hash_sha256_final(&hash, found->fingerprint);
}

bool submission_pack_jar(bytes jar, const file_set *files, package_options options,
                         submission *found, failure *why) {
    found->package = package_read(jar, &options, why);
    if (found->package == NULL) {
        return false;
    }
    found->name = text_copy(found->package->name);
    found->version = text_copy(found->package->has_default_version ? "" : found->package->version);
    found->runtimes = found->package->runtimes;
    buffer_append(&found->file, jar.data, jar.size);
    take_fingerprint(files, found);
    return true;
}

static bool pack_files(const file_set *files, const char *robot, int java_release,
                       submission *found, failure *why) {
    buffer jar = {0};
    bool done =
        jar_pack_within_limit(files, &jar, why) &&
        submission_pack_jar(buffer_bytes(&jar), files,
                            (package_options){robot, .java_release = java_release}, found, why);
    buffer_free(&jar);
    return done;
}

bool submission_pack_classic(const candidate *bot, file_set *files, int java_release,
                             submission *found, failure *why) {
    file_set_sort_unique(files);
    if (assembly_has_source(files)) {
        found->name = text_copy(bot->name);
        found->version = text_copy(bot->version);
        take_fingerprint(files, found);
        return package_check_name(bot->name, bot->kind == CANDIDATE_TEAM, why) &&
               jar_pack_within_limit(files, &found->file, why);
    }
    file_set jar = {0};
    assembly_flatten(files, &jar);
    bool done = pack_files(&jar, bot->name, java_release, found, why);
    file_set_free(&jar);
    return done;
}

static bool has_source_to_build(const bot_package *bot) {
    bool found = false;
    for (int i = 0; i < bot->member_count; i++) {
        found = found || text_has_extension(bot->members[i].start.program, ".java");
    }
    return found;
}

/* A zip that has just the files that were gathered keeps its bytes. */
static bool take_zip_as_it_is(bytes zip, const file_set *files, const file_set *gathered,
                              const char *name, submission *found) {
    file_set all = {0};
    failure ignored;
    bool is_same = zip.size > 0 && files->count == gathered->count &&
                   jar_unpack(zip, &(jar_tally){0}, &all, &ignored) && all.count == gathered->count;
    for (size_t i = 0; is_same && i < all.count; i++) {
        is_same = text_equal(all.items[i].path, gathered->items[i].path);
    }
    file_set_free(&all);
    return is_same &&
           submission_pack_jar(zip, gathered, (package_options){.robot = name}, found, &ignored);
}

static char *name_those_borrowed(const text_list *paths) {
    buffer text = {0};
    for (size_t i = 0; i < paths->count; i++) {
        buffer_printf(&text, "%s%s%s", i == 0 ? "Also took " : ", ", paths->items[i],
                      i + 1 == paths->count ? "." : "");
    }
    return paths->count == 0 ? NULL : buffer_text(&text);
}

bool submission_pack_native(const candidate *bot, const file_set *files, bytes zip,
                            const submission_options *options, submission *found, failure *why) {
    const char *home = options->home;
    native_assembly gathered;
    text_list borrowed = {0};
    bool done = home != NULL
                    ? native_assemble_on_disk(home, files, bot->path, &gathered, &borrowed, why)
                    : native_assemble(files, bot->path, &gathered, why);
    done = done && (take_zip_as_it_is(zip, files, &gathered.files, bot->name, found) ||
                    pack_files(&gathered.files, bot->name, options->java_release, found, why));
    if (done && has_source_to_build(found->package)) {
        package_free(found->package);
        found->package = NULL;
    }
    found->notice = name_those_borrowed(&borrowed);
    text_list_free(&borrowed);
    native_assembly_free(&gathered);
    return done;
}
