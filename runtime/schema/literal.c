#include "runtime/schema/literal.h"

#include "runtime/schema/excerpts.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/json.h"
#include "runtime/schema/keys.h"

#include <math.h>
#include <string.h>

enum {
    LONGEST_QUOTE = 40 /* Characters of a literal that a message repeats. */
};

static char *strip_copy(const char *text) {
    return g_strstrip(g_strdup(text));
}

bool rn_color_parse(const char *text, RnColor *color) {
    if (*text++ != '#')
        return false;
    size_t length = strspn(text, "0123456789abcdefABCDEF");
    if (text[length] || (length != 3 && length != 6 && length != 8))
        return false;
    RnColor bits = 0;
    for (; *text; text++) {
        RnColor digit = (RnColor)g_ascii_xdigit_value(*text);
        bits = length == 3 ? bits << 8 | digit * 0x11 : bits << 4 | digit;
    }
    *color = length == 8 ? bits : bits << 8 | 0xff;
    return true;
}

char *rn_color_to_string(RnColor color) {
    return (color & 0xff) == 0xff ? g_strdup_printf("#%06x", color >> 8) : g_strdup_printf("#%08x", color);
}

bool rn_number_parse(const char *text, double *number) {
    static const char blanks[] = " \t\n\r", minus[] = "−";
    text += strspn(text, blanks);
    bool has_minus_sign = g_str_has_prefix(text, minus) && g_ascii_isdigit(text[strlen(minus)]);
    text += has_minus_sign ? strlen(minus) : 0;
    char *end;
    double parsed = g_ascii_strtod(text, &end);
    /* Counting the characters keeps out "nan" and hexadecimal. */
    if (end == text || end != text + strspn(text, "0123456789+-.eE") || end[strspn(end, blanks)] || !isfinite(parsed))
        return false;
    *number = has_minus_sign ? -parsed : parsed;
    return true;
}

char *rn_path_clean(const char *path) {
    if (*path == '/' || *path == '\\')
        return NULL;
    g_autoptr(GString) clean = g_string_new(NULL);
    while (*path) {
        size_t length = strcspn(path, "/\\");
        if (length == 2 && strncmp(path, "..", 2) == 0) {
            if (clean->len == 0)
                return NULL;
            const char *slash = g_strrstr_len(clean->str, (gssize)clean->len, "/");
            g_string_truncate(clean, slash ? (size_t)(slash - clean->str) : 0);
        } else if (length > 1 || (length == 1 && *path != '.')) {
            g_string_append_len(g_string_append(clean, clean->len > 0 ? "/" : ""), path, (gssize)length);
        }
        path += length + (path[length] != '\0');
    }
    /* A package keeps names that start with a colon for its own entries, and C: is a drive. */
    bool is_outside = clean->str[0] == ':' || (g_ascii_isalpha(clean->str[0]) && clean->str[1] == ':');
    return is_outside ? NULL : g_strdup(clean->str);
}

bool rn_type_is_asset(const RnType *type) {
    return type->kind == RN_TYPE_TEXT && g_strcmp0(type->name, rn_type_asset.name) == 0;
}

/* Cleaning */

static JsonNode *clean_value(const RnType *type, const char *const *choices, JsonNode *literal, char **problem);

static char *quote(JsonNode *literal) {
    g_autofree char *line = rn_json_to_line(literal);
    if (g_utf8_strlen(line, -1) <= LONGEST_QUOTE)
        return g_steal_pointer(&line);
    g_autofree char *start = rn_string_start(line, LONGEST_QUOTE);
    return g_strconcat(start, "…", NULL);
}

static JsonNode *refuse(JsonNode *literal, const char *expected, char **problem) {
    g_autofree char *found = quote(literal);
    /* Translators: for example, “Expected a number, but found true.” */
    *problem = g_strdup_printf(_("Expected %s, but found %s."), expected, found);
    return NULL;
}

