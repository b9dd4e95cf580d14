/* Tiled's objects and templates. */
#include "graph/import/levels/tiled.h"
#include "runtime/schema/i18n.h"

#include <math.h>
#include <string.h>

enum {
    QUARTER_POINTS = 4, /* Of an ellipse. */
    OBJECT_COST = 512,
    POINT_COST = 64,
};

/* Shapes */

static RnVec2 apply(const cairo_matrix_t *matrix, RnVec2 point) {
    cairo_matrix_transform_point(matrix, &point.x, &point.y);
    return point;
}

/* Leads to an object's place from a space that is upright there. Right angles are exact, so that tiles stay crisp. */
static cairo_matrix_t pose_of(RnTiled *self, JsonObject *object, const cairo_matrix_t *projection) {
    const RnVec2 at = apply(projection, rn_member_pair(self->conversion, object, "x", "y", 0));
    const double degrees = rn_member_number(self->conversion, object, "rotation", 0);
    RnVec2 way = {cos(degrees * G_PI / 180), sin(degrees * G_PI / 180)};
    if (fmod(degrees, 90) == 0)
        way = (RnVec2){round(way.x), round(way.y)};
    return (cairo_matrix_t){way.x, way.y, -way.y, way.x, at.x, at.y};
}

/* From the numbers of an object's shape. */
static cairo_matrix_t frame_of(RnTiled *self, JsonObject *object, const cairo_matrix_t *projection) {
    cairo_matrix_t frame = pose_of(self, object, projection);
    cairo_matrix_multiply(&frame, &(cairo_matrix_t){projection->xx, projection->yx, projection->xy, projection->yy},
                          &frame);
    return frame;
}

/* A box whose corners are rounded. */
static void add_box(GArray *points, RnVec2 size, RnVec2 radius) {
    const int steps = radius.x > 0 ? QUARTER_POINTS : 0;
    for (int quarter = 0; quarter < 4; quarter++) {
        const RnVec2 center = {quarter == 0 || quarter == 3 ? size.x - radius.x : radius.x,
                               quarter < 2 ? size.y - radius.y : radius.y};
        for (int step = 0; step <= steps; step++) {
            const double angle = (quarter + (double)step / QUARTER_POINTS) * G_PI / 2;
            g_array_append_vals(points, &(RnVec2){center.x + radius.x * cos(angle), center.y + radius.y * sin(angle)},
                                1);
        }
    }
}

/* A new array of RnVec2, which is empty for a point. */
static GArray *trace(RnTiled *self, JsonObject *object, const cairo_matrix_t *frame) {
    GArray *points = g_array_new(FALSE, FALSE, sizeof(RnVec2));
    const RnVec2 size = rn_member_pair(self->conversion, object, "width", "height", 0);
    const double round = fmin(size.x, size.y) / 2;
    RnEach each = rn_each(object, rn_member(object, "polygon") ? "polygon" : "polyline");
    while (rn_each_next(&each) && rn_tiled_spend(self, POINT_COST)) {
        const RnVec2 point = rn_member_pair(self->conversion, each.object, "x", "y", 0);
        g_array_append_val(points, point);
    }
    if (!each.array && round > 0)
        add_box(points, size,
                rn_member_flag(self->conversion, object, "ellipse", false)   ? (RnVec2){size.x / 2, size.y / 2}
                : rn_member_flag(self->conversion, object, "capsule", false) ? (RnVec2){round, round}
                                                                             : (RnVec2){0});
    for (unsigned i = 0; i < points->len; i++)
        g_array_index(points, RnVec2, i) = apply(frame, g_array_index(points, RnVec2, i));
    return points;
}

/* A line is a pixel thick, below itself, so that what stands on it is where it was drawn. */
static void add_segment(RnTiled *self, RnLevelTile *tile, RnVec2 from, RnVec2 to, guint32 names, bool is_solid) {
    const double length = copysign(hypot(to.x - from.x, to.y - from.y), to.x - from.x);
    if (length == 0)
        return;
    const RnVec2 down = {(from.y - to.y) / length, (to.x - from.x) / length};
    const RnVec2 corners[] = {from, to, {to.x + down.x, to.y + down.y}, {from.x + down.x, from.y + down.y}};
    rn_level_writer_add_shape(self->writer, tile, corners, G_N_ELEMENTS(corners), names, is_solid);
}

