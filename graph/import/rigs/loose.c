#include "graph/import/rigs/loose.h"

#include "graph/import/members.h"
#include "graph/project/file-types.h"

JsonNode *rn_rig_draft_parse(RnRigDraft *self, GBytes *bytes, const char *path) {
    g_autoptr(GPtrArray) problems = rn_diagnostics_new();
    g_autofree char *text = rn_decode_text(bytes, path, problems);
    JsonNode *root = text ? rn_import_parse_node(self->conversion, text, path, problems) : NULL;
    const RnDiagnostic *problem = problems->len > 0 ? problems->pdata[problems->len - 1] : NULL;
    if (!root && problem)
        rn_rig_draft_fail(self, "%s:%u: %s", rn_path_name(path), problem->place.line, problem->message);
    return root;
}

JsonNode *rn_loose_get(JsonNode *object, const char *key) {
    return rn_member(rn_json_as_object(object), key);
}

unsigned rn_loose_length(JsonNode *array) {
    return rn_json_as_array(array) ? json_array_get_length(rn_json_as_array(array)) : 0;
}

JsonNode *rn_loose_at(JsonNode *array, unsigned index) {
    return index < rn_loose_length(array) ? json_array_get_element(rn_json_as_array(array), index) : NULL;
}

float rn_loose_to_number(RnRigDraft *self, JsonNode *node, float otherwise) {
    return rn_rig_tame(rn_node_number(self->conversion, node, NULL, otherwise));
}

float rn_loose_number(RnRigDraft *self, JsonNode *object, const char *key, float otherwise) {
    return rn_rig_tame(rn_node_number(self->conversion, rn_loose_get(object, key), key, otherwise));
}

bool rn_loose_flag(RnRigDraft *self, JsonNode *object, const char *key, bool otherwise) {
    return rn_node_flag(self->conversion, rn_loose_get(object, key), key, otherwise);
}

const char *rn_loose_text(JsonNode *object, const char *key, const char *otherwise) {
    return rn_json_as_string(rn_loose_get(object, key)) ?: otherwise;
}
