#include "runtime/services/preloads.h"

#include "runtime/audio/sounds.h"
#include "runtime/schema/asset-types.h"
#include "runtime/schema/json.h"
#include "runtime/world/state.h"

/* A tick takes files until it has had this many bytes, of which even the smallest file costs some. */
enum {
    TICK_BYTES = 128 << 10,
    LEAST_BYTES = 32 << 10,
};

typedef struct {
    GPtrArray *files; /* Those that were not ready when it was asked for. */
    unsigned done;
} Preload;

struct RnPreloads {
    GHashTable *by_scene;
    GQueue unfinished; /* Of Preload. */
    GHashTable *ready; /* Paths. */
    GQueue images;     /* Borrowed from `ready`. */
    guint64 steps;
};

static void free_preload(void *preload) {
    g_ptr_array_unref(((Preload *)preload)->files);
    g_free(preload);
}

RnPreloads *rn_preloads_new(void) {
    RnPreloads *preloads = g_new0(RnPreloads, 1);
    preloads->by_scene = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_preload);
    preloads->ready = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return preloads;
}

void rn_preloads_free(RnPreloads *preloads) {
    g_queue_clear(&preloads->unfinished);
    g_queue_clear(&preloads->images);
    g_hash_table_unref(preloads->by_scene);
    g_hash_table_unref(preloads->ready);
    g_free(preloads);
}

/* Finding a scene's files */

typedef struct {
    const RnWorld *world;
    GHashTable *seen; /* Paths and graphs' names. */
    GQueue unread;    /* Of JsonNode: the scene, and the prefabs and graphs that it leads to. */
    GPtrArray *files;
} Search;

/* A text may be a path, and a key the name of a graph or, with a label after it, of a brain. */
static void follow(Search *search, const char *text, bool is_key) {
    g_autofree char *name = g_strndup(text, is_key ? strcspn(text, "#") : strlen(text));
    const RnComponentType *type = is_key ? g_hash_table_lookup(search->world->components.by_id, name) : NULL;
    const RnGraphCode *graph = type ? type->graph : NULL;
    bool is_file = !is_key && rn_package_get(search->world->package, name);
    if ((!graph && !is_file) || !g_hash_table_add(search->seen, g_strdup(name)))
        return;
    if (graph)
        g_queue_push_tail(&search->unread, rn_json_new_object(json_object_ref(graph->entry)));
    else if (g_str_has_suffix(name, ".prefab.json"))
        g_queue_push_tail(&search->unread, rn_package_parse(search->world->package, name, NULL));
    else if (rn_asset_hint(name) == RN_HINT_IMAGE || rn_asset_hint(name) == RN_HINT_SOUND)
        g_ptr_array_add(search->files, g_steal_pointer(&name));
}

static void look_through(Search *search, JsonNode *node) {
    if (rn_json_as_string(node))
        follow(search, rn_json_as_string(node), false);
    JsonArray *items = rn_json_as_array(node);
    for (unsigned i = 0; items && i < json_array_get_length(items); i++)
        look_through(search, json_array_get_element(items, i));
    for (RnJsonMember member = rn_json_members(rn_json_as_object(node)); rn_json_next(&member);) {
        if (rn_json_as_object(member.value))
            follow(search, member.key, true);
        look_through(search, member.value);
    }
}

static GPtrArray *list_files(const RnPreloads *preloads, const RnWorld *world, const char *scene) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Search search = {world, seen, G_QUEUE_INIT, g_ptr_array_new_with_free_func(g_free)};
    GHashTableIter iter;
    void *path;
    for (g_hash_table_iter_init(&iter, preloads->ready); g_hash_table_iter_next(&iter, &path, NULL);)
        g_hash_table_add(seen, g_strdup(path));
    g_queue_push_tail(&search.unread, rn_package_parse(world->package, scene, NULL));
    while (!g_queue_is_empty(&search.unread)) {
        g_autoptr(JsonNode) node = g_queue_pop_head(&search.unread);
        look_through(&search, node);
    }
    return search.files;
}

void rn_preloads_add(RnPreloads *preloads, RnWorld *world, const char *scene) {
    if (g_hash_table_contains(preloads->by_scene, scene))
        return;
    Preload *preload = g_new(Preload, 1);
    *preload = (Preload){list_files(preloads, world, scene)};
    g_hash_table_insert(preloads->by_scene, g_strdup(scene), preload);
    if (preload->files->len > 0)
        g_queue_push_tail(&preloads->unfinished, preload);
}

/* Loading them */

/* Gives what that costs of the tick's bytes. */
static size_t load_file(RnPreloads *preloads, RnWorld *world, const char *path) {
    GBytes *file = rn_package_get(world->package, path);
    if (!file || g_hash_table_contains(preloads->ready, path))
        return 0;
    char *kept = g_strdup(path);
    g_hash_table_add(preloads->ready, kept);
    if (rn_asset_hint(path) == RN_HINT_IMAGE)
        g_queue_push_tail(&preloads->images, kept);
    else
        rn_sounds_prepare(world, path);
    return MAX(g_bytes_get_size(file), LEAST_BYTES);
}

void rn_preloads_advance(RnPreloads *preloads, RnWorld *world, const char *pressing) {
    Preload *preload = pressing ? g_hash_table_lookup(preloads->by_scene, pressing) : NULL;
    if (!preload || preload->done == preload->files->len)
        preload = g_queue_peek_head(&preloads->unfinished);
    if (!preload)
        return;
    for (size_t bytes = 0; bytes < TICK_BYTES && preload->done < preload->files->len; preloads->steps++)
        bytes += load_file(preloads, world, preload->files->pdata[preload->done++]);
    if (preload->done == preload->files->len)
        g_queue_remove(&preloads->unfinished, preload);
}

double rn_preloads_progress(const RnPreloads *preloads, const char *scene) {
    const Preload *preload = g_hash_table_lookup(preloads->by_scene, scene);
    return !preload ? 0 : preload->files->len == 0 ? 1 : (double)preload->done / preload->files->len;
}

guint64 rn_preloads_hash(const RnPreloads *preloads, guint64 hash) {
    return rn_hash_mix(rn_hash_mix(hash, g_hash_table_size(preloads->by_scene)), preloads->steps);
}

const char *rn_preloads_take_image(RnPreloads *preloads) {
    return g_queue_pop_head(&preloads->images);
}
