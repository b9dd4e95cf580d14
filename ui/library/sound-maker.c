/* The window in which a designer makes a sound effect. */
#include "ui/library/library-private.h"

#include "graph/assets/synth.h"
#include "graph/edit/files/files.h"

#define RN_TYPE_SOUND_MAKER (rn_sound_maker_get_type())
G_DECLARE_FINAL_TYPE(RnSoundMaker, rn_sound_maker, RN, SOUND_MAKER, AdwWindow)

struct _RnSoundMaker {
    AdwWindow parent;
    RnLibrary *library;
    char *folder;
    const RnSoundPreset *preset;
    GArray *samples;
    char *suggested_name; /* A name that the designer has not changed follows the preset. */

    GtkBox *presets;
    GtkDrawingArea *wave;
    GtkAdjustment *seed, *pitch, *length, *volume;
    GtkEditable *name;
    GtkLabel *duration, *fault;
    GtkWidget *add_button;
};

G_DEFINE_FINAL_TYPE(RnSoundMaker, rn_sound_maker, ADW_TYPE_WINDOW)

/* The sound */

static void play(RnSoundMaker *self) {
    g_autoptr(GBytes) file = rn_synth_to_wav(self->samples);
    rn_audition_play(self->library->audition, file);
}

static void render(RnSoundMaker *self) {
    g_clear_pointer(&self->samples, g_array_unref);
    self->samples = rn_synth_render(&(RnSoundRecipe){
        self->preset, (guint32)gtk_adjustment_get_value(self->seed), gtk_adjustment_get_value(self->pitch),
        exp2(gtk_adjustment_get_value(self->length)), gtk_adjustment_get_value(self->volume)});
    g_autofree char *duration = g_strdup_printf(_("%.2f s"), (double)self->samples->len / RN_SYNTH_RATE);
    gtk_label_set_text(self->duration, duration);
    gtk_widget_queue_draw(GTK_WIDGET(self->wave));
}

static void on_tuned(RnSoundMaker *self) {
    render(self);
    play(self);
}

static void on_shuffle(RnSoundMaker *self) {
    gtk_adjustment_set_value(self->seed, g_random_int_range(1, (int)gtk_adjustment_get_upper(self->seed)));
}

static void draw_wave(GtkDrawingArea *area, cairo_t *cr, int width, int height, void *data) {
    const int stride = 3;
    const GArray *samples = RN_SOUND_MAKER(data)->samples;
    GdkRGBA color;
    gtk_style_context_get_color(gtk_widget_get_style_context(GTK_WIDGET(area)), &color);
    gdk_cairo_set_source_rgba(cr, &color);
    for (int x = 0; x + stride <= width; x += stride) {
        int peak = 0;
        for (size_t i = (size_t)samples->len * x / width; i < (size_t)samples->len * (x + stride) / width; i++)
            peak = MAX(peak, ABS(g_array_index(samples, gint16, i)));
        double reach = MAX(1, round((double)peak / G_MAXINT16 * height / 2));
        cairo_rectangle(cr, x, round(height / 2.0) - reach, stride - 1, 2 * reach);
    }
    cairo_fill(cr);
}

/* The file */

static char *check_name(RnSoundMaker *self, GError **error) {
    g_autofree char *name = g_strstrip(g_strdup(gtk_editable_get_text(self->name)));
    return *name ? rn_library_check_name(self->library, self->folder, name, ".wav", error) : NULL;
}

static void on_name_typed(RnSoundMaker *self) {
    g_autoptr(GError) error = NULL;
    g_autofree char *path = check_name(self, &error);
    gtk_widget_set_sensitive(self->add_button, path != NULL);
    g_object_set(self->fault, "label", error ? error->message : "", "visible", error != NULL, NULL);
}

