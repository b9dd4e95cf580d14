/* The list's items are mere places, and each row shows whichever object is listed at its place. So an edit costs what
 * the rows in view do, and keeps the focus and the scroll position. */
#include "ui/outline/outline.h"

#include "graph/edit/nodes.h"
#include "graph/edit/scene/fields.h"
#include "graph/project/file-types.h"
#include "runtime/schema/i18n.h"
#include "ui/outline/dropping.h"
#include "ui/outline/listing.h"
#include "ui/outline/live-list.h"
#include "ui/outline/object-row.h"
#include "ui/stage/stage.h"
#include "ui/values/icons.h"
#include "ui/widgets/picker.h"
#include "ui/widgets/widgets.h"

struct _RnOutlinePanel {
    RnPanel parent;
    GtkWidget *header, *body, *search;
    GtkToggleButton *search_button, *live_button;
    RnLiveList *live;
    GtkLabel *title, *placeholder;
    GtkListView *view;
    GListStore *places;
    GtkSelectionModel *selection;
    GPtrArray *listed;   /* Of RnSceneObject. NULL from a change of the tree until it is needed. */
    GHashTable *bound;   /* The GtkListItems that have a place. */
    GHashTable *flipped; /* See listing.h. */
    const RnDocument *shown;
    bool is_updating;
};

G_DEFINE_FINAL_TYPE(RnOutlinePanel, rn_outline_panel, RN_TYPE_PANEL)

static const char *query_of(RnOutlinePanel *self) {
    return gtk_editable_get_text(GTK_EDITABLE(self->search));
}

static const GPtrArray *listed_of(RnOutlinePanel *self) {
    if (!self->listed)
        self->listed = rn_outline_list(rn_workspace_tree(rn_panel_workspace(self)), self->flipped, query_of(self));
    return self->listed;
}

static RnSceneObject *object_at(RnOutlinePanel *self, unsigned place) {
    return place < listed_of(self)->len ? listed_of(self)->pdata[place] : NULL;
}

static void rn_outline_panel_forget(RnPanel *panel) {
    g_clear_pointer(&RN_OUTLINE_PANEL(panel)->listed, g_ptr_array_unref);
}

/* Rows */

static void show_item(void *item, void *unused, void *data) {
    RnOutlinePanel *self = data;
    RnSceneObject *object = object_at(self, gtk_list_item_get_position(item));
    if (object)
        rn_object_row_show(RN_OBJECT_ROW(gtk_list_item_get_child(item)), rn_panel_workspace(self), object,
                           *query_of(self)                             ? RN_ROW_FLAT
                           : rn_outline_is_open(object, self->flipped) ? RN_ROW_OPEN
                                                                       : RN_ROW_FOLDED);
}

static void on_setup(RnOutlinePanel *self, GtkListItem *item) {
    GtkWidget *row = g_object_new(RN_TYPE_OBJECT_ROW, NULL);
    rn_outline_accept_drops(RN_PANEL(self), row);
    gtk_list_item_set_child(item, row);
}

static void on_bind(RnOutlinePanel *self, GtkListItem *item) {
    g_hash_table_add(self->bound, item);
    show_item(item, NULL, self);
}

static void on_unbind(RnOutlinePanel *self, GtkListItem *item) {
    g_hash_table_remove(self->bound, item);
}

static void fit_places(RnOutlinePanel *self, unsigned count) {
    unsigned old_count = g_list_model_get_n_items(G_LIST_MODEL(self->places)), kept = MIN(count, old_count);
    g_autoptr(GPtrArray) more = g_ptr_array_new_with_free_func(g_object_unref);
    while (kept + more->len < count)
        g_ptr_array_add(more, g_object_new(G_TYPE_OBJECT, NULL));
    if (count != old_count)
        g_list_store_splice(self->places, kept, old_count - kept, more->pdata, more->len);
}

/* The selection */

