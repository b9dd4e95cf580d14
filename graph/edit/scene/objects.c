#include "graph/edit/scene/objects.h"

#include "graph/edit/change.h"
#include "graph/edit/scene/entries.h"
#include "graph/project/scene-json.h"
#include "runtime/schema/i18n.h"

/* Lists of children. Each that a command touches is written once, however many objects come and go. */

typedef struct {
    const JsonObject *before; /* NULL for the end. */
    GPtrArray *entries;
} Arrivals;

typedef struct {
    RnEdit edit;
    RnSceneTree *tree;
    GPtrArray *parents;
    GHashTable *arrivals; /* By parent. */
    GHashTable *leaving;  /* A set of entries. */
} Shuffle;

static GPtrArray *entries_new(void) {
    return g_ptr_array_new_with_free_func((GDestroyNotify)json_object_unref);
}

static void arrivals_free(void *data) {
    g_ptr_array_unref(((Arrivals *)data)->entries);
    g_free(data);
}

static Shuffle shuffle_begin(RnEdit edit, RnSceneTree *tree) {
    return (Shuffle){{edit.history, tree->document},
                     tree,
                     g_ptr_array_new(),
                     g_hash_table_new_full(NULL, NULL, NULL, arrivals_free),
                     g_hash_table_new(NULL, NULL)};
}

static Arrivals *arrivals_in(Shuffle *self, RnSceneObject *parent) {
    Arrivals *arrivals = g_hash_table_lookup(self->arrivals, parent);
    if (!arrivals) {
        arrivals = g_memdup2(&(Arrivals){NULL, entries_new()}, sizeof *arrivals);
        g_hash_table_insert(self->arrivals, parent, arrivals);
        g_ptr_array_add(self->parents, parent);
    }
    return arrivals;
}

static void shuffle_out(Shuffle *self, const RnSceneObject *object) {
    arrivals_in(self, object->parent);
    g_hash_table_add(self->leaving, object->entry);
}

static void shuffle_in(Shuffle *self, JsonObject *entry, RnSceneObject *parent, const JsonObject *before) {
    arrivals_in(self, parent)->before = before;
    g_ptr_array_add(arrivals_in(self, parent)->entries, json_object_ref(entry));
}

static void rewrite_list(const Shuffle *self, const RnSceneObject *parent) {
    const Arrivals *arrivals = g_hash_table_lookup(self->arrivals, parent);
    JsonObject *owner = parent ? parent->entry : self->tree->document->json;
    const char *key = parent ? "children" : "objects";
    JsonArray *old = rn_json_as_array(json_object_get_member(owner, key));
    g_autoptr(JsonArray) list = json_array_new();
    unsigned count = old ? json_array_get_length(old) : 0, arrived = 0;
    for (unsigned i = 0; i <= count; i++) {
        JsonObject *entry = i < count ? json_array_get_object_element(old, i) : NULL;
        for (; (!entry || entry == arrivals->before) && arrived < arrivals->entries->len; arrived++)
            json_array_add_object_element(list, json_object_ref(arrivals->entries->pdata[arrived]));
        if (entry && !g_hash_table_contains(self->leaving, entry))
            json_array_add_element(list, json_node_ref(json_array_get_element(old, i)));
    }
    bool is_same = json_array_get_length(list) == count;
    for (unsigned i = 0; is_same && i < count; i++)
        is_same = json_array_get_object_element(list, i) == json_array_get_object_element(old, i);
    if (is_same)
        return;
    rn_change_json_object(self->edit, owner, NULL);
    if (parent && json_array_get_length(list) == 0)
        json_object_remove_member(owner, key);
    else
        json_object_set_array_member(owner, key, g_steal_pointer(&list));
}

/* Tells the step of an object that comes or goes, so that undo and redo can show it. */
static void note_item(const Shuffle *self, JsonObject *entry) {
    rn_change_json_object(self->edit, entry, rn_object_id(entry));
}

static void shuffle_end(Shuffle *self) {
    for (unsigned i = 0; i < self->parents->len; i++)
        rewrite_list(self, self->parents->pdata[i]);
    g_ptr_array_unref(self->parents);
    g_hash_table_unref(self->arrivals);
    g_hash_table_unref(self->leaving);
}

/* Checks */

static bool refuse_part(const RnSceneObject *part, GError **error) {
    return rn_edit_refuse(error, _("“%s” is part of a prefab. Open the prefab to change what is in it."),
                          rn_scene_object_title(part));
}

