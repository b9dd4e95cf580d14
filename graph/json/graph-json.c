/* The reader and the writer are together so that they agree on which keys are the model's and which are settings. */
#include "graph/json/graph-json.h"

#include "graph/json/outline.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/literal.h"
#include "runtime/schema/maxima.h"

#include <string.h>

enum {
    MAX_PIN_VALUES = 10000
};

static const char *const graph_keys[] = {"format", "help", "library", "local", "declarations", "nodes", "wires", NULL};
static const char *const node_keys[] = {"id", "type", "subject", "x", "y", "values", "formulas", NULL};
static const char *const declaration_keys[] = {"id", "type", "default", "results", "help", NULL};

/* A declaration's name is under the key that tells its kind. */
static const struct {
    const char *name, *members;
} kind_keys[] = {
    [RN_DECLARATION_VARIABLE] = {"variable", "members"},    [RN_DECLARATION_PROPERTY] = {"property", "members"},
    [RN_DECLARATION_FUNCTION] = {"function", "parameters"}, [RN_DECLARATION_MESSAGE] = {"message", "parameters"},
    [RN_DECLARATION_RECORD] = {"record", "members"},        [RN_DECLARATION_ENUM] = {"enum", "members"},
    [RN_DECLARATION_MEMBER] = {"name", "members"},
};

static bool is_declaration_key(RnDeclarationKind kind, const char *key) {
    return g_strv_contains(declaration_keys, key) || strcmp(key, kind_keys[kind].name) == 0 ||
           strcmp(key, kind_keys[kind].members) == 0;
}

/* Reading */

static unsigned count(JsonArray *array) {
    return array ? json_array_get_length(array) : 0;
}

static bool copy_string(const RnFileOutline *outline, JsonObject *object, const char *key, char **copy) {
    const char *string;
    if (!rn_outline_get_string(outline, object, key, &string))
        return false;
    *copy = g_strdup(string);
    return true;
}

/* Leaves `*number` alone if the key is missing. A bool comes out as 0 or 1. */
static bool get_scalar(const RnFileOutline *outline, JsonObject *object, const char *key, const RnType *type,
                       double *number) {
    JsonNode *typed = json_object_get_member(object, key);
    if (!typed)
        return true;
    g_autofree char *problem = NULL;
    g_autoptr(JsonNode) clean = rn_literal_clean(&(RnParameter){.type = type}, typed, &problem);
    if (!clean)
        return rn_outline_refuse(outline, typed, "%s: %s", key, problem);
    *number = json_node_get_double(clean);
    return true;
}

static bool read_declarations(const RnFileOutline *outline, JsonObject *owner, const char *key, bool are_members,
                              GPtrArray *declarations);

static bool fill_declaration(const RnFileOutline *outline, JsonObject *object, RnDeclaration *declaration) {
    for (RnJsonMember member = rn_json_members(object); rn_json_next(&member);) {
        if (strcmp(member.key, "default") == 0)
            declaration->initial = json_node_ref(member.value);
        else if (!is_declaration_key(declaration->kind, member.key))
            rn_settings_set(&declaration->settings, member.key, json_node_ref(member.value));
    }
    return copy_string(outline, object, "id", &declaration->id) &&
           copy_string(outline, object, "type", &declaration->type) &&
           copy_string(outline, object, "help", &declaration->help) &&
           read_declarations(outline, object, kind_keys[declaration->kind].members, true, declaration->members) &&
           read_declarations(outline, object, "results", true, declaration->results);
}

