#include "ui/panels/panels.h"

#include "graph/edit/declarations.h"
#include "graph/model/brain.h"
#include "graph/pages/page-diagram.h"
#include "runtime/schema/i18n.h"
#include "ui/values/declaration-kinds.h"
#include "ui/values/icons.h"
#include "ui/widgets/list.h"
#include "ui/widgets/widgets.h"
#include "ui/workspace/play/words.h"

struct _RnVariables {
    RnPanel parent;
    RnRowList *list;
    GtkGrid *buttons;
};

G_DEFINE_FINAL_TYPE(RnVariables, rn_variables, RN_TYPE_PANEL)

static void append_names(GString *out, const GPtrArray *members) {
    for (unsigned i = 0; i < members->len; i++)
        g_string_append_printf(out, "%s%s", i > 0 ? ", " : "", ((RnDeclaration *)members->pdata[i])->name);
}

/* The graph's variables as the watched object has them. */
typedef struct {
    RnHandle object;
    const RnSeenComponent *component; /* NULL unless the game plays. */
} Live;

static const char *name_kind(const RnDeclaration *declaration) {
    if (rn_declaration_is_network_action(declaration))
        return _("Network Action");
    if (rn_declaration_is_shared(declaration))
        return declaration->kind == RN_DECLARATION_PROPERTY ? _("Shared Property") : _("Shared Variable");
    return _(rn_declaration_looks[declaration->kind].label);
}

static void add_declaration(GPtrArray *rows, const RnDeclaration *declaration, Live live) {
    const RnDeclarationLook *look = &rn_declaration_looks[declaration->kind];
    g_autoptr(GString) detail = g_string_new(name_kind(declaration));
    if (declaration->type || declaration->members->len > 0)
        g_string_append_printf(detail, " · %s", declaration->type ? declaration->type : "");
    append_names(detail, declaration->members);
    append_names(g_string_append(detail, declaration->results->len > 0 ? " → " : ""), declaration->results);
    const RnSeenValue *seen = declaration->type ? rn_find_seen_value(live.component, declaration->name) : NULL;
    g_autofree char *value = seen ? rn_describe_seen_value(seen) : NULL;
    g_autofree char *why = seen ? rn_spell_why(live.object, live.component->key, seen->id) : NULL;
    g_autofree char *key = rn_declaration_key(declaration->kind, declaration->name);
    rn_rows_add(rows, .title = declaration->name, .detail = seen ? value : detail->str, .icon = look->icon,
                .help = declaration->help, .item = key, .drag_subject = declaration->name, .keywords = why,
                .button = seen ? _("Why?") : NULL);
}

/* A brain's variables are its blackboard, and come first under that heading. */
static void add_declarations(GPtrArray *rows, const RnGraph *graph, Live live) {
    const char *const headings[] = {_("Blackboard"), _("Functions and Types")};
    bool is_brain = rn_graph_is_brain(graph);
    for (int pass = 0; pass <= is_brain; pass++) {
        for (unsigned i = 0, count = 0; i < graph->declarations->len; i++) {
            const RnDeclaration *declaration = graph->declarations->pdata[i];
            if (is_brain && (declaration->kind > RN_DECLARATION_PROPERTY) != pass)
                continue;
            if (is_brain && count++ == 0)
                rn_rows_add(rows, .title = headings[pass], .is_heading = true);
            add_declaration(rows, declaration, live);
        }
    }
}

static void show_rows(RnVariables *self) {
    const RnDocument *graph = rn_panel_selection(self)->graph;
    RnMoment *moment = rn_play_moment(rn_panel_play(self));
    RnHandle object = rn_play_watched(rn_panel_play(self));
    g_autoptr(GPtrArray) rows = rn_rows_new(), components = moment ? rn_moment_components(moment, object) : NULL;
    if (graph && graph->graph)
        add_declarations(rows, graph->graph,
                         (Live){object, moment ? rn_find_seen_graph(components, graph->path) : NULL});
    rn_row_list_set(self->list, rows);
    rn_widget_set_class(self->list, "readings", moment != NULL);
    rn_row_list_select(self->list, rn_panel_selection(self)->declaration);
}

static void rn_variables_refresh(RnPanel *panel, RnNews news) {
    RnVariables *self = RN_VARIABLES(panel);
    if (news & RN_NEWS_GRAPH)
        show_rows(self);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "variables.add", rn_panel_selection(self)->graph != NULL);
    rn_row_list_select(self->list, rn_panel_selection(self)->declaration);
}

