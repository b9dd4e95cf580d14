#include "ui/outline/listing.h"

#include "ui/widgets/filter.h"

bool rn_outline_is_open(const RnSceneObject *object, GHashTable *flipped) {
    return (object->instance == object) == (bool)g_hash_table_contains(flipped, object->id);
}

char *rn_outline_list_groups(const RnSceneObject *object) {
    GString *all = g_string_new(NULL);
    JsonArray *groups = rn_json_as_array(rn_scene_object_get(object, NULL, "groups"));
    for (unsigned i = 0; groups && i < json_array_get_length(groups); i++) {
        const char *group = rn_json_as_string(json_array_get_element(groups, i));
        if (group && *group)
            g_string_append(g_string_append(all, all->len > 0 ? ", " : ""), group);
    }
    return g_string_free(all, FALSE);
}

static bool matches(const RnSceneObject *object, char **words, GPtrArray *scratch) {
    g_autofree char *groups = rn_outline_list_groups(object);
    g_ptr_array_set_size(scratch, 0);
    g_ptr_array_add(scratch, (char *)rn_scene_object_title(object));
    g_ptr_array_add(scratch, object->entry ? object->id : object->source->id);
    g_ptr_array_add(scratch, groups);
    rn_scene_object_list_components(object, scratch);
    g_ptr_array_add(scratch, NULL);
    g_autofree char *all = g_strjoinv(" ", (char **)scratch->pdata);
    return rn_filter_passes(words, all);
}

GPtrArray *rn_outline_list(const RnSceneTree *tree, GHashTable *flipped, const char *query) {
    GPtrArray *listed = g_ptr_array_new();
    g_auto(GStrv) words = rn_filter_words(query);
    g_autoptr(GPtrArray) scratch = g_ptr_array_new();
    for (unsigned i = 0; tree && i < tree->objects->len;) {
        RnSceneObject *object = rn_scene_tree_at(tree, i);
        if (!*query || matches(object, words, scratch))
            g_ptr_array_add(listed, object);
        i = *query || !rn_scene_object_has_children(object) || rn_outline_is_open(object, flipped) ? i + 1
                                                                                                   : object->end;
    }
    return listed;
}
