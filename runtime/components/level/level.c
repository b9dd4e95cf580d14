#include "runtime/components/level/level.h"

#include "runtime/components/physics/collisions.h"
#include "runtime/physics/layers.h"
#include "runtime/world/state.h"

#include <string.h>

/* Loading */

static void follow_names(RnLevel *self) {
    rn_level_dismiss(self, self->ladders);
    rn_level_colliders_clear(&self->colliders);
    if (self->layout && rn_component_heap(&self->base)->budget >= 0)
        self->colliders = rn_level_layout_make_colliders(self->layout, self->names, self->replaced);
    if (self->layout && self->colliders.is_cut_short)
        rn_component_warn(&self->base, _("It has too many collision shapes, so some do not collide. Split it up."));
    if (self->base.object->body)
        rn_body_invalidate(self->base.object);
    if (self->has_spawned)
        rn_level_spawn_ladders(self);
}

/* NULL, after saying why unless it has no source. */
static RnLevelLayout *open_layout(const RnLevel *self, const RnText *id) {
    RnWorld *world = self->base.object->world;
    GBytes *bytes = rn_component_asset(&self->base, self->source);
    if (!self->source)
        return NULL;
    if (world->heap.used >= world->heap.limit) {
        rn_component_warn(&self->base, _("There is no room for its level."));
        return NULL;
    }
    rn_heap_charge(&world->heap, 2000 + (bytes ? g_bytes_get_size(bytes) : 0));
    g_autoptr(RnLevelFile) file = rn_level_file_read(bytes);
    const int index = file ? rn_level_file_find(file, rn_text_string(id)) : -1;
    if (!file)
        rn_component_warn(&self->base, _("“%.200s” is not a Tiled map or an LDtk project that this game has."),
                          rn_text_string(self->source));
    else if (index < 0)
        rn_component_warn(&self->base, _("“%.200s” has no level “%.200s”."), rn_text_string(self->source),
                          rn_text_string(id));
    return index < 0 ? NULL : rn_level_layout_new(world, g_steal_pointer(&file), index);
}

static void populate(RnLevel *self) {
    if (!self->layout)
        return;
    RnHeap *heap = rn_component_heap(&self->base);
    rn_level_spawn_entities(self);
    RnText *id = rn_text_from_string(heap, rn_level_layout_string(self->layout, self->layout->header->id));
    rn_component_emit(&self->base, RN_LEVEL_LOADED, RN_VALUES(RN_TEXT(id)));
    rn_release(heap, id);
}

/* Takes the layout, which may be NULL. */
static void adopt(RnLevel *self, RnLevelLayout *layout, bool keeps_entities) {
    if (!keeps_entities)
        rn_level_dismiss(self, self->spawned);
    g_clear_pointer(&self->layout, rn_level_layout_free);
    self->layout = layout;
    rn_level_match_prefabs(self);
    follow_names(self);
    if (self->has_spawned && !keeps_entities)
        populate(self);
}

bool rn_level_go_to(RnLevel *self, RnText *id) {
    RnLevelLayout *layout = open_layout(self, id);
    if (!layout)
        return false;
    rn_component_set_text(&self->base, &self->id, id);
    adopt(self, layout, false);
    return true;
}

/* Hooks */

static void attach(RnComponent *component) {
    RnLevel *self = (RnLevel *)component;
    self->prefabs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    self->numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    self->replaced = g_byte_array_new();
    self->spawned = g_array_new(FALSE, FALSE, sizeof(RnHandle));
    self->ladders = g_array_new(FALSE, FALSE, sizeof(RnHandle));
    adopt(self, open_layout(self, self->id), false);
}

static void start(RnComponent *component) {
    RnLevel *self = (RnLevel *)component;
    self->has_spawned = true;
    rn_level_spawn_ladders(self);
    populate(self);
}

/* Ladders are part of the level, as its walls are, while entities live their own lives. */
static void changed(RnComponent *component) {
    RnLevel *self = (RnLevel *)component;
    for (unsigned i = 0; self->ladders && i < self->ladders->len; i++) {
        RnObject *ladder = rn_world_find_object(component->object->world, g_array_index(self->ladders, RnHandle, i));
        if (ladder)
            rn_object_set_done(ladder, !component->active);
    }
}

static bool has_new_files(const RnLevel *self, const RnPackage *before) {
    const RnPackage *now = self->base.object->world->package;
    const RnLevelFile *file = self->layout ? self->layout->file : NULL;
    for (size_t i = 0; file && i < file->string_count; i++)
        if (!rn_package_get(before, file->strings[i]) != !rn_package_get(now, file->strings[i]) ||
            (rn_package_get(now, file->strings[i]) && rn_package_differs(before, now, file->strings[i])))
            return true;
    return rn_package_differs(before, now, rn_text_string(self->source));
}

