#include "graph/scene/extent.h"

#include "graph/import/import.h"
#include "graph/scene/pose.h"
#include "runtime/schema/literal.h"
#include "runtime/schema/tiles.h"

#define LEVEL_ID "level"

static double read_map_field(const RnSceneObject *object, const char *id) {
    const RnParameter *about = &rn_scene_object_field(object, RN_TILE_MAP_ID, id)->about;
    g_autoptr(JsonNode) value = rn_scene_object_read(object, RN_TILE_MAP_ID, about);
    return about->choices ? rn_parameter_find_choice(about, json_node_get_string(value))
                          : CLAMP(floor(json_node_get_double(value)), about->minimum, about->maximum);
}

static RnRect box_of_map(const RnSceneObject *object) {
    RnVec2 size = rn_tile_grid_size(&(RnTileGrid){
        (RnGridKind)read_map_field(object, "grid"),
        (int)read_map_field(object, "mapWidth"),
        (int)read_map_field(object, "mapHeight"),
        {read_map_field(object, "tileWidth"), read_map_field(object, "tileHeight")},
    });
    return (RnRect){0, 0, size.x, size.y};
}

/* The text in a component's field that has a hint; or NULL. */
static const char *read_hinted(const RnSceneObject *object, const char *component, RnHint hint) {
    const RnField *field = rn_descriptor_find_hinted(rn_scene_object_descriptor(object, component), hint);
    return field ? rn_json_as_string(rn_scene_object_get(object, component, field->about.id)) : NULL;
}

static const RnLevelHeader *find_level(const RnSceneObject *object) {
    const char *source = object->tree->scope && rn_scene_object_has(object, LEVEL_ID)
                             ? read_hinted(object, LEVEL_ID, RN_HINT_LEVEL)
                             : NULL;
    g_autofree char *path = source ? rn_path_clean(source) : NULL;
    const RnLevelFile *file = path ? rn_project_read_levels(object->tree->project, path) : NULL;
    const int index = file ? rn_level_file_find(file, read_hinted(object, LEVEL_ID, RN_HINT_LEVEL_ID) ?: "") : -1;
    return index < 0 ? NULL : (const RnLevelHeader *)file->tables[RN_LEVEL_HEADERS] + index;
}

bool rn_scene_object_extent(const RnSceneObject *object, RnRect *box) {
    if (rn_scene_object_is_tile_map(object)) {
        if (box)
            *box = box_of_map(object);
        return true;
    }
    const RnLevelHeader *level = find_level(object);
    if (!level || level->high.x <= level->low.x || level->high.y <= level->low.y)
        return false;
    if (box)
        *box = rn_rect_between((RnVec2){level->low.x, level->low.y}, (RnVec2){level->high.x, level->high.y});
    return true;
}
