/* Makes a program note which of the catalog's members really run. The linker puts these functions in front of
 * the real ones, so the product has no trace of it. Each new finding is a line in the file that RUNNEL_EXERCISED
 * names: "call", "event", "read" or "set", then OWNER.MEMBER. */
#include "runtime/world/state.h"

/* The linker dictates these names. */
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
#define WRAPPED(name) __typeof__(name) __real_##name, __wrap_##name
WRAPPED(rn_vm_new);
WRAPPED(rn_vm_run);
WRAPPED(rn_component_attach);
WRAPPED(rn_object_new);

/* What an import stands for, with the binding that the world gave it. */
typedef struct {
    const RnComponentType *type;
    const char *id;
    const RnField *field;
    RnHostFunction function;
    const void *data;
    bool was_used, was_set;
} Tap;

/* Both last as long as the program. */
static GHashTable *taps, *worlds_by_vm;

static void note(const char *what, const char *owner, const char *member) {
    static GHashTable *known;
    static FILE *log;
    if (!known) {
        known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        log = fopen(g_getenv("RUNNEL_EXERCISED"), "a");
        g_assert_nonnull(log);
    }
    char *line = g_strdup_printf("%s %.*s.%s\n", what, (int)strcspn(owner, "#."), owner, member);
    if (g_hash_table_add(known, line)) {
        fputs(line, log);
        fflush(log);
    }
}

/* `id` is OWNER.MEMBER or OWNER#LABEL.MEMBER. Gives NULL unless that owner is built in. */
static Tap *new_tap(RnWorld *world, const char *id, const void *data) {
    const char *dot = strrchr(id, '.');
    g_autofree char *owner = g_strndup(id, strcspn(id, "#."));
    const RnComponentType *type = g_hash_table_lookup(world->components.by_id, owner);
    if (!dot || !type || type->graph)
        return NULL;
    Tap *tap = g_new(Tap, 1);
    *tap = (Tap){type, dot + 1, rn_descriptor_find_field(type->descriptor, dot + 1), .data = data};
    g_hash_table_add(taps, tap);
    return tap;
}

/* Members */

static bool has_target(const Tap *tap, const RnCall *call) {
    RnDescriptorKind kind = tap->type->descriptor->kind;
    const RnObject *object = rn_objects_get(&((RnWorld *)call->context)->objects, call->target);
    for (const RnComponent *component = object ? object->components : NULL; component; component = component->next)
        if (component->type == tap->type)
            return true;
    return kind == RN_DESCRIPTOR_SERVICE || (kind == RN_DESCRIPTOR_OBJECT && object);
}

static void call_member(RnCall *call) {
    Tap *tap = (Tap *)call->data;
    if (!tap->was_used && has_target(tap, call)) {
        tap->was_used = true;
        note("call", tap->type->descriptor->id, tap->id);
    }
    call->data = tap->data;
    tap->function(call);
}

static bool bind_function(void *world, const RnImport *import, RnFunctionBinding *binding) {
    if (!rn_bind_function(world, import, binding))
        return false;
    Tap *tap =
        new_tap(world, import->id + (g_str_has_prefix(import->id, "await:") ? strlen("await:") : 0), binding->data);
    if (tap) {
        tap->function = binding->function;
        binding->function = call_member;
        binding->data = tap;
    }
    return true;
}

/* Fields */

static const RnType *stored_type(const RnField *field) {
    return field->about.choices ? &rn_type_number : field->about.type;
}

/* Takes `other`. Looking costs the game nothing. */
static bool holds_other_than(RnWorld *world, const RnComponentType *type, const RnField *field, void *holder,
                             RnValue other) {
    gint64 budget = world->heap.budget;
    RnValue value = rn_field_read(type, field, holder);
    bool differs = !rn_value_equal(&world->heap, stored_type(field), value, other);
    rn_value_release(&world->heap, stored_type(field), value);
    rn_value_release(&world->heap, stored_type(field), other);
    world->heap.budget = budget;
    return differs;
}

static Tap *tap_of(const void *data) {
    return g_hash_table_lookup(taps, data);
}

