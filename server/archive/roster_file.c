#include "archive/roster_file.h"

#include <csv.h>
#include <stdlib.h>
#include <string.h>

#include "base/encoding.h"
#include "base/text.h"

typedef enum {
    COLUMN_NAME,
    COLUMN_FIRST_NAME,
    COLUMN_LAST_NAME,
    COLUMN_EMAIL,
    COLUMN_IDENTIFIER,
    COLUMN_ACCOUNT,
    COLUMN_COUNT
} column;

/* Folded, and without spaces or punctuation. Where a file has several, the earliest here counts. */
static const char *const HEADINGS[COLUMN_COUNT][16] = {
    [COLUMN_NAME] = {"displayname", "fullname", "studentname", "name", "student", "participant"},
    [COLUMN_FIRST_NAME] = {"firstname", "givenname", "forename", "first", "vorname", "prénom"},
    [COLUMN_LAST_NAME] = {"lastname", "surname", "familyname", "last", "nachname", "nom"},
    [COLUMN_EMAIL] = {"email", "emailaddress", "mail", "emailadresse", "adressedecourriel",
                      "courriel"},
    [COLUMN_IDENTIFIER] = {"rosterid", "studentid", "studentnumber", "studentno", "idnumber",
                           "sisuserid", "employeeid", "matrikelnummer", "identifier", "id",
                           "number"},
    [COLUMN_ACCOUNT] = {"account"},
};

enum { NO_COLUMN = -1, MOST_TITLE_ROWS = 10 };

typedef struct {
    int line;
    text_list cells;
} row;

typedef struct {
    LIST(row) rows; /* those that are not blank */
    row next;
    int line;
} table;

static void take_cell(void *data, size_t size, void *context) {
    table *self = context;
    char *text = text_format("%.*s", (int)size, size == 0 ? "" : (const char *)data);
    text_blank_controls(text);
    text_list_add(&self->next.cells, text_copy(text_trim(text)));
    free(text);
}

static void end_row(int terminator, void *context) {
    (void)terminator;
    table *self = context;
    text_list *cells = &self->next.cells;
    while (cells->count > 0 && cells->items[cells->count - 1][0] == '\0') {
        free(cells->items[--cells->count]);
    }
    if (cells->count > 0) {
        LIST_ADD(&self->rows, self->next);
    } else {
        text_list_free(cells);
    }
    self->next = (row){.line = self->line + 1};
}

/* Spreadsheets use whichever suits their language. A title above the table may have another. */
static unsigned char separator_of(const char *text) {
    size_t counts[3] = {0};
    const char SEPARATORS[] = ",;\t";
    bool is_quoted = false;
    size_t best = 0;
    for (const char *at = text; *at != '\0'; at++) {
        is_quoted ^= *at == '"';
        const char *found = is_quoted ? NULL : strchr(SEPARATORS, *at);
        if (found != NULL && ++counts[found - SEPARATORS] > counts[best]) {
            best = (size_t)(found - SEPARATORS);
        }
    }
    return (unsigned char)SEPARATORS[best];
}

static int is_plain_space(unsigned char letter) {
    return letter == ' ';
}

/* The library knows nothing of lines, so it is given one at a time. */
static bool read_table(const char *text, table *self, failure *why) {
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
    csv_set_delim(&parser, separator_of(text));
    csv_set_space_func(&parser, is_plain_space);
    *self = (table){.next.line = 1};
    bool good = true;
    for (size_t size = 0; good && *text != '\0'; text += size) {
        size = strcspn(text, "\r\n");
        size += text_starts_with(text + size, "\r\n") ? 2 : text[size] != '\0';
        /* Excel may begin with a line such as "sep=;". */
        bool names_separator = ++self->line == 1 && text_starts_with(text, "sep=");
        self->next.line += names_separator;
        good = names_separator || csv_parse(&parser, text, size, take_cell, end_row, self) == size;
    }
    good = good && csv_fini(&parser, take_cell, end_row, self) == 0;
    csv_free(&parser);
    return good || FAIL(why, FAILURE_INVALID,
                        "line %d has a quotation mark that is out of place, or is never closed",
                        self->next.line);
}

