/* Tiled's maps and worlds: their files, properties and layers. */
#include "graph/import/levels/tiled.h"

#include "graph/project/file-types.h"
#include "runtime/schema/colors.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/literal.h"

#include <math.h>
#include <string.h>

enum {
    /* What making or looking at one JSON value is worth, in the writer's bytes. */
    VALUE_COST = 32,
    MOST_NAMES_BYTES = 4096,
};

bool rn_tiled_spend(RnTiled *self, size_t bytes) {
    return rn_level_writer_spend(self->writer, bytes) && !self->error;
}

void rn_tiled_fail(RnTiled *self, const char *format, ...) {
    va_list args;
    va_start(args, format);
    g_autofree char *cause = g_strdup_vprintf(format, args);
    va_end(args);
    if (!self->error)
        rn_conversion_fail(&self->error, "%s", cause);
}

/* Files */

static JsonObject *parse(RnConversion *conversion, GBytes *bytes, const char *path, GError **error) {
    g_autofree char *text = rn_import_decode(bytes, path, error);
    if (!text)
        return NULL;
    const char *first = text + strspn(text, " \t\n");
    return (*first == '<' ? rn_tmx_parse : rn_import_parse_json)(conversion, text, path, error);
}

JsonObject *rn_tiled_load(RnTiled *self, const char *from, const char *reference, const char **path) {
    const size_t search_cost = 512;
    g_autofree char *found = rn_tiled_spend(self, search_cost + strlen(reference))
                                 ? rn_conversion_find(self->conversion, from, reference)
                                 : NULL;
    JsonObject *json = NULL;
    if (!found || g_hash_table_lookup_extended(self->files, found, (void **)path, (void **)&json))
        return json;
    g_autoptr(GBytes) bytes = rn_conversion_read(self->conversion, found, &self->error);
    if (!bytes || !rn_tiled_spend(self, g_bytes_get_size(bytes)) ||
        !(json = parse(self->conversion, bytes, found, &self->error)))
        return NULL;
    *path = found;
    g_hash_table_insert(self->files, g_steal_pointer(&found), json);
    return json;
}

/* Properties */

/* Tiled puts alpha first. */
static RnColor read_color(const char *text, RnColor otherwise) {
    RnColor color;
    if (!rn_color_parse(text, &color))
        return otherwise;
    return strlen(text) > strlen("#rrggbb") ? color << 8 | color >> 24 : color;
}

/* A file becomes a path from the project's root. It is the designer's to put there. */
static JsonNode *read_file_value(const char *from, const char *reference) {
    g_autofree char *folder = rn_path_folder(from), *joined = g_build_filename(folder, reference, NULL);
    g_autofree char *path = *reference ? rn_path_clean(joined) : NULL;
    return rn_json_new_string(path ?: reference);
}

static JsonNode *copy_value(RnTiled *self, JsonNode *value) {
    g_autofree char *text = rn_json_to_line(value);
    return rn_tiled_spend(self, strlen(text) * (JSON_NODE_HOLDS_VALUE(value) ? 1 : VALUE_COST)) ? rn_json_copy(value)
                                                                                                : NULL;
}

/* NULL if it has none. */
static JsonNode *read_value(RnTiled *self, const char *from, JsonObject *property) {
    JsonNode *value = rn_member(property, "value");
    const char *type = rn_member_text(property, "type"), *text = rn_member_text(property, "value");
    const char *name = rn_json_as_string(rn_member(property, "name"));
    if (!rn_tiled_spend(self, VALUE_COST + strlen(text)))
        return NULL;
    if (strcmp(type, "int") == 0 || strcmp(type, "float") == 0)
        return rn_json_new_number(rn_node_number(self->conversion, value, name, 0));
    if (strcmp(type, "bool") == 0)
        return rn_json_new_bool(rn_node_flag(self->conversion, value, name ?: "value", false));
    if (strcmp(type, "file") == 0)
        return read_file_value(from, text);
    if (strcmp(type, "color") == 0 || strcmp(type, "object") == 0) {
        g_autofree char *spelled = *type == 'c' ? rn_color_to_string(read_color(text, 0))
                                                : g_strdup_printf("%u", rn_node_word(self->conversion, value, name));
        return rn_json_new_string(spelled);
    }
    if (strcmp(type, "list") == 0) {
        JsonArray *items = json_array_new();
        for (RnEach item = rn_each(property, "value"); rn_each_next(&item);)
            json_array_add_element(items, read_value(self, from, item.object) ?: rn_json_new_string(""));
        return rn_json_new_array(items);
    }
    if (strcmp(type, "class") == 0 && !rn_json_as_object(value)) {
        JsonObject *members = json_object_new();
        rn_tiled_read_properties(self, from, property, members);
        return rn_json_new_object(members);
    }
    return value ? copy_value(self, value) : rn_json_new_string("");
}

