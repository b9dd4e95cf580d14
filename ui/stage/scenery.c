#include "ui/stage/scenery.h"

#include "graph/build/build.h"
#include "graph/edit/nodes.h"
#include "graph/import/import.h"
#include "graph/project/clean.h"
#include "graph/project/settings.h"
#include "graph/scene/extent.h"
#include "runtime/catalog.h"
#include "runtime/components/camera/guides.h"
#include "runtime/physics/silhouette.h"
#include "runtime/render/images.h"
#include "runtime/render/items.h"
#include "runtime/render/lights.h"
#include "runtime/render/renderer.h"
#include "runtime/schema/sprite-sheet.h"
#include "runtime/world/preview.h"
#include "ui/stage/backing.h"
#include "ui/stage/tile-tracing.h"
#include "ui/stage/tracing.h"

#include <string.h>

#define NO_SCENE "none"
#define UNDRAWN_COLOR 0x9a9996a0
#define FRAME_COLOR 0xc061cbff
#define SOLID_COLOR 0x57e389ff
#define SENSOR_COLOR 0xf8e45cff

/* What an object last looked like. */
typedef struct {
    guint64 version;
    double drawing; /* A checksum of its items, which can depend on other objects, as a cone of sight does on walls. */
    cairo_matrix_t transform;
    RnRect bounds; /* Of all that is painted for it. */
    bool is_visible, is_group;
} Record;

struct RnScenery {
    const RnProject *project;
    RnPackage *package; /* Has the assets that objects have named so far. */
    GHashTable *assets; /* Their paths. */
    guint lighting;     /* A hash of the light that the backing was painted in. */
    bool must_check_assets;
    char *language;   /* As the settings had it when the package was made. */
    JsonNode *sheets; /* The same. */
    RnPreview *preview;
    RnRenderer *renderer;
    RnDisplayList *list;
    GArray *records;
    RnBacking backing;
    RnLook look;
    RnVec2 stage_size;
    bool is_retouched;
};

/* Loading */

static const char *language_of(const RnProject *project) {
    return rn_json_as_string(rn_project_setting(project, "language"));
}

static bool has_old_sheets(const RnScenery *self) {
    JsonNode *sheets = rn_project_setting(self->project, RN_KEY_SHEETS);
    return sheets && self->sheets ? !json_node_equal(sheets, self->sheets) : sheets != self->sheets;
}

static void start_preview(RnScenery *self) {
    JsonNode *sheets = rn_project_setting(self->project, RN_KEY_SHEETS);
    g_clear_pointer(&self->sheets, json_node_unref);
    self->sheets = sheets ? rn_json_copy(sheets) : NULL;
    g_free(self->language);
    self->language = g_strdup(language_of(self->project));
    g_clear_pointer(&self->preview, rn_preview_free);
    g_clear_pointer(&self->package, rn_package_unref);
    g_hash_table_remove_all(self->assets);
    self->package = rn_build_scenery(self->project, rn_builtin_catalog(), NO_SCENE);
    self->preview = rn_preview_new(self->package, rn_builtin_catalog());
    g_array_set_size(self->records, 0);
    rn_backing_damage(&self->backing, NULL);
}

RnScenery *rn_scenery_new(const RnProject *project) {
    RnScenery *self = g_new(RnScenery, 1);
    *self = (RnScenery){project, .assets = rn_id_set_new(), .list = rn_display_list_new(),
                        .records = g_array_new(FALSE, TRUE, sizeof(Record))};
    rn_display_list_keep_all(self->list);
    start_preview(self);
    self->renderer = rn_renderer_new(self->package);
    return self;
}

void rn_scenery_free(RnScenery *self) {
    rn_backing_clear(&self->backing);
    g_array_unref(self->records);
    rn_display_list_free(self->list);
    rn_renderer_free(self->renderer);
    rn_preview_free(self->preview);
    g_hash_table_unref(self->assets);
    rn_package_unref(self->package);
    g_free(self->language);
    g_clear_pointer(&self->sheets, json_node_unref);
    g_free(self);
}

void rn_scenery_set_stage_size(RnScenery *self, RnVec2 size) {
    self->stage_size = size;
}

void rn_scenery_check_assets(RnScenery *self) {
    self->must_check_assets = true;
}

typedef struct {
    RnScenery *scenery;
    RnSceneTree *tree;
} Reading;

