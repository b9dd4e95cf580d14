/* The life of objects, their names and groups, and their hierarchy. */
#include "runtime/physics/bodies.h"
#include "runtime/world/state.h"

#include <math.h>

G_STATIC_ASSERT(2 * RN_MAX_OBJECTS <= 1 << RN_HANDLE_INDEX_BITS);

void rn_objects_init(RnObjects *objects) {
    *objects = (RnObjects){
        .free_slots = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
        .all = g_ptr_array_new(),
        .gone = g_ptr_array_new(),
        .names = rn_tag_table_new(),
        .groups = rn_tag_table_new(),
    };
    /* Whole cache lines, so that the fields at the front of each object share one. */
    rn_pool_init(&objects->pool, (sizeof(RnObject) + RN_CACHE_LINE - 1) / RN_CACHE_LINE * RN_CACHE_LINE);
}

void rn_objects_clear(RnObjects *objects) {
    g_free(objects->slots);
    g_array_unref(objects->free_slots);
    g_ptr_array_unref(objects->all);
    g_ptr_array_unref(objects->gone);
    g_hash_table_unref(objects->names);
    g_hash_table_unref(objects->groups);
    rn_pool_clear(&objects->pool);
}

RnObject *rn_world_find_object(const RnWorld *world, RnHandle handle) {
    RnObject *object = rn_objects_get(&world->objects, handle);
    return rn_object_exists(object) ? object : NULL;
}

static RnObjectSlot *take_slot(RnObjects *objects) {
    GArray *free_slots = objects->free_slots;
    if (free_slots->len > 0) {
        uint32_t index = g_array_index(free_slots, uint32_t, free_slots->len - 1);
        g_array_set_size(free_slots, free_slots->len - 1);
        return &objects->slots[index];
    }
    if (objects->slot_count == objects->slot_capacity) {
        objects->slot_capacity = MAX(64, 2 * objects->slot_capacity);
        objects->slots = g_renew(RnObjectSlot, objects->slots, objects->slot_capacity);
    }
    RnObjectSlot *slot = &objects->slots[objects->slot_count];
    slot->handle = rn_handle_new(objects->slot_count++);
    return slot;
}

static void give_slot(RnObjects *objects, RnHandle handle) {
    uint32_t index = rn_handle_slot(handle);
    objects->slots[index] = (RnObjectSlot){rn_handle_new(handle.bits + (1u << RN_HANDLE_INDEX_BITS)), NULL};
    g_array_append_val(objects->free_slots, index);
}

static void inherit(RnObject *object) {
    const RnObject *parent = object->parent;
    RnClock above = parent ? parent->clock : RN_CLOCK_GAME;
    object->active = object->own.enabled && (!parent || parent->active);
    if (!object->active || object->own.paused || above == RN_CLOCK_STOPPED)
        object->clock = RN_CLOCK_STOPPED;
    else
        object->clock = object->own.runs_while_paused || object->keeps_real_time ? RN_CLOCK_REAL : above;
}

RnObject *rn_object_new(RnWorld *world, const char *id, RnTag *name, const RnObjectFields *fields, RnObject *parent) {
    RnObjects *objects = &world->objects;
    RnObjectSlot *slot = take_slot(objects);
    RnObject *object = slot->object = rn_pool_take(&objects->pool);
    *object = (RnObject){
        .dirty = RN_DIRTY_POSE,
        .global = !id,
        .own = *fields,
        .handle = slot->handle,
        .world = world,
        .serial = objects->next_serial++,
        .id = id ? id : "",
        .name = name,
        .parent = parent,
    };
    object->is_private = rn_world_acts_locally(world) || (parent && parent->is_private);
    object->is_local = object->is_private || world->is_guest || (parent && parent->is_local);
    rn_link_init(&object->children);
    rn_link_init(&object->sibling);
    rn_link_init(&object->watches);
    rn_link_init(&object->cell);
    if (parent)
        rn_link_append(&parent->children, &object->sibling);
    inherit(object);
    rn_tag_add(&world->heap, name, object);
    g_ptr_array_add(objects->all, object);
    objects->global_count += object->global;
    rn_object_moved(object);
    return object;
}

void rn_object_queue_start(RnObject *object) {
    rn_world_post(object->world, RN_DELIVER_START, object, (RnSlot){.object = object->handle});
}

