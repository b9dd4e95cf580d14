#include "graph/project/document.h"

#include "graph/json/graph-json.h"
#include "graph/project/composition-json.h"
#include "graph/project/scene-json.h"
#include "graph/text/text.h"
#include "runtime/schema/disk.h"
#include "runtime/schema/i18n.h"

#include <glib/gstdio.h>
#include <string.h>

enum {
    NODE_WEIGHT = 150, /* About the bytes of a node's line. */
};

static const struct {
    const char *suffix;
    RnFileKind kind;
} document_suffixes[] = {
    {".scene.json", RN_FILE_SCENE},  {".prefab.json", RN_FILE_PREFAB},       {".flow.json", RN_FILE_GRAPH},
    {".brain.json", RN_FILE_GRAPH},  {".flow", RN_FILE_TEXT_GRAPH},          {".brain", RN_FILE_TEXT_GRAPH},
    {RN_VFX_ENDING, RN_FILE_EFFECT}, {RN_TIMELINE_ENDING, RN_FILE_TIMELINE},
};

RnFileKind rn_file_kind(const char *path) {
    for (size_t i = 0; i < G_N_ELEMENTS(document_suffixes); i++)
        if (g_str_has_suffix(path, document_suffixes[i].suffix))
            return document_suffixes[i].kind;
    return strcmp(path, RN_SETTINGS_FILE) == 0 ? RN_FILE_SETTINGS : RN_FILE_ASSET;
}

bool rn_file_is_component(const char *path) {
    return rn_file_is_graph(rn_file_kind(path)) && !rn_path_is_brain(path);
}

const char *rn_document_ending(const char *path) {
    for (size_t i = 0; i < G_N_ELEMENTS(document_suffixes); i++)
        if (g_str_has_suffix(path, document_suffixes[i].suffix))
            return document_suffixes[i].suffix;
    return NULL;
}

const char *rn_document_endings(unsigned index) {
    return index < G_N_ELEMENTS(document_suffixes) ? document_suffixes[index].suffix : NULL;
}

char *rn_file_stem(const char *path) {
    g_autofree char *base = g_path_get_basename(path);
    return g_strndup(base, strcspn(base, "."));
}

static RnDocument *new_broken(const char *path) {
    RnDocument *document = g_new(RnDocument, 1);
    *document = (RnDocument){.kind = rn_file_kind(path), .path = g_strdup(path), .problems = rn_diagnostics_new()};
    return document;
}

static void parse(RnDocument *document, const char *text) {
    if (document->kind == RN_FILE_GRAPH) {
        document->graph = rn_graph_from_json(text, document->path, document->problems);
    } else if (document->kind == RN_FILE_TEXT_GRAPH) {
        document->graph = rn_text_parse(text, document->path, document->problems);
    } else {
        g_autoptr(JsonObject) json = rn_outline_parse(text, document->path, &document->lines, document->problems);
        RnFileOutline outline = {document->path, document->lines, document->problems};
        if (json && (rn_file_is_composition(document->kind) ? rn_composition_check_outline
                                                            : rn_scene_check_outline)(&outline, json, document->kind))
            document->json = g_steal_pointer(&json);
    }
}

RnDocument *rn_document_read(const char *root, const char *path) {
    RnDocument *document = new_broken(path);
    g_autofree char *file = g_build_filename(root, path, NULL);
    document->stored_text = rn_read_text(file, path, document->problems);
    if (document->stored_text)
        parse(document, document->stored_text);
    return document;
}

RnDocument *rn_document_parse(const char *path, const char *text) {
    RnDocument *document = new_broken(path);
    document->stored_text = g_strdup(text);
    parse(document, text);
    return document;
}

