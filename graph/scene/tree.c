#include "graph/scene/tree.h"

#include "graph/scene/references.h"
#include "graph/scene/values.h"
#include "runtime/schema/literal.h"
#include "runtime/schema/maxima.h"

typedef struct {
    RnSceneTree *outermost; /* It owns the trees of all the prefabs. */
    RnSceneTree *tree;
    unsigned nesting;
} Builder;

static void object_free(void *data) {
    RnSceneObject *object = data;
    JsonObject *held[] = {object->entry, object->base, object->merged, object->heritage, object->draft};
    for (size_t i = 0; i < G_N_ELEMENTS(held); i++)
        g_clear_pointer(&held[i], json_object_unref);
    g_free(object->id);
    g_free(object);
}

static RnSceneTree *tree_new(const RnProject *project, const RnScope *scope, const RnDocument *document) {
    RnSceneTree *tree = g_new(RnSceneTree, 1);
    *tree = (RnSceneTree){
        .project = project,
        .scope = scope,
        .document = (RnDocument *)document,
        .objects = g_ptr_array_new_with_free_func(object_free),
        .by_id = g_hash_table_new(g_str_hash, g_str_equal),
        .prefabs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)rn_scene_tree_free),
        .drafted = g_ptr_array_new(),
    };
    return tree;
}

void rn_scene_tree_free(RnSceneTree *tree) {
    g_ptr_array_unref(tree->objects);
    g_hash_table_unref(tree->by_id);
    g_hash_table_unref(tree->prefabs);
    g_ptr_array_unref(tree->drafted);
    g_free(tree);
}

/* Takes the id. */
static RnSceneObject *add_object(RnSceneTree *tree, char *id, RnSceneObject *parent) {
    RnSceneObject *object = g_new(RnSceneObject, 1);
    unsigned index = tree->objects->len;
    *object = (RnSceneObject){tree, id, parent, index, index + 1, parent ? parent->depth + 1 : 0};
    g_ptr_array_add(tree->objects, object);
    return object;
}

/* Instances */

/* The id that an instance gives to an object of its prefab. */
static char *instance_id_of(const RnSceneObject *instance, const RnSceneObject *source) {
    return source->parent ? g_strconcat(instance->id, "/", source->id, NULL) : g_strdup(instance->id);
}

static char *map_into_instance(const char *id, void *context) {
    const RnSceneObject *instance = context, *source = rn_scene_tree_find(instance->source->tree, id);
    return source ? instance_id_of(instance, source) : NULL;
}

/* What every copy of an object starts from. An instance has a position of its own, as a spawned copy does. */
static JsonObject *make_heritage(RnSceneObject *source) {
    JsonObject *heritage = json_object_new();
    for (RnJsonMember member = rn_json_members(rn_scene_object_values(source)); rn_json_next(&member);)
        if (!rn_holder_key_is_outline(member.key) &&
            (source->parent || !g_strv_contains(RN_CHOICES("x", "y"), member.key)))
            json_object_set_member(heritage, member.key, json_node_ref(member.value));
    json_object_set_string_member(heritage, "name", rn_scene_object_title(source));
    return heritage;
}

static void inherit(RnSceneObject *object, RnSceneObject *instance, RnSceneObject *source) {
    object->instance = instance;
    object->source = source;
    if (!source->heritage) {
        source->heritage = make_heritage(source);
        source->heritage_names_objects = object->tree->scope != NULL;
    }
    JsonNode *remapped = source->heritage_names_objects ? rn_remapped_components(object->tree->scope, source->heritage,
                                                                                 map_into_instance, instance)
                                                        : NULL;
    /* Most objects name no others, and then all their copies share one base. */
    source->heritage_names_objects = remapped != NULL;
    object->base = remapped ? json_object_new() : json_object_ref(source->heritage);
    if (!remapped)
        return;
    for (RnJsonMember member = rn_json_members(source->heritage); rn_json_next(&member);)
        json_object_set_member(object->base, member.key, json_node_ref(member.value));
    json_object_set_member(object->base, "components", remapped);
}

static void fill(Builder builder);

static RnSceneTree *get_prefab(const Builder *builder, const RnDocument *document) {
    RnSceneTree *outermost = builder->outermost;
    RnSceneTree *prefab =
        document == outermost->document ? outermost : g_hash_table_lookup(outermost->prefabs, document->path);
    if (!prefab && builder->nesting < RN_MAX_PREFAB_DEPTH) {
        prefab = tree_new(outermost->project, outermost->scope, document);
        g_hash_table_insert(outermost->prefabs, g_strdup(document->path), prefab);
        fill((Builder){outermost, prefab, builder->nesting + 1});
    }
    return prefab;
}

static bool fits(const RnSceneObject *instance, const RnSceneTree *prefab) {
    if (instance->index + prefab->objects->len > RN_MAX_OBJECTS)
        return false;
    for (unsigned i = 1; i < prefab->objects->len; i++)
        if (instance->depth + rn_scene_tree_at(prefab, i)->depth >= RN_MAX_OBJECT_DEPTH)
            return false;
    return true;
}

