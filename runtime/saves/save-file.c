#include "runtime/saves/save-file.h"

#include "runtime/schema/disk.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/json.h"
#include "runtime/world/program.h"

#include <errno.h>
#include <glib/gstdio.h>

enum {
    MAX_NAME_BYTES = 120,
    DELAY_MS = 500,
};

struct RnSaveFile {
    char *path;
    RnSaveComplaint complain;
    void *context;
    JsonObject *unwritten;
    unsigned timer;
    bool is_off_limits; /* It is damaged, and is still in its place. */
    bool is_failing;    /* The latest write failed, and the player has been told. */
};

char *rn_save_folder(const char *user_data) {
    return user_data ? g_canonicalize_filename(user_data, NULL)
                     : g_build_filename(g_get_user_data_dir(), "runnel", "saves", NULL);
}

RnSaveFile *rn_save_file_new(const char *user_data, const char *id, const char *name, RnSaveComplaint complain,
                             void *context) {
    const char *game = id && *id ? id : name && *name ? name : "game";
    g_autofree char *escaped = g_uri_escape_string(game, " ", TRUE), *folder = rn_save_folder(user_data);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, game, -1);
    g_autofree char *base = g_strconcat(strlen(escaped) > MAX_NAME_BYTES ? digest : escaped, ".json", NULL);
    RnSaveFile *file = g_new(RnSaveFile, 1);
    *file = (RnSaveFile){g_build_filename(folder, base, NULL), complain, context};
    return file;
}

RnSaveFile *rn_save_file_new_for(const char *user_data, const RnPackage *game, RnSaveComplaint complain,
                                 void *context) {
    g_autoptr(JsonNode) root = rn_package_parse(game, RN_PACKAGE_MANIFEST, NULL);
    g_autoptr(JsonObject) manifest = root ? json_node_dup_object(root) : json_object_new();
    return rn_save_file_new(user_data, rn_json_as_string(json_object_get_member(manifest, "id")),
                            rn_json_as_string(json_object_get_member(manifest, "name")), complain, context);
}

void rn_save_file_free(RnSaveFile *file) {
    rn_save_file_flush(file);
    g_clear_pointer(&file->unwritten, json_object_unref);
    g_free(file->path);
    g_free(file);
}

const char *rn_save_file_path(const RnSaveFile *file) {
    return file->path;
}

static bool is_taken(const char *path) {
    GStatBuf status;
    return g_lstat(path, &status) == 0;
}

static void set_aside(RnSaveFile *file) {
    g_autofree char *aside = g_strconcat(file->path, ".damaged", NULL);
    for (unsigned number = 2; is_taken(aside); number++) {
        g_free(aside);
        aside = g_strdup_printf("%s.damaged%u", file->path, number);
    }
    file->is_off_limits = g_rename(file->path, aside) != 0;
    g_autofree char *name = g_filename_display_name(file->is_off_limits ? file->path : aside);
    g_autofree char *message =
        file->is_off_limits ? g_strdup_printf(_("%s cannot be read or moved aside, so nothing will be saved."), name)
                            : g_strdup_printf(_("The save data cannot be read, and is kept as %s"), name);
    file->complain(file->context, message);
}

JsonObject *rn_save_file_read(RnSaveFile *file) {
    rn_save_file_flush(file);
    g_autofree char *text = rn_read_text(file->path, file->path, NULL);
    g_autoptr(JsonNode) root = text ? rn_json_parse(text, file->path, NULL, NULL) : NULL;
    file->is_off_limits = false;
    if (rn_json_as_object(root))
        return json_node_dup_object(root);
    if (is_taken(file->path))
        set_aside(file);
    return json_object_new();
}

void rn_save_file_flush(RnSaveFile *file) {
    g_clear_handle_id(&file->timer, g_source_remove);
    if (!file->unwritten || file->is_off_limits)
        return;
    g_autoptr(JsonNode) root = rn_json_new_object(json_object_ref(file->unwritten));
    g_autofree char *text = rn_json_to_line(root);
    g_autoptr(GError) error = NULL;
    if (rn_write_file(file->path, text, strlen(text), &error))
        g_clear_pointer(&file->unwritten, json_object_unref);
    else if (!file->is_failing)
        file->complain(file->context, error->message);
    file->is_failing = error != NULL;
}

static gboolean on_delay_over(void *file) {
    ((RnSaveFile *)file)->timer = 0;
    rn_save_file_flush(file);
    return G_SOURCE_REMOVE;
}

void rn_save_file_put(RnSaveFile *file, JsonObject *saves) {
    g_clear_pointer(&file->unwritten, json_object_unref);
    file->unwritten = json_object_ref(saves);
    if (!file->timer)
        file->timer = g_timeout_add(DELAY_MS, on_delay_over, file);
}

bool rn_save_file_delete(RnSaveFile *file) {
    g_autoptr(GError) error = NULL;
    g_clear_pointer(&file->unwritten, json_object_unref);
    if (g_unlink(file->path) == 0 || errno == ENOENT)
        return true;
    rn_set_file_error(&error, file->path, errno);
    file->complain(file->context, error->message);
    return false;
}
