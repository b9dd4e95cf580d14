#include "runtime/preview/preview.h"

#include "runtime/components/tiles/tile-map2d.h"
#include "runtime/interface/layout.h"
#include "runtime/physics/bodies.h"
#include "runtime/world/state.h"

/* An object, with the template of it alone that it was made from. It repeats what an update asks of every object, so
 * that those which have not changed are never touched. */
typedef struct {
    RnSceneTemplate *template;
    RnObject *object;
    const RnObject *parent;
    guint64 version;
    bool names_objects, is_kept, is_new;
} Held;

struct RnPreview {
    RnWorld *world;
    GArray *held; /* In the entries' order. */
    RnDiagnostics *warnings;
};

RnPreview *rn_preview_new(RnPackage *package, const RnCatalog *catalog) {
    RnPreview *preview = g_new(RnPreview, 1);
    *preview = (RnPreview){.held = g_array_new(FALSE, FALSE, sizeof(Held)), .warnings = rn_diagnostics_new()};
    preview->world =
        rn_world_new(package, catalog, &(RnWorldOptions){.report = rn_report_copy, .context = preview->warnings}, NULL);
    g_assert(preview->world);
    return preview;
}

void rn_preview_free(RnPreview *preview) {
    rn_preview_update(preview, NULL, 0, NULL, NULL);
    rn_world_free(preview->world);
    g_array_unref(preview->held);
    g_ptr_array_unref(preview->warnings);
    g_free(preview);
}

RnWorld *rn_preview_world(RnPreview *preview) {
    return preview->world;
}

void rn_preview_set_stage_size(RnPreview *preview, RnVec2 size) {
    preview->world->scene.size = size;
}

/* Updating */

static const RnObjectTemplate *source_of(const Held *held) {
    return (const RnObjectTemplate *)held->template->objects->data;
}

/* Takes `json`. */
static RnSceneTemplate *read_alone(RnWorld *world, JsonObject *json) {
    g_autoptr(JsonObject) prefab = json_object_new();
    json_object_set_object_member(prefab, "object", json);
    RnSceneTemplate *template = rn_template_read(world, "", prefab, NULL);
    if (template)
        return template;
    /* What is over a limit shows bare, and the checker or Play says why. */
    json_object_remove_member(json, "components");
    json_object_remove_member(json, "groups");
    size_t limit = world->heap.limit;
    world->heap.limit = SIZE_MAX;
    template = rn_template_read(world, "", prefab, NULL);
    world->heap.limit = limit;
    return template;
}

static Held make(RnWorld *world, JsonObject *json, RnObject *parent, guint64 version) {
    Held held = {read_alone(world, json), NULL, parent, version, .is_new = true};
    held.object = rn_object_from_template(world, source_of(&held), parent);
    held.names_objects = held.template->names_objects;
    return held;
}

static Held *held_at(const GArray *all, unsigned index) {
    return &g_array_index(all, Held, index);
}

typedef struct {
    const GArray *old;
    GHashTable *by_version; /* Made once many objects are not where they were. */
    unsigned misses;
} Finder;

static Held *find_old(Finder *finder, const guint64 *version, unsigned index) {
    /* Making a few objects again costs less than the table would. */
    const unsigned few = 200;
    if (index < finder->old->len && held_at(finder->old, index)->version == *version)
        return held_at(finder->old, index);
    if (!finder->by_version && finder->misses++ >= few) {
        finder->by_version = g_hash_table_new(g_int64_hash, g_int64_equal);
        for (unsigned i = 0; i < finder->old->len; i++)
            g_hash_table_insert(finder->by_version, &held_at(finder->old, i)->version, held_at(finder->old, i));
    }
    return finder->by_version ? g_hash_table_lookup(finder->by_version, version) : NULL;
}

