#include "runtime/components/combat/flashes.h"

#include "runtime/library/library.h"
#include "runtime/render/figures.h"
#include "runtime/world/hash.h"

/* Above sprites of the usual orders, and under health bars. */
#define ORDER 90
#define WHITE 0xffffffff

static const double ticks_of[] = {[RN_FLASH_TRACER] = 9, [RN_FLASH_SPARKS] = 12, [RN_FLASH_BLAST] = 26};

static void draw_streak(RnDisplayList *list, RnColor color, RnVec2 tail, RnVec2 head, double width) {
    rn_figure_streak(list, ORDER, color, tail, head, width, &(cairo_matrix_t){.xx = 1, .yy = 1});
}

static void draw_disc(RnDisplayList *list, RnColor color, RnVec2 center, double radius) {
    rn_display_list_add(
        list,
        &(RnItem){RN_ITEM_ELLIPSE, ORDER, color, {center.x - radius, center.y - radius}, {2 * radius, 2 * radius}});
}

/* In each of these, `age` goes from 0 to 1. */

static void draw_tracer(const RnFlash *flash, double age, RnDisplayList *list) {
    RnVec2 head = rn_vec2_add(flash->at, flash->along), tail = rn_vec2_mix(flash->at, head, age * age);
    draw_streak(list, rn_color_fade(flash->color, 0.35 * (1 - age)), tail, head, 7);
    draw_streak(list, rn_color_fade(flash->color, 1 - age), tail, head, 2.5);
    if (age < 0.5)
        draw_disc(list, rn_color_mix(flash->color, WHITE, 0.6), flash->at, 6 * (1 - 2 * age));
}

/* The way of one of several pieces that fan out around an angle, from 0.55 to 1 long. It is uneven, but the same in
 * each picture. */
static RnVec2 scatter(const RnFlash *flash, int index, int count, double angle, double fan) {
    guint64 noise = rn_hash_mix(rn_hash_number((guint64)flash->born, flash->at.x), index + count);
    double turn = angle + fan * ((index + (double)(noise >> 56) / 256) / count - 0.5);
    return rn_vec2_scale((RnVec2){rn_cos_degrees(turn), rn_sin_degrees(turn)},
                         0.55 + 0.45 * (double)(noise >> 48 & 255) / 255);
}

static void draw_sparks(const RnFlash *flash, double age, RnDisplayList *list, double angle, double fan, double reach) {
    const int count = fan > 180 ? 11 : 5;
    double out = 1 - (1 - age) * (1 - age);
    for (int i = 0; i < count; i++) {
        RnVec2 way = rn_vec2_scale(scatter(flash, i, count, angle, fan), reach);
        draw_streak(list, rn_color_fade(rn_color_mix(flash->color, WHITE, 0.4), 1 - age * age),
                    rn_vec2_add(flash->at, rn_vec2_scale(way, out * (0.3 + 0.7 * age))),
                    rn_vec2_add(flash->at, rn_vec2_scale(way, 0.15 + 0.85 * out)), 3 * (1 - age / 2));
    }
}

static void draw_ring(RnDisplayList *list, RnColor color, RnVec2 center, double radius, double width) {
    RnVec2 ring[48];
    const unsigned count = G_N_ELEMENTS(ring);
    for (unsigned i = 0; i < count; i++) {
        double angle = 360.0 * i / count;
        ring[i] = rn_vec2_add(center, rn_vec2_scale((RnVec2){rn_cos_degrees(angle), rn_sin_degrees(angle)}, radius));
    }
    RnBounds bounds = rn_bounds_grow((RnBounds){center, center}, radius + width);
    rn_display_list_add(list, &(RnItem){RN_ITEM_LINE, ORDER, color, bounds.low, rn_bounds_size(bounds),
                                        .line = {ring, count, RN_LINE_CLOSED, width, {1, 1}}});
}

/* The ring shows how far it reaches. The puffs shrink and do not fade, which would turn them muddy, and they stay small
 * enough to see the game round them. */
static void draw_blast(const RnFlash *flash, double age, RnDisplayList *list) {
    const int puffs = 7;
    double left = 1 - age, out = 1 - left * left * left, size = MIN(flash->along.x, 120);
    draw_ring(list, rn_color_fade(rn_color_mix(flash->color, WHITE, 0.6), left * left), flash->at,
              flash->along.x * (0.3 + 0.7 * out), 1 + 5 * left);
    draw_sparks(flash, age, list, 0, 360, flash->along.x * 1.3);
    for (int layer = 0; layer < 2; layer++) {
        RnColor color = rn_color_mix(flash->color, 0xfffbe000 | (flash->color & 0xff), 0.75 * layer);
        for (int i = 0; i < puffs; i++) {
            RnVec2 way = scatter(flash, i, puffs, 0, 360);
            double radius = size * (0.42 * (1 - age * age) * (1.5 - rn_vec2_length(way)) - layer * (0.07 + 0.1 * age));
            if (radius > 0)
                draw_disc(list, color, rn_vec2_add(flash->at, rn_vec2_scale(way, size * (0.15 + 0.45 * out))), radius);
        }
    }
    if (age < 0.6)
        draw_disc(list, rn_color_mix(flash->color, WHITE, 0.9), flash->at, size * 0.7 * (0.6 - age));
}

void rn_flashes_draw(const RnFlashes *flashes, double now, RnDisplayList *list) {
    bool has_layer = false;
    for (guint64 i = flashes->count - MIN(flashes->count, RN_MAX_FLASHES); i < flashes->count; i++) {
        const RnFlash *flash = &flashes->items[i % RN_MAX_FLASHES];
        double age = MAX(now - (double)flash->born, 0) / ticks_of[flash->kind];
        if (age >= 1)
            continue;
        if (!has_layer)
            rn_display_list_begin_layer(list, false);
        has_layer = true;
        rn_display_list_glow(list);
        if (flash->kind == RN_FLASH_TRACER)
            draw_tracer(flash, age, list);
        else if (flash->kind == RN_FLASH_SPARKS)
            draw_sparks(flash, age, list, rn_direction_degrees(-flash->along.x, -flash->along.y), 160, 24);
        else
            draw_blast(flash, age, list);
    }
}