static void *find_holder(void *world, RnHandle object, const void *data, bool for_writing) {
    return rn_find_holder(world, object, tap_of(data) ? tap_of(data)->data : data, for_writing);
}

static RnValue read_field(void *world, void *holder, const void *data) {
    Tap *tap = tap_of(data);
    if (tap && !tap->was_used) {
        tap->was_used = true;
        note("read", tap->type->descriptor->id, tap->id);
        /* A field that files alone can give keeps its value elsewhere, where only a read finds it. */
        if (!tap->field->output && !rn_field_is_writable(tap->field) &&
            holds_other_than(world, tap->type, tap->field, holder,
                             rn_parameter_default(&((RnWorld *)world)->heap, &tap->field->about)))
            note("set", tap->type->descriptor->id, tap->id);
    }
    return rn_read_field(world, holder, tap ? tap->data : data);
}

static void write_field(void *world, void *holder, const void *data, RnValue value) {
    Tap *tap = tap_of(data);
    if (!tap || tap->was_set) {
        rn_write_field(world, holder, tap ? tap->data : data, value);
        return;
    }
    RnValue before = rn_field_read(tap->type, tap->field, holder);
    rn_write_field(world, holder, tap->data, value);
    tap->was_set = holds_other_than(world, tap->type, tap->field, holder, before);
    if (tap->was_set)
        note("set", tap->type->descriptor->id, tap->id);
}

/* The VM may no longer reach into memory by itself. */
static bool bind_field(void *world, const RnFieldImport *import, RnFieldBinding *binding) {
    if (!rn_bind_field(world, import, binding))
        return false;
    Tap *tap = new_tap(world, import->id, binding->data);
    if (tap) {
        binding->data = tap;
        binding->read_directly = binding->write_directly = false;
    }
    return true;
}

/* Notes what a file has given other than the default. */
static void note_given(RnWorld *world, const RnComponentType *type, void *holder, RnHandle self) {
    for (const RnField *field = type->descriptor->fields; !type->graph && field && field->about.id; field++) {
        if (field->output || field->get)
            continue;
        bool is_self = field->about.type->kind == RN_TYPE_OBJECT && g_strcmp0(field->about.default_text, "self") == 0;
        if (holds_other_than(world, type, field, holder,
                             is_self ? RN_OBJECT(self) : rn_parameter_default(&world->heap, &field->about)))
            note("set", type->descriptor->id, field->about.id);
    }
}

void __wrap_rn_component_attach(RnComponent *component) {
    note_given(component->object->world, component->type, component, component->object->handle);
    __real_rn_component_attach(component);
}

RnObject *__wrap_rn_object_new(RnWorld *world, const char *id, RnTag *name, const RnObjectFields *fields,
                               RnObject *parent) {
    RnObject *object = __real_rn_object_new(world, id, name, fields, parent);
    note_given(world, world->object_type, object, object->handle);
    return object;
}

/* The VM */

RnVm *__wrap_rn_vm_new(const RnModule *module, RnHeap *heap, const RnHost *host, RnModuleError *error) {
    RnHost tapped = *host;
    if (!taps) {
        taps = g_hash_table_new(NULL, NULL);
        worlds_by_vm = g_hash_table_new(NULL, NULL);
    }
    tapped.bind_function = bind_function;
    tapped.bind_field = bind_field;
    tapped.find_holder = find_holder;
    tapped.read_field = read_field;
    tapped.write_field = write_field;
    RnVm *vm = __real_rn_vm_new(module, heap, &tapped, error);
    g_hash_table_insert(worlds_by_vm, vm, host->context);
    return vm;
}

/* An event counts once it has got past a handler's filter. */
RnRunStatus __wrap_rn_vm_run(RnVm *vm, uint32_t function, RnInstance *self, const RnSlot *args, RnFiber **fiber) {
    static const RnTopic *last;
    const RnHandler *handler = ((RnWorld *)g_hash_table_lookup(worlds_by_vm, vm))->current.handler;
    const RnTopic *topic = handler && handler->body == function ? handler->topic : NULL;
    if (topic && topic->event && topic != last)
        note("event", topic->name, topic->event->id);
    last = topic;
    return __real_rn_vm_run(vm, function, self, args, fiber);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
