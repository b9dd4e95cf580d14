#include "runtime/components/physics/collisions.h"
#include "runtime/components/simulation/soft-body2d.h"

#include <math.h>

typedef enum {
    RECTANGLE,
    RAMP,
    POLYGON,
    ELLIPSE,
} Kind;

typedef struct {
    RnComponent base;
    int kind;
    RnColor fill_color;
    RnList *points;
    double render_order;
    bool is_unlit, collision_enabled;
    double friction, restitution;
} Shape;

static RnVec2 size_of(const Shape *self) {
    return (RnVec2){self->base.object->own.width, self->base.object->own.height};
}

/* Stretches points so that they just fill a box around the origin. */
static void fit(RnOutline *outline, RnVec2 size) {
    if (outline->point_count == 0)
        return;
    RnVec2 low = outline->points[0], high = low, *end = outline->points + outline->point_count;
    for (const RnVec2 *point = outline->points; point < end; point++) {
        low = (RnVec2){MIN(low.x, point->x), MIN(low.y, point->y)};
        high = (RnVec2){MAX(high.x, point->x), MAX(high.y, point->y)};
    }
    for (RnVec2 *point = outline->points; point < end; point++)
        *point = (RnVec2){high.x > low.x ? ((point->x - low.x) / (high.x - low.x) - 0.5) * size.x : 0,
                          high.y > low.y ? ((point->y - low.y) / (high.y - low.y) - 0.5) * size.y : 0};
}

/* What is drawn and what collides are this one outline. It is not for an ellipse. */
static void make_polygon(const Shape *self, RnOutline *outline, const RnComponent *warned) {
    if (self->kind == POLYGON) {
        /* Its points are judged at a fair size, so that a small object does not make them seem wrong. */
        const double least = 32;
        rn_outline_from_points(outline, self->points, warned);
        fit(outline, (RnVec2){MAX(size_of(self).x, least), MAX(size_of(self).y, least)});
        rn_outline_mend(outline, warned);
        fit(outline, size_of(self));
        return;
    }
    rn_outline_make_box(outline, (RnVec2){0}, size_of(self));
    /* A ramp is the box without its top left corner. */
    if (self->kind == RAMP)
        outline->points[0] = outline->points[--outline->point_count];
}

static void plan_body(RnComponent *component, RnBodyPlan *plan) {
    const Shape *self = (Shape *)component;
    if (!self->collision_enabled || plan->outliner)
        return;
    plan->outliner = component;
    plan->surface = (RnSurface){.collides = true, .friction = self->friction, .restitution = self->restitution};
    if (self->kind == ELLIPSE) {
        plan->outline = (RnOutline){.radius = 0.5};
        plan->stretch = size_of(self);
    } else {
        make_polygon(self, &plan->outline, component);
    }
}

static void draw(const RnComponent *component, RnDisplayList *list, double blend) {
    const Shape *self = (const Shape *)component;
    RnVec2 size = size_of(self);
    RnItem item = {RN_ITEM_ELLIPSE,        self->render_order, self->fill_color, {-size.x / 2, -size.y / 2}, size,
                   .glows = self->is_unlit};
    RnOutline outline;
    if (self->kind != ELLIPSE) {
        make_polygon(self, &outline, NULL);
        item.kind = RN_ITEM_POLYGON;
        item.polygon.points = outline.points;
        item.polygon.count = outline.point_count;
    }
    if (!rn_soft_body2d_stand_in(component->object, list, &item, blend))
        rn_display_list_add(list, &item);
}

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"shape", N_("Shape"), N_("What fills the object’s box. A ramp rises to the right."), &rn_type_text,
      .choices = RN_CHOICES("rectangle", "ramp", "polygon", "ellipse")},
     .offset = offsetof(Shape, kind),
     .dirty_mask = RN_DIRTY_OUTLINE},
    {{"fillColor", N_("Fill Colour"), N_("The colour that it is drawn in."), &rn_type_color, .default_text = "#718096"},
     .offset = offsetof(Shape, fill_color)},
    {{"points", N_("Points"), N_("The corners of a polygon. They are stretched to fill the object’s box."),
      RN_LIST_OF(&rn_type_vec2), .hint = RN_HINT_POINTS, .default_text = "[[0, -16], [16, 16], [-16, 16]]"},
     .offset = offsetof(Shape, points),
     .dirty_mask = RN_DIRTY_OUTLINE},
    RN_FIELD_RENDER_ORDER(Shape),
    RN_FIELD_UNLIT(Shape),
    {{"collisionEnabled", N_("Solid"), N_("Things collide with it. A Collider 2D on the same object takes over."),
      &rn_type_bool, .default_number = true},
     N_("Surface"),
     offsetof(Shape, collision_enabled),
     .dirty_mask = RN_DIRTY_OUTLINE},
    RN_FIELD_FRICTION(Shape),
    RN_FIELD_RESTITUTION(Shape),
    {{0}},
};

const RnDescriptor rn_shape2d_component = {
    .id = "shape2d",
    .label = N_("Shape 2D"),
    .help = N_("A coloured shape that is solid as it is drawn, for floors, walls and ramps."),
    .category = N_("Rendering"),
    .icon = "media-playback-stop-symbolic",
    .fields = fields,
    .events = rn_collision_events,
    .gizmos = RN_GIZMOS({"points", NULL, RN_GIZMO_POLYGON, RN_SPACE_FITTED, .when = "{\"shape\": \"polygon\"}"}),
    .size = sizeof(Shape),
    .hooks = &(const RnComponentHooks){.touch = rn_collision_raise, .plan_body = plan_body, .draw = draw},
};
