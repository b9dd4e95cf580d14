#include "graph/build/cache.h"

#include "graph/import/import.h"
#include "graph/review/cast.h"

typedef struct {
    RnPacked packed;
    char *text;
} Entry;

struct RnBuildCache {
    /* All that packing a scene looks at, apart from the scene, as a set of strings. A fact that is new can only give a
     * meaning to something that had a warning. */
    GHashTable *facts;
    GHashTable *entries; /* By path. */
    GPtrArray *cast;     /* Of those entries; NULL if one has gone since. */
};

static void free_entry(void *data) {
    Entry *entry = data;
    g_bytes_unref(entry->packed.bytes);
    g_hash_table_unref(entry->packed.assets);
    g_ptr_array_unref(entry->packed.warnings);
    g_free(entry->text);
    g_free(entry);
}

static GHashTable *facts_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

RnBuildCache *rn_build_cache_new(void) {
    RnBuildCache *cache = g_new(RnBuildCache, 1);
    *cache = (RnBuildCache){facts_new(), g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_entry)};
    return cache;
}

void rn_build_cache_free(RnBuildCache *cache) {
    g_hash_table_unref(cache->facts);
    g_hash_table_unref(cache->entries);
    g_clear_pointer(&cache->cast, g_ptr_array_unref);
    g_free(cache);
}

/* Facts */

static void describe_declaration(GString *out, const RnDeclaration *declaration) {
    g_string_append_printf(out, "(%d %s %s", declaration->kind, declaration->name, declaration->type ?: "");
    for (RnJsonMember setting = rn_json_members(declaration->settings); rn_json_next(&setting);) {
        g_string_append_printf(out, " %s=", setting.key);
        rn_json_append(out, setting.value);
    }
    /* A variable's first value is in the manifest, but a member's fills in records. */
    if (declaration->kind == RN_DECLARATION_MEMBER && declaration->initial)
        rn_json_append(g_string_append_c(out, ' '), declaration->initial);
    for (unsigned i = 0; declaration->members && i < declaration->members->len; i++)
        describe_declaration(out, declaration->members->pdata[i]);
    g_string_append_c(out, ')');
}

static void add_graph_facts(GHashTable *facts, const RnGraph *graph) {
    g_hash_table_add(facts, g_strdup_printf("%s\n%d %d", graph->file, graph->is_library, graph->is_local));
    for (unsigned i = 0; i < graph->declarations->len; i++) {
        const RnDeclaration *declaration = graph->declarations->pdata[i];
        if (declaration->kind == RN_DECLARATION_FUNCTION || declaration->kind == RN_DECLARATION_MESSAGE)
            continue;
        GString *fact = g_string_append_c(g_string_new(graph->file), '\n');
        describe_declaration(fact, declaration);
        g_hash_table_add(facts, g_string_free(fact, FALSE));
    }
}

/* The files are one fact, since a new graph can take the place of a built-in component. */
static char *describe_files(const RnProject *project) {
    const GPtrArray *files = rn_project_files(project);
    GString *fact = g_string_new(NULL);
    for (unsigned i = 0; i < files->len; i++) {
        const RnImportFormat *format = rn_project_format_of(project, files->pdata[i]);
        g_string_append_printf(fact, "\n%d %s", format ? (int)format->hint : -1, (char *)files->pdata[i]);
    }
    return g_string_free(fact, FALSE);
}

static GHashTable *gather_facts(const RnProject *project) {
    GHashTable *facts = facts_new();
    g_hash_table_add(facts, describe_files(project));
    const GPtrArray *documents = rn_project_documents(project);
    for (unsigned i = 0; i < documents->len; i++) {
        const RnDocument *document = documents->pdata[i];
        if (document->graph)
            add_graph_facts(facts, document->graph);
        else if (document->kind == RN_FILE_SETTINGS || document->kind == RN_FILE_PREFAB)
            g_hash_table_add(facts, g_strconcat(document->path, "\n", document->stored_text, NULL));
    }
    return facts;
}

/* Entries */

static gboolean is_lost(void *fact, void *unused, void *facts) {
    return !g_hash_table_contains(facts, fact);
}

static gboolean has_warnings(void *path, void *entry, void *unused) {
    return ((Entry *)entry)->packed.warnings->len > 0;
}

/* Returns whether every scene and prefab still has an entry. */
static bool drop_edited(RnBuildCache *cache, const RnProject *project) {
    const GPtrArray *documents = rn_project_documents(project);
    bool has_all = true;
    for (unsigned i = 0; i < documents->len; i++) {
        const RnDocument *document = documents->pdata[i];
        if (document->kind != RN_FILE_SCENE && document->kind != RN_FILE_PREFAB)
            continue;
        const Entry *entry = g_hash_table_lookup(cache->entries, document->path);
        if (!entry || g_strcmp0(entry->text, document->stored_text) != 0) {
            g_hash_table_remove(cache->entries, document->path);
            has_all = false;
        }
    }
    return has_all;
}

const GPtrArray *rn_build_cache_begin(RnBuildCache *cache, const RnProject *project, const RnCatalog *catalog) {
    g_autoptr(GHashTable) old = g_steal_pointer(&cache->facts);
    cache->facts = gather_facts(project);
    bool has_lost = g_hash_table_find(old, is_lost, cache->facts) != NULL;
    if (has_lost)
        g_hash_table_remove_all(cache->entries);
    else if (g_hash_table_size(cache->facts) > g_hash_table_size(old))
        g_hash_table_foreach_remove(cache->entries, has_warnings, NULL);
    if (!drop_edited(cache, project) || has_lost)
        g_clear_pointer(&cache->cast, g_ptr_array_unref);
    if (!cache->cast)
        cache->cast = rn_cast_new(project, catalog);
    return cache->cast;
}

const RnPacked *rn_build_cache_find(const RnBuildCache *cache, const RnDocument *document) {
    const Entry *entry = g_hash_table_lookup(cache->entries, document->path);
    return entry ? &entry->packed : NULL;
}

void rn_build_cache_keep(RnBuildCache *cache, const RnDocument *document, const RnPacked *packed) {
    Entry entry = {{g_bytes_ref(packed->bytes), g_hash_table_ref(packed->assets), g_ptr_array_ref(packed->warnings)},
                   g_strdup(document->stored_text)};
    g_hash_table_insert(cache->entries, g_strdup(document->path), g_memdup2(&entry, sizeof entry));
}
