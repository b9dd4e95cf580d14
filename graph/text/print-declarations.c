/* Prints literals and declarations. */
#include "graph/text/printer.h"
#include "runtime/schema/json.h"
#include "runtime/schema/literal.h"

#include <string.h>

void rn_print_indent(RnTextPrinter *printer) {
    RN_PRINT(printer, "%*s", (int)(2 * printer->indent), "");
}

void rn_print_comment(RnTextPrinter *printer, const char *mark, const char *text) {
    g_auto(GStrv) lines = g_strsplit(text ? text : "", "\n", -1);
    for (char **line = lines; *line; line++) {
        rn_print_indent(printer);
        RN_PRINT(printer, "%s%s%s\n", mark, **line ? " " : "", g_strdelimit(*line, "\r", ' '));
    }
}

void rn_print_string(RnTextPrinter *printer, const char *string) {
    static const char special[] = "\n\r\t\"\\{", letters[] = "nrt\"\\{";
    for (; string && *string; string++) {
        const char *found = strchr(special, *string);
        if (found)
            RN_PRINT(printer, "\\%c", letters[found - special]);
        else if ((unsigned char)*string < ' ')
            RN_PRINT(printer, "\\u%04x", (unsigned)*string);
        else
            g_string_append_c(printer->out, *string);
    }
}

static void print_quoted(RnTextPrinter *printer, const char *string) {
    RN_PUT(printer, "\"");
    rn_print_string(printer, string);
    RN_PUT(printer, "\"");
}

static void print_items(RnTextPrinter *printer, const RnType *item, JsonArray *array, bool in_declaration) {
    for (unsigned i = 0; array && i < json_array_get_length(array); i++) {
        RN_PUT(printer, i > 0 ? ", " : "");
        rn_print_literal(printer, item, json_array_get_element(array, i), in_declaration);
    }
}

static void print_entries(RnTextPrinter *printer, const RnType *item, JsonObject *object, bool in_declaration) {
    const char *separator = "";
    for (RnJsonMember entry = rn_json_members(object); rn_json_next(&entry); separator = ", ") {
        RN_PUT(printer, separator);
        if (item->kind == RN_TYPE_ANY && rn_is_identifier(entry.key))
            RN_PUT(printer, entry.key);
        else
            print_quoted(printer, entry.key);
        RN_PUT(printer, ": ");
        rn_print_literal(printer, item, entry.value, in_declaration);
    }
}

/* For settings, which have no declared types. */
static const RnType *type_of_json(JsonNode *node) {
    static const RnType list = {RN_TYPE_LIST, .item = &rn_type_any}, map = {RN_TYPE_MAP, .item = &rn_type_any};
    if (!JSON_NODE_HOLDS_VALUE(node))
        return JSON_NODE_HOLDS_ARRAY(node) ? &list : JSON_NODE_HOLDS_OBJECT(node) ? &map : &rn_type_object;
    return rn_json_is_number(node) ? &rn_type_number : rn_json_is_bool(node) ? &rn_type_bool : &rn_type_text;
}

static void print_record(RnTextPrinter *printer, const RnType *type, JsonObject *object, bool in_declaration) {
    RN_PRINT(printer, "%s%s(", rn_scope_find_function(printer->scope, printer->analysis->graph, type->name) ? "@" : "",
             type->name);
    for (uint32_t i = 0; i < type->member_count; i++) {
        RN_PRINT(printer, "%s%s: ", i > 0 ? ", " : "", type->members[i].name);
        rn_print_literal(printer, type->members[i].type,
                         object ? json_object_get_member(object, type->members[i].name) : NULL, in_declaration);
    }
    RN_PUT(printer, ")");
}

void rn_print_literal(RnTextPrinter *printer, const RnType *type, JsonNode *literal, bool in_declaration) {
    const char *text = rn_json_as_string(literal);
    switch (type->kind) {
    case RN_TYPE_BOOL:
        RN_PUT(printer, literal && json_node_get_boolean(literal) ? "true" : "false");
        break;
    case RN_TYPE_NUMBER:
        rn_json_append_number(printer->out, literal ? json_node_get_double(literal) : 0);
        break;
    case RN_TYPE_COLOR:
        RN_PUT(printer, text ? text : "#00000000");
        break;
    case RN_TYPE_OBJECT:
        RN_PUT(printer, !text ? "none" : in_declaration ? "" : "@" RN_IMPORT_OBJECT_BY_ID "(");
        if (text)
            print_quoted(printer, text);
        RN_PUT(printer, text && !in_declaration ? ")" : "");
        break;
    case RN_TYPE_ENUM:
        RN_PRINT(printer, "%s%s.%s", rn_printer_is_shadowed(printer, type->name) ? "@" : "", type->name,
                 text ? text : type->members[0].name);
        break;
    case RN_TYPE_VEC2:
        rn_print_built_in(printer, "vec2");
        RN_PUT(printer, literal ? "(" : "(0, 0");
        print_items(printer, &rn_type_number, rn_json_as_array(literal), in_declaration);
        RN_PUT(printer, ")");
        break;
    case RN_TYPE_TEXT:
        print_quoted(printer, text);
        break;
    case RN_TYPE_LIST:
        RN_PUT(printer, "[");
        print_items(printer, type->item, rn_json_as_array(literal), in_declaration);
        RN_PUT(printer, "]");
        break;
    case RN_TYPE_MAP:
        RN_PUT(printer, "{");
        print_entries(printer, type->item, rn_json_as_object(literal), in_declaration);
        RN_PUT(printer, "}");
        break;
    case RN_TYPE_RECORD:
        print_record(printer, type, rn_json_as_object(literal), in_declaration);
        break;
    case RN_TYPE_ANY:
        rn_print_literal(printer, type_of_json(literal), literal, in_declaration);
        break;
    }
}

