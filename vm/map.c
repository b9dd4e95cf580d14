/* A map is its entries in the order they were added, followed by an open-addressed table of their positions. */
#include "vm/collections.h"
#include "vm/text.h"

#include <string.h>

struct RnMap {
    RnRef ref;
    uint32_t capacity; /* Entries; a power of two. The table has twice as many buckets. */
    uint32_t used;     /* Entries, counting removed ones. */
    RnSlot entries[];  /* A key, then its value. */
};

/* Stands in the key of a removed entry. NULL cannot, being the empty text. */
#define REMOVED UINT64_C(1)

static RnSlot *entry_at(const RnMap *map, size_t position) {
    return (RnSlot *)&map->entries[position * (1 + map->ref.width)];
}

/* Each holds an entry's position plus one, or 0. */
static uint32_t *buckets_of(const RnMap *map) {
    return (uint32_t *)entry_at(map, map->capacity);
}

static uint32_t hash_key(RnText *key) {
    if (!key || key->byte_count == 0)
        return 1;
    if (key->hash == 0) {
        uint64_t hash = key->byte_count;
        for (uint32_t i = 0; i < key->byte_count; i++)
            hash = rn_hash_mix(hash, (unsigned char)key->bytes[i]);
        key->hash = (uint32_t)(hash >> 32) | 1;
    }
    return key->hash;
}

/* The bucket that holds the key, or else the free one where it belongs. */
static uint32_t *find_bucket(const RnMap *map, RnText *key, uint32_t *steps) {
    uint32_t hash = hash_key(key), mask = 2 * map->capacity - 1;
    uint32_t *buckets = buckets_of(map);
    for (uint32_t at = (hash >> 1) & mask;; at = (at + 1) & mask, ++*steps) {
        if (buckets[at] == 0)
            return &buckets[at];
        RnSlot other = *entry_at(map, buckets[at] - 1);
        if (other.text == key ||
            (other.bits != REMOVED && hash_key(other.text) == hash && rn_text_equal(other.text, key)))
            return &buckets[at];
    }
}

/* Keys can be chosen to collide, so writers pay for long searches. */
static uint32_t *find_bucket_to_write(RnHeap *heap, const RnMap *map, RnText *key) {
    uint32_t steps = 0;
    uint32_t *bucket = find_bucket(map, key, &steps);
    rn_heap_charge(heap, steps);
    return bucket;
}

static RnSlot *add_entry(RnMap *map, uint32_t *bucket, RnText *key) {
    RnSlot *entry = entry_at(map, map->used);
    *bucket = ++map->used;
    map->ref.length++;
    entry->text = rn_retain(key);
    memset(entry + 1, 0, map->ref.width * sizeof(RnSlot));
    return entry + 1;
}

/* Replaces the map with an unshared one that has room to grow and no removed entries. */
static bool rebuild(RnHeap *heap, RnMap **place, uint8_t width, bool holds_refs) {
    size_t length = rn_length(*place), capacity = 4;
    while (capacity <= length + length / 2)
        capacity *= 2;
    size_t table_size = 2 * capacity * sizeof(uint32_t);
    size_t size = sizeof(RnMap) + capacity * (1 + width) * sizeof(RnSlot) + table_size;
    RnMap *map = rn_heap_alloc(heap, size);
    if (!map)
        return false;
    *map = (RnMap){{1, 0, (uint32_t)size, RN_TYPE_MAP, width, holds_refs}, (uint32_t)capacity, 0};
    memset(buckets_of(map), 0, table_size);
    rn_heap_charge(heap, 4 * length);
    RnText *key;
    RnValue value;
    for (uint32_t cursor = 0; rn_map_next(*place, &cursor, &key, &value);) {
        memcpy(add_entry(map, find_bucket_to_write(heap, map, key), key), value.slots, width * sizeof(RnSlot));
        if (holds_refs)
            rn_retain(value.ref);
    }
    rn_release(heap, *place);
    *place = map;
    return true;
}

static __attribute__((noinline)) const RnSlot *search(const RnMap *map, RnText *key) {
    uint32_t steps = 0;
    uint32_t found = map ? *find_bucket(map, key, &steps) : 0;
    return found ? entry_at(map, found - 1) + 1 : NULL;
}

const RnSlot *rn_map_find(const RnMap *map, RnText *key) {
    /* Usually the key is the very text that was stored, and is in its first bucket or the next. */
    for (uint32_t step = 0; map && key && step < 2; step++) {
        uint32_t found = buckets_of(map)[((key->hash >> 1) + step) & (2 * map->capacity - 1)];
        if (found && entry_at(map, found - 1)->text == key)
            return entry_at(map, found - 1) + 1;
    }
    return search(map, key);
}

RnSlot *rn_map_entry(RnHeap *heap, RnMap **place, const RnType *item, RnText *key) {
    RnMap *map = *place;
    if (map && map->ref.holders == 1) {
        uint32_t *bucket = find_bucket_to_write(heap, map, key);
        if (*bucket)
            return entry_at(map, *bucket - 1) + 1;
        if (map->used < map->capacity)
            return add_entry(map, bucket, key);
    }
    if (!rebuild(heap, place, (uint8_t)rn_type_width(item), rn_type_is_ref(item)))
        return NULL;
    return rn_map_entry(heap, place, item, key);
}

bool rn_map_remove(RnHeap *heap, RnMap **place, RnText *key) {
    RnMap *map = *place;
    if (!rn_map_find(map, key))
        return false;
    /* Walking a map takes as long as it has used entries, so removed ones must not pile up. */
    bool sparse = map->used > 16 && map->ref.length < map->used / 4;
    if ((map->ref.holders > 1 || sparse) && !rebuild(heap, place, map->ref.width, map->ref.holds_refs))
        return false;
    map = *place;
    RnSlot *entry = entry_at(map, *find_bucket_to_write(heap, map, key) - 1);
    rn_release(heap, entry[0].ref);
    if (map->ref.holds_refs)
        rn_release(heap, entry[1].ref);
    entry->bits = REMOVED;
    map->ref.length--;
    return true;
}

bool rn_map_next(const RnMap *map, uint32_t *cursor, RnText **key, RnValue *value) {
    while (map && *cursor < map->used) {
        const RnSlot *entry = entry_at(map, (*cursor)++);
        if (entry->bits != REMOVED) {
            *key = entry->text;
            *value = rn_value_load(entry + 1, map->ref.width);
            return true;
        }
    }
    return false;
}
