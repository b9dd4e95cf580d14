#include "runtime/components/combat/health.h"
#include "runtime/components/physics/collisions.h"
#include "runtime/components/skeletons/skeleton.h"
#include "runtime/physics/layers.h"
#include "runtime/rigs/doll.h"
#include "runtime/world/hash.h"

extern const RnDescriptor rn_ragdoll_component;

typedef struct {
    RnComponent base;
    bool activates_on_death;
    RnList *bones, *collides_with;
    RnText *layer;
    double friction;
    RnDoll *doll; /* NULL unless it is limp. */
    RnTie tie;
    bool was_dead;
} Ragdoll;

enum {
    ACTIVATED,
    BONE_HIT,
};

enum {
    LIMB_COST = 2000
};

static const RnTypeMember mark_members[] = {
    {"bone", &rn_type_text}, {"low", &rn_type_number}, {"high", &rn_type_number}};
static const RnType mark_type = {
    .kind = RN_TYPE_RECORD, .name = "PhysicsBone", .members = mark_members, .member_count = G_N_ELEMENTS(mark_members)};

static void let_go(RnComponent *component) {
    Ragdoll *self = (Ragdoll *)component;
    rn_tie_leave(&self->tie);
    g_clear_pointer(&self->doll, rn_doll_free);
}

static void deactivate(void *holder, RnCall *call) {
    Ragdoll *self = holder;
    if (self->doll)
        rn_skeleton_set_limp(self->base.object, false);
    let_go(holder);
}

static void before_step(RnTie *tie) {
    rn_limbs_spare_family(RN_CONTAINER(tie, Ragdoll, tie)->base.object);
}

static void after_step(RnTie *tie) {
    Ragdoll *self = RN_CONTAINER(tie, Ragdoll, tie);
    RnRigPose *pose = rn_skeleton_pose(self->base.object);
    if (pose && pose->rig == self->doll->rig)
        rn_doll_pose(self->doll, self->base.object, pose);
    else
        deactivate(self, NULL);
}

static void on_hit(RnLimb *limb, RnObject *other, RnLimb *other_limb) {
    const Ragdoll *self = rn_object_get(limb->body.object, &rn_ragdoll_component);
    if (!self)
        return;
    RnHeap *heap = rn_component_heap(&self->base);
    RnText *bone = rn_text_from_string(heap, ((RnDollPart *)limb)->name);
    RnText *other_bone = rn_text_from_string(heap, other_limb ? ((RnDollPart *)other_limb)->name : "");
    rn_component_emit(&self->base, BONE_HIT, RN_VALUES(RN_TEXT(bone), RN_OBJECT(other->handle), RN_TEXT(other_bone)));
    rn_release(heap, bone);
    rn_release(heap, other_bone);
}

static double limit_of(const RnRecord *mark, uint32_t member) {
    return fmin(fmax(rn_record_get(mark, &mark_type, member).number, -180), 180);
}

/* Those that are marked; or with no marks, all that carry a picture. */
static unsigned choose_bones(const Ragdoll *self, const RnRigPose *pose, RnPhysicsBone chosen[RN_MAX_LIMBS]) {
    g_autofree bool *is_wanted = g_new0(bool, pose->rig->bones_count + 1);
    g_autofree const RnRecord **marks = g_new0(const RnRecord *, pose->rig->bones_count + 1);
    const size_t mark_count = MIN(rn_length(self->bones), pose->rig->bones_count);
    if (mark_count == 0)
        rn_rig_pose_find_carriers(pose, is_wanted);
    for (size_t i = 0; i < mark_count; i++) {
        const RnRecord *mark = rn_list_get(self->bones, i).record;
        const guint32 bone = rn_skeleton_need_bone(&self->base, pose, rn_record_get(mark, &mark_type, 0).text);
        if (bone != RN_RIG_NONE) {
            is_wanted[bone] = true;
            marks[bone] = mark;
        }
    }
    unsigned count = 0;
    for (guint32 i = 0; i < pose->rig->bones_count; i++) {
        if (is_wanted[i] && count == RN_MAX_LIMBS)
            rn_component_warn(&self->base, _("Only the first %d physics bones get a body. Mark fewer."), RN_MAX_LIMBS);
        else if (is_wanted[i])
            chosen[count++] = marks[i] ? (RnPhysicsBone){i, limit_of(marks[i], 1), limit_of(marks[i], 2)}
                                       : (RnPhysicsBone){i, -RN_USUAL_BONE_LIMIT, RN_USUAL_BONE_LIMIT};
    }
    return count;
}

static void changed(RnComponent *component) {
    Ragdoll *self = (Ragdoll *)component;
    if (!component->active)
        deactivate(self, NULL);
    for (unsigned i = 0; self->doll && i < self->doll->count; i++)
        rn_sim_body_set_enabled(self->doll->parts[i].limb.body.sim, component->object->clock != RN_CLOCK_STOPPED);
}

