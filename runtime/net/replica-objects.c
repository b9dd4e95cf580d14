/* Carries out the host's records. One about an object or component that this machine lacks is read and passed over,
 * since a local graph may have removed a local one. */
#include "runtime/net/mirror.h"
#include "runtime/net/plans.h"
#include "runtime/net/replica-private.h"

enum {
    LONGEST_NAME = 2048,
    RECORD_COST = 10,
};

/* An object that has been made, and waits for the rest of its template so that they can be linked. */
typedef struct {
    RnObject *object;
    const RnObjectTemplate *origin;
} Unborn;

typedef struct {
    RnComponentType *type;
    RnText *label;
    RnObject *object; /* NULL for a service. */
    void *holder;     /* NULL if this machine lacks it. */
} Holder;

static RnObject *get_object(RnReader *reader) {
    return rn_world_net_object(reader->world, rn_get_count(reader, G_MAXUINT64));
}

static RnObject *get_scene_object(RnReader *reader) {
    RnObject *object = get_object(reader);
    return object && rn_reader_check(reader, !object->global) ? object : NULL;
}

/* The label is owned. */
static Holder get_holder(RnReader *reader) {
    RnWorld *world = reader->world;
    RnObject *object = get_object(reader);
    guint64 key = rn_get_count(reader, 2 * (guint64)world->components.types->len - 1);
    Holder found = {world->components.types->pdata[key / 2], key % 2 ? rn_get_value(reader, &rn_type_text).text : NULL,
                    object};
    RnDescriptorKind kind = found.type->descriptor->kind;
    if (kind == RN_DESCRIPTOR_SERVICE)
        found.holder = world;
    else if (object)
        found.holder =
            kind == RN_DESCRIPTOR_OBJECT ? (void *)object : rn_object_find_component(object, found.type, found.label);
    rn_reader_check(reader, !object || !object->global || (found.type->graph && !found.label));
    found.holder = reader->has_failed ? NULL : found.holder;
    return found;
}

/* Making objects */

/* Attaching may have changed fields, and the host tells only of those that differ from the image. */
static void restore_fields(RnComponent *component, const RnImage *image) {
    RnComponentType *type = component->type;
    RnHeap *heap = rn_component_heap(component);
    for (const RnField *field = type->descriptor->fields; field && field->about.id; field++) {
        if (!rn_field_is_sent(type, field))
            continue;
        RnValue value = field->get ? (RnValue){0} : rn_field_read(type, field, image->bytes);
        if (field->get)
            rn_component_tell(component, field, value);
        else
            rn_field_store(heap, type, field, component, value);
        rn_value_release(heap, rn_field_type(field), value);
    }
}

static void finish_unborn(RnReplica *self) {
    const Unborn *unborn = (const Unborn *)self->unborn->data;
    const unsigned count = self->unborn->len;
    g_autoptr(GHashTable) ids = count > 0 ? g_hash_table_new(g_str_hash, g_str_equal) : NULL;
    for (unsigned i = 0; i < count; i++)
        g_hash_table_replace(ids, (char *)unborn[i].object->id, unborn[i].object);
    for (unsigned i = 0; i < count; i++) {
        RnComponent *component = unborn[i].object->components;
        for (unsigned k = 0; k < unborn[i].origin->images->len; k++, component = component->next)
            rn_component_link(component, unborn[i].origin->images->pdata[k], ids);
    }
    for (unsigned i = 0; i < count; i++)
        rn_object_attach_components(unborn[i].object);
    for (unsigned i = 0; i < count; i++) {
        RnObject *object = unborn[i].object;
        RnComponent *component = object->components;
        for (unsigned k = 0; !object->is_local && k < unborn[i].origin->images->len; k++, component = component->next)
            restore_fields(component, unborn[i].origin->images->pdata[k]);
        object->own = object->is_local ? object->own : unborn[i].origin->fields;
        rn_object_queue_start(object);
    }
    g_array_set_size(self->unborn, 0);
}

