#include "ui/composition/pages.h"

#include "graph/edit/composition.h"
#include "runtime/schema/i18n.h"
#include "runtime/timeline/animation.h"
#include "ui/composition/dope-sheet.h"
#include "ui/composition/posing.h"
#include "ui/widgets/picker.h"
#include "ui/widgets/widgets.h"

#include <math.h>

struct _RnTimelinePage {
    RnPanel parent;
    RnDocument *document;
    unsigned tick; /* While it plays. */
    gint64 ticked_at;
    double played; /* In frames, with loops counted. */

    RnDopeSheet *sheet;
    GtkButton *play_button;
    GtkWidget *add_button;
    GtkLabel *time, *subject;
};

G_DEFINE_FINAL_TYPE(RnTimelinePage, rn_timeline_page, RN_TYPE_PANEL)

static double setting(RnTimelinePage *self, unsigned which) {
    return rn_parameter_read(&rn_timeline_parameters[which], self->document->json);
}

static JsonObject *selected_track(RnTimelinePage *self) {
    return rn_composition_part(self->document, rn_panel_selection(self)->part);
}

static void take_inspector(RnTimelinePage *self) {
    rn_workspace_select_part(rn_panel_workspace(self), self->document, rn_panel_selection(self)->part);
}

/* Playing */

static void show_playing(RnTimelinePage *self) {
    gtk_button_set_icon_name(self->play_button,
                             self->tick ? "media-playback-pause-symbolic" : "media-playback-start-symbolic");
}

static void pause_preview(GtkWidget *widget, const char *action, GVariant *parameter) {
    RnTimelinePage *self = RN_TIMELINE_PAGE(widget);
    if (!self->tick)
        return;
    gtk_widget_remove_tick_callback(widget, self->tick);
    self->tick = 0;
    show_playing(self);
    rn_workspace_set_playhead(rn_panel_workspace(self), round(rn_panel_selection(self)->frame));
}

static gboolean on_frame(GtkWidget *widget, GdkFrameClock *clock, void *unused) {
    RnTimelinePage *self = RN_TIMELINE_PAGE(widget);
    const gint64 now = gdk_frame_clock_get_frame_time(clock);
    const RnAnimation timing = {setting(self, RN_TIMELINE_FRAMES), setting(self, RN_TIMELINE_FPS),
                                (RnLooping)setting(self, RN_TIMELINE_LOOP)};
    self->played += self->ticked_at ? (double)(now - self->ticked_at) / G_USEC_PER_SEC * timing.fps : 0;
    self->ticked_at = now;
    rn_workspace_set_playhead(rn_panel_workspace(self), rn_animation_frame_at(&timing, self->played));
    if (timing.looping == RN_LOOP_ONCE && self->played >= timing.frames)
        pause_preview(widget, NULL, NULL);
    return G_SOURCE_CONTINUE;
}

static void toggle_preview(GtkWidget *widget, const char *action, GVariant *parameter) {
    RnTimelinePage *self = RN_TIMELINE_PAGE(widget);
    if (self->tick) {
        pause_preview(widget, NULL, NULL);
        return;
    }
    take_inspector(self);
    const double frame = rn_panel_selection(self)->frame;
    self->played = frame < setting(self, RN_TIMELINE_FRAMES) ? frame : 0;
    self->ticked_at = 0;
    self->tick = gtk_widget_add_tick_callback(widget, on_frame, NULL, NULL);
    show_playing(self);
}

static void rewind_preview(GtkWidget *widget, const char *action, GVariant *parameter) {
    take_inspector(RN_TIMELINE_PAGE(widget));
    RN_TIMELINE_PAGE(widget)->played = 0;
    rn_workspace_set_playhead(rn_panel_workspace(widget), 0);
}

/* Editing */

/* It keeps the value that the track has there, so that adding it changes nothing yet. */
static void put_key(RnTimelinePage *self, RnEdit edit, unsigned index, GError **error) {
    g_autoptr(JsonNode) value = rn_pose_track_value(rn_panel_workspace(self), index);
    if (value)
        rn_edit_set_key(edit, rn_composition_part(self->document, index), rn_panel_selection(self)->frame, value,
                        error);
}

static void add_key(GtkWidget *widget, const char *action, GVariant *parameter) {
    RnTimelinePage *self = RN_TIMELINE_PAGE(widget);
    RnWorkspace *workspace = rn_panel_workspace(self);
    g_autoptr(GError) error = NULL;
    pause_preview(widget, NULL, NULL);
    take_inspector(self);
    put_key(self, rn_workspace_begin(workspace, self->document, _("Add Keyframe"), NULL),
            rn_panel_selection(self)->part, &error);
    rn_workspace_end_unless(workspace, error);
}

static void delete_key(GtkWidget *widget, const char *action, GVariant *parameter) {
    RnTimelinePage *self = RN_TIMELINE_PAGE(widget);
    RnWorkspace *workspace = rn_panel_workspace(self);
    rn_edit_remove_key(rn_workspace_begin(workspace, self->document, _("Delete Key"), NULL), selected_track(self),
                       rn_panel_selection(self)->frame);
    rn_workspace_end(workspace);
}

static void set_text(JsonObject *track, unsigned which, const char *text) {
    if (text)
        json_object_set_string_member(track, rn_track_parameters[which].id, text);
}

