#include "runtime/net/shadows.h"

#include "runtime/net/motion.h"
#include "runtime/net/parts.h"
#include "runtime/world/state.h"

enum {
    /* The updates for which a still pose is repeated before it counts as at rest. */
    SETTLING_UPDATES = 3,
    LONGEST_MOTION_ENTRY = 48,
};

typedef struct {
    guint64 id, parent, groups; /* The last is a hash. */
    RnHandle handle;
    bool is_local, is_spared, is_new;
    RnPose pose;
    unsigned moving_parts, still_updates;
    RnPart own;
    GArray *parts;
} Shadow;

struct RnShadows {
    RnWorld *world;
    GByteArray *out;
    RnPartWriter writer;
    GArray *all;      /* Of Shadow, by id. */
    GArray *services; /* Of RnPart. */
    guint64 last_id;  /* Of the objects that have been looked at. */
    unsigned origin_hint;
};

static void begin_record(const RnShadows *self, RnRecordKind kind, guint64 id) {
    rn_put_count(self->out, kind);
    rn_put_count(self->out, id);
}

/* Components */

static void free_parts(const RnShadows *self, GArray *parts) {
    for (unsigned i = 0; i < parts->len; i++)
        rn_part_clear(&self->writer, &g_array_index(parts, RnPart, i));
    g_array_unref(parts);
}

static bool is_part_of(const RnPart *part, const RnComponent *component) {
    return part->type == component->type && rn_text_equal(part->label, component->label);
}

static void remove_part(const RnShadows *self, Shadow *shadow, unsigned index) {
    rn_part_begin_record(&self->writer, RN_RECORD_REMOVE, shadow->id, &g_array_index(shadow->parts, RnPart, index));
    rn_part_clear(&self->writer, &g_array_index(shadow->parts, RnPart, index));
    g_array_remove_index(shadow->parts, index);
}

/* Components are only ever added at the end, so a part that is out of step has gone. */
static void update_parts(RnShadows *self, Shadow *shadow, const RnObject *object) {
    GArray *parts = shadow->parts;
    unsigned index = 0;
    for (RnComponent *component = object->components; component; component = component->next, index++) {
        while (index < parts->len && !is_part_of(&g_array_index(parts, RnPart, index), component))
            remove_part(self, shadow, index);
        bool is_new = index == parts->len;
        if (is_new) {
            RnPart part =
                rn_part_make(&self->writer, component->type, component->label, component->type->defaults->bytes);
            g_array_append_val(parts, part);
            rn_part_begin_record(&self->writer, RN_RECORD_ADD, shadow->id, &part);
        }
        rn_part_update_fields(&self->writer, shadow->id, &g_array_index(parts, RnPart, index), component,
                              is_new || shadow->is_new);
        rn_part_update_mirror(&self->writer, shadow->id, &g_array_index(parts, RnPart, index), component);
    }
    while (index < parts->len)
        remove_part(self, shadow, index);
}

/* Objects */

static guint64 hash_groups(RnHeap *heap, RnTag *const *groups, unsigned count) {
    guint64 hash = 0;
    for (unsigned i = 0; i < count; i++)
        hash = rn_value_hash(heap, &rn_type_text, RN_TEXT(groups[i]->text), hash);
    return hash;
}

static void put_rest(const RnShadows *self, Shadow *shadow, const RnObject *object) {
    shadow->pose = object->own.pose;
    shadow->moving_parts = 0;
    begin_record(self, RN_RECORD_REST, shadow->id);
    rn_put_pose(self->out, &shadow->pose);
}

static void update_object(RnShadows *self, Shadow *shadow, RnObject *object) {
    if (shadow->is_local)
        return;
    guint64 parent = rn_object_net_id(object->parent);
    guint64 groups = hash_groups(&self->world->heap, object->groups, object->group_count);
    if (parent != shadow->parent) {
        begin_record(self, RN_RECORD_PARENT, shadow->id);
        rn_put_count(self->out, shadow->parent = parent);
        put_rest(self, shadow, object);
    }
    if (groups != shadow->groups) {
        begin_record(self, RN_RECORD_GROUPS, shadow->id);
        rn_put_count(self->out, object->group_count);
        for (unsigned i = 0; i < object->group_count; i++)
            rn_put_string(self->out, rn_text_string(object->groups[i]->text));
        shadow->groups = groups;
    }
    rn_part_update_fields(&self->writer, shadow->id, &shadow->own, object, shadow->is_new);
    update_parts(self, shadow, object);
    shadow->is_new = false;
}

