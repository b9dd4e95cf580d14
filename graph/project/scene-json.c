#include "graph/project/scene-json.h"

#include "runtime/schema/i18n.h"
#include "runtime/schema/maxima.h"

#include <string.h>

static bool check_objects(const RnFileOutline *outline, JsonObject *owner, const char *key, unsigned *count);

static bool check_holder(const RnFileOutline *outline, JsonObject *holder) {
    JsonObject *components;
    JsonArray *removed;
    if (!rn_outline_get_object(outline, holder, "components", &components) ||
        !rn_outline_get_array(outline, holder, "removed", &removed))
        return false;
    if (!components)
        rn_settings_set(&holder, "components", NULL);
    for (RnJsonMember component = rn_json_members(components); rn_json_next(&component);)
        if (!rn_json_as_object(component.value))
            return rn_outline_refuse(outline, component.value,
                                     _("The component “%.100s” should have its fields in { }, even if it has none."),
                                     component.key);
    return true;
}

static bool check_instance(const RnFileOutline *outline, JsonObject *object) {
    const char *prefab;
    JsonObject *overrides;
    if (!rn_outline_get_string(outline, object, "prefab", &prefab) ||
        !rn_outline_get_object(outline, object, "overrides", &overrides))
        return false;
    if (!overrides)
        rn_settings_set(&object, "overrides", NULL);
    for (RnJsonMember part = rn_json_members(overrides); rn_json_next(&part);) {
        if (!rn_json_as_object(part.value))
            return rn_outline_refuse(outline, part.value, _("The overrides of “%.100s” should be in { }."), part.key);
        if (!check_holder(outline, json_node_get_object(part.value)))
            return false;
    }
    return true;
}

static bool check_object(const RnFileOutline *outline, JsonNode *json, unsigned *count) {
    JsonObject *object = rn_json_as_object(json);
    const char *id = NULL;
    if (++*count > RN_MAX_OBJECTS) {
        rn_report(outline->diagnostics, RN_PROBLEM_LIMIT, (RnPlace){.file = outline->file},
                  _("This file is over the limit of %d objects. Split it into several scenes."), RN_MAX_OBJECTS);
        return false;
    }
    if (object && !rn_outline_get_string(outline, object, "id", &id))
        return false;
    if (!id || !*id)
        return rn_outline_refuse(outline, json, _("An object needs an id, as in { \"id\": \"hero\" }."));
    return check_holder(outline, object) && check_instance(outline, object) &&
           check_objects(outline, object, "children", count);
}

static bool check_objects(const RnFileOutline *outline, JsonObject *owner, const char *key, unsigned *count) {
    JsonArray *objects;
    if (!rn_outline_get_array(outline, owner, key, &objects))
        return false;
    if (!objects)
        rn_settings_set(&owner, key, NULL);
    for (unsigned i = 0; objects && i < json_array_get_length(objects); i++)
        if (!check_object(outline, json_array_get_element(objects, i), count))
            return false;
    return true;
}

bool rn_scene_check_outline(const RnFileOutline *outline, JsonObject *json, RnFileKind kind) {
    unsigned count = 0;
    if (kind == RN_FILE_SCENE)
        return check_objects(outline, json, "objects", &count);
    if (kind != RN_FILE_PREFAB)
        return true;
    if (!json_object_has_member(json, "object"))
        return rn_outline_refuse(outline, NULL, _("A prefab should look like { \"object\": { \"id\": \"coin\" } }."));
    return check_object(outline, json_object_get_member(json, "object"), &count);
}

typedef struct {
    RnHolderVisitor visit;
    void *context;
} Visit;

static void visit_holders(JsonObject *entry, JsonObject *parent, void *context) {
    const Visit *self = context;
    self->visit(entry, json_object_get_string_member(entry, "id"), self->context);
    JsonObject *overrides = rn_json_as_object(json_object_get_member(entry, "overrides"));
    for (RnJsonMember part = rn_json_members(overrides); rn_json_next(&part);)
        self->visit(json_node_get_object(part.value), json_object_get_string_member(entry, "id"), self->context);
}

