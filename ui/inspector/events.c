/* An object's events, each a click away from its graph or from another object's action. */
#include "ui/inspector/object-sheet.h"

#include "graph/edit/scene/rules.h"
#include "ui/values/choices.h"
#include "ui/values/icons.h"
#include "ui/widgets/picker.h"

#define CONNECTION_KEY "rn-connection"

void rn_describe_events(const RnObjectSheet *page, const char *component, const RnDescriptor *descriptor) {
    bool has_heading = false;
    for (const RnEvent *event = descriptor->events; event && event->id; event++) {
        if (event->hidden)
            continue;
        if (!has_heading && !rn_sheet_group(page->sheet, _("Events"), component != NULL))
            return;
        has_heading = true;
        const char *title = rn_translate(event->label);
        g_autofree char *subject = g_strconcat(component ? component : RN_OBJECT_ID, ".", event->id, NULL);
        RnRule rule = rn_find_rule(page->object, subject);
        g_autofree char *open = g_strdup_printf(rule.graph ? _("Open Graph for %s") : _("Make Graph for %s"), title);
        g_autofree char *connect = g_strdup_printf(_("Connect %s"), title);
        rn_sheet_line(
            page->sheet,
            &(RnSheetLine){
                title, rule.graph ? rule.graph->graph->name : NULL, rn_translate(event->help),
                RN_BUTTONS({open, "rn-graph-symbolic", .action = "inspector.rule", .parameter = subject},
                           {connect, "rn-connect-symbolic", .action = "inspector.connect", .parameter = subject})});
    }
}

/* The button that had the focus is about to go, and the next in line for it would be Delete Node. */
static void show_rule(RnWorkspace *workspace, RnRule rule, GtkWidget *inspector) {
    rn_workspace_reveal(workspace, rule.graph->path, rule.node);
    gtk_widget_activate_action(inspector, "win.focus-graph", NULL);
}

void rn_open_rule(RnWorkspace *workspace, const char *event, GtkWidget *parent) {
    RnSceneObject *object = rn_workspace_selected_object(workspace);
    RnRule rule = object ? rn_find_rule(object, event) : (RnRule){0};
    g_autoptr(GError) error = NULL;
    if (object && !rule.graph) {
        rule = rn_edit_add_rule(rn_workspace_begin(workspace, object->tree->document, _("Add Event"), NULL),
                                rn_workspace_project(workspace), object, event, &error);
        if (!rn_workspace_end_unless(workspace, error))
            return;
    }
    if (rule.graph)
        show_rule(workspace, rule, parent);
}

/* Connecting */

/* What has been chosen so far. The pickers' parent owns it. */
typedef struct {
    RnWorkspace *workspace;
    GtkWidget *parent;
    RnRect at;
    char *event, *target;
} Connection;

static void connection_free(void *data) {
    Connection *connection = data;
    g_free(connection->event);
    g_free(connection->target);
    g_free(connection);
}

static void on_action_picked(void *data, const RnRowData *row) {
    const Connection *self = data;
    RnSceneObject *object = rn_workspace_selected_object(self->workspace);
    const RnSceneObject *target = rn_scene_tree_find(rn_workspace_tree(self->workspace), self->target);
    if (!object || !target)
        return;
    g_autoptr(GError) error = NULL;
    RnEdit edit = rn_workspace_begin(self->workspace, object->tree->document, _("Connect Event"), NULL);
    RnRule rule = rn_edit_connect_event(edit, rn_workspace_project(self->workspace), object, self->event, target,
                                        row->item, &error);
    if (rn_workspace_end_unless(self->workspace, error))
        show_rule(self->workspace, rule, self->parent);
}

static void on_target_picked(void *data, const RnRowData *row) {
    Connection *self = data;
    RnSceneObject *target = rn_scene_tree_find(rn_workspace_tree(self->workspace), row->item);
    if (!target)
        return;
    self->target = g_strdup(target->id);
    g_autoptr(GArray) actions = rn_list_actions(target);
    g_autoptr(GPtrArray) rows = rn_rows_new();
    for (unsigned i = 0; i < actions->len; i++) {
        const RnRuleAction *action = &g_array_index(actions, RnRuleAction, i);
        g_autofree char *label = g_strndup(action->subject, strcspn(action->subject, "."));
        g_autofree char *owner = g_strconcat(rn_translate(action->owner->label), strchr(label, '#'), NULL);
        rn_rows_add(rows, .title = rn_translate(action->member->label), .detail = owner, .owner = "call",
                    .item = action->subject, .help = rn_translate(action->member->help),
                    .keywords = action->member->keywords, .icon = rn_icon_of_component(action->owner));
    }
    rn_picker_show(self->parent, &self->at, _("Do What?"), rows, on_action_picked, self);
}

void rn_ask_to_connect(RnWorkspace *workspace, const char *event, GtkWidget *parent, RnRect at) {
    const RnSceneObject *object = rn_workspace_selected_object(workspace);
    if (!object)
        return;
    Connection *self = g_memdup2(&(Connection){workspace, parent, at, g_strdup(event)}, sizeof *self);
    g_object_set_data_full(G_OBJECT(parent), CONNECTION_KEY, self, connection_free);
    g_autoptr(GPtrArray) rows = rn_rows_new();
    rn_rows_add(rows, .title = _("This Object"), .item = object->id, .icon = "go-home-symbolic",
                .keywords = "self itself");
    rn_add_object_rows(rows, workspace);
    g_ptr_array_remove_index(rows, object->index + 1);
    rn_picker_show(parent, &at, _("To Which Object?"), rows, on_target_picked, self);
}
