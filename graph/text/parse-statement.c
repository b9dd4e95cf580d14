/* Most words are keywords only at the start of a statement, and only if what follows fits nothing else. */
#include "graph/text/parser.h"
#include "runtime/schema/i18n.h"

#include <string.h>

static RnNodeKind find_assignment(const RnToken *token) {
    if (rn_token_is(token, "="))
        return RN_NODE_SET;
    for (RnNodeKind kind = RN_NODE_ADD; token->kind == RN_TOKEN_SYMBOL && rn_node_kind_is_arithmetic(kind); kind++)
        if (token->text[0] == rn_node_types[kind].symbol[0] && token->text[1] == '=')
            return kind;
    return RN_NODE_UNKNOWN;
}

/* Tells `repeat (n) { }` from a call of the designer's own repeat(n). */
static bool has_block(const RnToken *token) {
    for (unsigned depth = 0; (++token)->kind != RN_TOKEN_END;) {
        if (depth == 0 && rn_token_is(token, "{"))
            return true;
        if (depth == 0 && (rn_token_ends_statement(token) || find_assignment(token) != RN_NODE_UNKNOWN))
            return false;
        if (token->kind == RN_TOKEN_TEXT_OPEN || (token->kind == RN_TOKEN_SYMBOL && strchr("([{", token->text[0])))
            depth++;
        else if (token->kind == RN_TOKEN_TEXT_CLOSE ||
                 (token->kind == RN_TOKEN_SYMBOL && strchr(")]}", token->text[0])))
            depth -= depth > 0;
    }
    return false;
}

static void parse_if(RnParser *parser, RnStatement *statement) {
    RnArm **last = &statement->arms;
    do {
        RnExpression *test = rn_parse_expression(parser);
        if (rn_token_is(parser->token, "="))
            rn_parser_fail(parser, RN_PROBLEM_SYNTAX, _("Write == to compare two values."));
        *last = rn_parse_arm(parser, test);
        last = &(*last)->next;
        if (!rn_parser_accept(parser, "else"))
            return;
    } while (rn_parser_accept(parser, "if"));
    *last = rn_parse_arm(parser, NULL);
}

static void parse_for(RnParser *parser, RnStatement *statement) {
    statement->names = rn_parse_name(parser);
    if (rn_parser_accept(parser, "from")) {
        RnExpression *from = statement->values = rn_parse_expression(parser);
        rn_parser_expect(parser, "to");
        from->next = rn_parse_expression(parser);
        if (rn_parser_accept(parser, "step"))
            from->next->next = rn_parse_expression(parser);
    } else {
        statement->node_kind = RN_NODE_FOR_EACH;
        if (rn_parser_accept(parser, ","))
            statement->names->next = rn_parse_name(parser);
        if (!rn_parser_accept(parser, "in"))
            rn_parser_expected(parser, _("“from” or “in”"));
        statement->values = rn_parse_expression(parser);
    }
    statement->arms = rn_parse_arm(parser, NULL);
}

static void parse_let(RnParser *parser, RnStatement *statement) {
    if (rn_token_is(parser->token, "(")) {
        RnExpression **last = &statement->names;
        for (bool outer = rn_parser_open(parser, "(", true); rn_parser_more(parser, ")", outer); last = &(*last)->next)
            *last = rn_parse_name(parser);
    }
    if (!statement->names)
        statement->names = rn_parse_name(parser);
    if (!statement->names->next && rn_parser_accept(parser, ":"))
        statement->type = rn_parse_type(parser);
    if (statement->type && rn_token_ends_statement(parser->token))
        return;
    rn_parser_expect(parser, "=");
    statement->values = rn_parse_expression(parser);
}