/* Entities stay as they are unless they were what changed, so that a player is not sent back by a painted tile. */
static void follow_files(RnComponent *component, const RnPackage *before) {
    RnLevel *self = (RnLevel *)component;
    /* A file that has gone is one that the same edit replaces by another source. */
    if (!rn_component_asset(component, self->source) || !has_new_files(self, before))
        return;
    RnLevelLayout *old = self->layout, *now = open_layout(self, self->id);
    adopt(self, now,
          old && now &&
              strcmp(rn_level_layout_string(old, old->header->data), rn_level_layout_string(now, now->header->data)) ==
                  0);
}

static void draw(const RnComponent *component, RnDisplayList *list, double blend) {
    const RnLevel *self = (const RnLevel *)component;
    const RnLayoutLook look = {self->render_order, (guint64)rn_component_now(component) * 1000 / RN_TICKS_PER_SECOND,
                               !rn_component_is_in_play(component), self->replaced};
    if (self->layout)
        rn_level_layout_draw(self->layout, component->object->world, list, &look);
}

static RnBounds extent(const RnComponent *component) {
    const RnLevel *self = (const RnLevel *)component;
    return self->layout ? rn_level_layout_bounds(self->layout) : rn_bounds_everywhere();
}

static void plan_body(RnComponent *component, RnBodyPlan *plan) {
    const RnLevel *self = (RnLevel *)component;
    if (!self->colliders.map)
        return;
    plan->surface = (RnSurface){.friction = self->friction,
                                .layers = rn_layers_resolve(component, self->layer, self->collides_with)};
    plan->outliner = component;
    plan->tiles = self->colliders.map;
}

static guint64 hash_state(const RnComponent *component, guint64 hash) {
    const RnLevel *self = (const RnLevel *)component;
    return rn_hash_mix(rn_hash_mix(hash, self->spawned->len), self->colliders.map ? self->colliders.map->checksum : 0);
}

static char *explain_silence(const RnComponent *component, unsigned event) {
    if (!((const RnLevel *)component)->layout)
        return g_strdup(_("It has no level. Choose its Source."));
    return event < RN_LEVEL_LOADED ? rn_collision_explain_silence(component, event) : NULL;
}

static void free_state(RnComponent *component) {
    RnLevel *self = (RnLevel *)component;
    rn_level_colliders_clear(&self->colliders);
    g_clear_pointer(&self->layout, rn_level_layout_free);
    g_clear_pointer(&self->prefabs, g_hash_table_unref);
    g_clear_pointer(&self->numbers, g_hash_table_unref);
    g_clear_pointer(&self->replaced, g_byte_array_unref);
    g_clear_pointer(&self->spawned, g_array_unref);
    g_clear_pointer(&self->ladders, g_array_unref);
}

/* Fields */

/* Another file seldom has a level of the same name, so it starts at its first. */
static void set_source(void *holder, RnValue value) {
    RnLevel *self = holder;
    rn_component_set_text(holder, &self->source, value.text);
    g_autoptr(RnLevelFile) file = self->id ? rn_level_file_read(rn_component_asset(holder, self->source)) : NULL;
    if (file && rn_level_file_find(file, rn_text_string(self->id)) < 0)
        rn_component_set_text(holder, &self->id, NULL);
    adopt(self, open_layout(self, self->id), false);
}

static void set_id(void *self, RnValue value) {
    if (((RnLevel *)self)->source)
        rn_level_go_to(self, value.text);
    else
        rn_component_set_text(self, &((RnLevel *)self)->id, value.text);
}

static void set_names(RnLevel *self, RnLevelRule rule, RnList *names) {
    rn_retain(names);
    rn_release(rn_component_heap(&self->base), self->names[rule]);
    self->names[rule] = names;
    follow_names(self);
}

#define SETTER(rule)                                    \
    static void set_##rule(void *self, RnValue value) { \
        set_names(self, RN_LEVEL_##rule, value.list);   \
    }

SETTER(SOLID)
SETTER(ONE_WAY)
SETTER(LADDER)
SETTER(PASSABLE)

