#include "graph/edit/files/draft.h"

#include "graph/edit/files/files.h"
#include "runtime/schema/literal.h"

#include <string.h>

/* For each document: its path, the checksum of the file that it was edited from, and its text. */
#define DRAFT_TYPE "a(sss)"

char *rn_draft_path(const RnProject *project) {
    const char *lone = rn_project_is_lone_graph(project) ? rn_project_name(project) : "";
    g_autofree char *key = g_strconcat(rn_project_root(project), "\n", lone, NULL);
    g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_SHA256, key, -1);
    return g_build_filename(g_get_user_state_dir(), "runnel", "drafts", name, NULL);
}

static char *checksum_of_file(const RnDocument *document) {
    const char *text = document ? document->stored_text : NULL;
    return text ? g_compute_checksum_for_string(G_CHECKSUM_MD5, text, -1) : g_strdup("");
}

GBytes *rn_draft_of_project(RnProject *project) {
    g_autoptr(GHashTable) texts = rn_project_unsaved_texts(project);
    if (g_hash_table_size(texts) == 0)
        return NULL;
    GVariantBuilder entries;
    g_variant_builder_init(&entries, G_VARIANT_TYPE(DRAFT_TYPE));
    const GPtrArray *documents = rn_project_documents(project);
    for (unsigned i = 0; i < documents->len; i++) {
        const RnDocument *document = documents->pdata[i];
        const char *text = g_hash_table_lookup(texts, document->path);
        g_autofree char *checksum = text ? checksum_of_file(document) : NULL;
        if (text)
            g_variant_builder_add(&entries, "(sss)", document->path, checksum, text);
    }
    g_autoptr(GVariant) draft = g_variant_ref_sink(g_variant_builder_end(&entries));
    return g_variant_get_data_as_bytes(draft);
}

static void clear_drafted(void *drafted) {
    g_clear_pointer(&((RnDrafted *)drafted)->document, rn_document_free);
}

static bool can_be_drafted(const char *path) {
    g_autofree char *clean = rn_path_clean(path);
    return g_strcmp0(clean, path) == 0 && rn_file_kind(path) != RN_FILE_ASSET &&
           rn_file_kind(path) != RN_FILE_TEXT_GRAPH;
}

GArray *rn_draft_read(GBytes *draft, const RnProject *project) {
    GArray *all = g_array_new(FALSE, FALSE, sizeof(RnDrafted));
    g_array_set_clear_func(all, clear_drafted);
    g_autoptr(GVariant) entries =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(DRAFT_TYPE), draft, FALSE));
    for (size_t i = 0; i < g_variant_n_children(entries); i++) {
        g_autofree char *path = NULL, *checksum = NULL, *text = NULL;
        g_variant_get_child(entries, i, "(sss)", &path, &checksum, &text);
        const RnDocument *present = rn_project_find(project, path);
        g_autofree char *present_text = present ? rn_document_to_text(present) : NULL;
        g_autofree char *present_checksum = checksum_of_file(present);
        g_autoptr(RnDocument) document =
            can_be_drafted(path) && g_strcmp0(text, present_text) != 0 ? rn_document_parse(path, text) : NULL;
        if (document && !rn_document_is_broken(document))
            g_array_append_val(all,
                               ((RnDrafted){g_steal_pointer(&document), !g_str_equal(checksum, present_checksum)}));
    }
    return all;
}

/* Where the drafted content is to go, or NULL if it has no place. */
static RnDocument *find_home(RnHistory *history, RnProject *project, const char *path) {
    RnDocument *present = rn_project_find(project, path);
    if (present && (!rn_document_is_broken(present) || present->kind == RN_FILE_SETTINGS))
        return present;
    g_autofree char *spare = rn_project_spare_path(project, path);
    return rn_edit_add_document(history, project, spare, NULL);
}

char *rn_edit_restore_draft(RnHistory *history, RnProject *project, GArray *drafted) {
    char *first = NULL;
    for (unsigned i = 0; i < drafted->len; i++) {
        RnDocument **document = &g_array_index(drafted, RnDrafted, i).document;
        RnDocument *home = find_home(history, project, (*document)->path);
        if (!home)
            continue;
        rn_document_set_path(*document, home->path);
        rn_edit_replace_content((RnEdit){history, home}, project, g_steal_pointer(document));
        first = first ? first : g_strdup(home->path);
    }
    return first;
}
