/* How a display list keeps what it is given. */
#include "runtime/render/list-private.h"
#include "runtime/render/sorting.h"

enum {
    /* More than any screen can show, and little enough for Pango to lay out within a frame or two. */
    MOST_TEXT_BYTES = 16384,
    /* Objects can share one long text, which the list has to copy for each. Past this, the rest come out empty. */
    MOST_ARENA_BYTES = 256 << 20,
};

/* What an item points to lives in the list's arena, which moves as it grows. */
typedef struct {
    RnItem item;
    size_t text, extra, file; /* Offsets. The extra is a polygon's points, or a font's family. */
} Stored;

#define ARRAYS(list) \
    { (list)->placements, (list)->items, (list)->id_offsets, (list)->lights, (list)->blockers, (list)->looks }

RnDisplayList *rn_display_list_new(void) {
    RnDisplayList *list = g_new(RnDisplayList, 1);
    *list = (RnDisplayList){
        .view = {.stage_size = {1, 1}},
        .placements = g_array_new(FALSE, FALSE, sizeof(RnPlacement)),
        .items = g_array_new(FALSE, FALSE, sizeof(Stored)),
        .id_offsets = g_array_new(FALSE, FALSE, sizeof(size_t)),
        .lights = g_array_sized_new(FALSE, FALSE, sizeof(RnLight), 1),
        .blockers = g_array_sized_new(FALSE, FALSE, sizeof(RnBlocker), 1),
        .looks = g_array_new(FALSE, TRUE, sizeof(RnShotLook)),
        .arena = g_byte_array_new(),
        .stopwatches = g_ptr_array_new_with_free_func(g_atomic_rc_box_release),
        .layer_names = g_ptr_array_new_with_free_func(g_free),
    };
    g_ptr_array_add(list->layer_names, g_strdup("default"));
    return list;
}

void rn_display_list_free(RnDisplayList *list) {
    if (!list)
        return;
    GArray *const arrays[] = ARRAYS(list);
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_array_unref(arrays[i]);
    g_ptr_array_unref(list->layer_names);
    g_byte_array_unref(list->arena);
    g_ptr_array_unref(list->stopwatches);
    g_free(list);
}

size_t rn_display_list_keep(RnDisplayList *list, const void *bytes, size_t size) {
    size_t offset = list->arena->len;
    g_byte_array_set_size(list->arena, offset + (size / sizeof(double) + 1) * sizeof(double));
    if (size > 0)
        memcpy(list->arena->data + offset, bytes, size);
    list->arena->data[offset + size] = '\0';
    return offset;
}

size_t rn_display_list_keep_string(RnDisplayList *list, const char *string) {
    size_t size = string && list->arena->len < MOST_ARENA_BYTES ? strnlen(string, MOST_TEXT_BYTES) : 0;
    while (size > 0 && (string[size] & 0xc0) == 0x80)
        size--;
    return size > 0 ? rn_display_list_keep(list, string, size) : 0;
}

RnPlacement *rn_display_list_placement(RnDisplayList *list) {
    return &g_array_index(list->placements, RnPlacement, list->placements->len - 1);
}

void rn_display_list_set_effects(RnDisplayList *list, const RnImageEffects *effects) {
    rn_display_list_placement(list)->effects = (guint32)rn_display_list_keep(list, effects, sizeof *effects);
}

const RnImageEffects *rn_display_list_effects(const RnDisplayList *list, const RnPlacement *placement) {
    return placement->effects ? (const RnImageEffects *)(list->arena->data + placement->effects) : NULL;
}

void rn_display_list_set_quality(RnDisplayList *list, RnQuality quality) {
    list->view.quality = quality;
}

void rn_display_list_glow(RnDisplayList *list) {
    list->glows = true;
}

void rn_display_list_add(RnDisplayList *list, const RnItem *item) {
    Stored stored = {*item, rn_display_list_keep_string(list, item->text)};
    stored.item.placement = list->placements->len - 1;
    stored.item.shot = list->shot;
    stored.item.glows |= list->glows;
    stored.item.order += list->lifts ? RN_ORDER_LIFT : 0;
    stored.item.sequence = list->items->len;
    if (rn_item_has_points(item))
        stored.extra = rn_display_list_keep(list, item->polygon.points, item->polygon.count * sizeof(RnVec2));
    if (item->kind == RN_ITEM_TEXT) {
        stored.extra = rn_display_list_keep_string(list, item->font.family);
        stored.file = rn_display_list_keep_string(list, item->font.file);
    }
    rn_display_list_placement(list)->drawn = true;
    list->view.has_overlays |= !rn_placement_is_in_world(rn_display_list_placement(list));
    g_array_append_val(list->items, stored);
}

