/* Trees and machines. Any part parses anywhere in one, and the checker says what cannot be where it is. */
#include "graph/text/parser.h"
#include "runtime/schema/i18n.h"

#include <string.h>

const char *rn_part_keyword(RnNodeKind kind) {
    const char *type = rn_node_kind_type(kind), *dot = strchr(type, '.');
    return dot ? dot + 1 : type;
}

static RnNodeKind find_keyword(const RnToken *token) {
    if (token->kind != RN_TOKEN_WORD)
        return RN_NODE_UNKNOWN;
    if (rn_token_is(token, "to") || (rn_token_is(token, "any") && rn_token_is(token + 1, "to")))
        return RN_NODE_TRANSITION;
    /* A variable may have a keyword's name. */
    if (token[1].kind == RN_TOKEN_SYMBOL && !strchr("({@-[", token[1].text[0]))
        return RN_NODE_UNKNOWN;
    for (RnNodeKind kind = RN_NODE_MACHINE; rn_node_kind_is_part_of_brain(kind); kind++)
        if (kind != RN_NODE_TRANSITION && rn_token_is(token, rn_part_keyword(kind)))
            return kind;
    return RN_NODE_UNKNOWN;
}

/* Each clause is an input's id, and then its value. */
static void parse_transition(RnParser *parser, RnStatement *part) {
    part->subject = rn_parse_title(parser);
    const RnParameter *inputs = rn_node_types[RN_NODE_TRANSITION].inputs, *input = inputs;
    for (RnExpression **last = &part->values; input->id && !parser->token->starts_line;) {
        if (!rn_parser_accept(parser, input->id)) {
            input++;
            continue;
        }
        *last = rn_parse_expression(parser);
        (*last)->label = input->id;
        last = &(*last)->next;
        input = inputs;
    }
}

/* Returns false if no body of the part starts here. */
static bool parse_body(RnParser *parser, RnStatement *part) {
    RnArm *arm = part->arms;
    for (const RnParameter *exit = rn_node_types[part->node_kind].exits; arm; exit++, arm = arm->next) {
        const char *word = exit->id + 1;
        if (!rn_token_is(parser->token, word) ||
            !(rn_token_is(parser->token + 1, "{") || rn_token_is(parser->token + 1, "(")))
            continue;
        if (arm->body)
            rn_parser_fail(parser, RN_PROBLEM_SYNTAX, _("There is already a block for “%s”. Make the two one."), word);
        rn_parser_advance(parser);
        if (part->node_kind == RN_NODE_STATE && rn_parser_accept(parser, "(")) {
            arm->test = rn_parse_name(parser);
            rn_parser_expect(parser, ")");
        }
        arm->body = rn_parse_arm(parser, NULL)->body;
        return true;
    }
    return false;
}

static void parse_children(RnParser *parser, RnStatement *part) {
    RnStatement **last = &part->parts;
    bool outer = rn_parser_open(parser, "{", false);
    while (parser->token->kind != RN_TOKEN_END && !rn_token_is(parser->token, "}")) {
        if (rn_parser_accept(parser, ";") || parse_body(parser, part))
            continue;
        bool is_any = rn_token_is(parser->token, "any");
        if (find_keyword(parser->token) == RN_NODE_TRANSITION && is_any != (part->node_kind == RN_NODE_MACHINE))
            rn_parser_fail(parser, RN_PROBLEM_SYNTAX,
                           _("Write “to” inside a state, and “any to” directly inside the machine."));
        *last = rn_parse_part(parser);
        last = &(*last)->next;
    }
    rn_parser_close(parser, "}", outer);
}

static RnStatement *parse_leaf(RnParser *parser) {
    const RnToken *first = parser->token;
    if (rn_token_is(first, "do") && (first[1].kind != RN_TOKEN_SYMBOL || rn_token_is(first + 1, "@")))
        rn_parser_advance(parser);
    else if (first->kind == RN_TOKEN_WORD && rn_token_is(first + 1, "{"))
        rn_parser_fail(parser, RN_PROBLEM_SYNTAX, _("“%.40s” is not a part of a tree or machine here."), first->text);
    RnStatement *leaf = rn_parse_statement(parser);
    leaf->comment = first->help;
    return leaf;
}

RnStatement *rn_parse_part(RnParser *parser) {
    const RnToken *first = parser->token;
    RnNodeKind kind = find_keyword(first);
    if (kind == RN_NODE_UNKNOWN)
        return parse_leaf(parser);
    RnStatement *part =
        RN_MAKE(parser->arena, RnStatement, RN_STATEMENT_PART, kind, first->line, .comment = first->help);
    for (unsigned i = rn_parameters_count(rn_node_types[kind].exits); i > 0; i--)
        part->arms = RN_MAKE(parser->arena, RnArm, .next = part->arms);
    rn_parser_accept(parser, "any");
    rn_parser_advance(parser);
    if (kind == RN_NODE_TRANSITION) {
        parse_transition(parser, part);
        return part;
    }
    if (kind == RN_NODE_STATE || kind == RN_NODE_SUBTREE)
        part->subject = rn_parse_title(parser);
    if (kind == RN_NODE_CHECK)
        part->values = rn_parse_expression(parser);
    else if (rn_token_is(parser->token, "(") && !parser->token->starts_line)
        part->values = rn_parse_arguments(parser);
    if (rn_node_types[kind].settings && !parser->token->starts_line && rn_parser_accept(parser, "as"))
        part->event_name = rn_parse_title(parser);
    if (kind == RN_NODE_TASK) {
        part->arms->body = rn_parse_arm(parser, NULL)->body;
        if (rn_token_is(parser->token, "aborted"))
            parse_body(parser, part);
    } else if (kind < RN_NODE_CHECK) {
        parse_children(parser, part);
    }
    return part;
}