static void show_selection(RnOutlinePanel *self) {
    g_autoptr(GPtrArray) selected = rn_workspace_selected_objects(rn_panel_workspace(self));
    g_autoptr(GHashTable) set = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < selected->len; i++)
        g_hash_table_add(set, selected->pdata[i]);
    g_autoptr(GtkBitset) places = gtk_bitset_new_empty(), all = gtk_bitset_new_range(0, listed_of(self)->len);
    for (unsigned i = 0; i < listed_of(self)->len; i++)
        if (g_hash_table_contains(set, object_at(self, i)))
            gtk_bitset_add(places, i);
    self->is_updating = true;
    gtk_selection_model_set_selection(self->selection, places, all);
    self->is_updating = false;
}

static void on_selected(RnOutlinePanel *self) {
    if (self->is_updating)
        return;
    g_autoptr(GtkBitset) places = gtk_selection_model_get_selection(self->selection);
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    GtkBitsetIter iter;
    unsigned place;
    for (bool has = gtk_bitset_iter_init_first(&iter, places, &place); has; has = gtk_bitset_iter_next(&iter, &place))
        if (object_at(self, place))
            g_ptr_array_add(ids, object_at(self, place)->id);
    rn_workspace_select_objects(rn_panel_workspace(self), rn_panel_selection(self)->scene, ids);
    if (ids->len == 1)
        rn_workspace_announce(rn_panel_workspace(self), RN_NEWS_REVEAL);
}

static void relist(RnOutlinePanel *self) {
    rn_outline_panel_forget(RN_PANEL(self));
    self->is_updating = true;
    fit_places(self, listed_of(self)->len);
    self->is_updating = false;
    g_hash_table_foreach(self->bound, show_item, self);
    show_selection(self);
    rn_live_list_search(self->live, query_of(self));
    gtk_label_set_text(self->placeholder, *query_of(self) ? _("Nothing matches") : _("Add an object with +"));
    gtk_widget_set_visible(GTK_WIDGET(self->placeholder), listed_of(self)->len == 0);
}

static void flip(RnOutlinePanel *self, const char *id) {
    if (!g_hash_table_remove(self->flipped, id))
        g_hash_table_add(self->flipped, g_strdup(id));
}

/* Unfolds what hides a lone selected object. Returns whether there was any. */
static bool unfold_to_selection(RnOutlinePanel *self) {
    const RnSceneObject *object = rn_workspace_selected_object(rn_panel_workspace(self));
    bool has_unfolded = false;
    for (object = object ? object->parent : NULL; object; object = object->parent) {
        if (!rn_outline_is_open(object, self->flipped)) {
            flip(self, object->id);
            has_unfolded = true;
        }
    }
    return has_unfolded;
}

/* The scene of the objects in play while those are listed, which need not be the one that is being edited. */
static const char *listed_path(RnOutlinePanel *self) {
    RnMoment *moment = gtk_widget_get_visible(GTK_WIDGET(self->live)) ? rn_play_moment(rn_panel_play(self)) : NULL;
    unsigned count = 0;
    const RnSeenObject *objects = moment ? rn_moment_objects(moment, &count) : NULL;
    for (unsigned i = 0; i < count; i++)
        if (!objects[i].is_global && rn_file_kind(objects[i].source) == RN_FILE_SCENE)
            return objects[i].source;
    const RnDocument *scene = rn_panel_selection(self)->scene;
    return scene ? scene->path : NULL;
}

static void show_title(RnOutlinePanel *self) {
    const char *path = listed_path(self);
    g_autofree char *title = path ? rn_path_title(path) : g_strdup(_("No Scene"));
    if (!g_str_equal(title, gtk_label_get_text(self->title)))
        gtk_label_set_text(self->title, title);
}