static void parse_return(RnParser *parser, RnStatement *statement) {
    if (rn_token_is(parser->token, "in") && rn_token_is_name(parser->token + 1) &&
        rn_token_is(parser->token + 2, ":")) {
        statement->subject = parser->token[1].text;
        parser->token += 3;
    }
    if (rn_token_ends_statement(parser->token))
        return;
    RnExpression **last = &statement->values;
    do {
        *last = rn_parse_expression(parser);
        last = &(*last)->next;
    } while (rn_parser_accept(parser, ","));
}

static void parse_switch(RnParser *parser, RnStatement *statement) {
    statement->values = rn_parse_expression(parser);
    RnArm **last = &statement->arms;
    bool outer = rn_parser_open(parser, "{", false);
    do {
        rn_parser_expect(parser, "case");
        *last = rn_parse_arm(parser, rn_parse_expression(parser));
        last = &(*last)->next;
    } while (rn_token_is(parser->token, "case"));
    if (rn_parser_accept(parser, "else"))
        *last = rn_parse_arm(parser, NULL);
    rn_parser_close(parser, "}", outer);
}

static void parse_latch(RnParser *parser, RnStatement *statement) {
    if (rn_node_types[statement->node_kind].inputs)
        statement->values = rn_parse_expression(parser);
    if (rn_parser_accept(parser, "as"))
        statement->subject = rn_parser_name(parser);
    statement->arms = rn_parse_arm(parser, NULL);
    if (rn_parser_accept(parser, "else"))
        statement->arms->next = rn_parse_arm(parser, NULL);
}

static void parse_node(RnParser *parser, RnStatement *statement) {
    switch (statement->node_kind) {
    case RN_NODE_BRANCH:
        parse_if(parser, statement);
        break;
    case RN_NODE_FOR:
        parse_for(parser, statement);
        break;
    case RN_NODE_LET:
        parse_let(parser, statement);
        break;
    case RN_NODE_RETURN:
        parse_return(parser, statement);
        break;
    case RN_NODE_SWITCH:
        parse_switch(parser, statement);
        break;
    case RN_NODE_WHILE:
    case RN_NODE_REPEAT:
        statement->values = rn_parse_expression(parser);
        if (statement->node_kind == RN_NODE_REPEAT && rn_parser_accept(parser, "as"))
            statement->names = rn_parse_name(parser);
        statement->arms = rn_parse_arm(parser, NULL);
        break;
    case RN_NODE_SEQUENCE:
        for (RnArm **last = &statement->arms; !statement->arms || rn_token_is(parser->token, "{");
             last = &(*last)->next)
            *last = rn_parse_arm(parser, NULL);
        break;
    case RN_NODE_SEND:
    case RN_NODE_BROADCAST:
        statement->subject = rn_parser_name(parser);
        if (rn_token_is(parser->token, "(") && !parser->token->starts_line)
            statement->values = rn_parse_arguments(parser);
        if (statement->node_kind == RN_NODE_SEND && !parser->token->starts_line && rn_parser_accept(parser, "to"))
            statement->target = rn_parse_expression(parser);
        break;
    default:
        if (rn_node_kind_is_latch(statement->node_kind))
            parse_latch(parser, statement);
        else if (rn_node_kind_sets_latch(statement->node_kind))
            statement->subject = rn_parser_name(parser);
        break;
    }
}

static bool has_name_next(const RnToken *token) {
    return token->kind == RN_TOKEN_WORD && !token[1].starts_line && rn_token_is_name(token + 1);
}

/* The kind of node that a statement which starts here is, or RN_NODE_UNKNOWN. */
static RnNodeKind find_keyword(const RnToken *token) {
    RnNodeKind kind = token->kind == RN_TOKEN_WORD ? rn_node_kind_from_type(token->text) : RN_NODE_UNKNOWN;
    if (kind == RN_NODE_LET || kind == RN_NODE_RETURN || kind == RN_NODE_FOR || kind == RN_NODE_WHILE ||
        kind == RN_NODE_BREAK || kind == RN_NODE_CONTINUE)
        return kind;
    if (kind == RN_NODE_SEND || kind == RN_NODE_BROADCAST || rn_node_kind_sets_latch(kind))
        return has_name_next(token) ? kind : RN_NODE_UNKNOWN;
    if (kind == RN_NODE_SWITCH || kind == RN_NODE_SEQUENCE || kind == RN_NODE_REPEAT || rn_node_kind_is_latch(kind))
        return has_block(token) ? kind : RN_NODE_UNKNOWN;
    return rn_token_is(token, "if") ? RN_NODE_BRANCH : RN_NODE_UNKNOWN;
}

