/* Adding and removing files, which are one change seen from its two ends. */
#include "graph/edit/files/file-change.h"
#include "graph/project/file-types.h"
#include "graph/project/listing.h"
#include "graph/project/scan.h"
#include "runtime/schema/disk.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/literal.h"

#include <errno.h>
#include <gio/gio.h>
#include <glib/gstdio.h>

typedef struct {
    RnFileChange base;
    bool adds;
    char *path;
    /* What comes with it, as of when it last left the project. */
    GPtrArray *documents, *files, *folders;
    GHashTable *contents; /* From paths to GBytes, while it is off the disk. */
} Presence;

static bool is_present(const Presence *self) {
    return self->adds == self->base.is_done;
}

static void collect_paths(GPtrArray *found, const GPtrArray *paths, const char *top) {
    g_ptr_array_set_size(found, 0);
    for (unsigned i = 0; i < paths->len; i++)
        if (rn_path_is_within(paths->pdata[i], top))
            g_ptr_array_add(found, g_strdup(paths->pdata[i]));
}

static void leave_project(Presence *self) {
    RnProject *project = self->base.project;
    /* A text graph that has been converted since goes by another path. */
    const RnDocument *own = self->folders->len == 0 && self->documents->len > 0 ? self->documents->pdata[0] : NULL;
    if (rn_project_has_document(project, own)) {
        g_free(self->path);
        self->path = g_strdup(own->path);
    }
    collect_paths(self->files, rn_project_files(project), self->path);
    collect_paths(self->folders, rn_project_folders(project), self->path);
    g_ptr_array_set_size(self->documents, 0);
    for (unsigned i = 0; i < self->files->len; i++)
        if (rn_project_find(project, self->files->pdata[i]))
            g_ptr_array_add(self->documents, rn_project_find(project, self->files->pdata[i]));
    rn_project_unlist(project, self->path);
}

static void update_memory(RnFileChange *change) {
    Presence *self = (Presence *)change;
    if (!is_present(self)) {
        leave_project(self);
        return;
    }
    for (unsigned i = 0; i < self->folders->len; i++)
        rn_project_list_folder(change->project, self->folders->pdata[i]);
    for (unsigned i = 0; i < self->files->len; i++)
        rn_project_list_file(change->project, self->files->pdata[i]);
    for (unsigned i = 0; i < self->documents->len; i++)
        rn_project_list_document(change->project, self->documents->pdata[i]);
}

static bool check(RnFileChange *change, GError **error) {
    const Presence *self = (Presence *)change;
    return is_present(self) || rn_project_check_path_is_free(change->project, self->path, error);
}

/* The disk */

static char *file_of(const Presence *self, const char *path) {
    return g_build_filename(rn_project_root(self->base.project), path, NULL);
}

static bool move_to_own_trash(const Presence *self, const char *file, GError **error) {
    g_autofree char *trash = file_of(self, RN_OWN_TRASH);
    g_autofree char *wanted = g_build_filename(RN_OWN_TRASH, rn_path_name(self->path), NULL);
    g_autofree char *spare = rn_project_spare_path(self->base.project, wanted), *target = file_of(self, spare);
    return (g_mkdir_with_parents(trash, 0777) == 0 && g_rename(file, target) == 0) ||
           rn_set_file_error(error, file, errno);
}

/* GIO cannot take things back out of the trash. A mapping keeps a file's bytes at hand without reading them. */
static bool leave_disk(Presence *self, GError **error) {
    for (unsigned i = 0; i < self->files->len; i++) {
        g_autofree char *file = file_of(self, self->files->pdata[i]);
        g_autoptr(GMappedFile) mapping = g_mapped_file_new(file, FALSE, NULL);
        if (mapping)
            g_hash_table_insert(self->contents, g_strdup(self->files->pdata[i]), g_mapped_file_get_bytes(mapping));
    }
    g_autofree char *top = file_of(self, self->path);
    g_autoptr(GFile) file = g_file_new_for_path(top);
    return !g_file_test(top, G_FILE_TEST_EXISTS) || g_rmdir(top) == 0 || g_file_trash(file, NULL, NULL) ||
           move_to_own_trash(self, top, error);
}

static bool enter_disk(Presence *self, GError **error) {
    for (unsigned i = 0; i < self->folders->len; i++) {
        g_autofree char *folder = file_of(self, self->folders->pdata[i]);
        if (g_mkdir_with_parents(folder, 0777) != 0)
            return rn_set_file_error(error, folder, errno);
    }
    for (unsigned i = 0; i < self->files->len; i++) {
        g_autofree char *file = file_of(self, self->files->pdata[i]);
        GBytes *bytes = g_hash_table_lookup(self->contents, self->files->pdata[i]);
        if (bytes && !rn_write_bytes(file, bytes, error))
            return false;
    }
    g_hash_table_remove_all(self->contents);
    return true;
}