bool rn_check_movable(const GPtrArray *objects, GError **error) {
    for (unsigned i = 0; i < objects->len; i++) {
        const RnSceneObject *object = objects->pdata[i];
        if (rn_scene_object_is_part(object))
            return refuse_part(object, error);
        if (!object->parent && object->tree->document->kind == RN_FILE_PREFAB)
            return rn_edit_refuse(error, _("“%s” is the prefab itself, and stays at its top."),
                                  rn_scene_object_title(object));
    }
    return true;
}

/* Fills in a prefab's own object for NULL. */
static bool check_parent(const RnSceneTree *tree, RnSceneObject **parent, GError **error) {
    if (!*parent && tree->document->kind == RN_FILE_PREFAB)
        *parent = rn_scene_tree_at(tree, 0);
    cairo_matrix_t matrix = rn_scene_object_matrix(*parent);
    if (*parent && rn_scene_object_is_part(*parent))
        return refuse_part(*parent, error);
    return cairo_matrix_invert(&matrix) == CAIRO_STATUS_SUCCESS ||
           rn_edit_refuse(error, _("“%s” is scaled to nothing, so nothing could keep its place inside it."),
                          rn_scene_object_title(*parent));
}

static RnSceneTree *tree_of(const GPtrArray *objects) {
    return ((RnSceneObject *)objects->pdata[0])->tree;
}

/* Adding and removing */

/* Each entry goes into the parent with its index. */
static GPtrArray *add_entries(RnEdit edit, RnSceneTree *tree, const GPtrArray *entries, const GPtrArray *parents,
                              GError **error) {
    unsigned count = tree->objects->len;
    for (unsigned i = 0; i < entries->len; i++)
        if (!rn_entry_check_fits(entries->pdata[i], tree, parents->pdata[i], &count, error))
            return NULL;
    rn_entries_adopt(entries, tree);
    GPtrArray *ids = g_ptr_array_new_with_free_func(g_free);
    Shuffle shuffle = shuffle_begin(edit, tree);
    for (unsigned i = 0; i < entries->len; i++) {
        shuffle_in(&shuffle, entries->pdata[i], parents->pdata[i], NULL);
        note_item(&shuffle, entries->pdata[i]);
        g_ptr_array_add(ids, g_strdup(rn_object_id(entries->pdata[i])));
    }
    shuffle_end(&shuffle);
    return ids;
}

GPtrArray *rn_edit_insert_objects(RnEdit edit, RnSceneTree *tree, RnSceneObject *parent, JsonArray *entries,
                                  RnVec2 shift, GError **error) {
    if (!check_parent(tree, &parent, error))
        return NULL;
    g_autoptr(GPtrArray) copies = entries_new(), parents = g_ptr_array_new();
    for (unsigned i = 0; i < json_array_get_length(entries); i++) {
        g_autoptr(JsonNode) node = rn_json_copy(json_array_get_element(entries, i));
        JsonObject *copy = json_node_dup_object(node);
        rn_entry_place(copy, rn_matrix_then(rn_entry_matrix(copy), rn_matrix_shift(shift)),
                       rn_scene_object_matrix(parent));
        g_ptr_array_add(copies, copy);
        g_ptr_array_add(parents, parent);
    }
    return add_entries(edit, tree, copies, parents, error);
}

GPtrArray *rn_edit_duplicate_objects(RnEdit edit, const GPtrArray *objects, RnVec2 shift, GError **error) {
    g_autoptr(GPtrArray) originals = rn_scene_outermost(objects), copies = entries_new(), parents = g_ptr_array_new();
    if (!rn_check_movable(originals, error))
        return NULL;
    for (unsigned i = 0; i < originals->len; i++) {
        RnSceneObject *original = originals->pdata[i];
        JsonObject *copy = rn_entry_copy(original, false);
        cairo_matrix_t outer = rn_scene_object_matrix(original->parent);
        rn_entry_place(copy, rn_matrix_then(rn_matrix_then(rn_entry_matrix(copy), outer), rn_matrix_shift(shift)),
                       outer);
        g_ptr_array_add(copies, copy);
        g_ptr_array_add(parents, original->parent);
    }
    return add_entries(edit, tree_of(objects), copies, parents, error);
}

