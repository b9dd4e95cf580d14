#include "runtime/components/network/network-input.h"

#include "runtime/components/network/triggers.h"
#include "runtime/net/owners.h"
#include "runtime/net/requests.h"
#include "runtime/net/room.h"
#include "runtime/schema/json.h"
#include "runtime/world/state.h"

typedef struct {
    RnTrigger trigger;
    RnText *graph, *action, *arguments;
} Input;

/* NULL after warning. */
static const RnTopic *find_action(const Input *self) {
    const RnComponent *base = &self->trigger.base;
    const char *graph = rn_text_string(self->graph), *action = rn_text_string(self->action);
    g_autofree char *name = g_strdup_printf(RN_REQUEST_PREFIX "%s.%s", graph, action);
    const RnTopic *topic = g_hash_table_lookup(base->object->world->program.topics_by_name, name);
    for (const RnScript *script = topic ? base->object->scripts : NULL; script; script = script->next)
        if (script->handlers_by_topic[topic->index])
            return topic;
    rn_component_warn(base, _("This object has no graph “%.100s” with a network action “%.100s”."), graph, action);
    return NULL;
}

/* `values` start empty, and are the caller's to release. Returns false after warning. */
static bool read_arguments(const Input *self, const RnTopic *topic, RnValue *values) {
    const RnComponent *base = &self->trigger.base;
    g_autoptr(JsonNode) root =
        rn_json_parse(rn_length(self->arguments) > 0 ? rn_text_string(self->arguments) : "[]", NULL, NULL, NULL);
    JsonArray *literals = rn_json_as_array(root);
    if (!literals || json_array_get_length(literals) != topic->payload_count) {
        rn_component_warn(base,
                          _("Arguments must have a value for each of the action’s parameters, such as [3, \"red\"]. "
                            "The number of those is %u."),
                          topic->payload_count);
        return false;
    }
    for (unsigned i = 0; i < topic->payload_count; i++) {
        g_autofree char *problem = NULL;
        g_autoptr(JsonNode) clean =
            rn_literal_clean(&(RnParameter){.type = topic->payload[i]}, json_array_get_element(literals, i), &problem);
        if (!clean) {
            rn_component_warn(base, _("Argument %u does not fit. %s"), i + 1, problem);
            return false;
        }
        values[i] = rn_literal_to_value(rn_component_heap(base), topic->payload[i], clean, NULL, NULL);
    }
    return true;
}

static void prepare(const Input *self, bool asks) {
    RnObject *object = self->trigger.base.object;
    RnValue values[RN_MAX_PARAMETERS] = {0};
    const RnTopic *topic = find_action(self);
    rn_heap_charge(&object->world->heap, 800 + 8 * (size_t)rn_text_byte_count(self->arguments));
    if (topic && read_arguments(self, topic, values) && asks)
        rn_request_action(object, topic, values, topic->payload_count);
    for (unsigned i = 0; topic && i < topic->payload_count; i++)
        rn_value_release(&object->world->heap, topic->payload[i], values[i]);
}

/* One key may be on every player's hero, and means only one's own. */
static void fire(RnTrigger *trigger) {
    if (rn_object_takes_requests_of(trigger->base.object, trigger->base.object->world->room->player))
        prepare((Input *)trigger, true);
}

static void attach(RnComponent *component) {
    ((RnTrigger *)component)->fire = fire;
}

static void start(RnComponent *component) {
    prepare((Input *)component, false);
}

static void request(void *self, RnCall *call) {
    if (((RnComponent *)self)->active)
        prepare(self, true);
}

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"component", N_("Graph"), N_("The graph on this object that has the network action."), &rn_type_text,
      .hint = RN_HINT_COMPONENT},
     .offset = offsetof(Input, graph),
     .sealed = true},
    {{"action", N_("Network Action"), N_("The name of a function of that graph that is marked as one."), &rn_type_text,
      .hint = RN_HINT_NETWORK_ACTION},
     .offset = offsetof(Input, action),
     .sealed = true},
    {{"arguments", N_("Arguments"), N_("A value for each of its parameters, such as [3, \"red\"]."), &rn_type_text,
      .default_text = "[]"},
     .offset = offsetof(Input, arguments),
     .sealed = true},
    RN_TRIGGER_FIELDS,
    {{0}},
};

const RnDescriptor rn_network_input_component = {
    .id = "networkInput",
    .label = N_("Network Input"),
    .help =
        N_("Has a tap or a key of any player ask the host to run a network action. It works in a game for one, too."),
    .category = N_("Network"),
    .icon = "network-transmit-symbolic",
    .several = true,
    .fields = fields,
    .members = (const RnMember[]){{"request", N_("Request"), N_("Asks for its network action, as a tap would."),
                                   "multiplayer call", .flags = RN_MEMBER_HARMLESS, .act = request},
                                  {0}},
    .cautions = RN_CAUTIONS({N_("It has no network action to ask for. Choose a graph, and name one of its functions."),
                             "{\"action\": \"\"}"}),
    .size = sizeof(Input),
    .hooks = &(const RnComponentHooks){.attach = attach, .start = start},
};
