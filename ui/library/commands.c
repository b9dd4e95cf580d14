/* The commands for files and folders. Most act on what is selected in the library. */
#include "ui/library/library-private.h"

#include "graph/edit/files/files.h"
#include "graph/edit/files/relocation.h"
#include "graph/edit/nodes.h"
#include "graph/import/import.h"
#include "graph/project/listing.h"
#include "graph/project/scan.h"
#include "runtime/catalog.h"
#include "runtime/schema/literal.h"
#include "ui/sprites/sprites.h"
#include "ui/values/icons.h"
#include "ui/widgets/name-dialog.h"
#include "ui/widgets/picker.h"

#define PATH_KEY "rn-path"

void rn_library_say(RnLibrary *self, const char *format, ...) {
    va_list args;
    va_start(args, format);
    g_autofree char *message = g_strdup_vprintf(format, args);
    va_end(args);
    rn_workspace_say(rn_panel_workspace(self), message);
}

RnHistory *rn_library_begin(RnLibrary *self, const char *label) {
    return rn_workspace_begin(rn_panel_workspace(self), NULL, label, NULL).history;
}

bool rn_library_end(RnLibrary *self, const char *result, const GError *error) {
    if (!rn_workspace_end_unless(rn_panel_workspace(self), error))
        return false;
    rn_library_reveal(self, result);
    return true;
}

RnRect rn_library_header(RnLibrary *self) {
    return (RnRect){0, 0, rn_widget_size(self).x, 1};
}

/* Names */

char *rn_library_join(const char *folder, const char *name, const char *ending) {
    return g_strconcat(folder, *folder ? "/" : "", name, ending, NULL);
}

static bool check_path(RnLibrary *self, const char *name, const char *path, const RnDocument *moved, GError **error) {
    g_autofree char *clean = rn_path_clean(path);
    if (strchr(name, '/') || g_strcmp0(clean, path) != 0)
        return rn_edit_refuse(error, _("A name cannot have a slash in it, or be taken for a path."));
    return rn_project_check_new_path(rn_library_project(self), path, moved, error);
}

char *rn_library_check_name(RnLibrary *self, const char *folder, const char *name, const char *ending, GError **error) {
    g_autofree char *path = rn_library_join(folder, name, ending);
    return check_path(self, name, path, NULL, error) ? g_steal_pointer(&path) : NULL;
}

/* Moving */

static void move(RnLibrary *self, const char *label, const char *from, const char *to) {
    g_autoptr(GError) error = NULL;
    if (g_hash_table_lookup(self->openness, from))
        g_hash_table_insert(self->openness, g_strdup(to), GINT_TO_POINTER(true));
    rn_edit_move_file(rn_library_begin(self, label), rn_library_project(self), rn_builtin_catalog(), from, to, &error);
    rn_library_end(self, to, error);
}

void rn_library_move(RnLibrary *self, const char *path, const char *folder) {
    g_autofree char *from = g_strdup(path), *to = rn_library_join(folder, rn_path_name(path), "");
    if (!g_str_equal(path, folder))
        move(self, _("Move File"), from, to);
}

static const char *ending_of(RnLibrary *self, const char *path) {
    return rn_project_has_folder(rn_library_project(self), path) ? "" : rn_path_ending(path);
}

static char *renamed_path(RnLibrary *self, const char *path, const char *name) {
    g_autofree char *folder = rn_path_folder(path);
    return rn_library_join(folder, name, ending_of(self, path));
}

static bool check_rename(void *self, const char *path, const char *name, GError **error) {
    g_autofree char *renamed = renamed_path(self, path, name);
    return g_str_equal(renamed, path) ||
           check_path(self, name, renamed, rn_project_find(rn_library_project(self), path), error);
}

static void accept_rename(void *self, const char *path, const char *name) {
    g_autofree char *renamed = renamed_path(self, path, name);
    move(self, _("Rename File"), path, renamed);
}

