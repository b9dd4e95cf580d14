#include "ui/mixer/mixer-private.h"

#include "graph/project/file-types.h"
#include "graph/project/settings.h"
#include "runtime/schema/i18n.h"
#include "ui/values/icons.h"
#include "ui/widgets/name-dialog.h"
#include "ui/widgets/picker.h"
#include "ui/widgets/widgets.h"

struct _RnMixer {
    RnPanel parent;
    GtkListBox *strips;
    GtkWidget *add_bus, *sounds;
    unsigned metering; /* The tick callback, which runs only while there is something to show. */
    gint64 metered_at;
};

G_DEFINE_FINAL_TYPE(RnMixer, rn_mixer, RN_TYPE_PANEL)

static RnProject *project_of(void *self) {
    return rn_workspace_project(rn_panel_workspace(self));
}

static RnStrip *strip_at(RnMixer *self, unsigned index) {
    return RN_STRIP(gtk_list_box_get_row_at_index(self->strips, (int)index));
}

RnEdit rn_mixer_begin(RnMixer *self, const char *label, const char *merge_key) {
    return rn_workspace_begin(rn_panel_workspace(self), rn_project_settings(project_of(self)), label, merge_key);
}

void rn_mixer_set(RnMixer *self, RnMixerPart part, const RnParameter *about, JsonNode *literal, bool is_live) {
    if (!rn_project_settings(project_of(self))->json)
        return;
    g_autofree char *label = g_strdup_printf(_("Change %s"), rn_translate(about->label));
    g_autofree char *key = g_strjoin("/", about->id, part.sound ? part.sound : part.bus, part.effect, NULL);
    rn_edit_set_mixer_value(rn_mixer_begin(self, label, is_live ? key : NULL), part, about, literal);
    rn_workspace_end(rn_panel_workspace(self));
}

RnRect rn_mixer_locate(RnMixer *self, GtkWidget *widget) {
    graphene_rect_t bounds;
    if (!gtk_widget_compute_bounds(widget, GTK_WIDGET(self), &bounds))
        return (RnRect){0};
    return (RnRect){bounds.origin.x, bounds.origin.y, bounds.size.width, bounds.size.height};
}

/* Naming buses */

static bool check_name(void *self, const char *bus, const char *name, GError **error) {
    return rn_bus_check_name(project_of(self), bus, name, error);
}

static void accept_name(void *self, const char *bus, const char *name) {
    RnProject *project = project_of(self);
    const RnCatalog *catalog = rn_scope_catalog(rn_workspace_scope(rn_panel_workspace(self)));
    g_autoptr(GError) error = NULL;
    if (!rn_project_settings(project)->json)
        return;
    if (bus)
        rn_edit_rename_bus(rn_mixer_begin(self, _("Rename Bus"), NULL), project, catalog, bus, name, &error);
    else
        rn_edit_add_bus(rn_mixer_begin(self, _("Add Bus"), NULL), project, name, &error);
    rn_workspace_end_unless(rn_panel_workspace(self), error);
}

void rn_mixer_ask_for_name(RnMixer *self, const char *bus) {
    rn_ask_name(self, &(RnNameQuestion){bus ? _("Rename Bus") : _("New Bus"), bus ? _("_Rename") : _("_Add"),
                                        bus ? bus : "", bus, check_name, accept_name});
}

static void on_add_bus(RnMixer *self) {
    rn_mixer_ask_for_name(self, NULL);
}

/* Sounds */

static void show_sound(void *self, const RnRowData *row) {
    rn_mixer_show_form(self, RN_MIXER(self)->sounds, (RnMixerPart){.sound = row->item});
}