static bool read_declaration(const RnFileOutline *outline, JsonNode *json, bool is_member, GPtrArray *declarations) {
    JsonObject *object = rn_json_as_object(json);
    RnDeclarationKind kind = is_member ? RN_DECLARATION_MEMBER : RN_DECLARATION_VARIABLE;
    RnDeclarationKind last = is_member ? RN_DECLARATION_MEMBER : RN_DECLARATION_ENUM;
    while (object && kind < last && !json_object_has_member(object, kind_keys[kind].name))
        kind++;
    const char *name = is_member ? rn_json_as_string(json) : NULL;
    if (object && !rn_outline_get_string(outline, object, kind_keys[kind].name, &name))
        return false;
    if (!name && is_member)
        return rn_outline_refuse(outline, json,
                                 _("A member should look like { \"name\": \"hp\", \"type\": \"number\" }."));
    if (!name)
        return rn_outline_refuse(outline, json,
                                 _("A declaration needs its name under one of the keys variable, property, function, "
                                   "message, record or enum."));
    RnDeclaration *declaration = rn_declaration_new(kind, name, NULL);
    declaration->line = rn_json_line(outline->lines, json);
    g_ptr_array_add(declarations, declaration);
    return !object || fill_declaration(outline, object, declaration);
}

static bool read_declarations(const RnFileOutline *outline, JsonObject *owner, const char *key, bool are_members,
                              GPtrArray *declarations) {
    JsonArray *array;
    bool is_sound = rn_outline_get_array(outline, owner, key, &array);
    for (unsigned i = 0; is_sound && i < count(array); i++)
        is_sound = read_declaration(outline, json_array_get_element(array, i), are_members, declarations);
    return is_sound;
}

static bool read_pin_values(const RnFileOutline *outline, JsonNode *json, RnNode *node) {
    JsonObject *object = json_node_get_object(json), *values, *formulas;
    if (!rn_outline_get_object(outline, object, "values", &values) ||
        !rn_outline_get_object(outline, object, "formulas", &formulas))
        return false;
    /* Each pin is found by a search, so their number must be bounded. */
    if ((values ? json_object_get_size(values) : 0) + (formulas ? json_object_get_size(formulas) : 0) >
        MAX_PIN_VALUES) {
        rn_report(outline->diagnostics, RN_PROBLEM_LIMIT, (RnPlace){outline->file, rn_json_line(outline->lines, json)},
                  _("This node is over the limit of %d pin values."), MAX_PIN_VALUES);
        return false;
    }
    for (RnJsonMember value = rn_json_members(values); rn_json_next(&value);)
        rn_node_set_literal(node, value.key, json_node_ref(value.value));
    for (RnJsonMember formula = rn_json_members(formulas); rn_json_next(&formula);) {
        const char *text;
        if (rn_node_get_value(node, formula.key))
            return rn_outline_refuse(outline, formula.value,
                                     _("“%s” has both a value and a formula. Remove one of them."), formula.key);
        if (!rn_outline_get_string(outline, formulas, formula.key, &text))
            return false;
        rn_node_set_formula(node, formula.key, text);
    }
    return true;
}

static bool read_node(const RnFileOutline *outline, JsonNode *json, RnGraph *graph) {
    JsonObject *object = rn_json_as_object(json);
    const char *id = NULL, *type = NULL, *subject = NULL;
    if (object &&
        !(rn_outline_get_string(outline, object, "id", &id) && rn_outline_get_string(outline, object, "type", &type) &&
          rn_outline_get_string(outline, object, "subject", &subject)))
        return false;
    if (!id || !type)
        return rn_outline_refuse(outline, json, _("A node needs an \"id\" and a \"type\"."));
    if (rn_graph_find_node(graph, id))
        return rn_outline_refuse(outline, json, _("Two nodes have the id “%.100s”. Give this one another."), id);

    RnNode *node = rn_node_new(id, type, subject);
    rn_graph_insert_node(graph, -1, node);
    node->placed = json_object_has_member(object, "x") || json_object_has_member(object, "y");
    for (RnJsonMember member = rn_json_members(object); rn_json_next(&member);)
        if (!g_strv_contains(node_keys, member.key))
            rn_settings_set(&node->settings, member.key, json_node_ref(member.value));
    return get_scalar(outline, object, "x", &rn_type_number, &node->x) &&
           get_scalar(outline, object, "y", &rn_type_number, &node->y) && read_pin_values(outline, json, node);
}

