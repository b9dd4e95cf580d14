#include "graph/scene/references.h"

#include "graph/scene/values.h"

typedef struct {
    const RnScope *scope;
    RnIdMap map;
    void *context;
} Remapper;

static bool remap_literal(const Remapper *self, const RnType *type, JsonNode *literal) {
    const char *id = type->kind == RN_TYPE_OBJECT ? rn_json_as_string(literal) : NULL;
    g_autofree char *mapped = id ? self->map(id, self->context) : NULL;
    if (mapped)
        json_node_set_string(literal, mapped);
    bool has_changed = mapped != NULL;
    JsonArray *items = type->kind == RN_TYPE_LIST ? rn_json_as_array(literal) : NULL;
    for (unsigned i = 0; items && i < json_array_get_length(items); i++)
        has_changed |= remap_literal(self, type->item, json_array_get_element(items, i));
    for (RnJsonMember member = rn_json_members(rn_json_as_object(literal)); rn_json_next(&member);) {
        int index = type->kind == RN_TYPE_RECORD ? rn_type_find_member(type, member.key) : -1;
        if (index >= 0 || type->kind == RN_TYPE_MAP)
            has_changed |= remap_literal(self, index >= 0 ? type->members[index].type : type->item, member.value);
    }
    return has_changed;
}

bool rn_remap_literal(const RnType *type, JsonNode *literal, RnIdMap map, void *context) {
    return remap_literal(&(Remapper){NULL, map, context}, type, literal);
}

static bool remap_fields(const Remapper *self, const RnDescriptor *descriptor, JsonObject *fields);

/* An override need not say which brain it is for. Each variable that holds an id is then taken for a reference. */
static bool remap_variables(const Remapper *self, const RnDescriptor *descriptor, JsonObject *fields,
                            JsonNode *variables) {
    const char *path =
        rn_settings_get_string(fields, rn_descriptor_find_hinted(descriptor, RN_HINT_BRAIN)->about.id, NULL);
    if (path)
        return remap_fields(self, rn_scope_find_brain(self->scope, path), rn_json_as_object(variables));
    bool has_changed = remap_literal(self, RN_MAP_OF(&rn_type_object), variables);
    return remap_literal(self, RN_MAP_OF(RN_LIST_OF(&rn_type_object)), variables) || has_changed;
}

static bool remap_fields(const Remapper *self, const RnDescriptor *descriptor, JsonObject *fields) {
    bool has_changed = false;
    for (RnJsonMember member = rn_json_members(descriptor ? fields : NULL); rn_json_next(&member);) {
        const RnField *field = rn_descriptor_find_field(descriptor, member.key);
        if (field && field->about.hint == RN_HINT_OVERRIDES)
            has_changed |= remap_variables(self, descriptor, fields, member.value);
        else if (field)
            has_changed |= remap_literal(self, field->about.type, member.value);
    }
    return has_changed;
}

bool rn_remap_components(const RnScope *scope, JsonObject *components, RnIdMap map, void *context) {
    const Remapper self = {scope, map, context};
    bool has_changed = false;
    for (RnJsonMember each = rn_json_members(components); rn_json_next(&each);)
        has_changed |= remap_fields(&self, rn_scope_find_component(scope, each.key), json_node_get_object(each.value));
    return has_changed;
}

JsonNode *rn_remapped_components(const RnScope *scope, JsonObject *holder, RnIdMap map, void *context) {
    JsonNode *components = json_object_get_member(holder, "components");
    g_autoptr(JsonNode) copy = components ? rn_json_copy(components) : NULL;
    return rn_remap_components(scope, rn_json_as_object(copy), map, context) ? g_steal_pointer(&copy) : NULL;
}
