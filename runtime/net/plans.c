#include "runtime/net/plans.h"

#include "runtime/world/state.h"

enum {
    OUTPUT_RATION = 8,
    SETTING_RATION = 32,
};

static bool is_of_pose(const RnField *field) {
    return field->offset >= offsetof(RnObject, own.pose) &&
           field->offset < offsetof(RnObject, own.pose) + sizeof(RnPose);
}

bool rn_field_is_sent(const RnComponentType *type, const RnField *field) {
    const RnDescriptor *descriptor = type->descriptor;
    if (type->graph)
        return type->graph->shared[field - descriptor->fields];
    if (descriptor->kind == RN_DESCRIPTOR_OBJECT)
        return field->get ? g_str_equal(field->about.id, "name") : !is_of_pose(field);
    if (descriptor->kind == RN_DESCRIPTOR_SERVICE)
        return descriptor->reach == RN_REACH_SHARED && rn_field_is_writable(field);
    return !field->sealed && !field->timed &&
           (descriptor->reach == RN_REACH_USUAL || (rn_field_is_writable(field) && !field->get));
}

unsigned rn_field_ration(const RnComponentType *type, const RnField *field) {
    const RnParameter *about = &field->about;
    if (type->graph || type->descriptor->kind != RN_DESCRIPTOR_COMPONENT || type->descriptor->reach != RN_REACH_USUAL)
        return 0;
    if (field->get)
        return OUTPUT_RATION;
    if ((about->type->kind != RN_TYPE_NUMBER && about->type->kind != RN_TYPE_VEC2) || about->hint == RN_HINT_INTEGER)
        return 0;
    return field->output ? OUTPUT_RATION : SETTING_RATION;
}

bool rn_member_is_repeated(const RnComponentType *type, const RnMember *member) {
    RnReach reach = type->descriptor->reach;
    return (reach == RN_REACH_ALL || reach == RN_REACH_LOCAL) && member->kind == RN_MEMBER_ACTION;
}
