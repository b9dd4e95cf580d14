#include "graph/export/export.h"

#include "graph/build/build.h"
#include "graph/export/bundle.h"
#include "graph/export/desktop.h"
#include "graph/export/icon.h"
#include "graph/export/player.h"
#include "graph/export/store.h"
#include "graph/export/strip.h"
#include "graph/project/settings.h"
#include "runtime/schema/disk.h"
#include "runtime/schema/excerpts.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/literal.h"
#include "target.h"

/* The launchers have this path too. */
#define GAME_PATH "share/game/game.runnel"
#define ICON_PATH "share/icons/hicolor/%dx%d/apps/%s.png"

enum {
    LARGEST_ICON = 256,
    SMALLEST_ICON = 64,
    MAX_NAME_CHARACTERS = 50,
};

const RnExportFormatInfo rn_export_formats[] = {
    [RN_EXPORT_FLATPAK] = {"flatpak", N_("Flatpak Bundle"), N_("One file that players install, on any Linux"),
                           N_("Players open the file to install the game."), ".flatpak"},
    [RN_EXPORT_FOLDER] = {"folder", N_("Folder"), N_("The game and its player, to run without installing"),
                          N_("Players run “play” in the folder. Its README says what they need."), "-linux", true},
    [RN_EXPORT_GAME] = {"runnel", N_("Game File"), N_("The smallest, for players who have Runnel"),
                        N_("Players open the file with Runnel Player."), ".runnel"},
    [RN_EXPORT_STORE] = {"store", N_("Store Submission"), N_("A Flatpak manifest, with all that it needs"),
                         N_("The folder’s README says how to try it and submit it."), "-store", true},
};

typedef struct {
    RnPublication *publication;
    RnSandbox sandbox;
    RnPackage *package;
    cairo_surface_t *icon; /* NULL if it has none of its own. */
    RnPayload *files;      /* What is installed, from the prefix. */
} Game;

static void clear_game(Game *game) {
    g_clear_pointer(&game->publication, rn_publication_free);
    g_clear_pointer(&game->package, rn_package_unref);
    g_clear_pointer(&game->icon, cairo_surface_destroy);
    g_clear_pointer(&game->files, g_tree_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Game, clear_game)

/* Checking */

static bool may_go_on(const RnExport *request, double fraction) {
    return !request->on_progress || request->on_progress(request->context, fraction);
}

static bool is_empty_or_export(const char *folder) {
    g_autofree char *own = g_build_filename(folder, GAME_PATH, NULL);
    g_autofree char *for_store = g_build_filename(folder, RN_FLATPAK_FILES, GAME_PATH, NULL);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    /* Hidden files do not count, so that a store's fresh clone will do. */
    const char *entry = ".";
    while (entry && *entry == '.')
        entry = entries ? g_dir_read_name(entries) : NULL;
    return !entry || g_file_test(own, G_FILE_TEST_EXISTS) || g_file_test(for_store, G_FILE_TEST_EXISTS);
}

static bool check_request(const RnExport *request, GError **error) {
    const RnExportFormatInfo *format = &rn_export_formats[request->format];
    g_autofree char *name = g_filename_display_name(request->path);
    if (format->is_folder && !is_empty_or_export(request->path))
        g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_EXIST, _("%s has files in it. Choose a new or empty folder."),
                    name);
    else if (!format->is_folder && !g_str_has_suffix(request->path, format->ending))
        g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_INVAL, _("The name of %s must end in %s."), name, format->ending);
    else if (request->runtime && !rn_flatpak_is_runtime(request->runtime))
        g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_INVAL, _("Give the runtime’s name and version, such as %s."),
                    RN_FLATPAK_RUNTIME);
    else
        return true;
    return false;
}

static void load_icon(Game *game, const RnProject *project, const RnExport *request, RnDiagnostics *diagnostics) {
    JsonNode *typed = rn_project_setting(project, "icon");
    g_autoptr(JsonNode) path = typed ? rn_literal_clean(rn_project_parameter("icon"), typed, NULL) : NULL;
    GBytes *file = rn_json_as_string(path) ? rn_package_get(game->package, rn_json_as_string(path)) : NULL;
    g_autoptr(GError) error = NULL;
    game->icon = file ? request->load_image(file, LARGEST_ICON, &error) : NULL;
    if (error)
        rn_report(diagnostics, RN_PROBLEM_UNREADABLE_FILE, (RnPlace){rn_json_as_string(path)}, "%s", error->message);
}

static bool build(Game *game, RnProject *project, const RnExport *request, RnDiagnostics *diagnostics) {
    game->package = rn_build(project, request->catalog, NULL, diagnostics);
    game->publication = rn_publication_new(project, diagnostics);
    if (request->format == RN_EXPORT_STORE)
        rn_publication_check_for_store(project, diagnostics);
    if (!game->package || !may_go_on(request, 0.4))
        return false;
    load_icon(game, project, request, diagnostics);
    return request->vet(game->package, request->catalog, diagnostics) &&
           rn_diagnostics_count(diagnostics, RN_SEVERITY_ERROR) == 0;
}

/* Packing */

static GBytes *draw_icon(const Game *game, int side) {
    return rn_icon_draw(game->icon, game->sandbox.id, side);
}