static void load_asset(void *path, void *unused, void *scenery) {
    RnScenery *self = scenery;
    if (g_hash_table_add(self->assets, g_strdup(path)) && rn_file_kind(path) == RN_FILE_ASSET)
        rn_project_pack_asset(self->project, path, self->package, NULL);
}

/* Brings the effects that objects have named up to date. Returns whether any has changed. */
static bool follow_effects(RnScenery *self, const RnScope *scope) {
    const GPtrArray *documents = rn_project_documents(self->project);
    bool has_changed = false;
    for (unsigned i = 0; i < documents->len; i++) {
        const RnDocument *effect = documents->pdata[i];
        if (effect->kind != RN_FILE_EFFECT || !g_hash_table_contains(self->assets, effect->path))
            continue;
        g_autoptr(RnPackage) now = rn_package_new();
        rn_build_add_composition(now, self->project, (RnScope *)scope, effect);
        if (!rn_package_differs(now, self->package, effect->path))
            continue;
        rn_build_add_composition(self->package, self->project, (RnScope *)scope, effect);
        has_changed = true;
    }
    return has_changed;
}

static JsonObject *clean_for_stage(RnScenery *self, RnSceneObject *object) {
    g_autoptr(GHashTable) assets = rn_id_set_new();
    JsonObject *clean = rn_scene_object_clean(object, assets);
    g_hash_table_foreach(assets, load_asset, self);
    if (rn_settings_get_bool(rn_scene_object_values(object), RN_KEY_HIDDEN, false))
        json_object_set_boolean_member(clean, "visible", FALSE);
    return clean;
}

static JsonObject *read_object(void *context, unsigned index) {
    const Reading *reading = context;
    return clean_for_stage(reading->scenery, rn_scene_tree_at(reading->tree, index));
}

static JsonObject *read_lone_object(void *clean, unsigned index) {
    return clean;
}

static RnScenery *new_alone(RnSceneObject *object) {
    RnScenery *alone = rn_scenery_new(object->tree->project);
    rn_preview_update(alone->preview, &(RnPreviewEntry){.parent = -1}, 1, read_lone_object,
                      clean_for_stage(alone, object));
    return alone;
}

/* The part of its image that an item shows, made small; or NULL. */
static cairo_surface_t *load_small(const RnScenery *self, const RnItem *item) {
    const double traced_side = 128;
    const RnBounds part = item->image.part.high.x > 0 ? item->image.part : (RnBounds){.high = {1, 1}};
    const RnVec2 share = rn_bounds_size(part);
    GBytes *file = rn_package_get(self->package, item->text);
    if (!file)
        return NULL;
    const RnVec2 whole = rn_image_measure(file);
    const double side = traced_side * fmax(whole.x, whole.y) / fmax(fmax(whole.x * share.x, whole.y * share.y), 1);
    cairo_surface_t *all = rn_image_load_within(file, (int)side, NULL);
    if (!all)
        return NULL;
    const RnVec2 size = {cairo_image_surface_get_width(all), cairo_image_surface_get_height(all)};
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)fmax(round(size.x * share.x), 1),
                                                        (int)fmax(round(size.y * share.y), 1));
    cairo_t *cr = cairo_create(image);
    cairo_set_source_surface(cr, all, -round(size.x * part.low.x), -round(size.y * part.low.y));
    cairo_paint(cr);
    cairo_destroy(cr);
    cairo_surface_destroy(all);
    cairo_surface_flush(image);
    return image;
}

static bool trace_item(const RnScenery *self, const RnItem *item, RnOutline *outline) {
    cairo_surface_t *image = load_small(self, item);
    bool is_traced = image && rn_outline_trace(outline, image);
    for (RnVec2 *point = outline->points; is_traced && point < outline->points + outline->point_count; point++)
        *point = (RnVec2){item->corner.x + point->x * item->size.x / cairo_image_surface_get_width(image),
                          item->corner.y + point->y * item->size.y / cairo_image_surface_get_height(image)};
    cairo_surface_destroy(image);
    return is_traced;
}

bool rn_scenery_trace_object(RnSceneObject *object, RnOutline *outline) {
    g_autoptr(RnScenery) alone = new_alone(object);
    rn_world_draw(rn_preview_world(alone->preview), 1, alone->list);
    for (unsigned i = 0; i < rn_display_list_length(alone->list); i++) {
        RnItem item = rn_display_list_item(alone->list, i);
        if (item.kind == RN_ITEM_IMAGE)
            return trace_item(alone, &item, outline);
    }
    return false;
}

