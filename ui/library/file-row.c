/* One file or folder in the library, and dragging to and from it. */
#include "ui/library/library-private.h"

#include "graph/import/import.h"
#include "ui/widgets/drag.h"

enum {
    INDENT = 12,
    MAX_DEPTH_SHOWN = 6,
    THUMBNAIL_SIDE = 24,
};

/* A path that is being dragged within the library. */
typedef char RnLibraryPath;
GType rn_library_path_get_type(void);
G_DEFINE_BOXED_TYPE(RnLibraryPath, rn_library_path, g_strdup, g_free)

struct _RnFileRow {
    GtkBox parent;
    RnLibrary *library;
    RnRow *row;
    GtkImage *picture;
    GtkLabel *title, *detail;
};

G_DEFINE_FINAL_TYPE(RnFileRow, rn_file_row, GTK_TYPE_BOX)

static const char *path_of(RnFileRow *self) {
    return rn_row_data(self->row)->item;
}

static bool is_file(RnFileRow *self) {
    return rn_row_data(self->row)->number == RN_ROW_FILE;
}

/* Showing */

static GdkTexture *thumbnail_of(RnFileRow *self) {
    return is_file(self) ? rn_thumbnails_get(self->library->thumbnails, path_of(self)) : NULL;
}

static void show_picture(RnFileRow *self) {
    const RnRowData *data = rn_row_data(self->row);
    bool is_sound = is_file(self) && rn_file_hint(data->item) == RN_HINT_SOUND;
    bool is_playing = g_strcmp0(rn_audition_path(self->library->audition), data->item) == 0;
    /* A whole scene is a smudge at this size, so only its tooltip shows it. */
    GdkTexture *thumbnail = thumbnail_of(self);
    if (rn_file_hint(data->item) == RN_HINT_SCENE)
        thumbnail = NULL;
    if (thumbnail)
        gtk_image_set_from_paintable(self->picture, GDK_PAINTABLE(thumbnail));
    else
        gtk_image_set_from_icon_name(self->picture, is_playing ? "media-playback-stop-symbolic"
                                                    : is_sound ? "media-playback-start-symbolic"
                                                               : data->icon);
    gtk_image_set_pixel_size(self->picture, thumbnail ? THUMBNAIL_SIDE : -1);
    gtk_widget_set_css_classes(GTK_WIDGET(self->picture), (const char *[]){thumbnail  ? "thumbnail"
                                                                           : is_sound ? "sound"
                                                                                      : data->icon_class,
                                                                           NULL});
    GtkWidget *item = gtk_widget_get_parent(GTK_WIDGET(self));
    if (item)
        gtk_accessible_update_property(GTK_ACCESSIBLE(item), GTK_ACCESSIBLE_PROPERTY_LABEL, data->title,
                                       GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, is_playing ? _("Playing") : data->item, -1);
}

/* With a NULL path, any file may look different. */
static void on_look_changed(RnFileRow *self, const char *path) {
    if (self->row && (!path || g_str_equal(path, path_of(self))))
        show_picture(self);
}

void rn_file_row_show(RnFileRow *self, RnRow *row) {
    g_set_object(&self->row, row);
    const RnRowData *data = rn_row_data(row);
    gtk_label_set_text(self->title, data->title);
    g_object_set(self->detail, "label", data->detail ? data->detail : "", "visible", data->detail != NULL, NULL);
    gtk_widget_set_margin_start(GTK_WIDGET(self->picture), INDENT * (int)MIN(data->depth, MAX_DEPTH_SHOWN));
    show_picture(self);
    GtkWidget *item = gtk_widget_get_parent(GTK_WIDGET(self));
    if (item)
        gtk_accessible_update_state(GTK_ACCESSIBLE(item), GTK_ACCESSIBLE_STATE_EXPANDED,
                                    is_file(self) ? GTK_ACCESSIBLE_VALUE_UNDEFINED : data->number == RN_ROW_OPEN_FOLDER,
                                    -1);
}

static gboolean on_query_tooltip(RnFileRow *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip) {
    GdkTexture *thumbnail = thumbnail_of(self);
    gtk_tooltip_set_text(tooltip, path_of(self));
    if (thumbnail)
        gtk_tooltip_set_custom(tooltip,
                               g_object_new(GTK_TYPE_PICTURE, "paintable", thumbnail, "can-shrink", FALSE, NULL));
    return TRUE;
}

/* Clicking */

