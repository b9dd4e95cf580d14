/* Splits Flow text into tokens. */
#pragma once

#include "graph/model/arena.h"
#include "runtime/schema/diagnostics.h"

typedef enum {
    RN_TOKEN_END,
    RN_TOKEN_WORD, /* With its label, if it has one: timer#reload. */
    RN_TOKEN_NUMBER,
    RN_TOKEN_COLOR,
    RN_TOKEN_SYMBOL,
    /* A text is its opening, then pieces and insertions, then its closing. An insertion is tokens between { and }. */
    RN_TOKEN_TEXT_OPEN,
    RN_TOKEN_TEXT_PIECE,
    RN_TOKEN_TEXT_CLOSE,
} RnTokenKind;

typedef struct {
    RnTokenKind kind;
    unsigned line;
    const char *text; /* With its escapes resolved. */
    const char *help; /* The /// lines before it, or NULL. */
    bool starts_line, is_unindented;
    const char *start; /* In the source. */
} RnToken;

/* Gives tokens that end with RN_TOKEN_END and live as long as the arena, or NULL after reporting. A place with a node
 * is that of a formula, whose problems stay there. `*file_help` is set to the //! lines, if there are any. */
RnToken *rn_lex(RnArena *arena, const char *source, RnPlace place, const char **file_help, RnDiagnostics *diagnostics);
