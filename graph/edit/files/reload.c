#include "graph/edit/files/reload.h"

#include "graph/edit/files/files.h"
#include "graph/project/listing.h"
#include "runtime/schema/disk.h"

#include <string.h>

/* NULL if there is no file, except that the settings are then empty. */
static RnDocument *read_again(const RnProject *project, const char *path) {
    g_autofree char *file = g_build_filename(rn_project_root(project), path, NULL);
    if (g_file_test(file, G_FILE_TEST_IS_REGULAR))
        return rn_document_read(rn_project_root(project), path);
    return rn_file_kind(path) == RN_FILE_SETTINGS ? rn_document_new(path) : NULL;
}

static bool holds_same(const RnDocument *a, const RnDocument *b) {
    g_autofree char *first = rn_document_to_text(a), *second = rn_document_to_text(b);
    return first && g_strcmp0(first, second) == 0;
}

bool rn_reload_would_lose_edits(RnProject *project, const char *path) {
    RnDocument *document = rn_project_find(project, path);
    if (!document || !rn_document_is_modified(document))
        return false;
    g_autoptr(RnDocument) fresh = read_again(project, path);
    return !fresh || !holds_same(document, fresh);
}

void rn_edit_reload(RnHistory *history, RnProject *project, const char *path) {
    RnDocument *document = rn_project_find(project, path);
    g_autoptr(RnDocument) fresh = read_again(project, path);
    bool are_sound = document && fresh && !rn_document_is_broken(document) && !rn_document_is_broken(fresh);
    /* Whoever shows a document counts on its staying sound, so one that breaks is replaced by another. */
    if (!document || !fresh || (!are_sound && document->kind != RN_FILE_SETTINGS)) {
        rn_project_unlist(project, path);
        if (fresh)
            rn_project_list_document(project, rn_project_adopt(project, g_steal_pointer(&fresh)));
        return;
    }
    rn_document_set_stored(document, fresh->stored_text);
    if (!are_sound || document->kind == RN_FILE_TEXT_GRAPH)
        rn_document_swap_content(document, rn_project_adopt(project, g_steal_pointer(&fresh)));
    else if (!holds_same(document, fresh))
        rn_edit_replace_content((RnEdit){history, document}, project, g_steal_pointer(&fresh));
}

bool rn_reload_refuse(RnProject *project, RnDocument *document, GError **error) {
    g_autofree char *file = g_build_filename(rn_project_root(project), document->path, NULL);
    g_autofree char *backup = g_strconcat(file, "~", NULL), *text = rn_document_to_text(document);
    if (g_file_test(file, G_FILE_TEST_EXISTS)) {
        g_autoptr(GBytes) theirs = rn_read_file(file, error);
        if (!theirs || !rn_write_bytes(backup, theirs, error))
            return false;
    }
    if (!rn_write_file(file, text, strlen(text), error))
        return false;
    rn_document_set_stored(document, text);
    return true;
}
