#include "graph/review/clean-private.h"

#include "graph/check/field-paths.h"
#include "graph/import/import.h"
#include "graph/model/brain.h"
#include "graph/project/composition.h"
#include "graph/project/file-types.h"
#include "graph/project/settings.h"
#include "runtime/schema/buses.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/literal.h"

#include <string.h>

static RnPlace place_of(const RnCleaner *self, JsonNode *typed) {
    return (RnPlace){
        .file = self->document->path,
        .line = rn_json_line(self->document->lines, typed),
        .object = self->object ? self->object->id : NULL,
    };
}

void rn_clean_report(const RnCleaner *self, RnProblem problem, JsonNode *typed, const char *format, ...) {
    if (!self->diagnostics)
        return;
    va_list args;
    va_start(args, format);
    g_autofree char *message = g_strdup_vprintf(format, args);
    va_end(args);
    const char *steps[] = {self->object ? rn_scene_object_title(self->object) : NULL, self->component, self->key};
    g_autoptr(GString) trail = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++)
        if (steps[i])
            g_string_append_printf(trail, "%s%.100s", trail->len > 0 ? " › " : "", steps[i]);
    rn_report(self->diagnostics, problem, place_of(self, typed), "%s%s%s", trail->str, trail->len > 0 ? ": " : "",
              message);
}

/* Values */

static bool check_asset(const RnCleaner *self, RnHint hint, const char *path, JsonNode *typed) {
    /* A brain is compiled, so it is not shipped, and goes by one name in either of its forms. */
    g_autofree char *json_path = hint == RN_HINT_BRAIN ? g_strconcat(path, ".json", NULL) : NULL;
    if (json_path && rn_path_is_brain(path) &&
        (rn_project_find(self->project, path) || rn_project_find(self->project, json_path)))
        return true;
    if (hint == RN_HINT_EFFECT && rn_builtin_vfx_find(path))
        return true;
    if (!rn_project_has_file(self->project, path)) {
        rn_clean_report(self, RN_PROBLEM_MISSING_ASSET, typed, _("The project has no file “%s”."), path);
        rn_report_suggestion(self->diagnostics, path, rn_project_files(self->project));
        return false;
    }
    const bool wants_document =
        hint == RN_HINT_SCENE || hint == RN_HINT_PREFAB || hint == RN_HINT_EFFECT || hint == RN_HINT_TIMELINE;
    const RnImportFormat *format = rn_project_format_of(self->project, path);
    const bool is_exact = wants_document || format || hint == RN_HINT_LEVEL || hint == RN_HINT_RIG;
    const bool suits =
        is_exact ? rn_project_file_hint(self->project, path) == hint : rn_file_kind(path) == RN_FILE_ASSET;
    if (hint == RN_HINT_BRAIN || (hint != RN_HINT_NONE && !suits)) {
        rn_clean_report(self, RN_PROBLEM_BAD_VALUE, typed, _("“%s” is not the kind of file that goes here."), path);
        return false;
    }
    if (self->assets)
        g_hash_table_add(self->assets, g_strdup(path));
    return true;
}

/* A prefab's objects may name those of whichever scene it is spawned into. */
static bool check_object_id(const RnCleaner *self, const char *id, JsonNode *typed) {
    if (!self->tree || self->document->kind != RN_FILE_SCENE || strcmp(id, "self") == 0 ||
        rn_scene_tree_find(self->tree, id))
        return true;
    rn_clean_report(self, RN_PROBLEM_MISSING_OBJECT, typed, _("The scene has no object with the id “%s”."), id);
    return false;
}

static void check_field_path(const RnCleaner *self, RnHint hint, const char *path, JsonNode *typed) {
    g_autofree char *key = NULL, *problem = rn_scope_check_field_path(self->scope, path, hint, &key);
    if (!problem)
        return;
    rn_clean_report(self, RN_PROBLEM_MISSING_REFERENCE, typed, "%s", problem);
    rn_scope_suggest_field_path(self->scope, path, hint, self->diagnostics);
}

/* Goes through the files and objects that a clean literal names, and empties those that are not there. */
static void check_references(const RnCleaner *self, const RnType *type, RnHint hint, JsonNode *clean, JsonNode *typed) {
    const char *text = rn_json_as_string(clean);
    /* A picture of a scene keeps the path, for which the renderer then draws a placeholder. */
    if (text && *text && rn_type_is_asset(type) && !check_asset(self, hint, text, typed) && self->diagnostics)
        json_node_set_string(clean, "");
    else if (text && type->kind == RN_TYPE_OBJECT && !check_object_id(self, text, typed))
        json_node_init_null(clean);
    else if (text && *text && hint == RN_HINT_LAYER && strcmp(text, RN_EVERY_LAYER) != 0 &&
             !rn_project_has_layer(self->project, text))
        rn_clean_report(self, RN_PROBLEM_MISSING_REFERENCE, typed,
                        _("The project has no collision layer “%s”. Add it in Project Settings."), text);
    else if (text && *text && hint == RN_HINT_BUS && self->diagnostics && !rn_project_has_bus(self->project, text))
        rn_clean_report(self, RN_PROBLEM_MISSING_REFERENCE, typed,
                        _("The project has no bus “%.100s”. Add it in the Mixer."), text);
    else if (text && *text && rn_hint_is_field(hint) && self->diagnostics)
        check_field_path(self, hint, text, typed);

    JsonArray *items = type->kind == RN_TYPE_LIST ? json_node_get_array(clean) : NULL;
    for (unsigned i = 0; items && i < json_array_get_length(items); i++)
        check_references(self, type->item, hint, json_array_get_element(items, i), typed);
    for (RnJsonMember member = rn_json_members(rn_json_as_object(clean)); rn_json_next(&member);) {
        const RnType *item = type->item ? type->item : type->members[rn_type_find_member(type, member.key)].type;
        check_references(self, item, hint, member.value, typed);
    }
}

