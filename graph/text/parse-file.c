/* The top level of a file: declarations, which go straight into the graph, and entries, which wait to be lowered. */
#include "graph/model/brain.h"
#include "graph/text/parser.h"
#include "graph/text/text.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/json.h"

#include <math.h>
#include <string.h>

enum {
    MOST_MISTAKES = 20
};

/* Constants. Declarations are needed before any name can be resolved, so these go by spelling alone. */

typedef struct {
    JsonNode *literal; /* The arena's. NULL if the expression is no constant. */
    const char *type;  /* NULL if its spelling does not tell. */
} Constant;

static Constant fold(RnParser *parser, const RnGraph *graph, const RnExpression *expression);

static Constant keep(RnParser *parser, JsonNode *literal, const char *type) {
    return (Constant){rn_arena_keep_json(parser->arena, literal), type};
}

static Constant fold_arithmetic(RnParser *parser, const RnGraph *graph, const RnExpression *expression) {
    RnNodeKind kind = expression->operator_kind;
    double operands[2] = {0, 0}, *operand = kind == RN_NODE_NEGATE ? operands + 1 : operands;
    for (const RnExpression *item = expression->items; item; item = item->next) {
        JsonNode *literal = fold(parser, graph, item).literal;
        *operand++ = rn_json_is_number(literal) ? json_node_get_double(literal) : NAN;
    }
    double result = rn_fold_arithmetic(kind == RN_NODE_NEGATE ? RN_NODE_SUBTRACT : kind, operands[0], operands[1]);
    return isfinite(result) ? keep(parser, rn_json_new_number(result), "number") : (Constant){0};
}

static Constant fold_items(RnParser *parser, const RnGraph *graph, const RnExpression *items, const char *type) {
    Constant list = keep(parser, rn_json_new_array(json_array_new()), type);
    for (; items; items = items->next) {
        Constant item = fold(parser, graph, items);
        if (!item.literal)
            return item;
        json_array_add_element(json_node_get_array(list.literal), json_node_copy(item.literal));
        if (!list.type && item.type)
            list.type = rn_arena_printf(parser->arena, "list<%s>", item.type);
    }
    return list;
}

/* A map, settings, or with `record`, a record. Its members can go by position only if this file declared it earlier. */
static Constant fold_members(RnParser *parser, const RnGraph *graph, const RnExpression *items, const char *record) {
    Constant object = keep(parser, rn_json_new_object(json_object_new()), record);
    const RnDeclaration *declaration =
        record && items && !items->label ? rn_graph_find_of_kind(graph, RN_DECLARATION_RECORD, record) : NULL;
    for (unsigned i = 0; items; items = items->next, i++) {
        const char *key = items->label;
        if (!record) {
            key = items->kind == RN_EXPRESSION_NAME ? items->name : rn_json_as_string(items->literal);
            items = items->next;
        } else if (!key && declaration && i < declaration->members->len) {
            key = ((const RnDeclaration *)declaration->members->pdata[i])->name;
        }
        Constant item = fold(parser, graph, items);
        if (!key || !item.literal)
            return (Constant){0};
        json_object_set_member(json_node_get_object(object.literal), key, json_node_copy(item.literal));
        if (!object.type && item.type)
            object.type = rn_arena_printf(parser->arena, "map<%s>", item.type);
    }
    return object;
}

static Constant fold(RnParser *parser, const RnGraph *graph, const RnExpression *expression) {
    const char *base = expression->base && expression->base->kind == RN_EXPRESSION_NAME ? expression->base->name : NULL;
    switch (expression->kind) {
    case RN_EXPRESSION_LITERAL:
        return (Constant){expression->literal, expression->type->name};
    case RN_EXPRESSION_OPERATOR:
        return fold_arithmetic(parser, graph, expression);
    case RN_EXPRESSION_LIST:
        return fold_items(parser, graph, expression->items, NULL);
    case RN_EXPRESSION_MAP:
        return fold_members(parser, graph, expression->items, NULL);
    case RN_EXPRESSION_MEMBER:
        return base ? keep(parser, rn_json_new_string(expression->name), base) : (Constant){0};
    case RN_EXPRESSION_CALL:
        if (g_strcmp0(base, "vec2") == 0)
            return fold_items(parser, graph, expression->items, base);
        return base ? fold_members(parser, graph, expression->items, base) : (Constant){0};
    default:
        return (Constant){0};
    }
}

