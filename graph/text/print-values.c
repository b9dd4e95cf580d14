/* Prints value nodes as expressions, and gives results their names. */
#include "graph/text/printer.h"
#include "runtime/schema/json.h"

#include <string.h>

enum {
    /* A deeper expression is split, which keeps it inside the nesting limit. */
    DEEPEST = 40
};

static void print_vertex(RnTextPrinter *printer, const RnVertex *vertex, unsigned output, RnBinding loosest);

/* Names */

static bool is_parameter(const RnTextPrinter *printer, const char *name) {
    for (const RnParameter *parameter = printer->function ? printer->function->member->parameters : NULL;
         parameter && parameter->id; parameter++)
        if (strcmp(parameter->id, name) == 0)
            return true;
    return false;
}

bool rn_printer_is_shadowed(const RnTextPrinter *printer, const char *name) {
    return g_hash_table_contains(printer->analysis->graph->fields, name) || is_parameter(printer, name);
}

static bool is_free(RnTextPrinter *printer, const char *name) {
    RnOwner owner;
    return !g_hash_table_contains(printer->taken, name) && !rn_printer_is_shadowed(printer, name) &&
           !g_hash_table_contains(printer->scope->types, name) && strcmp(name, "_") != 0 &&
           !(rn_scope_find_owner(printer->scope, name, NULL, false, &owner) &&
             (owner.global || owner.descriptor->kind == RN_DESCRIPTOR_SERVICE ||
              (owner.graph && owner.graph->graph->is_library)));
}

static RnPrintedName *name_for(RnTextPrinter *printer, const void *key, const char *wish) {
    RnPrintedName *known = g_hash_table_lookup(printer->names, key);
    if (known)
        return known;
    const char *stem = wish && rn_is_identifier(wish) ? wish : "value", *name = stem;
    unsigned number = MAX(GPOINTER_TO_UINT(g_hash_table_lookup(printer->taken, stem)), 1);
    while (!is_free(printer, name))
        name = rn_arena_printf(printer->arena, "%s%u", stem, ++number);
    g_hash_table_insert(printer->taken, (char *)name, NULL);
    g_hash_table_insert(printer->taken, (char *)stem, GUINT_TO_POINTER(number));
    known = RN_MAKE(printer->arena, RnPrintedName, name);
    g_hash_table_insert(printer->names, (void *)key, known);
    return known;
}

static RnPrintedName *name_of_output(RnTextPrinter *printer, const RnVertex *vertex, unsigned output) {
    const char *id = vertex->form->outputs[output].id;
    const char *given = vertex->formula_pin ? NULL : rn_node_get_output_name(vertex->node, id);
    return name_for(printer, &vertex->outputs[output], given ? given : id + (*id == '@'));
}

const char *rn_declare_output(RnTextPrinter *printer, const RnVertex *vertex, unsigned output, bool is_needed) {
    if (!is_needed && vertex->outputs[output].readers == 0 &&
        !rn_node_get_output_name(vertex->node, vertex->form->outputs[output].id))
        return "_";
    RnPrintedName *name = name_of_output(printer, vertex, output);
    name->entry = printer->entry;
    return name->name;
}

void rn_declare_parameters(RnTextPrinter *printer, const RnVertex *function) {
    for (unsigned i = 0; i < function->form->output_count; i++) {
        RnPrintedName *name = g_hash_table_lookup(printer->names, &function->outputs[i]);
        name = name ? name : RN_MAKE(printer->arena, RnPrintedName, function->form->outputs[i].id);
        name->entry = printer->entry;
        g_hash_table_insert(printer->names, &function->outputs[i], name);
    }
}

static void print_name(RnTextPrinter *printer, RnPrintedName *name, const RnType *type) {
    printer->should_share_names |= name->entry != printer->entry;
    if (name->entry == 0 && !name->is_ahead) {
        name->is_ahead = true;
        printer->failed |= !rn_type_is_settled(type);
        g_string_append_printf(printer->aheads, "ahead %s: %s\n", name->name,
                               type ? rn_scope_spell_type(printer->scope, type) : "");
    }
    RN_PUT(printer, name->name);
}

/* Shared values */

bool rn_literal_needs_type(const RnType *type, JsonNode *literal) {
    JsonArray *array = type->kind == RN_TYPE_LIST ? rn_json_as_array(literal) : NULL;
    RnJsonMember first = rn_json_members(type->kind == RN_TYPE_MAP ? rn_json_as_object(literal) : NULL);
    if (array && json_array_get_length(array) > 0)
        return rn_literal_needs_type(type->item, json_array_get_element(array, 0));
    return rn_json_next(&first) ? rn_literal_needs_type(type->item, first.value) : type->item != NULL;
}

