#include "graph/edit/files/mentions.h"

#include "graph/edit/change.h"
#include "graph/project/composition.h"

#include <string.h>

typedef struct {
    RnEdit edit;
    const RnMentionWalk *walk;
    const char *item;
} Walker;

RnHint rn_mention_hint(const RnParameter *about) {
    RnHint hint = about ? about->hint : RN_HINT_NONE;
    if (rn_hint_is_field(hint))
        return RN_HINT_FIELD;
    if (hint == RN_HINT_BINDING)
        return RN_HINT_INPUT_ACTION;
    return hint == RN_HINT_COMPONENT || hint == RN_HINT_INPUT_ACTION || hint == RN_HINT_LAYER || hint == RN_HINT_BUS
               ? hint
               : RN_HINT_NONE;
}

static RnHint hint_of_declaration(const RnDeclaration *declaration) {
    const char *kind = declaration ? rn_settings_get_string(declaration->settings, "kind", NULL) : NULL;
    for (RnHint hint = 0; kind && hint < G_N_ELEMENTS(rn_property_kinds); hint++)
        if (rn_property_kinds[hint] && g_ascii_strcasecmp(rn_property_kinds[hint], kind) == 0)
            return rn_mention_hint(&(RnParameter){.hint = hint});
    return RN_HINT_NONE;
}

/* Literals */

/* A field's path mentions its graph or global just as a formula would. */
char *rn_respell_text(const char *text, RnHint hint, const char *item, const RnMentionWalk *walk) {
    if (hint == RN_HINT_FIELD)
        return rn_respell_code(text, NULL, item, walk);
    return walk->respell(&(RnMention){text, .hint = hint, .item = item}, walk->context);
}

static char *respell_text(const Walker *self, const char *text, RnHint hint) {
    return rn_respell_text(text, hint, self->item, self->walk);
}

/* Gives a changed copy, or NULL. */
static JsonNode *respell_literal(const Walker *self, JsonNode *literal, RnHint hint) {
    if (rn_json_as_string(literal)) {
        g_autofree char *text = respell_text(self, rn_json_as_string(literal), hint);
        return text ? rn_json_new_string(text) : NULL;
    }
    JsonNode *copy = NULL;
    JsonArray *items = rn_json_as_array(literal);
    for (unsigned i = 0; items && i < json_array_get_length(items); i++) {
        g_autoptr(JsonNode) item = respell_literal(self, json_array_get_element(items, i), hint);
        if (!item)
            continue;
        copy = copy ? copy : rn_json_copy(literal);
        JsonNode *place = json_array_get_element(json_node_get_array(copy), i);
        if (rn_json_as_string(item))
            json_node_set_string(place, rn_json_as_string(item));
        else if (rn_json_as_array(item))
            json_node_set_array(place, rn_json_as_array(item));
        else
            json_node_set_object(place, rn_json_as_object(item));
    }
    for (RnJsonMember member = rn_json_members(rn_json_as_object(literal)); rn_json_next(&member);) {
        JsonNode *value = respell_literal(self, member.value, hint);
        copy = copy || !value ? copy : rn_json_copy(literal);
        if (value)
            json_object_set_member(json_node_get_object(copy), member.key, value);
    }
    return copy;
}

/* Scenes, prefabs and the settings */

/* An object cannot be changed while it is being gone through. */
static void put_off(JsonObject **changes, const char *key, JsonNode *value) {
    if (value)
        rn_settings_set(changes, key, value);
}

/* Takes the changes, which may be NULL. */
static void set_members(const Walker *self, JsonObject *object, JsonObject *changes) {
    if (!changes)
        return;
    rn_change_json_object(self->edit, object, self->item);
    for (RnJsonMember change = rn_json_members(changes); rn_json_next(&change);)
        json_object_set_member(object, change.key, json_node_ref(change.value));
    json_object_unref(changes);
}

/* Only what is typed as a file ships with a game, so a sign that reads "coin.png" names nothing. */
static bool is_plain_text(const RnParameter *about) {
    const RnType *type = about->type->item ? about->type->item : about->type;
    return type == &rn_type_text && !rn_mention_hint(about);
}

static void walk_fields(const Walker *self, const char *component, JsonObject *fields) {
    g_autofree char *id = g_strndup(component, strcspn(component, "#"));
    const RnDocument *own = rn_project_find_graph(self->walk->project, id);
    const RnDescriptor *built_in = own ? NULL : rn_catalog_find(self->walk->catalog, id);
    JsonObject *changes = NULL;
    for (RnJsonMember member = rn_json_members(fields); rn_json_next(&member);) {
        const RnField *field = built_in ? rn_descriptor_find_field(built_in, member.key) : NULL;
        RnHint hint = own && own->graph ? hint_of_declaration(rn_graph_find_declaration(own->graph, member.key))
                                        : rn_mention_hint(field ? &field->about : NULL);
        if (!field || !is_plain_text(&field->about))
            put_off(&changes, member.key, respell_literal(self, member.value, hint));
    }
    set_members(self, fields, changes);
}

