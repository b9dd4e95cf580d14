#include "runtime/net/shadows.h"

#include "runtime/net/mirror.h"
#include "runtime/net/motion.h"
#include "runtime/net/plans.h"
#include "runtime/net/protocol.h"
#include "runtime/world/state.h"

enum {
    /* The updates for which a still pose is repeated before it counts as at rest. */
    SETTLING_UPDATES = 3,
    LONGEST_MOTION_ENTRY = 48,
};

/* A field that is sent. Those that are rationed go round the objects, each update from where the last left off. */
typedef struct {
    const RnField *field;
    const RnType *type;
    unsigned index;
    size_t size; /* Of its storage, if that can be compared as it is. */
    unsigned ration, taken;
    guint64 first_id, next_first_id;
} Column;

/* An object's own fields, a component or a service. */
typedef struct {
    RnComponentType *type;
    RnText *label;
    RnValue *values;      /* By column. Holding them makes any change to a list a copy, which is quick to notice. */
    GByteArray *mirrored; /* NULL while that has been all zeros. */
    bool is_unknown;      /* To the guests, so that every value is news. */
} Part;

typedef struct {
    guint64 id, parent, groups; /* The last is a hash. */
    RnHandle handle;
    bool is_local, is_spared, is_new;
    RnPose pose;
    unsigned moving_parts, still_updates;
    Part own;
    GArray *parts;
} Shadow;

struct RnShadows {
    RnWorld *world;
    GByteArray *out, *scratch;
    GPtrArray *columns; /* For each type, a GArray of Column. */
    GArray *all;        /* Of Shadow, by id. */
    GArray *services;   /* Of Part. */
    guint64 last_id;    /* Of the objects that have been looked at. */
    unsigned origin_hint;
    bool is_whole, is_thorough;
};

void rn_put_holder(GByteArray *out, guint64 id, const RnComponentType *type, const RnText *label) {
    rn_put_count(out, id);
    rn_put_count(out, 2 * type->index + (label != NULL));
    if (label)
        rn_put_string(out, rn_text_string(label));
}

static void begin_record(const RnShadows *self, RnRecordKind kind, guint64 id, const Part *part) {
    rn_put_count(self->out, kind);
    if (part)
        rn_put_holder(self->out, id, part->type, part->label);
    else
        rn_put_count(self->out, id);
}

/* Parts */

static GArray *list_columns(const RnComponentType *type) {
    GArray *columns = g_array_new(FALSE, FALSE, sizeof(Column));
    for (const RnField *field = type->descriptor->fields; field && field->about.id; field++) {
        size_t size =
            !field->get && rn_field_is_slots(type, field) ? rn_type_width(field->about.type) * sizeof(RnSlot) : 0;
        Column column = {field, rn_field_type(field), field - type->descriptor->fields, size,
                         rn_field_ration(type, field)};
        if (rn_field_is_sent(type, field))
            g_array_append_val(columns, column);
    }
    return columns;
}

static GArray *columns_of(const RnShadows *self, const RnComponentType *type) {
    return self->columns->pdata[type->index];
}

/* `baseline` is a holder as the guests have it, or NULL. */
static Part make_part(const RnShadows *self, RnComponentType *type, RnText *label, void *baseline) {
    const GArray *columns = columns_of(self, type);
    Part part = {type, rn_retain(label), g_new0(RnValue, columns->len), .is_unknown = !baseline};
    for (unsigned i = 0; baseline && i < columns->len; i++) {
        const RnField *field = g_array_index(columns, Column, i).field;
        if (!field->get || type == self->world->object_type)
            part.values[i] = rn_field_read(type, field, baseline);
    }
    return part;
}

static void clear_part(const RnShadows *self, Part *part) {
    const GArray *columns = part->type ? columns_of(self, part->type) : NULL;
    for (unsigned i = 0; columns && i < columns->len; i++)
        rn_value_release(&self->world->heap, g_array_index(columns, Column, i).type, part->values[i]);
    rn_release(&self->world->heap, part->label);
    g_clear_pointer(&part->mirrored, g_byte_array_unref);
    g_free(part->values);
}

static void free_parts(const RnShadows *self, GArray *parts) {
    for (unsigned i = 0; i < parts->len; i++)
        clear_part(self, &g_array_index(parts, Part, i));
    g_array_unref(parts);
}

static bool take_ration(Column *column, guint64 id) {
    if (id < column->first_id)
        return false;
    if (column->taken < column->ration)
        return ++column->taken;
    column->next_first_id = column->next_first_id ? column->next_first_id : id;
    return false;
}

static bool is_same(RnHeap *heap, const RnType *type, RnValue a, RnValue b) {
    return memcmp(&a, &b, rn_type_width(type) * sizeof(RnSlot)) == 0 ||
           (rn_type_is_ref(type) && rn_value_equal(heap, type, a, b));
}