static bool is_untyped_literal(const RnTextPrinter *printer, const RnVertex *vertex, unsigned index) {
    const RnVertexInput *input = &vertex->inputs[index];
    const RnPin *pin = &vertex->form->inputs[index];
    bool is_told = (rn_type_is_settled(pin->type) && pin->about->hint != RN_HINT_PRINTED &&
                    (index > 0 || vertex->form->kind != RN_NODE_CALL)) ||
                   vertex->form->kind == RN_NODE_LET || (vertex->form->kind == RN_NODE_SET && !pin->is_place);
    return input->literal && !is_told && rn_literal_needs_type(input->literal_type, input->literal) &&
           !g_hash_table_contains(printer->names, input);
}

static void name_literal(RnTextPrinter *printer, const RnVertexInput *input) {
    RnPrintedName *name = name_for(printer, input, "empty");
    name->entry = printer->entry;
    rn_print_indent(printer);
    RN_PRINT(printer, "value %s: %s = ", name->name, rn_scope_spell_type(printer->scope, input->literal_type));
    rn_print_literal(printer, input->literal_type, input->literal, false);
    RN_PUT(printer, "\n");
}

static void name_value(RnTextPrinter *printer, const RnVertex *vertex, unsigned output) {
    rn_print_indent(printer);
    RN_PRINT(printer, "value %s = ", rn_declare_output(printer, vertex, output, true));
    print_vertex(printer, vertex, output, RN_BINDS_OR);
    RN_PUT(printer, "\n");
}

static bool is_short(const RnVertex *vertex) {
    RnNodeKind kind = vertex->form->kind;
    return kind == RN_NODE_SELF || (kind == RN_NODE_GET && !(vertex->form->has_target && vertex->inputs[0].from));
}

/* Gives the depth that the inputs will be printed with. If it only `looks`, it gives DEEPEST once one needs a name. */
static unsigned name_inputs(RnTextPrinter *printer, const RnVertex *vertex, bool looks) {
    /* Such a call is printed again for each result that is read, and for its exits. */
    bool is_repeated = vertex->form->kind == RN_NODE_CALL && !rn_form_stores_outputs(vertex->form) &&
                       (vertex->form->output_count > 1 || (vertex->form->runs && vertex->outputs[0].readers > 0));
    unsigned deepest = 0;
    for (unsigned i = 0; i < vertex->form->input_count; i++) {
        const RnVertexInput *input = &vertex->inputs[i];
        const RnVertex *source = input->from;
        bool is_expression = source && !rn_form_stores_outputs(source->form) &&
                             !g_hash_table_contains(printer->names, &source->outputs[input->output]);
        unsigned depth = is_expression ? name_inputs(printer, source, looks) + 1 : 0;
        bool is_shared = is_expression && !is_short(source) &&
                         (source->outputs[input->output].readers > 1 || (is_repeated && depth > 2));
        if (!is_shared && depth < DEEPEST && !is_untyped_literal(printer, vertex, i))
            deepest = MAX(deepest, depth);
        else if (looks)
            return DEEPEST;
        else if (source)
            name_value(printer, source, input->output);
        else
            name_literal(printer, input);
    }
    return deepest;
}

bool rn_has_shared_values(RnTextPrinter *printer, const RnVertex *vertex) {
    return name_inputs(printer, vertex, true) == DEEPEST;
}

void rn_print_shared_values(RnTextPrinter *printer, const RnVertex *vertex) {
    name_inputs(printer, vertex, false);
}

/* Calls and fields */

static bool is_overridden(RnTextPrinter *printer, const char *name) {
    return rn_scope_find_function(printer->scope, printer->analysis->graph, name) ||
           g_hash_table_contains(printer->scope->types, name);
}

void rn_print_built_in(RnTextPrinter *printer, const char *name) {
    RN_PRINT(printer, "%s%s", is_overridden(printer, name) ? "@" : "", name);
}

