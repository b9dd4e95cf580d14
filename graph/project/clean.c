#include "graph/project/clean-private.h"

#include "graph/check/field-paths.h"
#include "graph/import/import.h"
#include "graph/model/brain.h"
#include "graph/project/composition.h"
#include "graph/project/file-types.h"
#include "graph/project/settings.h"
#include "graph/project/sprite-sheets.h"
#include "runtime/schema/buses.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/literal.h"
#include "runtime/schema/maxima.h"

#include <string.h>

#define STAGE_SIDE .type = &rn_type_number, .unit = RN_UNIT_PIXELS, .minimum = 1, .maximum = RN_MAX_IMAGE_SIDE

const RnParameter rn_scene_parameters[] = {
    {.id = "width", .label = N_("Width"), STAGE_SIDE, .default_number = 1024},
    {.id = "height", .label = N_("Height"), STAGE_SIDE, .default_number = 720},
    {.id = "gravity",
     .label = N_("Gravity"),
     .type = &rn_type_vec2,
     .unit = RN_UNIT_PIXELS_PER_SECOND_SQUARED,
     .default_text = "[0, 980]"},
    {.id = "background", .label = N_("Background"), .type = &rn_type_color, .default_text = "#1e2230"},
    {.id = "grid",
     .label = N_("Grid"),
     .help = N_("What objects snap to on the stage."),
     STAGE_SIDE,
     .default_number = 16},
    {0},
};

/* An override has all but the first ENTRY_PARAMETERS. */
static const RnParameter object_parameters[] = {
    {.id = "id", .type = &rn_type_text},
    {.id = "prefab", .type = &rn_type_asset, .hint = RN_HINT_PREFAB},
    {.id = RN_KEY_LOCKED, .type = &rn_type_bool},
    {.id = RN_KEY_HIDDEN, .type = &rn_type_bool},
    {.id = "name", .type = &rn_type_text},
    {.id = "groups", .type = RN_LIST_OF(&rn_type_text)},
    {0},
};

enum {
    ENTRY_PARAMETERS = 2
};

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
    rn_clean_report(self, RN_PROBLEM_UNKNOWN_KEY, typed, "%s", problem);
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
        rn_clean_report(self, RN_PROBLEM_UNKNOWN_KEY, typed,
                        _("The project has no collision layer “%s”. Add it in Project Settings."), text);
    else if (text && *text && hint == RN_HINT_BUS && self->diagnostics && !rn_project_has_bus(self->project, text))
        rn_clean_report(self, RN_PROBLEM_UNKNOWN_KEY, typed, _("The project has no bus “%.100s”. Add it in the Mixer."),
                        text);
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

static void report_unknown_key(const RnCleaner *self, const RnKeys *keys, JsonNode *typed) {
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
            report_unknown_key(&self, keys, member.value);
        else if (!JSON_NODE_HOLDS_NULL(member.value) || about->type->kind != RN_TYPE_TEXT)
            rn_settings_set(&clean, member.key, clean_value(&self, about, member.value));
    }
    return clean;
}

/* Objects */

static GPtrArray *list_graph_names(const RnScope *scope) {
    GPtrArray *names = g_ptr_array_new();
    const GPtrArray *graphs = rn_scope_graphs(scope);
    for (unsigned i = 0; i < graphs->len; i++)
        g_ptr_array_add(names, ((RnGraph *)graphs->pdata[i])->name);
    return names;
}

static void report_unknown_component(const RnCleaner *self, const char *id, JsonNode *typed) {
    /* Scenery leaves out every graph of every object, and has nobody to tell. */
    if (!self->diagnostics)
        return;
    const RnDocument *document = rn_project_find_graph(self->project, id);
    if (document && document->graph && document->graph->is_library)
        rn_clean_report(self, RN_PROBLEM_UNKNOWN_COMPONENT, typed,
                        _("A library is not attached: every graph can call it."));
    /* A broken graph has been reported already. */
    if (document)
        return;
    g_autoptr(GPtrArray) known = list_graph_names(self->scope);
    for (const RnDescriptor *const *entry = rn_scope_catalog(self->scope)->descriptors; *entry; entry++)
        if ((*entry)->kind == RN_DESCRIPTOR_COMPONENT)
            g_ptr_array_add(known, (void *)(*entry)->id);
    rn_clean_report(self, RN_PROBLEM_UNKNOWN_COMPONENT, typed,
                    _("No component or graph has this name, so it does nothing."));
    rn_report_suggestion(self->diagnostics, id, known);
}

