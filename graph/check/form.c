#include "graph/check/form.h"

#include "runtime/schema/i18n.h"
#include "runtime/schema/json.h"
#include "runtime/schema/literal.h"

#include <string.h>

typedef struct {
    RnScope *scope;
    RnArena *arena;
    RnScopeGraph *graph;
    RnFormKey key;
    RnForm *form;
    GArray *exits, *inputs, *outputs; /* Of RnPin. */
} Maker;

static const RnParameter target = {RN_PIN_TARGET, N_("Target"), N_("The object to act on. Unset, it is Self."),
                                   &rn_type_object, .default_text = "self"};
static const RnParameter source = {"@source", N_("Object"), N_("The object that it happened to."), &rn_type_object};

static RnPin *add_pin(GArray *pins, const RnParameter *about) {
    RnPin pin = {about->id, rn_translate(about->label), about->type, about->type ? about : NULL};
    g_array_append_val(pins, pin);
    return &g_array_index(pins, RnPin, pins->len - 1);
}

static void add_pins(GArray *pins, const RnParameter *all) {
    for (; all && all->id; all++)
        add_pin(pins, all);
}

static void add_numbered_pin(Maker *maker, GArray *pins, const char *stem, const char *label, unsigned number,
                             const RnType *type, RnHint hint) {
    add_pin(pins, RN_MAKE(maker->arena, RnParameter, rn_arena_printf(maker->arena, "%s%u", stem, number), .type = type,
                          .hint = hint))
        ->label = rn_arena_printf(maker->arena, "%s %u", label, number);
}

static void add_value_pin(Maker *maker, GArray *pins, RnParameter about) {
    about.id = "value";
    about.label = "";
    add_pin(pins, rn_arena_copy(maker->arena, &about, sizeof about));
}

static void refuse_name(Maker *maker, const char *name, GHashTable *known, GHashTable *also_known,
                        const char *problem) {
    maker->form->problem = problem;
    maker->form->unknown_name = name;
    maker->form->candidates[0] = known;
    maker->form->candidates[1] = also_known;
}

#define SAY(...) rn_arena_printf(maker->arena, __VA_ARGS__)

static const char *label_of(const char *label, const char *id) {
    return label ? rn_translate(label) : id;
}

static void add_target(Maker *maker) {
    const RnOwner *owner = &maker->form->owner;
    bool is_library = owner->graph && owner->graph->graph->is_library;
    if (!owner->descriptor || (owner->descriptor->kind != RN_DESCRIPTOR_SERVICE && !owner->global && !is_library)) {
        add_pin(maker->inputs, &target);
        maker->form->has_target = true;
    }
}

/* Resolves the owner in "owner.part", and gives the part; or NULL. */
static const char *find_owner(Maker *maker, const char *subject) {
    RnForm *form = maker->form;
    const char *dot = strrchr(subject, '.');
    const char *key = dot ? rn_arena_strndup(maker->arena, subject, (size_t)(dot - subject)) : RN_OBJECT_ID;
    const char *part = dot ? dot + 1 : subject;
    if (!rn_scope_find_owner(maker->scope, key, part, false, &form->owner)) {
        const char *problem = SAY(_("There is no component, graph or service called “%s”."), key);
        refuse_name(maker, key, maker->scope->graphs_by_name, maker->scope->descriptors,
                    rn_scope_is_broken(maker->scope, key) ? "" : problem);
        return NULL;
    }
    const RnDescriptor *descriptor = form->owner.descriptor;
    const char *label = strchr(key, '#');
    form->host_id = SAY("%s.%s", form->owner.key, part);
    form->signature.subtitle = form->owner.global ? form->owner.global : label_of(descriptor->label, descriptor->id);
    if (label)
        form->signature.subtitle = SAY("%s %s", form->signature.subtitle, label + 1);
    return part;
}

static void refuse_part(Maker *maker, const char *part, const char *problem) {
    refuse_name(maker, part, NULL, NULL, problem);
}

static void name_node(Maker *maker, const char *title, const char *help) {
    maker->form->signature.title = title;
    if (help)
        maker->form->signature.help = rn_translate(help);
}