void rn_print_arguments(RnTextPrinter *printer, const RnVertex *vertex, unsigned first, bool by_name) {
    const char *separator = "";
    for (unsigned i = first; i < vertex->form->input_count; i++) {
        const RnPin *pin = &vertex->form->inputs[i];
        by_name |= !vertex->inputs[i].is_set;
        if (!vertex->inputs[i].is_set)
            continue;
        RN_PRINT(printer, "%s%s%s", separator, by_name ? pin->id + (*pin->id == '@') : "", by_name ? ": " : "");
        rn_print_input(printer, &vertex->inputs[i], RN_BINDS_OR);
        separator = ", ";
    }
}

static void print_owner(RnTextPrinter *printer, const RnVertex *vertex) {
    const RnForm *form = vertex->form;
    const char *key = form->owner.global ? form->owner.global : form->owner.key;
    if (form->has_target) {
        rn_print_input(printer, vertex->inputs, RN_BINDS_PRIMARY);
        if (form->owner.descriptor->kind != RN_DESCRIPTOR_OBJECT)
            RN_PRINT(printer, ".%s", key);
    } else if (key) {
        RN_PRINT(printer, "%s%s", rn_printer_is_shadowed(printer, key) ? "@" : "", key);
    }
    RN_PUT(printer, key ? "." : "");
}

void rn_print_access(RnTextPrinter *printer, const RnVertex *vertex) {
    const char *id = vertex->form->field->about.id;
    print_owner(printer, vertex);
    RN_PRINT(printer, "%s%s", !vertex->form->owner.descriptor && is_parameter(printer, id) ? "this." : "", id);
}

/* Whether the short spelling would be read back as this very member. */
static bool can_shorten(RnTextPrinter *printer, const RnVertex *vertex, unsigned flag) {
    const RnForm *form = vertex->form;
    const RnVertexInput *first = form->input_count > 0 && vertex->inputs[0].is_set ? vertex->inputs : NULL;
    const RnType *type = !first ? NULL : first->from ? first->from->outputs[first->output].type : first->literal_type;
    if (form->function || form->has_target || !(form->member->flags & flag) || (first && !rn_type_is_settled(type)))
        return false;
    const RnShorthand *match = rn_scope_match_shorthand(printer->scope, form->member->id, flag, type);
    if (!match && flag == RN_MEMBER_BARE)
        match = rn_scope_match_shorthand(printer->scope, form->member->id, flag, NULL);
    if (!match || match->member != form->member)
        return false;
    if (flag == RN_MEMBER_BARE)
        return !is_overridden(printer, form->member->id);
    return first && first->from && type->kind != RN_TYPE_OBJECT && type->kind != RN_TYPE_RECORD &&
           type->kind != RN_TYPE_NUMBER;
}

void rn_print_call(RnTextPrinter *printer, const RnVertex *vertex, bool is_statement) {
    const RnForm *form = vertex->form;
    bool is_property = !is_statement && form->input_count == 1 && can_shorten(printer, vertex, RN_MEMBER_PROPERTY);
    bool is_bare = !is_property && can_shorten(printer, vertex, RN_MEMBER_BARE);
    bool is_method = is_property || (!is_bare && can_shorten(printer, vertex, RN_MEMBER_METHOD));
    if (is_method) {
        rn_print_input(printer, vertex->inputs, RN_BINDS_PRIMARY);
        RN_PUT(printer, ".");
    } else if (!is_bare) {
        print_owner(printer, vertex);
    }
    RN_PUT(printer, form->member->id);
    if (is_property)
        return;
    RN_PUT(printer, "(");
    rn_print_arguments(printer, vertex, is_method || form->has_target, form->has_target && form->input_count > 3);
    RN_PUT(printer, ")");
}

/* Expressions */

static void print_all_inputs(RnTextPrinter *printer, const RnVertex *vertex, const char *opening, const char *closing) {
    RN_PUT(printer, opening);
    for (unsigned i = 0; i < vertex->form->input_count; i++) {
        RN_PUT(printer, i == 0 ? "" : vertex->form->kind == RN_NODE_MAP && i % 2 == 1 ? ": " : ", ");
        rn_print_input(printer, &vertex->inputs[i], RN_BINDS_OR);
    }
    RN_PUT(printer, closing);
}

static void print_format(RnTextPrinter *printer, const RnVertex *vertex) {
    RN_PUT(printer, "\"");
    for (const RnVertexInput *part = vertex->inputs; part < vertex->inputs + vertex->form->input_count; part++) {
        if (part->literal && part->literal_type->kind == RN_TYPE_TEXT) {
            rn_print_string(printer, rn_json_as_string(part->literal));
            continue;
        }
        RN_PUT(printer, "{");
        rn_print_input(printer, part, RN_BINDS_OR);
        RN_PUT(printer, "}");
    }
    RN_PUT(printer, "\"");
}