static void rename_file(GSimpleAction *action, GVariant *parameter, void *self) {
    const char *path = rn_library_selected(self);
    g_autofree char *name = g_strndup(rn_path_name(path), strlen(rn_path_name(path)) - strlen(ending_of(self, path)));
    rn_ask_name(self, &(RnNameQuestion){_("Rename"), _("Rename"), name, path, check_rename, accept_rename});
}

static void on_folder_picked(void *self, const RnRowData *row) {
    rn_library_move(self, row->owner, row->item);
}

static void move_file(GSimpleAction *action, GVariant *parameter, void *self) {
    const char *path = rn_library_selected(self);
    const GPtrArray *folders = rn_project_folders(rn_library_project(self));
    g_autoptr(GPtrArray) rows = rn_rows_new();
    rn_rows_add(rows, .title = _("Top of the Project"), .icon = "go-home-symbolic", .owner = path, .item = "");
    for (unsigned i = 0; i < folders->len; i++)
        if (!rn_path_is_within(folders->pdata[i], path))
            rn_rows_add(rows, .title = folders->pdata[i], .icon = "folder-symbolic", .owner = path,
                        .item = folders->pdata[i]);
    RnRect at = rn_library_header(self);
    rn_picker_show(self, &at, _("Move To"), rows, on_folder_picked, self);
}

/* Uses */

static void index_name(JsonObject *object, JsonObject *parent, void *names) {
    g_hash_table_insert(names, (char *)rn_settings_get_string(object, "id", ""), (char *)rn_scene_object_name(object));
}

/* A row's title is the object or node, its detail the document, and `owner` and `item` lead there. */
static GPtrArray *list_uses(RnLibrary *self, const char *path) {
    g_autoptr(GArray) uses = rn_find_file_uses(rn_library_project(self), rn_builtin_catalog(), path);
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    GPtrArray *rows = rn_rows_new();
    for (unsigned i = 0; i < uses->len; i++) {
        RnUse use = g_array_index(uses, RnUse, i);
        RnDocument *document = use.document;
        if (i == 0 || document != g_array_index(uses, RnUse, i - 1).document)
            rn_document_visit_objects(document, index_name, names);
        g_autofree char *title =
            document->kind == RN_FILE_SETTINGS ? g_strdup(_("Project Settings")) : rn_path_title(document->path);
        const char *name =
            !use.item ? NULL
            : document->graph
                ? rn_analysis_signature(rn_workspace_analysis(rn_panel_workspace(self), document), use.item)->title
                : g_hash_table_lookup(names, use.item);
        rn_rows_add(rows, .title = name ? name : title, .detail = name ? title : NULL, .owner = document->path,
                    .item = use.item, .icon = rn_icon_of_file(document->path));
    }
    return rows;
}

static void on_use_picked(void *self, const RnRowData *row) {
    if (rn_file_kind(row->owner) == RN_FILE_SETTINGS)
        gtk_widget_activate_action(self, "win.project-settings", NULL);
    else
        rn_workspace_reveal(rn_panel_workspace(self), row->owner, row->item);
}

static void find_uses(GSimpleAction *action, GVariant *parameter, void *self) {
    g_autoptr(GPtrArray) rows = list_uses(self, rn_library_selected(self));
    RnRect at = rn_library_header(self);
    if (rows->len > 0)
        rn_picker_show(self, &at, _("Search Uses"), rows, on_use_picked, self);
    else
        rn_library_say(self, _("Nothing names “%s”"), rn_path_name(rn_library_selected(self)));
}

/* Deleting */

static void trash(RnLibrary *self, const char *path) {
    g_autofree char *own_trash = g_build_filename(rn_project_root(rn_library_project(self)), RN_OWN_TRASH, NULL);
    RnStamp before = rn_stamp_of(own_trash);
    g_autoptr(GError) error = NULL;
    rn_edit_remove_file(rn_library_begin(self, _("Move to Trash")), rn_library_project(self), path, &error);
    if (!rn_workspace_end_unless(rn_panel_workspace(self), error))
        return;
    RnStamp after = rn_stamp_of(own_trash);
    if (rn_stamps_equal(&before, &after))
        rn_library_say(self, _("Moved “%s” to the trash"), rn_path_name(path));
    else
        rn_library_say(self, _("This disk has no trash, so “%s” is in the project’s hidden folder %s"),
                       rn_path_name(path), RN_OWN_TRASH);
}

