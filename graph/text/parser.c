#include "graph/text/parser.h"

#include "runtime/schema/i18n.h"
#include "runtime/schema/maxima.h"

#include <string.h>

void rn_parser_fail(RnParser *parser, RnProblem problem, const char *format, ...) {
    if (parser->stopped_at)
        return;
    if (!parser->place.node)
        parser->place.line = parser->token->line;
    va_list args;
    va_start(args, format);
    rn_report_valist(parser->diagnostics, problem, parser->place, format, args);
    va_end(args);
    parser->stopped_at = parser->token;
    parser->token = RN_MAKE(parser->arena, RnToken, RN_TOKEN_END, parser->token->line, "", .starts_line = true);
}

void rn_parser_expected(RnParser *parser, const char *what) {
    if (parser->token->kind == RN_TOKEN_END)
        rn_parser_fail(parser, RN_PROBLEM_SYNTAX, _("Expected %s, but the text ends here."), what);
    else
        rn_parser_fail(parser, RN_PROBLEM_SYNTAX, _("Expected %s, but found “%.40s”."), what, parser->token->text);
}

bool rn_token_is(const RnToken *token, const char *text) {
    return token->text[0] == text[0] && (token->kind == RN_TOKEN_WORD || token->kind == RN_TOKEN_SYMBOL) &&
           strcmp(token->text, text) == 0;
}

bool rn_token_is_name(const RnToken *token) {
    return token->kind == RN_TOKEN_WORD && rn_is_identifier(token->text);
}

bool rn_token_starts_declaration(const RnToken *token) {
    static const char *const words[] = {"on", "when", "function", "var", "property", "message", "record", "enum", NULL};
    return token->kind == RN_TOKEN_WORD && g_strv_contains(words, token->text);
}

bool rn_token_ends_statement(const RnToken *token) {
    return token->starts_line || rn_token_is(token, ";") || rn_token_is(token, "}");
}

RnToken *rn_parser_advance(RnParser *parser) {
    return parser->token->kind == RN_TOKEN_END ? parser->token : parser->token++;
}

bool rn_parser_accept(RnParser *parser, const char *text) {
    return rn_token_is(parser->token, text) && rn_parser_advance(parser);
}

void rn_parser_expect(RnParser *parser, const char *text) {
    if (!rn_parser_accept(parser, text))
        rn_parser_expected(parser, rn_arena_printf(parser->arena, "“%s”", text));
}

const char *rn_parser_word(RnParser *parser) {
    if (parser->token->kind != RN_TOKEN_WORD)
        rn_parser_expected(parser, _("a name"));
    return rn_parser_advance(parser)->text;
}

const char *rn_parser_name(RnParser *parser) {
    if (!rn_token_is_name(parser->token))
        rn_parser_expected(parser, _("a name"));
    return rn_parser_advance(parser)->text;
}

const char *rn_parse_title(RnParser *parser) {
    if (parser->token->kind != RN_TOKEN_TEXT_OPEN)
        return rn_parser_name(parser);
    parser->token++;
    const char *title = parser->token->kind == RN_TOKEN_TEXT_PIECE ? rn_parser_advance(parser)->text : "";
    if (parser->token->kind != RN_TOKEN_TEXT_CLOSE)
        rn_parser_fail(parser, RN_PROBLEM_SYNTAX,
                       _("A name cannot have a value in it. Write \\{ for the sign itself."));
    rn_parser_advance(parser);
    return title;
}

bool rn_parser_open(RnParser *parser, const char *opening, bool ignores_line_ends) {
    if (++parser->nesting > RN_MAX_NESTING)
        rn_parser_fail(parser, RN_PROBLEM_LIMIT, _("This is past the nesting limit of %d."), RN_MAX_NESTING);
    rn_parser_expect(parser, opening);
    bool outer = parser->in_brackets;
    parser->in_brackets = ignores_line_ends;
    return outer;
}

void rn_parser_close(RnParser *parser, const char *closing, bool outer) {
    rn_parser_expect(parser, closing);
    parser->in_brackets = outer;
    parser->nesting--;
}

bool rn_parser_more(RnParser *parser, const char *closing, bool outer) {
    const RnToken *token = parser->token;
    if (token->kind != RN_TOKEN_END && !rn_token_is(token, closing)) {
        bool is_first = token[-1].kind == RN_TOKEN_SYMBOL && strchr("([{", token[-1].text[0]);
        if (!is_first && !rn_parser_accept(parser, ",") && !token->starts_line)
            rn_parser_expected(parser, rn_arena_printf(parser->arena, _("“,” or “%s”"), closing));
    }
    if (parser->token->kind != RN_TOKEN_END && !rn_token_is(parser->token, closing))
        return true;
    rn_parser_close(parser, closing, outer);
    return false;
}

const char *rn_parse_type(RnParser *parser) {
    g_autoptr(GString) spelling = g_string_new(rn_parser_name(parser));
    unsigned depth = 0;
    for (; rn_parser_accept(parser, "<"); depth++)
        g_string_append(g_string_append_c(spelling, '<'), rn_parser_name(parser));
    for (; depth > 0; depth--) {
        /* In `list<text>= []` the sign belongs to what follows. */
        if (rn_token_is(parser->token, ">="))
            parser->token->text = "=";
        else
            rn_parser_expect(parser, ">");
        g_string_append_c(spelling, '>');
    }
    return rn_arena_strndup(parser->arena, spelling->str, spelling->len);
}
