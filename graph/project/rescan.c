#include "graph/project/rescan.h"

#include "graph/project/file-types.h"
#include "graph/project/project-private.h"
#include "graph/project/scan.h"

static bool differs_from_disk(const RnProject *project, const RnDocument *document) {
    g_autofree char *file = g_build_filename(project->root, document->path, NULL);
    g_autofree char *text = rn_read_text(file, document->path, NULL);
    if (text || g_file_test(file, G_FILE_TEST_EXISTS))
        return g_strcmp0(text, document->stored_text) != 0;
    if (document->kind != RN_FILE_SETTINGS)
        return document->stored_text || rn_document_is_broken(document);
    g_autoptr(RnDocument) empty = rn_document_new(RN_SETTINGS_FILE);
    return g_strcmp0(document->stored_text, empty->stored_text) != 0;
}

static bool are_equal(const GPtrArray *a, const GPtrArray *b) {
    for (unsigned i = 0; i < MIN(a->len, b->len); i++)
        if (!g_str_equal(a->pdata[i], b->pdata[i]))
            return false;
    return a->len == b->len;
}

static bool has_same_stamp(const RnProject *project, GHashTable *old_stamps, const char *path) {
    return rn_stamps_equal(g_hash_table_lookup(old_stamps, path), g_hash_table_lookup(project->stamps, path));
}

/* Without a stamp, it is looked at again next time. */
static void note_outdated(RnProject *project, const char *path, GPtrArray *outdated) {
    g_hash_table_remove(project->stamps, path);
    g_ptr_array_add(outdated, g_strdup(path));
}

static void rescan_lone_graph(const RnProject *project, GPtrArray *outdated) {
    const RnDocument *graph = rn_project_lone_graph(project);
    if (graph && differs_from_disk(project, graph))
        g_ptr_array_add(outdated, g_strdup(graph->path));
}

bool rn_project_rescan(RnProject *project, GPtrArray *outdated) {
    if (project->is_lone_graph) {
        rescan_lone_graph(project, outdated);
        return false;
    }
    g_autoptr(GPtrArray) old_files = project->files;
    g_autoptr(GPtrArray) old_folders = project->folders;
    g_autoptr(GHashTable) old_stamps = project->stamps;
    g_autoptr(RnDiagnostics) old_skipped = project->skipped;
    project->files = g_ptr_array_new_with_free_func(g_free);
    project->folders = g_ptr_array_new_with_free_func(g_free);
    project->stamps = rn_stamps_new();
    project->skipped = rn_diagnostics_new();
    rn_scan(&(RnScan){project->root, project->files, project->folders, project->stamps, project->skipped});
    rn_project_sort(project);

    bool has_changed = project->skipped->len != old_skipped->len;
    for (unsigned i = 0; i < project->files->len; i++) {
        const char *path = project->files->pdata[i];
        if (has_same_stamp(project, old_stamps, path) || rn_project_find(project, path))
            continue;
        if (rn_file_kind(path) == RN_FILE_ASSET)
            has_changed = true;
        else
            note_outdated(project, path, outdated);
    }
    for (unsigned i = 0; i < project->documents->len; i++) {
        const RnDocument *document = project->documents->pdata[i];
        rn_project_list_file(project, document->path);
        if (!has_same_stamp(project, old_stamps, document->path) && differs_from_disk(project, document))
            note_outdated(project, document->path, outdated);
    }
    return has_changed || !are_equal(old_files, project->files) || !are_equal(old_folders, project->folders);
}
