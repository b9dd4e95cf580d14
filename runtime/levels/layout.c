#include "runtime/levels/layout.h"

#include "runtime/render/hits.h"
#include "runtime/render/image-sizes.h"
#include "runtime/schema/json.h"
#include "runtime/world/state.h"

#include <string.h>

/* Neighbours in the order of drawing are mostly neighbours in space, so boxes around runs of them cull well. */
enum {
    RUN = 32,
    BLOCK = RUN * RUN,
};

static const RnBounds nowhere = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};

/* Tiles */

static RnVec2 measure(RnWorld *world, const char *path) {
    RnText *text = rn_text_from_string(&world->heap, path);
    const RnVec2 size = rn_world_image_size(world, text);
    rn_release(&world->heap, text);
    return size;
}

static float share_of(double part, double whole) {
    return whole > 0 ? (float)CLAMP(part / whole, 0, 1) : 0;
}

static void make_picture(RnLayoutTile *tile) {
    const RnLevelTile *own = tile->own;
    const RnVec2 whole = tile->image_size, size = own->width > 0 ? (RnVec2){own->width, own->height} : whole;
    const cairo_matrix_t matrix = {own->xx * size.x, own->yx * size.x, own->xy * size.y,
                                   own->yy * size.y, own->x0,          own->y0};
    tile->picture = (RnTessera){(float)matrix.xx,
                                (float)matrix.yx,
                                (float)matrix.xy,
                                (float)matrix.yy,
                                own->x0,
                                own->y0,
                                share_of(own->left, whole.x),
                                share_of(own->top, whole.y),
                                share_of(own->left + size.x, whole.x),
                                share_of(own->top + size.y, whole.y)};
    tile->bounds = tile->picture_bounds = rn_bounds_transform((RnBounds){.high = {1, 1}}, &matrix);
}

static void make_tiles(RnLevelLayout *self, RnWorld *world) {
    const RnLevelFile *file = self->file;
    const size_t count = file->counts[RN_LEVEL_TILES];
    g_autofree const RnLayoutTile **measured = g_new0(const RnLayoutTile *, file->string_count);
    size_t frame = 0, shape = 0, point = 0;
    self->tiles = g_new0(RnLayoutTile, count);
    self->size += count * sizeof(RnLayoutTile);
    for (size_t i = 0; i < count; i++) {
        RnLayoutTile *tile = &self->tiles[i];
        const RnLevelTile *own = tile->own = (const RnLevelTile *)file->tables[RN_LEVEL_TILES] + i;
        tile->image_size =
            measured[own->image] ? measured[own->image]->image_size : measure(world, file->strings[own->image]);
        measured[own->image] = tile;
        make_picture(tile);
        tile->frames = own->frame_count > 0 ? (const RnLevelFrame *)file->tables[RN_LEVEL_FRAMES] + frame : NULL;
        tile->shapes = own->shape_count > 0 ? (const RnLevelShape *)file->tables[RN_LEVEL_SHAPES] + shape : NULL;
        const RnLevelPoint *points = file->tables[RN_LEVEL_POINTS];
        tile->points = points ? points + point : NULL;
        for (guint32 k = 0; k < own->shape_count; k++)
            for (size_t end = point + tile->shapes[k].point_count; points && point < end; point++)
                tile->bounds = rn_bounds_join(tile->bounds,
                                              (RnBounds){rn_level_vec2(points[point]), rn_level_vec2(points[point])});
        frame += own->frame_count;
        shape += own->shape_count;
    }
    for (size_t i = 0; i < count; i++)
        for (guint32 k = 0; k < self->tiles[i].own->frame_count; k++)
            self->tiles[i].bounds =
                rn_bounds_join(self->tiles[i].bounds, self->tiles[self->tiles[i].frames[k].tile].picture_bounds);
}

/* Layers */

static RnBounds bounds_of(const RnLevelLayout *self, const RnLevelPlaced *placed) {
    return rn_bounds_shift(self->tiles[placed->tile].bounds, rn_level_vec2(placed->at));
}

static void box_in(RnLevelLayout *self, RnLayoutLayer *layer) {
    const guint32 count = layer->own->placed_count;
    layer->runs = g_new(RnBounds, count / RUN + 1);
    layer->blocks = g_new(RnBounds, count / BLOCK + 1);
    self->size += sizeof *layer + (count / RUN + 2) * sizeof(RnBounds);
    for (guint32 i = 0; i < count; i++) {
        const RnBounds bounds = bounds_of(self, &layer->placed[i]);
        layer->runs[i / RUN] = rn_bounds_join(i % RUN ? layer->runs[i / RUN] : nowhere, bounds);
        layer->blocks[i / BLOCK] = rn_bounds_join(i % BLOCK ? layer->blocks[i / BLOCK] : nowhere, bounds);
    }
}

