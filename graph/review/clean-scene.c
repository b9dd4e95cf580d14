/* Checking scenes and prefabs. */
#include "graph/review/clean-private.h"

#include "graph/project/settings.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/literal.h"
#include "runtime/schema/maxima.h"

#include <string.h>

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

/* Objects */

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
    g_autoptr(GPtrArray) known = rn_clean_list_graph_names(self->scope);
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

JsonObject *rn_clean_scene_or_prefab(RnCleaner self) {
    JsonObject *typed = self.document->json;
    g_autoptr(RnSceneTree) tree = rn_scene_tree_new(self.project, self.scope, self.document);
    self.tree = tree;
    if (self.document->kind == RN_FILE_SCENE)
        return clean_scene(&self, typed);
    JsonObject *prefab = rn_clean_keys(self, &(RnKeys){.outline_keys = RN_CHOICES("format", "object")}, typed);
    json_object_set_object_member(prefab, "object", clean_object(&self, rn_scene_tree_at(tree, 0)));
    return prefab;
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
