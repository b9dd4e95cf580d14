/* Sorts a display list that has Sorting Groups in it. */
#include "runtime/render/list-private.h"
#include "runtime/render/sorting.h"

/* What an object's items share. */
typedef struct {
    unsigned first_depth, group_count, serial;
    bool sorts_by_y;
} Place;

typedef struct {
    RnDepthPath path;
    unsigned index;
} Key;

static int compare_keys(const void *a, const void *b) {
    const Key *first = a, *second = b;
    return rn_depth_path_compare(&first->path, &second->path) ?: first->index < second->index ? -1 : 1;
}

/* A camera that sorts by y does so later, and so the outermost group's foot goes into the placement. */
static Place find_place(const RnObject *object, double blend, RnPlacement *placement, GArray *all) {
    RnDepth depths[RN_MAX_GROUP_DEPTHS];
    Place place = {all->len, .serial = object ? (unsigned)object->serial : G_MAXUINT, .sorts_by_y = true};
    place.group_count = placement->drawn ? rn_object_group_depths(object, blend, &place.sorts_by_y, depths) : 0;
    placement->is_grouped = place.group_count > 0;
    place.sorts_by_y &= placement->is_grouped;
    if (placement->is_grouped) {
        placement->group_foot = depths[0].foot;
        depths[0].foot = 0;
        g_array_append_vals(all, depths, place.group_count);
    }
    return place;
}

static RnItem *item_at(const GArray *items, size_t size, unsigned index) {
    return (RnItem *)(items->data + index * size);
}

void rn_display_list_sort_groups(RnDisplayList *list, const RnWorld *world, double blend) {
    RnPlacement *placements = (RnPlacement *)list->placements->data;
    const size_t size = g_array_get_element_size(list->items);
    g_autoptr(GArray) depths = g_array_new(FALSE, FALSE, sizeof(RnDepth));
    g_autofree Place *places = g_new0(Place, list->placements->len);
    g_autofree Key *keys = g_new(Key, list->items->len);
    g_autoptr(GArray) unsorted = g_array_copy(list->items);
    for (unsigned i = 0; i < list->placements->len; i++)
        places[i] = find_place(rn_world_find_object(world, placements[i].object), blend, &placements[i], depths);
    for (unsigned i = 0; i < unsorted->len; i++) {
        const RnItem *item = item_at(unsorted, size, i);
        const Place *place = &places[item->placement];
        keys[i] = (Key){
            {place->group_count > 0 ? &g_array_index(depths, RnDepth, place->first_depth) : NULL,
             place->group_count,
             {item->order, place->sorts_by_y ? rn_placement_foot(&placements[item->placement]) : 0, place->serial}},
            i};
    }
    qsort(keys, unsorted->len, sizeof *keys, compare_keys);
    /* From here on a group's items are a run that has one order, and nothing need know of paths. */
    for (unsigned i = 0; i < unsorted->len; i++) {
        RnItem *item = memcpy(item_at(list->items, size, i), item_at(unsorted, size, keys[i].index), size);
        item->order = keys[i].path.group_count > 0 ? keys[i].path.groups[0].order : item->order;
        item->sequence = i;
    }
}