static void rn_outline_panel_refresh(RnPanel *panel, RnNews news) {
    RnOutlinePanel *self = RN_OUTLINE_PANEL(panel);
    const RnDocument *scene = rn_panel_selection(self)->scene;
    if (scene != self->shown)
        g_hash_table_remove_all(self->flipped);
    self->shown = scene;
    bool must_show = news & (RN_NEWS_SELECTION | RN_NEWS_REVEAL);
    if ((must_show && unfold_to_selection(self)) || news & (RN_NEWS_SCENE | RN_NEWS_FILES))
        relist(self);
    else if (news & RN_NEWS_SELECTION)
        show_selection(self);
    if (news & (RN_NEWS_SCENE | RN_NEWS_FILES))
        show_title(self);
    unsigned place;
    if (must_show && !gtk_widget_get_focus_child(self->body) &&
        g_ptr_array_find((GPtrArray *)listed_of(self), rn_workspace_selected_object(rn_panel_workspace(self)), &place))
        rn_list_scroll_to(self->view, place);
}

/* Play */

static void choose_list(RnOutlinePanel *self) {
    bool is_playing = rn_play_debugger(rn_panel_play(self)) != NULL;
    bool is_live = is_playing && gtk_toggle_button_get_active(self->live_button);
    gtk_widget_set_visible(GTK_WIDGET(self->live_button), is_playing);
    gtk_widget_set_visible(GTK_WIDGET(self->live), is_live);
    gtk_widget_set_visible(self->body, !is_live);
    show_title(self);
}

static void rn_outline_panel_watch(RnPanel *panel, RnPlayNews news) {
    if (news & RN_PLAY_NEWS_STATE)
        choose_list(RN_OUTLINE_PANEL(panel));
    else if (news & RN_PLAY_NEWS_GLANCE)
        show_title(RN_OUTLINE_PANEL(panel));
}

static void rn_outline_panel_attached(RnPanel *panel) {
    rn_panel_attach(RN_PANEL(RN_OUTLINE_PANEL(panel)->live), rn_panel_workspace(panel));
}

/* Input */

static void on_activate(RnOutlinePanel *self) {
    rn_workspace_announce(rn_panel_workspace(self), RN_NEWS_REVEAL);
    gtk_widget_activate_action(GTK_WIDGET(self), "scene.open", NULL);
}

static GtkListItem *find_item(RnOutlinePanel *self, const char *id) {
    GHashTableIter iter;
    void *item;
    for (g_hash_table_iter_init(&iter, self->bound); id && g_hash_table_iter_next(&iter, &item, NULL);)
        if (g_strcmp0(rn_object_row_id(RN_OBJECT_ROW(gtk_list_item_get_child(item))), id) == 0)
            return item;
    return NULL;
}

/* A click on a row that is selected already brings its object back to the inspector. */
static void on_click(RnOutlinePanel *self) {
    const RnSelection *selection = rn_panel_selection(self);
    if (selection->focus != RN_FOCUS_OBJECT && selection->object)
        rn_workspace_select_objects(rn_panel_workspace(self), selection->scene, selection->objects);
}

static void on_secondary_click(RnOutlinePanel *self, int count, double x, double y) {
    GtkWidget *picked = gtk_widget_pick(self->body, x, y, GTK_PICK_DEFAULT);
    GtkWidget *row = picked ? gtk_widget_get_ancestor(picked, RN_TYPE_OBJECT_ROW) : NULL;
    const char *id = row ? rn_object_row_id(RN_OBJECT_ROW(row)) : NULL;
    const RnSelection *selection = rn_panel_selection(self);
    if (!id || !g_ptr_array_find_with_equal_func(selection->objects, id, g_str_equal, NULL))
        rn_workspace_select_object(rn_panel_workspace(self), selection->scene, id);
    rn_show_object_menu(self->body, (RnVec2){x, y});
}

/* Left and Right fold and unfold. */
static gboolean on_key(RnOutlinePanel *self, unsigned key) {
    const RnSceneObject *object = rn_workspace_selected_object(rn_panel_workspace(self));
    if (!object || (key != GDK_KEY_Left && key != GDK_KEY_Right))
        return FALSE;
    if (rn_outline_is_open(object, self->flipped) != (key == GDK_KEY_Right)) {
        flip(self, object->id);
        relist(self);
    }
    return TRUE;
}

