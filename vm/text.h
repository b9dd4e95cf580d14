/* Immutable UTF-8 text, and the printing of values. Nothing here depends on the locale. */
#pragma once

#include "vm/value.h"

struct RnText {
    RnRef ref;
    uint32_t byte_count;
    uint32_t hash; /* Zero until a map needs it. */
    char bytes[];  /* Ends with a NUL, and holds no other. */
};

/* `bytes` must be valid UTF-8 without NULs. */
RnText *rn_text_new(RnHeap *heap, const char *bytes, size_t byte_count);
/* A NULL string is the empty text. */
RnText *rn_text_from_string(RnHeap *heap, const char *string);
bool rn_text_equal(const RnText *a, const RnText *b);
bool rn_utf8_is_valid(const char *bytes, size_t byte_count);

static inline const char *rn_text_string(const RnText *text) {
    return text ? text->bytes : "";
}

static inline uint32_t rn_text_byte_count(const RnText *text) {
    return text ? text->byte_count : 0;
}

enum {
    RN_NUMBER_TEXT_SIZE = 32
};

/* Writes up to 15 significant digits and a NUL, and returns the length. */
size_t rn_number_print(double number, char buffer[RN_NUMBER_TEXT_SIZE]);

/* Gives an object's name, borrowed, or NULL if the handle names nothing. */
typedef const char *(*RnObjectNamer)(void *context, RnHandle object);

/* Builds a text piece by piece. It must not be moved, and must be finished. */
typedef struct {
    RnHeap *heap;
    RnObjectNamer name_object; /* Optional. */
    void *context;
    char *bytes;
    size_t length, capacity;
    bool failed;
    char inline_bytes[256];
} RnPrinter;

void rn_printer_init(RnPrinter *printer, RnHeap *heap, RnObjectNamer name_object, void *context);
void rn_printer_add(RnPrinter *printer, const char *bytes, size_t byte_count);
/* Prints a value as docs/language.md describes. */
void rn_printer_add_value(RnPrinter *printer, const RnType *type, RnValue value);
RnText *rn_printer_finish(RnPrinter *printer);
