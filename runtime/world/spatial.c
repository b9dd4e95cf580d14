#include "runtime/world/spatial.h"

#include "runtime/world/state.h"

#include <math.h>

enum {
    CELL_SIZE = 64,
    FEWEST_BUCKETS = 256,
};

struct RnSpatial {
    RnLink *buckets;
    unsigned bucket_count; /* A power of two. */
    GPtrArray *suspects;
    guint64 run;       /* Counts runs, to tell the suspects of the current one. */
    bool suspects_all; /* The current run is inside scripts that it entered before it waited. */
    bool check_all;
    GPtrArray *found;
};

void rn_spatial_free(RnSpatial *spatial) {
    g_free(spatial->buckets);
    g_ptr_array_unref(spatial->suspects);
    g_ptr_array_unref(spatial->found);
    g_free(spatial);
}

void rn_spatial_suspect(RnSpatial *spatial, RnObject *object) {
    if (!object->is_suspect)
        g_ptr_array_add(spatial->suspects, object);
    object->is_suspect = true;
}

void rn_spatial_follow(RnSpatial *spatial, RnObject *object) {
    object->suspect_run = spatial->run;
    rn_spatial_suspect(spatial, object);
}

void rn_spatial_begin_run(RnSpatial *spatial, RnObject *object, bool visits_others) {
    spatial->run++;
    spatial->suspects_all = visits_others;
    spatial->check_all |= visits_others;
    rn_spatial_follow(spatial, object);
}

void rn_spatial_sweep(RnWorld *world) {
    const GPtrArray *gone = world->objects.gone;
    for (unsigned i = 0; i < gone->len; i++)
        rn_link_remove(&((RnObject *)gone->pdata[i])->cell);
    rn_objects_drop_gone(world->spatial->suspects);
}

/* Places beyond the grid, and those that are no number, share the cells at its edge. */
static int32_t cell_of(double coordinate) {
    const double edge = 1 << 29;
    double cell = floor(coordinate / CELL_SIZE);
    return (int32_t)(cell > -edge ? MIN(cell, edge) : -edge);
}

static RnLink *bucket_of(const RnSpatial *spatial, int32_t column, int32_t row) {
    uint32_t hash = (uint32_t)column * 0x9e3779b1u + (uint32_t)row * 0x85ebca77u;
    return &spatial->buckets[(hash ^ hash >> 15) & (spatial->bucket_count - 1)];
}

static void place(RnSpatial *spatial, RnObject *object) {
    RnVec2 position = rn_object_world_position(object);
    object->indexed_position = position;
    object->dirty &= ~RN_DIRTY_SPATIAL;
    rn_link_remove(&object->cell);
    rn_link_append(bucket_of(spatial, cell_of(position.x), cell_of(position.y)), &object->cell);
    object->world->heap.budget--;
    RN_FOR_EACH (link, &object->children)
        place(spatial, RN_CONTAINER(link, RnObject, sibling));
}

static void make_buckets(RnSpatial *spatial, const GPtrArray *all) {
    spatial->bucket_count = 1u << g_bit_storage(MAX(all->len, FEWEST_BUCKETS));
    spatial->buckets = g_renew(RnLink, spatial->buckets, spatial->bucket_count);
    for (unsigned i = 0; i < spatial->bucket_count; i++)
        rn_link_init(&spatial->buckets[i]);
    for (unsigned i = 0; i < all->len; i++) {
        RnObject *object = all->pdata[i];
        rn_link_init(&object->cell);
        object->dirty |= RN_DIRTY_SPATIAL;
    }
    spatial->check_all = true;
}

static void check(RnWorld *world, const GPtrArray *objects) {
    rn_heap_charge(&world->heap, objects->len);
    for (unsigned i = 0; i < objects->len; i++)
        if (((RnObject *)objects->pdata[i])->dirty & RN_DIRTY_SPATIAL)
            place(world->spatial, objects->pdata[i]);
}

static RnSpatial *refresh(RnWorld *world) {
    RnSpatial *spatial = world->spatial;
    if (!spatial) {
        spatial = world->spatial = g_new(RnSpatial, 1);
        /* Nobody has noted where the current run has been. */
        *spatial =
            (RnSpatial){.suspects = g_ptr_array_new(), .found = g_ptr_array_new(), .run = 1, .suspects_all = true};
    }
    if (world->objects.all->len >= spatial->bucket_count)
        make_buckets(spatial, world->objects.all);
    check(world, spatial->check_all ? world->objects.all : spatial->suspects);
    spatial->check_all = spatial->suspects_all;

    unsigned kept = 0;
    for (unsigned i = 0; i < spatial->suspects->len; i++) {
        RnObject *object = spatial->suspects->pdata[i];
        object->is_suspect = object->suspect_run == spatial->run;
        if (object->is_suspect)
            spatial->suspects->pdata[kept++] = object;
    }
    g_ptr_array_set_size(spatial->suspects, (int)kept);
    return spatial;
}

