/* Builds a file into the program, so that one executable is the whole product. */
#pragma once

#include "base/buffer.h"

/*
 * Defines `static bytes NAME(void)`; a NUL follows the content. The path is relative to the
 * project or to the build folder, and the Makefile must list it as a prerequisite of the object.
 */
#define EMBED_FILE(name, path)                                                                     \
    __asm__(".pushsection .rodata\n" #name "_start:\n"                                             \
            ".incbin \"" path "\"\n" #name "_end:\n"                                               \
            ".byte 0\n"                                                                            \
            ".popsection\n");                                                                      \
    extern const uint8_t name##_start[] __attribute__((visibility("hidden")));                     \
    extern const uint8_t name##_end[] __attribute__((visibility("hidden")));                       \
    static bytes name(void) {                                                                      \
        return (bytes){name##_start, (uintptr_t)name##_end - (uintptr_t)name##_start};             \
    }
