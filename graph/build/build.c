#include "graph/build/build.h"

#include "graph/build/digest.h"
#include "graph/import/import.h"
#include "graph/project/languages.h"
#include "graph/project/playtests.h"
#include "graph/review/cast.h"
#include "graph/review/clean.h"
#include "graph/review/project-scope.h"
#include "runtime/schema/buses.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/maxima.h"
#include "runtime/schema/tables.h"

#include <string.h>

typedef struct {
    const RnProject *project;
    RnScope *scope;
    RnPackage *package;
    GHashTable *assets; /* The paths that anything names. */
    RnDiagnostics *diagnostics;
    RnBuildCache *cache; /* May be NULL. */
} Builder;

static GHashTable *paths_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

/* Both take `json`. */
static GBytes *spell(JsonObject *json) {
    g_autoptr(JsonNode) node = rn_json_new_object(json);
    char *text = rn_json_to_line(node);
    return g_bytes_new_take(text, strlen(text));
}

static void pack_json(const Builder *builder, const char *name, JsonObject *json) {
    g_autoptr(GBytes) bytes = spell(json);
    rn_package_set(builder->package, name, bytes);
}

static JsonObject *clean(const Builder *builder, const RnDocument *document) {
    if (!document || !document->json)
        return json_object_new();
    return rn_document_clean(document, builder->project, builder->scope, builder->assets, builder->diagnostics);
}

static void add_path(void *path, void *unused, void *paths) {
    g_hash_table_add(paths, g_strdup(path));
}

static void add_packed(const Builder *builder, const RnDocument *document, const RnPacked *packed) {
    rn_package_set(builder->package, document->path, packed->bytes);
    g_hash_table_foreach(packed->assets, add_path, builder->assets);
    rn_repeat_problems(packed->warnings, builder->diagnostics);
}

static void pack_document(const Builder *builder, const RnDocument *document) {
    const RnPacked *known = builder->cache ? rn_build_cache_find(builder->cache, document) : NULL;
    if (known) {
        add_packed(builder, document, known);
        return;
    }
    g_autoptr(GHashTable) assets = paths_new();
    g_autoptr(RnDiagnostics) problems = rn_diagnostics_new();
    g_autoptr(GBytes) bytes = spell(rn_document_clean(document, builder->project, builder->scope, assets, problems));
    const RnPacked packed = {bytes, assets, problems};
    add_packed(builder, document, &packed);
    if (builder->cache && rn_diagnostics_count(builder->diagnostics, RN_SEVERITY_ERROR) == 0)
        rn_build_cache_keep(builder->cache, document, &packed);
}

/* Every one goes in, named or not, since a graph can work out a path in play. */
static void pack_documents(const Builder *builder, RnFileKind kind) {
    const GPtrArray *documents = rn_project_documents(builder->project);
    for (unsigned i = 0; i < documents->len; i++) {
        const RnDocument *document = documents->pdata[i];
        if (document->kind == kind && document->json)
            pack_document(builder, document);
    }
}

/* One may name another, as a timeline does an effect. Their problems are not reported here. */
static void pack_compositions(const Builder *builder) {
    const GPtrArray *documents = rn_project_documents(builder->project);
    const Builder quiet = {builder->project, builder->scope, builder->package, builder->assets};
    g_autoptr(GHashTable) packed = g_hash_table_new(NULL, NULL);
    for (unsigned known = 0; known < g_hash_table_size(builder->assets);) {
        known = g_hash_table_size(builder->assets);
        for (unsigned i = 0; i < documents->len; i++) {
            RnDocument *document = documents->pdata[i];
            if (rn_file_is_composition(document->kind) && g_hash_table_contains(builder->assets, document->path) &&
                g_hash_table_add(packed, document))
                pack_json(builder, document->path, clean(&quiet, document));
        }
    }
}

/* Used or not. */
static void check_compositions(const Builder *builder) {
    const GPtrArray *documents = rn_project_documents(builder->project);
    const Builder checker = {builder->project, builder->scope, .diagnostics = builder->diagnostics};
    for (unsigned i = 0; i < documents->len; i++)
        if (rn_file_is_composition(((RnDocument *)documents->pdata[i])->kind))
            json_object_unref(clean(&checker, documents->pdata[i]));
}

