#include "runtime/components/physics/rope-private.h"
#include "runtime/render/items.h"
#include "runtime/world/state.h"

#define SHORTEST 1.0
#define LONGEST 10000.0
/* That of a loose rope that is given nothing to go by. */
#define USUAL_LENGTH 96.0

enum {
    MOST_ROUTE_POINTS = 16
};

enum {
    BROKE
};

RnObject *rn_rope_object_at(const RnRope *rope, bool is_far) {
    RnObject *object = rope->base.object, *target = rn_world_find_object(object->world, rope->target);
    return !is_far ? object : rope->loose_end ? NULL : target;
}

/* A rope whose target has been destroyed hangs loose. */
static bool is_tied(const RnRope *self) {
    return !self->loose_end && (self->target.bits == RN_NONE.bits || rn_rope_object_at(self, true));
}

static RnVec2 gravity_of(const RnRope *self) {
    const double most = 1e6;
    RnVec2 gravity = rn_vec2_scale(self->base.object->world->scene.gravity, self->gravity_scale);
    return (RnVec2){rn_physics_clamp(gravity.x, most), rn_physics_clamp(gravity.y, most)};
}

static RnVec2 far_end(const RnRope *self) {
    return rn_anchor_position(rn_world_find_object(self->base.object->world, self->target), self->target_anchor);
}

/* Cuts a line of points short at a length, or lets it hang on from its end. */
static unsigned fit_loose(RnVec2 *points, unsigned count, double length, RnVec2 down) {
    for (unsigned i = 1; i < count; i++) {
        double leg = rn_vec2_distance(points[i - 1], points[i]);
        if (leg >= length) {
            points[i] = rn_vec2_mix(points[i - 1], points[i], length / leg);
            return i + 1;
        }
        length -= leg;
    }
    points[count] = rn_vec2_add(points[count - 1], rn_vec2_scale(down, length));
    return count + 1;
}

/* Its start, its route and its far end, if it has one to go by. */
static unsigned list_points(const RnRope *rope, RnVec2 *points) {
    unsigned count = 1;
    points[0] = rn_anchor_position(rope->base.object, rope->anchor);
    for (; count <= MIN(rn_length(rope->route), MOST_ROUTE_POINTS); count++)
        points[count] = rn_anchor_position(rope->base.object, rn_list_get(rope->route, count - 1).vec2);
    if (is_tied(rope) || rn_world_find_object(rope->base.object->world, rope->target) || rope->target_anchor.x != 0 ||
        rope->target_anchor.y != 0)
        points[count++] = far_end(rope);
    return count;
}

double rn_rope_lay_out(const RnRope *rope, RnStrand *strand) {
    RnVec2 points[MOST_ROUTE_POINTS + 3];
    unsigned count = list_points(rope, points);
    double length = count == 1 ? USUAL_LENGTH : 0;
    for (unsigned i = 1; i < count; i++)
        length += rn_vec2_distance(points[i - 1], points[i]);
    length = CLAMP(rope->length > 0 ? rope->length : length, SHORTEST, LONGEST);
    RnVec2 down = rn_vec2_direction(gravity_of(rope));
    if (!is_tied(rope))
        count = fit_loose(points, count, length, rn_vec2_length(down) > 0 ? down : (RnVec2){0, 1});
    if (is_tied(rope) && count == 2)
        rn_strand_hang(strand, points[0], points[1], length, down);
    else
        rn_strand_lay(strand, points, count, length);
    return length;
}

static void look_around(RnRope *self) {
    RnCord *cord = self->cord;
    RnVec2 ends[] = {rn_anchor_position(self->base.object, self->anchor), far_end(self)};
    const RnObject *objects[] = {self->base.object, rn_rope_object_at(self, true)};
    cord->obstacles.clearance = MAX(self->width, 2.5) / 2;
    if (self->collide)
        rn_obstacles_gather(&cord->obstacles, cord->world, rn_cord_bounds(cord), objects, ends, 1 + is_tied(self));
    else
        rn_obstacles_empty(&cord->obstacles);
}

static void take_down(RnRope *self) {
    g_clear_pointer(&self->cord, rn_cord_free);
    rn_mount_clear(&self->mounts[0]);
    rn_mount_clear(&self->mounts[1]);
    self->tension = 0;
}