static const RnObjectTemplate *get_origin(RnReplica *self, RnReader *reader, RnOriginKind kind) {
    RnWorld *world = self->world;
    g_autofree char *path =
        kind == RN_ORIGIN_PREFAB ? rn_get_string(reader, LONGEST_NAME) : g_strdup(world->scene.path);
    const RnSceneTemplate *template = rn_template_get(world, path, kind == RN_ORIGIN_PREFAB, NULL);
    guint64 index = rn_get_count(reader, RN_MAX_OBJECTS);
    if (!rn_reader_check(reader, template && index < template->objects->len) || !template)
        return NULL;
    if (kind == RN_ORIGIN_PREFAB && index == 0)
        finish_unborn(self);
    return &g_array_index(template->objects, RnObjectTemplate, index);
}

static RnObject *make_blank(RnWorld *world, RnObject *parent) {
    RnObject *object = rn_world_create(world, NULL, (RnVec2){0});
    if (object && parent)
        rn_object_set_parent(object, parent, false);
    return object;
}

static unsigned depth_of(const RnObject *object) {
    unsigned depth = 0;
    for (; object; object = object->parent)
        depth++;
    return depth;
}

static void create(RnReplica *self, RnReader *reader, gint64 tick) {
    RnWorld *world = self->world;
    guint64 id = rn_get_count(reader, G_MAXUINT64);
    RnObject *parent = get_scene_object(reader);
    bool is_local = rn_get_count(reader, 1);
    RnOriginKind kind = (RnOriginKind)rn_get_count(reader, RN_ORIGIN_PREFAB);
    const RnObjectTemplate *origin = kind == RN_ORIGIN_BLANK ? NULL : get_origin(self, reader, kind);
    bool fits = id > self->last_id && id > world->objects.global_count && depth_of(parent) < RN_MAX_NESTING &&
                rn_world_has_room(world, 1, 0, NULL);
    RnTwin *twin = rn_reader_check(reader, fits) ? rn_replica_twin(self, id, true) : NULL;
    RnObject *object = !twin    ? NULL
                       : origin ? rn_object_from_template(world, origin, parent)
                                : make_blank(world, parent);
    if (!rn_reader_check(reader, object != NULL) || !object)
        return;
    self->last_id = id;
    object->is_local = is_local;
    object->is_private = false;
    twin->handle = object->handle;
    g_hash_table_insert(self->twins_by_handle, &twin->handle, twin);
    rn_track_rest(&twin->track, tick, object->own.pose);
    if (kind == RN_ORIGIN_SCENE)
        g_hash_table_replace(world->scene.objects_by_id, (char *)object->id, object);
    if (origin)
        g_array_append_vals(self->unborn, &(Unborn){object, origin}, 1);
}

static void destroy(RnReplica *self, RnReader *reader) {
    RnTwin *twin = rn_replica_twin(self, rn_get_count(reader, G_MAXUINT64), false);
    RnObject *object = twin ? rn_world_find_object(self->world, twin->handle) : NULL;
    if (object)
        rn_object_destroy(object);
    if (twin)
        rn_replica_forget(self, twin);
}

/* Changing them */

/* Several that swap places may make a ring on the way, which taking the new parent out first breaks. */
static void set_parent(RnReader *reader) {
    RnObject *object = get_scene_object(reader), *parent = get_scene_object(reader);
    if (object && rn_object_set_parent(object, parent, false) && parent != object) {
        rn_object_set_parent(parent, NULL, false);
        rn_object_set_parent(object, parent, false);
    }
}

static void set_groups(RnReader *reader) {
    RnHeap *heap = &reader->world->heap;
    RnObject *object = get_scene_object(reader);
    while (object && object->group_count > 0)
        rn_object_leave(object, object->groups[0]->text);
    for (guint64 left = rn_get_count(reader, RN_MAX_GROUPS); left > 0; left--) {
        RnText *name = rn_get_value(reader, &rn_type_text).text;
        RnTag *group = object ? rn_tag_hold(heap, reader->world->objects.groups, name) : NULL;
        if (group) {
            rn_object_join(object, group);
            rn_tag_release(heap, group);
        }
        rn_release(heap, name);
    }
}

static void rest(RnReplica *self, RnReader *reader, gint64 tick) {
    RnTwin *twin = rn_replica_twin(self, rn_get_count(reader, G_MAXUINT64), false);
    RnPose pose = rn_get_pose(reader);
    RnObject *object = twin ? rn_world_find_object(self->world, twin->handle) : NULL;
    if (!object || reader->has_failed)
        return;
    rn_track_rest(&twin->track, tick, pose);
    rn_replica_note_motion(self, twin);
    object->own.pose = pose;
    rn_object_moved(object);
}

