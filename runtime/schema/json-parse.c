/* Parsing JSON. A first pass checks what someone typed and respells it in the subset that json-glib reads correctly,
 * noting the line of each value on the way. json-glib then builds the values. */
#include "runtime/schema/i18n.h"
#include "runtime/schema/json.h"
#include "runtime/schema/maxima.h"

#include <math.h>
#include <string.h>

enum {
    LONGEST_INTEGER = 18, /* Digits that always fit json-glib's integers. */
    LONGEST_QUOTE = 40,   /* Bytes of the file that a message repeats. */
};

struct RnJsonLines {
    GArray *lines;       /* Of unsigned, one for each value, in the file's order. */
    GPtrArray *nodes;    /* Those values. Holding them keeps their addresses from being reused after an edit. */
    GHashTable *by_node; /* Filled only as far as questions need, since most files have none. */
};

typedef struct {
    const char *at;
    unsigned line;
    GString *out;
    GString *string; /* The last one read, without its escapes. */
    GArray *lines;
    const char *file;
    RnDiagnostics *diagnostics;
} Normaliser;

static bool normalise_value(Normaliser *self, unsigned depth);

G_GNUC_PRINTF(2, 3) static bool fail(Normaliser *self, const char *format, ...) {
    va_list args;
    va_start(args, format);
    rn_report_valist(self->diagnostics, RN_PROBLEM_SYNTAX, (RnPlace){self->file, self->line}, format, args);
    va_end(args);
    return false;
}

static bool fail_expecting(Normaliser *self, const char *expected) {
    if (!*self->at)
        return fail(self, _("The file ends where %s should follow. It may have been cut short."), expected);
    if (g_str_has_prefix(self->at, "<<<<<<<"))
        return fail(self, _("A merge left a conflict here. Keep one version and remove the markers."));
    gunichar c = g_utf8_get_char(self->at);
    GUnicodeType type = g_unichar_type(c);
    if (c == '\'' || type == G_UNICODE_INITIAL_PUNCTUATION || type == G_UNICODE_FINAL_PUNCTUATION)
        return fail(self, _("Text goes between straight double quotes. Replace %.*s with \"."),
                    (int)(g_utf8_next_char(self->at) - self->at), self->at);
    int length = (int)strcspn(self->at + 1, " \n,:") + 1;
    return fail(self, _("Expected %s, but found “%.*s”."), expected, MIN(length, LONGEST_QUOTE), self->at);
}

static bool is_blank(gunichar c) {
    return g_unichar_isspace(c) || g_unichar_type(c) == G_UNICODE_FORMAT;
}

/* Fails only on a comment that never ends. */
static bool skip_blanks(Normaliser *self) {
    for (;;) {
        const char *at = self->at;
        if (g_ascii_isspace(*at)) {
            self->line += *self->at++ == '\n';
        } else if (at[0] == '/' && at[1] == '/') {
            self->at += strcspn(at, "\n");
        } else if (at[0] == '/' && at[1] == '*') {
            for (at += 2; *at && !(at[0] == '*' && at[1] == '/');)
                at++;
            if (!*at)
                return fail(self, _("This comment never ends. Close it with */."));
            for (; self->at < at + 2; self->at++)
                self->line += *self->at == '\n';
        } else if ((guint8)*at >= 0x80 && is_blank(g_utf8_get_char(at))) {
            self->at = g_utf8_next_char(at);
        } else {
            return true;
        }
    }
}

static bool read_code_unit(Normaliser *self, gunichar *unit) {
    if (self->at[0] != '\\' || self->at[1] != 'u')
        return false;
    *unit = 0;
    for (int i = 2; i < 6; i++) {
        if (!g_ascii_isxdigit(self->at[i]))
            return false;
        *unit = *unit << 4 | (gunichar)g_ascii_xdigit_value(self->at[i]);
    }
    self->at += 6;
    return true;
}

