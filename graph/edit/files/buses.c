#include "graph/edit/files/buses.h"

#include "graph/edit/change.h"
#include "graph/edit/files/mentions.h"
#include "graph/project/settings.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/literal.h"

static const char *list_key(RnMixerPart part) {
    return part.sound ? RN_KEY_SOUNDS : RN_KEY_BUSES;
}

static const RnParameter *name_key(RnMixerPart part) {
    return part.sound ? &rn_sound_parameters[RN_SOUND_FILE] : &rn_bus_parameters[RN_BUS_NAME];
}

static int find_entry(JsonNode *list, RnMixerPart part) {
    return rn_mixer_entry_find(list, name_key(part), part.sound ? part.sound : part.bus);
}

static JsonObject *get_object(JsonObject *holder, const char *key) {
    return holder ? rn_json_as_object(json_object_get_member(holder, key)) : NULL;
}

JsonNode *rn_mixer_value(const RnProject *project, RnMixerPart part, const RnParameter *about) {
    JsonNode *list = rn_project_setting(project, list_key(part));
    int place = find_entry(list, part);
    JsonObject *holder = place < 0 ? NULL : json_array_get_object_element(json_node_get_array(list), place);
    if (part.effect)
        holder = get_object(get_object(holder, RN_KEY_EFFECTS), part.effect);
    return holder ? json_object_get_member(holder, about->id) : NULL;
}

/* A copy of a list, in which one entry is being changed. */
typedef struct {
    RnEdit edit;
    RnMixerPart part;
    JsonNode *list;
    JsonObject *entry;
} Draft;

static JsonNode *copy_list(RnEdit edit, const char *key) {
    JsonNode *list = json_object_get_member(edit.document->json, key);
    return rn_json_as_array(list) ? rn_json_copy(list) : rn_json_new_array(json_array_new());
}

/* Takes the list. */
static void set_list(RnEdit edit, const char *key, JsonNode *list) {
    if (json_array_get_length(json_node_get_array(list)) == 0)
        g_clear_pointer(&list, json_node_unref);
    JsonNode *before = json_object_get_member(edit.document->json, key);
    /* The order of keys counts, which a comparison of values would overlook. */
    g_autofree char *old = before ? rn_json_to_line(before) : NULL, *new = list ? rn_json_to_line(list) : NULL;
    if (g_strcmp0(old, new) == 0) {
        g_clear_pointer(&list, json_node_unref);
        return;
    }
    rn_change_json_object(edit, edit.document->json, NULL);
    rn_settings_set(&edit.document->json, key, list);
}

static Draft begin(RnEdit edit, RnMixerPart part) {
    Draft draft = {edit, part, copy_list(edit, list_key(part))};
    JsonArray *entries = json_node_get_array(draft.list);
    int place = find_entry(draft.list, part);
    draft.entry = place < 0 ? json_object_new() : json_array_get_object_element(entries, place);
    if (place < 0) {
        json_object_set_string_member(draft.entry, name_key(part)->id, part.sound ? part.sound : part.bus);
        json_array_add_object_element(entries, draft.entry);
    }
    return draft;
}

static void finish(Draft draft) {
    JsonObject *effects = get_object(draft.entry, RN_KEY_EFFECTS);
    if (effects && json_object_get_size(effects) == 0)
        json_object_remove_member(draft.entry, RN_KEY_EFFECTS);
    bool is_implied = draft.part.sound || g_strv_contains(rn_builtin_buses, draft.part.bus);
    if (is_implied && json_object_get_size(draft.entry) == 1)
        json_array_remove_element(json_node_get_array(draft.list), find_entry(draft.list, draft.part));
    set_list(draft.edit, list_key(draft.part), draft.list);
}

static JsonObject *need_object(JsonObject *holder, const char *key) {
    if (!get_object(holder, key))
        json_object_set_object_member(holder, key, json_object_new());
    return get_object(holder, key);
}

void rn_edit_set_mixer_value(RnEdit edit, RnMixerPart part, const RnParameter *about, JsonNode *literal) {
    Draft draft = begin(edit, part);
    JsonObject *holder = part.effect ? need_object(need_object(draft.entry, RN_KEY_EFFECTS), part.effect) : draft.entry;
    g_autoptr(JsonNode) usual = rn_literal_default(about);
    rn_settings_set(&holder, about->id, literal && !rn_literal_equal(literal, usual) ? rn_json_copy(literal) : NULL);
    finish(draft);
}

/* Buses */

