#include "runtime/schema/json.h"
#include "runtime/world/state.h"

#include <math.h>

/* Each graph has a table with a place for every topic. */
#define MOST_TABLE_ENTRIES (UINT64_C(1) << 26)

static JsonNode *member_of(JsonNode *node, const char *key) {
    JsonObject *object = rn_json_as_object(node);
    return object ? json_object_get_member(object, key) : NULL;
}

static unsigned length_of(JsonNode *node) {
    JsonArray *array = rn_json_as_array(node);
    return array ? json_array_get_length(array) : 0;
}

static JsonNode *element_of(JsonNode *node, unsigned index) {
    return json_array_get_element(json_node_get_array(node), index);
}

static bool is_set(JsonNode *node, const char *key) {
    return rn_json_is_bool(member_of(node, key)) && json_node_get_boolean(member_of(node, key));
}

bool rn_program_read_index(JsonNode *node, uint32_t count, uint32_t *index) {
    double number = rn_json_is_number(node) ? json_node_get_double(node) : -1;
    if (number < 0 || number >= count || number != floor(number))
        return false;
    *index = (uint32_t)number;
    return true;
}

JsonNode *rn_program_setting(const RnProgram *program, const char *key) {
    return member_of(program->manifest, key);
}

/* A graph's variables become the fields of a descriptor, so that it is addressed like any other component. */
static bool read_variables(RnGraphCode *graph, JsonNode *variables, RnTypeList types) {
    unsigned count = length_of(variables);
    RnField *fields = g_new0(RnField, count + 2);
    graph->descriptor.fields = fields;
    graph->shared = g_new0(bool, count + 2);
    graph->defaults = json_object_new();
    size_t offset = offsetof(RnScript, variables);
    for (unsigned i = 0; i < count; i++) {
        JsonNode *variable = element_of(variables, i), *initial = member_of(variable, "default");
        const char *name = rn_json_as_string(member_of(variable, "name"));
        if (!name || i >= types.count)
            return false;
        fields[i] = (RnField){{.id = name, .type = types.types[i]}, .offset = offset};
        graph->shared[i] = is_set(variable, "shared");
        if (initial)
            json_object_set_member(graph->defaults, name, json_node_ref(initial));
        offset += rn_type_width(types.types[i]) * sizeof(RnSlot);
    }
    /* It comes last so that a variable of the same name hides it. */
    if (!rn_descriptor_find_field(&graph->descriptor, "enabled"))
        fields[count] = (RnField)RN_FIELD_ENABLED;
    return true;
}

/* Whether a function can run on the graph's instances, and takes a leading part of what the handler is given. */
static bool function_fits(const RnFunction *function, const RnHandler *handler) {
    RnTypeList parameters = function->parameters;
    if (function->shape != RN_NO_SHAPE && function->shape != handler->graph->shape)
        return false;
    if (handler->any_object && parameters.count > 0 && parameters.types[0]->kind != RN_TYPE_OBJECT)
        return false;
    return rn_topic_agree(handler->topic, parameters, handler->any_object);
}

static bool read_functions(const RnModule *module, JsonNode *node, RnHandler *handler) {
    if (!rn_program_read_index(member_of(node, "body"), module->function_count, &handler->body) ||
        !function_fits(&module->functions[handler->body], handler))
        return false;
    handler->filter = RN_NO_FILTER;
    if (!member_of(node, "filter"))
        return true;
    if (!rn_program_read_index(member_of(node, "filter"), module->function_count, &handler->filter))
        return false;
    const RnFunction *filter = &module->functions[handler->filter];
    return function_fits(filter, handler) && filter->results.count == 1 &&
           filter->results.types[0]->kind == RN_TYPE_BOOL;
}

static bool refuse_handler(const RnHandler *handler, GError **error) {
    return rn_package_damaged(error, _("An event of the graph “%s” does not fit its code."),
                              handler->graph->descriptor.id);
}