static void print_typed(RnTextPrinter *printer, const RnDeclaration *declaration) {
    RN_PUT(printer, declaration->name);
    printer->failed |= !rn_is_identifier(declaration->name);
    if (!declaration->type && declaration->kind == RN_DECLARATION_MEMBER)
        return;
    const RnType *type = rn_scope_find_type(printer->scope, declaration->type);
    g_autoptr(JsonNode) initial = type && declaration->initial
                                      ? rn_literal_clean(&(RnParameter){.type = type}, declaration->initial, NULL)
                                      : NULL;
    printer->failed |= !type || (declaration->initial && !initial);
    RN_PRINT(printer, ": %s%s", type ? rn_scope_spell_type(printer->scope, type) : "", initial ? " = " : "");
    if (initial)
        rn_print_literal(printer, type, initial, true);
    bool has_settings = declaration->settings && json_object_get_size(declaration->settings) > 0;
    if (!has_settings && !declaration->id)
        return;
    RN_PUT(printer, " { ");
    print_entries(printer, &rn_type_any, declaration->settings, true);
    if (declaration->id) {
        RN_PUT(printer, has_settings ? ", id: " : "id: ");
        print_quoted(printer, declaration->id);
    }
    RN_PUT(printer, " }");
}

static void print_members(RnTextPrinter *printer, const GPtrArray *members, bool in_braces) {
    bool has_help = false;
    for (unsigned i = 0; i < members->len; i++)
        has_help |= ((const RnDeclaration *)members->pdata[i])->help != NULL;
    const char *padding = has_help ? "\n" : in_braces ? " " : "";
    RN_PRINT(printer, "%s%s", in_braces ? " {" : "(", padding);
    printer->indent += has_help;
    for (unsigned i = 0; i < members->len; i++) {
        const RnDeclaration *member = members->pdata[i];
        RN_PUT(printer, i == 0 ? "" : has_help ? ",\n" : ", ");
        rn_print_comment(printer, "///", member->help);
        rn_print_indent(printer);
        print_typed(printer, member);
    }
    printer->indent -= has_help;
    RN_PRINT(printer, "%s%s", padding, in_braces ? "}" : ")");
}

void rn_print_function_head(RnTextPrinter *printer, const RnUserFunction *function) {
    const RnDeclaration *declaration = function->declaration;
    const RnDeclaration *result = declaration->results->len == 1 ? declaration->results->pdata[0] : NULL;
    rn_print_comment(printer, "///", declaration->help);
    RN_PRINT(printer, "%sfunction %s", rn_declaration_is_network_action(declaration) ? "network " : "",
             declaration->name);
    print_members(printer, declaration->members, false);
    RN_PUT(printer, declaration->results->len > 0 ? ": " : "");
    if (result && strcmp(result->name, "result") == 0 && !result->help && !result->initial && !result->settings)
        RN_PUT(printer, rn_scope_spell_type(printer->scope, function->member->results->type));
    else if (declaration->results->len > 0)
        print_members(printer, declaration->results, false);
}

void rn_print_declarations(RnTextPrinter *printer) {
    static const char *const keywords[] = {
        [RN_DECLARATION_VARIABLE] = "var",    [RN_DECLARATION_PROPERTY] = "property",
        [RN_DECLARATION_MESSAGE] = "message", [RN_DECLARATION_RECORD] = "record",
        [RN_DECLARATION_ENUM] = "enum",
    };
    const RnScopeGraph *self = printer->analysis->graph;
    const RnGraph *graph = self->graph;
    rn_print_comment(printer, "//!", graph->help);
    RN_PUT(printer, graph->is_library ? "library\n" : "");
    RN_PUT(printer, graph->is_local ? "local\n" : "");
    for (unsigned i = 0; i < graph->declarations->len; i++) {
        const RnDeclaration *declaration = graph->declarations->pdata[i];
        if (declaration->kind == RN_DECLARATION_FUNCTION) {
            const RnUserFunction *function = g_hash_table_lookup(self->functions, declaration->name);
            printer->failed |= !function || function->declaration != declaration;
            continue;
        }
        rn_print_comment(printer, "///", declaration->help);
        RN_PRINT(printer, "%s ", keywords[declaration->kind]);
        if (declaration->kind == RN_DECLARATION_VARIABLE || declaration->kind == RN_DECLARATION_PROPERTY) {
            print_typed(printer, declaration);
        } else {
            RN_PUT(printer, declaration->name);
            printer->failed |= !rn_is_identifier(declaration->name);
            print_members(printer, declaration->members, declaration->kind != RN_DECLARATION_MESSAGE);
        }
        RN_PUT(printer, "\n");
    }
}
