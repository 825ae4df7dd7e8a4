/* A list of people, as a spreadsheet or a learning platform saves it in CSV. */
#pragma once

#include "base/buffer.h"
#include "base/failure.h"
#include "base/memory.h"

enum { ROSTER_MAX_BYTES = 1024 * 1024, PERSON_MAX_BYTES = 200 };

/* What the file leaves out is "". The address is as text_fold() makes it. */
typedef struct {
    int line;
    char *name, *email, *identifier;
    char *account; /* one that they have already */
} roster_person;

typedef LIST(roster_person) roster_people;

/* The caller frees the list whatever the outcome. A message names the line at fault. */
bool roster_file_read(bytes content, size_t most_people, roster_people *people, failure *why);
void roster_people_free(roster_people *people);

bool email_check(const char *address, failure *why);
