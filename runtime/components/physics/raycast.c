#include "runtime/physics/layers.h"
#include "runtime/physics/queries.h"
#include "runtime/physics/ties.h"
#include "runtime/render/physics-overlay.h"

#define LONGEST 1e6

enum {
    HIT_STARTED,
    HIT_ENDED,
};

typedef struct {
    RnComponent base;
    RnVec2 direction;
    double length;
    RnList *layers;
    RnText *group;
    bool hits_sensors;
    RnHandle hit;
    RnVec2 point, normal;
    double fraction;
} Raycast;

/* It turns and flips with its object, and keeps its length. */
static RnVec2 find_end(const Raycast *self, RnVec2 start) {
    cairo_matrix_t matrix = rn_object_matrix(self->base.object);
    RnVec2 way = rn_vec2_direction(self->direction);
    cairo_matrix_transform_distance(&matrix, &way.x, &way.y);
    return rn_vec2_add(start, rn_vec2_scale(rn_vec2_direction(way), self->length));
}

/* A ray on a part of something, such as a gun, does not hit the whole. */
static const RnObject *find_bearer(const RnObject *object) {
    const RnObject *bearer = object;
    while (bearer && !bearer->body)
        bearer = bearer->parent;
    return bearer ? bearer : object;
}

static void look(Raycast *self, bool afresh) {
    RnObject *object = self->base.object;
    RnSolids *solids = rn_world_solids(object->world, afresh);
    RnLayerFilter layers = rn_layers_select(object->world, self->layers);
    RnSolidFilter filter = {{find_bearer(object)}, self->group, &layers, .with_sensors = self->hits_sensors};
    RnVec2 start = rn_anchor_position(object, (RnVec2){0});
    RnHit hit = rn_query_cast(solids, (RnProbe){0}, start, find_end(self, start), filter);
    RnHandle before = self->hit;
    self->hit = rn_object_handle(hit.object);
    self->point = hit.point;
    self->normal = hit.normal;
    self->fraction = hit.fraction;
    if (before.bits != self->hit.bits && before.bits != RN_NONE.bits)
        rn_component_emit(&self->base, HIT_ENDED, RN_VALUES(RN_OBJECT(before)));
    if (before.bits != self->hit.bits && hit.object)
        rn_component_emit(&self->base, HIT_STARTED,
                          RN_VALUES(RN_OBJECT(self->hit), RN_VEC2(hit.point), RN_VEC2(hit.normal)));
}

static void tick(RnComponent *component) {
    look((Raycast *)component, false);
}

static void changed(RnComponent *component) {
    Raycast *self = (Raycast *)component;
    if (!component->active && self->hit.bits != RN_NONE.bits) {
        rn_component_emit(component, HIT_ENDED, RN_VALUES(RN_OBJECT(self->hit)));
        self->hit = RN_NONE;
    }
}

static void sketch(const RnComponent *component, RnPen *pen) {
    const Raycast *self = (const Raycast *)component;
    RnVec2 start = rn_anchor_position(component->object, (RnVec2){0});
    bool hits = self->hit.bits != RN_NONE.bits;
    pen->color = hits ? RN_OVERLAY_CONTACT : RN_OVERLAY_SENSOR;
    rn_pen_line(pen, start, hits ? self->point : find_end(self, start));
    if (hits)
        rn_overlay_mark(pen, self->point, self->normal);
}

static char *explain_silence(const RnComponent *component, unsigned event) {
    const Raycast *self = (const Raycast *)component;
    if (self->hit.bits != RN_NONE.bits)
        return event == HIT_ENDED ? g_strdup(_("It still hits the same thing.")) : NULL;
    return g_strdup(_("Nothing that counts is on the ray. Show Physics in the Debug menu draws it."));
}

/* It works while the component is off, which makes a ray that is cast only when it is wanted. */
static void cast(void *self, RnCall *call) {
    rn_heap_charge(call->heap, (size_t)((Raycast *)self)->length);
    look(self, true);
}

static void is_colliding(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(((Raycast *)self)->hit.bits != RN_NONE.bits);
}