static bool read_wire(const RnFileOutline *outline, JsonNode *json, RnGraph *graph) {
    JsonArray *array = rn_json_as_array(json);
    const char *ends[4];
    for (unsigned i = 0; i < G_N_ELEMENTS(ends); i++) {
        ends[i] = count(array) == G_N_ELEMENTS(ends) ? rn_json_as_string(json_array_get_element(array, i)) : NULL;
        if (!ends[i])
            return rn_outline_refuse(outline, json, _("A wire should be four texts: [node, output, node, input]."));
    }
    rn_graph_add_wire(graph, ends[0], ends[1], ends[2], ends[3]);
    return true;
}

static bool read_nodes_and_wires(const RnFileOutline *outline, JsonObject *object, RnGraph *graph) {
    JsonArray *nodes, *wires;
    if (!rn_outline_get_array(outline, object, "nodes", &nodes) ||
        !rn_outline_get_array(outline, object, "wires", &wires))
        return false;
    if (count(nodes) > RN_MAX_NODES) {
        rn_report(outline->diagnostics, RN_PROBLEM_LIMIT, (RnPlace){.file = outline->file},
                  _("This graph is over the limit of %d nodes. Split it into several."), RN_MAX_NODES);
        return false;
    }
    for (unsigned i = 0; i < count(nodes); i++)
        if (!read_node(outline, json_array_get_element(nodes, i), graph))
            return false;
    for (unsigned i = 0; i < count(wires); i++)
        if (!read_wire(outline, json_array_get_element(wires, i), graph))
            return false;
    return true;
}

static void keep_unknown_keys(const RnFileOutline *outline, JsonObject *object, RnGraph *graph) {
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    for (const char *const *key = graph_keys; *key; key++)
        g_ptr_array_add(known, (void *)*key);
    for (RnJsonMember member = rn_json_members(object); rn_json_next(&member);) {
        if (g_strv_contains(graph_keys, member.key))
            continue;
        rn_settings_set(&graph->settings, member.key, json_node_ref(member.value));
        RnPlace place = {outline->file, rn_json_line(outline->lines, member.value)};
        rn_report(outline->diagnostics, RN_PROBLEM_UNKNOWN_KEY, place, "%.100s: %s", member.key,
                  _("This key is not known, so it does nothing."));
        rn_report_suggestion(outline->diagnostics, member.key, known);
    }
}

RnGraph *rn_graph_from_json(const char *text, const char *file, RnDiagnostics *diagnostics) {
    g_autoptr(RnJsonLines) lines = NULL;
    g_autoptr(JsonObject) object = rn_outline_parse(text, file, &lines, diagnostics);
    if (!object)
        return NULL;
    RnFileOutline outline = {file, lines, diagnostics};
    g_autoptr(RnGraph) graph = rn_graph_new(file);
    double is_library = false, is_local = false;
    if (!copy_string(&outline, object, "help", &graph->help) ||
        !get_scalar(&outline, object, "library", &rn_type_bool, &is_library) ||
        !get_scalar(&outline, object, "local", &rn_type_bool, &is_local) ||
        !read_declarations(&outline, object, "declarations", false, graph->declarations) ||
        !read_nodes_and_wires(&outline, object, graph))
        return NULL;
    graph->is_library = is_library != 0;
    graph->is_local = is_local != 0;
    keep_unknown_keys(&outline, object, graph);
    return g_steal_pointer(&graph);
}

/* Writing */

static void append_key(GString *out, const char *key) {
    g_string_append(out, out->str[out->len - 1] == '{' ? " " : ", ");
    rn_json_append_string(out, key);
    g_string_append(out, ": ");
}

/* These two leave out a NULL value. */
static void append_string_member(GString *out, const char *key, const char *value) {
    if (!value)
        return;
    append_key(out, key);
    rn_json_append_string(out, value);
}

static void append_member(GString *out, const char *key, JsonNode *value) {
    if (!value)
        return;
    append_key(out, key);
    rn_json_append(out, value);
}

static void append_declaration(GString *out, const void *item);

static void append_members(GString *out, const char *key, const GPtrArray *members) {
    if (members->len == 0)
        return;
    append_key(out, key);
    for (unsigned i = 0; i < members->len; i++)
        append_declaration(g_string_append(out, i == 0 ? "[" : ", "), members->pdata[i]);
    g_string_append_c(out, ']');
}

