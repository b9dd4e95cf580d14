/* The commands that make new files and folders. */
#include "ui/library/library-private.h"

#include "graph/edit/composition.h"
#include "graph/edit/files/files.h"
#include "graph/edit/starters.h"
#include "graph/project/languages.h"
#include "graph/project/listing.h"
#include "graph/scene/presets.h"
#include "runtime/catalog.h"
#include "ui/values/choices.h"
#include "ui/widgets/name-dialog.h"
#include "ui/widgets/picker.h"

static void ask_for_new(RnLibrary *self, RnHint hint, const char *ending, RnNameQuestion question) {
    g_autofree char *folder = rn_library_home_for(self, hint), *wanted = rn_library_join(folder, question.name, ending);
    g_autofree char *spare = rn_project_spare_path(rn_library_project(self), wanted), *name = rn_path_title(spare);
    question.name = name;
    question.subject = folder;
    question.button = _("Create");
    rn_ask_name(self, &question);
}

static bool is_free(RnLibrary *self, const char *folder, const char *name, const char *ending, GError **error) {
    g_autofree char *path = rn_library_check_name(self, folder, name, ending, error);
    return path != NULL;
}

static void end_and_open(RnLibrary *self, const char *path, const GError *error) {
    if (rn_library_end(self, path, error))
        rn_workspace_reveal(rn_panel_workspace(self), path, NULL);
}

static bool check_scene_name(void *self, const char *folder, const char *name, GError **error) {
    return is_free(self, folder, name, ".scene.json", error);
}

static void create_scene(void *self, const char *folder, const char *name) {
    g_autofree char *path = rn_library_join(folder, name, ".scene.json");
    g_autoptr(GError) error = NULL;
    rn_edit_add_document(rn_library_begin(self, _("New Scene")), rn_library_project(self), path, &error);
    end_and_open(self, path, error);
}

static void new_scene(GSimpleAction *action, GVariant *parameter, void *self) {
    ask_for_new(
        self, RN_HINT_SCENE, ".scene.json",
        (RnNameQuestion){_("New Scene"), .name = _("Level"), .check = check_scene_name, .accept = create_scene});
}

static bool check_brain_name(void *self, const char *folder, const char *name, GError **error) {
    return is_free(self, folder, name, ".brain.json", error);
}

static void create_brain(RnLibrary *self, const char *folder, const char *name, RnStarter starter) {
    g_autofree char *path = rn_library_join(folder, name, ".brain.json");
    g_autoptr(GError) error = NULL;
    RnEdit edit = {rn_library_begin(self, _("New Brain"))};
    edit.document = rn_edit_add_document(edit.history, rn_library_project(self), path, &error);
    if (edit.document)
        rn_edit_start_brain(edit, rn_library_project(self), rn_builtin_catalog(), starter);
    end_and_open(self, path, error);
}

static void create_tree(void *self, const char *folder, const char *name) {
    create_brain(self, folder, name, RN_STARTER_TREE);
}

static void create_machine(void *self, const char *folder, const char *name) {
    create_brain(self, folder, name, RN_STARTER_MACHINE);
}

static void create_guard(void *self, const char *folder, const char *name) {
    create_brain(self, folder, name, RN_STARTER_GUARD);
}

static void new_tree(GSimpleAction *action, GVariant *parameter, void *self) {
    ask_for_new(
        self, RN_HINT_BRAIN, ".brain.json",
        (RnNameQuestion){_("New Behavior Tree"), .name = _("brain"), .check = check_brain_name, .accept = create_tree});
}

static void new_machine(GSimpleAction *action, GVariant *parameter, void *self) {
    ask_for_new(self, RN_HINT_BRAIN, ".brain.json",
                (RnNameQuestion){_("New State Machine"), .name = _("brain"), .check = check_brain_name,
                                 .accept = create_machine});
}

static void new_guard(GSimpleAction *action, GVariant *parameter, void *self) {
    ask_for_new(
        self, RN_HINT_BRAIN, ".brain.json",
        (RnNameQuestion){_("New Guard Brain"), .name = _("guard"), .check = check_brain_name, .accept = create_guard});
}

static bool check_graph_name(void *self, const char *starter, const char *name, GError **error) {
    g_autofree char *folder = rn_library_home_for(self, RN_HINT_COMPONENT);
    return is_free(self, folder, name, ".flow.json", error);
}

static void copy_starter(void *self, const char *starter, const char *name) {
    g_autofree char *folder = rn_library_home_for(self, RN_HINT_COMPONENT),
                    *path = rn_library_join(folder, name, ".flow.json");
    g_autofree char *file = g_strconcat(starter, ".flow.json", NULL);
    g_autoptr(GBytes) bytes = rn_preset_read_file(file);
    g_autoptr(GError) error = NULL;
    rn_edit_add_file(rn_library_begin(self, _("New Graph")), rn_library_project(self), path, bytes, &error);
    end_and_open(self, path, error);
}