static bool find_message(Maker *maker, const char *name) {
    const RnShared *message = g_hash_table_lookup(maker->scope->messages, name);
    if (!message) {
        refuse_name(maker, name, maker->scope->messages, NULL, SAY(_("No graph declares a message “%s”."), name));
        return false;
    }
    maker->form->event = &message->event;
    maker->form->signature.subtitle = _("Message");
    maker->form->host_id = SAY("message:%s", name);
    return true;
}

static bool find_event(Maker *maker, const char *subject) {
    RnForm *form = maker->form;
    if (form->kind == RN_NODE_ON_MESSAGE)
        return find_message(maker, subject);
    if (form->kind != RN_NODE_ON && g_str_has_prefix(subject, "message:"))
        return find_message(maker, subject + strlen("message:"));
    const char *part = find_owner(maker, subject);
    form->event = part ? rn_descriptor_find_event(form->owner.descriptor, part) : NULL;
    if (part && !form->event)
        refuse_part(maker, part, SAY(_("%s has no event “%s”."), form->signature.subtitle, part));
    return form->event != NULL;
}

static bool is_of_a_service(const RnForm *form) {
    return form->owner.descriptor && form->owner.descriptor->kind == RN_DESCRIPTOR_SERVICE;
}

static void make_event(Maker *maker, const char *subject) {
    RnForm *form = maker->form;
    if (!find_event(maker, subject))
        return;
    const RnEvent *event = form->event;
    name_node(maker, SAY(_("On %s"), label_of(event->label, event->id)), event->help);
    if (is_of_a_service(form))
        form->signature.settings = rn_node_types[RN_NODE_WHEN].settings;
    else if (maker->key.hears_any_object)
        add_pin(maker->outputs, &source);
    else
        add_target(maker);
    for (unsigned i = 0; i < event->filter_count; i++)
        add_pin(maker->inputs, &event->payload[i])->is_optional = true;
    add_pins(maker->outputs, event->payload);
}

static void make_wait(Maker *maker, const char *subject) {
    RnForm *form = maker->form;
    if (!find_event(maker, subject))
        return;
    const char *label = label_of(form->event->label, form->event->id);
    name_node(maker, SAY("%s: %s", form->signature.title, label), NULL);
    form->host_id = SAY("%s:%s", rn_node_kind_type(form->kind), form->host_id);
    if (form->kind == RN_NODE_WAIT_FOR_EVENT)
        add_target(maker);
    else if (is_of_a_service(form))
        form->problem = SAY(_("“%s” does not happen to objects. Use Wait For Event."), label);
    add_pins(maker->inputs, rn_node_types[form->kind].inputs);
    add_pins(maker->outputs, rn_node_types[form->kind].outputs);
    if (form->kind == RN_NODE_WAIT_FOR_ANY)
        add_pin(maker->outputs, &source);
    if (form->kind != RN_NODE_WAIT_FOR_ALL)
        add_pins(maker->outputs, form->event->payload);
}

static void make_send(Maker *maker, const char *subject) {
    RnForm *form = maker->form;
    if (!find_message(maker, subject))
        return;
    name_node(maker, SAY("%s %s", form->signature.title, form->event->label), form->event->help);
    form->host_id = SAY("%s:%s", rn_node_kind_type(form->kind), subject);
    if (form->kind == RN_NODE_SEND)
        add_target(maker);
    add_pins(maker->inputs, form->event->payload);
}

static bool find_function(Maker *maker, const char *name, bool own_only) {
    RnForm *form = maker->form;
    form->function = own_only ? g_hash_table_lookup(maker->graph->functions, name)
                              : rn_scope_find_function(maker->scope, maker->graph, name);
    if (form->function) {
        form->member = form->function->member;
        return true;
    }
    refuse_name(maker, name, maker->graph->functions, maker->scope->library,
                SAY(_("There is no function called “%s”."), name));
    return false;
}