static void on_search_toggled(RnOutlinePanel *self) {
    bool is_on = gtk_toggle_button_get_active(self->search_button);
    gtk_widget_set_visible(self->search, is_on);
    gtk_editable_set_text(GTK_EDITABLE(self->search), "");
    gtk_widget_grab_focus(is_on ? self->search : GTK_WIDGET(self->search_button));
    rn_workspace_announce(rn_panel_workspace(self), is_on ? 0 : RN_NEWS_REVEAL);
}

static gboolean on_search_key(RnOutlinePanel *self, unsigned key) {
    if (key == GDK_KEY_Escape)
        gtk_toggle_button_set_active(self->search_button, FALSE);
    return key == GDK_KEY_Escape;
}

static void on_search_activated(RnOutlinePanel *self) {
    if (*query_of(self))
        gtk_selection_model_select_all(self->selection);
}

/* Actions */

static void fold(GtkWidget *widget, const char *action, GVariant *id) {
    flip(RN_OUTLINE_PANEL(widget), g_variant_get_string(id, NULL));
    relist(RN_OUTLINE_PANEL(widget));
}

static void toggle_mark(GtkWidget *widget, const char *action, GVariant *id) {
    RnWorkspace *workspace = rn_panel_workspace(widget);
    RnSceneObject *object = rn_scene_tree_find(rn_workspace_tree(workspace), g_variant_get_string(id, NULL));
    if (object)
        rn_toggle_mark(workspace, &object, 1, g_str_equal(action, "outline.lock") ? RN_KEY_LOCKED : RN_KEY_HIDDEN);
}

static void rename_object(GtkWidget *widget, const char *action, GVariant *parameter) {
    RnOutlinePanel *self = RN_OUTLINE_PANEL(widget);
    GtkListItem *item = find_item(self, rn_panel_selection(self)->object);
    graphene_rect_t bounds = GRAPHENE_RECT_INIT(0, 0, gtk_widget_get_width(self->body), 1);
    if (rn_panel_selection(self)->object &&
        (!item || gtk_widget_compute_bounds(gtk_list_item_get_child(item), self->body, &bounds)))
        rn_ask_object_name(
            rn_panel_workspace(self), GTK_WIDGET(self),
            &(RnRect){bounds.origin.x,
                      bounds.origin.y + gtk_widget_get_height(widget) - gtk_widget_get_height(self->body),
                      bounds.size.width, bounds.size.height});
}

static void on_scene_picked(void *self, const RnRowData *row) {
    if (row->item)
        rn_workspace_reveal(rn_panel_workspace(self), row->item, NULL);
    else
        gtk_widget_activate_action(self, "win.new-scene", NULL);
}

static void switch_scene(GtkWidget *widget, const char *action, GVariant *parameter) {
    RnProject *project = rn_workspace_project(rn_panel_workspace(widget));
    const GPtrArray *documents = rn_project_documents(project);
    g_autofree char *start = rn_project_start_scene(project);
    g_autoptr(GPtrArray) rows = rn_rows_new();
    for (unsigned i = 0; i < documents->len; i++) {
        const RnDocument *document = documents->pdata[i];
        g_autofree char *title = rn_path_title(document->path);
        bool is_scene = document->kind == RN_FILE_SCENE;
        if (is_scene || document->kind == RN_FILE_PREFAB)
            rn_rows_add(rows, .title = title, .item = document->path, .icon = rn_icon_of_file(document->path),
                        .help = document->path, .rank = is_scene ? 2 : 0,
                        .detail = !is_scene                            ? _("Prefab")
                                  : g_str_equal(document->path, start) ? _("Start")
                                                                       : NULL);
    }
    rn_rows_add(rows, .title = _("New Scene…"), .icon = "list-add-symbolic", .rank = 1);
    rn_picker_show(RN_OUTLINE_PANEL(widget)->header, NULL, _("Search Scenes"), rows, on_scene_picked, widget);
}

/* The widget */

static void rn_outline_panel_dispose(GObject *object) {
    RN_OUTLINE_PANEL(object)->is_updating = true;
    G_OBJECT_CLASS(rn_outline_panel_parent_class)->dispose(object);
}

