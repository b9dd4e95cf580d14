/* Keeping the scenery in step with a scene, and finding what has to be painted again. */
#include "ui/stage/scenery-private.h"

#include "graph/build/build.h"
#include "graph/edit/nodes.h"
#include "graph/import/import.h"
#include "graph/project/settings.h"
#include "graph/review/clean.h"
#include "runtime/catalog.h"
#include "runtime/schema/sprite-sheet.h"

#include <string.h>

#define NO_SCENE "none"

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
                        .records = g_array_new(FALSE, TRUE, sizeof(RnSceneryRecord))};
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

JsonObject *rn_scenery_take_in(RnScenery *self, RnSceneObject *object) {
    g_autoptr(GHashTable) assets = rn_id_set_new();
    JsonObject *clean = rn_scene_object_clean(object, assets);
    g_hash_table_foreach(assets, load_asset, self);
    if (rn_settings_get_bool(rn_scene_object_values(object), RN_KEY_HIDDEN, false))
        json_object_set_boolean_member(clean, "visible", FALSE);
    return clean;
}

static JsonObject *read_object(void *context, unsigned index) {
    const Reading *reading = context;
    return rn_scenery_take_in(reading->scenery, rn_scene_tree_at(reading->tree, index));
}

/* Damage */

RnRect rn_scenery_item_box(const RnItem *item) {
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

static bool is_unchanged(const RnSceneryRecord *old, const RnSceneryRecord *now) {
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
        drawing->box = rn_rect_union(drawing->box, rn_rect_grow(rn_scenery_item_box(&item),
                                                                effects ? effects->outline_width + effects->wave : 0));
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
        rn_backing_damage(&self->backing, &g_array_index(self->records, RnSceneryRecord, i).bounds);
    g_array_set_size(self->records, count);
    RnSceneryRecord *records = (RnSceneryRecord *)self->records->data;
    g_autofree Drawing *drawings = sum_up_items(self->list, count);
    for (unsigned i = 0; i < count; i++) {
        RnSceneObject *object = rn_scene_tree_at(tree, i);
        if (placements[i].on_screen || object->anchoring.component)
            rn_scene_object_anchor(object, rn_preview_anchoring(self->preview, i));
        RnSceneryRecord now = {rn_scene_object_version(object), drawings[i].checksum, placements[i].transform,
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

/* Queries */

const RnPlacement *rn_scenery_placement_at(const RnScenery *self, unsigned index) {
    unsigned count;
    return &rn_display_list_placements(self->list, &count)[index];
}

const RnPlacement *rn_scenery_placement(const RnScenery *self, const RnSceneObject *object) {
    return rn_scenery_placement_at(self, object->index);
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
