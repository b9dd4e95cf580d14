#include "graph/project/project-private.h"

#include "graph/project/file-types.h"
#include "graph/project/scan.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/literal.h"

#include <glib/gstdio.h>
#include <string.h>

RnDocument *rn_project_adopt(RnProject *project, RnDocument *document) {
    g_ptr_array_add(project->owned, document);
    return document;
}

/* Returns whether it was missing. */
static bool insert_path(GPtrArray *sorted, const char *path) {
    unsigned low = 0;
    for (unsigned high = sorted->len; low < high;) {
        unsigned middle = low + (high - low) / 2;
        if (strcmp(sorted->pdata[middle], path) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    if (low < sorted->len && g_str_equal(sorted->pdata[low], path))
        return false;
    g_ptr_array_insert(sorted, (int)low, g_strdup(path));
    return true;
}

void rn_project_list_folder(RnProject *project, const char *path) {
    g_autofree char *above = rn_path_folder(path);
    if (*path && insert_path(project->folders, path))
        rn_project_list_folder(project, above);
}

void rn_project_list_file(RnProject *project, const char *path) {
    g_autofree char *folder = rn_path_folder(path);
    insert_path(project->files, path);
    rn_project_list_folder(project, folder);
}

void rn_project_list_document(RnProject *project, RnDocument *document) {
    rn_project_list_file(project, document->path);
    if (rn_project_find(project, document->path))
        return;
    g_ptr_array_add(project->documents, document);
    rn_project_sort(project);
}

RnDocument *rn_project_include(RnProject *project, RnDocument *document) {
    rn_project_list_document(project, rn_project_adopt(project, document));
    return document;
}

static void remove_paths(GPtrArray *paths, const char *top) {
    for (unsigned i = paths->len; i-- > 0;)
        if (rn_path_is_within(paths->pdata[i], top))
            g_ptr_array_remove_index(paths, i);
}

void rn_project_unlist(RnProject *project, const char *path) {
    for (unsigned i = project->documents->len; i-- > 0;)
        if (rn_path_is_within(((RnDocument *)project->documents->pdata[i])->path, path))
            g_ptr_array_remove_index(project->documents, i);
    remove_paths(project->files, path);
    remove_paths(project->folders, path);
}

static void move_paths(GPtrArray *paths, const char *from, const char *to) {
    for (unsigned i = 0; i < paths->len; i++) {
        char *moved = rn_path_move(paths->pdata[i], from, to);
        if (moved) {
            g_free(paths->pdata[i]);
            paths->pdata[i] = moved;
        }
    }
}

void rn_project_relist(RnProject *project, const char *from, const char *to) {
    for (unsigned i = 0; i < project->documents->len; i++) {
        g_autofree char *moved = rn_path_move(((RnDocument *)project->documents->pdata[i])->path, from, to);
        if (moved)
            rn_document_set_path(project->documents->pdata[i], moved);
    }
    move_paths(project->files, from, to);
    move_paths(project->folders, from, to);
    char *start = project->start_scene ? rn_path_move(project->start_scene, from, to) : NULL;
    if (start) {
        g_free(project->start_scene);
        project->start_scene = start;
    }
    rn_project_sort(project);
    g_autofree char *folder = rn_path_folder(to);
    rn_project_list_folder(project, folder);
}

/* New paths */

bool rn_project_check_path_is_free(const RnProject *project, const char *path, GError **error) {
    g_autofree char *file = g_build_filename(project->root, path, NULL);
    GStatBuf status;
    if (!rn_project_has_file(project, path) && !rn_project_has_folder(project, path) && g_lstat(file, &status) != 0)
        return true;
    g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_EXIST, _("There is a file called “%s” already."), path);
    return false;
}

static const char *find_fault_in_path(const RnProject *project, const char *path, const RnDocument *moved) {
    if (project->is_lone_graph)
        return _("This graph was opened alone. Open a project to add files to it.");
    if (!path || !*path || *path == '.' || strstr(path, "/."))
        return _("The file must be inside the project, and its name cannot start with a dot.");
    if (rn_scan_ignores(path) || g_str_has_suffix(path, "/" RN_SETTINGS_FILE))
        return _("A project leaves out files with such a name. Choose another.");
    if (!rn_file_is_graph(rn_file_kind(path)))
        return NULL;
    g_autofree char *name = rn_graph_name_of(path);
    const RnDocument *namesake = rn_project_find_graph(project, name);
    if (rn_path_is_brain(path) && strchr(path, '#'))
        return _("A brain’s path cannot have # in it.");
    if (!rn_path_is_brain(path) && !rn_is_identifier(name))
        return _("A graph’s name is one word of letters, digits and _, and cannot be one that Flow keeps for itself.");
    return namesake && namesake != moved ? _("The project has a graph of that name already.") : NULL;
}

static bool refuse(GError **error, const char *fault) {
    g_set_error_literal(error, G_FILE_ERROR, G_FILE_ERROR_INVAL, fault);
    return false;
}

bool rn_project_check_new_path(const RnProject *project, const char *path, const RnDocument *moved, GError **error) {
    const char *fault = find_fault_in_path(project, path, moved);
    return fault ? refuse(error, fault) : rn_project_check_path_is_free(project, path, error);
}

RnDocument *rn_project_make_document(RnProject *project, const char *path, GError **error) {
    g_autofree char *clean = rn_path_clean(path);
    if (!rn_project_check_new_path(project, clean, NULL, error))
        return NULL;
    RnFileKind kind = rn_file_kind(clean);
    if (kind == RN_FILE_SCENE || kind == RN_FILE_PREFAB || kind == RN_FILE_GRAPH || rn_file_is_composition(kind))
        return rn_project_adopt(project, rn_document_new(clean));
    refuse(error, _("The name must end in .scene.json, .prefab.json, .flow.json or .brain.json."));
    return NULL;
}

RnDocument *rn_project_add(RnProject *project, const char *path, GError **error) {
    RnDocument *document = rn_project_make_document(project, path, error);
    if (document)
        rn_project_list_document(project, document);
    return document;
}

static bool is_taken(const RnProject *project, const char *path) {
    g_autofree char *name = rn_graph_name_of(path);
    return !rn_project_check_path_is_free(project, path, NULL) ||
           (rn_file_is_graph(rn_file_kind(path)) && rn_project_find_graph(project, name));
}

char *rn_project_spare_path(const RnProject *project, const char *wanted) {
    char *path = g_strdup(wanted);
    for (unsigned number = 2; is_taken(project, path); number++) {
        g_free(path);
        path = rn_path_numbered(wanted, number);
    }
    return path;
}
