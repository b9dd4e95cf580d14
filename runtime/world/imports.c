/* Binds the functions that code imports, as runtime/schema/package.h lists them. */
#include "runtime/net/requests.h"
#include "runtime/net/room.h"
#include "runtime/schema/json.h"
#include "runtime/schema/literal.h"
#include "runtime/schema/tables.h"
#include "runtime/world/state.h"

typedef struct {
    /* A member's. */
    const RnMember *member;
    const RnComponentType *type;
    RnText *label;
    const RnParameter *results;
    unsigned parameter_count, result_count;
    unsigned given_count, wanted_count; /* The parameters and results that the import names. */
    RnValue *defaults;                  /* For the other parameters. */
    /* An event's. */
    RnTopic *topic;
    /* A global's. */
    const char *name;
    RnHandle object;
    /* A table's. */
    JsonNode *literal;
    RnList *rows;
} Binding;

static void report_missing(RnWorld *world, RnHandle handle) {
    if (handle.bits == 0)
        rn_world_report(world, RN_PROBLEM_MISSING_TARGET,
                        _("There is no object here, only none. Check with Exists first."));
    else
        rn_world_report(world, RN_PROBLEM_MISSING_TARGET, _("The object has been destroyed. Check with Exists first."));
}

RnObject *rn_target_object(RnWorld *world, RnHandle handle, bool for_change) {
    RnObject *object = rn_objects_get(&world->objects, handle);
    if (G_LIKELY(object && (object->life == RN_LIFE_ALIVE || !for_change)))
        return object;
    if (object && object == world->current.script->base.object)
        return object;
    report_missing(world, handle);
    return NULL;
}

static void report_lack(RnWorld *world, const RnObject *object, const RnComponentType *type, const RnText *label) {
    const RnDescriptor *descriptor = type->descriptor;
    const char *name = descriptor->label ? rn_translate(descriptor->label) : descriptor->id;
    if (label)
        rn_world_report(world, RN_PROBLEM_MISSING_TARGET, _("%1$s has no %2$s labelled “%3$s”. Add one to %1$s."),
                        rn_object_name(object), name, rn_text_string(label));
    else
        rn_world_report(world, RN_PROBLEM_MISSING_TARGET, _("%1$s has no %2$s. Add %2$s to %1$s."),
                        rn_object_name(object), name);
}

void *rn_target_holder(RnWorld *world, RnHandle handle, const RnComponentType *type, const RnText *label,
                       bool for_change) {
    if (type->descriptor->kind == RN_DESCRIPTOR_SERVICE)
        return world;
    RnObject *object = rn_target_object(world, handle, for_change);
    if (!object || type == world->object_type)
        return object;
    RnComponent *component = rn_object_find_component(object, type, label);
    if (!component)
        report_lack(world, object, type, label);
    return component;
}

void rn_target_set_parent(RnObject *object, RnHandle handle, bool keep_world_pose) {
    RnObject *parent = rn_world_find_object(object->world, handle);
    if (!parent && handle.bits != 0) {
        rn_world_report(object->world, RN_PROBLEM_MISSING_TARGET, _("The new parent has been destroyed."));
        return;
    }
    const char *problem = rn_object_set_parent(object, parent, keep_world_pose);
    if (problem)
        rn_world_fail(object->world, "%s", problem);
}

RnComponentType *rn_call_component_type(RnCall *call, const RnText *id, RnText **label) {
    RnComponentType *type = rn_components_parse(call->context, rn_text_string(id), rn_text_byte_count(id), label);
    rn_heap_charge(call->heap, 64 + rn_text_byte_count(id));
    if (type && type->descriptor->kind == RN_DESCRIPTOR_COMPONENT && (!*label || type->descriptor->several))
        return type;
    rn_world_report(call->context, RN_PROBLEM_MISSING_TARGET, _("There is no component or graph “%.100s”."),
                    rn_text_string(id));
    return NULL;
}

static bool prepare_arguments(RnCall *call, const Binding *binding) {
    const RnMember *member = binding->member;
    for (unsigned i = (member->flags & RN_MEMBER_UPDATES) != 0; i < binding->given_count; i++)
        if (!rn_parameter_accept(call->context, &member->parameters[i], member->act, &call->args[i]))
            return false;
    for (unsigned i = binding->given_count; i < binding->parameter_count; i++) {
        const RnParameter *parameter = &member->parameters[i];
        bool is_self = rn_parameter_defaults_to_self(parameter);
        call->args[i] = is_self ? RN_OBJECT(call->self->object) : binding->defaults[i];
    }
    return true;
}