static bool find_member(Maker *maker, const char *subject) {
    RnForm *form = maker->form;
    if (!strchr(subject, '.'))
        return find_function(maker, subject, false);
    const char *part = find_owner(maker, subject);
    form->member = part ? rn_owner_find_member(&form->owner, part) : NULL;
    if (part && !form->member)
        refuse_part(maker, part, SAY(_("%s has no action or function “%s”."), form->signature.subtitle, part));
    if (!form->member)
        return false;
    form->function = form->owner.graph ? g_hash_table_lookup(form->owner.graph->functions, part) : NULL;
    add_target(maker);
    return true;
}

static void make_call(Maker *maker, const char *subject) {
    RnForm *form = maker->form;
    if (!find_member(maker, subject))
        return;
    const RnMember *member = form->member;
    name_node(maker, label_of(member->label, member->id), member->help);
    add_pins(maker->inputs, member->parameters);
    if (member->flags & RN_MEMBER_UPDATES)
        g_array_index(maker->inputs, RnPin, form->has_target).is_place = true;
    if (form->kind == RN_NODE_AWAIT) {
        if (!(member->flags & RN_MEMBER_TIMED))
            form->problem = SAY(_("“%s” is not a timed action, so there is nothing to await."), form->signature.title);
        name_node(maker, SAY(_("%s and Wait"), form->signature.title), NULL);
        form->host_id = SAY("await:%s", form->host_id ? form->host_id : "");
        add_pins(maker->outputs, rn_node_types[RN_NODE_AWAIT].outputs);
        return;
    }
    add_pins(maker->outputs, rn_member_results(member));
    form->is_condition = member->kind == RN_MEMBER_CONDITION;
    form->runs = member->kind == RN_MEMBER_ACTION || maker->key.is_run_wired;
    if (member->kind != RN_MEMBER_ACTION)
        form->signature.role = form->is_condition ? RN_ROLE_CONDITION : RN_ROLE_VALUE;
    else if (member->flags & RN_MEMBER_WAITS)
        form->signature.role = RN_ROLE_CONTROL;
    /* A condition always shows its exits, so that it can be wired either way. */
    if (form->is_condition || !form->runs)
        g_array_set_size(maker->exits, 0);
    if (form->is_condition)
        add_pins(maker->exits, rn_node_types[RN_NODE_BRANCH].exits);
}

static bool find_field(Maker *maker, const char *subject) {
    RnForm *form = maker->form;
    if (!strchr(subject, '.')) {
        form->field = g_hash_table_lookup(maker->graph->fields, subject);
        if (form->field && form->field >= &maker->graph->descriptor.fields[maker->graph->first_variable])
            return true;
        refuse_name(maker, subject, maker->graph->fields, NULL, SAY(_("This graph has no variable “%s”."), subject));
        return false;
    }
    const char *part = find_owner(maker, subject);
    form->field = part ? rn_owner_find_field(&form->owner, part) : NULL;
    if (part && !form->field)
        refuse_part(maker, part, SAY(_("%s has no field “%s”."), form->signature.subtitle, part));
    if (form->field)
        add_target(maker);
    return form->field != NULL;
}

static void make_access(Maker *maker, const char *subject) {
    RnForm *form = maker->form;
    if (form->kind == RN_NODE_SET && !*subject) {
        static const RnParameter pins[] = {{"place", N_("Change"), .type = &rn_type_any},
                                           {"value", N_("To"), .type = &rn_type_any}};
        add_pin(maker->inputs, &pins[0])->is_place = true;
        add_pin(maker->inputs, &pins[1]);
    } else if (find_field(maker, subject)) {
        const RnParameter *about = &form->field->about;
        const char *label = form->owner.descriptor ? label_of(about->label, about->id) : about->id;
        name_node(maker, form->kind == RN_NODE_GET ? label : SAY(_("Set %s"), label), about->help);
        /* An amount to add is not bound by the field's range, and has no use for its default. */
        RnParameter amount = {.help = about->help, .type = about->type, .unit = about->unit};
        add_value_pin(maker, form->kind == RN_NODE_GET ? maker->outputs : maker->inputs,
                      form->combine == RN_NODE_SET ? *about : amount);
    }
    if (form->combine != RN_NODE_SET && !form->problem)
        g_array_index(maker->inputs, RnPin, maker->inputs->len - 1).label =
            rn_translate(rn_node_types[form->combine].title);
}

