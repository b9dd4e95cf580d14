/* What the parts of the parser share. After a mistake it sees only the end of the text, so that every loop ends and
 * no caller needs to check; the top level then looks for a place to go on from. */
#pragma once

#include "graph/text/lexer.h"
#include "graph/text/syntax.h"

typedef struct {
    RnArena *arena;
    RnToken *token;
    RnToken *stopped_at; /* Where the mistake was, or NULL. */
    unsigned nesting;
    bool in_brackets; /* Line ends do not end anything. */
    RnPlace place;
    RnDiagnostics *diagnostics;
    bool is_in_brain; /* The source lasts as long as the arena. */
} RnParser;

void rn_parser_fail(RnParser *parser, RnProblem problem, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* Fails with "Expected WHAT, but found …". */
void rn_parser_expected(RnParser *parser, const char *what);

/* Whether a token is this word or symbol. */
bool rn_token_is(const RnToken *token, const char *text);
/* Whether it is a word that can be a name. */
bool rn_token_is_name(const RnToken *token);
/* Events and functions count as declarations here. */
bool rn_token_starts_declaration(const RnToken *token);
bool rn_token_ends_statement(const RnToken *token);
RnToken *rn_parser_advance(RnParser *parser);
bool rn_parser_accept(RnParser *parser, const char *text);
void rn_parser_expect(RnParser *parser, const char *text);
const char *rn_parser_name(RnParser *parser);
/* Any word, reserved or with a label. */
const char *rn_parser_word(RnParser *parser);

/* Brackets: `for (bool outer = open(…); more(…, outer);)` reads the items of a list that commas separate. */
bool rn_parser_open(RnParser *parser, const char *opening, bool ignores_line_ends);
void rn_parser_close(RnParser *parser, const char *closing, bool outer);
bool rn_parser_more(RnParser *parser, const char *closing, bool outer);

RnExpression *rn_parse_expression(RnParser *parser);
RnExpression *rn_parse_arguments(RnParser *parser);
RnExpression *rn_parse_name(RnParser *parser);
const char *rn_parse_type(RnParser *parser);
/* A name, or any text in quotes. */
const char *rn_parse_title(RnParser *parser);
RnStatement *rn_parse_statement(RnParser *parser);
/* A node of a tree or machine, with its children. */
RnStatement *rn_parse_part(RnParser *parser);
RnArm *rn_parse_arm(RnParser *parser, RnExpression *test);
void rn_parse_statement_end(RnParser *parser);