static void publish_results(RnCall *call, const Binding *binding) {
    for (unsigned i = 0; i < binding->result_count; i++) {
        const RnParameter *result = &binding->results[i];
        if (i < binding->wanted_count)
            call->results[i] = rn_parameter_publish(call->heap, result, call->results[i]);
        else if (!result->choices)
            rn_value_release(call->heap, result->type, call->results[i]);
    }
}

/* Returns what it acted on, or NULL if it did not. */
static void *invoke(RnCall *call, const Binding *binding) {
    const RnMember *member = binding->member;
    void *holder =
        rn_target_holder(call->context, call->target, binding->type, binding->label, member->kind == RN_MEMBER_ACTION);
    if (!holder || !prepare_arguments(call, binding))
        return NULL;
    if (G_UNLIKELY(((RnWorld *)call->context)->is_in_room)) {
        if (!rn_world_may_call(binding->type, member, holder, call))
            return NULL;
        rn_room_tell_call(call->context, binding->type, member, holder, call->args);
    }
    for (unsigned i = binding->wanted_count; i < binding->result_count; i++)
        call->results[i] = (RnValue){0};
    if (member->act)
        member->act(holder, call);
    else
        member->call(call);
    publish_results(call, binding);
    return holder;
}

static void call_member(RnCall *call) {
    invoke(call, call->data);
}

static void await_member(RnCall *call) {
    RnWorld *world = call->context;
    world->waits.begun = NULL;
    world->waits.begun_finished = false;
    const RnActivity *activity = invoke(call, call->data) ? world->waits.begun : NULL;
    RnObject *object = activity && activity->running ? rn_activity_object(world, activity) : NULL;
    if (object)
        rn_wait_for_activity(call, object, activity);
    else
        call->results[0] = RN_BOOL(activity && world->waits.begun_finished);
}

static bool is_generic(const RnType *type) {
    while (type->item)
        type = type->item;
    return type->kind == RN_TYPE_ANY;
}

/* A generic member learns its types from the import, which therefore has to name all that are generic. */
static bool types_fit(const RnParameter *parameters, RnTypeList types, const RnType **any) {
    unsigned count = rn_parameters_count(parameters);
    for (unsigned i = 0; i < count; i++)
        if (i < types.count ? !rn_type_match(parameters[i].type, types.types[i], any) : is_generic(parameters[i].type))
            return false;
    return types.count <= count;
}

static bool passes_unchanged(const RnParameter *parameters) {
    for (const RnParameter *parameter = parameters; parameter && parameter->id; parameter++)
        if (parameter->choices || parameter->hint == RN_HINT_INTEGER || rn_parameter_has_range(parameter))
            return false;
    return true;
}

static bool find_member(RnWorld *world, Binding *binding, const char *id, RnTypeList parameters, RnTypeList results) {
    const char *dot = strrchr(id, '.');
    binding->type = dot ? rn_components_parse(world, id, dot - id, &binding->label) : NULL;
    const RnMember *member = binding->type ? rn_descriptor_find_member(binding->type->descriptor, dot + 1) : NULL;
    const RnType *any = NULL;
    if (!member || !types_fit(member->parameters, parameters, &any) ||
        !types_fit(rn_member_results(member), results, &any))
        return false;
    binding->member = member;
    binding->results = rn_member_results(member);
    binding->parameter_count = rn_parameters_count(member->parameters);
    binding->result_count = rn_parameters_count(binding->results);
    binding->given_count = parameters.count;
    binding->wanted_count = results.count;
    binding->defaults = g_new0(RnValue, binding->parameter_count);
    for (unsigned i = binding->given_count; i < binding->parameter_count; i++)
        binding->defaults[i] = rn_parameter_default(&world->heap, &member->parameters[i]);
    return true;
}

static bool bind_member(RnWorld *world, const RnImport *import, Binding *binding, RnFunctionBinding *bound) {
    if (!find_member(world, binding, import->id, import->parameters, import->results))
        return false;
    const RnMember *member = binding->member;
    bool is_watched = member->kind == RN_MEMBER_ACTION && !(member->flags & (RN_MEMBER_UPDATES | RN_MEMBER_WAITS)) &&
                      (world->program.has_local_graphs || binding->type->descriptor->reach == RN_REACH_ALL);
    bool is_direct = member->call && !is_watched && binding->given_count == binding->parameter_count &&
                     binding->wanted_count == binding->result_count && passes_unchanged(member->parameters) &&
                     passes_unchanged(binding->results);
    bound->function = is_direct ? member->call : call_member;
    bound->updates = member->flags & RN_MEMBER_UPDATES;
    return !bound->updates || binding->given_count > 0;
}

/* Whether the list has no type at `index`, or one of that kind. */
static bool may_be(RnTypeList list, uint32_t index, RnTypeKind kind) {
    return index >= list.count || list.types[index]->kind == kind;
}