bool rn_bus_check_name(const RnProject *project, const char *bus, const char *name, GError **error) {
    RnBuses buses;
    rn_buses_read(&buses, rn_project_setting(project, RN_KEY_BUSES));
    if (!bus && buses.count == RN_MAX_BUSES)
        return rn_edit_refuse(error, _("A project can have %d buses."), RN_MAX_BUSES);
    if (!*name)
        return rn_edit_refuse(error, _("That cannot be a name."));
    if (strlen(name) >= RN_BUS_NAME_SIZE)
        return rn_edit_refuse(error, _("That name is too long."));
    if (rn_buses_find(&buses, name) >= 0 && (!bus || g_ascii_strcasecmp(bus, name) != 0))
        return rn_edit_refuse(error, _("Something else is called “%s” already."), name);
    return true;
}

bool rn_edit_add_bus(RnEdit edit, const RnProject *project, const char *name, GError **error) {
    if (!rn_bus_check_name(project, NULL, name, error))
        return false;
    finish(begin(edit, (RnMixerPart){name}));
    return true;
}

/* With no new name, they go back to the usual bus. */
static void reroute_sounds(RnEdit edit, const char *bus, const char *name) {
    const RnParameter *about = &rn_sound_parameters[RN_SOUND_BUS];
    g_autoptr(JsonNode) list = copy_list(edit, RN_KEY_SOUNDS), literal = name ? rn_json_new_string(name) : NULL;
    for (unsigned i = 0; i < json_array_get_length(json_node_get_array(list)); i++) {
        JsonObject *entry = rn_json_as_object(json_array_get_element(json_node_get_array(list), i));
        const char *file = rn_settings_get_string(entry, rn_sound_parameters[RN_SOUND_FILE].id, NULL);
        if (file && g_ascii_strcasecmp(rn_settings_get_string(entry, about->id, ""), bus) == 0)
            rn_edit_set_mixer_value(edit, (RnMixerPart){.sound = file}, about, literal);
    }
}

typedef struct {
    const char *bus, *name;
} Renaming;

static char *respell(const RnMention *mention, void *context) {
    const Renaming *renaming = context;
    bool names_it = mention->hint == RN_HINT_BUS && g_ascii_strcasecmp(mention->text, renaming->bus) == 0;
    return names_it ? g_strdup(renaming->name) : NULL;
}

bool rn_edit_rename_bus(RnEdit edit, RnProject *project, const RnCatalog *catalog, const char *bus, const char *name,
                        GError **error) {
    if (g_str_equal(bus, name))
        return true;
    if (!rn_bus_check_name(project, bus, name, error))
        return false;
    g_autoptr(JsonNode) literal = rn_json_new_string(name);
    rn_edit_set_mixer_value(edit, (RnMixerPart){bus}, &rn_bus_parameters[RN_BUS_NAME], literal);
    reroute_sounds(edit, bus, name);
    rn_edit_mentions_everywhere(edit.history, &(RnMentionWalk){project, catalog, respell, &(Renaming){bus, name}});
    return true;
}

void rn_edit_remove_bus(RnEdit edit, const char *bus) {
    Draft draft = begin(edit, (RnMixerPart){bus});
    json_array_remove_element(json_node_get_array(draft.list), find_entry(draft.list, draft.part));
    set_list(edit, RN_KEY_BUSES, draft.list);
    reroute_sounds(edit, bus, NULL);
}

/* Effects */

void rn_edit_add_effect(RnEdit edit, RnMixerPart effect) {
    Draft draft = begin(edit, effect);
    need_object(need_object(draft.entry, RN_KEY_EFFECTS), effect.effect);
    finish(draft);
}

void rn_edit_remove_effect(RnEdit edit, RnMixerPart effect) {
    Draft draft = begin(edit, effect);
    JsonObject *effects = need_object(draft.entry, RN_KEY_EFFECTS);
    rn_settings_set(&effects, effect.effect, NULL);
    finish(draft);
}

void rn_edit_advance_effect(RnEdit edit, RnMixerPart effect) {
    Draft draft = begin(edit, effect);
    JsonObject *effects = need_object(draft.entry, RN_KEY_EFFECTS), *ordered = json_object_new();
    g_autoptr(GList) keys = json_object_get_members(effects);
    GList *own = g_list_find_custom(keys, effect.effect, (GCompareFunc)strcmp);
    if (own && own->prev) {
        void *earlier = own->prev->data;
        own->prev->data = own->data;
        own->data = earlier;
    }
    for (const GList *key = keys; key; key = key->next)
        json_object_set_member(ordered, key->data, rn_json_copy(json_object_get_member(effects, key->data)));
    json_object_set_object_member(draft.entry, RN_KEY_EFFECTS, ordered);
    finish(draft);
}