static void rn_outline_panel_finalize(GObject *object) {
    RnOutlinePanel *self = RN_OUTLINE_PANEL(object);
    rn_outline_panel_forget(RN_PANEL(self));
    g_object_unref(self->selection);
    g_hash_table_unref(self->bound);
    g_hash_table_unref(self->flipped);
    G_OBJECT_CLASS(rn_outline_panel_parent_class)->finalize(object);
}

static void rn_outline_panel_class_init(RnOutlinePanelClass *class) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = rn_outline_panel_dispose;
    G_OBJECT_CLASS(class)->finalize = rn_outline_panel_finalize;
    RN_PANEL_CLASS(class)->refresh = rn_outline_panel_refresh;
    RN_PANEL_CLASS(class)->forget = rn_outline_panel_forget;
    RN_PANEL_CLASS(class)->watch = rn_outline_panel_watch;
    RN_PANEL_CLASS(class)->attached = rn_outline_panel_attached;
    g_type_ensure(RN_TYPE_LIVE_LIST);
    gtk_widget_class_install_action(widget_class, "outline.fold", "s", fold);
    gtk_widget_class_install_action(widget_class, "outline.hide", "s", toggle_mark);
    gtk_widget_class_install_action(widget_class, "outline.lock", "s", toggle_mark);
    gtk_widget_class_install_action(widget_class, "outline.switch", NULL, switch_scene);
    gtk_widget_class_install_action(widget_class, "object.rename", NULL, rename_object);
    gtk_widget_class_set_template_from_resource(widget_class, RN_TEMPLATE("outline/outline"));
    RN_BIND(class, RnOutlinePanel, header);
    RN_BIND(class, RnOutlinePanel, body);
    RN_BIND(class, RnOutlinePanel, search);
    RN_BIND(class, RnOutlinePanel, search_button);
    RN_BIND(class, RnOutlinePanel, title);
    RN_BIND(class, RnOutlinePanel, placeholder);
    RN_BIND(class, RnOutlinePanel, view);
    RN_BIND(class, RnOutlinePanel, live_button);
    RN_BIND(class, RnOutlinePanel, live);
    RN_BIND_CALLBACK(class, choose_list);
    RN_BIND_CALLBACK(class, relist);
    RN_BIND_CALLBACK(class, on_setup);
    RN_BIND_CALLBACK(class, on_bind);
    RN_BIND_CALLBACK(class, on_unbind);
    RN_BIND_CALLBACK(class, on_activate);
    RN_BIND_CALLBACK(class, on_search_toggled);
    RN_BIND_CALLBACK(class, on_search_key);
    RN_BIND_CALLBACK(class, on_search_activated);
}

static void rn_outline_panel_init(RnOutlinePanel *self) {
    self->bound = g_hash_table_new(NULL, NULL);
    self->flipped = rn_id_set_new();
    self->places = g_list_store_new(G_TYPE_OBJECT);
    self->selection = GTK_SELECTION_MODEL(gtk_multi_selection_new(G_LIST_MODEL(self->places)));
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_list_view_set_model(self->view, self->selection);
    g_signal_connect_object(self->selection, "selection-changed", G_CALLBACK(on_selected), self, G_CONNECT_SWAPPED);
    rn_add_object_shortcuts(GTK_WIDGET(self->view));
    rn_outline_accept_drops(RN_PANEL(self), GTK_WIDGET(self->view));
    gtk_event_controller_set_propagation_phase(
        rn_widget_listen(self->view, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(on_key), self),
        GTK_PHASE_CAPTURE);
    gtk_event_controller_set_propagation_phase(
        rn_widget_listen(self->body, gtk_gesture_click_new(), "released", G_CALLBACK(on_click), self),
        GTK_PHASE_CAPTURE);
    gtk_gesture_single_set_button(
        rn_widget_listen(self->body, gtk_gesture_click_new(), "released", G_CALLBACK(on_secondary_click), self),
        GDK_BUTTON_SECONDARY);
}
