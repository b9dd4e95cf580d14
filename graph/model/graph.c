#include "graph/model/graph.h"

#include "graph/model/brain.h"
#include "runtime/schema/json.h"

#include <string.h>

static JsonNode *copy_literal(JsonNode *literal) {
    return literal ? rn_json_copy(literal) : NULL;
}

bool rn_literal_equal(JsonNode *a, JsonNode *b) {
    if (!a || !b)
        return a == b;
    if (rn_json_is_number(a) && rn_json_is_number(b))
        return json_node_get_double(a) == json_node_get_double(b);
    if (rn_json_as_string(a) && rn_json_as_string(b))
        return g_str_equal(json_node_get_string(a), json_node_get_string(b));
    g_autofree char *first = rn_json_to_line(a), *second = rn_json_to_line(b);
    return g_str_equal(first, second);
}

static JsonObject *copy_settings(JsonObject *settings) {
    if (!settings)
        return NULL;
    g_autoptr(JsonNode) node = json_node_init_object(json_node_alloc(), settings);
    g_autoptr(JsonNode) copy = rn_json_copy(node);
    return json_node_dup_object(copy);
}

static JsonNode *find_setting(JsonObject *settings, const char *key, GType type) {
    JsonNode *node = settings ? json_object_get_member(settings, key) : NULL;
    return node && json_node_get_value_type(node) == type ? node : NULL;
}

const char *rn_settings_get_string(JsonObject *settings, const char *key, const char *fallback) {
    JsonNode *node = find_setting(settings, key, G_TYPE_STRING);
    return node ? json_node_get_string(node) : fallback;
}

double rn_settings_get_number(JsonObject *settings, const char *key, double fallback) {
    JsonNode *node = find_setting(settings, key, G_TYPE_DOUBLE);
    if (!node)
        node = find_setting(settings, key, G_TYPE_INT64);
    return node ? json_node_get_double(node) : fallback;
}

bool rn_settings_get_bool(JsonObject *settings, const char *key, bool fallback) {
    JsonNode *node = find_setting(settings, key, G_TYPE_BOOLEAN);
    return node ? json_node_get_boolean(node) : fallback;
}

void rn_settings_set(JsonObject **settings, const char *key, JsonNode *value) {
    if (value && !*settings)
        *settings = json_object_new();
    if (value)
        json_object_set_member(*settings, key, value);
    else if (*settings && json_object_has_member(*settings, key))
        json_object_remove_member(*settings, key);
}

bool rn_is_identifier(const char *name) {
    static const char *const reserved[] = {"and",  "await", "break", "continue", "else", "false", "for",
                                           "goto", "if",    "let",   "none",     "not",  "or",    "return",
                                           "self", "this",  "true",  "while",    NULL};
    if (!*name || !g_utf8_validate(name, -1, NULL) || g_unichar_isdigit(g_utf8_get_char(name)))
        return false;
    for (const char *at = name; *at; at = g_utf8_next_char(at))
        if (*at != '_' && !g_unichar_isalnum(g_utf8_get_char(at)))
            return false;
    return !g_strv_contains(reserved, name);
}

void rn_number_name(char **name, const char *stem, unsigned number) {
    g_free(*name);
    *name = g_strdup_printf("%s%u", stem, number);
}

/* Nodes */

static void pin_value_clear(void *data) {
    RnPinValue *value = data;
    g_free(value->pin);
    g_clear_pointer(&value->literal, json_node_unref);
    g_free(value->formula);
}

RnNode *rn_node_new(const char *id, const char *type, const char *subject) {
    RnNode *node = g_new(RnNode, 1);
    *node = (RnNode){.id = g_strdup(id), .type = g_strdup(type), .subject = g_strdup(subject)};
    return node;
}

const RnPinValue *rn_node_get_value(const RnNode *node, const char *pin) {
    for (unsigned i = 0; node->values && i < node->values->len; i++)
        if (strcmp(g_array_index(node->values, RnPinValue, i).pin, pin) == 0)
            return &g_array_index(node->values, RnPinValue, i);
    return NULL;
}

static void append_value(RnNode *node, RnPinValue value) {
    if (!node->values) {
        node->values = g_array_sized_new(FALSE, FALSE, sizeof(RnPinValue), 2);
        g_array_set_clear_func(node->values, pin_value_clear);
    }
    g_array_append_val(node->values, value);
}

/* Keeps a pin's place among the values, so that editing one changes as little of the file as it can. */
static void set_value(RnNode *node, const char *pin, JsonNode *literal, const char *formula) {
    RnPinValue *old = (RnPinValue *)rn_node_get_value(node, pin);
    if (!literal && !formula) {
        if (old)
            g_array_remove_index(node->values, (unsigned)(old - &g_array_index(node->values, RnPinValue, 0)));
        return;
    }
    RnPinValue value = {g_strdup(pin), literal, g_strdup(formula)};
    if (old) {
        pin_value_clear(old);
        *old = value;
    } else {
        append_value(node, value);
    }
}

