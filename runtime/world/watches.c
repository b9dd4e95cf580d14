/* Waiting for events and activities. A run puts a watch on each object that it waits for. */
#include "runtime/world/state.h"

typedef struct {
    RnLink link;
    RnRun *run;
} Watch;

struct RnWait {
    const void *subject; /* An RnTopic or an RnActivity. */
    uint32_t count;
    uint32_t remaining : 30; /* The watches that are still on their objects. */
    uint32_t kind : 2;       /* RnWaitKind. */
    Watch watches[];
};

static size_t wait_size(uint32_t count) {
    return sizeof(RnWait) + count * sizeof(Watch);
}

size_t rn_run_watch_size(const RnRun *run) {
    return run->wait ? wait_size(run->wait->count) : 0;
}

/* Returns NULL after failing the run. */
static RnRun *begin_wait(RnCall *call, RnWaitKind kind, const void *subject, uint32_t count) {
    RnRun *run = rn_run_suspend(call);
    RnWait *wait = run ? rn_heap_alloc(call->heap, wait_size(count)) : NULL;
    if (!wait)
        return NULL;
    *wait = (RnWait){.subject = subject, .count = count, .kind = kind};
    run->wait = wait;
    if (kind != RN_WAIT_ACTIVITY)
        ((RnTopic *)subject)->wait_count++;
    return run;
}

static void add_watch(RnRun *run, RnLink *list) {
    Watch *watch = &run->wait->watches[run->wait->remaining++];
    watch->run = run;
    rn_link_append(list, &watch->link);
}

void rn_run_unwatch(RnWorld *world, RnRun *run) {
    RnWait *wait = g_steal_pointer(&run->wait);
    if (!wait)
        return;
    for (uint32_t i = 0; i < wait->count; i++)
        rn_link_remove(&wait->watches[i].link);
    if (wait->kind != RN_WAIT_ACTIVITY)
        ((RnTopic *)wait->subject)->wait_count--;
    rn_heap_free(&world->heap, wait, wait_size(wait->count));
}

/* The topic that a run waits for, or NULL. */
static const RnTopic *run_awaited_topic(const RnRun *run) {
    return run->wait && run->wait->kind != RN_WAIT_ACTIVITY ? run->wait->subject : NULL;
}

void rn_run_move_watch(RnWorld *world, RnRun *run) {
    const RnTopic *old = run_awaited_topic(run);
    if (!old)
        return;
    RnTopic *topic = g_hash_table_lookup(world->program.topics_by_name, old->name);
    run->wait->subject = topic;
    topic->wait_count++;
}

/* A doomed object can still be watched, since its `on destroy` is yet to come. */
static RnLink *watches_of(RnWorld *world, const RnTopic *topic, RnHandle handle) {
    if (!topic->has_source)
        return &world->waits.service_watches;
    RnObject *object = rn_objects_get(&world->objects, handle);
    return object && object->life != RN_LIFE_GONE ? &object->watches : NULL;
}

void rn_wait_for_event(RnCall *call, RnWaitKind kind, RnTopic *topic, const RnSlot *objects, uint32_t count,
                       double timeout) {
    RnWorld *world = call->context;
    uint32_t present = 0;
    call->heap->budget -= count;
    for (uint32_t i = 0; i < count; i++)
        present += watches_of(world, topic, objects[i].object) != NULL;
    if (present == 0) {
        call->results[0] = RN_BOOL(kind == RN_WAIT_ALL);
        return;
    }
    RnRun *run = begin_wait(call, kind, topic, present);
    if (!run)
        return;
    for (uint32_t i = 0; i < count; i++) {
        RnLink *list = watches_of(world, topic, objects[i].object);
        if (list)
            add_watch(run, list);
    }
    if (timeout > 0)
        rn_run_set_deadline(world, run, rn_ticks_from_seconds(timeout));
}

void rn_wait_for_activity(RnCall *call, RnObject *object, const RnActivity *activity) {
    RnRun *run = begin_wait(call, RN_WAIT_ACTIVITY, activity, 1);
    if (run)
        add_watch(run, &object->watches);
}

/* Takes a run out of its wheel and into a list. Its other watches are now void, but stay until it goes on, so that
 * whoever is going through an object's watches does not lose the next. */
static void move_run(RnRun *run, RnLink *list) {
    if (run->wait)
        run->wait->remaining = 0;
    run->deadline = 0;
    rn_link_remove(&run->queue);
    rn_link_append(list, &run->queue);
}

const RnActivity *rn_run_awaited_activity(const RnRun *run) {
    return run->wait && run->wait->kind == RN_WAIT_ACTIVITY && run->wait->remaining > 0 ? run->wait->subject : NULL;
}

uint32_t rn_run_line_up(RnWorld *world, RnRun *run) {
    move_run(run, &world->waits.ready);
    return run->ticket = world->waits.next_ticket++;
}

static void make_ready(RnWorld *world, RnRun *run, bool result) {
    rn_world_post(world, RN_DELIVER_RESUME, result ? world : NULL, (RnSlot){.bits = rn_run_line_up(world, run)});
}

/* Returns whether it was the last. */
static bool tick_off(Watch *watch) {
    rn_link_remove(&watch->link);
    return --watch->run->wait->remaining == 0;
}

