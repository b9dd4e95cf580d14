/* AI Brain: runs a behavior tree or state machine. runtime/world/brains.h does the running. */
#include "runtime/world/state.h"

#include "runtime/schema/excerpts.h"

/* Its script */

static RnComponentType *find_type(const RnBrain *self) {
    const char *path = rn_text_string(self->behavior);
    g_autofree char *name = g_str_has_suffix(path, ".json") ? g_strndup(path, strlen(path) - strlen(".json")) : NULL;
    RnComponentType *type = g_hash_table_lookup(self->base.object->world->components.by_id, name ? name : path);
    return type && type->graph && type->graph->brain ? type : NULL;
}

static RnScript *find_script(const RnBrain *self, const RnComponentType *type) {
    return type ? (RnScript *)rn_object_find_component(self->base.object, type, self->base.label) : NULL;
}

static void follow_enabled(RnBrain *self) {
    if (self->script && self->script->base.enabled != self->base.enabled)
        rn_component_set_enabled(self->script, RN_BOOL(self->base.enabled));
}

/* A build puts the script on the object, with its overrides. */
static void attach(RnComponent *component) {
    RnBrain *self = (RnBrain *)component;
    rn_brain_adopt(self, find_script(self, find_type(self)));
    follow_enabled(self);
}

static void start(RnComponent *component) {
    const RnBrain *self = (RnBrain *)component;
    if (!self->script && rn_length(self->behavior) > 0)
        rn_component_warn(component, _("“%.200s” is not a brain. Choose a behavior tree or state machine."),
                          rn_text_string(self->behavior));
}

static void drop_script(RnBrain *self) {
    RnScript *script = self->script;
    rn_brain_adopt(self, NULL);
    if (script && rn_object_exists(self->base.object))
        rn_component_remove(&script->base);
}

/* Starting afresh is starting with a new script, so a run of the old one that is under way can come to no harm. */
static void replace_script(RnBrain *self, bool keeps_overrides) {
    RnHeap *heap = rn_component_heap(&self->base);
    RnComponentType *type = find_type(self);
    RnValue *first_values = keeps_overrides ? g_steal_pointer(&self->first_values) : NULL;
    unsigned count = first_values ? rn_script_variable_count(self->script) : 0;
    drop_script(self);
    if (type && rn_object_exists(self->base.object) && !self->base.removed && !find_script(self, type))
        rn_object_add_component(self->base.object, type, self->base.label);
    RnScript *script = self->base.removed ? NULL : find_script(self, type);
    for (unsigned i = 0; i < count; i++) {
        const RnField *field = &type->descriptor->fields[i];
        if (script)
            rn_field_store(heap, type, field, script, first_values[i]);
        rn_value_release(heap, field->about.type, first_values[i]);
    }
    if (first_values)
        rn_heap_free(heap, first_values, count * sizeof *first_values);
    rn_brain_adopt(self, script && !script->base.removed ? script : NULL);
    follow_enabled(self);
}

static void set_behavior(void *holder, RnValue path) {
    RnBrain *self = holder;
    rn_component_set_text(&self->base, &self->behavior, path.text);
    replace_script(self, false);
    start(&self->base);
}

static void restart(void *holder, RnCall *call) {
    replace_script(holder, true);
}

static void changed(RnComponent *component) {
    if (component->removed)
        drop_script((RnBrain *)component);
    else
        follow_enabled((RnBrain *)component);
}

static void free_state(RnComponent *component) {
    rn_brain_adopt((RnBrain *)component, NULL);
}

static void tick(RnComponent *component) {
    rn_brain_think((RnBrain *)component);
}

static guint64 hash_state(const RnComponent *component, guint64 hash) {
    const RnBrain *self = (const RnBrain *)component;
    hash = rn_hash_mix(hash, self->machine ? self->machine->change_count : 0);
    return rn_value_hash(rn_component_heap(component), RN_LIST_OF(&rn_type_text), (RnValue){.list = self->events},
                         hash);
}