typedef struct {
    RnVec2 center;
    double radius;
    RnObjectTest test;
    const void *data;
    GPtrArray *found;
    size_t work;
} Search;

static double distance_squared(const RnObject *object, RnVec2 point) {
    double dx = object->indexed_position.x - point.x, dy = object->indexed_position.y - point.y;
    return dx * dx + dy * dy;
}

static void consider(Search *search, RnObject *object) {
    search->work++;
    if (distance_squared(object, search->center) <= search->radius * search->radius &&
        rn_object_is_searchable(object) && search->test(object, search->data))
        g_ptr_array_add(search->found, object);
}

static void search_cell(const RnSpatial *spatial, Search *search, int32_t column, int32_t row) {
    search->work++;
    RN_FOR_EACH (link, bucket_of(spatial, column, row)) {
        RnObject *object = RN_CONTAINER(link, RnObject, cell);
        if (cell_of(object->indexed_position.x) == column && cell_of(object->indexed_position.y) == row)
            consider(search, object);
    }
}

/* Fills `found` in no particular order. Returns whether it had to look at every object. */
static bool collect(RnWorld *world, Search *search) {
    const GPtrArray *all = world->objects.all;
    int32_t left = cell_of(search->center.x - search->radius), right = cell_of(search->center.x + search->radius);
    int32_t top = cell_of(search->center.y - search->radius), bottom = cell_of(search->center.y + search->radius);
    bool is_wide = (right - left + 1.0) * (bottom - top + 1.0) > all->len;
    g_ptr_array_set_size(search->found, 0);
    search->work = 0;
    for (unsigned i = 0; is_wide && i < all->len; i++)
        consider(search, all->pdata[i]);
    for (int32_t row = top; !is_wide && row <= bottom; row++)
        for (int32_t column = left; column <= right; column++)
            search_cell(world->spatial, search, column, row);
    rn_heap_charge(&world->heap, 2 * search->work);
    return is_wide;
}

static void sift_down(RnObject **objects, size_t root, size_t count) {
    RnObject *sinking = objects[root];
    for (size_t child; (child = 2 * root + 1) < count; root = child) {
        child += child + 1 < count && objects[child + 1]->serial > objects[child]->serial;
        if (objects[child]->serial < sinking->serial)
            break;
        objects[root] = objects[child];
    }
    objects[root] = sinking;
}

/* A heap sort, because the libraries' sorts allocate. */
static void sort_by_creation(RnObject **objects, size_t count) {
    for (size_t i = count / 2; i > 0; i--)
        sift_down(objects, i - 1, count);
    while (count > 1) {
        RnObject *newest = objects[0];
        objects[0] = objects[--count];
        objects[count] = newest;
        sift_down(objects, 0, count);
    }
}

const GPtrArray *rn_world_find_within(RnWorld *world, RnVec2 center, double radius, RnObjectTest test,
                                      const void *data) {
    Search search = {center, MAX(radius, 0), test, data, refresh(world)->found};
    if (!collect(world, &search)) {
        sort_by_creation((RnObject **)search.found->pdata, search.found->len);
        world->heap.budget -= search.found->len;
    }
    return search.found;
}

RnObject *rn_world_find_nearest(RnWorld *world, RnVec2 center, double radius, RnObjectTest test, const void *data) {
    Search search = {center, MIN(radius, CELL_SIZE), test, data, refresh(world)->found};
    /* Ever wider circles, until one holds something. Once that means looking at everything, the next is the last. */
    for (bool was_wide = collect(world, &search); search.found->len == 0 && search.radius < radius;) {
        search.radius = was_wide || search.radius > 1e9 ? radius : MIN(2 * search.radius, radius);
        was_wide = collect(world, &search);
    }
    RnObject *nearest = NULL;
    double least = INFINITY;
    for (unsigned i = 0; i < search.found->len; i++) {
        RnObject *object = search.found->pdata[i];
        double distance = distance_squared(object, center);
        if (!nearest || distance < least || (distance == least && object->serial < nearest->serial)) {
            nearest = object;
            least = distance;
        }
    }
    return nearest;
}