static void add_component(RnReader *reader, const Holder *holder) {
    RnWorld *world = reader->world;
    unsigned count = 0;
    for (const RnComponent *each = holder->object ? holder->object->components : NULL; each; each = each->next)
        count++;
    bool fits = holder->type->descriptor->kind == RN_DESCRIPTOR_COMPONENT && count < RN_MAX_COMPONENTS &&
                rn_world_has_room(world, 0, rn_component_cost(holder->type), NULL);
    if (!rn_reader_check(reader, fits) || !holder->object || holder->holder || holder->object->global)
        return;
    RnImage *image = rn_image_new(world, holder->type, holder->label);
    RnComponent *component = rn_component_new(holder->object, image);
    rn_component_link(component, image, NULL);
    rn_component_attach(component);
    restore_fields(component, image);
    rn_image_free(world, image);
    rn_object_queue_start(holder->object);
}

/* A setter keeps what follows from the field up to date, but must not have the last word on its value. */
static void set_field(const Holder *holder, const RnField *field, RnValue value, RnHeap *heap) {
    const RnComponentType *type = holder->type;
    if (field->get && type->descriptor->kind == RN_DESCRIPTOR_COMPONENT) {
        rn_component_tell(holder->holder, field, value);
        if (field->offset == 0)
            return;
    }
    RnValue old = rn_field_read(type, field, holder->holder);
    bool is_new = field->get || !rn_value_equal(heap, rn_field_type(field), old, value);
    rn_value_release(heap, rn_field_type(field), old);
    if (is_new && rn_field_is_writable(field))
        rn_field_write(heap, type, field, holder->holder, value);
    if (!field->get)
        rn_field_store(heap, type, field, holder->holder, value);
}

static void set_fields(RnReader *reader, const Holder *holder) {
    const RnField *fields = holder->type->descriptor->fields;
    unsigned count = 0;
    while (fields && fields[count].about.id)
        count++;
    for (guint64 index; (index = rn_get_count(reader, count)) > 0;) {
        const RnField *field = &fields[index - 1];
        if (!rn_reader_check(reader, rn_field_is_sent(holder->type, field) && reader->world->heap.budget >= 0))
            return;
        RnValue value =
            holder->type->graph ? rn_get_value(reader, field->about.type) : rn_get_parameter(reader, &field->about);
        if (holder->holder && !reader->has_failed)
            set_field(holder, field, value, &reader->world->heap);
        rn_value_release(&reader->world->heap, rn_field_type(field), value);
    }
}

static void mirror(RnReader *reader, const Holder *holder) {
    RnWorld *world = reader->world;
    const RnComponentType *type = holder->type;
    const RnServiceHooks *service = type->descriptor->service_hooks;
    gint64 hosts_now = rn_get_signed(reader);
    bool is_whole = rn_get_count(reader, 1);
    size_t size = rn_get_count(reader, RN_MAX_HOST_PACKET);
    if (!rn_reader_check(reader, size <= (size_t)(reader->end - reader->at) &&
                                     (service ? !!service->mirror : !!type->hooks->mirror)))
        return;
    RnReader part = {reader->at, reader->at + size, world};
    reader->at += size;
    if (!holder->holder)
        return;
    gint64 now = service ? world->time.now[RN_CLOCK_REAL] : rn_component_now(holder->holder);
    RnMirror mirror = {world, .reader = &part, is_whole, now - hosts_now};
    if (service)
        service->mirror(world, type->service_state, &mirror);
    else
        type->hooks->mirror(holder->holder, &mirror);
    rn_reader_check(reader, !part.has_failed);
}

