#include "graph/text/parser.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/json.h"
#include "runtime/schema/literal.h"
#include "runtime/schema/maxima.h"

RnBinding rn_operator_binding(RnNodeKind kind) {
    switch (kind) {
    case RN_NODE_OR:
        return RN_BINDS_OR;
    case RN_NODE_AND:
        return RN_BINDS_AND;
    case RN_NODE_NOT:
        return RN_BINDS_NOT;
    case RN_NODE_ADD:
    case RN_NODE_SUBTRACT:
        return RN_BINDS_SUM;
    case RN_NODE_NEGATE:
        return RN_BINDS_SIGN;
    default:
        return rn_node_kind_is_comparison(kind)   ? RN_BINDS_COMPARISON
               : rn_node_kind_is_arithmetic(kind) ? RN_BINDS_PRODUCT
                                                  : RN_BINDS_PRIMARY;
    }
}

unsigned rn_expressions_count(const RnExpression *first) {
    unsigned count = 0;
    for (; first; first = first->next)
        count++;
    return count;
}

void rn_expression_mark_changed(RnExpression *expression) {
    for (; expression->kind == RN_EXPRESSION_INDEX || expression->kind == RN_EXPRESSION_MEMBER;
         expression = expression->base)
        expression->is_changed = true;
}

/* Everything that walks the tree recurses, so its depth is bounded here. */
static RnExpression *make(RnParser *parser, RnExpression expression) {
    expression.line = expression.line > 0 ? expression.line : parser->token->line;
    expression.depth = expression.base ? expression.base->depth + 1 : 0;
    for (const RnExpression *item = expression.items; item; item = item->next)
        expression.depth = MAX(expression.depth, item->depth + 1);
    if (expression.depth > RN_MAX_VALUE_DEPTH)
        rn_parser_fail(parser, RN_PROBLEM_LIMIT, _("This is past the limit of %d values in a row."),
                       RN_MAX_VALUE_DEPTH);
    return rn_arena_copy(parser->arena, &expression, sizeof expression);
}

static RnExpression *make_literal(RnParser *parser, unsigned line, const RnType *type, JsonNode *literal) {
    return make(parser, (RnExpression){RN_EXPRESSION_LITERAL, .line = line, .type = type,
                                       .literal = rn_arena_keep_json(parser->arena, literal)});
}

RnExpression *rn_parse_name(RnParser *parser) {
    unsigned line = parser->token->line;
    return make(parser, (RnExpression){RN_EXPRESSION_NAME, .line = line, .name = rn_parser_name(parser)});
}

static RnExpression *parse_argument(RnParser *parser) {
    RnToken *token = parser->token;
    const char *label = NULL;
    if (token->kind == RN_TOKEN_WORD && rn_token_is(token + 1, ":")) {
        label = token->text;
        token = parser->token += 2;
    }
    RnExpression *argument;
    if (rn_token_is(token, "message") && rn_token_is_name(token + 1) && !rn_token_is(token + 1, "as")) {
        parser->token++;
        argument = rn_parse_name(parser);
        argument->name = rn_arena_printf(parser->arena, "message:%s", argument->name);
    } else {
        argument = rn_parse_expression(parser);
    }
    argument->label = label;
    if (argument->kind == RN_EXPRESSION_NAME && rn_parser_accept(parser, "as"))
        argument->alias = rn_parser_name(parser);
    return argument;
}

RnExpression *rn_parse_arguments(RnParser *parser) {
    RnExpression *first = NULL, **last = &first;
    for (bool outer = rn_parser_open(parser, "(", true); rn_parser_more(parser, ")", outer); last = &(*last)->next)
        *last = parse_argument(parser);
    return first;
}

static RnExpression *parse_enclosed(RnParser *parser, const char *opening, const char *closing) {
    bool outer = rn_parser_open(parser, opening, true);
    RnExpression *expression = rn_parse_expression(parser);
    rn_parser_close(parser, closing, outer);
    return expression;
}