static void table_free(table *self) {
    for (size_t i = 0; i < self->rows.count; i++) {
        text_list_free(&self->rows.items[i].cells);
    }
    text_list_free(&self->next.cells);
    free(self->rows.items);
}

static int find_heading(const text_list *cells, const char *wanted) {
    int found = NO_COLUMN;
    for (size_t i = cells->count; i-- > 0;) {
        char *heading = text_fold(cells->items[i]);
        char *end = heading;
        for (const char *at = heading; *at != '\0'; at++) {
            *end = *at;
            end += strchr(" -_.#:", *at) == NULL;
        }
        *end = '\0';
        found = text_equal(heading, wanted) ? (int)i : found;
        free(heading);
    }
    return found;
}

/* Without headings, an address has its @, an identifier has a digit, and the rest is the name. */
static bool guess_columns(const text_list *cells, int *places) {
    for (size_t i = 0; i < cells->count; i++) {
        const char *cell = cells->items[i];
        column kind = strpbrk(cell, "0123456789") != NULL ? COLUMN_IDENTIFIER : COLUMN_FIRST_NAME;
        kind = strchr(cell, '@') != NULL ? COLUMN_EMAIL : kind;
        kind = kind == COLUMN_FIRST_NAME && places[kind] != NO_COLUMN ? COLUMN_LAST_NAME : kind;
        if (places[kind] != NO_COLUMN) {
            return false;
        }
        places[kind] = (int)i;
    }
    return places[COLUMN_EMAIL] != NO_COLUMN;
}

/* Returns how many it has found. */
static int find_headings(const row *own, int *places) {
    int count = 0;
    for (column kind = 0; kind < COLUMN_COUNT; kind++) {
        places[kind] = NO_COLUMN;
        for (const char *const *name = HEADINGS[kind]; *name != NULL && places[kind] == NO_COLUMN;
             name++) {
            places[kind] = find_heading(&own->cells, *name);
        }
        count += places[kind] != NO_COLUMN;
    }
    return count;
}

/* The one with the most headings, since a title may stand above it; but never below a person. */
static size_t find_first_row(const table *found) {
    size_t best = 0;
    int most = 0;
    for (size_t i = 0; i < found->rows.count && i <= MOST_TITLE_ROWS; i++) {
        int places[COLUMN_COUNT];
        int count = find_headings(&found->rows.items[i], places);
        if (count == 0 && guess_columns(&found->rows.items[i].cells, places)) {
            break;
        }
        best = count > most ? i : best;
        most = count > most ? count : most;
    }
    return best;
}

static bool find_columns(const row *first, int *places, bool *has_headings, failure *why) {
    *has_headings = find_headings(first, places) > 0;
    /* Beside a first name, a column that is called "Name" holds the last. */
    if (places[COLUMN_FIRST_NAME] != NO_COLUMN && places[COLUMN_LAST_NAME] == NO_COLUMN &&
        places[COLUMN_NAME] == find_heading(&first->cells, "name")) {
        places[COLUMN_LAST_NAME] = places[COLUMN_NAME];
        places[COLUMN_NAME] = NO_COLUMN;
    }
    return *has_headings || guess_columns(&first->cells, places) ||
           FAIL(why, FAILURE_INVALID,
                "line %d must name the columns, with headings such as Name, Email and ID",
                first->line);
}

static const char *cell_at(const row *own, int place) {
    return place == NO_COLUMN || (size_t)place >= own->cells.count ? "" : own->cells.items[place];
}

static roster_person person_of(const row *own, const int *places) {
    const char *name = cell_at(own, places[COLUMN_NAME]);
    char *joined = text_format("%s %s", cell_at(own, places[COLUMN_FIRST_NAME]),
                               cell_at(own, places[COLUMN_LAST_NAME]));
    roster_person person = {own->line, text_copy(name[0] == '\0' ? text_trim(joined) : name),
                            text_fold(cell_at(own, places[COLUMN_EMAIL])),
                            text_copy(cell_at(own, places[COLUMN_IDENTIFIER])),
                            text_fold(cell_at(own, places[COLUMN_ACCOUNT]))};
    free(joined);
    return person;
}