static void update_fields(RnShadows *self, guint64 id, Part *part, void *holder, bool is_new) {
    RnHeap *heap = &self->world->heap;
    const GArray *columns = columns_of(self, part->type);
    bool is_open = false;
    for (unsigned i = 0; i < columns->len; i++) {
        Column *column = &g_array_index(columns, Column, i);
        const RnField *field = column->field;
        const RnSlot *stored = (const RnSlot *)((char *)holder + field->offset), *known = part->values[i].slots;
        if (column->size && !part->is_unknown && stored[0].bits == known[0].bits &&
            (column->size == sizeof(RnSlot) || stored[1].bits == known[1].bits))
            continue;
        /* Even looking at a computed field may be slow. */
        bool is_rationed = column->ration && !self->is_thorough && (field->get || !is_new);
        if (is_rationed && (field->get || column->size) && !take_ration(column, id))
            continue;
        RnValue value = rn_field_read(part->type, field, holder);
        /* An output may be infinite, which a guest would not take. */
        bool is_fit = part->type->graph || rn_value_is_finite(heap, column->type, value);
        if (is_fit && (part->is_unknown || !is_same(heap, column->type, value, part->values[i]))) {
            if (!is_open)
                begin_record(self, RN_RECORD_FIELDS, id, part);
            is_open = true;
            rn_put_count(self->out, column->index + 1);
            rn_put_value(self->out, self->world, column->type, value);
        }
        rn_value_release(heap, column->type, part->values[i]);
        part->values[i] = value;
    }
    if (is_open)
        rn_put_count(self->out, 0);
    part->is_unknown = false;
}

/* Whether the scratch differs from what the guests have. */
static bool is_mirror_news(const RnShadows *self, const Part *part) {
    const GByteArray *now = self->scratch, *before = part->mirrored;
    if (before)
        return before->len != now->len || memcmp(before->data, now->data, now->len) != 0;
    for (unsigned i = 0; i < now->len; i++)
        if (now->data[i])
            return true;
    return false;
}

static void update_mirror(RnShadows *self, guint64 id, Part *part, RnComponent *component) {
    RnWorld *world = self->world;
    const RnServiceHooks *service = part->type->descriptor->service_hooks;
    if (component ? !part->type->hooks->mirror : !service || !service->mirror)
        return;
    RnMirror mirror = {world, g_byte_array_set_size(self->scratch, 0), .is_whole = self->is_whole};
    if (component)
        part->type->hooks->mirror(component, &mirror);
    else
        service->mirror(world, part->type->service_state, &mirror);
    if (self->scratch->len == 0 || !is_mirror_news(self, part))
        return;
    begin_record(self, RN_RECORD_MIRROR, id, part);
    rn_put_signed(self->out, component ? rn_component_now(component) : world->time.now[RN_CLOCK_REAL]);
    rn_put_count(self->out, self->is_whole);
    rn_put_count(self->out, self->scratch->len);
    g_byte_array_append(self->out, self->scratch->data, self->scratch->len);
    part->mirrored = part->mirrored ? g_byte_array_set_size(part->mirrored, 0) : g_byte_array_new();
    g_byte_array_append(part->mirrored, self->scratch->data, self->scratch->len);
}

static bool is_part_of(const Part *part, const RnComponent *component) {
    return part->type == component->type && rn_text_equal(part->label, component->label);
}

static void remove_part(const RnShadows *self, Shadow *shadow, unsigned index) {
    begin_record(self, RN_RECORD_REMOVE, shadow->id, &g_array_index(shadow->parts, Part, index));
    clear_part(self, &g_array_index(shadow->parts, Part, index));
    g_array_remove_index(shadow->parts, index);
}