static void print_operator(RnTextPrinter *printer, const RnVertex *vertex, RnBinding loosest) {
    RnNodeKind kind = vertex->form->kind;
    RnBinding binding = rn_operator_binding(kind);
    bool is_infix = vertex->form->input_count == 2;
    RN_PUT(printer, binding < loosest ? "(" : "");
    if (is_infix)
        rn_print_input(printer, vertex->inputs, binding + rn_node_kind_is_comparison(kind));
    RN_PRINT(printer, "%s%s%s", is_infix ? " " : "", rn_node_types[kind].symbol, kind == RN_NODE_NEGATE ? "" : " ");
    rn_print_input(printer, &vertex->inputs[is_infix], binding + is_infix);
    RN_PUT(printer, binding < loosest ? ")" : "");
}

static void print_vertex(RnTextPrinter *printer, const RnVertex *vertex, unsigned output, RnBinding loosest) {
    const RnForm *form = vertex->form;
    switch (form->kind) {
    case RN_NODE_CALL:
        rn_print_call(printer, vertex, form->output_count > 1);
        if (form->output_count > 1)
            RN_PRINT(printer, ".%s", form->outputs[output].id);
        break;
    case RN_NODE_GET:
        rn_print_access(printer, vertex);
        break;
    case RN_NODE_SELF:
        RN_PUT(printer, "self");
        break;
    case RN_NODE_CONSTANT:
    case RN_NODE_REROUTE:
        rn_print_input(printer, vertex->inputs, loosest);
        break;
    case RN_NODE_SELECT:
    case RN_NODE_VEC2:
        rn_print_built_in(printer, rn_node_kind_type(form->kind));
        print_all_inputs(printer, vertex, "(", ")");
        break;
    case RN_NODE_FORMAT:
        print_format(printer, vertex);
        break;
    case RN_NODE_LIST:
    case RN_NODE_MAP:
        print_all_inputs(printer, vertex, form->kind == RN_NODE_LIST ? "[" : "{",
                         form->kind == RN_NODE_LIST ? "]" : "}");
        break;
    case RN_NODE_RECORD:
        RN_PRINT(printer, "%s%s(",
                 rn_scope_find_function(printer->scope, printer->analysis->graph, form->type->name) ? "@" : "",
                 form->type->name);
        rn_print_arguments(printer, vertex, 0, true);
        RN_PUT(printer, ")");
        break;
    case RN_NODE_TABLE:
        rn_print_built_in(printer, rn_node_kind_type(form->kind));
        RN_PRINT(printer, "(%s", form->type->name);
        print_all_inputs(printer, vertex, ", ", ")");
        break;
    case RN_NODE_MEMBER:
        rn_print_input(printer, vertex->inputs, RN_BINDS_PRIMARY);
        printer->failed |= !form->name || !rn_is_identifier(form->name);
        RN_PRINT(printer, ".%s", form->name ? form->name : "");
        break;
    case RN_NODE_ITEM:
        rn_print_input(printer, vertex->inputs, RN_BINDS_PRIMARY);
        RN_PUT(printer, "[");
        rn_print_input(printer, &vertex->inputs[1], RN_BINDS_OR);
        RN_PUT(printer, "]");
        break;
    default:
        print_operator(printer, vertex, loosest);
        break;
    }
}

void rn_print_input(RnTextPrinter *printer, const RnVertexInput *input, RnBinding loosest) {
    const RnVertex *source = input->from;
    RnPrintedName *name =
        g_hash_table_lookup(printer->names, source ? (const void *)&source->outputs[input->output] : input);
    if (source && !name && rn_form_stores_outputs(source->form))
        name = name_of_output(printer, source, input->output);
    if (name) {
        print_name(printer, name, source ? source->outputs[input->output].type : input->literal_type);
    } else if (source) {
        print_vertex(printer, source, input->output, loosest);
    } else if (input->literal) {
        bool needs_brackets = loosest == RN_BINDS_PRIMARY && input->literal_type->kind == RN_TYPE_NUMBER;
        RN_PUT(printer, needs_brackets ? "(" : "");
        rn_print_literal(printer, input->literal_type, input->literal, false);
        RN_PUT(printer, needs_brackets ? ")" : "");
    } else {
        printer->failed |= input->is_set;
        RN_PUT(printer, input->type && input->type->kind == RN_TYPE_OBJECT ? "self" : "_");
    }
}