static void doom(RnObject *object) {
    if (object->life != RN_LIFE_ALIVE)
        return;
    object->life = RN_LIFE_DOOMED;
    for (RnComponent *component = object->components; component; component = component->next)
        component->beat = 0;
    rn_world_post(object->world, RN_DELIVER_DESTROY, object, (RnSlot){.object = object->handle});
    rn_services_lose_object(object);
    RN_FOR_EACH (link, &object->children)
        doom(RN_CONTAINER(link, RnObject, sibling));
}

void rn_object_destroy(RnObject *object) {
    if (object->life == RN_LIFE_ALIVE && object->parent)
        rn_object_emit(object->parent, RN_OBJECT_CHILD_REMOVED, RN_VALUES(RN_OBJECT(object->handle)));
    doom(object);
}

void rn_object_retire(RnObject *object) {
    if (object->life == RN_LIFE_GONE)
        return;
    object->life = RN_LIFE_GONE;
    rn_body_remove(object);
    for (RnComponent *component = object->components; component; component = component->next)
        rn_component_retire(component);
    rn_watches_drop_object(object);
    g_ptr_array_add(object->world->objects.gone, object);
}

void rn_objects_drop_gone(GPtrArray *array) {
    unsigned kept = 0;
    for (unsigned i = 0; i < array->len; i++)
        if (((RnObject *)array->pdata[i])->life != RN_LIFE_GONE)
            array->pdata[kept++] = array->pdata[i];
    g_ptr_array_set_size(array, (int)kept);
}

static void free_object(RnWorld *world, RnObject *object) {
    if (g_hash_table_lookup(world->scene.objects_by_id, object->id) == object)
        g_hash_table_remove(world->scene.objects_by_id, object->id);
    rn_tag_release(&world->heap, object->name);
    for (unsigned i = 0; i < object->group_count; i++)
        rn_tag_release(&world->heap, object->groups[i]);
    rn_heap_free(&world->heap, object->groups, object->group_capacity * sizeof(RnTag *));
    give_slot(&world->objects, object->handle);
    rn_pool_give(&world->objects.pool, object);
}

void rn_objects_sweep(RnWorld *world) {
    GPtrArray *gone = world->objects.gone;
    if (gone->len == 0)
        return;
    /* Lists are gone through once each, however many of their objects have gone, and before any is freed. */
    for (unsigned i = 0; i < gone->len; i++) {
        RnObject *object = gone->pdata[i];
        rn_link_remove(&object->sibling);
        object->name->needs_sweep = true;
        for (unsigned k = 0; k < object->group_count; k++)
            object->groups[k]->needs_sweep = true;
    }
    for (unsigned i = 0; i < gone->len; i++) {
        RnObject *object = gone->pdata[i];
        rn_tag_sweep(object->name);
        for (unsigned k = 0; k < object->group_count; k++)
            rn_tag_sweep(object->groups[k]);
    }
    rn_objects_drop_gone(world->objects.all);
    if (world->spatial)
        rn_spatial_sweep(world);
    for (unsigned i = 0; i < gone->len; i++)
        free_object(world, gone->pdata[i]);
    g_ptr_array_set_size(gone, 0);
}

void rn_object_rename(RnObject *object, RnText *name) {
    RnHeap *heap = &object->world->heap;
    RnTag *tag = rn_tag_hold(heap, object->world->objects.names, name);
    if (!tag)
        return;
    rn_tag_remove(heap, object->name, object);
    object->name = tag;
    rn_tag_add(heap, tag, object);
    rn_tag_release(heap, tag);
}

static int find_group(const RnObject *object, const RnText *group) {
    for (unsigned i = 0; i < object->group_count; i++)
        if (rn_text_equal(object->groups[i]->text, group))
            return (int)i;
    return -1;
}

bool rn_object_in_group(const RnObject *object, const RnText *group) {
    return find_group(object, group) >= 0;
}

/* The heap's pools make this cheap enough for every spawn. */
static bool grow_groups(RnObject *object) {
    RnHeap *heap = &object->world->heap;
    unsigned capacity = MAX(2, 2 * object->group_capacity);
    RnTag **groups = rn_heap_alloc(heap, capacity * sizeof(RnTag *));
    if (!groups)
        return false;
    for (unsigned i = 0; i < object->group_count; i++)
        groups[i] = object->groups[i];
    rn_heap_free(heap, object->groups, object->group_capacity * sizeof(RnTag *));
    object->groups = groups;
    object->group_capacity = capacity;
    return true;
}

