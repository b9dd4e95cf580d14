#include "graph/text/lexer.h"

#include "runtime/schema/i18n.h"
#include "runtime/schema/maxima.h"

#include <string.h>

enum {
    /* Far more than a graph within the node limit needs. It bounds the memory that a vast file takes. */
    MOST_TOKENS = 40 * RN_MAX_NODES
};

typedef struct {
    RnArena *arena;
    const char *at, *line_start;
    unsigned line;
    bool starts_line, failed;
    GArray *tokens;
    GString *help, *file_help;
    RnPlace place;
    RnDiagnostics *diagnostics;
} Lexer;

static void G_GNUC_PRINTF(3, 4) fail(Lexer *lexer, RnProblem problem, const char *format, ...) {
    if (!lexer->place.node)
        lexer->place.line = lexer->line;
    va_list args;
    va_start(args, format);
    if (!lexer->failed)
        rn_report_valist(lexer->diagnostics, problem, lexer->place, format, args);
    va_end(args);
    lexer->failed = true;
}

static void add(Lexer *lexer, RnTokenKind kind, const char *start, const char *text) {
    RnToken token = {kind, lexer->line, text, NULL, lexer->starts_line, start == lexer->line_start, start};
    if (lexer->help->len > 0)
        token.help = rn_arena_strndup(lexer->arena, lexer->help->str, lexer->help->len - 1);
    g_string_truncate(lexer->help, 0);
    lexer->starts_line = false;
    g_array_append_val(lexer->tokens, token);
    if (lexer->tokens->len > MOST_TOKENS)
        fail(lexer, RN_PROBLEM_LIMIT, _("This graph is past the limit of %d nodes. Split it up."), RN_MAX_NODES);
}

static void add_span(Lexer *lexer, RnTokenKind kind, const char *end) {
    add(lexer, kind, lexer->at, rn_arena_strndup(lexer->arena, lexer->at, (size_t)(end - lexer->at)));
    lexer->at = end;
}

static void skip_comment(Lexer *lexer) {
    const char *at = lexer->at, *end = at + strcspn(at, "\n");
    GString *help = at[2] == '!' ? lexer->file_help : at[2] == '/' && lexer->starts_line ? lexer->help : NULL;
    if (help) {
        at += at[3] == ' ' ? 4 : 3;
        g_string_append_c(g_string_append_len(help, at, end - at), '\n');
    }
    lexer->at = end;
}

static void skip_blanks(Lexer *lexer) {
    for (;;) {
        gunichar c = (unsigned char)*lexer->at < 0x80 ? (gunichar)*lexer->at : g_utf8_get_char(lexer->at);
        if (c == '/' && lexer->at[1] == '/') {
            skip_comment(lexer);
        } else if (c == '\n') {
            lexer->line++;
            lexer->line_start = ++lexer->at;
            lexer->starts_line = true;
        } else if (c == ' ' || g_unichar_isspace(c)) {
            lexer->at = g_utf8_next_char(lexer->at);
        } else {
            return;
        }
    }
}

static const char *skip_word(const char *at) {
    while (g_ascii_isalnum(*at) || *at == '_' || ((unsigned char)*at >= 0x80 && g_unichar_isalnum(g_utf8_get_char(at))))
        at = g_utf8_next_char(at);
    return at;
}

static const char *skip_digits(const char *at) {
    return at + strspn(at, "0123456789");
}

static const char *skip_number(const char *at) {
    at = skip_digits(at);
    if (*at == '.' && g_ascii_isdigit(at[1]))
        at = skip_digits(at + 1);
    if (*at == 'e' || *at == 'E') {
        const char *exponent = at + 1 + (at[1] == '+' || at[1] == '-');
        at = g_ascii_isdigit(*exponent) ? skip_digits(exponent) : at;
    }
    return at;
}

static void read_escape(Lexer *lexer, GString *piece) {
    static const char letters[] = "nrt\"\\{}", meanings[] = "\n\r\t\"\\{}";
    const char *at = lexer->at + 1, *letter = *at ? strchr(letters, *at) : NULL;
    gunichar code = 0;
    bool has_code = *at == 'u' && strspn(at + 1, "0123456789abcdefABCDEF") >= 4;
    for (int i = 1; has_code && i <= 4; i++)
        code = code * 16 + (gunichar)g_ascii_xdigit_value(at[i]);
    if (letter) {
        g_string_append_c(piece, meanings[letter - letters]);
        lexer->at += 2;
    } else if (code != 0 && g_unichar_validate(code)) {
        g_string_append_unichar(piece, code);
        lexer->at += strlen("\\u0000");
    } else {
        fail(lexer, RN_PROBLEM_SYNTAX,
             _("A \\ in a text must be followed by n, t, \", \\, {, } or u and four digits."));
    }
}

static void fail_open_insertion(Lexer *lexer) {
    fail(lexer, RN_PROBLEM_SYNTAX, _("A { in this text is not closed. Write \\{ for the sign itself."));
}

static void read_tokens(Lexer *lexer, unsigned depth);