static bool update_disk(RnFileChange *change, GError **error) {
    Presence *self = (Presence *)change;
    return is_present(self) ? enter_disk(self, error) : leave_disk(self, error);
}

static void clear(RnFileChange *change) {
    Presence *self = (Presence *)change;
    g_free(self->path);
    g_ptr_array_unref(self->documents);
    g_ptr_array_unref(self->files);
    g_ptr_array_unref(self->folders);
    g_hash_table_unref(self->contents);
}

static Presence *presence_new(RnProject *project, const char *path, bool adds) {
    static const RnFileChangeKind kind = {update_memory, check, update_disk, clear};
    Presence *self = g_new(Presence, 1);
    *self = (Presence){{&kind, project},
                       adds,
                       g_strdup(path),
                       g_ptr_array_new(),
                       g_ptr_array_new_with_free_func(g_free),
                       g_ptr_array_new_with_free_func(g_free),
                       g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref)};
    return self;
}

/* The commands */

/* The document, which has been adopted, and the bytes may be NULL. */
static void add(RnHistory *history, RnProject *project, const char *path, RnDocument *document, GBytes *bytes) {
    Presence *self = presence_new(project, path, true);
    g_ptr_array_add(self->files, g_strdup(path));
    if (document)
        g_ptr_array_add(self->documents, document);
    if (bytes)
        g_hash_table_insert(self->contents, g_strdup(path), g_bytes_ref(bytes));
    rn_file_change_apply((RnEdit){history, document && document->kind != RN_FILE_TEXT_GRAPH ? document : NULL},
                         &self->base, path);
}

RnDocument *rn_edit_add_document(RnHistory *history, RnProject *project, const char *path, GError **error) {
    RnDocument *document = rn_project_make_document(project, path, error);
    if (document)
        add(history, project, document->path, document, NULL);
    return document;
}

bool rn_edit_add_file(RnHistory *history, RnProject *project, const char *path, GBytes *bytes, GError **error) {
    g_autofree char *clean = rn_path_clean(path);
    if (!rn_project_check_new_path(project, clean, NULL, error))
        return false;
    g_autoptr(RnDocument) document = NULL;
    if (rn_file_kind(clean) != RN_FILE_ASSET) {
        g_autofree char *text = rn_decode_text(bytes, clean, NULL);
        document = text ? rn_document_parse(clean, text) : NULL;
        if (!document || rn_document_is_broken(document))
            return rn_edit_refuse(error, _("%s is damaged."), clean);
    }
    add(history, project, clean, document ? rn_project_adopt(project, g_steal_pointer(&document)) : NULL, bytes);
    return true;
}

void rn_edit_claim_file(RnHistory *history, RnProject *project, const char *path) {
    add(history, project, path, NULL, NULL);
}

static void put_within(GPtrArray *paths, const char *folder) {
    for (unsigned i = 0; i < paths->len; i++) {
        g_autofree char *inner = paths->pdata[i];
        paths->pdata[i] = g_build_filename(folder, inner, NULL);
    }
}

void rn_edit_claim_folder(RnHistory *history, RnProject *project, const char *path) {
    Presence *self = presence_new(project, path, true);
    g_autofree char *folder = file_of(self, path);
    g_autoptr(GHashTable) stamps = rn_stamps_new();
    rn_scan(&(RnScan){folder, self->files, self->folders, stamps});
    put_within(self->files, path);
    put_within(self->folders, path);
    g_ptr_array_add(self->folders, g_strdup(path));
    rn_file_change_apply((RnEdit){history}, &self->base, path);
}

bool rn_edit_add_folder(RnHistory *history, RnProject *project, const char *path, GError **error) {
    g_autofree char *clean = rn_path_clean(path);
    if (!rn_project_check_new_path(project, clean, NULL, error))
        return false;
    Presence *self = presence_new(project, clean, true);
    g_ptr_array_add(self->folders, g_strdup(clean));
    rn_file_change_apply((RnEdit){history}, &self->base, clean);
    return true;
}

bool rn_edit_remove_file(RnHistory *history, RnProject *project, const char *path, GError **error) {
    g_autofree char *start = rn_project_start_scene(project);
    if (rn_project_is_lone_graph(project) || rn_file_kind(path) == RN_FILE_SETTINGS)
        return rn_edit_refuse(error, _("The project cannot do without %s."), path);
    if (rn_path_is_within(start, path))
        return rn_edit_refuse(error, _("The game starts at %s. Choose another start scene in Project Settings first."),
                              start);
    if (!rn_project_has_file(project, path) && !rn_project_has_folder(project, path))
        return rn_edit_refuse(error, _("The project has no file “%s”."), path);
    rn_file_change_apply((RnEdit){history}, &presence_new(project, path, false)->base, NULL);
    return true;
}