/* Two names in a row are no statement, so these words can only have been meant as the start of a declaration. */
static void refuse_declaration(RnParser *parser) {
    const RnToken *token = parser->token;
    if (!has_name_next(token) || !rn_token_starts_declaration(token))
        return;
    if (rn_token_is(token, "var") && !token->is_unindented)
        rn_parser_fail(
            parser, RN_PROBLEM_SYNTAX,
            _("A “var” goes outside every event and function. Write “let” for a value that only this run needs."));
    else
        rn_parser_fail(parser, RN_PROBLEM_SYNTAX,
                       _("“%s” cannot be inside an event or function. Is a } missing before it?"), token->text);
}

RnStatement *rn_parse_statement(RnParser *parser) {
    refuse_declaration(parser);
    const RnToken *token = parser->token;
    RnStatement *statement = RN_MAKE(parser->arena, RnStatement, .node_kind = find_keyword(token), .line = token->line,
                                     .comment = token->help);
    if (statement->node_kind != RN_NODE_UNKNOWN) {
        rn_parser_advance(parser);
        parse_node(parser, statement);
    } else if (rn_token_is(token, "goto") || (rn_token_is(token, "label") && has_name_next(token))) {
        statement->kind = rn_token_is(rn_parser_advance(parser), "goto") ? RN_STATEMENT_GOTO : RN_STATEMENT_LABEL;
        statement->subject = rn_parser_name(parser);
    } else if (rn_token_is(token, "end") && rn_token_ends_statement(token + 1)) {
        rn_parser_advance(parser);
        statement->kind = RN_STATEMENT_END;
    } else if (rn_token_is(token, "value") && has_name_next(token)) {
        rn_parser_advance(parser);
        statement->kind = RN_STATEMENT_VALUE;
        statement->subject = rn_parser_name(parser);
        statement->type = rn_parser_accept(parser, ":") ? rn_parse_type(parser) : NULL;
        rn_parser_expect(parser, "=");
        statement->values = rn_parse_expression(parser);
    } else {
        statement->kind = RN_STATEMENT_EXPRESSION;
        statement->values = rn_parse_expression(parser);
        statement->node_kind = parser->token->starts_line ? RN_NODE_UNKNOWN : find_assignment(parser->token);
    }
    if (statement->kind == RN_STATEMENT_EXPRESSION && statement->node_kind != RN_NODE_UNKNOWN) {
        rn_parser_advance(parser);
        statement->kind = RN_STATEMENT_ASSIGN;
        statement->target = statement->values;
        rn_expression_mark_changed(statement->target);
        statement->values = rn_parse_expression(parser);
    }
    if (!statement->arms)
        rn_parse_statement_end(parser);
    return statement;
}

void rn_parse_statement_end(RnParser *parser) {
    if (!rn_token_ends_statement(parser->token))
        rn_parser_expected(parser, _("“;” or a new line"));
}

RnArm *rn_parse_arm(RnParser *parser, RnExpression *test) {
    RnArm *arm = RN_MAKE(parser->arena, RnArm, test);
    RnStatement **last = &arm->body;
    bool outer = rn_parser_open(parser, "{", false);
    while (parser->token->kind != RN_TOKEN_END && !rn_token_is(parser->token, "}")) {
        if (rn_parser_accept(parser, ";"))
            continue;
        *last = rn_parse_statement(parser);
        last = &(*last)->next;
    }
    rn_parser_close(parser, "}", outer);
    return arm;
}