static RnPrefabFault expand(const Builder *builder, RnSceneObject *instance, const char *typed_path) {
    const RnSceneTree *prefab = g_hash_table_lookup(builder->outermost->prefabs, typed_path);
    if (!prefab) {
        g_autofree char *path = rn_path_clean(typed_path);
        const RnDocument *document = path ? rn_project_find(builder->tree->project, path) : NULL;
        if (!document || document->kind != RN_FILE_PREFAB || !document->json)
            return RN_PREFAB_MISSING;
        prefab = get_prefab(builder, document);
    }
    if (prefab && (prefab->is_open || prefab->fault))
        return prefab->is_open ? RN_PREFAB_CIRCULAR : prefab->fault;
    if (!prefab || !fits(instance, prefab))
        return RN_PREFAB_TOO_LARGE;

    inherit(instance, instance, rn_scene_tree_at(prefab, 0));
    for (unsigned i = 1; i < prefab->objects->len; i++) {
        RnSceneObject *source = rn_scene_tree_at(prefab, i);
        RnSceneObject *parent = rn_scene_tree_at(builder->tree, instance->index + source->parent->index);
        RnSceneObject *part = add_object(builder->tree, instance_id_of(instance, source), parent);
        part->end = instance->index + source->end;
        inherit(part, instance, source);
    }
    return RN_PREFAB_FINE;
}

/* The whole */

static void add_entries(const Builder *builder, JsonObject *owner, const char *key, RnSceneObject *parent);

static void add_entry(const Builder *builder, JsonObject *entry, RnSceneObject *parent) {
    RnSceneObject *object = add_object(builder->tree, g_strdup(rn_object_id(entry)), parent);
    object->entry = json_object_ref(entry);
    const char *prefab = rn_json_as_string(json_object_get_member(entry, "prefab"));
    if (prefab && *prefab) {
        object->instance = object;
        object->fault = expand(builder, object, prefab);
        /* A prefab that only lacks another is still worth showing. */
        if (object->fault > RN_PREFAB_MISSING)
            builder->tree->fault = object->fault;
    }
    add_entries(builder, entry, "children", object);
    object->end = builder->tree->objects->len;
}

static void add_entries(const Builder *builder, JsonObject *owner, const char *key, RnSceneObject *parent) {
    JsonArray *entries = rn_json_as_array(json_object_get_member(owner, key));
    for (unsigned i = 0; entries && i < json_array_get_length(entries); i++)
        add_entry(builder, json_array_get_object_element(entries, i), parent);
}

static void fill(Builder builder) {
    const RnDocument *document = builder.tree->document;
    builder.tree->is_open = true;
    if (document->json && document->kind == RN_FILE_PREFAB)
        add_entry(&builder, json_object_get_object_member(document->json, "object"), NULL);
    else if (document->json && document->kind == RN_FILE_SCENE)
        add_entries(&builder, document->json, "objects", NULL);
    builder.tree->is_open = false;
}

RnSceneTree *rn_scene_tree_new(const RnProject *project, const RnScope *scope, const RnDocument *document) {
    RnSceneTree *tree = tree_new(project, scope, document);
    fill((Builder){tree, tree});
    return tree;
}

RnSceneObject *rn_scene_tree_find(const RnSceneTree *tree, const char *id) {
    if (!tree || !id)
        return NULL;
    /* Most trees are only walked. Going backwards leaves the first of those that share an id. */
    for (unsigned i = g_hash_table_size(tree->by_id) == 0 ? tree->objects->len : 0; i-- > 0;)
        g_hash_table_replace(tree->by_id, rn_scene_tree_at(tree, i)->id, rn_scene_tree_at(tree, i));
    return g_hash_table_lookup(tree->by_id, id);
}

bool rn_scene_tree_uses(const RnSceneTree *tree, const char *path) {
    return g_str_equal(path, tree->document->path) || g_hash_table_contains(tree->prefabs, path);
}

static int by_index(const void *a, const void *b) {
    return (int)(*(RnSceneObject *const *)a)->index - (int)(*(RnSceneObject *const *)b)->index;
}

GPtrArray *rn_scene_outermost(const GPtrArray *objects) {
    GPtrArray *sorted = g_ptr_array_new();
    g_ptr_array_extend(sorted, (GPtrArray *)objects, NULL, NULL);
    g_ptr_array_sort(sorted, by_index);
    unsigned kept = 0;
    for (unsigned i = 0; i < sorted->len; i++)
        if (kept == 0 || !rn_scene_object_is_inside(sorted->pdata[i], sorted->pdata[kept - 1]))
            sorted->pdata[kept++] = sorted->pdata[i];
    g_ptr_array_set_size(sorted, (int)kept);
    return sorted;
}