static void put_up(RnRope *self) {
    RnStrand strand;
    take_down(self);
    if (self->length == self->measured_length)
        self->length = 0;
    double length = rn_rope_lay_out(self, &strand);
    if (self->length == 0)
        self->length = self->measured_length = length;
    self->cord = rn_cord_new(self->base.object->world, &strand, length);
    self->base.dirty = 0;
}

/* Its first meeting with what is around it. */
static void lead(RnRope *self) {
    RnVec2 points[MOST_ROUTE_POINTS + 2];
    unsigned count = list_points(self, points);
    RnCord *cord = self->cord;
    if (count == 2)
        rn_strand_lift(&cord->strand, &cord->obstacles);
    if (cord->knot_count > 2)
        return;
    rn_rope_route_begin(&cord->knots[1]->route, points[0]);
    for (unsigned i = 1; i < count; i++)
        rn_rope_route_drag(&cord->knots[1]->route, points[0], points[i], &cord->obstacles);
}

/* Only a dynamic body feels the rope. Anything else carries its end along. */
static RnHold hold_end(RnRope *self, bool is_far) {
    const RnObject *object = rn_rope_object_at(self, is_far);
    RnVec2 anchor = is_far ? self->target_anchor : self->anchor;
    RnHold hold = rn_anchor_hold(object, anchor);
    if (is_far && !is_tied(self))
        hold = (RnHold){0};
    else if (!rn_hold_is_dynamic(hold))
        return rn_mount_carry(&self->mounts[is_far], self->base.object->world, rn_anchor_position(object, anchor), 0);
    rn_mount_clear(&self->mounts[is_far]);
    return hold;
}

static void before_step(RnTie *tie) {
    RnRope *self = RN_CONTAINER(tie, RnRope, tie);
    if (!self->cord || self->base.dirty)
        put_up(self);
    RnCord *cord = self->cord;
    if (!cord)
        return;
    if (rn_rope_object_at(self, true) == self->base.object)
        rn_component_warn(&self->base,
                          _("Both its ends are on one object, so it holds nothing. Choose another Target."));
    bool is_new = !cord->knots[0]->hold.body;
    if (self->length == 0)
        self->length = rn_rope_lay_out(self, &(RnStrand){0});
    cord->length = MAX(self->length, SHORTEST);
    cord->stiffness = self->stiffness;
    cord->gravity = gravity_of(self);
    cord->knots[0]->hold = hold_end(self, false);
    rn_cord_last_knot(cord)->hold = hold_end(self, true);
    look_around(self);
    if (is_new && is_tied(self))
        lead(self);
    rn_cord_before_step(cord);
}

static void snap(RnRope *self, double at, double force) {
    if (!self->cord || self->cord->gap >= 0)
        return;
    rn_cord_cut(self->cord, at);
    rn_component_emit(&self->base, BROKE, RN_VALUES(RN_NUMBER(force)));
}

static void after_step(RnTie *tie) {
    RnRope *self = RN_CONTAINER(tie, RnRope, tie);
    if (!self->cord)
        return;
    double where = 0;
    rn_cord_after_step(self->cord);
    self->tension = rn_cord_tension(self->cord, &where);
    if (self->break_force > 0 && self->tension > self->break_force)
        snap(self, where, self->tension);
}

static void changed(RnComponent *component) {
    RnRope *self = (RnRope *)component;
    if (!component->active || !component->started) {
        rn_tie_leave(&self->tie);
        take_down(self);
    } else if (!self->cord) {
        rn_tie_join(&self->tie, component->object->world, before_step, after_step);
        put_up(self);
    }
}

static guint64 hash_state(const RnComponent *component, guint64 hash) {
    const RnCord *cord = ((const RnRope *)component)->cord;
    return cord ? rn_cord_hash(cord, hash) : hash;
}

static char *explain_silence(const RnComponent *component, unsigned event) {
    return g_strdup(((const RnRope *)component)->break_force > 0 ? _("Nothing has pulled it hard enough.")
                                                                 : _("Break Force is 0, so no pull breaks it."));
}

