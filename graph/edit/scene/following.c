#include "graph/edit/scene/following.h"

#include "graph/check/analysis.h"
#include "graph/edit/change.h"
#include "graph/edit/nodes.h"
#include "graph/project/scene-json.h"

typedef struct {
    RnEdit edit;
    const RnSceneTree *tree;
    RnIdMap map;
    void *context;
} Follower;

static void follow_holder(JsonObject *holder, const char *id, void *context) {
    const Follower *self = context;
    JsonNode *components = rn_remapped_components(self->tree->scope, holder, self->map, self->context);
    if (components) {
        rn_change_json_object(self->edit, holder, NULL);
        json_object_set_member(holder, "components", components);
    }
}

static char *map_unless_shared(const char *id, void *context) {
    const Follower *self = context;
    g_autofree char *mapped = self->map(id, self->context);
    const GPtrArray *documents = rn_project_documents(self->tree->project);
    for (unsigned i = 0; mapped && i < documents->len; i++) {
        const RnDocument *other = documents->pdata[i];
        if (other->kind != RN_FILE_SCENE || other == self->tree->document)
            continue;
        g_autoptr(RnSceneTree) tree = rn_scene_tree_new(self->tree->project, NULL, other);
        if (rn_scene_tree_find(tree, id))
            return NULL;
    }
    return g_steal_pointer(&mapped);
}

/* A changed copy of a literal, or NULL. */
static JsonNode *remapped(Follower *self, const RnType *type, JsonNode *literal) {
    g_autoptr(JsonNode) copy = rn_json_copy(literal);
    return rn_remap_literal(type, copy, map_unless_shared, self) ? g_steal_pointer(&copy) : NULL;
}

static void follow_graph(Follower *self, RnDocument *document) {
    g_autoptr(RnAnalysis) analysis = NULL;
    for (unsigned i = 0; i < document->graph->nodes->len; i++) {
        /* An edit replaces the node, and the step keeps this one. */
        const RnNode *node = document->graph->nodes->pdata[i];
        for (unsigned k = 0; node->values && k < node->values->len; k++) {
            const RnPinValue *value = &g_array_index(node->values, RnPinValue, k);
            /* Only the checker knows an id from a text, so it is asked about what could be one. */
            g_autoptr(JsonNode) guess = value->literal ? remapped(self, &rn_type_object, value->literal) : NULL;
            if (!guess && (!value->literal || JSON_NODE_HOLDS_VALUE(value->literal)))
                continue;
            analysis = analysis ? analysis : rn_analysis_new((RnScope *)self->tree->scope, document->graph, NULL);
            const RnPin *pin = rn_signature_find_input(rn_analysis_signature(analysis, node->id), value->pin);
            g_autoptr(JsonNode) literal = pin && pin->type ? remapped(self, pin->type, value->literal) : NULL;
            if (literal)
                rn_edit_set_literal((RnEdit){self->edit.history, document}, node->id, value->pin, literal);
        }
    }
}

void rn_edit_follow_ids(RnEdit edit, const RnSceneTree *tree, RnIdMap map, void *context) {
    Follower self = {{edit.history, tree->document}, tree, map, context};
    rn_document_visit_holders(tree->document, follow_holder, &self);
    const GPtrArray *documents = rn_project_documents(tree->project);
    for (unsigned i = 0; tree->document->kind == RN_FILE_SCENE && i < documents->len; i++) {
        RnDocument *document = documents->pdata[i];
        if (document->kind == RN_FILE_GRAPH && document->graph)
            follow_graph(&self, document);
    }
}