static void on_sounds(RnMixer *self) {
    const GPtrArray *files = rn_project_files(project_of(self));
    g_autoptr(GPtrArray) rows = rn_rows_new();
    for (unsigned i = 0; i < files->len; i++) {
        const char *path = files->pdata[i];
        if (rn_file_hint(path) != RN_HINT_SOUND)
            continue;
        RnSoundSettings settings = rn_sound_settings_read(rn_project_setting(project_of(self), RN_KEY_SOUNDS), path);
        g_autofree char *gain = settings.gain != 0 ? g_strdup_printf(_("%+.1f dB"), settings.gain) : NULL;
        g_autofree char *detail = g_strjoin(" ", settings.bus, gain, NULL);
        rn_rows_add(rows, .title = path, .item = path, .icon = rn_icon_of_file(path), .detail = detail);
    }
    if (rows->len > 0)
        rn_picker_show(self->sounds, NULL, _("Find a Sound"), rows, show_sound, self);
    else
        rn_workspace_say(rn_panel_workspace(self), _("The project has no sounds yet. Add some to the library."));
}

/* The panel */

static gboolean move_meters(GtkWidget *widget, GdkFrameClock *clock, void *unused) {
    RnMixer *self = RN_MIXER(widget);
    RnPlay *play = rn_panel_play(self);
    bool is_running = rn_play_state(play) == RN_PLAY_RUNNING, is_needed = is_running;
    RnAudio *audio = is_running ? rn_world_audio(rn_debugger_world(rn_play_debugger(play))) : NULL;
    gint64 now = gdk_frame_clock_get_frame_time(clock);
    for (unsigned i = 0; strip_at(self, i); i++)
        is_needed |= rn_strip_listen(strip_at(self, i), audio, (double)(now - self->metered_at) / G_USEC_PER_SEC);
    self->metered_at = now;
    if (is_needed && gtk_widget_get_mapped(widget))
        return G_SOURCE_CONTINUE;
    self->metering = 0;
    return G_SOURCE_REMOVE;
}

static void watch(RnPanel *panel, RnPlayNews news) {
    RnMixer *self = RN_MIXER(panel);
    if (!self->metering && gtk_widget_get_mapped(GTK_WIDGET(self)))
        self->metering = gtk_widget_add_tick_callback(GTK_WIDGET(self), move_meters, NULL, NULL);
}

static void refresh(RnPanel *panel, RnNews news) {
    RnMixer *self = RN_MIXER(panel);
    if (!(news & (RN_NEWS_SCENE | RN_NEWS_EDIT)) || !gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    RnBuses buses;
    rn_buses_read(&buses, rn_project_setting(project_of(self), RN_KEY_BUSES));
    for (unsigned i = 0; i < buses.count; i++) {
        if (!strip_at(self, i))
            gtk_list_box_append(self->strips, GTK_WIDGET(rn_strip_new(self)));
        rn_strip_show(strip_at(self, i), &buses.items[i]);
    }
    while (strip_at(self, buses.count))
        gtk_list_box_remove(self->strips, GTK_WIDGET(strip_at(self, buses.count)));
    gtk_widget_set_sensitive(self->add_bus, buses.count < RN_MAX_BUSES);
    gtk_widget_set_sensitive(GTK_WIDGET(self), rn_project_settings(project_of(self))->json != NULL);
}

static void on_mapped(RnPanel *self) {
    if (rn_panel_workspace(self))
        refresh(self, RN_NEWS_ALL);
}

static void rn_mixer_class_init(RnMixerClass *class) {
    RN_PANEL_CLASS(class)->refresh = refresh;
    RN_PANEL_CLASS(class)->watch = watch;
    gtk_widget_class_set_template_from_resource(GTK_WIDGET_CLASS(class), RN_TEMPLATE("mixer/mixer"));
    RN_BIND(class, RnMixer, strips);
    RN_BIND(class, RnMixer, add_bus);
    RN_BIND(class, RnMixer, sounds);
    RN_BIND_CALLBACK(class, on_add_bus);
    RN_BIND_CALLBACK(class, on_sounds);
    RN_BIND_CALLBACK(class, on_mapped);
}

static void rn_mixer_init(RnMixer *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}
