/* Suggestions for texts, by their hints. Unlike a choice, such a text may also be anything else. */
#include "ui/values/choices.h"

#include "graph/check/field-paths.h"
#include "graph/edit/nodes.h"
#include "graph/edit/ranking.h"
#include "graph/project/file-types.h"
#include "graph/project/languages.h"
#include "graph/project/scene-json.h"
#include "graph/project/settings.h"
#include "runtime/schema/buses.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/keys.h"
#include "runtime/schema/literal.h"
#include "runtime/schema/playtest.h"
#include "ui/values/asset-suggestions.h"
#include "ui/values/icons.h"
#include "ui/widgets/row.h"

static int by_text(const void *a, const void *b) {
    return strcmp(a, b);
}

/* Takes a set of names. */
static GPtrArray *rows_of_names(GHashTable *names) {
    GPtrArray *rows = rn_rows_new();
    g_autoptr(GList) sorted = g_list_sort(g_hash_table_get_keys(names), by_text);
    for (GList *name = sorted; name; name = name->next)
        rn_rows_add(rows, .title = name->data, .item = name->data);
    g_hash_table_unref(names);
    return rows;
}

static void add_name(GHashTable *names, const char *name) {
    if (name && *name)
        g_hash_table_add(names, g_strdup(name));
}

static void add_groups(JsonObject *object, const char *id, void *names) {
    JsonArray *groups = rn_json_as_array(json_object_get_member(object, "groups"));
    for (unsigned i = 0; groups && i < json_array_get_length(groups); i++)
        add_name(names, rn_json_as_string(json_array_get_element(groups, i)));
}

static GPtrArray *suggest_groups(RnWorkspace *workspace) {
    GHashTable *names = rn_id_set_new();
    const GPtrArray *documents = rn_project_documents(rn_workspace_project(workspace));
    for (unsigned i = 0; i < documents->len; i++)
        if (((RnDocument *)documents->pdata[i])->json)
            rn_document_visit_holders(documents->pdata[i], add_groups, names);
    return rows_of_names(names);
}

static GPtrArray *suggest_actions(RnWorkspace *workspace) {
    GHashTable *names = rn_id_set_new();
    for (const RnBuiltinAction *action = rn_builtin_actions; action->name; action++)
        add_name(names, action->name);
    JsonObject *settings = rn_project_settings(rn_workspace_project(workspace))->json;
    JsonObject *own = settings ? rn_json_as_object(json_object_get_member(settings, "input")) : NULL;
    for (RnJsonMember action = rn_json_members(own); rn_json_next(&action);)
        add_name(names, action.key);
    return rows_of_names(names);
}

static GPtrArray *suggest_layers(RnWorkspace *workspace) {
    GPtrArray *rows = rn_rows_new();
    g_autoptr(GPtrArray) layers = rn_project_layers(rn_workspace_project(workspace));
    for (unsigned i = 0; i < layers->len; i++)
        rn_rows_add(rows, .title = layers->pdata[i], .item = layers->pdata[i]);
    return rows;
}

static GPtrArray *suggest_buses(RnWorkspace *workspace) {
    GPtrArray *rows = rn_rows_new();
    RnBuses buses;
    rn_buses_read(&buses, rn_project_setting(rn_workspace_project(workspace), RN_KEY_BUSES));
    for (unsigned i = 0; i < buses.count; i++)
        rn_rows_add(rows, .title = buses.items[i].name, .item = buses.items[i].name);
    return rows;
}

static GPtrArray *suggest_languages(RnWorkspace *workspace) {
    GPtrArray *rows = rn_rows_new();
    g_autoptr(JsonObject) languages = rn_project_translations(rn_workspace_project(workspace), NULL);
    for (RnJsonMember language = rn_json_members(languages); rn_json_next(&language);)
        rn_rows_add(rows, .title = language.key, .item = language.key);
    return rows;
}

/* Each shows its text in the first language that has one. */
static GPtrArray *suggest_text_keys(RnWorkspace *workspace) {
    GPtrArray *rows = rn_rows_new();
    g_autoptr(GHashTable) seen = rn_id_set_new();
    g_autoptr(JsonObject) languages = rn_project_translations(rn_workspace_project(workspace), NULL);
    for (RnJsonMember language = rn_json_members(languages); rn_json_next(&language);)
        for (RnJsonMember text = rn_json_members(rn_json_as_object(language.value)); rn_json_next(&text);)
            if (g_hash_table_add(seen, g_strdup(text.key)))
                rn_rows_add(rows, .title = text.key, .item = text.key, .help = rn_json_as_string(text.value),
                            .keywords = rn_json_as_string(text.value));
    return rows;
}

GPtrArray *rn_suggest_layer_filters(RnWorkspace *workspace) {
    GPtrArray *rows = suggest_layers(workspace);
    rn_rows_add(rows, .title = _("Every Layer"), .item = RN_EVERY_LAYER, .detail = RN_EVERY_LAYER);
    return rows;
}