/* Objects mostly come in their template's order, so the search starts after the last that was found. */
static const RnObjectTemplate *put_origin(RnShadows *self, const RnObject *object) {
    bool is_scenes = g_strcmp0(object->source, self->world->scene.path) == 0;
    const RnSceneTemplate *template =
        object->source ? rn_template_get(self->world, object->source, !is_scenes, NULL) : NULL;
    for (unsigned i = 0; template && i < template->objects->len; i++) {
        unsigned index = (self->origin_hint + i) % template->objects->len;
        const RnObjectTemplate *origin = &g_array_index(template->objects, RnObjectTemplate, index);
        if (strcmp(origin->id, object->id) != 0)
            continue;
        self->origin_hint = index + 1;
        rn_put_count(self->out, is_scenes ? RN_ORIGIN_SCENE : RN_ORIGIN_PREFAB);
        if (!is_scenes)
            rn_put_string(self->out, object->source);
        rn_put_count(self->out, index);
        return origin;
    }
    rn_put_count(self->out, RN_ORIGIN_BLANK);
    return NULL;
}

static void take_baseline(const RnShadows *self, Shadow *shadow, const RnObjectTemplate *origin) {
    RnWorld *world = self->world;
    shadow->own = rn_part_make(&self->writer, world->object_type, NULL,
                               origin ? &(RnObject){.own = origin->fields, .name = origin->name} : NULL);
    if (!origin)
        return;
    shadow->pose = origin->fields.pose;
    shadow->groups = hash_groups(&world->heap, (RnTag **)origin->groups->pdata, origin->groups->len);
    for (unsigned i = 0; i < origin->images->len; i++) {
        const RnImage *image = origin->images->pdata[i];
        RnPart part = rn_part_make(&self->writer, image->type, image->bytes->label, image->bytes);
        g_array_append_val(shadow->parts, part);
    }
}

static void introduce(RnShadows *self, const RnObject *object) {
    Shadow shadow = {rn_object_net_id(object), .handle = object->handle, object->is_local, .is_new = true,
                     .parts = g_array_new(FALSE, FALSE, sizeof(RnPart))};
    /* Guests have their globals already, with whatever values. */
    for (const RnComponent *script = object->global ? object->components : NULL; script; script = script->next) {
        RnPart part = rn_part_make(&self->writer, script->type, script->label, NULL);
        g_array_append_val(shadow.parts, part);
    }
    if (!object->global) {
        shadow.parent =
            object->parent && object->parent->serial < object->serial ? rn_object_net_id(object->parent) : 0;
        begin_record(self, RN_RECORD_CREATE, shadow.id);
        rn_put_count(self->out, shadow.parent);
        rn_put_count(self->out, shadow.is_local);
        const RnObjectTemplate *origin = put_origin(self, object);
        if (!shadow.is_local)
            take_baseline(self, &shadow, origin);
    }
    g_array_append_val(self->all, shadow);
}

static void update_any(RnShadows *self, Shadow *shadow, RnObject *object) {
    if (!object->global)
        update_object(self, shadow, object);
    else if (shadow->parts->len > 0 && object->components &&
             is_part_of((RnPart *)shadow->parts->data, object->components))
        rn_part_update_fields(&self->writer, shadow->id, (RnPart *)shadow->parts->data, object->components, false);
}

/* All are made before any is described, since they may name each other. */
static void introduce_new(RnShadows *self) {
    const GPtrArray *objects = self->world->objects.all;
    unsigned first = objects->len, known = self->all->len;
    while (first > 0 && ((RnObject *)objects->pdata[first - 1])->serial >= self->last_id)
        first--;
    self->last_id = self->world->objects.next_serial;
    for (unsigned i = first; i < objects->len; i++)
        if (rn_object_exists(objects->pdata[i]) && !((RnObject *)objects->pdata[i])->is_private)
            introduce(self, objects->pdata[i]);
    for (unsigned i = known; i < self->all->len; i++) {
        Shadow *shadow = &g_array_index(self->all, Shadow, i);
        RnObject *object = rn_world_find_object(self->world, shadow->handle);
        /* A local object is as it was authored, but for where the host has spawned it. */
        bool is_placed = !shadow->is_local || (!object->parent && object->source != self->world->scene.path);
        if (!object->global && is_placed && rn_pose_changes(&shadow->pose, &object->own.pose))
            put_rest(self, shadow, object);
        update_any(self, shadow, object);
    }
}

static void update_services(RnShadows *self) {
    for (unsigned i = 0; i < self->services->len; i++) {
        rn_part_update_fields(&self->writer, 0, &g_array_index(self->services, RnPart, i), self->world, false);
        rn_part_update_mirror(&self->writer, 0, &g_array_index(self->services, RnPart, i), NULL);
    }
}

static int compare_id(const void *id, const void *shadow) {
    guint64 wanted = *(const guint64 *)id, found = ((const Shadow *)shadow)->id;
    return (wanted > found) - (wanted < found);
}

