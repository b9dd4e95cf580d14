/* Binds the fields that code imports, and finds what holds them. */
#include "runtime/world/state.h"

#include <float.h>
#include <math.h>

typedef struct {
    const RnComponentType *type;
    const RnField *field;
    RnText *label;
} Binding;

/* The VM writes in place whatever needs no more than a check of its range. */
static bool may_write_directly(const RnComponentType *type, const RnField *field) {
    RnTypeKind kind = field->about.type->kind;
    if (field->output || field->set || field->about.hint == RN_HINT_INTEGER)
        return false;
    return type->graph || kind == RN_TYPE_NUMBER || (kind == RN_TYPE_OBJECT && field->dirty_mask == 0);
}

bool rn_bind_field(void *world, const RnFieldImport *import, RnFieldBinding *binding) {
    Binding *data = g_new0(Binding, 1);
    g_ptr_array_add(((RnWorld *)world)->program.field_bindings, data);
    const char *dot = strrchr(import->id, '.');
    const RnComponentType *type = dot ? rn_components_parse(world, import->id, dot - import->id, &data->label) : NULL;
    const RnField *field = type ? rn_descriptor_find_field(type->descriptor, dot + 1) : NULL;
    if (!field || field->sealed || !rn_type_equal(field->about.type, import->type))
        return false;
    data->type = type;
    data->field = field;

    RnDescriptorKind kind = type->descriptor->kind;
    bool is_direct = kind != RN_DESCRIPTOR_SERVICE && !field->get && rn_field_is_slots(type, field);
    bool has_range = rn_parameter_has_range(&field->about);
    /* The VM finds its own object without asking, so only rn_write_field() can stop a local graph there. */
    bool is_guarded = kind == RN_DESCRIPTOR_OBJECT && ((RnWorld *)world)->program.has_local_graphs;
    *binding = (RnFieldBinding){
        .data = data,
        .on_owner = kind == RN_DESCRIPTOR_OBJECT,
        .read_directly = is_direct,
        .write_directly = is_direct && !is_guarded && may_write_directly(type, field),
        .offset = (uint32_t)field->offset,
        .minimum = has_range ? MAX(field->about.minimum, -DBL_MAX) : -DBL_MAX,
        .maximum = has_range ? MIN(field->about.maximum, DBL_MAX) : DBL_MAX,
        .dirty_offset = kind == RN_DESCRIPTOR_OBJECT ? offsetof(RnObject, dirty) : offsetof(RnComponent, dirty),
        .dirty_mask = field->dirty_mask,
    };
    return true;
}

void rn_field_binding_free(RnWorld *world, void *binding) {
    rn_release(&world->heap, ((Binding *)binding)->label);
    g_free(binding);
}

void *rn_find_holder(void *world, RnHandle object, const void *field_data, bool for_writing) {
    const Binding *binding = field_data;
    RnWorld *self = world;
    void *holder = rn_target_holder(self, object, binding->type, binding->label, for_writing);
    if (G_UNLIKELY(self->is_in_room) && holder && for_writing && !rn_world_may_change(self, binding->type, holder))
        return NULL;
    if (self->spatial && holder && for_writing && binding->type == self->object_type)
        rn_spatial_suspect(self->spatial, holder);
    return holder;
}

RnInstance *rn_find_instance(void *world, RnHandle object, uint32_t shape) {
    RnWorld *self = world;
    const RnComponentType *type = self->program.types_by_shape[shape];
    RnScript *script = type ? rn_target_holder(self, object, type, NULL, false) : NULL;
    if (!script)
        return NULL;
    script->visited = self->current.may_visit = true;
    if (self->spatial)
        rn_spatial_follow(self->spatial, script->base.object);
    return &script->instance;
}

RnValue rn_read_field(void *world, void *holder, const void *field_data) {
    const Binding *binding = field_data;
    RnValue value = rn_field_read(binding->type, binding->field, holder);
    return rn_parameter_publish(&((RnWorld *)world)->heap, &binding->field->about, value);
}

void rn_write_field(void *world, void *holder, const void *field_data, RnValue value) {
    const Binding *binding = field_data;
    const RnField *field = binding->field;
    RnWorld *self = world;
    if (field->output || (field->get && !field->set)) {
        rn_vm_fail(self->vm, _("%s can only be read."), rn_translate(field->about.label));
        return;
    }
    if (G_UNLIKELY(self->is_in_room) && !rn_world_may_change(self, binding->type, holder))
        return;
    if (rn_parameter_accept(self, &field->about, !binding->type->graph, &value))
        rn_field_write(&self->heap, binding->type, field, holder, value);
}
