#include "archive/class_file.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

enum { ACCESS_PUBLIC = 0x0001, ACCESS_INTERFACE = 0x0200, ACCESS_ABSTRACT = 0x0400 };
enum { TAG_TEXT = 1, TAG_LONG = 5, TAG_DOUBLE = 6, TAG_CLASS = 7 };

/* The size of each kind of constant after its tag; 0 for text, and for tags that mean nothing. */
static const uint8_t CONSTANT_SIZES[] = {
    [3] = 4,  [4] = 4,  [5] = 8,  [6] = 8,  [7] = 2,  [8] = 2,  [9] = 4,  [10] = 4,
    [11] = 4, [12] = 4, [15] = 3, [16] = 2, [17] = 4, [18] = 4, [19] = 2, [20] = 2,
};

typedef struct {
    uint32_t tag;
    uint32_t name_index; /* of a class */
    const char *text;
} constant;

/* Reading past the end or through a bad index sets `damaged` and gives a harmless value. */
typedef struct {
    bytes rest;
    bool damaged;
    constant *constants;
    uint32_t constant_count;
} class_reader;

static bytes take(class_reader *in, size_t size) {
    if (size > in->rest.size) {
        in->damaged = true;
        size = in->rest.size;
    }
    bytes taken = {in->rest.data, size};
    in->rest = (bytes){in->rest.data + size, in->rest.size - size};
    return taken;
}

static uint32_t take_number(class_reader *in, size_t size) {
    bytes digits = take(in, size);
    uint32_t number = 0;
    for (size_t i = 0; i < digits.size; i++) {
        number = number << 8 | digits.data[i];
    }
    return number;
}

static const constant *constant_at(class_reader *in, uint32_t index, uint32_t tag) {
    static const constant NOTHING = {.text = ""};
    if (index < in->constant_count && in->constants[index].tag == tag) {
        return &in->constants[index];
    }
    in->damaged = true;
    return &NOTHING;
}

static const char *text_at(class_reader *in, uint32_t index) {
    return constant_at(in, index, TAG_TEXT)->text;
}

static const char *class_at(class_reader *in, uint32_t index) {
    return text_at(in, constant_at(in, index, TAG_CLASS)->name_index);
}

/* `text` has room for the whole file, and a terminator is shorter than the tag and length. */
static void read_constants(class_reader *in, char *text) {
    in->constant_count = take_number(in, 2);
    if (in->constant_count > in->rest.size) {
        in->damaged = true;
        in->constant_count = 0;
    }
    in->constants = memory_new(in->constant_count, sizeof *in->constants);
    for (uint32_t index = 1; index < in->constant_count && !in->damaged; index++) {
        constant *entry = &in->constants[index];
        entry->tag = take_number(in, 1);
        if (entry->tag == TAG_TEXT) {
            bytes characters = take(in, take_number(in, 2));
            entry->text = memcpy(text, characters.data, characters.size);
            text += characters.size + 1;
        } else if (entry->tag == TAG_CLASS) {
            entry->name_index = take_number(in, 2);
        } else if (entry->tag < COUNT_OF(CONSTANT_SIZES) && CONSTANT_SIZES[entry->tag] != 0) {
            take(in, CONSTANT_SIZES[entry->tag]);
            index += entry->tag == TAG_LONG || entry->tag == TAG_DOUBLE; /* these take two places */
        } else {
            in->damaged = true;
        }
    }
}

static void mention(class_mentions *list, const char *name) {
    LIST_ADD(list, (class_mention){name, -1});
}

/* Arrays, whose names start with '[', are left out. */
static void list_references(class_reader *in, class_file *outline) {
    for (uint32_t index = 1; index < in->constant_count; index++) {
        if (in->constants[index].tag == TAG_CLASS && class_at(in, index)[0] != '[') {
            mention(&outline->references, class_at(in, index));
        }
    }
}

static void read_heading(class_reader *in, class_file *outline) {
    uint32_t access = take_number(in, 2);
    outline->is_public = (access & ACCESS_PUBLIC) != 0;
    outline->is_abstract = (access & (ACCESS_ABSTRACT | ACCESS_INTERFACE)) != 0;
    outline->name = class_at(in, take_number(in, 2));
    uint32_t superclass = take_number(in, 2); /* module-info has none */
    mention(&outline->parents, superclass == 0 ? "java/lang/Object" : class_at(in, superclass));
    for (uint32_t left = take_number(in, 2); left > 0 && !in->damaged; left--) {
        mention(&outline->parents, class_at(in, take_number(in, 2)));
    }
}

/* Passes over a member's attributes, and returns the length of the bytecode among them. */
static size_t read_attributes(class_reader *in) {
    size_t code_size = 0;
    for (uint32_t left = take_number(in, 2); left > 0 && !in->damaged; left--) {
        bool is_code = text_equal(text_at(in, take_number(in, 2)), "Code");
        class_reader body = {.rest = take(in, take_number(in, 4))};
        if (is_code) {
            take(&body, 4); /* the sizes of its stack and locals */
            code_size += take(&body, take_number(&body, 4)).size;
        }
    }
    return code_size;
}

/* Fields and methods have the same layout. */
static void read_members(class_reader *in, class_file *outline) {
    for (uint32_t left = take_number(in, 2); left > 0 && !in->damaged; left--) {
        bool is_public = (take_number(in, 2) & ACCESS_PUBLIC) != 0;
        const char *name = text_at(in, take_number(in, 2));
        const char *type = text_at(in, take_number(in, 2));
        if (is_public && text_equal(name, "<init>") && text_equal(type, "()V")) {
            outline->has_constructor = true;
        }
        outline->code_size += read_attributes(in);
    }
}

bool class_file_read(bytes content, class_file *outline) {
    enum { VERSION_OF_JAVA_1 = 45 };
    *outline = (class_file){0};
    class_reader in = {.rest = content};
    if (content.size < 4 || take_number(&in, 4) != 0xCAFEBABE) {
        return false;
    }
    take(&in, 2); /* the minor version */
    outline->java_release = (int)take_number(&in, 2) - VERSION_OF_JAVA_1 + 1;
    outline->text = memory_new(content.size, 1);
    read_constants(&in, outline->text);
    list_references(&in, outline);
    read_heading(&in, outline);
    read_members(&in, outline);
    read_members(&in, outline);
    read_attributes(&in);
    free(in.constants);
    if (in.damaged || outline->java_release < 1) {
        class_file_free(outline);
        return false;
    }
    return true;
}

void class_file_free(class_file *outline) {
    free(outline->parents.items);
    free(outline->references.items);
    free(outline->text);
    *outline = (class_file){0};
}