static void activate(void *holder, RnCall *call) {
    Ragdoll *self = holder;
    RnObject *object = self->base.object;
    const RnRigPose *pose = rn_skeleton_pose(object);
    if (self->doll || !self->base.active)
        return;
    RnPhysicsBone bones[RN_MAX_LIMBS];
    const unsigned count = pose ? choose_bones(self, pose, bones) : 0;
    if (count == 0) {
        rn_component_warn(&self->base,
                          _("It has no bones to go limp with. Give its Skeleton a source, and mark some."));
        return;
    }
    const RnSurface surface = {true, .friction = self->friction,
                               .layers = rn_layers_resolve(&self->base, self->layer, self->collides_with)};
    rn_component_heap(&self->base)->budget -= (gint64)count * LIMB_COST;
    rn_limbs_spare_family(object);
    self->doll = rn_doll_new(object, pose, bones, count, surface, on_hit);
    rn_tie_join(&self->tie, object->world, before_step, after_step);
    rn_skeleton_set_limp(object, true);
    changed(holder);
    rn_component_emit(&self->base, ACTIVATED, NULL);
}

static void watch_health(RnComponent *component) {
    Ragdoll *self = (Ragdoll *)component;
    const bool is_dead = rn_object_is_dead(component->object);
    if (is_dead && !self->was_dead && self->activates_on_death)
        activate(self, NULL);
    self->was_dead = is_dead;
}

static void impulse_bone(void *holder, RnCall *call) {
    Ragdoll *self = holder;
    const char *name = rn_text_string(call->args[0].text);
    /* The blow that kills can throw it in the same tick. */
    watch_health(holder);
    for (unsigned i = 0; self->doll && i < self->doll->count; i++) {
        if (g_str_equal(self->doll->parts[i].name, name)) {
            rn_sim_body_push(self->doll->parts[i].limb.body.sim, (RnVec2){call->args[1].number, call->args[2].number},
                             NULL);
            return;
        }
    }
    if (self->doll)
        rn_component_warn(&self->base, _("“%.100s” is not one of its physics bones."), name);
}

static RnValue get_active(void *self) {
    return RN_BOOL(((Ragdoll *)self)->doll);
}

static guint64 hash_state(const RnComponent *component, guint64 hash) {
    const Ragdoll *self = (const Ragdoll *)component;
    for (unsigned i = 0; self->doll && i < self->doll->count; i++) {
        const RnBodyState state = rn_sim_body_state(self->doll->parts[i].limb.body.sim);
        hash = rn_hash_point(hash, state.velocity);
    }
    return rn_hash_mix(hash, self->was_dead);
}

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"activateOnDeath", N_("Activate on Death"), N_("It goes limp when its Health runs out."), &rn_type_bool,
      .default_number = true},
     .offset = offsetof(Ragdoll, activates_on_death)},
    {{"bones", N_("Physics Bones"),
      N_("The bones that get a body, and how far each can turn. With none, all that carry a picture do."),
      RN_LIST_OF(&mark_type), .hint = RN_HINT_PHYSICS_BONES},
     .offset = offsetof(Ragdoll, bones)},
    {{"friction", N_("Friction"), N_("How well its limbs grip the ground."), &rn_type_number, .maximum = 10,
      .default_number = 0.7},
     .offset = offsetof(Ragdoll, friction)},
    {RN_PARAMETER_LAYER("layer"), .offset = offsetof(Ragdoll, layer)},
    {RN_PARAMETER_COLLIDES_WITH, .offset = offsetof(Ragdoll, collides_with)},
    {{"active", N_("Active"), N_("Whether it is limp."), &rn_type_bool}, .output = true, .get = get_active},
    {{0}},
};

static const RnMember members[] = {
    {"activate", N_("Activate"), N_("Stops the animation, and lets the bones fall from where they are."), "limp flop",
     .act = activate},
    {"deactivate", N_("Deactivate"), N_("Takes the bodies away. The bones stay as they lie."), .act = deactivate},
    {"impulseBone", N_("Impulse Bone"), N_("Gives one physics bone a push, while it is limp."),
     .parameters = RN_PARAMETERS(RN_PARAMETER_BONE("boneId"), RN_PARAMETERS_XY(RN_UNIT_NONE)), .act = impulse_bone},
    {0},
};

static const RnEvent events[] = {
    [ACTIVATED] = {"activated", N_("Activated"), N_("It has gone limp.")},
    [BONE_HIT] = {"boneHit", N_("Bone Hit"), N_("One of its physics bones has struck something."),
                  .payload = RN_PARAMETERS(
                      RN_PARAMETER_BONE("boneId"), {"otherId", N_("Other"), NULL, &rn_type_object},
                      {"otherBoneId", N_("Other Bone"), N_("Empty unless that is a ragdoll too."), &rn_type_text}),
                  .filter_count = 1},
    {0},
};

const RnDescriptor rn_ragdoll_component = {
    .id = "ragdoll",
    .label = N_("Ragdoll"),
    .help = N_("Lets a Skeleton go limp and fall, when it dies or is told to."),
    .category = N_("Physics"),
    .icon = "rn-bone-symbolic",
    .fields = fields,
    .members = members,
    .events = events,
    .requirements = (const RnRequirement[]){{"skeleton"}, {0}},
    .size = sizeof(Ragdoll),
    .hooks =
        &(const RnComponentHooks){.changed = changed, .late_tick = watch_health, .hash = hash_state, .free = let_go},
};