static void walk_components(const Walker *self, JsonObject *components) {
    g_autoptr(JsonObject) keys = NULL;
    for (RnJsonMember component = rn_json_members(components); rn_json_next(&component);) {
        walk_fields(self, component.key, rn_json_as_object(component.value));
        g_autofree char *key = respell_text(self, component.key, RN_HINT_COMPONENT);
        put_off(&keys, component.key, key ? rn_json_new_string(key) : NULL);
    }
    if (keys)
        rn_change_json_object(self->edit, components, self->item);
    for (RnJsonMember key = rn_json_members(keys); rn_json_next(&key);)
        rn_json_rename_member(components, key.key, json_node_get_string(key.value));
}

/* `holder` is the top of a file, an object, or what an instance overrides in one of its parts. */
static void walk_holder(Walker self, JsonObject *holder) {
    static const char *const plain_keys[] = {"id", "name", "groups", "input", "layers", "buses", NULL};
    self.item = rn_settings_get_string(holder, "id", self.item);
    JsonObject *changes = NULL;
    for (RnJsonMember member = rn_json_members(holder); rn_json_next(&member);) {
        JsonObject *object = rn_json_as_object(member.value);
        JsonArray *array = rn_json_as_array(member.value);
        if (g_str_equal(member.key, "components")) {
            walk_components(&self, object);
        } else if (g_str_equal(member.key, "object")) {
            walk_holder(self, object);
        } else if (g_str_equal(member.key, "overrides")) {
            for (RnJsonMember part = rn_json_members(object); rn_json_next(&part);)
                walk_holder(self, rn_json_as_object(part.value));
        } else if (g_str_equal(member.key, "objects") || g_str_equal(member.key, "children")) {
            for (unsigned i = 0; array && i < json_array_get_length(array); i++)
                walk_holder(self, rn_json_as_object(json_array_get_element(array, i)));
        } else if (!g_strv_contains(plain_keys, member.key)) {
            bool names_graphs = g_str_equal(member.key, "removed") || g_str_equal(member.key, "globals");
            put_off(&changes, member.key,
                    respell_literal(&self, member.value, names_graphs ? RN_HINT_COMPONENT : RN_HINT_NONE));
        }
    }
    set_members(&self, holder, changes);
}

/* Effects and timelines */

static void walk_member(const Walker *self, JsonObject *holder, const char *key, RnHint hint) {
    JsonObject *changes = NULL;
    put_off(&changes, key, respell_literal(self, json_object_get_member(holder, key), hint));
    set_members(self, holder, changes);
}

static void walk_composition(const Walker *self, const RnDocument *document) {
    for (unsigned i = 0; i < rn_composition_count(document); i++) {
        JsonObject *part = rn_composition_part(document, i);
        for (const RnField *option = rn_vfx_options; document->kind == RN_FILE_EFFECT && option->about.id; option++)
            if (option->about.type == &rn_type_asset)
                walk_member(self, part, option->about.id, RN_HINT_NONE);
        if (document->kind == RN_FILE_EFFECT || rn_track_kind(part) == RN_TRACK_EVENTS)
            continue;
        walk_member(self, part, rn_track_parameters[RN_TRACK_PATH].id, RN_HINT_FIELD);
        JsonArray *keys = rn_track_keys(part);
        for (unsigned k = 0; keys && k < json_array_get_length(keys); k++)
            walk_member(self, json_array_get_object_element(keys, k), RN_KEY_VALUE, RN_HINT_NONE);
    }
}

/* Graphs */

static const RnParameter *find_parameter(const RnParameter *parameters, const char *id) {
    for (; parameters && parameters->id; parameters++)
        if (g_str_equal(parameters->id, id))
            return parameters;
    return NULL;
}

static RnHint hint_of_pin(const Walker *self, const RnNode *node, const char *pin) {
    const char *dot = node->subject ? strrchr(node->subject, '.') : NULL;
    g_autofree char *id = dot ? g_strndup(node->subject, strcspn(node->subject, "#.")) : NULL;
    const RnDescriptor *owner = id ? rn_catalog_find(self->walk->catalog, id) : NULL;
    if (!owner)
        return RN_HINT_NONE;
    const RnField *field = rn_descriptor_find_field(owner, dot + 1);
    const RnMember *member = rn_descriptor_find_member(owner, dot + 1);
    const RnEvent *event = rn_descriptor_find_event(owner, dot + 1);
    if (field && g_str_equal(pin, "value"))
        return rn_mention_hint(&field->about);
    return rn_mention_hint(find_parameter(member ? member->parameters : event ? event->payload : NULL, pin));
}

static RnNode *copy_once(RnNode **copy, const RnNode *node) {
    return *copy ? *copy : (*copy = rn_node_copy(node));
}

