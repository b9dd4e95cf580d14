#include "ui/inspector/inspector.h"

#include "graph/edit/fixes.h"
#include "graph/edit/nodes.h"
#include "graph/edit/scene/fields.h"
#include "ui/inspector/object-sheet.h"
#include "ui/stage/scenery.h"
#include "ui/values/choices.h"
#include "ui/widgets/picker.h"

enum {
    MAX_PROBLEMS_SHOWN = 5
};

struct _RnInspector {
    RnPanel parent;
    GtkScrolledWindow *scroller;
    GtkBox *box;
    GtkWidget *footer;
    RnSheet *sheet;
    RnFocus shown;
    bool wants_focus;
    RnLiveObject live;       /* Its components are there only during a refresh. */
    RnDiagnostics *warnings; /* Of the object that has this version. */
    guint64 warned_version;
};

G_DEFINE_FINAL_TYPE(RnInspector, rn_inspector, RN_TYPE_PANEL)

void rn_describe_problems(RnSheet *sheet, RnDocument *document, const char *item) {
    RnWorkspace *workspace = rn_sheet_workspace(sheet);
    const RnDiagnostics *problems = rn_workspace_problems(workspace);
    for (unsigned i = 0, shown = 0; i < problems->len && shown < MAX_PROBLEMS_SHOWN; i++) {
        const RnDiagnostic *problem = problems->pdata[i];
        if (g_strcmp0(problem->place.file, document->path) != 0 ||
            g_strcmp0(document->graph ? problem->place.node : problem->place.object, item) != 0)
            continue;
        shown++;
        rn_sheet_text(sheet, problem->message, problem->severity == RN_SEVERITY_ERROR ? "error" : "warning");
        g_autofree char *fix = rn_fix_label(rn_workspace_project(workspace), rn_workspace_scope(workspace), problem);
        g_autofree char *index = g_strdup_printf("%u", i);
        if (fix)
            rn_sheet_button(sheet, &(RnSheetButton){fix, .action = "win.fix", .parameter = index});
    }
}

static GtkWidget *find_editor(GtkWidget *widget) {
    GtkWidget *found = RN_IS_VALUE_EDITOR(widget) ? widget : NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
         child = gtk_widget_get_next_sibling(child))
        found = find_editor(child);
    return found;
}

static void describe_objects(RnInspector *self) {
    RnSceneObject *object = rn_workspace_selected_object(rn_panel_workspace(self));
    if (!self->warnings || self->warned_version != rn_scene_object_version(object)) {
        g_clear_pointer(&self->warnings, g_ptr_array_unref);
        self->warnings = rn_scenery_try_object(object);
        self->warned_version = rn_scene_object_version(object);
    }
    rn_describe_objects(self->sheet, self->live.components ? &self->live : NULL, self->warnings);
}

static void look_at_selected(RnInspector *self) {
    RnPlay *play = rn_panel_play(self);
    if (self->live.object.bits != rn_play_selected(play).bits)
        g_hash_table_remove_all(self->live.changed);
    self->live.object = rn_play_selected(play);
    self->live.components = rn_play_moment(play) ? rn_moment_components(rn_play_moment(play), self->live.object) : NULL;
}

static void describe_play_of_graph(RnInspector *self, const RnSelection *selection) {
    const RnNode *node =
        selection->focus == RN_FOCUS_NODES ? rn_workspace_selected_node(rn_panel_workspace(self)) : NULL;
    if (node)
        rn_describe_live_node(self->sheet, selection->graph, node);
    rn_describe_live_graph(self->sheet, selection->graph);
}

static void rn_inspector_refresh(RnPanel *panel, RnNews news) {
    static void (*const pages[])(RnSheet *, const RnSelection *) = {
        [RN_FOCUS_SCENE] = rn_describe_scene,
        [RN_FOCUS_COMPOSITION] = rn_describe_composition,
        [RN_FOCUS_GRAPH] = rn_describe_graph,
        [RN_FOCUS_NODES] = rn_describe_nodes,
        [RN_FOCUS_DECLARATION] = rn_describe_declaration,
    };
    RnInspector *self = RN_INSPECTOR(panel);
    const RnSelection *selection = rn_panel_selection(self);
    if (!self->sheet)
        self->sheet = rn_sheet_new(self->box, rn_panel_workspace(self));
    if (news & RN_NEWS_SELECTION)
        rn_value_editor_flush_focused(self);
    if (self->shown != selection->focus)
        gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->scroller), 0);
    self->shown = selection->focus;

    rn_sheet_begin(self->sheet);
    look_at_selected(self);
    if (selection->focus == RN_FOCUS_OBJECT)
        describe_objects(self);
    else if (selection->focus == RN_FOCUS_SCENE && self->live.components && self->live.object.bits != 0)
        rn_describe_live_object(self->sheet, &self->live);
    else
        pages[selection->focus](self->sheet, selection);
    if (selection->focus >= RN_FOCUS_GRAPH)
        describe_play_of_graph(self, selection);
    g_clear_pointer(&self->live.components, g_ptr_array_unref);
    rn_sheet_end(self->sheet);
    gtk_widget_set_visible(self->footer, selection->focus == RN_FOCUS_OBJECT);

    GtkWidget *first = self->wants_focus ? find_editor(GTK_WIDGET(self->box)) : NULL;
    if (first)
        rn_value_editor_focus(RN_VALUE_EDITOR(first));
    self->wants_focus = false;
}

void rn_inspector_focus(RnInspector *self) {
    self->wants_focus = true;
    rn_workspace_announce(rn_panel_workspace(self), 0);
}

