#include "runtime/saves/saves.h"

#include "runtime/schema/json.h"
#include "runtime/world/hash.h"
#include "runtime/world/state.h"

#define SLOTS ":slots"
#define SETTINGS ":settings"

/* What each value counts towards the limit, besides its keys and text. */
enum {
    VALUE_BYTES = 32
};

/* A shelf is a tree of JsonNode by key. Trees keep the file and the hash from depending on the order of writing. */
struct RnSaves {
    GTree *slots; /* Of shelves, by name. */
    GTree *settings;
    JsonNode *system_languages;
    size_t bytes, limit;
    bool changed, wants_flush;
};

#define FOR_EACH_NODE(node, tree) \
    for (GTreeNode *node = (tree) ? g_tree_node_first(tree) : NULL; node; node = g_tree_node_next(node))

static int compare_keys(const void *a, const void *b, void *unused) {
    return strcmp(a, b);
}

static GTree *shelf_new(void) {
    return g_tree_new_full(compare_keys, NULL, g_free, (GDestroyNotify)json_node_unref);
}

size_t rn_saves_weigh(JsonNode *value) {
    size_t bytes = VALUE_BYTES + (rn_json_as_string(value) ? strlen(rn_json_as_string(value)) : 0);
    JsonArray *items = rn_json_as_array(value);
    for (unsigned i = 0; items && i < json_array_get_length(items); i++)
        bytes += rn_saves_weigh(json_array_get_element(items, i));
    for (RnJsonMember member = rn_json_members(rn_json_as_object(value)); rn_json_next(&member);)
        bytes += strlen(member.key) + rn_saves_weigh(member.value);
    return bytes;
}

static size_t weigh_entry(const char *key, JsonNode *value) {
    return value ? strlen(key) + rn_saves_weigh(value) : 0;
}

static size_t weigh_slot(const char *name) {
    return g_str_equal(name, RN_FIRST_SLOT) ? 0 : strlen(name);
}

/* json_node_equal() overlooks the order of keys, which a map keeps. */
static bool are_spelled_alike(JsonNode *a, JsonNode *b) {
    if (!a || !b)
        return a == b;
    g_autofree char *first = rn_json_to_line(a), *second = rn_json_to_line(b);
    return g_str_equal(first, second);
}

/* `extra_bytes` must fit as well. */
static bool store(RnSaves *saves, GTree *shelf, const char *key, JsonNode *taken, size_t extra_bytes) {
    g_autoptr(JsonNode) value = taken;
    JsonNode *old = g_tree_lookup(shelf, key);
    size_t bytes = saves->bytes - weigh_entry(key, old) + weigh_entry(key, value) + extra_bytes;
    if (bytes > MAX(saves->limit, saves->bytes))
        return false;
    saves->changed |= !are_spelled_alike(old, value);
    saves->bytes = bytes;
    if (value)
        g_tree_insert(shelf, g_strdup(key), g_steal_pointer(&value));
    else
        g_tree_remove(shelf, key);
    return true;
}

static bool overwrite_number(RnSaves *saves, JsonNode *old, double number) {
    if (!rn_json_is_number(old))
        return false;
    saves->changed |= json_node_get_double(old) != number;
    json_node_set_double(old, number);
    return true;
}

/* Settings */

JsonNode *rn_saves_get_setting(const RnSaves *saves, const char *key) {
    return g_tree_lookup(saves->settings, key);
}

void rn_saves_set_setting(RnSaves *saves, const char *key, JsonNode *value) {
    store(saves, saves->settings, key, value, 0);
}

double rn_saves_get_number(const RnSaves *saves, const char *key) {
    JsonNode *value = rn_saves_get_setting(saves, key);
    return rn_json_is_number(value) ? json_node_get_double(value) : 0;
}

void rn_saves_set_number(RnSaves *saves, const char *key, double number) {
    if (!overwrite_number(saves, rn_saves_get_setting(saves, key), number))
        rn_saves_set_setting(saves, key, rn_json_new_number(number));
}

JsonArray *rn_saves_system_languages(const RnSaves *saves) {
    return rn_json_as_array(saves->system_languages);
}

/* Slots */

JsonNode *rn_saves_get(const RnSaves *saves, const char *slot, const char *key) {
    GTree *shelf = g_tree_lookup(saves->slots, slot);
    return shelf ? g_tree_lookup(shelf, key) : NULL;
}

bool rn_saves_put(RnSaves *saves, const char *slot, const char *key, JsonNode *value) {
    GTree *known = g_tree_lookup(saves->slots, slot);
    g_autoptr(GTree) shelf = known ? g_tree_ref(known) : shelf_new();
    bool fits = store(saves, shelf, key, value, known || !value ? 0 : weigh_slot(slot));
    if (!known && g_tree_nnodes(shelf) > 0)
        g_tree_insert(saves->slots, g_strdup(slot), g_steal_pointer(&shelf));
    else if (g_tree_nnodes(shelf) == 0)
        rn_saves_clear_slot(saves, slot);
    return fits;
}

bool rn_saves_put_number(RnSaves *saves, const char *slot, const char *key, double number) {
    return overwrite_number(saves, rn_saves_get(saves, slot, key), number) ||
           rn_saves_put(saves, slot, key, rn_json_new_number(number));
}

void rn_saves_clear_slot(RnSaves *saves, const char *slot) {
    GTree *shelf = g_tree_lookup(saves->slots, slot);
    if (!shelf)
        return;
    FOR_EACH_NODE (node, shelf)
        saves->bytes -= weigh_entry(g_tree_node_key(node), g_tree_node_value(node));
    saves->bytes -= weigh_slot(slot);
    saves->changed = true;
    g_tree_remove(saves->slots, slot);
}

