/* LDtk's projects: their worlds, levels and layers. LDtk saves what its rules have made, so none is run here. */
#include "graph/import/levels/ldtk.h"

#include "graph/import/origins.h"
#include "graph/project/file-types.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/literal.h"

#include <math.h>
#include <string.h>

enum {
    FLIP_X = 1,
    FLIP_Y = 2,
    LOOKUP_COST = 16, /* In the writer's bytes. */
};

JsonObject *rn_ldtk_definition(const RnLdtk *self, JsonNode *uid) {
    return rn_node_number(self->conversion, uid, NULL, -1) >= 0
               ? g_hash_table_lookup(self->definitions, GUINT_TO_POINTER(rn_node_word(self->conversion, uid, NULL)))
               : NULL;
}

static guint32 take_image(RnLdtk *self, const char *reference) {
    const size_t search_cost = 4096;
    if (!*reference || !rn_level_writer_spend(self->writer, search_cost))
        return 0;
    g_autofree char *path = rn_conversion_take_image(self->conversion, self->path, reference);
    return rn_level_writer_string(self->writer, path ?: "");
}

guint32 rn_ldtk_atlas(RnLdtk *self, JsonNode *uid) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(self->atlases, rn_ldtk_definition(self, uid)));
}

RnColor rn_ldtk_color(JsonObject *holder, const char *key, RnColor otherwise) {
    RnColor color;
    return rn_color_parse(rn_member_text(holder, key), &color) ? color : otherwise;
}

static void read_definitions(RnLdtk *self, JsonObject *all) {
    for (const char *const *kind = RN_CHOICES("layers", "entities", "tilesets"); *kind; kind++)
        for (RnEach each = rn_each(all, *kind); rn_each_next(&each);)
            g_hash_table_insert(self->definitions,
                                GUINT_TO_POINTER(rn_member_word(self->conversion, each.object, "uid")), each.object);
    for (RnEach each = rn_each(all, "tilesets"); rn_each_next(&each);)
        g_hash_table_insert(self->atlases, each.object,
                            GUINT_TO_POINTER(take_image(self, rn_member_text(each.object, "relPath"))));
}

/* Layers */

static void add_cell(RnLdtk *self, RnLevelTile *tile, double side, const char *names) {
    const RnVec2 corners[] = {{0, 0}, {side, 0}, {side, side}, {0, side}};
    rn_level_writer_add_shape(self->writer, tile, corners, G_N_ELEMENTS(corners),
                              rn_level_writer_string(self->writer, names), false);
}

/* A tile's enum tags are its names, and fields that are on. Its custom data is the field "data". */
static void describe_tile(RnLdtk *self, RnLevelTile *tile, JsonObject *tileset, guint32 id, double side) {
    g_autoptr(GString) names = g_string_new(NULL);
    g_autoptr(JsonObject) fields = json_object_new();
    for (RnEach tag = rn_each(tileset, "enumTags"); rn_each_next(&tag) && rn_level_writer_spend(self->writer, 1);) {
        const char *name = rn_member_text(tag.object, "enumValueId");
        for (RnEach each = rn_each(tag.object, "tileIds");
             rn_each_next(&each) && rn_level_writer_spend(self->writer, 1);) {
            if (rn_node_word(self->conversion, each.node, "tileIds") != id)
                continue;
            g_string_append_c(g_string_append(names, name), '\n');
            json_object_set_boolean_member(fields, name, TRUE);
            break;
        }
    }
    for (RnEach each = rn_each(tileset, "customData"); rn_each_next(&each) && rn_level_writer_spend(self->writer, 1);)
        if (rn_member_word(self->conversion, each.object, "tileId") == id)
            json_object_set_string_member(fields, "data", rn_member_text(each.object, "data"));
    tile->fields = rn_level_writer_json(self->writer, fields);
    add_cell(self, tile, side, names->str);
}

