#include "ui/composition/pages.h"

#include "graph/edit/composition.h"
#include "runtime/schema/i18n.h"
#include "ui/composition/effect-preview.h"
#include "ui/widgets/list.h"
#include "ui/widgets/widgets.h"

struct _RnEffectPage {
    RnPanel parent;
    RnDocument *document;
    RnRowList *emitters;
    RnEffectPreview *preview;
    GtkLabel *count;
};

G_DEFINE_FINAL_TYPE(RnEffectPage, rn_effect_page, RN_TYPE_PANEL)

static void rn_effect_page_refresh(RnPanel *panel, RnNews news) {
    RnEffectPage *self = RN_EFFECT_PAGE(panel);
    const RnSelection *selection = rn_panel_selection(self);
    if (selection->composition != self->document || !(news & (RN_NEWS_SCENE | RN_NEWS_FILES | RN_NEWS_SELECTION)))
        return;
    g_autoptr(GPtrArray) rows = rn_rows_new();
    for (unsigned i = 0; i < rn_composition_count(self->document); i++) {
        g_autofree char *title = rn_composition_part_title(self->document, i), *item = g_strdup_printf("%u", i);
        rn_rows_add(rows, .title = title, .item = item, .number = (int)i);
    }
    rn_row_list_set(self->emitters, rows);
    g_autofree char *chosen = g_strdup_printf("%u", selection->part);
    rn_row_list_select(self->emitters, selection->focus == RN_FOCUS_COMPOSITION ? chosen : NULL);
    rn_effect_preview_show(self->preview, rn_panel_workspace(self), self->document);
}

static void on_chosen(RnEffectPage *self, const RnRowData *row) {
    rn_workspace_select_part(rn_panel_workspace(self), self->document, (unsigned)row->number);
}

static void on_count(RnEffectPage *self) {
    unsigned count;
    g_object_get(self->preview, "count", &count, NULL);
    g_autofree char *text = g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u particle", "%u particles", count), count);
    rn_label_show(self->count, text);
}

static void add_emitter(GtkWidget *widget, const char *action, GVariant *parameter) {
    RnEffectPage *self = RN_EFFECT_PAGE(widget);
    RnWorkspace *workspace = rn_panel_workspace(self);
    const unsigned count = rn_composition_count(self->document);
    g_autoptr(GError) error = NULL;
    rn_edit_insert_part(rn_workspace_begin(workspace, self->document, _("Add Emitter"), NULL), count, json_object_new(),
                        &error);
    rn_workspace_end_unless(workspace, error);
    rn_workspace_select_part(workspace, self->document, count);
}

static void restart(GtkWidget *widget, const char *action, GVariant *parameter) {
    rn_effect_preview_restart(RN_EFFECT_PAGE(widget)->preview);
}

GtkWidget *rn_effect_page_new(RnWorkspace *workspace, RnDocument *effect) {
    RnEffectPage *self = g_object_new(RN_TYPE_EFFECT_PAGE, NULL);
    self->document = effect;
    rn_panel_attach(RN_PANEL(self), workspace);
    return GTK_WIDGET(self);
}

static void rn_effect_page_class_init(RnEffectPageClass *class) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    RN_PANEL_CLASS(class)->refresh = rn_effect_page_refresh;
    g_type_ensure(RN_TYPE_EFFECT_PREVIEW);
    gtk_widget_class_install_action(widget_class, "effect.add-emitter", NULL, add_emitter);
    gtk_widget_class_install_action(widget_class, "effect.restart", NULL, restart);
    gtk_widget_class_set_template_from_resource(widget_class, RN_TEMPLATE("composition/effect-page"));
    RN_BIND(class, RnEffectPage, emitters);
    RN_BIND(class, RnEffectPage, preview);
    RN_BIND(class, RnEffectPage, count);
    RN_BIND_CALLBACK(class, on_chosen);
    RN_BIND_CALLBACK(class, on_count);
}

static void rn_effect_page_init(RnEffectPage *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}