static Shadow *find_shadow(const RnShadows *self, const RnObject *object) {
    guint64 id = rn_object_net_id(object);
    return id && self->all->len > 0 ? bsearch(&id, self->all->data, self->all->len, sizeof(Shadow), compare_id) : NULL;
}

static void clear_shadow(const RnShadows *self, Shadow *shadow) {
    rn_part_clear(&self->writer, &shadow->own);
    free_parts(self, shadow->parts);
}

static void update_pose(const RnShadows *self, Shadow *shadow, const RnObject *object, GPtrArray *packets,
                        guint64 *id) {
    unsigned changes = rn_pose_changes(&shadow->pose, &object->own.pose);
    shadow->pose = object->own.pose;
    shadow->moving_parts |= changes;
    shadow->still_updates = changes ? 0 : shadow->still_updates + 1;
    if (shadow->moving_parts && shadow->still_updates >= SETTLING_UPDATES)
        put_rest(self, shadow, object);
    if (!shadow->moving_parts)
        return;
    GByteArray *packet = packets->len > 0 ? packets->pdata[packets->len - 1] : NULL;
    if (!packet || packet->len + LONGEST_MOTION_ENTRY > RN_MAX_UNRELIABLE_PACKET) {
        g_ptr_array_add(packets, packet = g_byte_array_sized_new(RN_MAX_UNRELIABLE_PACKET));
        rn_put_count(packet, RN_PACKET_MOTION);
        rn_put_count(packet, rn_world_real_tick(self->world));
        *id = 0;
    }
    rn_put_motion(packet, id, shadow->id, shadow->moving_parts, &shadow->pose);
}

/* Those that have gone come last, since a guest destroys their descendants too, and some may have been moved out. */
static void drop_gone(RnShadows *self) {
    unsigned kept = 0;
    for (unsigned i = 0; i < self->all->len; i++) {
        Shadow *shadow = &g_array_index(self->all, Shadow, i);
        if (rn_world_find_object(self->world, shadow->handle)) {
            if (kept++ != i)
                g_array_index(self->all, Shadow, kept - 1) = *shadow;
            continue;
        }
        if (!shadow->is_spared)
            begin_record(self, RN_RECORD_DESTROY, shadow->id);
        clear_shadow(self, shadow);
    }
    g_array_set_size(self->all, kept);
}

void rn_shadows_update(RnShadows *self, bool is_thorough, GPtrArray *motion) {
    rn_shadows_catch_up(self, NULL);
    self->writer.is_thorough = is_thorough;
    update_services(self);
    guint64 last_moved = 0;
    for (unsigned i = 0; i < self->all->len; i++) {
        Shadow *shadow = &g_array_index(self->all, Shadow, i);
        RnObject *object = rn_world_find_object(self->world, shadow->handle);
        if (object)
            update_any(self, shadow, object);
        if (object && !object->global && !shadow->is_local)
            update_pose(self, shadow, object, motion, &last_moved);
    }
    self->writer.is_thorough = false;
    drop_gone(self);
    rn_part_writer_renew_rations(&self->writer);
}

void rn_shadows_catch_up(RnShadows *self, RnObject *object) {
    self->writer.is_thorough = self->writer.is_whole;
    introduce_new(self);
    if (self->writer.is_whole)
        update_services(self);
    self->writer.is_whole = self->writer.is_thorough = false;
    Shadow *shadow = rn_object_exists(object) ? find_shadow(self, object) : NULL;
    if (shadow)
        update_any(self, shadow, object);
}

void rn_shadows_spare(RnShadows *self, const RnObject *object) {
    Shadow *shadow = find_shadow(self, object);
    if (shadow)
        shadow->is_spared = true;
}

RnShadows *rn_shadows_new(RnWorld *world, GByteArray *out) {
    const GPtrArray *types = world->components.types;
    RnShadows *self = g_new(RnShadows, 1);
    *self = (RnShadows){world, out, rn_part_writer_make(world, out), g_array_new(FALSE, FALSE, sizeof(Shadow)),
                        g_array_new(FALSE, FALSE, sizeof(RnPart))};
    for (unsigned i = 0; i < types->len; i++) {
        RnComponentType *type = types->pdata[i];
        if (type->descriptor->kind == RN_DESCRIPTOR_SERVICE && type->descriptor->reach != RN_REACH_USUAL)
            g_array_append_vals(self->services, (RnPart[]){rn_part_make(&self->writer, type, NULL, NULL)}, 1);
    }
    return self;
}

void rn_shadows_free(RnShadows *self) {
    for (unsigned i = 0; i < self->all->len; i++)
        clear_shadow(self, &g_array_index(self->all, Shadow, i));
    free_parts(self, self->services);
    g_array_unref(self->all);
    rn_part_writer_clear(&self->writer);
    g_free(self);
}
