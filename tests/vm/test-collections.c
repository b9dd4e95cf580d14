/* Random changes to lists and maps, beside a model in plain arrays. Several holders share values, so that a change
 * which fails to copy shows in another holder. */
#include "vm/collections.h"
#include "vm/text.h"

#include <glib.h>
#include <string.h>

enum {
    HOLDERS = 3,
    STEPS = 6000,
    MOST_ITEMS = 150,
};

/* Keys and items are made from these numbers, and 0 stands for the empty value. */
typedef struct {
    int key, item;
} Entry;

typedef struct {
    int length;
    Entry entries[MOST_ITEMS];
} Model;

typedef struct {
    RnHeap heap;
    GRand *dice;
    RnType type;
    RnValue held[HOLDERS];
    Model models[HOLDERS];
} Trial;

static int roll(Trial *trial, int count) {
    return g_rand_int_range(trial->dice, 0, count);
}

static RnText *make_text(Trial *trial, int number) {
    g_autofree char *string = number ? g_strdup_printf("é%d", number) : NULL;
    return rn_text_from_string(&trial->heap, string);
}

static RnValue make_item(Trial *trial, int number) {
    if (trial->type.item == &rn_type_text)
        return (RnValue){.text = make_text(trial, number)};
    return (RnValue){.vec2 = {number, trial->type.item == &rn_type_vec2 ? 2 * number : 0}};
}

static void store_item(Trial *trial, RnSlot *slots, int number) {
    RnValue item = make_item(trial, number);
    rn_value_store(&trial->heap, trial->type.item, slots, item);
    rn_value_release(&trial->heap, trial->type.item, item);
}

static void assert_text(const RnText *text, int number) {
    g_autofree char *expected = number ? g_strdup_printf("é%d", number) : g_strdup("");
    g_assert_cmpstr(rn_text_string(text), ==, expected);
}

static void assert_item(const Trial *trial, RnValue value, int number) {
    if (trial->type.item == &rn_type_text)
        assert_text(value.text, number);
    else
        g_assert_true(value.vec2.x == number && value.vec2.y == (trial->type.item == &rn_type_vec2 ? 2 * number : 0));
}

/* Replaces `removed` entries at `index` with `added` empty ones. */
static Entry *splice(Model *model, int index, int removed, int added) {
    Entry *at = &model->entries[index];
    memmove(at + added, at + removed, (size_t)(model->length - index - removed) * sizeof *at);
    memset(at, 0, (size_t)added * sizeof *at);
    model->length += added - removed;
    return at;
}

static int find_key(const Model *model, int key) {
    for (int i = 0; i < model->length; i++)
        if (model->entries[i].key == key)
            return i;
    return -1;
}

static void change_list(Trial *trial, RnList **list, Model *model) {
    RnHeap *heap = &trial->heap;
    int choice = roll(trial, 100), number = roll(trial, 50), index = roll(trial, model->length + 1);
    int count = 1 + roll(trial, 4), left = model->length - index;
    if (choice < 30 && model->length < MOST_ITEMS) {
        RnValue item = make_item(trial, number);
        g_assert_true(rn_list_append(heap, list, trial->type.item, item));
        rn_value_release(heap, trial->type.item, item);
        splice(model, model->length, 0, 1)->item = number;
    } else if (choice < 55 && model->length + count <= MOST_ITEMS) {
        store_item(trial, rn_list_insert(heap, list, trial->type.item, index, count), number);
        splice(model, index, 0, count)->item = number;
    } else if (choice < 75 && left > 0) {
        g_assert_true(rn_list_remove(heap, list, index, MIN(count, left)));
        splice(model, index, MIN(count, left), 0);
    } else if (choice < 98 && left > 0) {
        g_assert_true(rn_list_own(heap, list));
        store_item(trial, &(*list)->items[(size_t)index * rn_type_width(trial->type.item)], number);
        model->entries[index].item = number;
    } else if (choice >= 98) {
        model->length = index + roll(trial, left + 1);
        splice(model, 0, index, 0);
        RnList *slice = rn_list_slice(heap, *list, index, model->length);
        rn_release(heap, *list);
        *list = slice;
    }
}

