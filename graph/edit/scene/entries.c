#include "graph/edit/scene/entries.h"

#include "graph/edit/nodes.h"
#include "graph/project/scene-json.h"
#include "graph/scene/references.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/maxima.h"

#include <string.h>

/* Copying */

JsonObject *rn_entry_copy(RnSceneObject *object, bool unlinks) {
    unlinks = rn_scene_object_is_part(object) || (unlinks && object->source);
    JsonObject *entry = json_object_new();
    json_object_set_string_member(entry, "id", object->id);
    JsonObject *values = unlinks ? rn_scene_object_values(object) : object->entry;
    for (RnJsonMember member = rn_json_members(values); rn_json_next(&member);) {
        JsonObject *inner = rn_json_as_object(member.value);
        bool is_needless =
            unlinks && (rn_holder_key_is_outline(member.key) || (inner && json_object_get_size(inner) == 0));
        if (!is_needless && !g_str_equal(member.key, "children") && !g_str_equal(member.key, "id"))
            json_object_set_member(entry, member.key, rn_json_copy(member.value));
    }
    g_autoptr(JsonArray) children = json_array_new();
    for (unsigned i = object->index + 1; i < object->end; i = rn_scene_tree_at(object->tree, i)->end)
        if (unlinks || !rn_scene_object_is_part(rn_scene_tree_at(object->tree, i)))
            json_array_add_object_element(children, rn_entry_copy(rn_scene_tree_at(object->tree, i), false));
    if (json_array_get_length(children) > 0)
        json_object_set_array_member(entry, "children", g_steal_pointer(&children));
    rn_holder_put_in_order(entry);
    return entry;
}

cairo_matrix_t rn_entry_matrix(JsonObject *entry) {
    return rn_scene_object_matrix(&(RnSceneObject){.entry = entry});
}

void rn_entry_place(JsonObject *entry, cairo_matrix_t matrix, cairo_matrix_t outer) {
    g_autoptr(GArray) changes = rn_field_changes_new();
    RnSceneObject loose = {.entry = entry};
    rn_changes_place(changes, &loose, matrix, outer);
    for (unsigned i = 0; i < changes->len; i++) {
        const RnFieldChange *change = &g_array_index(changes, RnFieldChange, i);
        json_object_set_member(entry, change->field, json_node_ref(change->literal));
    }
    rn_holder_put_in_order(entry);
}

/* Ids and names */

char *rn_id_from_name(const char *name) {
    GString *id = g_string_new(NULL);
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        if (g_unichar_isalnum(g_utf8_get_char(at)))
            g_string_append_unichar(id, g_unichar_tolower(g_utf8_get_char(at)));
        else if (id->len > 0 && id->str[id->len - 1] != '-')
            g_string_append_c(id, '-');
    }
    if (id->len > 0 && id->str[id->len - 1] == '-')
        g_string_truncate(id, id->len - 1);
    return g_string_free(id->len > 0 && !g_str_equal(id->str, "self") ? id : g_string_assign(id, "object"), FALSE);
}

/* Hands out texts that are not taken. */
typedef struct {
    GHashTable *taken;
    GHashTable *next_numbers; /* By stem, so that many copies do not each count from the start. */
    const char *gap;
} Namer;

static Namer namer_new(const char *gap) {
    return (Namer){rn_id_set_new(), g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL), gap};
}

static void namer_clear(Namer *namer) {
    g_hash_table_unref(namer->taken);
    g_hash_table_unref(namer->next_numbers);
}

/* "coin3" gives "coin4" or the next that is free. */
static const char *take(Namer *namer, const char *wanted) {
    size_t length = strlen(wanted);
    while (length > 1 && (g_ascii_isdigit(wanted[length - 1]) || wanted[length - 1] == *namer->gap))
        length--;
    char *stem = g_strndup(wanted, length), *text = g_strdup(wanted);
    unsigned number = MAX(GPOINTER_TO_UINT(g_hash_table_lookup(namer->next_numbers, stem)), 2);
    for (; g_hash_table_contains(namer->taken, text); number++) {
        g_free(text);
        text = g_strdup_printf("%s%s%u", stem, namer->gap, number);
    }
    g_hash_table_replace(namer->next_numbers, stem, GUINT_TO_POINTER(number));
    g_hash_table_add(namer->taken, text);
    return text;
}

typedef struct {
    const RnSceneTree *tree;
    Namer ids;
    GHashTable *new_ids; /* By the old. */
} Adoption;

