#include "runtime/components/physics/collisions.h"
#include "runtime/physics/layers.h"

#include <math.h>

typedef enum {
    BOX,
    CIRCLE,
    POLYGON,
    CAPSULE,
} Shape;

typedef struct {
    RnComponent base;
    int shape;
    bool use_object_size, sensor, one_way;
    double width, height, radius;
    RnList *points;
    RnVec2 offset;
    double friction, restitution;
    RnText *layer;
    RnList *collides_with;
} Collider;

static void make_outline(const Collider *self, RnOutline *outline) {
    const RnObjectFields *own = &self->base.object->own;
    RnVec2 size = self->use_object_size ? (RnVec2){own->width, own->height} : (RnVec2){self->width, self->height};
    if (self->shape == BOX) {
        rn_outline_make_box(outline, self->offset, size);
    } else if (self->shape == CIRCLE) {
        *outline = (RnOutline){.center = self->offset,
                               .radius = self->use_object_size ? MIN(size.x, size.y) / 2 : self->radius};
    } else if (self->shape == CAPSULE) {
        RnVec2 upright = {2 * self->radius, MAX(self->height, 2 * self->radius)};
        rn_outline_make_capsule(outline, self->offset, self->use_object_size ? size : upright);
    } else {
        rn_outline_from_points(outline, self->points, &self->base);
        rn_outline_mend(outline, &self->base);
        for (RnVec2 *point = outline->points; point < outline->points + outline->point_count; point++)
            *point = (RnVec2){point->x + self->offset.x, point->y + self->offset.y};
    }
}

/* It replaces whatever outline another component has given. */
static void plan_body(RnComponent *component, RnBodyPlan *plan) {
    const Collider *self = (Collider *)component;
    plan->stretch = (RnVec2){1, 1};
    make_outline(self, &plan->outline);
    plan->surface = (RnSurface){.collides = true,
                                .sensor = self->sensor,
                                .one_way = self->one_way && !self->sensor,
                                .friction = self->friction,
                                .restitution = self->restitution,
                                .layers = rn_layers_resolve(component, self->layer, self->collides_with)};
    plan->outliner = component;
}

static RnValue get_contact_count(void *holder) {
    const RnComponent *self = holder;
    return RN_NUMBER(self->active ? rn_body_touch_count(self->object) : 0);
}

static RnValue get_colliding(void *self) {
    return RN_BOOL(get_contact_count(self).number > 0);
}

static void set_sensor(void *holder, RnCall *call) {
    Collider *self = holder;
    self->sensor = call->args[0].number != 0;
    self->base.dirty |= RN_DIRTY_OUTLINE;
}

static void is_sensor(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(((Collider *)self)->sensor);
}

static void is_colliding(void *self, RnCall *call) {
    call->results[0] = get_colliding(self);
}

static bool is_object(const RnObject *other, const void *handle) {
    return other->handle.bits == ((const RnHandle *)handle)->bits;
}

static void is_touching(void *holder, RnCall *call) {
    const RnComponent *self = holder;
    rn_heap_charge(call->heap, rn_body_touch_count(self->object));
    call->results[0] = RN_BOOL(self->active && rn_body_find_touching(self->object, is_object, &call->args[0].object));
}