/* The blackboard */

static void warn(const RnCall *call, const char *format, const RnText *name) {
    GString *message = g_string_new(format);
    g_autofree char *cut = rn_string_start(rn_text_string(name), 60);
    g_string_replace(message, "%s", cut, 1);
    rn_world_report(call->context, RN_PROBLEM_MISSING_TARGET, "%s", message->str);
    g_string_free(message, TRUE);
}

/* The variable that a call's first argument names, or NULL after warning. */
static RnSlot *find_variable(const RnBrain *self, RnCall *call, const RnType *type) {
    const char *name = rn_text_string(call->args[0].text);
    unsigned count = self->script ? rn_script_variable_count(self->script) : 0;
    rn_heap_charge(call->heap, 8 * (size_t)count);
    for (unsigned i = 0; i < count; i++) {
        const RnField *field = &self->script->graph->descriptor.fields[i];
        if (strcmp(field->about.id, name) != 0)
            continue;
        if (field->about.type->kind == type->kind)
            return (RnSlot *)((char *)self->script + field->offset);
        warn(call, _("The brain’s variable “%s” has another type."), call->args[0].text);
        return NULL;
    }
    warn(call, _("The brain has no variable “%s”. Add it to the brain."), call->args[0].text);
    return NULL;
}

static void set_variable(void *holder, RnCall *call, const RnType *type, RnValue value) {
    RnSlot *slots = find_variable(holder, call, type);
    if (slots)
        rn_value_store(call->heap, type, slots, value);
}

static void get_variable(void *holder, RnCall *call, const RnType *type) {
    const RnSlot *slots = find_variable(holder, call, type);
    if (slots)
        call->results[0] = rn_value_retain(type, rn_value_load(slots, rn_type_width(type)));
}

/* X(word in ids, type, title of the action, title of the value) */
#define VARIABLE_TYPES(X)                                                \
    X(Number, number, N_("Set Behavior Number"), N_("Behavior Number"))  \
    X(Boolean, bool, N_("Set Behavior Boolean"), N_("Behavior Boolean")) \
    X(Text, text, N_("Set Behavior Text"), N_("Behavior Text"))          \
    X(Vector, vec2, N_("Set Behavior Vector"), N_("Behavior Vector"))    \
    X(Object, object, N_("Set Behavior Object"), N_("Behavior Object"))

#define ACCESSORS(Word, type, setter, getter)                       \
    static void set_##Word(void *holder, RnCall *call) {            \
        set_variable(holder, call, &rn_type_##type, call->args[1]); \
    }                                                               \
    static void get_##Word(void *holder, RnCall *call) {            \
        get_variable(holder, call, &rn_type_##type);                \
    }
VARIABLE_TYPES(ACCESSORS)

static void trigger(void *holder, RnCall *call) {
    set_variable(holder, call, &rn_type_bool, RN_BOOL(true));
}

static void add_printed(RnMap **map, RnWorld *world, const RnParameter *about, RnValue value) {
    RnPrinter printer;
    rn_vm_init_printer(world->vm, &printer);
    rn_printer_add_value(&printer, about->type, value);
    RnText *key = rn_text_from_string(&world->heap, about->id), *printed = rn_printer_finish(&printer);
    RnSlot *entry = rn_map_entry(&world->heap, map, &rn_type_text, key);
    if (entry)
        rn_value_store(&world->heap, &rn_type_text, entry, RN_TEXT(printed));
    rn_release(&world->heap, key);
    rn_release(&world->heap, printed);
}

static RnValue print_variables(RnBrain *self, bool only_overrides) {
    RnWorld *world = self->base.object->world;
    RnScript *script = self->script;
    RnValue map = {0};
    for (unsigned i = 0; self->first_values && i < rn_script_variable_count(script); i++) {
        const RnField *field = &script->graph->descriptor.fields[i];
        const RnType *type = field->about.type;
        RnValue value = rn_field_read(script->base.type, field,
                                      only_overrides ? (void *)script->base.type->defaults->bytes : script);
        if (!only_overrides || !rn_value_equal(&world->heap, type, value, self->first_values[i]))
            add_printed(&map.map, world, &field->about, only_overrides ? self->first_values[i] : value);
        rn_value_release(&world->heap, type, value);
    }
    return map;
}