static RnValue get_broken(void *self) {
    const RnCord *cord = ((RnRope *)self)->cord;
    return RN_BOOL(cord && cord->gap >= 0);
}

static void is_broken(void *self, RnCall *call) {
    call->results[0] = get_broken(self);
}

static void cut(void *holder, RnCall *call) {
    RnRope *self = holder;
    if (self->cord && self->base.dirty)
        put_up(self);
    snap(self, self->cord ? call->args[0].number * self->cord->length : 0, 0);
}

static void mend(void *holder, RnCall *call) {
    RnRope *self = holder;
    if (self->cord)
        rn_cord_mend(self->cord);
}

static void point_at(void *holder, RnCall *call) {
    const RnRope *self = holder;
    RnStrand laid;
    const RnStrand *strand = self->cord ? &self->cord->strand : &laid;
    if (!self->cord)
        rn_rope_lay_out(self, &laid);
    call->results[0] = RN_VEC2(rn_strand_point(strand, call->args[0].number * strand->beads[strand->count - 1].at));
}

#define ENDS(member) N_("Ends"), offsetof(RnRope, member)
#define LOOK(member) N_("Look"), offsetof(RnRope, member)
#define SHARE                                                                         \
    {                                                                                 \
        "at", N_("At"), N_("From 0, its start, to 1, its far end."), &rn_type_number, \
            .hint = RN_HINT_SLIDER, .maximum = 1, .default_number = 0.5               \
    }

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"target", N_("Target"), N_("What its far end is tied to. With none, that is a point of the world."),
      &rn_type_object},
     .offset = offsetof(RnRope, target),
     .dirty_mask = 1},
    {{"looseEnd", N_("Loose End"), N_("Its far end hangs free. It starts out towards the target anchor, or else down."),
      &rn_type_bool},
     .offset = offsetof(RnRope, loose_end)},
    {{"length", N_("Length"), N_("0 is as far apart as its ends start. Changing it in play winches what hangs on it."),
      &rn_type_number, RN_UNIT_PIXELS, .maximum = LONGEST},
     .offset = offsetof(RnRope, length)},
    {{"stiffness", N_("Stiffness"), N_("At 1 it does not stretch. 0.5 is a bungee cord, and 0 a rubber band."),
      &rn_type_number, .hint = RN_HINT_SLIDER, .maximum = 1, .default_number = 1},
     .offset = offsetof(RnRope, stiffness)},
    {{"breakForce", N_("Break Force"), N_("It snaps if its Tension goes above this. 0 is never."), &rn_type_number,
      .maximum = INFINITY},
     .offset = offsetof(RnRope, break_force)},
    {{"collide", N_("Collide"), N_("It lies on colliders, and wraps round those that do not fall."), &rn_type_bool,
      .default_number = true},
     .offset = offsetof(RnRope, collide)},
    {{"climbable", N_("Climbable"), N_("A Platformer Controller can climb it and swing on it."), &rn_type_bool,
      .default_number = true},
     .offset = offsetof(RnRope, climbable)},
    {{"gravityScale", N_("Gravity Scale"),
      N_("How strongly it sags. At 0 it lies where it is put, as if seen from above."), &rn_type_number, RN_UNIT_TIMES,
      .minimum = -1000, .maximum = 1000, .default_number = 1},
     .offset = offsetof(RnRope, gravity_scale)},
    {{"anchorX", N_("Anchor X"), N_("Where it starts, to the right of its object’s centre."), &rn_type_number,
      RN_UNIT_PIXELS},
     ENDS(anchor.x)},
    {{"anchorY", N_("Anchor Y"), N_("Where it starts, below its object’s centre."), &rn_type_number, RN_UNIT_PIXELS},
     ENDS(anchor.y)},
    {{"targetAnchorX", N_("Target Anchor X"),
      N_("Where it ends: to the right of the target’s centre, or in the world."), &rn_type_number, RN_UNIT_PIXELS},
     ENDS(target_anchor.x)},
    {{"targetAnchorY", N_("Target Anchor Y"), N_("Where it ends: below the target’s centre, or in the world."),
      &rn_type_number, RN_UNIT_PIXELS},
     ENDS(target_anchor.y)},
    {{"route", N_("Route"), N_("Up to 16 points that it is laid through at the start, to lead it over pegs."),
      RN_LIST_OF(&rn_type_vec2), RN_UNIT_PIXELS, RN_HINT_POINTS},
     ENDS(route),
     .dirty_mask = 1},
    {{"width", N_("Width"), N_("How thick it is."), &rn_type_number, RN_UNIT_PIXELS, .minimum = 0.5, .maximum = 100,
      .default_number = 4},
     LOOK(width)},
    {{"color", N_("Colour"), N_("The colour that it is drawn in."), &rn_type_color, .default_text = "#b5835a"},
     LOOK(color)},
    RN_FIELD_RENDER_ORDER(RnRope),
    {{"tension", N_("Tension"), N_("How hard it is pulled. What hangs still pulls by its mass times gravity."),
      &rn_type_number},
     .offset = offsetof(RnRope, tension),
     .output = true},
    {{"broken", N_("Broken"), N_("Whether it has snapped or been cut."), &rn_type_bool},
     .output = true,
     .get = get_broken},
    {{0}},
};

