/* Mentions in Flow text, which need not parse. Comments and layout stay as they are. */
#include "graph/edit/files/mentions.h"

#include "graph/text/lexer.h"

#include <string.h>

/* An open bracket, or the insertion in a text. */
typedef struct {
    const char *callee; /* The word before it, or NULL. */
    unsigned argument;
    bool is_insertion;
} Level;

typedef struct {
    const RnMentionWalk *walk;
    const RnGraph *graph;
    const char *item;
    const char *at;
    GString *out;
    RnArena *arena;
    GArray *levels;
    const char *last_word; /* NULL after anything else. */
    const char *assigned;  /* The word before the = that this follows, or NULL. */
    bool follows_dot, has_changed;
} Scanner;

static void copy_to(Scanner *self, const char *end) {
    g_string_append_len(self->out, self->at, end - self->at);
    self->at = end;
}

static Level *innermost(const Scanner *self) {
    return &g_array_index(self->levels, Level, self->levels->len - 1);
}

/* Words */

static const char *skip_word(const char *at) {
    while (*at == '_' || g_unichar_isalnum(g_utf8_get_char(at)))
        at = g_utf8_next_char(at);
    return at;
}

static const char *keep(const Scanner *self, const char *start, const char *end) {
    return rn_arena_strndup(self->arena, start, (size_t)(end - start));
}

static void scan_word(Scanner *self) {
    const char *end = skip_word(self->at), *next = end + strspn(end, " \t");
    RnMention mention = {keep(self, self->at, end), true, .item = self->item};
    const RnDeclaration *own = self->graph ? rn_graph_find_declaration(self->graph, mention.text) : NULL;
    if (*next == '.') {
        next += 1 + strspn(next + 1, " \t");
        mention.member = keep(self, next, skip_word(next));
    }
    g_autofree char *spelling = own && !self->follows_dot ? NULL : self->walk->respell(&mention, self->walk->context);
    g_string_append(self->out, spelling ? spelling : mention.text);
    self->has_changed |= spelling != NULL;
    self->at = end;
    copy_to(self, *end == '#' ? skip_word(end + 1) : end);
    self->last_word = mention.text;
    self->follows_dot = false;
}

/* Texts */

static RnHint hint_at(const RnParameter *parameters, unsigned index) {
    return index < rn_parameters_count(parameters) ? rn_mention_hint(&parameters[index]) : RN_HINT_NONE;
}

/* By the name of what is called, whoever it belongs to. */
static RnHint hint_of_argument(const Scanner *self) {
    const Level *level = innermost(self);
    RnHint hint = RN_HINT_NONE;
    for (const RnDescriptor *const *each = self->walk->catalog->descriptors; level->callee && *each && !hint; each++) {
        const RnMember *member = rn_descriptor_find_member(*each, level->callee);
        const RnEvent *event = rn_descriptor_find_event(*each, level->callee);
        hint = hint_at(member ? member->parameters : event ? event->payload : NULL, level->argument);
    }
    return hint;
}

static RnHint hint_of_assigned(const Scanner *self) {
    for (const RnDescriptor *const *each = self->walk->catalog->descriptors; self->assigned && *each; each++) {
        const RnField *field = rn_descriptor_find_field(*each, self->assigned);
        if (field && rn_mention_hint(&field->about))
            return rn_mention_hint(&field->about);
    }
    return RN_HINT_NONE;
}

static const char *skip_piece(const char *at) {
    while (*at && !strchr("\"{\n", *at))
        at += *at == '\\' && at[1] ? 2 : 1;
    return at;
}

/* The lexer knows the escapes. Gives NULL for a piece that is empty or wrong. */
static const char *read_piece(const Scanner *self, const char *end) {
    g_autofree char *quoted = g_strdup_printf("\"%.*s\"", (int)(end - self->at), self->at);
    const char *help = NULL;
    const RnToken *tokens = rn_lex(self->arena, quoted, (RnPlace){0}, &help, NULL);
    return tokens && tokens[1].kind == RN_TOKEN_TEXT_PIECE ? tokens[1].text : NULL;
}

static void append_escaped(GString *out, const char *text) {
    for (; *text; text++) {
        if (strchr("\"\\{}\n", *text))
            g_string_append_c(out, '\\');
        g_string_append_c(out, *text == '\n' ? 'n' : *text);
    }
}

/* Goes on to the text's end or its next insertion. */
static void finish_piece(Scanner *self) {
    copy_to(self, skip_piece(self->at));
    if (*self->at == '{')
        g_array_append_val(self->levels, ((Level){.is_insertion = true}));
    copy_to(self, self->at + (*self->at != '\0'));
}

static void scan_text(Scanner *self) {
    const char *end = skip_piece(self->at);
    RnHint hint = hint_of_argument(self);
    const char *text = read_piece(self, end);
    g_autofree char *spelling =
        text ? rn_respell_text(text, hint ? hint : hint_of_assigned(self), self->item, self->walk) : NULL;
    if (spelling) {
        append_escaped(self->out, spelling);
        self->at = end;
        self->has_changed = true;
    }
    finish_piece(self);
}

/* The rest */

static void scan_symbol(Scanner *self) {
    char symbol = *self->at;
    copy_to(self, g_utf8_next_char(self->at));
    if (symbol == ' ' || symbol == '\t')
        return;
    if (symbol == '"') {
        scan_text(self);
    } else if (strchr("([{", symbol)) {
        g_array_append_val(self->levels, ((Level){symbol == '(' ? self->last_word : NULL}));
    } else if (symbol == ',') {
        innermost(self)->argument++;
    } else if (strchr(")]}", symbol) && self->levels->len > 1) {
        bool is_insertion = innermost(self)->is_insertion;
        g_array_set_size(self->levels, self->levels->len - 1);
        if (is_insertion)
            finish_piece(self);
    }
    if (symbol == '=' && self->last_word)
        self->assigned = self->last_word;
    else if (!strchr("=[,\"", symbol))
        self->assigned = NULL;
    self->follows_dot = symbol == '.';
    self->last_word = NULL;
}

char *rn_respell_code(const char *code, const RnGraph *graph, const char *item, const RnMentionWalk *walk) {
    if (!g_utf8_validate(code, -1, NULL))
        return NULL;
    g_autoptr(GArray) levels = g_array_new(FALSE, TRUE, sizeof(Level));
    g_array_set_size(levels, 1);
    Scanner self = {walk, graph, item, code, g_string_new(NULL), rn_arena_new(), levels};
    while (*self.at) {
        if (g_str_has_prefix(self.at, "//"))
            copy_to(&self, self.at + strcspn(self.at, "\n"));
        else if (skip_word(self.at) != self.at)
            scan_word(&self);
        else
            scan_symbol(&self);
    }
    rn_arena_free(self.arena);
    return g_string_free(self.out, !self.has_changed);
}
