/* Reads what the manifest says of a brain, trusting none of it. */
#include "runtime/schema/json.h"
#include "runtime/world/state.h"

static bool read_states(RnWorld *world, RnBrainCode *code, JsonArray *states) {
    code->state_count = 1 + (states ? json_array_get_length(states) : 0);
    code->states = g_new0(RnStateInfo, code->state_count);
    for (uint32_t i = 1; i < code->state_count; i++) {
        JsonObject *state = rn_json_as_object(json_array_get_element(states, i - 1));
        if (!state || i > RN_MAX_NODES ||
            !rn_program_read_index(json_object_get_member(state, "parent"), i, &code->states[i].parent))
            return false;
        code->states[i].id = rn_text_from_string(&world->heap, rn_json_as_string(json_object_get_member(state, "id")));
        code->states[i].name =
            rn_text_from_string(&world->heap, rn_json_as_string(json_object_get_member(state, "name")));
    }
    return true;
}

bool rn_brain_code_read(RnWorld *world, RnGraphCode *graph, JsonObject *json) {
    RnBrainCode *code = graph->brain = g_new0(RnBrainCode, 1);
    JsonArray *handlers = rn_json_as_array(json_object_get_member(json, "handlers"));
    uint32_t count = handlers ? json_array_get_length(handlers) : 0;
    for (uint32_t i = 0, lane; i < count; i++) {
        JsonObject *handler = rn_json_as_object(json_array_get_element(handlers, i));
        if (handler && rn_program_read_index(json_object_get_member(handler, "lane"), count, &lane))
            code->lane_count = MAX(code->lane_count, lane + 1);
    }
    graph->lane_count = code->lane_count;
    code->nodes = rn_json_as_array(json_object_get_member(json, "nodes"));
    code->node_count = code->nodes ? json_array_get_length(code->nodes) : 0;
    return read_states(world, code, rn_json_as_array(json_object_get_member(json, "states")));
}

static bool are_all(RnTypeList list, uint32_t count, RnTypeKind kind) {
    for (uint32_t i = 0; i < list.count; i++)
        if (list.types[i]->kind != kind)
            return false;
    return list.count == count;
}

/* It takes `count` numbers, and gives as many; or if it is a body, a bool. */
static bool read_function(const RnWorld *world, const RnHandler *handler, JsonNode *node, uint32_t count,
                          uint32_t *index) {
    const RnModule *module = world->program.module;
    if (!rn_program_read_index(node, module->function_count, index))
        return false;
    const RnFunction *function = &module->functions[*index];
    return function->shape == handler->graph->shape && are_all(function->parameters, count, RN_TYPE_NUMBER) &&
           (handler->role == RN_ROLE_OF_BODY ? are_all(function->results, 1, RN_TYPE_BOOL)
                                             : are_all(function->results, count, RN_TYPE_NUMBER));
}

bool rn_brain_handler_read(RnWorld *world, RnHandler *handler, JsonObject *json) {
    RnBrainCode *code = handler->graph->brain;
    const char *event = rn_json_as_string(json_object_get_member(json, "event")) + strlen(RN_BRAIN_PREFIX);
    bool is_body = strcmp(event, "body") == 0, is_ask = strcmp(event, "ask") == 0;
    /* Nothing looks it up by its topic, but every handler needs one. */
    handler->topic = world->program.start;
    handler->filter = RN_NO_FILTER;
    handler->role = is_body ? RN_ROLE_OF_BODY : RN_ROLE_OF_DECISION;
    if (!code || !read_function(world, handler, json_object_get_member(json, "body"), is_ask ? 2 : 0, &handler->body))
        return false;
    if (is_body && rn_program_read_index(json_object_get_member(json, "lane"), code->lane_count, &handler->lane))
        handler->mode = RN_MODE_TASK;
    if (is_ask)
        code->ask = handler;
    if (strcmp(event, "decide") != 0)
        return is_body || is_ask;
    code->decide = handler;
    JsonNode *traced = json_object_get_member(json, "traced");
    return read_function(world, handler, traced ? traced : json_object_get_member(json, "body"), 0, &code->traced);
}

void rn_brain_code_free(RnWorld *world, RnBrainCode *code) {
    for (uint32_t i = 0; code && i < code->state_count; i++) {
        rn_release(&world->heap, code->states[i].id);
        rn_release(&world->heap, code->states[i].name);
    }
    if (code)
        g_free(code->states);
    g_free(code);
}
