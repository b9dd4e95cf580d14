#include "runtime/components/simulation/soft-body2d.h"

#include "runtime/components/physics/collisions.h"
#include "runtime/components/rendering/sprite-renderer.h"
#include "runtime/net/mirror.h"
#include "runtime/physics/contacts.h"
#include "runtime/render/pen.h"
#include "runtime/soft/body.h"
#include "runtime/world/component-types.h"
#include "runtime/world/hash.h"

extern const RnDescriptor rn_shape2d_component;

/* What an action costs the budget, for each particle. */
enum {
    PARTICLE_COST = 2
};

typedef struct {
    RnComponent base;
    RnSoftBody body;
    RnColor color;
    bool shows_mesh;
    gint64 told_at; /* When a guest last heard of its shape. */
} SoftBody;

static const RnCaution cautions[] = {
    {N_("A skeleton does not bend with a soft body. Remove one of the two."), .with = RN_CHOICES("skeleton")},
    {N_("Tiles do not bend with a soft body, and collide with nothing while it is on. Remove one of the two."),
     .with = RN_CHOICES("tileMap2d", "level")},
    {N_("A controller cannot steer a soft body. Switch the controller off, and use Apply Impulse."),
     .with = RN_CHOICES("topDownController", "sideScrollerController", "platformerController", "characterMover",
                        "gridController")},
    {N_("A joint cannot hold a soft body. Remove the joint, and use Pinning."), .with = RN_CHOICES("joint2d")},
    {0},
};

static void attach(RnComponent *component) {
    ((SoftBody *)component)->body.object = component->object;
}

static void plan_body(RnComponent *component, RnBodyPlan *plan) {
    plan->is_soft = true;
}

/* Components come and go, and so does room in the solver. */
static void tick(RnComponent *component) {
    SoftBody *self = (SoftBody *)component;
    for (const RnComponent *other = component->object->components; other; other = other->next)
        for (const RnCaution *caution = cautions; caution->text && other->active; caution++)
            if (!other->type->graph && g_strv_contains(caution->with, other->type->descriptor->id))
                rn_component_warn(component, "%s", _(caution->text));
    /* As with a rigid body, a part of the interface stays out of the world. */
    if (!component->object->body || rn_object_is_on_screen(component->object))
        rn_soft_body_leave(&self->body);
    else if (!rn_soft_body_join(&self->body))
        rn_component_warn(component, _("Only %d soft bodies can move at once, so this one stands still."),
                          RN_MAX_SOFT_BODIES);
}

static bool has_dynamic_body(const RnObject *object) {
    return object->body && object->body->enabled && object->body->type == RN_BODY_DYNAMIC;
}

/* It and a rigid body go on at each other's velocity. */
static void changed(RnComponent *component) {
    RnSoftBody *body = &((SoftBody *)component)->body;
    RnObject *object = component->object;
    if (component->active && !body->mesh)
        body->inherited = has_dynamic_body(object) ? rn_body_state(object).velocity : (RnVec2){0};
    if (rn_component_is_running(component)) {
        if (component->started)
            tick(component);
        return;
    }
    rn_soft_body_leave(body);
    if (component->active)
        return;
    RnSimBody *rigid = body->mesh && object->active && rn_object_exists(object) ? rn_body_prepare(object) : NULL;
    if (rigid && has_dynamic_body(object)) {
        rn_sim_body_set_velocity(rigid, rn_soft_mesh_velocity(body->mesh));
        rn_sim_body_set_angular_velocity(rigid, 0);
    }
    rn_soft_body_clear(body);
}

static void free_state(RnComponent *component) {
    rn_soft_body_leave(&((SoftBody *)component)->body);
    rn_soft_body_clear(&((SoftBody *)component)->body);
}

static void mirror(RnComponent *component, RnMirror *mirror) {
    SoftBody *self = (SoftBody *)component;
    RnSoftMesh *mesh = self->body.mesh;
    int count = (int)rn_mirror_count(mirror, mesh ? mesh->count : 0, G_MAXUINT8);
    if (mirror->reader) {
        mesh = count > 0 && component->active ? rn_soft_body_prepare(&self->body) : NULL;
        self->told_at = rn_component_now(component);
    }
    for (int i = 0; mesh && mesh->count == count && i < count; i++) {
        if (mirror->reader)
            mesh->particles[i].last_shown = mesh->particles[i].shown;
        rn_mirror_point(mirror, &mesh->particles[i].shown);
    }
}