bool rn_edit_remove_objects(RnEdit edit, const GPtrArray *objects, GError **error) {
    g_autoptr(GPtrArray) outermost = rn_scene_outermost(objects);
    if (!rn_check_movable(outermost, error))
        return false;
    Shuffle shuffle = shuffle_begin(edit, tree_of(objects));
    for (unsigned i = 0; i < outermost->len; i++) {
        shuffle_out(&shuffle, outermost->pdata[i]);
        note_item(&shuffle, ((RnSceneObject *)outermost->pdata[i])->entry);
    }
    shuffle_end(&shuffle);
    return true;
}

/* Rearranging */

/* Whether they and their descendants fit with the outermost at `depth`. */
static bool check_depths(const GPtrArray *objects, unsigned depth, GError **error) {
    for (unsigned i = 0; i < objects->len; i++) {
        const RnSceneObject *object = objects->pdata[i];
        for (unsigned k = object->index; k < object->end; k++)
            if (!rn_check_depth(depth + rn_scene_tree_at(object->tree, k)->depth - object->depth, error))
                return false;
    }
    return true;
}

/* Takes them out of their lists, with the poses that keep them in place under a parent with the matrix `outer`. */
static void lift(Shuffle *shuffle, const GPtrArray *objects, cairo_matrix_t outer) {
    g_autoptr(GArray) changes = rn_field_changes_new();
    for (unsigned i = 0; i < objects->len; i++) {
        rn_changes_place(changes, objects->pdata[i], rn_scene_object_matrix(objects->pdata[i]), outer);
        shuffle_out(shuffle, objects->pdata[i]);
    }
    rn_edit_set_fields(shuffle->edit, changes);
}

bool rn_edit_move_objects(RnEdit edit, const GPtrArray *objects, RnSceneObject *parent, RnSceneObject *before,
                          GError **error) {
    g_autoptr(GPtrArray) moved = rn_scene_outermost(objects);
    if (!rn_check_movable(moved, error) || !check_parent(tree_of(objects), &parent, error) ||
        !check_depths(moved, parent ? parent->depth + 1 : 0, error))
        return false;
    for (unsigned i = 0; parent && i < moved->len; i++)
        if (rn_scene_object_is_inside(parent, moved->pdata[i]))
            return rn_edit_refuse(error, _("An object cannot go inside itself."));
    Shuffle shuffle = shuffle_begin(edit, tree_of(objects));
    lift(&shuffle, moved, rn_scene_object_matrix(parent));
    for (unsigned i = 0; i < moved->len; i++)
        shuffle_in(&shuffle, ((RnSceneObject *)moved->pdata[i])->entry, parent, before ? before->entry : NULL);
    shuffle_end(&shuffle);
    return true;
}

static const JsonObject *first_sibling(const RnSceneObject *object) {
    const RnSceneObject *sibling = rn_scene_tree_at(object->tree, object->parent ? object->parent->index + 1 : 0);
    while (rn_scene_object_is_part(sibling))
        sibling = rn_scene_tree_at(object->tree, sibling->end);
    return sibling->entry;
}

bool rn_edit_restack_objects(RnEdit edit, const GPtrArray *objects, bool to_front, GError **error) {
    g_autoptr(GPtrArray) moved = rn_scene_outermost(objects);
    if (!rn_check_movable(moved, error))
        return false;
    Shuffle shuffle = shuffle_begin(edit, tree_of(objects));
    for (unsigned i = 0; i < moved->len; i++) {
        const RnSceneObject *object = moved->pdata[i];
        shuffle_out(&shuffle, object);
        shuffle_in(&shuffle, object->entry, object->parent, to_front ? NULL : first_sibling(object));
    }
    shuffle_end(&shuffle);
    return true;
}

