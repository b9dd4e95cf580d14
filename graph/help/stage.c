/* The scene of an example: a floor, a target, and a hero or a preset's objects, as an entry's directions change them.
 */
#include "graph/help/help-private.h"

#include "graph/project/project-private.h"
#include "graph/scene/presets.h"

enum {
    HERO_X = 240,
    HERO_Y = 220,
};

static JsonNode *parse_members(const char *members) {
    g_autofree char *text = g_strconcat("{", members, "}", NULL);
    JsonNode *node = rn_json_parse(text, "help", NULL, NULL);
    if (!node)
        g_error("An example has a direction that is not JSON: %s", members);
    return node;
}

/* Objects are merged, null removes, and anything else replaces. */
static void merge(JsonObject *into, JsonObject *from) {
    for (RnJsonMember each = rn_json_members(from); rn_json_next(&each);) {
        JsonObject *old = rn_json_as_object(json_object_get_member(into, each.key));
        if (old && rn_json_as_object(each.value))
            merge(old, rn_json_as_object(each.value));
        else if (json_node_is_null(each.value))
            json_object_remove_member(into, each.key);
        else
            json_object_set_member(into, each.key, rn_json_copy(each.value));
    }
}

static void merge_members(JsonObject *into, const char *members) {
    g_autoptr(JsonNode) node = members ? parse_members(members) : NULL;
    merge(into, rn_json_as_object(node));
}

static JsonObject *components_of(JsonObject *object) {
    if (!json_object_has_member(object, "components"))
        json_object_set_object_member(object, "components", json_object_new());
    return json_object_get_object_member(object, "components");
}

static JsonObject *add_object(JsonArray *objects, JsonNode *object) {
    json_array_add_element(objects, object);
    return json_node_get_object(object);
}

static void move_by(JsonObject *object, const char *axis, double by) {
    json_object_set_member(object, axis, rn_json_new_number(rn_settings_get_number(object, axis, 0) + by));
}

/* Gives the first of its objects that has the component, or else its first. */
static JsonObject *place_preset(RnProject *project, const RnPreset *preset, JsonArray *objects, const char *component) {
    g_assert(preset);
    JsonObject *first = NULL, *holder = NULL;
    for (unsigned i = 0; i < json_array_get_length(preset->objects); i++) {
        JsonObject *object = add_object(objects, rn_json_copy(json_array_get_element(preset->objects, i)));
        move_by(object, "x", HERO_X);
        move_by(object, "y", HERO_Y);
        first = first ? first : object;
        if (!holder && component && json_object_has_member(components_of(object), component))
            holder = object;
    }
    for (unsigned i = 0; preset->files && i < json_array_get_length(preset->files); i++) {
        const char *name = json_array_get_string_element(preset->files, i);
        g_autoptr(GBytes) bytes = rn_preset_read_file(name);
        rn_example_add_file(project, name, bytes);
    }
    if (preset->sheets)
        json_object_set_member(rn_project_settings(project)->json, "sheets", rn_json_copy(preset->sheets));
    return holder ? holder : first;
}

static void cast_hero(JsonObject *hero, const char *component, const char *graph) {
    JsonObject *components = components_of(hero);
    g_autofree char *name = rn_graph_name_of(graph);
    g_autofree char *runs = rn_path_is_brain(graph) ? g_strdup_printf("\"aiBrain\": {\"behavior\": \"%s\"}", graph)
                                                    : g_strdup_printf("\"%s\": {}", name);
    if (component && !json_object_has_member(components, component))
        json_object_set_object_member(components, component, json_object_new());
    merge_members(components, runs);
}

static void nest(JsonArray *objects, JsonObject *child, const char *parent) {
    JsonArray *children = json_array_new();
    json_array_add_object_element(children, json_object_ref(child));
    for (unsigned i = json_array_get_length(objects); i-- > 0;)
        if (json_array_get_object_element(objects, i) == child)
            json_array_remove_element(objects, i);
    json_object_set_array_member(add_object(objects, parse_members(parent)), "children", children);
}

void rn_stage_example(const RnHelp *help, RnProject *project, const RnBookEntry *entry, const RnDescriptor *owner,
                      const char *graph, GString *mentions) {
    const RnBookEntry *stage = rn_book_find(help, "stage", NULL);
    const char *component = owner && owner->kind == RN_DESCRIPTOR_COMPONENT ? owner->id : NULL;
    const char *preset = rn_entry_direction(entry, "preset");
    rn_project_include(project, rn_document_new(RN_SETTINGS_FILE));
    g_autoptr(JsonNode) root = parse_members(rn_entry_direction(stage, "scene"));
    JsonObject *scene = json_node_get_object(root);
    JsonArray *objects = json_array_new();
    json_object_set_array_member(scene, "objects", objects);
    add_object(objects, parse_members(rn_entry_direction(stage, "floor")));
    JsonObject *target = add_object(objects, parse_members(rn_entry_direction(stage, "target")));
    JsonObject *hero = preset ? place_preset(project, rn_presets_find(help->presets, preset), objects, component)
                              : add_object(objects, parse_members(rn_entry_direction(stage, "hero")));
    cast_hero(hero, component, graph);

    for (unsigned i = 0; i < entry->directions->len; i++) {
        const char *direction = entry->directions->pdata[i];
        merge_members(target, rn_direction_after(direction, "target"));
        merge_members(hero, rn_direction_after(direction, "hero"));
        merge_members(components_of(hero), rn_direction_after(direction, "with"));
        if (rn_direction_after(direction, "object"))
            add_object(objects, parse_members(rn_direction_after(direction, "object")));
        if (rn_direction_after(direction, "bring"))
            g_string_append_printf(mentions, "\"%s\"", rn_direction_after(direction, "bring"));
    }
    if (rn_entry_direction(entry, "parent"))
        nest(objects, hero, rn_entry_direction(entry, "parent"));
    g_autofree char *text = rn_json_to_line(root);
    rn_project_include(project, rn_document_parse(RN_DEFAULT_SCENE, text));
    g_string_append(mentions, text);
}
