#include "runtime/components/physics/projectile.h"

#include "runtime/components/combat/team.h"
#include "runtime/geometry/vectors.h"
#include "runtime/physics/contacts.h"
#include "runtime/physics/ties.h"
#include "runtime/world/state.h"

/* The angle that stands for the way it is facing. */
#define AS_FACING 999

enum {
    STUCK,
    UNSTUCK,
};

typedef struct {
    RnComponent base;
    bool aligns, sticks, ignores_owner;
    double min_align_speed, turn_speed, angle_offset, arm_delay, break_distance;
    RnText *stick_group, *ignore_group;
    RnHandle owner, host;
    RnHandle spared; /* It has come out of this, and does not go back in until it is launched. */
    bool stuck;
    gint64 armed_at;
    RnVec2 host_anchor; /* Its centre, in the host's space. */
    double rest_angle;
    RnTie tie;
    RnMount mount;
    RnSimJoint weld;
} Projectile;

static void come_out(Projectile *self, const char *reason) {
    if (!self->stuck)
        return;
    RnText *text = rn_text_from_string(rn_component_heap(&self->base), reason);
    rn_component_emit(&self->base, UNSTUCK, RN_VALUES(RN_OBJECT(self->host), RN_TEXT(text)));
    rn_release(rn_component_heap(&self->base), text);
    rn_tie_leave(&self->tie);
    rn_sim_joint_clear(&self->weld);
    rn_mount_clear(&self->mount);
    self->spared = self->host;
    self->host = RN_NONE;
    self->stuck = false;
}

static void tear_if_strained(Projectile *self, double strain) {
    if (self->break_distance > 0 && strain > self->break_distance)
        come_out(self, "broke");
}

static void before_step(RnTie *tie) {
    Projectile *self = RN_CONTAINER(tie, Projectile, tie);
    RnWorld *world = self->base.object->world;
    const RnObject *host = rn_world_find_object(world, self->host);
    RnJointPlan plan = {RN_JOINT_FIXED, rn_anchor_hold(host, self->host_anchor),
                        rn_anchor_hold(self->base.object, (RnVec2){0}), self->rest_angle};
    if (!host || !host->active) {
        come_out(self, "lost");
    } else if (!plan.own.body) {
        rn_sim_joint_clear(&self->weld);
    } else {
        if (!plan.base.body)
            plan.base = rn_mount_carry(&self->mount, world, rn_anchor_position(host, self->host_anchor),
                                       rn_object_world_rotation(host));
        rn_sim_joint_follow(rn_world_simulation(world), &self->weld, &plan);
        tear_if_strained(self, rn_sim_joint_state(&self->weld, RN_STEP_SECONDS).separation);
    }
}

static void after_step(RnTie *tie) {
    Projectile *self = RN_CONTAINER(tie, Projectile, tie);
    RnJointState state = rn_sim_joint_state(&self->weld, RN_STEP_SECONDS);
    tear_if_strained(self, MAX(state.separation, state.jolt));
}

static bool would_stick(const RnObject *other, const void *data) {
    const Projectile *self = data;
    const RnObject *owner = self->ignores_owner ? rn_world_find_object(other->world, self->owner) : NULL;
    return rn_object_exists(other) && other->body && !other->body->sensor && other->handle.bits != self->spared.bits &&
           !rn_object_is_within(other, owner) && !rn_object_is_within(owner, other) &&
           rn_object_belongs_to(other, self->stick_group) &&
           (rn_length(self->ignore_group) == 0 || !rn_object_belongs_to(other, self->ignore_group));
}

static bool is_armed(const Projectile *self) {
    const RnBody *body = self->base.object->body;
    return self->base.active && self->base.started && self->sticks && !self->stuck && body &&
           body->type == RN_BODY_DYNAMIC && !body->sensor && rn_component_now(&self->base) >= self->armed_at;
}

static void stick(Projectile *self, RnObject *host) {
    RnObject *object = self->base.object;
    rn_body_settle_on(object, host);
    if (!rn_object_to_local(host, rn_object_world_position(object), &self->host_anchor))
        return;
    self->rest_angle = rn_physics_clamp(rn_object_world_rotation(object) - rn_object_world_rotation(host), 1e15);
    self->host = host->handle;
    self->stuck = true;
    rn_tie_join(&self->tie, object->world, before_step, after_step);
    rn_component_emit(&self->base, STUCK, RN_VALUES(RN_OBJECT(host->handle), RN_TEXT(host->name->text)));
}