static Constant parse_constant(RnParser *parser, const RnGraph *graph) {
    RnToken *start = parser->token;
    const RnExpression *expression = rn_parse_expression(parser);
    Constant constant = parser->stopped_at ? (Constant){0} : fold(parser, graph, expression);
    if (!constant.literal && !parser->stopped_at) {
        parser->token = start;
        rn_parser_fail(parser, RN_PROBLEM_SYNTAX,
                       _("This must be a fixed value, such as 3, \"text\", [1, 2] or Item(name: \"key\"). Work out "
                         "anything else in “on start”."));
    }
    return constant;
}

/* Declarations */

static RnDeclaration *declare(RnParser *parser, GPtrArray *list, RnDeclarationKind kind, const RnToken *first) {
    RnDeclaration *declaration = rn_declaration_new(kind, rn_parser_name(parser), NULL);
    declaration->line = first->line;
    declaration->help = g_strdup(first->help);
    g_ptr_array_add(list, declaration);
    return declaration;
}

static void parse_typed(RnParser *parser, const RnGraph *graph, RnDeclaration *declaration) {
    if (!rn_token_is(parser->token, "=")) {
        rn_parser_expect(parser, ":");
        declaration->type = g_strdup(rn_parse_type(parser));
    }
    Constant initial = rn_parser_accept(parser, "=") ? parse_constant(parser, graph) : (Constant){0};
    declaration->initial = initial.literal ? rn_json_copy(initial.literal) : NULL;
    if (!declaration->type)
        declaration->type = g_strdup(initial.type);
    if (!rn_token_is(parser->token, "{") || parser->token->starts_line)
        return;
    JsonObject *settings = rn_json_as_object(parse_constant(parser, graph).literal);
    for (RnJsonMember setting = rn_json_members(settings); rn_json_next(&setting);) {
        if (strcmp(setting.key, "id") == 0)
            declaration->id = g_strdup(rn_json_as_string(setting.value));
        else
            rn_settings_set(&declaration->settings, setting.key, rn_json_copy(setting.value));
    }
}

static void parse_members(RnParser *parser, const RnGraph *graph, GPtrArray *members, bool in_braces, bool are_typed) {
    for (bool outer = rn_parser_open(parser, in_braces ? "{" : "(", true);
         rn_parser_more(parser, in_braces ? "}" : ")", outer);) {
        RnDeclaration *member = declare(parser, members, RN_DECLARATION_MEMBER, parser->token);
        if (are_typed)
            parse_typed(parser, graph, member);
    }
}

static RnStatement *start_entry(RnParser *parser, const RnToken *first, RnStatementKind kind, RnNodeKind node_kind) {
    return RN_MAKE(parser->arena, RnStatement, kind, node_kind, first->line, .comment = first->help);
}

static RnStatement *parse_function(RnParser *parser, RnGraph *graph, const RnToken *first) {
    RnStatement *entry = start_entry(parser, first, RN_STATEMENT_NODE, RN_NODE_FUNCTION);
    entry->subject = parser->token->text;
    entry->comment = NULL;
    RnDeclaration *function = declare(parser, graph->declarations, RN_DECLARATION_FUNCTION, first);
    if (rn_token_is(first, "network"))
        rn_settings_set(&function->settings, RN_SETTING_NETWORK, rn_json_new_bool(true));
    parse_members(parser, graph, function->members, false, true);
    if (rn_parser_accept(parser, ":")) {
        if (rn_token_is(parser->token, "(")) {
            parse_members(parser, graph, function->results, false, true);
        } else {
            RnDeclaration *result = rn_declaration_new(RN_DECLARATION_MEMBER, "result", rn_parse_type(parser));
            result->line = first->line;
            g_ptr_array_add(function->results, result);
        }
    }
    entry->arms = rn_parse_arm(parser, NULL);
    return entry;
}