static RnValue get_blackboard(void *holder) {
    return print_variables(holder, false);
}

static RnValue get_overrides(void *holder) {
    return print_variables(holder, true);
}

/* States */

static void send_event(void *holder, RnCall *call) {
    RnBrain *self = holder;
    if (rn_length(self->events) >= RN_MAX_BEHAVIOR_EVENTS)
        rn_world_report(call->context, RN_PROBLEM_MISSING_TARGET,
                        _("The brain has reached the limit of %d queued events. It takes one a tick, so send fewer."),
                        RN_MAX_BEHAVIOR_EVENTS);
    else if (self->script)
        rn_list_append(call->heap, &self->events, &rn_type_text, call->args[0]);
}

/* The state that a call's first argument names, or 0 after warning. */
static uint32_t find_state(const RnBrain *self, RnCall *call) {
    const RnBrainCode *code = rn_brain_code(self);
    uint32_t count = code ? code->state_count : 0, by_id = 0;
    rn_heap_charge(call->heap, count);
    for (uint32_t state = 1; state < count; state++) {
        if (rn_text_equal(code->states[state].name, call->args[0].text))
            return state;
        by_id = rn_text_equal(code->states[state].id, call->args[0].text) ? state : by_id;
    }
    if (by_id == 0)
        warn(call, _("The brain has no state “%s”."), call->args[0].text);
    return by_id;
}

static void is_in_state(void *holder, RnCall *call) {
    const RnBrain *self = holder;
    uint32_t wanted = find_state(self, call), state = self->machine ? self->machine->state : 0;
    while (state > wanted)
        state = rn_brain_code(self)->states[state].parent;
    call->results[0] = RN_BOOL(wanted > 0 && state == wanted);
}

static void request(void *holder, RnCall *call) {
    uint32_t state = find_state(holder, call);
    if (state > 0)
        rn_brain_ask(call, holder, state, false);
    else
        call->results[1].text = rn_text_from_string(call->heap, "There is no such state.");
}

static void travel(void *holder, RnCall *call) {
    uint32_t state = find_state(holder, call);
    if (state > 0)
        rn_brain_ask(call, holder, state, true);
}

static RnValue name_state(const RnBrain *self, uint32_t state) {
    return RN_TEXT(state > 0 ? rn_retain(rn_brain_code(self)->states[state].name) : NULL);
}

static RnValue get_state(void *holder) {
    const RnBrain *self = holder;
    return name_state(self, self->machine ? self->machine->state : 0);
}

static RnValue get_previous_state(void *holder) {
    const RnBrain *self = holder;
    return name_state(self, self->machine ? self->machine->previous : 0);
}

static RnValue get_next_state(void *holder) {
    const RnBrain *self = holder;
    return name_state(self, self->machine ? self->machine->next : 0);
}

static RnValue get_state_id(void *holder) {
    const RnBrain *self = holder;
    return RN_TEXT(self->machine ? rn_retain(rn_brain_code(self)->states[self->machine->state].id) : NULL);
}

static RnValue get_state_time(void *holder) {
    const RnBrain *self = holder;
    unsigned count = rn_machine_change_count(self->machine);
    gint64 ticks = count > 0 ? rn_component_now(&self->base) - rn_machine_change(self->machine, count - 1)->tick : 0;
    return RN_NUMBER((double)ticks / RN_TICKS_PER_SECOND);
}

static const RnTypeMember change_members[] = {
    {"from", &rn_type_text}, {"to", &rn_type_text}, {"time", &rn_type_number}, {"why", &rn_type_text}};
static const RnType change_type = {RN_TYPE_RECORD, G_N_ELEMENTS(change_members), "StateChange", NULL, change_members};