static void read_text(Lexer *lexer, unsigned depth) {
    add_span(lexer, RN_TOKEN_TEXT_OPEN, lexer->at + 1);
    g_autoptr(GString) piece = g_string_new(NULL);
    while (!lexer->failed) {
        size_t length = strcspn(lexer->at, "\"{\\\n");
        g_string_append_len(piece, lexer->at, (gssize)length);
        lexer->at += length;
        if (*lexer->at == '\\') {
            read_escape(lexer, piece);
            continue;
        }
        if (piece->len > 0)
            add(lexer, RN_TOKEN_TEXT_PIECE, lexer->at, rn_arena_strndup(lexer->arena, piece->str, piece->len));
        g_string_truncate(piece, 0);
        if (*lexer->at == '"') {
            add_span(lexer, RN_TOKEN_TEXT_CLOSE, lexer->at + 1);
            return;
        }
        /* Inside an insertion, this text's opening quote was most likely meant to close the one around it. */
        if (*lexer->at != '{' && depth > 0)
            fail_open_insertion(lexer);
        else if (*lexer->at != '{')
            fail(lexer, RN_PROBLEM_SYNTAX, _("This text has no closing \"."));
        else if (depth == RN_MAX_NESTING)
            fail(lexer, RN_PROBLEM_LIMIT, _("This is past the nesting limit of %d."), RN_MAX_NESTING);
        else
            read_tokens(lexer, depth + 1);
    }
}

static void read_symbol(Lexer *lexer) {
    const char *at = lexer->at;
    if (strchr("=!<>+-*/%", *at) && at[1] == '=')
        add_span(lexer, RN_TOKEN_SYMBOL, at + 2);
    else if (g_str_has_prefix(at, "++"))
        fail(lexer, RN_PROBLEM_SYNTAX, _("Write += 1 to add one."));
    else if (strchr("=<>+-*/%(){}[].,:;@", *at))
        add_span(lexer, RN_TOKEN_SYMBOL, at + 1);
    else if (strchr("&|!", *at))
        fail(lexer, RN_PROBLEM_SYNTAX, _("Write “and”, “or” and “not” as words."));
    else if (*at == '\'' || g_str_has_prefix(at, "“") || g_str_has_prefix(at, "‘"))
        fail(lexer, RN_PROBLEM_SYNTAX, _("Put a text between straight double quotes: \"like this\"."));
    else if (g_unichar_isgraph(g_utf8_get_char(at)))
        fail(lexer, RN_PROBLEM_SYNTAX, _("“%.*s” means nothing here."), (int)(g_utf8_next_char(at) - at), at);
    else
        fail(lexer, RN_PROBLEM_SYNTAX, _("The character U+%04X means nothing here."), g_utf8_get_char(at));
}

/* Reads to the end of the source, or inside a text, to the end of the insertion. */
static void read_tokens(Lexer *lexer, unsigned depth) {
    unsigned braces = 0, line = lexer->line;
    while (!lexer->failed) {
        skip_blanks(lexer);
        const char *at = lexer->at, *word_end = skip_word(at);
        if (depth > 0 && (!*at || lexer->line != line)) {
            lexer->line = line;
            fail_open_insertion(lexer);
        } else if (!*at) {
            return;
        } else if (g_ascii_isdigit(*at) || (*at == '.' && g_ascii_isdigit(at[1]))) {
            add_span(lexer, RN_TOKEN_NUMBER, skip_number(at));
        } else if (word_end > at) {
            add_span(lexer, RN_TOKEN_WORD, *word_end == '#' ? skip_word(word_end + 1) : word_end);
        } else if (*at == '#') {
            add_span(lexer, RN_TOKEN_COLOR, skip_word(at + 1));
        } else if (*at == '"') {
            read_text(lexer, depth);
        } else {
            read_symbol(lexer);
            braces += (unsigned)(*at == '{') - (*at == '}');
            if (depth > 0 && braces == 0)
                return;
        }
    }
}

RnToken *rn_lex(RnArena *arena, const char *source, RnPlace place, const char **file_help, RnDiagnostics *diagnostics) {
    g_autoptr(GString) help = g_string_new(NULL);
    g_autoptr(GString) whole_help = g_string_new(NULL);
    g_autoptr(GArray) tokens = g_array_new(FALSE, FALSE, sizeof(RnToken));
    Lexer lexer = {arena, source, source, 1, true, false, tokens, help, whole_help, place, diagnostics};
    if (!g_utf8_validate(source, -1, NULL))
        fail(&lexer, RN_PROBLEM_SYNTAX, _("This is not UTF-8 text."));
    read_tokens(&lexer, 0);
    lexer.starts_line = true;
    add(&lexer, RN_TOKEN_END, lexer.at, "");
    if (file_help && whole_help->len > 0)
        *file_help = rn_arena_strndup(arena, whole_help->str, whole_help->len - 1);
    return lexer.failed ? NULL : rn_arena_keep(arena, g_array_steal(tokens, NULL), g_free);
}