RnDocument *rn_document_new(const char *path) {
    RnDocument *document = new_broken(path);
    document->is_touched = true;
    g_assert(document->kind != RN_FILE_ASSET && document->kind != RN_FILE_TEXT_GRAPH);
    if (document->kind == RN_FILE_GRAPH) {
        document->graph = rn_graph_new(path);
        return document;
    }
    document->json = json_object_new();
    if (document->kind == RN_FILE_SCENE) {
        json_object_set_array_member(document->json, "objects", json_array_new());
    } else if (document->kind == RN_FILE_PREFAB) {
        g_autofree char *id = rn_file_stem(path);
        JsonObject *object = json_object_new();
        json_object_set_string_member(object, "id", id);
        json_object_set_object_member(document->json, "object", object);
    } else if (document->kind == RN_FILE_SETTINGS) {
        /* Empty settings mean the same as no file. */
        document->stored_text = rn_document_to_text(document);
    }
    return document;
}

void rn_document_free(RnDocument *document) {
    g_free(document->path);
    g_clear_pointer(&document->json, json_object_unref);
    g_clear_pointer(&document->graph, rn_graph_free);
    g_ptr_array_unref(document->problems);
    rn_json_lines_free(document->lines);
    g_free(document->stored_text);
    g_free(document->stored_spelling);
    g_free(document->unsaved_text);
    g_free(document);
}

char *rn_document_to_text(const RnDocument *document) {
    if (document->json && rn_file_is_composition(document->kind))
        return rn_composition_to_text(document->json, document->kind);
    if (document->json)
        return rn_scene_to_text(document->json);
    return document->graph && document->kind == RN_FILE_GRAPH ? rn_graph_to_json(document->graph) : NULL;
}

/* `text` is what the document would be saved as. */
static bool differs_from_file(RnDocument *document, const char *text) {
    if (!text || g_strcmp0(text, document->stored_text) == 0)
        return false;
    if (document->stored_text && !document->stored_spelling) {
        g_autoptr(RnDocument) stored = new_broken(document->path);
        parse(stored, document->stored_text);
        document->stored_spelling = rn_document_to_text(stored);
    }
    return g_strcmp0(text, document->stored_spelling) != 0;
}

bool rn_document_is_modified(RnDocument *document) {
    g_autofree char *text = rn_document_to_text(document);
    return differs_from_file(document, text);
}

char *rn_document_unsaved_text(RnDocument *document) {
    if (document->is_touched) {
        g_free(document->unsaved_text);
        document->unsaved_text = rn_document_to_text(document);
        if (!differs_from_file(document, document->unsaved_text))
            g_clear_pointer(&document->unsaved_text, g_free);
    }
    document->is_touched = false;
    return g_strdup(document->unsaved_text);
}

void rn_document_note_spelling(RnDocument *document) {
    if (!document->stored_spelling && document->stored_text)
        document->stored_spelling = rn_document_to_text(document);
}

static const char *first_problem(const RnDocument *document) {
    return ((const RnDiagnostic *)document->problems->pdata[0])->message;
}

/* Edits can go over a limit. Saving them would lock the designer out of their own file. */
static bool check_readable(const char *path, const char *text, GError **error) {
    g_autoptr(RnDocument) trial = new_broken(path);
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    trial->stored_text = rn_decode_text(bytes, path, trial->problems);
    if (trial->stored_text)
        parse(trial, trial->stored_text);
    if (rn_document_is_broken(trial))
        g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_INVAL, _("%s was not saved, because it would not open again. %s"),
                    path, first_problem(trial));
    return !rn_document_is_broken(trial);
}

bool rn_document_can_replace(const char *root, const char *path, GError **error) {
    g_autofree char *file = g_build_filename(root, path, NULL);
    GStatBuf status;
    if (g_stat(file, &status) != 0 || status.st_size == 0)
        return true;
    g_autoptr(RnDocument) present = rn_document_read(root, path);
    if (rn_document_is_broken(present))
        g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_EXIST,
                    _("%s was not replaced, because what it holds now would be lost. %s"), path,
                    first_problem(present));
    return !rn_document_is_broken(present);
}