void rn_node_set_literal(RnNode *node, const char *pin, JsonNode *literal) {
    set_value(node, pin, literal, NULL);
}

void rn_node_set_formula(RnNode *node, const char *pin, const char *formula) {
    set_value(node, pin, NULL, formula);
}

JsonObject *rn_node_output_names(const RnNode *node) {
    JsonNode *names = find_setting(node->settings, "names", JSON_TYPE_OBJECT);
    return names ? json_node_get_object(names) : NULL;
}

const char *rn_node_get_output_name(const RnNode *node, const char *pin) {
    return rn_settings_get_string(rn_node_output_names(node), pin, NULL);
}

void rn_node_set_output_name(RnNode *node, const char *pin, const char *name) {
    g_autoptr(JsonObject) names = rn_node_output_names(node) ? json_object_ref(rn_node_output_names(node)) : NULL;
    rn_settings_set(&names, pin, name ? rn_json_new_string(name) : NULL);
    bool any = names && json_object_get_size(names) > 0;
    rn_settings_set(&node->settings, "names", any ? json_node_init_object(json_node_alloc(), names) : NULL);
}

RnNode *rn_node_copy(const RnNode *node) {
    RnNode *copy = rn_node_new(node->id, node->type, node->subject);
    copy->x = node->x;
    copy->y = node->y;
    copy->placed = node->placed;
    copy->line = node->line;
    copy->settings = copy_settings(node->settings);
    for (unsigned i = 0; node->values && i < node->values->len; i++) {
        const RnPinValue *value = &g_array_index(node->values, RnPinValue, i);
        append_value(copy, (RnPinValue){g_strdup(value->pin), copy_literal(value->literal), g_strdup(value->formula)});
    }
    return copy;
}

void rn_node_free(RnNode *node) {
    g_free(node->id);
    g_free(node->type);
    g_free(node->subject);
    g_clear_pointer(&node->values, g_array_unref);
    g_clear_pointer(&node->settings, json_object_unref);
    g_free(node);
}

/* Wires */

RnWire *rn_wire_new(const char *from, const char *from_pin, const char *to, const char *to_pin) {
    RnWire *wire = g_new(RnWire, 1);
    *wire = (RnWire){g_strdup(from), g_strdup(from_pin), g_strdup(to), g_strdup(to_pin)};
    return wire;
}

void rn_wire_free(RnWire *wire) {
    g_free(wire->from);
    g_free(wire->from_pin);
    g_free(wire->to);
    g_free(wire->to_pin);
    g_free(wire);
}

static char *wire_key(const char *node, const char *pin) {
    return g_strconcat(node, "\n", pin, NULL);
}

GHashTable *rn_wire_index_new(const RnGraph *graph) {
    GHashTable *index = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned i = 0; i < graph->wires->len; i++) {
        RnWire *wire = graph->wires->pdata[i];
        char *key =
            rn_pin_is_run(wire->from_pin) ? wire_key(wire->from, wire->from_pin) : wire_key(wire->to, wire->to_pin);
        g_hash_table_insert(index, key, wire);
    }
    return index;
}

const RnWire *rn_wire_index_find(GHashTable *index, const char *node, const char *pin) {
    g_autofree char *key = wire_key(node, pin);
    return g_hash_table_lookup(index, key);
}

/* Declarations */

static GPtrArray *declarations_new(void) {
    return g_ptr_array_new_with_free_func((GDestroyNotify)rn_declaration_free);
}

static void copy_declarations(GPtrArray *to, const GPtrArray *from) {
    for (unsigned i = 0; i < from->len; i++)
        g_ptr_array_add(to, rn_declaration_copy(from->pdata[i]));
}

RnDeclaration *rn_declaration_new(RnDeclarationKind kind, const char *name, const char *type) {
    RnDeclaration *declaration = g_new(RnDeclaration, 1);
    *declaration = (RnDeclaration){
        .kind = kind,
        .name = g_strdup(name),
        .type = g_strdup(type),
        .members = declarations_new(),
        .results = declarations_new(),
    };
    return declaration;
}

RnDeclaration *rn_declaration_copy(const RnDeclaration *declaration) {
    RnDeclaration *copy = rn_declaration_new(declaration->kind, declaration->name, declaration->type);
    copy->id = g_strdup(declaration->id);
    copy->help = g_strdup(declaration->help);
    copy->initial = copy_literal(declaration->initial);
    copy->line = declaration->line;
    copy->settings = copy_settings(declaration->settings);
    copy_declarations(copy->members, declaration->members);
    copy_declarations(copy->results, declaration->results);
    return copy;
}