static void on_delete_response(RnLibrary *self, const char *response, GObject *dialog) {
    if (g_str_equal(response, "trash"))
        trash(self, g_object_get_data(dialog, PATH_KEY));
}

static void delete_file(GSimpleAction *action, GVariant *parameter, void *self) {
    g_autofree char *path = g_strdup(rn_library_selected(self));
    g_autoptr(GPtrArray) uses = list_uses(self, path);
    if (uses->len == 0) {
        trash(self, path);
        return;
    }
    RnLines lines = {0};
    for (unsigned i = 0; i < uses->len; i++) {
        const RnRowData *use = rn_row_data(uses->pdata[i]);
        rn_lines_add(&lines, "%s%s%.60s", use->detail ? use->detail : "", use->detail ? " › " : "", use->title);
    }
    g_autofree char *list = rn_lines_end(&lines);
    AdwMessageDialog *dialog =
        rn_dialog_show(self, RN_TEMPLATE("library/dialogs"), "delete", G_CALLBACK(on_delete_response));
    adw_message_dialog_format_body(dialog, _("“%s” is used by:\n\n%s"), rn_path_name(path), list);
    g_object_set_data_full(G_OBJECT(dialog), PATH_KEY, g_steal_pointer(&path), g_free);
}

/* The actions */

static void open_file(GSimpleAction *action, GVariant *parameter, void *self) {
    rn_library_open(self, rn_library_selected(self));
}

static void import(GSimpleAction *action, GVariant *parameter, void *self) {
    rn_library_ask_to_import(self);
}

static void edit_sheet(GSimpleAction *action, GVariant *image, void *self) {
    rn_sheet_editor_show(self, rn_panel_workspace(self), g_variant_get_string(image, NULL));
}

static void slice_file(GSimpleAction *action, GVariant *parameter, void *self) {
    rn_sheet_editor_show(self, rn_panel_workspace(self), rn_library_selected(self));
}

static const GActionEntry project_actions[] = {{"import", import}, {"edit-sheet", edit_sheet, "s"}};
static const GActionEntry file_actions[] = {{"open-file", open_file},      {"slice-file", slice_file},
                                            {"rename-file", rename_file},  {"move-file", move_file},
                                            {"find-file-uses", find_uses}, {"delete-file", delete_file}};

void rn_library_update_actions(RnLibrary *self) {
    if (!self->actions)
        return;
    const char *path = rn_library_selected(self);
    bool is_real = !rn_project_is_lone_graph(rn_library_project(self));
    for (const GActionEntry *action = rn_library_making_actions; action->name; action++)
        rn_action_enable(self->actions, action->name, is_real);
    for (size_t i = 0; i < G_N_ELEMENTS(project_actions); i++)
        rn_action_enable(self->actions, project_actions[i].name, is_real);
    for (size_t i = 0; i < G_N_ELEMENTS(file_actions); i++)
        rn_action_enable(self->actions, file_actions[i].name, is_real && path);
    rn_action_enable(self->actions, "slice-file",
                     is_real && path && rn_project_file_hint(rn_library_project(self), path) == RN_HINT_IMAGE);
    rn_action_enable(self->actions, "open-file",
                     path && (rn_file_kind(path) != RN_FILE_ASSET || rn_file_hint(path) == RN_HINT_SOUND ||
                              rn_file_hint(path) == RN_HINT_TABLE));
}

void rn_library_add_actions(RnLibrary *self) {
    self->actions = G_ACTION_MAP(gtk_widget_get_root(GTK_WIDGET(self)));
    g_action_map_add_action_entries(self->actions, rn_library_making_actions, -1, self);
    g_action_map_add_action_entries(self->actions, project_actions, G_N_ELEMENTS(project_actions), self);
    g_action_map_add_action_entries(self->actions, file_actions, G_N_ELEMENTS(file_actions), self);
    rn_library_update_actions(self);
}
