#include "graph/edit/files/file-change.h"

#include "graph/edit/change.h"
#include "graph/project/file-types.h"
#include "graph/project/listing.h"

#include <glib/gstdio.h>
#include <string.h>

/* Folders made on the way */

static GStrv list_missing_folders(const RnProject *project, const char *target) {
    g_autoptr(GStrvBuilder) missing = g_strv_builder_new();
    g_autofree char *folder = g_strdup(target ? target : "");
    for (char *slash; (slash = strrchr(folder, '/'));) {
        *slash = '\0';
        if (!rn_project_has_folder(project, folder))
            g_strv_builder_add(missing, folder);
    }
    return g_strv_builder_end(missing);
}

static bool has_any_inside(const GPtrArray *paths, const char *folder) {
    for (unsigned i = 0; i < paths->len; i++)
        if (rn_path_is_within(paths->pdata[i], folder) && !g_str_equal(paths->pdata[i], folder))
            return true;
    return false;
}

static void unlist_new_folders(const RnFileChange *change) {
    for (char **folder = change->new_folders; *folder; folder++)
        if (!has_any_inside(rn_project_files(change->project), *folder) &&
            !has_any_inside(rn_project_folders(change->project), *folder))
            rn_project_unlist(change->project, *folder);
}

static void remove_new_folders(const RnFileChange *change) {
    for (char **folder = change->new_folders; *folder; folder++) {
        g_autofree char *file = g_build_filename(rn_project_root(change->project), *folder, NULL);
        g_rmdir(file);
    }
}

/* In the history */

static void swap(RnChange *outer) {
    RnFileChange *change = outer->spare;
    change->is_done = !change->is_done;
    change->kind->update_memory(change);
    if (!change->is_done)
        unlist_new_folders(change);
}

static void clear(RnChange *outer) {
    RnFileChange *change = outer->spare;
    if (change->kind->clear)
        change->kind->clear(change);
    g_strfreev(change->new_folders);
    g_free(change);
}

void rn_file_change_apply(RnEdit edit, RnFileChange *change, const char *target) {
    change->new_folders = list_missing_folders(change->project, target);
    rn_history_apply(edit, (RnChange){swap, clear, .spare = change}, NULL);
}

/* In the order in which they were last turned. */
static GPtrArray *list_changes(const RnStep *step) {
    GPtrArray *changes = g_ptr_array_new();
    for (unsigned i = 0; i < step->changes->len; i++) {
        const RnChange *outer = step->changes->pdata[i];
        if (outer->swap == swap)
            g_ptr_array_insert(changes, ((RnFileChange *)outer->spare)->is_done ? -1 : 0, outer->spare);
    }
    return changes;
}

bool rn_step_changes_files(const RnStep *step) {
    g_autoptr(GPtrArray) changes = list_changes(step);
    return changes->len > 0;
}

bool rn_step_check_disk(const RnStep *step, GError **error) {
    g_autoptr(GPtrArray) changes = list_changes(step);
    for (unsigned i = 0; i < changes->len; i++) {
        RnFileChange *change = changes->pdata[i];
        if (change->kind->check && !change->kind->check(change, error))
            return false;
    }
    return true;
}

bool rn_step_update_disk(const RnStep *step, GError **error) {
    g_autoptr(GPtrArray) changes = list_changes(step);
    for (unsigned i = 0; i < changes->len; i++) {
        RnFileChange *change = changes->pdata[i];
        if (change->is_done == change->is_done_on_disk)
            continue;
        if (change->kind->update_disk && !change->kind->update_disk(change, error))
            return false;
        if (!change->is_done)
            remove_new_folders(change);
        change->is_done_on_disk = change->is_done;
    }
    return true;
}

/* Content */

typedef struct {
    RnFileChange base;
    RnDocument *document, *other;
} Replacement;

static void swap_content(RnFileChange *change) {
    Replacement *self = (Replacement *)change;
    rn_document_swap_content(self->document, self->other);
}

void rn_edit_replace_content(RnEdit edit, RnProject *project, RnDocument *other) {
    static const RnFileChangeKind kind = {swap_content};
    Replacement replacement = {{&kind, project}, edit.document, rn_project_adopt(project, other)};
    rn_file_change_apply(edit, g_memdup2(&replacement, sizeof replacement), NULL);
}
