#include "graph/review/project-scope.h"

#include "graph/project/playtests.h"
#include "graph/review/cast.h"
#include "runtime/schema/i18n.h"

typedef struct {
    RnScope *scope;
    GHashTable *graphs; /* From names to documents. */
    RnDiagnostics *diagnostics;
} Filler;

static void add_graph(Filler *filler, RnDocument *document) {
    g_autofree char *name = rn_graph_name_of(document->path);
    const RnDocument *first = g_hash_table_lookup(filler->graphs, name);
    if (first) {
        rn_report(filler->diagnostics, RN_PROBLEM_DUPLICATE_NAME, (RnPlace){.file = document->path},
                  _("%s is also called “%s”. Rename or remove one of the two graphs."), first->path, name);
        return;
    }
    if (document->graph)
        rn_scope_add_graph(filler->scope, document->graph);
    else
        rn_scope_add_broken_graph(filler->scope, name);
    g_hash_table_insert(filler->graphs, g_steal_pointer(&name), document);
}

/* rn_project_check() reports those that are wrong, so each use of one need not be an error of its own. */
static void add_globals(const Filler *filler, JsonObject *settings) {
    JsonObject *globals = settings ? rn_json_as_object(json_object_get_member(settings, "globals")) : NULL;
    for (RnJsonMember global = rn_json_members(globals); rn_json_next(&global);) {
        const char *graph = rn_json_as_string(global.value);
        if (graph && rn_is_identifier(global.key) && g_hash_table_contains(filler->graphs, graph))
            rn_scope_add_global(filler->scope, global.key, graph);
        else
            rn_scope_add_broken_graph(filler->scope, global.key);
    }
}

static GBytes *read_asset(const void *project, const char *path, GError **error) {
    return rn_project_read_asset(project, path, error);
}

RnScope *rn_project_new_scope_for(RnProject *project, const RnCatalog *catalog, const GPtrArray *cast,
                                  RnDiagnostics *diagnostics) {
    g_autoptr(GHashTable) graphs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Filler filler = {rn_scope_new(catalog), graphs, diagnostics};
    const GPtrArray *documents = rn_project_documents(project), *files = rn_project_files(project);
    rn_repeat_problems(rn_project_skipped_files(project), diagnostics);
    for (unsigned i = 0; i < documents->len; i++) {
        RnDocument *document = documents->pdata[i];
        rn_repeat_problems(document->problems, diagnostics);
        if (rn_file_is_graph(document->kind))
            add_graph(&filler, document);
    }
    add_globals(&filler, rn_project_settings(project)->json);
    for (unsigned i = 0; i < files->len; i++)
        rn_scope_add_file(filler.scope, files->pdata[i]);
    rn_scope_set_reader(filler.scope, read_asset, project);
    for (unsigned i = 0; i < cast->len; i++) {
        const char *const *member = cast->pdata[i];
        rn_scope_add_object(filler.scope, member[0], member + 1);
    }
    /* Without the settings, each use of a global would be an error of its own. */
    rn_scope_finish(filler.scope, rn_document_is_broken(rn_project_settings(project)) ? NULL : diagnostics);
    for (unsigned i = 0; i < documents->len; i++)
        if (rn_document_is_playtest(documents->pdata[i]))
            json_object_unref(rn_playtest_settings(project, documents->pdata[i], diagnostics));
    return filler.scope;
}

RnScope *rn_project_new_scope(RnProject *project, const RnCatalog *catalog, RnDiagnostics *diagnostics) {
    g_autoptr(GPtrArray) cast = rn_cast_new(project, catalog);
    return rn_project_new_scope_for(project, catalog, cast, diagnostics);
}