static void call(RnReader *reader, const Holder *holder) {
    RnWorld *world = reader->world;
    const RnMember *member = holder->type->descriptor->members;
    for (guint64 index = rn_get_count(reader, G_MAXUINT16); member && member->id && index > 0; index--)
        member++;
    if (!rn_reader_check(reader, member && member->id && rn_member_is_repeated(holder->type, member)) || !member)
        return;
    const RnType *types[RN_MAX_PARAMETERS];
    RnImport import = {member->id, {rn_parameters_count(member->parameters), types}};
    RnHandle target = rn_object_handle(holder->object);
    RnCall repeated = {world->vm, &world->heap, world, .import = &import, &(RnInstance){target, holder->object},
                       target};
    for (unsigned i = 0; i < import.parameters.count; i++) {
        types[i] = rn_parameter_type(&member->parameters[i]);
        repeated.args[i] = rn_get_parameter(reader, &member->parameters[i]);
    }
    if (holder->holder && !reader->has_failed && member->act)
        member->act(holder->holder, &repeated);
    else if (holder->holder && !reader->has_failed)
        member->call(&repeated);
    for (unsigned i = 0; i < import.parameters.count; i++)
        rn_value_release(&world->heap, types[i], repeated.args[i]);
    for (unsigned i = 0; i < rn_parameters_count(member->results); i++)
        rn_value_release(&world->heap, rn_parameter_type(&member->results[i]), repeated.results[i]);
}

static void raise_event(RnReader *reader) {
    RnWorld *world = reader->world;
    guint64 id = rn_get_count(reader, G_MAXUINT64);
    RnObject *source = rn_world_net_object(world, id);
    g_autofree char *name = rn_get_string(reader, LONGEST_NAME);
    RnTopic *topic = g_hash_table_lookup(world->program.topics_by_name, name);
    if (!rn_reader_check(reader, topic && topic->is_told && (id != 0 || topic->is_broadcast)) || !topic)
        return;
    RnValue payload[RN_MAX_PARAMETERS];
    unsigned count = (unsigned)rn_get_count(reader, topic->payload_count);
    for (unsigned i = 0; i < count; i++)
        payload[i] = rn_get_value(reader, topic->payload[i]);
    if (!reader->has_failed && (source || id == 0))
        rn_world_raise(world, source ? RN_DELIVER_TO_OBJECT : RN_DELIVER_TO_ALL, topic, source, payload, count);
    for (unsigned i = 0; i < count; i++)
        rn_value_release(&world->heap, topic->payload[i], payload[i]);
}

static void apply_to_holder(RnReader *reader, RnRecordKind kind) {
    Holder holder = get_holder(reader);
    if (kind == RN_RECORD_ADD)
        add_component(reader, &holder);
    else if (kind == RN_RECORD_FIELDS)
        set_fields(reader, &holder);
    else if (kind == RN_RECORD_MIRROR)
        mirror(reader, &holder);
    else if (kind == RN_RECORD_CALL)
        call(reader, &holder);
    else if (holder.holder && holder.type->descriptor->kind == RN_DESCRIPTOR_COMPONENT && !holder.object->global)
        rn_component_remove(holder.holder);
    rn_release(&reader->world->heap, holder.label);
}

void rn_replica_apply(RnReplica *self, RnReader *reader, gint64 tick) {
    RnHeap *heap = &self->world->heap;
    if (!self->unborn)
        self->unborn = g_array_new(FALSE, FALSE, sizeof(Unborn));
    while (rn_reader_has_more(reader) && rn_reader_check(reader, (heap->budget -= RECORD_COST) >= 0)) {
        RnRecordKind kind = (RnRecordKind)rn_get_count(reader, RN_RECORD_EVENT);
        if (kind != RN_RECORD_CREATE)
            finish_unborn(self);
        switch (kind) {
        case RN_RECORD_MEMBERS: {
            RnPlayerSet members = (RnPlayerSet)rn_get_count(reader, RN_EVERY_PLAYER) & RN_EVERY_PLAYER;
            if (!reader->has_failed)
                rn_room_set_members(self->world, members);
            break;
        }
        case RN_RECORD_CREATE:
            create(self, reader, tick);
            break;
        case RN_RECORD_DESTROY:
            destroy(self, reader);
            break;
        case RN_RECORD_PARENT:
            set_parent(reader);
            break;
        case RN_RECORD_GROUPS:
            set_groups(reader);
            break;
        case RN_RECORD_REST:
            rest(self, reader, tick);
            break;
        case RN_RECORD_EVENT:
            raise_event(reader);
            break;
        default:
            apply_to_holder(reader, kind);
        }
    }
    finish_unborn(self);
}