static guint32 tile_for(RnLdtk *self, JsonNode *uid, JsonObject *given) {
    JsonObject *tileset = rn_ldtk_definition(self, uid);
    const RnVec2 corner = rn_member_point(self->conversion, given, "src", 0);
    const guint32 flips = rn_member_word(self->conversion, given, "f");
    const double side = rn_member_number(self->conversion, tileset, "tileGridSize", 0),
                 opacity = rn_member_number(self->conversion, given, "a", 1);
    const double facts[] = {rn_node_word(self->conversion, uid, NULL), corner.x, corner.y, flips, opacity};
    g_autoptr(GBytes) key = g_bytes_new(facts, sizeof facts);
    void *known;
    if (g_hash_table_lookup_extended(self->tiles, key, NULL, &known))
        return GPOINTER_TO_UINT(known);
    RnLevelTile tile = rn_level_picture(rn_ldtk_atlas(self, uid), corner, (RnVec2){side, side},
                                        &(cairo_matrix_t){flips & FLIP_X ? -1 : 1, 0, 0, flips & FLIP_Y ? -1 : 1,
                                                          flips & FLIP_X ? side : 0, flips & FLIP_Y ? side : 0});
    tile.color = rn_level_fade(tile.color, opacity);
    describe_tile(self, &tile, tileset, rn_member_word(self->conversion, given, "t"), side);
    const guint32 index = rn_level_writer_add_tile(self->writer, &tile);
    g_hash_table_insert(self->tiles, g_steal_pointer(&key), GUINT_TO_POINTER(index));
    return index;
}

static void read_tiles(RnLdtk *self, JsonObject *layer, const char *key, RnVec2 offset) {
    JsonNode *uid = rn_member(layer, "__tilesetDefUid");
    if (rn_each(layer, key).count > 0 && rn_json_as_string(rn_member(rn_ldtk_definition(self, uid), "embedAtlas")))
        rn_conversion_lack(self->conversion, _("the icons that are built into LDtk"));
    for (RnEach each = rn_each(layer, key); rn_each_next(&each) && rn_level_writer_spend(self->writer, LOOKUP_COST);) {
        const RnVec2 at = rn_member_point(self->conversion, each.object, "px", 0);
        rn_level_writer_place(self->writer, tile_for(self, uid, each.object),
                              (RnVec2){at.x + offset.x, at.y + offset.y});
    }
}

static JsonObject *find_entry(RnLdtk *self, JsonObject *holder, const char *list, const char *key, guint32 number) {
    /* Values that do not say which they are count from 1. */
    for (RnEach each = rn_each(holder, list); rn_each_next(&each) && rn_level_writer_spend(self->writer, LOOKUP_COST);)
        if ((rn_member(each.object, key) ? rn_member_word(self->conversion, each.object, key) : each.taken) == number)
            return each.object;
    return NULL;
}

static guint32 add_value(RnLdtk *self, JsonObject *definition, guint32 value, double side, bool is_shown) {
    JsonObject *entry = find_entry(self, definition, "intGridValues", "value", value);
    JsonObject *group =
        find_entry(self, definition, "intGridValuesGroups", "uid", rn_member_word(self->conversion, entry, "groupUid"));
    g_autofree char *names =
        g_strdup_printf("%s\n%u\n%s", rn_member_text(entry, "identifier"), value, rn_member_text(group, "identifier"));
    RnLevelTile tile = rn_level_picture(0, (RnVec2){0}, (RnVec2){side, side}, &(cairo_matrix_t){.xx = 1, .yy = 1});
    tile.color = is_shown ? rn_ldtk_color(entry, "color", RN_LEVEL_STAND_IN) : 0;
    tile.value = value;
    add_cell(self, &tile, side, names);
    return rn_level_writer_add_tile(self->writer, &tile);
}

