#include "runtime/debug/shelf.h"

#include "runtime/debug/moment-private.h"

enum {
    /* What the allocator and the tree take for each block. */
    OVERHEAD = 64
};

/* A part is kept as its changes from a key, and a key as its changes from zeros. Each word that differs is a byte with
 * a bit for each of its bytes that does, and then those, exclusive-ored. A zero and a count, 7 bits to a byte, skip
 * words. */
typedef struct {
    unsigned users;
    uint32_t length, size; /* In words, as are all lengths here; and of its changes in bytes. */
    guint8 changes[];
} Key;

struct RnPackedMoment {
    RnLegend *legend;
    RnMomentHead head;
    uint32_t size;
    struct {
        Key *key;
        uint32_t length, size;
    } parts[RN_PART_COUNT];
    guint8 changes[];
};

/* The key that a part is being compared with. */
typedef struct {
    Key *key;
    guint64 *words;
    size_t least, excess; /* The smallest difference so far, and how much the others have added up to above that. */
} Base;

struct RnShelf {
    GTree *moments; /* By tick. */
    size_t size;
    Base bases[RN_PART_COUNT];
    GByteArray *changes; /* For packing. */
};

static size_t key_size(const Key *key) {
    return sizeof *key + key->size + OVERHEAD;
}

static void release_key(RnShelf *shelf, Key *key) {
    if (key && --key->users == 0) {
        g_atomic_pointer_add(&shelf->size, -(gssize)key_size(key));
        g_free(key);
    }
}

static int compare_ticks(const void *a, const void *b) {
    return (a > b) - (a < b);
}

RnShelf *rn_shelf_new(void) {
    RnShelf *shelf = g_new(RnShelf, 1);
    *shelf = (RnShelf){g_tree_new(compare_ticks), .changes = g_byte_array_sized_new(OVERHEAD)};
    return shelf;
}

void rn_shelf_free(RnShelf *shelf) {
    rn_shelf_drop_from(shelf, 0);
    for (unsigned i = 0; i < RN_PART_COUNT; i++) {
        release_key(shelf, shelf->bases[i].key);
        g_free(shelf->bases[i].words);
    }
    g_tree_unref(shelf->moments);
    g_byte_array_unref(shelf->changes);
    g_free(shelf);
}

/* Gives how many bytes it added. The old words count as zeros beyond their end. */
static uint32_t add_changes(GByteArray *changes, const guint64 *old, uint32_t old_length, const guint64 *words,
                            uint32_t length) {
    const guint start = changes->len;
    guint8 *const first = g_byte_array_set_size(changes, start + length * (1 + sizeof *words))->data + start;
    guint8 *next = first;
    for (uint32_t at = 0, skipped = 0; at < length; at++) {
        guint64 change = words[at] ^ (at < old_length ? old[at] : 0);
        skipped += change == 0;
        if (change == 0)
            continue;
        if (skipped > 0)
            *next++ = 0;
        for (; skipped > 0; skipped >>= 7)
            *next++ = (skipped & 0x7f) | (skipped > 0x7f) << 7;
        guint8 *mask = next++;
        *mask = 0;
        for (unsigned bit = 1; change != 0; bit <<= 1, change >>= 8) {
            *next = (guint8)change;
            *mask |= *next ? bit : 0;
            next += *next != 0;
        }
    }
    return g_byte_array_set_size(changes, start + (next - first))->len - start;
}

static void apply_changes(const guint8 *next, uint32_t size, guint64 *word) {
    for (const guint8 *end = next + size; next < end;) {
        unsigned mask = *next++;
        for (unsigned shift = 0; mask == 0 && (shift == 0 || next[-1] > 0x7f); shift += 7)
            word += (size_t)(*next++ & 0x7f) << shift;
        for (unsigned shift = 0; mask >> shift / 8 != 0; shift += 8)
            *word ^= mask >> shift / 8 & 1 ? (guint64)*next++ << shift : 0;
        word += mask != 0;
    }
}

static void replace_key(RnShelf *shelf, Base *base, const guint64 *words, uint32_t length) {
    const uint32_t start = shelf->changes->len, size = add_changes(shelf->changes, NULL, 0, words, length);
    release_key(shelf, base->key);
    g_free(base->words);
    *base = (Base){g_malloc(sizeof(Key) + size), g_memdup2(words, length * sizeof *words), SIZE_MAX};
    *base->key = (Key){1, length, size};
    memcpy(base->key->changes, shelf->changes->data + start, size);
    g_atomic_pointer_add(&shelf->size, (gssize)key_size(base->key));
    g_byte_array_set_size(shelf->changes, start);
}

