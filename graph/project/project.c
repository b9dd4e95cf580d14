#include "graph/project/project-private.h"

#include "graph/json/graph-json.h"
#include "graph/project/scan.h"
#include "graph/text/text.h"
#include "runtime/schema/disk.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/literal.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static int compare_documents(const void *a, const void *b) {
    return strcmp((*(RnDocument *const *)a)->path, (*(RnDocument *const *)b)->path);
}

void rn_project_sort(RnProject *project) {
    g_ptr_array_sort(project->files, compare_paths);
    g_ptr_array_sort(project->folders, compare_paths);
    g_ptr_array_sort(project->documents, compare_documents);
}

RnProject *rn_project_new(const char *root, const char *name) {
    RnProject *project = g_new(RnProject, 1);
    *project = (RnProject){
        .root = g_strdup(root),
        .fallback_name = g_filename_display_basename(name),
        .documents = g_ptr_array_new(),
        .files = g_ptr_array_new_with_free_func(g_free),
        .folders = g_ptr_array_new_with_free_func(g_free),
        .owned = g_ptr_array_new_with_free_func((GDestroyNotify)rn_document_free),
        .skipped = rn_diagnostics_new(),
        .stamps = rn_stamps_new(),
        .assets = rn_asset_cache_new(),
    };
    return project;
}

RnProject *rn_project_part(const RnProject *project, bool (*keeps)(const char *path, void *context), void *context) {
    RnProject *part = rn_project_new(project->root, project->fallback_name);
    part->start_scene = g_strdup(project->start_scene);
    part->is_lone_graph = project->is_lone_graph;
    g_hash_table_unref(part->assets);
    part->assets = g_hash_table_ref(project->assets);
    g_ptr_array_unref(part->skipped);
    part->skipped = g_ptr_array_ref(project->skipped);
    for (unsigned i = 0; i < project->files->len; i++)
        if (keeps(project->files->pdata[i], context))
            g_ptr_array_add(part->files, g_strdup(project->files->pdata[i]));
    for (unsigned i = 0; i < project->documents->len; i++)
        if (keeps(((RnDocument *)project->documents->pdata[i])->path, context))
            g_ptr_array_add(part->documents, project->documents->pdata[i]);
    return part;
}

void rn_project_free(RnProject *project) {
    g_free(project->root);
    g_free(project->fallback_name);
    g_free(project->start_scene);
    g_ptr_array_unref(project->documents);
    g_ptr_array_unref(project->files);
    g_ptr_array_unref(project->folders);
    g_ptr_array_unref(project->owned);
    g_ptr_array_unref(project->skipped);
    g_hash_table_unref(project->stamps);
    g_hash_table_unref(project->assets);
    g_free(project);
}

/* Opening */

static bool folder_has(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

static char *find_folder_with(const char *file, const char *name) {
    g_autofree char *folder = g_canonicalize_filename(file, NULL);
    while (strcmp(folder, "/") != 0 && strcmp(folder, "//") != 0) {
        g_autofree char *below = folder;
        folder = g_path_get_dirname(below);
        if (folder_has(folder, name))
            return g_steal_pointer(&folder);
    }
    return NULL;
}

char *rn_project_find_root(const char *file) {
    char *root = find_folder_with(file, RN_SETTINGS_FILE);
    return root ? root : find_folder_with(file, RN_DEFAULT_SCENE);
}

RnProject *rn_project_open_folder(const char *root) {
    RnProject *project = rn_project_new(root, root);
    rn_scan(&(RnScan){root, project->files, project->folders, project->stamps, project->skipped});
    for (unsigned i = 0; i < project->files->len; i++)
        if (rn_file_kind(project->files->pdata[i]) != RN_FILE_ASSET)
            g_ptr_array_add(project->documents,
                            rn_project_adopt(project, rn_document_read(root, project->files->pdata[i])));
    rn_project_sort(project);
    if (!rn_project_settings(project))
        rn_project_include(project, rn_document_new(RN_SETTINGS_FILE));
    return project;
}

static RnDocument *make_lone_scene(const char *path, const char *graph_name) {
    JsonObject *components = json_object_new(), *object = json_object_new(), *fields = json_object_new();
    if (rn_path_is_brain(path))
        json_object_set_string_member(fields, "behavior", path);
    json_object_set_object_member(components, rn_path_is_brain(path) ? "aiBrain" : graph_name, fields);
    json_object_set_string_member(object, "id", graph_name);
    json_object_set_object_member(object, "components", components);
    RnDocument *scene = rn_document_new(RN_DEFAULT_SCENE);
    json_array_add_object_element(json_object_get_array_member(scene->json, "objects"), object);
    return scene;
}

static RnProject *open_lone_graph(const char *file) {
    g_autofree char *folder = g_path_get_dirname(file);
    g_autofree char *path = g_path_get_basename(file);
    g_autofree char *name = rn_file_stem(file);
    RnProject *project = rn_project_new(folder, name);
    project->is_lone_graph = true;
    rn_project_include(project, rn_document_read(folder, path));
    rn_project_include(project, rn_document_new(RN_SETTINGS_FILE));
    rn_project_include(project, make_lone_scene(path, name));
    return project;
}

static const char *path_under(const char *root, const char *file) {
    return file + strlen(root) + !g_str_has_suffix(root, "/");
}

static RnProject *open_scene(const char *file) {
    g_autofree char *root = rn_project_find_root(file);
    if (!root)
        root = g_path_get_dirname(file);
    RnProject *project = rn_project_open_folder(root);
    rn_project_set_start_scene(project, path_under(root, file));
    return project;
}

static RnProject *refuse_path(const char *path, const char *reason, GError **error) {
    g_autofree char *name = g_filename_display_name(path);
    g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_INVAL, "%s: %s", name, reason);
    return NULL;
}

