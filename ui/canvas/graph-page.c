#include "ui/canvas/graph-page.h"

#include "graph/edit/fragment.h"
#include "graph/edit/retext.h"
#include "graph/text/text.h"
#include "runtime/schema/i18n.h"
#include "ui/canvas/brain/crumbs.h"
#include "ui/canvas/brain/live.h"
#include "ui/debugger/panels.h"

struct _RnGraphPage {
    RnPanel parent;
    RnDocument *document;
    GtkStack *stack;
    RnCanvas *canvas;
    GtkBox *crumbs;
    RnLiveBrain *live;
    RnPanel *watch_bar;
    GtkWidget *text_view;
    GtkTextBuffer *buffer;
    GtkLabel *status;
};

G_DEFINE_FINAL_TYPE(RnGraphPage, rn_graph_page, RN_TYPE_PANEL)

RnCanvas *rn_graph_page_canvas(RnGraphPage *self) {
    return g_str_equal(gtk_stack_get_visible_child_name(self->stack), "canvas") ? self->canvas : NULL;
}

static void on_modified(RnGraphPage *self) {
    bool is_modified = gtk_text_buffer_get_modified(self->buffer);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "page.apply-text", is_modified);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "page.revert-text", is_modified);
}

static void print_text(RnGraphPage *self) {
    g_autoptr(RnDiagnostics) problems = rn_diagnostics_new();
    g_autofree char *text = self->document->graph->syntax ? NULL
                                                          : rn_text_print(rn_workspace_scope(rn_panel_workspace(self)),
                                                                          self->document->graph, problems);
    g_autofree char *why =
        text ? NULL
             : g_strjoin(" ", _("This graph has errors that keep it from being shown as text."),
                         problems->len > 0 ? ((RnDiagnostic *)problems->pdata[0])->message : NULL, NULL);
    g_autofree char *shown = NULL;
    g_object_get(self->buffer, "text", &shown, NULL);
    if (g_strcmp0(shown, text) != 0)
        gtk_text_buffer_set_text(self->buffer, text ? text : "", -1);
    gtk_text_buffer_set_modified(self->buffer, FALSE);
    gtk_widget_set_sensitive(self->text_view, text != NULL);
    gtk_label_set_text(self->status, why ? why : "");
    on_modified(self);
}

bool rn_graph_page_apply_text(RnGraphPage *self) {
    RnWorkspace *workspace = rn_panel_workspace(self);
    if (!gtk_text_buffer_get_modified(self->buffer))
        return true;
    g_autofree char *text = NULL;
    g_object_get(self->buffer, "text", &text, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(RnGraph) wanted =
        rn_graph_from_text(rn_workspace_project(workspace), rn_scope_catalog(rn_workspace_scope(workspace)),
                           self->document, text, false, &error);
    if (!wanted) {
        gtk_label_set_text(self->status, error->message);
        return false;
    }
    gtk_text_buffer_set_modified(self->buffer, FALSE);
    rn_edit_become(rn_workspace_begin(workspace, self->document, _("Edit Text"), NULL),
                   rn_workspace_analysis(workspace, self->document), wanted);
    rn_workspace_end(workspace);
    return true;
}

void rn_graph_page_toggle_text(RnGraphPage *self) {
    bool wants_text = rn_graph_page_canvas(self) != NULL;
    if (wants_text)
        print_text(self);
    else if (!rn_graph_page_apply_text(self))
        return;
    gtk_stack_set_visible_child_name(self->stack, wants_text ? "text" : "canvas");
    gtk_widget_grab_focus(wants_text ? self->text_view : GTK_WIDGET(self->canvas));
}

static void rn_graph_page_refresh(RnPanel *panel, RnNews news) {
    RnGraphPage *self = RN_GRAPH_PAGE(panel);
    rn_crumbs_show(self->crumbs, self->canvas);
    if (news & RN_NEWS_GRAPH && !rn_graph_page_canvas(self) && !gtk_text_buffer_get_modified(self->buffer))
        print_text(self);
}

RnGraphPage *rn_graph_page_new(RnWorkspace *workspace, RnDocument *graph) {
    RnGraphPage *self = g_object_new(RN_TYPE_GRAPH_PAGE, NULL);
    self->document = graph;
    rn_canvas_open(self->canvas, workspace, graph);
    rn_panel_attach(RN_PANEL(self), workspace);
    rn_panel_attach(self->watch_bar, workspace);
    rn_live_brain_attach(self->live, self->canvas);
    return self;
}

static void apply_text(GtkWidget *widget, const char *action, GVariant *parameter) {
    rn_graph_page_apply_text(RN_GRAPH_PAGE(widget));
}

static void revert_text(GtkWidget *widget, const char *action, GVariant *parameter) {
    print_text(RN_GRAPH_PAGE(widget));
}

static void rn_graph_page_class_init(RnGraphPageClass *class) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    RN_PANEL_CLASS(class)->refresh = rn_graph_page_refresh;
    gtk_widget_class_install_action(widget_class, "page.apply-text", NULL, apply_text);
    gtk_widget_class_install_action(widget_class, "page.revert-text", NULL, revert_text);
    g_type_ensure(RN_TYPE_CANVAS);
    g_type_ensure(RN_TYPE_LIVE_BRAIN);
    g_type_ensure(RN_TYPE_WATCH_BAR);
    gtk_widget_class_set_template_from_resource(widget_class, RN_TEMPLATE("canvas/graph-page"));
    RN_BIND(class, RnGraphPage, stack);
    RN_BIND(class, RnGraphPage, canvas);
    RN_BIND(class, RnGraphPage, crumbs);
    RN_BIND(class, RnGraphPage, live);
    RN_BIND(class, RnGraphPage, watch_bar);
    RN_BIND(class, RnGraphPage, text_view);
    RN_BIND(class, RnGraphPage, buffer);
    RN_BIND(class, RnGraphPage, status);
    RN_BIND_CALLBACK(class, on_modified);
}

static void rn_graph_page_init(RnGraphPage *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}