static RnExpression *parse_text(RnParser *parser) {
    unsigned line = rn_parser_advance(parser)->line;
    RnExpression *first = NULL, **last = &first;
    bool has_insertion = false;
    for (; parser->token->kind != RN_TOKEN_TEXT_CLOSE && parser->token->kind != RN_TOKEN_END; last = &(*last)->next) {
        has_insertion |= parser->token->kind != RN_TOKEN_TEXT_PIECE;
        if (parser->token->kind == RN_TOKEN_TEXT_PIECE)
            *last = make_literal(parser, line, &rn_type_text, rn_json_new_string(rn_parser_advance(parser)->text));
        else
            *last = parse_enclosed(parser, "{", "}");
    }
    rn_parser_advance(parser);
    if (has_insertion)
        return make(parser, (RnExpression){RN_EXPRESSION_FORMAT, .line = line, .items = first});
    return first ? first : make_literal(parser, line, &rn_type_text, rn_json_new_string(""));
}

static RnExpression *parse_collection(RnParser *parser, bool is_map) {
    unsigned line = parser->token->line;
    RnExpression *first = NULL, **last = &first;
    for (bool outer = rn_parser_open(parser, is_map ? "{" : "[", true);
         rn_parser_more(parser, is_map ? "}" : "]", outer);) {
        if (is_map) {
            *last = rn_parse_expression(parser);
            last = &(*last)->next;
            rn_parser_expect(parser, ":");
        }
        *last = rn_parse_expression(parser);
        last = &(*last)->next;
    }
    return make(parser, (RnExpression){is_map ? RN_EXPRESSION_MAP : RN_EXPRESSION_LIST, .line = line, .items = first});
}

static RnExpression *parse_number_or_color(RnParser *parser) {
    const RnToken *token = parser->token;
    double number = 0;
    RnColor color = 0;
    if (token->kind == RN_TOKEN_NUMBER && !rn_number_parse(token->text, &number))
        rn_parser_fail(parser, RN_PROBLEM_SYNTAX, _("The number %.40s is too large."), token->text);
    if (token->kind == RN_TOKEN_COLOR && !rn_color_parse(token->text, &color))
        rn_parser_expected(parser, _("a colour such as #ff8800"));
    rn_parser_advance(parser);
    if (token->kind == RN_TOKEN_NUMBER)
        return make_literal(parser, token->line, &rn_type_number, rn_json_new_number(number));
    g_autofree char *spelling = rn_color_to_string(color);
    return make_literal(parser, token->line, &rn_type_color, rn_json_new_string(spelling));
}

static RnExpression *parse_primary(RnParser *parser) {
    const RnToken *token = parser->token;
    if (token->kind == RN_TOKEN_NUMBER || token->kind == RN_TOKEN_COLOR)
        return parse_number_or_color(parser);
    if (token->kind == RN_TOKEN_TEXT_OPEN)
        return parse_text(parser);
    if (rn_token_is(token, "("))
        return parse_enclosed(parser, "(", ")");
    if (rn_token_is(token, "[") || rn_token_is(token, "{"))
        return parse_collection(parser, rn_token_is(token, "{"));
    if (rn_parser_accept(parser, "true") || rn_parser_accept(parser, "false"))
        return make_literal(parser, token->line, &rn_type_bool, rn_json_new_bool(rn_token_is(token, "true")));
    if (rn_parser_accept(parser, "none"))
        return make_literal(parser, token->line, &rn_type_object, json_node_new(JSON_NODE_NULL));
    bool is_built_in = rn_parser_accept(parser, "@");
    token = parser->token;
    if (token->kind != RN_TOKEN_WORD || !(rn_is_identifier(token->text) || rn_token_is(token, "self") ||
                                          rn_token_is(token, "this") || strchr(token->text, '#')))
        rn_parser_expected(parser, _("a value"));
    return make(parser, (RnExpression){RN_EXPRESSION_NAME, .line = token->line, .is_built_in = is_built_in,
                                       .name = rn_parser_advance(parser)->text});
}

static bool continues(const RnParser *parser) {
    return parser->in_brackets || !parser->token->starts_line;
}