static bool read_handler(RnWorld *world, JsonNode *node, RnHandler *handler, GError **error) {
    const RnParameter modes = {.choices = RN_CHOICES("parallel", "ignore", "restart", "queue")};
    const char *event = rn_json_as_string(member_of(node, "event"));
    const char *mode_name = rn_json_as_string(member_of(node, "mode"));
    int mode = mode_name ? rn_parameter_find_choice(&modes, mode_name) : RN_MODE_PARALLEL;
    if (event && g_str_has_prefix(event, RN_BRAIN_PREFIX))
        return rn_brain_handler_read(world, handler, json_node_get_object(node)) || refuse_handler(handler, error);
    handler->topic = event ? rn_topic_get(world, event) : NULL;
    if (event && !handler->topic) {
        g_set_error(error, RN_PACKAGE_ERROR, RN_PACKAGE_ERROR_NEWER,
                    _("The game listens to “%s”, which this version of Runnel does not have."), event);
        return false;
    }
    handler->name = rn_json_as_string(member_of(node, "name"));
    handler->any_object = is_set(node, "anyObject");
    if (!event || mode < 0 || !read_functions(world->program.module, node, handler))
        return refuse_handler(handler, error);
    handler->topic->is_told |= handler->graph->is_local;
    handler->topic->limits = member_of(node, "limits");
    handler->mode = (uint8_t)mode;
    handler->plain = mode == RN_MODE_PARALLEL && handler->filter == RN_NO_FILTER;
    if (mode != RN_MODE_PARALLEL)
        handler->lane = handler->graph->lane_count++;
    return true;
}

/* The nodes' own state has no fields, but its references have to be released too. */
static void add_hidden_refs(RnGraphCode *graph, RnTypeList types, unsigned named_count) {
    size_t offset = offsetof(RnScript, variables);
    for (unsigned i = 0; i < types.count; i++) {
        if (i >= named_count && rn_type_is_ref(types.types[i]))
            g_array_append_val(graph->type->ref_offsets, offset);
        offset += rn_type_width(types.types[i]) * sizeof(RnSlot);
    }
}

static bool read_graph(RnWorld *world, JsonNode *node, GError **error) {
    RnProgram *program = &world->program;
    RnGraphCode *graph = g_new0(RnGraphCode, 1);
    g_ptr_array_add(program->graphs, graph);
    const char *name = rn_json_as_string(member_of(node, "name"));
    JsonNode *variables = member_of(node, "variables"), *handlers = member_of(node, "handlers");
    const RnComponentType *hidden = name ? g_hash_table_lookup(world->components.by_id, name) : NULL;
    if (!name || (hidden && hidden->graph) || hidden == world->object_type ||
        !rn_program_read_index(member_of(node, "shape"), program->module->shape_count, &graph->shape) ||
        program->types_by_shape[graph->shape] ||
        !read_variables(graph, variables, program->module->shapes[graph->shape].variables) ||
        (g_str_has_suffix(name, ".brain") && !rn_brain_code_read(world, graph, json_node_get_object(node))))
        return rn_package_damaged(error, _("The graph “%s” does not fit its code."), name ? name : "");
    graph->descriptor.id = name;
    graph->is_local = is_set(node, "local");
    program->has_local_graphs |= graph->is_local;
    graph->entry = json_node_get_object(node);
    graph->file = rn_json_as_string(member_of(node, "file"));

    graph->handlers = program->handlers + program->handler_count;
    for (; graph->handler_count < length_of(handlers); graph->handler_count++) {
        RnHandler *handler = &program->handlers[program->handler_count++];
        handler->graph = graph;
        if (!read_handler(world, element_of(handlers, graph->handler_count), handler, error))
            return false;
    }

    if (graph->brain && !graph->brain->decide)
        return rn_package_damaged(error, _("The graph “%s” does not fit its code."), name);

    RnTypeList types = program->module->shapes[graph->shape].variables;
    graph->lanes_offset = offsetof(RnScript, variables) + rn_type_list_width(types) * sizeof(RnSlot);
    graph->descriptor.size = graph->lanes_offset + graph->lane_count * sizeof(RnLane);
    graph->type = rn_components_add_type(&world->components, &graph->descriptor, graph);
    program->types_by_shape[graph->shape] = graph->type;
    add_hidden_refs(graph, types, length_of(variables));
    return true;
}

static bool read_graphs(RnWorld *world, GError **error) {
    RnProgram *program = &world->program;
    JsonNode *graphs = rn_program_setting(program, "graphs");
    unsigned handler_count = 0;
    for (unsigned i = 0; i < length_of(graphs); i++)
        handler_count += length_of(member_of(element_of(graphs, i), "handlers"));
    program->handlers = g_new0(RnHandler, handler_count + 1);
    program->types_by_shape = g_new0(RnComponentType *, program->module->shape_count);
    for (unsigned i = 0; i < length_of(graphs); i++)
        if (!read_graph(world, element_of(graphs, i), error))
            return false;
    return true;
}

