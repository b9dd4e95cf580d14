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

/* Takes it from `earlier`, if that has it as `text` says. A text graph's nodes depend on the other graphs. */
static RnDocument *take_unchanged(RnProject *earlier, const char *path, const char *text) {
    RnDocument *document = earlier && text ? rn_project_find(earlier, path) : NULL;
    unsigned index;
    if (!document || document->kind == RN_FILE_TEXT_GRAPH || g_strcmp0(document->stored_text, text) != 0 ||
        !g_ptr_array_find(earlier->owned, document, &index))
        return NULL;
    return g_ptr_array_steal_index_fast(earlier->owned, index);
}

static gboolean is_unlisted(void *path, void *asset, void *project) {
    return !rn_project_has_file(project, path);
}

RnProject *rn_snapshot_reopen(RnSnapshot *snapshot, RnProject *earlier) {
    RnProject *project = g_steal_pointer(&snapshot->project);
    GHashTableIter each;
    g_hash_table_iter_init(&each, snapshot->texts);
    for (void *path, *text; g_hash_table_iter_next(&each, &path, &text);) {
        RnDocument *document = take_unchanged(earlier, path, text);
        if (!document)
            document = text ? rn_document_parse(path, text) : rn_document_read(project->root, path);
        g_ptr_array_add(project->documents, rn_project_adopt(project, document));
    }
    rn_project_sort(project);
    if (earlier) {
        g_hash_table_unref(project->assets);
        project->assets = g_hash_table_ref(earlier->assets);
        g_hash_table_foreach_remove(project->assets, is_unlisted, project);
        rn_project_free(earlier);
    }
    return project;
}

RnProject *rn_snapshot_open(RnSnapshot *snapshot) {
    return rn_snapshot_reopen(snapshot, NULL);
}