static void on_pressed(RnFileRow *self, int count, double x, double y, GtkGesture *gesture) {
    if (!gdk_event_triggers_context_menu(
            gtk_gesture_get_last_event(gesture, gtk_gesture_get_last_updated_sequence(gesture))))
        return;
    gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_CLAIMED);
    gtk_widget_translate_coordinates(GTK_WIDGET(self), GTK_WIDGET(self->library), x, y, &x, &y);
    rn_library_show_menu(self->library, path_of(self), (RnVec2){x, y});
}

/* Claiming the click keeps the list from taking a second one for an activation. */
static void on_released(RnFileRow *self, int count, double x, double y, GtkGesture *gesture) {
    if (gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(gesture)) != GDK_BUTTON_PRIMARY)
        return;
    gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_CLAIMED);
    gtk_widget_grab_focus(gtk_widget_get_parent(GTK_WIDGET(self)));
    /* An image opens in a window over everything, which one who only means to select it would not want. */
    if (count == (rn_project_file_hint(rn_library_project(self->library), path_of(self)) == RN_HINT_IMAGE &&
                          !rn_project_has_folder(rn_library_project(self->library), path_of(self))
                      ? 2
                      : 1))
        rn_library_open(self->library, path_of(self));
    else
        rn_library_select(self->library, path_of(self));
}

/* Dragging */

static GdkContentProvider *on_drag_prepare(RnFileRow *self) {
    GdkContentProvider *own = gdk_content_provider_new_typed(rn_library_path_get_type(), path_of(self));
    if (!is_file(self))
        return own;
    GdkContentProvider *both[] = {
        own, gdk_content_provider_new_typed(RN_TYPE_DRAGGED, &(RnDragged){(char *)"asset", (char *)path_of(self)})};
    return gdk_content_provider_new_union(both, G_N_ELEMENTS(both));
}

static gboolean on_drop(RnLibrary *library, const GValue *value, double x, double y, GtkEventController *target) {
    GtkWidget *widget = gtk_event_controller_get_widget(target);
    RnFileRow *row = RN_IS_FILE_ROW(widget) ? RN_FILE_ROW(widget) : NULL;
    g_autofree char *folder = !row ? NULL : is_file(row) ? rn_path_folder(path_of(row)) : g_strdup(path_of(row));
    if (G_VALUE_HOLDS(value, GDK_TYPE_FILE_LIST))
        rn_library_import(library, g_value_get_boxed(value), folder);
    else
        rn_library_move(library, g_value_get_boxed(value), folder ? folder : "");
    return TRUE;
}

/* Only copying is accepted, so that a file manager never takes its own file away. */
void rn_library_accept_drops(RnLibrary *self, GtkWidget *widget) {
    GType types[] = {rn_library_path_get_type(), GDK_TYPE_FILE_LIST};
    GtkDropTarget *target = rn_drop_target_new(G_TYPE_INVALID);
    gtk_drop_target_set_gtypes(target, types, G_N_ELEMENTS(types));
    rn_widget_listen(widget, target, "drop", G_CALLBACK(on_drop), self);
}

/* The widget */

GtkWidget *rn_file_row_new(RnLibrary *library) {
    RnFileRow *self = g_object_new(RN_TYPE_FILE_ROW, NULL);
    self->library = library;
    g_signal_connect_object(library->thumbnails, "changed", G_CALLBACK(on_look_changed), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(library->audition, "changed", G_CALLBACK(on_look_changed), self, G_CONNECT_SWAPPED);
    rn_library_accept_drops(library, GTK_WIDGET(self));
    return GTK_WIDGET(self);
}

static void rn_file_row_dispose(GObject *object) {
    g_clear_object(&RN_FILE_ROW(object)->row);
    G_OBJECT_CLASS(rn_file_row_parent_class)->dispose(object);
}

static void rn_file_row_class_init(RnFileRowClass *class) {
    G_OBJECT_CLASS(class)->dispose = rn_file_row_dispose;
    gtk_widget_class_set_template_from_resource(GTK_WIDGET_CLASS(class), RN_TEMPLATE("library/file-row"));
    RN_BIND(class, RnFileRow, picture);
    RN_BIND(class, RnFileRow, title);
    RN_BIND(class, RnFileRow, detail);
    RN_BIND_CALLBACK(class, on_pressed);
    RN_BIND_CALLBACK(class, on_released);
    RN_BIND_CALLBACK(class, on_drag_prepare);
    RN_BIND_CALLBACK(class, rn_drag_show_widget);
    RN_BIND_CALLBACK(class, on_query_tooltip);
}

static void rn_file_row_init(RnFileRow *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}