static bool read_escape(Normaliser *self) {
    static const char letters[] = "\"\\/'bfnrt", meanings[] = "\"\\/'\b\f\n\r\t";
    const char *letter = self->at[1] ? strchr(letters, self->at[1]) : NULL;
    if (letter) {
        g_string_append_c(self->string, meanings[letter - letters]);
        self->at += 2;
        return true;
    }
    const char *start = self->at;
    gunichar c, low;
    if (!read_code_unit(self, &c))
        return fail(self, _("“%.2s” means nothing in a text. Write \\\\ for a backslash, and / in a path."), start);
    if (c >= 0xd800 && c < 0xdc00 && read_code_unit(self, &low) && low >= 0xdc00 && low < 0xe000)
        c = 0x10000 + ((c - 0xd800) << 10) + (low - 0xdc00);
    if (c == 0 || !g_unichar_validate(c))
        return fail(self, _("“%.6s” is not a character that a text can hold. Remove it."), start);
    g_string_append_unichar(self->string, c);
    return true;
}

static bool normalise_string(Normaliser *self) {
    g_string_truncate(self->string, 0);
    for (self->at++;;) {
        size_t plain = strcspn(self->at, "\"\\\n");
        g_string_append_len(self->string, self->at, (gssize)plain);
        self->at += plain;
        if (*self->at == '"')
            break;
        if (*self->at != '\\')
            return fail(self, _("This text has no closing quote. Add a \", and write \\n for a line break."));
        if (!read_escape(self))
            return false;
    }
    self->at++;
    rn_json_append_string(self->out, self->string->str);
    return true;
}

static bool normalise_number(Normaliser *self) {
    const char *start = self->at;
    const char *digits = start + (*start == '-' || *start == '+');
    size_t length = strspn(start, "0123456789+-.eE");
    size_t whole_digits = strspn(digits, "0123456789");
    int shown = (int)MIN(length, LONGEST_QUOTE);
    if (whole_digits > 1 && *digits == '0')
        return fail(self, _("The number %.*s starts with a zero. Remove it, or put quotes around text."), shown, start);

    if (digits + whole_digits == start + length && whole_digits > 0 && whole_digits <= LONGEST_INTEGER) {
        const char *first = *start == '+' ? digits : start;
        g_string_append_len(self->out, first, start + length - first);
    } else {
        char *end;
        double number = g_ascii_strtod(start, &end);
        if (end != start + length)
            return fail_expecting(self, _("a number"));
        if (!isfinite(number))
            return fail(self, _("The number %.*s is too large."), shown, start);
        char text[G_ASCII_DTOSTR_BUF_SIZE];
        g_string_append(self->out, g_ascii_formatd(text, sizeof text, "%.16e", number));
    }
    self->at += length;
    return true;
}

static bool normalise_word(Normaliser *self) {
    static const char *const words[] = {"true", "false", "null"};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        size_t length = strlen(words[i]);
        if (g_ascii_strncasecmp(self->at, words[i], length) == 0 && !g_ascii_isalnum(self->at[length])) {
            g_string_append(self->out, words[i]);
            self->at += length;
            return true;
        }
    }
    return fail_expecting(self, _("a value, such as a number or a text in double quotes"));
}

static bool normalise_key(Normaliser *self, GHashTable *keys) {
    if (*self->at != '"')
        return fail_expecting(self, _("a key in double quotes"));
    if (!normalise_string(self))
        return false;
    if (!g_hash_table_add(keys, g_strdup(self->string->str)))
        return fail(self, _("The key “%.100s” is here twice. Remove one of them."), self->string->str);
    if (!skip_blanks(self))
        return false;
    if (*self->at != ':')
        return fail_expecting(self, _("a colon"));
    g_string_append_c(self->out, *self->at++);
    return true;
}

static bool normalise_container(Normaliser *self, unsigned depth) {
    if (depth > RN_MAX_NESTING) {
        rn_report(self->diagnostics, RN_PROBLEM_LIMIT, (RnPlace){self->file, self->line},
                  _("Brackets here go over the nesting limit of %d."), RN_MAX_NESTING);
        return false;
    }
    bool is_object = *self->at == '{';
    char closer = is_object ? '}' : ']';
    g_autoptr(GHashTable) keys = is_object ? g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL) : NULL;
    g_string_append_c(self->out, *self->at++);
    for (bool is_first = true;; is_first = false) {
        if (!skip_blanks(self))
            return false;
        if (*self->at == closer)
            break;
        if (!is_first)
            g_string_append_c(self->out, ',');
        if ((is_object && !normalise_key(self, keys)) || !normalise_value(self, depth) || !skip_blanks(self))
            return false;
        if (*self->at == ',')
            self->at++;
        else if (*self->at != closer)
            return fail_expecting(self, is_object ? _("a comma or }") : _("a comma or ]"));
    }
    g_string_append_c(self->out, *self->at++);
    return true;
}

