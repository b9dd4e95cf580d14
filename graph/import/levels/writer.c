#include "graph/import/levels/writer.h"

#include "runtime/schema/i18n.h"
#include "runtime/schema/maxima.h"

#include <math.h>
#include <string.h>

struct RnLevelWriter {
    GArray *tables[RN_LEVEL_TABLE_COUNT];
    GPtrArray *strings;
    GHashTable *indices; /* Of the strings. */
    GString *entities;   /* The present level's, as JSON. */
    guint32 entity_count, placed_count, layer_count;
    bool has_entities; /* The present layer. */
    size_t spent;
};

RnLevelWriter *rn_level_writer_new(void) {
    RnLevelWriter *self = g_new0(RnLevelWriter, 1);
    for (RnLevelTable table = 0; table < RN_LEVEL_TABLE_COUNT; table++)
        self->tables[table] = g_array_new(FALSE, FALSE, rn_level_rows[table].size);
    self->strings = g_ptr_array_new_with_free_func(g_free);
    self->indices = g_hash_table_new(g_str_hash, g_str_equal);
    self->entities = g_string_new(NULL);
    rn_level_writer_string(self, "");
    return self;
}

void rn_level_writer_free(RnLevelWriter *self) {
    for (RnLevelTable table = 0; table < RN_LEVEL_TABLE_COUNT; table++)
        g_array_unref(self->tables[table]);
    g_hash_table_unref(self->indices);
    g_ptr_array_unref(self->strings);
    g_string_free(self->entities, TRUE);
    g_free(self);
}

bool rn_level_writer_spend(RnLevelWriter *self, size_t bytes) {
    self->spent += MIN(bytes, RN_MAX_LEVEL_BYTES);
    return self->spent < RN_MAX_LEVEL_BYTES;
}

guint32 rn_level_writer_string(RnLevelWriter *self, const char *string) {
    const size_t overhead = 16;
    void *index;
    if (!rn_level_writer_spend(self, strlen(string) + overhead))
        return 0;
    if (g_hash_table_lookup_extended(self->indices, string, NULL, &index))
        return GPOINTER_TO_UINT(index);
    char *kept = g_utf8_make_valid(string, -1);
    g_hash_table_insert(self->indices, kept, GUINT_TO_POINTER(self->strings->len));
    g_ptr_array_add(self->strings, kept);
    return self->strings->len - 1;
}

static void append_object(GString *out, JsonObject *object) {
    g_autoptr(JsonNode) node = rn_json_new_object(json_object_ref(object));
    rn_json_append(out, node);
}

guint32 rn_level_writer_json(RnLevelWriter *self, JsonObject *json) {
    g_autoptr(GString) text = g_string_new(NULL);
    if (json_object_get_size(json) > 0)
        append_object(text, json);
    return rn_level_writer_string(self, text->str);
}

static guint32 add_row(RnLevelWriter *self, RnLevelTable table, const void *row) {
    GArray *rows = g_array_append_vals(self->tables[table], row, 1);
    float *numbers = (float *)(rows->data + (rows->len - 1) * rn_level_rows[table].size);
    for (size_t i = 0; i < rn_level_rows[table].float_count; i++)
        numbers[i] = fmaxf(fminf(numbers[i], RN_MAX_LEVEL_REACH), -RN_MAX_LEVEL_REACH);
    rn_level_writer_spend(self, rn_level_rows[table].size);
    return rows->len - 1;
}

RnLevelTile rn_level_picture(guint32 image, RnVec2 corner, RnVec2 size, const cairo_matrix_t *matrix) {
    return (RnLevelTile){(float)corner.x,
                         (float)corner.y,
                         (float)size.x,
                         (float)size.y,
                         (float)matrix->xx,
                         (float)matrix->yx,
                         (float)matrix->xy,
                         (float)matrix->yy,
                         (float)matrix->x0,
                         (float)matrix->y0,
                         image,
                         image ? RN_LEVEL_WHITE : RN_LEVEL_STAND_IN};
}

RnColor rn_level_fade(RnColor color, double opacity) {
    return (color & ~(RnColor)0xff) | (RnColor)lround((color & 0xff) * CLAMP(opacity, 0, 1));
}