static bool parse_declaration(RnParser *parser, RnGraph *graph) {
    const RnToken *first = parser->token;
    if (rn_parser_accept(parser, "var") || rn_parser_accept(parser, "property")) {
        RnDeclarationKind kind = rn_token_is(first, "var") ? RN_DECLARATION_VARIABLE : RN_DECLARATION_PROPERTY;
        parse_typed(parser, graph, declare(parser, graph->declarations, kind, first));
        rn_parse_statement_end(parser);
    } else if (rn_parser_accept(parser, "record") || rn_parser_accept(parser, "enum")) {
        bool is_record = rn_token_is(first, "record");
        RnDeclaration *type =
            declare(parser, graph->declarations, is_record ? RN_DECLARATION_RECORD : RN_DECLARATION_ENUM, first);
        parse_members(parser, graph, type->members, true, is_record);
    } else if (rn_parser_accept(parser, "message")) {
        RnDeclaration *message = declare(parser, graph->declarations, RN_DECLARATION_MESSAGE, first);
        if (rn_token_is(parser->token, "("))
            parse_members(parser, graph, message->members, false, true);
    } else if (rn_parser_accept(parser, "library")) {
        graph->is_library = true;
    } else if (rn_parser_accept(parser, "local")) {
        graph->is_local = true;
    } else {
        return rn_parser_accept(parser, ";");
    }
    return true;
}

/* Entries */

static void parse_heard_event(RnParser *parser, RnStatement *entry) {
    if (rn_token_is(parser->token, "message") && rn_token_is_name(parser->token + 1)) {
        parser->token++;
        entry->node_kind = RN_NODE_ON_MESSAGE;
        entry->subject = rn_parser_name(parser);
    } else {
        if (rn_parser_accept(parser, "self"))
            rn_parser_expect(parser, ".");
        const char *first = rn_parser_word(parser);
        bool has_owner = rn_parser_accept(parser, ".");
        entry->subject = rn_arena_printf(parser->arena, "%s.%s", has_owner ? first : RN_OBJECT_ID,
                                         has_owner ? rn_parser_word(parser) : first);
    }
    if (rn_token_is(parser->token, "("))
        entry->values = rn_parse_arguments(parser);
    if (!rn_parser_accept(parser, "of"))
        return;
    entry->hears_any_object = rn_parser_accept(parser, "any");
    if (!entry->hears_any_object) {
        entry->target = rn_parse_expression(parser);
    } else if (rn_parser_accept(parser, "(")) {
        entry->names = rn_parse_name(parser);
        rn_parser_expect(parser, ")");
    }
}

static RnStatement *parse_event(RnParser *parser, const RnToken *first) {
    RnStatement *entry = start_entry(parser, first, RN_STATEMENT_NODE, RN_NODE_ON);
    const RnToken *token = parser->token;
    if (rn_token_is(first, "when")) {
        entry->node_kind = RN_NODE_WHEN;
    } else if ((rn_token_is(token, "change") || rn_token_is(token, "every")) && !rn_token_is(token + 1, ".")) {
        entry->node_kind = rn_token_is(rn_parser_advance(parser), "change") ? RN_NODE_ON_CHANGE : RN_NODE_EVERY;
    }
    if (entry->node_kind == RN_NODE_ON)
        parse_heard_event(parser, entry);
    else
        entry->values = rn_parse_expression(parser);
    if (entry->node_kind == RN_NODE_ON_CHANGE && rn_parser_accept(parser, "from"))
        entry->names = rn_parse_name(parser);
    for (const char *const *mode = rn_node_types[RN_NODE_ON].settings->choices; *mode && !entry->mode; mode++)
        entry->mode = rn_parser_accept(parser, *mode) ? *mode : NULL;
    if (rn_parser_accept(parser, "as"))
        entry->event_name = rn_parse_title(parser);
    entry->arms = rn_parse_arm(parser, NULL);
    return entry;
}

