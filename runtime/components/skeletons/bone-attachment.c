#include "runtime/components/skeletons/skeleton.h"

typedef struct {
    RnComponent base;
    RnText *bone;
    RnVec2 offset;
    bool follows_rotation;
    double rotation;
} Attachment;

static void follow(RnComponent *component) {
    const Attachment *self = (Attachment *)component;
    RnObject *object = component->object;
    if (!object->parent || !rn_object_get(object->parent, &rn_skeleton_component)) {
        rn_component_warn(component, _("Its parent has no Skeleton. Make it a child of an object that has one."));
        return;
    }
    const RnRigPose *pose = rn_skeleton_pose(object->parent);
    const guint32 bone = rn_skeleton_need_bone(component, pose, self->bone);
    if (bone == RN_RIG_NONE)
        return;
    const cairo_matrix_t *matrix = &pose->bones[bone];
    const RnVec2 position = rn_vec2_transform(self->offset, matrix);
    object->own.pose.x = position.x;
    object->own.pose.y = position.y;
    if (self->follows_rotation) {
        /* Drawing goes between two ticks' angles, so they must not jump by a whole turn. */
        const double wanted = rn_vec2_degrees((RnVec2){matrix->xx, matrix->yx}) + self->rotation;
        const double near = fabs(object->own.pose.rotation) < RN_RIG_LARGEST ? object->own.pose.rotation : 0;
        object->own.pose.rotation = near + remainder(wanted - near, 360);
    }
    rn_object_moved(object);
}

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"bone", N_("Bone"), N_("The bone of its parent’s Skeleton that it follows."), &rn_type_text,
      .hint = RN_HINT_RIG_BONE},
     .offset = offsetof(Attachment, bone)},
    {{"offsetX", N_("Offset X"), N_("How far along the bone it is."), &rn_type_number, RN_UNIT_PIXELS,
      .minimum = -RN_RIG_LARGEST, .maximum = RN_RIG_LARGEST},
     .offset = offsetof(Attachment, offset.x)},
    {{"offsetY", N_("Offset Y"), N_("How far to the side of the bone it is."), &rn_type_number, RN_UNIT_PIXELS,
      .minimum = -RN_RIG_LARGEST, .maximum = RN_RIG_LARGEST},
     .offset = offsetof(Attachment, offset.y)},
    {{"followRotation", N_("Follow Rotation"), N_("It turns with the bone."), &rn_type_bool, .default_number = true},
     .offset = offsetof(Attachment, follows_rotation)},
    {{"rotationOffset", N_("Rotation Offset"), N_("Its angle from the bone."), &rn_type_number, RN_UNIT_DEGREES,
      .minimum = -360, .maximum = 360},
     .offset = offsetof(Attachment, rotation)},
    {{0}},
};

const RnDescriptor rn_bone_attachment_component = {
    .id = "boneAttachment",
    .label = N_("Bone Attachment"),
    .help = N_("Keeps a child of a Skeleton on one of its bones, like a sword in a hand."),
    .category = N_("Rendering"),
    .icon = "rn-bone-symbolic",
    .fields = fields,
    .size = sizeof(Attachment),
    .hooks = &(const RnComponentHooks){.start = follow, .late_tick = follow},
};