/* Gives the size of its changes. Parts drift from their key, and a new one is due once that has cost as much. */
static uint32_t pack_part(RnShelf *shelf, Base *base, const GByteArray *part) {
    const guint64 *words = (const guint64 *)part->data;
    uint32_t length = part->len / sizeof *words, start = shelf->changes->len;
    if (base->key) {
        uint32_t cost = add_changes(shelf->changes, base->words, base->key->length, words, length);
        base->least = MIN(base->least, cost);
        base->excess += cost - base->least;
        if (cost <= base->key->size / 2 + OVERHEAD && base->excess <= key_size(base->key))
            return cost;
    }
    g_byte_array_set_size(shelf->changes, start);
    replace_key(shelf, base, words, length);
    return 0;
}

RnPackedMoment *rn_shelf_pack(RnShelf *shelf, const RnMoment *moment) {
    RnPackedMoment head = {rn_legend_ref(moment->legend), moment->head};
    g_byte_array_set_size(shelf->changes, 0);
    for (unsigned i = 0; i < RN_PART_COUNT; i++) {
        head.parts[i].size = pack_part(shelf, &shelf->bases[i], moment->parts[i]);
        head.parts[i].length = moment->parts[i]->len / sizeof(guint64);
        head.parts[i].key = shelf->bases[i].key;
        head.parts[i].key->users++;
    }
    head.size = sizeof head + shelf->changes->len;
    RnPackedMoment *packed = memcpy(g_malloc(head.size), &head, sizeof head);
    memcpy(packed->changes, shelf->changes->data, shelf->changes->len);
    return packed;
}

void rn_shelf_put(RnShelf *shelf, RnPackedMoment *packed) {
    g_tree_insert(shelf->moments, GUINT_TO_POINTER(packed->head.tick), packed);
    g_atomic_pointer_add(&shelf->size, (gssize)packed->size + OVERHEAD);
}

bool rn_shelf_has(const RnShelf *shelf, unsigned tick) {
    return g_tree_lookup(shelf->moments, GUINT_TO_POINTER(tick)) != NULL;
}

RnMoment *rn_shelf_get(const RnShelf *shelf, unsigned tick) {
    const RnPackedMoment *packed = g_tree_lookup(shelf->moments, GUINT_TO_POINTER(tick));
    if (!packed)
        return NULL;
    RnMoment *moment = rn_moment_new(packed->legend);
    moment->head = packed->head;
    const guint8 *next = packed->changes;
    for (unsigned i = 0; i < RN_PART_COUNT; next += packed->parts[i++].size) {
        const Key *key = packed->parts[i].key;
        const size_t size = MAX(MAX(key->length, packed->parts[i].length), 1) * sizeof(guint64);
        guint64 *words = memset(g_byte_array_set_size(moment->parts[i], size)->data, 0, size);
        apply_changes(key->changes, key->size, words);
        apply_changes(next, packed->parts[i].size, words);
        g_byte_array_set_size(moment->parts[i], packed->parts[i].length * sizeof *words);
    }
    return moment;
}

size_t rn_shelf_size(RnShelf *shelf) {
    return (size_t)g_atomic_pointer_get(&shelf->size);
}

static void drop(RnShelf *shelf, RnPackedMoment *packed) {
    g_tree_remove(shelf->moments, GUINT_TO_POINTER(packed->head.tick));
    g_atomic_pointer_add(&shelf->size, -(gssize)packed->size - OVERHEAD);
    for (unsigned i = 0; i < RN_PART_COUNT; i++)
        release_key(shelf, packed->parts[i].key);
    rn_legend_unref(packed->legend);
    g_free(packed);
}

static RnPackedMoment *latest(const RnShelf *shelf) {
    GTreeNode *node = g_tree_node_last(shelf->moments);
    return node ? g_tree_node_value(node) : NULL;
}

void rn_shelf_trim(RnShelf *shelf, size_t size, unsigned tick) {
    while (rn_shelf_size(shelf) > size && g_tree_nnodes(shelf->moments) > 1) {
        RnPackedMoment *first = g_tree_node_value(g_tree_node_first(shelf->moments)), *last = latest(shelf);
        drop(shelf, (gint64)tick - first->head.tick >= (gint64)last->head.tick - tick ? first : last);
    }
}

void rn_shelf_drop_from(RnShelf *shelf, unsigned tick) {
    while (latest(shelf) && latest(shelf)->head.tick >= tick)
        drop(shelf, latest(shelf));
}
