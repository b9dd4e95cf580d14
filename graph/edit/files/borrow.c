#include "graph/edit/files/borrow.h"

#include "graph/edit/change.h"
#include "graph/edit/files/files.h"
#include "graph/edit/files/relocation.h"
#include "graph/edit/files/settings.h"
#include "graph/edit/files/sprite-sheets.h"
#include "graph/import/import.h"
#include "graph/project/file-types.h"
#include "graph/project/settings.h"
#include "runtime/schema/literal.h"

#include <string.h>

/* A file of the source. */
typedef struct {
    RnRelocation place; /* It owns `to`. */
    bool is_shared;
} Need;

typedef struct {
    RnEdit settings;
    RnProject *project, *source;
    const RnCatalog *catalog;
    GArray *needs;
    GHashTable *globals;        /* From the source's names to the project's. */
    const RnDocument *document; /* The one that is being looked through. */
} Borrower;

/* Files */

static bool has_same_content(const Borrower *self, const char *path, const char *own_path) {
    g_autoptr(GBytes) theirs = rn_project_read_asset(self->source, path, NULL);
    g_autoptr(GBytes) ours =
        rn_project_has_file(self->project, own_path) ? rn_project_read_asset(self->project, own_path, NULL) : NULL;
    RnDocument *document = rn_project_find(self->project, own_path);
    return theirs && ours && g_bytes_equal(theirs, ours) && !(document && rn_document_is_modified(document));
}

/* A numbered name must not be that of something else that comes along. */
static char *choose_path(const Borrower *self, const char *path) {
    for (unsigned number = 1;; number++) {
        g_autofree char *wanted = number == 1 ? g_strdup(path) : rn_path_numbered(path, number);
        g_autofree char *here = rn_project_spare_path(self->project, wanted);
        g_autofree char *there = number == 1 ? g_strdup(path) : rn_project_spare_path(self->source, wanted);
        if (g_str_equal(here, wanted) && g_str_equal(there, wanted))
            return g_steal_pointer(&wanted);
    }
}

/* `to` may be NULL for anywhere. */
static const Need *find_need(const Borrower *self, const char *from, const char *to) {
    for (unsigned i = 0; i < self->needs->len; i++) {
        const Need *need = &g_array_index(self->needs, Need, i);
        if (g_str_equal(need->place.from, from) && (!to || g_str_equal(need->place.to, to)))
            return need;
    }
    return NULL;
}

/* Where a file goes when the folder `from`, which may be the root, becomes `to`. */
static char *path_in(const char *path, const char *from, const char *to) {
    return g_build_filename(to, path + strlen(from) + (*from != '\0'), NULL);
}

static bool fit_in(const Borrower *self, const GPtrArray *paths, const char *from, const char *to) {
    for (unsigned i = 0; i < paths->len; i++) {
        g_autofree char *wanted = path_in(paths->pdata[i], from, to);
        g_autofree char *spare = rn_project_spare_path(self->project, wanted);
        if ((!g_str_equal(spare, wanted) && !has_same_content(self, paths->pdata[i], wanted)) ||
            (!g_str_equal(from, to) && rn_project_has_file(self->source, wanted)))
            return false;
    }
    return true;
}

/* Another tool's file is never rewritten, so it and all that it uses keep their places relative to one another. If one
 * of those is taken, they all go to a numbered folder. Gives where the first goes. */
static const char *need_together(Borrower *self, const GPtrArray *paths) {
    const char *first = paths->pdata[0];
    g_autofree char *from = rn_import_common_folder((char *const *)paths->pdata, paths->len);
    g_autofree char *name = *from ? g_strdup(from) : rn_path_title(first), *to = g_strdup(from);
    for (unsigned number = 2; !fit_in(self, paths, from, to); number++) {
        g_free(to);
        to = g_strdup_printf("%s %u", name, number);
    }
    for (unsigned i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        g_autofree char *own_path = path_in(path, from, to);
        if (find_need(self, path, own_path))
            continue;
        Need need = {rn_relocation_of(self->source, path, g_strdup(own_path)), has_same_content(self, path, own_path)};
        g_array_append_val(self->needs, need);
    }
    return find_need(self, first, NULL)->place.to;
}

