#include "graph/scene/presets.h"

#include "graph/model/graph.h"
#include "graph/scene/preset-resources.h"

#include <string.h>

#define FOLDER "/io/github/runnel/Runnel/presets/"
#define ENDING ".preset.json"

GBytes *rn_preset_read_file(const char *name) {
    g_autofree char *path = g_strconcat(FOLDER, name, NULL);
    GBytes *bytes = g_resource_lookup_data(rn_preset_get_resource(), path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
    g_assert(bytes);
    return bytes;
}

static RnPreset *read_preset(const char *name) {
    g_autoptr(GBytes) bytes = rn_preset_read_file(name);
    JsonNode *json = rn_json_parse(g_bytes_get_data(bytes, NULL), name, NULL, NULL);
    JsonObject *keys = rn_json_as_object(json);
    g_assert(keys);
    RnPreset *preset = g_new(RnPreset, 1);
    *preset = (RnPreset){
        .id = g_strndup(name, strlen(name) - strlen(ENDING)),
        .label = json_object_get_string_member(keys, "label"),
        .help = json_object_get_string_member(keys, "help"),
        .category = json_object_get_string_member(keys, "category"),
        .icon = rn_settings_get_string(keys, "icon", NULL),
        .objects = json_object_get_array_member(keys, "objects"),
        .files = rn_json_as_array(json_object_get_member(keys, "files")),
        .sheets = json_object_get_member(keys, "sheets"),
        .takes = rn_settings_get_string(keys, "takes", NULL),
        .shares = rn_settings_get_string(keys, "shares", NULL),
        .json = json,
    };
    return preset;
}

static void preset_free(void *data) {
    RnPreset *preset = data;
    g_free(preset->id);
    json_node_unref(preset->json);
    g_free(preset);
}

static int compare_presets(const void *a, const void *b) {
    const RnPreset *first = *(RnPreset *const *)a, *second = *(RnPreset *const *)b;
    int order = strcmp(first->category, second->category);
    return order != 0 ? order : strcmp(first->label, second->label);
}

GPtrArray *rn_presets_load(void) {
    GPtrArray *presets = g_ptr_array_new_with_free_func(preset_free);
    g_auto(GStrv) names =
        g_resource_enumerate_children(rn_preset_get_resource(), FOLDER, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
    for (char **name = names; *name; name++)
        if (g_str_has_suffix(*name, ENDING))
            g_ptr_array_add(presets, read_preset(*name));
    g_ptr_array_sort(presets, compare_presets);
    return presets;
}

const RnPreset *rn_presets_find(const GPtrArray *presets, const char *id) {
    for (unsigned i = 0; i < presets->len; i++)
        if (g_str_equal(((RnPreset *)presets->pdata[i])->id, id))
            return presets->pdata[i];
    return NULL;
}
