#include "runtime/render/image-sizes.h"

#include "runtime/render/images.h"
#include "runtime/schema/json.h"
#include "runtime/world/state.h"

typedef struct {
    RnVec2 size;
    RnSpriteSheet *sheet;
} Known;

static void free_known(void *known) {
    rn_sprite_sheet_free(((Known *)known)->sheet);
    g_free(known);
}

GHashTable *rn_image_sizes_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_known);
}

static RnSpriteSheet *read_sheet(const RnWorld *world, const char *path, RnVec2 size) {
    g_autofree char *name = g_strconcat(RN_SHEET_PREFIX, path, NULL);
    GBytes *bytes = size.x > 0 ? rn_package_get(world->package, name) : NULL;
    g_autofree char *text = bytes ? rn_decode_text(bytes, path, NULL) : NULL;
    g_autoptr(JsonNode) json = text ? rn_json_parse(text, path, NULL, NULL) : NULL;
    return json ? rn_sprite_sheet_new(rn_json_as_object(json), size) : NULL;
}

static RnVec2 measure(RnWorld *world, const char *path, GBytes *file) {
    RnVec2 size = rn_image_measure(file);
    if (MAX(size.x, size.y) > RN_MAX_IMAGE_SIDE)
        rn_world_report_place(world, RN_PROBLEM_LIMIT, (RnPlace){path},
                              _("The image is over the limit of %d pixels a side. Make it smaller."),
                              RN_MAX_IMAGE_SIDE);
    else if (MIN(size.x, size.y) <= 0)
        rn_world_report_place(world, RN_PROBLEM_SET_UP, (RnPlace){path},
                              _("The image is damaged, or is not a PNG, JPEG or SVG file."));
    else
        return size;
    return (RnVec2){0};
}

/* NULL if the game has no such file. */
static const Known *get_to_know(RnWorld *world, const char *path) {
    Known *known = g_hash_table_lookup(world->image_sizes, path);
    GBytes *file = known ? NULL : rn_package_get(world->package, path);
    if (!file)
        return known;
    known = g_new(Known, 1);
    known->size = measure(world, path, file);
    known->sheet = read_sheet(world, path, known->size);
    g_hash_table_insert(world->image_sizes, g_strdup(path), known);
    return known;
}

RnVec2 rn_world_image_size(RnWorld *world, const RnText *path) {
    const Known *known = get_to_know(world, rn_text_string(path));
    if (!known && rn_length(path) > 0)
        rn_world_report(world, RN_PROBLEM_MISSING_TARGET, _("The game has no image “%.200s”."), rn_text_string(path));
    return known ? known->size : (RnVec2){0};
}

const RnSpriteSheet *rn_world_sprite_sheet(RnWorld *world, const RnText *path) {
    const Known *known = get_to_know(world, rn_text_string(path));
    return known ? known->sheet : NULL;
}

void rn_world_check_image(RnWorld *world, const RnText *path) {
    if (world->options.report)
        rn_world_image_size(world, path);
}