static void get_history(void *holder, RnCall *call) {
    const RnBrain *self = holder;
    unsigned count = rn_machine_change_count(self->machine);
    RnList *list = call->results[0].list = rn_list_new(call->heap, &change_type, count);
    rn_heap_charge(call->heap, 64 * (size_t)count);
    for (unsigned i = 0; list && i < count; i++) {
        const RnStateChange *change = rn_machine_change(self->machine, i);
        RnSlot *slots = rn_record_own(call->heap, &list->items[i].record, &change_type);
        if (!slots)
            return;
        g_autofree char *why = rn_reason_name(change->reason);
        const RnValue members[] = {name_state(self, change->from), name_state(self, change->to),
                                   RN_NUMBER((double)change->tick / RN_TICKS_PER_SECOND),
                                   RN_TEXT(rn_text_from_string(call->heap, why))};
        for (uint32_t member = 0; member < change_type.member_count; member++)
            slots[rn_record_slot(&change_type, member)] = members[member].slots[0];
    }
}

enum {
    IDLE,
    RUNNING,
    IN_ERROR
};

static RnValue get_status(void *holder) {
    const RnBrain *self = holder;
    if (self->fault != RN_FAULT_NONE || (!self->script && rn_length(self->behavior) > 0))
        return RN_NUMBER(IN_ERROR);
    return RN_NUMBER(self->has_thought && self->base.active ? RUNNING : IDLE);
}

/* State has to be the same in every language, so the whole message goes only into the problem that is reported. */
static RnValue get_error(void *holder) {
    static const char *const causes[] = {
        [RN_FAULT_INDEX] = "index out of range",
        [RN_FAULT_KEY] = "missing key",
        [RN_FAULT_DIVISION] = "division by zero",
        [RN_FAULT_STEP] = "step of zero",
        [RN_FAULT_DEPTH] = "calls too deep",
        [RN_FAULT_MEMORY] = "memory limit",
        [RN_FAULT_BUDGET] = "budget",
        [RN_FAULT_HOST] = "an action failed",
    };
    const RnBrain *self = holder;
    bool is_missing = !self->script && rn_length(self->behavior) > 0;
    return RN_TEXT(
        rn_text_from_string(rn_component_heap(&self->base), is_missing ? "no such brain" : causes[self->fault]));
}

#define OUTPUT(id, label, help, type, getter, ...) \
    { {id, label, help, type, __VA_ARGS__}, .output = true, .get = getter }

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"behavior", N_("Behavior"), N_("The behavior tree or state machine to run."), &rn_type_asset,
      .hint = RN_HINT_BRAIN},
     .offset = offsetof(RnBrain, behavior),
     .set = set_behavior},
    {{"overrides", N_("Overrides"), N_("This object’s own first values for the brain’s variables."),
      RN_MAP_OF(&rn_type_text), .hint = RN_HINT_OVERRIDES},
     .get = get_overrides},
    OUTPUT("currentState", N_("State"), N_("The name of the innermost active state."), &rn_type_text, get_state),
    OUTPUT("currentStateId", N_("State Id"), N_("Its id, which stays when it is renamed."), &rn_type_text,
           get_state_id),
    OUTPUT("previousState", N_("Previous State"), N_("The state before the last change."), &rn_type_text,
           get_previous_state),
    OUTPUT("nextState", N_("Next State"), N_("In a guard or Exit, the state that the machine is heading for."),
           &rn_type_text, get_next_state),
    OUTPUT("stateTime", N_("Time in State"), N_("How long ago the last change was."), &rn_type_number, get_state_time,
           RN_UNIT_SECONDS),
    OUTPUT("status", N_("Status"), N_("Whether it is running, or has had an error."), &rn_type_text, get_status,
           .choices = RN_CHOICES("idle", "running", "error")),
    OUTPUT("error", N_("Error"), N_("What its latest error was."), &rn_type_text, get_error),
    OUTPUT("blackboard", N_("Blackboard"), N_("Each of the brain’s variables, printed."), RN_MAP_OF(&rn_type_text),
           get_blackboard),
    {{0}},
};