static void make_layers(RnLevelLayout *self) {
    const RnLevelLayer *all = self->file->tables[RN_LEVEL_LAYERS];
    const RnLevelPlaced *placed = self->file->tables[RN_LEVEL_PLACED];
    size_t first = 0, before = 0;
    for (const RnLevelHeader *header = self->file->tables[RN_LEVEL_HEADERS]; header < self->header; header++)
        first += header->layer_count;
    for (size_t i = 0; i < first; i++)
        before += all[i].placed_count;
    self->layers = g_new(RnLayoutLayer, self->header->layer_count);
    for (guint32 i = 0; i < self->header->layer_count; i++) {
        self->layers[i] = (RnLayoutLayer){&all[first + i], placed ? placed + before : NULL};
        box_in(self, &self->layers[i]);
        before += all[first + i].placed_count;
    }
}

RnLevelLayout *rn_level_layout_new(RnWorld *world, RnLevelFile *file, unsigned index) {
    const size_t json_growth = 8; /* Parsed JSON is about so many times as large as its text. */
    RnLevelLayout *self = g_new(RnLevelLayout, 1);
    *self = (RnLevelLayout){&world->heap, file, (const RnLevelHeader *)file->tables[RN_LEVEL_HEADERS] + index};
    const char *data = file->strings[self->header->data];
    self->data = rn_json_parse(data, "", NULL, NULL);
    self->size = json_growth * strlen(data);
    make_tiles(self, world);
    make_layers(self);
    self->heap->used += self->size;
    rn_heap_charge(self->heap, self->size);
    return self;
}

void rn_level_layout_free(RnLevelLayout *self) {
    self->heap->used -= self->size;
    for (guint32 i = 0; i < self->header->layer_count; i++) {
        g_free(self->layers[i].runs);
        g_free(self->layers[i].blocks);
    }
    g_free(self->layers);
    g_free(self->tiles);
    g_clear_pointer(&self->data, json_node_unref);
    rn_level_file_free(self->file);
    g_free(self);
}

/* Finding */

void rn_level_layout_visit(const RnLevelLayout *self, const RnLayoutLayer *layer, RnBounds bounds,
                           void (*visit)(void *context, const RnLayoutTile *tile, RnVec2 at), void *context) {
    for (guint32 i = 0; i < layer->own->placed_count;) {
        if (i % BLOCK == 0 && !rn_bounds_meet(layer->blocks[i / BLOCK], bounds)) {
            i += BLOCK;
        } else if (i % RUN == 0 && !rn_bounds_meet(layer->runs[i / RUN], bounds)) {
            i += RUN;
        } else {
            const RnLevelPlaced *placed = &layer->placed[i++];
            if (rn_bounds_meet(bounds_of(self, placed), bounds))
                visit(context, &self->tiles[placed->tile], rn_level_vec2(placed->at));
        }
    }
}

/* Whether some names have one that is already folded. */
static bool level_names_have(const char *names, const char *folded) {
    g_autofree char *all = rn_level_fold_name(names);
    g_auto(GStrv) lines = g_strsplit(all, "\n", -1);
    return g_strv_contains((const char *const *)lines, folded);
}

/* Its left and top sides belong to it, and the others to its neighbours. */
static bool polygon_holds(const RnLevelPoint *points, guint32 count, RnVec2 point) {
    bool is_inside = false;
    for (guint32 i = 0; i < count; i++)
        is_inside ^= rn_edge_is_right_of(rn_level_vec2(points[i]), rn_level_vec2(points[(i + 1) % count]), point);
    return is_inside;
}

typedef struct {
    RnHeap *heap;
    RnVec2 point;
    bool (*test)(const RnLevelTile *tile);
    const RnLevelTile *found;
} Probe;

static void try_tile(void *context, const RnLayoutTile *tile, RnVec2 at) {
    Probe *probe = context;
    const RnLevelPoint *points = tile->points;
    probe->heap->budget--;
    for (guint32 i = 0; points && i < tile->own->shape_count && probe->test(tile->own) && probe->heap->budget-- > 0;
         points += tile->shapes[i++].point_count)
        if (!tile->shapes[i].is_solid &&
            polygon_holds(points, tile->shapes[i].point_count, rn_vec2_subtract(probe->point, at)))
            probe->found = tile->own;
}

const RnLevelTile *rn_level_layout_tile_at(const RnLevelLayout *self, const char *layer, RnVec2 point,
                                           bool (*test)(const RnLevelTile *tile)) {
    g_autofree char *folded = *layer ? rn_level_fold_name(layer) : NULL;
    Probe probe = {self->heap, point, test};
    for (guint32 i = self->header->layer_count; i-- > 0 && !probe.found && self->heap->budget > 0;) {
        const char *names = rn_level_layout_string(self, self->layers[i].own->names);
        self->heap->budget -= (gint64)(1 + strlen(names) + self->layers[i].own->placed_count / BLOCK);
        if (!folded || level_names_have(names, folded))
            rn_level_layout_visit(self, &self->layers[i], (RnBounds){point, point}, try_tile, &probe);
    }
    return probe.found;
}
