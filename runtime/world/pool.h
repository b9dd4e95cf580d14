/* Storage for items of one size. They lie side by side in a few large blocks and never move. */
#pragma once

#include <glib.h>

enum {
    RN_CACHE_LINE = 64
};

typedef struct {
    size_t item_size;
    void *spare;        /* Items that were given back, each pointing to the next. */
    char *unused, *end; /* The rest of the newest block. */
    size_t capacity;
    GSList *blocks;
} RnPool;

void rn_pool_init(RnPool *pool, size_t item_size);
/* Frees every item. */
void rn_pool_clear(RnPool *pool);
/* The item is not zeroed. */
void *rn_pool_take(RnPool *pool);
void rn_pool_give(RnPool *pool, void *item);

/* Asks the processor for the first few cache lines of an item that will soon be needed. Any address is safe. */
static inline void rn_prefetch(const void *item, unsigned lines) {
    for (unsigned i = 0; i < lines; i++)
        __builtin_prefetch((const void *)((guintptr)item + i * RN_CACHE_LINE));
}