static JsonNode *refuse_name(const char *name, GPtrArray *names, char **problem) {
    g_autoptr(JsonNode) literal = rn_json_new_string(name);
    g_autofree char *found = quote(literal);
    const char *nearest = rn_nearest_name(name, names);
    g_autoptr(GString) all = g_string_new(NULL);
    for (unsigned i = 0; i < names->len; i++)
        g_string_append_printf(all, "%s%s", i > 0 ? ", " : "", (const char *)names->pdata[i]);
    if (nearest)
        *problem = g_strdup_printf(_("%s is not one of the choices. Did you mean “%s”?"), found, nearest);
    else
        *problem = g_strdup_printf(_("%s is not one of the choices: %s."), found, all->str);
    return NULL;
}

static JsonNode *clean_bool(JsonNode *literal, char **problem) {
    g_autofree char *text =
        rn_json_as_string(literal) ? strip_copy(rn_json_as_string(literal)) : rn_json_to_line(literal);
    if (g_ascii_strcasecmp(text, "true") == 0 || strcmp(text, "1") == 0)
        return rn_json_new_bool(true);
    if (g_ascii_strcasecmp(text, "false") == 0 || strcmp(text, "0") == 0)
        return rn_json_new_bool(false);
    return refuse(literal, _("true or false"), problem);
}

static JsonNode *clean_number(JsonNode *literal, char **problem) {
    const char *text = rn_json_as_string(literal);
    double number = rn_json_is_number(literal) ? json_node_get_double(literal) : NAN;
    /* Files cannot tell -0 from 0, so neither does a project in memory. */
    if (isfinite(number) || (text && rn_number_parse(text, &number)))
        return rn_json_new_number(number == 0 ? 0 : number);
    if (text && strchr(text, ','))
        return refuse(literal, _("a number with a decimal point and no commas, such as 1200.5"), problem);
    return refuse(literal, _("a number"), problem);
}

static JsonNode *clean_color(JsonNode *literal, char **problem) {
    g_autofree char *typed = strip_copy(rn_json_as_string(literal) ? rn_json_as_string(literal) : "");
    g_autofree char *marked = g_strconcat(*typed == '#' ? "" : "#", typed, NULL);
    RnColor color;
    if (!rn_color_parse(marked, &color))
        return refuse(literal, _("a colour such as \"#ff8800\""), problem);
    g_autofree char *text = rn_color_to_string(color);
    return rn_json_new_string(text);
}

static JsonNode *clean_vec2(JsonNode *literal, char **problem) {
    JsonArray *array = rn_json_as_array(literal);
    JsonObject *object = rn_json_as_object(literal);
    JsonNode *parts[2] = {NULL, NULL};
    for (unsigned i = 0; i < 2; i++) {
        if (array && json_array_get_length(array) == 2)
            parts[i] = json_array_get_element(array, i);
        else if (object && json_object_get_size(object) == 2)
            parts[i] = json_object_get_member(object, i == 0 ? "x" : "y");
    }
    if (!parts[0] || !parts[1])
        return refuse(literal, _("two numbers such as [10, 20]"), problem);
    g_autoptr(JsonArray) pair = json_array_sized_new(2);
    for (unsigned i = 0; i < 2; i++) {
        JsonNode *number = clean_number(parts[i], problem);
        if (!number)
            return NULL;
        json_array_add_element(pair, number);
    }
    return rn_json_new_array(g_steal_pointer(&pair));
}

/* What a number or bool without quotes would say with them. NULL for a list or an object. */
static char *spell_as_text(JsonNode *literal) {
    if (rn_json_as_string(literal))
        return g_strdup(rn_json_as_string(literal));
    if (JSON_NODE_HOLDS_NULL(literal))
        return g_strdup("");
    return JSON_NODE_HOLDS_VALUE(literal) ? rn_json_to_line(literal) : NULL;
}

static GPtrArray *list_names(const RnType *type, const char *const *choices) {
    GPtrArray *names = g_ptr_array_new();
    for (unsigned i = 0; i < type->member_count; i++)
        g_ptr_array_add(names, (void *)type->members[i].name);
    for (; type->kind == RN_TYPE_TEXT && *choices; choices++)
        g_ptr_array_add(names, (void *)*choices);
    return names;
}