bool email_check(const char *address, failure *why) {
    const char *at = strchr(address, '@');
    return (at != NULL && at != address && at[1] != '\0' && strchr(at + 1, '@') == NULL &&
            strpbrk(address, " ,;<>") == NULL) ||
           FAIL(why, FAILURE_INVALID, "\"%.80s\" is not an e-mail address", address);
}

static bool are_one_person(const roster_person *a, const roster_person *b) {
    bool has_key = a->email[0] != '\0' || a->identifier[0] != '\0' || a->account[0] != '\0';
    return (a->email[0] != '\0' && text_equal(a->email, b->email)) ||
           (a->identifier[0] != '\0' && text_equal(a->identifier, b->identifier)) ||
           (a->account[0] != '\0' && text_equal(a->account, b->account)) ||
           (!has_key && text_equal(a->name, b->name));
}

static bool check_last_person(const roster_people *people, failure *why) {
    const roster_person *own = &people->items[people->count - 1];
    const char *const fields[] = {own->name, own->email, own->identifier, own->account};
    size_t total = 0;
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        total += strlen(fields[i]);
        if (strlen(fields[i]) > PERSON_MAX_BYTES) {
            return FAIL(why, FAILURE_INVALID, "a cell is longer than %d bytes", PERSON_MAX_BYTES);
        }
    }
    for (const roster_person *earlier = people->items; earlier < own; earlier++) {
        if (are_one_person(own, earlier)) {
            return FAIL(why, FAILURE_INVALID, "it is the same person as line %d", earlier->line);
        }
    }
    return (total > 0 || FAIL(why, FAILURE_INVALID, "it has no name, address or identifier")) &&
           (own->email[0] == '\0' || email_check(own->email, why));
}

static bool read_people(const table *found, size_t most_people, roster_people *people,
                        failure *why) {
    int places[COLUMN_COUNT];
    bool has_headings = false;
    if (found->rows.count == 0) {
        return FAIL(why, FAILURE_INVALID, "the roster is empty");
    }
    size_t start = find_first_row(found);
    const row *first = &found->rows.items[start];
    bool good = find_columns(first, places, &has_headings, why);
    for (size_t i = start + has_headings; good && i < found->rows.count; i++) {
        const row *own = &found->rows.items[i];
        LIST_ADD(people, person_of(own, places));
        good = (people->count <= most_people ||
                FAIL(why, FAILURE_TOO_LARGE, "a roster may have %zu people", most_people)) &&
               (own->cells.count <= first->cells.count ||
                FAIL(why, FAILURE_INVALID,
                     "it has more cells than line %d; a name with a comma needs quotation marks",
                     first->line)) &&
               check_last_person(people, why);
        if (!good) {
            failure_prefix(why, "line %d", own->line);
        }
    }
    return good && (people->count > 0 || FAIL(why, FAILURE_INVALID, "the roster lists nobody"));
}

bool roster_file_read(bytes content, size_t most_people, roster_people *people, failure *why) {
    *people = (roster_people){0};
    if (content.size > ROSTER_MAX_BYTES) {
        return FAIL(why, FAILURE_TOO_LARGE, "a roster may have %d bytes", ROSTER_MAX_BYTES);
    }
    if (bytes_start_with(content, "PK\x03\x04") || bytes_start_with(content, "\xD0\xCF\x11\xE0")) {
        return FAIL(why, FAILURE_INVALID, "this is a spreadsheet's own file; save it as CSV first");
    }
    buffer text = {0};
    encoding_to_utf8(content, &text);
    table found;
    bool good = read_table(buffer_text(&text), &found, why) &&
                read_people(&found, most_people, people, why);
    table_free(&found);
    buffer_free(&text);
    return good;
}

void roster_people_free(roster_people *people) {
    for (roster_person *each = people->items; each != LIST_END(people); each++) {
        free(each->name);
        free(each->email);
        free(each->identifier);
        free(each->account);
    }
    free(people->items);
}
