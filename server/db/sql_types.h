/* PostgreSQL's binary forms. Private to sql.c and sql_rows.c. */
#pragma once

#include <stdint.h>

/* PostgreSQL's built-in types keep these numbers for good. */
enum {
    TYPE_BOOLEAN = 16,
    TYPE_BYTEA = 17,
    TYPE_BIGINT = 20,
    TYPE_INTEGER = 23,
    TYPE_TEXT = 25,
    TYPE_DOUBLE = 701,
    TYPE_TIMESTAMPTZ = 1184,
    TYPE_JSONB = 3802,
};

#define YEAR_2000_MS INT64_C(946684800000) /* its times count from then */