static void append_declaration(GString *out, const void *item) {
    const RnDeclaration *declaration = item;
    g_string_append_c(out, '{');
    append_string_member(out, kind_keys[declaration->kind].name, declaration->name);
    append_string_member(out, "id", declaration->id);
    append_string_member(out, "type", declaration->type);
    append_member(out, "default", declaration->initial);
    append_members(out, kind_keys[declaration->kind].members, declaration->members);
    append_members(out, "results", declaration->results);
    for (RnJsonMember setting = rn_json_members(declaration->settings); rn_json_next(&setting);)
        if (!is_declaration_key(declaration->kind, setting.key))
            append_member(out, setting.key, setting.value);
    append_string_member(out, "help", declaration->help);
    g_string_append(out, " }");
}

static void append_pin_values(GString *out, const RnNode *node, bool formulas) {
    bool is_open = false;
    for (unsigned i = 0; node->values && i < node->values->len; i++) {
        const RnPinValue *value = &g_array_index(node->values, RnPinValue, i);
        if (formulas != (value->formula != NULL))
            continue;
        if (!is_open)
            g_string_append(out, formulas ? ", \"formulas\": {" : ", \"values\": {");
        is_open = true;
        append_string_member(out, value->pin, value->formula);
        append_member(out, value->pin, value->literal);
    }
    g_string_append(out, is_open ? " }" : "");
}

static void append_node(GString *out, const void *item) {
    const RnNode *node = item;
    g_string_append_c(out, '{');
    append_string_member(out, "id", node->id);
    append_string_member(out, "type", node->type);
    append_string_member(out, "subject", node->subject);
    if (node->placed) {
        rn_json_append_number(g_string_append(out, ", \"x\": "), node->x);
        rn_json_append_number(g_string_append(out, ", \"y\": "), node->y);
    }
    append_pin_values(out, node, false);
    append_pin_values(out, node, true);
    for (RnJsonMember setting = rn_json_members(node->settings); rn_json_next(&setting);)
        if (!g_strv_contains(node_keys, setting.key))
            append_member(out, setting.key, setting.value);
    g_string_append(out, " }");
}

static void append_wire(GString *out, const void *item) {
    const RnWire *wire = item;
    const char *ends[] = {wire->from, wire->from_pin, wire->to, wire->to_pin};
    for (size_t i = 0; i < G_N_ELEMENTS(ends); i++)
        rn_json_append_string(g_string_append(out, i == 0 ? "[" : ", "), ends[i]);
    g_string_append_c(out, ']');
}

static void append_flag(GString *out, const char *key, bool is_set) {
    if (!is_set)
        return;
    rn_outline_append_key(out, key);
    g_string_append(out, "true");
}

static void append_section(GString *out, const char *key, const GPtrArray *items,
                           void (*append_item)(GString *, const void *)) {
    if (items->len == 0)
        return;
    rn_outline_append_key(out, key);
    for (unsigned i = 0; i < items->len; i++)
        append_item(g_string_append(out, i == 0 ? "[\n    " : ",\n    "), items->pdata[i]);
    g_string_append(out, "\n  ]");
}

char *rn_graph_to_json(const RnGraph *graph) {
    GString *out = rn_outline_begin();
    if (graph->help) {
        rn_outline_append_key(out, "help");
        rn_json_append_string(out, graph->help);
    }
    append_flag(out, "library", graph->is_library);
    append_flag(out, "local", graph->is_local);
    for (RnJsonMember setting = rn_json_members(graph->settings); rn_json_next(&setting);) {
        if (g_strv_contains(graph_keys, setting.key))
            continue;
        rn_outline_append_key(out, setting.key);
        rn_json_append(out, setting.value);
    }
    append_section(out, "declarations", graph->declarations, append_declaration);
    append_section(out, "nodes", graph->nodes, append_node);
    append_section(out, "wires", graph->wires, append_wire);
    return rn_outline_end(out);
}
