/* A document: one file of a project that is edited rather than merely used. docs/files.md describes each kind.
 * The struct is open to read. The editor changes `json` and `graph` in place, through graph/edit. */
#pragma once

#include "graph/model/brain.h"
#include "graph/model/graph.h"
#include "runtime/schema/json.h"

#define RN_SETTINGS_FILE "project.json"
#define RN_DEFAULT_SCENE "main.scene.json"

typedef enum {
    RN_FILE_ASSET,      /* Anything else. It has no document. */
    RN_FILE_SETTINGS,   /* project.json */
    RN_FILE_SCENE,      /* NAME.scene.json */
    RN_FILE_PREFAB,     /* NAME.prefab.json */
    RN_FILE_EFFECT,     /* NAME.effect.json */
    RN_FILE_TIMELINE,   /* NAME.timeline.json */
    RN_FILE_GRAPH,      /* NAME.flow.json or NAME.brain.json */
    RN_FILE_TEXT_GRAPH, /* NAME.flow or NAME.brain. It is never saved: see rn_project_convert_graph(). */
} RnFileKind;

/* By a path from the project's root. */
RnFileKind rn_file_kind(const char *path);
/* The ending that makes a file a document, such as ".scene.json"; or NULL. */
const char *rn_document_ending(const char *path);
/* Each of those, by an index from 0; NULL after the last. */
const char *rn_document_endings(unsigned index);
/* The base name up to its first dot. */
char *rn_file_stem(const char *path);

static inline bool rn_file_is_graph(RnFileKind kind) {
    return kind == RN_FILE_GRAPH || kind == RN_FILE_TEXT_GRAPH;
}

/* See composition.h. */
static inline bool rn_file_is_composition(RnFileKind kind) {
    return kind == RN_FILE_EFFECT || kind == RN_FILE_TIMELINE;
}

/* Whether it is a graph that objects have as a component, which a brain is not. */
bool rn_file_is_component(const char *path);

typedef struct {
    RnFileKind kind;
    char *path; /* From the project's root. */
    /* All but graphs have `json`, as it was typed and with its unknown keys. Their outline is
     * sound: "objects" and "children" are arrays of objects, each has a text "id", and "components" is an object of
     * objects. Other values may be anything, so read them through rn_literal_clean(). */
    JsonObject *json;
    RnGraph *graph;
    RnDiagnostics *problems; /* What reading it reported. */
    RnJsonLines *lines;      /* May be NULL. */
    /* Private: the text on disk, and how we would spell the same content. */
    char *stored_text, *stored_spelling;
    /* See rn_document_unsaved_text(). */
    char *unsaved_text;
    bool is_touched;
} RnDocument;

/* Reads `path` under the folder `root`. A file that is missing, broken or newer gives a broken document. */
RnDocument *rn_document_read(const char *root, const char *path);
/* The same from decoded text, which it takes to be its file's. */
RnDocument *rn_document_parse(const char *path, const char *text);
/* An empty document that has no file yet. `path` must be of a kind that is saved. */
RnDocument *rn_document_new(const char *path);
void rn_document_free(RnDocument *document);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RnDocument, rn_document_free)

/* A broken document has only its problems, and is never saved. */
static inline bool rn_document_is_broken(const RnDocument *document) {
    return !document->json && !document->graph;
}

/* Whether it holds all that its file says. A text graph does once a scope has given it its nodes without errors. */
static inline bool rn_document_is_whole(const RnDocument *document) {
    return document->json || (document->graph && !document->graph->syntax);
}

/* What saving would write; NULL for a broken document or a text graph. */
char *rn_document_to_text(const RnDocument *document);
/* Whether its content differs from its file's, however that file is spelled. Costs as much as writing it. */
bool rn_document_is_modified(RnDocument *document);
/* A copy of what saving would write, or NULL if that is nothing. It is worked out again only once whoever changed the
 * document has set `is_touched`. */
char *rn_document_unsaved_text(RnDocument *document);
/* Spares the first of those two from reading the file again. The document must be as it was read. */
void rn_document_note_spelling(RnDocument *document);
/* Writes it atomically if it is modified. After a failure the file and the edits are as they were. */
bool rn_document_save(RnDocument *document, const char *root, GError **error);
/* Fails if there is a broken or newer file at `path`, which must never be overwritten. */
bool rn_document_can_replace(const char *root, const char *path, GError **error);

/* Swaps what two documents of one path hold. Each keeps its idea of what is on disk. */
void rn_document_swap_content(RnDocument *a, RnDocument *b);
/* Notes what its file holds now, or with NULL that it has none. */
void rn_document_set_stored(RnDocument *document, const char *text);
/* Gives it, its graph and its problems another path of the same kind. */
void rn_document_set_path(RnDocument *document, const char *path);

/* About how many bytes its file has, which is what most work on it grows with. */
size_t rn_document_weight(const RnDocument *document);
/* What can be checked in a few milliseconds. */
enum {
    RN_LIGHT_WEIGHT = 100000
};
/* Adds copies of `problems` to `diagnostics`, which may be NULL. */
void rn_repeat_problems(const RnDiagnostics *problems, RnDiagnostics *diagnostics);

/* Visits each object of a scene or prefab, parents first. `parent` is NULL at the top. */
typedef void (*RnObjectVisitor)(JsonObject *object, JsonObject *parent, void *context);
void rn_document_visit_objects(const RnDocument *document, RnObjectVisitor visit, void *context);

/* The name of an object of a scene or prefab, which is its id unless it has one of its own. */
const char *rn_scene_object_name(JsonObject *object);