static JsonNode *clean_choice(const RnType *type, const char *const *choices, JsonNode *literal, char **problem) {
    g_autofree char *typed = spell_as_text(literal);
    if (!typed)
        return refuse(literal, _("the name of a choice"), problem);
    g_strstrip(typed);
    g_autoptr(GPtrArray) names = list_names(type, choices);
    const char *match = NULL;
    for (unsigned i = 0; i < names->len; i++)
        if (strcmp(names->pdata[i], typed) == 0 || (!match && g_ascii_strcasecmp(names->pdata[i], typed) == 0))
            match = names->pdata[i];
    return match ? rn_json_new_string(match) : refuse_name(typed, names, problem);
}

static JsonNode *clean_text(const RnType *type, JsonNode *literal, char **problem) {
    g_autofree char *text = spell_as_text(literal);
    if (!text)
        return refuse(literal, rn_type_is_asset(type) ? _("a file’s path") : _("a text"), problem);
    if (!rn_type_is_asset(type))
        return rn_json_new_string(text);
    g_autofree char *path = rn_path_clean(text);
    if (path)
        return rn_json_new_string(path);
    g_autofree char *found = quote(literal);
    *problem =
        g_strdup_printf(_("%s is outside the project. Copy the file into it, and give its path from there."), found);
    return NULL;
}

/* Events compare keys as texts, so every spelling becomes the one that they bring. An empty text is no key. */
static JsonNode *clean_key(JsonNode *literal, char **problem) {
    g_autofree char *typed = spell_as_text(literal);
    if (!typed)
        return refuse(literal, _("the name of a key"), problem);
    RnKey key = rn_key_from_name(g_strstrip(typed));
    if (key != RN_KEY_NONE || !*typed)
        return rn_json_new_string(*typed ? rn_key_name(key) : "");
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (key = RN_KEY_NONE; key < RN_KEY_LIMIT; key++)
        if (rn_key_name(key))
            g_ptr_array_add(names, (void *)rn_key_name(key));
    const char *nearest = rn_nearest_name(typed, names);
    g_autofree char *found = quote(literal);
    *problem = nearest ? g_strdup_printf(_("There is no key %s. Did you mean “%s”?"), found, nearest)
                       : g_strdup_printf(_("There is no key %s. Keys have names such as A, Space and Left."), found);
    return NULL;
}

static JsonNode *clean_object(JsonNode *literal, char **problem) {
    g_autofree char *id = spell_as_text(literal);
    if (!id || rn_json_is_bool(literal))
        return refuse(literal, _("an object’s id"), problem);
    return *id ? rn_json_new_string(id) : json_node_new(JSON_NODE_NULL);
}

static JsonNode *clean_list(const RnType *type, const char *const *choices, JsonNode *literal, char **problem) {
    JsonArray *array = rn_json_as_array(literal);
    if (!array)
        return refuse(literal, _("a list in [ ]"), problem);
    g_autoptr(JsonArray) list = json_array_sized_new(json_array_get_length(array));
    for (unsigned i = 0; i < json_array_get_length(array); i++) {
        JsonNode *item = clean_value(type->item, choices, json_array_get_element(array, i), problem);
        if (!item)
            return NULL;
        json_array_add_element(list, item);
    }
    return rn_json_new_array(g_steal_pointer(&list));
}

static JsonNode *clean_map_or_record(const RnType *type, JsonNode *literal, char **problem) {
    if (!rn_json_as_object(literal))
        return refuse(literal, _("names and values in { }"), problem);
    g_autoptr(JsonObject) object = json_object_new();
    for (RnJsonMember member = rn_json_members(rn_json_as_object(literal)); rn_json_next(&member);) {
        int index = type->kind == RN_TYPE_RECORD ? rn_type_find_member(type, member.key) : 0;
        if (index < 0) {
            g_autoptr(GPtrArray) names = list_names(type, NULL);
            return refuse_name(member.key, names, problem);
        }
        const RnType *item_type = type->kind == RN_TYPE_RECORD ? type->members[index].type : type->item;
        JsonNode *item = clean_value(item_type, NULL, member.value, problem);
        if (!item)
            return NULL;
        json_object_set_member(object, member.key, item);
    }
    return rn_json_new_object(g_steal_pointer(&object));
}

