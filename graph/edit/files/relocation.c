#include "graph/edit/files/relocation.h"

#include "graph/project/file-types.h"
#include "runtime/schema/literal.h"

#include <string.h>

RnRelocation rn_relocation_of(const RnProject *project, const char *from, const char *to) {
    const RnDocument *document = rn_project_find(project, from);
    return (RnRelocation){from, to, rn_project_has_folder(project, from), document ? document->graph : NULL};
}

/* A graph's path may be written with or without its ".json". */
static char *relocate_graph_path(const RnRelocation *self, const char *path) {
    size_t json = strlen(".json"), cut = rn_file_kind(self->from) == RN_FILE_GRAPH ? json : 0;
    size_t length = strlen(self->from) - cut;
    if (strncmp(path, self->from, length) != 0 || (path[length] && !g_str_equal(path + length, ".json")))
        return NULL;
    return g_strdup_printf("%.*s%s", (int)(strlen(self->to) - cut), self->to, path + length);
}

static char *relocate_path(const RnRelocation *self, const char *text) {
    /* As it stands, it may be the start of a path that a graph works out in play. */
    if (self->is_folder && g_str_has_prefix(text, self->from) && text[strlen(self->from)] == '/')
        return rn_path_move(text, self->from, self->to);
    g_autofree char *path = rn_path_clean(text);
    if (!path || (self->is_folder && g_str_equal(path, self->from)))
        return NULL;
    if (!self->is_folder && rn_file_is_graph(rn_file_kind(self->from)))
        return relocate_graph_path(self, path);
    return rn_path_move(path, self->from, self->to);
}

/* A word has no type, so it is taken for the graph only before something that the graph has. */
static bool can_name_graph(const RnRelocation *self, const RnMention *mention) {
    if (!mention->is_word)
        return mention->hint == RN_HINT_COMPONENT;
    return mention->member && (!self->graph || g_str_equal(mention->member, "enabled") ||
                               rn_graph_find_declaration(self->graph, mention->member));
}

char *rn_relocate(const RnRelocation *relocation, const RnMention *mention) {
    if (!mention->is_word && mention->hint == RN_HINT_NONE)
        return relocate_path(relocation, mention->text);
    if (relocation->is_folder || !rn_file_is_component(relocation->from) || !can_name_graph(relocation, mention))
        return NULL;
    g_autofree char *name = rn_file_stem(relocation->from);
    return g_str_equal(mention->text, name) ? rn_file_stem(relocation->to) : NULL;
}

/* Uses */

typedef struct {
    GArray *targets; /* Of RnRelocation, each to where it is. */
    GArray *uses;
    RnDocument *document;
} Search;

static bool is_library_function(const RnGraph *graph, const RnMention *mention) {
    return graph && graph->is_library && mention->is_word && rn_graph_find_declaration(graph, mention->text);
}

static char *note_use(const RnMention *mention, void *context) {
    Search *search = context;
    const RnUse *last = search->uses->len > 0 ? &g_array_index(search->uses, RnUse, search->uses->len - 1) : NULL;
    if (last && last->document == search->document && last->item == mention->item)
        return NULL;
    for (unsigned i = 0; i < search->targets->len; i++) {
        const RnRelocation *target = &g_array_index(search->targets, RnRelocation, i);
        g_autofree char *found = rn_relocate(target, mention);
        if (found || is_library_function(target->graph, mention)) {
            g_array_append_val(search->uses, ((RnUse){search->document, mention->item}));
            break;
        }
    }
    return NULL;
}

GArray *rn_find_file_uses(const RnProject *project, const RnCatalog *catalog, const char *path) {
    g_autoptr(GArray) targets = g_array_new(FALSE, FALSE, sizeof(RnRelocation));
    const GPtrArray *documents = rn_project_documents(project);
    RnRelocation whole = rn_relocation_of(project, path, path);
    g_array_append_val(targets, whole);
    for (unsigned i = 0; whole.is_folder && i < documents->len; i++) {
        const RnDocument *inner = documents->pdata[i];
        if (rn_file_is_component(inner->path) && rn_path_is_within(inner->path, path))
            g_array_append_val(targets, ((RnRelocation){inner->path, inner->path, .graph = inner->graph}));
    }
    Search search = {targets, g_array_new(FALSE, FALSE, sizeof(RnUse))};
    for (unsigned i = 0; i < documents->len; i++) {
        search.document = documents->pdata[i];
        if (!rn_path_is_within(search.document->path, path))
            rn_edit_mentions((RnEdit){NULL, search.document}, &(RnMentionWalk){project, catalog, note_use, &search});
    }
    return search.uses;
}
