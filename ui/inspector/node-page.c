/* The inspector's pages for a graph and for its selected nodes. */
#include "ui/inspector/pages.h"

#include "graph/check/node-types.h"
#include "graph/check/offers.h"
#include "graph/draw/flow-diagram.h"
#include "graph/edit/assist.h"
#include "graph/edit/declarations.h"
#include "graph/edit/fixes.h"
#include "graph/edit/locals.h"
#include "graph/edit/nodes.h"
#include "graph/edit/scene/objects.h"
#include "graph/model/brain.h"
#include "graph/pages/page-diagram.h"
#include "runtime/schema/i18n.h"
#include "ui/inspector/part-page.h"
#include "ui/values/icons.h"
#include "ui/widgets/row.h"

static void set_help(RnWorkspace *workspace, RnEdit edit, const RnTarget *target, const RnValueChange *change,
                     GError **error) {
    RnGraphAbout about = rn_graph_about(edit.document->graph);
    about.help = rn_change_text(change);
    rn_edit_describe_graph(edit, about);
}

static void set_library(RnWorkspace *workspace, RnEdit edit, const RnTarget *target, const RnValueChange *change,
                        GError **error) {
    bool is_library = change->literal && json_node_get_boolean(change->literal);
    rn_edit_describe_graph(edit, (RnGraphAbout){edit.document->graph->help, .is_library = is_library});
}

static void set_local(RnWorkspace *workspace, RnEdit edit, const RnTarget *target, const RnValueChange *change,
                      GError **error) {
    bool is_local = change->literal && json_node_get_boolean(change->literal);
    rn_edit_describe_graph(edit, (RnGraphAbout){edit.document->graph->help, .is_local = is_local});
}

static void attach(RnWorkspace *workspace, RnEdit edit, const RnTarget *target, const RnValueChange *change,
                   GError **error) {
    rn_edit_attach_graph(edit, rn_workspace_scope(workspace), rn_workspace_selected_object(workspace),
                         rn_workspace_selection(workspace)->graph->graph);
}

void rn_describe_graph(RnSheet *sheet, const RnSelection *selection) {
    static const RnParameter help = {.label = N_("Description"), .type = &rn_type_text, .hint = RN_HINT_MULTILINE};
    static const RnParameter library = {.label = N_("Function Library"),
                                        .type = &rn_type_bool,
                                        .help = N_("A library has only functions, which every graph can call.")};
    static const RnParameter local = {
        .label = N_("Local"),
        .type = &rn_type_bool,
        .help = N_("Over a network every player runs it, as a HUD or a menu needs. It cannot change what they share.")};
    const RnGraph *graph = selection->graph->graph;
    g_autoptr(JsonNode) is_library = graph->is_library ? rn_json_new_bool(true) : NULL;
    g_autoptr(JsonNode) is_local = graph->is_local ? rn_json_new_bool(true) : NULL;
    g_autofree char *stem = rn_file_stem(graph->file);
    rn_sheet_heading(sheet, stem, rn_icon_of_graph(graph), NULL);
    rn_sheet_text(sheet, graph->file, "dim-label");
    rn_describe_problems(sheet, selection->graph, NULL);
    rn_sheet_string(sheet, (RnSheetValue){{&help}, .target = {set_help, selection->graph}}, graph->help);
    if (!rn_graph_is_brain(graph)) {
        rn_sheet_value(sheet, &(RnSheetValue){{&library}, is_library, .target = {set_library, selection->graph}});
        rn_sheet_value(sheet, &(RnSheetValue){{&local}, is_local, .target = {set_local, selection->graph}});
    }

    const RnSceneObject *object = rn_workspace_selected_object(rn_sheet_workspace(sheet));
    if (object && rn_can_attach_graph(rn_workspace_scope(rn_sheet_workspace(sheet)), object, graph)) {
        g_autofree char *label = g_strdup_printf(_("Add to %s"), rn_scene_object_title(object));
        rn_sheet_button(sheet,
                        &(RnSheetButton){label, .target = {attach, selection->scene, selection->object, graph->name}});
    }
}

/* Nodes */

static void set_input(RnWorkspace *workspace, RnEdit edit, const RnTarget *target, const RnValueChange *change,
                      GError **error) {
    if (change->formula)
        rn_edit_set_formula(edit, target->item, target->key, change->formula);
    else
        rn_edit_set_literal(edit, target->item, target->key, change->literal);
}

static void set_setting(RnWorkspace *workspace, RnEdit edit, const RnTarget *target, const RnValueChange *change,
                        GError **error) {
    bool is_blank = rn_json_as_string(change->literal) && !rn_change_text(change);
    rn_edit_set_setting(edit, target->item, target->key, is_blank ? NULL : change->literal);
    rn_edit_drop_lost_pins(edit, rn_workspace_scope(workspace), target->item);
}