static JsonNode *respell_setting(const Walker *self, RnJsonMember setting) {
    if (g_str_equal(setting.key, "valueType") && rn_json_as_string(setting.value)) {
        g_autofree char *type = rn_respell_code(rn_json_as_string(setting.value), NULL, self->item, self->walk);
        return type ? rn_json_new_string(type) : NULL;
    }
    bool is_plain = g_strv_contains(RN_CHOICES("comment", "name", "names"), setting.key);
    return is_plain ? NULL : respell_literal(self, setting.value, RN_HINT_NONE);
}

static void walk_node(Walker self, const RnNode *node) {
    RnNode *copy = NULL;
    self.item = node->id;
    char *subject = !node->subject                    ? NULL
                    : rn_path_is_brain(node->subject) ? respell_text(&self, node->subject, RN_HINT_NONE)
                                                      : rn_respell_code(node->subject, NULL, node->id, self.walk);
    if (subject) {
        g_free(copy_once(&copy, node)->subject);
        copy->subject = subject;
    }
    for (unsigned i = 0; node->values && i < node->values->len; i++) {
        const RnPinValue *value = &g_array_index(node->values, RnPinValue, i);
        JsonNode *literal = respell_literal(&self, value->literal, hint_of_pin(&self, node, value->pin));
        g_autofree char *formula =
            value->formula ? rn_respell_code(value->formula, self.edit.document->graph, node->id, self.walk) : NULL;
        if (literal)
            rn_node_set_literal(copy_once(&copy, node), value->pin, literal);
        else if (formula)
            rn_node_set_formula(copy_once(&copy, node), value->pin, formula);
    }
    for (RnJsonMember setting = rn_json_members(node->settings); rn_json_next(&setting);) {
        JsonNode *value = respell_setting(&self, setting);
        if (value)
            rn_settings_set(&copy_once(&copy, node)->settings, setting.key, value);
    }
    if (copy)
        rn_change_replace_node(self.edit, copy);
}

/* Changes what it is given, and returns whether it did. */
static bool respell_declaration(const Walker *self, RnDeclaration *declaration) {
    /* Types are not renamed from outside, but an import has to know of them. */
    if (declaration->type)
        g_free(rn_respell_code(declaration->type, NULL, NULL, self->walk));
    JsonNode *initial = respell_literal(self, declaration->initial, hint_of_declaration(declaration));
    bool has_changed = initial != NULL;
    if (initial) {
        json_node_unref(declaration->initial);
        declaration->initial = initial;
    }
    for (unsigned i = 0; i < declaration->members->len; i++)
        has_changed |= respell_declaration(self, declaration->members->pdata[i]);
    for (unsigned i = 0; i < declaration->results->len; i++)
        has_changed |= respell_declaration(self, declaration->results->pdata[i]);
    return has_changed;
}

static void walk_graph(const Walker *self, const RnGraph *graph) {
    for (unsigned i = 0; i < graph->nodes->len; i++)
        walk_node(*self, graph->nodes->pdata[i]);
    GPtrArray *changed = NULL;
    for (unsigned i = 0; i < graph->declarations->len; i++) {
        g_autoptr(RnDeclaration) copy = rn_declaration_copy(graph->declarations->pdata[i]);
        if (!respell_declaration(self, copy))
            continue;
        changed = changed ? changed : rn_change_declarations(self->edit);
        rn_declaration_free(changed->pdata[i]);
        changed->pdata[i] = g_steal_pointer(&copy);
    }
}

/* Documents */

void rn_edit_mentions(RnEdit edit, const RnMentionWalk *walk) {
    const RnDocument *document = edit.document;
    if (document->kind == RN_FILE_TEXT_GRAPH && document->stored_text)
        g_free(rn_respell_code(document->stored_text, document->graph, NULL, walk));
    else if (document->graph)
        walk_graph(&(Walker){edit, walk}, document->graph);
    else if (rn_file_is_composition(document->kind))
        walk_composition(&(Walker){edit, walk}, document);
    else
        walk_holder((Walker){edit, walk}, document->json);
}

void rn_edit_mentions_everywhere(RnHistory *history, const RnMentionWalk *walk) {
    const GPtrArray *documents = rn_project_documents(walk->project);
    for (unsigned i = 0; i < documents->len; i++)
        rn_edit_mentions((RnEdit){history, documents->pdata[i]}, walk);
}

char *rn_respell_file(const char *path, const char *text, const RnMentionWalk *walk) {
    g_autoptr(RnDocument) document = rn_document_parse(path, text);
    if (document->kind == RN_FILE_TEXT_GRAPH)
        return rn_respell_code(text, document->graph, NULL, walk);
    g_autoptr(RnHistory) scratch = rn_history_new();
    rn_edit_mentions(rn_history_begin(scratch, document, "", NULL), walk);
    return rn_history_end(scratch) ? rn_document_to_text(document) : NULL;
}