static guint64 hash_state(const RnComponent *component, guint64 hash) {
    const RnSoftBody *body = &((const SoftBody *)component)->body;
    for (int i = 0; body->mesh && i < body->mesh->count; i++)
        hash = rn_hash_point(rn_hash_point(hash, body->mesh->particles[i].at), body->mesh->particles[i].velocity);
    if (body->mesh)
        hash = rn_hash_number(hash, body->mesh->strike_speed * body->mesh->bounce_substeps);
    hash = rn_hash_number(hash, body->bracing);
    return body->has_home ? rn_hash_point(rn_hash_point(hash, body->home.center), body->home.axis) : hash;
}

/* Drawing */

static bool has_art(const RnObject *object) {
    return rn_object_get_active(object, &rn_sprite_renderer_component) && rn_length(rn_sprite_image(object)) > 0;
}

/* Until it has been played, and so on the editor's stage, it has its rest shape. */
static void draw_as(const SoftBody *self, RnDisplayList *list, RnItem item, double blend) {
    const RnVec2 size = {self->base.object->own.width, self->base.object->own.height};
    const bool is_round = self->body.form.mode == RN_SOFT_JELLY && self->body.form.shape == RN_SOFT_ELLIPSE;
    RnOutline box;
    rn_outline_make_box(&box, (RnVec2){0}, size);
    if (item.kind != RN_ITEM_IMAGE)
        item = (RnItem){is_round ? RN_ITEM_ELLIPSE : RN_ITEM_POLYGON,
                        item.order,
                        self->color,
                        rn_vec2_scale(size, -0.5),
                        size,
                        .polygon = {box.points, box.point_count},
                        .glows = item.glows};
    if (rn_component_is_dormant(&self->base))
        blend = rn_mirror_blend(&self->base, self->told_at, blend);
    if (self->body.mesh && item.size.x * item.size.y != 0 && size.x * size.y > 0)
        rn_soft_body_draw(&self->body, list, item, self->shows_mesh, blend);
    else
        rn_display_list_add(list, &item);
}

bool rn_soft_body2d_stand_in(const RnObject *object, RnDisplayList *list, const RnItem *item, double blend) {
    const SoftBody *self = object->body ? rn_object_get_active(object, &rn_soft_body2d_component) : NULL;
    if (self && (item->kind == RN_ITEM_IMAGE || !has_art(object)))
        draw_as(self, list, *item, blend);
    return self;
}

static void draw(const RnComponent *component, RnDisplayList *list, double blend) {
    if (!has_art(component->object) && !rn_object_get_active(component->object, &rn_shape2d_component))
        draw_as((const SoftBody *)component, list, (RnItem){0}, blend);
}

static void sketch(const RnComponent *component, RnPen *pen) {
    const RnSoftMesh *mesh = ((const SoftBody *)component)->body.mesh;
    for (int i = 0; mesh && i < mesh->count; i++)
        rn_pen_ring(pen, mesh->particles[i].at, mesh->radius);
}

/* Members */

static RnValue get_particle_count(void *holder) {
    const SoftBody *self = holder;
    return RN_NUMBER(self->base.active ? round(self->body.form.columns) * round(self->body.form.rows) : 0);
}

static RnValue get_speed(void *holder) {
    const RnSoftMesh *mesh = ((SoftBody *)holder)->body.mesh;
    return RN_NUMBER(mesh ? rn_vec2_length(rn_soft_mesh_velocity(mesh)) : 0);
}

static RnValue get_deformation(void *holder) {
    const RnSoftMesh *mesh = ((SoftBody *)holder)->body.mesh;
    return RN_NUMBER(mesh ? rn_soft_mesh_strain(mesh) : 0);
}

static RnValue get_contact_count(void *holder) {
    const RnComponent *self = holder;
    return RN_NUMBER(self->active ? rn_body_touch_count(self->object) : 0);
}

/* NULL if it cannot be acted on. */
static RnSoftMesh *mesh_of(SoftBody *self) {
    RnSoftMesh *mesh = self->base.active ? rn_soft_body_prepare(&self->body) : NULL;
    rn_component_heap(&self->base)->budget -= mesh ? PARTICLE_COST * mesh->count : 0;
    return mesh;
}

static void accelerate(SoftBody *self, double kept, RnVec2 gained) {
    RnSoftMesh *mesh = mesh_of(self);
    if (mesh)
        rn_soft_mesh_accelerate(mesh, kept, gained);
}

static void apply_impulse(void *holder, RnCall *call) {
    const double mass = ((SoftBody *)holder)->body.material.mass;
    accelerate(holder, 1, (RnVec2){call->args[0].number / mass, call->args[1].number / mass});
}

static void set_velocity(void *holder, RnCall *call) {
    accelerate(holder, 0, (RnVec2){call->args[0].number, call->args[1].number});
}