/* Components are only ever added at the end, so a part that is out of step has gone. */
static void update_parts(RnShadows *self, Shadow *shadow, const RnObject *object) {
    GArray *parts = shadow->parts;
    unsigned index = 0;
    for (RnComponent *component = object->components; component; component = component->next, index++) {
        while (index < parts->len && !is_part_of(&g_array_index(parts, Part, index), component))
            remove_part(self, shadow, index);
        bool is_new = index == parts->len;
        if (is_new) {
            Part part = make_part(self, component->type, component->label, component->type->defaults->bytes);
            g_array_append_val(parts, part);
            begin_record(self, RN_RECORD_ADD, shadow->id, &part);
        }
        update_fields(self, shadow->id, &g_array_index(parts, Part, index), component, is_new || shadow->is_new);
        update_mirror(self, shadow->id, &g_array_index(parts, Part, index), component);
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
    begin_record(self, RN_RECORD_REST, shadow->id, NULL);
    rn_put_pose(self->out, &shadow->pose);
}

static void update_object(RnShadows *self, Shadow *shadow, RnObject *object) {
    if (shadow->is_local)
        return;
    guint64 parent = rn_object_net_id(object->parent);
    guint64 groups = hash_groups(&self->world->heap, object->groups, object->group_count);
    if (parent != shadow->parent) {
        begin_record(self, RN_RECORD_PARENT, shadow->id, NULL);
        rn_put_count(self->out, shadow->parent = parent);
        put_rest(self, shadow, object);
    }
    if (groups != shadow->groups) {
        begin_record(self, RN_RECORD_GROUPS, shadow->id, NULL);
        rn_put_count(self->out, object->group_count);
        for (unsigned i = 0; i < object->group_count; i++)
            rn_put_string(self->out, rn_text_string(object->groups[i]->text));
        shadow->groups = groups;
    }
    update_fields(self, shadow->id, &shadow->own, object, shadow->is_new);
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
    shadow->own = make_part(self, world->object_type, NULL,
                            origin ? &(RnObject){.own = origin->fields, .name = origin->name} : NULL);
    if (!origin)
        return;
    shadow->pose = origin->fields.pose;
    shadow->groups = hash_groups(&world->heap, (RnTag **)origin->groups->pdata, origin->groups->len);
    for (unsigned i = 0; i < origin->images->len; i++) {
        const RnImage *image = origin->images->pdata[i];
        Part part = make_part(self, image->type, image->bytes->label, image->bytes);
        g_array_append_val(shadow->parts, part);
    }
}

static void introduce(RnShadows *self, const RnObject *object) {
    Shadow shadow = {rn_object_net_id(object), .handle = object->handle, object->is_local, .is_new = true,
                     .parts = g_array_new(FALSE, FALSE, sizeof(Part))};
    /* Guests have their globals already, with whatever values. */
    for (const RnComponent *script = object->global ? object->components : NULL; script; script = script->next) {
        Part part = make_part(self, script->type, script->label, NULL);
        g_array_append_val(shadow.parts, part);
    }
    if (!object->global) {
        shadow.parent =
            object->parent && object->parent->serial < object->serial ? rn_object_net_id(object->parent) : 0;
        begin_record(self, RN_RECORD_CREATE, shadow.id, NULL);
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
             is_part_of((Part *)shadow->parts->data, object->components))
        update_fields(self, shadow->id, (Part *)shadow->parts->data, object->components, false);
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
        update_fields(self, 0, &g_array_index(self->services, Part, i), self->world, false);
        update_mirror(self, 0, &g_array_index(self->services, Part, i), NULL);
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
    clear_part(self, &shadow->own);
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
            begin_record(self, RN_RECORD_DESTROY, shadow->id, NULL);
        clear_shadow(self, shadow);
    }
    g_array_set_size(self->all, kept);
}

static void renew_rations(const RnShadows *self) {
    for (unsigned i = 0; i < self->columns->len; i++) {
        const GArray *columns = self->columns->pdata[i];
        for (unsigned k = 0; k < columns->len; k++) {
            Column *column = &g_array_index(columns, Column, k);
            column->first_id = column->next_first_id;
            column->taken = column->next_first_id = 0;
        }
    }
}

void rn_shadows_update(RnShadows *self, bool is_thorough, GPtrArray *motion) {
    rn_shadows_catch_up(self, NULL);
    self->is_thorough = is_thorough;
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
    self->is_thorough = false;
    drop_gone(self);
    renew_rations(self);
}

void rn_shadows_catch_up(RnShadows *self, RnObject *object) {
    self->is_thorough = self->is_whole;
    introduce_new(self);
    if (self->is_whole)
        update_services(self);
    self->is_whole = self->is_thorough = false;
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
    *self = (RnShadows){world,
                        out,
                        g_byte_array_new(),
                        g_ptr_array_new_full(types->len, (GDestroyNotify)g_array_unref),
                        g_array_new(FALSE, FALSE, sizeof(Shadow)),
                        g_array_new(FALSE, FALSE, sizeof(Part)),
                        .is_whole = true};
    for (unsigned i = 0; i < types->len; i++) {
        RnComponentType *type = types->pdata[i];
        g_ptr_array_add(self->columns, list_columns(type));
        if (type->descriptor->kind == RN_DESCRIPTOR_SERVICE && type->descriptor->reach != RN_REACH_USUAL)
            g_array_append_vals(self->services, (Part[]){make_part(self, type, NULL, NULL)}, 1);
    }
    return self;
}

void rn_shadows_free(RnShadows *self) {
    for (unsigned i = 0; i < self->all->len; i++)
        clear_shadow(self, &g_array_index(self->all, Shadow, i));
    free_parts(self, self->services);
    g_array_unref(self->all);
    g_ptr_array_unref(self->columns);
    g_byte_array_unref(self->scratch);
    g_free(self);
}
