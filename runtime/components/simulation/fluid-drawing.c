/* How liquid looks, and the marks that stand for its emitters, drains and probes on the editor's stage. */
#include "runtime/components/simulation/fluid.h"
#include "runtime/world/state.h"

/* In spacings. */
#define BLOB_RADIUS 2.1
#define DISC_RADIUS 0.48
#define MARK_RADIUS 0.16
/* The weight that makes a field of 1 at rest. */
#define BLOB_WEIGHT (4 / (G_PI * BLOB_RADIUS * BLOB_RADIUS))

enum {
    MOST_ARROWS = 1000
};

/* Makes one blob or two, and returns how many. Loose drops are drawn out along their way, as in a photograph, so that a
 * stream stays whole as it speeds up. */
static unsigned make_blobs(const RnFluid *self, const RnDropView *drop, bool is_apart, RnBlob blobs[2]) {
    const double exposure_time = 0.016, longest = 0.8 * self->spacing, crowding = CLAMP(drop->crowding, 0.3, 1);
    const double looseness = is_apart ? 0 : drop->exposure * fmin((1 - crowding) * 3, 1);
    const double speed = looseness > 0 ? rn_vec2_length(drop->velocity) : 0;
    const double streak = fmin(speed * exposure_time, longest) * looseness;
    const unsigned count = streak > 0.1 * longest ? 2 : 1;
    const RnVec2 half = rn_vec2_scale(drop->velocity, count == 2 ? streak / speed : 0);
    const double walled = (1 - crowding) * (1 - drop->exposure);
    /* A drop with few neighbours weighs more, so that spray shows and the liquid reaches into its corners. */
    const double weight =
        BLOB_WEIGHT * (1 + 0.35 * streak * streak / (longest * longest) + 2.5 * walled * walled) / (crowding * count);
    for (unsigned i = 0; i < count; i++) {
        const RnVec2 at = rn_vec2_add(drop->position, rn_vec2_scale(half, i == 0 ? 1 : -1));
        blobs[i] = (RnBlob){(float)at.x, (float)at.y, (float)weight, (float)(drop->foam * self->foam / count),
                            (float)drop->exposure};
    }
    return count;
}

/* Before play, it shows the fill. */
static void add_blobs(const RnFluid *self, RnDisplayList *list, RnItem item, double blend) {
    const RnLattice fill =
        !rn_component_is_in_play(&self->base) && self->initial_fill ? rn_fluid_lay_out_fill(self) : (RnLattice){0};
    const unsigned count =
        self->liquid ? rn_liquid_count(self->liquid) : MIN(fill.count, (unsigned)self->most_particles);
    g_autofree RnBlob *blobs = g_new(RnBlob, 2 * count + 1);
    for (unsigned i = 0; i < count; i++) {
        const RnDropView drop = self->liquid ? rn_liquid_drop(self->liquid, i, blend)
                                             : (RnDropView){rn_lattice_point(&fill, i), .crowding = 1, .exposure = 1};
        item.liquid.count += make_blobs(self, &drop, item.liquid.is_apart, blobs + item.liquid.count);
    }
    item.kind = RN_ITEM_LIQUID;
    item.order = self->render_order;
    /* The stage repaints by this box, and blobs reach a little beyond the fill. */
    const RnObject *object = self->base.object;
    const RnVec2 half = rn_object_half_size(object);
    item.size = (RnVec2){object->own.width * (1 + self->spacing / fmax(half.x, 1)),
                         object->own.height * (1 + self->spacing / fmax(half.y, 1))};
    item.corner = rn_vec2_scale(item.size, -0.5);
    item.is_detached = true;
    const size_t size = item.liquid.count * sizeof *blobs;
    void *kept = size > 0 ? rn_display_list_add_with(list, &item, size) : NULL;
    if (kept)
        memcpy(kept, blobs, size);
}

void rn_fluid_sketch_arrow(const RnPen *pen, RnVec2 from, RnVec2 way) {
    const RnVec2 tip = rn_vec2_add(from, way);
    const RnVec2 back = rn_vec2_scale(rn_vec2_direction(way), -fmin(0.35 * rn_vec2_length(way), 7));
    const RnVec2 barbs[] = {{tip.x + back.x - 0.6 * back.y, tip.y + back.y + 0.6 * back.x},
                            tip,
                            {tip.x + back.x + 0.6 * back.y, tip.y + back.y - 0.6 * back.x}};
    rn_pen_line(pen, from, tip);
    rn_pen_stroke(pen, barbs, G_N_ELEMENTS(barbs), RN_LINE_OPEN);
}

static void draw_velocities(const RnFluid *self, RnDisplayList *list, double blend) {
    const double seconds = 0.06;
    const unsigned count = rn_liquid_count(self->liquid);
    RnPen pen;
    if (!rn_pen_init(&pen, list, rn_display_list_placement(list)->transform))
        return;
    pen.color = 0xffffffd0;
    pen.width = 1;
    pen.order = self->render_order;
    for (unsigned i = 0; i < count; i += MAX(3, count / MOST_ARROWS)) {
        const RnDropView drop = rn_liquid_drop(self->liquid, i, blend);
        const double length = fmin(rn_vec2_length(drop.velocity) * seconds, 4 * self->spacing);
        if (length >= 1)
            rn_fluid_sketch_arrow(&pen, drop.position, rn_vec2_scale(rn_vec2_direction(drop.velocity), length));
    }
}

void rn_fluid_draw(const RnComponent *component, RnDisplayList *list, double blend) {
    const RnFluid *self = (const RnFluid *)component;
    const bool is_apart = self->render_mode == RN_FLUID_PARTICLES;
    const RnColor alpha = (RnColor)((self->color & 255) * (is_apart ? 1 : self->opacity) + 0.5);
    const RnItem item = {
        .color = (self->color & ~255u) | alpha,
        .liquid = {.stopwatch = self->liquid ? rn_display_list_lend_stopwatch(list, self->stopwatch) : 0,
                   (float)(self->spacing * (is_apart ? DISC_RADIUS : BLOB_RADIUS)),
                   (float)self->highlight,
                   is_apart}};
    blend = rn_physics_is_paused(component->object->world) ? 1 : blend;
    add_blobs(self, list, item, blend);
    rn_display_list_glow(list);
    if (self->shows_particles)
        add_blobs(
            self, list,
            (RnItem){.color = 0xffffffc0, .liquid = {.radius = (float)(self->spacing * MARK_RADIUS), .is_apart = true}},
            blend);
    if (self->shows_velocity && self->liquid)
        draw_velocities(self, list, blend);
}

void rn_fluid_draw_marker(const RnComponent *component, RnDisplayList *list, double blend) {
    RnPen pen;
    if (rn_component_is_in_play(component) || !rn_pen_init(&pen, list, rn_display_list_placement(list)->transform))
        return;
    pen.color = 0x33c7deff;
    pen.width = 2;
    pen.order = 1000;
    rn_display_list_glow(list);
    component->type->hooks->sketch(component, &pen);
}