static JsonNode *clean_value(const RnType *type, const char *const *choices, JsonNode *literal, char **problem) {
    switch (type->kind) {
    case RN_TYPE_BOOL:
        return clean_bool(literal, problem);
    case RN_TYPE_NUMBER:
        return clean_number(literal, problem);
    case RN_TYPE_COLOR:
        return clean_color(literal, problem);
    case RN_TYPE_OBJECT:
        return clean_object(literal, problem);
    case RN_TYPE_ENUM:
        return clean_choice(type, NULL, literal, problem);
    case RN_TYPE_VEC2:
        return clean_vec2(literal, problem);
    case RN_TYPE_TEXT:
        return choices ? clean_choice(type, choices, literal, problem) : clean_text(type, literal, problem);
    case RN_TYPE_LIST:
        return clean_list(type, choices, literal, problem);
    case RN_TYPE_MAP:
    case RN_TYPE_RECORD:
        return clean_map_or_record(type, literal, problem);
    case RN_TYPE_ANY:
        break;
    }
    return rn_json_copy(literal);
}

JsonNode *rn_literal_clean(const RnParameter *parameter, JsonNode *literal, char **problem) {
    g_autofree char *unwanted = NULL;
    problem = problem ? problem : &unwanted;
    if (parameter->hint == RN_HINT_KEY && parameter->type->kind == RN_TYPE_TEXT)
        return clean_key(literal, problem);
    return clean_value(parameter->type, parameter->choices ?: parameter->item_choices, literal, problem);
}

JsonNode *rn_literal_default(const RnParameter *parameter) {
    const RnType *type = parameter->type;
    const char *text = parameter->default_text;
    g_autoptr(JsonNode) typed = NULL;
    switch (type->kind) {
    case RN_TYPE_BOOL:
        return rn_json_new_bool(parameter->default_number != 0);
    case RN_TYPE_NUMBER:
        return rn_json_new_number(parameter->default_number);
    case RN_TYPE_COLOR:
        typed = rn_json_new_string(text ? text : "#00000000");
        break;
    case RN_TYPE_ENUM:
        return rn_json_new_string(text || type->member_count == 0 ? text : type->members[0].name);
    case RN_TYPE_TEXT:
        return rn_json_new_string(text || !parameter->choices ? text : parameter->choices[0]);
    case RN_TYPE_OBJECT:
        return text && *text ? rn_json_new_string(text) : json_node_new(JSON_NODE_NULL);
    case RN_TYPE_VEC2:
        typed = rn_json_parse(text ? text : "[0, 0]", NULL, NULL, NULL);
        break;
    case RN_TYPE_LIST:
        typed = rn_json_parse(text ? text : "[]", NULL, NULL, NULL);
        break;
    case RN_TYPE_MAP:
    case RN_TYPE_RECORD:
        typed = rn_json_parse(text ? text : "{}", NULL, NULL, NULL);
        break;
    case RN_TYPE_ANY:
        typed = rn_json_parse(text ? text : "null", NULL, NULL, NULL);
        break;
    }
    JsonNode *clean = typed ? rn_literal_clean(parameter, typed, NULL) : NULL;
    if (clean || !text)
        return clean;
    /* A graph's descriptor may carry a default that the checker has refused. */
    return rn_literal_default(&(RnParameter){.type = type, .choices = parameter->choices});
}

double rn_parameter_read(const RnParameter *about, JsonObject *holder) {
    JsonNode *typed = rn_json_get(holder, about->id);
    g_autoptr(JsonNode) clean = typed ? rn_literal_clean(about, typed, NULL) : NULL;
    if (about->choices) {
        const char *choice = clean ? json_node_get_string(clean) : about->default_text;
        return choice ? MAX(rn_parameter_find_choice(about, choice), 0) : 0;
    }
    if (!clean)
        return about->default_number;
    if (about->type->kind == RN_TYPE_BOOL)
        return json_node_get_boolean(clean);
    double number = json_node_get_double(clean);
    number = about->hint == RN_HINT_INTEGER ? round(number) : number;
    return rn_parameter_has_range(about) ? CLAMP(number, about->minimum, about->maximum) : number;
}

const char *rn_parameter_read_text(const RnParameter *about, JsonObject *holder) {
    return rn_json_as_string(rn_json_get(holder, about->id)) ?: "";
}