static const RnDescriptor *find_component(const RnCleaner *self, JsonNode *typed) {
    const char *label = strchr(self->component, '#');
    g_autofree char *id = g_strndup(self->component, strcspn(self->component, "#"));
    const RnDescriptor *descriptor = rn_scope_find_component(self->scope, id);
    if (!descriptor || descriptor->kind != RN_DESCRIPTOR_COMPONENT) {
        report_unknown_component(self, id, typed);
        return NULL;
    }
    if (label && !descriptor->several)
        rn_clean_report(self, RN_PROBLEM_BAD_VALUE, typed, _("An object can have only one of these. Remove “%s”."),
                        label);
    else if (label && !rn_is_identifier(label + 1))
        rn_clean_report(self, RN_PROBLEM_BAD_VALUE, typed,
                        _("The label after # must be one word of letters, digits and _."));
    else
        return descriptor;
    return NULL;
}

/* In a game a brain is one more component, after the one that names it and with the same label. */
static void add_brain(RnCleaner self, JsonNode *variables, const char *key, JsonObject *components) {
    const RnDescriptor *brain = rn_scene_object_brain(self.object, self.component);
    self.key = key;
    if (variables && !rn_json_as_object(variables) && !JSON_NODE_HOLDS_NULL(variables))
        rn_clean_report(&self, RN_PROBLEM_BAD_VALUE, variables,
                        _("These should be in { }, each under its variable’s name."));
    if (!brain)
        return;
    g_autofree char *id = g_strconcat(brain->id, strchr(self.component, '#'), NULL);
    json_object_set_object_member(components, id,
                                  rn_clean_keys(self, &(RnKeys){.descriptor = brain}, rn_json_as_object(variables)));
}

static JsonObject *clean_components(RnCleaner self, JsonObject *typed) {
    JsonObject *clean = json_object_new();
    for (RnJsonMember member = rn_json_members(typed); rn_json_next(&member);) {
        self.component = member.key;
        const RnDescriptor *descriptor = find_component(&self, member.value);
        if (!descriptor)
            continue;
        JsonObject *fields = json_node_get_object(member.value);
        const RnField *overrides = rn_descriptor_find_hinted(descriptor, RN_HINT_OVERRIDES);
        const char *key = overrides ? overrides->about.id : NULL;
        json_object_set_object_member(clean, member.key,
                                      rn_clean_keys(self, &(RnKeys){NULL, descriptor, RN_CHOICES(key)}, fields));
        if (key)
            add_brain(self, json_object_get_member(fields, key), key, clean);
    }
    return clean;
}

/* `outline_keys` are passed over. */
static JsonObject *clean_holder(RnCleaner self, JsonObject *typed, const RnParameter *parameters,
                                const char *const *outline_keys) {
    JsonObject *clean =
        rn_clean_keys(self, &(RnKeys){parameters, rn_scene_object_descriptor(self.object, NULL), outline_keys}, typed);
    for (const char *const *key = RN_CHOICES("prefab", RN_KEY_LOCKED, RN_KEY_HIDDEN); *key; key++)
        rn_settings_set(&clean, *key, NULL);
    if (rn_object_components(typed))
        json_object_set_object_member(clean, "components", clean_components(self, rn_object_components(typed)));
    return clean;
}

/* All that an object has, its prefab's values too. Their problems are reported where they were typed. */
static JsonObject *clean_values(RnCleaner self, RnSceneObject *object) {
    self.object = object;
    self.diagnostics = NULL;
    JsonObject *clean = clean_holder(self, rn_scene_object_values(object), object_parameters,
                                     RN_CHOICES("id", "prefab", "removed", "components", "overrides", "children"));
    json_object_set_string_member(clean, "id", object->id);
    return clean;
}

