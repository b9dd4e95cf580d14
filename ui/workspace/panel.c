#include "ui/workspace/panel.h"

typedef struct {
    RnWorkspace *workspace;
} RnPanelPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE(RnPanel, rn_panel, ADW_TYPE_BIN)

RnWorkspace *rn_panel_workspace(void *self) {
    RnPanelPrivate *private = rn_panel_get_instance_private(RN_PANEL(self));
    return private->workspace;
}

const RnSelection *rn_panel_selection(void *self) {
    return rn_workspace_selection(rn_panel_workspace(self));
}

RnPlay *rn_panel_play(void *self) {
    return rn_workspace_play(rn_panel_workspace(self));
}

static void watch_afresh(RnPanel *self) {
    RN_PANEL_GET_CLASS(self)->watch(self, RN_PLAY_NEWS_ALL);
}

static void follow_play(RnPanel *self) {
    g_signal_connect_object(rn_panel_play(self), "changed", G_CALLBACK(RN_PANEL_GET_CLASS(self)->watch), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_after(self, "map", G_CALLBACK(watch_afresh), NULL);
    watch_afresh(self);
}

static void on_settled(RnPanel *self, unsigned news) {
    if (RN_PANEL_GET_CLASS(self)->refresh)
        RN_PANEL_GET_CLASS(self)->refresh(self, news);
}

void rn_panel_attach(RnPanel *self, RnWorkspace *workspace) {
    RnPanelPrivate *private = rn_panel_get_instance_private(self);
    private->workspace = g_object_ref(workspace);
    if (RN_PANEL_GET_CLASS(self)->attached)
        RN_PANEL_GET_CLASS(self)->attached(self);
    g_signal_connect_object(workspace, "settled", G_CALLBACK(on_settled), self, G_CONNECT_SWAPPED);
    if (RN_PANEL_GET_CLASS(self)->forget)
        g_signal_connect_object(workspace, "changed", G_CALLBACK(RN_PANEL_GET_CLASS(self)->forget), self,
                                G_CONNECT_SWAPPED);
    on_settled(self, RN_NEWS_ALL);
    if (RN_PANEL_GET_CLASS(self)->watch)
        follow_play(self);
}

static void rn_panel_finalize(GObject *object) {
    RnPanelPrivate *private = rn_panel_get_instance_private(RN_PANEL(object));
    g_clear_object(&private->workspace);
    G_OBJECT_CLASS(rn_panel_parent_class)->finalize(object);
}

static void rn_panel_class_init(RnPanelClass *class) {
    G_OBJECT_CLASS(class)->finalize = rn_panel_finalize;
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_GROUP);
}

static void rn_panel_init(RnPanel *self) {
}
