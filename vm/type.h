/* The static types of values. Values carry no tag, so whoever holds one must know its type. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The numbers are part of the bytecode format. */
typedef enum {
    /* Scalars take one slot, and vec2 takes two. Every bit pattern is a safe scalar of every kind. */
    RN_TYPE_BOOL = 0,
    RN_TYPE_NUMBER = 1,
    RN_TYPE_COLOR = 2,
    RN_TYPE_OBJECT = 3,
    RN_TYPE_ENUM = 4,
    RN_TYPE_VEC2 = 5,
    /* References are counted and copied on write. */
    RN_TYPE_TEXT = 6,
    RN_TYPE_LIST = 7,
    RN_TYPE_MAP = 8,
    RN_TYPE_RECORD = 9,
    /* The T of a generic host function. It occurs in patterns, never in a module. */
    RN_TYPE_ANY = 10,
} RnTypeKind;

typedef struct RnType RnType;

typedef struct {
    const char *name;
    const RnType *type; /* NULL for the members of an enum. */
} RnTypeMember;

/* Types never contain themselves, so values hold no cycles and recursion over one is bounded by its type. */
struct RnType {
    RnTypeKind kind;
    uint32_t member_count;
    const char *name;            /* NULL for a plain list or map. */
    const RnType *item;          /* Of a list or map. */
    const RnTypeMember *members; /* Of a record or enum. */
};

enum {
    RN_MAX_TYPE_DEPTH = 200,
    RN_MAX_RECORD_MEMBERS = 200,
    /* The most members that a type has with those of nested records counted, which bounds printing an empty one. */
    RN_MAX_TYPE_SIZE = 10000,
};

extern const RnType rn_type_bool, rn_type_number, rn_type_color, rn_type_object, rn_type_vec2, rn_type_text;
extern const RnType rn_type_any;

/* These have static storage at file scope, for descriptors. */
#define RN_LIST_OF(item_type) (&(const RnType){.kind = RN_TYPE_LIST, .item = (item_type)})
#define RN_MAP_OF(item_type) (&(const RnType){.kind = RN_TYPE_MAP, .item = (item_type)})

static inline bool rn_type_is_ref(const RnType *type) {
    return type->kind >= RN_TYPE_TEXT;
}

/* How many slots a value takes. */
static inline uint32_t rn_type_width(const RnType *type) {
    return type->kind == RN_TYPE_VEC2 ? 2 : 1;
}

/* Whether values of the two types are interchangeable. Only the names of records and enums count. */
bool rn_type_equal(const RnType *a, const RnType *b);

/* Whether `type` fits `pattern`. The first T sets `*any`, which starts as NULL, and later ones must equal it. */
bool rn_type_match(const RnType *pattern, const RnType *type, const RnType **any);

/* The index of a record's or enum's member, or -1. */
int rn_type_find_member(const RnType *type, const char *name);

/* Spells the type as Flow does, cut short to fit `size`. Returns `buffer`. */
const char *rn_type_spell(const RnType *type, char *buffer, size_t size);

/* The spelling in storage that lasts to the end of the enclosing block. */
#define RN_TYPE_NAME(type) rn_type_spell((type), (char[128]){0}, 128)