static bool find_type(Maker *maker, const char *spelling) {
    maker->form->type = rn_scope_find_type(maker->scope, spelling);
    if (maker->form->type)
        return true;
    bool is_reported = g_hash_table_contains(maker->scope->types, spelling);
    refuse_name(maker, spelling, maker->scope->types, rn_scope_built_in_types(maker->scope),
                is_reported ? "" : SAY(_("There is no type called “%s”."), spelling));
    return false;
}

static void make_record(Maker *maker, const char *subject) {
    if (!find_type(maker, subject))
        return;
    const RnType *type = maker->form->type;
    const RnShared *shared = g_hash_table_lookup(maker->scope->types, subject);
    if (type->kind != RN_TYPE_RECORD) {
        maker->form->problem = SAY(_("“%s” is not a record."), subject);
        return;
    }
    name_node(maker, SAY(_("Make %s"), type->name), shared ? shared->event.help : NULL);
    for (uint32_t i = 0; i < type->member_count; i++) {
        const RnTypeMember *member = &type->members[i];
        add_pin(maker->inputs,
                shared ? &shared->event.payload[i]
                       : RN_MAKE(maker->arena, RnParameter, member->name, member->name, NULL, member->type));
    }
    add_value_pin(maker, maker->outputs, (RnParameter){.type = type});
}

static void make_table(Maker *maker, const char *subject) {
    if (!find_type(maker, subject))
        return;
    const RnType *record = maker->form->type, *list = rn_scope_collection(maker->scope, RN_TYPE_LIST, record);
    if (record->kind != RN_TYPE_RECORD || !list) {
        maker->form->problem = SAY(_("“%s” is not a record."), subject);
        return;
    }
    name_node(maker, SAY(_("Table of %s"), record->name), NULL);
    add_pins(maker->inputs, rn_node_types[RN_NODE_TABLE].inputs);
    add_value_pin(maker, maker->outputs, (RnParameter){.type = list});
}

static void add_counted_pins(Maker *maker) {
    RnNodeKind kind = maker->form->kind;
    for (unsigned i = 1; i <= maker->key.count; i++) {
        if (kind == RN_NODE_SEQUENCE || kind == RN_NODE_SWITCH)
            add_numbered_pin(maker, maker->exits, kind == RN_NODE_SWITCH ? ">case" : ">step",
                             kind == RN_NODE_SWITCH ? _("Case") : _("Step"), i, NULL, RN_HINT_NONE);
        if (kind == RN_NODE_SWITCH)
            add_numbered_pin(maker, maker->inputs, "case", _("Case"), i, &rn_type_any, RN_HINT_NONE);
        if (kind == RN_NODE_MAP)
            add_numbered_pin(maker, maker->inputs, "key", _("Key"), i, &rn_type_text, RN_HINT_NONE);
        if (kind == RN_NODE_LIST || kind == RN_NODE_MAP)
            add_numbered_pin(maker, maker->inputs, "item", _("Item"), i, &rn_type_any, RN_HINT_NONE);
        if (kind == RN_NODE_FORMAT)
            add_numbered_pin(maker, maker->inputs, "item", _("Part"), i, &rn_type_text, RN_HINT_PRINTED);
    }
    static const RnParameter otherwise = {">default", N_("Otherwise")};
    if (kind == RN_NODE_SWITCH)
        add_pin(maker->exits, &otherwise);
}

static void make_plain(Maker *maker, const char *subject) {
    RnForm *form = maker->form;
    RnNodeKind kind = form->kind;
    add_pins(maker->inputs, rn_node_types[kind].inputs);
    add_pins(maker->outputs, rn_node_types[kind].outputs);
    add_counted_pins(maker);
    form->name = *subject ? subject : NULL;
    if (kind == RN_NODE_CONSTANT || (kind == RN_NODE_LET && *subject))
        find_type(maker, subject);
    else if (kind == RN_NODE_MEMBER)
        name_node(maker, rn_arena_keep(maker->arena, rn_label_from_id(subject), g_free), NULL);
    if (kind == RN_NODE_CONSTANT || rn_node_kind_is_latch(kind) || rn_node_kind_sets_latch(kind))
        form->signature.subtitle = subject;
}

