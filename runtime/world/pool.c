#include "runtime/world/pool.h"

#include "vm/sanitizer.h"

/* A pool would otherwise hide a use after free from the address sanitizer. */
#if RN_IS_SANITIZED
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
#endif

enum {
    LARGEST_BLOCK = 1 << 20,
};

void rn_pool_init(RnPool *pool, size_t item_size) {
    *pool = (RnPool){.item_size = (item_size + sizeof(void *) - 1) / sizeof(void *) * sizeof(void *)};
}

void rn_pool_clear(RnPool *pool) {
    g_slist_free_full(pool->blocks, g_aligned_free);
    rn_pool_init(pool, pool->item_size);
}

/* Doubling keeps a pool of few items small, and the blocks of a large one few. */
static void add_block(RnPool *pool) {
    size_t count = MAX(1, MIN(pool->capacity, LARGEST_BLOCK / pool->item_size));
    pool->unused = g_aligned_alloc(count, pool->item_size, RN_CACHE_LINE);
    pool->end = pool->unused + count * pool->item_size;
    pool->capacity += count;
    pool->blocks = g_slist_prepend(pool->blocks, pool->unused);
}

void *rn_pool_take(RnPool *pool) {
    void *item = pool->spare;
    if (item) {
        ASAN_UNPOISON_MEMORY_REGION(item, pool->item_size);
        pool->spare = *(void **)item;
        return item;
    }
    if (pool->unused == pool->end)
        add_block(pool);
    item = pool->unused;
    pool->unused += pool->item_size;
    return item;
}

void rn_pool_give(RnPool *pool, void *item) {
    *(void **)item = pool->spare;
    pool->spare = item;
    ASAN_POISON_MEMORY_REGION(item, pool->item_size);
}
