#include "ui/inspector/part-page.h"

#include "graph/edit/nodes.h"
#include "graph/edit/parts.h"
#include "graph/edit/states.h"
#include "graph/model/brain.h"
#include "graph/pages/page-diagram.h"
#include "runtime/schema/i18n.h"
#include "ui/widgets/row.h"

static void set_name(RnWorkspace *workspace, RnEdit edit, const RnTarget *target, const RnValueChange *change,
                     GError **error) {
    rn_edit_rename_state(edit, rn_workspace_project(workspace), rn_workspace_scope(workspace), target->item,
                         rn_change_text(change) ? rn_change_text(change) : "", error);
}

/* `flag` says that it is the end that the transition leaves. */
static void set_end(RnWorkspace *workspace, RnEdit edit, const RnTarget *target, const RnValueChange *change,
                    GError **error) {
    g_autoptr(RnAnatomy) anatomy = rn_anatomy_new(edit.document->graph);
    const RnAnalysis *analysis = rn_workspace_analysis(workspace, edit.document);
    const RnNode *chosen = NULL;
    for (unsigned i = 0; i < anatomy->parts->len; i++)
        if (rn_node_kind_can_hold(rn_node_kind(anatomy->parts->pdata[i]), RN_NODE_TRANSITION) &&
            g_strcmp0(rn_part_title(analysis, anatomy->parts->pdata[i]), rn_change_text(change)) == 0)
            chosen = anatomy->parts->pdata[i];
    if (!chosen || (!target->flag && rn_node_kind(chosen) != RN_NODE_STATE))
        rn_edit_refuse(error, _("There is no such state. Choose one from the list."));
    else if (target->flag)
        rn_edit_move_part(edit, target->item, (RnPartSeat){chosen->id}, error);
    else
        rn_edit_aim_transition(edit, target->item, chosen->id);
}

static GPtrArray *list_states(RnWorkspace *workspace, bool with_any) {
    RnDocument *brain = rn_workspace_selection(workspace)->graph;
    g_autoptr(RnAnatomy) anatomy = rn_anatomy_new(brain->graph);
    GPtrArray *rows = rn_rows_new();
    for (unsigned i = 0; i < anatomy->parts->len; i++) {
        const RnNode *part = anatomy->parts->pdata[i];
        const char *title = rn_part_title(rn_workspace_analysis(workspace, brain), part);
        if (rn_node_kind(part) == RN_NODE_STATE || (with_any && rn_node_kind(part) == RN_NODE_MACHINE))
            rn_rows_add(rows, .title = title, .item = title);
    }
    return rows;
}

static GPtrArray *suggest_sources(RnWorkspace *workspace) {
    return list_states(workspace, true);
}

static GPtrArray *suggest_targets(RnWorkspace *workspace) {
    return list_states(workspace, false);
}

static void describe_end(RnSheet *sheet, RnDocument *brain, const RnNode *transition, bool is_start) {
    static const RnParameter from = {.label = N_("From"), .type = &rn_type_text},
                             to = {.label = N_("To"), .type = &rn_type_text};
    const RnNode *state = rn_graph_find_node(
        brain->graph, rn_settings_get_string(transition->settings, is_start ? RN_SETTING_PARENT : RN_SETTING_TO, ""));
    rn_sheet_string(sheet,
                    (RnSheetValue){{is_start ? &from : &to, .suggest = is_start ? suggest_sources : suggest_targets},
                                   .has_no_default = true,
                                   .target = {set_end, brain, transition->id, .flag = is_start}},
                    state ? rn_part_title(rn_workspace_analysis(rn_sheet_workspace(sheet), brain), state) : NULL);
}

void rn_describe_part(RnSheet *sheet, RnDocument *brain, const RnNode *part) {
    static const RnParameter name = {
        .label = N_("Name"), .type = &rn_type_text, .help = N_("Nodes that name this state follow a change.")};
    if (rn_node_kind(part) == RN_NODE_STATE)
        rn_sheet_string(sheet, (RnSheetValue){{&name}, .has_no_default = true, .target = {set_name, brain, part->id}},
                        part->subject);
}

static void add_button(RnSheet *sheet, const char *label, const char *action) {
    rn_sheet_button(sheet, &(RnSheetButton){label, .action = action});
}

void rn_describe_part_actions(RnSheet *sheet, RnDocument *brain, const RnNode *part) {
    g_autoptr(RnAnatomy) anatomy = rn_anatomy_new(brain->graph);
    RnNodeKind kind = rn_node_kind(part);
    if (kind == RN_NODE_TRANSITION) {
        describe_end(sheet, brain, part, true);
        describe_end(sheet, brain, part, false);
    }
    if (kind == RN_NODE_TASK || kind == RN_NODE_STATE)
        add_button(sheet, _("Open Flow"), "graph.open-flow");
    if (kind == RN_NODE_SUBTREE)
        add_button(sheet, _("Open Subtree"), "graph.go-to-definition");
    if (kind == RN_NODE_STATE)
        add_button(sheet, rn_anatomy_first_child(anatomy, part, RN_NODE_TREE) ? _("Open Tree") : _("Add Tree"),
                   "graph.open-tree");
    if (kind == RN_NODE_STATE && rn_part_neighbour(anatomy, part, -1))
        add_button(sheet, _("Make Initial"), "graph.make-initial");
    if (kind == RN_NODE_TRANSITION && rn_part_neighbour(anatomy, part, -1))
        add_button(sheet, _("Try Earlier"), "graph.move-earlier");
}
