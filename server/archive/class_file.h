/* The outline of a compiled Java class (The Java Virtual Machine Specification, chapter 4). */
#pragma once

#include <stdbool.h>

#include "base/buffer.h"
#include "base/memory.h"

typedef struct {
    const char *name; /* the JVM's, such as "sample/Walls" */
    int file;         /* for a class path to fill in: the index of that class's file, or -1 */
} class_mention;

typedef LIST(class_mention) class_mentions;

typedef struct {
    int java_release; /* the oldest Java that loads it; 1 stands for 1.1 */
    const char *name;
    class_mentions parents;    /* the superclass, then the interfaces */
    class_mentions references; /* every class among its constants */
    bool is_public;
    bool is_abstract;     /* interfaces too */
    bool has_constructor; /* a public one without arguments */
    size_t code_size;     /* the bytecode of all its methods */
    char *text;           /* holds the names */
} class_file;

/* Keeps no pointer into `content`. On failure it leaves all zeros, so `name` is NULL. */
bool class_file_read(bytes content, class_file *outline);
void class_file_free(class_file *outline);