static void set_subject(RnWorkspace *workspace, RnEdit edit, const RnTarget *target, const RnValueChange *change,
                        GError **error) {
    rn_edit_set_subject(edit, target->item, rn_change_text(change));
    rn_edit_drop_lost_pins(edit, rn_workspace_scope(workspace), target->item);
}

static void set_output_name(RnWorkspace *workspace, RnEdit edit, const RnTarget *target, const RnValueChange *change,
                            GError **error) {
    rn_edit_rename_output(edit, target->item, target->key, rn_change_text(change), error);
}

static void describe_inputs(RnSheet *sheet, RnTarget target, const RnNode *node, const RnSignature *signature) {
    target.handle = set_input;
    for (unsigned i = 0; i < signature->input_count; i++) {
        const RnPin *pin = &signature->inputs[i];
        if (!pin->type || rn_graph_find_wire(target.document->graph, node->id, pin->id, false))
            continue;
        RnParameter about = rn_pin_parameter(pin);
        const RnPinValue *value = rn_node_get_value(node, pin->id);
        target.key = pin->id;
        /* A test starts as an empty formula, since a switch would be of no use. */
        bool is_test = rn_node_is_part(node) && rn_pin_is_test(node, pin);
        const char *unset = rn_node_kind(node) == RN_NODE_TRANSITION ? _("None") : rn_pin_unset_text(pin);
        if (is_test && !unset)
            unset = about.default_number != 0 ? _("Always") : _("Never");
        rn_sheet_value(sheet, &(RnSheetValue){{&about, .takes_formula = true, .unset_text = unset},
                                              value ? value->literal : NULL,
                                              value     ? value->formula
                                              : is_test ? ""
                                                        : NULL,
                                              .has_no_default = is_test && !value,
                                              .target = target});
    }
}

static void describe_settings(RnSheet *sheet, RnTarget target, const RnNode *node, const RnParameter *settings) {
    target.handle = set_setting;
    for (const RnParameter *about = settings; about && about->id; about++) {
        target.key = about->id;
        rn_sheet_value(sheet, &(RnSheetValue){{about},
                                              node->settings ? json_object_get_member(node->settings, about->id) : NULL,
                                              .target = target});
    }
}

static GPtrArray *suggest_subjects(RnWorkspace *workspace) {
    GPtrArray *rows = rn_rows_new();
    const RnNode *node = rn_workspace_selected_node(workspace);
    g_autoptr(GArray) offers = (rn_node_is_part(node) ? rn_scope_list_tree_offers : rn_scope_list_offers)(
        rn_workspace_scope(workspace), rn_workspace_selection(workspace)->graph->graph);
    for (unsigned i = 0; node && i < offers->len; i++) {
        const RnOffer *offer = &g_array_index(offers, RnOffer, i);
        if (offer->subject && g_str_equal(offer->type, node->type))
            rn_rows_add(rows, .title = offer->signature->title,
                        .detail = *offer->signature->subtitle ? offer->signature->subtitle : offer->category,
                        .keywords = offer->subject, .item = offer->subject, .help = offer->signature->help);
    }
    return rows;
}

/* "timer#fuse.start" gives "Timer · fuse › Start". What is the designer's own, such as a variable, needs no other name.
 */
static char *name_subject(RnWorkspace *workspace, const char *subject) {
    const char *dot = strrchr(subject, '.');
    if (!dot)
        return NULL;
    const RnScope *scope = rn_workspace_scope(workspace);
    g_autofree char *key = g_strndup(subject, dot - subject);
    const RnDescriptor *owner = rn_scope_find_component(scope, key) ?: rn_catalog_find(rn_scope_catalog(scope), key);
    if (!owner)
        return NULL;
    const RnMember *member = rn_descriptor_find_member(owner, dot + 1);
    const RnEvent *event = rn_descriptor_find_event(owner, dot + 1);
    const RnField *field = rn_descriptor_find_field(owner, dot + 1);
    const char *part = member ? member->label : event ? event->label : field ? field->about.label : NULL;
    const char *label = strchr(key, '#');
    g_autofree char *title = g_strjoin(" · ", rn_translate(owner->label), label ? label + 1 : NULL, NULL);
    return part && *part ? g_strconcat(title, " › ", rn_translate(part), NULL) : NULL;
}

static void describe_subject(RnSheet *sheet, RnTarget target, const RnNode *node) {
    static const RnParameter subject = {.label = N_("Refers To"),
                                        .type = &rn_type_text,
                                        .help = N_("What the node is about. Wires stay on the pins that it keeps.")};
    static const RnParameter name = {.label = N_("Name"),
                                     .type = &rn_type_text,
                                     .help = N_("Lets Reset and the gate nodes refer to the one with this name.")};
    RnNodeKind kind = rn_node_kind_from_type(node->type);
    bool is_named = rn_node_kind_is_latch(kind) || rn_node_kind_sets_latch(kind);
    g_autofree char *title = node->subject ? name_subject(rn_sheet_workspace(sheet), node->subject) : NULL;
    target.handle = set_subject;
    if (is_named)
        rn_sheet_string(sheet, (RnSheetValue){{&name, .unset_text = _("None")}, .target = target}, node->subject);
    else if (node->subject && kind != RN_NODE_STATE)
        rn_sheet_string(sheet,
                        (RnSheetValue){{&subject, .suggest = suggest_subjects, .name = title ? name_subject : NULL},
                                       .has_no_default = true,
                                       .target = target},
                        node->subject);
}

