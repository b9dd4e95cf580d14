#include "graph/edit/words.h"

#include "runtime/schema/descriptor.h"

#include <string.h>

/* An open bracket or quote. */
typedef struct {
    char opener;
    const char *callee, *callee_owner;
    const char *operand; /* The start of what it is part of. */
} Level;

typedef struct {
    const char *at;
    GString *out;
    GArray *levels;
    GStringChunk *words;
    RnWord last; /* The word that has just ended; its text is NULL after anything else. */
    const char *owner;
    const char *operand, *dot; /* The start of the operand that is being read, or NULL; and its latest dot. */
    RnRespeller respell;
    void *context;
    bool has_changed;
} Scanner;

static const char *skip_word(const char *at) {
    while (*at == '_' || g_unichar_isalnum(g_utf8_get_char(at)))
        at = g_utf8_next_char(at);
    return at;
}

static Level innermost(const Scanner *scanner) {
    return scanner->levels->len > 0 ? g_array_index(scanner->levels, Level, scanner->levels->len - 1) : (Level){0};
}

static void close_level(Scanner *scanner) {
    scanner->operand = innermost(scanner).operand;
    if (scanner->levels->len > 0)
        g_array_set_size(scanner->levels, scanner->levels->len - 1);
}

static void scan_word(Scanner *scanner) {
    const char *end = skip_word(scanner->at);
    RnWord word = {g_string_chunk_insert_len(scanner->words, scanner->at, end - scanner->at), scanner->owner};
    if (word.owner && scanner->operand)
        word.base = g_string_chunk_insert_len(scanner->words, scanner->operand, scanner->dot - scanner->operand);
    else
        scanner->operand = g_strv_contains(RN_CHOICES("and", "or", "not"), word.text) ? NULL : scanner->at;
    if (end[strspn(end, " \t\n")] == ':' && innermost(scanner).opener == '(') {
        word.callee = innermost(scanner).callee ? innermost(scanner).callee : "";
        word.callee_owner = innermost(scanner).callee_owner;
    }
    const char *spelling = g_ascii_isdigit(*word.text) ? NULL : scanner->respell(&word, scanner->context);
    scanner->has_changed |= spelling != NULL;
    g_string_append(scanner->out, spelling ? spelling : word.text);
    scanner->at = *end == '#' ? skip_word(end + 1) : end;
    g_string_append_len(scanner->out, end, scanner->at - end);
    scanner->last = word;
    scanner->owner = NULL;
}

static void scan_text(Scanner *scanner) {
    char c = *scanner->at++;
    g_string_append_c(scanner->out, c);
    if (c == '\\' && *scanner->at)
        g_string_append_c(scanner->out, *scanner->at++);
    else if (c == '"')
        close_level(scanner);
    else if (c == '{')
        g_array_append_val(scanner->levels, ((Level){c}));
    if (c == '{')
        scanner->operand = NULL;
}

static void scan_symbol(Scanner *scanner) {
    const char *start = scanner->at, *next = g_utf8_next_char(start);
    char c = *scanner->at;
    g_string_append_len(scanner->out, scanner->at, next - scanner->at);
    scanner->at = next;
    if (g_ascii_isspace(c))
        return;
    if (strchr("([{\"", c))
        g_array_append_val(scanner->levels, ((Level){c, scanner->last.text, scanner->last.owner,
                                                     scanner->operand ? scanner->operand : start}));
    if (strchr(")]}", c))
        close_level(scanner);
    else if (c == '.')
        scanner->dot = start;
    else
        scanner->operand = NULL;
    scanner->owner = c != '.' ? NULL : scanner->last.text ? scanner->last.text : "";
    scanner->last = (RnWord){0};
}

char *rn_respell(const char *formula, RnRespeller respell, void *context) {
    if (!g_utf8_validate(formula, -1, NULL))
        return NULL;
    g_autoptr(GArray) levels = g_array_new(FALSE, FALSE, sizeof(Level));
    g_autoptr(GStringChunk) words = g_string_chunk_new(64);
    Scanner scanner = {formula, g_string_new(NULL), levels, words, .respell = respell, .context = context};
    while (*scanner.at) {
        if (innermost(&scanner).opener == '"')
            scan_text(&scanner);
        else if (skip_word(scanner.at) != scanner.at)
            scan_word(&scanner);
        else
            scan_symbol(&scanner);
    }
    return g_string_free(scanner.out, !scanner.has_changed);
}

bool rn_node_respell(RnNode *node, RnRespeller respell, void *context) {
    bool has_changed = false;
    for (unsigned i = 0; node->values && i < node->values->len; i++) {
        RnPinValue *value = &g_array_index(node->values, RnPinValue, i);
        char *formula = value->formula ? rn_respell(value->formula, respell, context) : NULL;
        if (formula) {
            g_free(value->formula);
            value->formula = formula;
            has_changed = true;
        }
    }
    return has_changed;
}