#define OUTPUT(member) .offset = offsetof(Raycast, member), .output = true

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"directionX", N_("Direction X"), N_("How much it points to its object’s right."), &rn_type_number,
      .default_number = 1},
     .offset = offsetof(Raycast, direction.x)},
    {{"directionY", N_("Direction Y"), N_("How much it points down its object."), &rn_type_number},
     .offset = offsetof(Raycast, direction.y)},
    {{"length", N_("Length"), N_("How far it reaches."), &rn_type_number, RN_UNIT_PIXELS, .maximum = LONGEST,
      .default_number = 100},
     .offset = offsetof(Raycast, length)},
    {{"layers", N_("Layers"), N_("The collision layers that it hits. With none, it hits all."),
      RN_LIST_OF(&rn_type_text), .hint = RN_HINT_LAYER},
     N_("Filter"),
     offsetof(Raycast, layers)},
    {{"group", N_("Group"), N_("If it is given, it hits only this group or team."), &rn_type_text,
      .hint = RN_HINT_GROUP},
     N_("Filter"),
     offsetof(Raycast, group)},
    {{"hitSensors", N_("Hit Sensors"), N_("Sensors stop it too."), &rn_type_bool},
     N_("Filter"),
     offsetof(Raycast, hits_sensors)},
    {{"hitId", N_("Hit"), N_("What it hits, or none."), &rn_type_object}, OUTPUT(hit)},
    {{"hitX", N_("Hit X"), N_("Where in the world it stops."), &rn_type_number, RN_UNIT_PIXELS}, OUTPUT(point.x)},
    {{"hitY", N_("Hit Y"), N_("Where in the world it stops."), &rn_type_number, RN_UNIT_PIXELS}, OUTPUT(point.y)},
    {{"normalX", N_("Normal X"), N_("How much the surface faces right."), &rn_type_number}, OUTPUT(normal.x)},
    {{"normalY", N_("Normal Y"), N_("How much the surface faces down."), &rn_type_number}, OUTPUT(normal.y)},
    {{"fraction", N_("Fraction Covered"), N_("How much of its length it gets, from 0 to 1."), &rn_type_number},
     OUTPUT(fraction)},
    {{0}},
};

static const RnMember members[] = {
    {"cast", N_("Cast Now"), N_("Looks again at once, even while it is switched off."), "update refresh", .act = cast},
    {"isColliding", N_("Is Hitting"), N_("Whether it hits anything."), "colliding", RN_MEMBER_CONDITION,
     .act = is_colliding},
    {0},
};

static const RnEvent events[] = {
    [HIT_STARTED] = {"hitStarted", N_("Hit Started"), N_("It has begun to hit an object."), "beam tripwire",
                     RN_PARAMETERS({"otherId", N_("Other"), NULL, &rn_type_object},
                                   {"point", N_("Point"), NULL, &rn_type_vec2, RN_UNIT_PIXELS},
                                   {"normal", N_("Normal"), NULL, &rn_type_vec2})},
    [HIT_ENDED] = {"hitEnded", N_("Hit Ended"), N_("It no longer hits an object."), NULL,
                   RN_PARAMETERS({"otherId", N_("Other"), NULL, &rn_type_object})},
    {0},
};

static RnVec2 point_on_ray(const double *values, RnVec2 size, double share) {
    return rn_vec2_scale(rn_vec2_direction((RnVec2){values[1], values[2]}), values[0] * share);
}

static void aim(double *values, RnVec2 to) {
    values[0] = fmin(round(rn_vec2_length(to)), LONGEST);
    values[1] = round(rn_vec2_direction(to).x * 1000) / 1000;
    values[2] = round(rn_vec2_direction(to).y * 1000) / 1000;
}

static const RnGizmoCurve ray = {{"length", "directionX", "directionY"}, point_on_ray, 1, .drag = aim};

const RnDescriptor rn_raycast_component = {
    .id = "raycast",
    .label = N_("Raycast"),
    .help = N_("Looks along a line from its object each tick, and tells what collider or tile it first meets."),
    .category = N_("Physics"),
    .icon = "go-next-symbolic",
    .several = true,
    .fields = fields,
    .members = members,
    .events = events,
    .gizmos = RN_GIZMOS({"length", NULL, RN_GIZMO_CURVE, RN_SPACE_FACING, .curve = &ray}),
    .cautions = RN_CAUTIONS({N_("It points nowhere. Give it a direction."), "{\"directionX\": 0, \"directionY\": 0}"}),
    .size = sizeof(Raycast),
    .hooks = &(
        const RnComponentHooks){.changed = changed, .tick = tick, .sketch = sketch, .explain_silence = explain_silence},
};
