/* runnel-player: plays a built game in a window. It has no compiler and no editor. */
#include "app/player/game-window.h"
#include "runtime/net/arguments.h"
#include "runtime/saves/save-file.h"
#include "runtime/saves/saves.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/installation.h"
#include "runtime/schema/json.h"

#include <glib-unix.h>

enum {
    EXIT_USAGE = 2,
};

typedef struct {
    gboolean is_fullscreen, is_windowed, pauses_unfocused; /* As the command line says. */
    char *user_data;
    RnQuality quality;
    RnNetworkArguments network;
    const char *network_failure;
    RnSaveFile *save_file;
    gint64 start_time;
    bool is_open;
    int status;
} Player;

static void on_save_problem(void *player, const char *message) {
    g_printerr("%s\n", message);
    ((Player *)player)->status = EXIT_FAILURE;
}

static void on_printed(Player *player, const char *text) {
    puts(text);
    fflush(stdout);
}

static void on_reported(Player *player, const RnDiagnostic *diagnostic) {
    g_autofree char *line = rn_diagnostic_to_string(diagnostic);
    g_printerr("%s\n", line);
    if (diagnostic->severity == RN_SEVERITY_ERROR)
        player->status = EXIT_FAILURE;
}

static gboolean on_close(void *player) {
    ((Player *)player)->is_open = false;
    g_main_context_wakeup(NULL);
    return TRUE;
}

static void on_advanced(Player *player, RnViewport *viewport) {
    player->network_failure = rn_network_arguments_failure(&player->network, rn_viewport_get_network(viewport));
    if (player->network_failure)
        on_close(player);
}

static void on_first_frame(GdkFrameClock *clock, Player *player) {
    g_debug("First frame after %d ms", (int)((g_get_monotonic_time() - player->start_time) / 1000));
    g_signal_handlers_disconnect_by_func(clock, on_first_frame, player);
}

/* The world needs the save data as it loads, so the player reads the manifest for itself first. Never NULL. */
static JsonObject *read_manifest(RnPackage *package) {
    GBytes *bytes = package ? rn_package_get(package, RN_PACKAGE_MANIFEST) : NULL;
    g_autofree char *text = bytes ? rn_decode_text(bytes, RN_PACKAGE_MANIFEST, NULL) : NULL;
    g_autoptr(JsonNode) root = text ? rn_json_parse(text, RN_PACKAGE_MANIFEST, NULL, NULL) : NULL;
    return rn_json_as_object(root) ? json_node_dup_object(root) : json_object_new();
}

static const char *text_of(JsonObject *manifest, const char *key, const char *fallback) {
    const char *text = rn_json_as_string(json_object_get_member(manifest, key));
    return text && *text ? text : fallback;
}

static bool is_on(JsonObject *manifest, const char *key) {
    JsonNode *value = json_object_get_member(manifest, key);
    return rn_json_is_bool(value) && json_node_get_boolean(value);
}

static JsonObject *read_saves(Player *player, JsonObject *manifest) {
    player->save_file = rn_save_file_new(player->user_data, text_of(manifest, "id", NULL),
                                         text_of(manifest, "name", NULL), on_save_problem, player);
    JsonObject *saves = rn_save_file_read(player->save_file);
    JsonArray *languages = json_array_new();
    for (const char *const *name = g_get_language_names(); *name; name++)
        json_array_add_string_element(languages, *name);
    json_object_set_array_member(saves, RN_SAVES_SYSTEM_LANGUAGES, languages);
    return saves;
}

static GtkWindow *show_game(Player *player, RnPackage *package, GError **error) {
    g_autoptr(JsonObject) manifest = read_manifest(package), saves = read_saves(player, manifest);
    g_autoptr(RnViewport) viewport = g_object_ref_sink(g_object_new(RN_TYPE_VIEWPORT, NULL));
    g_signal_connect_swapped(viewport, "printed", G_CALLBACK(on_printed), player);
    g_signal_connect_swapped(viewport, "reported", G_CALLBACK(on_reported), player);
    g_signal_connect_swapped(viewport, "saved", G_CALLBACK(rn_save_file_put), player->save_file);
    g_signal_connect_swapped(viewport, "flushed", G_CALLBACK(rn_save_file_flush), player->save_file);
    g_signal_connect_swapped(viewport, "ended", G_CALLBACK(on_close), player);
    g_signal_connect_swapped(viewport, "advanced", G_CALLBACK(on_advanced), player);
    rn_viewport_set_quality(viewport, player->quality);
    rn_viewport_set_network_options(viewport, rn_network_arguments_options(&player->network));
    if (!rn_viewport_start(viewport, package, saves, error))
        return NULL;
    rn_network_arguments_apply(&player->network, rn_viewport_get_network(viewport), rn_viewport_get_world(viewport));
    RnWindowOptions options = {
        .is_fullscreen = player->is_fullscreen,
        .is_windowed = player->is_windowed,
        .pauses_unfocused = player->pauses_unfocused || is_on(manifest, "pauseUnfocused"),
        .icon = rn_package_get(package, text_of(manifest, "icon", "")),
    };
    return rn_game_window_show(viewport, &options);
}

