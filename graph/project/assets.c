/* Reading a project's assets, which the stage and every build ask for again and again. */
#include "graph/project/assets.h"

#include "graph/project/project-private.h"
#include "graph/project/scan.h"
#include "runtime/schema/disk.h"

typedef struct {
    GBytes *bytes;
    RnStamp stamp;
    bool is_embedded;
    GData *notes;
} Asset;

static void free_asset(void *asset) {
    g_bytes_unref(((Asset *)asset)->bytes);
    g_datalist_clear(&((Asset *)asset)->notes);
    g_free(asset);
}

GHashTable *rn_asset_cache_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_asset);
}

static void keep(const RnProject *project, const char *path, Asset asset) {
    g_bytes_ref(asset.bytes);
    g_hash_table_insert(project->assets, g_strdup(path), g_memdup2(&asset, sizeof asset));
}

void rn_project_embed_asset(RnProject *project, const char *path, GBytes *bytes) {
    rn_project_list_file(project, path);
    keep(project, path, (Asset){bytes, .is_embedded = true});
}

GBytes *rn_project_read_asset(const RnProject *project, const char *path, GError **error) {
    const Asset *known = g_hash_table_lookup(project->assets, path);
    if (known && known->is_embedded)
        return g_bytes_ref(known->bytes);
    g_autofree char *file = g_build_filename(project->root, path, NULL);
    RnStamp stamp = rn_stamp_of(file);
    if (known && rn_stamps_equal(&known->stamp, &stamp))
        return g_bytes_ref(known->bytes);
    GBytes *bytes = rn_read_file(file, error);
    if (bytes)
        keep(project, path, (Asset){bytes, stamp});
    return bytes;
}

GData **rn_project_asset_notes(const RnProject *project, const char *path) {
    return &((Asset *)g_hash_table_lookup(project->assets, path))->notes;
}

static void add_size(void *path, void *stamp, void *total) {
    *(gint64 *)total += ((RnStamp *)stamp)->size;
}

gint64 rn_project_size_on_disk(const RnProject *project) {
    gint64 total = 0;
    g_hash_table_foreach(project->stamps, add_size, &total);
    return total;
}