static void on_track_picked(void *data, const RnRowData *row) {
    RnTimelinePage *self = data;
    RnWorkspace *workspace = rn_panel_workspace(self);
    const unsigned index = rn_composition_count(self->document);
    if (rn_panel_selection(self)->composition != self->document)
        return;
    JsonObject *track = json_object_new();
    set_text(track, RN_TRACK_KIND,
             row->number == RN_TRACK_FIELD ? NULL : rn_track_parameters[RN_TRACK_KIND].choices[row->number]);
    set_text(track, RN_TRACK_PATH, row->item);
    set_text(track, RN_TRACK_TARGET, row->owner);
    g_autoptr(GError) error = NULL;
    RnEdit edit = rn_workspace_begin(workspace, self->document, _("Add Track"), NULL);
    if (rn_edit_insert_part(edit, index, track, &error) && row->item)
        put_key(self, edit, index, &error);
    rn_workspace_end_unless(workspace, error);
    rn_workspace_select_part(workspace, self->document, index);
    gtk_widget_grab_focus(GTK_WIDGET(self->sheet));
}

static void add_track(GtkWidget *widget, const char *action, GVariant *parameter) {
    g_autoptr(GPtrArray) rows = rn_rows_new();
    pause_preview(widget, NULL, NULL);
    rn_rows_add(rows, .title = _("Events"), .icon = "rn-node-symbolic", .number = RN_TRACK_EVENTS, .rank = 2,
                .help = _("Each key raises Animation Event with a name."));
    rn_rows_add(rows, .title = _("Sounds"), .icon = "audio-x-generic-symbolic", .number = RN_TRACK_SOUNDS, .rank = 2,
                .help = _("Each key plays a sound."));
    rn_pose_list_fields(rn_panel_workspace(widget), rows);
    rn_rows_add(rows, .title = _("Other Field"), .icon = "list-add-symbolic", .number = RN_TRACK_FIELD,
                .help = _("Name any field in the inspector, such as a global’s or a service’s."));
    rn_picker_show(RN_TIMELINE_PAGE(widget)->add_button, NULL, _("Search Fields"), rows, on_track_picked, widget);
}

/* The widget */

static void rn_timeline_page_refresh(RnPanel *panel, RnNews news) {
    RnTimelinePage *self = RN_TIMELINE_PAGE(panel);
    const RnSelection *selection = rn_panel_selection(self);
    if (selection->composition != self->document || selection->focus != RN_FOCUS_COMPOSITION)
        pause_preview(GTK_WIDGET(self), NULL, NULL);
    if (selection->composition != self->document)
        return;
    rn_dope_sheet_show(self->sheet, rn_panel_workspace(self), self->document);
    g_autofree char *time =
        g_strdup_printf(_("Frame %.0f, %.2f s"), selection->frame, selection->frame / setting(self, RN_TIMELINE_FPS));
    rn_label_show(self->time, time);
    const bool has_key = rn_track_find_key(selected_track(self), selection->frame) != NULL;
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "timeline.add-key", selected_track(self) && !has_key);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "timeline.delete-key", has_key);
    if (news == RN_NEWS_PLAYHEAD)
        return;
    const RnSceneObject *subject = rn_pose_subject(rn_panel_workspace(self));
    g_autofree char *shown = subject ? g_strdup_printf(_("Shown on %s"), rn_scene_object_title(subject))
                                     : g_strdup(_("Select an object to show it on"));
    rn_label_show(self->subject, shown);
}

GtkWidget *rn_timeline_page_new(RnWorkspace *workspace, RnDocument *timeline) {
    RnTimelinePage *self = g_object_new(RN_TYPE_TIMELINE_PAGE, NULL);
    self->document = timeline;
    rn_panel_attach(RN_PANEL(self), workspace);
    return GTK_WIDGET(self);
}

static void rn_timeline_page_class_init(RnTimelinePageClass *class) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    RN_PANEL_CLASS(class)->refresh = rn_timeline_page_refresh;
    g_type_ensure(RN_TYPE_DOPE_SHEET);
    gtk_widget_class_install_action(widget_class, "timeline.play", NULL, toggle_preview);
    gtk_widget_class_install_action(widget_class, "timeline.pause", NULL, pause_preview);
    gtk_widget_class_install_action(widget_class, "timeline.rewind", NULL, rewind_preview);
    gtk_widget_class_install_action(widget_class, "timeline.add-track", NULL, add_track);
    gtk_widget_class_install_action(widget_class, "timeline.add-key", NULL, add_key);
    gtk_widget_class_install_action(widget_class, "timeline.delete-key", NULL, delete_key);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_space, 0, "timeline.play", NULL);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_k, 0, "timeline.add-key", NULL);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Delete, 0, "timeline.delete-key", NULL);
    gtk_widget_class_set_template_from_resource(widget_class, RN_TEMPLATE("composition/timeline-page"));
    RN_BIND(class, RnTimelinePage, sheet);
    RN_BIND(class, RnTimelinePage, play_button);
    RN_BIND(class, RnTimelinePage, add_button);
    RN_BIND(class, RnTimelinePage, time);
    RN_BIND(class, RnTimelinePage, subject);
}

static void rn_timeline_page_init(RnTimelinePage *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}
