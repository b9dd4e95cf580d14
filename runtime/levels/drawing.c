/* Draws what can be seen of a level, as a mosaic for each run of tiles that share an image. */
#include "runtime/input/devices.h"
#include "runtime/levels/layout.h"
#include "runtime/render/easel.h"
#include "runtime/schema/colors.h"
#include "runtime/world/state.h"

#include <string.h>

enum {
    BATCH = 256,
    MOST_COPIES = 256, /* Of a repeating image, each way. */
};

typedef struct {
    const RnLevelLayout *layout;
    const RnLayoutLook *look;
    RnDisplayList *list;
    RnColor tint;
    RnBlend blend;
    double order;
    RnVec2 shift;
    const RnLayoutTile *first; /* Of the batch. */
    RnBounds bounds;
    unsigned count;
    RnTessera batch[BATCH];
} Drawing;

static void flush(Drawing *self) {
    if (self->count == 0)
        return;
    const RnItem item = {RN_ITEM_MOSAIC,
                         self->order,
                         0xffffffff,
                         self->bounds.low,
                         rn_bounds_size(self->bounds),
                         rn_level_layout_string(self->layout, self->first->own->image),
                         .mosaic = {.count = self->count, .image_size = self->first->image_size},
                         .blend = self->blend};
    void *room = rn_display_list_add_with(self->list, &item, self->count * sizeof(RnTessera));
    if (room)
        memcpy(room, self->batch, self->count * sizeof(RnTessera));
    self->count = 0;
}

static const RnLayoutTile *present_frame(const Drawing *self, const RnLayoutTile *tile) {
    guint32 low = 0, high = tile->own->frame_count;
    if (high == 0)
        return tile;
    high--;
    const guint64 time = self->look->milliseconds % MAX(tile->frames[high].ends_ms, 1);
    while (low < high) {
        const guint32 middle = (low + high) / 2;
        if (tile->frames[middle].ends_ms > time)
            high = middle;
        else
            low = middle + 1;
    }
    return &self->layout->tiles[tile->frames[low].tile];
}

static void add_tile(void *context, const RnLayoutTile *tile, RnVec2 at) {
    Drawing *self = context;
    const RnLevelTile *own = tile->own;
    if ((own->color & 0xff) == 0 || (own->is_marker && !self->look->shows_markers) ||
        rn_level_tile_is_replaced(own, self->look->replaced))
        return;
    tile = present_frame(self, tile);
    if (self->count == BATCH || (self->count > 0 && self->first->own->image != tile->own->image))
        flush(self);
    at = rn_vec2_add(at, self->shift);
    const RnBounds bounds = rn_bounds_shift(tile->picture_bounds, at);
    self->bounds = self->count > 0 ? rn_bounds_join(self->bounds, bounds) : bounds;
    self->first = self->count > 0 ? self->first : tile;
    RnTessera *piece = &self->batch[self->count++];
    *piece = tile->picture;
    piece->x0 += (float)at.x;
    piece->y0 += (float)at.y;
    piece->pixel = rn_pixel_from_color(rn_color_multiply(own->color, self->tint), 1);
}

/* A row or column of copies, as how far the first is moved. */
typedef struct {
    double first;
    int count;
} Run;

static Run cover(double start, double period, double low, double high) {
    const double first = floor((low - start) / period), count = ceil((high - start) / period) - first;
    return period >= 1 && count >= 1
               ? (Run){(first + floor(fmax(count - MOST_COPIES, 0) / 2)) * period, (int)fmin(count, MOST_COPIES)}
               : (Run){0, 1};
}

static void add_copies(Drawing *self, const RnLayoutLayer *layer, RnBounds sight) {
    const RnLayoutTile *tile = &self->layout->tiles[layer->placed->tile];
    const RnVec2 at = rn_level_vec2(layer->placed->at), period = rn_bounds_size(tile->picture_bounds);
    /* With no camera to go by, as on the stage, it covers the level. */
    sight = isfinite(sight.low.x) ? sight : rn_level_layout_bounds(self->layout);
    const Run across = layer->own->repeats_x ? cover(at.x, period.x, sight.low.x, sight.high.x) : (Run){0, 1};
    const Run down = layer->own->repeats_y ? cover(at.y, period.y, sight.low.y, sight.high.y) : (Run){0, 1};
    for (int row = 0; row < down.count; row++)
        for (int column = 0; column < across.count; column++)
            add_tile(self, tile, (RnVec2){at.x + across.first + column * period.x, at.y + down.first + row * period.y});
}

static void add_background(Drawing *self) {
    const RnBounds bounds = rn_level_layout_bounds(self->layout);
    const RnVec2 size = rn_bounds_size(bounds);
    self->tint = 0xffffffff;
    self->shift = (RnVec2){0};
    const RnLevelTile own = {.color = self->layout->header->background};
    const RnLayoutTile box = {&own, .picture = {.xx = (float)size.x, .yy = (float)size.y},
                              .picture_bounds = {.high = size}};
    add_tile(self, &box, bounds.low);
    flush(self);
}

/* How far the camera of the present sight is from where parallax moves nothing. */
static RnVec2 camera_offset(const RnLevelLayout *layout, const RnWorld *world, RnDisplayList *list) {
    const RnShot *shot = rn_display_list_sighted_shot(list);
    cairo_matrix_t inwards = rn_display_list_placement(list)->transform;
    if (!shot || cairo_matrix_invert(&inwards) != CAIRO_STATUS_SUCCESS)
        return (RnVec2){0};
    const RnVec2 center = rn_shot_project(shot, world->scene.size, world->input->window_size).center;
    return rn_vec2_subtract(rn_vec2_transform(center, &inwards), rn_level_vec2(layout->header->still));
}

void rn_level_layout_draw(const RnLevelLayout *self, const RnWorld *world, RnDisplayList *list,
                          const RnLayoutLook *look) {
    const guint32 count = self->header->layer_count;
    guint32 first_in_front = count;
    for (guint32 i = 0; i < count; i++)
        first_in_front = self->layers[i].own->has_entities ? i + 1 : first_in_front;
    for (RnBounds sight; rn_display_list_next_sight(list, &sight);) {
        Drawing drawing = {self, look, list, .order = look->order - 0.5};
        const RnVec2 away = camera_offset(self, world, list);
        add_background(&drawing);
        for (guint32 i = 0; i < count; i++) {
            const RnLayoutLayer *layer = &self->layers[i];
            if (layer->own->is_hidden || layer->own->placed_count == 0)
                continue;
            drawing.tint = layer->own->tint;
            drawing.blend = MAX(rn_parameter_find_choice(&(RnParameter){.choices = RN_BLEND_CHOICES},
                                                         rn_level_layout_string(self, layer->own->blend)),
                                0);
            drawing.order = look->order + (i < first_in_front ? -0.5 : 0.5);
            drawing.shift = (RnVec2){away.x * layer->own->lag.x, away.y * layer->own->lag.y};
            const RnBounds seen = rn_bounds_shift(sight, rn_vec2_scale(drawing.shift, -1));
            if (layer->own->repeats_x || layer->own->repeats_y)
                add_copies(&drawing, layer, seen);
            else
                rn_level_layout_visit(self, layer, seen, add_tile, &drawing);
            flush(&drawing);
        }
    }
}