void rn_tiled_read_properties(RnTiled *self, const char *from, JsonObject *holder, JsonObject *fields) {
    for (RnEach each = rn_each(holder, "properties"); rn_each_next(&each);) {
        const char *name = rn_member_text(each.object, "name");
        JsonNode *value = rn_tiled_spend(self, strlen(name)) ? read_value(self, from, each.object) : NULL;
        if (!value)
            return;
        json_object_set_member(fields, name, value);
    }
    /* Before Tiled 1.2 they were a plain object. */
    for (RnJsonMember member = rn_json_members(rn_member_object(holder, "properties")); rn_json_next(&member);) {
        JsonNode *value = rn_tiled_spend(self, VALUE_COST + strlen(member.key)) ? copy_value(self, member.value) : NULL;
        if (!value)
            return;
        json_object_set_member(fields, member.key, value);
    }
}

const char *rn_tiled_class(JsonObject *holder) {
    return rn_member_text(holder, rn_member(holder, "class") ? "class" : "type");
}

static void add_name(GString *names, const char *name) {
    if (*name && names->len + strnlen(name, MOST_NAMES_BYTES) < MOST_NAMES_BYTES)
        g_string_append_c(g_string_append(names, name), '\n');
}

void rn_tiled_add_names(RnTiled *self, GString *names, JsonObject *holder) {
    for (RnEach each = rn_each(holder, "properties"); rn_each_next(&each) && rn_tiled_spend(self, VALUE_COST);) {
        const char *name = rn_member_text(each.object, "name");
        if (rn_member_is(each.object, "type", "bool") &&
            rn_node_flag(self->conversion, rn_member(each.object, "value"), name, false))
            add_name(names, name);
    }
    add_name(names, rn_tiled_class(holder));
    add_name(names, rn_member_text(holder, "name"));
}

/* Layers */

/* What a group passes on to the layers in it. */
typedef struct {
    RnVec2 offset, parallax;
    RnColor tint;
    double opacity;
    bool is_visible;
    const char *names;
} Heritage;

static Heritage inherit(RnTiled *self, const Heritage *above, JsonObject *layer, const char *names) {
    const RnVec2 offset = rn_member_pair(self->conversion, layer, "offsetx", "offsety", 0);
    const RnVec2 parallax = rn_member_pair(self->conversion, layer, "parallaxx", "parallaxy", 1);
    const double opacity = rn_member_number(self->conversion, layer, "opacity", 1);
    return (Heritage){{above->offset.x + offset.x, above->offset.y + offset.y},
                      {above->parallax.x * parallax.x, above->parallax.y * parallax.y},
                      rn_color_multiply(above->tint, read_color(rn_member_text(layer, "tintcolor"), RN_LEVEL_WHITE)),
                      above->opacity * CLAMP(opacity, 0, 1),
                      above->is_visible && rn_member_flag(self->conversion, layer, "visible", true),
                      names};
}

/* Tiled rounds an opacity down, first to 256ths and then to 255ths. */
static RnColor fade_as_tiled(RnColor color, double opacity) {
    return rn_level_fade(color, floor(floor(opacity * 256) * 255 / 256) / 255);
}

static void read_image_layer(RnTiled *self, JsonObject *layer, RnVec2 offset) {
    const RnTiledImage image = rn_tiled_image(self, self->path, layer);
    const RnVec2 at = rn_member_pair(self->conversion, layer, "x", "y", 0);
    const RnLevelTile tile =
        rn_level_picture(image.path, (RnVec2){0}, (RnVec2){0}, &(cairo_matrix_t){.xx = 1, .yy = 1});
    if (image.path)
        rn_level_writer_place(self->writer, rn_level_writer_add_tile(self->writer, &tile),
                              (RnVec2){offset.x + at.x, offset.y + at.y});
}

/* They become fields of the level, as “Layer.property”. */
static void keep_layer_properties(RnTiled *self, JsonObject *layer) {
    g_autoptr(JsonObject) fields = json_object_new();
    rn_tiled_read_properties(self, self->path, layer, fields);
    for (RnJsonMember member = rn_json_members(fields); rn_json_next(&member);) {
        g_autofree char *key = g_strdup_printf("%.200s.%s", rn_member_text(layer, "name"), member.key);
        json_object_set_member(self->fields, key, json_node_ref(member.value));
    }
}

/* What Runnel calls its blend mode, or nothing for the normal one. */
static const char *read_blend(RnTiled *self, JsonObject *layer) {
    const char *mode = rn_member_text(layer, "mode");
    if (!*mode || strcmp(mode, "normal") == 0)
        return "";
    if (!rn_member_is(layer, "type", "group") && g_strv_contains(RN_CHOICES("add", "multiply", "screen"), mode))
        return strcmp(mode, "add") == 0 ? "additive" : mode;
    rn_conversion_lack(self->conversion, _("the blend mode “%.50s” of the layer “%.100s”"), mode,
                       rn_member_text(layer, "name"));
    return "";
}