/* Of many selected objects it shows nothing that play changes. */
static void rn_inspector_watch(RnPanel *panel, RnPlayNews news) {
    const RnSelection *selection = rn_panel_selection(panel);
    if (news & (RN_PLAY_NEWS_GLANCE | RN_PLAY_NEWS_TRAPS) && gtk_widget_get_mapped(GTK_WIDGET(panel)) &&
        (selection->focus != RN_FOCUS_OBJECT || selection->objects->len == 1) && !RN_INSPECTOR(panel)->wants_focus)
        rn_inspector_refresh(panel, 0);
}

/* Events */

static void open_rule(GtkWidget *widget, const char *action, GVariant *event) {
    rn_value_editor_flush_focused(widget);
    rn_open_rule(rn_panel_workspace(widget), g_variant_get_string(event, NULL), widget);
}

static void connect_event(GtkWidget *widget, const char *action, GVariant *event) {
    GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(widget));
    graphene_rect_t at;
    if (!focus || !gtk_widget_compute_bounds(focus, widget, &at))
        at = GRAPHENE_RECT_INIT(0, 0, 1, 1);
    rn_ask_to_connect(rn_panel_workspace(widget), g_variant_get_string(event, NULL), widget,
                      (RnRect){0, at.origin.y, gtk_widget_get_width(widget), at.size.height});
}

/* Adding components */

static gboolean scroll_to_end(GtkWidget *widget, GdkFrameClock *clock, void *unused) {
    GtkAdjustment *adjustment = gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(widget));
    gtk_adjustment_set_value(adjustment, gtk_adjustment_get_upper(adjustment));
    return G_SOURCE_REMOVE;
}

/* The new rows have no height until the next frame has been laid out. */
static gboolean scroll_after_layout(GtkWidget *widget, GdkFrameClock *clock, void *unused) {
    gtk_widget_add_tick_callback(widget, scroll_to_end, NULL, NULL);
    return G_SOURCE_REMOVE;
}

static void on_component_picked(void *data, const RnRowData *row) {
    RnInspector *self = data;
    RnWorkspace *workspace = rn_panel_workspace(self);
    const RnSelection *selection = rn_panel_selection(self);
    if (!row->item) {
        gtk_widget_activate_action(GTK_WIDGET(self), "win.new-graph", "b", TRUE);
        return;
    }
    const RnDescriptor *descriptor = rn_scope_find_component(rn_workspace_scope(workspace), row->item);
    if (!descriptor)
        return;
    g_autoptr(GPtrArray) objects = rn_workspace_selected_objects(workspace);
    RnEdit edit = rn_workspace_begin(workspace, selection->scene, _("Add Component"), NULL);
    for (unsigned i = 0; i < objects->len; i++)
        rn_edit_add_component(edit, objects->pdata[i], descriptor);
    rn_workspace_end(workspace);
    gtk_widget_add_tick_callback(GTK_WIDGET(self->scroller), scroll_after_layout, NULL, NULL);
}

static void add_component(GtkWidget *widget, const char *action, GVariant *parameter) {
    RnWorkspace *workspace = rn_panel_workspace(widget);
    g_autoptr(GPtrArray) objects = rn_workspace_selected_objects(workspace);
    g_autoptr(GPtrArray) rows = rn_suggester_for_hint(RN_HINT_COMPONENT)(workspace);
    for (unsigned i = rows->len; i-- > 0;) {
        const char *id = rn_row_data(rows->pdata[i])->item;
        const RnDescriptor *descriptor = rn_scope_find_component(rn_workspace_scope(workspace), id);
        if (!descriptor || (!descriptor->several && rn_scene_objects_have(objects, id)))
            g_ptr_array_remove_index(rows, i);
    }
    rn_rows_add(rows, .title = _("New Graph…"), .icon = "list-add-symbolic", .rank = 1,
                .help = _("Make a component of your own by wiring nodes."));
    rn_picker_show(RN_INSPECTOR(widget)->footer, NULL, _("Search Components"), rows, on_component_picked, widget);
}

static void rn_inspector_dispose(GObject *object) {
    g_clear_pointer(&RN_INSPECTOR(object)->live.changed, g_hash_table_unref);
    g_clear_pointer(&RN_INSPECTOR(object)->warnings, g_ptr_array_unref);
    G_OBJECT_CLASS(rn_inspector_parent_class)->dispose(object);
}

static void rn_inspector_class_init(RnInspectorClass *class) {
    G_OBJECT_CLASS(class)->dispose = rn_inspector_dispose;
    gtk_widget_class_install_action(GTK_WIDGET_CLASS(class), "inspector.rule", "s", open_rule);
    gtk_widget_class_install_action(GTK_WIDGET_CLASS(class), "inspector.connect", "s", connect_event);
    RN_PANEL_CLASS(class)->refresh = rn_inspector_refresh;
    RN_PANEL_CLASS(class)->watch = rn_inspector_watch;
    gtk_widget_class_install_action(GTK_WIDGET_CLASS(class), "inspector.add-component", NULL, add_component);
    gtk_widget_class_set_template_from_resource(GTK_WIDGET_CLASS(class), RN_TEMPLATE("inspector/inspector"));
    RN_BIND(class, RnInspector, scroller);
    RN_BIND(class, RnInspector, box);
    RN_BIND(class, RnInspector, footer);
}

static void rn_inspector_init(RnInspector *self) {
    self->live.changed = rn_id_set_new();
    gtk_widget_init_template(GTK_WIDGET(self));
}
