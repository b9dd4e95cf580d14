#include "graph/edit/scene/tiles.h"

#include "graph/edit/change.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/literal.h"

#include <math.h>

/* A clean copy of one of the map's lists. */
static JsonArray *read_list(const RnSceneObject *object, const char *id, GError **error) {
    JsonNode *typed = rn_scene_object_get(object, RN_TILE_MAP_ID, id);
    g_autofree char *problem = NULL;
    g_autoptr(JsonNode) clean =
        typed ? rn_literal_clean(&rn_scene_object_field(object, RN_TILE_MAP_ID, id)->about, typed, &problem) : NULL;
    if (problem) {
        rn_edit_refuse(error, _("The tile map’s “%s” has a mistake in its file. %s"), id, problem);
        return NULL;
    }
    return clean ? json_node_dup_array(clean) : json_array_new();
}

static bool write_list(RnEdit edit, RnSceneObject *object, const char *id, JsonArray *list) {
    g_autoptr(JsonNode) literal = rn_json_new_array(json_array_ref(list));
    rn_edit_set_field(edit, object, RN_TILE_MAP_ID, id, literal);
    return true;
}

/* Takes `node`. json-glib can only add at an array's end. */
static void insert_element(JsonArray *array, unsigned index, JsonNode *node) {
    unsigned length = json_array_get_length(array);
    json_array_add_element(array, node);
    for (unsigned i = index; i < length; i++) {
        json_array_add_element(array, json_node_ref(json_array_get_element(array, index)));
        json_array_remove_element(array, index);
    }
}

/* Layers */

static JsonObject *reach_layer(JsonArray *layers, unsigned index) {
    while (json_array_get_length(layers) <= index)
        json_array_add_object_element(layers, json_object_new());
    return json_array_get_object_element(layers, index);
}

bool rn_edit_add_tile_layer(RnEdit edit, RnSceneObject *object, unsigned index, GError **error) {
    g_autoptr(JsonArray) layers = read_list(object, "layers", error);
    if (!layers)
        return false;
    if (json_array_get_length(layers) >= RN_MAX_TILE_LAYERS)
        return rn_edit_refuse(error, _("A tile map can have at most %d layers."), RN_MAX_TILE_LAYERS);
    if (index > 0)
        reach_layer(layers, index - 1);
    insert_element(layers, index, rn_json_new_object(json_object_new()));
    return write_list(edit, object, "layers", layers);
}

bool rn_edit_remove_tile_layer(RnEdit edit, RnSceneObject *object, unsigned index, GError **error) {
    g_autoptr(JsonArray) layers = read_list(object, "layers", error);
    if (layers && index < json_array_get_length(layers))
        json_array_remove_element(layers, index);
    return layers && write_list(edit, object, "layers", layers);
}

bool rn_edit_move_tile_layer(RnEdit edit, RnSceneObject *object, unsigned from, unsigned to, GError **error) {
    g_autoptr(JsonArray) layers = read_list(object, "layers", error);
    if (layers && MAX(from, to) < json_array_get_length(layers)) {
        JsonNode *layer = json_node_ref(json_array_get_element(layers, from));
        json_array_remove_element(layers, from);
        insert_element(layers, to, layer);
    }
    return layers && write_list(edit, object, "layers", layers);
}

bool rn_edit_set_tile_layer(RnEdit edit, RnSceneObject *object, unsigned index, const char *key, JsonNode *literal,
                            GError **error) {
    g_autoptr(JsonArray) layers = read_list(object, "layers", error);
    if (!layers)
        return false;
    JsonObject *layer = reach_layer(layers, index);
    if (literal)
        json_object_set_member(layer, key, rn_json_copy(literal));
    else
        json_object_remove_member(layer, key);
    /* The rows open further lines of the file, and so come last. */
    JsonNode *rows = json_object_get_member(layer, "rows");
    if (rows) {
        json_node_ref(rows);
        json_object_remove_member(layer, "rows");
        json_object_set_member(layer, "rows", rows);
    }
    return write_list(edit, object, "layers", layers);
}

/* Cells */

static JsonArray *rows_of(JsonArray *layers, unsigned index) {
    bool exists = layers && index < json_array_get_length(layers);
    JsonObject *layer = exists ? rn_json_as_object(json_array_get_element(layers, index)) : NULL;
    return layer ? rn_json_as_array(json_object_get_member(layer, "rows")) : NULL;
}

static int compare_rows(const void *a, const void *b) {
    return ((const RnCellChange *)a)->spot.row - ((const RnCellChange *)b)->spot.row;
}

/* Gives each changed row's new text, and NULL for the others. Cells beyond the map's width stay as they are. */
static GPtrArray *respell_rows(JsonArray *old, const GArray *changes, GError **error) {
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) sorted = g_array_copy((GArray *)changes);
    g_array_sort(sorted, compare_rows);
    const RnCellChange *change = (const RnCellChange *)sorted->data, *end = change + sorted->len;
    RnCell cells[RN_MAX_MAP_SIDE];
    while (change < end) {
        int row = change->spot.row;
        bool exists = old && (unsigned)row < json_array_get_length(old);
        if (rn_tile_row_read(exists ? json_array_get_string_element(old, row) : "", cells, RN_MAX_MAP_SIDE)) {
            rn_edit_refuse(error, _("Row %d has a mistake in its file, and painting would lose the rest of it."), row);
            return NULL;
        }
        for (; change < end && change->spot.row == row; change++)
            cells[change->spot.column] = change->cell;
        g_ptr_array_set_size(texts, row);
        g_ptr_array_add(texts, rn_tile_row_write(cells, RN_MAX_MAP_SIDE));
    }
    return g_steal_pointer(&texts);
}

