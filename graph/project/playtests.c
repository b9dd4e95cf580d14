#include "graph/project/playtests.h"

#include "graph/project/file-types.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/literal.h"

#include <math.h>

bool rn_document_is_playtest(const RnDocument *document) {
    const RnGraph *graph = document->graph;
    if (!rn_path_is_for_tests(document->path) || !rn_file_is_component(document->path) || (graph && graph->is_library))
        return false;
    for (unsigned i = 0; graph && i < graph->nodes->len; i++) {
        const RnNode *node = graph->nodes->pdata[i];
        if (g_str_equal(node->type, "on") && g_strcmp0(node->subject, RN_OBJECT_ID ".start") == 0)
            return true;
    }
    return !rn_document_is_whole(document);
}

GPtrArray *rn_project_playtests(const RnProject *project) {
    GPtrArray *playtests = g_ptr_array_new();
    const GPtrArray *documents = rn_project_documents(project);
    for (unsigned i = 0; i < documents->len; i++)
        if (rn_document_is_playtest(documents->pdata[i]))
            g_ptr_array_add(playtests, documents->pdata[i]);
    return playtests;
}

/* Settings */

typedef struct {
    const RnDocument *playtest;
    RnDiagnostics *diagnostics;
} Reader;

static const RnDeclaration *find_property(const Reader *self, const char *name) {
    const RnDeclaration *found = self->playtest->graph ? rn_graph_find_declaration(self->playtest->graph, name) : NULL;
    return found && found->kind == RN_DECLARATION_PROPERTY ? found : NULL;
}

static void complain(const Reader *self, const char *name, const char *cause) {
    RnPlace place = {self->playtest->path, find_property(self, name)->line};
    rn_report(self->diagnostics, RN_PROBLEM_BAD_VALUE, place, _("The playtest’s property “%s”: %s"), name, cause);
}

static bool has_type(const Reader *self, const char *name, const char *type) {
    return find_property(self, name) && g_strcmp0(find_property(self, name)->type, type) == 0;
}

/* A clean literal of the property's value, or NULL if there is no such property or it is wrong. */
static JsonNode *read_property(const Reader *self, const char *name, const char *spelling, const RnType *type) {
    const RnDeclaration *property = find_property(self, name);
    if (!property)
        return NULL;
    if (!has_type(self, name, spelling)) {
        g_autofree char *cause = g_strdup_printf(_("Its type must be %s."), spelling);
        complain(self, name, cause);
        return NULL;
    }
    const RnParameter about = {name, name, NULL, type};
    /* The scope has reported a value that does not fit its type. */
    g_autofree char *problem = NULL;
    return property->initial ? rn_literal_clean(&about, property->initial, &problem) : rn_literal_default(&about);
}

static void read_scene(const Reader *self, const RnProject *project, JsonObject *settings) {
    const char *spelling = has_type(self, RN_PLAYTEST_SCENE, "text") ? "text" : "asset";
    g_autoptr(JsonNode) literal = read_property(self, RN_PLAYTEST_SCENE, spelling, &rn_type_text);
    const char *typed = rn_json_as_string(literal);
    if (!typed || !*typed)
        return;
    g_autofree char *path = rn_path_clean(typed);
    const RnDocument *scene = path ? rn_project_find(project, path) : NULL;
    g_autofree char *cause = g_strdup_printf(_("The project has no scene “%s”."), typed);
    if (scene && scene->kind == RN_FILE_SCENE)
        json_object_set_string_member(settings, RN_PLAYTEST_SCENE, path);
    else
        complain(self, RN_PLAYTEST_SCENE, cause);
}

static void read_seed(const Reader *self, JsonObject *settings) {
    bool is_text = has_type(self, RN_PLAYTEST_SEED, "text");
    g_autoptr(JsonNode) literal =
        read_property(self, RN_PLAYTEST_SEED, is_text ? "text" : "number", is_text ? &rn_type_text : &rn_type_number);
    double number = literal && !is_text ? json_node_get_double(literal) : 0;
    g_autofree char *digits =
        literal && is_text ? json_node_dup_string(literal) : g_strdup_printf("%.0f", fabs(number));
    if (number >= 0 && number == floor(number) && g_ascii_string_to_unsigned(digits, 10, 0, G_MAXUINT64, NULL, NULL))
        json_object_set_string_member(settings, RN_PLAYTEST_SEED, digits);
    else
        complain(self, RN_PLAYTEST_SEED, _("It must be a whole number, from 0 up."));
}

static void read_time_limit(const Reader *self, JsonObject *settings) {
    g_autoptr(JsonNode) literal = read_property(self, RN_PLAYTEST_TIME_LIMIT, "number", &rn_type_number);
    double seconds = literal ? json_node_get_double(literal) : RN_PLAYTEST_DEFAULT_SECONDS;
    if (seconds > 0 && seconds <= RN_PLAYTEST_MOST_SECONDS)
        json_object_set_double_member(settings, RN_PLAYTEST_TIME_LIMIT, seconds);
    else
        complain(self, RN_PLAYTEST_TIME_LIMIT, _("It must be more than 0 seconds, and a day at most."));
}

static void read_saves(const Reader *self, const char *name, const char *spelling, const RnType *item,
                       JsonObject *saves) {
    g_autoptr(JsonNode) literal = read_property(self, name, spelling, &(RnType){RN_TYPE_MAP, .item = item});
    for (RnJsonMember entry = rn_json_members(rn_json_as_object(literal)); rn_json_next(&entry);)
        json_object_set_member(saves, entry.key, rn_json_copy(entry.value));
}

static JsonObject *read_saved_data(const Reader *self) {
    g_autoptr(JsonNode) literal = read_property(self, RN_PLAYTEST_SAVED_DATA, "text", &rn_type_text);
    const char *text = rn_json_as_string(literal) ?: "";
    /* It has to fit the nesting limit inside the manifest too. */
    g_autofree char *nested = g_strconcat("[[", text, "]]", NULL);
    g_autoptr(JsonNode) trial = rn_json_parse(nested, NULL, NULL, NULL);
    g_autoptr(JsonNode) data = trial ? rn_json_parse(text, NULL, NULL, NULL) : NULL;
    if (*text && !rn_json_as_object(data))
        complain(self, RN_PLAYTEST_SAVED_DATA, _("It must be the JSON of a save file."));
    return rn_json_as_object(data) ? json_node_dup_object(data) : json_object_new();
}

JsonObject *rn_playtest_settings(const RnProject *project, const RnDocument *playtest, RnDiagnostics *diagnostics) {
    const Reader self = {playtest, diagnostics};
    JsonObject *settings = json_object_new(), *saves = read_saved_data(&self);
    json_object_set_string_member(settings, "file", playtest->path);
    read_scene(&self, project, settings);
    read_seed(&self, settings);
    read_time_limit(&self, settings);
    read_saves(&self, RN_PLAYTEST_SAVED_NUMBERS, "map<number>", &rn_type_number, saves);
    read_saves(&self, RN_PLAYTEST_SAVED_TEXTS, "map<text>", &rn_type_text, saves);
    read_saves(&self, RN_PLAYTEST_SAVED_BOOLS, "map<bool>", &rn_type_bool, saves);
    json_object_set_object_member(settings, "saves", saves);
    return settings;
}
