#include "runtime/world/identity.h"

#include "runtime/schema/buses.h"
#include "runtime/schema/json.h"
#include "runtime/schema/languages.h"
#include "runtime/schema/playtest.h"
#include "runtime/schema/sprite-sheet.h"
#include "runtime/schema/tables.h"
#include "runtime/world/state.h"

/* No entry's name starts as these do. */
#define GRAPH_PREFIX ":graph "
#define SETTINGS ":settings"
#define TABLES ":tables"
#define OUTPUT ":output"

static void add_keys(GVariantBuilder *parts, const char *part, JsonObject *manifest, const char *const *keys) {
    g_autoptr(GString) values = g_string_new(NULL);
    for (; *keys; keys++)
        if (json_object_has_member(manifest, *keys))
            rn_json_append(values, json_object_get_member(manifest, *keys));
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, values->str, -1);
    if (values->len > 0)
        g_variant_builder_add(parts, "{ss}", part, digest);
}

static void add_manifest(GVariantBuilder *parts, JsonObject *manifest) {
    JsonObject *source = rn_json_as_object(json_object_get_member(manifest, RN_MANIFEST_SOURCE));
    for (RnJsonMember graph = rn_json_members(source); rn_json_next(&graph);) {
        g_autofree char *part = g_strconcat(GRAPH_PREFIX, graph.key, NULL);
        g_variant_builder_add(parts, "{ss}", part, rn_json_as_string(graph.value) ?: "");
    }
    /* The other settings, such as the game's name, have no bearing on play. */
    add_keys(parts, SETTINGS, manifest, RN_CHOICES("globals", "input"));
    add_keys(parts, OUTPUT, manifest, RN_CHOICES(RN_KEY_BUSES, "fullscreen"));
    add_keys(parts, TABLES, manifest, RN_CHOICES(RN_MANIFEST_LANGUAGE, RN_MANIFEST_TRANSLATIONS, RN_MANIFEST_TABLES));
}

GVariant *rn_identity_new(const RnPackage *package) {
    GVariantBuilder parts;
    g_variant_builder_init(&parts, G_VARIANT_TYPE("a{ss}"));
    g_autoptr(JsonNode) manifest = rn_package_parse(package, RN_PACKAGE_MANIFEST, NULL);
    if (manifest)
        add_manifest(&parts, json_node_get_object(manifest));
    g_autoptr(GPtrArray) names = rn_package_list(package);
    for (unsigned i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        if (*name == ':' && !g_str_has_prefix(name, RN_SHEET_PREFIX))
            continue;
        g_autofree char *digest = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, rn_package_get(package, name));
        g_variant_builder_add(&parts, "{ss}", name, digest);
    }
    return g_variant_ref_sink(g_variant_builder_end(&parts));
}

static GHashTable *index_parts(GVariant *identity) {
    GHashTable *digests = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    GVariantIter iter;
    char *part, *digest;
    g_variant_iter_init(&iter, identity);
    while (g_variant_iter_next(&iter, "{ss}", &part, &digest))
        g_hash_table_insert(digests, part, digest);
    return digests;
}

static char *describe(const char *part, bool is_recorded, bool is_present) {
    if (g_str_equal(part, SETTINGS))
        return g_strdup(_("The game’s globals or input actions have changed."));
    if (g_str_equal(part, TABLES))
        return g_strdup(_("The game’s tables, translations or language have changed."));
    if (g_str_equal(part, OUTPUT) || g_str_has_prefix(part, RN_SHEET_PREFIX))
        return g_strdup_printf(_("The file “%s” has changed."), "project.json");
    const char *name = g_str_has_prefix(part, GRAPH_PREFIX) ? part + strlen(GRAPH_PREFIX) : part;
    if (!is_present)
        return g_strdup_printf(_("The game no longer has “%s”."), name);
    if (!is_recorded)
        return g_strdup_printf(_("The game has gained “%s”."), name);
    return g_strdup_printf(name == part ? _("The file “%s” has changed.") : _("The graph “%s” has changed."), name);
}

char *rn_identity_compare(GVariant *recorded, GVariant *present) {
    g_autoptr(GHashTable) before = index_parts(recorded), after = index_parts(present);
    GVariant *const sides[] = {recorded, present};
    for (size_t side = 0; side < G_N_ELEMENTS(sides); side++) {
        GVariantIter iter;
        const char *part;
        g_variant_iter_init(&iter, sides[side]);
        while (g_variant_iter_next(&iter, "{&s&s}", &part, NULL)) {
            const char *old = g_hash_table_lookup(before, part), *new = g_hash_table_lookup(after, part);
            if (g_strcmp0(old, new) != 0)
                return describe(part, old != NULL, new != NULL);
        }
    }
    return NULL;
}
