/* Compiles each function, and each event as the functions and manifest entries that runtime/schema/package.h describes.
 */
#include "graph/compile/emitter.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/literal.h"
#include "runtime/schema/package.h"

#include <float.h>
#include <math.h>
#include <string.h>

typedef struct {
    RnEmitter *emitter;
    const RnFlow *flow;
    unsigned parameter_count; /* Of the entry's outputs, those that the function takes. */
    /* To hear one other object, an event hears them all and filters; so that object comes first, with no pin for it. */
    bool takes_source;
    RnHeld *parameters;
} Entry;

/* Functions */

void rn_begin_function(RnEmitter *emitter, const RnVertex *entry, unsigned label_count) {
    emitter->code = (RnCode){g_array_new(FALSE, FALSE, sizeof(RnIr)), g_ptr_array_new(), 0, label_count};
    emitter->function_stamp = ++emitter->last_stamp;
    emitter->vertex = entry;
    emitter->is_in_loop = false;
    emitter->ending = NULL;
    emitter->locals = NULL;
    g_array_set_size(emitter->hoisted, 0);
    rn_begin_action(emitter);
}

int rn_end_function(RnEmitter *emitter, const RnVertex *entry, RnTypeList parameters, RnTypeList results) {
    RnCode *code = &emitter->code;
    int index = -1;
    code->parameter_count = rn_type_list_width(parameters);
    if (*emitter->room > 0) {
        g_array_prepend_vals(code->instructions, emitter->hoisted->data, emitter->hoisted->len);
        rn_code_optimise(code);
        index = rn_assembler_add_function(emitter->assembler, code, emitter->shape, parameters, results);
    }
    RnPlace place = rn_vertex_place(emitter->copy->analysis, entry, NULL);
    if (index < 0 && *emitter->room > 0)
        rn_report(emitter->diagnostics, RN_PROBLEM_LIMIT, place,
                  _("“%s” is past the limit of %d values at once. Keep some in a list."), entry->form->signature.title,
                  RN_MAX_REGISTERS);
    else if (index < 0 && rn_diagnostics_count(emitter->diagnostics, RN_SEVERITY_ERROR) == 0)
        rn_report(
            emitter->diagnostics, RN_PROBLEM_LIMIT, place,
            _("This graph is past the limit of how tangled one can be. Move what many wires share into functions."));
    g_array_unref(code->instructions);
    g_ptr_array_unref(code->registers);
    return index;
}

static RnHeld *begin_function(Entry *entry, unsigned label_count) {
    RnEmitter *emitter = entry->emitter;
    rn_begin_function(emitter, entry->flow->entry, label_count);
    entry->parameters = RN_NEW(emitter->arena, RnHeld, entry->takes_source + entry->parameter_count);
    if (entry->takes_source)
        entry->parameters[0] = rn_held_new(emitter, &rn_type_object);
    RnHeld *outputs = rn_stored_outputs(emitter, emitter->vertex);
    memcpy(entry->parameters + entry->takes_source, outputs, entry->parameter_count * sizeof *outputs);
    return outputs;
}

static int end_function(const Entry *entry, RnTypeList results) {
    RnTypeList parameters =
        rn_types_of(entry->emitter, entry->parameters, entry->takes_source + entry->parameter_count);
    return rn_end_function(entry->emitter, entry->flow->entry, parameters, results);
}

static void compile_function(RnEmitter *emitter, const RnUserFunction *function, const RnFlow *flow) {
    const RnMember *member = function->member;
    Entry entry = {emitter, flow, rn_parameters_count(member->parameters)};
    begin_function(&entry, flow->step_count);
    rn_emit_flow(emitter, flow);
    unsigned count = rn_parameters_count(member->results);
    const RnType **types = RN_NEW(emitter->arena, const RnType *, count);
    for (unsigned i = 0; i < count; i++)
        types[i] = member->results[i].type;
    end_function(&entry, (RnTypeList){count, types});
}

/* Events */

static bool hears_others(const RnVertex *event) {
    return event->form->has_target && event->inputs[0].is_set && rn_input_kind(event->inputs) != RN_NODE_SELF;
}

static bool has_filter(const RnVertex *event) {
    for (unsigned i = event->form->has_target; i < event->form->input_count; i++)
        if (event->inputs[i].is_set)
            return true;
    return hears_others(event) || !event->form->event;
}

