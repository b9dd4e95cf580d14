#include "runtime/components/physics/rope-private.h"
#include "runtime/net/mirror.h"
#include "runtime/render/pen.h"

G_STATIC_ASSERT((int)RN_MAX_BEADS <= (int)RN_MAX_CURVE_POINTS);

static void draw_part(const RnPen *pen, const RnBead *beads, unsigned count, double blend) {
    RnVec2 points[RN_MAX_BEADS];
    for (unsigned i = 0; i < count; i++)
        points[i] = rn_vec2_mix(beads[i].previous, beads[i].position, blend);
    if (count > 1)
        rn_pen_stroke(pen, points, count, RN_LINE_CURVED);
}

void rn_rope_draw(const RnComponent *component, RnDisplayList *list, double blend) {
    const RnRope *self = (const RnRope *)component;
    unsigned count;
    const RnPlacement *placements = rn_display_list_placements(list, &count);
    RnPen pen;
    if (!rn_pen_init(&pen, list, placements[count - 1].transform))
        return;
    pen.color = self->color;
    pen.width = self->width;
    pen.order = self->render_order;
    if (self->told && self->told->count > 0) {
        blend = rn_mirror_blend(component, self->told_at, blend);
        draw_part(&pen, self->told->beads, self->told_first_part, blend);
        draw_part(&pen, self->told->beads + self->told_first_part, self->told->count - self->told_first_part, blend);
        return;
    }
    if (!self->cord) {
        RnStrand strand;
        rn_rope_lay_out(self, &strand);
        draw_part(&pen, strand.beads, strand.count, 1);
        return;
    }
    const RnStrand *strand = &self->cord->strand;
    unsigned first_part = self->cord->gap + 1;
    blend = rn_cord_is_asleep(self->cord) || rn_physics_is_paused(component->object->world) ? 1 : blend;
    draw_part(&pen, strand->beads, first_part, blend);
    draw_part(&pen, strand->beads + first_part, strand->count - first_part, blend);
}

void rn_rope_mirror(RnComponent *component, RnMirror *mirror) {
    RnRope *self = (RnRope *)component;
    if (mirror->reader && !self->told)
        self->told = g_new0(RnStrand, 1);
    RnStrand *strand = mirror->reader ? self->told : self->cord ? &self->cord->strand : NULL;
    unsigned known = strand ? strand->count : 0, count = rn_mirror_count(mirror, known, RN_MAX_BEADS);
    unsigned first_part = rn_mirror_count(mirror, self->cord ? self->cord->gap + 1 : 0, count);
    for (unsigned i = 0; strand && i < count; i++) {
        RnBead *bead = &strand->beads[i];
        RnVec2 before = bead->position;
        rn_mirror_point(mirror, &bead->position);
        if (mirror->reader)
            bead->previous = count == known ? before : bead->position;
    }
    if (!mirror->reader)
        return;
    self->told->count = count;
    self->told_first_part = first_part;
    self->told_at = rn_component_now(component);
}

void rn_rope_forget_told(RnComponent *component) {
    g_free(((RnRope *)component)->told);
}

/* Its knots, and the taut routes between them. */
void rn_rope_sketch(const RnComponent *component, RnPen *pen) {
    const double knot_radius = 4;
    const RnCord *cord = ((const RnRope *)component)->cord;
    for (unsigned i = 0; cord && i < cord->knot_count; i++) {
        const RnRopeKnot *knot = cord->knots[i];
        if (knot->hold.body)
            rn_pen_ring(pen, knot->point, knot_radius);
        for (unsigned k = 1; k < knot->route.count; k++)
            rn_pen_line(pen, knot->route.stops[k - 1].point, knot->route.stops[k].point);
    }
}