static RnValue get_ids(void *holder) {
    const RnLevel *self = holder;
    const RnLevelFile *file = self->layout ? self->layout->file : NULL;
    RnHeap *heap = rn_component_heap(holder);
    RnList *ids = NULL;
    for (size_t i = 0; file && i < file->counts[RN_LEVEL_HEADERS]; i++) {
        RnText *id =
            rn_text_from_string(heap, file->strings[((const RnLevelHeader *)file->tables[RN_LEVEL_HEADERS])[i].id]);
        rn_list_append(heap, &ids, &rn_type_text, RN_TEXT(id));
        rn_release(heap, id);
    }
    return (RnValue){.list = ids};
}

static RnValue get_size(void *holder) {
    const RnLevel *self = holder;
    return RN_VEC2(self->layout ? rn_bounds_size(rn_level_layout_bounds(self->layout)) : (RnVec2){0});
}

#define NAMES(id, label, help, rule, usual)                                                     \
    {                                                                                           \
        {id, label, help, RN_LIST_OF(&rn_type_text), .default_text = (usual)}, N_("Collision"), \
            offsetof(RnLevel, names[RN_LEVEL_##rule]), .set = set_##rule                        \
    }

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"source", N_("Source"), N_("A Tiled map or world, or an LDtk project."), &rn_type_asset, .hint = RN_HINT_LEVEL},
     .offset = offsetof(RnLevel, source),
     .set = set_source},
    {{"levelId", N_("Level"), N_("Which of the file’s levels it shows. Empty is the first."), &rn_type_text,
      .hint = RN_HINT_LEVEL_ID},
     .offset = offsetof(RnLevel, id),
     .set = set_id},
    RN_FIELD_RENDER_ORDER(RnLevel),
    NAMES(
        "solidNames", N_("Solid"),
        N_("The IntGrid values, layers, classes and properties that make a wall. Tiled’s collision shapes need none."),
        SOLID, "[\"solid\", \"wall\", \"walls\", \"collision\", \"collisions\", \"collides\"]"),
    NAMES("oneWayNames", N_("One-Way"), N_("Those that can be jumped through from below."), ONE_WAY,
          "[\"one way\", \"one way platform\"]"),
    NAMES("ladderNames", N_("Ladder"), N_("Those that can be climbed."), LADDER, "[\"ladder\", \"ladders\"]"),
    NAMES("passableNames", N_("Passable"), N_("Those that do not collide, even on a solid layer."), PASSABLE,
          "[\"water\"]"),
    RN_FIELD_FRICTION(RnLevel),
    {RN_PARAMETER_LAYER("collisionLayer"), N_("Surface"), offsetof(RnLevel, layer), .dirty_mask = RN_DIRTY_OUTLINE},
    {RN_PARAMETER_COLLIDES_WITH, N_("Surface"), offsetof(RnLevel, collides_with), .dirty_mask = RN_DIRTY_OUTLINE},
    {{"levelIds", N_("Levels"), N_("All that its file has."), RN_LIST_OF(&rn_type_text)},
     .output = true,
     .get = get_ids},
    {{"levelSize", N_("Level Size"), N_("Before its object’s scale."), &rn_type_vec2, RN_UNIT_PIXELS},
     .output = true,
     .get = get_size},
    {{0}},
};

static const RnEvent events[] = {
    RN_COLLISION_EVENTS,
    [RN_LEVEL_LOADED] = {"levelLoaded", N_("Level Loaded"), N_("A level is in place, with all its entities."),
                         "room enter", RN_PARAMETERS({"levelId", N_("Level"), NULL, &rn_type_text})},
    [RN_LEVEL_ENTITY_SPAWNED] = {"entitySpawned", N_("Entity Spawned"),
                                 N_("It made an object for one of the level’s entities."), "prefab",
                                 RN_PARAMETERS({"class", N_("Class"), NULL, &rn_type_text},
                                               {"entity", N_("Entity"), NULL, &rn_type_object},
                                               {"id", N_("Id"), N_("What the file calls it."), &rn_type_text})},
    {0},
};

const RnDescriptor rn_level_component = {
    .id = "level",
    .label = N_("Level"),
    .help = N_("A level from Tiled or LDtk. It is drawn and collides, and its entities become the prefabs that are "
               "named as their classes."),
    .category = N_("Level"),
    .icon = "mark-location-symbolic",
    .fields = fields,
    .members = rn_level_members,
    .events = events,
    .size = sizeof(RnLevel),
    .hooks = &(const RnComponentHooks){.attach = attach,
                                       .start = start,
                                       .changed = changed,
                                       .touch = rn_collision_raise,
                                       .plan_body = plan_body,
                                       .draw = draw,
                                       .extent = extent,
                                       .hash = hash_state,
                                       .explain_silence = explain_silence,
                                       .follow_files = follow_files,
                                       .free = free_state},
};