static void clamp(const RnCleaner *self, const RnParameter *about, JsonNode *clean, JsonNode *typed) {
    double number = json_node_get_double(clean);
    if (number >= about->minimum && number <= about->maximum)
        return;
    bool is_low = number < about->minimum;
    json_node_set_double(clean, is_low ? about->minimum : about->maximum);
    g_autofree char *bound = rn_json_to_line(clean);
    rn_clean_report(self, RN_PROBLEM_OUT_OF_RANGE, typed,
                    is_low ? _("This cannot be less than %s, so that is used.")
                           : _("This cannot be more than %s, so that is used."),
                    bound);
}

static JsonNode *clean_value(const RnCleaner *self, const RnParameter *about, JsonNode *typed) {
    g_autofree char *problem = NULL;
    JsonNode *clean = rn_literal_clean(about, typed, &problem);
    if (!clean)
        rn_clean_report(self, RN_PROBLEM_BAD_VALUE, typed, "%s", problem);
    else if (about->type->kind == RN_TYPE_NUMBER && rn_parameter_has_range(about))
        clamp(self, about, clean, typed);
    else
        check_references(self, about->type, about->hint, clean, typed);
    return clean;
}

/* Keys */

/* A graph's hidden variables can be set from a scene, but what is hidden in the object is worked out from the rest. */
static bool is_in_files(const RnDescriptor *descriptor, const RnField *field) {
    return !field->output && !(field->hidden && descriptor->kind == RN_DESCRIPTOR_OBJECT);
}

static const RnParameter *find_key(const RnKeys *keys, const char *key) {
    for (const RnParameter *parameter = keys->parameters; parameter && parameter->id; parameter++)
        if (strcmp(parameter->id, key) == 0)
            return parameter;
    const RnField *field = keys->descriptor ? rn_descriptor_find_field(keys->descriptor, key) : NULL;
    return field && is_in_files(keys->descriptor, field) ? &field->about : NULL;
}

void rn_clean_report_unknown_key(const RnCleaner *self, const RnKeys *keys, JsonNode *typed) {
    if (keys->descriptor && rn_descriptor_find_field(keys->descriptor, self->key)) {
        rn_clean_report(self, RN_PROBLEM_UNKNOWN_KEY, typed,
                        _("Play works this out, so setting it here does nothing."));
        return;
    }
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    for (const RnParameter *parameter = keys->parameters; parameter && parameter->id; parameter++)
        g_ptr_array_add(known, (void *)parameter->id);
    for (const RnField *field = keys->descriptor ? keys->descriptor->fields : NULL; field && field->about.id; field++)
        g_ptr_array_add(known, (void *)field->about.id);
    for (const char *const *key = keys->outline_keys; key && *key; key++)
        g_ptr_array_add(known, (void *)*key);
    rn_clean_report(self, RN_PROBLEM_UNKNOWN_KEY, typed, _("This key is not known, so it does nothing."));
    rn_report_suggestion(self->diagnostics, self->key, known);
}

JsonObject *rn_clean_keys(RnCleaner self, const RnKeys *keys, JsonObject *typed) {
    JsonObject *clean = json_object_new();
    for (RnJsonMember member = rn_json_members(typed); rn_json_next(&member);) {
        self.key = member.key;
        if (keys->outline_keys && g_strv_contains(keys->outline_keys, member.key))
            continue;
        const RnParameter *about = find_key(keys, member.key);
        /* Programs write null for a text that they have nothing for, such as a name. It keeps its default. */
        if (!about)
            rn_clean_report_unknown_key(&self, keys, member.value);
        else if (!JSON_NODE_HOLDS_NULL(member.value) || about->type->kind != RN_TYPE_TEXT)
            rn_settings_set(&clean, member.key, clean_value(&self, about, member.value));
    }
    return clean;
}

GPtrArray *rn_clean_list_graph_names(const RnScope *scope) {
    GPtrArray *names = g_ptr_array_new();
    const GPtrArray *graphs = rn_scope_graphs(scope);
    for (unsigned i = 0; i < graphs->len; i++)
        g_ptr_array_add(names, ((RnGraph *)graphs->pdata[i])->name);
    return names;
}

/* Documents */

static JsonObject *clean_document(RnCleaner self) {
    if (self.document->kind == RN_FILE_SETTINGS)
        return rn_clean_settings(&self);
    if (rn_file_is_composition(self.document->kind))
        return rn_clean_composition(self);
    return rn_clean_scene_or_prefab(self);
}

JsonObject *rn_document_clean(const RnDocument *document, const RnProject *project, const RnScope *scope,
                              GHashTable *assets, RnDiagnostics *diagnostics) {
    return clean_document((RnCleaner){document, project, scope, assets, diagnostics, .only_checks = !assets});
}

void rn_project_check(const RnProject *project, const RnScope *scope, RnDiagnostics *diagnostics) {
    const GPtrArray *documents = rn_project_documents(project);
    for (unsigned i = 0; i < documents->len; i++)
        if (((RnDocument *)documents->pdata[i])->json)
            json_object_unref(rn_document_clean(documents->pdata[i], project, scope, NULL, diagnostics));
}