static void drop_unkept(RnWorld *world, const GArray *old) {
    for (unsigned i = 0; i < old->len; i++)
        if (!held_at(old, i)->is_kept)
            rn_object_retire(held_at(old, i)->object);
    /* Nothing listens, but whatever was queued must go before a sweep. */
    rn_queue_clear(world);
    rn_queue_init(&world->queue);
    rn_world_sweep(world);
    for (unsigned i = 0; i < old->len; i++)
        if (!held_at(old, i)->is_kept)
            rn_template_free(world, held_at(old, i)->template);
}

static void settle(RnWorld *world, const GArray *all) {
    for (unsigned i = 0; i < all->len; i++) {
        const Held *held = held_at(all, i);
        world->objects.all->pdata[world->objects.global_count + i] = held->object;
        /* Sorting Groups go by it. */
        held->object->serial = i;
        if (held->is_new)
            g_hash_table_replace(world->scene.objects_by_id, (char *)held->object->id, held->object);
    }
    for (unsigned i = 0; i < all->len; i++)
        if (held_at(all, i)->names_objects)
            rn_object_link_components(held_at(all, i)->object, source_of(held_at(all, i)));
    for (unsigned i = 0; i < all->len; i++) {
        if (held_at(all, i)->is_new)
            rn_object_attach_components(held_at(all, i)->object);
        held_at(all, i)->is_new = false;
    }
}

void rn_preview_update(RnPreview *preview, const RnPreviewEntry *entries, unsigned count, RnPreviewReader read,
                       void *context) {
    g_autoptr(GArray) old = preview->held;
    GArray *all = preview->held = g_array_set_size(g_array_new(FALSE, FALSE, sizeof(Held)), count);
    Finder finder = {old};
    for (unsigned i = 0; i < count; i++) {
        RnObject *parent = entries[i].parent < 0 ? NULL : held_at(all, entries[i].parent)->object;
        Held *found = find_old(&finder, &entries[i].version, i);
        bool is_same = found && !found->is_kept && found->parent == parent;
        *held_at(all, i) = is_same ? *found : make(preview->world, read(context, i), parent, entries[i].version);
        if (is_same)
            found->is_kept = true;
    }
    g_clear_pointer(&finder.by_version, g_hash_table_unref);
    drop_unkept(preview->world, old);
    settle(preview->world, all);
    rn_services_arrange(preview->world);
}

/* Asking */

bool rn_preview_collider(RnPreview *preview, unsigned index, RnOutline *outline, bool *is_sensor) {
    RnObject *object = held_at(preview->held, index)->object;
    RnBodyPlan plan;
    if (!object->body || !rn_body_make_plan(object, &plan) || !plan.surface.collides)
        return false;
    rn_outline_transform(&plan.outline, (RnVec2){plan.stretch.x, 0}, (RnVec2){0, plan.stretch.y});
    *outline = plan.outline;
    *is_sensor = plan.surface.sensor;
    return true;
}

RnAnchoring rn_preview_anchoring(RnPreview *preview, unsigned index) {
    const RnElement *element = rn_element_of(held_at(preview->held, index)->object);
    return element ? rn_element_anchoring(element) : (RnAnchoring){0};
}

bool rn_preview_tiles(RnPreview *preview, unsigned index, RnTileView *view) {
    const RnObject *object = held_at(preview->held, index)->object;
    const RnTileMap2d *tiles = rn_object_get(object, &rn_tile_map2d_component);
    if (tiles)
        *view = (RnTileView){tiles->map, rn_tile_map2d_tileset(tiles), rn_text_string(tiles->image),
                             rn_object_matrix(object), tiles->collides && tiles->base.active};
    return tiles != NULL;
}

const RnTileMap *rn_preview_colliding_tiles(RnPreview *preview, unsigned index) {
    RnObject *object = held_at(preview->held, index)->object;
    RnBodyPlan plan;
    return object->body && rn_body_make_plan(object, &plan) ? plan.tiles : NULL;
}

const RnDiagnostics *rn_preview_try_bodies(RnPreview *preview) {
    for (unsigned i = 0; i < preview->held->len; i++)
        rn_body_prepare(held_at(preview->held, i)->object);
    return preview->warnings;
}