RnProject *rn_project_open(const char *path, GError **error) {
    g_autofree char *real = realpath(path, NULL);
    if (!real) {
        rn_set_file_error(error, path, errno);
        return NULL;
    }
    if (g_file_test(real, G_FILE_TEST_IS_DIR)) {
        if (folder_has(real, RN_SETTINGS_FILE) || folder_has(real, RN_DEFAULT_SCENE))
            return rn_project_open_folder(real);
        return refuse_path(path, _("This folder is not a project: it has no project.json and no main.scene.json."),
                           error);
    }
    g_autofree char *folder = g_path_get_dirname(real);
    g_autofree char *name = g_path_get_basename(real);
    RnFileKind kind = rn_file_kind(name);
    if (!g_utf8_validate(name, -1, NULL) || *name == '.')
        return refuse_path(path, _("A project cannot use this file’s name. Rename it."), error);
    if (kind == RN_FILE_SETTINGS)
        return rn_project_open_folder(folder);
    if (kind == RN_FILE_SCENE)
        return open_scene(real);
    if (rn_file_is_graph(kind))
        return open_lone_graph(real);
    return refuse_path(path, _("This is not a project folder, a .scene.json file or a graph."), error);
}

static bool is_graph_named(const RnDocument *document, const char *name) {
    g_autofree char *own =
        rn_file_is_graph(document->kind) && !document->graph ? rn_graph_name_of(document->path) : NULL;
    return name && g_strcmp0(document->graph ? document->graph->name : own, name) == 0;
}

RnDocument *rn_project_lone_graph(const RnProject *project) {
    for (unsigned i = 0; i < project->documents->len; i++)
        if (rn_file_is_graph(((RnDocument *)project->documents->pdata[i])->kind))
            return project->documents->pdata[i];
    return NULL;
}

RnProject *rn_project_open_around(const char *graph_file, RnDocument **document, GError **error) {
    g_autofree char *real = realpath(graph_file, NULL);
    if (real && (!rn_file_is_graph(rn_file_kind(real)) || g_file_test(real, G_FILE_TEST_IS_DIR)))
        return refuse_path(graph_file, _("This is not a .flow, .flow.json, .brain or .brain.json file."), error);
    g_autofree char *root = real ? rn_project_find_root(real) : NULL;
    g_autoptr(RnProject) around = root ? rn_project_open_folder(root) : NULL;
    *document = around ? rn_project_find(around, path_under(root, real)) : NULL;
    if (!*document) {
        RnProject *alone = rn_project_open(graph_file, error);
        *document = alone ? rn_project_lone_graph(alone) : NULL;
        return alone;
    }
    g_autofree char *name = rn_graph_name_of((*document)->path);
    for (unsigned i = around->documents->len; i-- > 0;)
        if (around->documents->pdata[i] != *document && is_graph_named(around->documents->pdata[i], name))
            g_ptr_array_remove_index(around->documents, i);
    return g_steal_pointer(&around);
}

/* Asking */

const char *rn_project_root(const RnProject *project) {
    return project->root;
}

const char *rn_project_name(const RnProject *project) {
    const char *name = rn_settings_get_string(rn_project_settings(project)->json, "name", "");
    return *name ? name : project->fallback_name;
}

char *rn_project_start_scene(const RnProject *project) {
    if (project->start_scene)
        return g_strdup(project->start_scene);
    const char *typed = rn_settings_get_string(rn_project_settings(project)->json, "startScene", "");
    g_autofree char *path = rn_path_clean(typed);
    return g_strdup(path && *path ? path : RN_DEFAULT_SCENE);
}