JsonNode *rn_level_point_new(RnVec2 point) {
    JsonArray *pair = json_array_new();
    json_array_add_double_element(pair, point.x);
    json_array_add_double_element(pair, point.y);
    JsonObject *place = json_object_new();
    json_object_set_array_member(place, RN_LEVEL_POINT_KEY, pair);
    return rn_json_new_object(place);
}

void rn_level_writer_add_shape(RnLevelWriter *self, RnLevelTile *tile, const RnVec2 *points, unsigned count,
                               guint32 names, bool is_solid) {
    for (unsigned i = 0; i < count; i++)
        add_row(self, RN_LEVEL_POINTS, &(RnLevelPoint){(float)points[i].x, (float)points[i].y});
    add_row(self, RN_LEVEL_SHAPES, &(RnLevelShape){count, names, is_solid});
    tile->shape_count++;
}

void rn_level_writer_add_frame(RnLevelWriter *self, RnLevelTile *tile, RnLevelFrame frame) {
    add_row(self, RN_LEVEL_FRAMES, &frame);
    tile->frame_count++;
}

guint32 rn_level_writer_add_tile(RnLevelWriter *self, const RnLevelTile *tile) {
    return add_row(self, RN_LEVEL_TILES, tile);
}

void rn_level_writer_place(RnLevelWriter *self, guint32 tile, RnVec2 at) {
    add_row(self, RN_LEVEL_PLACED, &(RnLevelPlaced){{(float)at.x, (float)at.y}, tile});
    self->placed_count++;
}

guint32 rn_level_writer_add_entity(RnLevelWriter *self, JsonObject *entity, RnVec2 center, RnVec2 size) {
    const size_t before = self->entities->len;
    json_object_set_double_member(entity, "x", center.x);
    json_object_set_double_member(entity, "y", center.y);
    json_object_set_double_member(entity, "width", size.x);
    json_object_set_double_member(entity, "height", size.y);
    append_object(g_string_append(self->entities, before > 0 ? "," : ""), entity);
    json_object_unref(entity);
    /* Play reads them as one piece of JSON, which has a lower limit than the whole. */
    rn_level_writer_spend(self, (self->entities->len - before) * (RN_MAX_LEVEL_BYTES / RN_MAX_FILE_BYTES));
    self->has_entities = true;
    return ++self->entity_count;
}

void rn_level_writer_end_layer(RnLevelWriter *self, RnLevelLayer layer) {
    layer.placed_count = self->placed_count;
    layer.has_entities = self->has_entities;
    add_row(self, RN_LEVEL_LAYERS, &layer);
    self->layer_count++;
    self->placed_count = 0;
    self->has_entities = false;
}

void rn_level_writer_end_level(RnLevelWriter *self, RnLevelHeader header, JsonObject *fields) {
    g_autoptr(GString) data = g_string_new("{\"fields\":");
    append_object(data, fields);
    g_string_append(g_string_append(g_string_append(data, ",\"entities\":["), self->entities->str), "]}");
    header.data = rn_level_writer_string(self, data->str);
    header.layer_count = self->layer_count;
    add_row(self, RN_LEVEL_HEADERS, &header);
    g_string_truncate(self->entities, 0);
    self->entity_count = self->layer_count = 0;
}

bool rn_level_writer_finish(RnLevelWriter *self, RnConversion *conversion, const char *path, GError **error) {
    if (!rn_level_writer_spend(self, 0))
        return rn_conversion_fail(error, _("Its tiles and objects are past the limit of %d MiB. Split it up."),
                                  RN_MAX_LEVEL_BYTES >> 20);
    GVariant *tables[RN_LEVEL_TABLE_COUNT];
    for (RnLevelTable table = 0; table < RN_LEVEL_TABLE_COUNT; table++)
        tables[table] = g_variant_new_fixed_array(
            G_VARIANT_TYPE_UINT32, self->tables[table]->data,
            self->tables[table]->len * rn_level_rows[table].size / sizeof(guint32), sizeof(guint32));
    GVariant *parts[] = {g_variant_new_strv((const char *const *)self->strings->pdata, self->strings->len),
                         g_variant_new_array(NULL, tables, RN_LEVEL_TABLE_COUNT)};
    g_autoptr(GVariant) whole = g_variant_ref_sink(g_variant_new_tuple(parts, G_N_ELEMENTS(parts)));
    g_autoptr(GBytes) bytes = g_variant_get_data_as_bytes(whole);
    rn_conversion_put(conversion, path, bytes);
    return true;
}
