/* The grammar is that of The Java Language Specification, chapters 3, 7 and 8. */
#include "archive/java_source.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"

static bool is_word_byte(char byte) {
    return isalnum((unsigned char)byte) || byte == '_' || byte == '$' || (byte & 0x80) != 0;
}

/* One that is left open ends with its line, unless it is a text block. */
static const char *skip_literal(const char *at) {
    const char *quote = text_starts_with(at, "\"\"\"") ? "\"\"\"" : *at == '"' ? "\"" : "'";
    bool is_block = strlen(quote) > 1;
    for (at += strlen(quote); *at != '\0' && (is_block || *at != '\n'); at++) {
        if (text_starts_with(at, quote)) {
            return at + strlen(quote);
        }
        at += at[0] == '\\' && at[1] != '\0';
    }
    return at;
}

/* Passes over spaces, comments and literals. */
static const char *skip_to_token(const char *at) {
    for (;;) {
        if (isspace((unsigned char)*at)) {
            at++;
        } else if (at[0] == '/' && at[1] == '/') {
            at += strcspn(at, "\r\n");
        } else if (at[0] == '/' && at[1] == '*') {
            const char *end = strstr(at + 2, "*/");
            at = end == NULL ? at + strlen(at) : end + 2;
        } else if (*at == '"' || *at == '\'') {
            at = skip_literal(at);
        } else {
            return at;
        }
    }
}

/* A token is a word or one other character. Each is followed by a NUL, and "" ends them. */
static char *split_into_tokens(const char *text) {
    char *tokens = memory_new(2 * strlen(text) + 1, 1);
    char *out = tokens;
    for (const char *at = skip_to_token(text); *at != '\0'; at = skip_to_token(at), out++) {
        bool is_word = is_word_byte(*at);
        do {
            *out++ = *at++;
        } while (is_word && is_word_byte(*at));
    }
    return tokens;
}

static const char *after(const char *token) {
    return *token == '\0' ? token : token + strlen(token) + 1;
}

static bool take(const char **token, const char *wanted) {
    bool found = text_equal(*token, wanted);
    *token = found ? after(*token) : *token;
    return found;
}

/* Takes "a.b.C", and returns "a/b/C". That of "a.b.*" is "a/b/". */
static char *take_name(const char **token) {
    buffer name = {0};
    while (is_word_byte(**token)) {
        buffer_printf(&name, "%s", *token);
        *token = after(*token);
        if (!take(token, ".")) {
            break;
        }
        buffer_append(&name, "/", 1);
    }
    return buffer_text(&name);
}

/* From an opening bracket to just past the one that closes it. */
static void skip_brackets(const char **token, char opening, char closing) {
    int depth = 0;
    do {
        depth += (**token == opening) - (**token == closing);
        *token = after(*token);
    } while (depth > 0 && **token != '\0');
}

static void take_parents(const char **token, java_type *type) {
    while (**token != '\0' && **token != '{') {
        if (**token == '<' || **token == '(') {
            skip_brackets(token, **token, **token == '<' ? '>' : ')');
        } else if (take(token, "extends") || take(token, "implements") ||
                   (type->parents.count > 0 && take(token, ","))) {
            text_list_add(&type->parents, take_name(token));
        } else {
            *token = after(*token);
        }
    }
}

static void take_body(const char **token, java_type *type) {
    bool has_constructor = false;
    bool has_plain_constructor = false;
    const char *before = "{";
    for (take(token, "{"); **token != '\0' && !take(token, "}");) {
        const char *first = *token;
        if (**token == '{') {
            skip_brackets(token, '{', '}');
        } else if (!take(token, type->name)) {
            *token = after(*token);
        } else if (!text_equal(before, "new") && take(token, "(")) {
            has_constructor = true;
            has_plain_constructor = has_plain_constructor || **token == ')';
        }
        before = first;
    }
    type->needs_arguments = has_constructor && !has_plain_constructor;
}

/* Up to the end of the next type, with any package or import that comes before it. */
static void take_declaration(const char **token, java_source *source) {
    static const char *const KINDS[] = {"class", "interface", "enum", "record", NULL};
    java_type type = {0};
    bool is_abstract = false;
    while (**token != '\0' && !(text_is_among(*token, KINDS) && is_word_byte(*after(*token)))) {
        if (take(token, "package")) {
            char *name = take_name(token);
            free(source->package);
            source->package = text_format("%s%s", name, name[0] == '\0' ? "" : "/");
            free(name);
        } else if (take(token, "import")) {
            take(token, "static");
            text_list_add(&source->imports, take_name(token));
        } else {
            type.is_public = type.is_public || text_equal(*token, "public");
            is_abstract = is_abstract || text_equal(*token, "abstract");
            skip_brackets(token, '(', ')');
        }
    }
    if (**token != '\0') {
        type.is_concrete_class = text_equal(*token, "class") && !is_abstract;
        type.name = text_copy(after(*token));
        take_parents(token, &type);
        take_body(token, &type);
        LIST_ADD(&source->types, type);
    }
}

java_source java_source_read(const char *text) {
    java_source source = {.package = text_copy("")};
    /* Code from a web page has no-break spaces. The compiler can point at them, if it gets there.
     */
    char *spaced = text_copy(text);
    for (char *at = spaced; (at = strstr(at, "\xC2\xA0")) != NULL;) {
        at[0] = at[1] = ' ';
    }
    char *tokens = split_into_tokens(spaced);
    free(spaced);
    for (const char *token = tokens; *token != '\0'; token = after(token)) {
        if (is_word_byte(*token) && !isdigit((unsigned char)*token)) {
            text_list_add(&source.words, text_copy(token));
        }
    }
    text_list_sort_unique(&source.words);
    for (const char *token = tokens; *token != '\0';) {
        take_declaration(&token, &source);
    }
    free(tokens);
    return source;
}

void java_source_free(java_source *source) {
    for (size_t i = 0; i < source->types.count; i++) {
        free(source->types.items[i].name);
        text_list_free(&source->types.items[i].parents);
    }
    free(source->types.items);
    text_list_free(&source->imports);
    text_list_free(&source->words);
    free(source->package);
}

bool java_source_has_word(const java_source *source, const char *word) {
    return text_list_has(&source->words, word);
}

/* The parts of a package's name need only occur. That errs towards yes, which does no harm. */
bool java_source_may_see(const java_source *source, const char *class_name) {
    char *package = text_folder(class_name);
    bool may_see = package[0] != '\0' || source->package[0] == '\0';
    for (char *rest = package; may_see && *rest != '\0';) {
        may_see = java_source_has_word(source, strsep(&rest, "/"));
    }
    free(package);
    return may_see;
}

const char *java_source_find_import(const java_source *source, const char *simple_name) {
    for (size_t i = 0; i < source->imports.count; i++) {
        if (text_equal(text_file_name(source->imports.items[i]), simple_name)) {
            return source->imports.items[i];
        }
    }
    return NULL;
}
