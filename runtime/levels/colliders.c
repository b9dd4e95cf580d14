/* Works out what a level collides as, from the shapes of its tiles and what their names make of them. */
#include "runtime/levels/layout.h"
#include "runtime/physics/outline.h"
#include "runtime/tiles/mesh.h"
#include "vm/collections.h"
#include "vm/text.h"

enum {
    NO_RULE = RN_LEVEL_RULE_COUNT,
    MOST_WORK = 1 << 25, /* About one for each point that is looked at. */
    MOST_BOXES = 1 << 20,
    MOST_LADDERS = 10000,
};

typedef struct {
    RnKnot low, high;
} Box;

typedef struct {
    const RnLevelLayout *layout;
    const GByteArray *replaced;
    GHashTable *rules_by_name;
    guint8 *rules; /* For each string, one more than its rule once that is known. */
    unsigned layer_rule;
    GArray *boxes[RN_LEVEL_RULE_COUNT], *pieces;
    size_t work;
} Maker;

static unsigned rule_of(Maker *self, guint32 names) {
    if (self->rules[names] == 0) {
        g_autofree char *folded = rn_level_fold_name(rn_level_layout_string(self->layout, names));
        g_auto(GStrv) lines = g_strsplit(folded, "\n", -1);
        char **line = lines;
        while (*line && !g_hash_table_contains(self->rules_by_name, *line))
            line++;
        self->rules[names] =
            (guint8)(1 + (*line ? GPOINTER_TO_UINT(g_hash_table_lookup(self->rules_by_name, *line)) : NO_RULE));
    }
    return self->rules[names] - 1u;
}

/* Boxes */

/* Joins the second box onto the right of the first, if that makes a box of at most some width. */
static bool extend(Box *box, Box next, int longest) {
    if (box->low.y != next.low.y || box->high.y != next.high.y || next.low.x < box->low.x || next.low.x > box->high.x ||
        next.high.x - box->low.x > longest)
        return false;
    box->high.x = MAX(box->high.x, next.high.x);
    return true;
}

static int by_row(const void *first, const void *second) {
    const Box *a = first, *b = second;
    return a->low.y - b->low.y ?: a->high.y - b->high.y ?: a->low.x - b->low.x;
}

static void merge_rows(GArray *boxes, int longest) {
    g_array_sort(boxes, by_row);
    Box *all = (Box *)boxes->data;
    unsigned kept = 0;
    for (unsigned i = 0; i < boxes->len; i++)
        if (kept == 0 || !extend(&all[kept - 1], all[i], longest))
            all[kept++] = all[i];
    g_array_set_size(boxes, kept);
}

static void transpose(GArray *boxes) {
    for (unsigned i = 0; i < boxes->len; i++) {
        Box *box = &g_array_index(boxes, Box, i);
        *box = (Box){{box->low.y, box->low.x}, {box->high.y, box->high.x}};
    }
}

static void merge_columns(GArray *boxes, int longest) {
    transpose(boxes);
    merge_rows(boxes, longest);
    transpose(boxes);
}

static void add_box(Maker *self, Box box, unsigned rule) {
    GArray *boxes = self->boxes[rule];
    if (box.low.x == box.high.x || box.low.y == box.high.y ||
        (boxes->len > 0 && rule != RN_LEVEL_LADDER &&
         extend(&g_array_index(boxes, Box, boxes->len - 1), box, RN_MESH_STRETCH)))
        return;
    g_array_append_val(boxes, box);
    self->work += MOST_WORK / MOST_BOXES;
}

/* Polygons */

static gint64 turn_at(RnKnot a, RnKnot b, RnKnot c) {
    return (gint64)(b.x - a.x) * (c.y - b.y) - (gint64)(b.y - a.y) * (c.x - b.x);
}

/* Rounding to knots may flatten a corner of a convex outline, or the whole. */
static void add_piece(Maker *self, const RnOutline *convex, RnVec2 at, unsigned rule) {
    const unsigned count = convex->point_count;
    double area = 0;
    for (unsigned i = 0; i < count; i++)
        area += rn_vec2_cross(convex->points[i], convex->points[(i + 1) % count]);
    RnTilePiece piece = {count, .is_one_way = rule == RN_LEVEL_ONE_WAY};
    for (unsigned i = 0; i < count; i++)
        piece.corners[i] = rn_mesh_knot(rn_vec2_add(convex->points[area > 0 ? i : count - 1 - i], at));
    for (unsigned i = 0; i < piece.count && piece.count >= 3;) {
        if (turn_at(piece.corners[(i + piece.count - 1) % piece.count], piece.corners[i],
                    piece.corners[(i + 1) % piece.count]) > 0) {
            i++;
            continue;
        }
        for (piece.count--; i < piece.count; i++)
            piece.corners[i] = piece.corners[i + 1];
        i = 0;
    }
    if (piece.count >= 3)
        g_array_append_val(self->pieces, piece);
}

static bool is_upright_box(const RnLevelPoint *points, guint32 count) {
    for (guint32 i = 0; i < count; i++)
        if (points[i].x != points[(i + 1) % count].x && points[i].y != points[(i + 1) % count].y)
            return false;
    return count == 4;
}