static const RnMember members[] = {
    {"cut", N_("Cut Rope"), N_("Parts it, so that each half hangs from its own end."), "snap break",
     .parameters = RN_PARAMETERS(SHARE), .act = cut},
    {"mend", N_("Mend"), N_("Joins it up again, and hauls in what has fallen away."), "repair tie", .act = mend},
    {"isBroken", N_("Is Broken"), N_("Whether it has snapped or been cut."), NULL, RN_MEMBER_CONDITION,
     .act = is_broken},
    {"pointAt", N_("Point on Rope"), N_("Where a part of it is in the world."), NULL, RN_MEMBER_VALUE,
     .parameters = RN_PARAMETERS(SHARE),
     .results = RN_PARAMETERS({"point", N_("Point"), NULL, &rn_type_vec2, RN_UNIT_PIXELS}), .act = point_at},
    {0},
};

static const RnEvent events[] = {
    [BROKE] = {"broke", N_("Broke"), N_("It has snapped or been cut."), "snap",
               RN_PARAMETERS({"force", N_("Force"), N_("The tension that snapped it, or 0."), &rn_type_number})},
    {0},
};

static const RnGizmo gizmos[] = {
    {"anchorX", "anchorY", RN_GIZMO_POINT},
    {"targetAnchorX", "targetAnchorY", RN_GIZMO_POINT, .on = "target"},
    {"targetAnchorX", "targetAnchorY", RN_GIZMO_POINT, RN_SPACE_WORLD,
     .when = "{\"target\": null, \"looseEnd\": false}"},
    {"length", NULL, RN_GIZMO_SLACK, .x = "anchorX", .y = "anchorY", .when = "{\"looseEnd\": false, \"route\": []}",
     .far = {"target", "targetAnchorX", "targetAnchorY"}},
    {"length", NULL, RN_GIZMO_RAY, RN_SPACE_UPRIGHT, "anchorX", "anchorY", .turn = 90, .when = "{\"looseEnd\": true}"},
    {"route", NULL, RN_GIZMO_PATH},
    {0},
};

const RnDescriptor rn_rope_component = {
    .id = "rope",
    .label = N_("Rope"),
    .help = N_("A rope from this object to another, or to a point, or hanging loose. It sags, wraps and carries."),
    .category = N_("Physics"),
    .icon = "mail-attachment-symbolic",
    .several = true,
    .fields = fields,
    .members = members,
    .events = events,
    .gizmos = gizmos,
    .cautions = RN_CAUTIONS({N_("It is tied to the corner of the world. Choose a Target, or switch on Loose End."),
                             "{\"target\": null, \"looseEnd\": false, \"targetAnchorX\": 0, \"targetAnchorY\": 0}"}),
    .size = sizeof(RnRope),
    .hooks = &(const RnComponentHooks){.start = changed,
                                       .changed = changed,
                                       .draw = rn_rope_draw,
                                       .sketch = rn_rope_sketch,
                                       .hash = hash_state,
                                       .mirror = rn_rope_mirror,
                                       .free = rn_rope_forget_told,
                                       .explain_silence = explain_silence},
};