void rn_project_set_start_scene(RnProject *project, const char *path) {
    char *copy = g_strdup(path);
    g_free(project->start_scene);
    project->start_scene = copy;
}

const char *rn_project_chosen_scene(const RnProject *project) {
    return project->start_scene;
}

bool rn_project_is_lone_graph(const RnProject *project) {
    return project->is_lone_graph;
}

const GPtrArray *rn_project_documents(const RnProject *project) {
    return project->documents;
}

const GPtrArray *rn_project_files(const RnProject *project) {
    return project->files;
}

const GPtrArray *rn_project_folders(const RnProject *project) {
    return project->folders;
}

const RnDiagnostics *rn_project_skipped_files(const RnProject *project) {
    return project->skipped;
}

static void **search(const GPtrArray *sorted, const void *key, GCompareFunc compare) {
    return sorted->len > 0 ? bsearch(&key, sorted->pdata, sorted->len, sizeof(void *), compare) : NULL;
}

bool rn_project_has_file(const RnProject *project, const char *path) {
    return search(project->files, path, compare_paths) != NULL;
}

bool rn_project_has_folder(const RnProject *project, const char *path) {
    return search(project->folders, path, compare_paths) != NULL;
}

bool rn_project_has_document(const RnProject *project, const RnDocument *document) {
    return document && rn_project_find(project, document->path) == document;
}

RnDocument *rn_project_find(const RnProject *project, const char *path) {
    void **found = search(project->documents, &(RnDocument){.path = (char *)path}, compare_documents);
    return found ? *found : NULL;
}

RnDocument *rn_project_find_graph(const RnProject *project, const char *name) {
    for (unsigned i = 0; i < project->documents->len; i++)
        if (is_graph_named(project->documents->pdata[i], name))
            return project->documents->pdata[i];
    return NULL;
}

RnDocument *rn_project_settings(const RnProject *project) {
    return rn_project_find(project, RN_SETTINGS_FILE);
}

/* Changing */

static void forget_text(RnGraph *graph, const char *path) {
    g_free(graph->file);
    graph->file = g_strdup(path);
    rn_text_forget_lines(graph);
}

bool rn_project_convert_graph(RnProject *project, RnDocument *document, GError **error) {
    g_assert(document->kind == RN_FILE_TEXT_GRAPH);
    if (!rn_document_is_whole(document)) {
        g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_INVAL,
                    _("%s has errors, so part of it would be lost. Mend them in a text editor first."), document->path);
        return false;
    }
    g_autofree char *path = g_strconcat(document->path, ".json", NULL);
    g_autofree char *old_file = g_build_filename(project->root, document->path, NULL);
    g_autofree char *new_file = g_build_filename(project->root, path, NULL);
    g_autofree char *backup = g_strconcat(old_file, "~", NULL);
    g_autofree char *text = rn_graph_to_json(document->graph);
    if (!rn_project_check_path_is_free(project, path, error) || !rn_write_file(new_file, text, strlen(text), error))
        return false;
    if (g_rename(old_file, backup) != 0) {
        rn_set_file_error(error, old_file, errno);
        g_unlink(new_file);
        return false;
    }

    forget_text(document->graph, path);
    void **listed = search(project->files, document->path, compare_paths);
    g_free(*listed);
    *listed = g_strdup(path);
    g_free(document->path);
    g_free(document->stored_text);
    document->kind = RN_FILE_GRAPH;
    document->path = g_steal_pointer(&path);
    document->stored_text = g_steal_pointer(&text);
    rn_project_sort(project);
    return true;
}

static bool is_made_up(const RnProject *project, const RnDocument *document) {
    return project->is_lone_graph && !rn_file_is_graph(document->kind);
}

bool rn_project_is_modified(RnProject *project) {
    for (unsigned i = 0; i < project->documents->len; i++)
        if (!is_made_up(project, project->documents->pdata[i]) && rn_document_is_modified(project->documents->pdata[i]))
            return true;
    return false;
}

GHashTable *rn_project_unsaved_texts(RnProject *project) {
    GHashTable *texts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (unsigned i = 0; i < project->documents->len; i++) {
        RnDocument *document = project->documents->pdata[i];
        char *text = is_made_up(project, document) ? NULL : rn_document_unsaved_text(document);
        if (text)
            g_hash_table_insert(texts, g_strdup(document->path), text);
    }
    return texts;
}

bool rn_project_save(RnProject *project, GError **error) {
    bool all_saved = true;
    for (unsigned i = 0; i < project->documents->len; i++) {
        RnDocument *document = project->documents->pdata[i];
        if (!is_made_up(project, document) && !rn_document_save(document, project->root, all_saved ? error : NULL))
            all_saved = false;
    }
    return all_saved;
}
