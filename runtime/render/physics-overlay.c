#include "runtime/render/physics-overlay.h"

#include "runtime/geometry/vectors.h"
#include "runtime/physics/contacts.h"
#include "runtime/world/state.h"

#define LINE_WIDTH 2.0
#define NORMAL_LENGTH 12.0

void rn_overlay_mark(const RnPen *pen, RnVec2 point, RnVec2 normal) {
    rn_pen_ring(pen, point, LINE_WIDTH);
    rn_pen_line(pen, point, rn_vec2_add(point, rn_vec2_scale(normal, NORMAL_LENGTH)));
}

/* A circle has a spoke, which shows how it turns. */
static void draw_shape(void *pen, const RnVec2 *points, unsigned count, double radius) {
    if (radius > 0)
        rn_pen_ring(pen, points[0], radius);
    rn_pen_stroke(pen, points, count, count > 2 ? RN_LINE_CLOSED : RN_LINE_OPEN);
}

static void draw_contact(void *pen, const RnSimContact *contact) {
    rn_overlay_mark(pen, contact->point, contact->normal);
}

static RnColor color_of(const RnBody *body) {
    if (body->sensor)
        return RN_OVERLAY_SENSOR;
    if (body->type != RN_BODY_DYNAMIC)
        return body->type == RN_BODY_FIXED ? RN_OVERLAY_FIXED : RN_OVERLAY_KINEMATIC;
    return rn_sim_body_state(body->sim).awake ? RN_OVERLAY_AWAKE : RN_OVERLAY_ASLEEP;
}

/* Drawn from where the object is now, it is carried along with the object's picture between two ticks. */
void rn_overlay_draw(const RnObject *object, RnDisplayList *list) {
    const RnBody *body = object->body;
    RnPen pen;
    if (!object->active || !rn_pen_init(&pen, list, rn_object_matrix(object)))
        return;
    pen.width = LINE_WIDTH;
    pen.order = G_MAXDOUBLE / 2;
    if (body && body->sim && body->enabled) {
        pen.color = color_of(body);
        rn_sim_body_visit_shapes(body->sim, draw_shape, &pen);
        pen.order = G_MAXDOUBLE;
        pen.color = RN_OVERLAY_CONTACT;
        rn_sim_body_visit_contacts(body->sim, draw_contact, &pen);
    }
    pen.order = G_MAXDOUBLE;
    for (const RnComponent *component = object->components; component; component = component->next) {
        pen.color = RN_OVERLAY_JOINT;
        if (component->type->hooks->sketch && component->active)
            component->type->hooks->sketch(component, &pen);
    }
}