static void rn_variables_watch(RnPanel *panel, RnPlayNews news) {
    if (news & RN_PLAY_NEWS_GLANCE && gtk_widget_get_mapped(GTK_WIDGET(panel)))
        show_rows(RN_VARIABLES(panel));
}

static void on_pressed(RnVariables *self, const RnRowData *row) {
    gtk_widget_activate_action(GTK_WIDGET(self), "win.why", "s", row->keywords);
}

static void on_chosen(RnVariables *self, const RnRowData *row) {
    if (row->item)
        rn_workspace_select_declaration(rn_panel_workspace(self), rn_panel_selection(self)->graph, row->item);
}

/* A type or message belongs to the whole project, so its name must be new to all of it. */
static char *choose_name(RnWorkspace *workspace, const RnGraph *graph, RnDeclarationKind kind) {
    g_autoptr(GPtrArray) taken = g_ptr_array_new();
    const GPtrArray *graphs = rn_scope_graphs(rn_workspace_scope(workspace));
    g_ptr_array_extend(taken, graph->declarations, NULL, NULL);
    for (unsigned i = 0; rn_namespace_of(kind) != RN_NAMESPACE_GRAPH && i < graphs->len; i++)
        g_ptr_array_extend(taken, ((RnGraph *)graphs->pdata[i])->declarations, NULL, NULL);
    return rn_unused_name(taken, rn_declaration_looks[kind].stem);
}

static void add(GtkWidget *widget, const char *action, GVariant *parameter) {
    RnWorkspace *workspace = rn_panel_workspace(widget);
    RnDocument *document = rn_panel_selection(widget)->graph;
    RnDeclarationKind kind = MIN(g_variant_get_uint32(parameter), RN_DECLARATION_ENUM);
    g_autofree char *name = choose_name(workspace, document->graph, kind);
    g_autofree char *label = g_strdup_printf(_("Add %s"), _(rn_declaration_looks[kind].label));
    g_autoptr(RnAnatomy) anatomy = rn_anatomy_new(document->graph);
    g_autoptr(RnDiagram) page =
        rn_page_diagram_new(anatomy, (RnPage){RN_PAGE_FLOW}, rn_workspace_analysis(workspace, document), NULL,
                            rn_workspace_lettering(workspace));
    RnRect bounds = rn_diagram_bounds(page, NULL);
    rn_edit_add_declaration(rn_workspace_begin(workspace, document, label, NULL), kind, name,
                            (RnVec2){rn_snap(bounds.x), rn_snap(bounds.y + bounds.height + 48)});
    rn_workspace_end(workspace);
    const RnNode *entry = rn_graph_find_entry(document->graph, name);
    if (entry)
        rn_workspace_reveal(workspace, document->path, entry->id);
    g_autofree char *key = rn_declaration_key(kind, name);
    rn_workspace_select_declaration(workspace, document, key);
    gtk_widget_activate_action(widget, "win.focus-inspector", NULL);
}

static void rn_variables_class_init(RnVariablesClass *class) {
    RN_PANEL_CLASS(class)->refresh = rn_variables_refresh;
    RN_PANEL_CLASS(class)->watch = rn_variables_watch;
    gtk_widget_class_install_action(GTK_WIDGET_CLASS(class), "variables.add", "u", add);
    gtk_widget_class_set_template_from_resource(GTK_WIDGET_CLASS(class), RN_TEMPLATE("panels/variables"));
    RN_BIND(class, RnVariables, list);
    RN_BIND(class, RnVariables, buttons);
    RN_BIND_CALLBACK(class, on_chosen);
    RN_BIND_CALLBACK(class, on_pressed);
}

static void rn_variables_init(RnVariables *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    for (unsigned kind = 0; kind < G_N_ELEMENTS(rn_declaration_looks); kind++) {
        const RnDeclarationLook *look = &rn_declaration_looks[kind];
        g_autofree char *label = g_strdup_printf(_("Add %s"), _(look->label));
        GtkWidget *content = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
        gtk_box_append(GTK_BOX(content), gtk_image_new_from_icon_name("list-add-symbolic"));
        gtk_box_append(GTK_BOX(content), gtk_label_new(_(look->label)));
        GtkWidget *button =
            g_object_new(GTK_TYPE_BUTTON, "child", content, "has-frame", FALSE, "tooltip-text", _(look->help), NULL);

        rn_widget_set_label(button, label);
        gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "u", kind);
        gtk_actionable_set_action_name(GTK_ACTIONABLE(button), "variables.add");
        gtk_grid_attach(self->buttons, button, (int)kind % 2, (int)kind / 2, 1, 1);
    }
}