static RnStatement *parse_entry(RnParser *parser, RnGraph *graph) {
    const RnToken *first = parser->token;
    if (rn_token_is(first, "network") && rn_token_is(first + 1, "function"))
        parser->token++;
    if (rn_parser_accept(parser, "function"))
        return parse_function(parser, graph, first);
    if (rn_parser_accept(parser, "on") || rn_parser_accept(parser, "when"))
        return parse_event(parser, first);
    bool is_root = rn_token_is(first, "tree") || rn_token_is(first, "machine");
    if (is_root && !parser->is_in_brain)
        rn_parser_fail(parser, RN_PROBLEM_SYNTAX, _("A %s belongs in a file whose name ends in .brain."), first->text);
    if (is_root)
        return rn_parse_part(parser);
    if (parser->is_in_brain && rn_token_is(first, "unused") && !rn_token_is(first + 1, "{")) {
        parser->token++;
        return rn_parse_part(parser);
    }
    RnStatement *entry = start_entry(parser, first, RN_STATEMENT_UNUSED, RN_NODE_UNKNOWN);
    if (rn_parser_accept(parser, "unused")) {
        entry->arms = rn_parse_arm(parser, NULL);
    } else if (rn_parser_accept(parser, "ahead")) {
        entry->kind = RN_STATEMENT_AHEAD;
        entry->subject = rn_parser_name(parser);
        rn_parser_expect(parser, ":");
        entry->type = rn_parse_type(parser);
    } else {
        rn_parser_expected(parser,
                           parser->is_in_brain
                               ? _("“tree”, “machine”, “var”, “on” or “function”")
                               : _("“on”, “when”, “function”, “var”, “property”, “message”, “record” or “enum”"));
    }
    return entry;
}

/* Goes on from the next unindented line that starts something. */
static void recover(RnParser *parser, const RnToken *start) {
    RnToken *token = parser->stopped_at;
    while (token->kind != RN_TOKEN_END &&
           (token <= start || !token->is_unindented || !rn_token_starts_declaration(token)))
        token++;
    *parser = (RnParser){parser->arena, token, .place = parser->place, .diagnostics = parser->diagnostics,
                         parser->is_in_brain};
}

static void free_syntax(void *syntax) {
    rn_arena_free(((RnSyntax *)syntax)->arena);
}

RnGraph *rn_text_parse(const char *text, const char *file, RnDiagnostics *diagnostics) {
    RnArena *arena = rn_arena_new();
    g_autoptr(RnGraph) graph = rn_graph_new(file);
    graph->syntax = RN_MAKE(arena, RnSyntax, arena);
    graph->free_syntax = free_syntax;
    const char *help = NULL;
    bool is_brain = rn_graph_is_brain(graph);
    const char *source = is_brain ? rn_arena_strndup(arena, text, strlen(text)) : text;
    RnParser parser = {arena, rn_lex(arena, source, (RnPlace){file}, &help, diagnostics), .place = {file},
                       .diagnostics = diagnostics, is_brain};
    if (!parser.token)
        return NULL;
    graph->help = g_strdup(help);
    unsigned mistakes = 0;
    for (RnStatement **last = &graph->syntax->entries;
         parser.token->kind != RN_TOKEN_END && mistakes < MOST_MISTAKES;) {
        const RnToken *start = parser.token;
        if (!parse_declaration(&parser, graph)) {
            *last = parse_entry(&parser, graph);
            last = &(*last)->next;
        }
        if (parser.stopped_at) {
            mistakes++;
            recover(&parser, start);
        }
    }
    return mistakes == 0 ? g_steal_pointer(&graph) : NULL;
}

static void forget_declared_lines(GPtrArray *declarations) {
    for (unsigned i = 0; i < declarations->len; i++) {
        RnDeclaration *declaration = declarations->pdata[i];
        declaration->line = 0;
        forget_declared_lines(declaration->members);
        forget_declared_lines(declaration->results);
    }
}

void rn_text_forget_lines(RnGraph *graph) {
    for (unsigned i = 0; i < graph->nodes->len; i++)
        ((RnNode *)graph->nodes->pdata[i])->line = 0;
    forget_declared_lines(graph->declarations);
}