void rn_declaration_free(RnDeclaration *declaration) {
    g_free(declaration->name);
    g_free(declaration->id);
    g_free(declaration->help);
    g_free(declaration->type);
    g_clear_pointer(&declaration->initial, json_node_unref);
    g_ptr_array_unref(declaration->members);
    g_ptr_array_unref(declaration->results);
    g_clear_pointer(&declaration->settings, json_object_unref);
    g_free(declaration);
}

/* Graphs */

char *rn_graph_name_of(const char *file) {
    if (rn_path_is_brain(file))
        return g_strndup(file, strlen(file) - (g_str_has_suffix(file, ".json") ? strlen(".json") : 0));
    g_autofree char *base = g_path_get_basename(file);
    return g_strndup(base, strcspn(base, "."));
}

RnGraph *rn_graph_new(const char *file) {
    RnGraph *graph = g_new(RnGraph, 1);
    *graph = (RnGraph){
        .name = rn_graph_name_of(file),
        .file = g_strdup(file),
        .declarations = declarations_new(),
        .nodes = g_ptr_array_new_with_free_func((GDestroyNotify)rn_node_free),
        .wires = g_ptr_array_new_with_free_func((GDestroyNotify)rn_wire_free),
        .nodes_by_id = g_hash_table_new(g_str_hash, g_str_equal),
    };
    return graph;
}

RnGraph *rn_graph_copy(const RnGraph *graph) {
    RnGraph *copy = rn_graph_new(graph->file);
    copy->help = g_strdup(graph->help);
    copy->is_library = graph->is_library;
    copy->is_local = graph->is_local;
    copy->settings = copy_settings(graph->settings);
    copy_declarations(copy->declarations, graph->declarations);
    for (unsigned i = 0; i < graph->nodes->len; i++)
        rn_graph_insert_node(copy, -1, rn_node_copy(graph->nodes->pdata[i]));
    for (unsigned i = 0; i < graph->wires->len; i++) {
        const RnWire *wire = graph->wires->pdata[i];
        rn_graph_add_wire(copy, wire->from, wire->from_pin, wire->to, wire->to_pin);
    }
    return copy;
}

void rn_graph_free(RnGraph *graph) {
    if (graph->syntax)
        graph->free_syntax(graph->syntax);
    g_free(graph->name);
    g_free(graph->file);
    g_free(graph->help);
    g_hash_table_unref(graph->nodes_by_id);
    g_ptr_array_unref(graph->declarations);
    g_ptr_array_unref(graph->nodes);
    g_ptr_array_unref(graph->wires);
    g_clear_pointer(&graph->settings, json_object_unref);
    g_free(graph);
}

RnNode *rn_graph_find_node(const RnGraph *graph, const char *id) {
    return g_hash_table_lookup(graph->nodes_by_id, id);
}

RnDeclaration *rn_graph_find_of_kind(const RnGraph *graph, RnDeclarationKind kind, const char *name) {
    for (unsigned i = 0; i < graph->declarations->len; i++) {
        RnDeclaration *declaration = graph->declarations->pdata[i];
        if (rn_namespace_of(declaration->kind) == rn_namespace_of(kind) && strcmp(declaration->name, name) == 0)
            return declaration;
    }
    return NULL;
}

RnDeclaration *rn_graph_find_declaration(const RnGraph *graph, const char *name) {
    return rn_graph_find_of_kind(graph, RN_DECLARATION_VARIABLE, name)
           ?: rn_graph_find_of_kind(graph, RN_DECLARATION_RECORD, name)
           ?: rn_graph_find_of_kind(graph, RN_DECLARATION_MESSAGE, name);
}

char *rn_graph_new_node_id(const RnGraph *graph) {
    /* Without vowels, so that ids spell no words. */
    static const char letters[] = "bcdfghjkmnpqrstvwxz23456789";
    char id[7] = "";
    do {
        for (size_t i = 0; i + 1 < sizeof id; i++)
            id[i] = letters[g_random_int_range(0, sizeof letters - 1)];
    } while (rn_graph_find_node(graph, id));
    return g_strdup(id);
}

void rn_graph_insert_node(RnGraph *graph, int index, RnNode *node) {
    bool is_new = g_hash_table_insert(graph->nodes_by_id, node->id, node);
    g_assert(is_new);
    g_ptr_array_insert(graph->nodes, index, node);
}

RnNode *rn_graph_steal_node(RnGraph *graph, unsigned index) {
    RnNode *node = g_ptr_array_steal_index(graph->nodes, index);
    g_hash_table_remove(graph->nodes_by_id, node->id);
    return node;
}

RnWire *rn_graph_add_wire(RnGraph *graph, const char *from, const char *from_pin, const char *to, const char *to_pin) {
    RnWire *wire = rn_wire_new(from, from_pin, to, to_pin);
    g_ptr_array_add(graph->wires, wire);
    return wire;
}
