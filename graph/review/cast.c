#include "graph/review/cast.h"

#include "graph/scene/values.h"

#include <string.h>

typedef struct {
    const RnProject *project;
    const RnCatalog *catalog;
    GHashTable *graphs, *seen; /* Sets: of names, and of lists of keys. */
    GPtrArray *cast;
    const RnDescriptor *thinker; /* The component that runs brains, or NULL. */
} Caster;

static void add_brought_components(const Caster *self, GPtrArray *keys) {
    /* The list grows as it is walked, so that what is brought brings its own. */
    for (unsigned i = 0; i < keys->len; i++) {
        g_autofree char *id = g_strndup(keys->pdata[i], strcspn(keys->pdata[i], "#"));
        const RnDescriptor *descriptor = rn_catalog_find(self->catalog, id);
        if (!descriptor || g_hash_table_contains(self->graphs, id))
            continue;
        for (const RnRequirement *needed = descriptor->requirements; needed && needed->id; needed++)
            if (!g_ptr_array_find_with_equal_func(keys, needed->id, g_str_equal, NULL))
                g_ptr_array_add(keys, (void *)needed->id);
    }
}

/* Adds the name of each brain that an object runs. Returns whether there is any. */
static bool add_brains(const Caster *self, const RnSceneObject *object, GPtrArray *keys, GStringChunk *names) {
    unsigned count = keys->len;
    for (unsigned i = 0; i < count; i++) {
        const char *key = keys->pdata[i];
        if (!self->thinker || !g_str_has_prefix(key, self->thinker->id))
            continue;
        const RnField *field = rn_descriptor_find_hinted(self->thinker, RN_HINT_BRAIN);
        const char *path = rn_json_as_string(rn_scene_object_get(object, key, field->about.id));
        g_autofree char *name = path && *path ? rn_graph_name_of(path) : NULL;
        if (name)
            g_ptr_array_add(keys, g_string_chunk_insert_const(names, name));
    }
    return keys->len > count;
}

/* Of objects with the same components, the scope needs only the first. */
static void add_objects(const Caster *self, const RnDocument *document) {
    g_autoptr(RnSceneTree) tree = rn_scene_tree_new(self->project, NULL, document);
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    g_autoptr(GStringChunk) names = g_string_chunk_new(256);
    g_autoptr(GString) all = g_string_new(NULL);
    for (unsigned i = 0; i < tree->objects->len; i++) {
        g_ptr_array_set_size(keys, 0);
        g_string_truncate(all, 0);
        rn_scene_object_list_components(rn_scene_tree_at(tree, i), keys);
        bool has_graph = add_brains(self, rn_scene_tree_at(tree, i), keys, names);
        for (unsigned k = 0; k < keys->len; k++) {
            g_string_append_c(g_string_append(all, keys->pdata[k]), '\n');
            has_graph = has_graph || g_hash_table_contains(self->graphs, keys->pdata[k]);
        }
        if (!has_graph || g_hash_table_contains(self->seen, all->str))
            continue;
        g_hash_table_add(self->seen, g_strdup(all->str));
        add_brought_components(self, keys);
        g_ptr_array_insert(keys, 0, (char *)rn_scene_object_title(rn_scene_tree_at(tree, i)));
        g_ptr_array_add(keys, NULL);
        g_ptr_array_add(self->cast, g_strdupv((char **)keys->pdata));
    }
}

GPtrArray *rn_cast_new(const RnProject *project, const RnCatalog *catalog) {
    g_autoptr(GHashTable) graphs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Caster self = {project, catalog, graphs, seen, g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev)};
    for (const RnDescriptor *const *each = catalog->descriptors; *each && !self.thinker; each++)
        self.thinker = rn_descriptor_find_hinted(*each, RN_HINT_BRAIN) ? *each : NULL;
    const GPtrArray *documents = rn_project_documents(project);
    for (unsigned i = 0; i < documents->len; i++)
        if (rn_file_is_graph(((RnDocument *)documents->pdata[i])->kind))
            g_hash_table_add(graphs, rn_graph_name_of(((RnDocument *)documents->pdata[i])->path));
    for (unsigned i = 0; i < documents->len; i++)
        if (((RnDocument *)documents->pdata[i])->json)
            add_objects(&self, documents->pdata[i]);
    return self.cast;
}

bool rn_casts_equal(const GPtrArray *a, const GPtrArray *b) {
    for (unsigned i = 0; i < MIN(a->len, b->len); i++)
        if (!g_strv_equal(a->pdata[i], b->pdata[i]))
            return false;
    return a->len == b->len;
}