static void pack_assets(const Builder *builder) {
    pack_compositions(builder);
    const GPtrArray *files = rn_project_files(builder->project);
    for (unsigned i = 0; i < files->len; i++)
        if (g_hash_table_contains(builder->assets, files->pdata[i]) && rn_file_kind(files->pdata[i]) == RN_FILE_ASSET)
            rn_project_pack_asset(builder->project, files->pdata[i], builder->package, builder->diagnostics);
}

/* `settings` are clean, and may be NULL. */
static JsonObject *manifest_new(const Builder *builder, const char *scene, JsonObject *settings) {
    static const char *const tables[] = {"globals", "input"};
    JsonObject *manifest = json_object_new();
    const char *name = rn_settings_get_string(settings, "name", "");
    json_object_set_string_member(manifest, "name", *name ? name : rn_project_name(builder->project));
    json_object_set_string_member(manifest, "startScene", scene);
    if (*rn_settings_get_string(settings, "icon", ""))
        json_object_set_string_member(manifest, "icon", rn_settings_get_string(settings, "icon", ""));
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        JsonNode *table = settings ? json_object_get_member(settings, tables[i]) : NULL;
        json_object_set_member(manifest, tables[i],
                               table ? rn_json_copy(table) : rn_json_new_object(json_object_new()));
    }
    rn_project_add_languages(builder->project, manifest, builder->diagnostics);
    for (const char *const *key = RN_CHOICES("id", "fullscreen", "pauseUnfocused", RN_KEY_BUSES, RN_KEY_SOUNDS);
         settings && *key; key++)
        if (json_object_has_member(settings, *key))
            json_object_set_member(manifest, *key, rn_json_copy(json_object_get_member(settings, *key)));
    return manifest;
}

static void add_playtest(const Builder *builder, const RnDocument *playtest, JsonObject *manifest) {
    JsonObject *settings = rn_playtest_settings(builder->project, playtest, NULL);
    JsonObject *globals = json_object_get_object_member(manifest, "globals");
    g_autoptr(GString) name = g_string_new("Playtest");
    while (json_object_has_member(globals, name->str))
        g_string_append_c(name, '_');
    json_object_set_string_member(globals, name->str, playtest->graph->name);
    if (json_object_has_member(settings, RN_PLAYTEST_SCENE))
        json_object_set_string_member(manifest, "startScene", rn_settings_get_string(settings, RN_PLAYTEST_SCENE, ""));
    json_object_set_object_member(manifest, RN_MANIFEST_PLAYTEST, settings);
}

static JsonObject *digest_source(const RnScope *scope) {
    const GPtrArray *graphs = rn_scope_graphs(scope);
    JsonObject *source = json_object_new();
    for (unsigned i = 0; i < graphs->len; i++) {
        g_autofree char *digest = rn_graph_digest(graphs->pdata[i]);
        json_object_set_string_member(source, ((RnGraph *)graphs->pdata[i])->name, digest);
    }
    return source;
}

/* Takes the manifest. */
static void pack_code(const Builder *builder, const RnCompiled *compiled, JsonObject *manifest) {
    json_object_set_object_member(manifest, RN_MANIFEST_SOURCE, digest_source(builder->scope));
    json_object_set_member(manifest, "graphs", rn_json_copy(compiled->graphs));
    if (json_object_get_size(compiled->tables) > 0)
        json_object_set_object_member(manifest, RN_MANIFEST_TABLES, json_object_ref(compiled->tables));
    pack_json(builder, RN_PACKAGE_MANIFEST, manifest);
    if (g_bytes_get_size(rn_package_get(builder->package, RN_PACKAGE_MANIFEST)) > RN_MAX_FILE_BYTES)
        rn_report(builder->diagnostics, RN_PROBLEM_LIMIT, (RnPlace){.file = RN_SETTINGS_FILE},
                  _("The game’s tables, translations and variables together are past the limit of %d MiB."),
                  RN_MAX_FILE_BYTES >> 20);
    rn_package_set(builder->package, RN_PACKAGE_CODE, compiled->code);
    for (unsigned i = 0; i < compiled->assets->len; i++)
        g_hash_table_add(builder->assets, g_strdup(compiled->assets->pdata[i]));
}