void *rn_display_list_add_with(RnDisplayList *list, const RnItem *item, size_t size) {
    if (list->arena->len + size > MOST_ARENA_BYTES)
        return NULL;
    rn_display_list_add(list, item);
    size_t offset = g_array_index(list->items, Stored, list->items->len - 1).extra = list->arena->len;
    size = (size / sizeof(double) + 1) * sizeof(double);
    return memset(g_byte_array_set_size(list->arena, offset + size)->data + offset, 0, size);
}

unsigned rn_display_list_lend_stopwatch(RnDisplayList *list, int *stopwatch) {
    g_ptr_array_add(list->stopwatches, g_atomic_rc_box_acquire(stopwatch));
    return list->stopwatches->len;
}

int *rn_display_list_stopwatch(const RnDisplayList *list, unsigned number) {
    return number > 0 && number <= list->stopwatches->len ? list->stopwatches->pdata[number - 1] : NULL;
}

void rn_display_list_show_physics(RnDisplayList *list, bool shows) {
    list->shows_physics = shows;
}

void rn_display_list_keep_all(RnDisplayList *list) {
    list->keeps_all = true;
}

bool rn_display_list_next_sight(RnDisplayList *list, RnBounds *sight) {
    const RnPlacement *placement = rn_display_list_placement(list);
    cairo_matrix_t inwards = placement->transform;
    if (list->keeps_all || !rn_placement_is_in_world(placement) ||
        cairo_matrix_invert(&inwards) != CAIRO_STATUS_SUCCESS) {
        *sight = rn_bounds_everywhere();
        return list->sees_all = !list->sees_all;
    }
    while (list->shot < list->view.shot_count) {
        const RnShot *shot = &list->view.shots[list->shot++];
        *sight = rn_bounds_transform(rn_shot_reach(shot, list->view.stage_size), &inwards);
        if (shot->shows_world)
            return true;
    }
    list->shot = 0;
    return false;
}

const RnShot *rn_display_list_sighted_shot(const RnDisplayList *list) {
    return list->shot > 0 ? &list->view.shots[list->shot - 1] : NULL;
}

unsigned rn_display_list_length(const RnDisplayList *list) {
    return list->items->len;
}

RnItem rn_display_list_item(const RnDisplayList *list, unsigned index) {
    const Stored *stored = &g_array_index(list->items, Stored, index);
    RnItem item = stored->item;
    item.text = (const char *)list->arena->data + stored->text;
    if (rn_item_has_points(&item))
        item.polygon.points = (const RnVec2 *)(list->arena->data + stored->extra);
    if (item.kind == RN_ITEM_TILES)
        item.tiles = (const struct RnTilePicture *)(list->arena->data + stored->extra);
    if (item.kind == RN_ITEM_MESH)
        item.mesh.corners = (const RnMeshCorner *)(list->arena->data + stored->extra);
    if (item.kind == RN_ITEM_RIBBON)
        item.ribbon.points = (const RnRibbonPoint *)(list->arena->data + stored->extra);
    if (item.kind == RN_ITEM_PARTICLES)
        item.particles.all = (const RnParticle *)(list->arena->data + stored->extra);
    if (item.kind == RN_ITEM_LIQUID)
        item.liquid.blobs = (const RnBlob *)(list->arena->data + stored->extra);
    if (item.kind == RN_ITEM_MOSAIC)
        item.mosaic.all = (const RnTessera *)(list->arena->data + stored->extra);
    if (item.kind == RN_ITEM_TEXT) {
        item.font.family = (const char *)list->arena->data + stored->extra;
        item.font.file = (const char *)list->arena->data + stored->file;
    }
    return item;
}