static void launch(RnComponent *component, RnVec2 direction, double speed) {
    RnSoftMesh *mesh = mesh_of((SoftBody *)component);
    if (mesh)
        rn_soft_mesh_accelerate(mesh, 1,
                                rn_vec2_scale(direction, rn_physics_clamp(speed, RN_SOFT_TOP_SPEED) -
                                                             rn_vec2_dot(rn_soft_mesh_velocity(mesh), direction)));
}

static void reset_shape(void *holder, RnCall *call) {
    if (mesh_of(holder))
        rn_soft_body_reset(&((SoftBody *)holder)->body);
}

#define FORM(member) offsetof(SoftBody, body.form.member)
#define MATERIAL(member) offsetof(SoftBody, body.material.member)
#define SHARE(number) &rn_type_number, .hint = RN_HINT_SLIDER, .maximum = 1, .default_number = (number)
#define SIDE                                                                                               \
    &rn_type_number, .hint = RN_HINT_INTEGER, .minimum = RN_SOFT_LEAST_SIDE, .maximum = RN_SOFT_MOST_SIDE, \
                     .default_number = 7

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"mode", N_("Mode"), N_("Jelly keeps its area. Cloth folds freely."), &rn_type_text,
      .choices = RN_CHOICES("jelly", "cloth")},
     .offset = FORM(mode)},
    {{"shape", N_("Shape"), N_("What a jelly is at rest. Cloth is always a box."), &rn_type_text,
      .choices = RN_CHOICES("box", "ellipse")},
     .offset = FORM(shape)},
    {{"pinning", N_("Pinning"), N_("The particles that are held where they start."), &rn_type_text,
      .choices = RN_CHOICES("none", "topCorners", "topEdge", "leftEdge", "corners")},
     .offset = FORM(pinning)},
    {{"color", N_("Fill Colour"), N_("What it is drawn in if the object has no sprite."), &rn_type_color,
      .default_text = "#8b9dff"},
     .offset = offsetof(SoftBody, color)},
    {{"mass", N_("Mass"), N_("Of the whole body. A rigid body has 1 for each px², so it sweeps a light jelly aside."),
      &rn_type_number, .minimum = 0.01, .maximum = 1000, .default_number = 1},
     .offset = MATERIAL(mass)},
    {{"stiffness", N_("Stiffness"), N_("How firmly it resists being stretched."), SHARE(0.65)},
     N_("Springs"),
     MATERIAL(stiffness)},
    {{"areaStiffness", N_("Area Stiffness"), N_("How firmly a jelly keeps its area."), SHARE(0.8)},
     N_("Springs"),
     MATERIAL(area_stiffness)},
    {{"bendStiffness", N_("Bend Stiffness"), N_("How firmly it resists folding."), SHARE(0.2)},
     N_("Springs"),
     MATERIAL(bend_stiffness)},
    {{"damping", N_("Damping"), N_("How soon it stops wobbling. About 1 settles quickly."), &rn_type_number,
      .hint = RN_HINT_SLIDER, .maximum = 2, .default_number = 0.65},
     N_("Springs"),
     MATERIAL(damping)},
    {{"linearDamping", N_("Air Resistance"), N_("How quickly the air slows it."), &rn_type_number, .maximum = 20,
      .default_number = 0.5},
     N_("Motion"),
     MATERIAL(linear_damping)},
    {{"gravityScale", N_("Gravity Scale"), N_("Multiplies the scene’s gravity. Below 0 it rises."), &rn_type_number,
      RN_UNIT_TIMES, .minimum = -10, .maximum = 10, .default_number = 1},
     N_("Motion"),
     MATERIAL(gravity_scale)},
    {{"initialVx", N_("Initial Velocity X"), N_("How fast it starts to the right."), &rn_type_number,
      RN_UNIT_PIXELS_PER_SECOND},
     N_("Motion"),
     offsetof(SoftBody, body.first_velocity.x)},
    {{"initialVy", N_("Initial Velocity Y"), N_("How fast it starts downwards."), &rn_type_number,
      RN_UNIT_PIXELS_PER_SECOND},
     N_("Motion"),
     offsetof(SoftBody, body.first_velocity.y)},
    {{"friction", N_("Friction"), N_("How much its surface grips. 0 is ice."), &rn_type_number, .maximum = 4,
      .default_number = 0.5},
     N_("Surface"),
     MATERIAL(friction)},
    {{"restitution", N_("Bounce"), N_("How much of its speed it keeps when it bounces off."), SHARE(0.1)},
     N_("Surface"),
     MATERIAL(restitution)},
    {{"ccd", N_("Continuous Collision"), N_("Keeps it from passing through thin things at speed."), &rn_type_bool,
      .default_number = true},
     N_("Surface"),
     MATERIAL(continuous)},
    {{"columns", N_("Columns"), N_("How many particles it has across."), SIDE}, N_("Mesh"), FORM(columns)},
    {{"rows", N_("Rows"), N_("How many particles it has from top to bottom."), SIDE}, N_("Mesh"), FORM(rows)},
    {{"particleRadius", N_("Particle Radius"),
      N_("Smaller particles leave gaps that things can slip into. 0 is the largest that fits."), &rn_type_number,
      RN_UNIT_PIXELS, .maximum = INFINITY},
     N_("Mesh"),
     FORM(radius)},
    {{"showMesh", N_("Show Mesh"), N_("Draws the lines between its particles in play."), &rn_type_bool},
     N_("Mesh"),
     offsetof(SoftBody, shows_mesh)},
    {{"particleCount", N_("Particle Count"), N_("How many particles it has."), &rn_type_number},
     .output = true,
     .get = get_particle_count},
    {{"speed", N_("Speed"), N_("How fast its centre of mass moves."), &rn_type_number, RN_UNIT_PIXELS_PER_SECOND},
     .output = true,
     .get = get_speed},
    {{"deformation", N_("Deformation"), N_("How far its mesh is stretched or squeezed on average. 0.1 is a tenth."),
      &rn_type_number},
     .output = true,
     .get = get_deformation},
    {{"contactCount", N_("Contact Count"), N_("How many other objects it touches."), &rn_type_number},
     .output = true,
     .get = get_contact_count},
    {{0}},
};