RnDiagnostics *rn_scenery_try_object(RnSceneObject *object) {
    g_autoptr(RnScenery) alone = new_alone(object);
    return g_ptr_array_ref((RnDiagnostics *)rn_preview_try_bodies(alone->preview));
}

/* Damage */

/* A text is not laid out here, so this allows for the widest letters. */
static RnRect box_of_item(const RnItem *item) {
    RnRect box = rn_rect_between(item->corner, (RnVec2){item->corner.x + item->size.x, item->corner.y + item->size.y});
    if (item->kind != RN_ITEM_TEXT)
        return box;
    double letter = 2 * item->font.size, width = letter * (double)g_utf8_strlen(item->text, -1), lines = 1;
    for (const char *at = item->text; (at = strchr(at, '\n')); at++)
        lines++;
    if (item->font.wrap_width > 0 && width > item->font.wrap_width) {
        lines += 2 * width / item->font.wrap_width;
        width = item->font.wrap_width;
    }
    width += letter;
    return (RnRect){box.x - width, box.y - lines * letter, box.width + 2 * width, box.height + 2 * lines * letter};
}

static RnRect box_of_collider(RnScenery *self, unsigned index, RnRect box) {
    RnOutline outline;
    bool is_sensor;
    if (!rn_preview_collider(self->preview, index, &outline, &is_sensor))
        return box;
    if (outline.point_count == 0)
        return rn_rect_union(box, rn_rect_grow((RnRect){outline.center.x, outline.center.y}, outline.radius));
    for (unsigned i = 0; i < outline.point_count; i++)
        box = rn_rect_union(box, (RnRect){outline.points[i].x, outline.points[i].y});
    return box;
}

static bool is_unchanged(const Record *old, const Record *now) {
    const cairo_matrix_t *a = &old->transform, *b = &now->transform;
    return old->version == now->version && old->drawing == now->drawing && old->is_visible == now->is_visible &&
           old->is_group == now->is_group && a->x0 == b->x0 && a->y0 == b->y0 && a->xx == b->xx && a->xy == b->xy &&
           a->yx == b->yx && a->yy == b->yy;
}

typedef struct {
    double checksum;
    RnRect box;
} Drawing;

/* What each of `count` objects has put into the list, in its own space. */
static Drawing *sum_up_items(const RnDisplayList *list, unsigned count) {
    const RnPlacement *placements = rn_display_list_placements(list, &count);
    Drawing *drawings = g_new0(Drawing, count);
    for (unsigned i = 0; i < rn_display_list_length(list); i++) {
        RnItem item = rn_display_list_item(list, i);
        Drawing *drawing = &drawings[item.placement];
        const RnImageEffects *effects = rn_display_list_effects(list, &placements[item.placement]);
        drawing->box = rn_rect_union(
            drawing->box, rn_rect_grow(box_of_item(&item), effects ? effects->outline_width + effects->wave : 0));
        drawing->checksum += item.color + item.corner.x * 3 + item.corner.y * 5 + item.size.x * 7 + item.size.y * 11;
        for (unsigned k = 0; rn_item_has_points(&item) && k < item.polygon.count; k++)
            drawing->checksum += (k + 1) * (item.polygon.points[k].x * G_PI + item.polygon.points[k].y);
    }
    return drawings;
}

/* Damages the places that changed objects have left and come to. */
static void compare(RnScenery *self, const RnSceneTree *tree) {
    unsigned count, old_count = self->records->len;
    const RnPlacement *placements = rn_display_list_placements(self->list, &count);
    for (unsigned i = count; i < old_count; i++)
        rn_backing_damage(&self->backing, &g_array_index(self->records, Record, i).bounds);
    g_array_set_size(self->records, count);
    Record *records = (Record *)self->records->data;
    g_autofree Drawing *drawings = sum_up_items(self->list, count);
    for (unsigned i = 0; i < count; i++) {
        RnSceneObject *object = rn_scene_tree_at(tree, i);
        if (placements[i].on_screen || object->anchoring.component)
            rn_scene_object_anchor(object, rn_preview_anchoring(self->preview, i));
        Record now = {rn_scene_object_version(object), drawings[i].checksum, placements[i].transform,
                      .is_visible = placements[i].visible, .is_group = rn_scene_object_is_group(object)};
        /* A Sorting Group above it decides what it is in front of. */
        for (RnSceneObject *above = object->parent; above && placements[i].is_grouped; above = above->parent)
            now.version = rn_hash_mix(now.version, rn_scene_object_version(above));
        if (i < old_count && is_unchanged(&records[i], &now))
            continue;
        if (i < old_count)
            rn_backing_damage(&self->backing, &records[i].bounds);
        RnRect box = rn_rect_union(rn_box_of_size(placements[i].size), drawings[i].box);
        now.bounds = rn_matrix_bounds(&now.transform, box_of_collider(self, i, box));
        records[i] = now;
        rn_backing_damage(&self->backing, &now.bounds);
    }
}