void rn_display_list_place(RnDisplayList *list, const RnPlacement *placement, const char *id) {
    list->lifts = list->glows = false;
    size_t offset = rn_display_list_keep_string(list, id);
    g_array_append_val(list->id_offsets, offset);
    g_array_append_vals(list->placements, placement, 1);
}

void rn_display_list_begin_layer(RnDisplayList *list, bool on_screen) {
    rn_display_list_place(
        list,
        &(RnPlacement){
            .transform = {.xx = 1, .yy = 1}, .clip = rn_bounds_everywhere(), .on_screen = on_screen, .visible = true},
        NULL);
}

void rn_display_list_adapt(RnDisplayList *list, RnAdaptation adaptation) {
    const double scale = adaptation.interface_scale;
    list->view.filter = adaptation.filter;
    list->view.is_calm = adaptation.shake == 0;
    for (RnShot *shot = list->view.shots; shot < list->view.shots + list->view.shot_count; shot++)
        shot->shake = rn_vec2_scale(shot->shake, adaptation.shake);
    for (unsigned i = 0; scale != 1 && i < list->placements->len; i++) {
        RnPlacement *placement = &g_array_index(list->placements, RnPlacement, i);
        if (placement->on_screen && placement->object.bits != 0)
            rn_placement_enlarge(placement, scale);
    }
}

void rn_display_list_empty(RnDisplayList *list) {
    GArray *const arrays[] = ARRAYS(list);
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_array_set_size(arrays[i], 0);
    g_ptr_array_set_size(list->layer_names, 1);
    g_ptr_array_set_size(list->stopwatches, 0);
    list->has_groups = false;
    /* The empty text comes first, so that nothing else is at 0. */
    memset(g_byte_array_set_size(list->arena, sizeof(double))->data, 0, sizeof(double));
}

static int compare_items(const void *a, const void *b) {
    const RnItem *first = &((const Stored *)a)->item, *second = &((const Stored *)b)->item;
    if (first->order != second->order)
        return first->order < second->order ? -1 : 1;
    return first->sequence < second->sequence ? -1 : 1;
}

/* Items are large to move about, and are often in order already. */
static void sort_items(GArray *items) {
    const Stored *all = (const Stored *)items->data;
    unsigned sorted = 1;
    while (sorted < items->len && all[sorted - 1].item.order <= all[sorted].item.order)
        sorted++;
    if (sorted < items->len)
        g_array_sort(items, compare_items);
}

static void point_at_ids(RnDisplayList *list) {
    for (unsigned i = 0; i < list->placements->len; i++)
        g_array_index(list->placements, RnPlacement, i).id =
            (const char *)list->arena->data + g_array_index(list->id_offsets, size_t, i);
}

void rn_display_list_finish(RnDisplayList *list, const RnWorld *world, double blend) {
    point_at_ids(list);
    if (list->has_groups && list->items->len > 0)
        rn_display_list_sort_groups(list, world, blend);
    else
        sort_items(list->items);
}

void rn_display_list_save(const RnDisplayList *list, GByteArray *const parts[RN_PICTURE_PARTS]) {
    GArray *const arrays[] = ARRAYS(list);
    g_byte_array_append(parts[0], (const guint8 *)&list->view, sizeof list->view);
    g_byte_array_append(parts[1], list->arena->data, list->arena->len);
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_byte_array_append(parts[2 + i], (const guint8 *)arrays[i]->data,
                            arrays[i]->len * g_array_get_element_size(arrays[i]));
}

void rn_display_list_load(RnDisplayList *list, GByteArray *const parts[RN_PICTURE_PARTS]) {
    GArray *const arrays[] = ARRAYS(list);
    g_ptr_array_set_size(list->stopwatches, 0);
    memcpy(&list->view, parts[0]->data, sizeof list->view);
    g_byte_array_append(g_byte_array_set_size(list->arena, 0), parts[1]->data, parts[1]->len);
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_array_append_vals(g_array_set_size(arrays[i], 0), parts[2 + i]->data,
                            parts[2 + i]->len / g_array_get_element_size(arrays[i]));
    point_at_ids(list);
}

const RnView *rn_display_list_view(const RnDisplayList *list) {
    return &list->view;
}

const RnPlacement *rn_display_list_placements(const RnDisplayList *list, unsigned *count) {
    *count = list->placements->len;
    return (const RnPlacement *)list->placements->data;
}