void rn_tiled_add_shape(RnTiled *self, RnLevelTile *tile, JsonObject *object, const cairo_matrix_t *projection,
                        const cairo_matrix_t *placing, guint32 names, bool is_solid) {
    cairo_matrix_t frame = frame_of(self, object, projection);
    cairo_matrix_multiply(&frame, &frame, placing);
    g_autoptr(GArray) traced = trace(self, object, &frame);
    const RnVec2 *points = (const RnVec2 *)traced->data;
    const bool is_open = !rn_member(object, "polygon") && rn_member(object, "polyline");
    /* A polygon with more points than a collider can have collides along its edges. */
    if (is_open || traced->len > RN_MAX_LEVEL_SHAPE_POINTS)
        for (unsigned i = 0; i + is_open < traced->len; i++)
            add_segment(self, tile, points[i], points[(i + 1) % traced->len], names, is_solid);
    else if (traced->len >= 3)
        rn_level_writer_add_shape(self->writer, tile, points, traced->len, names, is_solid);
}

/* Objects */

/* An object, with what its template and tile give it. */
typedef struct {
    JsonObject *json, *fields;
    RnTiledTile tile; /* It has no set if the object is a shape. */
    GString *names;
    RnVec2 offset;
} Object;

static void copy_members(RnTiled *self, JsonObject *from, JsonObject *to) {
    for (RnJsonMember member = rn_json_members(from);
         rn_json_next(&member) && rn_tiled_spend(self, POINT_COST + strlen(member.key));)
        json_object_set_member(to, member.key, json_node_ref(member.value));
}

static void resolve(RnTiled *self, JsonObject *own, Object *object) {
    const char *path = self->path;
    JsonObject *template =
        rn_member(own, "template") ? rn_tiled_load(self, path, rn_member_text(own, "template"), &path) : NULL;
    JsonObject *base = rn_member_object(template, "object");
    copy_members(self, base, object->json);
    copy_members(self, own, object->json);
    if (rn_member(own, "gid"))
        object->tile = rn_tiled_find_tile(self, rn_member_word(self->conversion, own, "gid"));
    else if (rn_member(base, "gid"))
        object->tile = rn_tiled_find_tile_in(self, path, rn_member_object(template, "tileset"),
                                             rn_member_word(self->conversion, base, "gid"));
    if (object->tile.set)
        rn_tiled_tile_properties(self, object->tile, object->fields);
    rn_tiled_read_properties(self, path, base, object->fields);
    rn_tiled_read_properties(self, self->path, own, object->fields);
    rn_tiled_add_names(self, object->names, own);
    rn_tiled_add_names(self, object->names, base);
    rn_tiled_add_names(self, object->names, object->tile.set ? rn_tiled_tile_data(object->tile) : NULL);
}

/* Gives its number, or 0 if nothing about it could tell it from scenery. */
static guint32 add_entity(RnTiled *self, const Object *object, RnVec2 center, RnVec2 size) {
    const char *class = rn_tiled_class(object->json), *name = rn_member_text(object->json, "name");
    if (!*class && object->tile.set)
        class = rn_tiled_class(rn_tiled_tile_data(object->tile));
    if (object->tile.set && !*class && !*name && json_object_get_size(object->fields) == 0)
        return 0;
    g_autofree char *id = g_strdup_printf("%u", rn_member_word(self->conversion, object->json, "id"));
    JsonObject *entity = json_object_new();
    json_object_set_string_member(entity, "id", id);
    json_object_set_string_member(entity, "class", class);
    json_object_set_string_member(entity, "name", name);
    json_object_set_double_member(entity, "rotation", rn_member_number(self->conversion, object->json, "rotation", 0));
    if (object->tile.flags & RN_TILED_FLIP_X)
        json_object_set_boolean_member(entity, "flipX", TRUE);
    if (object->tile.flags & RN_TILED_FLIP_Y)
        json_object_set_boolean_member(entity, "flipY", TRUE);
    if (!rn_member_flag(self->conversion, object->json, "visible", true))
        json_object_set_boolean_member(entity, "hidden", TRUE);
    json_object_set_object_member(entity, "fields", json_object_ref(object->fields));
    return rn_level_writer_add_entity(self->writer, entity,
                                      (RnVec2){center.x + object->offset.x, center.y + object->offset.y}, size);
}