static RnExpression *parse_postfix(RnParser *parser) {
    RnExpression *base = parse_primary(parser);
    while (continues(parser)) {
        RnExpression next = {.line = parser->token->line, .base = base};
        if (rn_parser_accept(parser, ".")) {
            next.kind = RN_EXPRESSION_MEMBER;
            next.name = rn_parser_word(parser);
        } else if (rn_token_is(parser->token, "[") && !parser->token->starts_line) {
            next.kind = RN_EXPRESSION_INDEX;
            next.items = parse_enclosed(parser, "[", "]");
        } else if (rn_token_is(parser->token, "(") && !parser->token->starts_line) {
            next.kind = RN_EXPRESSION_CALL;
            next.items = rn_parse_arguments(parser);
        } else {
            break;
        }
        base = make(parser, next);
    }
    return base;
}

static RnExpression *parse_operators(RnParser *parser, RnBinding loosest);

static RnExpression *parse_prefix(RnParser *parser) {
    unsigned line = parser->token->line;
    if (rn_parser_accept(parser, "await")) {
        RnExpression *call = parse_postfix(parser);
        if (call->kind != RN_EXPRESSION_CALL)
            rn_parser_fail(parser, RN_PROBLEM_SYNTAX, _("“await” must be followed by a call of a timed action."));
        call->kind = RN_EXPRESSION_AWAIT;
        return call;
    }
    RnNodeKind kind = rn_token_is(parser->token, "-") ? RN_NODE_NEGATE : RN_NODE_NOT;
    if (!rn_token_is(parser->token, rn_node_types[kind].symbol))
        return parse_postfix(parser);
    rn_parser_open(parser, rn_node_types[kind].symbol, parser->in_brackets);
    RnExpression *operand = parse_operators(parser, rn_operator_binding(kind));
    parser->nesting--;
    bool is_number = operand->kind == RN_EXPRESSION_LITERAL && operand->type == &rn_type_number;
    /* No literal is -0. */
    if (kind == RN_NODE_NEGATE && is_number && json_node_get_double(operand->literal) != 0)
        return make_literal(parser, line, operand->type, rn_json_new_number(-json_node_get_double(operand->literal)));
    return make(parser, (RnExpression){RN_EXPRESSION_OPERATOR, kind, line, .items = operand});
}

static RnNodeKind find_infix(const RnToken *token) {
    for (RnNodeKind kind = RN_NODE_ADD; kind <= RN_NODE_OR; kind++)
        if (rn_token_is(token, rn_node_types[kind].symbol))
            return kind;
    return RN_NODE_UNKNOWN;
}

static RnExpression *parse_operators(RnParser *parser, RnBinding loosest) {
    RnExpression *left = parse_prefix(parser);
    bool has_compared = false;
    for (;;) {
        RnNodeKind kind = continues(parser) ? find_infix(parser->token) : RN_NODE_UNKNOWN;
        if (kind == RN_NODE_UNKNOWN || rn_operator_binding(kind) < loosest)
            return left;
        if (has_compared && rn_node_kind_is_comparison(kind))
            rn_parser_fail(parser, RN_PROBLEM_SYNTAX, _("Comparisons cannot be chained. Join two with “and”."));
        has_compared = rn_node_kind_is_comparison(kind);
        unsigned line = rn_parser_advance(parser)->line;
        left->next = parse_operators(parser, rn_operator_binding(kind) + 1);
        left = make(parser, (RnExpression){RN_EXPRESSION_OPERATOR, kind, line, .items = left});
    }
}

RnExpression *rn_parse_expression(RnParser *parser) {
    const RnToken *first = parser->token;
    RnExpression *expression = parse_operators(parser, RN_BINDS_OR);
    if (parser->is_in_brain && !parser->stopped_at) {
        expression->start = first->start;
        expression->end = parser->token[-1].start + strlen(parser->token[-1].text);
    }
    return expression;
}

RnExpression *rn_parse_formula(RnArena *arena, const char *formula, RnPlace place, RnDiagnostics *diagnostics) {
    RnParser parser = {arena, rn_lex(arena, formula, place, NULL, diagnostics), .in_brackets = true, .place = place,
                       .diagnostics = diagnostics};
    if (!parser.token)
        return NULL;
    RnExpression *expression = rn_parse_expression(&parser);
    if (parser.token->kind != RN_TOKEN_END)
        rn_parser_expected(&parser, _("the end of the formula"));
    return parser.stopped_at ? NULL : expression;
}
