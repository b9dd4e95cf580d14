#include "ui/window/application.h"

#include "runtime/schema/descriptor.h"
#include "runtime/schema/disk.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/installation.h"
#include "ui/resources.h"
#include "ui/widgets/workarounds.h"
#include "ui/window/window.h"

enum {
    MAX_RECENT = 5
};

struct _RnApplication {
    AdwApplication parent;
    GSettings *settings;
    GKeyFile *state; /* Recent projects, which are this machine's and no preference. */
    char *state_path;
    char *user_data;
};

G_DEFINE_FINAL_TYPE(RnApplication, rn_application, ADW_TYPE_APPLICATION)

GSettings *rn_application_settings(RnApplication *self) {
    return self->settings;
}

const char *rn_application_user_data(RnApplication *self) {
    return self->user_data;
}

/* GLib looks only in the system's prefixes, and aborts if it finds nothing. */
static GSettings *open_settings(void) {
    g_autofree char *folder = rn_settings_schema_folder();
    GSettingsSchemaSource *system = g_settings_schema_source_get_default();
    GSettingsSchemaSource *own = g_settings_schema_source_new_from_directory(folder, system, FALSE, NULL);
    g_autoptr(GSettingsSchema) schema =
        own || system ? g_settings_schema_source_lookup(own ? own : system, RN_APP_ID, TRUE) : NULL;
    g_clear_pointer(&own, g_settings_schema_source_unref);
    if (!schema)
        g_printerr(_("Runnel is not fully installed. Run glib-compile-schemas on %s.\n"), folder);
    return schema ? g_settings_new_full(schema, NULL, NULL) : NULL;
}

static void store_state(RnApplication *self) {
    size_t size;
    g_autofree char *text = g_key_file_to_data(self->state, &size, NULL);
    g_autoptr(GError) error = NULL;
    if (!rn_write_file(self->state_path, text, size, &error))
        g_printerr("%s\n", error->message);
}

GStrv rn_application_recent_projects(RnApplication *self) {
    g_auto(GStrv) folders = g_key_file_get_string_list(self->state, "Projects", "recent", NULL, NULL);
    g_autoptr(GStrvBuilder) existing = g_strv_builder_new();
    for (char **folder = folders; folder && *folder; folder++)
        if (g_file_test(*folder, G_FILE_TEST_IS_DIR))
            g_strv_builder_add(existing, *folder);
    return g_strv_builder_end(existing);
}

void rn_application_remember_project(RnApplication *self, const char *folder) {
    g_auto(GStrv) old = rn_application_recent_projects(self);
    const char *folders[MAX_RECENT] = {folder};
    size_t count = 1;
    for (char **each = old; *each && count < MAX_RECENT; each++)
        if (!g_str_equal(*each, folder))
            folders[count++] = *each;
    if (g_utf8_validate(folder, -1, NULL))
        g_key_file_set_string_list(self->state, "Projects", "recent", folders, count);
    /* After a crash, this is the way back to the work. */
    store_state(self);
}

/* Actions */

static void follow_style(GSettings *settings) {
    g_autofree char *name = g_settings_get_string(settings, "style");
    AdwColorScheme scheme = g_str_equal(name, "dark")    ? ADW_COLOR_SCHEME_FORCE_DARK
                            : g_str_equal(name, "light") ? ADW_COLOR_SCHEME_FORCE_LIGHT
                                                         : ADW_COLOR_SCHEME_DEFAULT;
    adw_style_manager_set_color_scheme(adw_style_manager_get_default(), scheme);
}

static void show_about(GSimpleAction *action, GVariant *parameter, void *self) {
    g_autofree char *versions = g_strdup_printf(
        "Runnel " RN_VERSION "\nGTK %u.%u.%u\nlibadwaita %u.%u.%u\nFlatpak: %s", gtk_get_major_version(),
        gtk_get_minor_version(), gtk_get_micro_version(), adw_get_major_version(), adw_get_minor_version(),
        adw_get_micro_version(), rn_is_sandboxed() ? "yes" : "no");
    AdwAboutWindow *about =
        g_object_new(ADW_TYPE_ABOUT_WINDOW, "transient-for", gtk_application_get_active_window(self),
                     "application-name", _("Runnel"), "application-icon", RN_APP_ID, "version", RN_VERSION, "comments",
                     _("Make 2D games by wiring nodes"), "developer-name", _("The Runnel contributors"), "license-type",
                     GTK_LICENSE_MIT_X11, "debug-info", versions,
                     /* Translators: who or what made this translation. */
                     "translator-credits", _("translator-credits"), NULL);
    adw_about_window_add_legal_section(about, "Box2D", "© 2019 Erin Catto", GTK_LICENSE_MIT_X11, NULL);
    adw_about_window_add_legal_section(about, "ENet", "© 2002–2024 Lee Salzman", GTK_LICENSE_MIT_X11, NULL);
    gtk_window_present(GTK_WINDOW(about));
}

/* Each window gets its chance to save. */
static void quit(GSimpleAction *action, GVariant *parameter, void *self) {
    g_autoptr(GList) windows = g_list_copy(gtk_application_get_windows(self));
    for (GList *window = windows; window; window = window->next)
        gtk_window_close(window->data);
}

static const GActionEntry actions[] = {
    {"about", show_about},
    {"quit", quit},
};