static GtkWindow *show_failure(Player *player, const char *cause) {
    g_autofree char *message = g_utf8_make_valid(cause, -1);
    g_printerr("%s\n", message);
    player->status = EXIT_FAILURE;
    return rn_failure_window_show(message);
}

static void run_window(Player *player, GtkWindow *window) {
    g_signal_connect_swapped(window, "close-request", G_CALLBACK(on_close), player);
    for (player->is_open = true; player->is_open;)
        g_main_context_iteration(NULL, TRUE);
    gtk_window_destroy(window);
}

static int play(Player *player, const char *path) {
    bool has_display = gtk_init_check();
    player->start_time = g_get_monotonic_time();
    g_autoptr(GError) error = NULL;
    g_autoptr(RnPackage) package = rn_package_open(path, &error);
    if (!has_display) {
        g_printerr("%s\n", error ? error->message : _("There is no display to play on."));
        return EXIT_FAILURE;
    }
    GtkWindow *window = package ? show_game(player, package, &error) : NULL;
    if (!window) {
        if (package)
            g_prefix_error(&error, "%s: ", path);
        window = show_failure(player, error->message);
    }
    g_signal_connect(gtk_widget_get_frame_clock(GTK_WIDGET(window)), "after-paint", G_CALLBACK(on_first_frame), player);
    /* Logging out must not lose the latest save. */
    g_unix_signal_add(SIGTERM, on_close, player);
    g_unix_signal_add(SIGINT, on_close, player);
    g_unix_signal_add(SIGHUP, on_close, player);
    run_window(player, window);
    g_clear_pointer(&player->save_file, rn_save_file_free);
    if (player->network_failure)
        run_window(player, show_failure(player, player->network_failure));
    rn_network_arguments_clear(&player->network);
    g_free(player->user_data);
    return player->status;
}

static bool read_quality(const char *name, Player *player, GError **error) {
    int quality =
        name ? rn_parameter_find_choice(&(RnParameter){.choices = RN_QUALITY_CHOICES}, name) : RN_QUALITY_AUTO;
    if (quality < 0)
        g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, _("There is no quality called “%s”."), name);
    player->quality = MAX(quality, RN_QUALITY_AUTO);
    return quality >= 0;
}

int main(int argc, char **argv) {
    rn_i18n_start();
    Player player = {0};
    gboolean wants_version = FALSE;
    g_autofree char *quality = NULL;
    const GOptionEntry entries[] = {
        {"fullscreen", 'f', 0, G_OPTION_ARG_NONE, &player.is_fullscreen, N_("Fill the screen")},
        {"windowed", 'w', 0, G_OPTION_ARG_NONE, &player.is_windowed, N_("Start in a window, whatever the game says")},
        {"pause-unfocused", 0, 0, G_OPTION_ARG_NONE, &player.pauses_unfocused,
         N_("Pause while another window has the focus")},
        {"quality", 0, 0, G_OPTION_ARG_STRING, &quality, N_("Draw at this quality: auto, high, balanced or low"),
         N_("LEVEL")},
        {"user-data", 0, 0, G_OPTION_ARG_FILENAME, &player.user_data, N_("Keep save data in this folder"), N_("DIR")},
        {"version", 0, 0, G_OPTION_ARG_NONE, &wants_version, N_("Show the version")},
        {0},
    };
    g_autoptr(GOptionContext) options = g_option_context_new(_("GAME.runnel"));
    g_option_context_set_summary(options, _("Plays a game that was made with Runnel. F11 fills the screen."));
    GOptionEntry network_entries[RN_NETWORK_ENTRY_COUNT + 1] = {0};
    rn_network_arguments_init(&player.network, network_entries);
    g_option_context_add_main_entries(options, entries, GETTEXT_PACKAGE);
    g_option_context_add_main_entries(options, network_entries, GETTEXT_PACKAGE);
    /* A desktop finds a window's name and icon by this. */
    g_set_prgname(g_getenv("FLATPAK_ID") ? g_getenv("FLATPAK_ID") : "runnel-player");
    g_autoptr(GError) error = NULL;
    bool is_parsed = g_option_context_parse(options, &argc, &argv, &error) && read_quality(quality, &player, &error);
    const char *misuse = is_parsed ? rn_network_arguments_check(&player.network) : NULL;
    if (misuse)
        g_set_error_literal(&error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, misuse);
    is_parsed &= !misuse;
    if (is_parsed && wants_version)
        return puts("runnel-player " RN_VERSION) < 0;
    if (is_parsed && argc == 2)
        return play(&player, argv[1]);
    g_autofree char *usage = g_option_context_get_help(options, TRUE, NULL);
    g_printerr("%s%s%s", error ? error->message : "", error ? "\n" : "", usage);
    return EXIT_USAGE;
}