GPtrArray *rn_saves_list(const RnSaves *saves, const char *slot) {
    GPtrArray *names = g_ptr_array_new();
    GTree *tree = slot ? g_tree_lookup(saves->slots, slot) : saves->slots;
    FOR_EACH_NODE (node, tree)
        g_ptr_array_add(names, g_tree_node_key(node));
    return names;
}

/* The whole */

static void load_member(RnSaves *saves, const char *key, JsonNode *value) {
    JsonObject *parts = rn_json_as_object(value);
    if (g_str_equal(key, SETTINGS)) {
        for (RnJsonMember setting = rn_json_members(parts); rn_json_next(&setting);)
            rn_saves_set_setting(saves, setting.key, rn_json_copy(setting.value));
    } else if (g_str_equal(key, SLOTS)) {
        for (RnJsonMember slot = rn_json_members(parts); rn_json_next(&slot);)
            for (RnJsonMember entry = rn_json_members(rn_json_as_object(slot.value)); rn_json_next(&entry);)
                rn_saves_put(saves, slot.key, entry.key, rn_json_copy(entry.value));
    } else if (g_str_equal(key, RN_SAVES_SYSTEM_LANGUAGES)) {
        saves->system_languages = rn_json_copy(value);
    } else {
        rn_saves_put(saves, RN_FIRST_SLOT, key + g_str_has_prefix(key, "::"), rn_json_copy(value));
    }
}

RnSaves *rn_saves_new(JsonObject *saved) {
    RnSaves *saves = g_new(RnSaves, 1);
    *saves = (RnSaves){g_tree_new_full(compare_keys, NULL, g_free, (GDestroyNotify)g_tree_unref), shelf_new(),
                       .limit = SIZE_MAX};
    for (RnJsonMember member = rn_json_members(saved); rn_json_next(&member);)
        load_member(saves, member.key, member.value);
    saves->limit = RN_MAX_SAVE_BYTES;
    saves->changed = false;
    return saves;
}

void rn_saves_free(RnSaves *saves) {
    g_tree_unref(saves->slots);
    g_tree_unref(saves->settings);
    g_clear_pointer(&saves->system_languages, json_node_unref);
    g_free(saves);
}

static guint64 hash_value(JsonNode *value, guint64 hash) {
    JsonArray *items = rn_json_as_array(value);
    for (unsigned i = 0; items && i < json_array_get_length(items); i++)
        hash = hash_value(json_array_get_element(items, i), hash);
    for (RnJsonMember member = rn_json_members(rn_json_as_object(value)); rn_json_next(&member);)
        hash = hash_value(member.value, rn_hash_mix(hash, g_str_hash(member.key)));
    if (rn_json_is_number(value))
        return rn_hash_number(hash, json_node_get_double(value));
    if (rn_json_as_string(value))
        return rn_hash_mix(hash, g_str_hash(rn_json_as_string(value)));
    return rn_hash_mix(hash, rn_json_is_bool(value) ? json_node_get_boolean(value) : 2 + (int)JSON_NODE_TYPE(value));
}

static guint64 hash_shelf(GTree *shelf, guint64 hash) {
    FOR_EACH_NODE (node, shelf)
        hash = hash_value(g_tree_node_value(node), rn_hash_mix(hash, g_str_hash(g_tree_node_key(node))));
    return hash;
}

guint64 rn_saves_hash(const RnWorld *world, guint64 hash) {
    FOR_EACH_NODE (slot, world->saves->slots)
        hash = hash_shelf(g_tree_node_value(slot), rn_hash_mix(hash, g_str_hash(g_tree_node_key(slot))));
    return hash_shelf(world->saves->settings, hash);
}

static JsonObject *copy_shelf(GTree *shelf, bool doubles_colons) {
    JsonObject *copy = json_object_new();
    FOR_EACH_NODE (node, shelf) {
        const char *key = g_tree_node_key(node);
        g_autofree char *doubled = doubles_colons && *key == ':' ? g_strconcat(":", key, NULL) : NULL;
        json_object_set_member(copy, doubled ?: key, rn_json_copy(g_tree_node_value(node)));
    }
    return copy;
}

JsonObject *rn_world_take_saves(RnWorld *world) {
    RnSaves *saves = world->saves;
    if (!saves->changed)
        return NULL;
    saves->changed = false;
    JsonObject *saved = copy_shelf(g_tree_lookup(saves->slots, RN_FIRST_SLOT), true);
    g_autoptr(JsonObject) slots = json_object_new();
    FOR_EACH_NODE (slot, saves->slots)
        if (!g_str_equal(g_tree_node_key(slot), RN_FIRST_SLOT))
            json_object_set_object_member(slots, g_tree_node_key(slot), copy_shelf(g_tree_node_value(slot), false));
    if (json_object_get_size(slots) > 0)
        json_object_set_object_member(saved, SLOTS, g_steal_pointer(&slots));
    if (g_tree_nnodes(saves->settings) > 0)
        json_object_set_object_member(saved, SETTINGS, copy_shelf(saves->settings, false));
    return saved;
}

void rn_saves_ask_for_flush(RnSaves *saves) {
    saves->wants_flush = true;
}

bool rn_world_take_flush(RnWorld *world) {
    bool is_wanted = world->saves->wants_flush;
    world->saves->wants_flush = false;
    return is_wanted;
}
