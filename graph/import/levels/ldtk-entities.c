/* LDtk's entities and fields. */
#include "graph/import/levels/ldtk.h"
#include "graph/project/file-types.h"
#include "runtime/schema/literal.h"

#include <string.h>

typedef struct {
    const RnLdtk *ldtk;
    bool is_path;
    double cell;
    RnVec2 offset;
} Field;

static JsonNode *read_value(const Field *field, JsonNode *value) {
    JsonObject *object = rn_json_as_object(value);
    if (rn_json_as_array(value)) {
        JsonArray *given = rn_json_as_array(value), *items = json_array_new();
        for (unsigned i = 0; i < json_array_get_length(given); i++)
            json_array_add_element(items, read_value(field, json_array_get_element(given, i)));
        return rn_json_new_array(items);
    }
    if (rn_member(object, "entityIid"))
        return rn_json_new_string(rn_member_text(object, "entityIid"));
    if (rn_member(object, "cx")) {
        const RnVec2 spot = rn_member_pair(field->ldtk->conversion, object, "cx", "cy", 0);
        return rn_level_point_new(
            (RnVec2){field->offset.x + (spot.x + 0.5) * field->cell, field->offset.y + (spot.y + 0.5) * field->cell});
    }
    if (field->is_path && rn_json_as_string(value)) {
        g_autofree char *folder = rn_path_folder(field->ldtk->path);
        g_autofree char *joined = g_build_filename(folder, rn_json_as_string(value), NULL),
                        *path = rn_path_clean(joined);
        return rn_json_new_string(path ?: rn_json_as_string(value));
    }
    return rn_json_copy(value);
}

JsonObject *rn_ldtk_read_fields(RnLdtk *self, JsonObject *holder, double cell, RnVec2 offset) {
    JsonObject *fields = json_object_new();
    for (RnEach each = rn_each(holder, "fieldInstances"); rn_each_next(&each);) {
        JsonNode *value = rn_member(each.object, "__value");
        const Field field = {self, strstr(rn_member_text(each.object, "__type"), "FilePath") != NULL, cell, offset};
        /* One that is not set leaves the prefab's value as it is. */
        if (value && !JSON_NODE_HOLDS_NULL(value))
            json_object_set_member(fields, rn_member_text(each.object, "__identifier"), read_value(&field, value));
    }
    return fields;
}

/* What LDtk shows for it. */
static RnLevelTile mark(RnLdtk *self, JsonObject *entity, JsonObject *definition, RnVec2 size) {
    const double box_opacity = 0.6;
    JsonObject *part = rn_member_object(entity, "__tile");
    const RnVec2 cut = rn_member_pair(self->conversion, part, "w", "h", 0);
    const guint32 image = cut.x >= 1 && cut.y >= 1 ? rn_ldtk_atlas(self, rn_member(part, "tilesetUid")) : 0;
    RnLevelTile tile =
        rn_level_picture(image, rn_member_pair(self->conversion, part, "x", "y", 0), image ? cut : size,
                         &(cairo_matrix_t){.xx = image ? size.x / cut.x : 1, .yy = image ? size.y / cut.y : 1});
    if (!image)
        tile.color = rn_level_fade(
            rn_ldtk_color(entity, "__smartColor", rn_ldtk_color(definition, "color", RN_LEVEL_WHITE)), box_opacity);
    tile.is_marker = true;
    return tile;
}

void rn_ldtk_read_entities(RnLdtk *self, JsonObject *layer, RnVec2 offset) {
    const double cell = rn_member_number(self->conversion, layer, "__gridSize", 0);
    for (RnEach each = rn_each(layer, "entityInstances");
         rn_each_next(&each) && rn_level_writer_spend(self->writer, 0);) {
        JsonObject *given = each.object, *definition = rn_ldtk_definition(self, rn_member(given, "defUid"));
        const RnVec2 size =
            rn_member_pair(self->conversion, rn_member(given, "width") ? given : definition, "width", "height", 0);
        const RnVec2 at = rn_member_point(self->conversion, given, "px", 0),
                     pivot = rn_member_point(self->conversion, given, "__pivot", 0);
        const RnVec2 corner = {offset.x + at.x - pivot.x * size.x, offset.y + at.y - pivot.y * size.y};
        JsonObject *entity = json_object_new();
        json_object_set_string_member(entity, "id", rn_member_text(given, "iid"));
        json_object_set_string_member(entity, "class", rn_member_text(given, "__identifier"));
        if (rn_each(given, "__tags").count > 0)
            json_object_set_member(entity, "tags", json_node_ref(rn_member(given, "__tags")));
        json_object_set_object_member(entity, "fields", rn_ldtk_read_fields(self, given, cell, offset));
        RnLevelTile tile = mark(self, given, definition, size);
        tile.entity = rn_level_writer_add_entity(self->writer, entity,
                                                 (RnVec2){corner.x + size.x / 2, corner.y + size.y / 2}, size);
        rn_level_writer_place(self->writer, rn_level_writer_add_tile(self->writer, &tile), corner);
    }
}