void rn_scenery_follow(RnScenery *self, RnSceneTree *tree) {
    self->must_check_assets |= g_strcmp0(self->language, language_of(self->project)) != 0 || has_old_sheets(self);
    if (self->must_check_assets)
        start_preview(self);
    unsigned count = tree->objects->len;
    g_autofree RnPreviewEntry *entries = g_new(RnPreviewEntry, count);
    for (unsigned i = 0; i < count; i++) {
        RnSceneObject *object = rn_scene_tree_at(tree, i);
        entries[i] =
            (RnPreviewEntry){object->parent ? (int)object->parent->index : -1, rn_scene_object_version(object)};
    }
    if (self->stage_size.x > 0 && self->stage_size.y > 0)
        rn_preview_set_stage_size(self->preview, self->stage_size);
    rn_preview_update(self->preview, entries, count, read_object, &(Reading){self, tree});
    if (follow_effects(self, tree->scope)) {
        rn_preview_update(self->preview, entries, count, read_object, &(Reading){self, tree});
        rn_backing_damage(&self->backing, NULL);
    }
    /* By now the package has its assets, so the renderer keeps the images that are the same. */
    if (self->must_check_assets)
        rn_renderer_set_package(self->renderer, self->package);
    self->must_check_assets = false;
    rn_world_draw(rn_preview_world(self->preview), 1, self->list);
    compare(self, tree);
}

/* Painting */

static const RnPlacement *placement_at(const RnScenery *self, unsigned index) {
    unsigned count;
    return &rn_display_list_placements(self->list, &count)[index];
}

const RnPlacement *rn_scenery_placement(const RnScenery *self, const RnSceneObject *object) {
    return placement_at(self, object->index);
}

bool rn_scenery_tiles(RnScenery *self, const RnSceneObject *object, RnTileView *view) {
    return rn_preview_tiles(self->preview, object->index, view);
}

void rn_scenery_retouch(RnScenery *self, RnRect area) {
    self->is_retouched = true;
    rn_backing_damage(&self->backing, &area);
}

RnImages *rn_scenery_images(RnScenery *self) {
    return rn_renderer_images(self->renderer);
}

/* The convex pieces of a concave outline, faintly. */
static void paint_pieces(cairo_t *cr, RnLens lens, const cairo_matrix_t *matrix, RnOutline outline) {
    RnPieces pieces;
    if (rn_outline_tidy(&outline) != RN_OUTLINE_FINE)
        return;
    rn_outline_split(&outline, RN_MAX_OUTLINE_POINTS, &pieces);
    for (unsigned i = 0; pieces.count > 1 && i < pieces.count; i++) {
        RnOutline piece;
        rn_outline_of_piece(&outline, &pieces.items[i], &piece);
        rn_trace_line(cr, lens, matrix, piece.points, piece.point_count, true);
    }
    cairo_set_line_width(cr, 0.4);
    cairo_stroke(cr);
}

void rn_scenery_paint_collider(RnScenery *self, unsigned index, cairo_t *cr, RnLens lens) {
    enum {
        CIRCLE_POINTS = 40
    };
    const RnTileMap *tiles = rn_preview_colliding_tiles(self->preview, index);
    if (tiles) {
        rn_trace_tile_colliders(cr, lens, &placement_at(self, index)->transform, tiles);
        cairo_set_line_width(cr, 1.25);
        rn_set_source(cr, SOLID_COLOR);
        cairo_stroke(cr);
    }
    RnOutline outline;
    bool is_sensor;
    if (!rn_preview_collider(self->preview, index, &outline, &is_sensor))
        return;
    for (unsigned i = 0; outline.point_count == 0 && i < CIRCLE_POINTS; i++)
        outline.points[i] = (RnVec2){outline.center.x + outline.radius * cos(2 * G_PI * i / CIRCLE_POINTS),
                                     outline.center.y + outline.radius * sin(2 * G_PI * i / CIRCLE_POINTS)};
    rn_trace_line(cr, lens, &placement_at(self, index)->transform, outline.points,
                  outline.point_count > 0 ? outline.point_count : CIRCLE_POINTS, true);
    cairo_set_line_width(cr, 1.25);
    rn_set_source(cr, is_sensor ? SENSOR_COLOR : SOLID_COLOR);
    cairo_stroke(cr);
    if (outline.point_count > 3)
        paint_pieces(cr, lens, &placement_at(self, index)->transform, outline);
}