#define NAME \
    { "name", N_("Variable"), N_("One of the brain’s variables."), &rn_type_text }
#define MEMBERS(Word, type, setter, getter)                                            \
    {"setBehavior" #Word,                                                              \
     setter,                                                                           \
     N_("Sets a variable of the brain."),                                              \
     "blackboard",                                                                     \
     .parameters = RN_PARAMETERS(NAME, {"value", N_("Value"), NULL, &rn_type_##type}), \
     .act = set_##Word},                                                               \
        {"getBehavior" #Word,                                                          \
         getter,                                                                       \
         N_("A variable of the brain."),                                               \
         "blackboard",                                                                 \
         RN_MEMBER_VALUE,                                                              \
         .parameters = RN_PARAMETERS(NAME),                                            \
         RN_PARAMETERS({"value", "", NULL, &rn_type_##type}),                          \
         get_##Word},

static const RnParameter one_state[] = {{"state", N_("State"), N_("Its name or id."), &rn_type_text}, {0}};

static const RnMember members[] = {
    {"sendBehaviorEvent", N_("Send Behavior Event"), N_("Queues an event. The brain considers one a tick."), "signal",
     .parameters = RN_PARAMETERS({"event", N_("Event"), NULL, &rn_type_text}), .act = send_event},
    VARIABLE_TYPES(MEMBERS){"restartBehavior", N_("Restart Behavior"),
                            N_("Starts the brain again, with its variables’ first values."), "reset", .act = restart},
    {"trigger", N_("Trigger"), N_("Turns a bool variable on, until a transition that has it as its trigger fires."),
     .parameters = RN_PARAMETERS(NAME), .act = trigger},
    {"request", N_("Request State"), N_("Goes to a state if a transition leads there and the guards agree."),
     "ask change", .parameters = one_state,
     RN_PARAMETERS({"ok", N_("Changed"), NULL, &rn_type_bool}, {"reason", N_("Why Not"), NULL, &rn_type_text}),
     request},
    {"travel", N_("Travel to State"), N_("Goes to a state, whatever the transitions and guards say."),
     "force set change", .parameters = one_state, RN_PARAMETERS({"ok", N_("Changed"), NULL, &rn_type_bool}), travel},
    {"isInState", N_("Is in State"), N_("Whether that state, or one inside it, is active."), NULL, RN_MEMBER_CONDITION,
     .parameters = one_state, .act = is_in_state},
    {"history", N_("State History"), N_("The last 32 changes of state, oldest first."), NULL, RN_MEMBER_VALUE,
     .results = RN_PARAMETERS({"changes", "", NULL, RN_LIST_OF(&change_type)}), get_history},
    {0},
};

static const RnParameter state_payload[] = {
    {"stateId", N_("State Id"), NULL, &rn_type_text}, {"name", N_("Name"), NULL, &rn_type_text}, {0}};

const RnDescriptor rn_ai_brain_component = {
    .id = "aiBrain",
    .label = N_("AI Brain"),
    .help = N_("Runs a behavior tree or state machine, with variables of its own."),
    .category = N_("Control"),
    .icon = "network-workgroup-symbolic",
    .several = true,
    .fields = fields,
    .members = members,
    .events = (const RnEvent[]){[RN_BRAIN_STATE_ENTERED] = {"stateEntered", N_("State Entered"),
                                                            N_("A state has become active."), NULL, state_payload, 2},
                                [RN_BRAIN_STATE_EXITED] = {"stateExited", N_("State Exited"),
                                                           N_("A state has been left."), NULL, state_payload, 2},
                                {0}},
    .size = sizeof(RnBrain),
    .hooks =
        &(const RnComponentHooks){
            .attach = attach, .start = start, .changed = changed, .tick = tick, .hash = hash_state, .free = free_state},
};
