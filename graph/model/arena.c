#include "graph/model/arena.h"

#include <string.h>

enum {
    FIRST_BLOCK_SIZE = 4096,
    LARGEST_BLOCK_SIZE = 1 << 20,
};

typedef struct Kept {
    struct Kept *previous;
    void *thing;
    GDestroyNotify free_thing;
} Kept;

struct RnArena {
    GPtrArray *blocks;
    char *next;
    size_t room, block_size;
    Kept *kept;
};

RnArena *rn_arena_new(void) {
    RnArena *arena = g_new(RnArena, 1);
    *arena = (RnArena){.blocks = g_ptr_array_new_with_free_func(g_free), .block_size = FIRST_BLOCK_SIZE};
    return arena;
}

void rn_arena_free(RnArena *arena) {
    for (Kept *kept = arena->kept; kept; kept = kept->previous)
        kept->free_thing(kept->thing);
    g_ptr_array_unref(arena->blocks);
    g_free(arena);
}

void *rn_arena_alloc(RnArena *arena, size_t size) {
    size = (size + sizeof(double) - 1) / sizeof(double) * sizeof(double);
    if (size >= arena->room) {
        arena->room = MAX(size, arena->block_size);
        arena->next = g_malloc0(arena->room);
        arena->block_size = MIN(2 * arena->block_size, LARGEST_BLOCK_SIZE);
        g_ptr_array_add(arena->blocks, arena->next);
    }
    arena->room -= size;
    arena->next += size;
    return arena->next - size;
}

void *rn_arena_copy(RnArena *arena, const void *bytes, size_t size) {
    void *copy = rn_arena_alloc(arena, size);
    return size > 0 ? memcpy(copy, bytes, size) : copy;
}

char *rn_arena_strndup(RnArena *arena, const char *string, size_t length) {
    return memcpy(rn_arena_alloc(arena, length + 1), string, length);
}

char *rn_arena_printf(RnArena *arena, const char *format, ...) {
    va_list args;
    va_start(args, format);
    g_autofree char *string = g_strdup_vprintf(format, args);
    va_end(args);
    return rn_arena_strndup(arena, string, strlen(string));
}

void *rn_arena_keep(RnArena *arena, void *thing, GDestroyNotify free_thing) {
    if (thing)
        arena->kept = RN_MAKE(arena, Kept, arena->kept, thing, free_thing);
    return thing;
}

GHashTable *rn_arena_new_name_table(RnArena *arena) {
    return rn_arena_keep(arena, g_hash_table_new(g_str_hash, g_str_equal), (GDestroyNotify)g_hash_table_unref);
}

GHashTable *rn_arena_new_pointer_table(RnArena *arena) {
    return rn_arena_keep(arena, g_hash_table_new(NULL, NULL), (GDestroyNotify)g_hash_table_unref);
}

GPtrArray *rn_arena_new_array(RnArena *arena) {
    return rn_arena_keep(arena, g_ptr_array_new(), (GDestroyNotify)g_ptr_array_unref);
}