/* What a desktop reads, which Flatpak lets out of the sandbox. */
static RnPayload *new_desktop_files(const Game *game) {
    RnPayload *files = rn_payload_new();
    const char *id = game->sandbox.id;
    rn_payload_add(files, rn_desktop_entry(game->publication), false, "share/applications/%s.desktop", id);
    rn_payload_add(files, rn_metainfo(game->publication, game->sandbox.needs & RN_NEED_GAMEPADS), false,
                   "share/metainfo/%s.metainfo.xml", id);
    for (int side = SMALLEST_ICON; side <= LARGEST_ICON; side *= 2)
        rn_payload_add(files, draw_icon(game, side), false, ICON_PATH, side, side, id);
    return files;
}

static GBytes *write_readme(const Game *game, const char *path) {
    g_autofree char *glibc = g_strdup_printf("%d.%d", __GLIBC__, __GLIBC_MINOR__);
    return rn_export_text(path, RN_CHOICES("NAME", game->publication->name, "ID", game->sandbox.id, "ARCH",
                                           RN_FLATPAK_ARCH, "GLIBC", glibc));
}

static RnPayload *pack_folder(const Game *game) {
    rn_payload_add(game->files, rn_export_text("texts/folder-launcher", NULL), true, "play");
    rn_payload_add(game->files, write_readme(game, "texts/folder-readme.txt"), false, "README.txt");
    rn_payload_add(game->files, draw_icon(game, LARGEST_ICON), false, "icon.png");
    return g_tree_ref(game->files);
}

/* Completes the game's files for a sandbox, and gives a tree that has them. */
static RnPayload *pack_app(const Game *game, RnPayload *desktop_files) {
    rn_payload_add(game->files, rn_export_text("texts/sandbox-launcher", NULL), true, "bin/" RN_SANDBOX_COMMAND);
    rn_payload_add_all(game->files, "", desktop_files);
    RnPayload *tree = rn_payload_new();
    rn_payload_add_all(tree, RN_FLATPAK_FILES "/", game->files);
    return tree;
}

static RnPayload *pack_store(const Game *game) {
    g_autoptr(RnPayload) desktop_files = new_desktop_files(game);
    RnPayload *tree = pack_app(game, desktop_files);
    rn_payload_add(tree, rn_flatpak_manifest(&game->sandbox, game->files), false, "%s.json", game->sandbox.id);
    rn_payload_add(tree, write_readme(game, "texts/store-readme.txt"), false, "README.txt");
    return tree;
}

static GBytes *pack_bundle(const Game *game) {
    g_autoptr(RnPayload) desktop_files = new_desktop_files(game), tree = pack_app(game, desktop_files);
    rn_payload_add_all(tree, "export/", desktop_files);
    rn_payload_add(tree, rn_flatpak_metadata(&game->sandbox), false, "metadata");
    g_autofree char *ref = g_strjoin("/", "app", game->sandbox.id, RN_FLATPAK_ARCH, RN_FLATPAK_BRANCH, NULL);
    g_autoptr(GBytes) catalog = rn_metainfo_catalog(game->publication, game->sandbox.needs & RN_NEED_GAMEPADS, ref);
    g_autoptr(GBytes) icon_64 = draw_icon(game, 64), icon_128 = draw_icon(game, 128);
    return rn_bundle_write(&(RnBundle){ref, tree, catalog, icon_64, icon_128});
}

bool rn_export(RnProject *project, const RnExport *request, RnDiagnostics *diagnostics, GError **error) {
    g_auto(Game) game = {0};
    if (!check_request(request, error) || !may_go_on(request, 0.1) || !build(&game, project, request, diagnostics) ||
        !rn_strip_code(game.package, error) || !may_go_on(request, 0.5))
        return false;
    g_autoptr(GBytes) package = rn_package_write(game.package);
    if (request->format == RN_EXPORT_GAME)
        return may_go_on(request, 0.9) && rn_write_bytes(request->path, package, error);

    g_autofree char *runtime = request->runtime ? g_strdup(request->runtime) : rn_flatpak_own_runtime();
    game.sandbox = (RnSandbox){game.publication->id, runtime, rn_game_needs(game.package, request->catalog)};
    game.files = rn_payload_new();
    rn_payload_add(game.files, g_steal_pointer(&package), false, GAME_PATH);
    if (!rn_payload_add_player(game.files, error) || !may_go_on(request, 0.7))
        return false;
    if (request->format == RN_EXPORT_FLATPAK) {
        g_autoptr(GBytes) bundle = pack_bundle(&game);
        return may_go_on(request, 0.9) && rn_write_bytes(request->path, bundle, error);
    }
    g_autoptr(RnPayload) tree = request->format == RN_EXPORT_STORE ? pack_store(&game) : pack_folder(&game);
    return may_go_on(request, 0.9) && rn_payload_write(tree, request->path, error);
}

char *rn_export_suggest_name(const RnProject *project, RnExportFormat format) {
    g_autoptr(RnPublication) publication = rn_publication_new(project, NULL);
    const char *name = publication->name + strspn(publication->name, ". -");
    g_autofree char *start = rn_string_start(name, MAX_NAME_CHARACTERS);
    /* Some of these mean something to a shell, and others cannot be on a memory stick. */
    g_strdelimit(start, "/\\:*?\"'<>|$`", '_');
    return g_strconcat(*start ? start : "Game", rn_export_formats[format].ending, NULL);
}