static void touch(RnComponent *component, const RnTouch *touch) {
    Projectile *self = (Projectile *)component;
    if (touch->started && is_armed(self) && would_stick(touch->other, self))
        stick(self, touch->other);
}

static void align(Projectile *self) {
    RnObject *object = self->base.object;
    RnVec2 velocity = rn_body_state(object).velocity;
    double speed = rn_vec2_length(velocity), now = rn_object_world_rotation(object);
    RnSimBody *body = speed > 0 && speed >= self->min_align_speed ? rn_body_prepare(object) : NULL;
    if (!body)
        return;
    double turn = remainder(atan2(velocity.y, velocity.x) * 180 / G_PI + self->angle_offset - now, 360);
    rn_object_set_world_rotation(
        object, now + (self->turn_speed > 0 ? rn_physics_clamp(turn, self->turn_speed * RN_STEP_SECONDS) : turn));
    rn_sim_body_set_angular_velocity(body, 0);
}

static void tick(RnComponent *component) {
    Projectile *self = (Projectile *)component;
    /* What it met before it was armed may still be touching it. */
    RnObject *host = is_armed(self) ? rn_body_find_touching(component->object, would_stick, self) : NULL;
    if (host)
        stick(self, host);
    if (self->aligns && !self->stuck && !rn_physics_is_paused(component->object->world))
        align(self);
}

static void arm(RnComponent *component) {
    Projectile *self = (Projectile *)component;
    self->armed_at = rn_component_now(component) + rn_ticks_from_seconds(self->arm_delay / 1000);
}

/* A graph that is running now is the one that spawns it. */
static void attach(RnComponent *component) {
    const RnScript *spawner = component->object->world->current.script;
    if (spawner && spawner->base.object != component->object && !spawner->base.object->global)
        ((Projectile *)component)->owner = spawner->base.object->handle;
}

static void changed(RnComponent *component) {
    if (!component->active)
        come_out((Projectile *)component, "disabled");
}

static guint64 hash_state(const RnComponent *component, guint64 hash) {
    const Projectile *self = (const Projectile *)component;
    return rn_hash_mix(rn_hash_mix(hash, self->armed_at), self->spared.bits);
}

static void launch(void *holder, RnCall *call) {
    Projectile *self = holder;
    RnObject *object = self->base.object;
    if (!self->base.active)
        return;
    come_out(self, "launched");
    self->spared = RN_NONE;
    arm(&self->base);
    double speed = call->args[0].number, angle = call->args[1].number;
    if (angle == AS_FACING)
        angle = rn_object_world_rotation(object) - self->angle_offset;
    else if (self->aligns)
        rn_object_set_world_rotation(object, angle + self->angle_offset);
    RnSimBody *body = rn_body_prepare(object);
    if (body)
        rn_sim_body_set_velocity(body, (RnVec2){speed * cos(angle * G_PI / 180), speed * sin(angle * G_PI / 180)});
}

void rn_projectile_aim(RnObject *object, RnHandle owner, double angle) {
    Projectile *self = rn_object_get_active(object, &rn_projectile_component);
    if (!self)
        return;
    self->owner = owner;
    rn_object_set_world_rotation(object, angle + self->angle_offset);
}

static void unstick(void *self, RnCall *call) {
    come_out(self, "released");
}

static void set_owner(void *self, RnCall *call) {
    ((Projectile *)self)->owner = call->args[0].object;
}

static void is_stuck(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(((Projectile *)self)->stuck);
}