/* The payload as far as the last entry that is read or filtered on; or for a debugger to show, all of it. */
static unsigned count_parameters(const RnEmitter *emitter, const RnVertex *event) {
    const RnForm *form = event->form;
    if (!form->event)
        return 0;
    if (emitter->marks && form->output_count < RN_MAX_PARAMETERS)
        return form->output_count;
    unsigned first = form->output_count - rn_parameters_count(form->event->payload), count = first;
    for (unsigned i = first; i < form->output_count; i++) {
        unsigned filter = i - first + form->has_target;
        if (event->outputs[i].readers > 0 || (filter < form->input_count && event->inputs[filter].is_set))
            count = i + 1;
    }
    return count;
}

static void emit_payload_filter(const Entry *entry, const RnHeld *outputs, RnArg refuse) {
    const RnVertex *event = entry->flow->entry;
    const RnForm *form = event->form;
    const RnHeld *payload = outputs + form->output_count - rn_parameters_count(form->event->payload);
    for (unsigned i = 0; i < form->input_count; i++) {
        bool is_target = i < form->has_target;
        if (is_target ? hears_others(event) : event->inputs[i].is_set)
            rn_emit_comparison(entry->emitter, RN_NODE_EQUAL,
                               is_target ? entry->parameters[0] : payload[i - form->has_target],
                               rn_emit_input(entry->emitter, &event->inputs[i]), false, refuse);
    }
}

/* What On Change and Every compare with: the value, or the next deadline. */
static RnHeld emit_watched(RnEmitter *emitter, const RnVertex *event) {
    RnHeld value = rn_emit_input(emitter, event->inputs);
    return event->form->kind == RN_NODE_EVERY ? rn_emit_service(emitter, RN_IMPORT_DEADLINE, &value, value.type)
                                              : value;
}

/* On Change keeps the value before the last beside the last, for its body to read. */
static uint32_t watch_slot(RnEmitter *emitter, const RnVertex *event) {
    return rn_state_slot(emitter, event, event->inputs[0].type, event->form->kind == RN_NODE_ON_CHANGE);
}

static void emit_watch_filter(RnEmitter *emitter, const RnVertex *event, RnArg refuse) {
    uint32_t slot = watch_slot(emitter, event);
    RnHeld old = rn_emit_get_variable(emitter, slot, event->inputs[0].type);
    if (event->form->kind == RN_NODE_EVERY)
        rn_emit_comparison(emitter, RN_NODE_LESS, rn_emit_service(emitter, RN_IMPORT_CLOCK, NULL, old.type), old, true,
                           refuse);
    RnHeld value = emit_watched(emitter, event);
    if (event->form->kind == RN_NODE_ON_CHANGE) {
        rn_emit_comparison(emitter, RN_NODE_EQUAL, value, old, true, refuse);
        rn_emit_set_variable(emitter, slot + rn_type_width(old.type), old);
    }
    rn_emit_set_variable(emitter, slot, value);
    if (event->form->kind == RN_NODE_WHEN) {
        rn_emit_truth(emitter, value.parts[0], false, refuse);
        rn_emit_truth(emitter, old.parts[0], true, refuse);
    }
}

static int compile_filter(Entry *entry) {
    RnEmitter *emitter = entry->emitter;
    const RnHeld *outputs = begin_function(entry, 0);
    RnArg refuse = rn_label_new(&emitter->code);
    rn_emit_mark(emitter, RN_MARK_FILTER);
    if (entry->flow->entry->form->event)
        emit_payload_filter(entry, outputs, refuse);
    else
        emit_watch_filter(emitter, entry->flow->entry, refuse);
    rn_emit_return(emitter, (RnHeld[]){rn_held_number(&rn_type_bool, true)}, 1);
    rn_emit_label(emitter, refuse);
    rn_emit_return(emitter, (RnHeld[]){rn_held_number(&rn_type_bool, false)}, 1);
    return end_function(entry, (RnTypeList){1, (const RnType *[]){&rn_type_bool}});
}

static int compile_body(Entry *entry) {
    RnEmitter *emitter = entry->emitter;
    const RnVertex *event = entry->flow->entry;
    const RnHeld *outputs = begin_function(entry, entry->flow->step_count);
    if (event->form->kind == RN_NODE_ON_CHANGE)
        rn_emit_move(
            emitter, *outputs,
            rn_emit_get_variable(emitter, watch_slot(emitter, event) + rn_type_width(outputs->type), outputs->type));
    rn_emit_flow(emitter, entry->flow);
    return end_function(entry, (RnTypeList){0});
}