/* The rows that are not replaced keep their nodes. Empty ones at the end are left out. */
static void replace_rows(JsonArray *rows, const GPtrArray *texts) {
    g_autoptr(GPtrArray) nodes = g_ptr_array_new_with_free_func((GDestroyNotify)json_node_unref);
    unsigned length = json_array_get_length(rows), used = 0;
    for (unsigned i = 0; i < MAX(length, texts->len); i++) {
        const char *text = i < texts->len ? texts->pdata[i] : NULL;
        g_ptr_array_add(nodes, text || i >= length ? rn_json_new_string(text)
                                                   : json_node_ref(json_array_get_element(rows, i)));
        used = g_strcmp0(rn_json_as_string(nodes->pdata[i]), "") == 0 ? used : i + 1;
    }
    while (length > 0)
        json_array_remove_element(rows, --length);
    for (unsigned i = 0; i < used; i++)
        json_array_add_element(rows, json_node_ref(nodes->pdata[i]));
}

bool rn_edit_paint_cells(RnEdit edit, RnSceneObject *object, unsigned layer, const GArray *changes, GError **error) {
    if (changes->len == 0)
        return true;
    g_autoptr(JsonArray) layers = read_list(object, "layers", error);
    g_autoptr(GPtrArray) texts = layers ? respell_rows(rows_of(layers, layer), changes, error) : NULL;
    if (!texts)
        return false;
    /* Changing the rows in place keeps only those that differ in the history, where a whole map may be megabytes. */
    JsonArray *own =
        rows_of(rn_json_as_array(rn_holder_get(rn_scene_object_own(object), RN_TILE_MAP_ID, "layers")), layer);
    if (own) {
        edit.document = object->tree->document;
        rn_change_json_array(edit, own, object->id);
        replace_rows(own, texts);
        rn_scene_object_touch(object);
        return true;
    }
    if (!rows_of(layers, layer))
        json_object_set_array_member(reach_layer(layers, layer), "rows", json_array_new());
    replace_rows(rows_of(layers, layer), texts);
    return write_list(edit, object, "layers", layers);
}

/* Tiles */

static int read_whole(JsonObject *mark, const char *key, int least) {
    double number = json_object_get_double_member_with_default(mark, key, 0);
    return (int)CLAMP(number, least, RN_MAX_TILES);
}

static void read_marks(JsonArray *marks, guint8 *shapes) {
    for (unsigned i = 0; i < json_array_get_length(marks); i++) {
        JsonObject *mark = json_array_get_object_element(marks, i);
        const char *id = json_object_get_string_member_with_default(mark, "shape", rn_tile_shape_ids[0]);
        int first = read_whole(mark, "tile", 0), count = read_whole(mark, "count", 1);
        memset(shapes + first, rn_parameter_find_choice(&(RnParameter){.choices = rn_tile_shape_ids}, id),
               MIN(count, RN_MAX_TILES - first));
    }
}

bool rn_edit_mark_tiles(RnEdit edit, RnSceneObject *object, const GArray *tiles, RnTileShape shape, GError **error) {
    g_autoptr(JsonArray) old = read_list(object, "tiles", error), marks = json_array_new();
    if (!old)
        return false;
    g_autofree guint8 *shapes = g_malloc0(RN_MAX_TILES);
    read_marks(old, shapes);
    for (unsigned i = 0; i < tiles->len; i++)
        shapes[g_array_index(tiles, int, i)] = shape;
    for (int first = 0, count; first < RN_MAX_TILES; first += count) {
        for (count = 1; first + count < RN_MAX_TILES && shapes[first + count] == shapes[first];)
            count++;
        if (shapes[first] == RN_SHAPE_NONE)
            continue;
        JsonObject *mark = json_object_new();
        json_object_set_int_member(mark, "tile", first);
        if (count > 1)
            json_object_set_int_member(mark, "count", count);
        json_object_set_string_member(mark, "shape", rn_tile_shape_ids[shapes[first]]);
        json_array_add_object_element(marks, mark);
    }
    return write_list(edit, object, "tiles", marks);
}

bool rn_edit_set_autotile(RnEdit edit, RnSceneObject *object, int first, bool is_set, GError **error) {
    g_autoptr(JsonArray) firsts = read_list(object, "autotile", error);
    if (!firsts)
        return false;
    for (unsigned i = json_array_get_length(firsts); i-- > 0;)
        if (fabs(json_array_get_double_element(firsts, i) - first) < RN_AUTOTILE_COUNT)
            json_array_remove_element(firsts, i);
    if (is_set)
        json_array_add_int_element(firsts, first);
    return write_list(edit, object, "autotile", firsts);
}
