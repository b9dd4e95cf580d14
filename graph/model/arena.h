/* Memory that is given out piece by piece and freed at once, for the trees and tables that a check or build makes. */
#pragma once

#include <json-glib/json-glib.h>

typedef struct RnArena RnArena;

RnArena *rn_arena_new(void);
void rn_arena_free(RnArena *arena);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RnArena, rn_arena_free)

/* Zeroed. */
void *rn_arena_alloc(RnArena *arena, size_t size);
#define RN_NEW(arena, Type, count) ((Type *)rn_arena_alloc((arena), sizeof(Type) * (count)))
/* RN_MAKE(arena, RnThing, .name = "x") */
#define RN_MAKE(arena, Type, ...) ((Type *)rn_arena_copy((arena), &(Type){__VA_ARGS__}, sizeof(Type)))

void *rn_arena_copy(RnArena *arena, const void *bytes, size_t size);
char *rn_arena_strndup(RnArena *arena, const char *string, size_t length);
char *rn_arena_printf(RnArena *arena, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* These take something that was made elsewhere, or NULL, and give it back. */
void *rn_arena_keep(RnArena *arena, void *thing, GDestroyNotify free_thing);

static inline JsonNode *rn_arena_keep_json(RnArena *arena, JsonNode *node) {
    return rn_arena_keep(arena, node, (GDestroyNotify)json_node_unref);
}

/* A table that owns neither its keys nor its values. */
GHashTable *rn_arena_new_name_table(RnArena *arena);
GHashTable *rn_arena_new_pointer_table(RnArena *arena);
GPtrArray *rn_arena_new_array(RnArena *arena);