static void add_shape(Maker *self, const RnLevelPoint *points, guint32 count, RnVec2 at, unsigned rule) {
    RnBounds bounds = {rn_level_vec2(*points), rn_level_vec2(*points)};
    for (guint32 i = 1; i < count; i++)
        bounds = rn_bounds_join(bounds, (RnBounds){rn_level_vec2(points[i]), rn_level_vec2(points[i])});
    if (rule == RN_LEVEL_LADDER || is_upright_box(points, count)) {
        add_box(self, (Box){rn_mesh_knot(rn_vec2_add(bounds.low, at)), rn_mesh_knot(rn_vec2_add(bounds.high, at))},
                rule);
        return;
    }
    RnOutline outline = {count}, part;
    RnPieces pieces;
    for (guint32 i = 0; i < count; i++)
        outline.points[i] = rn_vec2_subtract(rn_level_vec2(points[i]), bounds.low);
    self->work += (size_t)4 * count * count;
    rn_outline_repair(&outline);
    if (rn_outline_tidy(&outline) != RN_OUTLINE_FINE)
        return;
    rn_outline_split(&outline, RN_MAX_CELL_CORNERS, &pieces);
    for (unsigned i = 0; i < pieces.count; i++) {
        rn_outline_of_piece(&outline, &pieces.items[i], &part);
        add_piece(self, &part, rn_vec2_add(at, bounds.low), rule);
    }
}

static bool is_spent(const Maker *self) {
    return self->work > MOST_WORK || self->pieces->len > RN_MAX_MESH_PIECES;
}

/* A tile that has shapes which are meant to collide does not collide as its whole cell. */
static void add_tile(void *context, const RnLayoutTile *tile, RnVec2 at) {
    Maker *self = context;
    const RnLevelPoint *points = tile->points;
    for (guint32 i = 0; points && i < tile->own->shape_count && !is_spent(self);
         points += tile->shapes[i++].point_count) {
        const RnLevelShape *shape = &tile->shapes[i];
        unsigned rule = rule_of(self, shape->names);
        rule = rule != NO_RULE               ? rule
               : self->layer_rule != NO_RULE ? self->layer_rule
               : shape->is_solid             ? RN_LEVEL_SOLID
                                             : RN_LEVEL_PASSABLE;
        self->work++;
        if (rule != RN_LEVEL_PASSABLE && shape->point_count >= 3 && (shape->is_solid || !tile->shapes[0].is_solid) &&
            !rn_level_tile_is_replaced(tile->own, self->replaced))
            add_shape(self, points, shape->point_count, at, rule);
    }
}

/* The whole */

static void add_boxes_as_pieces(Maker *self, unsigned rule) {
    GArray *boxes = self->boxes[rule];
    merge_rows(boxes, RN_MESH_STRETCH);
    if (rule == RN_LEVEL_SOLID)
        merge_columns(boxes, RN_MESH_STRETCH);
    for (unsigned i = 0; i < boxes->len && self->pieces->len <= RN_MAX_MESH_PIECES; i++) {
        const Box box = g_array_index(boxes, Box, i);
        const RnTilePiece piece = {
            4, {box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}}, rule == RN_LEVEL_ONE_WAY};
        g_array_append_val(self->pieces, piece);
    }
}

static GArray *list_ladders(GArray *boxes) {
    GArray *ladders = g_array_new(FALSE, FALSE, sizeof(RnBounds));
    merge_columns(boxes, G_MAXINT);
    for (unsigned i = 0; i < MIN(boxes->len, MOST_LADDERS); i++) {
        const Box box = g_array_index(boxes, Box, i);
        const RnBounds bounds = {rn_mesh_place(box.low), rn_mesh_place(box.high)};
        g_array_append_val(ladders, bounds);
    }
    return ladders;
}

RnLevelColliders rn_level_layout_make_colliders(const RnLevelLayout *self, RnList *const names[RN_LEVEL_RULE_COUNT],
                                                const GByteArray *replaced) {
    g_autoptr(GHashTable) rules_by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree guint8 *rules = g_new0(guint8, self->file->string_count);
    Maker maker = {self, replaced, rules_by_name, rules, .pieces = g_array_new(FALSE, FALSE, sizeof(RnTilePiece))};
    for (unsigned rule = RN_LEVEL_RULE_COUNT; rule-- > 0;) {
        maker.boxes[rule] = g_array_new(FALSE, FALSE, sizeof(Box));
        for (uint32_t i = 0; i < rn_length(names[rule]) && !is_spent(&maker); i++) {
            const RnText *name = rn_list_get(names[rule], i).text;
            maker.work += 1 + rn_text_byte_count(name);
            g_hash_table_insert(rules_by_name, rn_level_fold_name(rn_text_string(name)), GUINT_TO_POINTER(rule));
        }
    }
    g_hash_table_remove(rules_by_name, "");
    for (guint32 i = 0; i < self->header->layer_count; i++) {
        const RnLayoutLayer *layer = &self->layers[i];
        maker.layer_rule = rule_of(&maker, layer->own->names);
        /* What parallax moves is not where it is seen to be. */
        if (layer->own->lag.x == 0 && layer->own->lag.y == 0)
            rn_level_layout_visit(self, layer, rn_bounds_everywhere(), add_tile, &maker);
    }
    add_boxes_as_pieces(&maker, RN_LEVEL_SOLID);
    add_boxes_as_pieces(&maker, RN_LEVEL_ONE_WAY);
    RnLevelColliders colliders = {.ladders = list_ladders(maker.boxes[RN_LEVEL_LADDER])};
    colliders.is_cut_short = is_spent(&maker) || maker.boxes[RN_LEVEL_LADDER]->len > MOST_LADDERS;
    rn_heap_charge(self->heap, 4 * maker.work);
    if (maker.pieces->len > 0)
        colliders.map = rn_tile_map_new_mesh(self->heap, g_steal_pointer(&maker.pieces));
    g_clear_pointer(&maker.pieces, g_array_unref);
    for (unsigned rule = 0; rule < RN_LEVEL_RULE_COUNT; rule++)
        g_array_unref(maker.boxes[rule]);
    return colliders;
}

void rn_level_colliders_clear(RnLevelColliders *colliders) {
    g_clear_pointer(&colliders->map, rn_tile_map_unref);
    g_clear_pointer(&colliders->ladders, g_array_unref);
}