static const char *const accelerators[][3] = {
    {"app.quit", "<Control>q"},
    {"window.close", "<Control>w"},
    {"win.new-project", "<Control><Shift>n"},
    {"win.open", "<Control>o"},
    {"win.save", "<Control>s"},
    {"win.export", "<Control>e"},
    {"win.import", "<Control>i"},
    {"win.project-settings", "<Control>comma"},
    {"win.undo", "<Control>z"},
    {"win.redo", "<Control><Shift>z", "<Control>y"},
    {"win.search", "<Control>f"},
    {"win.find-uses", "<Shift>F12"},
    {"win.new-graph(false)", "<Control>n"},
    {"win.help", "F1"},
    {"win.play", "F5"},
    {"win.play-scene", "<Shift>F5"},
    {"win.pause", "F6"},
    {"win.step", "F7"},
    {"win.step-back", "<Shift>F7"},
    {"win.step-over", "F10"},
    {"win.step-into", "F11"},
    {"win.step-out", "<Shift>F11"},
    {"win.resume-here", "<Shift>F6"},
    {"win.focus-graph", "F4"},
    {"win.show-sidebar", "F9"},
    {"win.show-inspector", "<Shift>F9"},
    {"win.show-stage", "F8"},
    {"win.drawer::problems", "<Alt>1"},
    {"win.drawer::console", "<Alt>2"},
    {"win.drawer::variables", "<Alt>3"},
    {"win.drawer::debugger", "<Alt>4"},
    {"win.drawer::timeline", "<Alt>5"},
    {"win.drawer::profiler", "<Alt>6"},
    {"win.drawer::playtests", "<Alt>7"},
    {"win.drawer::mixer", "<Alt>8"},
    {"win.run-playtests", "<Control>r"},
    {"graph.text", "<Control>t"},
};

/* The application */

static void rn_application_startup(GApplication *application) {
    RnApplication *self = RN_APPLICATION(application);
    G_APPLICATION_CLASS(rn_application_parent_class)->startup(application);
    gtk_window_set_default_icon_name(RN_APP_ID);
    rn_work_around_gtk();
    g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
    for (size_t i = 0; i < G_N_ELEMENTS(accelerators); i++)
        gtk_application_set_accels_for_action(GTK_APPLICATION(self), accelerators[i][0],
                                              (const char *[]){accelerators[i][1], accelerators[i][2], NULL});
    /* Without the file, or with a damaged one, everything has its default. */
    g_key_file_load_from_file(self->state, self->state_path, G_KEY_FILE_NONE, NULL);
    for (const char *const *key = RN_CHOICES("style", "network-delay", "network-loss"); *key; key++) {
        g_autoptr(GAction) action = g_settings_create_action(self->settings, *key);
        g_action_map_add_action(G_ACTION_MAP(self), action);
    }
    g_signal_connect(self->settings, "changed::style", G_CALLBACK(follow_style), NULL);
    follow_style(self->settings);
}

/* Gives an exit status, or -1 to go on. */
static int rn_application_handle_local_options(GApplication *application, GVariantDict *options) {
    if (g_variant_dict_contains(options, "version"))
        return puts("runnel " RN_VERSION) < 0;
    /* An editor that is running already would take the window over, with its own folder. */
    if (g_variant_dict_lookup(options, "user-data", "^ay", &RN_APPLICATION(application)->user_data))
        g_application_set_flags(application, g_application_get_flags(application) | G_APPLICATION_NON_UNIQUE);
    return RN_APPLICATION(application)->settings ? -1 : EXIT_FAILURE;
}

static void rn_application_activate(GApplication *application) {
    RnWindow *window = rn_window_new(RN_APPLICATION(application));
    rn_window_welcome(window);
    gtk_window_present(GTK_WINDOW(window));
}

static void rn_application_open(GApplication *application, GFile **files, int count, const char *hint) {
    GtkWindow *window = gtk_application_get_active_window(GTK_APPLICATION(application));
    if (!window)
        window = GTK_WINDOW(rn_window_new(RN_APPLICATION(application)));
    /* The projects are read while the window is being put up. */
    for (int i = 0; i < count; i++) {
        g_autofree char *name = g_file_peek_path(files[i]) ? g_file_get_path(files[i]) : g_file_get_uri(files[i]);
        rn_window_open(RN_WINDOW(window), name);
    }
    gtk_window_present(window);
}

RnApplication *rn_application_new(void) {
    return g_object_new(RN_TYPE_APPLICATION, "application-id", RN_APP_ID, "flags", G_APPLICATION_HANDLES_OPEN, NULL);
}

static void rn_application_finalize(GObject *object) {
    g_clear_object(&RN_APPLICATION(object)->settings);
    g_key_file_unref(RN_APPLICATION(object)->state);
    g_free(RN_APPLICATION(object)->state_path);
    g_free(RN_APPLICATION(object)->user_data);
    G_OBJECT_CLASS(rn_application_parent_class)->finalize(object);
}

static void rn_application_class_init(RnApplicationClass *class) {
    GApplicationClass *application_class = G_APPLICATION_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = rn_application_finalize;
    application_class->startup = rn_application_startup;
    application_class->handle_local_options = rn_application_handle_local_options;
    application_class->activate = rn_application_activate;
    application_class->open = rn_application_open;
    rn_ui_register_resource();
}

static void rn_application_init(RnApplication *self) {
    g_application_add_main_option(G_APPLICATION(self), "version", 0, G_OPTION_FLAG_NONE, G_OPTION_ARG_NONE,
                                  _("Show the version"), NULL);
    g_application_add_main_option(G_APPLICATION(self), "user-data", 0, G_OPTION_FLAG_NONE, G_OPTION_ARG_FILENAME,
                                  _("Keep save data in this folder"), _("DIR"));
    self->settings = open_settings();
    self->state = g_key_file_new();
    self->state_path = g_build_filename(g_get_user_state_dir(), "runnel", "state.ini", NULL);
}