static RnLevelTile read_tile_object(RnTiled *self, const Object *object) {
    const RnVec2 pivot = rn_tiled_tile_pivot(self, object->tile);
    RnVec2 size = rn_member_pair(self->conversion, object->json, "width", "height", 0);
    size = size.x > 0 && size.y > 0 ? size : rn_tiled_tile_size(self, object->tile);
    cairo_matrix_t placing = pose_of(self, object->json, &self->projection);
    cairo_matrix_translate(&placing, -pivot.x * size.x, (1 - pivot.y) * size.y);
    RnLevelTile tile = rn_tiled_begin_tile(self, object->tile, &size, &placing);
    const RnVec2 box[] = {apply(&placing, (RnVec2){0, -size.y}), apply(&placing, (RnVec2){size.x, -size.y}),
                          apply(&placing, (RnVec2){size.x, 0}), apply(&placing, (RnVec2){0})};
    rn_level_writer_add_shape(self->writer, &tile, box, G_N_ELEMENTS(box),
                              rn_level_writer_string(self->writer, object->names->str), false);
    tile.color = rn_level_fade(tile.color, rn_member_flag(self->conversion, object->json, "visible", true)
                                               ? rn_member_number(self->conversion, object->json, "opacity", 1)
                                               : 0);
    tile.entity = add_entity(self, object, apply(&placing, (RnVec2){size.x / 2, -size.y / 2}), size);
    return tile;
}

/* So that a graph can have a path or an area that was drawn in Tiled. */
static void keep_outline(RnTiled *self, const Object *object, const cairo_matrix_t *frame) {
    g_autoptr(GArray) points = trace(self, object->json, frame);
    JsonArray *outline = json_array_new();
    for (unsigned i = 0; i < points->len; i++) {
        const RnVec2 point = g_array_index(points, RnVec2, i);
        json_array_add_element(outline,
                               rn_level_point_new((RnVec2){point.x + object->offset.x, point.y + object->offset.y}));
    }
    json_object_set_array_member(object->fields, "outline", outline);
}

static RnLevelTile read_shape_object(RnTiled *self, const Object *object) {
    const RnColor marker_color = 0x9a999660;
    const double point_side = 8;
    const RnVec2 size = rn_member_pair(self->conversion, object->json, "width", "height", 0);
    const bool has_area = size.x > 0 && size.y > 0;
    const cairo_matrix_t frame = frame_of(self, object->json, &self->projection);
    cairo_matrix_t marking = frame;
    if (!has_area)
        cairo_matrix_translate(&marking, -point_side / 2, -point_side / 2);
    RnLevelTile tile = rn_level_picture(0, (RnVec2){0}, has_area ? size : (RnVec2){point_side, point_side}, &marking);
    tile.color = marker_color;
    tile.is_marker = true;
    rn_tiled_add_shape(self, &tile, object->json, &self->projection, &(cairo_matrix_t){.xx = 1, .yy = 1},
                       rn_level_writer_string(self->writer, object->names->str), false);
    if (rn_member(object->json, "text"))
        rn_conversion_lack(self->conversion, _("the words of text objects"));
    if ((rn_member(object->json, "polygon") || rn_member(object->json, "polyline")) &&
        !rn_member(object->fields, "outline"))
        keep_outline(self, object, &frame);
    tile.entity = add_entity(self, object, apply(&frame, (RnVec2){size.x / 2, size.y / 2}), size);
    return tile;
}

typedef struct {
    double depth;
    guint32 tile;
} Ranked;

static int by_depth(const void *a, const void *b) {
    const double first = ((const Ranked *)a)->depth, second = ((const Ranked *)b)->depth;
    return (first > second) - (first < second);
}

void rn_tiled_read_objects(RnTiled *self, JsonObject *layer, RnVec2 offset) {
    g_autoptr(GArray) ranked = g_array_new(FALSE, FALSE, sizeof(Ranked));
    for (RnEach each = rn_each(layer, "objects"); rn_each_next(&each) && rn_tiled_spend(self, OBJECT_COST);) {
        g_autoptr(JsonObject) json = json_object_new(), fields = json_object_new();
        g_autoptr(GString) names = g_string_new(NULL);
        Object object = {json, fields, .names = names, .offset = offset};
        resolve(self, each.object, &object);
        const RnLevelTile tile = (object.tile.set ? read_tile_object : read_shape_object)(self, &object);
        const Ranked entry = {pose_of(self, json, &self->projection).y0, rn_level_writer_add_tile(self->writer, &tile)};
        g_array_append_val(ranked, entry);
    }
    if (!rn_member_is(layer, "draworder", "index"))
        g_array_sort(ranked, by_depth);
    for (unsigned i = 0; i < ranked->len; i++)
        rn_level_writer_place(self->writer, g_array_index(ranked, Ranked, i).tile, offset);
}
