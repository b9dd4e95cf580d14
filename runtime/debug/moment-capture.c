/* Takes a moment of a world. */
#include "runtime/debug/moment-private.h"
#include "runtime/world/state.h"

enum {
    MOST_WAITS = 2000
};

bool rn_field_is_recorded(const RnDescriptor *descriptor, const RnField *field) {
    if (!field->get)
        return true;
    return descriptor->kind == RN_DESCRIPTOR_COMPONENT && field->about.type->kind <= RN_TYPE_TEXT;
}

static void add_string(GByteArray *bytes, const char *string) {
    size_t length = strlen(string), size = (sizeof(RnCapsule) + length + 8) & ~(size_t)7;
    RnCapsule *capsule = rn_bytes_extend(bytes, size);
    *capsule = (RnCapsule){(uint32_t)size, RN_TYPE_TEXT};
    memcpy(capsule->payload, string, length + 1);
}

/* Every record starts with its size. */
static void end_record(GByteArray *bytes, unsigned start) {
    *(uint32_t *)(bytes->data + start) = bytes->len - start;
}

static void add_field(GByteArray *bytes, RnWorld *world, const RnComponentType *type, const RnField *field,
                      void *holder) {
    RnValue value = rn_field_read(type, field, holder);
    if (field->about.choices) {
        add_string(bytes, field->about.choices[(int)value.number]);
        return;
    }
    rn_capsule_add(bytes, world, (RnTypedValue){field->about.type, value});
    rn_value_release(&world->heap, field->about.type, value);
}

static void add_holder(GByteArray *bytes, RnWorld *world, const RnComponentType *type, void *holder,
                       const RnText *label, bool has_details) {
    unsigned start = bytes->len;
    ((RnHolderRecord *)rn_bytes_extend(bytes, sizeof(RnHolderRecord)))->kind = type->index;
    add_string(bytes, rn_text_string(label));
    for (const RnField *field = type->descriptor->fields; has_details && field && field->about.id; field++)
        if (rn_field_is_recorded(type->descriptor, field))
            add_field(bytes, world, type, field, holder);
    end_record(bytes, start);
}

static void add_object(GByteArray *bytes, RnObject *object, bool has_details) {
    RnWorld *world = object->world;
    unsigned start = bytes->len;
    *(RnObjectRecord *)rn_bytes_extend(bytes, sizeof(RnObjectRecord)) =
        (RnObjectRecord){0, object->global, object->active, object->handle, rn_object_handle(object->parent)};
    rn_capsule_add(bytes, world, (RnTypedValue){&rn_type_text, RN_TEXT(object->name->text)});
    add_string(bytes, object->source ? object->source : "");
    add_string(bytes, object->id);
    if (has_details && !object->global)
        add_holder(bytes, world, world->object_type, object, NULL, true);
    for (RnComponent *component = object->components; component; component = component->next)
        if (has_details || component->type->graph)
            add_holder(bytes, world, component->type, component, component->label, has_details);
    end_record(bytes, start);
}

static void add_wait(RnMoment *moment, const RnWorld *world, const RnRun *run) {
    gint64 deadline = run->deadline ? run->deadline - world->time.now[run->script->base.clock] + moment->head.tick : 0;
    RnCallFrame frame = rn_fiber_frame(world->vm, run->fiber);
    /* Deep recursion would add a record for each call. */
    for (unsigned depth = 0; depth < 8 && (depth == 0 || rn_frame_leave(world->vm, &frame)); depth++)
        *(RnWaitRecord *)rn_bytes_extend(moment->parts[RN_PART_WAITS], sizeof(RnWaitRecord)) =
            (RnWaitRecord){sizeof(RnWaitRecord), frame.instruction, frame.self->object, deadline, depth == 0};
}

static void add_waits(RnMoment *moment, const RnObject *object, unsigned *room) {
    for (const RnScript *script = object->scripts; script; script = script->next) {
        RN_FOR_EACH (link, &script->runs) {
            const RnRun *run = RN_CONTAINER(link, RnRun, sibling);
            if (*room == 0)
                return;
            if (run != object->world->current.run) {
                add_wait(moment, object->world, run);
                --*room;
            }
        }
    }
}

static void add_brain(GByteArray *bytes, const RnBrain *brain) {
    const RnBrainCode *code = rn_brain_code(brain);
    unsigned start = bytes->len;
    RnBrainRecord *record = rn_bytes_extend(bytes, sizeof *record);
    *record = (RnBrainRecord){0,
                              brain->script->base.type->index,
                              brain->base.object->handle,
                              brain->last_tick,
                              code->node_count,
                              code->state_count};
    if (brain->machine)
        record->machine = *brain->machine;
    add_string(bytes, rn_text_string(brain->base.label));
    size_t size = (code->node_count + code->state_count) * sizeof *brain->marks;
    void *notes = rn_bytes_extend(bytes, size);
    if (brain->marks)
        memcpy(notes, brain->marks, size);
    end_record(bytes, start);
}

static void add_brains(GByteArray *bytes, const RnObject *object) {
    for (const RnComponent *component = object->components; component; component = component->next)
        if (component->type->descriptor == &rn_ai_brain_component && ((const RnBrain *)component)->script)
            add_brain(bytes, (const RnBrain *)component);
}

void rn_moment_capture(RnMoment *moment, RnWorld *world, const RnTrace *trace, RnHandle also, RnDisplayList *list) {
    /* Being watched must not change how the game plays. */
    gint64 budget = world->heap.budget;
    bool exhausted = world->heap.exhausted;
    for (unsigned i = 0; i < RN_PART_COUNT; i++)
        g_byte_array_set_size(moment->parts[i], 0);
    moment->head = (RnMomentHead){(unsigned)rn_world_real_tick(world), trace->now, world->waits.run_count};
    g_byte_array_append(moment->parts[RN_PART_PASSAGES], trace->passages->data, trace->passages->len);
    unsigned wait_room = MOST_WAITS;
    for (unsigned i = 0; i < world->objects.all->len; i++) {
        RnObject *object = world->objects.all->pdata[i];
        bool is_chosen = object->handle.bits == trace->favourite.bits || object->handle.bits == also.bits;
        bool has_details = trace->keeps_all || is_chosen || object->global;
        add_object(moment->parts[RN_PART_OBJECTS], object, has_details);
        add_waits(moment, object, is_chosen ? &(unsigned){MOST_WAITS} : &wait_room);
        if (has_details)
            add_brains(moment->parts[RN_PART_BRAINS], object);
    }
    if (list) {
        rn_world_draw(world, 1, list);
        rn_display_list_save(list, &moment->parts[RN_PART_PICTURE]);
    }
    world->heap.budget = budget;
    world->heap.exhausted = exhausted;
}
