/* A project: a folder's documents and the names of its other files. A damaged file leaves the rest usable. */
#pragma once

#include "graph/check/scope.h"
#include "graph/project/document.h"

typedef struct RnProject RnProject;

/* Opens a folder or its project.json; a scene file, whose project then starts there; or a graph file, which runs alone
 * on one object. Fails only if `path` is none of those. Problems inside files come with the scope. */
RnProject *rn_project_open(const char *path, GError **error);
/* Opens the project around a graph file, or else that file alone, and gives its document. Other graphs of the same name
 * are left out, such as the one that it was converted from. */
RnProject *rn_project_open_around(const char *graph_file, RnDocument **document, GError **error);
/* Takes any folder for a project. Its path must be absolute and have no links in it. */
RnProject *rn_project_open_folder(const char *root);
/* The project with only the files that `keeps` agrees to. It borrows their documents, and is only for building. */
RnProject *rn_project_part(const RnProject *project, bool (*keeps)(const char *path, void *context), void *context);
void rn_project_free(RnProject *project);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RnProject, rn_project_free)

/* The nearest folder above a file that has a project.json, or else a main.scene.json; or NULL. */
char *rn_project_find_root(const char *file);

/* The folder's absolute path. */
const char *rn_project_root(const RnProject *project);
/* From the settings, or else the folder's or lone graph's. */
const char *rn_project_name(const RnProject *project);
/* A path, which may name no document. */
char *rn_project_start_scene(const RnProject *project);
/* Starts builds at another scene than the settings name, without changing them. NULL goes back to theirs. */
void rn_project_set_start_scene(RnProject *project, const char *path);
/* What that was last given. */
const char *rn_project_chosen_scene(const RnProject *project);
/* Whether it is one graph file. Its scene and settings are then made up, and are never saved. */
bool rn_project_is_lone_graph(const RnProject *project);

/* Of RnDocument, sorted by path. One that leaves the project stays in memory until the project is freed. */
const GPtrArray *rn_project_documents(const RnProject *project);
/* The paths of all files, those of documents too, sorted. Hidden files and built games are left out. */
const GPtrArray *rn_project_files(const RnProject *project);
bool rn_project_has_file(const RnProject *project, const char *path);
bool rn_project_has_document(const RnProject *project, const RnDocument *document);
/* The same for folders, empty ones too. */
const GPtrArray *rn_project_folders(const RnProject *project);
bool rn_project_has_folder(const RnProject *project, const char *path);
/* A file's bytes. They are kept, so each call gives a reference to the same ones until the file changes. */
GBytes *rn_project_read_asset(const RnProject *project, const char *path, GError **error);
/* The bytes of all its files, as of when its folder was last looked through. */
gint64 rn_project_size_on_disk(const RnProject *project);
/* Warnings about other files that had to be left out. */
const RnDiagnostics *rn_project_skipped_files(const RnProject *project);

/* These give NULL if there is none. */
RnDocument *rn_project_find(const RnProject *project, const char *path);
RnDocument *rn_project_find_graph(const RnProject *project, const char *name);
/* Never NULL, but may be broken. Without a project.json it is empty, and is saved only once it has been changed. */
RnDocument *rn_project_settings(const RnProject *project);

/* Adds an empty scene, prefab or JSON graph, which the next save writes. Fails, with a sentence for the designer, if
 * the path is taken or leaves the project, or a graph's name is taken or is no identifier. */
RnDocument *rn_project_add(RnProject *project, const char *path, GError **error);

/* `wanted`, or if that or its graph's name is taken, the same with a number. */
char *rn_project_spare_path(const RnProject *project, const char *wanted);

/* Makes a text graph, whose scope has been finished, a JSON graph in the same document and the same RnGraph. Writes
 * PATH.json and renames PATH to PATH~, which keeps its comments. Fails unless it is whole. */
bool rn_project_convert_graph(RnProject *project, RnDocument *document, GError **error);

bool rn_project_is_modified(RnProject *project);
/* From paths to what rn_document_unsaved_text() gives, where that is something. */
GHashTable *rn_project_unsaved_texts(RnProject *project);
/* Saves every modified document. Goes on after a failure, and gives the first. */
bool rn_project_save(RnProject *project, GError **error);