static bool bind_await(RnWorld *world, const RnImport *import, const char *subject, Binding *binding) {
    return find_member(world, binding, subject, import->parameters, (RnTypeList){0}) &&
           (binding->member->flags & RN_MEMBER_TIMED) && import->results.count <= 1 &&
           may_be(import->results, 0, RN_TYPE_BOOL);
}

static void get_global(RnCall *call) {
    Binding *binding = (Binding *)call->data;
    /* Globals are made after the code is linked, and then last for the whole play. */
    if (G_UNLIKELY(binding->object.bits == 0))
        binding->object =
            rn_object_handle(g_hash_table_lookup(((RnWorld *)call->context)->scene.globals, binding->name));
    call->results[0].object = binding->object;
}

static bool bind_global(RnWorld *world, const RnImport *import, const char *subject, Binding *binding) {
    JsonNode *globals = rn_program_setting(&world->program, "globals");
    binding->name = subject;
    return globals && JSON_NODE_HOLDS_OBJECT(globals) &&
           json_object_has_member(json_node_get_object(globals), subject) && import->parameters.count == 0 &&
           import->results.count == 1 && may_be(import->results, 0, RN_TYPE_OBJECT);
}

/* Every reader shares one list, which is made for the first. */
static void get_table(RnCall *call) {
    Binding *binding = (Binding *)call->data;
    if (G_UNLIKELY(!binding->rows)) {
        RnList *rows =
            rn_literal_to_value(call->heap, call->import->results.types[0], binding->literal, NULL, NULL).list;
        if (call->heap->exhausted)
            rn_release(call->heap, rows);
        else
            binding->rows = rows;
    }
    call->results[0].list = rn_retain(binding->rows);
}

static bool bind_table(RnWorld *world, const RnImport *import, const char *subject, Binding *binding) {
    JsonObject *tables = rn_json_as_object(rn_program_setting(&world->program, RN_MANIFEST_TABLES));
    binding->literal = tables ? json_object_get_member(tables, subject) : NULL;
    return binding->literal && import->parameters.count == 0 && import->results.count == 1 &&
           may_be(import->results, 0, RN_TYPE_LIST);
}

/* With no object, it is for all. */
static void raise_message(RnCall *call, RnObject *object) {
    RnWorld *world = call->context;
    const Binding *binding = call->data;
    bool stays_here = world->is_in_room && rn_world_acts_locally(world);
    RnDeliveryKind kind = stays_here ? RN_DELIVER_LOCALLY : object ? RN_DELIVER_TO_OBJECT : RN_DELIVER_TO_ALL;
    rn_world_raise(world, kind, binding->topic, object, call->args, binding->given_count);
    if (binding->topic->is_told && !stays_here)
        rn_room_tell_event(world, binding->topic, object, call->args, binding->given_count);
}

static G_GNUC_NO_INLINE void send_anything(RnCall *call) {
    RnWorld *world = call->context;
    RnObject *object = rn_objects_get(&world->objects, call->target);
    if (rn_object_exists(object))
        raise_message(call, object);
    else
        report_missing(world, call->target);
}

/* The usual message is a whole payload of one-slot scalars, and the queue has room for it. Sending that calls nothing,
 * and so has no registers to save. */
static void send_message(RnCall *call) {
    RnWorld *world = call->context;
    const Binding *binding = call->data;
    RnTopic *topic = binding->topic;
    RnObject *object = rn_objects_get(&world->objects, call->target);
    uint32_t count = binding->given_count;
    if (G_UNLIKELY(!rn_object_exists(object) || count != topic->width || topic->ref_slots || world->is_in_room ||
                   !rn_queue_has_room(&world->queue, topic))) {
        send_anything(call);
        return;
    }
    RnEntry *entry = rn_queue_append(&world->queue, RN_DELIVER_TO_OBJECT, topic, object);
    entry->args[0].object = call->target;
    for (uint32_t i = 0; i < count; i++)
        entry->args[1 + i] = call->args[i].slots[0];
}

static void broadcast_message(RnCall *call) {
    const Binding *binding = call->data;
    rn_heap_charge(call->heap, binding->topic->audience.count);
    raise_message(call, NULL);
}

static void request(RnCall *call) {
    const Binding *binding = call->data;
    RnObject *object = rn_world_find_object(call->context, call->target);
    if (object)
        rn_request_action(object, binding->topic, call->args, binding->given_count);
    else
        report_missing(call->context, call->target);
}

static bool bind_request(RnWorld *world, const RnImport *import, const char *subject, Binding *binding) {
    binding->topic = rn_topic_get(world, import->id);
    binding->given_count = import->parameters.count;
    return import->results.count == 0 && rn_topic_agree(binding->topic, import->parameters, 0);
}