JsonObject *rn_scene_object_clean(RnSceneObject *object, GHashTable *assets) {
    const RnSceneTree *tree = object->tree;
    return clean_values((RnCleaner){tree->document, tree->project, tree->scope, assets}, object);
}

static void check_instance(const RnCleaner *self) {
    const RnSceneObject *instance = self->object;
    JsonNode *path = json_object_get_member(instance->entry, "prefab");
    if (instance->fault == RN_PREFAB_CIRCULAR)
        rn_clean_report(self, RN_PROBLEM_BAD_VALUE, path,
                        _("“%s” leads to a prefab that contains itself. Remove that instance."),
                        json_node_get_string(path));
    if (instance->fault == RN_PREFAB_TOO_LARGE)
        rn_clean_report(
            self, RN_PROBLEM_LIMIT, path,
            _("With “%s” this is over the limit of %d objects, of %d objects inside each other, or of %d prefabs "
              "inside each other."),
            json_node_get_string(path), RN_MAX_OBJECTS, RN_MAX_OBJECT_DEPTH, RN_MAX_PREFAB_DEPTH);
    JsonObject *overrides = rn_json_as_object(json_object_get_member(instance->entry, "overrides"));
    for (RnJsonMember part = rn_json_members(instance->fault ? NULL : overrides); rn_json_next(&part);) {
        const RnSceneObject *source = instance->source ? rn_scene_tree_find(instance->source->tree, part.key) : NULL;
        if (!source || !source->parent)
            rn_clean_report(self, RN_PROBLEM_MISSING_OBJECT, part.value,
                            _("Its prefab has no part “%.100s”, so the overrides for that do nothing."), part.key);
    }
}

/* Reports the problems of what the document says about an object, and gives that clean; or NULL if it says nothing. */
static JsonObject *clean_own(RnCleaner self, const RnSceneObject *object) {
    JsonObject *typed = rn_scene_object_own(object);
    self.object = object;
    /* A prefab reports the ids that its own objects share. */
    const RnSceneObject *first = rn_scene_tree_find(self.tree, object->id);
    if (first != object && (object->entry || first->entry))
        rn_clean_report(&self, RN_PROBLEM_DUPLICATE_NAME,
                        json_object_get_member(object->entry ? object->entry : first->entry, "id"),
                        _("Another object has the id “%s”. Give this one its own."), object->id);
    if (!object->entry)
        return typed ? clean_holder(self, typed, object_parameters + ENTRY_PARAMETERS,
                                    RN_CHOICES("removed", "components"))
                     : NULL;
    check_instance(&self);
    return clean_holder(self, typed, object_parameters, RN_CHOICES("removed", "components", "overrides", "children"));
}

static JsonArray *clean_objects(const RnCleaner *self, unsigned start, unsigned end);

/* May give NULL if it only checks. */
static JsonObject *clean_object(const RnCleaner *self, RnSceneObject *object) {
    g_autoptr(JsonObject) own = clean_own(*self, object);
    g_autoptr(JsonArray) children =
        rn_scene_object_has_children(object) ? clean_objects(self, object->index + 1, object->end) : NULL;
    if (self->only_checks)
        return NULL;
    JsonObject *clean = object->source ? clean_values(*self, object) : g_steal_pointer(&own);
    if (children)
        json_object_set_array_member(clean, "children", g_steal_pointer(&children));
    return clean;
}

static JsonArray *clean_objects(const RnCleaner *self, unsigned start, unsigned end) {
    JsonArray *copies = json_array_new();
    for (unsigned i = start; i < end; i = rn_scene_tree_at(self->tree, i)->end) {
        JsonObject *clean = clean_object(self, rn_scene_tree_at(self->tree, i));
        if (clean)
            json_array_add_object_element(copies, clean);
    }
    return copies;
}

/* Files */