static void describe_outputs(RnSheet *sheet, RnTarget target, const RnNode *node, const RnSignature *signature) {
    bool has_heading = false;
    target.handle = set_output_name;
    for (unsigned i = 0; signature->role != RN_ROLE_VALUE && i < signature->output_count; i++) {
        const RnPin *pin = &signature->outputs[i];
        if (!pin->type)
            continue;
        if (!has_heading)
            rn_sheet_text(sheet, _("Names in Formulas"), "sheet-group");
        has_heading = true;
        RnParameter about = {.label = pin->label, .type = &rn_type_text, .help = pin->about ? pin->about->help : NULL};
        target.key = pin->id;
        rn_sheet_string(sheet,
                        (RnSheetValue){{&about, .unset_text = signature->role == RN_ROLE_EVENT ? pin->id : _("None")},
                                       .target = target},
                        rn_node_get_output_name(node, pin->id));
    }
}

static const RnParameter comment_settings[] = {
    {.id = "comment", .label = N_("Comment"), .type = &rn_type_text, .hint = RN_HINT_MULTILINE},
    {0},
};

static const RnParameter frame_settings[] = {
    {.id = "comment", .label = N_("Title"), .type = &rn_type_text},
    {.id = "color", .label = N_("Colour"), .type = &rn_type_text, .choices = rn_frame_colors},
    {.id = "width",
     .label = N_("Width"),
     .type = &rn_type_number,
     .minimum = 96,
     .maximum = 100000,
     .default_number = 320},
    {.id = "height",
     .label = N_("Height"),
     .type = &rn_type_number,
     .minimum = 64,
     .maximum = 100000,
     .default_number = 200},
    {0},
};

static void describe_several(RnSheet *sheet, const RnSelection *selection) {
    unsigned count = g_hash_table_size(selection->nodes);
    g_autoptr(GList) ids = g_hash_table_get_keys(selection->nodes);
    g_autoptr(RnAnatomy) anatomy = rn_anatomy_new(selection->graph->graph);
    RnPageKind page = rn_page_of(anatomy, rn_graph_find_node(anatomy->graph, ids->data)).kind;
    g_autofree char *title = g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u Node", "%u Nodes", count), count);
    rn_sheet_heading(sheet, title, "rn-graph-symbolic", NULL);
    const RnSheetButton *const buttons[] = {
        [RN_PAGE_FLOW] = RN_BUTTONS({_("Tidy"), .action = "graph.tidy"}, {_("Put in a Frame"), .action = "graph.frame"},
                                    {_("Collapse to Function"), .action = "graph.collapse"}),
        [RN_PAGE_TREE] =
            RN_BUTTONS({_("Put Under…"), .action = "graph.wrap"}, {_("Extract Subtree"), .action = "graph.extract"}),
        [RN_PAGE_MACHINE] = RN_BUTTONS({_("Duplicate"), .action = "graph.duplicate"}),
    };
    for (const RnSheetButton *button = buttons[page]; button->label; button++)
        rn_sheet_button(sheet, button);
}

void rn_describe_nodes(RnSheet *sheet, const RnSelection *selection) {
    RnWorkspace *workspace = rn_sheet_workspace(sheet);
    const RnNode *node = rn_workspace_selected_node(workspace);
    if (!node) {
        describe_several(sheet, selection);
        return;
    }
    const RnSignature *signature = rn_analysis_signature(rn_workspace_analysis(workspace, selection->graph), node->id);
    RnTarget target = {.document = selection->graph, .item = node->id};
    g_autofree char *topic = g_strjoin(" ", node->type, node->subject, NULL);
    rn_sheet_heading(sheet, signature->title, "rn-node-symbolic",
                     RN_BUTTONS({_("Help"), "help-browser-symbolic", .action = "win.help-on", .parameter = topic},
                                {_("Delete Node"), "user-trash-symbolic", .action = "graph.delete"}));
    rn_sheet_text(sheet, signature->help, "dim-label");
    rn_describe_problems(sheet, selection->graph, node->id);
    if (g_str_equal(node->type, "frame")) {
        describe_settings(sheet, target, node, frame_settings);
        return;
    }
    rn_describe_part(sheet, selection->graph, node);
    describe_inputs(sheet, target, node, signature);
    describe_settings(sheet, target, node, signature->settings);
    describe_subject(sheet, target, node);
    if (rn_node_is_part(node))
        rn_describe_part_actions(sheet, selection->graph, node);
    else
        describe_outputs(sheet, target, node, signature);
    describe_settings(sheet, target, node, comment_settings);
}