static void on_add(RnSoundMaker *self) {
    g_autofree char *path = check_name(self, NULL);
    if (!path)
        return;
    g_autoptr(GBytes) file = rn_synth_to_wav(self->samples);
    g_autoptr(GError) error = NULL;
    rn_edit_add_file(rn_library_begin(self->library, _("Make a Sound")), rn_library_project(self->library), path, file,
                     &error);
    if (rn_library_end(self->library, path, error))
        gtk_window_close(GTK_WINDOW(self));
}

/* Presets */

static void choose_preset(RnSoundMaker *self, const RnSoundPreset *preset) {
    self->preset = preset;
    render(self);
    if (self->suggested_name && !g_str_equal(self->suggested_name, gtk_editable_get_text(self->name)))
        return;
    g_autofree char *file = g_strconcat(rn_sound_preset_id(preset), ".wav", NULL);
    g_autofree char *wanted = g_build_filename(self->folder, file, NULL);
    g_autofree char *spare = rn_project_spare_path(rn_library_project(self->library), wanted);
    g_free(self->suggested_name);
    self->suggested_name = rn_path_title(spare);
    gtk_editable_set_text(self->name, self->suggested_name);
}

static void on_preset_clicked(RnSoundMaker *self, GtkWidget *button) {
    unsigned index = 0;
    while ((button = gtk_widget_get_prev_sibling(button)))
        index++;
    choose_preset(self, rn_sound_preset(index));
    play(self);
}

static void add_presets(RnSoundMaker *self) {
    for (unsigned i = 0; rn_sound_preset(i); i++) {
        GtkWidget *button = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", rn_sound_preset_label(rn_sound_preset(i)),
                                         "group", gtk_widget_get_first_child(GTK_WIDGET(self->presets)), "active",
                                         i == 0, "hexpand", TRUE, NULL);
        g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_preset_clicked), self);
        gtk_box_append(self->presets, button);
    }
}

/* The window */

void rn_library_make_sound(RnLibrary *self) {
    RnSoundMaker *maker =
        g_object_new(RN_TYPE_SOUND_MAKER, "transient-for", gtk_widget_get_root(GTK_WIDGET(self)), NULL);
    maker->library = self;
    maker->folder = rn_library_home_for(self, RN_HINT_SOUND);
    choose_preset(maker, rn_sound_preset(0));
    gtk_window_present(GTK_WINDOW(maker));
}

static void rn_sound_maker_finalize(GObject *object) {
    RnSoundMaker *self = RN_SOUND_MAKER(object);
    g_free(self->folder);
    g_free(self->suggested_name);
    g_clear_pointer(&self->samples, g_array_unref);
    G_OBJECT_CLASS(rn_sound_maker_parent_class)->finalize(object);
}

static void rn_sound_maker_class_init(RnSoundMakerClass *class) {
    G_OBJECT_CLASS(class)->finalize = rn_sound_maker_finalize;
    gtk_widget_class_add_binding_action(GTK_WIDGET_CLASS(class), GDK_KEY_Escape, 0, "window.close", NULL);
    gtk_widget_class_set_template_from_resource(GTK_WIDGET_CLASS(class), RN_TEMPLATE("library/sound-maker"));
    RN_BIND(class, RnSoundMaker, presets);
    RN_BIND(class, RnSoundMaker, wave);
    RN_BIND(class, RnSoundMaker, seed);
    RN_BIND(class, RnSoundMaker, pitch);
    RN_BIND(class, RnSoundMaker, length);
    RN_BIND(class, RnSoundMaker, volume);
    RN_BIND(class, RnSoundMaker, name);
    RN_BIND(class, RnSoundMaker, duration);
    RN_BIND(class, RnSoundMaker, fault);
    RN_BIND(class, RnSoundMaker, add_button);
    RN_BIND_CALLBACK(class, play);
    RN_BIND_CALLBACK(class, on_tuned);
    RN_BIND_CALLBACK(class, on_shuffle);
    RN_BIND_CALLBACK(class, on_name_typed);
    RN_BIND_CALLBACK(class, on_add);
}

static void rn_sound_maker_init(RnSoundMaker *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_drawing_area_set_draw_func(self->wave, draw_wave, self, NULL);
    add_presets(self);
}