static void make_subtree(Maker *maker, const char *subject) {
    RnScopeGraph *subtree = maker->form->subtree = rn_scope_find_brain_graph(maker->scope, subject);
    if (!subtree) {
        const char *problem = SAY(_("The project has no brain “%s”."), subject);
        refuse_name(maker, subject, maker->scope->brains, NULL,
                    rn_scope_is_broken(maker->scope, subject) ? "" : problem);
        return;
    }
    maker->form->signature.subtitle = maker->form->signature.title;
    name_node(maker, subtree->descriptor.label, subtree->graph->help);
    for (unsigned i = 0; i < subtree->variable_count; i++)
        if (subtree->variables[i]->kind == RN_DECLARATION_PROPERTY)
            add_pin(maker->inputs, &subtree->descriptor.fields[subtree->first_variable + i].about);
}

static void make_machine_part(Maker *maker, const char *subject) {
    RnForm *form = maker->form;
    make_plain(maker, subject);
    if (form->kind == RN_NODE_STATE && *subject) {
        form->signature.subtitle = form->signature.title;
        name_node(maker, subject, NULL);
    }
    for (unsigned i = 0; form->kind == RN_NODE_TRANSITION && i < maker->inputs->len; i++) {
        g_array_index(maker->inputs, RnPin, i).is_optional = true;
        g_array_index(maker->inputs, RnPin, i).is_place = i == RN_TRANSITION_TRIGGER;
    }
}

static void make(Maker *maker, const char *subject) {
    RnForm *form = maker->form;
    switch (form->kind) {
    case RN_NODE_ON:
    case RN_NODE_ON_MESSAGE:
        make_event(maker, subject);
        return;
    case RN_NODE_WAIT_FOR_EVENT:
    case RN_NODE_WAIT_FOR_ANY:
    case RN_NODE_WAIT_FOR_ALL:
        make_wait(maker, subject);
        return;
    case RN_NODE_SEND:
    case RN_NODE_BROADCAST:
        make_send(maker, subject);
        return;
    case RN_NODE_CALL:
    case RN_NODE_AWAIT:
        make_call(maker, subject);
        return;
    case RN_NODE_GET:
    case RN_NODE_SET:
        make_access(maker, subject);
        return;
    case RN_NODE_RECORD:
        make_record(maker, subject);
        return;
    case RN_NODE_TABLE:
        make_table(maker, subject);
        return;
    case RN_NODE_FUNCTION:
        if (find_function(maker, subject, true)) {
            form->signature.subtitle = form->signature.title;
            name_node(maker, form->member->label, form->member->help);
            add_pins(maker->outputs, form->member->parameters);
        }
        return;
    case RN_NODE_RETURN:
        if (*subject && find_function(maker, subject, true)) {
            form->signature.subtitle = form->member->label;
            add_pins(maker->inputs, form->member->results);
        }
        return;
    case RN_NODE_STATE:
    case RN_NODE_TRANSITION:
        make_machine_part(maker, subject);
        return;
    case RN_NODE_SUBTREE:
        make_subtree(maker, subject);
        return;
    case RN_NODE_UNKNOWN:
        form->problem = SAY(_("This version of Runnel has no node of the type “%s”."), subject);
        return;
    default:
        make_plain(maker, subject);
        return;
    }
}

static const char *find_mark(const Maker *maker) {
    const RnForm *form = maker->form;
    const RnScopeGraph *home = form->owner.descriptor ? form->owner.graph : maker->graph;
    const RnDeclaration *variable =
        home && form->field ? rn_graph_find_declaration(home->graph, form->field->about.id) : NULL;
    if (form->function && rn_declaration_is_network_action(form->function->declaration))
        return _("Network Action");
    return variable && rn_declaration_is_shared(variable) ? _("Shared") : NULL;
}

