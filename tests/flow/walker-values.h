/* The walker's values. They are trees that never change, and share no code with the VM's. */
#pragma once

#include "graph/model/arena.h"
#include "graph/model/graph.h"

typedef enum {
    NUMBER,
    BOOL,
    TEXT,
    VEC2,
    LIST,
    MAP,
    RECORD
} Kind;

typedef struct Value {
    Kind kind;
    double number;
    const char *text; /* Or a record's name. */
    unsigned count;
    const struct Value **items;
    const char **keys; /* Of anything but a list; a vector's are x and y. */
} Value;

const Value *value_scalar(RnArena *arena, Kind kind, double number);
const Value *value_text(RnArena *arena, const char *text);
/* A NULL literal gives the empty value. A NULL type is taken from a number, bool or text. */
const Value *value_from_literal(RnArena *arena, const RnGraph *graph, const char *type, JsonNode *literal);
/* The position of a key, or the count if it is missing. */
unsigned value_find(const Value *whole, const char *key);
/* A copy with the item at `index`, which may be one past the end. */
const Value *value_with(RnArena *arena, const Value *whole, unsigned index, const char *key, const Value *item);
bool value_equal(const Value *a, const Value *b);
void value_print(GString *out, const Value *value);