#define OUTLINE(member) N_("Outline"), offsetof(Collider, member), .dirty_mask = RN_DIRTY_OUTLINE
#define LAYERS(member) N_("Layers"), offsetof(Collider, member), .dirty_mask = RN_DIRTY_OUTLINE

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"sensor", N_("Sensor"), N_("It notices what overlaps it, and blocks nothing."), &rn_type_bool},
     .offset = offsetof(Collider, sensor),
     .dirty_mask = RN_DIRTY_OUTLINE},
    {{"oneWay", N_("One Way"), N_("It stops only what comes down on it from above."), &rn_type_bool},
     .offset = offsetof(Collider, one_way),
     .dirty_mask = RN_DIRTY_OUTLINE},
    {{"shape", N_("Shape"), N_("The kind of outline."), &rn_type_text,
      .choices = RN_CHOICES("box", "circle", "polygon", "capsule")},
     OUTLINE(shape)},
    {{"useObjectSize", N_("Use Object Size"), N_("A box, circle or capsule fits the object, whatever the sizes below."),
      &rn_type_bool, .default_number = true},
     OUTLINE(use_object_size)},
    {{"width", N_("Width"), N_("The width of a box."), &rn_type_number, RN_UNIT_PIXELS, .maximum = INFINITY,
      .default_number = 32},
     OUTLINE(width)},
    {{"height", N_("Height"), N_("The height of a box or capsule."), &rn_type_number, RN_UNIT_PIXELS,
      .maximum = INFINITY, .default_number = 32},
     OUTLINE(height)},
    {{"radius", N_("Radius"), N_("The radius of a circle or capsule."), &rn_type_number, RN_UNIT_PIXELS,
      .maximum = INFINITY, .default_number = 16},
     OUTLINE(radius)},
    {{"points", N_("Points"), N_("The corners of a polygon, from the object’s centre. They may turn inwards."),
      RN_LIST_OF(&rn_type_vec2), RN_UNIT_PIXELS, RN_HINT_POINTS, .default_text = "[[0, -16], [16, 16], [-16, 16]]"},
     OUTLINE(points)},
    {{"offsetX", N_("Offset X"), N_("Moves the outline to the right."), &rn_type_number, RN_UNIT_PIXELS},
     OUTLINE(offset.x)},
    {{"offsetY", N_("Offset Y"), N_("Moves the outline down."), &rn_type_number, RN_UNIT_PIXELS}, OUTLINE(offset.y)},
    {RN_PARAMETER_LAYER("layer"), LAYERS(layer)},
    {RN_PARAMETER_COLLIDES_WITH, LAYERS(collides_with)},
    RN_FIELD_FRICTION(Collider),
    RN_FIELD_RESTITUTION(Collider),
    {{"colliding", N_("Colliding"), N_("Whether it touches anything."), &rn_type_bool},
     .output = true,
     .get = get_colliding},
    {{"contactCount", N_("Contact Count"), N_("How many objects it touches."), &rn_type_number},
     .output = true,
     .get = get_contact_count},
    {{0}},
};

static const RnMember members[] = {
    {"setSensor", N_("Set Sensor"), N_("Makes it a sensor, or solid."), "trigger",
     .parameters = RN_PARAMETERS({"sensor", N_("Sensor"), NULL, &rn_type_bool, .default_number = true}),
     .act = set_sensor},
    RN_MEMBER_SET_ENABLED,
    {"isSensor", N_("Is Sensor"), N_("Whether it blocks nothing."), "trigger", RN_MEMBER_CONDITION, .act = is_sensor},
    {"isColliding", N_("Is Colliding"), N_("Whether it touches anything."), "overlap", RN_MEMBER_CONDITION,
     .act = is_colliding},
    {"hasContacts", N_("Has Contacts"), N_("Whether its contact count is above zero."), NULL, RN_MEMBER_CONDITION,
     .act = is_colliding},
    {"isTouching", N_("Is Touching"), N_("Whether it touches a certain object."), "overlap contact",
     RN_MEMBER_CONDITION, .parameters = RN_PARAMETERS({"other", N_("Other"), NULL, &rn_type_object}),
     .act = is_touching},
    {0},
};

#define AT_OFFSET .x = "offsetX", .y = "offsetY"

static const RnGizmo gizmos[] = {
    {"width", "height", RN_GIZMO_BOX, AT_OFFSET, .when = "{\"shape\": \"box\", \"useObjectSize\": false}"},
    {"radius", NULL, RN_GIZMO_CIRCLE, AT_OFFSET, .when = "{\"shape\": \"circle\", \"useObjectSize\": false}"},
    {"radius", NULL, RN_GIZMO_SPAN, AT_OFFSET, .when = "{\"shape\": \"capsule\", \"useObjectSize\": false}"},
    {"points", NULL, RN_GIZMO_POLYGON, AT_OFFSET, .when = "{\"shape\": \"polygon\"}", .fits_sprite = true},
    {0},
};

const RnDescriptor rn_collider2d_component = {
    .id = "collider2d",
    .label = N_("Collider 2D"),
    .help = N_("The outline that an object collides with. Without a Rigid Body 2D, nothing pushes it."),
    .category = N_("Physics"),
    .icon = "edit-select-all-symbolic",
    .fields = fields,
    .members = members,
    .events = rn_collision_events,
    .gizmos = gizmos,
    .cautions =
        RN_CAUTIONS({N_("A sensor stops nothing, so One Way does nothing."), "{\"sensor\": true, \"oneWay\": true}"}),
    .size = sizeof(Collider),
    .hooks = &(const RnComponentHooks){.touch = rn_collision_raise,
                                       .plan_body = plan_body,
                                       .explain_silence = rn_collision_explain_silence},
};