/* Lays the pins out with the run pins first. */
static void finish(Maker *maker) {
    RnForm *form = maker->form;
    RnSignature *signature = &form->signature;
    bool has_run_input = (form->runs || form->is_condition) && !rn_node_kind_is_entry(form->kind) &&
                         !rn_node_kind_is_part_of_brain(form->kind);
    signature->mark = find_mark(maker);
    form->exit_count = maker->exits->len;
    form->input_count = maker->inputs->len;
    form->output_count = maker->outputs->len;
    if (has_run_input)
        g_array_prepend_vals(maker->inputs, &(RnPin){RN_PIN_RUN, ""}, 1);
    g_array_append_vals(maker->exits, maker->outputs->data, maker->outputs->len);
    signature->input_count = maker->inputs->len;
    signature->output_count = maker->exits->len;
    signature->inputs = rn_arena_copy(maker->arena, maker->inputs->data, maker->inputs->len * sizeof(RnPin));
    signature->outputs = rn_arena_copy(maker->arena, maker->exits->data, maker->exits->len * sizeof(RnPin));
    form->inputs = signature->inputs + has_run_input;
    form->exits = signature->outputs;
    form->outputs = signature->outputs + form->exit_count;
}

static RnForm *make_form(RnScope *scope, RnScopeGraph *graph, RnFormKey key) {
    static const RnParameter no_settings[] = {{0}};
    const RnNodeType *type = &rn_node_types[key.kind];
    g_autoptr(GArray) exits = g_array_new(FALSE, FALSE, sizeof(RnPin));
    g_autoptr(GArray) inputs = g_array_new(FALSE, FALSE, sizeof(RnPin));
    g_autoptr(GArray) outputs = g_array_new(FALSE, FALSE, sizeof(RnPin));
    RnForm *form = RN_MAKE(scope->arena, RnForm, .kind = key.kind, .combine = key.combine,
                           .runs = type->role != RN_ROLE_VALUE && type->role != RN_ROLE_UNKNOWN);
    form->signature = (RnSignature){type->role, rn_translate(type->title), "", rn_translate(type->help),
                                    .settings = type->settings ? type->settings : no_settings};
    Maker maker = {scope, scope->arena, graph, key, form, exits, inputs, outputs};
    const char *subject = key.subject ? rn_arena_strndup(scope->arena, key.subject, strlen(key.subject)) : "";
    add_pins(exits, type->exits);
    make(&maker, subject);
    if (!form->problem) {
        finish(&maker);
        return form;
    }
    *form = (RnForm){RN_NODE_UNKNOWN,
                     {RN_ROLE_UNKNOWN, *subject ? subject : form->signature.title, "", "", .settings = no_settings},
                     .problem = form->problem,
                     .unknown_name = form->unknown_name,
                     .intended_kind = key.kind,
                     .candidates = {form->candidates[0], form->candidates[1]},
                     .owner = form->owner};
    return form;
}

static guint hash_key(const void *data) {
    const RnFormKey *key = data;
    return (key->subject ? g_str_hash(key->subject) : 0) + 31 * key->kind + 1009 * key->count;
}

static gboolean keys_equal(const void *first, const void *second) {
    const RnFormKey *a = first, *b = second;
    return a->kind == b->kind && a->count == b->count && a->is_run_wired == b->is_run_wired &&
           a->hears_any_object == b->hears_any_object && a->combine == b->combine &&
           g_strcmp0(a->subject, b->subject) == 0;
}

const RnForm *rn_form_get(RnScope *scope, RnScopeGraph *graph, RnFormKey key) {
    if (!graph->forms)
        graph->forms =
            rn_arena_keep(scope->arena, g_hash_table_new(hash_key, keys_equal), (GDestroyNotify)g_hash_table_unref);
    key.is_run_wired &= key.kind == RN_NODE_CALL;
    if (!rn_node_kind_is_arithmetic(key.combine))
        key.combine = RN_NODE_SET;
    RnForm *form = g_hash_table_lookup(graph->forms, &key);
    if (!form) {
        form = make_form(scope, graph, key);
        key.subject = key.subject ? rn_arena_strndup(scope->arena, key.subject, strlen(key.subject)) : NULL;
        g_hash_table_insert(graph->forms, rn_arena_copy(scope->arena, &key, sizeof key), form);
    }
    return form;
}