static RnPackage *build(RnProject *project, const RnCatalog *catalog, const RnDocument *playtest,
                        const RnCompileOptions *options, RnBuildCache *cache, RnDiagnostics *diagnostics) {
    g_autoptr(RnDiagnostics) problems = diagnostics ? g_ptr_array_ref(diagnostics) : rn_diagnostics_new();
    g_autoptr(RnScope) scope =
        cache ? rn_project_new_scope_for(project, catalog, rn_build_cache_begin(cache, project, catalog), problems)
              : rn_project_new_scope(project, catalog, problems);
    if (rn_document_is_broken(rn_project_settings(project)))
        return NULL;

    g_autoptr(RnPackage) package = rn_package_new();
    g_autoptr(GHashTable) assets = paths_new();
    Builder builder = {project, scope, package, assets, problems, cache};
    g_autoptr(JsonObject) settings = clean(&builder, rn_project_settings(project));
    pack_documents(&builder, RN_FILE_SCENE);
    pack_documents(&builder, RN_FILE_PREFAB);
    check_compositions(&builder);
    g_autoptr(RnCompiled) compiled = rn_compile(scope, options ? options : &(RnCompileOptions){0}, problems);
    if (!compiled) {
        json_object_unref(rn_project_translations(project, problems));
        return NULL;
    }
    g_autofree char *scene = rn_project_start_scene(project);
    JsonObject *manifest = manifest_new(&builder, scene, settings);
    if (playtest)
        add_playtest(&builder, playtest, manifest);
    pack_code(&builder, compiled, manifest);
    pack_assets(&builder);
    return rn_diagnostics_count(problems, RN_SEVERITY_ERROR) == 0 ? g_steal_pointer(&package) : NULL;
}

RnPackage *rn_build_whole(RnProject *project, const RnCatalog *catalog, const RnDocument *playtest,
                          const RnCompileOptions *options, RnDiagnostics *diagnostics) {
    return build(project, catalog, playtest, options, NULL, diagnostics);
}

static bool is_for_game(const char *path, void *unused) {
    return !rn_path_is_for_tests(path);
}

RnPackage *rn_build_cached(RnProject *project, const RnCatalog *catalog, const RnCompileOptions *options,
                           RnBuildCache *cache, RnDiagnostics *diagnostics) {
    const char *scene = rn_project_chosen_scene(project);
    if (rn_path_is_for_tests(scene)) {
        rn_report(diagnostics, RN_PROBLEM_BAD_VALUE, (RnPlace){.file = scene},
                  _("Only playtests can start at a scene in tests/. Move it out of that folder to play it."));
        return NULL;
    }
    g_autoptr(RnProject) game = rn_project_part(project, is_for_game, NULL);
    return build(game, catalog, NULL, options, cache, diagnostics);
}

RnPackage *rn_build(RnProject *project, const RnCatalog *catalog, const RnCompileOptions *options,
                    RnDiagnostics *diagnostics) {
    return rn_build_cached(project, catalog, options, NULL, diagnostics);
}

RnPackage *rn_build_scenery(const RnProject *project, const RnCatalog *catalog, const char *scene) {
    g_autoptr(RnDiagnostics) none = rn_diagnostics_new();
    g_autoptr(RnScope) scope = rn_scope_new(catalog);
    rn_scope_finish(scope, none);
    g_autoptr(RnCompiled) compiled = rn_compile(scope, &(RnCompileOptions){.strip = true}, none);
    g_assert(compiled);

    g_autoptr(GHashTable) assets = paths_new();
    Builder builder = {project, scope, rn_package_new(), assets, NULL};
    pack_json(&builder, scene, clean(&builder, rn_project_find(project, scene)));
    pack_code(&builder, compiled, manifest_new(&builder, scene, NULL));
    pack_assets(&builder);
    return builder.package;
}

void rn_build_add_composition(RnPackage *package, const RnProject *project, RnScope *scope,
                              const RnDocument *document) {
    g_autoptr(GHashTable) assets = paths_new();
    g_hash_table_add(assets, g_strdup(document->path));
    pack_assets(&(Builder){project, scope, package, assets});
}