void rn_object_join(RnObject *object, RnTag *group) {
    if (rn_object_in_group(object, group->text) ||
        (object->group_count == object->group_capacity && !grow_groups(object)))
        return;
    object->groups[object->group_count++] = group;
    rn_tag_add(&object->world->heap, group, object);
}

void rn_object_leave(RnObject *object, const RnText *group) {
    int index = find_group(object, group);
    if (index < 0)
        return;
    rn_tag_remove(&object->world->heap, object->groups[index], object);
    object->group_count--;
    memmove(&object->groups[index], &object->groups[index + 1], (object->group_count - index) * sizeof(RnTag *));
}

void rn_object_refresh(RnObject *object) {
    bool was_active = object->active;
    RnClock clock = object->clock;
    inherit(object);
    object->world->heap.budget--;
    if (object->active == was_active && object->clock == clock)
        return;
    for (RnComponent *component = object->components; component; component = component->next)
        rn_component_refresh(component);
    RN_FOR_EACH (link, &object->children)
        rn_object_refresh(RN_CONTAINER(link, RnObject, sibling));
}

void rn_object_set_done(RnObject *object, bool done) {
    object->own.done = done;
    if (object->body)
        rn_body_invalidate(object);
}

RnObject *rn_object_find_inside(const RnObject *object, const char *name) {
    RN_FOR_EACH (link, &object->children) {
        RnObject *child = RN_CONTAINER(link, RnObject, sibling);
        RnObject *found = strcmp(rn_object_name(child), name) == 0 ? child : rn_object_find_inside(child, name);
        object->world->heap.budget--;
        if (rn_object_exists(found))
            return found;
    }
    return NULL;
}

/* How many generations the object and its descendants span. */
static unsigned height_of(const RnObject *object) {
    unsigned height = 0;
    object->world->heap.budget--;
    RN_FOR_EACH (link, &object->children) {
        unsigned below = height_of(RN_CONTAINER(link, RnObject, sibling));
        height = MAX(height, below);
    }
    return height + 1;
}

static const char *check_parent(const RnObject *object, const RnObject *parent) {
    if (object->global || parent->global)
        return _("A global graph is not in the scene, so it has no parent or children.");
    unsigned depth = 0;
    for (; parent; parent = parent->parent, depth++)
        if (parent == object)
            return _("An object cannot be inside itself or its own child.");
    if (depth + height_of(object) > RN_MAX_NESTING)
        return _("Objects would be inside each other beyond the nesting limit of 200.");
    return NULL;
}

static void set_world_scale(RnObject *object, RnVec2 scale) {
    RnVec2 above = rn_object_world_scale(object->parent);
    if (isfinite(scale.x / above.x) && isfinite(scale.y / above.y)) {
        object->own.pose.scale_x = scale.x / above.x;
        object->own.pose.scale_y = scale.y / above.y;
    }
}

const char *rn_object_set_parent(RnObject *object, RnObject *parent, bool keep_world_pose) {
    RnObject *former = object->parent;
    if (parent == former || !rn_object_exists(object))
        return NULL;
    const char *problem = parent ? check_parent(object, parent) : NULL;
    if (problem)
        return problem;

    RnVec2 position = rn_object_world_position(object), scale = rn_object_world_scale(object);
    double rotation = rn_object_world_rotation(object);
    rn_link_remove(&object->sibling);
    object->parent = parent;
    if (parent)
        rn_link_append(&parent->children, &object->sibling);
    if (keep_world_pose) {
        rn_object_set_world_position(object, position);
        rn_object_set_world_rotation(object, rotation);
        set_world_scale(object, scale);
    }
    object->has_previous_pose = false;
    rn_object_moved(object);
    rn_object_refresh(object);
    if (rn_object_is_on_screen(former) != rn_object_is_on_screen(parent))
        rn_bodies_invalidate_inside(object);

    if (former)
        rn_object_emit(former, RN_OBJECT_CHILD_REMOVED, RN_VALUES(RN_OBJECT(object->handle)));
    if (parent)
        rn_object_emit(parent, RN_OBJECT_CHILD_ADDED, RN_VALUES(RN_OBJECT(object->handle)));
    rn_object_emit(object, RN_OBJECT_PARENT_CHANGED,
                   RN_VALUES(RN_OBJECT(rn_object_handle(parent)), RN_OBJECT(rn_object_handle(former))));
    /* A destroyed object's own runs can still give it children, which must not outlive it. */
    if (parent && !rn_object_exists(parent))
        doom(object);
    return NULL;
}
