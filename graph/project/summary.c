#include "graph/project/summary.h"

#include "graph/project/document.h"
#include "graph/project/file-types.h"
#include "runtime/schema/choices.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/literal.h"

static char *summarise_number(const RnParameter *parameter, double number) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(digits, sizeof digits, "%.10g", number);
    bool is_spaced =
        parameter->unit != RN_UNIT_NONE && parameter->unit != RN_UNIT_DEGREES && parameter->unit != RN_UNIT_TIMES;
    return g_strconcat(digits, is_spaced ? " " : "", rn_unit_symbol(parameter->unit), NULL);
}

static char *summarise_text(const RnParameter *parameter, const char *text) {
    /* As the library names it. */
    if (rn_type_is_asset(parameter->type) && rn_document_ending(text))
        return rn_path_title(text);
    if (rn_type_is_asset(parameter->type))
        return *text ? g_path_get_basename(text) : g_strdup(_("None"));
    if (parameter->choices)
        return rn_choice_label(text);
    if (parameter->type->kind == RN_TYPE_TEXT || parameter->type->kind == RN_TYPE_ANY)
        return g_strdup_printf(_("“%s”"), text);
    return g_strdup(text);
}

static char *summarise_collection(const RnParameter *parameter, JsonNode *literal) {
    if (parameter->type->kind == RN_TYPE_RECORD)
        return g_strdup(parameter->type->name);
    unsigned count = JSON_NODE_HOLDS_ARRAY(literal) ? json_array_get_length(json_node_get_array(literal))
                                                    : json_object_get_size(json_node_get_object(literal));
    if (parameter->type->kind == RN_TYPE_VEC2 && count == 2 && JSON_NODE_HOLDS_ARRAY(literal)) {
        g_autofree char *x = rn_json_to_line(json_array_get_element(json_node_get_array(literal), 0));
        g_autofree char *y = rn_json_to_line(json_array_get_element(json_node_get_array(literal), 1));
        return g_strdup_printf("%s, %s", x, y);
    }
    return count ? g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u item", "%u items", count), count)
                 : g_strdup(_("Empty"));
}

char *rn_literal_summary(const RnParameter *parameter, JsonNode *literal) {
    if (!literal && parameter->type->kind == RN_TYPE_ANY)
        return g_strdup("…");
    if (!literal && parameter->type->kind == RN_TYPE_OBJECT)
        return g_strdup(rn_parameter_defaults_to_self(parameter) ? _("Self") : _("None"));
    g_autoptr(JsonNode) shown = literal ? json_node_ref(literal) : rn_literal_default(parameter);
    if (!shown || JSON_NODE_HOLDS_NULL(shown))
        return g_strdup(_("None"));
    if (!JSON_NODE_HOLDS_VALUE(shown))
        return summarise_collection(parameter, shown);
    if (json_node_get_value_type(shown) == G_TYPE_BOOLEAN)
        return g_strdup(json_node_get_boolean(shown) ? _("Yes") : _("No"));
    if (json_node_get_value_type(shown) == G_TYPE_STRING)
        return summarise_text(parameter, json_node_get_string(shown));
    return summarise_number(parameter, json_node_get_double(shown));
}