JsonObject *rn_add_handler(RnEmitter *emitter, const char *event, int body) {
    JsonObject *handler = json_object_new();
    json_object_set_string_member(handler, "event", event);
    json_object_set_int_member(handler, "body", body);
    json_array_add_object_element(emitter->handlers, handler);
    return handler;
}

static void compile_first_look(Entry *entry) {
    RnEmitter *emitter = entry->emitter;
    begin_function(entry, 0);
    rn_emit_set_variable(emitter, watch_slot(emitter, entry->flow->entry), emit_watched(emitter, entry->flow->entry));
    rn_emit_return(emitter, NULL, 0);
    rn_add_handler(emitter, RN_OBJECT_ID ".started", end_function(entry, (RnTypeList){0}));
}

static void compile_event(RnEmitter *emitter, const RnFlow *flow) {
    const RnVertex *event = flow->entry;
    const RnForm *form = event->form;
    Entry entry = {emitter, flow, count_parameters(emitter, event), hears_others(event)};
    if (form->kind == RN_NODE_ON_CHANGE || form->kind == RN_NODE_EVERY)
        compile_first_look(&entry);
    JsonObject *handler =
        rn_add_handler(emitter, form->event ? form->host_id : RN_OBJECT_ID ".tick", compile_body(&entry));
    if (has_filter(event))
        json_object_set_int_member(handler, "filter", compile_filter(&entry));
    if (entry.takes_source || rn_form_find_output(form, "@source") >= 0)
        json_object_set_boolean_member(handler, "anyObject", true);
    for (const RnParameter *setting = rn_node_types[RN_NODE_WHEN].settings; event->node->settings && setting->id;
         setting++)
        if (json_object_has_member(event->node->settings, setting->id))
            json_object_set_member(
                handler, setting->id,
                rn_literal_clean(setting, json_object_get_member(event->node->settings, setting->id), NULL));
}

const char *rn_request_id(RnEmitter *emitter, const RnUserFunction *function) {
    return rn_arena_printf(emitter->arena, RN_REQUEST_PREFIX "%s.%s", function->owner->graph->name,
                           function->declaration->name);
}

static void add_network_action(RnEmitter *emitter, const RnUserFunction *function) {
    JsonArray *limits = json_array_new();
    for (const RnParameter *parameter = function->member->parameters; parameter->id; parameter++) {
        bool has_range = rn_parameter_has_range(parameter);
        JsonArray *limit = json_array_new();
        json_array_add_double_element(limit, has_range ? fmax(parameter->minimum, -DBL_MAX) : -DBL_MAX);
        json_array_add_double_element(limit, has_range ? fmin(parameter->maximum, DBL_MAX) : DBL_MAX);
        json_array_add_boolean_element(limit, parameter->hint == RN_HINT_INTEGER);
        json_array_add_array_element(limits, limit);
    }
    JsonObject *handler = rn_add_handler(emitter, rn_request_id(emitter, function), (int)function->index);
    json_object_set_array_member(handler, "limits", limits);
}

void rn_compile_functions(RnEmitter *emitter) {
    const RnAnalysis *analysis = emitter->copy->analysis;
    g_autoptr(GHashTable) flows = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < analysis->flows->len; i++)
        g_hash_table_insert(flows, ((RnFlow *)analysis->flows->pdata[i])->entry->form->function,
                            analysis->flows->pdata[i]);
    for (unsigned i = 0; i < analysis->graph->function_list->len; i++) {
        const RnUserFunction *function = analysis->graph->function_list->pdata[i];
        compile_function(emitter, function, g_hash_table_lookup(flows, function));
        if (rn_declaration_is_network_action(function->declaration))
            add_network_action(emitter, function);
    }
}

void rn_compile_events(RnEmitter *emitter) {
    const GPtrArray *flows = emitter->copy->analysis->flows;
    for (unsigned i = 0; i < flows->len; i++)
        if (((RnFlow *)flows->pdata[i])->entry->form->kind != RN_NODE_FUNCTION)
            compile_event(emitter, flows->pdata[i]);
}