void rn_document_visit_holders(const RnDocument *document, RnHolderVisitor visit, void *context) {
    rn_document_visit_objects(document, visit_holders, &(Visit){visit, context});
}

void rn_entry_visit_holders(JsonObject *entry, RnHolderVisitor visit, void *context) {
    visit_holders(entry, NULL, &(Visit){visit, context});
    JsonArray *children = rn_json_as_array(json_object_get_member(entry, "children"));
    for (unsigned i = 0; children && i < json_array_get_length(children); i++)
        rn_entry_visit_holders(json_array_get_object_element(children, i), visit, context);
}

static void start_line(GString *out, const char *before, unsigned depth) {
    g_string_append_printf(out, "%s\n%*s", before, (int)depth * 2, "");
}

static void append_key(GString *out, const char *key) {
    rn_json_append_string(out, key);
    g_string_append(out, ": ");
}

/* Appends the value of a member. */
typedef void (*Appender)(GString *out, const char *key, JsonNode *value, unsigned depth);

static void append_object(GString *out, JsonNode *json, Appender append_member, unsigned depth) {
    JsonObject *object = rn_json_as_object(json);
    if (!object || json_object_get_size(object) == 0) {
        rn_json_append(out, json);
        return;
    }
    const char *separator = "{ ";
    for (RnJsonMember member = rn_json_members(object); rn_json_next(&member); separator = ", ") {
        append_key(g_string_append(out, separator), member.key);
        append_member(out, member.key, member.value, depth);
    }
    g_string_append(out, " }");
}

/* An item a line. */
static void append_list(GString *out, JsonNode *json, Appender append_member, unsigned depth) {
    JsonArray *items = rn_json_as_array(json);
    if (!items || json_array_get_length(items) == 0) {
        rn_json_append(out, json);
        return;
    }
    for (unsigned i = 0; i < json_array_get_length(items); i++) {
        start_line(out, i == 0 ? "[" : ",", depth + 1);
        append_object(out, json_array_get_element(items, i), append_member, depth + 1);
    }
    start_line(out, "", depth);
    g_string_append_c(out, ']');
}

/* A tile map's layers, and the rows of each, take a line apiece, so that edits to different rows merge. */
static void append_field(GString *out, const char *key, JsonNode *value, unsigned depth) {
    if (strcmp(key, "layers") == 0 || strcmp(key, "rows") == 0)
        append_list(out, value, append_field, depth);
    else
        rn_json_append(out, value);
}

static void append_value(GString *out, const char *key, JsonNode *value, unsigned depth) {
    static const char *const object_lists[] = {"objects", "children", "buses", "sounds",
                                               "sheets",  "frames",   "clips", NULL};
    static const char *const tables[] = {"components", "overrides", "globals", "input", NULL};
    JsonObject *object = rn_json_as_object(value);
    if (g_strv_contains(object_lists, key)) {
        append_list(out, value, append_value, depth);
    } else if (object && json_object_get_size(object) > 0 && g_strv_contains(tables, key)) {
        const char *separator = "{";
        for (RnJsonMember member = rn_json_members(object); rn_json_next(&member); separator = ",") {
            start_line(out, separator, depth + 1);
            append_key(out, member.key);
            if (strcmp(key, "overrides") == 0)
                append_object(out, member.value, append_value, depth + 1);
            else if (strcmp(key, "components") == 0)
                append_object(out, member.value, append_field, depth + 1);
            else
                rn_json_append(out, member.value);
        }
        start_line(out, "", depth);
        g_string_append_c(out, '}');
    } else if (strcmp(key, "object") == 0) {
        append_object(out, value, append_value, depth);
    } else {
        rn_json_append(out, value);
    }
}

char *rn_scene_to_text(JsonObject *json) {
    GString *out = rn_outline_begin();
    for (RnJsonMember member = rn_json_members(json); rn_json_next(&member);) {
        if (strcmp(member.key, "format") == 0)
            continue;
        rn_outline_append_key(out, member.key);
        append_value(out, member.key, member.value, 1);
    }
    return rn_outline_end(out);
}