GPtrArray *rn_suggest_graphs(RnWorkspace *workspace) {
    const RnDocument *scene = rn_workspace_selection(workspace)->scene;
    GPtrArray *rows = rn_rows_new();
    const GPtrArray *graphs = rn_scope_graphs(rn_workspace_scope(workspace));
    for (unsigned i = 0; i < graphs->len; i++) {
        const RnGraph *graph = graphs->pdata[i];
        if (!graph->is_library && rn_path_can_use(scene ? scene->path : NULL, graph->file))
            rn_rows_add(rows, .title = graph->name, .item = graph->name, .icon = "rn-graph-symbolic",
                        .help = graph->help, .detail = _("Graph"));
    }
    return rows;
}

static GPtrArray *suggest_components(RnWorkspace *workspace) {
    GPtrArray *rows = rn_suggest_graphs(workspace);
    for (const RnDescriptor *const *at = rn_scope_catalog(rn_workspace_scope(workspace))->descriptors; *at; at++)
        if ((*at)->kind == RN_DESCRIPTOR_COMPONENT && !(*at)->legacy)
            rn_rows_add(rows, .title = rn_translate((*at)->label), .item = (*at)->id, .icon = rn_icon_of_component(*at),
                        .help = rn_translate((*at)->help), .detail = rn_translate((*at)->category),
                        .keywords = (*at)->id);
    return rows;
}

/* Of RnDeclaration, from every graph. */
static GPtrArray *list_declarations(RnWorkspace *workspace) {
    GPtrArray *all = g_ptr_array_new();
    const GPtrArray *graphs = rn_scope_graphs(rn_workspace_scope(workspace));
    for (unsigned i = 0; i < graphs->len; i++)
        g_ptr_array_extend(all, ((RnGraph *)graphs->pdata[i])->declarations, NULL, NULL);
    return all;
}

static GPtrArray *suggest_record_members(RnWorkspace *workspace) {
    GHashTable *names = rn_id_set_new();
    g_autoptr(GPtrArray) declarations = list_declarations(workspace);
    for (unsigned i = 0; i < declarations->len; i++) {
        const RnDeclaration *record = declarations->pdata[i];
        for (unsigned m = 0; record->kind == RN_DECLARATION_RECORD && m < record->members->len; m++)
            add_name(names, ((RnDeclaration *)record->members->pdata[m])->name);
    }
    return rows_of_names(names);
}

/* Whether a component of the object in the inspector asks for that graph's network actions, or has yet to choose. */
static bool is_asked_for(RnWorkspace *workspace, const RnGraph *graph) {
    const RnSceneObject *object = rn_workspace_selected_object(workspace);
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    if (object)
        rn_scene_object_list_components(object, keys);
    for (unsigned i = 0; i < keys->len; i++) {
        const RnDescriptor *descriptor = rn_scene_object_descriptor(object, keys->pdata[i]);
        if (!rn_descriptor_find_hinted(descriptor, RN_HINT_NETWORK_ACTION))
            continue;
        const RnField *field = rn_descriptor_find_hinted(descriptor, RN_HINT_COMPONENT);
        const char *name = rn_json_as_string(rn_scene_object_get(object, keys->pdata[i], field->about.id));
        if (!name || !*name || g_str_equal(name, graph->name))
            return true;
    }
    return false;
}

static GPtrArray *suggest_network_actions(RnWorkspace *workspace) {
    GPtrArray *rows = rn_rows_new();
    const GPtrArray *graphs = rn_scope_graphs(rn_workspace_scope(workspace));
    for (unsigned i = 0; i < graphs->len; i++) {
        const RnGraph *graph = graphs->pdata[i];
        unsigned count = is_asked_for(workspace, graph) ? graph->declarations->len : 0;
        for (unsigned d = 0; d < count; d++) {
            const RnDeclaration *function = graph->declarations->pdata[d];
            if (rn_declaration_is_network_action(function))
                rn_rows_add(rows, .title = function->name, .item = function->name, .help = function->help,
                            .detail = graph->name);
        }
    }
    return rows;
}

static GPtrArray *suggest_event_names(RnWorkspace *workspace) {
    GHashTable *names = rn_id_set_new();
    const RnDocument *document = rn_workspace_selection(workspace)->graph;
    for (unsigned i = 0; document && i < document->graph->nodes->len; i++)
        add_name(names, rn_settings_get_string(((RnNode *)document->graph->nodes->pdata[i])->settings, "name", NULL));
    return rows_of_names(names);
}

static const char *icon_of_owner(const RnDescriptor *owner) {
    if (owner->kind == RN_DESCRIPTOR_COMPONENT)
        return rn_icon_of_component(owner);
    return owner->kind == RN_DESCRIPTOR_OBJECT ? "rn-object-symbolic" : "emblem-system-symbolic";
}

