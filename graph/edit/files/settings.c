#include "graph/edit/files/settings.h"

#include "graph/edit/change.h"
#include "graph/edit/files/mentions.h"
#include "graph/project/settings.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/keys.h"

static const struct {
    const char *key;
    RnHint hint; /* Of the texts that name an entry. A global is named by a word. */
} tables[] = {
    [RN_TABLE_GLOBALS] = {"globals", RN_HINT_NONE},
    [RN_TABLE_INPUT] = {"input", RN_HINT_INPUT_ACTION},
    [RN_TABLE_LAYERS] = {"layers", RN_HINT_LAYER},
};

const char *rn_table_key(RnTable table) {
    return tables[table].key;
}

bool rn_table_has(const RnProject *project, RnTable table, const char *name) {
    if (table == RN_TABLE_LAYERS)
        return rn_project_has_layer(project, name);
    for (const RnBuiltinAction *action = rn_builtin_actions; table == RN_TABLE_INPUT && action->name; action++)
        if (g_str_equal(action->name, name))
            return true;
    JsonObject *entries = rn_json_as_object(rn_project_setting(project, tables[table].key));
    return entries && json_object_has_member(entries, name);
}

bool rn_table_check_name(const RnProject *project, RnTable table, const char *name, GError **error) {
    if (table == RN_TABLE_GLOBALS && !rn_is_identifier(name))
        return rn_edit_refuse(error, _("A global’s name is one word of letters, digits and _."));
    if (!*name || g_str_equal(name, RN_EVERY_LAYER))
        return rn_edit_refuse(error, _("That cannot be a name."));
    if (rn_table_has(project, table, name))
        return rn_edit_refuse(error, _("Something else is called “%s” already."), name);
    return true;
}

/* Puts `new_name`, which may be NULL, in the place of `name` in a list, or else at its end. */
static JsonNode *with_layer(JsonArray *layers, const char *name, const char *new_name) {
    JsonArray *copy = json_array_new();
    for (unsigned i = 0; layers && i < json_array_get_length(layers); i++) {
        JsonNode *layer = json_array_get_element(layers, i);
        if (g_strcmp0(rn_json_as_string(layer), name) != 0)
            json_array_add_element(copy, rn_json_copy(layer));
        else if (new_name)
            json_array_add_string_element(copy, g_steal_pointer(&new_name));
    }
    if (new_name)
        json_array_add_string_element(copy, new_name);
    return rn_json_new_array(copy);
}

static JsonNode *get_table(RnEdit edit, RnTable table) {
    return json_object_get_member(edit.document->json, tables[table].key);
}

static JsonNode *copy_entries(RnEdit edit, RnTable table) {
    JsonNode *entries = get_table(edit, table);
    return rn_json_as_object(entries) ? rn_json_copy(entries) : rn_json_new_object(json_object_new());
}

/* Takes the value. An empty table is left out. */
static void set_table(RnEdit edit, RnTable table, JsonNode *value) {
    if (rn_json_as_array(value) ? json_array_get_length(rn_json_as_array(value)) == 0
                                : json_object_get_size(rn_json_as_object(value)) == 0)
        g_clear_pointer(&value, json_node_unref);
    if (rn_literal_equal(value, get_table(edit, table))) {
        g_clear_pointer(&value, json_node_unref);
        return;
    }
    rn_change_json_object(edit, edit.document->json, NULL);
    rn_settings_set(&edit.document->json, tables[table].key, value);
}

void rn_edit_set_entry(RnEdit edit, RnTable table, const char *name, JsonNode *literal) {
    if (table == RN_TABLE_LAYERS) {
        set_table(edit, table, with_layer(rn_json_as_array(get_table(edit, table)), name, literal ? name : NULL));
        return;
    }
    JsonNode *copy = copy_entries(edit, table);
    JsonObject *entries = json_node_get_object(copy);
    rn_settings_set(&entries, name, literal ? rn_json_copy(literal) : NULL);
    set_table(edit, table, copy);
}

typedef struct {
    RnTable table;
    const char *name, *new_name;
} Renaming;

static char *respell(const RnMention *mention, void *context) {
    const Renaming *renaming = context;
    bool can_name =
        renaming->table == RN_TABLE_GLOBALS ? mention->member != NULL : mention->hint == tables[renaming->table].hint;
    return can_name && g_str_equal(mention->text, renaming->name) ? g_strdup(renaming->new_name) : NULL;
}

bool rn_edit_rename_entry(RnEdit edit, RnProject *project, const RnCatalog *catalog, RnTable table, const char *name,
                          const char *new_name, GError **error) {
    if (g_str_equal(name, new_name))
        return true;
    if (!rn_table_check_name(project, table, new_name, error))
        return false;
    JsonNode *renamed = table == RN_TABLE_LAYERS ? with_layer(rn_json_as_array(get_table(edit, table)), name, new_name)
                                                 : copy_entries(edit, table);
    if (table != RN_TABLE_LAYERS)
        rn_json_rename_member(json_node_get_object(renamed), name, new_name);
    set_table(edit, table, renamed);
    rn_edit_mentions_everywhere(edit.history,
                                &(RnMentionWalk){project, catalog, respell, &(Renaming){table, name, new_name}});
    return true;
}