GPtrArray *rn_edit_group_objects(RnEdit edit, const GPtrArray *objects, const char *name, GError **error) {
    g_autoptr(GPtrArray) members = rn_scene_outermost(objects), entries = entries_new();
    const RnSceneObject *last = members->pdata[members->len - 1];
    RnSceneObject *parent = last->parent;
    if (!rn_check_movable(members, error) || !check_parent(last->tree, &parent, error) ||
        !check_depths(members, last->depth + 1, error))
        return NULL;
    JsonObject *group = json_object_new();
    g_autofree char *id = rn_id_from_name(name);
    json_object_set_string_member(group, "id", id);
    json_object_set_string_member(group, "name", name);
    g_ptr_array_add(entries, group);
    rn_entries_adopt(entries, last->tree);

    cairo_matrix_t outer = rn_scene_object_matrix(parent), matrix = outer;
    RnVec2 center = rn_rect_center(rn_frame_bounds(rn_frame_of_objects(members)));
    matrix.x0 = round(center.x);
    matrix.y0 = round(center.y);
    rn_entry_place(group, matrix, outer);
    JsonArray *children = json_array_new();
    for (unsigned i = 0; i < members->len; i++)
        json_array_add_object_element(children, json_object_ref(((RnSceneObject *)members->pdata[i])->entry));
    json_object_set_array_member(group, "children", children);

    Shuffle shuffle = shuffle_begin(edit, last->tree);
    note_item(&shuffle, group);
    lift(&shuffle, members, rn_matrix_then(rn_entry_matrix(group), outer));
    shuffle_in(&shuffle, group, parent, last->entry);
    shuffle_end(&shuffle);
    GPtrArray *ids = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(ids, g_strdup(rn_object_id(group)));
    return ids;
}

GPtrArray *rn_edit_ungroup_object(RnEdit edit, RnSceneObject *group, GError **error) {
    g_autoptr(GPtrArray) children = g_ptr_array_new(), itself = g_ptr_array_new();
    g_autoptr(GPtrArray) ids = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(itself, group);
    for (unsigned i = group->index + 1; i < group->end; i = rn_scene_tree_at(group->tree, i)->end) {
        g_ptr_array_add(children, rn_scene_tree_at(group->tree, i));
        g_ptr_array_add(ids, g_strdup(rn_scene_tree_at(group->tree, i)->id));
    }
    RnSceneObject *parent = group->parent;
    if (!rn_check_movable(itself, error) || !rn_check_movable(children, error) ||
        !check_parent(group->tree, &parent, error))
        return NULL;
    bool stays = !rn_scene_object_is_group(group);
    Shuffle shuffle = shuffle_begin(edit, group->tree);
    lift(&shuffle, children, rn_scene_object_matrix(parent));
    shuffle_out(&shuffle, group);
    if (stays)
        shuffle_in(&shuffle, group->entry, parent, group->entry);
    for (unsigned i = 0; i < children->len; i++)
        shuffle_in(&shuffle, ((RnSceneObject *)children->pdata[i])->entry, parent, group->entry);
    shuffle_end(&shuffle);
    return g_steal_pointer(&ids);
}

/* The clipboard */

char *rn_objects_to_text(const GPtrArray *objects) {
    g_autoptr(GPtrArray) outermost = rn_scene_outermost(objects);
    g_autoptr(JsonObject) scene = json_object_new();
    JsonArray *entries = json_array_new();
    json_object_set_array_member(scene, "objects", entries);
    for (unsigned i = 0; i < outermost->len; i++) {
        RnSceneObject *object = outermost->pdata[i];
        JsonObject *copy = rn_entry_copy(object, false);
        /* A rotation or scale that it inherits must be in the copy before the pose can be worked out from that. */
        for (const char *const *key = RN_CHOICES("rotation", "scaleX", "scaleY"); object->parent && *key; key++)
            if (rn_scene_object_get(object, NULL, *key))
                json_object_set_member(copy, *key, rn_json_copy(rn_scene_object_get(object, NULL, *key)));
        if (object->parent)
            rn_entry_place(copy, rn_scene_object_matrix(object), RN_IDENTITY);
        json_array_add_object_element(entries, copy);
    }
    return rn_scene_to_text(scene);
}

JsonArray *rn_objects_from_text(const char *text) {
    g_autoptr(JsonNode) root = rn_json_parse(text, "", NULL, NULL);
    JsonObject *scene = rn_json_as_object(root);
    if (!scene || !rn_scene_check_outline(&(RnFileOutline){""}, scene, RN_FILE_SCENE))
        return NULL;
    JsonArray *entries = rn_json_as_array(json_object_get_member(scene, "objects"));
    return entries && json_array_get_length(entries) > 0 ? json_array_ref(entries) : NULL;
}

RnVec2 rn_entries_center(JsonArray *entries) {
    RnRect all = {0};
    for (unsigned i = 0; i < json_array_get_length(entries); i++) {
        cairo_matrix_t matrix = rn_entry_matrix(json_array_get_object_element(entries, i));
        RnRect point = {matrix.x0, matrix.y0, 0, 0};
        all = i == 0 ? point : rn_rect_union(all, point);
    }
    return rn_rect_center(all);
}
