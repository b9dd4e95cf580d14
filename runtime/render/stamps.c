#include "runtime/render/stamps.h"

enum {
    PICTURES_KEPT = 8,
    MOST_IDLE_BYTES = 32 << 20,
    MOST_BYTES = 512 << 20,
};

typedef struct {
    cairo_surface_t *image;
    unsigned used_at;
} Stamp;

struct RnStampCache {
    GHashTable *by_key;
    GPtrArray *passing;
    unsigned picture;
    size_t bytes;
};

static size_t weigh(cairo_surface_t *image) {
    return (size_t)cairo_image_surface_get_stride(image) * cairo_image_surface_get_height(image);
}

static void free_key(void *key) {
    g_string_free(key, TRUE);
}

static void free_stamp(void *stamp) {
    cairo_surface_destroy(((Stamp *)stamp)->image);
    g_free(stamp);
}

RnStampCache *rn_stamp_cache_new(void) {
    RnStampCache *stamps = g_new(RnStampCache, 1);
    *stamps = (RnStampCache){
        g_hash_table_new_full((GHashFunc)g_string_hash, (GEqualFunc)g_string_equal, free_key, free_stamp),
        g_ptr_array_new_with_free_func(free_stamp)};
    return stamps;
}

void rn_stamp_cache_free(RnStampCache *stamps) {
    g_hash_table_unref(stamps->by_key);
    g_ptr_array_unref(stamps->passing);
    g_free(stamps);
}

cairo_surface_t *rn_stamp_cache_find(RnStampCache *stamps, const GString *key) {
    Stamp *stamp = g_hash_table_lookup(stamps->by_key, key);
    if (stamp)
        stamp->used_at = stamps->picture;
    return stamp ? stamp->image : NULL;
}

cairo_surface_t *rn_stamp_cache_keep(RnStampCache *stamps, const GString *key, cairo_surface_t *image) {
    Stamp *stamp = g_memdup2(&(Stamp){image, stamps->picture}, sizeof *stamp);
    cairo_surface_flush(image);
    stamps->bytes += weigh(image);
    if (key)
        g_hash_table_insert(stamps->by_key, g_string_new_len(key->str, (gssize)key->len), stamp);
    else
        g_ptr_array_add(stamps->passing, stamp);
    return image;
}

bool rn_stamp_cache_is_full(const RnStampCache *stamps) {
    return stamps->bytes > MOST_BYTES;
}

static gboolean is_spent(void *key, void *value, void *data) {
    const Stamp *stamp = value;
    RnStampCache *stamps = data;
    bool goes = stamps->picture - stamp->used_at >= (stamps->bytes > MOST_IDLE_BYTES ? 1 : PICTURES_KEPT);
    stamps->bytes -= goes ? weigh(stamp->image) : 0;
    return goes;
}

void rn_stamp_cache_end_picture(RnStampCache *stamps) {
    for (unsigned i = 0; i < stamps->passing->len; i++)
        stamps->bytes -= weigh(((Stamp *)stamps->passing->pdata[i])->image);
    g_ptr_array_set_size(stamps->passing, 0);
    g_hash_table_foreach_remove(stamps->by_key, is_spent, stamps);
    stamps->picture++;
}

void rn_stamp_cache_clear(RnStampCache *stamps) {
    g_hash_table_remove_all(stamps->by_key);
    g_ptr_array_set_size(stamps->passing, 0);
    stamps->bytes = 0;
}