/* `path` must last as long as the source. Gives where it goes. */
static const char *need_file(Borrower *self, const char *path) {
    const Need *known = find_need(self, path, NULL);
    if (known)
        return known->place.to;
    g_autoptr(GPtrArray) together = rn_project_list_used_files(self->source, path);
    if (together->len > 0) {
        g_ptr_array_insert(together, 0, (char *)path);
        return need_together(self, together);
    }
    g_autofree char *name = rn_file_stem(path);
    const RnDocument *namesake = rn_file_is_component(path) ? rn_project_find_graph(self->project, name) : NULL;
    const char *own_path = namesake && namesake->kind == rn_file_kind(path) ? namesake->path : path;
    bool is_shared = has_same_content(self, path, own_path);
    Need need = {rn_relocation_of(self->source, path, is_shared ? g_strdup(own_path) : choose_path(self, path)),
                 is_shared};
    g_array_append_val(self->needs, need);
    return need.place.to;
}

static void need_named_files(Borrower *self, const RnMention *mention) {
    const GPtrArray *files = rn_project_files(self->source);
    /* A text that ends in a folder is the start of a path that is worked out in play. */
    bool is_start = !mention->is_word && g_str_has_suffix(mention->text, "/");
    for (unsigned i = 0; i < files->len; i++) {
        const char *path = files->pdata[i];
        if (rn_file_kind(path) == RN_FILE_SETTINGS || (mention->is_word && !rn_file_is_component(path)))
            continue;
        RnRelocation place = rn_relocation_of(self->source, path, path);
        g_autofree char *found = rn_relocate(&place, mention);
        if (found || (is_start && g_str_has_prefix(path, mention->text)))
            need_file(self, path);
    }
}

/* Declarations that every graph can see */

static const RnDocument *find_declarer(const RnProject *project, const char *name) {
    const GPtrArray *documents = rn_project_documents(project);
    for (unsigned i = 0; i < documents->len; i++) {
        const RnDocument *document = documents->pdata[i];
        const RnGraph *graph = document->graph;
        if (graph && (rn_graph_find_of_kind(graph, RN_DECLARATION_MESSAGE, name) ||
                      rn_graph_find_of_kind(graph, RN_DECLARATION_RECORD, name) ||
                      (graph->is_library && rn_graph_find_declaration(graph, name))))
            return document;
    }
    return NULL;
}

static void need_declarer(Borrower *self, const char *name) {
    if (self->document->graph && rn_graph_find_declaration(self->document->graph, name))
        return;
    const RnDocument *declarer = find_declarer(self->source, name);
    if (declarer && !find_declarer(self->project, name))
        need_file(self, declarer->path);
}

/* Settings */

static JsonNode *find_entry(const RnProject *project, RnTable table, const char *name) {
    JsonObject *entries = rn_json_as_object(rn_project_setting(project, rn_table_key(table)));
    return entries ? json_object_get_member(entries, name) : NULL;
}

static void add_entry(const Borrower *self, RnTable table, const char *name, JsonNode *literal) {
    if (literal && self->settings.document->json && !rn_table_has(self->project, table, name))
        rn_edit_set_entry(self->settings, table, name, literal);
}

static void need_global(Borrower *self, const char *name) {
    const RnDocument *graph =
        rn_project_find_graph(self->source, rn_json_as_string(find_entry(self->source, RN_TABLE_GLOBALS, name)));
    if (!graph || g_hash_table_contains(self->globals, name))
        return;
    g_autofree char *graph_name = rn_file_stem(need_file(self, graph->path));
    char *own_name = g_strdup(name);
    for (unsigned number = 2;; number++) {
        JsonNode *taken = find_entry(self->project, RN_TABLE_GLOBALS, own_name);
        if (!taken || g_strcmp0(rn_json_as_string(taken), graph_name) == 0)
            break;
        g_free(own_name);
        own_name = g_strdup_printf("%s%u", name, number);
    }
    g_autoptr(JsonNode) literal = rn_json_new_string(graph_name);
    add_entry(self, RN_TABLE_GLOBALS, own_name, literal);
    g_hash_table_insert(self->globals, g_strdup(name), own_name);
}