static void stroke_guide(cairo_t *cr, RnLens lens, RnBounds box, double width) {
    rn_trace_box(cr, lens, NULL, rn_rect_between(box.low, box.high));
    cairo_set_line_width(cr, width);
    cairo_stroke(cr);
}

void rn_scenery_paint_frames(RnScenery *self, cairo_t *cr, RnLens lens, RnVec2 stage_size) {
    g_autoptr(GArray) guides = rn_world_camera_guides(rn_preview_world(self->preview), stage_size);
    rn_set_source(cr, FRAME_COLOR);
    for (unsigned i = 0; i < guides->len; i++) {
        const RnCameraGuide *guide = &g_array_index(guides, RnCameraGuide, i);
        stroke_guide(cr, lens, guide->frame, 2);
        if (rn_vec2_distance(guide->dead_zone.low, guide->dead_zone.high) > 0)
            stroke_guide(cr, lens, guide->dead_zone, 0.75);
    }
}

/* An object that draws nothing gets an outline, unless it is hidden or only holds others. */
static void paint_outlines(RnScenery *self, cairo_t *cr, RnRect area) {
    for (unsigned i = 0; i < self->records->len; i++) {
        const Record *record = &g_array_index(self->records, Record, i);
        if (!record->is_visible || record->is_group || !rn_rect_overlaps(record->bounds, area))
            continue;
        const RnPlacement *placement = placement_at(self, i);
        if (!placement->drawn) {
            rn_trace_box(cr, self->backing.lens, &placement->transform, rn_box_of_size(placement->size));
            cairo_set_line_width(cr, 1);
            rn_set_source(cr, UNDRAWN_COLOR);
            cairo_stroke(cr);
        }
        if (self->look.shows_colliders)
            rn_scenery_paint_collider(self, i, cr, self->backing.lens);
    }
}

static void paint_area(void *context, cairo_t *cr, RnRect area) {
    RnScenery *self = context;
    rn_set_source(cr, self->look.surround);
    cairo_paint(cr);
    cairo_save(cr);
    rn_lens_apply(self->backing.lens, cr);
    RnRect stage = self->look.stage;
    if (rn_rect_overlaps(stage, area)) {
        cairo_rectangle(cr, stage.x, stage.y, stage.width, stage.height);
        rn_set_source(cr, self->look.background);
        cairo_fill(cr);
    }
    rn_renderer_paint(self->renderer, self->list, cr);
    cairo_restore(cr);
    paint_outlines(self, cr, area);
}

bool rn_scenery_paint(RnScenery *self, cairo_surface_t *image, const RnLook *look, bool must_finish) {
    const RnLook *old = &self->look;
    if (old->stage.width != look->stage.width || old->stage.height != look->stage.height ||
        old->background != look->background || old->surround != look->surround ||
        old->shows_colliders != look->shows_colliders || old->hides_light != look->hides_light)
        rn_backing_damage(&self->backing, NULL);
    self->look = *look;
    rn_renderer_hide_light(self->renderer, look->hides_light);
    if (self->is_retouched)
        rn_world_draw(rn_preview_world(self->preview), 1, self->list);
    const guint lighting = look->hides_light ? 0 : rn_display_list_hash_lighting(self->list);
    if (lighting != self->lighting)
        rn_backing_damage(&self->backing, NULL);
    self->lighting = lighting;
    self->is_retouched = false;
    rn_backing_fit(&self->backing, image, look->lens, look->surround);
    bool is_done = rn_backing_repair(&self->backing, must_finish, paint_area, self);
    cairo_t *cr = cairo_create(image);
    cairo_set_operator(cr, CAIRO_OPERATOR_SOURCE);
    cairo_set_source_surface(cr, self->backing.image, 0, 0);
    cairo_paint(cr);
    cairo_destroy(cr);
    return is_done;
}

/* Picking */

static bool can_pick(const RnScenery *self, const RnSceneTree *tree, unsigned index) {
    const Record *record = &g_array_index(self->records, Record, index);
    return record->is_visible && !record->is_group &&
           !rn_scene_object_is_marked(rn_scene_tree_at(tree, index), RN_KEY_LOCKED);
}

