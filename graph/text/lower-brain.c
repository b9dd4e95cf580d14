/* Lowers the parts of a tree or machine. */
#include "graph/model/brain.h"
#include "graph/text/lowering.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/json.h"
#include "runtime/schema/maxima.h"

#include <string.h>

static void set_text(RnNode *node, const char *key, const char *text) {
    if (text)
        rn_settings_set(&node->settings, key, rn_json_new_string(text));
}

/* A check that is one condition and nothing else becomes that condition's own node, with its pins. */
static RnDraft *draft_check(RnLowering *lowering, const RnStatement *part) {
    RnTerm *condition = rn_lower_expression(lowering, part->values, &rn_type_bool);
    if (condition->is_whole_call && condition->draft->form->is_condition && !condition->draft->node &&
        !part->event_name)
        return condition->draft;
    RnDraft *check = rn_draft_new(lowering, (RnFormKey){RN_NODE_CHECK}, part->line);
    check->inputs[0] = condition;
    return check;
}

static RnDraft *lower_head(RnLowering *lowering, const RnStatement *part) {
    RnNodeKind kind = part->node_kind;
    lowering->takes_values_only = true;
    RnDraft *draft =
        kind == RN_NODE_CHECK
            ? draft_check(lowering, part)
            : rn_draft_new(lowering, (RnFormKey){kind, kind == RN_NODE_TRANSITION ? NULL : part->subject}, part->line);
    if (kind != RN_NODE_CHECK)
        rn_lower_arguments(lowering, draft, 0, part->values);
    lowering->takes_values_only = false;
    rn_draft_run(lowering, draft);
    if (draft->node) {
        set_text(draft->node, "name", part->event_name);
        set_text(draft->node, RN_SETTING_TO, kind == RN_NODE_TRANSITION ? part->subject : NULL);
    }
    return draft;
}

/* NULL after reporting. */
static RnDraft *lower_leaf(RnLowering *lowering, const RnStatement *statement) {
    const GPtrArray *nodes = lowering->graph->graph->nodes;
    unsigned first = nodes->len;
    lowering->last_run = NULL;
    rn_lower_statement(lowering, statement);
    RnDraft *leaf = lowering->last_run;
    if (leaf && leaf->node == nodes->pdata[first] && rn_node_kind_is_flow_leaf(leaf->form->kind)) {
        if (leaf->form->kind == RN_NODE_CALL && (leaf->form->member->flags & RN_MEMBER_TIMED)) {
            g_free(leaf->node->type);
            leaf->node->type = g_strdup(rn_node_kind_type(RN_NODE_AWAIT));
        }
        return leaf;
    }
    if (!lowering->failed)
        rn_lowering_fail(lowering, statement->line, RN_PROBLEM_MISPLACED_NODE,
                         _("A leaf is one action or wait. Put anything more in a task { }."));
    return NULL;
}

static void lower_part(RnLowering *lowering, const RnStatement *part, const RnNode *parent, unsigned order) {
    const GPtrArray *nodes = lowering->graph->graph->nodes;
    unsigned first = nodes->len;
    lowering->comment = part->comment;
    bool had_failed = lowering->failed;
    lowering->failed = false;
    lowering->makes_formulas = true;
    RnDraft *draft = part->kind == RN_STATEMENT_PART ? lower_head(lowering, part) : lower_leaf(lowering, part);
    lowering->makes_formulas = false;
    lowering->failed |= had_failed;
    lowering->ends = (RnLooseEnds){0};
    RnNode *node = draft ? draft->node : NULL;
    if (!node)
        return;
    /* An unused leaf names a parent that is not there, or it would be an ordinary Flow node. */
    if (parent || !rn_node_kind_is_part_of_brain(draft->form->kind))
        set_text(node, RN_SETTING_PARENT, parent ? parent->id : "");
    if (parent)
        rn_settings_set(&node->settings, RN_SETTING_ORDER, rn_json_new_number(order));
    unsigned exit = 0;
    for (const RnArm *arm = part->kind == RN_STATEMENT_PART ? part->arms : NULL; arm; arm = arm->next)
        rn_lower_body(lowering, draft, exit++, arm, arm->test);
    for (unsigned i = first; i < nodes->len; i++)
        if (nodes->pdata[i] != node)
            set_text(nodes->pdata[i], RN_SETTING_IN, node->id);
    unsigned rank = 0;
    for (const RnStatement *child = part->parts; child && nodes->len <= RN_MAX_NODES; child = child->next)
        lower_part(lowering, child, node, ++rank);
}

/* Transitions name their states in text, and states can come after the transitions that name them. */
static void resolve_targets(const GPtrArray *nodes, unsigned first) {
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = nodes->len; i-- > 0;) {
        RnNode *node = nodes->pdata[i];
        if (strcmp(node->type, rn_node_kind_type(RN_NODE_STATE)) == 0)
            g_hash_table_insert(ids, node->subject, node->id);
    }
    for (unsigned i = first; i < nodes->len; i++) {
        RnNode *node = nodes->pdata[i];
        const char *name = rn_settings_get_string(node->settings, RN_SETTING_TO, NULL);
        set_text(node, RN_SETTING_TO, name ? g_hash_table_lookup(ids, name) : NULL);
    }
}

void rn_lower_brain(RnLowering *lowering, const RnStatement *part) {
    const GPtrArray *nodes = lowering->graph->graph->nodes;
    unsigned first = nodes->len;
    lower_part(lowering, part, NULL, 0);
    resolve_targets(nodes, first);
}