static void read_layers(RnTiled *self, JsonObject *group, const Heritage *above) {
    for (RnEach each = rn_each(group, "layers"); rn_each_next(&each) && rn_tiled_spend(self, VALUE_COST);) {
        JsonObject *layer = each.object;
        g_autoptr(GString) names = g_string_new(NULL);
        rn_tiled_add_names(self, names, layer);
        add_name(names, above->names);
        keep_layer_properties(self, layer);
        const Heritage own = inherit(self, above, layer, names->str);
        const bool is_image = rn_member_is(layer, "type", "imagelayer");
        const char *blend = read_blend(self, layer);
        if (rn_member_is(layer, "type", "group")) {
            read_layers(self, layer, &own);
            continue;
        }
        if (rn_member_is(layer, "type", "tilelayer"))
            rn_tiled_read_cells(self, layer, own.offset);
        else if (rn_member_is(layer, "type", "objectgroup"))
            rn_tiled_read_objects(self, layer, own.offset);
        else if (is_image)
            read_image_layer(self, layer, own.offset);
        else
            rn_conversion_lack(self->conversion, _("layers of the type “%.50s”"), rn_member_text(layer, "type"));
        rn_level_writer_end_layer(
            self->writer,
            (RnLevelLayer){{(float)(1 - own.parallax.x), (float)(1 - own.parallax.y)},
                           rn_level_writer_string(self->writer, names->str),
                           .tint = fade_as_tiled(own.tint, own.opacity),
                           .blend = rn_level_writer_string(self->writer, blend),
                           .is_hidden = !own.is_visible,
                           .repeats_x = is_image && rn_member_flag(self->conversion, layer, "repeatx", false),
                           .repeats_y = is_image && rn_member_flag(self->conversion, layer, "repeaty", false)});
    }
}

/* Maps */

static void read_map(RnTiled *self, JsonObject *map, const char *path) {
    g_autoptr(JsonObject) fields = json_object_new();
    g_autoptr(GHashTable) cell_tiles = g_hash_table_new(NULL, NULL);
    g_autofree char *title = rn_path_title(path);
    self->path = path;
    self->map = map;
    self->fields = fields;
    self->cell_tiles = cell_tiles;
    if (!rn_tiled_read_grid(self))
        return;
    rn_tiled_number_sets(self);
    rn_tiled_read_properties(self, path, map, fields);
    read_layers(self, map, &(Heritage){.parallax = {1, 1}, RN_LEVEL_WHITE, 1, true, ""});
    if (self->low.x > self->high.x)
        self->low = self->high = (RnVec2){0};
    const RnVec2 still = rn_member_pair(self->conversion, map, "parallaxoriginx", "parallaxoriginy", 0);
    rn_level_writer_end_level(self->writer,
                              (RnLevelHeader){{(float)self->low.x, (float)self->low.y},
                                              {(float)self->high.x, (float)self->high.y},
                                              {(float)still.x, (float)still.y},
                                              rn_level_writer_string(self->writer, title),
                                              .background = read_color(rn_member_text(map, "backgroundcolor"), 0)},
                              fields);
}

static void read_world(RnTiled *self, JsonObject *world, const char *path) {
    unsigned count = 0;
    if (rn_each(world, "patterns").count > 0)
        rn_conversion_lack(self->conversion, _("worlds that find their maps by a pattern"));
    for (RnEach each = rn_each(world, "maps"); rn_each_next(&each);) {
        const char *map_path;
        JsonObject *map = rn_tiled_load(self, path, rn_member_text(each.object, "fileName"), &map_path);
        if (map)
            read_map(self, map, map_path);
        count += map != NULL;
    }
    if (count == 0)
        rn_tiled_fail(self, _("None of the world’s maps is both listed by name and there."));
}

static bool convert(RnConversion *conversion, const char *path, GBytes *bytes, GError **error) {
    g_autoptr(JsonObject) json = parse(conversion, bytes, path, error);
    if (!json)
        return false;
    g_autoptr(RnLevelWriter) writer = rn_level_writer_new();
    g_autoptr(GHashTable) files =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)json_object_unref);
    g_autoptr(GHashTable) sets = g_hash_table_new_full(NULL, NULL, NULL, rn_tiled_set_free);
    g_autoptr(GHashTable) images = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    RnTiled self = {conversion, writer, files, sets, images};
    (rn_member(json, "maps") || rn_member(json, "patterns") ? read_world : read_map)(&self, json, path);
    g_clear_pointer(&self.numbering, g_array_unref);
    if (!self.error)
        return rn_level_writer_finish(writer, conversion, path, error);
    g_propagate_error(error, self.error);
    return false;
}

static bool is_json_map(GBytes *bytes) {
    return rn_bytes_mention(bytes, "tilesets") && rn_bytes_mention(bytes, "orientation") &&
           rn_bytes_mention(bytes, "tilewidth");
}

const RnImportFormat rn_tiled_format = {N_("Tiled map"), RN_CHOICES(".tmx", ".tmj", ".world"), .convert = convert,
                                        RN_HINT_LEVEL};
const RnImportFormat rn_tiled_json_format = {N_("Tiled map"), RN_CHOICES(".json"), is_json_map, convert, RN_HINT_LEVEL};
