/* A component's life from attachment to removal, and its clock. */
#include "runtime/physics/bodies.h"
#include "runtime/world/state.h"

void *rn_object_get(const RnObject *object, const RnDescriptor *descriptor) {
    RnComponent *component = object->components;
    while (component && (component->type->descriptor != descriptor || component->label))
        component = component->next;
    return component;
}

void *rn_object_get_active(const RnObject *object, const RnDescriptor *descriptor) {
    RnComponent *component = rn_object_get(object, descriptor);
    return component && component->active ? component : NULL;
}

const GPtrArray *rn_world_instances(const RnWorld *world, const RnDescriptor *descriptor) {
    return rn_world_type(world, descriptor)->instances;
}

RnHeap *rn_component_heap(const RnComponent *component) {
    return &component->object->world->heap;
}

GBytes *rn_component_asset(const RnComponent *component, const RnText *path) {
    return rn_package_get(component->object->world->package, rn_text_string(path));
}

void rn_component_set_text(const RnComponent *component, RnText **field, RnText *text) {
    rn_retain(text);
    rn_release(rn_component_heap(component), *field);
    *field = text;
}

gint64 rn_component_now(const RnComponent *component) {
    return component->object->world->time.now[component->clock] + component->clock_offset;
}

bool rn_component_is_running(const RnComponent *component) {
    const RnWorld *world = component->object->world;
    if (G_UNLIKELY(world->is_guest) && rn_component_is_dormant(component))
        return false;
    return component->clock == RN_CLOCK_REAL || (component->clock == RN_CLOCK_GAME && !world->time.paused);
}

static void set_clock(RnComponent *component, RnClock clock) {
    const gint64 *now = component->object->world->time.now;
    gint64 shift = now[clock] - now[component->clock];
    component->clock = clock;
    component->clock_offset -= shift;
    if (component->type->graph)
        rn_script_shift_deadlines((RnScript *)component, shift);
}

static void update_beat(RnComponent *component) {
    bool is_on = component->active && component->started;
    component->beat = is_on && rn_object_exists(component->object) ? 1 << component->clock : 0;
    if (component->type->graph)
        ((RnScript *)component)->hears = is_on;
}

/* Returns whether anything changed. */
static bool update(RnComponent *component) {
    bool active = component->enabled && component->object->active && !component->removed;
    RnClock clock = active ? component->object->clock : RN_CLOCK_STOPPED;
    if (active == component->active && clock == component->clock)
        return false;
    component->active = active;
    if (clock != component->clock)
        set_clock(component, clock);
    update_beat(component);
    if (component->type->hooks->plan_body)
        rn_body_invalidate(component->object);
    return true;
}

void rn_component_attach(RnComponent *component) {
    const RnComponentType *type = component->type;
    if (G_UNLIKELY(type->graph ? type->graph->is_local : type->descriptor->reach == RN_REACH_LOCAL))
        rn_component_claim_locality(component);
    update(component);
    if (component->type->hooks->attach)
        component->type->hooks->attach(component);
}

bool rn_component_start(RnComponent *component) {
    if (component->started || !component->active || rn_component_is_dormant(component))
        return false;
    component->started = true;
    update_beat(component);
    if (component->type->hooks->start)
        component->type->hooks->start(component);
    return true;
}

void rn_component_stop(RnComponent *component) {
    component->started = false;
    update_beat(component);
    if (!component->type->graph)
        return;
    ((RnScript *)component)->settled = false;
    rn_script_stop_runs((RnScript *)component, NULL);
}

/* What a dormant one would make of the change, the host tells it. */
void rn_component_note_change(RnComponent *component) {
    if (component->type->hooks->changed && (component->removed || !rn_component_is_dormant(component)))
        component->type->hooks->changed(component);
}

void rn_component_refresh(RnComponent *component) {
    RnObject *object = component->object;
    if (!update(component))
        return;
    rn_component_note_change(component);
    if (component->active && !component->started && rn_object_exists(object))
        rn_object_queue_start(object);
}

void rn_component_set_enabled(void *component, RnValue enabled) {
    ((RnComponent *)component)->enabled = enabled.number != 0;
    rn_component_refresh(component);
}

void rn_component_act_set_enabled(void *component, RnCall *call) {
    rn_component_set_enabled(component, call->args[0]);
}

void rn_component_retire(RnComponent *component) {
    if (component->removed)
        return;
    component->removed = true;
    component->type->needs_sweep = true;
    if (component->type->graph)
        rn_script_retire((RnScript *)component);
    rn_component_refresh(component);
    rn_watches_drop_component(component);
    g_ptr_array_add(component->object->world->components.removed, component);
}

void rn_component_remove(RnComponent *component) {
    RnObject *object = component->object;
    rn_component_retire(component);
    RnComponent **link = &object->components;
    while (*link != component)
        link = &(*link)->next;
    *link = component->next;
    object->health = object->health == component ? NULL : object->health;
    object->team = object->team == component ? NULL : object->team;
    if (component->type->graph) {
        RnScript **script = &object->scripts;
        while (&(*script)->base != component)
            script = &(*script)->next;
        *script = (*script)->next;
    }
}

void rn_component_emit(const RnComponent *component, unsigned event, const RnValue *payload) {
    if (component->type->topics[event] && rn_object_exists(component->object) && !rn_component_is_dormant(component))
        rn_world_emit(component->object->world, RN_DELIVER_TO_OBJECT, component->type, event, component->label,
                      component->object, payload);
}

void rn_object_emit(RnObject *object, RnObjectEvent event, const RnValue *payload) {
    if (rn_object_exists(object))
        rn_world_emit(object->world, RN_DELIVER_TO_OBJECT, object->world->object_type, event, NULL, object, payload);
}

void rn_service_emit(RnWorld *world, const RnDescriptor *service, unsigned event, const RnValue *payload) {
    const RnComponentType *type = rn_world_type(world, service);
    if (type)
        rn_world_emit(world, RN_DELIVER_TO_ALL, type, event, NULL, NULL, payload);
}