static void read_values(RnLdtk *self, JsonObject *layer, JsonObject *definition, RnVec2 offset) {
    g_autoptr(GHashTable) tiles = g_hash_table_new(NULL, NULL);
    const guint32 columns = MAX(rn_member_word(self->conversion, layer, "__cWid"), 1);
    const double side = rn_member_number(self->conversion, layer, "__gridSize", 0);
    /* As in LDtk, values show as colours where no tiles stand for them. */
    const bool is_shown = rn_each(layer, "autoLayerTiles").count == 0;
    const bool is_dense = rn_member(layer, "intGridCsv") != NULL;
    for (RnEach each = rn_each(layer, is_dense ? "intGridCsv" : "intGrid");
         rn_each_next(&each) && rn_level_writer_spend(self->writer, 1);) {
        const guint32 value = is_dense ? rn_node_word(self->conversion, each.node, "intGridCsv")
                                       : rn_member_word(self->conversion, each.object, "v") + 1;
        const guint32 cell = is_dense ? each.taken - 1 : rn_member_word(self->conversion, each.object, "coordId"),
                      row = cell / columns;
        void *tile;
        if (value == 0)
            continue;
        if (!g_hash_table_lookup_extended(tiles, GUINT_TO_POINTER(value), NULL, &tile))
            g_hash_table_insert(tiles, GUINT_TO_POINTER(value),
                                tile = GUINT_TO_POINTER(add_value(self, definition, value, side, is_shown)));
        rn_level_writer_place(self->writer, GPOINTER_TO_UINT(tile),
                              (RnVec2){offset.x + cell % columns * side, offset.y + row * side});
    }
}

static void read_layer(RnLdtk *self, JsonObject *layer) {
    JsonObject *definition = rn_ldtk_definition(self, rn_member(layer, "layerDefUid"));
    const RnVec2 offset = rn_member_pair(self->conversion, layer, "__pxTotalOffsetX", "__pxTotalOffsetY", 0);
    const RnVec2 lag = rn_member_pair(self->conversion, definition, "parallaxFactorX", "parallaxFactorY", 0);
    if ((lag.x != 0 || lag.y != 0) && rn_member_flag(self->conversion, definition, "parallaxScaling", false))
        rn_conversion_lack(self->conversion, _("scaling a layer by its parallax"));
    const char *name = rn_member_text(layer, "__identifier");
    RnLevelLayer made = {{(float)lag.x, (float)lag.y},
                         rn_level_writer_string(self->writer, name),
                         .tint =
                             rn_level_fade(RN_LEVEL_WHITE, rn_member_number(self->conversion, layer, "__opacity", 1)),
                         .is_hidden = !rn_member_flag(self->conversion, layer, "visible", true)};
    /* An IntGrid's tiles, such as grass on its ground, are a layer apart, so that its name makes no walls of them. */
    if (rn_each(layer, "intGridCsv").count + rn_each(layer, "intGrid").count > 0) {
        g_autofree char *of_tiles = g_strconcat(name, " tiles", NULL);
        read_values(self, layer, definition, offset);
        rn_level_writer_end_layer(self->writer, made);
        made.names = rn_level_writer_string(self->writer, of_tiles);
    }
    read_tiles(self, layer, "autoLayerTiles", offset);
    read_tiles(self, layer, "gridTiles", offset);
    rn_ldtk_read_entities(self, layer, offset);
    rn_level_writer_end_layer(self->writer, made);
}

/* Levels */

static void read_backdrop(RnLdtk *self, JsonObject *level) {
    JsonObject *placing = rn_member_object(level, "__bgPos");
    const guint32 image = take_image(self, rn_member_text(level, "bgRelPath"));
    if (!image || !placing)
        return;
    if (rn_member_is(level, "bgPos", "Repeat"))
        rn_conversion_lack(self->conversion, _("repeating a level’s background image"));
    const RnVec2 scale = rn_member_point(self->conversion, placing, "scale", 0);
    const RnLevelTile tile = rn_level_picture(image, rn_member_point(self->conversion, placing, "cropRect", 0),
                                              rn_member_point(self->conversion, placing, "cropRect", 2),
                                              &(cairo_matrix_t){.xx = scale.x, .yy = scale.y});
    rn_level_writer_place(self->writer, rn_level_writer_add_tile(self->writer, &tile),
                          rn_member_point(self->conversion, placing, "topLeftPx", 0));
    rn_level_writer_end_layer(self->writer, (RnLevelLayer){.tint = RN_LEVEL_WHITE});
}