static char *note_need(const RnMention *mention, void *context) {
    Borrower *self = context;
    if (mention->hint == RN_HINT_INPUT_ACTION) {
        add_entry(self, RN_TABLE_INPUT, mention->text, find_entry(self->source, RN_TABLE_INPUT, mention->text));
    } else if (mention->hint == RN_HINT_LAYER) {
        if (rn_project_has_layer(self->source, mention->text))
            add_entry(self, RN_TABLE_LAYERS, mention->text, rn_project_setting(self->source, "layers"));
    } else if (!mention->is_word || mention->member) {
        need_named_files(self, mention);
    }
    if (mention->member)
        need_global(self, mention->text);
    if (mention->is_word)
        need_declarer(self, mention->text);
    return NULL;
}

/* Copying */

static char *respell(const RnMention *mention, void *context) {
    const Borrower *self = context;
    char *spelling = mention->member ? g_strdup(g_hash_table_lookup(self->globals, mention->text)) : NULL;
    for (unsigned i = 0; i < self->needs->len && !spelling; i++)
        spelling = rn_relocate(&g_array_index(self->needs, Need, i).place, mention);
    if (g_strcmp0(spelling, mention->text) == 0)
        g_clear_pointer(&spelling, g_free);
    return spelling;
}

static bool copy_file(Borrower *self, const RnRelocation *place, GError **error) {
    const RnDocument *document = rn_project_find(self->source, place->from);
    RnMentionWalk walk = {self->source, self->catalog, respell, self};
    char *text = document && document->stored_text ? rn_respell_file(place->from, document->stored_text, &walk) : NULL;
    g_autoptr(GBytes) bytes =
        text ? g_bytes_new_take(text, strlen(text)) : rn_project_read_asset(self->source, place->from, error);
    if (!bytes)
        g_prefix_error(error, "%s: ", place->from);
    JsonObject *sheet = rn_project_find_sheet(self->source, place->from);
    if (sheet && self->settings.document->json)
        rn_edit_put_sheet(self->settings, place->to, sheet);
    return bytes && rn_edit_add_file(self->settings.history, self->project, place->to, bytes, error);
}

static void clear_need(void *need) {
    g_free((char *)((Need *)need)->place.to);
}

char *rn_edit_borrow(RnHistory *history, RnProject *project, const RnCatalog *catalog, RnProject *source,
                     const char *path, bool *is_new, GError **error) {
    unsigned mark = rn_history_mark(history);
    g_autoptr(GArray) needs = g_array_new(FALSE, FALSE, sizeof(Need));
    g_autoptr(GHashTable) globals = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_array_set_clear_func(needs, clear_need);
    Borrower self = {{history, rn_project_settings(project)}, project, source, catalog, needs, globals};
    const char *own_path = need_file(&self, path);
    /* The list grows as it is walked. What is shared has what it needs. */
    for (unsigned i = 0; i < needs->len; i++) {
        RnDocument *document = rn_project_find(source, g_array_index(needs, Need, i).place.from);
        self.document = document;
        if (document && !g_array_index(needs, Need, i).is_shared)
            rn_edit_mentions((RnEdit){NULL, document}, &(RnMentionWalk){source, catalog, note_need, &self});
    }
    for (unsigned i = 0; i < needs->len; i++) {
        const Need *need = &g_array_index(needs, Need, i);
        if (!need->is_shared && !copy_file(&self, &need->place, error)) {
            rn_history_return_to(history, mark);
            return NULL;
        }
    }
    *is_new = !g_array_index(needs, Need, 0).is_shared;
    return g_strdup(own_path);
}