static bool normalise_value(Normaliser *self, unsigned depth) {
    if (!skip_blanks(self))
        return false;
    g_array_append_val(self->lines, self->line);
    char c = *self->at;
    if (c == '{' || c == '[')
        return normalise_container(self, depth + 1);
    if (c == '"')
        return normalise_string(self);
    if (g_ascii_isdigit(c) || c == '-' || c == '+' || c == '.')
        return normalise_number(self);
    return normalise_word(self);
}

static bool normalise(Normaliser *self) {
    if (!skip_blanks(self))
        return false;
    if (!*self->at)
        return fail(self, _("This file is empty. It should hold at least {}."));
    if (!normalise_value(self, 0) || !skip_blanks(self))
        return false;
    return !*self->at || fail_expecting(self, _("the end of the file"));
}

static void list_nodes(GPtrArray *nodes, JsonNode *node) {
    g_ptr_array_add(nodes, json_node_ref(node));
    for (RnJsonMember member = rn_json_members(rn_json_as_object(node)); rn_json_next(&member);)
        list_nodes(nodes, member.value);
    JsonArray *array = rn_json_as_array(node);
    for (unsigned i = 0; array && i < json_array_get_length(array); i++)
        list_nodes(nodes, json_array_get_element(array, i));
}

static RnJsonLines *lines_new(GArray *numbers, JsonNode *root) {
    RnJsonLines *lines = g_new(RnJsonLines, 1);
    *lines = (RnJsonLines){
        .lines = g_array_ref(numbers),
        .nodes = g_ptr_array_new_full(numbers->len, (GDestroyNotify)json_node_unref),
        .by_node = g_hash_table_new(NULL, NULL),
    };
    list_nodes(lines->nodes, root);
    g_assert(lines->nodes->len == numbers->len);
    return lines;
}

void rn_json_lines_free(RnJsonLines *lines) {
    if (!lines)
        return;
    g_array_unref(lines->lines);
    g_ptr_array_unref(lines->nodes);
    g_hash_table_unref(lines->by_node);
    g_free(lines);
}

unsigned rn_json_line(const RnJsonLines *lines, JsonNode *node) {
    if (!lines)
        return 0;
    const unsigned *line = g_hash_table_lookup(lines->by_node, node);
    for (unsigned i = g_hash_table_size(lines->by_node); !line && i < lines->nodes->len; i++) {
        unsigned *entry = &g_array_index(lines->lines, unsigned, i);
        g_hash_table_insert(lines->by_node, lines->nodes->pdata[i], entry);
        line = lines->nodes->pdata[i] == node ? entry : NULL;
    }
    return line ? *line : 0;
}

JsonNode *rn_json_parse(const char *text, const char *file, RnJsonLines **lines, RnDiagnostics *diagnostics) {
    g_autoptr(GString) out = g_string_new(NULL);
    g_autoptr(GString) string = g_string_new(NULL);
    g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(unsigned));
    Normaliser normaliser = {text, 1, out, string, numbers, file, diagnostics};
    if (lines)
        *lines = NULL;
    if (!g_utf8_validate(text, -1, NULL)) {
        fail(&normaliser, _("This is not UTF-8 text."));
        return NULL;
    }
    if (!normalise(&normaliser))
        return NULL;

    g_autoptr(JsonParser) parser = json_parser_new();
    g_autoptr(GError) error = NULL;
    if (!json_parser_load_from_data(parser, out->str, (gssize)out->len, &error)) {
        fail(&normaliser, "%s", error->message);
        return NULL;
    }
    JsonNode *root = json_parser_steal_root(parser);
    if (lines)
        *lines = lines_new(numbers, root);
    return root;
}