/* A number or bool, however it was typed; or else the setting's default. */
static double read_setting(const RnNode *node, const RnParameter *setting) {
    JsonNode *typed = node->settings ? json_object_get_member(node->settings, setting->id) : NULL;
    g_autoptr(JsonNode) clean = typed ? rn_literal_clean(setting, typed, NULL) : NULL;
    if (!clean)
        return setting->default_number;
    return rn_json_is_bool(clean) ? json_node_get_boolean(clean) : json_node_get_double(clean);
}

const RnForm *rn_form_of_node(RnScope *scope, RnScopeGraph *graph, const RnNode *node, bool is_run_wired) {
    RnFormKey key = {rn_node_kind_from_type(node->type), node->subject, .is_run_wired = is_run_wired};
    const RnParameter *setting = rn_node_types[key.kind].settings;
    if (key.kind == RN_NODE_UNKNOWN) {
        key.subject = node->type;
    } else if (key.kind == RN_NODE_LET) {
        key.subject = rn_settings_get_string(node->settings, "valueType", NULL);
    } else if (key.kind == RN_NODE_ON || key.kind == RN_NODE_ON_MESSAGE) {
        key.hears_any_object = read_setting(node, &setting[2]) != 0;
    } else if (key.kind == RN_NODE_SET) {
        const char *symbol = rn_settings_get_string(node->settings, "operator", "");
        for (RnNodeKind kind = RN_NODE_ADD; rn_node_kind_is_arithmetic(kind); kind++)
            if (strcmp(rn_node_types[kind].symbol, symbol) == 0)
                key.combine = kind;
    } else if (setting && strcmp(setting->id, "count") == 0) {
        double count = read_setting(node, setting);
        key.count = (unsigned)CLAMP(count, 1, RN_MAX_PINS);
    }
    return rn_form_get(scope, graph, key);
}

void rn_form_report(const RnForm *form, RnPlace place, RnDiagnostics *diagnostics) {
    if (!form->problem || !*form->problem)
        return;
    rn_report(diagnostics, form->unknown_name ? RN_PROBLEM_UNKNOWN_NAME : RN_PROBLEM_UNKNOWN_NODE, place, "%s",
              form->problem);
    if (!form->unknown_name || !rn_wants_suggestion(diagnostics))
        return;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    if (form->owner.descriptor)
        rn_descriptor_list_parts(form->owner.descriptor, form->intended_kind, names);
    for (size_t i = 0; i < G_N_ELEMENTS(form->candidates) && form->candidates[i]; i++)
        rn_table_list_keys(form->candidates[i], names);
    rn_report_suggestion(diagnostics, form->unknown_name, names);
}

bool rn_form_waits(const RnForm *form) {
    if (form->kind == RN_NODE_CALL)
        return form->function ? form->function->waits : form->member->flags & RN_MEMBER_WAITS;
    return form->kind == RN_NODE_AWAIT || form->kind == RN_NODE_WAIT_UNTIL || rn_node_kind_waits_for_event(form->kind);
}

static int find_pin(const RnPin *pins, unsigned count, const char *id) {
    for (unsigned i = 0; i < count; i++)
        if (strcmp(pins[i].id, id) == 0)
            return (int)i;
    return -1;
}

int rn_form_find_input(const RnForm *form, const char *id) {
    return find_pin(form->inputs, form->input_count, id);
}

int rn_form_find_output(const RnForm *form, const char *id) {
    return find_pin(form->outputs, form->output_count, id);
}

int rn_form_find_exit(const RnForm *form, const char *id) {
    return find_pin(form->exits, form->exit_count, id);
}

const RnPin *rn_signature_find_input(const RnSignature *signature, const char *id) {
    int index = find_pin(signature->inputs, signature->input_count, id);
    return index < 0 ? NULL : &signature->inputs[index];
}

const RnPin *rn_signature_find_output(const RnSignature *signature, const char *id) {
    int index = find_pin(signature->outputs, signature->output_count, id);
    return index < 0 ? NULL : &signature->outputs[index];
}