bool rn_document_save(RnDocument *document, const char *root, GError **error) {
    g_autofree char *text = rn_document_to_text(document);
    if (!differs_from_file(document, text))
        return true;
    g_autofree char *file = g_build_filename(root, document->path, NULL);
    if (!check_readable(document->path, text, error) || !rn_document_can_replace(root, document->path, error) ||
        !rn_write_file(file, text, strlen(text), error))
        return false;
    g_free(document->stored_text);
    g_free(document->stored_spelling);
    document->stored_spelling = g_strdup(text);
    document->stored_text = g_steal_pointer(&text);
    g_clear_pointer(&document->unsaved_text, g_free);
    return true;
}

void rn_document_swap_content(RnDocument *a, RnDocument *b) {
    RnDocument was = *a;
    a->is_touched = b->is_touched = true;
    a->json = b->json;
    a->graph = b->graph;
    a->problems = b->problems;
    a->lines = b->lines;
    b->json = was.json;
    b->graph = was.graph;
    b->problems = was.problems;
    b->lines = was.lines;
}

static void set_string(char **place, const char *text) {
    char *copy = g_strdup(text);
    g_free(*place);
    *place = copy;
}

void rn_document_set_stored(RnDocument *document, const char *text) {
    set_string(&document->stored_text, text);
    set_string(&document->stored_spelling, NULL);
    document->is_touched = true;
}

/* Adds a copy of a problem, as one of `file`. */
static void repeat_problem(const RnDiagnostic *problem, const char *file, RnDiagnostics *diagnostics) {
    RnPlace place = problem->place;
    place.file = file;
    rn_report(diagnostics, problem->problem, place, "%s", problem->message);
    RnDiagnostic *copy = diagnostics->pdata[diagnostics->len - 1];
    copy->severity = problem->severity;
    copy->suggestion = g_strdup(problem->suggestion);
}

void rn_repeat_problems(const RnDiagnostics *problems, RnDiagnostics *diagnostics) {
    for (unsigned i = 0; diagnostics && i < problems->len; i++) {
        const RnDiagnostic *problem = problems->pdata[i];
        repeat_problem(problem, problem->place.file, diagnostics);
    }
}

void rn_document_set_path(RnDocument *document, const char *path) {
    set_string(&document->path, path);
    if (document->graph) {
        g_autofree char *name = rn_graph_name_of(document->path);
        set_string(&document->graph->file, document->path);
        set_string(&document->graph->name, name);
    }
    g_autoptr(RnDiagnostics) old = document->problems;
    document->problems = rn_diagnostics_new();
    for (unsigned i = 0; i < old->len; i++)
        repeat_problem(old->pdata[i], document->path, document->problems);
}

size_t rn_document_weight(const RnDocument *document) {
    return document->graph          ? (size_t)document->graph->nodes->len * NODE_WEIGHT
           : document->unsaved_text ? strlen(document->unsaved_text)
           : document->stored_text  ? strlen(document->stored_text)
                                    : 0;
}

static void visit_object(JsonObject *object, JsonObject *parent, RnObjectVisitor visit, void *context) {
    visit(object, parent, context);
    JsonArray *children = rn_json_as_array(json_object_get_member(object, "children"));
    for (unsigned i = 0; children && i < json_array_get_length(children); i++)
        visit_object(json_array_get_object_element(children, i), object, visit, context);
}

void rn_document_visit_objects(const RnDocument *document, RnObjectVisitor visit, void *context) {
    if (document->json && document->kind == RN_FILE_PREFAB)
        visit_object(json_object_get_object_member(document->json, "object"), NULL, visit, context);
    if (!document->json || document->kind != RN_FILE_SCENE)
        return;
    JsonArray *objects = rn_json_as_array(json_object_get_member(document->json, "objects"));
    for (unsigned i = 0; objects && i < json_array_get_length(objects); i++)
        visit_object(json_array_get_object_element(objects, i), NULL, visit, context);
}

const char *rn_scene_object_name(JsonObject *object) {
    return rn_settings_get_string(object, "name", rn_settings_get_string(object, "id", ""));
}