static const RnMember members[] = {
    {"applyImpulse", N_("Apply Impulse"),
     N_("Gives it a push. Its velocity changes by the impulse divided by its mass."), "poke kick wind",
     .parameters = RN_PARAMETERS(RN_PARAMETERS_XY(RN_UNIT_NONE)), .act = apply_impulse},
    {"setVelocity", N_("Set Velocity"), N_("Sets the velocity of every particle that is not pinned."),
     .parameters = RN_PARAMETERS(RN_PARAMETERS_XY(RN_UNIT_PIXELS_PER_SECOND)), .act = set_velocity},
    {"resetShape", N_("Reset Shape"), N_("Puts it back where it started, with its rest shape and initial velocity."),
     .act = reset_shape},
    RN_MEMBER_SET_ENABLED,
    {0},
};

static const RnFieldPreset presets[] = {
    {N_("Jelly"),
     "{\"mass\": 1000, \"stiffness\": 0.5, \"damping\": 0.3, \"linearDamping\": 0.1, \"restitution\": 0.3}"},
    {N_("Cushion"),
     "{\"mass\": 1000, \"columns\": 10, \"rows\": 4, \"stiffness\": 0.7, \"areaStiffness\": 0.3, \"damping\": 1.5, "
     "\"friction\": 1.5, \"restitution\": 0}"},
    {N_("Flag"),
     "{\"mode\": \"cloth\", \"pinning\": \"leftEdge\", \"mass\": 50, \"columns\": 10, \"rows\": 6, \"stiffness\": 0.8, "
     "\"bendStiffness\": 0.2, \"linearDamping\": 1.5, \"gravityScale\": 0.15}"},
    {N_("Curtain"),
     "{\"mode\": \"cloth\", \"pinning\": \"topEdge\", \"mass\": 200, \"columns\": 8, \"rows\": 10, \"stiffness\": 0.8, "
     "\"bendStiffness\": 0.05, \"linearDamping\": 1.5, \"friction\": 0.1, \"restitution\": 0}"},
    {0},
};

const RnDescriptor rn_soft_body2d_component = {
    .id = "softBody2d",
    .label = N_("Soft Body 2D"),
    .help = N_("Makes the object jelly or cloth, and bends its sprite. While it is on, it takes the place of a rigid "
               "body and collider."),
    .category = N_("Physics"),
    .icon = "weather-windy-symbolic",
    .fields = fields,
    .members = members,
    .events = rn_collision_events,
    .cautions = cautions,
    .presets = presets,
    .size = sizeof(SoftBody),
    .hooks = &(const RnComponentHooks){.attach = attach,
                                       .start = changed,
                                       .changed = changed,
                                       .tick = tick,
                                       .touch = rn_collision_raise,
                                       .launch = launch,
                                       .plan_body = plan_body,
                                       .draw = draw,
                                       .sketch = sketch,
                                       .hash = hash_state,
                                       .mirror = mirror,
                                       .explain_silence = rn_collision_explain_silence,
                                       .free = free_state},
};