static void read_level(RnLdtk *self, JsonObject *level, const char *world) {
    const RnVec2 size = rn_member_pair(self->conversion, level, "pxWid", "pxHei", 0);
    const RnEach layers = rn_each(level, "layerInstances");
    read_backdrop(self, level);
    /* LDtk lists the top layer first. */
    for (unsigned i = layers.count; i-- > 0 && rn_level_writer_spend(self->writer, 0);)
        read_layer(self, rn_json_as_object(json_array_get_element(layers.array, i)));
    g_autofree char *id = g_strconcat(world, *world ? "/" : "", rn_member_text(level, "identifier"), NULL);
    g_autoptr(JsonObject) fields = rn_ldtk_read_fields(self, level, self->cell, (RnVec2){0});
    rn_level_writer_end_level(self->writer,
                              (RnLevelHeader){.high = {(float)size.x, (float)size.y},
                                              .still = {(float)size.x / 2, (float)size.y / 2},
                                              .id = rn_level_writer_string(self->writer, id),
                                              .background = rn_ldtk_color(level, "__bgColor", 0)},
                              fields);
}

/* A level whose own file is missing stays, empty. */
static bool read_world(RnLdtk *self, JsonObject *world, const char *name, GError **error) {
    const size_t level_cost = 4096;
    for (RnEach each = rn_each(world, "levels");
         rn_each_next(&each) && rn_level_writer_spend(self->writer, level_cost);) {
        const char *reference = rn_member_text(each.object, "externalRelPath");
        g_autofree char *path = *reference && !rn_each(each.object, "layerInstances").array
                                    ? rn_conversion_find(self->conversion, self->path, reference)
                                    : NULL;
        g_autoptr(GBytes) bytes = path ? rn_conversion_read(self->conversion, path, error) : NULL;
        g_autoptr(JsonObject) external = bytes ? rn_import_read_json(self->conversion, bytes, path, error) : NULL;
        if (path && !external)
            return false;
        rn_level_writer_spend(self->writer, bytes ? g_bytes_get_size(bytes) / 2 : 0);
        read_level(self, external ?: each.object, name);
        if (external)
            rn_origins_forget_last_file(rn_conversion_origins(self->conversion));
    }
    return true;
}

static bool convert(RnConversion *conversion, const char *path, GBytes *bytes, GError **error) {
    g_autoptr(JsonObject) project = rn_import_read_json(conversion, bytes, path, error);
    if (!project)
        return false;
    RnEach worlds = rn_each(project, "worlds");
    if (!rn_member_object(project, "defs") || rn_each(project, "levels").count + worlds.count == 0)
        return rn_conversion_fail(error, _("It is no LDtk project, since it lacks definitions or levels."));
    g_autoptr(RnLevelWriter) writer = rn_level_writer_new();
    g_autoptr(GHashTable) definitions = g_hash_table_new(NULL, NULL), atlases = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) tiles =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    RnLdtk self = {conversion,
                   writer,
                   path,
                   definitions,
                   atlases,
                   tiles,
                   rn_member_number(conversion, project, "defaultGridSize", 0)};
    read_definitions(&self, rn_member_object(project, "defs"));
    bool is_fine = read_world(&self, project, "", error);
    while (is_fine && rn_each_next(&worlds))
        is_fine = read_world(&self, worlds.object, worlds.count > 1 ? rn_member_text(worlds.object, "identifier") : "",
                             error);
    return is_fine && rn_level_writer_finish(writer, conversion, path, error);
}

static bool is_project(GBytes *bytes) {
    return rn_bytes_mention(bytes, "jsonVersion") && rn_bytes_mention(bytes, "defaultGridSize");
}

const RnImportFormat rn_ldtk_format = {N_("LDtk project"), RN_CHOICES(".ldtk"), .convert = convert, RN_HINT_LEVEL};
const RnImportFormat rn_ldtk_json_format = {N_("LDtk project"), RN_CHOICES(".json"), is_project, convert,
                                            RN_HINT_LEVEL};