static void wake_list(RnWorld *world, const RnTopic *topic, RnLink *list, bool only_running) {
    size_t looked_at = 1;
    RN_FOR_EACH (link, list) {
        Watch *watch = RN_CONTAINER(link, Watch, link);
        const RnWait *wait = watch->run->wait;
        const RnComponent *script = &watch->run->script->base;
        looked_at++;
        if (wait->subject != topic || wait->remaining == 0 || !script->active)
            continue;
        if (only_running && !script->object->global && !rn_component_is_running(script))
            continue;
        if (world->waits.wakes_only_local && !watch->run->script->graph->is_local)
            continue;
        if (wait->kind != RN_WAIT_ALL || tick_off(watch))
            move_run(watch->run, &world->waits.woken);
    }
    rn_heap_charge(&world->heap, looked_at);
}

void rn_watches_wake(RnWorld *world, const RnTopic *topic, RnObject *object, bool only_running) {
    if (object || !topic->has_source) {
        wake_list(world, topic, object ? &object->watches : &world->waits.service_watches, only_running);
        return;
    }
    const GPtrArray *objects = world->objects.all;
    rn_heap_charge(&world->heap, objects->len);
    for (unsigned i = 0; i < objects->len; i++)
        wake_list(world, topic, &((RnObject *)objects->pdata[i])->watches, only_running);
}

void rn_watches_resume_woken(RnWorld *world, const RnTopic *topic, const RnSlot *args) {
    RnRun *run = RN_CONTAINER(world->waits.woken.next, RnRun, queue);
    RnValue results[2 + RN_MAX_PARAMETERS];
    RnValue *result = results;
    *result++ = RN_BOOL(true);
    if (run->wait->kind == RN_WAIT_ANY)
        *result++ = RN_OBJECT(args[0].object);
    const RnSlot *slot = args + 1;
    for (uint32_t i = 0; i < topic->payload_count; i++) {
        *result++ = rn_value_load(slot, rn_type_width(topic->payload[i]));
        slot += rn_type_width(topic->payload[i]);
    }
    rn_link_remove(&run->queue);
    rn_run_unwatch(world, run);
    rn_run_resume(world, run, results);
}

void rn_watches_resume_ready(RnWorld *world, uint32_t ticket, const RnValue *results) {
    RnLink *ready = &world->waits.ready;
    if (rn_link_is_alone(ready) || RN_CONTAINER(ready->next, RnRun, queue)->ticket != ticket)
        return;
    RnRun *run = RN_CONTAINER(ready->next, RnRun, queue);
    rn_link_remove(&run->queue);
    rn_run_unwatch(world, run);
    rn_run_resume(world, run, results);
}

/* Ends the waits for the activities that lie in `size` bytes from `start`. */
static void end_activities(RnObject *object, const void *start, size_t size, bool finished) {
    size_t looked_at = 0;
    RN_FOR_EACH (link, &object->watches) {
        Watch *watch = RN_CONTAINER(link, Watch, link);
        const RnWait *wait = watch->run->wait;
        looked_at++;
        if (wait->kind == RN_WAIT_ACTIVITY && (uintptr_t)wait->subject - (uintptr_t)start < size && tick_off(watch))
            make_ready(object->world, watch->run, finished);
    }
    rn_heap_charge(&object->world->heap, looked_at);
}

void rn_activity_begin(RnComponent *component, RnActivity *activity) {
    *activity = (RnActivity){component, true};
    component->object->world->waits.begun = activity;
}

static void end_activity(RnWorld *world, RnObject *object, RnActivity *activity, bool finished) {
    if (!activity->running)
        return;
    activity->running = false;
    if (world->waits.begun == activity)
        world->waits.begun_finished = finished;
    if (object)
        end_activities(object, activity, sizeof *activity, finished);
}

void rn_activity_end(const RnComponent *component, RnActivity *activity, bool finished) {
    end_activity(component->object->world, component->object, activity, finished);
}

void rn_service_activity_begin(RnServiceActivity *work, RnObject *object,
                               void (*cancel)(RnWorld *world, RnServiceActivity *work)) {
    *work = (RnServiceActivity){{.running = true}, object->handle, cancel};
    object->world->waits.begun = &work->activity;
}

void rn_service_activity_end(RnWorld *world, RnServiceActivity *work, bool finished) {
    end_activity(world, rn_activity_object(world, &work->activity), &work->activity, finished);
}

void rn_activity_cancel(RnWorld *world, const RnActivity *activity) {
    RnServiceActivity *work = (RnServiceActivity *)activity;
    if (activity->component)
        activity->component->type->hooks->cancel(activity->component);
    else
        work->cancel(world, work);
}

RnObject *rn_activity_object(const RnWorld *world, const RnActivity *activity) {
    if (activity->component)
        return activity->component->removed ? NULL : activity->component->object;
    RnObject *object = rn_objects_get(&world->objects, ((const RnServiceActivity *)activity)->object);
    return object && object->life != RN_LIFE_GONE ? object : NULL;
}

void rn_watches_drop_component(const RnComponent *component) {
    end_activities(component->object, component, component->type->descriptor->size, false);
}

void rn_watches_drop_object(RnObject *object) {
    RN_FOR_EACH (link, &object->watches) {
        Watch *watch = RN_CONTAINER(link, Watch, link);
        if (watch->run->wait->remaining == 0)
            rn_link_remove(link);
        else if (tick_off(watch))
            make_ready(object->world, watch->run, watch->run->wait->kind == RN_WAIT_ALL);
    }
}