static Adoption adoption_new(const RnSceneTree *tree) {
    Adoption self = {tree, namer_new(""), g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    for (unsigned i = 0; i < tree->objects->len; i++)
        g_hash_table_add(self.ids.taken, g_strdup(rn_scene_tree_at(tree, i)->id));
    return self;
}

/* Only parts have a slash in their ids, so that no instance can come to clash with another object. */
static void give_id(JsonObject *holder, const char *id, void *context) {
    Adoption *self = context;
    if (!rn_object_id(holder))
        return;
    const char *slash = strrchr(id, '/'), *new_id = take(&self->ids, !slash ? id : slash[1] ? slash + 1 : "object");
    g_hash_table_replace(self->new_ids, g_strdup(id), g_strdup(new_id));
    json_object_set_string_member(holder, "id", new_id);
}

static void give_id_to_part(JsonObject *holder, const char *id, void *context) {
    const RnSceneObject *object = rn_scene_tree_find(((Adoption *)context)->tree, id);
    if (object && rn_scene_object_is_part(object))
        give_id(holder, id, context);
}

GHashTable *rn_entries_rename_parts(const GPtrArray *entries, const RnSceneTree *tree) {
    Adoption self = adoption_new(tree);
    for (unsigned i = 0; i < entries->len; i++)
        rn_entry_visit_holders(entries->pdata[i], give_id_to_part, &self);
    namer_clear(&self.ids);
    return self.new_ids;
}

/* A part follows its instance. */
static char *map_to_new_id(const char *id, void *context) {
    const Adoption *self = context;
    for (size_t length = strlen(id); length > 0; length--) {
        g_autofree char *head = id[length] == '/' || id[length] == '\0' ? g_strndup(id, length) : NULL;
        const char *new_id = head ? g_hash_table_lookup(self->new_ids, head) : NULL;
        if (new_id)
            return g_strconcat(new_id, id + length, NULL);
    }
    return NULL;
}

static void follow_ids(JsonObject *holder, const char *id, void *context) {
    rn_remap_components(((Adoption *)context)->tree->scope, rn_object_components(holder), map_to_new_id, context);
}

void rn_entries_adopt(const GPtrArray *entries, const RnSceneTree *tree) {
    Adoption self = adoption_new(tree);
    Namer names = namer_new(" ");
    for (unsigned i = 0; i < tree->objects->len; i++)
        g_hash_table_add(names.taken, g_strdup(rn_scene_object_title(rn_scene_tree_at(tree, i))));
    for (unsigned i = 0; i < entries->len; i++) {
        const char *name = rn_json_as_string(json_object_get_member(entries->pdata[i], "name"));
        if (name)
            json_object_set_string_member(entries->pdata[i], "name", take(&names, name));
        rn_entry_visit_holders(entries->pdata[i], give_id, &self);
    }
    for (unsigned i = 0; i < entries->len; i++)
        rn_entry_visit_holders(entries->pdata[i], follow_ids, &self);
    namer_clear(&self.ids);
    namer_clear(&names);
    g_hash_table_unref(self.new_ids);
}

/* Limits */

bool rn_check_depth(unsigned depth, GError **error) {
    return depth < RN_MAX_OBJECT_DEPTH ||
           rn_edit_refuse(error, _("That would go over the limit of %d objects inside each other."),
                          RN_MAX_OBJECT_DEPTH);
}

static bool check_prefab(const char *path, const RnSceneTree *tree, GError **error) {
    const RnDocument *document = tree->document->kind == RN_FILE_PREFAB ? rn_project_find(tree->project, path) : NULL;
    g_autoptr(RnSceneTree) prefab = document ? rn_scene_tree_new(tree->project, NULL, document) : NULL;
    if (!prefab || !rn_scene_tree_uses(prefab, tree->document->path))
        return true;
    if (document == tree->document)
        return rn_edit_refuse(error, _("A prefab cannot contain itself."));
    return rn_edit_refuse(error, _("A prefab cannot contain itself, and this one is inside “%s”."), path);
}

static bool check_entry(JsonObject *entry, const RnSceneTree *tree, unsigned depth, unsigned *count, GError **error) {
    const char *prefab = rn_json_as_string(json_object_get_member(entry, "prefab"));
    if (++*count > RN_MAX_OBJECTS)
        return rn_edit_refuse(error, _("That would go over the limit of %d objects."), RN_MAX_OBJECTS);
    if (!rn_check_depth(depth, error) || (prefab && !check_prefab(prefab, tree, error)))
        return false;
    JsonArray *children = rn_json_as_array(json_object_get_member(entry, "children"));
    for (unsigned i = 0; children && i < json_array_get_length(children); i++)
        if (!check_entry(json_array_get_object_element(children, i), tree, depth + 1, count, error))
            return false;
    return true;
}

bool rn_entry_check_fits(JsonObject *entry, const RnSceneTree *tree, const RnSceneObject *parent, unsigned *count,
                         GError **error) {
    return check_entry(entry, tree, parent ? parent->depth + 1 : 0, count, error);
}