static bool index_handlers(RnProgram *program, GError **error) {
    if ((guint64)program->graphs->len * program->topics->len > MOST_TABLE_ENTRIES)
        return rn_package_damaged(error, _("The game has too many graphs and messages together."));
    for (unsigned i = 0; i < program->graphs->len; i++) {
        RnGraphCode *graph = program->graphs->pdata[i];
        graph->handlers_by_topic = g_new0(RnHandler *, program->topics->len);
        for (RnHandler *handler = graph->handlers + graph->handler_count; handler != graph->handlers;) {
            if ((--handler)->any_object || handler->role != RN_ROLE_OF_EVENT)
                continue;
            handler->next = graph->handlers_by_topic[handler->topic->index];
            graph->handlers_by_topic[handler->topic->index] = handler;
        }
    }
    return true;
}

static bool probe(void *context, const RnCallFrame *frame) {
    const RnObserver *observer = &((RnWorld *)context)->observer;
    return observer->probe && observer->probe(observer->context, frame);
}

RnHost rn_program_host(RnWorld *world) {
    return (RnHost){
        .context = world,
        .bind_function = rn_bind_function,
        .bind_field = rn_bind_field,
        .find_holder = rn_find_holder,
        .find_instance = rn_find_instance,
        .read_field = rn_read_field,
        .write_field = rn_write_field,
        .name_object = rn_world_name_object,
        .probe = probe,
    };
}

static bool load_code(RnWorld *world, GBytes *code, GError **error) {
    const RnHost host = rn_program_host(world);
    RnModuleError problem;
    world->program.module = rn_module_read(g_bytes_get_data(code, NULL), g_bytes_get_size(code), &problem);
    if (!world->program.module)
        return rn_package_damaged(error, _("The game’s code is damaged: %s"), problem.message);
    if (!read_graphs(world, error))
        return false;
    world->vm = rn_vm_new(world->program.module, &world->heap, &host, &problem);
    if (!world->vm) {
        g_autofree char *cause = g_utf8_make_valid(problem.message, -1);
        g_set_error(error, RN_PACKAGE_ERROR, RN_PACKAGE_ERROR_NEWER,
                    _("The game needs something that this version of Runnel does not have: %s"), cause);
        return false;
    }
    return index_handlers(&world->program, error);
}

bool rn_program_load(RnWorld *world, GError **error) {
    RnProgram *program = &world->program;
    *program = (RnProgram){
        .graphs = g_ptr_array_new(),
        .topics = g_ptr_array_new(),
        .topics_by_name = g_hash_table_new(g_str_hash, g_str_equal),
        .bindings = g_ptr_array_new(),
        .field_bindings = g_ptr_array_new(),
    };
    program->start = rn_topic_get(world, RN_OBJECT_ID ".start");
    program->started = rn_topic_get(world, RN_OBJECT_ID ".started");
    program->tick = rn_topic_get(world, RN_OBJECT_ID ".tick");
    program->destroy = rn_topic_get(world, RN_OBJECT_ID ".destroy");
    program->tick->is_broadcast = true;
    program->manifest = rn_package_parse(world->package, RN_PACKAGE_MANIFEST, error);
    GBytes *code = rn_package_get(world->package, RN_PACKAGE_CODE);
    return program->manifest && (!code || load_code(world, code, error));
}

static void free_graph(RnWorld *world, RnGraphCode *graph) {
    rn_brain_code_free(world, graph->brain);
    g_free((RnField *)graph->descriptor.fields);
    g_clear_pointer(&graph->defaults, json_object_unref);
    g_free(graph->shared);
    g_free(graph->handlers_by_topic);
    g_free(graph);
}

void rn_program_clear(RnWorld *world, RnProgram *program) {
    for (unsigned i = 0; i < program->bindings->len; i++)
        rn_binding_free(world, program->bindings->pdata[i]);
    for (unsigned i = 0; i < program->field_bindings->len; i++)
        rn_field_binding_free(world, program->field_bindings->pdata[i]);
    for (unsigned i = 0; i < program->topics->len; i++)
        rn_topic_free(world, program->topics->pdata[i]);
    for (unsigned i = 0; i < program->graphs->len; i++)
        free_graph(world, program->graphs->pdata[i]);
    g_ptr_array_unref(program->bindings);
    g_ptr_array_unref(program->field_bindings);
    g_ptr_array_unref(program->topics);
    g_ptr_array_unref(program->graphs);
    g_hash_table_unref(program->topics_by_name);
    g_free(program->handlers);
    g_free(program->types_by_shape);
    g_clear_pointer(&program->module, rn_module_free);
    g_clear_pointer(&program->manifest, json_node_unref);
}