/* The object's own come first, with the globals' and those of what the open graph's objects have. */
static GPtrArray *suggest_fields_for(RnWorkspace *workspace, RnHint hint) {
    RnScope *scope = rn_workspace_scope(workspace);
    const RnDocument *document = rn_workspace_selection(workspace)->graph;
    g_autoptr(GHashTable) own = document ? rn_list_own_components(scope, document->graph) : NULL;
    g_autoptr(GArray) paths = rn_scope_list_field_paths(scope, hint);
    GPtrArray *rows = rn_rows_new();
    for (unsigned i = 0; i < paths->len; i++) {
        const RnFieldPath *path = &g_array_index(paths, RnFieldPath, i);
        const RnParameter *about = &path->field->about;
        g_autofree char *title = about->label ? g_strdup(rn_translate(about->label)) : rn_label_from_id(about->id);
        bool is_near = !path->key || path->is_global || (own && g_hash_table_contains(own, path->key));
        rn_rows_add(rows, .title = title, .item = path->text, .detail = path->text, .keywords = path->text,
                    .icon = icon_of_owner(path->owner), .help = rn_translate(about->help), .rank = is_near);
    }
    return rows;
}

static GPtrArray *suggest_fields(RnWorkspace *workspace) {
    return suggest_fields_for(workspace, RN_HINT_FIELD);
}

static GPtrArray *suggest_number_fields(RnWorkspace *workspace) {
    return suggest_fields_for(workspace, RN_HINT_NUMBER_FIELD);
}

static GPtrArray *suggest_vec2_fields(RnWorkspace *workspace) {
    return suggest_fields_for(workspace, RN_HINT_VEC2_FIELD);
}

static GPtrArray *suggest_color_fields(RnWorkspace *workspace) {
    return suggest_fields_for(workspace, RN_HINT_COLOR_FIELD);
}

static void add_type(GPtrArray *rows, const char *spelling, const char *label) {
    g_autofree char *list = g_strdup_printf("list<%s>", spelling), *map = g_strdup_printf("map<%s>", spelling);
    g_autofree char *list_label = g_strdup_printf(_("List of %s"), label);
    g_autofree char *map_label = g_strdup_printf(_("Map of %s"), label);
    rn_rows_add(rows, .title = label, .item = spelling, .detail = spelling, .rank = 2);
    rn_rows_add(rows, .title = list_label, .item = list, .detail = list, .rank = 1);
    rn_rows_add(rows, .title = map_label, .item = map, .detail = map);
}

GPtrArray *rn_suggest_types(RnWorkspace *workspace) {
    static const char *const built_in[][2] = {
        {"number", N_("Number")}, {"bool", N_("Yes or No")}, {"text", N_("Text")},
        {"object", N_("Object")}, {"vec2", N_("Vector")},    {"color", N_("Colour")},
        {"asset", N_("File")},    {"curve", N_("Curve")},    {"gradient", N_("Gradient")},
    };
    GPtrArray *rows = rn_rows_new();
    for (size_t i = 0; i < G_N_ELEMENTS(built_in); i++)
        add_type(rows, built_in[i][0], _(built_in[i][1]));
    g_autoptr(GPtrArray) declarations = list_declarations(workspace);
    for (unsigned i = 0; i < declarations->len; i++) {
        const RnDeclaration *type = declarations->pdata[i];
        if (type->kind == RN_DECLARATION_RECORD || type->kind == RN_DECLARATION_ENUM)
            add_type(rows, type->name, type->name);
    }
    return rows;
}

RnSuggester rn_suggester_for_hint(RnHint hint) {
    switch (hint) {
    case RN_HINT_GROUP:
        return suggest_groups;
    case RN_HINT_INPUT_ACTION:
        return suggest_actions;
    case RN_HINT_LANGUAGE:
        return suggest_languages;
    case RN_HINT_TEXT_KEY:
        return suggest_text_keys;
    case RN_HINT_BUS:
        return suggest_buses;
    case RN_HINT_FRAME:
        return rn_suggest_frames;
    case RN_HINT_RIG_SKIN:
        return rn_suggest_rig_skins;
    case RN_HINT_RIG_ANIMATION:
        return rn_suggest_rig_animations;
    case RN_HINT_RIG_BONE:
        return rn_suggest_rig_bones;
    case RN_HINT_CLIP:
        return rn_suggest_clips;
    case RN_HINT_LAYER:
        return suggest_layers;
    case RN_HINT_LEVEL_ID:
        return rn_suggest_levels;
    case RN_HINT_COMPONENT:
        return suggest_components;
    case RN_HINT_RECORD_MEMBER:
        return suggest_record_members;
    case RN_HINT_NETWORK_ACTION:
        return suggest_network_actions;
    case RN_HINT_EVENT_NAME:
        return suggest_event_names;
    case RN_HINT_FIELD:
        return suggest_fields;
    case RN_HINT_NUMBER_FIELD:
        return suggest_number_fields;
    case RN_HINT_VEC2_FIELD:
        return suggest_vec2_fields;
    case RN_HINT_COLOR_FIELD:
        return suggest_color_fields;
    default:
        return NULL;
    }
}