/* Maps fill and drain in turn, to pass through every size of table with and without gaps. */
static void change_map(Trial *trial, RnMap **map, Model *model, bool drains) {
    int number = drains && model->length > 0 ? model->entries[roll(trial, model->length)].key : roll(trial, MOST_ITEMS);
    int index = find_key(model, number);
    RnText *key = make_text(trial, number);
    const RnSlot *found = rn_map_find(*map, key);
    g_assert_cmpint(found != NULL, ==, index >= 0);
    if (found)
        assert_item(trial, rn_value_load(found, rn_type_width(trial->type.item)), model->entries[index].item);
    if (roll(trial, 10) < (drains ? 8 : 2)) {
        g_assert_cmpint(rn_map_remove(&trial->heap, map, key), ==, index >= 0);
        if (index >= 0)
            splice(model, index, 1, 0);
    } else {
        Entry *entry = index >= 0 ? &model->entries[index] : splice(model, model->length, 0, 1);
        RnSlot *slots = rn_map_entry(&trial->heap, map, trial->type.item, key);
        assert_item(trial, rn_value_load(slots, rn_type_width(trial->type.item)), entry->item);
        *entry = (Entry){number, roll(trial, 50)};
        store_item(trial, slots, entry->item);
    }
    rn_release(&trial->heap, key);
}

static void assert_matches(const Trial *trial, RnValue value, const Model *model) {
    g_assert_cmpuint(rn_length(value.ref), ==, model->length);
    uint32_t cursor = 0;
    RnText *key = NULL;
    RnValue item = {0};
    for (int i = 0; i < model->length; i++) {
        if (trial->type.kind == RN_TYPE_LIST)
            item = rn_list_get(value.list, i);
        else
            g_assert_true(rn_map_next(value.map, &cursor, &key, &item));
        assert_text(key, model->entries[i].key);
        assert_item(trial, item, model->entries[i].item);
    }
    g_assert_false(trial->type.kind == RN_TYPE_MAP && rn_map_next(value.map, &cursor, &key, &item));
}

static bool models_equal(const Trial *trial, const Model *a, const Model *b) {
    bool equal = a->length == b->length;
    for (int i = 0; equal && i < a->length; i++) {
        int other = trial->type.kind == RN_TYPE_LIST ? i : find_key(b, a->entries[i].key);
        equal = other >= 0 && a->entries[i].item == b->entries[other].item;
    }
    return equal;
}

static void test_changes(const void *type) {
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    Trial trial = {.dice = dice, .type = *(const RnType *)type};
    rn_heap_init(&trial.heap, 1 << 20);
    for (int step = 0; step < STEPS; step++) {
        int one = roll(&trial, HOLDERS), other = roll(&trial, HOLDERS);
        if (roll(&trial, 10) == 0) {
            rn_value_store(&trial.heap, type, trial.held[one].slots, trial.held[other]);
            trial.models[one] = trial.models[other];
        } else if (trial.type.kind == RN_TYPE_LIST) {
            change_list(&trial, &trial.held[one].list, &trial.models[one]);
        } else {
            change_map(&trial, &trial.held[one].map, &trial.models[one], step / 1000 % 2);
        }
        assert_matches(&trial, trial.held[one], &trial.models[one]);
        assert_matches(&trial, trial.held[other], &trial.models[other]);
        g_assert_cmpint(rn_value_equal(&trial.heap, type, trial.held[one], trial.held[other]), ==,
                        models_equal(&trial, &trial.models[one], &trial.models[other]));
    }
    for (int i = 0; i < HOLDERS; i++)
        rn_release(&trial.heap, trial.held[i].ref);
    g_assert_cmpuint(trial.heap.used, ==, 0);
    rn_heap_clear(&trial.heap);
}

static void test_full_heap(void) {
    RnHeap heap;
    rn_heap_init(&heap, 4096);
    RnList *list = NULL;
    uint32_t count = 0;
    while (rn_list_append(&heap, &list, &rn_type_number, (RnValue){.number = count}))
        count++;
    g_assert_true(heap.exhausted);
    g_assert_cmpuint(heap.used, <=, 4096);
    g_assert_cmpuint(count, >=, 128);
    g_assert_cmpuint(rn_length(list), ==, count);
    for (uint32_t i = 0; i < count; i++)
        g_assert_cmpfloat(rn_list_get(list, i).number, ==, i);
    rn_release(&heap, list);
    g_assert_cmpuint(heap.used, ==, 0);
    rn_heap_clear(&heap);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/list/numbers", RN_LIST_OF(&rn_type_number), test_changes);
    g_test_add_data_func("/list/vectors", RN_LIST_OF(&rn_type_vec2), test_changes);
    g_test_add_data_func("/list/texts", RN_LIST_OF(&rn_type_text), test_changes);
    g_test_add_data_func("/map/numbers", RN_MAP_OF(&rn_type_number), test_changes);
    g_test_add_data_func("/map/vectors", RN_MAP_OF(&rn_type_vec2), test_changes);
    g_test_add_data_func("/map/texts", RN_MAP_OF(&rn_type_text), test_changes);
    g_test_add_func("/list/full-heap", test_full_heap);
    return g_test_run();
}
