#include "graph/sheets/cells.h"

#include "graph/sheets/sheet.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/json.h"
#include "runtime/schema/literal.h"

#include <string.h>

#define DIGITS "0123456789"

/* Numbers */

static bool is_group_mark(gunichar character, char decimal_mark) {
    return g_unichar_isspace(character) || character == '\'' || character == 0x2019 ||
           character == (decimal_mark == '.' ? ',' : '.');
}

/* Copies the digits before the decimal mark. Gives what follows them, or NULL if they are grouped as nobody would. */
static const char *copy_whole_part(GString *plain, const char *at, char decimal_mark) {
    size_t length = strspn(at, DIGITS);
    bool may_group = length > 0 && length <= 3 && *at != '0';
    for (;;) {
        g_string_append_len(plain, at, (gssize)length);
        at += length;
        if (!is_group_mark(g_utf8_get_char(at), decimal_mark) || !g_ascii_isdigit(*g_utf8_next_char(at)))
            return at;
        at = g_utf8_next_char(at);
        length = strspn(at, DIGITS);
        if (!may_group || length != 3)
            return NULL;
    }
}

static bool parse_number(const char *cell, char decimal_mark, double *number) {
    size_t sign = g_str_has_prefix(cell, "−") ? strlen("−") : strspn(cell, "+-");
    g_autoptr(GString) plain = g_string_new_len(cell, (gssize)sign);
    const char *at = copy_whole_part(plain, cell + sign, decimal_mark);
    if (!at || (*at != decimal_mark && (*at == '.' || *at == ',')))
        return false;
    if (*at == decimal_mark) {
        g_string_append_c(plain, '.');
        at++;
    }
    size_t length = strspn(at, DIGITS "eE+-");
    g_string_append_len(plain, at, (gssize)length);
    for (at += length; g_unichar_isspace(g_utf8_get_char(at));)
        at = g_utf8_next_char(at);
    bool is_percentage = g_str_equal(at, "%");
    /* An exponent scales exactly, where dividing would round twice. */
    g_string_append(plain, is_percentage ? "e-2" : at);
    return (is_percentage || !*at) && rn_number_parse(plain->str, number);
}

void rn_number_style_learn(RnNumberStyle *style, const char *cell) {
    double number;
    bool fits_point = parse_number(cell, '.', &number), fits_comma = parse_number(cell, ',', &number);
    style->has_decimal_point |= fits_point && !fits_comma;
    style->has_decimal_comma |= fits_comma && !fits_point;
}

/* For a cell that fits both; or 0 if there is no telling. Semicolons part the cells where commas are decimal. */
static char choose_decimal_mark(const RnNumberStyle *style, const char *cell) {
    if (style->has_decimal_point != style->has_decimal_comma)
        return style->has_decimal_point ? '.' : ',';
    char usual = style->separator == ';' ? ',' : '.';
    return strchr(cell, usual) && !style->has_decimal_point ? usual : '\0';
}

static JsonNode *read_number(const char *cell, const RnNumberStyle *style, char **problem) {
    double by_point, by_comma;
    bool fits_point = parse_number(cell, '.', &by_point), fits_comma = parse_number(cell, ',', &by_comma);
    if (!fits_point && !fits_comma) {
        *problem = g_strdup_printf(_("“%.60s” is not a number."), cell);
        return NULL;
    }
    bool is_in_doubt = fits_point && fits_comma && by_point != by_comma;
    if (is_in_doubt && !choose_decimal_mark(style, cell)) {
        *problem = g_strdup_printf(_("“%.60s” can be a fraction, or thousands. Leave out the separator of thousands, "
                                     "or add a fourth decimal."),
                                   cell);
        return NULL;
    }
    double number = (is_in_doubt ? choose_decimal_mark(style, cell) == '.' : fits_point) ? by_point : by_comma;
    return rn_json_new_number(number == 0 ? 0 : number);
}

/* Other types */

static JsonNode *read_bool(const char *cell, char **problem) {
    g_autofree char *word = g_utf8_strdown(cell, -1);
    bool is_yes = g_strv_contains(
        RN_CHOICES("true", "yes", "y", "x", "1", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar"), word);
    if (is_yes || g_strv_contains(RN_CHOICES("false", "no", "n", "0", "falsch", "faux", "falso", "onwaar"), word))
        return rn_json_new_bool(is_yes);
    *problem = g_strdup_printf(_("“%.60s” is neither true nor false."), cell);
    return NULL;
}

static JsonNode *read_choice(const char *cell, const RnType *type) {
    g_autofree char *wanted = rn_heading_fold(cell);
    for (unsigned i = 0; rn_type_find_member(type, cell) < 0 && i < type->member_count; i++) {
        g_autofree char *name = rn_heading_fold(type->members[i].name);
        if (g_str_equal(name, wanted))
            return rn_json_new_string(type->members[i].name);
    }
    return rn_json_new_string(cell);
}

static JsonNode *read_items(const char *cell, const RnType *item, const RnNumberStyle *style, char **problem) {
    const char *mark = strpbrk(cell, "|") ?: strpbrk(cell, ";\n");
    bool has_decimal_commas = item->kind == RN_TYPE_NUMBER && (style->has_decimal_comma || style->separator == ';');
    g_auto(GStrv) parts = g_strsplit(cell, mark ? (char[]){*mark, '\0'} : has_decimal_commas ? ", " : ",", -1);
    g_autoptr(JsonArray) items = json_array_new();
    for (char **part = parts; *part; part++) {
        if (!*g_strstrip(*part))
            continue;
        JsonNode *value = rn_cell_to_literal(*part, item, style, problem);
        if (!value)
            return NULL;
        json_array_add_element(items, value);
    }
    return rn_json_new_array(g_steal_pointer(&items));
}

static JsonNode *read_json(const char *cell, char **problem) {
    JsonNode *literal = rn_json_parse(cell, NULL, NULL, NULL);
    if (!literal)
        *problem = g_strdup_printf(_("“%.60s” should be JSON, such as {\"gold\": 5} or [1, 2]."), cell);
    return literal;
}

static JsonNode *read_as_typed(const char *cell, const RnType *type, const RnNumberStyle *style, char **problem) {
    switch (type->kind) {
    case RN_TYPE_NUMBER:
        return read_number(cell, style, problem);
    case RN_TYPE_BOOL:
        return read_bool(cell, problem);
    case RN_TYPE_ENUM:
        return read_choice(cell, type);
    case RN_TYPE_OBJECT:
        *problem = g_strdup(_("A table cannot hold an object. Keep its name as a text, or a prefab as a file."));
        return NULL;
    case RN_TYPE_VEC2:
    case RN_TYPE_LIST:
        return *cell == '[' ? read_json(cell, problem)
                            : read_items(cell, type->item ?: &rn_type_number, style, problem);
    case RN_TYPE_MAP:
    case RN_TYPE_RECORD:
        return read_json(cell, problem);
    default:
        return rn_json_new_string(cell);
    }
}

JsonNode *rn_cell_to_literal(const char *cell, const RnType *type, const RnNumberStyle *style, char **problem) {
    g_autoptr(JsonNode) typed = read_as_typed(cell, type, style, problem);
    return typed ? rn_literal_clean(&(RnParameter){.type = type}, typed, problem) : NULL;
}