#define FLIGHT(member) N_("Flight"), offsetof(Projectile, member)
#define STICKING(member) N_("Sticking"), offsetof(Projectile, member)

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"alignToVelocity", N_("Point Along Flight"), N_("It turns to face the way that it is going."), &rn_type_bool,
      .default_number = true},
     FLIGHT(aligns)},
    {{"minAlignSpeed", N_("Least Speed to Turn"), N_("Slower than this, it is left to tumble."), &rn_type_number,
      RN_UNIT_PIXELS_PER_SECOND, .maximum = INFINITY, .default_number = 30},
     FLIGHT(min_align_speed)},
    {{"turnSpeed", N_("Turn Speed"), N_("How fast it turns into line. 0 is at once."), &rn_type_number,
      RN_UNIT_DEGREES_PER_SECOND, .maximum = INFINITY},
     FLIGHT(turn_speed)},
    {{"angleOffset", N_("Angle Offset"), N_("Its rotation when it flies to the right. Art that points up needs 90."),
      &rn_type_number, RN_UNIT_DEGREES, .minimum = -360, .maximum = 360},
     FLIGHT(angle_offset)},
    {{"stickOnHit", N_("Stick on Hit"), N_("It sticks in the first solid thing that it hits."), &rn_type_bool,
      .default_number = true},
     STICKING(sticks)},
    {{"ignoreOwner", N_("Spare Owner"), N_("It never sticks in what fired it, or in that one’s parents or children."),
      &rn_type_bool, .default_number = true},
     STICKING(ignores_owner)},
    {{"stickGroup", N_("Only Stick In"), N_("A group or team. Empty means anything."), &rn_type_text,
      .hint = RN_HINT_GROUP},
     STICKING(stick_group)},
    {{"ignoreGroup", N_("Never Stick In"), N_("A group or team that it bounces off."), &rn_type_text,
      .hint = RN_HINT_GROUP},
     STICKING(ignore_group)},
    {{"armDelay", N_("Arming Delay"), N_("How long after its start or launch it begins to stick."), &rn_type_number,
      RN_UNIT_MILLISECONDS, .maximum = INFINITY, .default_number = 80},
     STICKING(arm_delay)},
    {{"breakForce", N_("Break Distance"),
      N_("It tears free if it is forced this far, or would be within a tick. 0 is never."), &rn_type_number,
      RN_UNIT_PIXELS, .maximum = INFINITY},
     STICKING(break_distance)},
    {{"stuck", N_("Stuck"), N_("Whether it is stuck in something."), &rn_type_bool},
     .offset = offsetof(Projectile, stuck),
     .output = true},
    {{"stuckToId", N_("Stuck In"), N_("What it is stuck in, or none."), &rn_type_object},
     .offset = offsetof(Projectile, host),
     .output = true},
    {{"ownerId", N_("Owner"), N_("What fired it. That is at first the object whose graph spawned it."),
      &rn_type_object},
     .offset = offsetof(Projectile, owner),
     .output = true},
    {{0}},
};

static const RnMember members[] = {
    {"launch", N_("Launch"), N_("Frees it, and sends it flying."), "fire shoot throw",
     .parameters = RN_PARAMETERS(
         {"speed", N_("Speed"), NULL, &rn_type_number, RN_UNIT_PIXELS_PER_SECOND, .default_number = 600},
         {"angle", N_("Angle"), N_("Clockwise from the right. Leave it at 999 to go the way that it faces."),
          &rn_type_number, RN_UNIT_DEGREES, .default_number = AS_FACING}),
     .act = launch},
    {"unstick", N_("Unstick"), N_("Lets it fall out of what it is stuck in."), "release", .act = unstick},
    {"setOwner", N_("Set Owner"), N_("Says what fired it."), NULL,
     .parameters = RN_PARAMETERS({"targetId", N_("Owner"), NULL, &rn_type_object}), .act = set_owner},
    {"isStuck", N_("Is Stuck"), N_("Whether it is stuck in something."), NULL, RN_MEMBER_CONDITION, .act = is_stuck},
    {0},
};

static const RnEvent events[] = {
    [STUCK] = {"stuck", N_("Stuck"), N_("It has stuck in something."), "hit",
               RN_PARAMETERS({"otherId", N_("Other"), NULL, &rn_type_object},
                             {"otherName", N_("Other Name"), NULL, &rn_type_text})},
    [UNSTUCK] = {"unstuck", N_("Unstuck"), N_("It has come out of what it was stuck in."), NULL,
                 RN_PARAMETERS({"otherId", N_("Other"), NULL, &rn_type_object},
                               {"reason", N_("Reason"), N_("One of released, launched, broke, lost and disabled."),
                                &rn_type_text})},
    {0},
};

const RnDescriptor rn_projectile_component = {
    .id = "projectile",
    .label = N_("Projectile"),
    .help = N_("Flies like an arrow, point first, and sticks in what it hits."),
    .category = N_("Physics"),
    .icon = "mail-send-symbolic",
    .fields = fields,
    .members = members,
    .events = events,
    .requirements = (const RnRequirement[]){{"rigidBody2d", "{\"ccd\": true}"}, {"collider2d"}, {0}},
    .size = sizeof(Projectile),
    .hooks =
        &(const RnComponentHooks){
            .attach = attach, .start = arm, .changed = changed, .tick = tick, .touch = touch, .hash = hash_state},
};
