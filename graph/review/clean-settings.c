/* Checking project.json. */
#include "graph/review/clean-private.h"

#include "graph/project/settings.h"
#include "graph/project/sprite-sheets.h"
#include "runtime/schema/buses.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/literal.h"
#include "runtime/schema/maxima.h"

static void check_globals(RnCleaner self, JsonObject *globals) {
    self.component = "globals";
    for (RnJsonMember global = rn_json_members(globals); rn_json_next(&global);) {
        self.key = global.key;
        const char *graph = rn_json_as_string(global.value);
        if (!rn_is_identifier(global.key)) {
            rn_clean_report(&self, RN_PROBLEM_BAD_VALUE, global.value,
                            _("A global’s name is one word of letters, digits and _."));
        } else if (!graph || !rn_project_find_graph(self.project, graph)) {
            g_autoptr(GPtrArray) names = rn_clean_list_graph_names(self.scope);
            g_autofree char *typed = rn_json_to_line(global.value);
            rn_clean_report(&self, RN_PROBLEM_UNKNOWN_NAME, global.value,
                            _("There is no graph called %.100s. Give its name without a folder or an ending."), typed);
            rn_report_suggestion(self.diagnostics, graph ? graph : "", names);
        }
    }
}

/* Reports, and gives NULL, if something else is there. */
static JsonObject *expect_object(const RnCleaner *self, JsonNode *typed) {
    if (typed && !rn_json_as_object(typed))
        rn_clean_report(self, RN_PROBLEM_BAD_VALUE, typed, _("This should be in { }."));
    return rn_json_as_object(typed);
}

static JsonObject *clean_effects(RnCleaner self, JsonNode *typed) {
    JsonObject *clean = json_object_new();
    for (RnJsonMember effect = rn_json_members(expect_object(&self, typed)); rn_json_next(&effect);) {
        int kind = rn_effect_kind_find(effect.key);
        self.key = effect.key;
        if (kind < 0)
            rn_clean_report_unknown_key(&self, &(RnKeys){.outline_keys = rn_effect_ids}, effect.value);
        else
            json_object_set_object_member(
                clean, effect.key,
                rn_clean_keys(self, &(RnKeys){rn_effect_types[kind].parameters}, expect_object(&self, effect.value)));
    }
    return clean;
}

static JsonObject *clean_bus(const RnCleaner *self, JsonNode *list, unsigned index) {
    const RnParameter *key = &rn_bus_parameters[RN_BUS_NAME];
    JsonNode *node = json_array_get_element(json_node_get_array(list), index);
    JsonObject *typed = expect_object(self, node);
    JsonObject *clean = rn_clean_keys(*self, &(RnKeys){rn_bus_parameters, NULL, RN_CHOICES(RN_KEY_EFFECTS)}, typed);
    if (!typed)
        return clean;
    const char *name = rn_settings_get_string(typed, key->id, "");
    if (!rn_project_has_bus(self->project, name) || rn_mixer_entry_find(list, key, name) != (int)index)
        rn_clean_report(self, RN_PROBLEM_IGNORED_VALUE, node,
                        _("This bus is left out. Each needs a short name of its own, and a project can have %d."),
                        RN_MAX_BUSES);
    json_object_set_object_member(clean, RN_KEY_EFFECTS,
                                  clean_effects(*self, json_object_get_member(typed, RN_KEY_EFFECTS)));
    return clean;
}

static JsonObject *clean_sound(const RnCleaner *self, JsonNode *list, unsigned index) {
    JsonNode *typed = json_array_get_element(json_node_get_array(list), index);
    return rn_clean_keys(*self, &(RnKeys){rn_sound_parameters}, expect_object(self, typed));
}

static void clean_list(RnCleaner self, const char *key,
                       JsonObject *(*clean_entry)(const RnCleaner *self, JsonNode *list, unsigned index),
                       JsonObject *settings) {
    JsonNode *list = json_object_get_member(self.document->json, key);
    self.component = key;
    if (list && !rn_json_as_array(list))
        rn_clean_report(&self, RN_PROBLEM_BAD_VALUE, list, _("This should be a list in [ ]."));
    if (!rn_json_as_array(list))
        return;
    JsonArray *clean = json_array_new();
    for (unsigned i = 0; i < json_array_get_length(json_node_get_array(list)); i++)
        json_array_add_object_element(clean, clean_entry(&self, list, i));
    json_object_set_array_member(settings, key, clean);
}

/* For a list that is packed as it was typed. */
static void check_list(RnCleaner self, JsonObject *owner, const char *key, const RnParameter *parameters,
                       const char *const *others) {
    JsonNode *list = owner ? json_object_get_member(owner, key) : NULL;
    self.component = key;
    if (list && !rn_json_as_array(list))
        rn_clean_report(&self, RN_PROBLEM_BAD_VALUE, list, _("This should be a list in [ ]."));
    for (unsigned i = 0; rn_json_as_array(list) && i < json_array_get_length(json_node_get_array(list)); i++) {
        JsonObject *entry = expect_object(&self, json_array_get_element(json_node_get_array(list), i));
        json_object_unref(rn_clean_keys(self, &(RnKeys){parameters, NULL, others}, entry));
    }
}

/* A sheet whose image has gone is no mistake, and is there if that comes back. */
static void check_sheets(RnCleaner self, JsonNode *list) {
    self.component = RN_KEY_SHEETS;
    for (unsigned i = 0; rn_json_as_array(list) && i < json_array_get_length(json_node_get_array(list)); i++) {
        JsonNode *node = json_array_get_element(json_node_get_array(list), i);
        JsonObject *sheet = rn_json_as_object(node);
        g_autofree char *image = rn_path_clean(rn_settings_get_string(sheet, RN_KEY_IMAGE, ""));
        if (sheet && (!image || !*image || rn_sheets_find(list, image) != (int)i))
            rn_clean_report(&self, RN_PROBLEM_IGNORED_VALUE, node,
                            _("This sheet is left out. Each needs an “image” of its own."));
        check_list(self, sheet, RN_KEY_FRAMES, rn_frame_parameters, NULL);
        check_list(self, sheet, RN_KEY_CLIPS, rn_clip_parameters, NULL);
    }
}

JsonObject *rn_clean_settings(const RnCleaner *self) {
    JsonObject *typed = self->document->json;
    static const char *const outline_keys[] = {"format", RN_KEY_BUSES, RN_KEY_SOUNDS, RN_KEY_SHEETS, NULL};
    JsonObject *clean = rn_clean_keys(*self, &(RnKeys){rn_project_parameters, NULL, outline_keys}, typed);
    clean_list(*self, RN_KEY_BUSES, clean_bus, clean);
    clean_list(*self, RN_KEY_SOUNDS, clean_sound, clean);
    check_list(*self, typed, RN_KEY_SHEETS, rn_cut_parameters, RN_CHOICES(RN_KEY_IMAGE, RN_KEY_FRAMES, RN_KEY_CLIPS));
    check_sheets(*self, json_object_get_member(typed, RN_KEY_SHEETS));
    if (json_object_has_member(clean, "globals"))
        check_globals(*self, json_object_get_object_member(typed, "globals"));

    /* A start scene that the settings name has been checked with them. */
    g_autofree char *start = rn_project_start_scene(self->project);
    if (!rn_project_has_file(self->project, start) && !*rn_settings_get_string(typed, "startScene", ""))
        rn_report(self->diagnostics, RN_PROBLEM_MISSING_ASSET, (RnPlace){.file = start},
                  _("The start scene is missing. Add it, or name another as “startScene” in project.json."));
    return clean;
}
