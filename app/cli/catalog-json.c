/* The catalog for programs. docs/cli.md describes the keys. */
#include "app/cli/cli.h"
#include "graph/check/signature.h"
#include "graph/json/outline.h"
#include "runtime/schema/literal.h"

#include <math.h>

static void set_text(JsonObject *object, const char *key, const char *text) {
    if (text && *text)
        json_object_set_string_member(object, key, text);
}

static void set_flag(JsonObject *object, const char *key, bool is_set) {
    if (is_set)
        json_object_set_boolean_member(object, key, TRUE);
}

static JsonArray *add_array(JsonObject *object, const char *key) {
    JsonArray *array = json_array_new();
    json_object_set_array_member(object, key, array);
    return array;
}

/* The label and help have been translated. */
static JsonObject *add_entry(JsonArray *array, const char *id, const char *label, const char *help) {
    JsonObject *entry = json_object_new();
    json_array_add_object_element(array, entry);
    set_text(entry, "id", id);
    set_text(entry, "label", label);
    set_text(entry, "help", help);
    return entry;
}

#define ADD_DESCRIBED(array, described) \
    add_entry(array, (described)->id, rn_translate((described)->label), rn_translate((described)->help))

static JsonObject *add_parameter(JsonArray *array, const RnParameter *about, bool is_input) {
    JsonObject *entry = ADD_DESCRIBED(array, about);
    set_text(entry, "type", RN_TYPE_NAME(about->type));
    set_text(entry, "unit", rn_unit_id(about->unit));
    if (is_input)
        json_object_set_member(entry, "default", rn_literal_default(about));
    if (rn_parameter_has_range(about) && isfinite(about->minimum))
        json_object_set_double_member(entry, "min", about->minimum);
    if (rn_parameter_has_range(about) && isfinite(about->maximum))
        json_object_set_double_member(entry, "max", about->maximum);
    JsonArray *choices = about->choices ? add_array(entry, "choices") : NULL;
    for (const char *const *choice = about->choices; choice && *choice; choice++)
        json_array_add_string_element(choices, *choice);
    return entry;
}

static void add_parameters(JsonArray *array, const RnParameter *parameters, bool are_inputs) {
    for (; parameters && parameters->id; parameters++)
        add_parameter(array, parameters, are_inputs);
}

static void add_members(JsonArray *array, const RnDescriptor *descriptor, RnMemberKind kind) {
    for (const RnMember *member = descriptor->members; member && member->id; member++) {
        if (member->kind != kind || member->flags & RN_MEMBER_HIDDEN)
            continue;
        JsonObject *entry = ADD_DESCRIBED(array, member);
        set_flag(entry, "waits", member->flags & RN_MEMBER_WAITS);
        set_flag(entry, "timed", member->flags & RN_MEMBER_TIMED);
        set_flag(entry, "updates", member->flags & RN_MEMBER_UPDATES);
        add_parameters(add_array(entry, "parameters"), member->parameters, true);
        add_parameters(add_array(entry, "results"), rn_member_results(member), false);
    }
}

static void add_descriptor(JsonArray *array, const RnDescriptor *descriptor) {
    JsonObject *entry = ADD_DESCRIBED(array, descriptor);
    set_text(entry, "category", rn_translate(descriptor->category));
    set_flag(entry, "several", descriptor->several);
    JsonArray *requires = add_array(entry, "requires"), *fields = add_array(entry, "fields");
    for (const RnRequirement *needed = descriptor->requirements; needed && needed->id; needed++)
        json_array_add_string_element(requires, needed->id);
    for (const RnField *field = descriptor->fields; field && field->about.id; field++)
        set_flag(add_parameter(fields, &field->about, true), "output", field->output);
    add_members(add_array(entry, "actions"), descriptor, RN_MEMBER_ACTION);
    add_members(add_array(entry, "conditions"), descriptor, RN_MEMBER_CONDITION);
    add_members(add_array(entry, "values"), descriptor, RN_MEMBER_VALUE);
    JsonArray *events = add_array(entry, "events");
    for (const RnEvent *event = descriptor->events; event && event->id; event++)
        if (!event->hidden)
            add_parameters(add_array(ADD_DESCRIBED(events, event), "payload"), event->payload, false);
}

static void add_pins(JsonArray *array, const RnPin *pins, unsigned count) {
    for (unsigned i = 0; i < count; i++)
        set_text(add_entry(array, pins[i].id, pins[i].label, NULL), "type",
                 pins[i].type ? RN_TYPE_NAME(pins[i].type) : "run");
}

static void add_node(JsonArray *array, const RnOffer *offer) {
    const RnSignature *signature = offer->signature;
    JsonObject *entry = add_entry(array, offer->type, signature->title, signature->help);
    set_text(entry, "category", offer->category);
    add_pins(add_array(entry, "inputs"), signature->inputs, signature->input_count);
    add_pins(add_array(entry, "outputs"), signature->outputs, signature->output_count);
    add_parameters(add_array(entry, "settings"), signature->settings, true);
}

char *rn_catalog_to_json(const RnCatalog *catalog, const GArray *nodes) {
    g_autoptr(JsonObject) root = json_object_new();
    JsonArray *components = add_array(root, "components"), *services = add_array(root, "services");
    for (const RnDescriptor *const *descriptor = catalog->descriptors; *descriptor; descriptor++)
        add_descriptor((*descriptor)->kind == RN_DESCRIPTOR_SERVICE ? services : components, *descriptor);
    JsonArray *own_nodes = add_array(root, "nodes");
    for (unsigned i = 0; i < nodes->len; i++)
        add_node(own_nodes, &g_array_index(nodes, RnOffer, i));

    GString *out = rn_outline_begin();
    for (RnJsonMember section = rn_json_members(root); rn_json_next(&section);) {
        JsonArray *entries = json_node_get_array(section.value);
        rn_outline_append_key(out, section.key);
        g_string_append_c(out, '[');
        for (unsigned i = 0; i < json_array_get_length(entries); i++)
            rn_json_append(g_string_append(out, i == 0 ? "\n    " : ",\n    "), json_array_get_element(entries, i));
        g_string_append(out, "\n  ]");
    }
    return rn_outline_end(out);
}
