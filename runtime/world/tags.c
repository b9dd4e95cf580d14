#include "runtime/world/tags.h"

#include "runtime/world/object.h"

GHashTable *rn_tag_table_new(void) {
    return g_hash_table_new(g_str_hash, g_str_equal);
}

RnTag *rn_tag_find(GHashTable *table, const RnText *text) {
    return g_hash_table_lookup(table, rn_text_string(text));
}

RnTag *rn_tag_hold(RnHeap *heap, GHashTable *table, RnText *text) {
    RnTag *tag = rn_tag_find(table, text);
    if (!tag) {
        tag = rn_heap_alloc(heap, sizeof *tag);
        if (!tag)
            return NULL;
        *tag = (RnTag){.text = rn_retain(text), .members = g_ptr_array_new(), .table = table};
        g_hash_table_insert(table, (char *)rn_text_string(text), tag);
    }
    tag->holders++;
    return tag;
}

void rn_tag_release(RnHeap *heap, RnTag *tag) {
    if (!tag || --tag->holders > 0)
        return;
    g_hash_table_remove(tag->table, rn_text_string(tag->text));
    g_ptr_array_unref(tag->members);
    rn_release(heap, tag->text);
    rn_heap_free(heap, tag, sizeof *tag);
}

/* Where the object is, or belongs. Whoever asks is about to move the members after it, and is charged for that. */
static unsigned place_of(RnHeap *heap, const RnTag *tag, const RnObject *object) {
    unsigned low = 0, high = tag->members->len;
    while (low < high) {
        unsigned middle = low + (high - low) / 2;
        const RnObject *member = tag->members->pdata[middle];
        if (member->serial < object->serial)
            low = middle + 1;
        else
            high = middle;
    }
    rn_heap_charge(heap, (tag->members->len - low) / 8);
    return low;
}

void rn_tag_add(RnHeap *heap, RnTag *tag, RnObject *object) {
    tag->holders++;
    g_ptr_array_insert(tag->members, (int)place_of(heap, tag, object), object);
}

void rn_tag_remove(RnHeap *heap, RnTag *tag, RnObject *object) {
    g_ptr_array_remove_index(tag->members, place_of(heap, tag, object));
    rn_tag_release(heap, tag);
}

void rn_tag_sweep(RnTag *tag) {
    if (tag->needs_sweep)
        rn_objects_drop_gone(tag->members);
    tag->needs_sweep = false;
}
