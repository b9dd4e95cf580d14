#include "graph/project/snapshot.h"

#include "graph/project/project-private.h"

struct RnSnapshot {
    RnProject *project; /* With its files, but no documents yet. */
    GHashTable *texts;  /* By path. NULL for a file that could not be read. */
};

static void copy_paths(GPtrArray *to, const GPtrArray *from) {
    for (unsigned i = 0; i < from->len; i++)
        g_ptr_array_add(to, g_strdup(from->pdata[i]));
}

RnSnapshot *rn_snapshot_new(RnProject *project) {
    RnSnapshot *snapshot = g_new(RnSnapshot, 1);
    *snapshot = (RnSnapshot){rn_project_new(project->root, project->fallback_name),
                             g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    snapshot->project->is_lone_graph = project->is_lone_graph;
    snapshot->project->start_scene = g_strdup(project->start_scene);
    copy_paths(snapshot->project->files, project->files);
    copy_paths(snapshot->project->folders, project->folders);
    for (unsigned i = 0; i < project->documents->len; i++) {
        RnDocument *document = project->documents->pdata[i];
        char *text = rn_document_unsaved_text(document);
        g_hash_table_insert(snapshot->texts, g_strdup(document->path), text ? text : g_strdup(document->stored_text));
    }
    return snapshot;
}

void rn_snapshot_free(RnSnapshot *snapshot) {
    g_clear_pointer(&snapshot->project, rn_project_free);
    g_hash_table_unref(snapshot->texts);
    g_free(snapshot);
}

static void add_document(void *path, void *text, void *data) {
    RnProject *project = data;
    RnDocument *document = text ? rn_document_parse(path, text) : rn_document_read(project->root, path);
    g_ptr_array_add(project->documents, rn_project_adopt(project, document));
}

RnProject *rn_snapshot_open(RnSnapshot *snapshot) {
    g_hash_table_foreach(snapshot->texts, add_document, snapshot->project);
    rn_project_sort(snapshot->project);
    return g_steal_pointer(&snapshot->project);
}