/* The parameter names one of the presets' graphs. */
static void new_starter(GSimpleAction *action, GVariant *parameter, void *self) {
    const char *starter = g_variant_get_string(parameter, NULL);
    rn_ask_name(self, &(RnNameQuestion){_("New Graph"), .name = starter, .subject = starter, .button = _("Create"),
                                        .check = check_graph_name, .accept = copy_starter});
}

/* `start` is NULL for a timeline. For an effect it is the built-in one to copy, or "". */
static char *composition_path(RnLibrary *self, const char *start, const char *name, GError **error) {
    g_autofree char *folder = rn_library_home_for(self, start ? RN_HINT_EFFECT : RN_HINT_TIMELINE);
    return rn_library_check_name(self, folder, name, start ? RN_VFX_ENDING : RN_TIMELINE_ENDING, error);
}

static bool check_composition_name(void *self, const char *start, const char *name, GError **error) {
    g_autofree char *path = composition_path(self, start, name, error);
    return path != NULL;
}

static void create_composition(void *self, const char *start, const char *name) {
    g_autoptr(GError) error = NULL;
    g_autofree char *path = composition_path(self, start, name, &error);
    RnHistory *history = rn_library_begin(self, start ? _("New Effect") : _("New Timeline"));
    if (path)
        rn_edit_add_composition(history, rn_library_project(self), path, start, &error);
    end_and_open(self, path, error);
}

static void on_start_picked(void *self, const RnRowData *row) {
    rn_ask_name(self, &(RnNameQuestion){_("New Effect"), _("Create"), *row->item ? row->item : _("effect"), row->item,
                                        check_composition_name, create_composition});
}

static void new_effect(GSimpleAction *action, GVariant *parameter, void *self) {
    g_autoptr(GPtrArray) rows = rn_rows_new();
    rn_rows_add(rows, .title = _("Plain Emitter"), .icon = "list-add-symbolic", .item = "");
    rn_add_builtin_effect_rows(rows);
    RnRect at = rn_library_header(self);
    rn_picker_show(self, &at, _("Start From"), rows, on_start_picked, self);
}

static void new_timeline(GSimpleAction *action, GVariant *parameter, void *self) {
    rn_ask_name(self, &(RnNameQuestion){_("New Timeline"), _("Create"), _("animation"), NULL, check_composition_name,
                                        create_composition});
}

static bool check_folder_name(void *self, const char *folder, const char *name, GError **error) {
    return is_free(self, folder, name, "", error);
}

static void create_folder(void *self, const char *folder, const char *name) {
    g_autofree char *path = rn_library_join(folder, name, "");
    g_autoptr(GError) error = NULL;
    rn_edit_add_folder(rn_library_begin(self, _("New Folder")), rn_library_project(self), path, &error);
    rn_library_end(self, path, error);
}

static void new_folder(GSimpleAction *action, GVariant *parameter, void *self) {
    ask_for_new(
        self, RN_HINT_NONE, "",
        (RnNameQuestion){_("New Folder"), .name = _("Folder"), .check = check_folder_name, .accept = create_folder});
}

/* The byte order mark makes Excel keep it in UTF-8. */
static void new_translations(GSimpleAction *action, GVariant *parameter, void *self) {
    static const char starter[] = "\xef\xbb\xbfkey,en,fr\nlanguage.name,English,Français\n"
                                  "greeting,\"Hello, {name}!\",\"Bonjour, {name} !\"\n";
    g_autofree char *path = rn_project_spare_path(rn_library_project(self), RN_LOCALE_FOLDER "/texts.csv");
    g_autoptr(GBytes) bytes = g_bytes_new_static(starter, strlen(starter));
    g_autoptr(GError) error = NULL;
    rn_edit_add_file(rn_library_begin(self, _("New Translations")), rn_library_project(self), path, bytes, &error);
    rn_library_end(self, path, error);
}

static void make_sound(GSimpleAction *action, GVariant *parameter, void *self) {
    rn_library_make_sound(self);
}

const GActionEntry rn_library_making_actions[] = {
    {"new-scene", new_scene},
    {"new-tree", new_tree},
    {"new-machine", new_machine},
    {"new-guard", new_guard},
    {"new-effect", new_effect},
    {"new-timeline", new_timeline},
    {"new-folder", new_folder},
    {"make-sound", make_sound},
    {"new-translations", new_translations},
    {"new-starter", new_starter, "s"},
    {0},
};