static void check_globals(RnCleaner self, JsonObject *globals) {
    self.component = "globals";
    for (RnJsonMember global = rn_json_members(globals); rn_json_next(&global);) {
        self.key = global.key;
        const char *graph = rn_json_as_string(global.value);
        if (!rn_is_identifier(global.key)) {
            rn_clean_report(&self, RN_PROBLEM_BAD_VALUE, global.value,
                            _("A global’s name is one word of letters, digits and _."));
        } else if (!graph || !rn_project_find_graph(self.project, graph)) {
            g_autoptr(GPtrArray) names = list_graph_names(self.scope);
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
            report_unknown_key(&self, &(RnKeys){.outline_keys = rn_effect_ids}, effect.value);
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
        rn_clean_report(self, RN_PROBLEM_UNKNOWN_KEY, node,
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
            rn_clean_report(&self, RN_PROBLEM_UNKNOWN_KEY, node,
                            _("This sheet is left out. Each needs an “image” of its own."));
        check_list(self, sheet, RN_KEY_FRAMES, rn_frame_parameters, NULL);
        check_list(self, sheet, RN_KEY_CLIPS, rn_clip_parameters, NULL);
    }
}

static JsonObject *clean_settings(const RnCleaner *self, JsonObject *typed) {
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

static JsonObject *clean_scene(const RnCleaner *self, JsonObject *typed) {
    JsonObject *scene =
        rn_clean_keys(*self, &(RnKeys){rn_scene_parameters, NULL, RN_CHOICES("format", "objects")}, typed);
    rn_settings_set(&scene, "grid", NULL);
    RnVec2 size = rn_project_stage_size(self->project);
    if (!json_object_has_member(scene, "width") && rn_project_setting(self->project, "width"))
        json_object_set_double_member(scene, "width", size.x);
    if (!json_object_has_member(scene, "height") && rn_project_setting(self->project, "height"))
        json_object_set_double_member(scene, "height", size.y);
    json_object_set_array_member(scene, "objects", clean_objects(self, 0, self->tree->objects->len));
    return scene;
}

static JsonObject *clean_document(RnCleaner self) {
    JsonObject *typed = self.document->json;
    if (self.document->kind == RN_FILE_SETTINGS)
        return clean_settings(&self, typed);
    if (rn_file_is_composition(self.document->kind))
        return rn_clean_composition(self);
    g_autoptr(RnSceneTree) tree = rn_scene_tree_new(self.project, self.scope, self.document);
    self.tree = tree;
    if (self.document->kind == RN_FILE_SCENE)
        return clean_scene(&self, typed);
    JsonObject *prefab = rn_clean_keys(self, &(RnKeys){.outline_keys = RN_CHOICES("format", "object")}, typed);
    json_object_set_object_member(prefab, "object", clean_object(&self, rn_scene_tree_at(tree, 0)));
    return prefab;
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

JsonNode *rn_scene_setting(const RnProject *project, const RnDocument *scene, const char *id) {
    const RnParameter *about = rn_scene_parameters;
    while (strcmp(about->id, id) != 0)
        about++;
    JsonNode *typed = scene->kind == RN_FILE_SCENE ? json_object_get_member(scene->json, id) : NULL;
    JsonNode *clean = typed ? rn_literal_clean(about, typed, NULL) : NULL;
    if (clean && rn_parameter_has_range(about))
        json_node_set_double(clean, CLAMP(json_node_get_double(clean), about->minimum, about->maximum));
    if (clean)
        return clean;
    RnVec2 size = rn_project_stage_size(project);
    return strcmp(id, "width") == 0    ? rn_json_new_number(size.x)
           : strcmp(id, "height") == 0 ? rn_json_new_number(size.y)
                                       : rn_literal_default(about);
}

void rn_scene_check_part(RnSceneTree *tree, unsigned start, unsigned end, RnDiagnostics *diagnostics) {
    RnCleaner self = {tree->document, tree->project, tree->scope, NULL, diagnostics, .only_checks = true, .tree = tree};
    if (start == 0)
        json_object_unref(rn_clean_keys(self, &(RnKeys){rn_scene_parameters, NULL, RN_CHOICES("format", "objects")},
                                        tree->document->json));
    for (unsigned i = start; i < end; i++) {
        JsonObject *own = clean_own(self, rn_scene_tree_at(tree, i));
        g_clear_pointer(&own, json_object_unref);
    }
}