static bool holds(const RnPlacement *placement, RnVec2 point, double reach) {
    cairo_matrix_t inwards = placement->transform;
    if (hypot(point.x - inwards.x0, point.y - inwards.y0) <= reach)
        return true;
    return cairo_matrix_invert(&inwards) == CAIRO_STATUS_SUCCESS &&
           rn_rect_contains(rn_box_of_size(placement->size), rn_matrix_apply(&inwards, point));
}

/* Empty cells let a click through. */
static bool shows_tile(const RnPlacement *placement, const RnItem *item, RnVec2 point) {
    cairo_matrix_t inwards = placement->transform;
    return cairo_matrix_invert(&inwards) == CAIRO_STATUS_SUCCESS &&
           rn_tile_picture_holds(item->tiles, rn_matrix_apply(&inwards, point));
}

static double area_of(const RnPlacement *placement) {
    RnRect bounds = rn_placement_bounds(placement);
    return bounds.width * bounds.height;
}

/* A line is picked where it is drawn, as well as by its object's box. */
static bool is_hit(const RnPlacement *placement, const RnItem *item, RnVec2 point, double reach) {
    cairo_matrix_t inwards = placement->transform;
    if (item->kind == RN_ITEM_TILES)
        return shows_tile(placement, item, point);
    if (item->kind == RN_ITEM_MOSAIC)
        return cairo_matrix_invert(&inwards) == CAIRO_STATUS_SUCCESS &&
               rn_rect_contains(box_of_item(item), rn_matrix_apply(&inwards, point));
    if (item->kind == RN_ITEM_MESH)
        return holds(placement, point, reach) || (cairo_matrix_invert(&inwards) == CAIRO_STATUS_SUCCESS &&
                                                  rn_mesh_holds(item, rn_matrix_apply(&inwards, point)));
    if (item->kind == RN_ITEM_RIBBON && cairo_matrix_invert(&inwards) == CAIRO_STATUS_SUCCESS &&
        rn_ribbon_holds(item, rn_matrix_apply(&inwards, point), reach * hypot(inwards.xx, inwards.yx)))
        return true;
    return holds(placement, point, reach);
}

RnSceneObject *rn_scenery_pick(const RnScenery *self, const RnSceneTree *tree, RnVec2 point, double reach) {
    const RnView *view = rn_display_list_view(self->list);
    int best = -1;
    bool is_map = false;
    RnDepth nearest = {0};
    for (unsigned i = 0; i < rn_display_list_length(self->list); i++) {
        RnItem item = rn_display_list_item(self->list, i);
        const RnPlacement *placement = placement_at(self, item.placement);
        RnDepth depth = rn_item_depth(&item, placement, view->shots[view->primary].sorts_by_y);
        if ((best < 0 || rn_depth_compare(&depth, &nearest) > 0) && is_hit(placement, &item, point, reach) &&
            can_pick(self, tree, item.placement)) {
            best = (int)item.placement;
            nearest = depth;
            is_map = item.kind == RN_ITEM_TILES || item.kind == RN_ITEM_MOSAIC;
        }
    }
    /* What draws nothing has no place in the order, so it wins where it is the smaller, as over a backdrop. */
    for (unsigned i = 0; i < self->records->len; i++) {
        const RnPlacement *placement = placement_at(self, i);
        if (!placement->drawn && holds(placement, point, reach) && can_pick(self, tree, i) &&
            (best < 0 || is_map || area_of(placement) < area_of(placement_at(self, best)))) {
            best = (int)i;
            is_map = false;
        }
    }
    return best < 0 ? NULL : rn_scene_tree_at(tree, best);
}

GPtrArray *rn_scenery_list_inside(const RnScenery *self, const RnSceneTree *tree, RnRect box) {
    GPtrArray *objects = g_ptr_array_new();
    for (unsigned i = 0; i < self->records->len; i++)
        if (rn_rect_encloses(box, rn_placement_bounds(placement_at(self, i))) && can_pick(self, tree, i) &&
            (!rn_scene_object_extent(rn_scene_tree_at(tree, i), NULL) ||
             rn_rect_encloses(box, rn_frame_bounds(rn_frame_of_object(rn_scene_tree_at(tree, i))))))
            g_ptr_array_add(objects, rn_scene_tree_at(tree, i));
    return objects;
}