static bool bind_send(RnWorld *world, const RnImport *import, const char *subject, Binding *binding) {
    g_autofree char *name = g_strconcat("message:", subject, NULL);
    binding->topic = rn_topic_get(world, name);
    binding->given_count = import->parameters.count;
    return import->results.count == 0 && rn_topic_agree(binding->topic, import->parameters, 0);
}

static bool bind_broadcast(RnWorld *world, const RnImport *import, const char *subject, Binding *binding) {
    bool fits = bind_send(world, import, subject, binding);
    binding->topic->is_broadcast = true;
    return fits;
}

static void wait_for_event(RnCall *call) {
    RnTopic *topic = ((const Binding *)call->data)->topic;
    if (!topic->has_source || rn_target_object(call->context, call->target, true))
        rn_wait_for_event(call, RN_WAIT_EVENT, topic, &(RnSlot){.object = call->target}, 1, call->args[0].number);
}

static void wait_for_several(RnCall *call, RnWaitKind kind) {
    const RnList *objects = call->args[0].list;
    rn_wait_for_event(call, kind, ((const Binding *)call->data)->topic, objects ? objects->items : NULL,
                      rn_length(objects), call->args[1].number);
}

static void wait_for_any(RnCall *call) {
    wait_for_several(call, RN_WAIT_ANY);
}

static void wait_for_all(RnCall *call) {
    wait_for_several(call, RN_WAIT_ALL);
}

/* An import does not say whose code calls it. */
static RnTopic *get_awaited_topic(RnWorld *world, const char *name) {
    RnTopic *topic = rn_topic_get(world, name);
    if (topic)
        topic->is_told |= world->program.has_local_graphs;
    return topic;
}

static bool bind_wait_for_event(RnWorld *world, const RnImport *import, const char *subject, Binding *binding) {
    binding->topic = get_awaited_topic(world, subject);
    return binding->topic && import->parameters.count == 1 && may_be(import->parameters, 0, RN_TYPE_NUMBER) &&
           may_be(import->results, 0, RN_TYPE_BOOL) && rn_topic_agree(binding->topic, import->results, 1);
}

static bool bind_wait_for_any(RnWorld *world, const RnImport *import, const char *subject, Binding *binding) {
    RnTypeList parameters = import->parameters;
    binding->topic = get_awaited_topic(world, subject);
    return binding->topic && parameters.count == 2 && rn_type_equal(parameters.types[0], RN_LIST_OF(&rn_type_object)) &&
           may_be(parameters, 1, RN_TYPE_NUMBER) && may_be(import->results, 0, RN_TYPE_BOOL) &&
           may_be(import->results, 1, RN_TYPE_OBJECT) && rn_topic_agree(binding->topic, import->results, 2);
}

static bool bind_wait_for_all(RnWorld *world, const RnImport *import, const char *subject, Binding *binding) {
    return import->results.count <= 1 && bind_wait_for_any(world, import, subject, binding);
}

static const struct {
    const char *prefix;
    bool (*bind)(RnWorld *world, const RnImport *import, const char *subject, Binding *binding);
    RnHostFunction function;
} special_imports[] = {
    {"global:", bind_global, get_global},
    {RN_TABLE_PREFIX, bind_table, get_table},
    {"send:", bind_send, send_message},
    {"broadcast:", bind_broadcast, broadcast_message},
    {RN_REQUEST_PREFIX, bind_request, request},
    {"await:", bind_await, await_member},
    {"waitForEvent:", bind_wait_for_event, wait_for_event},
    {"waitForAny:", bind_wait_for_any, wait_for_any},
    {"waitForAll:", bind_wait_for_all, wait_for_all},
};

bool rn_bind_function(void *world, const RnImport *import, RnFunctionBinding *binding) {
    Binding *data = g_new0(Binding, 1);
    g_ptr_array_add(((RnWorld *)world)->program.bindings, data);
    *binding = (RnFunctionBinding){.data = data};
    for (size_t i = 0; i < G_N_ELEMENTS(special_imports); i++) {
        if (g_str_has_prefix(import->id, special_imports[i].prefix)) {
            binding->function = special_imports[i].function;
            return special_imports[i].bind(world, import, import->id + strlen(special_imports[i].prefix), data);
        }
    }
    if (g_str_has_prefix(import->id, RN_BRAIN_PREFIX))
        return (binding->function = rn_brain_find_import(import)) != NULL;
    return bind_member(world, import, data, binding);
}

void rn_binding_free(RnWorld *world, void *binding) {
    Binding *self = binding;
    for (unsigned i = self->given_count; i < self->parameter_count; i++)
        if (!self->member->parameters[i].choices)
            rn_value_release(&world->heap, self->member->parameters[i].type, self->defaults[i]);
    rn_release(&world->heap, self->label);
    rn_release(&world->heap, self->rows);
    g_free(self->defaults);
    g_free(self);
}
