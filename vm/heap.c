#include "vm/sanitizer.h"
#include "vm/value.h"

#include <stdlib.h>
#include <string.h>

enum {
    GRAIN = 16,
    LARGEST_POOLED = GRAIN * RN_HEAP_SIZE_CLASSES,
    /* A pool would hide a use after free from the address sanitizer. */
    MOST_SPARE_BYTES = RN_IS_SANITIZED ? 0 : 16 << 20,
};

static size_t round_up(size_t size) {
    return size == 0 ? GRAIN : (size + GRAIN - 1) / GRAIN * GRAIN;
}

void rn_heap_init(RnHeap *heap, size_t limit) {
    /* A value's size has to fit its header. */
    *heap = (RnHeap){.limit = limit < INT32_MAX ? limit : INT32_MAX, .budget = INT64_MAX};
}

void rn_heap_clear(RnHeap *heap) {
    for (size_t i = 0; i < RN_HEAP_SIZE_CLASSES; i++) {
        while (heap->spare[i]) {
            void *block = heap->spare[i];
            heap->spare[i] = *(void **)block;
            free(block);
        }
    }
    heap->spare_bytes = 0;
}

void *rn_heap_alloc(RnHeap *heap, size_t size) {
    void *block = NULL;
    if (size <= heap->limit && heap->used + round_up(size) <= heap->limit) {
        size = round_up(size);
        if (size <= LARGEST_POOLED && heap->spare[size / GRAIN - 1]) {
            block = heap->spare[size / GRAIN - 1];
            heap->spare[size / GRAIN - 1] = *(void **)block;
            heap->spare_bytes -= size;
        } else {
            block = malloc(size);
        }
    }
    if (block)
        heap->used += size;
    else
        heap->exhausted = true;
    return block;
}

void rn_heap_free(RnHeap *heap, void *block, size_t size) {
    if (!block)
        return;
    size = round_up(size);
    heap->used -= size;
    if (size > LARGEST_POOLED || heap->spare_bytes + size > MOST_SPARE_BYTES) {
        free(block);
        return;
    }
    *(void **)block = heap->spare[size / GRAIN - 1];
    heap->spare[size / GRAIN - 1] = block;
    heap->spare_bytes += size;
}

void *rn_heap_grow(RnHeap *heap, void *block, size_t size, size_t new_size) {
    if (size <= LARGEST_POOLED) {
        void *larger = rn_heap_alloc(heap, new_size);
        if (larger) {
            memcpy(larger, block, size);
            rn_heap_free(heap, block, size);
        }
        return larger;
    }
    /* A large block can often grow where it is, which spares copying it and touching new pages. */
    size_t used = heap->used + round_up(new_size) - round_up(size);
    void *larger = new_size <= heap->limit && used <= heap->limit ? realloc(block, round_up(new_size)) : NULL;
    if (larger)
        heap->used = used;
    else
        heap->exhausted = true;
    return larger;
}
